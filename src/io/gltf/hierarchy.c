/* Which nodes the scene has and in what order, worked out before any is created. */
#include "io/gltf/gltf.h"

static uint32_t node_count(const gltf_model *gltf)
{
    return trf_json_count(gltf->lists.nodes.items);
}

static trf_result link_children(gltf_model *gltf, uint32_t parent)
{
    trf_json children = trf_json_array(gltf->nodes[parent].json, "children");
    for (uint32_t i = 0; i < trf_json_count(children); i++) {
        trf_json reference = trf_json_at(children, i);
        uint32_t child = trf_gltf_index(&gltf->lists.nodes, reference);
        if (child == TRF_NO_INDEX) {
            continue;
        }
        if (gltf->nodes[child].parent != TRF_NO_INDEX) {
            return trf_json_fail(reference, TRF_ERROR_FORMAT,
                                 "nodes[%u] already has a parent, nodes[%u]", child,
                                 gltf->nodes[child].parent);
        }
        gltf->nodes[child].parent = parent;
    }
    return trf_gltf_status(gltf);
}

/* Each walk toward a root leaves its mark, and stops at an earlier one's; its own is a cycle. */
static trf_result refuse_cycles(const gltf_model *gltf, uint32_t *marks)
{
    for (uint32_t start = 0; start < node_count(gltf); start++) {
        uint32_t at = start;
        for (; at != TRF_NO_INDEX && !marks[at]; at = gltf->nodes[at].parent) {
            marks[at] = start + 1;
        }
        if (at != TRF_NO_INDEX && marks[at] == start + 1) {
            return trf_json_fail(gltf->nodes[at].json, TRF_ERROR_FORMAT,
                                 "the node is its own ancestor");
        }
    }
    return TRF_OK;
}

static trf_result link_nodes(gltf_model *gltf, uint32_t *marks)
{
    for (uint32_t i = 0; i < node_count(gltf); i++) {
        gltf->nodes[i].json = trf_gltf_item(&gltf->lists.nodes, i);
        gltf->nodes[i].parent = TRF_NO_INDEX;
    }
    for (uint32_t i = 0; i < node_count(gltf); i++) {
        TRF_TRY(link_children(gltf, i));
    }
    return refuse_cycles(gltf, marks);
}

/* Plans a root and its subtree, depth first. `stack` has room for all nodes. */
static trf_result plan_tree(gltf_model *gltf, uint32_t root, uint32_t *stack, gltf_plan *plan)
{
    uint32_t waiting = 0;
    stack[waiting++] = root;
    gltf->nodes[root].depth = 1;
    while (waiting > 0) {
        uint32_t index = plan->order[plan->count++] = stack[--waiting];
        gltf_node *node = &gltf->nodes[index];
        TRF_TRY(trf_json_check(node->json, trf_reader_count_node(gltf->reader, node->depth)));
        TRF_TRY(trf_json_check(node->json, trf_gltf_measure_mesh(gltf, node)));
        trf_json children = trf_json_get(node->json, "children");
        for (uint32_t i = trf_json_count(children); i-- > 0;) {
            uint32_t child = trf_gltf_index(&gltf->lists.nodes, trf_json_at(children, i));
            if (child != TRF_NO_INDEX && gltf->nodes[child].depth == 0) {
                gltf->nodes[child].depth = node->depth + 1;
                stack[waiting++] = child;
            }
        }
    }
    return TRF_OK;
}

/* Some exporters list children among a scene's roots. Taken last, those keep their parents. */
static trf_result plan_roots(gltf_model *gltf, uint32_t *stack, gltf_plan *plan)
{
    trf_json roots = trf_json_array(plan->scene, "nodes");
    for (int with_parent = 0; with_parent <= 1; with_parent++) {
        for (uint32_t i = 0; i < trf_json_count(roots); i++) {
            uint32_t root = trf_gltf_index(&gltf->lists.nodes, trf_json_at(roots, i));
            if (root != TRF_NO_INDEX && gltf->nodes[root].depth == 0 &&
                (gltf->nodes[root].parent != TRF_NO_INDEX) == with_parent) {
                TRF_TRY(plan_tree(gltf, root, stack, plan));
            }
        }
    }
    return trf_gltf_status(gltf);
}

static trf_json choose_scene(gltf_model *gltf)
{
    const gltf_list *scenes = &gltf->lists.scenes;
    uint32_t count = trf_json_count(scenes->items);
    uint32_t wanted = gltf->reader->options.scene;
    if (wanted != TRF_NO_INDEX && wanted >= count) {
        trf_reader_fail(gltf->reader, TRF_ERROR_NOT_FOUND, NULL,
                        "scene %u does not exist: there are %u", wanted, count);
        return (trf_json){0};
    }
    if (count == 0) {
        return (trf_json){0};
    }
    if (wanted == TRF_NO_INDEX) {
        wanted = trf_gltf_index(scenes, trf_json_get(gltf->json, "scene"));
    }
    return trf_gltf_item(scenes, wanted == TRF_NO_INDEX ? 0 : wanted);
}

trf_result trf_gltf_plan_scene(gltf_model *gltf, gltf_plan *out_plan)
{
    *out_plan = (gltf_plan){.scene = choose_scene(gltf)};
    out_plan->order = trf_reader_alloc(gltf->reader, node_count(gltf), sizeof(uint32_t));
    uint32_t *scratch = trf_reader_alloc(gltf->reader, node_count(gltf), sizeof(uint32_t));
    if (!out_plan->order || !scratch) {
        return trf_gltf_status(gltf);
    }
    TRF_TRY(link_nodes(gltf, scratch));
    if (trf_json_exists(out_plan->scene)) {
        return plan_roots(gltf, scratch, out_plan);
    }
    // A file with no scene is a library of nodes; all of them are the model.
    for (uint32_t i = 0; i < node_count(gltf); i++) {
        if (gltf->nodes[i].parent == TRF_NO_INDEX) {
            TRF_TRY(plan_tree(gltf, i, scratch, out_plan));
        }
    }
    return trf_gltf_status(gltf);
}
