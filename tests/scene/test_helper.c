#include "scene/props.h"
#include "support/oracle.h"

#include <math.h>

#define MOST_LINES 160

static const trf_color yellow = {1, 1, 0};

typedef struct line_end {
    trf_vec3 point;
    trf_color color;
} line_end;

/* What a helper draws, in the world. */
typedef struct lines {
    uint32_t count;
    line_end ends[MOST_LINES][2];
} lines;

static lines lines_of(const trf_context *ctx, trf_node helper)
{
    trf_geometry geometry = trf_mesh_get_geometry(ctx, helper);
    const trf_vec3 *points =
        (const trf_vec3 *)trf_geometry_get_attribute(ctx, geometry, "position", NULL);
    const trf_color *colors =
        (const trf_color *)trf_geometry_get_attribute(ctx, geometry, "color", NULL);
    lines drawn = {.count = trf_geometry_get_draw_range(ctx, geometry).count / 2};
    assert_in_range(drawn.count, 0, MOST_LINES);
    for (uint32_t i = 0; i < 2 * drawn.count; i++) {
        drawn.ends[i / 2][i % 2] =
            (line_end){trf_node_local_to_world(ctx, helper, points[i]), colors[i]};
    }
    return drawn;
}

static bool same_end(line_end a, line_end b)
{
    float tint =
        fabsf(a.color.r - b.color.r) + fabsf(a.color.g - b.color.g) + fabsf(a.color.b - b.color.b);
    return trf_vec3_distance(a.point, b.point) < 2e-5F * (1 + trf_vec3_length(a.point)) &&
           tint < 1e-4F;
}

static bool has_line(const lines *drawn, line_end from, line_end to)
{
    for (uint32_t i = 0; i < drawn->count; i++) {
        const line_end *ends = drawn->ends[i];
        if ((same_end(ends[0], from) && same_end(ends[1], to)) ||
            (same_end(ends[0], to) && same_end(ends[1], from))) {
            return true;
        }
    }
    return false;
}

static void expect_lines(oracle *record, const trf_context *ctx, trf_node helper)
{
    lines drawn = lines_of(ctx, helper);
    uint32_t count = 0;
    for (; oracle_has_more(record); count++) {
        line_end from = oracle_read(record, line_end);
        if (!has_line(&drawn, from, oracle_read(record, line_end))) {
            fail_msg("the %s on line %d lacks its line %u", record->name, record->line, count);
        }
    }
    assert_true(count > 0);
    assert_int_equal(drawn.count, count);
}

static trf_node add_helper(trf_context *ctx)
{
    trf_node helper;
    assert_ok(trf_helper_create(ctx, TRF_NO_NODE, TRF_HELPER_IN_SCENE, &helper));
    return helper;
}

/* One that is moved, turned and stretched, which must not affect how it shows other nodes. */
static trf_node add_displaced_helper(trf_context *ctx)
{
    trf_node helper = add_helper(ctx);
    trf_transform transform = {XYZ(1, -2, 0.5), turn_about(XYZ(0, 1, 0), 40), XYZ(2, 1, -0.5)};
    assert_ok(trf_node_set_transform(ctx, helper, transform));
    return helper;
}

static trf_node read_place(oracle *record, trf_context *ctx, trf_node node)
{
    assert_ok(trf_node_set_position(ctx, node, oracle_read(record, trf_vec3)));
    assert_ok(trf_node_set_rotation(ctx, node, oracle_read(record, trf_quat)));
    return node;
}

static void axes_grids_and_boxes_match_three(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node helper = add_helper(ctx);
    oracle record = oracle_open("scene-helpers");
    while (oracle_next(&record)) {
        assert_ok(trf_helper_clear(ctx, helper));
        if (oracle_is(&record, "axes")) {
            assert_ok(trf_helper_add_axes(ctx, helper, oracle_float(&record)));
        } else if (oracle_is(&record, "grid")) {
            float size = oracle_float(&record);
            uint32_t divisions = (uint32_t)oracle_int(&record);
            trf_color center = oracle_read(&record, trf_color);
            assert_ok(trf_helper_add_grid(ctx, helper, size, divisions, center,
                                          oracle_read(&record, trf_color)));
        } else if (oracle_is(&record, "box")) {
            trf_box3 box = oracle_read(&record, trf_box3);
            assert_ok(trf_helper_add_box(ctx, helper, box, oracle_read(&record, trf_color)));
        } else {
            continue;
        }
        expect_lines(&record, ctx, helper);
    }
    oracle_close(&record);
}

static void an_arrows_head_has_the_edges_of_threes_cone(void **state)
{
    trf_context *ctx = context_of(state);
    oracle record = oracle_open("scene-helpers");
    while (oracle_find(&record, "arrow")) {
        trf_node helper = add_helper(ctx);
        trf_vec3 origin = oracle_read(&record, trf_vec3), head[6];
        trf_vec3 vector = oracle_read(&record, trf_vec3);
        trf_color color = oracle_read(&record, trf_color);
        oracle_floats(&record, head, 18);
        assert_ok(trf_helper_add_arrow(ctx, helper, origin, vector, color));
        lines drawn = lines_of(ctx, helper);
        assert_int_equal(drawn.count, 11);
        assert_true(has_line(&drawn, (line_end){origin, color}, (line_end){head[0], color}));
        for (int i = 1; i <= 5; i++) {
            line_end rim = {head[i], color};
            assert_true(has_line(&drawn, rim, (line_end){head[0], color}));
            assert_true(has_line(&drawn, rim, (line_end){head[i % 5 + 1], color}));
        }
    }
    oracle_close(&record);
}

static void bounds_match_three(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry box;
    trf_node cube;
    assert_ok(trf_geometry_create_box(ctx, NULL, &box));
    assert_ok(trf_mesh_create(ctx, TRF_NO_NODE, box, TRF_NO_MATERIAL, &cube));
    oracle record = oracle_open("scene-helpers");
    while (oracle_find(&record, "bounds")) {
        trf_node helper = add_displaced_helper(ctx);
        read_place(&record, ctx, cube);
        assert_ok(trf_helper_add_bounds(ctx, helper, cube, oracle_read(&record, trf_color)));
        expect_lines(&record, ctx, helper);
    }
    oracle_close(&record);
}

static void cameras_match_three(void **state)
{
    trf_context *ctx = context_of(state);
    trf_camera_desc lens = trf_camera_desc_default();
    lens.near_plane = 0.25F;
    lens.far_plane = 40;
    lens.fov = trf_radians(60);
    lens.aspect = 1.5F;
    lens.right = 2;
    lens.top = 3;
    lens.bottom = -0.5F;
    oracle record = oracle_open("scene-helpers");
    while (oracle_find(&record, "camera")) {
        lens.projection = (trf_projection)oracle_int(&record);
        trf_node helper = add_displaced_helper(ctx);
        trf_node camera = read_place(&record, ctx, add_camera(ctx, TRF_NO_NODE, &lens));
        assert_ok(trf_helper_add_camera(ctx, helper, camera));
        expect_lines(&record, ctx, helper);
    }
    oracle_close(&record);
}

static void an_endless_frustum_is_drawn_finite(void **state)
{
    trf_context *ctx = context_of(state);
    trf_camera_desc lens = trf_camera_desc_default();
    lens.far_plane = INFINITY;
    trf_node helper = add_helper(ctx);
    assert_ok(trf_helper_add_camera(ctx, helper, add_camera(ctx, TRF_NO_NODE, &lens)));
    trf_measure measure = trf_measure_default();
    assert_ok(trf_node_measure(ctx, helper, &measure));
    assert_near(measure.bounds.min.z, -1000, 0.01);
}

static void expect_lights(trf_context *ctx, const char *name, trf_light_kind kind)
{
    oracle record = oracle_open("scene-helpers");
    while (oracle_find(&record, name)) {
        trf_light_desc desc = trf_light_desc_default(kind);
        trf_node light, helper = add_displaced_helper(ctx);
        assert_ok(trf_light_create(ctx, TRF_NO_NODE, &desc, &light));
        read_place(&record, ctx, light);
        desc.color = desc.ground_color = oracle_read(&record, trf_color);
        if (kind == TRF_LIGHT_DIRECTIONAL || kind == TRF_LIGHT_SPOT) {
            desc.target = add_group(ctx, TRF_NO_NODE, "target");
            assert_ok(trf_node_set_position(ctx, desc.target, oracle_read(&record, trf_vec3)));
        }
        desc.distance = kind == TRF_LIGHT_SPOT ? oracle_float(&record) : 0;
        desc.angle = 0.5F;
        assert_ok(trf_light_set_desc(ctx, light, &desc));
        assert_ok(trf_helper_add_light(ctx, helper, light, 0.5F));
        expect_lines(&record, ctx, helper);
    }
    oracle_close(&record);
}

static void lights_match_three(void **state)
{
    expect_lights(context_of(state), "directional", TRF_LIGHT_DIRECTIONAL);
    expect_lights(context_of(state), "spot", TRF_LIGHT_SPOT);
    expect_lights(context_of(state), "point", TRF_LIGHT_POINT);
    expect_lights(context_of(state), "hemisphere", TRF_LIGHT_HEMISPHERE);
}

static void a_hemispheres_sky_is_on_the_side_that_it_shines_from(void **state)
{
    trf_context *ctx = context_of(state);
    trf_light_desc desc = trf_light_desc_default(TRF_LIGHT_HEMISPHERE);
    desc.color = yellow;
    desc.aim = TRF_AIM_FORWARD;
    trf_node light, helper = add_helper(ctx);
    assert_ok(trf_light_create(ctx, TRF_NO_NODE, &desc, &light));
    assert_ok(trf_helper_add_light(ctx, helper, light, 2));
    lines drawn = lines_of(ctx, helper);
    trf_color white = {1, 1, 1};
    assert_true(has_line(&drawn, (line_end){{2, 0, 0}, yellow}, (line_end){{0, 0, 2}, yellow}));
    assert_true(has_line(&drawn, (line_end){{2, 0, 0}, white}, (line_end){{0, 0, -2}, white}));
}

static void skeletons_match_three(void **state)
{
    trf_context *ctx = context_of(state);
    oracle record = oracle_open("scene-helpers");
    while (oracle_find(&record, "skeleton")) {
        trf_node nodes[8] = {add_group(ctx, TRF_NO_NODE, "root")}, joints[6];
        for (uint32_t i = 1; i < 8; i++) {
            nodes[i] = read_place(&record, ctx, add_group(ctx, nodes[oracle_int(&record)], ""));
            if (i != 4) {
                joints[i - 1 - i / 4] = nodes[i];
            }
        }
        // Two meshes on one skin must not double the bones.
        trf_skin skin;
        assert_ok(trf_skin_create(ctx, 6, joints, NULL, &skin));
        for (int i = 0; i < 2; i++) {
            assert_ok(
                trf_mesh_set_skin(ctx, add_triangle(ctx, nodes[0]), skin, TRF_BIND_ATTACHED, NULL));
        }
        trf_node helper = add_displaced_helper(ctx);
        assert_ok(trf_helper_add_skeleton(ctx, helper, nodes[0]));
        expect_lines(&record, ctx, helper);
    }
    oracle_close(&record);
}

static void without_skins_the_groups_are_the_joints(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node helper = add_helper(ctx), hip = add_group(ctx, add_group(ctx, TRF_NO_NODE, ""), "hip");
    add_triangle(ctx, add_group(ctx, add_group(ctx, hip, "knee"), "foot"));
    assert_ok(trf_helper_add_skeleton(ctx, helper, hip));
    assert_int_equal(lines_of(ctx, helper).count, 2);
}

static void a_capsules_lines_lie_on_it_and_have_its_outlines_length(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node helper = add_helper(ctx);
    rng random = {8};
    for (int round = 0; round < 30; round++) {
        trf_vec3 start = random_vector(&random, -2, 2), end = random_vector(&random, -2, 2);
        end = round == 0 ? start : round == 1 ? trf_vec3_add(start, XYZ(0, -1, 0)) : end;
        trf_capsule capsule = {start, end, rng_between(&random, 0.1F, 1)};
        assert_ok(trf_helper_clear(ctx, helper));
        assert_ok(trf_helper_add_capsule(ctx, helper, capsule, yellow));
        lines drawn = lines_of(ctx, helper);
        double length = 0;
        for (uint32_t i = 0; i < drawn.count; i++) {
            assert_near(trf_capsule_distance_to_point(capsule, drawn.ends[i][0].point), 0, 1e-5);
            length += trf_vec3_distance(drawn.ends[i][0].point, drawn.ends[i][1].point);
        }
        double circle = 64 * sin(TRF_PI_DOUBLE / 32) * capsule.radius;
        assert_near(length, (round ? 4 : 3) * circle + 4 * trf_vec3_distance(start, end), 1e-4);
    }
}

static void updating_keeps_the_geometry_and_allocates_nothing(void **state)
{
    fixture *fix = *state;
    trf_context *ctx = fix->ctx;
    trf_node helper = add_helper(ctx), model = add_model(ctx, TRF_NO_NODE);
    size_t allocations = 0;
    for (int frame = 0; frame < 6; frame++) {
        allocations = frame == 2 ? fix->allocations : allocations;
        assert_ok(trf_helper_clear(ctx, helper));
        assert_ok(trf_helper_add_line(ctx, helper, XYZ(frame, 0, 0), XYZ(0, 1, 0), yellow));
        assert_ok(
            trf_helper_add_capsule(ctx, helper, (trf_capsule){{0, 0, 0}, {0, 0, 0}, 1}, yellow));
        assert_ok(trf_helper_add_camera(ctx, helper, trf_node_find(ctx, model, "eye")));
        assert_ok(trf_helper_add_skeleton(ctx, helper, model));
        lines drawn = lines_of(ctx, helper);
        assert_int_equal(drawn.count, 1 + 96 + 25 + 1);
        assert_xyz_near(drawn.ends[0][0].point, frame, 0, 0, 0);
    }
    assert_int_equal(fix->allocations, allocations);
}

static void a_clone_changes_apart_from_its_original(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node helper = add_helper(ctx), cleared, extended;
    assert_ok(trf_helper_add_axes(ctx, helper, 1));
    assert_ok(trf_node_clone(ctx, helper, TRF_NO_NODE, &cleared));
    assert_ok(trf_node_clone(ctx, helper, TRF_NO_NODE, &extended));
    assert_ok(trf_helper_clear(ctx, cleared));
    assert_ok(trf_helper_add_axes(ctx, extended, 2));
    assert_int_equal(lines_of(ctx, helper).count, 3);
    assert_int_equal(lines_of(ctx, cleared).count, 0);
    assert_int_equal(lines_of(ctx, extended).count, 6);
    assert_xyz_near(lines_of(ctx, extended).ends[0][1].point, 1, 0, 0, 0);
}

static void empty_and_refused_shapes_add_nothing(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node helper = add_helper(ctx), mesh = add_triangle(ctx, TRF_NO_NODE);
    trf_vec3 zero = {0};
    assert_ok(trf_helper_add_arrow(ctx, helper, zero, zero, yellow));
    assert_ok(trf_helper_add_box(ctx, helper, trf_box3_empty(), yellow));
    assert_ok(trf_helper_add_capsule(ctx, helper, (trf_capsule){zero, zero, -1}, yellow));
    assert_ok(trf_helper_add_skeleton(ctx, helper, mesh));
    assert_refused(trf_helper_add_arrow(ctx, helper, zero, XYZ(NAN, 0, 0), yellow));
    assert_refused(trf_helper_add_capsule(ctx, helper, (trf_capsule){zero, zero, NAN}, yellow));
    assert_refused(trf_helper_add_line(ctx, helper, zero, zero, (trf_color){INFINITY, 0, 0}));
    assert_refused(trf_helper_add_grid(ctx, helper, 1, 0, yellow, yellow));
    assert_int_equal(trf_helper_add_grid(ctx, helper, 1, UINT32_MAX, yellow, yellow),
                     TRF_ERROR_LIMIT);
    assert_no_handle(trf_helper_add_camera(ctx, helper, mesh));
    assert_no_handle(trf_helper_add_light(ctx, helper, mesh, 1));
    assert_no_handle(trf_helper_add_axes(ctx, mesh, 1));
    assert_no_handle(trf_helper_clear(NULL, helper));
    assert_int_equal(lines_of(ctx, helper).count, 0);
}

static trf_result fill_a_helper(fixture *fix, void *user)
{
    (void)user;
    trf_node helper;
    trf_result result = trf_helper_create(fix->ctx, TRF_NO_NODE, TRF_HELPER_ON_TOP, &helper);
    result = result ? result : trf_helper_add_axes(fix->ctx, helper, 1);
    if (result == TRF_OK) {
        result = trf_helper_add_grid(fix->ctx, helper, 1, 70, yellow, yellow);
        assert_int_equal(lines_of(fix->ctx, helper).count, result ? 3 : 145);
    }
    return result;
}

static void running_out_of_memory_keeps_what_was_added(void **state)
{
    (void)state;
    fail_each_allocation(NULL, fill_a_helper, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(axes_grids_and_boxes_match_three),
        fixture_test(an_arrows_head_has_the_edges_of_threes_cone),
        fixture_test(bounds_match_three),
        fixture_test(cameras_match_three),
        fixture_test(an_endless_frustum_is_drawn_finite),
        fixture_test(lights_match_three),
        fixture_test(a_hemispheres_sky_is_on_the_side_that_it_shines_from),
        fixture_test(skeletons_match_three),
        fixture_test(without_skins_the_groups_are_the_joints),
        fixture_test(a_capsules_lines_lie_on_it_and_have_its_outlines_length),
        fixture_test(updating_keeps_the_geometry_and_allocates_nothing),
        fixture_test(a_clone_changes_apart_from_its_original),
        fixture_test(empty_and_refused_shapes_add_nothing),
        cmocka_unit_test(running_out_of_memory_keeps_what_was_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
