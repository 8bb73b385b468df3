/* The mesh of a PLY file, from its vertices and triangles. */
#include "io/ply/read.h"

static trf_result set_attribute(ply_model *ply, trf_geometry_data *data, const char *name,
                                uint32_t components, const void *values)
{
    void *copy = trf_assemble_attribute(ply->reader, data, name, components);
    if (copy) {
        memcpy(copy, values, sizeof(float) * components * data->vertex_count);
    }
    return trf_reader_status(ply->reader);
}

/* Makes a vertex of each index, with the values of its corner where the faces have any. */
static trf_result unfold(ply_model *ply)
{
    const trf_geometry_data *shared = ply->vertices;
    trf_geometry_data *data = ply->vertices =
        trf_assemble_geometry(ply->reader, ply->indices.count);
    for (uint32_t i = 0; i < shared->attributes.count; i++) {
        const trf_attribute *from = &shared->attributes.items[i];
        if ((ply->corner_uvs.count && strcmp(from->name, TRF_ATTRIBUTE_UV) == 0) ||
            (ply->corner_colors.count && strcmp(from->name, TRF_ATTRIBUTE_COLOR) == 0)) {
            continue;
        }
        size_t size = from->components * sizeof(float);
        char *to = trf_assemble_attribute(ply->reader, data, from->name, from->components);
        for (uint32_t k = 0; to && k < ply->indices.count; k++) {
            memcpy(to + k * size, from->values.blob->bytes + ply->indices.items[k] * size, size);
        }
    }
    trf_geometry_release(ply->reader->ctx, (trf_geometry){trf_resource_id(shared)});
    if (ply->corner_uvs.count) {
        trf_assemble_make_finite(ply->reader, (float *)ply->corner_uvs.items,
                                 2 * (size_t)ply->corner_uvs.count, "a texture coordinate");
        TRF_TRY(set_attribute(ply, data, TRF_ATTRIBUTE_UV, 2, ply->corner_uvs.items));
    }
    if (ply->corner_colors.count) {
        TRF_TRY(set_attribute(ply, data, TRF_ATTRIBUTE_COLOR, 3, ply->corner_colors.items));
    }
    return trf_reader_status(ply->reader);
}

/* Depth cameras write NaN where they saw nothing. Sets the indices to the others, if there are. */
static trf_result choose_finite_points(ply_model *ply, bool *out_has_gaps)
{
    const trf_vec3 *positions = trf_geometry_positions(ply->vertices);
    uint32_t count = ply->vertices->vertex_count;
    *out_has_gaps = false;
    for (uint32_t i = 0; i < count; i++) {
        *out_has_gaps |= !trf_vec3_is_finite(positions[i]);
    }
    if (!*out_has_gaps || ply->indices.count) {
        return TRF_OK;
    }
    TRF_TRY(TRF_READER_RESERVE(ply->reader, &ply->indices, count));
    for (uint32_t i = 0; i < count; i++) {
        if (trf_vec3_is_finite(positions[i])) {
            ply->indices.items[ply->indices.count++] = i;
        }
    }
    return TRF_OK;
}

static trf_result create_material(ply_model *ply, trf_topology topology, trf_material *out_material)
{
    trf_reader *reader = ply->reader;
    trf_material_desc desc = trf_assemble_material_desc(topology, TRF_MATERIAL_STANDARD);
    desc.vertex_colors = trf_geometry_values(ply->vertices, TRF_ATTRIBUTE_COLOR) != NULL;
    desc.flat_shading = topology == TRF_TOPOLOGY_TRIANGLES &&
                        !trf_geometry_values(ply->vertices, TRF_ATTRIBUTE_NORMAL);
    if (ply->texture.length && trf_geometry_values(ply->vertices, TRF_ATTRIBUTE_UV)) {
        const char *path = trf_word_copy(reader, ply->texture);
        const char *uri = path ? trf_reader_resolve_path(reader, NULL, path) : NULL;
        TRF_TRY(uri ? trf_reader_load_texture(reader, uri, NULL, &desc.map)
                    : trf_reader_status(reader));
    }
    return trf_material_create(reader->ctx, &desc, out_material);
}

trf_result trf_ply_create_mesh(ply_model *ply, trf_node *out_mesh)
{
    trf_topology topology = ply->indices.count ? TRF_TOPOLOGY_TRIANGLES : TRF_TOPOLOGY_POINTS;
    bool has_gaps;
    TRF_TRY(choose_finite_points(ply, &has_gaps));
    if (has_gaps) {
        trf_reader_warn(ply->reader, NULL, "vertices whose position is not finite are left out");
    }
    if (has_gaps || ply->corner_uvs.count || ply->corner_colors.count) {
        TRF_TRY(unfold(ply));
    } else if (ply->indices.count) {
        uint32_t *indices = trf_assemble_indices(ply->reader, ply->vertices, ply->indices.count);
        if (!indices) {
            return trf_reader_status(ply->reader);
        }
        memcpy(indices, ply->indices.items, ply->indices.count * sizeof *indices);
    }
    trf_material material;
    TRF_TRY(create_material(ply, topology, &material));
    return trf_assemble_mesh(ply->reader, TRF_NO_NODE, 0, ply->vertices, material, topology,
                             out_mesh);
}
