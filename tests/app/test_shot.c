#include "app/props.h"
#include "io/folder.h"

#include <string.h>

#define SIDE 32

typedef struct picture {
    uint8_t pixels[SIDE][SIDE][4];
} picture;

#define assert_pixel(pixel, r, g, b, a) assert_memory_equal((pixel), ((uint8_t[]){r, g, b, a}), 4)

static picture take_picture(trf_context *ctx, trf_node subject, const trf_shot_desc *desc)
{
    picture taken;
    trf_image *image;
    assert_ok(trf_node_save_picture(ctx, subject, "a.png", desc));
    assert_ok(trf_image_load(NULL, "a.png", &image, NULL));
    assert_true(trf_image_get_width(image) == SIDE && trf_image_get_height(image) == SIDE);
    memcpy(&taken, trf_image_get_pixels(image), sizeof taken);
    trf_image_destroy(image);
    return taken;
}

static void the_studio_lights_only_a_scene_that_has_no_light(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node cube = add_cube(ctx, TRF_NO_NODE);
    trf_shot_desc desc = small_shot();
    picture taken = take_picture(ctx, cube, &desc);
    assert_in_range(taken.pixels[18][10][1], 180, 254);
    assert_pixel(taken.pixels[0][0], 0, 0, 0, 0);

    trf_light_desc red = trf_light_desc_default(TRF_LIGHT_AMBIENT);
    red.color = trf_color_make(9, 0, 0);
    assert_ok(trf_light_create(ctx, TRF_NO_NODE, &red, &desc.stage));
    taken = take_picture(ctx, cube, &desc);
    assert_pixel(taken.pixels[18][10], 255, 0, 0, 255);
}

static void the_studio_turns_with_the_camera(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node cube = add_cube(ctx, TRF_NO_NODE);
    trf_shot_desc desc = small_shot();
    desc.eye = &(trf_vec3){0, 0, 5};
    picture front = take_picture(ctx, cube, &desc);
    desc.eye = &(trf_vec3){0, 0, -5};
    picture back = take_picture(ctx, cube, &desc);
    assert_true(front.pixels[16][16][1] > 180);
    assert_near(back.pixels[16][16][1], front.pixels[16][16][1], 1);
}

static void background_and_fog_are_the_stages_where_it_has_them(void **state)
{
    trf_context *ctx = context_of(state);
    trf_scene_desc foggy = trf_scene_desc_default();
    foggy.fog = TRF_FOG_EXPONENTIAL;
    foggy.fog_density = 100;
    foggy.fog_color = trf_color_make(0, 1, 0);
    trf_node scene = add_scene(ctx, NULL);
    add_cube(ctx, scene);
    assert_ok(trf_scene_set_background(ctx, scene, trf_color_make(1, 0, 0)));
    trf_shot_desc desc = small_shot();
    desc.stage = add_scene(ctx, &foggy);
    picture taken = take_picture(ctx, scene, &desc);
    assert_pixel(taken.pixels[0][0], 255, 0, 0, 255);
    assert_pixel(taken.pixels[16][16], 0, 255, 0, 255);

    assert_ok(trf_scene_set_background(ctx, desc.stage, trf_color_make(0, 0, 1)));
    taken = take_picture(ctx, scene, &desc);
    assert_pixel(taken.pixels[0][0], 0, 0, 255, 255);

    desc.background = &(trf_color){1, 1, 0};
    taken = take_picture(ctx, scene, &desc);
    assert_pixel(taken.pixels[0][0], 255, 255, 0, 255);
}

typedef struct setting {
    trf_node tree, first, subject, last;
    trf_shot_desc desc;
    uint32_t nodes, resources;
} setting;

static void arrange(fixture *fix, void *user)
{
    setting *set = user;
    set->tree = add_cube(fix->ctx, TRF_NO_NODE);
    set->first = add_cube(fix->ctx, set->tree);
    set->subject = add_cube(fix->ctx, set->tree);
    set->last = add_cube(fix->ctx, set->tree);
    set->desc = small_shot();
    set->desc.up = trf_vec3_make(0, 0, 1);
    set->desc.ignore_lights = true;
    assert_ok(trf_light_create(fix->ctx, set->first, NULL, &(trf_node){0}));
    set->desc.stage = add_scene(fix->ctx, NULL);
    set->nodes = trf_nodes_get_count(fix->ctx);
    set->resources = trf_context_get_resource_count(fix->ctx);
}

static void assert_as_arranged(const trf_context *ctx, const setting *set)
{
    assert_int_equal(trf_nodes_get_count(ctx), set->nodes);
    assert_int_equal(trf_context_get_resource_count(ctx), set->resources);
    assert_int_equal(trf_node_get_parent(ctx, set->tree).id, 0);
    assert_int_equal(trf_node_get_parent(ctx, set->desc.stage).id, 0);
    assert_int_equal(trf_node_get_next_sibling(ctx, set->first).id, set->subject.id);
    assert_int_equal(trf_node_get_next_sibling(ctx, set->subject).id, set->last.id);
}

static trf_result set_up_and_destroy(fixture *fix, void *user)
{
    const setting *set = user;
    trf_shot *shot;
    trf_result result = trf_shot_create(fix->ctx, set->subject, &set->desc, &shot);
    assert_true((result == TRF_OK) == (shot != NULL));
    trf_shot_destroy(shot);
    assert_as_arranged(fix->ctx, set);
    return result;
}

static void the_scene_is_left_as_it_was_whichever_allocation_fails(void **state)
{
    (void)state;
    setting set;
    fail_each_allocation(arrange, set_up_and_destroy, &set);
}

static trf_result give_up(trf_context *ctx, uint32_t frame, void *user)
{
    (void)ctx, (void)user;
    return frame == 1 ? TRF_ERROR_CANCELLED : TRF_OK;
}

static void bad_options_are_refused_and_change_nothing(void **state)
{
    trf_context *ctx = context_of(state);
    setting set;
    arrange(*state, &set);
    trf_vec3 origin = {0, 0, 0}, nowhere = {NAN, 0, 0};
    trf_shot_desc bad[10];
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        bad[i] = set.desc;
    }
    bad[0].width = 0;
    bad[1].frames = 0;
    bad[2].stage = set.tree;
    bad[3].stage = set.last;
    bad[4].eye = &origin;
    bad[5].target = &nowhere;
    bad[6].fov = -1;
    bad[7].near_plane = bad[7].far_plane = 1;
    bad[8].eye = &(trf_vec3){0, 0, 9};
    bad[8].camera = set.last;
    bad[9].struct_size = 0;
    trf_shot *shot;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_equal(trf_shot_create(ctx, set.subject, &bad[i], &shot),
                         TRF_ERROR_INVALID_ARGUMENT);
    }
    assert_int_equal(trf_shot_create(ctx, TRF_NO_NODE, NULL, &shot), TRF_ERROR_INVALID_HANDLE);
    assert_int_equal(trf_node_save_picture(ctx, set.subject, "nowhere/a.png", &set.desc),
                     TRF_ERROR_IO);
    assert_contains(trf_context_get_error(ctx)->message, "nowhere/a.png");
    set.desc.frames = 3;
    set.desc.pose = give_up;
    assert_int_equal(trf_shot_create(ctx, set.subject, &set.desc, &shot), TRF_ERROR_CANCELLED);
    assert_as_arranged(ctx, &set);
}

static void a_shot_outlives_its_subject(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node cube = add_cube(ctx, TRF_NO_NODE);
    trf_shot *shot;
    assert_ok(trf_shot_create(ctx, cube, NULL, &shot));
    assert_ok(trf_node_destroy(ctx, cube));
    trf_shot_destroy(shot);
    assert_int_equal(trf_nodes_get_count(ctx), 0);
}

static void an_empty_scene_gives_an_empty_picture(void **state)
{
    trf_context *ctx = context_of(state);
    trf_shot_desc desc = small_shot();
    picture taken = take_picture(ctx, add_scene(ctx, NULL), &desc);
    assert_memory_equal(&taken, &(picture){0}, sizeof taken);
}

static void ignored_lights_give_way_to_the_studio_and_come_back(void **state)
{
    trf_context *ctx = context_of(state);
    trf_light_desc red = trf_light_desc_default(TRF_LIGHT_AMBIENT);
    red.color = trf_color_make(9, 0, 0);
    trf_node light;
    assert_ok(trf_light_create(ctx, TRF_NO_NODE, &red, &light));
    trf_node cube = add_cube(ctx, TRF_NO_NODE);
    trf_shot_desc desc = small_shot();
    picture unlit = take_picture(ctx, cube, &desc);
    assert_ok(trf_node_set_parent(ctx, cube, light));
    desc.ignore_lights = true;
    picture taken = take_picture(ctx, light, &desc);
    assert_memory_equal(&taken, &unlit, sizeof taken);
    desc.ignore_lights = false;
    taken = take_picture(ctx, light, &desc);
    assert_pixel(taken.pixels[18][10], 255, 0, 0, 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(the_studio_lights_only_a_scene_that_has_no_light),
        folder_test(the_studio_turns_with_the_camera),
        folder_test(background_and_fog_are_the_stages_where_it_has_them),
        cmocka_unit_test(the_scene_is_left_as_it_was_whichever_allocation_fails),
        folder_test(bad_options_are_refused_and_change_nothing),
        fixture_test(a_shot_outlives_its_subject),
        folder_test(an_empty_scene_gives_an_empty_picture),
        folder_test(ignored_lights_give_way_to_the_studio_and_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
