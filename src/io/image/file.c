#include <trefoil/io/image_file.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/image/codec.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define MAX_FILE_BYTES (1U << 31)
#define READ_SIZE      (1U << 16)

typedef TRF_ARRAY(uint8_t) byte_array;

static trf_result fail_to_read(trf_error *error)
{
    trf_result code = errno == ENOENT ? TRF_ERROR_NOT_FOUND : TRF_ERROR_IO;
    char words[128] = "";
    (void)strerror_r(errno, words, sizeof words);
    return trf_error_set(error, code, "cannot read: %s", words);
}

static trf_result read_all(const trf_allocator *allocator, FILE *file, byte_array *bytes,
                           trf_error *error)
{
    while (!feof(file)) {
        if (bytes->count >= MAX_FILE_BYTES) {
            return trf_error_set(error, TRF_ERROR_LIMIT, "the file is past the limit of 2 GiB");
        }
        if (!TRF_ARRAY_RESERVE(allocator, bytes, bytes->count + READ_SIZE)) {
            return trf_error_set(error, TRF_ERROR_OUT_OF_MEMORY, "out of memory");
        }
        bytes->count += (uint32_t)fread(bytes->items + bytes->count, 1, READ_SIZE, file);
        if (ferror(file)) {
            return fail_to_read(error);
        }
    }
    return TRF_OK;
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
    byte_array bytes = {0};
    FILE *file = fopen(path, "rb");
    trf_result result = file ? read_all(&chosen, file, &bytes, error) : fail_to_read(error);
    if (file) {
        (void)fclose(file);
    }
    if (result == TRF_OK) {
        result = trf_image_decode(&chosen, bytes.items, bytes.count, out_image, error);
    }
    trf_free(&chosen, bytes.items);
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
    if (*extension && !trf_output_has_extension(path, ".png")) {
        return trf_error_set(error, TRF_ERROR_UNSUPPORTED,
                             "%s: cannot write an image as \"%s\"; available: .png", path,
                             extension);
    }
    trf_output output;
    TRF_TRY(trf_output_open(&output, &image->allocator, path, error));
    if (!trf_png_write(image, &output)) {
        trf_output_abandon(&output);
        return trf_error_set(error, TRF_ERROR_OUT_OF_MEMORY, "%s: out of memory", path);
    }
    return trf_output_finish(&output, error);
}
