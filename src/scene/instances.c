/* Explicit instances of a mesh. */
#include "scene/mesh.h"

static const trf_color white = {1, 1, 1};

trf_result trf_mesh_set_instance_count(trf_context *ctx, trf_node mesh, uint32_t count)
{
    trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    if (!data) {
        return trf_fail_handle(ctx, "mesh");
    }
    if (count > TRF_MAX_INSTANCES) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "mesh: %u instances, past the limit of %u", count,
                        TRF_MAX_INSTANCES);
    }
    trf_mesh_extras *extras = trf_mesh_edit_extras(ctx, data);
    if (!extras || !TRF_ARRAY_RESERVE(&ctx->allocator, &extras->instance_matrices, count)) {
        return trf_fail_memory(ctx);
    }
    while (extras->instance_matrices.count < count) {
        extras->instance_matrices.items[extras->instance_matrices.count++] = TRF_AFFINE_IDENTITY;
    }
    ctx->graph->structure_version += !extras->instanced;
    extras->instanced = true;
    extras->instance_count = count;
    return TRF_OK;
}

bool trf_mesh_is_instanced(const trf_context *ctx, trf_node mesh)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    return data && trf_mesh_peek_extras(data)->instanced;
}

uint32_t trf_mesh_get_instance_count(const trf_context *ctx, trf_node mesh)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    return trf_mesh_is_instanced(ctx, mesh) ? data->extras->instance_count : data != NULL;
}

/* The extras of a mesh that has the instances from `first` up to `first + count`. */
static trf_result require_instances(trf_context *ctx, trf_node mesh, uint32_t first, uint32_t count,
                                    const void *values, trf_mesh_extras **extras)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    if (!data) {
        return trf_fail_handle(ctx, "mesh");
    }
    *extras = data->extras;
    if (!*extras || (uint64_t)first + count > (*extras)->instance_count) {
        return trf_fail_argument(ctx, "mesh: %u instances from %u on, but its instance count is %u",
                                 count, first, trf_mesh_peek_extras(data)->instance_count);
    }
    return values || !count ? TRF_OK : trf_fail_argument(ctx, "mesh: the values are NULL");
}

trf_result trf_mesh_set_instance_matrices(trf_context *ctx, trf_node mesh, uint32_t first,
                                          uint32_t count, const trf_mat4 *matrices)
{
    trf_mesh_extras *extras;
    TRF_TRY(require_instances(ctx, mesh, first, count, matrices, &extras));
    for (uint32_t i = 0; i < count; i++) {
        if (!trf_affine_can_hold(&matrices[i])) {
            return trf_fail_argument(
                ctx, "mesh: the matrix of instance %u is not finite and affine", first + i);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        extras->instance_matrices.items[first + i] = trf_affine_from_mat4(&matrices[i]);
    }
    return TRF_OK;
}

trf_mat4 trf_mesh_get_instance_matrix(const trf_context *ctx, trf_node mesh, uint32_t index)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    return data && index < trf_mesh_peek_extras(data)->instance_count
               ? trf_affine_to_mat4(&data->extras->instance_matrices.items[index])
               : trf_mat4_identity();
}

trf_result trf_mesh_set_instance_colors(trf_context *ctx, trf_node mesh, uint32_t first,
                                        uint32_t count, const trf_color *colors)
{
    trf_mesh_extras *extras;
    TRF_TRY(require_instances(ctx, mesh, first, count, colors, &extras));
    for (uint32_t i = 0; i < count; i++) {
        if (!trf_color_is_finite(colors[i])) {
            return trf_fail_argument(ctx, "mesh: the colour of instance %u is not finite",
                                     first + i);
        }
    }
    if (!TRF_ARRAY_RESERVE(&ctx->allocator, &extras->instance_colors, extras->instance_count)) {
        return trf_fail_memory(ctx);
    }
    while (extras->instance_colors.count < extras->instance_count) {
        extras->instance_colors.items[extras->instance_colors.count++] = white;
    }
    for (uint32_t i = 0; i < count; i++) {
        extras->instance_colors.items[first + i] = colors[i];
    }
    return TRF_OK;
}

trf_color trf_mesh_get_instance_color(const trf_context *ctx, trf_node mesh, uint32_t index)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    const trf_mesh_extras *extras = data ? trf_mesh_peek_extras(data) : NULL;
    return extras && index < extras->instance_count && index < extras->instance_colors.count
               ? extras->instance_colors.items[index]
               : white;
}
