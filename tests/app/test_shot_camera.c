#include "app/props.h"

/* The bounds in NDC of the corners of a box from add_box(). */
static trf_box3 project_box(const trf_context *ctx, trf_node camera, trf_node box)
{
    trf_box3 seen = trf_box3_empty();
    for (int i = 0; i < 8; i++) {
        trf_vec3 corner = {i & 1 ? 0.5F : -0.5F, i & 2 ? 0.5F : -0.5F, i & 4 ? 0.5F : -0.5F};
        seen = trf_box3_expand(
            seen, trf_camera_project(ctx, camera, trf_node_local_to_world(ctx, box, corner)));
    }
    return seen;
}

static void assert_inside_view(trf_box3 seen)
{
    assert_true(trf_box3_contains_box((trf_box3){{-1, -1, -1}, {1, 1, 1}}, seen));
}

static float filled_share(trf_box3 seen)
{
    trf_vec3 size = trf_box3_size(seen);
    return trf_max(size.x, size.y) / 2;
}

static trf_vec3 random_vector(rng *random, float low, float high)
{
    trf_vec3 vector;
    vector.x = rng_between(random, low, high);
    vector.y = rng_between(random, low, high);
    vector.z = rng_between(random, low, high);
    return vector;
}

static trf_vec3 eye_of(trf_context *ctx, trf_node subject, const trf_shot_desc *desc)
{
    trf_shot *shot;
    assert_ok(trf_shot_create(ctx, subject, desc, &shot));
    trf_vec3 eye = trf_node_get_world_position(ctx, trf_shot_get_camera(shot));
    trf_shot_destroy(shot);
    return eye;
}

static void a_subject_of_any_size_fills_the_view(void **state)
{
    trf_context *ctx = context_of(state);
    rng random = {7};
    for (int i = 0; i < 200; i++) {
        float unit = powf(10, rng_between(&random, -6, 7));
        trf_vec3 size = random_vector(&random, 0.01F * unit, unit);
        trf_node box = add_box(ctx, TRF_NO_NODE, size, random_vector(&random, -9 * unit, 9 * unit));
        trf_shot_desc desc = trf_shot_desc_default();
        desc.width = 200 + rng_below(&random, 800);
        desc.height = 200 + rng_below(&random, 800);
        trf_shot *shot;
        assert_ok(trf_shot_create(ctx, box, &desc, &shot));
        trf_box3 seen = project_box(ctx, trf_shot_get_camera(shot), box);
        assert_inside_view(seen);
        assert_true(filled_share(seen) > 0.8F);
        trf_shot_destroy(shot);
    }
}

static void a_sheet_is_seen_from_its_front(void **state)
{
    trf_context *ctx = context_of(state);
    const trf_vec3 fronts[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    trf_geometry plane;
    trf_node sheet;
    assert_ok(trf_geometry_create_plane(ctx, NULL, &plane));
    assert_ok(trf_mesh_create(ctx, TRF_NO_NODE, plane, TRF_NO_MATERIAL, &sheet));
    for (size_t i = 0; i < COUNT_OF(fronts); i++) {
        assert_ok(trf_node_look_at(ctx, sheet, fronts[i]));
        assert_true(trf_vec3_dot(trf_vec3_normalize(eye_of(ctx, sheet, NULL)), fronts[i]) > 0.6F);
    }
}

static trf_result hop(trf_context *ctx, uint32_t frame, void *user)
{
    float step = (float)frame;
    return trf_node_set_position(ctx, *(trf_node *)user, trf_vec3_make(step, 3 * sinf(step), 0));
}

static void no_frame_of_a_sequence_is_cropped(void **state)
{
    trf_context *ctx = context_of(state);
    trf_renderer *renderer;
    assert_ok(trf_renderer_create(ctx, NULL, &renderer));
    trf_node plank = add_box(ctx, TRF_NO_NODE, trf_vec3_make(1, 1, 9), trf_vec3_make(5, 0, 5));
    for (int kind = 1; kind <= 3; kind++) {
        trf_shot_desc desc = small_shot();
        desc.frames = 12;
        desc.turntable = kind & 1;
        desc.pose = kind & 2 ? hop : NULL;
        desc.pose_user = &plank;
        trf_shot *shot;
        assert_ok(trf_shot_create(ctx, plank, &desc, &shot));
        trf_box3 swept = trf_box3_empty();
        for (uint32_t frame = 0; frame < desc.frames; frame++) {
            assert_ok(trf_shot_draw(shot, renderer, frame));
            swept = trf_box3_union(swept, project_box(ctx, trf_shot_get_camera(shot), plank));
        }
        assert_inside_view(swept);
        assert_true(filled_share(swept) > (kind == 3 ? 0.5F : 0.8F));
        trf_shot_destroy(shot);
    }
    trf_renderer_destroy(renderer);
}

static void the_camera_is_the_given_one_else_the_stages_else_the_trees(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node scene = add_scene(ctx, NULL);
    trf_node cube = add_cube(ctx, scene);
    trf_shot_desc desc = trf_shot_desc_default();
    add_camera(ctx, scene, trf_vec3_make(1, 0, 9));
    trf_node second = add_camera(ctx, scene, trf_vec3_make(2, 0, 9));
    assert_near(eye_of(ctx, cube, &desc).x, 1, 0);
    desc.stage = add_camera(ctx, TRF_NO_NODE, trf_vec3_make(3, 0, 9));
    assert_near(eye_of(ctx, cube, &desc).x, 3, 0);
    desc.camera = second;
    assert_near(eye_of(ctx, cube, &desc).x, 2, 0);
    desc.camera = TRF_NO_NODE;
    desc.eye = &(trf_vec3){4, 0, 9};
    assert_near(eye_of(ctx, cube, &desc).x, 4, 0);
}

static void a_camera_is_followed_and_turned_but_not_changed(void **state)
{
    trf_context *ctx = context_of(state);
    trf_shot_desc desc = small_shot();
    desc.width = 64;
    desc.camera = add_camera(ctx, TRF_NO_NODE, trf_vec3_make(0, 0, 9));
    desc.target = &(trf_vec3){0, 0, 1};
    desc.frames = 4;
    desc.turntable = true;
    trf_shot *shot;
    trf_renderer *renderer;
    assert_ok(trf_shot_create(ctx, add_cube(ctx, TRF_NO_NODE), &desc, &shot));
    assert_ok(trf_renderer_create(ctx, NULL, &renderer));
    assert_ok(trf_node_set_position(ctx, desc.camera, trf_vec3_make(0, 2, 6)));
    assert_ok(trf_shot_draw(shot, renderer, 1));

    trf_node camera = trf_shot_get_camera(shot);
    assert_xyz_near(trf_node_get_world_position(ctx, camera), 5, 2, 1, 1e-5);
    assert_xyz_near(trf_node_get_world_direction(ctx, camera), -1, 0, 0, 1e-6);
    assert_xyz_near(trf_node_get_world_position(ctx, desc.camera), 0, 2, 6, 0);
    trf_camera_desc lens = trf_camera_desc_default();
    assert_ok(trf_camera_get_desc(ctx, camera, &lens));
    assert_near(lens.aspect, 2, 0);
    assert_ok(trf_camera_get_desc(ctx, desc.camera, &lens));
    assert_near(lens.aspect, 1, 0);

    assert_ok(trf_node_destroy(ctx, desc.camera));
    assert_int_equal(trf_shot_draw(shot, renderer, 2), TRF_ERROR_INVALID_HANDLE);
    trf_shot_destroy(shot);
    trf_renderer_destroy(renderer);
}

static void the_planes_hold_the_subject_and_the_stage(void **state)
{
    trf_context *ctx = context_of(state);
    const float units[] = {1e-5F, 1, 1e6F};
    for (size_t i = 0; i < 2 * COUNT_OF(units); i++) {
        float unit = units[i / 2];
        trf_vec3 size = {unit, unit, unit};
        trf_node box = add_box(ctx, TRF_NO_NODE, size, trf_vec3_make(unit, 0, 0));
        trf_shot_desc desc = trf_shot_desc_default();
        desc.stage = add_box(ctx, TRF_NO_NODE, size, trf_vec3_make(0, 0, -200 * unit));
        trf_vec3 eye = {0, 0, 3 * unit};
        desc.eye = i % 2 ? &eye : NULL;
        trf_shot *shot;
        assert_ok(trf_shot_create(ctx, box, &desc, &shot));
        assert_inside_view(project_box(ctx, trf_shot_get_camera(shot), box));
        assert_true(project_box(ctx, trf_shot_get_camera(shot), desc.stage).max.z < 1);
        trf_shot_destroy(shot);
    }
}

static void a_side_that_is_asked_for_goes_before_the_trees_camera(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node cube = add_cube(ctx, TRF_NO_NODE);
    add_camera(ctx, cube, trf_vec3_make(0, 0, 9));
    trf_shot_desc desc = small_shot();
    desc.azimuth = &(float){TRF_PI / 2};
    desc.elevation = &(float){TRF_PI / 6};
    desc.orthographic = true;
    trf_shot *shot;
    assert_ok(trf_shot_create(ctx, cube, &desc, &shot));
    trf_node camera = trf_shot_get_camera(shot);
    assert_xyz_near(trf_node_get_world_direction(ctx, camera), -0.8660254, -0.5, 0, 1e-6);
    trf_vec3 near_corner = trf_camera_project(ctx, camera, trf_vec3_make(1, -1, 1));
    trf_vec3 far_corner = trf_camera_project(ctx, camera, trf_vec3_make(-1, 1, 1));
    assert_near(near_corner.x, far_corner.x, 1e-5);
    assert_near(far_corner.y, 0.88, 1e-4);
    trf_shot_destroy(shot);

    desc.eye = &(trf_vec3){1, 2, 3};
    assert_int_equal(trf_shot_create(ctx, cube, &desc, &shot), TRF_ERROR_INVALID_ARGUMENT);
}

static void the_trees_camera_is_passed_over_on_request_and_by_a_turntable(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node cube = add_cube(ctx, TRF_NO_NODE);
    trf_shot_desc desc = small_shot();
    trf_vec3 framed = eye_of(ctx, cube, &desc);
    add_camera(ctx, cube, trf_vec3_make(0, 0, 1.5F));
    desc.ignore_cameras = true;
    assert_true(trf_vec3_equals(eye_of(ctx, cube, &desc), framed));
    desc.ignore_cameras = false;
    desc.turntable = true;
    assert_true(trf_vec3_length(eye_of(ctx, cube, &desc)) > 5);
}

static void a_tree_is_turned_upright_only_while_it_is_in_the_shot(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node box = add_box(ctx, TRF_NO_NODE, trf_vec3_make(1, 1, 1), trf_vec3_make(1, 2, 3));
    trf_shot_desc desc = small_shot();
    desc.up = trf_vec3_make(0, 0, 2);
    trf_shot *shot;
    assert_ok(trf_shot_create(ctx, box, &desc, &shot));
    assert_xyz_near(trf_node_get_world_position(ctx, box), 1, 3, -2, 1e-5);
    trf_shot_destroy(shot);
    assert_false(trf_node_get_parent(ctx, box).id);
    assert_xyz_near(trf_node_get_world_position(ctx, box), 1, 2, 3, 0);
    desc.up = trf_vec3_make(0, 0, 0);
    assert_int_equal(trf_shot_create(ctx, box, &desc, &shot), TRF_ERROR_INVALID_ARGUMENT);
}

/* OpenCV's pinhole: u = fx x / z + cx and v = fy y / z + cy, with y down and z ahead. */
static void intrinsics_put_a_point_on_the_pixel_that_opencv_gives(void **state)
{
    trf_context *ctx = context_of(state);
    trf_shot_desc desc = small_shot();
    desc.width = 64;
    desc.eye = &(trf_vec3){0, 0, 5};
    desc.focal_length = (trf_vec2){50, 40};
    desc.principal_point = (trf_vec2){20, 10};
    trf_shot *shot;
    assert_ok(trf_shot_create(ctx, add_cube(ctx, TRF_NO_NODE), &desc, &shot));
    trf_vec3 ndc = trf_camera_project(ctx, trf_shot_get_camera(shot), trf_vec3_make(1, -1, 0));
    assert_near((ndc.x + 1) * 32 - 0.5, 30, 1e-4);
    assert_near((1 - ndc.y) * 16 - 0.5, 18, 1e-4);
    trf_shot_destroy(shot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_subject_of_any_size_fills_the_view),
        fixture_test(a_sheet_is_seen_from_its_front),
        fixture_test(no_frame_of_a_sequence_is_cropped),
        fixture_test(the_camera_is_the_given_one_else_the_stages_else_the_trees),
        fixture_test(a_camera_is_followed_and_turned_but_not_changed),
        fixture_test(the_planes_hold_the_subject_and_the_stage),
        fixture_test(a_side_that_is_asked_for_goes_before_the_trees_camera),
        fixture_test(the_trees_camera_is_passed_over_on_request_and_by_a_turntable),
        fixture_test(a_tree_is_turned_upright_only_while_it_is_in_the_shot),
        fixture_test(intrinsics_put_a_point_on_the_pixel_that_opencv_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
