#include "io/assemble.h"

#include "base/pages.h"

#include <inttypes.h>
#include <math.h>

static trf_result check_count(trf_reader *reader, uint64_t count, uint32_t limit, const char *what)
{
    if (count > limit) {
        return trf_reader_fail(reader, TRF_ERROR_LIMIT, NULL,
                               "%" PRIu64 " %s in one mesh are more than the limit of %u", count,
                               what, limit);
    }
    return trf_reader_status(reader);
}

static void *check_array(trf_reader *reader, void *array, size_t size)
{
    if (array) {
        trf_prefault(array, size);
    } else {
        trf_reader_fail_memory(reader);
    }
    return array;
}

trf_geometry_data *trf_assemble_geometry(trf_reader *reader, uint64_t vertex_count)
{
    if (check_count(reader, vertex_count, TRF_MAX_VERTICES, "vertices") != TRF_OK) {
        return NULL;
    }
    return check_array(reader, trf_geometry_new(reader->ctx, (uint32_t)vertex_count), 0);
}

void *trf_assemble_attribute(trf_reader *reader, trf_geometry_data *data, const char *name,
                             uint32_t components)
{
    size_t size = components * sizeof(float);
    if (!data || trf_reader_count_decoded(reader, data->vertex_count, size) != TRF_OK) {
        return NULL;
    }
    return check_array(reader, trf_geometry_new_attribute(reader->ctx, data, name, components),
                       data->vertex_count * size);
}

uint32_t *trf_assemble_indices(trf_reader *reader, trf_geometry_data *data, uint64_t count)
{
    if (!data || check_count(reader, count, TRF_MAX_INDICES, "indices") != TRF_OK ||
        trf_reader_count_decoded(reader, count, sizeof(uint32_t)) != TRF_OK) {
        return NULL;
    }
    return check_array(reader, trf_geometry_new_indices(reader->ctx, data, (uint32_t)count),
                       (size_t)count * sizeof(uint32_t));
}

void trf_assemble_make_finite(trf_reader *reader, float *values, size_t count, const char *what)
{
    bool changed = false;
    for (size_t i = 0; values && i < count; i++) {
        if (!isfinite(values[i])) {
            values[i] = 0;
            changed = true;
        }
    }
    if (changed) {
        trf_reader_warn(reader, NULL, "%s is not finite, and is taken as 0", what);
    }
}

trf_material_desc trf_assemble_material_desc(trf_topology topology, trf_material_kind for_triangles)
{
    if (topology == TRF_TOPOLOGY_POINTS) {
        trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_POINTS);
        desc.size_attenuation = false; // since the file's unit is not known
        return desc;
    }
    return trf_material_desc_default(topology == TRF_TOPOLOGY_TRIANGLES ? for_triangles
                                                                        : TRF_MATERIAL_LINE);
}

trf_result trf_assemble_mesh(trf_reader *reader, trf_node parent, uint32_t depth,
                             const trf_geometry_data *data, trf_material material,
                             trf_topology topology, trf_node *out_mesh)
{
    TRF_TRY(trf_reader_count_node(reader, depth));
    TRF_TRY(trf_reader_count_drawn(reader, trf_geometry_element_count(data), 1));
    trf_geometry geometry = {trf_resource_id(data)};
    trf_result result = trf_mesh_create(reader->ctx, parent, geometry, material, out_mesh);
    if (result == TRF_OK) {
        result = topology == TRF_TOPOLOGY_TRIANGLES
                     ? trf_mesh_set_shadows(reader->ctx, *out_mesh, true, true)
                     : trf_mesh_set_topology(reader->ctx, *out_mesh, topology);
    }
    return trf_reader_check(reader, NULL, result);
}
