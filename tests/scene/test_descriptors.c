/* Descriptors as a program built against an older or a newer header would pass them. */
#include "scene/props.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Exactly `size` bytes of a descriptor on the heap, where a sanitizer sees any access past them. */
static void *shorten(const void *desc, size_t size)
{
    uint32_t *old = memcpy(malloc(size), desc, size);
    *old = (uint32_t)size;
    return old;
}

static void init_writes_no_more_than_the_callers_struct(void **state)
{
    (void)state;
    trf_camera_desc lens;
    memset(&lens, 0xff, sizeof lens);
    trf_camera_desc_init(&lens, offsetof(trf_camera_desc, zoom));
    assert_int_equal(lens.struct_size, offsetof(trf_camera_desc, zoom));
    assert_near(lens.far_plane, 2000, 0);
    assert_true(isnan(lens.zoom));
}

static void an_older_camera_gets_defaults_and_is_read_back_short(void **state)
{
    trf_context *ctx = context_of(state);
    trf_camera_desc lens = trf_camera_desc_default();
    lens.near_plane = 3;
    lens.zoom = 5;
    void *old = shorten(&lens, offsetof(trf_camera_desc, zoom));
    trf_node camera = add_camera(ctx, TRF_NO_NODE, old);
    assert_ok(trf_camera_get_desc(ctx, camera, old));
    assert_ok(trf_camera_get_desc(ctx, camera, &lens));
    assert_near(lens.near_plane, 3, 0);
    assert_near(lens.zoom, 1, 0);
    assert_int_equal(*(uint32_t *)old, offsetof(trf_camera_desc, zoom));
    free(old);
}

static void older_lights_and_scenes_get_defaults(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node node;
    trf_light_desc light = trf_light_desc_default(TRF_LIGHT_POINT);
    light.decay = 0;
    void *old = shorten(&light, offsetof(trf_light_desc, decay));
    assert_ok(trf_light_create(ctx, TRF_NO_NODE, old, &node));
    assert_ok(trf_light_get_desc(ctx, node, old));
    assert_ok(trf_light_get_desc(ctx, node, &light));
    assert_int_equal(light.kind, TRF_LIGHT_POINT);
    assert_near(light.decay, 2, 0);
    free(old);

    trf_scene_desc scene = trf_scene_desc_default();
    scene.fog = TRF_FOG_LINEAR;
    scene.fog_far = 0;
    old = shorten(&scene, offsetof(trf_scene_desc, fog_far));
    assert_ok(trf_scene_create(ctx, old, &node));
    assert_ok(trf_scene_set_background(ctx, node, trf_color_make(1, 0, 0)));
    assert_ok(trf_scene_get_desc(ctx, node, old));
    assert_ok(trf_scene_get_desc(ctx, node, &scene));
    assert_int_equal(scene.fog, TRF_FOG_LINEAR);
    assert_near(scene.fog_far, 1000, 0);
    assert_near(scene.background_alpha, 1, 0);
    free(old);
}

static void older_materials_and_textures_get_defaults(void **state)
{
    trf_context *ctx = context_of(state);
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_PHONG);
    desc.shininess = 0;
    desc.map.id = UINT64_MAX;
    trf_material material;
    void *old = shorten(&desc, offsetof(trf_material_desc, shininess));
    assert_ok(trf_material_create(ctx, old, &material));
    assert_ok(trf_material_get_desc(ctx, material, old));
    assert_ok(trf_material_get_desc(ctx, material, &desc));
    assert_int_equal(desc.kind, TRF_MATERIAL_PHONG);
    assert_near(desc.shininess, 30, 0);
    free(old);

    trf_texture_desc sampling = trf_texture_desc_default();
    sampling.wrap_u = sampling.wrap_v = TRF_WRAP_REPEAT;
    trf_texture texture;
    old = shorten(&sampling, offsetof(trf_texture_desc, wrap_v));
    assert_ok(trf_texture_create(ctx, NULL, old, &texture));
    assert_ok(trf_texture_get_desc(ctx, texture, old));
    assert_ok(trf_texture_get_desc(ctx, texture, &sampling));
    assert_int_equal(sampling.wrap_u, TRF_WRAP_REPEAT);
    assert_int_equal(sampling.wrap_v, TRF_WRAP_CLAMP);
    free(old);
}

static void an_older_measure_is_filled_as_far_as_it_goes(void **state)
{
    trf_context *ctx = context_of(state);
    trf_measure measure = trf_measure_default();
    measure.struct_size = offsetof(trf_measure, triangles);
    assert_ok(trf_node_measure(ctx, add_triangle(ctx, TRF_NO_NODE), &measure));
    assert_xyz_near(measure.bounds.max, 1, 1, 0, 0);
    assert_int_equal(measure.triangles, 0);
}

static void a_newer_or_unset_descriptor_is_refused(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node camera = add_camera(ctx, TRF_NO_NODE, NULL);
    trf_camera_desc lens = {0};
    assert_refused(trf_camera_set_desc(ctx, camera, &lens));
    assert_contains(trf_context_get_error(ctx)->message, "struct_size");
    assert_refused(trf_camera_get_desc(ctx, camera, &lens));
    lens = trf_camera_desc_default();
    lens.struct_size += 4;
    assert_refused(trf_camera_set_desc(ctx, camera, &lens));
    assert_refused(trf_camera_get_desc(ctx, camera, &lens));
    assert_refused(trf_camera_get_desc(ctx, camera, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(init_writes_no_more_than_the_callers_struct),
        fixture_test(an_older_camera_gets_defaults_and_is_read_back_short),
        fixture_test(older_lights_and_scenes_get_defaults),
        fixture_test(older_materials_and_textures_get_defaults),
        fixture_test(an_older_measure_is_filled_as_far_as_it_goes),
        fixture_test(a_newer_or_unset_descriptor_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
