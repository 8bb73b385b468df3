/* A BufferGeometry: attributes, indices, morph targets and groups. */
#include "geometry/geometry.h"
#include "io/three/attribute.h"
#include "io/three/fields.h"

#include <trefoil/geometry/morph.h>

#include <string.h>

#define MAX_ATTRIBUTES 256

/* Whether `name` is `stem`, with or without a number after it. */
static bool is_in_set(const char *name, const char *stem)
{
    size_t length = strlen(stem);
    return strncmp(name, stem, length) == 0 && !name[length + strspn(name + length, "0123456789")];
}

/* WebGL pads or cuts an attribute to what the shader takes; this does the same beforehand. */
static uint32_t components_for(const char *name, uint32_t item_size)
{
    if (strcmp(name, TRF_ATTRIBUTE_POSITION) == 0 || strcmp(name, TRF_ATTRIBUTE_NORMAL) == 0) {
        return 3;
    }
    if (strcmp(name, TRF_ATTRIBUTE_COLOR) == 0) {
        return item_size == 4 ? 4 : 3;
    }
    if (strcmp(name, TRF_ATTRIBUTE_TANGENT) == 0 || is_in_set(name, TRF_ATTRIBUTE_SKIN_INDEX) ||
        is_in_set(name, TRF_ATTRIBUTE_SKIN_WEIGHT)) {
        return 4;
    }
    return is_in_set(name, TRF_ATTRIBUTE_UV) ? 2 : item_size;
}

static trf_result add_attribute(trf_three *three, trf_geometry_data *data, const char *name,
                                const trf_three_attribute *attribute)
{
    uint32_t components = components_for(name, attribute->item_size);
    TRF_TRY(
        trf_reader_count_decoded(three->reader, data->vertex_count, components * sizeof(float)));
    float *values = trf_geometry_new_attribute(three->ctx, data, name, components);
    if (!values) {
        return trf_reader_fail_memory(three->reader);
    }
    trf_three_read_items(attribute, 0, data->vertex_count, components, values);
    return trf_reader_status(three->reader);
}

/* Opens an attribute that should have an item for each vertex, or says why it is of no use. */
static bool open_for_vertices(trf_three *three, trf_json json, const trf_geometry_data *data,
                              trf_three_attribute *attribute)
{
    if (!trf_three_open_attribute(three, json, attribute)) {
        return false;
    }
    if (trf_three_flag(json, "isInstancedBufferAttribute", false) || attribute->item_size > 4) {
        trf_three_warn_left_out(three, "instanced and matrix", "attributes");
        return false;
    }
    if (attribute->count < data->vertex_count) {
        trf_json_warn(json, "it has %u items for %u vertices, and is left out", attribute->count,
                      data->vertex_count);
        return false;
    }
    return true;
}

static trf_result read_other_attributes(trf_three *three, trf_json attributes,
                                        trf_geometry_data *data)
{
    if (trf_json_count(attributes) > MAX_ATTRIBUTES) {
        return trf_json_fail(attributes, TRF_ERROR_LIMIT, "more than the limit of %d attributes",
                             MAX_ATTRIBUTES);
    }
    for (uint32_t i = 0; i < trf_json_count(attributes); i++) {
        trf_json json = trf_json_at(attributes, i);
        const char *name = trf_json_key(json);
        trf_three_attribute attribute;
        if (*name && strcmp(name, "index") != 0 && !trf_geometry_find_attribute(data, name) &&
            open_for_vertices(three, json, data, &attribute)) {
            TRF_TRY(add_attribute(three, data, name, &attribute));
        }
    }
    return trf_reader_status(three->reader);
}

static trf_result read_indices(trf_three *three, trf_json index, trf_geometry_data *data)
{
    trf_json array = trf_json_array(trf_json_require(index, "array"), NULL);
    uint32_t count = trf_json_count(array);
    if (!trf_json_exists(array)) {
        return trf_reader_status(three->reader);
    }
    if (count > TRF_MAX_INDICES) {
        return trf_json_fail(array, TRF_ERROR_LIMIT, "more than the limit of %u indices",
                             TRF_MAX_INDICES);
    }
    TRF_TRY(trf_reader_count_decoded(three->reader, count, sizeof(uint32_t)));
    uint32_t *indices = trf_geometry_new_indices(three->ctx, data, count);
    if (!indices) {
        return trf_reader_fail_memory(three->reader);
    }
    trf_json_uints(array, NULL, count, indices);
    for (uint32_t i = 0; i < count && trf_three_ok(three); i++) {
        if (indices[i] >= data->vertex_count) {
            trf_json_fail(trf_json_at(array, i), TRF_ERROR_FORMAT,
                          "index %u is out of range: there are %u vertices", indices[i],
                          data->vertex_count);
        }
    }
    return trf_reader_status(three->reader);
}

/* One attribute of a morph target, in `*room`, which then moves past it; or NULL. */
static const float *read_morph(trf_three *three, trf_json json, const trf_geometry_data *data,
                               const char *name, float **room)
{
    const trf_attribute *base = trf_geometry_find_attribute(data, name);
    trf_three_attribute attribute;
    if (!base || !open_for_vertices(three, json, data, &attribute) ||
        trf_reader_count_decoded(three->reader, data->vertex_count,
                                 base->components * sizeof(float)) != TRF_OK) {
        return NULL;
    }
    float *values = *room;
    trf_three_read_items(&attribute, 0, data->vertex_count, base->components, values);
    *room += (size_t)data->vertex_count * base->components;
    return values;
}

static trf_result read_morph_targets(trf_three *three, trf_json json, trf_geometry_data *data)
{
    trf_json morphs = trf_json_object(json, "morphAttributes");
    trf_json positions = trf_json_array(morphs, TRF_ATTRIBUTE_POSITION);
    trf_json normals = trf_json_array(morphs, TRF_ATTRIBUTE_NORMAL);
    trf_json colors = trf_json_array(morphs, TRF_ATTRIBUTE_COLOR);
    uint32_t count = TRF_MAX(trf_json_count(positions),
                             TRF_MAX(trf_json_count(normals), trf_json_count(colors)));
    if (count == 0) {
        return trf_reader_status(three->reader);
    }
    float *values = trf_alloc(&three->ctx->allocator, data->vertex_count, sizeof(float[3 + 3 + 4]));
    if (!values) {
        return trf_reader_fail_memory(three->reader);
    }
    trf_morph_target_desc desc = trf_morph_target_desc_default();
    desc.relative = trf_three_flag(json, "morphTargetsRelative", false);
    for (uint32_t i = 0; i < count && trf_three_ok(three); i++) {
        float *room = values;
        desc.name = trf_json_string(trf_json_at(positions, i), "name", NULL);
        desc.positions =
            read_morph(three, trf_json_at(positions, i), data, TRF_ATTRIBUTE_POSITION, &room);
        desc.normals =
            read_morph(three, trf_json_at(normals, i), data, TRF_ATTRIBUTE_NORMAL, &room);
        desc.colors = read_morph(three, trf_json_at(colors, i), data, TRF_ATTRIBUTE_COLOR, &room);
        trf_json_check(morphs, trf_geometry_add_morph_target(
                                   three->ctx, (trf_geometry){data->resource.id}, &desc));
    }
    trf_free(&three->ctx->allocator, values);
    return trf_reader_status(three->reader);
}

static trf_result read_groups(trf_three *three, trf_json json, trf_geometry_data *data)
{
    const char *older_key = trf_json_has(json, "drawcalls") ? "drawcalls" : "offsets";
    trf_json groups = trf_json_array(json, trf_json_has(json, "groups") ? "groups" : older_key);
    for (uint32_t i = 0; i < trf_json_count(groups); i++) {
        trf_json entry = trf_json_at(groups, i);
        // A count of Infinity is stored as null.
        trf_group group = {trf_three_count(entry, "start", 0),
                           trf_three_count(entry, "count", TRF_ALL),
                           trf_three_bits(entry, "materialIndex", 0)};
        if (!TRF_ARRAY_PUSH(&three->ctx->allocator, &data->groups, group)) {
            return trf_reader_fail_memory(three->reader);
        }
    }
    return trf_reader_status(three->reader);
}

trf_result trf_three_read_buffers(trf_three *three, trf_json json, trf_geometry *out_geometry)
{
    trf_json stored = trf_json_object(trf_json_require(json, "data"), NULL);
    trf_json attributes = trf_json_object(stored, "attributes");
    trf_three_index_buffers(three, stored);
    trf_three_attribute positions;
    if (!trf_three_open_attribute(three, trf_json_get(attributes, TRF_ATTRIBUTE_POSITION),
                                  &positions)) {
        TRF_TRY(trf_reader_status(three->reader));
        trf_geometry_desc empty = trf_geometry_desc_default();
        return trf_geometry_create(three->ctx, &empty, out_geometry);
    }
    if (positions.count > TRF_MAX_VERTICES) {
        return trf_json_fail(json, TRF_ERROR_LIMIT, "more than the limit of %u vertices",
                             TRF_MAX_VERTICES);
    }
    trf_geometry_data *data = trf_geometry_new(three->ctx, positions.count);
    if (!data) {
        return trf_reader_fail_memory(three->reader);
    }
    out_geometry->id = data->resource.id;
    TRF_TRY(add_attribute(three, data, TRF_ATTRIBUTE_POSITION, &positions));
    TRF_TRY(read_other_attributes(three, attributes, data));
    // The earliest files have the index among the attributes.
    trf_json index_holder = trf_json_has(stored, "index") ? stored : attributes;
    TRF_TRY(read_indices(three, trf_json_get(index_holder, "index"), data));
    TRF_TRY(read_morph_targets(three, stored, data));
    return read_groups(three, stored, data);
}
