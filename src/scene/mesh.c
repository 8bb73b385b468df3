/* A mesh's geometry, materials and plain settings. */
#include "scene/mesh.h"

/* NULL for the null material. */
static trf_result find_material(trf_context *ctx, trf_material material, trf_material_data **data)
{
    *data = material.id ? trf_resource_require(ctx, &trf_material_type, material.id) : NULL;
    return material.id && !*data ? TRF_ERROR_INVALID_HANDLE : TRF_OK;
}

/* A mesh that is about to be drawn differently. */
static trf_result edit_mesh(trf_context *ctx, trf_node mesh, trf_mesh_data **data)
{
    *data = trf_mesh_find(ctx, mesh);
    if (!*data) {
        return trf_fail_handle(ctx, "mesh");
    }
    ctx->graph->structure_version++;
    return TRF_OK;
}

trf_result trf_mesh_create(trf_context *ctx, trf_node parent, trf_geometry geometry,
                           trf_material material, trf_node *out_mesh)
{
    TRF_CLEAR_OUTPUT(ctx, out_mesh);
    trf_mesh_data data = {.geometry = trf_geometry_require(ctx, geometry), .frustum_culled = true};
    if (!data.geometry) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    TRF_TRY(find_material(ctx, material, &data.material));
    TRF_TRY(trf_graph_add(ctx, parent, TRF_NODE_MESH, &data, sizeof data, out_mesh));
    trf_resource_hold(data.geometry);
    trf_resource_hold(data.material);
    return TRF_OK;
}

trf_result trf_mesh_set_topology(trf_context *ctx, trf_node mesh, trf_topology topology)
{
    trf_mesh_data *data;
    TRF_TRY(edit_mesh(ctx, mesh, &data));
    if ((unsigned)topology > TRF_TOPOLOGY_SPRITE) {
        return trf_fail_argument(ctx, "mesh: the topology is unknown");
    }
    data->topology = (uint8_t)topology;
    return TRF_OK;
}

trf_topology trf_mesh_get_topology(const trf_context *ctx, trf_node mesh)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    return data ? (trf_topology)data->topology : TRF_TOPOLOGY_TRIANGLES;
}

trf_result trf_mesh_set_geometry(trf_context *ctx, trf_node mesh, trf_geometry geometry)
{
    trf_mesh_data *data;
    TRF_TRY(edit_mesh(ctx, mesh, &data));
    trf_geometry_data *held = trf_resource_hold(trf_geometry_require(ctx, geometry));
    if (!held) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    trf_resource_drop(ctx, data->geometry);
    data->geometry = held;
    return TRF_OK;
}

trf_geometry trf_mesh_get_geometry(const trf_context *ctx, trf_node mesh)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    return (trf_geometry){data ? data->geometry->resource.id : 0};
}

trf_result trf_mesh_set_material(trf_context *ctx, trf_node mesh, trf_material material)
{
    trf_mesh_data *data;
    trf_material_data *found;
    TRF_TRY(edit_mesh(ctx, mesh, &data));
    TRF_TRY(find_material(ctx, material, &found));
    trf_resource_hold(found);
    trf_mesh_drop_materials(ctx, data);
    data->material = found;
    return TRF_OK;
}

trf_result trf_mesh_set_materials(trf_context *ctx, trf_node mesh, uint32_t count,
                                  const trf_material *materials)
{
    trf_mesh_data *data;
    TRF_TRY(edit_mesh(ctx, mesh, &data));
    if (count && !materials) {
        return trf_fail_argument(ctx, "mesh: the materials are NULL");
    }
    for (uint32_t i = 0; i < count; i++) {
        trf_material_data *found;
        TRF_TRY(find_material(ctx, materials[i], &found));
    }
    trf_mesh_extras *extras = trf_mesh_edit_extras(ctx, data);
    if (!extras || !TRF_ARRAY_RESERVE(&ctx->allocator, &extras->group_materials, count)) {
        return trf_fail_memory(ctx);
    }
    // All are held before any is dropped, since the mesh may be all that keeps one alive.
    for (uint32_t i = 0; i < count; i++) {
        trf_resource_hold(trf_resource_find(ctx, &trf_material_type, materials[i].id));
    }
    trf_mesh_drop_materials(ctx, data);
    for (uint32_t i = 0; i < count; i++) {
        extras->group_materials.items[i] =
            trf_resource_find(ctx, &trf_material_type, materials[i].id);
    }
    extras->group_materials.count = count;
    extras->uses_groups = true;
    return TRF_OK;
}

bool trf_mesh_uses_groups(const trf_context *ctx, trf_node mesh)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    return data && trf_mesh_peek_extras(data)->uses_groups;
}

uint32_t trf_mesh_get_material_count(const trf_context *ctx, trf_node mesh)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    return trf_mesh_uses_groups(ctx, mesh) ? data->extras->group_materials.count : data != NULL;
}

const trf_material_data *trf_mesh_material_at(const trf_mesh_data *mesh, uint32_t index)
{
    const trf_mesh_extras *extras = trf_mesh_peek_extras(mesh);
    if (extras->uses_groups) {
        return index < extras->group_materials.count ? extras->group_materials.items[index] : NULL;
    }
    return index > 0 ? NULL : mesh->material ? mesh->material : &trf_default_material;
}

trf_material trf_mesh_get_material(const trf_context *ctx, trf_node mesh, uint32_t index)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    return (trf_material){data ? trf_resource_id(trf_mesh_material_at(data, index)) : 0};
}

uint32_t trf_mesh_part_count(const trf_mesh_data *mesh)
{
    return trf_mesh_peek_extras(mesh)->uses_groups ? mesh->geometry->groups.count : 1;
}

bool trf_mesh_get_part(const trf_mesh_data *mesh, uint32_t index, trf_mesh_part *part)
{
    trf_group group = trf_mesh_peek_extras(mesh)->uses_groups ? mesh->geometry->groups.items[index]
                                                              : (trf_group){0, TRF_ALL, 0};
    *part = (trf_mesh_part){
        .range = trf_geometry_clip_range(mesh->geometry, group.first, group.count),
        .material_index = group.material_index,
        .material = trf_mesh_material_at(mesh, group.material_index),
    };
    return part->range.count > 0 && part->material && part->material->desc.visible;
}

trf_result trf_mesh_set_render_order(trf_context *ctx, trf_node mesh, float order)
{
    trf_mesh_data *data;
    TRF_TRY(edit_mesh(ctx, mesh, &data));
    if (isnan(order)) {
        return trf_fail_argument(ctx, "mesh: the render order is not a number");
    }
    data->render_order = order;
    return TRF_OK;
}

float trf_mesh_get_render_order(const trf_context *ctx, trf_node mesh)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    return data ? data->render_order : 0;
}

trf_result trf_mesh_set_frustum_culled(trf_context *ctx, trf_node mesh, bool culled)
{
    trf_mesh_data *data;
    TRF_TRY(edit_mesh(ctx, mesh, &data));
    data->frustum_culled = culled;
    return TRF_OK;
}

bool trf_mesh_get_frustum_culled(const trf_context *ctx, trf_node mesh)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    return !data || data->frustum_culled;
}

trf_result trf_mesh_set_shadows(trf_context *ctx, trf_node mesh, bool cast, bool receive)
{
    trf_mesh_data *data;
    TRF_TRY(edit_mesh(ctx, mesh, &data));
    data->casts_shadow = cast;
    data->receives_shadow = receive;
    return TRF_OK;
}

trf_result trf_node_set_shadows(trf_context *ctx, trf_node root, bool cast, bool receive)
{
    uint32_t root_slot = trf_node_slot(ctx, root);
    if (!root_slot) {
        return trf_fail_handle(ctx, "node");
    }
    for (uint32_t slot = root_slot; slot; slot = trf_graph_next(ctx->graph, root_slot, slot)) {
        if (ctx->graph->records.items[slot].kind == TRF_NODE_MESH) {
            trf_mesh_set_shadows(ctx, trf_graph_handle(ctx->graph, slot), cast, receive);
        }
    }
    return TRF_OK;
}

bool trf_mesh_casts_shadow(const trf_context *ctx, trf_node mesh)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    return data && data->casts_shadow;
}

bool trf_mesh_receives_shadow(const trf_context *ctx, trf_node mesh)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    return data && data->receives_shadow;
}
