/* Geometries: as parameters where three.js builds the same from them, and else as vertices. */
#include "io/three/write/writer.h"

#include <string.h>

static void emit_groups(trf_emit *json, const trf_geometry_data *geometry)
{
    trf_emit_array(json, "groups");
    for (uint32_t i = 0; i < geometry->groups.count; i++) {
        trf_emit_object(json, NULL);
        trf_emit_uint(json, "start", geometry->groups.items[i].first);
        trf_emit_uint(json, "count", geometry->groups.items[i].count);
        trf_emit_uint(json, "materialIndex", geometry->groups.items[i].material_index);
        trf_emit_end_object(json);
    }
    trf_emit_end_array(json);
}

/* three.js wants an attribute in every target or in none, and takes the names from the positions.
 */
static void emit_morphs(trf_emit *json, const trf_geometry_data *geometry, const char *name)
{
    const trf_attribute *base = trf_geometry_find_attribute(geometry, name);
    bool is_position = base == geometry->attributes.items;
    bool is_normal = strcmp(name, TRF_ATTRIBUTE_NORMAL) == 0;
    const trf_morph_target *targets = geometry->morph_targets.items;
    bool is_morphed = is_position;
    for (uint32_t i = 0; i < geometry->morph_targets.count; i++) {
        is_morphed |= (is_normal ? targets[i].normals : targets[i].colors) != NULL;
    }
    if (!base || !is_morphed) {
        return;
    }
    trf_emit_array(json, name);
    for (uint32_t i = 0; i < geometry->morph_targets.count; i++) {
        trf_blob *colors =
            targets[i].color_components == base->components ? targets[i].colors : NULL;
        trf_blob *offsets = is_position ? targets[i].positions
                            : is_normal ? targets[i].normals
                                        : colors;
        trf_three_emit_attribute(json, NULL, is_position ? targets[i].name : NULL,
                                 trf_blob_data(offsets), geometry->vertex_count, base->components);
    }
    trf_emit_end_array(json);
}

static void emit_attributes(three_writer *three, trf_emit *json, const trf_geometry_data *geometry)
{
    trf_emit_object(json, "attributes");
    for (uint32_t i = 0; i < geometry->attributes.count; i++) {
        const trf_attribute *attribute = &geometry->attributes.items[i];
        const float *values = trf_blob_data(attribute->values.blob);
        bool finite = true;
        for (size_t at = 0; at < (size_t)geometry->vertex_count * attribute->components; at++) {
            finite &= isfinite(values[at]) != 0;
        }
        trf_saving_lose(three->saving, !finite, "numbers that are not finite");
        trf_three_emit_attribute(json, attribute->name, NULL, values, geometry->vertex_count,
                                 attribute->components);
    }
    trf_emit_end_object(json);
}

static void emit_data(three_writer *three, trf_emit *json, const trf_geometry_data *geometry)
{
    trf_emit_string(json, "type", "BufferGeometry");
    trf_emit_object(json, "data");
    emit_attributes(three, json, geometry);
    if (geometry->indices.blob) {
        trf_emit_object(json, "index");
        trf_emit_string(json, "type",
                        geometry->vertex_count <= UINT16_MAX ? "Uint16Array" : "Uint32Array");
        trf_emit_uints(json, "array", trf_blob_data(geometry->indices.blob), geometry->index_count);
        trf_emit_end_object(json);
    }
    if (geometry->morph_targets.count > 0) {
        trf_emit_object(json, "morphAttributes");
        emit_morphs(json, geometry, TRF_ATTRIBUTE_POSITION);
        emit_morphs(json, geometry, TRF_ATTRIBUTE_NORMAL);
        emit_morphs(json, geometry, TRF_ATTRIBUTE_COLOR);
        trf_emit_end_object(json);
        trf_emit_bool(json, "morphTargetsRelative", true);
    }
    if (geometry->groups.count > 0) {
        emit_groups(json, geometry);
    }
    trf_emit_end_object(json);
}

void trf_three_emit_geometry(three_writer *three, trf_emit *json, const trf_geometry_data *geometry)
{
    three_builder builder = trf_three_find_builder(three, geometry);
    trf_emit_name(json, "name", geometry->resource.name);
    if (builder == THREE_BUILT_BY_BOTH) {
        trf_three_emit_generator(three, json, geometry, builder);
    } else {
        emit_data(three, json, geometry);
    }
    trf_three_begin_own(json, geometry->resource.extras);
    trf_range range = geometry->draw_range;
    if (range.first != 0 || range.count != TRF_ALL) {
        trf_emit_uints(json, "drawRange", (const uint32_t[]){range.first, range.count}, 2);
    }
    if (builder == THREE_BUILT_BY_TREFOIL) {
        trf_emit_object(json, "generator");
        trf_three_emit_generator(three, json, geometry, builder);
        trf_emit_end_object(json);
    }
    trf_three_end_own(json);
}

uint32_t trf_three_add_geometry(three_writer *three, const trf_geometry_data *geometry)
{
    uint32_t number;
    trf_emit *json = trf_three_begin_entry(three, TRF_THREE_GEOMETRIES, &geometry->resource.id,
                                           sizeof geometry->resource.id, &number);
    if (json) {
        trf_three_emit_geometry(three, json, geometry);
        trf_catalog_end(&three->catalogs[TRF_THREE_GEOMETRIES]);
    }
    return number;
}
