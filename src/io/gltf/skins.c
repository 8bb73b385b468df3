/* Skins, bound once all nodes exist, since joints may come after their meshes. */
#include "io/gltf/gltf.h"

static trf_result find_joints(gltf_model *gltf, trf_json references, trf_node *joints)
{
    for (uint32_t i = 0; i < trf_json_count(references); i++) {
        uint32_t index = trf_gltf_index(&gltf->lists.nodes, trf_json_at(references, i));
        if (index == TRF_NO_INDEX) {
            return trf_json_fail(references, TRF_ERROR_FORMAT, "joint %u is null", i);
        }
        if (!gltf->nodes[index].node.id) {
            TRF_TRY(trf_gltf_create_stray_node(gltf, index));
        }
        joints[i] = gltf->nodes[index].node;
    }
    return TRF_OK;
}

static trf_result read_inverse_binds(gltf_model *gltf, trf_json skin, uint32_t count,
                                     trf_mat4 *matrices)
{
    trf_json reference = trf_json_get(skin, "inverseBindMatrices");
    gltf_accessor *accessor = trf_gltf_accessor_of_width(gltf, reference, 16, 16);
    if (accessor && accessor->count < count) {
        return trf_json_fail(reference, TRF_ERROR_FORMAT,
                             "there are only %u matrices for %u joints", accessor->count, count);
    }
    const trf_mat4 *stored = trf_blob_data(trf_gltf_floats(gltf, accessor));
    for (uint32_t i = 0; i < count; i++) {
        matrices[i] = stored ? stored[i] : trf_mat4_identity();
        // Exporters leave rounding errors in the last row.
        matrices[i].m[3] = matrices[i].m[7] = matrices[i].m[11] = 0;
        matrices[i].m[15] = 1;
    }
    return trf_gltf_status(gltf);
}

static trf_result create_skin(gltf_model *gltf, trf_json json, trf_skin *out_skin)
{
    trf_json references = trf_json_array(trf_json_require(json, "joints"), NULL);
    uint32_t count = trf_json_count(references);
    TRF_TRY(trf_reader_count_decoded(gltf->reader, count, 2 * sizeof(trf_mat4)));
    trf_node *joints = trf_reader_alloc(gltf->reader, count, sizeof *joints);
    trf_mat4 *matrices = trf_reader_alloc(gltf->reader, count, sizeof *matrices);
    if (!joints || !matrices) {
        return trf_gltf_status(gltf);
    }
    TRF_TRY(find_joints(gltf, references, joints));
    TRF_TRY(read_inverse_binds(gltf, json, count, matrices));
    return trf_skin_create(gltf->ctx, count, joints, matrices, out_skin);
}

static trf_result bind_skin(gltf_model *gltf, const gltf_node *node)
{
    uint32_t index = trf_gltf_index(&gltf->lists.skins, trf_json_get(node->json, "skin"));
    if (index == TRF_NO_INDEX) {
        return trf_gltf_status(gltf);
    }
    trf_skin *skin = &gltf->skins[index];
    if (!skin->id) {
        trf_json json = trf_json_at(gltf->lists.skins.items, index);
        TRF_TRY(trf_json_check(json, create_skin(gltf, json, skin)));
    }
    bool is_group = trf_node_get_kind(gltf->ctx, node->node) == TRF_NODE_GROUP;
    trf_node mesh = is_group ? trf_node_get_first_child(gltf->ctx, node->node) : node->node;
    for (uint32_t i = 0; i < node->mesh->primitive_count; i++) {
        TRF_TRY(trf_mesh_set_skin(gltf->ctx, mesh, *skin, TRF_BIND_ATTACHED, NULL));
        mesh = trf_node_get_next_sibling(gltf->ctx, mesh);
    }
    return TRF_OK;
}

trf_result trf_gltf_bind_skins(gltf_model *gltf, const gltf_plan *plan)
{
    for (uint32_t i = 0; i < plan->count; i++) {
        const gltf_node *node = &gltf->nodes[plan->order[i]];
        if (node->mesh) {
            TRF_TRY(trf_json_check(node->json, bind_skin(gltf, node)));
        }
    }
    return TRF_OK;
}
