/* The header of an MD2 file, and the mesh that it becomes. */
#include "io/md2/md2.h"

#include "io/frame_clips.h"

#include <string.h>

#define SIGNATURE "IDP2"
#define VERSION   8

/* Quake II itself stops at 2,048 vertices, 4,096 triangles and 512 frames. */
#define MAX_VERTICES  65536
#define MAX_TRIANGLES 131072
#define MAX_FRAMES    4096

enum header_field {
    HEADER_SIGNATURE,
    HEADER_VERSION,
    HEADER_SKIN_WIDTH,
    HEADER_SKIN_HEIGHT,
    HEADER_FRAME_SIZE,
    HEADER_SKIN_COUNT,
    HEADER_VERTEX_COUNT,
    HEADER_COORDINATE_COUNT,
    HEADER_TRIANGLE_COUNT,
    HEADER_COMMAND_COUNT,
    HEADER_FRAME_COUNT,
    HEADER_SKIN_START,
    HEADER_COORDINATE_START,
    HEADER_TRIANGLE_START,
    HEADER_FRAME_START,
    HEADER_COMMAND_START,
    HEADER_END,
    HEADER_FIELD_COUNT,
};

void trf_md2_read_name(const unsigned char *field, size_t size, char *out)
{
    size_t length = strnlen((const char *)field, size);
    for (size_t i = 0; i < length; i++) {
        out[i] = (char)(field[i] >= ' ' && field[i] <= '~' ? field[i] : '?');
    }
    out[length] = '\0';
}

static bool recognise(const trf_reader *reader)
{
    return reader->file.size >= strlen(SIGNATURE) &&
           memcmp(reader->file.data, SIGNATURE, strlen(SIGNATURE)) == 0;
}

static uint32_t header(const trf_reader *reader, enum header_field field)
{
    return trf_md2_u32(reader->file.data, field);
}

static trf_md2_table open_table(trf_reader *reader, const char *name, enum header_field count_field,
                                enum header_field start_field, uint32_t stride)
{
    uint32_t count = header(reader, count_field);
    uint32_t start = count ? header(reader, start_field) : 0;
    if (start + (uint64_t)count * stride > reader->file.size) {
        trf_reader_fail(reader, TRF_ERROR_FORMAT, "header",
                        "%u %s from byte %u on do not fit: the file is cut short at %zu bytes",
                        count, name, start, reader->file.size);
        return (trf_md2_table){0};
    }
    return (trf_md2_table){reader->file.data + start, count, stride};
}

static void check_limit(trf_reader *reader, const char *name, enum header_field field,
                        uint32_t limit)
{
    if (header(reader, field) > limit) {
        trf_reader_fail(reader, TRF_ERROR_LIMIT, "header", "%u %s are more than the limit of %u",
                        header(reader, field), name, limit);
    }
}

static trf_result check_header(trf_reader *reader)
{
    if (!recognise(reader)) {
        return trf_reader_fail(reader, TRF_ERROR_FORMAT, NULL,
                               "not an MD2 file: it does not start with " SIGNATURE);
    }
    if (reader->file.size < HEADER_FIELD_COUNT * sizeof(uint32_t)) {
        return trf_reader_fail(reader, TRF_ERROR_FORMAT, "header",
                               "the file is cut short at %zu bytes", reader->file.size);
    }
    if (header(reader, HEADER_VERSION) != VERSION) {
        return trf_reader_fail(reader, TRF_ERROR_UNSUPPORTED, "header",
                               "MD2 version %u is not supported, only %d",
                               header(reader, HEADER_VERSION), VERSION);
    }
    check_limit(reader, "vertices", HEADER_VERTEX_COUNT, MAX_VERTICES);
    check_limit(reader, "triangles", HEADER_TRIANGLE_COUNT, MAX_TRIANGLES);
    check_limit(reader, "frames", HEADER_FRAME_COUNT, MAX_FRAMES);
    uint64_t vertices = header(reader, HEADER_VERTEX_COUNT);
    if (header(reader, HEADER_FRAME_COUNT) == 0) {
        trf_reader_fail(reader, TRF_ERROR_FORMAT, "header", "the model has no frames");
    } else if (header(reader, HEADER_FRAME_SIZE) <
               TRF_MD2_FRAME_HEADER_SIZE + vertices * TRF_MD2_VERTEX_SIZE) {
        trf_reader_fail(reader, TRF_ERROR_FORMAT, "header",
                        "a frame of %u bytes cannot hold %u vertices",
                        header(reader, HEADER_FRAME_SIZE), (uint32_t)vertices);
    }
    return trf_reader_status(reader);
}

static trf_result read_header(trf_reader *reader, trf_md2 *md2)
{
    TRF_TRY(check_header(reader));
    md2->skin_width = (int32_t)header(reader, HEADER_SKIN_WIDTH);
    md2->skin_height = (int32_t)header(reader, HEADER_SKIN_HEIGHT);
    md2->vertex_count = header(reader, HEADER_VERTEX_COUNT);
    md2->skins =
        open_table(reader, "skins", HEADER_SKIN_COUNT, HEADER_SKIN_START, TRF_MD2_SKIN_SIZE);
    md2->coordinates = open_table(reader, "texture coordinates", HEADER_COORDINATE_COUNT,
                                  HEADER_COORDINATE_START, TRF_MD2_COORDINATE_SIZE);
    md2->triangles = open_table(reader, "triangles", HEADER_TRIANGLE_COUNT, HEADER_TRIANGLE_START,
                                TRF_MD2_TRIANGLE_SIZE);
    md2->frames = open_table(reader, "frames", HEADER_FRAME_COUNT, HEADER_FRAME_START,
                             header(reader, HEADER_FRAME_SIZE));
    if (md2->coordinates.count > 0 && (md2->skin_width <= 0 || md2->skin_height <= 0)) {
        trf_reader_warn(reader, "header",
                        "the texture coordinates are left out: the skin is %d x %d texels",
                        md2->skin_width, md2->skin_height);
        md2->coordinates.count = 0;
    }
    return trf_reader_status(reader);
}

static trf_result prepare(trf_reader *reader)
{
    trf_md2 md2 = {0};
    TRF_TRY(read_header(reader, &md2));
    trf_md2_choose_skin(reader, &md2);
    return trf_reader_status(reader);
}

static trf_result build(trf_reader *reader, trf_node *out_root)
{
    trf_context *ctx = reader->ctx;
    trf_md2 md2 = {0};
    TRF_TRY(read_header(reader, &md2));
    TRF_TRY(trf_reader_count_node(reader, 1));
    TRF_TRY(trf_reader_count_drawn(reader, 3 * (uint64_t)md2.triangles.count, 1));
    trf_geometry geometry;
    TRF_TRY(trf_md2_read_geometry(reader, &md2, &geometry));

    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    const char *skin = trf_md2_choose_skin(reader, &md2);
    if (skin) {
        TRF_TRY(trf_reader_load_texture(reader, skin, NULL, &desc.map));
    }
    trf_material material;
    TRF_TRY(trf_material_create(ctx, &desc, &material));
    TRF_TRY(trf_mesh_create(ctx, TRF_NO_NODE, geometry, material, out_root));
    TRF_TRY(trf_mesh_set_shadows(ctx, *out_root, true, true));
    TRF_TRY(trf_node_set_source_index(ctx, *out_root, 0));
    return trf_reader_add_frame_clips(reader, *out_root, *out_root);
}

const trf_format trf_md2_format = {
    .name = "MD2",
    .extensions = ".md2",
    .recognise = recognise,
    .prepare = prepare,
    .build = build,
};
