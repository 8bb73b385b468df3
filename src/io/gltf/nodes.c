/*
 * A glTF node with exactly one part (a primitive, a camera or a light) is that part. Any other is a
 * group whose first children are its parts, in that order, under its own name and source index.
 */
#include "io/gltf/gltf.h"

#include "scene/graph.h"

#include <math.h>

typedef struct node_parts {
    uint32_t primitives;
    trf_json camera;
    trf_json light;
    uint32_t count;
} node_parts;

static node_parts find_parts(const gltf_model *gltf, const gltf_node *node)
{
    node_parts parts = {.primitives = node->mesh ? node->mesh->primitive_count : 0};
    parts.camera = trf_gltf_follow(&gltf->lists.cameras, trf_json_get(node->json, "camera"));
    trf_json lights = trf_gltf_extension(node->json, "KHR_lights_punctual");
    parts.light = trf_gltf_follow(&gltf->lists.lights, trf_json_get(lights, "light"));
    parts.count = parts.primitives + trf_json_exists(parts.camera) + trf_json_exists(parts.light);
    return parts;
}

static trf_result create_part(gltf_model *gltf, const gltf_node *node, const node_parts *parts,
                              uint32_t part, trf_node parent, trf_node *out_part)
{
    if (part < parts->primitives) {
        return trf_gltf_create_mesh(gltf, node, part, parent, out_part);
    }
    if (part == parts->primitives && trf_json_exists(parts->camera)) {
        return trf_gltf_create_camera(gltf, parts->camera, parent, out_part);
    }
    return trf_gltf_create_light(gltf, parts->light, parent, out_part);
}

static trf_result label(gltf_model *gltf, const gltf_node *node, trf_node target)
{
    const char *name = trf_gltf_name(gltf, node->json, "name");
    if (name) {
        TRF_TRY(trf_node_set_name(gltf->ctx, target, name));
    }
    return trf_node_set_source_index(gltf->ctx, target, (uint32_t)(node - gltf->nodes));
}

bool trf_gltf_is_rounded(trf_quat rotation)
{
    float excess = fabsf(trf_quat_dot(rotation, rotation) - 1);
    return excess > 1e-6F && excess < 0.02F;
}

/* The node keeps its parts, and has this matrix until its rotation or scale is next set. */
static void compose_as_written(gltf_model *gltf, trf_node node, trf_transform transform)
{
    trf_mat4 matrix = trf_mat4_compose(transform);
    if (trf_affine_can_hold(&matrix)) {
        gltf->ctx->graph->rows.local[trf_node_row(gltf->ctx, node)] = trf_affine_from_mat4(&matrix);
    }
}

static trf_result set_transform(gltf_model *gltf, const gltf_node *node)
{
    trf_mat4 matrix;
    if (trf_json_floats(node->json, "matrix", 16, matrix.m)) {
        // Exporters leave rounding errors in the last row.
        matrix.m[3] = matrix.m[7] = matrix.m[11] = 0;
        matrix.m[15] = 1;
        return trf_node_set_matrix(gltf->ctx, node->node, matrix);
    }
    trf_transform transform = trf_transform_identity();
    float v[4];
    if (trf_json_floats(node->json, "translation", 3, v)) {
        transform.position = (trf_vec3){v[0], v[1], v[2]};
    }
    if (trf_json_floats(node->json, "rotation", 4, v) &&
        (v[0] != 0 || v[1] != 0 || v[2] != 0 || v[3] != 0)) {
        transform.rotation = (trf_quat){v[0], v[1], v[2], v[3]};
    }
    if (trf_json_floats(node->json, "scale", 3, v)) {
        transform.scale = (trf_vec3){v[0], v[1], v[2]};
    }
    TRF_TRY(trf_node_set_transform(gltf->ctx, node->node, transform));
    if (trf_gltf_is_rounded(transform.rotation)) {
        compose_as_written(gltf, node->node, transform);
    }
    return TRF_OK;
}

static trf_result create_node(gltf_model *gltf, gltf_node *node, const node_parts *parts)
{
    trf_node parent = node->depth > 1 ? gltf->nodes[node->parent].node : gltf->root;
    TRF_TRY(parts->count == 1 ? create_part(gltf, node, parts, 0, parent, &node->node)
                              : trf_node_create(gltf->ctx, parent, &node->node));
    TRF_TRY(label(gltf, node, node->node));
    trf_keep_node_extras(trf_json_get(node->json, "extras"), node->node);
    TRF_TRY(set_transform(gltf, node));
    for (uint32_t i = 0; parts->count > 1 && i < parts->count; i++) {
        trf_node part;
        TRF_TRY(create_part(gltf, node, parts, i, node->node, &part));
        TRF_TRY(label(gltf, node, part));
    }
    return trf_gltf_status(gltf);
}

trf_result trf_gltf_create_nodes(gltf_model *gltf, const gltf_plan *plan)
{
    TRF_TRY(trf_node_create(gltf->ctx, TRF_NO_NODE, &gltf->root));
    TRF_TRY(trf_node_set_name(gltf->ctx, gltf->root, trf_json_string(plan->scene, "name", "")));
    trf_keep_node_extras(trf_json_get(plan->scene, "extras"), gltf->root);
    // Growing the graph step by step would copy it as often.
    if (!trf_rows_reserve(gltf->ctx, plan->count) ||
        !TRF_ARRAY_RESERVE(&gltf->ctx->allocator, &gltf->ctx->graph->records,
                           (uint64_t)plan->count + 2)) {
        return trf_reader_fail_memory(gltf->reader);
    }
    for (uint32_t i = 0; i < plan->count; i++) {
        gltf_node *node = &gltf->nodes[plan->order[i]];
        node_parts parts = find_parts(gltf, node);
        TRF_TRY(trf_json_check(node->json, create_node(gltf, node, &parts)));
    }
    return trf_gltf_status(gltf);
}

trf_result trf_gltf_create_stray_node(gltf_model *gltf, uint32_t index)
{
    uint32_t length = 0;
    uint32_t above = index;
    for (; above != TRF_NO_INDEX && !gltf->nodes[above].node.id;
         above = gltf->nodes[above].parent) {
        length++;
    }
    uint32_t *chain = trf_reader_alloc(gltf->reader, length, sizeof *chain);
    if (!chain) {
        return trf_gltf_status(gltf);
    }
    for (uint32_t i = length, at = index; i-- > 0; at = gltf->nodes[at].parent) {
        chain[i] = at;
    }
    uint32_t depth = above == TRF_NO_INDEX ? 0 : gltf->nodes[above].depth;
    for (uint32_t i = 0; i < length; i++) {
        gltf_node *node = &gltf->nodes[chain[i]];
        node->depth = ++depth;
        TRF_TRY(trf_json_check(node->json, trf_reader_count_node(gltf->reader, depth)));
        TRF_TRY(trf_json_check(node->json, create_node(gltf, node, &(node_parts){0})));
    }
    return TRF_OK;
}
