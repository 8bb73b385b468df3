#include "animation/puppet.h"

/*
 * Hips in a rig that is Z up and in centimetres, as exporters often leave it. In the root's space
 * they rest at (0.1, 1, 0). In a second "walk" carries them 2 along +Z and "run" 6, both with a
 * bob.
 */
typedef struct walker {
    trf_node root;
    trf_node hips;
    trf_mixer mixer;
} walker;

static void add_gait(trf_context *ctx, trf_node root, const char *name, float stride)
{
    add_clip(ctx, root, name,
             track_of(TRF_TRACK_POSITION, "hips", FLOATS(0, 0.5f, 1),
                      FLOATS(10, 0, 100, 10, -50 * stride, 120, 10, -100 * stride, 100)));
}

static walker add_walker(trf_context *ctx, uint32_t parts)
{
    walker w = {.root = add_node(ctx, TRF_NO_NODE, "")};
    trf_node rig = add_node(ctx, w.root, "rig");
    assert_ok(trf_node_rotate(ctx, rig, trf_vec3_make(1, 0, 0), -TRF_PI / 2));
    assert_ok(trf_node_set_scale(ctx, rig, trf_vec3_make(0.01f, 0.01f, 0.01f)));
    w.hips = add_node(ctx, rig, "hips");
    assert_ok(trf_node_set_position(ctx, w.hips, trf_vec3_make(10, 0, 100)));
    add_gait(ctx, w.root, "walk", 2);
    add_gait(ctx, w.root, "run", 6);
    w.mixer = mixer_for(ctx, w.root);
    assert_ok(trf_mixer_set_root_motion(ctx, w.mixer, parts ? w.hips : TRF_NO_NODE, parts));
    return w;
}

/* Updates, and moves the model as the manual says. */
static void travel(trf_context *ctx, walker w, int steps, double seconds)
{
    for (int i = 0; i < steps; i++) {
        advance(ctx, w.mixer, 1, seconds);
        trf_root_motion motion = trf_mixer_get_root_motion(ctx, w.mixer);
        trf_vec3 place = trf_node_local_to_world(ctx, w.root, motion.translation);
        assert_ok(trf_node_set_world_position(ctx, w.root, place));
        assert_ok(trf_node_rotate(ctx, w.root, trf_vec3_make(0, 1, 0), motion.turn));
    }
}

static void the_model_travels_and_the_hips_only_bob(void **state)
{
    trf_context *ctx = context_of(state);
    for (int steps = 1; steps <= 64; steps *= 4) {
        for (int direction = -1; direction <= 1; direction += 2) {
            walker w = add_walker(ctx, TRF_ROOT_MOTION_HORIZONTAL);
            start(ctx, w.mixer, "walk", 1);
            travel(ctx, w, steps, direction * 5.5 / steps);
            assert_xyz_near(trf_node_get_position(ctx, w.root), 0, 0, 11 * direction, 1e-4);
            assert_xyz_near(trf_node_get_position(ctx, w.hips), 10, 0, 120, 1e-3);
        }
    }
}

static void vertical_motion_can_be_handed_over_alone(void **state)
{
    trf_context *ctx = context_of(state);
    walker w = add_walker(ctx, TRF_ROOT_MOTION_VERTICAL);
    start(ctx, w.mixer, "walk", 1);
    travel(ctx, w, 2, 0.25);
    assert_xyz_near(trf_node_get_position(ctx, w.root), 0, 0.2, 0, 1e-5);
    assert_xyz_near(trf_node_get_position(ctx, w.hips), 10, -100, 100, 1e-3);
}

static void motion_is_weighted_as_the_pose_is(void **state)
{
    trf_context *ctx = context_of(state);
    const float cases[][3] = {{0.5f, 0.5f, 4}, {3, 1, 3}, {0.25f, 0, 0.5f}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        walker w = add_walker(ctx, TRF_ROOT_MOTION_HORIZONTAL);
        start(ctx, w.mixer, "walk", cases[i][0]);
        start(ctx, w.mixer, "run", cases[i][1]);
        travel(ctx, w, 4, 0.25);
        assert_near(trf_node_get_position(ctx, w.root).z, cases[i][2], 1e-5);
    }
}

static void a_clip_that_ends_delivers_all_its_motion_and_a_seek_none(void **state)
{
    trf_context *ctx = context_of(state);
    const float distances[] = {
        [TRF_LOOP_REPEAT] = 4, [TRF_LOOP_ONCE] = 2, [TRF_LOOP_PING_PONG] = 0};
    for (int loop = 0; loop < 3; loop++) {
        walker w = add_walker(ctx, TRF_ROOT_MOTION_HORIZONTAL);
        trf_action walk = start(ctx, w.mixer, "walk", 1);
        assert_ok(trf_action_set_loop(ctx, walk, loop, 2));
        travel(ctx, w, 6, 0.7);
        assert_near(trf_node_get_position(ctx, w.root).z, distances[loop], 1e-5);

        assert_ok(trf_action_reset(ctx, walk));
        assert_ok(trf_mixer_set_time(ctx, w.mixer, 0.5));
        assert_xyz_near(trf_mixer_get_root_motion(ctx, w.mixer).translation, 0, 0, 0, 0);
    }
}

/* A walk that ends a quarter turn to the left, and leans on the way. */
static walker add_turner(trf_context *ctx, uint32_t parts)
{
    walker w = add_walker(ctx, parts);
    float half = sqrtf(0.5f);
    add_track(ctx, trf_node_get_clip(ctx, w.root, 0),
              track_of(TRF_TRACK_ROTATION, "hips", FLOATS(0, 0.5f, 1),
                       FLOATS(0, 0, 0, 1, 0.2f, 0, 0.3f, 0.9f, 0, 0, half, half)));
    start(ctx, w.mixer, "walk", 1);
    return w;
}

static void moving_the_model_puts_the_hips_where_the_clip_would(void **state)
{
    trf_context *ctx = context_of(state);
    walker plain = add_turner(ctx, 0);
    walker moved = add_turner(ctx, TRF_ROOT_MOTION_HORIZONTAL | TRF_ROOT_MOTION_TURN);
    for (int frame = 0; frame < 9; frame++) {
        travel(ctx, plain, 1, 0.1);
        travel(ctx, moved, 1, 0.1);
        assert_floats_near(trf_node_get_world_matrix(ctx, moved.hips).m,
                           trf_node_get_world_matrix(ctx, plain.hips).m, 16, 1e-5);
    }
    assert_true(trf_node_get_euler(ctx, moved.root).y > 1);
}

static void four_quarter_turns_close_a_square(void **state)
{
    trf_context *ctx = context_of(state);
    for (int steps = 1; steps <= 49; steps *= 7) {
        walker w = add_turner(ctx, TRF_ROOT_MOTION_HORIZONTAL | TRF_ROOT_MOTION_TURN);
        travel(ctx, w, steps, 9.0 / steps);
        // Two whole squares and one side: the hips, off centre by 0.1, end at (0.1, 2).
        assert_xyz_near(trf_node_get_position(ctx, w.root), 0.1, 0, 2.1, 1e-4);
        assert_xyz_near(trf_node_get_world_direction(ctx, w.root), 1, 0, 0, 1e-4);
    }
}

static void a_destroyed_joint_gives_no_motion(void **state)
{
    trf_context *ctx = context_of(state);
    walker w = add_walker(ctx, TRF_ROOT_MOTION_HORIZONTAL);
    start(ctx, w.mixer, "walk", 1);
    travel(ctx, w, 1, 0.5);
    assert_ok(trf_node_destroy(ctx, w.hips));
    travel(ctx, w, 1, 0.25);
    assert_near(trf_node_get_position(ctx, w.root).z, 1, 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(the_model_travels_and_the_hips_only_bob),
        fixture_test(vertical_motion_can_be_handed_over_alone),
        fixture_test(motion_is_weighted_as_the_pose_is),
        fixture_test(a_clip_that_ends_delivers_all_its_motion_and_a_seek_none),
        fixture_test(moving_the_model_puts_the_hips_where_the_clip_would),
        fixture_test(four_quarter_turns_close_a_square),
        fixture_test(a_destroyed_joint_gives_no_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
