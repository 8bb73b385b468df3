/* A geometry from the faces of format 3. Corners that agree in everything become one vertex. */
#include "geometry/geometry.h"
#include "io/three/fields.h"
#include "io/three/legacy.h"

#include <trefoil/geometry/morph.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SKIN_SET_SIZE 4

typedef struct vertex {
    trf_legacy_corner corner;
    /* Its place in the sorted triangles, if it takes a normal or colour from that; else 0. */
    uint32_t triangle;
} vertex;

typedef struct builder {
    trf_three *three;
    trf_json model;
    trf_json morph_colors;
    double unit; /* of stored positions */
    trf_legacy_faces faces;
    TRF_ARRAY(vertex) vertices;
    trf_map vertex_numbers; /* from 1, by their hash */
    uint32_t *indices;
    float *scratch; /* six for each vertex */
    trf_geometry_data *data;
} builder;

static int compare_by_material(const void *left, const void *right)
{
    const trf_legacy_triangle *a = left;
    const trf_legacy_triangle *b = right;
    if (a->material != b->material) {
        return a->material < b->material ? -1 : 1;
    }
    return (a->number > b->number) - (a->number < b->number);
}

/* False when out of memory. Of two vertices with one hash, the later is just never shared. */
static bool find_or_add_vertex(builder *self, vertex wanted, uint32_t *out_index)
{
    const trf_allocator *allocator = &self->three->ctx->allocator;
    uint64_t key = trf_hash_bytes(&wanted, sizeof wanted);
    uint64_t number = trf_map_get(&self->vertex_numbers, key);
    if (number && memcmp(&self->vertices.items[number - 1], &wanted, sizeof wanted) == 0) {
        *out_index = (uint32_t)number - 1;
        return true;
    }
    *out_index = self->vertices.count;
    return TRF_ARRAY_PUSH(allocator, &self->vertices, wanted) &&
           trf_map_set(allocator, &self->vertex_numbers, key, self->vertices.count);
}

static trf_result weld(builder *self)
{
    trf_reader *reader = self->three->reader;
    uint32_t count = self->faces.triangles.count;
    if (count > TRF_MAX_VERTICES / 3) {
        return trf_json_fail(self->model, TRF_ERROR_LIMIT, "more than the limit of %u triangles",
                             TRF_MAX_VERTICES / 3);
    }
    // So that each material is one group, and one draw.
    if (count > 0) {
        qsort(self->faces.triangles.items, count, sizeof(trf_legacy_triangle), compare_by_material);
    }
    self->indices = trf_alloc(&reader->ctx->allocator, count, sizeof(uint32_t[3]));
    bool has_memory = self->indices != NULL;
    for (uint32_t i = 0; i < 3 * count && has_memory; i++) {
        trf_legacy_corner corner = self->faces.triangles.items[i / 3].corners[i % 3];
        bool is_flat = self->faces.has_normals && corner.normal == TRF_NO_INDEX;
        bool needs_triangle = is_flat || trf_json_count(self->morph_colors) > 0;
        vertex wanted = {corner, needs_triangle ? i / 3 : 0};
        has_memory = find_or_add_vertex(self, wanted, &self->indices[i]);
    }
    return has_memory ? TRF_OK : trf_reader_fail_memory(reader);
}

static trf_vec3 read_triple(trf_json list, uint32_t index)
{
    return trf_vec3_make(trf_json_float(trf_json_at(list, 3 * index), NULL, 0),
                         trf_json_float(trf_json_at(list, 3 * index + 1), NULL, 0),
                         trf_json_float(trf_json_at(list, 3 * index + 2), NULL, 0));
}

static trf_result fill_positions(const builder *self, trf_json points, float *out)
{
    // Blender's exporter wrote a morph target's points as arrays of their own for a while.
    bool is_nested = trf_json_type_of(trf_json_at(points, 0)) == TRF_JSON_ARRAY;
    uint32_t count = trf_json_count(points) / (is_nested ? 1 : 3);
    if (count < trf_json_count(self->faces.points) / 3) {
        return trf_json_fail(points, TRF_ERROR_FORMAT, "it has %u vertices, and the model %u",
                             count, trf_json_count(self->faces.points) / 3);
    }
    for (uint32_t i = 0; i < 3 * self->vertices.count; i++) {
        uint32_t point = self->vertices.items[i / 3].corner.point;
        trf_json value = is_nested
                             ? trf_json_at(trf_json_array(trf_json_at(points, point), NULL), i % 3)
                             : trf_json_at(points, 3 * point + i % 3);
        out[i] = (float)(trf_json_double(value, NULL, 0) * self->unit);
        // With room to subtract one shape from another.
        if (!isfinite(2 * out[i])) {
            return trf_json_fail(value, TRF_ERROR_FORMAT, "the position is too large");
        }
    }
    return trf_reader_status(self->three->reader);
}

static void fill_normals(const builder *self, trf_vec3 *out)
{
    const trf_vec3 *positions = trf_geometry_positions(self->data);
    for (uint32_t i = 0; i < self->vertices.count; i++) {
        const vertex *own = &self->vertices.items[i];
        const uint32_t *corners = self->indices + 3 * (size_t)own->triangle;
        out[i] = own->corner.normal != TRF_NO_INDEX
                     ? trf_vec3_normalize(read_triple(self->faces.normals, own->corner.normal))
                     : trf_triangle_normal((trf_triangle){
                           positions[corners[0]], positions[corners[1]], positions[corners[2]]});
    }
}

static void fill_uvs(const builder *self, uint32_t layer, float *out)
{
    for (uint32_t i = 0; i < 2 * self->vertices.count; i++) {
        uint32_t uv = self->vertices.items[i / 2].corner.uvs[layer];
        trf_json value = trf_json_at(self->faces.uv_layers[layer], 2 * uv + i % 2);
        out[i] = uv == TRF_NO_INDEX ? 0 : trf_json_float(value, NULL, 0);
    }
}

static void fill_colors(const builder *self, trf_color *out)
{
    const trf_color white = {1, 1, 1};
    for (uint32_t i = 0; i < self->vertices.count; i++) {
        uint32_t color = self->vertices.items[i].corner.color;
        out[i] = trf_three_color(trf_json_at(self->faces.colors, color), NULL, white);
    }
}

/* A set has a colour for each triangle or, from when three.js kept quads, for each face. */
static void fill_morph_colors(const builder *self, uint32_t set, trf_color *out)
{
    trf_json colors = trf_json_array(trf_json_at(self->morph_colors, set), "colors");
    uint32_t count = trf_json_count(colors) / 3;
    if (count < self->faces.face_count) {
        trf_json_fail(self->morph_colors, TRF_ERROR_FORMAT, "set %u has %u colours for %u faces",
                      set, count, self->faces.face_count);
    }
    for (uint32_t i = 0; i < self->vertices.count; i++) {
        const trf_legacy_triangle *triangle =
            &self->faces.triangles.items[self->vertices.items[i].triangle];
        trf_vec3 rgb = read_triple(colors, count < self->faces.triangles.count ? triangle->face
                                                                               : triangle->number);
        out[i] = trf_color_from_srgb(rgb.x, rgb.y, rgb.z);
    }
}

/* NULL once the reader has failed. */
static void *add_attribute(const builder *self, const char *name, uint32_t components)
{
    trf_reader *reader = self->three->reader;
    if (trf_reader_count_decoded(reader, self->vertices.count, components * sizeof(float))) {
        return NULL;
    }
    float *values = trf_geometry_new_attribute(reader->ctx, self->data, name, components);
    if (!values) {
        trf_reader_fail_memory(reader);
    }
    return values;
}

static void add_surface(const builder *self)
{
    static const char *const uv_names[TRF_LEGACY_UV_LAYERS] = {TRF_ATTRIBUTE_UV, "uv1", "uv2",
                                                               "uv3"};
    const trf_legacy_faces *faces = &self->faces;
    trf_vec3 *normals = faces->has_normals ? add_attribute(self, TRF_ATTRIBUTE_NORMAL, 3) : NULL;
    if (normals) {
        fill_normals(self, normals);
    }
    for (uint32_t layer = 0; faces->has_uvs && layer < faces->uv_layer_count; layer++) {
        float *uvs = add_attribute(self, uv_names[layer], 2);
        if (uvs) {
            fill_uvs(self, layer, uvs);
        }
    }
    bool has_morph_colors = trf_json_count(self->morph_colors) > 0;
    trf_color *colors =
        has_morph_colors || faces->has_colors ? add_attribute(self, TRF_ATTRIBUTE_COLOR, 3) : NULL;
    if (colors && has_morph_colors) {
        fill_morph_colors(self, 0, colors);
    } else if (colors) {
        fill_colors(self, colors);
    }
}

typedef struct skin_lists {
    trf_json joints;
    trf_json weights;
    uint32_t influences; /* in the lists, for each point */
    uint32_t bone_count;
} skin_lists;

/* As in three.js, the weights are made to sum to 1, and a point with none follows one bone. */
static void fill_influences(const skin_lists *lists, uint32_t point, float *joints, float *weights)
{
    float sum = 0;
    for (uint32_t i = 0; i < SKIN_SET_SIZE; i++) {
        uint32_t at = i < lists->influences ? point * lists->influences + i : TRF_NO_INDEX;
        trf_json joint = trf_json_at(lists->joints, at);
        weights[i] = fmaxf(trf_json_float(trf_json_at(lists->weights, at), NULL, 0), 0);
        uint32_t bone = weights[i] > 0 ? trf_json_uint(joint, NULL, 0) : 0;
        if (bone >= lists->bone_count) {
            trf_json_fail(joint, TRF_ERROR_FORMAT, "bone %u is out of range: there are %u", bone,
                          lists->bone_count);
        }
        joints[i] = (float)bone;
        sum += weights[i];
    }
    for (uint32_t i = 0; i < SKIN_SET_SIZE; i++) {
        weights[i] = sum > 0 ? weights[i] / sum : (float)(i == 0);
    }
}

static void add_skin(const builder *self)
{
    skin_lists lists = {
        .joints = trf_json_array(self->model, "skinIndices"),
        .weights = trf_json_array(self->model, "skinWeights"),
        .influences = trf_json_uint(self->model, "influencesPerVertex", 2),
        .bone_count = trf_json_count(trf_json_array(self->model, "bones")),
    };
    uint32_t stored = TRF_MIN(trf_json_count(lists.joints), trf_json_count(lists.weights));
    uint32_t points = trf_json_count(self->faces.points) / 3;
    if (lists.bone_count == 0 || stored == 0) {
        return;
    }
    if (stored < (uint64_t)points * lists.influences) {
        trf_json_warn(lists.weights, "the skin is left out: %u weights are too few for %u vertices",
                      stored, points);
        return;
    }
    if (lists.influences > SKIN_SET_SIZE) {
        trf_json_warn(lists.weights, "all but the first %d of each vertex are left out",
                      SKIN_SET_SIZE);
    }
    float *joints = add_attribute(self, TRF_ATTRIBUTE_SKIN_INDEX, SKIN_SET_SIZE);
    float *weights = add_attribute(self, TRF_ATTRIBUTE_SKIN_WEIGHT, SKIN_SET_SIZE);
    for (size_t i = 0; joints && weights && i < self->vertices.count; i++) {
        fill_influences(&lists, self->vertices.items[i].corner.point, joints + SKIN_SET_SIZE * i,
                        weights + SKIN_SET_SIZE * i);
    }
}

static trf_result add_morph_targets(builder *self)
{
    trf_reader *reader = self->three->reader;
    trf_json targets = trf_json_array(self->model, "morphTargets");
    uint32_t count = trf_json_count(targets);
    // One set of colours serves every frame; a set for each is morphed along.
    bool morphs_colors = count > 1 && trf_json_count(self->morph_colors) == count;
    TRF_TRY(trf_reader_count_decoded(reader, (uint64_t)count * self->vertices.count,
                                     sizeof(trf_vec3) * (morphs_colors ? 2 : 1)));
    self->scratch = trf_alloc(&reader->ctx->allocator, self->vertices.count, sizeof(float[6]));
    if (!self->scratch) {
        return trf_reader_fail_memory(reader);
    }
    float *colors = self->scratch + 3 * (size_t)self->vertices.count;
    trf_morph_target_desc desc = trf_morph_target_desc_default();
    desc.relative = false;
    desc.positions = self->scratch;
    desc.colors = morphs_colors ? colors : NULL;
    for (uint32_t i = 0; i < count; i++) {
        trf_json target = trf_json_object(trf_json_at(targets, i), NULL);
        trf_json points = trf_json_array(target, "vertices");
        if (!trf_json_exists(points)) {
            return trf_json_fail(targets, TRF_ERROR_FORMAT, "target %u has no vertices", i);
        }
        desc.name = trf_json_string(target, "name", NULL);
        if (morphs_colors) {
            fill_morph_colors(self, i, (trf_color *)colors);
        }
        TRF_TRY(fill_positions(self, points, self->scratch));
        TRF_TRY(trf_geometry_add_morph_target(reader->ctx, (trf_geometry){self->data->resource.id},
                                              &desc));
    }
    return TRF_OK;
}

static bool add_indices_and_groups(const builder *self)
{
    trf_context *ctx = self->three->ctx;
    trf_geometry_data *data = self->data;
    uint32_t count = self->faces.triangles.count;
    uint32_t *indices = trf_geometry_new_indices(ctx, data, 3 * count);
    if (!indices) {
        return false;
    }
    memcpy(indices, self->indices, count * sizeof(uint32_t[3]));
    const trf_legacy_triangle *triangles = self->faces.triangles.items;
    for (uint32_t first = 0, end = 1; end <= count; end++) {
        if (end == count || triangles[end].material != triangles[first].material) {
            trf_group group = {3 * first, 3 * (end - first), triangles[first].material};
            if (!TRF_ARRAY_PUSH(&ctx->allocator, &data->groups, group)) {
                return false;
            }
            first = end;
        }
    }
    return true;
}

static trf_result build_geometry(builder *self, trf_geometry *out_geometry)
{
    trf_reader *reader = self->three->reader;
    // Exporters multiplied by this, to store whole numbers.
    double scale = trf_json_double(self->model, "scale", 1);
    if (scale == 0) {
        return trf_json_fail(trf_json_get(self->model, "scale"), TRF_ERROR_FORMAT,
                             "positions cannot be divided by a scale of 0");
    }
    self->unit = 1 / scale;
    self->morph_colors = trf_json_array(self->model, "morphColors");
    TRF_TRY(trf_legacy_read_faces(self->three, self->model, &self->faces));
    TRF_TRY(weld(self));
    self->data = trf_geometry_new(reader->ctx, self->vertices.count);
    if (!self->data) {
        return trf_reader_fail_memory(reader);
    }
    out_geometry->id = self->data->resource.id;
    float *positions = add_attribute(self, TRF_ATTRIBUTE_POSITION, 3);
    if (!positions) {
        return trf_reader_status(reader);
    }
    TRF_TRY(fill_positions(self, self->faces.points, positions));
    if (!add_indices_and_groups(self)) {
        return trf_reader_fail_memory(reader);
    }
    add_surface(self);
    add_skin(self);
    return add_morph_targets(self);
}

trf_result trf_legacy_read_geometry(trf_three *three, trf_json json, trf_geometry *out_geometry)
{
    builder self = {.three = three, .model = trf_legacy_find_model(json)};
    if (!trf_json_exists(self.model)) {
        return trf_json_fail(json, TRF_ERROR_FORMAT, "a Geometry needs \"vertices\" and \"faces\"");
    }
    trf_result result = build_geometry(&self, out_geometry);
    const trf_allocator *allocator = &three->ctx->allocator;
    trf_free(allocator, self.faces.triangles.items);
    trf_free(allocator, self.vertices.items);
    trf_map_free(allocator, &self.vertex_numbers);
    trf_free(allocator, self.indices);
    trf_free(allocator, self.scratch);
    return result;
}
