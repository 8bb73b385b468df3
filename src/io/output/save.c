#include <trefoil/io/save.h>

#include "io/output/saving.h"

#include <stdio.h>

typedef struct format {
    const char *extension;
    const char *name;
    trf_format_writer *write;
} format;

static const format formats[] = {
    {".glb", "a glTF file", trf_glb_write},        {".gltf", "a glTF file", trf_gltf_write},
    {".json", "a three.js file", trf_three_write}, {".obj", "an OBJ file", trf_obj_write},
    {".ply", "a PLY file", trf_ply_write},         {".stl", "an STL file", trf_stl_write},
};

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "binary formats get numbers as stored");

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
    trf_saving saving = {.ctx = ctx, .root = root, .output = &output};
    chosen->write(&saving);
    return trf_saving_finish(&saving, chosen->name);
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
