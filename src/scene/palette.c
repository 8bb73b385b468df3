/*
 * Joint matrices. They end in the mesh's space and not the world's, so that a skinned mesh is then
 * placed, instanced and lit as any other is, under uneven scale too.
 */
#include "scene/mesh.h"

typedef struct binding {
    const trf_graph *graph;
    const trf_node *joints;
    const trf_affine *inverse_binds;
    const trf_affine *bind_matrix; /* NULL for the identity */
    trf_affine to_mesh;
} binding;

static binding binding_of(const trf_graph *graph, uint32_t row, const trf_mesh_extras *extras)
{
    binding bound = {
        .graph = graph,
        .joints = extras->skin->joints,
        .inverse_binds = trf_blob_data(extras->skin->inverse_binds),
        .bind_matrix = extras->has_bind_matrix ? &extras->bind_matrix : NULL,
    };
    trf_affine from_mesh =
        extras->bind_mode == TRF_BIND_ATTACHED ? trf_graph_world(graph, row) : extras->bind_matrix;
    trf_affine_invert(&from_mesh, &bound.to_mesh);
    return bound;
}

static inline __attribute__((always_inline)) trf_affine joint_matrix(const binding *bound,
                                                                     uint32_t joint)
{
    const trf_graph *graph = bound->graph;
    uint32_t row = trf_pool_find_value(&graph->pool, bound->joints[joint].id);
    if (!row) {
        return TRF_AFFINE_IDENTITY;
    }
    trf_affine matrix =
        graph->rows.moved_count ? trf_graph_world(graph, row) : graph->rows.world[row];
    trf_affine_multiply(&bound->to_mesh, &matrix, &matrix);
    trf_affine_multiply(&matrix, &bound->inverse_binds[joint], &matrix);
    if (bound->bind_matrix) {
        trf_affine_multiply(&matrix, bound->bind_matrix, &matrix);
    }
    return matrix;
}

void trf_mesh_compute_palette(const trf_graph *graph, uint32_t row, const trf_mesh_data *mesh,
                              trf_affine *palette)
{
    binding bound = binding_of(graph, row, mesh->extras);
    uint32_t joint_count = mesh->extras->skin->joint_count;
    for (uint32_t joint = 0; joint < joint_count; joint++) {
        palette[joint] = joint_matrix(&bound, joint);
    }
}

trf_result trf_mesh_get_joint_matrices(const trf_context *ctx, trf_node mesh, uint32_t capacity,
                                       trf_mat4 *out_matrices)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    const trf_skin_data *skin = trf_mesh_peek_extras(data)->skin;
    if (!skin || capacity < skin->joint_count || !out_matrices) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    binding bound = binding_of(ctx->graph, trf_node_row(ctx, mesh), data->extras);
    uint32_t joint_count = skin->joint_count;
    for (uint32_t joint = 0; joint < joint_count; joint++) {
        trf_affine matrix = joint_matrix(&bound, joint);
        out_matrices[joint] = trf_affine_to_mat4(&matrix);
    }
    return TRF_OK;
}
