#include <trefoil/io/save.h>

#include "base/context.h"
#include "base/memory.h"
#include "io/obj/write.h"
#include "io/output/output.h"

#include <stdio.h>

typedef struct format {
    const char *extension;
    trf_result (*write)(trf_context *ctx, trf_node root, trf_output *output);
} format;

static const format formats[] = {
    {".obj", trf_obj_write},
};

static trf_result refuse_extension(trf_context *ctx, const char *path)
{
    char available[TRF_COUNT_OF(formats) * 8];
    size_t length = 0;
    for (size_t i = 0; i < TRF_COUNT_OF(formats); i++) {
        length += (size_t)snprintf(available + length, sizeof available - length, " %s",
                                   formats[i].extension);
    }
    return trf_fail(ctx, TRF_ERROR_UNSUPPORTED,
                    "%s: no format to write has the extension \"%s\"; available:%s", path,
                    trf_output_extension(path), available);
}

static trf_result save_as(trf_context *ctx, trf_node root, const char *path, const format *chosen)
{
    trf_output output;
    TRF_TRY(trf_output_open(&output, &ctx->allocator, path, &ctx->error));
    trf_result result = chosen->write(ctx, root, &output);
    if (result != TRF_OK) {
        trf_output_abandon(&output);
        return trf_fail(ctx, result, "%s: %s", path, ctx->error.message);
    }
    return trf_output_finish(&output, &ctx->error);
}

trf_result trf_node_save(trf_context *ctx, trf_node root, const char *path)
{
    if (!ctx || !path) {
        return trf_fail_argument(ctx, "trf_node_save: path is NULL");
    }
    if (!trf_node_is_valid(ctx, root)) {
        return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "the node is null or destroyed");
    }
    for (size_t i = 0; i < TRF_COUNT_OF(formats); i++) {
        if (trf_output_has_extension(path, formats[i].extension)) {
            return save_as(ctx, root, path, &formats[i]);
        }
    }
    return refuse_extension(ctx, path);
}
