/* The types of geometry. */
#include "io/three/fields.h"
#include "io/three/generators.h"
#include "io/three/legacy.h"
#include "io/three/own.h"

#include <trefoil/geometry.h>

#include <string.h>

/* "<stem>Geometry", or as before r125, "<stem>BufferGeometry". */
static bool has_stem(const char *name, const char *stem)
{
    size_t length = stem ? strlen(stem) : 0;
    return stem && strncmp(name, stem, length) == 0 &&
           (strcmp(name + length, "Geometry") == 0 || strcmp(name + length, "BufferGeometry") == 0);
}

static trf_three_geometry_reader *find_reader(trf_json json)
{
    bool has_faces = trf_json_exists(trf_legacy_find_model(json));
    const char *name = trf_json_string(json, "type", has_faces ? "Geometry" : "BufferGeometry");
    if (has_stem(name, "Buffer") || has_stem(name, "Instanced")) {
        return trf_three_read_buffers;
    }
    if (has_stem(name, "")) {
        return trf_legacy_read_geometry;
    }
    name = has_stem(name, "Cube") ? "BoxGeometry" : name;
    for (size_t kind = 0; kind < TRF_THREE_GENERATOR_COUNT; kind++) {
        if (has_stem(name, trf_three_generators[kind].stem)) {
            return trf_three_generators[kind].read;
        }
    }
    // A subclass that has no parameters is saved with its vertices.
    if (has_faces) {
        return trf_legacy_read_geometry;
    }
    return trf_json_has(trf_json_get(json, "data"), "attributes") ? trf_three_read_buffers : NULL;
}

/* A few bytes of parameters can ask for many vertices. The generators' own limit bounds each. */
static trf_result count_generated(trf_three *three, trf_geometry geometry)
{
    if (trf_geometry_get_kind(three->ctx, geometry) == TRF_GEOMETRY_CUSTOM) {
        return TRF_OK;
    }
    uint32_t index_count;
    trf_geometry_get_indices(three->ctx, geometry, &index_count);
    TRF_TRY(trf_reader_count_decoded(three->reader, index_count, sizeof(uint32_t)));
    return trf_reader_count_decoded(three->reader,
                                    trf_geometry_get_vertex_count(three->ctx, geometry),
                                    sizeof(float[3 + 3 + 2]));
}

static trf_result read_typed(trf_three *three, trf_json json, trf_geometry *out_geometry)
{
    trf_three_geometry_reader *read = find_reader(json);
    if (!read) {
        return trf_json_fail(json, TRF_ERROR_UNSUPPORTED,
                             "a geometry of type \"%s\" cannot be built from what the file stores",
                             trf_json_string(json, "type", ""));
    }
    TRF_TRY(read(three, json, out_geometry));
    TRF_TRY(count_generated(three, *out_geometry));
    TRF_TRY(trf_three_read_own_geometry(three, trf_three_own(json), *out_geometry));
    trf_keep_resource_extras(trf_json_get(json, "userData"), out_geometry->id);
    return trf_geometry_set_name(three->ctx, *out_geometry, trf_json_string(json, "name", NULL));
}

trf_geometry trf_three_read_geometry(trf_three *three, trf_json json)
{
    trf_geometry geometry = {0};
    if (trf_three_descend(three, json)) {
        trf_json_check(json, read_typed(three, json, &geometry));
        three->nesting--;
    }
    return trf_three_ok(three) ? geometry : (trf_geometry){0};
}
