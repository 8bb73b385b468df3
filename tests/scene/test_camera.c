#include "scene/props.h"

#include <math.h>

static trf_camera_desc lens_of(const trf_context *ctx, trf_node camera)
{
    trf_camera_desc lens = trf_camera_desc_default();
    assert_ok(trf_camera_get_desc(ctx, camera, &lens));
    return lens;
}

/* At (0, 0, 5), seeing 90 degrees up and down, twice as wide, from 1 to 9 away. */
static trf_node add_wide_camera(trf_context *ctx)
{
    trf_camera_desc lens = trf_camera_desc_default();
    lens.fov = TRF_PI / 2;
    lens.aspect = 2;
    lens.near_plane = 1;
    lens.far_plane = 9;
    trf_node camera = add_camera(ctx, TRF_NO_NODE, &lens);
    assert_ok(trf_node_set_position(ctx, camera, XYZ(0, 0, 5)));
    return camera;
}

static void points_and_pixels_map_to_the_view_whatever_the_cameras_scale(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node camera = add_wide_camera(ctx);
    assert_ok(trf_node_set_scale(ctx, camera, XYZ(2, 3, 4)));
    assert_xyz_near(trf_camera_project(ctx, camera, XYZ(2, -1, 4)), 1, -1, -1, 1e-6);
    assert_xyz_near(trf_camera_unproject(ctx, camera, XYZ(-1, 1, 1)), -18, 9, -4, 1e-4);

    trf_ray ray =
        trf_camera_get_pixel_ray(ctx, camera, trf_vec2_make(0, 0), trf_vec2_make(200, 100));
    assert_xyz_near(ray.origin, 0, 0, 5, 0);
    assert_xyz_near(ray.direction, -2 / sqrt(6), 1 / sqrt(6), -1 / sqrt(6), 1e-6);
}

static void a_projection_matrix_holds_until_the_lens_changes(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node camera = add_camera(ctx, TRF_NO_NODE, NULL);
    trf_mat4 matrix = trf_mat4_frustum(-1, 3, -2, 0, 1, 10);
    assert_ok(trf_camera_set_projection_matrix(ctx, camera, matrix));
    assert_matrix_near(trf_camera_get_projection_matrix(ctx, camera), matrix, 0);
    assert_matrix_near(
        trf_mat4_multiply(matrix, trf_camera_get_inverse_projection_matrix(ctx, camera)),
        trf_mat4_identity(), 1e-6);

    trf_camera_desc lens = lens_of(ctx, camera);
    assert_near(lens.shift.x, 0.5, 1e-6);
    assert_near(lens.shift.y, -1, 1e-6);
    assert_ok(trf_camera_set_desc(ctx, camera, &lens));
    assert_matrix_near(trf_camera_get_projection_matrix(ctx, camera), matrix, 1e-6);

    assert_ok(trf_camera_set_aspect(ctx, camera, 4));
    assert_near(trf_camera_get_projection_matrix(ctx, camera).m[0], 0.25, 1e-6);
}

static void the_far_plane_may_be_endless_or_very_far(void **state)
{
    trf_context *ctx = context_of(state);
    trf_camera_desc lens = trf_camera_desc_default();
    lens.near_plane = 0.001F;
    lens.far_plane = 10000;
    trf_node camera = add_camera(ctx, TRF_NO_NODE, &lens);
    assert_true(trf_frustum_contains_point(trf_camera_get_frustum(ctx, camera), XYZ(0, 0, -9999)));
    assert_false(
        trf_frustum_contains_point(trf_camera_get_frustum(ctx, camera), XYZ(0, 0, -10001)));

    lens.far_plane = INFINITY;
    assert_ok(trf_camera_set_desc(ctx, camera, &lens));
    assert_true(trf_frustum_contains_point(trf_camera_get_frustum(ctx, camera), XYZ(0, 0, -1e20)));
    assert_ok(trf_camera_set_projection_matrix(ctx, camera,
                                               trf_camera_get_projection_matrix(ctx, camera)));
    assert_true(lens_of(ctx, camera).far_plane == INFINITY);
    assert_true(trf_frustum_contains_point(trf_camera_get_frustum(ctx, camera), XYZ(0, 0, -1e20)));
}

static void a_lens_that_shows_nothing_is_refused(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node camera = add_wide_camera(ctx);
    uint64_t before = fingerprint(ctx, camera);
    trf_camera_desc lens;
    const struct {
        trf_projection projection;
        float value;
        float *field;
    } faults[] = {
        {TRF_PROJECTION_PERSPECTIVE, 0, &lens.near_plane},
        {TRF_PROJECTION_PERSPECTIVE, 0.1F, &lens.far_plane},
        {TRF_PROJECTION_PERSPECTIVE, 50, &lens.fov},
        {TRF_PROJECTION_PERSPECTIVE, INFINITY, &lens.aspect},
        {TRF_PROJECTION_PERSPECTIVE, NAN, &lens.shift.x},
        {TRF_PROJECTION_ORTHOGRAPHIC, 0, &lens.zoom},
        {TRF_PROJECTION_ORTHOGRAPHIC, 1, &lens.left},
        {TRF_PROJECTION_ORTHOGRAPHIC, NAN, &lens.top},
        {TRF_PROJECTION_ORTHOGRAPHIC, INFINITY, &lens.far_plane},
        {(trf_projection)2, 1, &lens.zoom},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        lens = trf_camera_desc_default();
        lens.projection = faults[i].projection;
        *faults[i].field = faults[i].value;
        assert_refused(trf_camera_set_desc(ctx, camera, &lens));
    }
    assert_refused(trf_camera_set_projection_matrix(ctx, camera, (trf_mat4){{0}}));
    assert_refused(trf_camera_set_view_matrix(ctx, camera, trf_mat4_from_scale(XYZ(1, 0, 1))));
    assert_int_equal(fingerprint(ctx, camera), before);
}

/* The box in NDC around what a subject draws. */
static trf_box3 projected_bounds(trf_context *ctx, trf_node camera, trf_node subject)
{
    drawing drawn = draw(ctx, subject);
    trf_box3 box = trf_box3_empty();
    for (uint32_t i = 0; i < drawn.count; i++) {
        box = trf_box3_expand(box, trf_camera_project(ctx, camera, drawn.positions[i]));
    }
    return box;
}

static trf_camera_desc random_lens(rng *random)
{
    trf_camera_desc lens = trf_camera_desc_default();
    lens.projection = (trf_projection)rng_below(random, 2);
    lens.fov = rng_between(random, 0.2F, 1.4F);
    lens.aspect = rng_between(random, 0.4F, 2.5F);
    lens.zoom = rng_between(random, 1, 2);
    lens.shift.x = rng_between(random, -0.3F, 0.3F);
    lens.right = rng_between(random, 0, 4);
    return lens;
}

static void a_framed_subject_of_any_size_nearly_fills_the_view(void **state)
{
    trf_context *ctx = context_of(state);
    rng random = {4};
    for (int round = 0; round < 300; round++) {
        float size = powf(10, rng_between(&random, -4, 5));
        trf_vec3 points[30];
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            points[i] = random_vector(&random, -size, size);
        }
        trf_node subject = add_vertices(ctx, TRF_NO_NODE, COUNT_OF(points), points);
        assert_ok(trf_node_set_position(ctx, subject, random_vector(&random, 0, 100 * size)));
        trf_node crane = add_group(ctx, TRF_NO_NODE, "");
        assert_ok(trf_node_set_rotation(ctx, crane, random_rotation(&random)));
        trf_camera_desc lens = random_lens(&random);
        trf_node camera = add_camera(ctx, crane, &lens);
        trf_vec3 ahead = trf_node_get_world_direction(ctx, camera);

        assert_ok(trf_camera_frame(ctx, camera, subject));

        trf_box3 seen = projected_bounds(ctx, camera, subject);
        assert_true(
            trf_box3_contains_box((trf_box3){{-0.98F, -0.98F, -1}, {0.98F, 0.98F, 1}}, seen));
        assert_true(fmaxf(trf_box3_size(seen).x, trf_box3_size(seen).y) > 1.5F);
        assert_xyz_near(trf_node_get_world_direction(ctx, camera), ahead.x, ahead.y, ahead.z, 1e-6);
        trf_camera_desc after = lens_of(ctx, camera);
        assert_near((after.right - after.left) / (after.top - after.bottom), (lens.right + 1) / 2,
                    1e-5);
    }
}

static void a_point_a_line_seen_end_on_and_nothing_can_be_framed(void **state)
{
    trf_context *ctx = context_of(state);
    const trf_vec3 points[] = {{3, 4, 5}, {3, 4, -20}};
    trf_camera_desc lens = trf_camera_desc_default();
    for (uint32_t round = 0; round < 6; round++) {
        lens.projection = (trf_projection)(round % 2);
        uint32_t count = round / 2;
        trf_node camera = add_camera(ctx, TRF_NO_NODE, &lens);
        trf_node subject = add_vertices(ctx, TRF_NO_NODE, count, points);
        assert_ok(trf_mesh_set_topology(ctx, subject, TRF_TOPOLOGY_POINTS));
        assert_ok(trf_camera_frame(ctx, camera, subject));
        trf_frustum frustum = trf_camera_get_frustum(ctx, camera);
        assert_true(trf_frustum_contains_point(frustum, count ? points[0] : XYZ(0.5, 0.5, 0.5)));
        assert_true(count < 2 || trf_frustum_contains_point(frustum, points[1]));
    }
}

static void framing_moves_a_camera_whose_auto_update_is_off(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node subject = add_triangle(ctx, TRF_NO_NODE);
    trf_node cameras[] = {add_wide_camera(ctx), add_wide_camera(ctx)};
    assert_ok(trf_node_set_auto_update(ctx, cameras[1], false));
    assert_ok(trf_camera_frame(ctx, cameras[0], subject));
    assert_ok(trf_camera_frame(ctx, cameras[1], subject));
    assert_matrix_near(trf_camera_get_view_matrix(ctx, cameras[1]),
                       trf_camera_get_view_matrix(ctx, cameras[0]), 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(points_and_pixels_map_to_the_view_whatever_the_cameras_scale),
        fixture_test(a_projection_matrix_holds_until_the_lens_changes),
        fixture_test(the_far_plane_may_be_endless_or_very_far),
        fixture_test(a_lens_that_shows_nothing_is_refused),
        fixture_test(a_framed_subject_of_any_size_nearly_fills_the_view),
        fixture_test(a_point_a_line_seen_end_on_and_nothing_can_be_framed),
        fixture_test(framing_moves_a_camera_whose_auto_update_is_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
