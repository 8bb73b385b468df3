#include "io/image/codec.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>
#include <turbojpeg.h>

/*
 * TurboJPEG fails a call for any warning, and gives the code of a warning even if a fatal error
 * followed. Only its words tell the faults that cameras commit, which cost no pixel, from the rest.
 */
static bool is_harmless(const char *complaint)
{
    static const char *const harmless[] = {"extraneous bytes", "unknown JFIF revision",
                                           "Invalid SOS parameters", "Adobe color transform"};
    for (size_t i = 0; i < TRF_COUNT_OF(harmless); i++) {
        if (strstr(complaint, harmless[i])) {
            return true;
        }
    }
    return false;
}

static trf_result check(tjhandle jpeg, int status, trf_error *error)
{
    if (status == 0 || is_harmless(tjGetErrorStr2(jpeg))) {
        return TRF_OK;
    }
    return trf_error_set(error, TRF_ERROR_FORMAT, "damaged JPEG: %s", tjGetErrorStr2(jpeg));
}

typedef struct jpeg_header {
    int width;
    int height;
    int subsampling;
    int color_space;
} jpeg_header;

static trf_result read_header(tjhandle jpeg, const uint8_t *bytes, size_t size, jpeg_header *header,
                              trf_error *error)
{
    *header = (jpeg_header){0};
    int status = tjDecompressHeader3(jpeg, bytes, size, &header->width, &header->height,
                                     &header->subsampling, &header->color_space);
    // Unusual sampling factors fail this call, for want of a name, but decode all the same.
    if (header->width > 0 && header->height > 0) {
        return TRF_OK;
    }
    TRF_TRY(check(jpeg, status, error));
    return trf_error_set(error, TRF_ERROR_FORMAT, "damaged JPEG: it holds no picture");
}

static trf_result measure(const uint8_t *bytes, size_t size, uint32_t *width, uint32_t *height,
                          trf_error *error)
{
    tjhandle jpeg = tjInitDecompress();
    if (!jpeg) {
        return trf_error_set(error, TRF_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    jpeg_header header;
    trf_result result = read_header(jpeg, bytes, size, &header, error);
    tjDestroy(jpeg);
    *width = (uint32_t)header.width;
    *height = (uint32_t)header.height;
    return result;
}

/* Files store each ink inverted, as Photoshop does, so a channel times the key is its light. */
static void convert_inks(trf_blob *pixels)
{
    for (uint8_t *pixel = pixels->bytes; pixel < pixels->bytes + pixels->size; pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
        }
        pixel[3] = UINT8_MAX;
    }
}

static trf_result decompress(tjhandle jpeg, const uint8_t *bytes, size_t size, trf_image *image,
                             trf_error *error)
{
    jpeg_header header;
    TRF_TRY(read_header(jpeg, bytes, size, &header, error));
    bool inks = header.color_space == TJCS_CMYK || header.color_space == TJCS_YCCK;
    // Without the limit, a small progressive file can take minutes.
    int status = tjDecompress2(jpeg, bytes, size, image->pixels->bytes, header.width, 0,
                               header.height, inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS);
    TRF_TRY(check(jpeg, status, error));
    if (inks) {
        convert_inks(image->pixels);
    }
    return TRF_OK;
}

static trf_result decode(const uint8_t *bytes, size_t size, trf_image *image, trf_error *error)
{
    tjhandle jpeg = tjInitDecompress();
    if (!jpeg) {
        return trf_error_set(error, TRF_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    trf_result result = decompress(jpeg, bytes, size, image, error);
    tjDestroy(jpeg);
    return result;
}

const trf_image_codec trf_jpeg_codec = {"\xff\xd8\xff", TRF_PIXEL_RGBA8, measure, decode};
