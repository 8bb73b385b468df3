#include "demo.h"

#include "kit.h"

#include <trefoil/animation.h>

#define WAVE_SECONDS 0.62

/* A mixer leaves its last pose behind. */
static trf_result strike_pose(trf_context *ctx, trf_node model, const char *clip, double time)
{
    trf_mixer mixer;
    CHECKED(trf_mixer_create(ctx, model, &mixer));
    CHECKED(trf_mixer_play(ctx, mixer, clip));
    CHECKED(trf_mixer_update(ctx, mixer, time));
    trf_mixer_destroy(ctx, mixer);
    return TRF_OK;
}

static trf_result add_camera(trf_context *ctx, trf_node scene)
{
    trf_camera_desc lens = trf_camera_desc_default();
    lens.fov = trf_radians(46);
    lens.far_plane = 1000;
    trf_node camera;
    CHECKED(trf_camera_create(ctx, scene, &lens, &camera));
    CHECKED(trf_node_set_position(ctx, camera, trf_vec3_make(3.4F, 2.1F, -5.2F)));
    CHECKED(trf_node_look_at(ctx, camera, trf_vec3_make(-1.5F, 2.3F, 12)));
    return trf_node_set_name(ctx, camera, "camera");
}

trf_result create_demo(trf_context *ctx, trf_node *out_scene)
{
    trf_node character;
    CHECKED(create_demo_level(ctx, out_scene));
    CHECKED(create_demo_character(ctx, *out_scene, &character));
    CHECKED(trf_node_set_position(ctx, character, trf_vec3_make(0.1F, 0, 0.3F)));
    CHECKED(trf_node_rotate(ctx, character, trf_vec3_make(0, 1, 0), trf_radians(135)));
    CHECKED(strike_pose(ctx, character, "Wave", WAVE_SECONDS));
    return add_camera(ctx, *out_scene);
}
