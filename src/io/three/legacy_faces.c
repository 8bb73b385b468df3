/* The faces of format 3: one stream of numbers, in which bits say what each face holds. */
#include "io/three/legacy.h"

#include <string.h>

/* In the order in which a face has them, after its points. */
enum face_bits {
    IS_QUAD = 1 << 0,
    HAS_MATERIAL = 1 << 1,
    HAS_FACE_UV = 1 << 2,
    HAS_CORNER_UVS = 1 << 3,
    HAS_FACE_NORMAL = 1 << 4,
    HAS_CORNER_NORMALS = 1 << 5,
    HAS_FACE_COLOR = 1 << 6,
    HAS_CORNER_COLORS = 1 << 7,
};

typedef struct stream {
    trf_json numbers;
    uint32_t next;
} stream;

typedef struct face {
    trf_legacy_corner corners[4];
    uint32_t corner_count;
    uint32_t material;
} face;

trf_json trf_legacy_find_model(trf_json json)
{
    trf_json model = trf_json_has(json, "data") ? trf_json_get(json, "data") : json;
    return trf_json_has(model, "faces") && trf_json_has(model, "vertices") ? model : (trf_json){0};
}

static uint32_t take(stream *from)
{
    if (from->next == trf_json_count(from->numbers)) {
        trf_json_fail(from->numbers, TRF_ERROR_FORMAT, "the last face is cut short");
        return 0;
    }
    return trf_json_uint(trf_json_at(from->numbers, from->next++), NULL, 0);
}

/* A number in a list whose items have `width` values each. */
static uint32_t take_index(stream *from, trf_json list, uint32_t width, const char *noun)
{
    uint32_t index = take(from);
    uint32_t count = trf_json_count(list) / width;
    if (index >= count) {
        trf_json_fail(trf_json_at(from->numbers, from->next - 1), TRF_ERROR_FORMAT,
                      "%s %u is out of range: there are %u", noun, index, count);
    }
    return index;
}

static void take_uvs(stream *from, uint32_t bits, const trf_legacy_faces *faces, face *out)
{
    // One uv for a whole face maps nothing, and was never drawn.
    for (uint32_t layer = 0; (bits & HAS_FACE_UV) && layer < faces->uv_layer_count; layer++) {
        take(from);
    }
    for (uint32_t layer = 0; (bits & HAS_CORNER_UVS) && layer < faces->uv_layer_count; layer++) {
        for (uint32_t i = 0; i < out->corner_count; i++) {
            out->corners[i].uvs[layer] = take_index(from, faces->uv_layers[layer], 2, "uv");
        }
    }
}

static face take_face(stream *from, trf_legacy_faces *faces)
{
    uint32_t bits = take(from);
    if (bits > UINT8_MAX) {
        trf_json_fail(trf_json_at(from->numbers, from->next - 1), TRF_ERROR_FORMAT,
                      "%u is not a type of face", bits);
    }
    face out = {.corner_count = bits & IS_QUAD ? 4 : 3};
    memset(out.corners, 0xff, sizeof out.corners); // TRF_NO_INDEX
    for (uint32_t i = 0; i < out.corner_count; i++) {
        out.corners[i].point = take_index(from, faces->points, 3, "vertex");
    }
    out.material = bits & HAS_MATERIAL ? take(from) : 0;
    take_uvs(from, bits, faces, &out);
    // three.js works out a face's normal from its points, whatever the file says.
    if (bits & HAS_FACE_NORMAL) {
        take(from);
    }
    for (uint32_t i = 0; (bits & HAS_CORNER_NORMALS) && i < out.corner_count; i++) {
        out.corners[i].normal = take_index(from, faces->normals, 3, "normal");
    }
    uint32_t color =
        bits & HAS_FACE_COLOR ? take_index(from, faces->colors, 1, "colour") : TRF_NO_INDEX;
    for (uint32_t i = 0; i < out.corner_count; i++) {
        out.corners[i].color =
            bits & HAS_CORNER_COLORS ? take_index(from, faces->colors, 1, "colour") : color;
    }
    faces->has_uvs |= (bits & HAS_CORNER_UVS) != 0;
    faces->has_normals |= (bits & HAS_CORNER_NORMALS) != 0;
    faces->has_colors |= (bits & (HAS_FACE_COLOR | HAS_CORNER_COLORS)) != 0;
    return out;
}

static trf_result add_triangle(trf_three *three, trf_legacy_faces *faces, const face *whole,
                               uint32_t first)
{
    // A quad is cut from its second corner to its last, as three.js cuts it.
    trf_legacy_triangle triangle = {
        .corners = {whole->corners[first], whole->corners[first + 1],
                    whole->corners[whole->corner_count - 1]},
        .material = whole->material,
        .face = faces->face_count,
        .number = faces->triangles.count,
    };
    TRF_TRY(trf_reader_count_decoded(three->reader, 1, sizeof triangle));
    return TRF_ARRAY_PUSH(&three->ctx->allocator, &faces->triangles, triangle)
               ? TRF_OK
               : trf_reader_fail_memory(three->reader);
}

/* Exporters write [[]] for no uvs, and faces have no numbers for such a layer. */
static void find_uv_layers(trf_json layers, trf_legacy_faces *faces)
{
    for (uint32_t i = 0; i < trf_json_count(layers); i++) {
        trf_json layer = trf_json_array(trf_json_at(layers, i), NULL);
        if (trf_json_count(layer) == 0) {
            continue;
        }
        if (faces->uv_layer_count == TRF_LEGACY_UV_LAYERS) {
            trf_json_fail(layers, TRF_ERROR_LIMIT, "more than the limit of %d layers of uvs",
                          TRF_LEGACY_UV_LAYERS);
            return;
        }
        faces->uv_layers[faces->uv_layer_count++] = layer;
    }
}

trf_result trf_legacy_read_faces(trf_three *three, trf_json model, trf_legacy_faces *faces)
{
    faces->points = trf_json_array(model, "vertices");
    faces->normals = trf_json_array(model, "normals");
    faces->colors = trf_json_array(model, "colors");
    find_uv_layers(trf_json_array(model, "uvs"), faces);
    stream from = {.numbers = trf_json_array(model, "faces")};
    for (; from.next < trf_json_count(from.numbers) && trf_three_ok(three); faces->face_count++) {
        face next = take_face(&from, faces);
        for (uint32_t first = 0; first + 2 < next.corner_count; first++) {
            TRF_TRY(add_triangle(three, faces, &next, first));
        }
    }
    return trf_reader_status(three->reader);
}
