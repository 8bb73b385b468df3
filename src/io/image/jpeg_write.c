/* JPEG with colour at full resolution, since rendered edges are sharp. */
#include "io/image/codec.h"

#include "base/memory.h"

#include <turbojpeg.h>

#define QUALITY 92

/* JPEG has no alpha, and the pages that show such pictures are mostly white. */
static void lay_on_white(const trf_blob *pixels, uint8_t *rgb)
{
    for (const uint8_t *pixel = pixels->bytes; pixel < pixels->bytes + pixels->size; pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            *rgb++ = (uint8_t)(255 - ((255 - pixel[channel]) * pixel[3] + 127) / 255);
        }
    }
}

bool trf_jpeg_write(const trf_image *image, trf_output *output)
{
    uint8_t *rgb = trf_alloc(&image->allocator, (size_t)image->width * image->height, 3);
    tjhandle jpeg = rgb ? tjInitCompress() : NULL;
    unsigned char *file = NULL;
    unsigned long size = 0;
    bool is_encoded = false;
    if (jpeg) {
        lay_on_white(image->pixels, rgb);
        is_encoded = tjCompress2(jpeg, rgb, (int)image->width, 0, (int)image->height, TJPF_RGB,
                                 &file, &size, TJSAMP_444, QUALITY, TJFLAG_ACCURATEDCT) == 0;
        tjDestroy(jpeg);
    }
    if (is_encoded) {
        trf_output_write(output, file, size);
    }
    tjFree(file);
    trf_free(&image->allocator, rgb);
    return is_encoded;
}
