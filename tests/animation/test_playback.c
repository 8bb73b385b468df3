#include "animation/puppet.h"

/* A root with the clips "A", which holds x at 0, "B", at 10, and "C", at 20; at rest x is -100. */
static trf_node add_three_poses(trf_context *ctx)
{
    trf_node root = add_node(ctx, TRF_NO_NODE, "");
    assert_ok(trf_node_set_position(ctx, root, trf_vec3_make(-100, 0, 0)));
    add_slide(ctx, root, "A", "", 0, 0, 1);
    add_slide(ctx, root, "B", "", 10, 10, 1);
    add_slide(ctx, root, "C", "", 20, 20, 1);
    return root;
}

static void a_fade_that_is_turned_back_does_not_pop(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_three_poses(ctx);
    trf_mixer mixer = mixer_for(ctx, root);
    assert_ok(trf_mixer_play(ctx, mixer, "A"));
    assert_ok(trf_mixer_fade_to(ctx, mixer, "B", 1));
    advance(ctx, mixer, 1, 0.3);
    assert_near(x_of(ctx, root), 3, 1e-5);

    assert_ok(trf_mixer_fade_to(ctx, mixer, "A", 1));
    advance(ctx, mixer, 1, 0.001);
    assert_near(x_of(ctx, root), 2.997, 1e-5);

    advance(ctx, mixer, 1, 1);
    assert_near(x_of(ctx, root), 0, 0);
    assert_int_equal(trf_mixer_get_scheduled_count(ctx, mixer), 1);
    assert_int_equal(trf_mixer_get_scheduled(ctx, mixer, 0).id, action_named(ctx, mixer, "A").id);
}

static void interrupted_fades_never_jump_or_show_the_rest_pose(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_three_poses(ctx);
    trf_mixer mixer = mixer_for(ctx, root);
    assert_ok(trf_mixer_play(ctx, mixer, "A"));
    advance(ctx, mixer, 1, 0);
    rng random = {5};
    for (int frame = 0; frame < 2000; frame++) {
        float before = x_of(ctx, root);
        if (rng_below(&random, 12) == 0) {
            char name[2] = {(char)('A' + rng_below(&random, 3))};
            assert_ok(trf_mixer_fade_to(ctx, mixer, name, rng_between(&random, 0.2f, 0.5f)));
        }
        advance(ctx, mixer, 1, 0.01);
        assert_near(x_of(ctx, root), before, 20 * 0.01 / 0.2 + 1e-3);
        assert_near(x_of(ctx, root), 10, 10.001);
    }
}

static void fading_to_one_clip_every_frame_still_arrives(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_three_poses(ctx);
    trf_mixer mixer = mixer_for(ctx, root);
    assert_ok(trf_mixer_play(ctx, mixer, "A"));
    for (int frame = 1; frame <= 12; frame++) {
        assert_ok(trf_mixer_fade_to(ctx, mixer, "B", 1));
        advance(ctx, mixer, 1, 0.1);
        assert_near(x_of(ctx, root), fmin(frame, 10), 1e-5);
    }
}

static void fading_away_starts_from_the_present_weight(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_three_poses(ctx);
    trf_mixer mixer = mixer_for(ctx, root);
    assert_ok(trf_mixer_fade_to(ctx, mixer, "A", 1));
    advance(ctx, mixer, 1, 0.5);
    assert_ok(trf_action_fade_and_stop(ctx, action_named(ctx, mixer, "A"), 1));
    advance(ctx, mixer, 1, 0.5);
    assert_near(x_of(ctx, root), -75, 1e-5);
    advance(ctx, mixer, 1, 0.6);
    assert_near(x_of(ctx, root), -100, 0);
    assert_int_equal(trf_mixer_get_scheduled_count(ctx, mixer), 0);
}

static void playing_replaces_a_clamped_clip_and_replays_a_finished_one(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node door = add_node(ctx, TRF_NO_NODE, "");
    add_slide(ctx, door, "open", "", 0, 10, 1);
    add_slide(ctx, door, "close", "", 10, 0, 1);
    trf_mixer mixer = mixer_for(ctx, door);
    for (int turn = 0; turn < 4; turn++) {
        const char *name = turn % 2 ? "close" : "open";
        trf_action action = action_named(ctx, mixer, name);
        assert_ok(trf_action_set_loop(ctx, action, TRF_LOOP_ONCE, 1));
        assert_ok(trf_action_set_clamp_when_finished(ctx, action, true));
        assert_ok(trf_mixer_play(ctx, mixer, name));
        advance(ctx, mixer, 15, 0.1);
        assert_near(x_of(ctx, door), turn % 2 ? 0 : 10, 0);
    }
    assert_ok(trf_mixer_play(ctx, mixer, "close"));
    advance(ctx, mixer, 1, 0.25);
    assert_near(x_of(ctx, door), 7.5, 0);
}

static void a_finished_clip_that_is_sent_back_is_not_restarted(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node door = add_node(ctx, TRF_NO_NODE, "");
    add_slide(ctx, door, "open", "", 0, 8, 1);
    trf_mixer mixer = mixer_for(ctx, door);
    trf_action action = start(ctx, mixer, "open", 1);
    assert_ok(trf_action_set_loop(ctx, action, TRF_LOOP_ONCE, 1));
    assert_ok(trf_action_set_clamp_when_finished(ctx, action, true));
    advance(ctx, mixer, 1, 2);
    assert_ok(trf_action_set_time_scale(ctx, action, -1));
    assert_ok(trf_action_set_paused(ctx, action, false));
    advance(ctx, mixer, 1, 0.25);
    assert_ok(trf_mixer_play(ctx, mixer, "open"));
    advance(ctx, mixer, 1, 0.25);
    assert_near(x_of(ctx, door), 4, 0);
}

static void a_ping_pong_finishes_where_its_last_pass_ends(void **state)
{
    trf_context *ctx = context_of(state);
    for (uint32_t passes = 1; passes <= 4; passes++) {
        trf_node root = add_node(ctx, TRF_NO_NODE, "");
        add_slide(ctx, root, "slide", "", 0, 10, 1);
        trf_mixer mixer = mixer_for(ctx, root);
        trf_action action = start(ctx, mixer, "slide", 1);
        assert_ok(trf_action_set_loop(ctx, action, TRF_LOOP_PING_PONG, passes));
        assert_ok(trf_action_set_clamp_when_finished(ctx, action, true));
        for (int frame = 0; frame < 2; frame++) {
            advance(ctx, mixer, 1, 9.3);
            assert_near(x_of(ctx, root), passes % 2 ? 10 : 0, 0);
        }
    }
}

static void seeking_does_not_depend_on_what_came_before(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_node(ctx, TRF_NO_NODE, "");
    add_slide(ctx, root, "slide", "", 0, 8, 1);
    trf_mixer mixer = mixer_for(ctx, root);
    assert_ok(trf_action_set_loop(ctx, start(ctx, mixer, "slide", 1), TRF_LOOP_PING_PONG, 2));
    for (int i = 0; i < 3; i++) {
        assert_ok(trf_mixer_set_time(ctx, mixer, 1.25));
        assert_near(x_of(ctx, root), 6, 0);
    }
}

static void a_clip_of_no_length_is_a_pose(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_node(ctx, TRF_NO_NODE, "");
    add_clip(ctx, root, "pose", track_of(TRF_TRACK_POSITION, "", FLOATS(0), FLOATS(4, 0, 0)));
    trf_mixer mixer = mixer_for(ctx, root);
    trf_action action = start(ctx, mixer, "pose", 1);
    advance(ctx, mixer, 3, 0.1);
    assert_near(x_of(ctx, root), 4, 0);
    assert_near(trf_action_get_time(ctx, action), 0, 0);
}

static void a_warp_can_start_from_a_standstill(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_three_poses(ctx);
    trf_mixer mixer = mixer_for(ctx, root);
    trf_action action = start(ctx, mixer, "A", 1);
    assert_ok(trf_action_set_time_scale(ctx, action, 0));
    assert_ok(trf_action_warp(ctx, action, 0, 2, 1));
    advance(ctx, mixer, 1, 0.25);
    assert_near(trf_action_get_effective_time_scale(ctx, action), 0.5, 0);
    advance(ctx, mixer, 1, 1);
    assert_near(trf_action_get_time_scale(ctx, action), 2, 0);
}

static void a_joint_posed_by_hand_carries_its_children_until_the_next_update(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_node(ctx, TRF_NO_NODE, "");
    trf_node hand = add_node(ctx, root, "hand");
    trf_node sword = add_node(ctx, hand, "sword");
    add_slide(ctx, root, "hold", "hand", 1, 1, 1);
    trf_mixer mixer = mixer_for(ctx, root);
    start(ctx, mixer, "hold", 1);
    for (int frame = 0; frame < 3; frame++) {
        advance(ctx, mixer, 1, 0.1);
        assert_int_equal(trf_nodes_update(ctx) >= 2, true);
        assert_near(trf_node_get_world_position(ctx, sword).x, 1, 0);
        assert_ok(trf_node_translate(ctx, hand, trf_vec3_make(5, 0, 0)));
        assert_near(trf_node_get_world_position(ctx, sword).x, 6, 0);
    }
}

static void numbers_out_of_range_are_refused_and_change_nothing(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_three_poses(ctx);
    trf_mixer mixer = mixer_for(ctx, root);
    trf_action action = start(ctx, mixer, "B", 1);
    const trf_result refusals[] = {
        trf_mixer_update(ctx, mixer, NAN),
        trf_mixer_set_time(ctx, mixer, INFINITY),
        trf_mixer_set_time_scale(ctx, mixer, NAN),
        trf_mixer_fade_to(ctx, mixer, "A", -1),
        trf_mixer_play(ctx, mixer, NULL),
        trf_mixers_update(ctx, 2, (trf_mixer[]){mixer, mixer}, 1),
        trf_mixers_update(ctx, 1, NULL, 1),
        trf_action_set_weight(ctx, action, -1),
        trf_action_set_weight(ctx, action, NAN),
        trf_action_set_time(ctx, action, NAN),
        trf_action_set_time_scale(ctx, action, INFINITY),
        trf_action_set_duration(ctx, action, 0),
        trf_action_set_loop(ctx, action, 3, 1),
        trf_action_fade_out(ctx, action, NAN),
        trf_action_warp(ctx, action, 1, NAN, 1),
        trf_action_start_at(ctx, action, NAN),
        trf_action_set_mask(ctx, action, root, 2),
        trf_mixer_set_root_motion(ctx, mixer, root, TRF_ROOT_MOTION_TURN),
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        assert_int_equal(refusals[i], TRF_ERROR_INVALID_ARGUMENT);
    }
    advance(ctx, mixer, 1, 0.25);
    assert_near(x_of(ctx, root), 10, 0);
    assert_near(trf_action_get_time(ctx, action), 0.25, 0);
}

static void absurd_steps_and_speeds_leave_a_finite_pose(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_node(ctx, TRF_NO_NODE, "");
    add_slide(ctx, root, "slide", "", 0, 10, 1e-3f);
    trf_mixer mixer = mixer_for(ctx, root);
    trf_action action = start(ctx, mixer, "slide", 1);
    const double sizes[] = {1e300, -1e300, 1e17, 1e-300, -1e-300, 0};
    for (size_t i = 0; i < 3 * COUNT_OF(sizes) * COUNT_OF(sizes); i++) {
        assert_ok(trf_action_reset(ctx, action));
        assert_ok(trf_action_set_loop(ctx, action, i / 36, i % 5 ? TRF_FOREVER : 3));
        assert_ok(trf_action_set_time_scale(ctx, action, sizes[i / 6 % 6]));
        advance(ctx, mixer, 2, sizes[i % 6]);
        assert_near(x_of(ctx, root), 5, 5);
    }
}

static void dead_handles_are_errors(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_three_poses(ctx);
    trf_mixer mixer = mixer_for(ctx, root);
    trf_action action = start(ctx, mixer, "B", 1);
    advance(ctx, mixer, 1, 0);
    trf_mixer_destroy(ctx, mixer);
    trf_mixer_destroy(ctx, mixer);
    trf_action_destroy(ctx, action);

    assert_near(x_of(ctx, root), 10, 0);
    assert_false(trf_mixer_is_valid(ctx, mixer) || trf_action_is_valid(ctx, action));
    assert_int_equal(trf_mixer_update(ctx, mixer, 1), TRF_ERROR_INVALID_HANDLE);
    assert_int_equal(trf_mixer_play(ctx, mixer, "A"), TRF_ERROR_INVALID_HANDLE);
    assert_int_equal(trf_action_play(ctx, action), TRF_ERROR_INVALID_HANDLE);
    assert_int_equal(trf_action_play(NULL, action), TRF_ERROR_INVALID_HANDLE);
    assert_int_equal(trf_mixer_update(NULL, mixer, 1), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_mixer_create(ctx, TRF_NO_NODE, &mixer), TRF_ERROR_INVALID_HANDLE);
    assert_near(trf_action_get_weight(ctx, action), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_fade_that_is_turned_back_does_not_pop),
        fixture_test(interrupted_fades_never_jump_or_show_the_rest_pose),
        fixture_test(fading_to_one_clip_every_frame_still_arrives),
        fixture_test(fading_away_starts_from_the_present_weight),
        fixture_test(playing_replaces_a_clamped_clip_and_replays_a_finished_one),
        fixture_test(a_finished_clip_that_is_sent_back_is_not_restarted),
        fixture_test(a_ping_pong_finishes_where_its_last_pass_ends),
        fixture_test(seeking_does_not_depend_on_what_came_before),
        fixture_test(a_clip_of_no_length_is_a_pose),
        fixture_test(a_warp_can_start_from_a_standstill),
        fixture_test(a_joint_posed_by_hand_carries_its_children_until_the_next_update),
        fixture_test(numbers_out_of_range_are_refused_and_change_nothing),
        fixture_test(absurd_steps_and_speeds_leave_a_finite_pose),
        fixture_test(dead_handles_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
