#include "support/blocks.h"

#include <trefoil/app.h>
#include <trefoil/scene.h>

#include <math.h>

static trf_node scene_with(trf_context *ctx, const trf_daylight_desc *weather)
{
    trf_node scene;
    assert_ok(trf_scene_create(ctx, NULL, &scene));
    assert_ok(trf_scene_add_daylight(ctx, scene, weather));
    return scene;
}

/* The middle pixel of a narrow view, as 0xRRGGBB. */
static uint32_t look(trf_context *ctx, trf_renderer *renderer, trf_node scene, trf_vec3 eye,
                     trf_vec3 direction)
{
    trf_camera_desc lens = trf_camera_desc_default();
    lens.fov = trf_radians(20);
    trf_render_target_desc shape = trf_render_target_desc_default();
    shape.width = shape.height = 33;
    shape.samples = 1;
    trf_node camera;
    trf_render_target target;
    assert_ok(trf_camera_create(ctx, TRF_NO_NODE, &lens, &camera));
    assert_ok(trf_node_set_position(ctx, camera, eye));
    assert_ok(trf_node_look_at(ctx, camera, trf_vec3_add(eye, direction)));
    assert_ok(trf_render_target_create(ctx, &shape, &target));
    assert_ok(trf_renderer_draw(renderer, scene, camera, target, NULL));
    uint8_t pixels[33][33][4];
    assert_ok(trf_renderer_read_pixels(renderer, target, sizeof pixels, pixels));
    const uint8_t *middle = pixels[16][16];
    return (uint32_t)(middle[0] << 16 | middle[1] << 8 | middle[2]);
}

static void the_sun_is_painted_where_the_shadows_say_it_is(void **state)
{
    trf_context *ctx = context_of(state);
    trf_renderer *renderer;
    assert_ok(trf_renderer_create(ctx, NULL, &renderer));
    const trf_vec3 suns[] = {{3, 2, 1}, {-3, 2, 1}, {1, 2, 3}, {1, 2, -3}, {1, 3, 2}};
    for (size_t i = 0; i < COUNT_OF(suns); i++) {
        trf_daylight_desc weather = trf_daylight_desc_default();
        trf_vec3 sun = weather.sun_direction = suns[i];
        weather.clouds = 0;
        weather.sun_color = trf_color_make(1, 1, 1);
        trf_node scene = scene_with(ctx, &weather);
        const trf_vec3 eye = {0, 1, 0};
        assert_int_equal(look(ctx, renderer, scene, eye, sun), 0xffffff);
        assert_true(look(ctx, renderer, scene, eye, (trf_vec3){-sun.x, sun.y, sun.z}) < 0x900000);
        assert_int_equal(look(ctx, renderer, scene, eye, (trf_vec3){1, -1, 0}),
                         trf_color_to_hex(weather.horizon_color));

        // A box between the sun and the origin.
        add_block(ctx, scene, (trf_vec3){-9, -1, -9}, (trf_vec3){9, 0, 9});
        uint32_t lit = look(ctx, renderer, scene, (trf_vec3){0, 1, 1}, (trf_vec3){0, -1, -1});
        add_block(ctx, scene, trf_vec3_sub(sun, (trf_vec3){0.5F, 0.5F, 0.5F}),
                  trf_vec3_add(sun, (trf_vec3){0.5F, 0.5F, 0.5F}));
        assert_ok(trf_node_set_shadows(ctx, scene, true, true));
        uint32_t shaded = look(ctx, renderer, scene, (trf_vec3){0, 1, 1}, (trf_vec3){0, -1, -1});
        assert_in_range(shaded >> 16, 100, (lit >> 16) - 30);
    }
    trf_renderer_destroy(renderer);
}

static void a_scene_can_keep_its_own_backdrop(void **state)
{
    trf_context *ctx = context_of(state);
    trf_daylight_desc weather = trf_daylight_desc_default();
    weather.paints_sky = false;
    trf_node scene = scene_with(ctx, &weather);
    trf_scene_desc look = trf_scene_desc_default();
    assert_ok(trf_scene_get_desc(ctx, scene, &look));
    assert_int_equal(look.background_map.id, 0);
    assert_int_equal(look.fog, TRF_FOG_NONE);
    assert_int_equal(trf_node_get_kind(ctx, trf_node_find(ctx, scene, "sun")), TRF_NODE_LIGHT);
}

static void bad_weather_is_refused_and_adds_nothing(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node scene;
    assert_ok(trf_scene_create(ctx, NULL, &scene));
    trf_daylight_desc bad[7];
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        bad[i] = trf_daylight_desc_default();
    }
    bad[0].sun_direction = trf_vec3_make(0, 0, 0);
    bad[1].sun_direction.x = INFINITY;
    bad[2].clouds = 1.5F;
    bad[3].visibility = NAN;
    bad[4].sky_intensity = NAN;
    bad[5].zenith_color.g = NAN;
    bad[6].shadow_map_size = 0;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_equal(trf_scene_add_daylight(ctx, scene, &bad[i]), TRF_ERROR_INVALID_ARGUMENT);
        assert_int_equal(trf_nodes_get_count(ctx), 1);
    }
    assert_int_equal(trf_scene_add_daylight(ctx, TRF_NO_NODE, NULL), TRF_ERROR_INVALID_HANDLE);
}

static void prepare_scene(fixture *fix, void *scene)
{
    assert_ok(trf_scene_create(fix->ctx, NULL, scene));
}

static trf_result add_clear_daylight(fixture *fix, void *scene)
{
    trf_daylight_desc weather = trf_daylight_desc_default();
    weather.clouds = 0;
    trf_result result = trf_scene_add_daylight(fix->ctx, *(trf_node *)scene, &weather);
    assert_true(result == TRF_OK || trf_nodes_get_count(fix->ctx) == 1);
    return result;
}

static void running_out_of_memory_adds_nothing(void **state)
{
    (void)state;
    trf_node scene;
    fail_each_allocation(prepare_scene, add_clear_daylight, &scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(the_sun_is_painted_where_the_shadows_say_it_is),
        fixture_test(a_scene_can_keep_its_own_backdrop),
        fixture_test(bad_weather_is_refused_and_adds_nothing),
        cmocka_unit_test(running_out_of_memory_adds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
