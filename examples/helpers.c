/* Draws one of each kind of helper: helpers OUT.png */
#include <trefoil/trefoil.h>

#include <stdio.h>

static bool add_shapes(trf_context *ctx, trf_node helper)
{
    trf_box3 box = {{-3.6F, 0, 1.6F}, {-2.4F, 1.2F, 2.8F}};
    trf_capsule capsule = {{3, 0.4F, 2.4F}, {3, 1.4F, 2.4F}, 0.4F};
    return !(trf_helper_add_grid(ctx, helper, 10, 10, trf_color_from_hex(0x69748a),
                                 trf_color_from_hex(0x39414f)) ||
             trf_helper_add_axes(ctx, helper, 1.5F) ||
             trf_helper_add_box(ctx, helper, box, trf_color_from_hex(0xffff00)) ||
             trf_helper_add_capsule(ctx, helper, capsule, trf_color_from_hex(0x6fd08c)) ||
             trf_helper_add_arrow(ctx, helper, trf_vec3_make(-1, 0, 4),
                                  trf_vec3_make(2.5F, 1, -0.5F), trf_color_from_hex(0xff70c0)));
}

static bool add_light(trf_context *ctx, trf_node helper, trf_light_kind kind, trf_vec3 position)
{
    trf_light_desc desc = trf_light_desc_default(kind);
    desc.color = trf_color_from_hex(kind == TRF_LIGHT_HEMISPHERE ? 0x70b8ff : 0xffe2a8);
    desc.ground_color = trf_color_from_hex(0xb06a30);
    desc.angle = 0.25F;
    desc.distance = 2.5F;
    trf_node light;
    return !(trf_light_create(ctx, TRF_NO_NODE, &desc, &light) ||
             trf_node_set_position(ctx, light, position) ||
             trf_helper_add_light(ctx, helper, light, 0.4F));
}

static bool add_camera(trf_context *ctx, trf_node helper)
{
    trf_camera_desc lens = trf_camera_desc_default();
    lens.aspect = 1.5F;
    lens.near_plane = 0.6F;
    lens.far_plane = 2;
    trf_node camera;
    return !(trf_camera_create(ctx, TRF_NO_NODE, &lens, &camera) ||
             trf_node_set_position(ctx, camera, trf_vec3_make(-4.8F, 1, -1)) ||
             trf_node_look_at(ctx, camera, trf_vec3_make(0, 1, -3)) ||
             trf_helper_add_camera(ctx, helper, camera));
}

static bool add_skeleton(trf_context *ctx, trf_node helper)
{
    static const struct {
        int parent;
        trf_vec3 offset;
    } bones[] = {
        {0, {3.6F, 1, -2}},      {0, {0, 0.6F, 0}},       {1, {0, 0.35F, 0}},
        {1, {0.4F, -0.2F, 0}},   {3, {0.3F, 0.3F, 0}},    {1, {-0.35F, -0.3F, 0}},
        {5, {-0.1F, -0.35F, 0}}, {0, {0.25F, -0.5F, 0}},  {7, {0, -0.5F, 0}},
        {0, {-0.2F, -0.5F, 0}},  {9, {-0.15F, -0.5F, 0}},
    };
    trf_node joints[sizeof bones / sizeof *bones] = {{0}};
    for (size_t i = 0; i < sizeof bones / sizeof *bones; i++) {
        if (trf_node_create(ctx, joints[bones[i].parent], &joints[i]) ||
            trf_node_set_position(ctx, joints[i], bones[i].offset)) {
            return false;
        }
    }
    return !trf_helper_add_skeleton(ctx, helper, joints[0]);
}

static bool save_picture(trf_context *ctx, trf_node scene, const char *path)
{
    trf_shot_desc shot = trf_shot_desc_default();
    shot.width = 800;
    shot.height = 400;
    return !(trf_camera_create(ctx, scene, NULL, &shot.camera) ||
             trf_node_set_position(ctx, shot.camera, trf_vec3_make(1, 4, 8.2F)) ||
             trf_node_look_at(ctx, shot.camera, trf_vec3_make(0, 0.7F, 0.5F)) ||
             trf_node_save_picture(ctx, scene, path, &shot));
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: helpers OUT.png\n", stderr);
        return 2;
    }
    trf_context *ctx;
    trf_node scene, helper;
    bool done = !(trf_context_create(NULL, &ctx) || trf_scene_create(ctx, NULL, &scene) ||
                  trf_scene_set_background(ctx, scene, trf_color_from_hex(0x1b2029)) ||
                  trf_helper_create(ctx, scene, TRF_HELPER_IN_SCENE, &helper)) &&
                add_shapes(ctx, helper) && add_camera(ctx, helper) && add_skeleton(ctx, helper) &&
                add_light(ctx, helper, TRF_LIGHT_DIRECTIONAL, trf_vec3_make(-2, 3.6F, -1)) &&
                add_light(ctx, helper, TRF_LIGHT_SPOT, trf_vec3_make(2.6F, 3.8F, -0.5F)) &&
                add_light(ctx, helper, TRF_LIGHT_POINT, trf_vec3_make(5, 2.8F, 0)) &&
                add_light(ctx, helper, TRF_LIGHT_HEMISPHERE, trf_vec3_make(0, 3.4F, 0)) &&
                save_picture(ctx, scene, argv[1]);
    if (!done) {
        fprintf(stderr, "%s\n", trf_context_get_error(ctx)->message);
    }
    trf_context_destroy(ctx);
    return !done;
}
