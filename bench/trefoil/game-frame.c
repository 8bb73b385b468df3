/* Draws whole frames of a character that runs through a level, under a sun that casts shadows. */
#include "support/view.h"

static view stage;
static trf_node runner;
static trf_mixer mixer;

static void add_lights(void)
{
    trf_light_desc desc = trf_light_desc_default(TRF_LIGHT_DIRECTIONAL);
    desc.intensity = 2.5F;
    desc.cast_shadow = true;
    desc.shadow_map_size = 2048;
    desc.shadow_near = 1;
    desc.shadow_far = 120;
    desc.shadow_box_min = trf_vec2_make(-36, -36);
    desc.shadow_box_max = trf_vec2_make(36, 36);
    trf_node sun;
    check(trf_light_create(ctx, stage.scene, &desc, &sun));
    check(trf_node_set_position(ctx, sun, trf_vec3_make(20, 50, -25)));

    desc = trf_light_desc_default(TRF_LIGHT_HEMISPHERE);
    desc.ground_color = trf_color_from_hex(0x807060);
    desc.intensity = 1.5F;
    trf_node sky;
    check(trf_light_create(ctx, stage.scene, &desc, &sky));
}

static void set_lens(void)
{
    trf_camera_desc lens = trf_camera_desc_default();
    lens.fov = trf_radians(70);
    lens.far_plane = 1000;
    check(trf_camera_set_desc(ctx, stage.camera, &lens));
    view_reshape(&stage, 1280, 720, 4);
}

static void step(uint32_t number)
{
    float z = -19 + (float)(number % 30) / 10;
    check(trf_node_set_position(ctx, runner, trf_vec3_make(-5, 0, z)));
    check(trf_node_set_position(ctx, stage.camera, trf_vec3_make(-5, 2.85F, z - 5)));
    check(trf_node_look_at(ctx, stage.camera, trf_vec3_make(-5, 0.85F, z)));
    check(trf_mixer_update(ctx, mixer, 1.0 / 60));
    view_draw(&stage);
}

static void answer(void)
{
    view_put_picture(&stage);
}

int main(int argc, char **argv)
{
    start(argc, 2, "game-frame LEVEL CHARACTER");
    stage = view_create(NULL, trf_vec3_make(0, 0, 1));
    set_lens();
    add_lights();
    view_load(&stage, argv[1]);
    check(trf_node_load(ctx, stage.scene, argv[2], NULL, &runner));
    check(trf_node_set_scale(ctx, runner, trf_vec3_make(0.5F, 0.5F, 0.5F)));
    check(trf_mixer_create(ctx, runner, &mixer));
    check(trf_mixer_play(ctx, mixer, "Running"));
    return serve((work){.step = step, .answer = answer});
}
