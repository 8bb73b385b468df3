#include <trefoil/io/image_file.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/image/codec.h"
#include "io/whole_file.h"

#define MAX_FILE_BYTES (1U << 31)

static trf_result fail_to_read(int reason, trf_error *error)
{
    if (reason == TRF_FILE_TOO_LARGE) {
        return trf_error_set(error, TRF_ERROR_LIMIT, "the file is past the limit of 2 GiB");
    }
    trf_file_fault fault = trf_file_explain(reason);
    return trf_error_set(error, fault.code, "%s", fault.text);
}

trf_result trf_image_load(const trf_allocator *allocator, const char *path, trf_image **out_image,
                          trf_error *error)
{
    if (out_image) {
        *out_image = NULL;
    }
    if (!path || !out_image) {
        return trf_error_set(error, TRF_ERROR_INVALID_ARGUMENT,
                             "trf_image_load: path or out_image is NULL");
    }
    trf_allocator chosen = trf_allocator_or_default(allocator);
    trf_whole_file file;
    int reason = trf_file_read(&chosen, path, TRF_FILE_READ_PIPE, MAX_FILE_BYTES, NULL, &file);
    trf_result result = reason ? fail_to_read(reason, error)
                               : trf_image_decode(&chosen, file.block, file.size, out_image, error);
    trf_free(&chosen, file.block);
    if (result != TRF_OK && error) {
        trf_error_write(error, result, "%s: %s", path, error->message);
    }
    return result;
}

trf_result trf_image_save(const trf_image *image, const char *path, trf_error *error)
{
    if (!image || !path) {
        return trf_error_set(error, TRF_ERROR_INVALID_ARGUMENT,
                             "trf_image_save: image or path is NULL");
    }
    const char *extension = trf_output_extension(path);
    bool is_jpeg =
        trf_output_has_extension(path, ".jpg") || trf_output_has_extension(path, ".jpeg");
    if (*extension && !is_jpeg && !trf_output_has_extension(path, ".png")) {
        return trf_error_set(error, TRF_ERROR_UNSUPPORTED,
                             "%s: cannot write an image as \"%s\"; available: .png .jpg", path,
                             extension);
    }
    if (image->format != TRF_PIXEL_RGBA8) {
        return trf_error_set(error, TRF_ERROR_UNSUPPORTED, "%s: only 8-bit images can be written",
                             path);
    }
    trf_output output;
    TRF_TRY(trf_output_open(&output, &image->allocator, path, error));
    if (!(is_jpeg ? trf_jpeg_write : trf_png_write)(image, &output)) {
        trf_output_abandon(&output);
        return trf_error_set(error, TRF_ERROR_OUT_OF_MEMORY, "%s: out of memory", path);
    }
    return trf_output_finish(&output, error);
}
