/* Sprig: a small robot with a clover growing from its head. One skinned mesh, one material. */
#include "sprig.h"

#include "demo.h"

enum {
    SHELL = 0xffffff,
    SUIT = 0x2f6fe0,
    RUBBER = 0x39406b,
    VISOR = 0x171b38,
    GLOW = 0x8ffcff,
    WOOL = 0xff4f45,
    BRASS = 0xffc43d,
    CLOVER = 0x4fd35c,
};

/* How far on each side of a joint the skin is shared between two bones. */
#define BEND 0.08F

const bone skeleton[JOINT_COUNT] = {
    [HIPS] = {"Hips", HIPS, {0, HIP_HEIGHT, 0}},
    [CHEST] = {"Chest", HIPS, {0, 0.76F, 0}},
    [HEAD] = {"Head", CHEST, {0, 1.04F, 0}},
    [EYES] = {"Eyes", HEAD, {0, 1.27F, 0.24F}},
    [SPROUT] = {"Sprout", HEAD, {0, 1.48F, 0}},
    [SCARF] = {"Scarf", CHEST, {0.07F, 1.03F, -0.2F}},
    [SCARF_TIP] = {"ScarfTip", SCARF, {0.07F, 0.81F, -0.2F}},
    [SHOULDER + LEFT] = {"LeftShoulder", CHEST, {0.24F, 0.94F, 0}},
    [SHOULDER + RIGHT] = {"RightShoulder", CHEST, {-0.24F, 0.94F, 0}},
    [ELBOW + LEFT] = {"LeftElbow", SHOULDER + LEFT, {0.24F, 0.75F, 0}},
    [ELBOW + RIGHT] = {"RightElbow", SHOULDER + RIGHT, {-0.24F, 0.75F, 0}},
    [THIGH + LEFT] = {"LeftThigh", HIPS, {0.11F, HIP_HEIGHT, 0}},
    [THIGH + RIGHT] = {"RightThigh", HIPS, {-0.11F, HIP_HEIGHT, 0}},
    [KNEE + LEFT] = {"LeftKnee", THIGH + LEFT, {0.11F, HIP_HEIGHT - LEG_BONE, 0}},
    [KNEE + RIGHT] = {"RightKnee", THIGH + RIGHT, {-0.11F, HIP_HEIGHT - LEG_BONE, 0}},
    [ANKLE + LEFT] = {"LeftAnkle", KNEE + LEFT, {0.11F, ANKLE_HEIGHT, 0}},
    [ANKLE + RIGHT] = {"RightAnkle", KNEE + RIGHT, {-0.11F, ANKLE_HEIGHT, 0}},
};

/* A piece that follows one joint above the height of `bend`, and another below it. */
typedef struct body_part {
    piece piece;
    joint above, below, bend;
} body_part;

#define RIGID(joint) joint, joint, joint

static const body_part middle[] = {
    {{PEBBLE, {0, 0.79F, 0}, {0.42F, 0.5F, 0.33F}, SUIT, {0, 0, 0}}, CHEST, HIPS, CHEST},
    {{BALL, {0, 0.83F, 0.155F}, {0.13F, 0.13F, 0.05F}, BRASS, {0, 0, 0}}, RIGID(CHEST)},
    {{PEBBLE, {0, 1.02F, 0}, {0.42F, 0.12F, 0.39F}, WOOL, {0, 0, 0}}, RIGID(CHEST)},
    {{LIMB, {0.07F, 1.04F, -0.2F}, {0.17F, 0.46F, 0.04F}, WOOL, {0, 0, 0}},
     SCARF,
     SCARF_TIP,
     SCARF_TIP},
    {{PEBBLE, {0, 1.27F, 0}, {0.58F, 0.45F, 0.48F}, SHELL, {0, 0, 0}}, RIGID(HEAD)},
    {{PEBBLE, {0, 1.265F, 0.16F}, {0.45F, 0.28F, 0.2F}, VISOR, {0, 0, 0}}, RIGID(HEAD)},
    {{POST, {0, 1.47F, 0}, {0.03F, 0.15F, 0.03F}, CLOVER, {0, 0, 0}}, RIGID(SPROUT)},
    {{BALL, {0, 1.66F, 0}, {0.1F, 0.13F, 0.035F}, CLOVER, {0, 0, 0}}, RIGID(SPROUT)},
};

/* Those on the left; the right ones mirror them. */
static const body_part paired[] = {
    {{BALL, {0.1F, 1.27F, 0.252F}, {0.075F, 0.12F, 0.03F}, GLOW, {0, 0, 0}}, RIGID(EYES)},
    {{BALL, {0.285F, 1.26F, 0}, {0.09F, 0.2F, 0.2F}, BRASS, {0, 0, 0}}, RIGID(HEAD)},
    {{BALL, {0.065F, 1.59F, 0}, {0.1F, 0.13F, 0.035F}, CLOVER, {0, 0, 75}}, RIGID(SPROUT)},
    {{BALL, {0.235F, 0.93F, 0}, {0.15F, 0.15F, 0.15F}, SHELL, {0, 0, 0}}, RIGID(SHOULDER)},
    {{LIMB, {0.24F, 0.94F, 0}, {0.085F, 0.38F, 0.085F}, RUBBER, {0, 0, 0}}, SHOULDER, ELBOW, ELBOW},
    {{BALL, {0.24F, 0.54F, 0}, {0.16F, 0.18F, 0.17F}, SHELL, {0, 0, 0}}, RIGID(ELBOW)},
    {{LIMB, {0.11F, 0.62F, 0}, {0.115F, 0.52F, 0.115F}, RUBBER, {0, 0, 0}}, THIGH, KNEE, KNEE},
    {{PEBBLE, {0.115F, 0.085F, 0.04F}, {0.18F, 0.17F, 0.29F}, WOOL, {0, 0, 0}}, RIGID(ANKLE)},
};

static joint twin_of(joint left)
{
    return left >= SHOULDER ? left + RIGHT : left;
}

static body_part mirror(body_part part)
{
    part.piece.at.x *= -1;
    part.piece.turn.z *= -1;
    part.above = twin_of(part.above);
    part.below = twin_of(part.below);
    return part;
}

static trf_result add_part(kit *body, body_part part)
{
    trf_context *ctx = body->ctx;
    trf_geometry geometry = kit_add(body, part.piece);
    uint32_t count = trf_geometry_get_vertex_count(ctx, geometry);
    float *joints, *weights;
    CHECKED(body->result);
    CHECKED(trf_geometry_set_attribute(ctx, geometry, TRF_ATTRIBUTE_SKIN_INDEX, 4, NULL));
    CHECKED(trf_geometry_set_attribute(ctx, geometry, TRF_ATTRIBUTE_SKIN_WEIGHT, 4, NULL));
    CHECKED(
        trf_geometry_edit_attribute(ctx, geometry, TRF_ATTRIBUTE_SKIN_INDEX, 0, count, &joints));
    CHECKED(
        trf_geometry_edit_attribute(ctx, geometry, TRF_ATTRIBUTE_SKIN_WEIGHT, 0, count, &weights));
    const float *points = trf_geometry_get_attribute(ctx, geometry, TRF_ATTRIBUTE_POSITION, NULL);
    for (uint32_t i = 0; i < count; i++) {
        float above = trf_smoothstep(points[3 * i + 1] - skeleton[part.bend].at.y, -BEND, BEND);
        ((trf_vec4 *)joints)[i] = (trf_vec4){(float)part.above, (float)part.below, 0, 0};
        ((trf_vec4 *)weights)[i] = (trf_vec4){above, 1 - above, 0, 0};
    }
    return TRF_OK;
}

static trf_result add_body(trf_context *ctx, trf_node model, trf_node *out_mesh)
{
    kit body = {.ctx = ctx};
    for (size_t i = 0; i < COUNT_OF(middle); i++) {
        CHECKED(add_part(&body, middle[i]));
    }
    for (size_t i = 0; i < COUNT_OF(paired); i++) {
        CHECKED(add_part(&body, paired[i]));
        CHECKED(add_part(&body, mirror(paired[i])));
    }
    trf_material_desc enamel = trf_material_desc_default(TRF_MATERIAL_PHONG);
    enamel.specular = trf_color_from_hex(0x383838);
    enamel.shininess = 50;
    trf_material material;
    CHECKED(create_paint(ctx, enamel, &material));
    CHECKED(kit_finish(&body, model, "Body", material, out_mesh));
    trf_material_release(ctx, material);
    return TRF_OK;
}

static trf_result add_skeleton(trf_context *ctx, trf_node model, trf_skin *out_skin)
{
    trf_node joints[JOINT_COUNT];
    for (int i = 0; i < JOINT_COUNT; i++) {
        CHECKED(trf_node_create(ctx, i == HIPS ? model : joints[skeleton[i].parent], &joints[i]));
        CHECKED(trf_node_set_name(ctx, joints[i], skeleton[i].name));
        CHECKED(trf_node_set_world_position(ctx, joints[i], skeleton[i].at));
    }
    return trf_skin_create(ctx, JOINT_COUNT, joints, NULL, out_skin);
}

trf_result create_demo_character(trf_context *ctx, trf_node parent, trf_node *out_model)
{
    trf_node mesh;
    trf_skin skin;
    CHECKED(trf_node_create(ctx, TRF_NO_NODE, out_model));
    CHECKED(trf_node_set_name(ctx, *out_model, "Sprig"));
    CHECKED(add_skeleton(ctx, *out_model, &skin));
    CHECKED(add_body(ctx, *out_model, &mesh));
    CHECKED(trf_mesh_set_skin(ctx, mesh, skin, TRF_BIND_ATTACHED, NULL));
    trf_skin_release(ctx, skin);
    CHECKED(trf_mesh_set_shadows(ctx, mesh, true, true));
    CHECKED(add_sprig_clips(ctx, *out_model));
    return trf_node_set_parent(ctx, *out_model, parent);
}
