/* The tree of objects, and what they all have. */
#include "io/three/own.h"
#include "io/three/tables.h"
#include "io/three/three.h"

#include <string.h>

static trf_result make_scene(trf_three *three, trf_json json, int variant, trf_node parent,
                             trf_node *out_node)
{
    (void)variant;
    if (parent.id && !trf_three_is_as_saved(three, json)) {
        return trf_node_create(three->ctx, parent, out_node);
    }
    trf_scene_desc desc = trf_scene_desc_default();
    if (trf_json_type_of(trf_json_get(json, "background")) == TRF_JSON_NUMBER) {
        desc.background = trf_three_color(json, "background", desc.background);
        desc.background_alpha = 1;
    } else {
        desc.background_map = trf_three_get_texture(three, trf_json_get(json, "background"));
    }
    trf_three_read_fields(json, trf_three_scene_fields, &desc);
    trf_three_read_maps(three, json, trf_three_scene_fields, &desc);
    desc.background_blurriness = trf_clamp(desc.background_blurriness, 0, 1);
    trf_json fog = trf_json_object(json, "fog");
    desc.fog = trf_json_equals(fog, "type", "Fog")       ? TRF_FOG_LINEAR
               : trf_json_equals(fog, "type", "FogExp2") ? TRF_FOG_EXPONENTIAL
                                                         : TRF_FOG_NONE;
    trf_three_read_fields(fog, trf_three_fog_fields, &desc);
    trf_json own = trf_three_own(json);
    trf_three_refine_fields(own, trf_three_scene_fields, &desc);
    trf_three_refine_fields(trf_json_get(own, "fog"), trf_three_fog_fields, &desc);
    trf_scene_desc edited = desc;
    trf_three_read_fields(own, trf_three_own_scene_fields, &desc);
    if (edited.background_alpha > 0 &&
        trf_color_to_hex(edited.background) != trf_color_to_hex(desc.background)) {
        desc.background = edited.background;
    }
    TRF_TRY(trf_scene_create(three->ctx, &desc, out_node));
    return parent.id ? trf_node_set_parent(three->ctx, *out_node, parent) : TRF_OK;
}

/* A group keeps the object's place and its children. */
static trf_result make_stand_in(trf_three *three, trf_json json, int variant, trf_node parent,
                                trf_node *out_node)
{
    (void)variant;
    trf_three_warn_left_out(three, trf_json_string(json, "type", ""), "objects");
    return trf_node_create(three->ctx, parent, out_node);
}

/* Any other type is a group, as it is to three.js. */
static const struct {
    const char *name;
    trf_three_maker *make;
    int variant;
} object_types[] = {
    {"Mesh", trf_three_make_mesh, TRF_TOPOLOGY_TRIANGLES},
    {"SkinnedMesh", trf_three_make_mesh, TRF_TOPOLOGY_TRIANGLES},
    {"InstancedMesh", trf_three_make_mesh, TRF_TOPOLOGY_TRIANGLES},
    {"Line", trf_three_make_mesh, TRF_TOPOLOGY_LINE_STRIP},
    {"LineSegments", trf_three_make_mesh, TRF_TOPOLOGY_LINES},
    {"LineLoop", trf_three_make_mesh, TRF_TOPOLOGY_LINE_LOOP},
    {"Points", trf_three_make_mesh, TRF_TOPOLOGY_POINTS},
    {"PointCloud", trf_three_make_mesh, TRF_TOPOLOGY_POINTS},
    {"Sprite", trf_three_make_sprite, TRF_TOPOLOGY_SPRITE},
    {"PerspectiveCamera", trf_three_make_camera, TRF_PROJECTION_PERSPECTIVE},
    {"OrthographicCamera", trf_three_make_camera, TRF_PROJECTION_ORTHOGRAPHIC},
    {"AmbientLight", trf_three_make_light, TRF_LIGHT_AMBIENT},
    {"HemisphereLight", trf_three_make_light, TRF_LIGHT_HEMISPHERE},
    {"DirectionalLight", trf_three_make_light, TRF_LIGHT_DIRECTIONAL},
    {"PointLight", trf_three_make_light, TRF_LIGHT_POINT},
    {"SpotLight", trf_three_make_light, TRF_LIGHT_SPOT},
    {"Scene", make_scene, 0},
    {"BatchedMesh", make_stand_in, 0},
    {"RectAreaLight", make_stand_in, 0},
    {"LightProbe", make_stand_in, 0},
};

static trf_result make_node(trf_three *three, trf_json json, trf_node parent, trf_node *out_node)
{
    const char *type = trf_json_string(json, "type", "");
    for (size_t i = 0; i < TRF_COUNT_OF(object_types); i++) {
        if (strcmp(type, object_types[i].name) == 0) {
            return object_types[i].make(three, json, object_types[i].variant, parent, out_node);
        }
    }
    return trf_json_has(json, "geometry") ? make_stand_in(three, json, 0, parent, out_node)
                                          : trf_node_create(three->ctx, parent, out_node);
}

/* three.js writes a matrix; people and other programs write its parts. */
static trf_result read_parts(trf_context *ctx, trf_json json, trf_node node)
{
    if (trf_json_has(json, "rotation")) {
        TRF_TRY(trf_node_set_euler(ctx, node, trf_three_euler(trf_json_array(json, "rotation"))));
    }
    float quaternion[4];
    if (trf_json_floats(json, "quaternion", 4, quaternion)) {
        TRF_TRY(trf_node_set_rotation(
            ctx, node, trf_quat_make(quaternion[0], quaternion[1], quaternion[2], quaternion[3])));
    }
    if (trf_json_has(json, "scale")) {
        TRF_TRY(trf_node_set_scale(ctx, node, trf_three_point(trf_json_get(json, "scale"))));
    }
    trf_transform parts = trf_node_get_transform(ctx, node);
    if (trf_json_has(json, "position")) {
        parts.position = trf_three_point(trf_json_get(json, "position"));
    }
    if (!trf_json_has(json, "pivot")) {
        return trf_node_set_position(ctx, node, parts.position);
    }
    trf_vec3 pivot = trf_three_point(trf_json_get(json, "pivot"));
    trf_vec3 moved_pivot = trf_quat_rotate(parts.rotation, trf_vec3_mul(parts.scale, pivot));
    return trf_node_set_position(ctx, node,
                                 trf_vec3_add(parts.position, trf_vec3_sub(pivot, moved_pivot)));
}

static trf_result read_transform(trf_context *ctx, trf_json json, trf_node node)
{
    trf_mat4 matrix;
    if (!trf_three_matrix(json, "matrix", &matrix)) {
        return read_parts(ctx, json, node);
    }
    if (trf_three_flag(json, "matrixAutoUpdate", true)) {
        // three.js rebuilds such a matrix from its parts, and so loses any shear.
        return trf_node_set_transform(ctx, node, trf_mat4_decompose(matrix));
    }
    TRF_TRY(trf_node_set_auto_update(ctx, node, false));
    return trf_node_set_matrix(ctx, node, matrix);
}

static trf_result read_object(trf_three *three, trf_json json, trf_node parent, trf_node *out_node)
{
    trf_context *ctx = three->ctx;
    TRF_TRY(make_node(three, json, parent, out_node));
    trf_node node = *out_node;
    trf_library *objects = &three->lists[TRF_THREE_OBJECTS];
    TRF_TRY(trf_node_set_source_index(ctx, node, objects->entries.count));
    trf_library_entry entry = {trf_json_string(json, "uuid", NULL), json, node.id, true};
    if (!trf_library_add(&ctx->allocator, objects, entry)) {
        return trf_reader_fail_memory(three->reader);
    }
    TRF_TRY(trf_node_set_name(ctx, node, trf_json_string(json, "name", NULL)));
    TRF_TRY(trf_node_set_visible(ctx, node, trf_three_flag(json, "visible", true)));
    TRF_TRY(trf_node_set_layers(ctx, node, trf_three_bits(json, "layers", 1)));
    trf_vec3 up = trf_three_point(trf_json_get(json, "up"));
    if (trf_vec3_dot(up, up) > 0 && !trf_vec3_equals(up, trf_node_get_up(ctx, node))) {
        TRF_TRY(trf_node_set_up(ctx, node, up));
    }
    trf_keep_node_extras(trf_json_get(json, "userData"), node);
    if (!trf_three_is_as_saved(three, json)) {
        return read_transform(ctx, json, node);
    }
    TRF_TRY(read_parts(ctx, json, node));
    return trf_three_read_own_transform(three, json, node);
}

/* With `autoUpdate` off, its program picks the level, so the children stay as they were saved. */
static void link_levels(trf_three *three, trf_json json, trf_node lod)
{
    trf_context *ctx = three->ctx;
    trf_json levels = trf_json_array(json, "levels");
    uint32_t count = trf_three_flag(json, "autoUpdate", true) ? trf_json_count(levels) : 0;
    for (uint32_t i = 0; i < count && trf_three_ok(three); i++) {
        trf_json level = trf_json_at(levels, i);
        const trf_library_entry *entry =
            trf_three_find(three, TRF_THREE_OBJECTS, trf_json_get(level, "object"));
        if (!entry) {
            continue;
        }
        trf_node node = {entry->id};
        if (trf_node_get_parent(ctx, node).id != lod.id) {
            trf_json_warn(level, "the level's object is not a child of the LOD, so it is no level");
            continue;
        }
        float distance = fabsf(trf_json_float(level, "distance", 0));
        float hysteresis = trf_clamp(trf_json_float(level, "hysteresis", 0), 0, 1);
        trf_json_check(level, trf_lod_add_level(ctx, lod, node, distance, hysteresis));
        // three.js saves the levels that its last frame did not show as hidden.
        if (count > 1 && !trf_three_is_as_saved(three, json)) {
            trf_node_set_visible(ctx, node, true);
        }
    }
}

static void link_objects(trf_three *three)
{
    const trf_library *objects = &three->lists[TRF_THREE_OBJECTS];
    for (uint32_t i = 0; i < objects->entries.count && trf_three_ok(three); i++) {
        trf_json json = objects->entries.items[i].json;
        trf_node node = {objects->entries.items[i].id};
        trf_node_kind kind = trf_node_get_kind(three->ctx, node);
        if (kind == TRF_NODE_MESH) {
            trf_three_bind_skin(three, json, node);
        } else if (kind == TRF_NODE_LIGHT) {
            trf_three_aim_light(three, json, node);
        }
        if (trf_json_equals(json, "type", "LOD") || trf_three_is_as_saved(three, json)) {
            link_levels(three, json, node);
        }
    }
}

/* An ancestor of the object that is being read. */
typedef struct ancestor {
    trf_node node;
    trf_json children;
    uint32_t next_child;
} ancestor;

typedef TRF_ARRAY(ancestor) ancestors;

/* Once three.js has saved a stand-in joint again, its skeleton no longer names the real one. */
static bool is_stand_in(const trf_three *three, trf_json json)
{
    return trf_json_has(trf_three_own(json), "standIn") &&
           (trf_three_is_as_saved(three, json) || !trf_json_equals(json, "type", "Bone"));
}

static void enter_object(trf_three *three, trf_json json, ancestors *stack)
{
    trf_node parent = stack->count ? stack->items[stack->count - 1].node : TRF_NO_NODE;
    ancestor entered = {.children = trf_json_array(json, "children")};
    if (trf_json_exists(json) && !(parent.id && is_stand_in(three, json)) &&
        trf_json_check(json, trf_reader_count_node(three->reader, stack->count + 1)) == TRF_OK &&
        trf_json_check(json, read_object(three, json, parent, &entered.node)) == TRF_OK &&
        !TRF_ARRAY_PUSH(&three->ctx->allocator, stack, entered)) {
        trf_reader_fail_memory(three->reader);
    }
}

trf_node trf_three_read_tree(trf_three *three, trf_json root)
{
    ancestors stack = {0};
    enter_object(three, root, &stack);
    trf_node root_node = stack.count ? stack.items[0].node : TRF_NO_NODE;
    while (stack.count > 0 && trf_three_ok(three)) {
        ancestor *parent = &stack.items[stack.count - 1];
        if (parent->next_child < trf_json_count(parent->children)) {
            enter_object(three, trf_json_at(parent->children, parent->next_child++), &stack);
        } else {
            stack.count--;
        }
    }
    trf_free(&three->ctx->allocator, stack.items);
    link_objects(three);
    trf_three_order_groups(three);
    return root_node;
}
