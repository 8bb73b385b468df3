/* A node's place in the world. */
#include <trefoil/scene/transform.h>

#include "scene/graph.h"

static trf_affine world_of(const trf_context *ctx, trf_node node)
{
    uint32_t row = trf_node_row(ctx, node);
    return row ? trf_graph_world(ctx->graph, row) : TRF_AFFINE_IDENTITY;
}

trf_result trf_graph_to_local(trf_context *ctx, uint32_t parent_row, const trf_affine *world,
                              trf_affine *local)
{
    trf_affine parent = trf_graph_world(ctx->graph, parent_row);
    bool invertible = trf_affine_invert(&parent, &parent);
    trf_affine_multiply(&parent, world, local);
    if (!invertible || !trf_affine_has_finite_parts(local)) {
        return trf_fail_argument(ctx, "the place is not finite, or the parent's scale is zero");
    }
    return TRF_OK;
}

trf_result trf_node_set_world_matrix(trf_context *ctx, trf_node node, trf_mat4 matrix)
{
    uint32_t row = trf_node_row(ctx, node);
    if (!row || !trf_affine_can_hold(&matrix)) {
        return trf_node_set_matrix(ctx, node, matrix); // which refuses it, and says why
    }
    trf_affine world = trf_affine_from_mat4(&matrix);
    trf_affine local;
    TRF_TRY(trf_graph_to_local(ctx, ctx->graph->rows.parent[row], &world, &local));
    trf_graph_set_matrix(ctx->graph, row, &local);
    return TRF_OK;
}

trf_mat4 trf_node_get_world_matrix(const trf_context *ctx, trf_node node)
{
    trf_affine world = world_of(ctx, node);
    return trf_affine_to_mat4(&world);
}

void trf_nodes_get_world_matrices(const trf_context *ctx, uint32_t count, const trf_node *nodes,
                                  trf_mat4 *out_matrices)
{
    for (uint32_t i = 0; nodes && out_matrices && i < count; i++) {
        out_matrices[i] = trf_node_get_world_matrix(ctx, nodes[i]);
    }
}

trf_result trf_node_set_world_position(trf_context *ctx, trf_node node, trf_vec3 position)
{
    uint32_t row = trf_node_row(ctx, node);
    if (!row) {
        return trf_fail_handle(ctx, "node");
    }
    trf_affine place = TRF_AFFINE_IDENTITY;
    trf_affine_set_column(&place, 3, position);
    TRF_TRY(trf_graph_to_local(ctx, ctx->graph->rows.parent[row], &place, &place));
    trf_vec3 local = trf_affine_column(&place, 3);
    trf_graph_set_position(ctx->graph, row, local);
    // With auto-update off, that has not reached the matrix.
    trf_affine_set_column(&ctx->graph->rows.local[row], 3, local);
    trf_rows_mark_moved(&ctx->graph->rows, row);
    return TRF_OK;
}

trf_vec3 trf_node_get_world_position(const trf_context *ctx, trf_node node)
{
    trf_affine world = world_of(ctx, node);
    return trf_affine_column(&world, 3);
}

trf_quat trf_node_get_world_rotation(const trf_context *ctx, trf_node node)
{
    return trf_mat4_decompose(trf_node_get_world_matrix(ctx, node)).rotation;
}

static bool faces_minus_z(const trf_context *ctx, trf_node node)
{
    trf_node_kind kind = trf_node_get_kind(ctx, node);
    return kind == TRF_NODE_CAMERA || kind == TRF_NODE_LIGHT;
}

trf_vec3 trf_node_get_world_direction(const trf_context *ctx, trf_node node)
{
    trf_affine world = world_of(ctx, node);
    trf_vec3 z = trf_vec3_normalize(trf_affine_column(&world, 2));
    return faces_minus_z(ctx, node) ? trf_vec3_negate(z) : z;
}

trf_vec3 trf_node_local_to_world(const trf_context *ctx, trf_node node, trf_vec3 point)
{
    trf_affine world = world_of(ctx, node);
    return trf_affine_transform_point(&world, point);
}

trf_vec3 trf_node_world_to_local(const trf_context *ctx, trf_node node, trf_vec3 point)
{
    trf_affine world = world_of(ctx, node);
    trf_affine inverse;
    trf_affine_invert(&world, &inverse);
    return trf_affine_transform_vector(&inverse, trf_vec3_sub(point, trf_affine_column(&world, 3)));
}

trf_result trf_node_look_at(trf_context *ctx, trf_node node, trf_vec3 target)
{
    if (!trf_vec3_is_finite(target)) {
        return trf_fail_argument(ctx, "the point to look at is not finite");
    }
    // Working in the parent's space keeps the aim true under uneven and mirrored scales too.
    trf_affine to_parent = world_of(ctx, trf_node_get_parent(ctx, node));
    if (!trf_affine_invert(&to_parent, &to_parent)) {
        to_parent = TRF_AFFINE_IDENTITY;
    }
    trf_vec3 ahead = trf_vec3_sub(target, trf_node_get_world_position(ctx, node));
    ahead = trf_affine_transform_vector(&to_parent, ahead);
    trf_vec3 up = trf_affine_transform_vector(&to_parent, trf_node_get_up(ctx, node));
    trf_vec3 minus_z = faces_minus_z(ctx, node) ? ahead : trf_vec3_negate(ahead);
    trf_mat4 rotation = trf_mat4_look_at(trf_vec3_make(0, 0, 0), minus_z, up);
    return trf_node_set_rotation(ctx, node, trf_quat_from_mat4(rotation));
}

trf_result trf_node_set_up(trf_context *ctx, trf_node node, trf_vec3 up)
{
    if (!trf_vec3_is_finite(up) || trf_vec3_equals(up, trf_vec3_make(0, 0, 0))) {
        return trf_fail_argument(ctx, "the up direction is zero or not finite");
    }
    if (trf_node_is_valid(ctx, node) && trf_vec3_equals(up, trf_node_get_up(ctx, node))) {
        return TRF_OK;
    }
    trf_node_extras *extras;
    TRF_TRY(trf_node_require_extras(ctx, node, &extras));
    extras->up = up;
    return TRF_OK;
}

trf_vec3 trf_node_get_up(const trf_context *ctx, trf_node node)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    return record && record->extras ? record->extras->up : trf_vec3_make(0, 1, 0);
}
