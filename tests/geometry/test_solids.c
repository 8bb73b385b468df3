/* The generators' meshes are closed, face outward and have the size that their formulas give. */
#include "geometry/solids.h"

#include <math.h>
#include <string.h>

#define PI TRF_PI_DOUBLE

static mesh_view make(void **state, trf_geometry_kind kind, const solid_desc *desc)
{
    trf_geometry geometry;
    assert_ok(solid_of_kind(kind)->create(context_of(state), desc, &geometry));
    return mesh_view_of(context_of(state), geometry);
}

/* Random sizes, segments and starting angles, but whole turns. */
static solid_desc random_whole(const solid *generator, rng *random)
{
    solid_desc desc = generator->defaults();
    for (const solid_field *field = generator->fields; field->name; field++) {
        double value = solid_get(&desc, field);
        bool down_a_sphere = generator->kind == TRF_GEOMETRY_SPHERE && strstr(field->name, "theta");
        if (field->type == FIELD_COUNT) {
            value += rng_below(random, 9);
        } else if (strstr(field->name, "start") && !down_a_sphere) {
            value = rng_between(random, -20, 20);
        } else if (field->type == FIELD_FLOAT && value <= 1) {
            value *= rng_between(random, 0.7f, 1.4f);
        }
        solid_set(&desc, field, value);
    }
    return desc;
}

static void whole_shapes_are_watertight_and_face_outward(void **state)
{
    rng random = {1};
    for (const solid *generator = solids; generator < solids + SOLID_COUNT; generator++) {
        trf_geometry_kind kind = generator->kind;
        bool open = kind == TRF_GEOMETRY_PLANE || kind == TRF_GEOMETRY_CIRCLE ||
                    kind == TRF_GEOMETRY_RING || kind == TRF_GEOMETRY_PARAMETRIC;
        for (int i = 0; i < 20; i++) {
            solid_desc desc = random_whole(generator, &random);
            if (kind == TRF_GEOMETRY_TORUS_KNOT) {
                desc.torus_knot.tube /= 2; // or it would fold through itself
            }
            mesh_view mesh = make(state, kind, &desc);
            assert_true(mesh_is_finite(mesh));
            assert_true(open ? mesh_normals_match_winding(mesh) : mesh_faces_outward(mesh));
            assert_int_equal(mesh_is_watertight(mesh), !open);
        }
    }
}

static void seams_and_poles_have_the_same_bits(void **state)
{
    solid_desc desc = {.sphere = trf_sphere_desc_default()};
    desc.sphere.phi_start = 0.3f;
    const trf_vec3 *points = make(state, TRF_GEOMETRY_SPHERE, &desc).positions;
    for (size_t row = 0; row <= 16; row++) {
        assert_memory_equal(&points[33 * row], &points[33 * row + 32], sizeof *points);
    }
    const trf_vec3 north = {0, 1, 0}, south = {0, -1, 0};
    for (size_t column = 0; column <= 32; column++) {
        assert_memory_equal(&points[column], &north, sizeof north);
        assert_memory_equal(&points[33 * 16 + column], &south, sizeof south);
    }
}

static void expect_size(void **state, trf_geometry_kind kind, solid_desc desc, double area,
                        double volume)
{
    const solid *generator = solid_of_kind(kind);
    for (const solid_field *field = generator->fields; field->name; field++) {
        if (strstr(field->name, "segments")) {
            solid_set(&desc, field, 200);
        }
    }
    trf_context *ctx = context_of(state);
    trf_geometry geometry;
    assert_ok(generator->create(ctx, &desc, &geometry));
    assert_near(trf_geometry_get_area(ctx, geometry), area, 5e-4 * area);
    assert_near(trf_geometry_get_volume(ctx, geometry), volume, 5e-4 * volume);
    trf_geometry_release(ctx, geometry);
}

static void round_shapes_approach_their_formulas(void **state)
{
    solid_desc desc = {.sphere = trf_sphere_desc_default()};
    desc.sphere.radius = 2;
    expect_size(state, TRF_GEOMETRY_SPHERE, desc, 16 * PI, 32 * PI / 3);
    desc.capsule = trf_capsule_desc_default();
    desc.capsule.height = 3;
    expect_size(state, TRF_GEOMETRY_CAPSULE, desc, 4 * PI + 6 * PI, 4 * PI / 3 + 3 * PI);
    desc.cylinder = trf_cylinder_desc_default();
    desc.cylinder.radius_bottom = 4;
    desc.cylinder.height = 4;
    expect_size(state, TRF_GEOMETRY_CYLINDER, desc, PI * (1 + 16 + 5 * 5),
                4 * PI / 3 * (1 + 4 + 16));
    desc.cone = trf_cone_desc_default();
    expect_size(state, TRF_GEOMETRY_CONE, desc, PI * (1 + sqrt(2)), PI / 3);
    desc.lathe = trf_lathe_desc_default();
    expect_size(state, TRF_GEOMETRY_LATHE, desc, PI / sqrt(2), PI / 12);
    desc.torus = trf_torus_desc_default();
    expect_size(state, TRF_GEOMETRY_TORUS, desc, 4 * PI * PI * 0.4, 2 * PI * PI * 0.16);
    desc.circle = trf_circle_desc_default();
    desc.circle.theta_length = 2;
    expect_size(state, TRF_GEOMETRY_CIRCLE, desc, 1, 0);
    desc.ring = trf_ring_desc_default();
    expect_size(state, TRF_GEOMETRY_RING, desc, 0.75 * PI, 0);
}

static void regular_solids_have_their_formulas(void **state)
{
    solid_desc desc = {.platonic = trf_platonic_desc_default()};
    double edge = sqrt(8.0 / 3);
    expect_size(state, TRF_GEOMETRY_TETRAHEDRON, desc, sqrt(3) * edge * edge,
                pow(edge, 3) / sqrt(72));
    expect_size(state, TRF_GEOMETRY_OCTAHEDRON, desc, 4 * sqrt(3), 4.0 / 3);
    edge = 4 / (sqrt(3) * (1 + sqrt(5)));
    expect_size(state, TRF_GEOMETRY_DODECAHEDRON, desc, 3 * sqrt(25 + 10 * sqrt(5)) * edge * edge,
                (15 + 7 * sqrt(5)) / 4 * pow(edge, 3));
    edge = 1 / sin(2 * PI / 5);
    expect_size(state, TRF_GEOMETRY_ICOSAHEDRON, desc, 5 * sqrt(3) * edge * edge,
                5 * (3 + sqrt(5)) / 12 * pow(edge, 3));
    desc.platonic.detail = 50;
    expect_size(state, TRF_GEOMETRY_ICOSAHEDRON, desc, 4 * PI, 4 * PI / 3);
}

static void a_lathe_with_repeated_points_has_sharp_edges(void **state)
{
    const trf_vec2 can[] = {{0, 0}, {0, 0}, {1, 0}, {1, 0}, {1, 0}, {1, 2}, {1, 2}, {0, 2}, {0, 2}};
    solid_desc desc = {.lathe = trf_lathe_desc_default()};
    desc.lathe.points = can;
    desc.lathe.point_count = COUNT_OF(can);
    mesh_view mesh = make(state, TRF_GEOMETRY_LATHE, &desc);
    assert_solid(mesh);
    assert_xyz_near(mesh.normals[0], 0, -1, 0, 0);
    assert_xyz_near(mesh.normals[2], 0, -1, 0, 0);
    assert_xyz_near(mesh.normals[4], 0, 0, 1, 0);
    assert_xyz_near(mesh.normals[8], 0, 1, 0, 0);

    desc.lathe.point_count = 2;
    assert_true(mesh_is_finite(make(state, TRF_GEOMETRY_LATHE, &desc)));
}

static void a_cone_with_no_height_faces_up(void **state)
{
    solid_desc desc = {.cone = trf_cone_desc_default()};
    desc.cone.height = 0;
    assert_xyz_near(make(state, TRF_GEOMETRY_CONE, &desc).normals[40], 0, 1, 0, 0);
}

static void a_cube_is_a_box(void **state)
{
    trf_geometry cube;
    assert_ok(trf_geometry_create_cube(context_of(state), NULL, &cube));
    assert_int_equal(trf_geometry_get_kind(context_of(state), cube), TRF_GEOMETRY_BOX);
    assert_near(trf_geometry_get_volume(context_of(state), cube), 1, 0);
}

/* In floats, as a user would write it: neither its seam nor its far pole quite closes. */
static trf_vec3 ball(double u, double v, void *user)
{
    assert_true(u >= 0 && u <= 1 && v >= 0 && v <= 1);
    float around = 2 * TRF_PI * (float)u, up = TRF_PI * (float)v;
    trf_vec3 point = {sinf(up) * cosf(around), sinf(up) * sinf(around), -cosf(up)};
    return trf_vec3_add(point, *(const trf_vec3 *)user);
}

static void a_parametric_ball_closes_and_has_normals_at_its_poles(void **state)
{
    trf_vec3 centres[] = {{0, 0, 0}, {3, -2, 5}};
    for (size_t i = 0; i < COUNT_OF(centres); i++) {
        solid_desc desc = {.parametric = trf_parametric_desc_default()};
        desc.parametric.function = ball;
        desc.parametric.user = &centres[i];
        mesh_view mesh = make(state, TRF_GEOMETRY_PARAMETRIC, &desc);
        assert_solid(mesh);
        for (uint32_t vertex = 0; vertex < mesh.vertex_count; vertex++) {
            trf_vec3 spoke = trf_vec3_sub(mesh.positions[vertex], centres[i]);
            bool at_pole = fabsf(spoke.z) > 0.99f;
            assert_xyz_near(mesh.normals[vertex], spoke.x, spoke.y, spoke.z, at_pole ? 1e-2 : 2e-4);
        }
    }
}

static trf_vec3 moebius(double u, double v, void *user)
{
    (void)user;
    double across = v - 0.5, distance = 2 + across * cos(PI * u);
    return (trf_vec3){(float)(distance * cos(2 * PI * u)), (float)(distance * sin(2 * PI * u)),
                      (float)(across * sin(PI * u))};
}

static void the_ends_of_a_moebius_strip_meet(void **state)
{
    solid_desc desc = {.parametric = trf_parametric_desc_default()};
    desc.parametric.function = moebius;
    const trf_vec3 *points = make(state, TRF_GEOMETRY_PARAMETRIC, &desc).positions;
    for (size_t row = 0; row <= 8; row++) {
        assert_memory_equal(&points[9 * row + 8], &points[9 * (8 - row)], sizeof *points);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(whole_shapes_are_watertight_and_face_outward),
        fixture_test(seams_and_poles_have_the_same_bits),
        fixture_test(round_shapes_approach_their_formulas),
        fixture_test(regular_solids_have_their_formulas),
        fixture_test(a_lathe_with_repeated_points_has_sharp_edges),
        fixture_test(a_cone_with_no_height_faces_up),
        fixture_test(a_cube_is_a_box),
        fixture_test(a_parametric_ball_closes_and_has_normals_at_its_poles),
        fixture_test(the_ends_of_a_moebius_strip_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
