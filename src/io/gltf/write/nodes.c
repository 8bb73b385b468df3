/* The tree. What is hidden stays as bare nodes, since skins and clips may refer to it. */
#include "io/gltf/write/writer.h"

static bool is_unmoved(const gltf_writer *gltf, trf_node node)
{
    return trf_mat4_equals(trf_node_get_matrix(gltf->ctx, node), trf_mat4_identity());
}

/* A scene cannot move, and joints need an ancestor in common that is a node. */
static bool root_can_be_scene(const gltf_writer *gltf)
{
    const trf_graph *graph = gltf->ctx->graph;
    const trf_node_record *root = &graph->records.items[gltf->root];
    if (root->kind > TRF_NODE_SCENE || !is_unmoved(gltf, gltf->saving->root) ||
        trf_gltf_root_is_animated(gltf)) {
        return false;
    }
    for (uint32_t slot = gltf->root; slot; slot = trf_graph_next(graph, gltf->root, slot)) {
        const trf_mesh_data *mesh = trf_mesh_find(gltf->ctx, trf_graph_handle(graph, slot));
        const trf_skin_data *skin = mesh ? trf_mesh_active_skin(mesh) : NULL;
        uint32_t top = skin ? trf_node_slot(gltf->ctx, skin->joints[0]) : 0;
        while (top && graph->records.items[top].parent != gltf->root) {
            top = graph->records.items[top].parent;
        }
        for (uint32_t i = 0; skin && i < skin->joint_count; i++) {
            if (!top ||
                !trf_graph_contains(graph, top, trf_node_slot(gltf->ctx, skin->joints[i]))) {
                return false;
            }
        }
    }
    return true;
}

static void emit_transform(gltf_writer *gltf, trf_emit *json, trf_node node)
{
    trf_mat4 matrix = trf_node_get_matrix(gltf->ctx, node);
    trf_transform parts = trf_node_get_auto_update(gltf->ctx, node)
                              ? trf_node_get_transform(gltf->ctx, node)
                              : trf_mat4_decompose(matrix);
    trf_saving_lose(gltf->saving, trf_mat4_has_shear(matrix), "shears");
    if (!trf_vec3_equals(parts.position, (trf_vec3){0, 0, 0})) {
        trf_emit_floats(json, "translation", &parts.position, 3);
    }
    if (!trf_quat_equals(parts.rotation, trf_quat_identity())) {
        float rotation[] = {parts.rotation.x, parts.rotation.y, parts.rotation.z, parts.rotation.w};
        for (int i = 0; i < 4; i++) {
            rotation[i] = trf_clamp(rotation[i], -1, 1);
        }
        trf_emit_floats(json, "rotation", rotation, 4);
    }
    if (!trf_vec3_equals(parts.scale, (trf_vec3){1, 1, 1})) {
        trf_emit_floats(json, "scale", &parts.scale, 3);
    }
}

static void emit_children(const gltf_writer *gltf, trf_emit *json, const char *key, uint32_t slot,
                          uint32_t last)
{
    const trf_node_record *records = gltf->ctx->graph->records.items;
    if (!records[slot].first_child && last == TRF_NO_INDEX) {
        return;
    }
    trf_emit_array(json, key);
    for (uint32_t child = records[slot].first_child; child; child = records[child].next_sibling) {
        trf_emit_uint(json, NULL, gltf->indices[child] - 1);
    }
    if (last != TRF_NO_INDEX) {
        trf_emit_uint(json, NULL, last);
    }
    trf_emit_end_array(json);
}

static void emit_label(trf_emit *json, const trf_node_record *record)
{
    trf_emit_name(json, "name", record->name);
    trf_gltf_emit_extras(json, record->extras ? record->extras->json : NULL);
}

static void add_node(gltf_writer *gltf, uint32_t slot, bool is_shown)
{
    const trf_node_record *record = &gltf->ctx->graph->records.items[slot];
    trf_node node = trf_graph_handle(gltf->ctx->graph, slot);
    trf_emit *json = trf_catalog_begin(&gltf->catalogs[GLTF_OUT_NODES]);
    emit_label(json, record);
    emit_transform(gltf, json, node);
    trf_saving_lose(gltf->saving, record->layers != 1, "layers");
    trf_saving_lose(gltf->saving,
                    !is_shown && (record->kind == TRF_NODE_MESH || record->kind == TRF_NODE_LIGHT),
                    "hidden meshes and lights, and far levels of detail,");
    uint32_t aimed = TRF_NO_INDEX;
    if (record->kind == TRF_NODE_CAMERA) {
        trf_gltf_emit_camera(gltf, json, node);
    } else if (is_shown && record->kind == TRF_NODE_LIGHT) {
        aimed = trf_gltf_emit_light(gltf, json, node);
    } else if (is_shown && record->kind == TRF_NODE_MESH) {
        gltf->has_mesh[slot] = trf_gltf_emit_mesh(gltf, json, node);
    }
    if (gltf->has_mesh[slot] && trf_mesh_is_instanced(gltf->ctx, node)) {
        trf_emit_object(json, "extensions");
        trf_gltf_emit_instances(gltf, json, node);
        trf_emit_end_object(json);
    }
    emit_children(gltf, json, "children", slot, aimed);
    trf_catalog_end(&gltf->catalogs[GLTF_OUT_NODES]);
}

void trf_gltf_add_nodes(gltf_writer *gltf)
{
    const trf_graph *graph = gltf->ctx->graph;
    uint32_t root = gltf->root;
    trf_nodes_update(gltf->ctx);
    gltf->root_is_scene = root_can_be_scene(gltf);
    for (uint32_t slot = root; slot; slot = trf_graph_next(graph, root, slot)) {
        gltf->indices[slot] = slot == root && gltf->root_is_scene ? 0 : ++gltf->node_count;
    }
    bool *is_shown = trf_saving_alloc(gltf->saving, graph->records.count, sizeof *is_shown);
    for (uint32_t slot = root; slot && trf_saving_ok(gltf->saving);
         slot = trf_graph_next(graph, root, slot)) {
        is_shown[slot] = trf_graph_is_present(graph, root, slot) &&
                         (slot == root || is_shown[graph->records.items[slot].parent]);
        if (gltf->indices[slot]) {
            add_node(gltf, slot, is_shown[slot]);
        }
    }
}

void trf_gltf_emit_scene(gltf_writer *gltf, trf_emit *json)
{
    trf_scene_desc desc = trf_scene_desc_default();
    trf_scene_get_desc(gltf->ctx, gltf->saving->root, &desc);
    trf_saving_lose(gltf->saving,
                    desc.background_alpha > 0 || desc.background_map.id || desc.environment.id ||
                        desc.fog != TRF_FOG_NONE || desc.tone_mapping != TRF_TONE_MAPPING_NONE,
                    "backgrounds, environments, fog and tone mapping");
    trf_emit_uint(json, "scene", 0);
    trf_emit_array(json, "scenes");
    trf_emit_object(json, NULL);
    if (gltf->root_is_scene) {
        emit_label(json, &gltf->ctx->graph->records.items[gltf->root]);
        emit_children(gltf, json, "nodes", gltf->root, TRF_NO_INDEX);
    } else {
        trf_emit_uints(json, "nodes", &(uint32_t){0}, 1);
    }
    trf_emit_end_object(json);
    trf_emit_end_array(json);
}
