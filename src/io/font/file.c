/* Getting a font's bytes, and telling which kind it is. */
#include "io/font/formats.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

void trf_font_bytes_free(const trf_font_bytes *file)
{
    if (file->mapped) {
        (void)munmap((void *)file->bytes.data, file->bytes.size);
    } else {
        trf_free(&file->allocator, file->bytes.data);
    }
}

static trf_result check_size(trf_context *ctx, uint64_t size)
{
    if (size == 0) {
        return trf_fail(ctx, TRF_ERROR_FORMAT, "the file is empty");
    }
    return size > TRF_MAX_FONT_BYTES
               ? trf_fail(ctx, TRF_ERROR_LIMIT, "the file is past the limit of 1 GiB")
               : TRF_OK;
}

/* For all but OpenType, whose bytes must be kept. */
static trf_result open_other(trf_context *ctx, trf_bytes bytes, uint32_t face, trf_font *out_font)
{
    const char *impostor = trf_describe_impostor(bytes);
    if (impostor) {
        return trf_fail(ctx, TRF_ERROR_FORMAT, "%s", impostor);
    }
    if (bytes.size >= 3 && memcmp(bytes.data, "wOF", 3) == 0) {
        return trf_fail(ctx, TRF_ERROR_UNSUPPORTED, "it is a WOFF font; convert it to TTF or OTF");
    }
    if (*trf_bytes_skip_blank(bytes).data != '{') {
        return trf_fail(ctx, TRF_ERROR_UNSUPPORTED,
                        "it is not a TTF, OTF, TTC or three.js typeface JSON font");
    }
    if (face != 0) {
        return trf_fail(ctx, TRF_ERROR_NOT_FOUND, "there is no face %u: the file has 1", face);
    }
    return trf_typeface_open(ctx, bytes, out_font);
}

/* Takes over the bytes. */
static trf_result open_opentype(trf_context *ctx, trf_font_bytes file, uint32_t face,
                                trf_font *out_font)
{
    trf_result result = trf_opentype_open(ctx, &file, face, out_font);
    if (result != TRF_OK) {
        trf_font_bytes_free(&file);
    }
    return result;
}

static trf_result name_failure(trf_context *ctx, const char *name, trf_result result)
{
    if (result != TRF_OK) {
        trf_error cause = ctx->error;
        trf_error_write(&ctx->error, result, "%s: %s%s%s", name, cause.place,
                        cause.place[0] ? ": " : "", cause.message);
        memcpy(ctx->error.place, cause.place, sizeof cause.place);
    }
    return result;
}

static trf_result decode(trf_context *ctx, trf_bytes bytes, uint32_t face, trf_font *out_font)
{
    TRF_TRY(check_size(ctx, bytes.size));
    if (!trf_is_opentype(bytes)) {
        return open_other(ctx, bytes, face, out_font);
    }
    trf_font_bytes copy = {{trf_alloc_copy(&ctx->allocator, bytes.data, bytes.size, 1), bytes.size},
                           .allocator = ctx->allocator};
    return copy.bytes.data ? open_opentype(ctx, copy, face, out_font) : trf_fail_memory(ctx);
}

trf_result trf_font_decode(trf_context *ctx, const void *bytes, size_t size, uint32_t face,
                           trf_font *out_font)
{
    TRF_CLEAR_OUTPUT(ctx, out_font);
    if (size && !bytes) {
        return trf_fail_argument(ctx, "trf_font_decode: bytes is NULL");
    }
    return name_failure(ctx, "font", decode(ctx, (trf_bytes){bytes, size}, face, out_font));
}

static trf_result fail_to_read(trf_context *ctx)
{
    trf_result code = errno == ENOENT ? TRF_ERROR_NOT_FOUND : TRF_ERROR_IO;
    char words[128] = "";
    (void)strerror_r(errno, words, sizeof words);
    return trf_fail(ctx, code, "cannot read: %s", words);
}

static trf_result load(trf_context *ctx, int descriptor, uint32_t face, trf_font *out_font)
{
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        return fail_to_read(ctx);
    }
    if (!S_ISREG(status.st_mode)) {
        return trf_fail(ctx, TRF_ERROR_IO, "it is not a regular file");
    }
    TRF_TRY(check_size(ctx, (uint64_t)status.st_size));
    size_t size = (size_t)status.st_size;
    void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (data == MAP_FAILED) {
        return fail_to_read(ctx);
    }
    trf_font_bytes file = {{data, size}, .mapped = true};
    if (trf_is_opentype(file.bytes)) {
        return open_opentype(ctx, file, face, out_font);
    }
    trf_result result = open_other(ctx, file.bytes, face, out_font);
    trf_font_bytes_free(&file);
    return result;
}

trf_result trf_font_load(trf_context *ctx, const char *path, uint32_t face, trf_font *out_font)
{
    TRF_CLEAR_OUTPUT(ctx, out_font);
    if (!path) {
        return trf_fail_argument(ctx, "trf_font_load: path is NULL");
    }
    // Without O_NONBLOCK, opening a pipe would wait for its writer.
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    trf_result result = load(ctx, descriptor, face, out_font);
    if (descriptor >= 0) {
        (void)close(descriptor);
    }
    return name_failure(ctx, path, result);
}
