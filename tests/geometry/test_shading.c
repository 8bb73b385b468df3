/* Normals and tangents that are worked out from triangles. */
#include "geometry/mesh_checks.h"

#include <math.h>

static void shared_vertices_are_smooth_and_weighted_by_area(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry_desc desc = trf_geometry_desc_default();
    desc.vertex_count = 5;
    desc.positions = (const float[]){0, 0, 0, 1, 0, 0, 0, 3, 0, 0, 0, 4, 9, 9, 9};
    desc.index_count = 6;
    desc.indices = (const uint32_t[]){0, 1, 2, 0, 3, 1};
    trf_geometry hinge;
    assert_ok(trf_geometry_create(ctx, &desc, &hinge));
    assert_ok(trf_geometry_compute_normals(ctx, hinge));
    const trf_vec3 *normals = mesh_view_of(ctx, hinge).normals;
    assert_xyz_near(normals[0], 0, 0.8, 0.6, 1e-6);
    assert_xyz_near(normals[2], 0, 0, 1, 0);
    assert_xyz_near(normals[4], 0, 1, 0, 0);
}

static void smooth_normals_cross_seams_with_or_without_indices(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry spheres[2];
    assert_ok(trf_geometry_create_sphere(ctx, NULL, &spheres[0]));
    assert_ok(trf_geometry_to_flat_normals(ctx, spheres[0], &spheres[1]));
    for (size_t i = 0; i < COUNT_OF(spheres); i++) {
        assert_ok(trf_geometry_compute_smooth_normals(ctx, spheres[i]));
        mesh_view mesh = mesh_view_of(ctx, spheres[i]);
        for (uint32_t vertex = 0; vertex < mesh.vertex_count; vertex++) {
            trf_vec3 spoke = mesh.positions[vertex];
            assert_xyz_near(mesh.normals[vertex], spoke.x, spoke.y, spoke.z, 0.06);
            if (spoke.y == 0 || fabsf(spoke.y) == 1) {
                assert_xyz_near(mesh.normals[vertex], spoke.x, spoke.y, spoke.z, 2e-3);
            }
        }
    }
}

static void a_creased_cylinder_has_a_round_side_and_flat_caps_at_any_size(void **state)
{
    trf_context *ctx = context_of(state);
    const float sizes[] = {1e-4f, 1, 1e25f};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        trf_cylinder_desc desc = trf_cylinder_desc_default();
        desc.radius_top = desc.radius_bottom = desc.height = sizes[i];
        trf_geometry cylinder, wanted, creased, flat;
        assert_ok(trf_geometry_create_cylinder(ctx, &desc, &cylinder));
        assert_ok(trf_geometry_to_non_indexed(ctx, cylinder, &wanted));
        assert_ok(trf_geometry_to_creased_normals(ctx, cylinder, TRF_PI / 3, &creased));
        mesh_view mesh = mesh_view_of(ctx, creased);
        assert_floats_near(&mesh.normals->x, &mesh_view_of(ctx, wanted).normals->x,
                           3 * mesh.vertex_count, 0.04);

        assert_ok(trf_geometry_to_creased_normals(ctx, cylinder, 0, &creased));
        assert_ok(trf_geometry_to_flat_normals(ctx, cylinder, &flat));
        assert_floats_near(&mesh_view_of(ctx, creased).normals->x,
                           &mesh_view_of(ctx, flat).normals->x, 3 * mesh.vertex_count, 1e-6);
        assert_int_equal(trf_geometry_to_creased_normals(ctx, cylinder, NAN, &creased),
                         TRF_ERROR_INVALID_ARGUMENT);
    }
}

static void a_large_fan_is_creased_as_by_comparing_every_pair(void **state)
{
    enum {
        TRIANGLES = 700
    };
    trf_context *ctx = context_of(state);
    rng random = {5};
    float positions[9 * TRIANGLES];
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        positions[i] = i % 9 < 3 ? 0 : rng_between(&random, -1, 1);
    }
    trf_geometry_desc desc = trf_geometry_desc_default();
    desc.vertex_count = 3 * TRIANGLES;
    desc.positions = positions;
    trf_geometry fan, creased;
    assert_ok(trf_geometry_create(ctx, &desc, &fan));
    assert_ok(trf_geometry_compute_normals(ctx, fan));
    assert_ok(trf_geometry_to_creased_normals(ctx, fan, 1, &creased));
    const trf_vec3 *faces = mesh_view_of(ctx, fan).normals;
    for (size_t own = 0; own < 3 * TRIANGLES; own += 3) {
        trf_vec3 sum = {0, 0, 0};
        for (size_t other = 0; other < 3 * TRIANGLES; other += 3) {
            sum = trf_vec3_add_scaled(sum, faces[other],
                                      trf_vec3_dot(faces[own], faces[other]) > cosf(1));
        }
        sum = trf_vec3_normalize(sum);
        assert_xyz_near(mesh_view_of(ctx, creased).normals[own], sum.x, sum.y, sum.z, 1e-5);
    }
}

static void tangents_follow_u_and_know_mirrored_uvs(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry square;
    assert_ok(trf_geometry_create_plane(ctx, NULL, &square));
    assert_ok(trf_geometry_compute_tangents(ctx, square));
    assert_floats_near(trf_geometry_get_attribute(ctx, square, "tangent", NULL),
                       ((const float[]){1, 0, 0, 1}), 4, 0);
    assert_ok(
        trf_geometry_set_attribute(ctx, square, "uv", 2, (const float[]){1, 1, 0, 1, 1, 0, 0, 0}));
    assert_ok(trf_geometry_compute_tangents(ctx, square));
    assert_floats_near(trf_geometry_get_attribute(ctx, square, "tangent", NULL),
                       ((const float[]){-1, 0, 0, -1}), 4, 0);
    assert_ok(trf_geometry_remove_attribute(ctx, square, "uv"));
    assert_int_equal(trf_geometry_compute_tangents(ctx, square), TRF_ERROR_NOT_FOUND);
    assert_contains(trf_context_get_error(ctx)->message, "no uvs");
}

static void tangents_are_sound_at_poles_and_with_useless_uvs(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry sphere;
    assert_ok(trf_geometry_create_sphere(ctx, NULL, &sphere));
    for (int pass = 0; pass < 2; pass++) {
        assert_ok(trf_geometry_compute_tangents(ctx, sphere));
        mesh_view mesh = mesh_view_of(ctx, sphere);
        const float *values = trf_geometry_get_attribute(ctx, sphere, "tangent", NULL);
        for (uint32_t i = 0; i < mesh.vertex_count; i++, values += 4) {
            trf_vec3 tangent = {values[0], values[1], values[2]};
            assert_near(trf_vec3_length(tangent), 1, 1e-6);
            assert_near(trf_vec3_dot(tangent, mesh.normals[i]), 0, 1e-6);
            assert_near(fabsf(values[3]), 1, 0);
        }
        assert_ok(trf_geometry_set_attribute(ctx, sphere, "uv", 2, NULL));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(shared_vertices_are_smooth_and_weighted_by_area),
        fixture_test(smooth_normals_cross_seams_with_or_without_indices),
        fixture_test(a_creased_cylinder_has_a_round_side_and_flat_caps_at_any_size),
        fixture_test(a_large_fan_is_creased_as_by_comparing_every_pair),
        fixture_test(tangents_follow_u_and_know_mirrored_uvs),
        fixture_test(tangents_are_sound_at_poles_and_with_useless_uvs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
