/* Attributes and morph targets, held to glTF's rules, which are stricter than the engine's. */
#include "io/gltf/write/writer.h"

#include <stdio.h>
#include <string.h>

#define UNIT_SLACK    1e-4F
#define MAX_NAME_SIZE 128

typedef enum rule {
    FINITE,
    BOUNDED,   /* and the accessor says how far */
    DIRECTION, /* of unit length; a fourth component is a sign */
    FRACTION,
} rule;

static void make_direction(float *item, uint32_t width)
{
    trf_vec3 direction = {item[0], item[1], item[2]};
    if (fabsf(trf_vec3_length(direction) - 1) > UNIT_SLACK) {
        direction = trf_vec3_normalize(direction);
        direction = fabsf(trf_vec3_length(direction) - 1) <= UNIT_SLACK
                        ? direction
                        : (trf_vec3){width == 4 ? 1.0F : 0, width == 4 ? 0 : 1.0F, 0};
        memcpy(item, &direction, sizeof direction);
    }
    if (width == 4) {
        item[3] = item[3] < 0 ? -1 : 1;
    }
}

/* NULL `values` are zeros. */
static const float *obey(gltf_writer *gltf, const float *values, gltf_layout layout, rule wanted)
{
    size_t count = (size_t)layout.count * layout.width;
    float *clean = trf_gltf_reserve_floats(gltf, count);
    bool changed = false;
    for (size_t i = 0; clean && i < count; i++) {
        float value = values ? values[i] : 0;
        clean[i] = !isfinite(value) ? 0 : wanted == FRACTION ? trf_clamp(value, 0, 1) : value;
        changed |= clean[i] != value;
    }
    for (size_t i = 0; clean && wanted == DIRECTION && i < count; i += layout.width) {
        make_direction(clean + i, layout.width);
    }
    trf_saving_lose(gltf->saving, changed,
                    "vertex data that is not finite and colours past 0 to 1");
    return clean;
}

static void emit_array(gltf_writer *gltf, trf_emit *json, const char *name, const float *values,
                       uint32_t count, uint32_t width, rule wanted)
{
    static const char zeros = 0;
    gltf_accessor_key key = {values ? (const void *)values : &zeros, {count, width, wanted}};
    uint32_t index;
    if (trf_gltf_needs_accessor(gltf, key, &index)) {
        gltf_layout layout = {count, width, GLTF_OUT_FLOAT, GLTF_OUT_VERTICES, wanted == BOUNDED};
        trf_gltf_add_accessor(gltf, layout, obey(gltf, values, layout, wanted));
    }
    trf_emit_uint(json, name, index);
}

static void emit_attribute(gltf_writer *gltf, trf_emit *json, const trf_geometry_data *geometry,
                           const char *name, const char *spelling, rule wanted)
{
    const trf_attribute *attribute = trf_geometry_find_attribute(geometry, name);
    if (attribute) {
        emit_array(gltf, json, spelling, trf_blob_data(attribute->values.blob),
                   geometry->vertex_count, attribute->components, wanted);
    }
}

/* glTF allows no gap among the sets, nor a map without its set. The engine reads those as zeros. */
static void emit_uv_sets(gltf_writer *gltf, trf_emit *json, const trf_geometry_data *geometry,
                         uint32_t count)
{
    const float *sets[TRF_MAX_UV_CHANNELS];
    char name[32];
    for (uint32_t i = 0; i < TRF_MAX_UV_CHANNELS; i++) {
        snprintf(name, sizeof name, TRF_ATTRIBUTE_UV "%.0u", i);
        sets[i] = trf_geometry_values(geometry, name);
        count = sets[i] ? TRF_MAX(count, i + 1) : count;
    }
    for (uint32_t i = 0; i < TRF_MIN(count, TRF_MAX_UV_CHANNELS); i++) {
        snprintf(name, sizeof name, "TEXCOORD_%u", i);
        emit_array(gltf, json, name, sets[i], geometry->vertex_count, 2, FINITE);
    }
}

static bool is_the_engines(const char *name)
{
    static const char *const names[] = {"position", "normal", "tangent", "color",
                                        "uv",       "uv1",    "uv2",     "uv3"};
    for (size_t i = 0; i < TRF_COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            return true;
        }
    }
    return strstr(name, TRF_ATTRIBUTE_SKIN_INDEX) == name ||
           strstr(name, TRF_ATTRIBUTE_SKIN_WEIGHT) == name;
}

/* glTF wants a program's own attributes to start with an underscore. */
static void emit_others(gltf_writer *gltf, trf_emit *json, const trf_geometry_data *geometry)
{
    for (uint32_t i = 0; i < geometry->attributes.count; i++) {
        const char *name = geometry->attributes.items[i].name;
        char spelling[MAX_NAME_SIZE];
        bool fits = snprintf(spelling, sizeof spelling, "%s%s", *name == '_' ? "" : "_", name) <
                        MAX_NAME_SIZE &&
                    (*name == '_' || !trf_geometry_find_attribute(geometry, spelling));
        trf_saving_lose(gltf->saving, !fits, "attributes whose names clash or are too long");
        if (fits && !is_the_engines(name)) {
            emit_attribute(gltf, json, geometry, name, spelling, FINITE);
        }
    }
}

static void emit_targets(gltf_writer *gltf, trf_emit *json, const trf_geometry_data *geometry,
                         gltf_vertex_needs needs)
{
    uint32_t count = geometry->vertex_count;
    const trf_attribute *colors = trf_geometry_find_attribute(geometry, TRF_ATTRIBUTE_COLOR);
    bool has_normals = needs.normals && trf_geometry_values(geometry, TRF_ATTRIBUTE_NORMAL);
    trf_emit_array(json, "targets");
    for (uint32_t i = 0; i < geometry->morph_targets.count; i++) {
        const trf_morph_target *target = &geometry->morph_targets.items[i];
        trf_emit_object(json, NULL);
        emit_array(gltf, json, "POSITION", trf_blob_data(target->positions), count, 3, BOUNDED);
        if (target->normals && has_normals) {
            emit_array(gltf, json, "NORMAL", trf_blob_data(target->normals), count, 3, FINITE);
        }
        if (target->colors && needs.colors && colors &&
            colors->components == target->color_components) {
            emit_array(gltf, json, "COLOR_0", trf_blob_data(target->colors), count,
                       colors->components, FINITE);
        }
        trf_emit_end_object(json);
    }
    trf_emit_end_array(json);
}

void trf_gltf_emit_vertices(gltf_writer *gltf, trf_emit *json, const trf_geometry_data *geometry,
                            gltf_vertex_needs needs)
{
    trf_emit_object(json, "attributes");
    emit_attribute(gltf, json, geometry, TRF_ATTRIBUTE_POSITION, "POSITION", BOUNDED);
    if (needs.normals) {
        emit_attribute(gltf, json, geometry, TRF_ATTRIBUTE_NORMAL, "NORMAL", DIRECTION);
        emit_attribute(gltf, json, geometry, TRF_ATTRIBUTE_TANGENT, "TANGENT", DIRECTION);
    }
    emit_uv_sets(gltf, json, geometry, needs.uv_sets);
    if (needs.colors) {
        emit_attribute(gltf, json, geometry, TRF_ATTRIBUTE_COLOR, "COLOR_0", FRACTION);
    }
    if (needs.joints > 0) {
        trf_gltf_emit_influences(gltf, json, geometry, needs.joints);
    }
    emit_others(gltf, json, geometry);
    trf_emit_end_object(json);
    if (geometry->morph_targets.count > 0) {
        emit_targets(gltf, json, geometry, needs);
    }
}
