/* A node's transform in its parent's space. */
#include <trefoil/scene/transform.h>

#include "scene/graph.h"

/* A quaternion whose squared length is this near 1 is kept as given, so it reads back the same. */
#define UNIT_SLACK 1e-6F

/* Out of line, to keep the setters that every node calls on every frame small. */
static __attribute__((cold, noinline)) trf_result refuse(trf_context *ctx, trf_node node,
                                                         const char *what)
{
    if (!trf_node_is_valid(ctx, node)) {
        return trf_fail_handle(ctx, "node");
    }
    return trf_fail_argument(ctx, "node \"%s\": %s", trf_node_get_name(ctx, node), what);
}

static inline bool is_rotation(trf_quat q)
{
    return trf_quat_is_finite(q) && (q.x != 0 || q.y != 0 || q.z != 0 || q.w != 0);
}

static inline trf_quat to_unit(trf_quat q)
{
    return fabsf(trf_quat_dot(q, q) - 1) <= UNIT_SLACK ? q : trf_quat_normalize(q);
}

static inline bool is_transform(const trf_transform *transform)
{
    return trf_vec3_is_finite(transform->position) && is_rotation(transform->rotation) &&
           trf_vec3_is_finite(transform->scale);
}

trf_result trf_node_set_position(trf_context *ctx, trf_node node, trf_vec3 position)
{
    uint32_t row = trf_node_row(ctx, node);
    if (!row || !trf_vec3_is_finite(position)) {
        return refuse(ctx, node, "the position is not finite");
    }
    trf_graph_set_position(ctx->graph, row, position);
    return TRF_OK;
}

trf_vec3 trf_node_get_position(const trf_context *ctx, trf_node node)
{
    uint32_t row = trf_node_row(ctx, node);
    return row ? trf_graph_position(ctx->graph, row) : trf_vec3_make(0, 0, 0);
}

trf_result trf_node_set_rotation(trf_context *ctx, trf_node node, trf_quat rotation)
{
    uint32_t row = trf_node_row(ctx, node);
    if (!row || !is_rotation(rotation)) {
        return refuse(ctx, node, "the rotation is zero or not finite");
    }
    trf_graph_set_rotation(ctx->graph, row, to_unit(rotation));
    return TRF_OK;
}

trf_quat trf_node_get_rotation(const trf_context *ctx, trf_node node)
{
    uint32_t row = trf_node_row(ctx, node);
    return row ? ctx->graph->rows.rotation[row] : trf_quat_identity();
}

trf_result trf_node_set_euler(trf_context *ctx, trf_node node, trf_euler angles)
{
    trf_node_record *record = trf_node_record_of(ctx, node);
    trf_vec3 values = {angles.x, angles.y, angles.z};
    if (!record || !trf_vec3_is_finite(values) || (unsigned)angles.order > TRF_EULER_XZY) {
        return refuse(ctx, node, "the angles are not finite, or their order is unknown");
    }
    uint32_t row = trf_node_row(ctx, node);
    trf_graph_set_rotation(ctx->graph, row, trf_quat_from_euler(angles));
    ctx->graph->rows.flags[row] |= TRF_ROW_HAS_ANGLES;
    record->angles = values;
    record->euler_order = (uint8_t)angles.order;
    return TRF_OK;
}

trf_euler trf_node_get_euler(const trf_context *ctx, trf_node node)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    trf_euler_order order = record ? (trf_euler_order)record->euler_order : TRF_EULER_XYZ;
    if (record && (ctx->graph->rows.flags[trf_node_row(ctx, node)] & TRF_ROW_HAS_ANGLES)) {
        return trf_euler_make(record->angles.x, record->angles.y, record->angles.z, order);
    }
    return trf_euler_from_quat(trf_node_get_rotation(ctx, node), order);
}

trf_result trf_node_set_scale(trf_context *ctx, trf_node node, trf_vec3 scale)
{
    uint32_t row = trf_node_row(ctx, node);
    if (!row || !trf_vec3_is_finite(scale)) {
        return refuse(ctx, node, "the scale is not finite");
    }
    ctx->graph->rows.scale[row] = scale;
    trf_graph_rebuild_basis(ctx->graph, row);
    return TRF_OK;
}

trf_vec3 trf_node_get_scale(const trf_context *ctx, trf_node node)
{
    uint32_t row = trf_node_row(ctx, node);
    return row ? ctx->graph->rows.scale[row] : trf_vec3_make(1, 1, 1);
}

trf_result trf_node_set_transform(trf_context *ctx, trf_node node, trf_transform transform)
{
    return trf_nodes_set_transforms(ctx, 1, &node, &transform);
}

trf_transform trf_node_get_transform(const trf_context *ctx, trf_node node)
{
    return (trf_transform){trf_node_get_position(ctx, node), trf_node_get_rotation(ctx, node),
                           trf_node_get_scale(ctx, node)};
}

void trf_graph_set_matrix(trf_graph *graph, uint32_t row, const trf_affine *matrix)
{
    trf_transform parts = trf_mat4_decompose(trf_affine_to_mat4(matrix));
    trf_graph_set_transform(graph, row, &parts);
    graph->rows.local[row] = *matrix;
    trf_rows_mark_moved(&graph->rows, row);
}

trf_result trf_node_set_matrix(trf_context *ctx, trf_node node, trf_mat4 matrix)
{
    uint32_t row = trf_node_row(ctx, node);
    trf_affine local = trf_affine_from_mat4(&matrix);
    if (!row || !trf_affine_can_hold(&matrix) || !trf_affine_has_finite_parts(&local)) {
        return refuse(ctx, node, "the matrix is not finite, or its last row is not 0, 0, 0, 1");
    }
    trf_graph_set_matrix(ctx->graph, row, &local);
    return TRF_OK;
}

trf_mat4 trf_node_get_matrix(const trf_context *ctx, trf_node node)
{
    uint32_t row = trf_node_row(ctx, node);
    return row ? trf_affine_to_mat4(&ctx->graph->rows.local[row]) : trf_mat4_identity();
}

trf_result trf_node_set_auto_update(trf_context *ctx, trf_node node, bool auto_update)
{
    uint32_t row = trf_node_row(ctx, node);
    if (row && auto_update == trf_node_get_auto_update(ctx, node)) {
        return TRF_OK;
    }
    trf_node_extras *extras;
    TRF_TRY(trf_node_require_extras(ctx, node, &extras));
    trf_vec3 position = trf_graph_position(ctx->graph, row);
    ctx->graph->rows.flags[row] ^= TRF_ROW_MANUAL;
    trf_graph_set_position(ctx->graph, row, position);
    trf_graph_rebuild_basis(ctx->graph, row);
    return TRF_OK;
}

bool trf_node_get_auto_update(const trf_context *ctx, trf_node node)
{
    uint32_t row = trf_node_row(ctx, node);
    return !row || !(ctx->graph->rows.flags[row] & TRF_ROW_MANUAL);
}

trf_result trf_node_translate(trf_context *ctx, trf_node node, trf_vec3 offset)
{
    trf_vec3 step = trf_quat_rotate(trf_node_get_rotation(ctx, node), offset);
    return trf_node_set_position(ctx, node, trf_vec3_add(trf_node_get_position(ctx, node), step));
}

trf_result trf_node_rotate(trf_context *ctx, trf_node node, trf_vec3 axis, float angle)
{
    trf_vec3 unit_axis = trf_vec3_normalize(axis);
    if (!(trf_vec3_is_finite(axis) && trf_vec3_length_squared(unit_axis) > 0 && isfinite(angle))) {
        return refuse(ctx, node, "the axis is zero, or it or the angle is not finite");
    }
    trf_quat turn = trf_quat_from_axis_angle(unit_axis, angle);
    return trf_node_set_rotation(ctx, node,
                                 trf_quat_multiply(trf_node_get_rotation(ctx, node), turn));
}

trf_result trf_nodes_set_positions(trf_context *ctx, uint32_t count, const trf_node *nodes,
                                   const trf_vec3 *positions)
{
    if (count && (!nodes || !positions)) {
        return trf_fail_argument(ctx, "the nodes or positions are NULL");
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!trf_node_slot(ctx, nodes[i]) || !trf_vec3_is_finite(positions[i])) {
            return refuse(ctx, nodes[i], "the position is not finite");
        }
    }
    if (count) {
        // Stores of bytes could alias the graph's pointers, but not a copy of them.
        trf_graph graph = *ctx->graph;
        for (uint32_t i = 0; i < count; i++) {
            trf_graph_set_position(&graph, trf_graph_row(&graph, (uint32_t)nodes[i].id),
                                   positions[i]);
        }
        ctx->graph->rows = graph.rows;
    }
    return TRF_OK;
}

trf_result trf_nodes_set_transforms(trf_context *ctx, uint32_t count, const trf_node *nodes,
                                    const trf_transform *transforms)
{
    if (count && (!nodes || !transforms)) {
        return trf_fail_argument(ctx, "the nodes or transforms are NULL");
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!trf_node_slot(ctx, nodes[i]) || !is_transform(&transforms[i])) {
            return refuse(ctx, nodes[i], "the transform is not finite, or its rotation is zero");
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        trf_transform transform = transforms[i];
        transform.rotation = to_unit(transform.rotation);
        trf_graph *graph = ctx->graph;
        trf_graph_set_transform(graph, trf_graph_row(graph, (uint32_t)nodes[i].id), &transform);
    }
    return TRF_OK;
}
