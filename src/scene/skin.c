#include <trefoil/scene/transform.h>

#include "scene/mesh.h"

static void destroy_skin(trf_context *ctx, void *resource)
{
    trf_skin_data *skin = resource;
    trf_free(&ctx->allocator, skin->joints);
    trf_blob_release(skin->inverse_binds);
}

/* It has no `copy`: a skin is copied with its joints, when a subtree is. */
const trf_resource_type trf_skin_type = {
    .noun = "skin",
    .size = sizeof(trf_skin_data),
    .destroy = destroy_skin,
};

trf_skin_data *trf_skin_new(trf_context *ctx, uint32_t joint_count, trf_blob *inverse_binds)
{
    trf_node *joints = trf_alloc(&ctx->allocator, joint_count, sizeof *joints);
    trf_skin_data *skin = joints ? trf_resource_create(ctx, &trf_skin_type) : NULL;
    if (!skin) {
        trf_free(&ctx->allocator, joints);
        return NULL;
    }
    skin->joint_count = joint_count;
    skin->joints = joints;
    skin->inverse_binds = trf_blob_retain(inverse_binds);
    return skin;
}

static trf_result check_joints(trf_context *ctx, uint32_t count, const trf_node *joints,
                               const trf_mat4 *inverse_binds)
{
    if (count == 0 || !joints) {
        return trf_fail_argument(ctx, "skin: it needs at least one joint");
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!trf_node_is_valid(ctx, joints[i])) {
            return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "skin: joint %u is null or destroyed",
                            i);
        }
        if (inverse_binds && !trf_affine_can_hold(&inverse_binds[i])) {
            return trf_fail_argument(ctx, "skin: inverse bind matrix %u is not finite and affine",
                                     i);
        }
    }
    return TRF_OK;
}

trf_result trf_skin_create(trf_context *ctx, uint32_t joint_count, const trf_node *joints,
                           const trf_mat4 *inverse_bind_matrices, trf_skin *out_skin)
{
    TRF_CLEAR_OUTPUT(ctx, out_skin);
    TRF_TRY(check_joints(ctx, joint_count, joints, inverse_bind_matrices));
    trf_blob *blob = trf_blob_create(&ctx->allocator, NULL, joint_count, sizeof(trf_affine));
    trf_skin_data *skin = blob ? trf_skin_new(ctx, joint_count, blob) : NULL;
    trf_blob_release(blob);
    if (!skin) {
        return trf_fail_memory(ctx);
    }
    if (!inverse_bind_matrices) {
        trf_nodes_update(ctx); // or each joint would cost a walk up the skeleton
    }
    trf_affine *inverse_binds = trf_blob_data(skin->inverse_binds);
    for (uint32_t i = 0; i < joint_count; i++) {
        skin->joints[i] = joints[i];
        if (inverse_bind_matrices) {
            inverse_binds[i] = trf_affine_from_mat4(&inverse_bind_matrices[i]);
        } else {
            trf_affine world = trf_graph_world(ctx->graph, trf_node_row(ctx, joints[i]));
            trf_affine_invert(&world, &inverse_binds[i]);
        }
    }
    out_skin->id = skin->resource.id;
    return TRF_OK;
}

trf_result trf_skin_retain(trf_context *ctx, trf_skin skin)
{
    return trf_resource_retain(ctx, &trf_skin_type, skin.id);
}

void trf_skin_release(trf_context *ctx, trf_skin skin)
{
    trf_resource_release(ctx, &trf_skin_type, skin.id);
}

bool trf_skin_is_valid(const trf_context *ctx, trf_skin skin)
{
    return trf_resource_find(ctx, &trf_skin_type, skin.id) != NULL;
}

uint32_t trf_skin_get_joint_count(const trf_context *ctx, trf_skin skin)
{
    const trf_skin_data *data = trf_resource_find(ctx, &trf_skin_type, skin.id);
    return data ? data->joint_count : 0;
}

trf_node trf_skin_get_joint(const trf_context *ctx, trf_skin skin, uint32_t index)
{
    const trf_skin_data *data = trf_resource_find(ctx, &trf_skin_type, skin.id);
    return data && index < data->joint_count ? data->joints[index] : TRF_NO_NODE;
}

trf_mat4 trf_skin_get_inverse_bind_matrix(const trf_context *ctx, trf_skin skin, uint32_t index)
{
    const trf_skin_data *data = trf_resource_find(ctx, &trf_skin_type, skin.id);
    if (!data || index >= data->joint_count) {
        return trf_mat4_identity();
    }
    return trf_affine_to_mat4((const trf_affine *)data->inverse_binds->bytes + index);
}

static trf_result check_weights(trf_context *ctx, trf_geometry_data *geometry, uint32_t joint_count)
{
    // The extent knows the highest joint, so a crowd does not scan its vertices once for each mesh.
    if (!trf_geometry_refresh_extent(ctx, geometry)) {
        return trf_fail_memory(ctx);
    }
    if (geometry->extent.weights_sum_to_one && geometry->extent.joint_boxes.count <= joint_count) {
        return TRF_OK;
    }
    trf_skin_set set;
    for (uint32_t number = 0; trf_geometry_find_skin_set(geometry, number, &set); number++) {
        for (size_t i = 0; i < (size_t)geometry->vertex_count * 4; i++) {
            if (set.weights[i] != 0 &&
                !(set.joints[i] >= 0 && set.joints[i] < (double)joint_count)) {
                return trf_fail_argument(ctx,
                                         "vertex %zu has weight on joint %g, out of range "
                                         "for a skin of %u",
                                         i / 4, set.joints[i], joint_count);
            }
        }
    }
    return TRF_OK;
}

trf_result trf_mesh_set_skin(trf_context *ctx, trf_node mesh, trf_skin skin, trf_bind_mode mode,
                             const trf_mat4 *bind_matrix)
{
    trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    if (!data) {
        return trf_fail_handle(ctx, "mesh");
    }
    trf_skin_data *found = skin.id ? trf_resource_require(ctx, &trf_skin_type, skin.id) : NULL;
    if (skin.id && !found) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if ((unsigned)mode > TRF_BIND_DETACHED || (bind_matrix && !trf_affine_can_hold(bind_matrix))) {
        return trf_fail_argument(ctx, "skin: the mode is unknown, or the bind matrix not affine");
    }
    TRF_TRY(found ? check_weights(ctx, data->geometry, found->joint_count) : TRF_OK);
    trf_mesh_extras *extras = trf_mesh_edit_extras(ctx, data);
    if (!extras) {
        return trf_fail_memory(ctx);
    }
    trf_resource_hold(found);
    trf_resource_drop(ctx, extras->skin);
    extras->skin = found;
    extras->bind_mode = mode;
    extras->has_bind_matrix = bind_matrix && !trf_mat4_equals(*bind_matrix, trf_mat4_identity());
    extras->bind_matrix = bind_matrix ? trf_affine_from_mat4(bind_matrix) : TRF_AFFINE_IDENTITY;
    ctx->graph->structure_version++;
    return TRF_OK;
}

trf_skin trf_mesh_get_skin(const trf_context *ctx, trf_node mesh)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    return (trf_skin){data ? trf_resource_id(trf_mesh_peek_extras(data)->skin) : 0};
}

trf_bind_mode trf_mesh_get_bind_mode(const trf_context *ctx, trf_node mesh)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    return data ? trf_mesh_peek_extras(data)->bind_mode : TRF_BIND_ATTACHED;
}

trf_mat4 trf_mesh_get_bind_matrix(const trf_context *ctx, trf_node mesh)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    return data && trf_mesh_peek_extras(data)->has_bind_matrix
               ? trf_affine_to_mat4(&data->extras->bind_matrix)
               : trf_mat4_identity();
}
