#include "support/blocks.h"

#include <trefoil/control.h>

#include <math.h>

#define FRAME (1.0 / 60)

/* Each clip has a range of its own, so the gauge tells which plays, and how far it has got. */
static trf_node add_actor(trf_context *ctx)
{
    trf_node model = add_gauge_model(ctx, TRF_NO_NODE);
    add_gauge_clip(ctx, model, "Idle", 10, 10, 1);
    add_gauge_clip(ctx, model, "WalkJump", -1, -1, 1);
    add_gauge_clip(ctx, model, "Walking", 20, 21, 1);
    add_gauge_clip(ctx, model, "Running", 30, 31, 0.5F);
    add_gauge_clip(ctx, model, "Jump", 40, 41, 0.5F);
    add_gauge_clip(ctx, model, "Wave", 50, 51, 1);
    return model;
}

static trf_animator *animator_for(trf_context *ctx, trf_node model, const trf_animator_desc *desc)
{
    trf_animator *animator;
    assert_ok(trf_animator_create(ctx, model, desc, &animator));
    return animator;
}

static void hold(trf_animator *animator, trf_gait gait, float speed, int frames)
{
    for (int i = 0; i < frames; i++) {
        assert_ok(trf_animator_update(animator, gait, speed, FRAME));
    }
}

#define assert_plays(ctx, animator, name)                                                          \
    assert_string_equal(trf_clip_get_name((ctx), trf_animator_get_clip(animator)), (name))

static void count_event(const trf_event *event, void *user)
{
    (void)event;
    ++*(int *)user;
}

static void clips_are_found_by_the_words_in_their_names(void **state)
{
    trf_context *ctx = context_of(state);
    static const char *const names[] = {
        "drunk",   "Armature|IDLE_loop", "sidewalk", "HeroWalkCycle", "mixamo_running",
        "Pitfall", "JumpAttack",         "02jump"};
    trf_node model = add_gauge_model(ctx, TRF_NO_NODE);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        add_gauge_clip(ctx, model, names[i], 0, 1, 1);
    }
    trf_animator *animator = animator_for(ctx, model, NULL);

    static const char *const expected[] = {"Armature|IDLE_loop", "HeroWalkCycle", "mixamo_running",
                                           "02jump", ""};
    for (trf_gait gait = TRF_GAIT_IDLE; gait <= TRF_GAIT_FALL; gait++) {
        assert_string_equal(trf_clip_get_name(ctx, trf_animator_get_gait_clip(animator, gait)),
                            expected[gait]);
    }
    trf_animator_destroy(animator);
}

static void names_that_are_given_win_and_must_exist(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node model = add_actor(ctx);
    trf_animator_desc desc = trf_animator_desc_default();
    desc.idle = "Wave";
    desc.run = "";
    trf_animator *animator = animator_for(ctx, model, &desc);
    assert_plays(ctx, animator, "Wave");
    hold(animator, TRF_GAIT_RUN, 6, 1);
    assert_plays(ctx, animator, "Walking");
    trf_animator_destroy(animator);

    desc.run = "Sprint";
    assert_int_equal(trf_animator_create(ctx, model, &desc, &animator), TRF_ERROR_NOT_FOUND);
    assert_null(animator);
    assert_contains(trf_context_get_error(ctx)->message, "Running");
}

static void a_change_of_gait_fades_for_three_tenths_of_a_second(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node model = add_actor(ctx);
    trf_animator *animator = animator_for(ctx, model, NULL);
    assert_near(read_gauge(ctx, model), 10, 0);

    hold(animator, TRF_GAIT_WALK, 1.7F, 9);
    assert_near(read_gauge(ctx, model), (10 + 20.15) / 2, 1e-3);
    hold(animator, TRF_GAIT_WALK, 1.7F, 9);
    assert_near(read_gauge(ctx, model), 20.3, 1e-3);
    hold(animator, TRF_GAIT_WALK, 1.7F, 60);
    assert_near(read_gauge(ctx, model), 20.3, 1e-3);
    trf_animator_destroy(animator);
}

static void a_stride_keeps_pace_with_the_ground_and_runs_backward(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node model = add_actor(ctx);
    trf_animator *animator = animator_for(ctx, model, NULL);
    hold(animator, TRF_GAIT_WALK, 1.7F * 1.2F, 30);
    assert_near(read_gauge(ctx, model), 20.6, 1e-3);
    hold(animator, TRF_GAIT_WALK, -1.7F, 30);
    assert_near(read_gauge(ctx, model), 20.1, 1e-3);

    // Running takes up the stride at a tenth, and then makes 0.8 of one.
    hold(animator, TRF_GAIT_RUN, 5.5F, 24);
    assert_near(read_gauge(ctx, model), 30.9, 1e-3);
    trf_animator_destroy(animator);
}

static void a_gesture_plays_once_holds_its_pose_and_returns_to_idling(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node model = add_actor(ctx);
    trf_animator *animator = animator_for(ctx, model, NULL);
    int finished = 0;
    assert_ok(
        trf_mixer_on(ctx, trf_animator_get_mixer(animator), "finished", count_event, &finished));
    for (int round = 1; round <= 3; round++) {
        assert_ok(trf_animator_play(animator, "Wave"));
        hold(animator, TRF_GAIT_IDLE, 0, 30);
        assert_near(read_gauge(ctx, model), 50.5, 1e-3);
        assert_ok(trf_animator_update(animator, TRF_GAIT_IDLE, 0, 0.51));
        assert_near(read_gauge(ctx, model), 51, 1e-3);
        hold(animator, TRF_GAIT_IDLE, 0, 9);
        assert_near(read_gauge(ctx, model), (51 + 10) / 2.0, 1e-2);
        hold(animator, TRF_GAIT_IDLE, 0, 200);
        assert_near(read_gauge(ctx, model), 10, 0);
        assert_int_equal(finished, round);
    }
    trf_animator_destroy(animator);
}

static void setting_off_cuts_a_gesture_short_and_stopping_does_not(void **state)
{
    trf_context *ctx = context_of(state);
    trf_animator *animator = animator_for(ctx, add_actor(ctx), NULL);
    hold(animator, TRF_GAIT_WALK, 1, 5);
    assert_ok(trf_animator_play(animator, "Wave"));
    hold(animator, TRF_GAIT_WALK, 1, 5);
    hold(animator, TRF_GAIT_IDLE, 0, 5);
    assert_plays(ctx, animator, "Wave");
    hold(animator, TRF_GAIT_WALK, 1, 1);
    assert_plays(ctx, animator, "Walking");
    trf_animator_destroy(animator);
}

static void a_jump_holds_its_last_pose_until_the_next_starts_it_again(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node model = add_actor(ctx);
    trf_animator *animator = animator_for(ctx, model, NULL);
    hold(animator, TRF_GAIT_JUMP, 0, 24);
    assert_near(read_gauge(ctx, model), 40.8, 1e-3);
    hold(animator, TRF_GAIT_FALL, 0, 60);
    assert_near(read_gauge(ctx, model), 41, 1e-3);
    hold(animator, TRF_GAIT_JUMP, 0, 6);
    assert_near(read_gauge(ctx, model), 40.2, 1e-3);
    trf_animator_destroy(animator);
}

static void a_short_drop_does_not_break_the_stride(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node model = add_actor(ctx);
    add_gauge_clip(ctx, model, "Falling", 60, 61, 1);
    trf_animator *animator = animator_for(ctx, model, NULL);
    hold(animator, TRF_GAIT_RUN, 6, 30);
    hold(animator, TRF_GAIT_FALL, 6, 8);
    assert_plays(ctx, animator, "Running");
    hold(animator, TRF_GAIT_FALL, 6, 2);
    assert_plays(ctx, animator, "Falling");
    trf_animator_destroy(animator);
}

static void the_classic_way_follows_the_speed_in_the_air(void **state)
{
    trf_context *ctx = context_of(state);
    trf_animator_desc desc = trf_animator_desc_default();
    desc.keeps_stride = true;
    trf_animator *animator = animator_for(ctx, add_actor(ctx), &desc);
    static const struct {
        float speed;
        const char *clip;
    } cases[] = {{0.1F, "Idle"}, {0.11F, "Walking"}, {3, "Walking"}, {3.01F, "Running"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        hold(animator, TRF_GAIT_JUMP, cases[i].speed, 1);
        assert_plays(ctx, animator, cases[i].clip);
    }
    trf_animator_destroy(animator);
}

static void a_model_that_only_walks_rests_when_it_stops(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node model = add_gauge_model(ctx, TRF_NO_NODE);
    add_gauge_clip(ctx, model, "Walk", 20, 20, 1);
    trf_animator *animator = animator_for(ctx, model, NULL);
    hold(animator, TRF_GAIT_IDLE, 0, 2);
    hold(animator, TRF_GAIT_JUMP, 6, 30);
    assert_near(read_gauge(ctx, model), 20, 0);
    hold(animator, TRF_GAIT_IDLE, 0, 30);
    assert_near(read_gauge(ctx, model), 0, 0);
    trf_animator_destroy(animator);
}

static void the_pose_never_leaps_and_nothing_piles_up_however_gaits_change(void **state)
{
    fixture *fix = *state;
    trf_node model = add_gauge_model(fix->ctx, TRF_NO_NODE);
    static const char *const names[] = {"Idle", "Walk", "Run", "Jump", "Fall", "Wave"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        add_gauge_clip(fix->ctx, model, names[i], (float)i, (float)i, 0.4F);
    }
    trf_animator *animator = animator_for(fix->ctx, model, NULL);
    rng random = {7};
    size_t allocations = 0;
    for (int change = 0; change < 600; change++) {
        allocations = change == 300 ? fix->allocations : allocations;
        trf_gait gait = (trf_gait)rng_below(&random, 5);
        if (rng_below(&random, 4) == 0) {
            assert_ok(trf_animator_play(animator, "Wave"));
        }
        for (uint32_t frames = rng_below(&random, 25); frames; frames--) {
            float before = read_gauge(fix->ctx, model);
            hold(animator, gait, 2, 1);
            assert_near(read_gauge(fix->ctx, model), before, 5 * FRAME / 0.3 + 1e-3);
        }
    }
    assert_int_equal(fix->allocations, allocations);
    trf_animator_destroy(animator);
}

static void bad_input_is_refused(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node model = add_actor(ctx);
    trf_animator *animator = animator_for(ctx, model, NULL);
    assert_int_equal(trf_animator_play(animator, "Moonwalk"), TRF_ERROR_NOT_FOUND);
    assert_int_equal(trf_animator_play(animator, "Walking"), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_animator_update(animator, (trf_gait)5, 0, 0), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_animator_update(animator, TRF_GAIT_RUN, NAN, 0),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_animator_update(animator, TRF_GAIT_RUN, 0, -1),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_plays(ctx, animator, "Idle");
    trf_animator_destroy(animator);

    trf_animator_desc desc = trf_animator_desc_default();
    desc.fade = -1;
    assert_int_equal(trf_animator_create(ctx, model, &desc, &animator), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_animator_create(ctx, TRF_NO_NODE, NULL, &animator),
                     TRF_ERROR_INVALID_HANDLE);
}

static void prepare_actor(fixture *fix, void *user)
{
    *(trf_node *)user = add_actor(fix->ctx);
}

static trf_result create_and_wave(fixture *fix, void *user)
{
    trf_animator *animator;
    trf_result result = trf_animator_create(fix->ctx, *(trf_node *)user, NULL, &animator);
    result = result == TRF_OK ? trf_animator_play(animator, "Wave") : result;
    trf_animator_destroy(animator);
    return result;
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    (void)state;
    trf_node model;
    fail_each_allocation(prepare_actor, create_and_wave, &model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(clips_are_found_by_the_words_in_their_names),
        fixture_test(names_that_are_given_win_and_must_exist),
        fixture_test(a_change_of_gait_fades_for_three_tenths_of_a_second),
        fixture_test(a_stride_keeps_pace_with_the_ground_and_runs_backward),
        fixture_test(a_gesture_plays_once_holds_its_pose_and_returns_to_idling),
        fixture_test(setting_off_cuts_a_gesture_short_and_stopping_does_not),
        fixture_test(a_jump_holds_its_last_pose_until_the_next_starts_it_again),
        fixture_test(a_short_drop_does_not_break_the_stride),
        fixture_test(the_classic_way_follows_the_speed_in_the_air),
        fixture_test(a_model_that_only_walks_rests_when_it_stops),
        fixture_test(the_pose_never_leaps_and_nothing_piles_up_however_gaits_change),
        fixture_test(bad_input_is_refused),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
