#include "support/fixture.h"

#include <trefoil/app.h>
#include <trefoil/scene.h>

#include <math.h>
#include <string.h>

static trf_node scene_with(trf_context *ctx, const trf_daylight_desc *weather)
{
    trf_node scene;
    assert_ok(trf_scene_create(ctx, NULL, &scene));
    assert_ok(trf_scene_add_daylight(ctx, scene, weather));
    return scene;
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
        fixture_test(a_scene_can_keep_its_own_backdrop),
        fixture_test(bad_weather_is_refused_and_adds_nothing),
        cmocka_unit_test(running_out_of_memory_adds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
