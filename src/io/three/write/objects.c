/* The tree of objects, and what they all have. */
#include "io/three/write/writer.h"

#include <trefoil/io/load.h>

/* The parts are exact, where a matrix would have to be taken apart again. */
static void emit_parts(const trf_context *ctx, trf_emit *json, trf_node node)
{
    trf_transform parts = trf_node_get_transform(ctx, node);
    trf_emit_floats(json, "position", &parts.position, 3);
    trf_euler angles = trf_node_get_euler(ctx, node);
    bool has_angles = ctx->graph->rows.flags[trf_node_row(ctx, node)] & TRF_ROW_HAS_ANGLES;
    if (has_angles || angles.order != TRF_EULER_XYZ) {
        trf_three_emit_euler(json, "rotation", angles);
    }
    if (!has_angles && !trf_quat_equals(parts.rotation, trf_quat_identity())) {
        trf_emit_floats(json, "quaternion", &parts.rotation, 4);
    }
    if (!trf_vec3_equals(parts.scale, (trf_vec3){1, 1, 1})) {
        trf_emit_floats(json, "scale", &parts.scale, 3);
    }
}

/* Returns whether the matrix is not what the parts give, though they drive it. */
static bool emit_transform(const trf_context *ctx, trf_emit *json, trf_node node)
{
    emit_parts(ctx, json, node);
    trf_mat4 matrix = trf_node_get_matrix(ctx, node);
    bool is_driven = trf_node_get_auto_update(ctx, node);
    trf_transform parts = trf_node_get_transform(ctx, node);
    trf_affine composed = trf_affine_from_mat4(&matrix);
    trf_affine_set_basis(&composed, parts.rotation, parts.scale);
    bool differs = is_driven && !trf_mat4_equals(matrix, trf_affine_to_mat4(&composed));
    if (!is_driven || (differs && trf_mat4_has_shear(matrix))) {
        trf_emit_floats(json, "matrix", &matrix, 16);
        trf_emit_bool(json, "matrixAutoUpdate", false);
    }
    return differs;
}

static void emit_levels(three_writer *three, trf_emit *json, trf_node node)
{
    trf_emit_array(json, "levels");
    for (uint32_t i = 0; i < trf_lod_get_level_count(three->ctx, node); i++) {
        trf_lod_level level = trf_lod_get_level(three->ctx, node, i);
        trf_emit_object(json, NULL);
        trf_three_emit_uuid(json, "object", TRF_THREE_OBJECTS,
                            three->numbers[trf_node_slot(three->ctx, level.node)]);
        trf_emit_float(json, "distance", level.distance);
        trf_emit_float(json, "hysteresis", level.hysteresis);
        trf_emit_end_object(json);
    }
    trf_emit_end_array(json);
}

bool trf_three_needs_bone(const three_writer *three, trf_node node)
{
    return three->is_joint[trf_node_slot(three->ctx, node)] &&
           (trf_node_get_kind(three->ctx, node) != TRF_NODE_GROUP ||
            trf_lod_get_level_count(three->ctx, node) > 0);
}

static void emit_group(three_writer *three, trf_emit *json, trf_node node, const char *extras)
{
    bool is_joint = three->is_joint[trf_node_slot(three->ctx, node)];
    bool is_lod = trf_lod_get_level_count(three->ctx, node) > 0;
    trf_emit_string(json, "type", is_lod ? "LOD" : is_joint ? "Bone" : "Group");
    trf_three_begin_own(json, extras);
}

static void emit_settings(three_writer *three, trf_emit *json, trf_node node)
{
    const trf_node_record *record = trf_node_record_of(three->ctx, node);
    trf_emit_name(json, "name", record->name);
    if (!record->visible) {
        trf_emit_bool(json, "visible", false);
    }
    if (record->layers != 1) {
        trf_emit_uint(json, "layers", record->layers);
    }
    trf_vec3 up = trf_node_get_up(three->ctx, node);
    if (!trf_vec3_equals(up, (trf_vec3){0, 1, 0})) {
        trf_emit_floats(json, "up", &up, 3);
    }
    if (trf_lod_get_level_count(three->ctx, node) > 0) {
        emit_levels(three, json, node);
    }
    if (trf_node_get_clip_count(three->ctx, node) > 0) {
        trf_three_emit_clips(three, json, node);
    }
}

/* All but its children. */
static void begin_object(three_writer *three, trf_emit *json, uint32_t slot, bool is_root)
{
    static three_object_writer *const writers[] = {
        [TRF_NODE_GROUP] = emit_group,           [TRF_NODE_SCENE] = trf_three_emit_scene,
        [TRF_NODE_MESH] = trf_three_emit_mesh,   [TRF_NODE_CAMERA] = trf_three_emit_camera,
        [TRF_NODE_LIGHT] = trf_three_emit_light,
    };
    const trf_node_record *record = &three->ctx->graph->records.items[slot];
    trf_node node = trf_graph_handle(three->ctx->graph, slot);
    trf_emit_object(json, is_root ? "object" : NULL);
    trf_three_emit_uuid(json, "uuid", TRF_THREE_OBJECTS, three->numbers[slot]);
    emit_settings(three, json, node);
    bool has_own_matrix = emit_transform(three->ctx, json, node);
    writers[record->kind](three, json, node, record->extras ? record->extras->json : NULL);
    if (has_own_matrix) {
        trf_mat4 matrix = trf_node_get_matrix(three->ctx, node);
        trf_emit_floats(json, "matrix", &matrix, 16);
    }
    if (is_root) {
        trf_emit_uint(json, "version", TRF_THREE_OWN_VERSION);
    }
    trf_three_end_own(json);
}

static void emit_stand_in(trf_emit *json, trf_three_list list, uint32_t number)
{
    bool is_bone = list == THREE_STAND_IN_BONES;
    trf_emit_object(json, NULL);
    trf_three_emit_uuid(json, "uuid", list, number);
    trf_emit_string(json, "type", is_bone ? "Bone" : "Object3D");
    trf_emit_floats(json, "position", (const float[]){0, 0, is_bone ? 0 : -1.0F}, 3);
    trf_three_begin_own(json, NULL);
    trf_emit_bool(json, "standIn", true);
    trf_three_end_own(json);
    trf_emit_end_object(json);
}

static void end_object(three_writer *three, trf_emit *json, uint32_t slot)
{
    trf_node node = trf_graph_handle(three->ctx->graph, slot);
    bool has_children = three->ctx->graph->records.items[slot].first_child;
    bool needs_target = trf_three_needs_target(three->ctx, node);
    bool needs_bone = trf_three_needs_bone(three, node);
    if (!has_children && (needs_target || needs_bone)) {
        trf_emit_array(json, "children");
    }
    if (needs_target) {
        emit_stand_in(json, THREE_STAND_IN_TARGETS, three->numbers[slot]);
    }
    if (needs_bone) {
        emit_stand_in(json, THREE_STAND_IN_BONES, three->numbers[slot]);
    }
    if (has_children || needs_target || needs_bone) {
        trf_emit_end_array(json);
    }
    trf_emit_end_object(json);
}

void trf_three_emit_tree(three_writer *three, trf_emit *json)
{
    const trf_node_record *records = three->ctx->graph->records.items;
    uint32_t root = trf_node_slot(three->ctx, three->saving->root);
    uint32_t depth = 0;
    uint32_t deepest = 0;
    for (uint32_t slot = root; slot && trf_saving_ok(three->saving);) {
        begin_object(three, json, slot, slot == root);
        if (records[slot].first_child) {
            trf_emit_array(json, "children");
            depth++;
            deepest = TRF_MAX(deepest, depth);
            slot = records[slot].first_child;
            continue;
        }
        end_object(three, json, slot);
        for (; slot != root && !records[slot].next_sibling; depth--) {
            slot = records[slot].parent;
            end_object(three, json, slot);
        }
        slot = slot == root ? 0 : records[slot].next_sibling;
    }
    const uint32_t within_an_object = 8;
    if (2 * (uint64_t)deepest + within_an_object > trf_load_desc_default().max_nesting) {
        trf_warn(three->ctx, "%s: the tree is %u deep, so loading it takes a greater max_nesting",
                 three->saving->output->path, deepest);
    }
}
