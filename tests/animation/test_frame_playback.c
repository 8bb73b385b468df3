#include "animation/flipbook.h"

#define TEN_FRAMES "f0 f1 f2 f3 f4 f5 f6 f7 f8 f9"

static void update(const flipbook *book, double seconds)
{
    assert_ok(trf_frame_player_update(book->ctx, book->player, seconds));
}

static double time_of(const flipbook *book)
{
    return trf_frame_player_get_time(book->ctx, book->player);
}

static flipbook ten_frames(void **state, trf_loop loop)
{
    flipbook book = flipbook_of(context_of(state), TEN_FRAMES);
    assert_ok(trf_frame_player_set_loop(book.ctx, book.player, loop));
    return book;
}

static void at_first_all_frames_repeat_once_a_second(void **state)
{
    flipbook book = flipbook_of(context_of(state), TEN_FRAMES);
    assert_int_equal(trf_frame_player_get_mesh(book.ctx, book.player).id, book.mesh.id);
    assert_int_equal(trf_frame_player_get_loop(book.ctx, book.player), TRF_LOOP_REPEAT);
    update(&book, 0.025);
    assert_blend(&book, 9, 0, 0.25);
    update(&book, 0.35);
    assert_blend(&book, 2, 3, 0.75);
    update(&book, 41);
    assert_near(time_of(&book), 0.375, 1e-12);
    assert_false(trf_frame_player_is_finished(book.ctx, book.player));

    trf_measure measure = trf_measure_default();
    assert_ok(trf_node_measure(book.ctx, book.mesh, &measure));
    assert_near(measure.bounds.min.x, 2.75, 1e-5);
}

static void played_once_it_holds_the_last_frame_until_restarted(void **state)
{
    flipbook book = ten_frames(state, TRF_LOOP_ONCE);
    assert_frame(&book, 0);
    update(&book, 0.5);
    assert_false(trf_frame_player_is_finished(book.ctx, book.player));
    for (int i = 0; i < 3; i++) {
        update(&book, 1);
        assert_frame(&book, 9);
        assert_true(trf_frame_player_is_finished(book.ctx, book.player));
    }
    assert_ok(trf_frame_player_play(book.ctx, book.player, NULL, 9));
    assert_false(trf_frame_player_is_finished(book.ctx, book.player));
    assert_frame(&book, 0);
    update(&book, 1.5);
    assert_frame(&book, 9);
}

static void played_once_backward_it_goes_from_the_last_frame_to_the_first(void **state)
{
    flipbook book = ten_frames(state, TRF_LOOP_ONCE);
    assert_ok(trf_frame_player_set_backward(book.ctx, book.player, true));
    assert_ok(trf_frame_player_play(book.ctx, book.player, "f", 10));
    assert_frame(&book, 9);
    update(&book, 0.125);
    assert_blend(&book, 8, 7, 0.25);
    update(&book, 5);
    assert_frame(&book, 0);
    assert_true(trf_frame_player_is_finished(book.ctx, book.player));
}

static void turning_round_keeps_the_pose_and_retraces_it(void **state)
{
    flipbook book = ten_frames(state, TRF_LOOP_REPEAT);
    update(&book, 0.125);
    assert_ok(trf_frame_player_set_backward(book.ctx, book.player, true));
    assert_blend(&book, 0, 1, 0.25);
    update(&book, 0.2);
    assert_near(time_of(&book), 0.925, 1e-12);
    assert_blend(&book, 8, 9, 0.25);
}

static void a_mirrored_loop_goes_to_and_fro(void **state)
{
    flipbook book = ten_frames(state, TRF_LOOP_PING_PONG);
    assert_ok(trf_frame_player_set_duration(book.ctx, book.player, 9));
    update(&book, 9);
    assert_frame(&book, 9);
    update(&book, 1.25);
    assert_true(trf_frame_player_is_backward(book.ctx, book.player));
    assert_blend(&book, 8, 7, 0.25);
    update(&book, 8);
    assert_false(trf_frame_player_is_backward(book.ctx, book.player));
    assert_blend(&book, 0, 1, 0.25);
}

static void seeking_wraps_clamps_or_mirrors(void **state)
{
    const double expected[] = {
        [TRF_LOOP_REPEAT] = 0.25, [TRF_LOOP_ONCE] = 1, [TRF_LOOP_PING_PONG] = 0.75};
    for (size_t loop = 0; loop < COUNT_OF(expected); loop++) {
        flipbook book = ten_frames(state, (trf_loop)loop);
        assert_ok(trf_frame_player_set_time(book.ctx, book.player, 1.25));
        assert_near(time_of(&book), expected[loop], 0);
    }
}

static void a_new_duration_keeps_the_pose(void **state)
{
    flipbook book = ten_frames(state, TRF_LOOP_REPEAT);
    update(&book, 0.375);
    assert_ok(trf_frame_player_set_duration(book.ctx, book.player, 4));
    assert_blend(&book, 2, 3, 0.75);
    assert_near(time_of(&book), 1.5, 0);
}

/* Checks the weights, and returns the most that any has changed. */
static double check_step(const flipbook *book, float *weights)
{
    trf_frame_range range = trf_frame_player_get_range(book->ctx, book->player);
    double sum = 0;
    double change = 0;
    for (uint32_t frame = 0; frame < book->frames; frame++) {
        float weight = weight_of(book, frame);
        assert_true(frame >= range.first && frame <= range.last ? weight >= 0 : weight == 0);
        sum += weight;
        change = fmax(change, fabsf(weight - weights[frame]));
        weights[frame] = weight;
    }
    assert_near(sum, 1, 1e-6);
    return change;
}

static void weights_sum_to_one_never_jump_and_ignore_how_time_is_sliced(void **state)
{
    rng random = {68};
    for (int round = 0; round < 90; round++) {
        flipbook book = ten_frames(state, (trf_loop)(round % 3));
        trf_context *ctx = book.ctx;
        uint32_t first = rng_below(&random, 10);
        uint32_t last = first + rng_below(&random, 10 - first);
        double duration = rng_between(&random, 0.2f, 2);
        assert_ok(trf_frame_player_set_range(ctx, book.player, first, last));
        assert_ok(trf_frame_player_set_duration(ctx, book.player, duration));
        assert_ok(trf_frame_player_set_time(ctx, book.player, rng_between(&random, 0, 1)));
        assert_ok(trf_frame_player_set_backward(ctx, book.player, rng_below(&random, 2)));
        flipbook twin = {.ctx = ctx, .mesh = add_flipbook_mesh(ctx, TEN_FRAMES), .frames = 10};
        assert_ok(trf_frame_player_clone(ctx, book.player, twin.mesh, &twin.player));

        float weights[10] = {0};
        check_step(&book, weights);
        double total = 0;
        for (uint32_t step = rng_below(&random, 400); step > 0; step--) {
            double seconds = rng_between(&random, 0, 0.02f);
            total += seconds;
            update(&book, seconds);
            assert_true(check_step(&book, weights) <=
                        seconds * (last - first + 1) / duration + 1e-6);
        }
        update(&twin, total);
        assert_near(check_step(&twin, weights), 0, 1e-6);
    }
}

static void blending_by_hand_zeroes_the_other_frames(void **state)
{
    flipbook book = ten_frames(state, TRF_LOOP_REPEAT);
    assert_ok(trf_frame_player_blend(book.ctx, book.player, 7, 2, 0.25f));
    assert_blend(&book, 7, 2, 0.25);
    assert_ok(trf_frame_player_blend(book.ctx, book.player, 4, 4, 0.25f));
    assert_frame(&book, 4);
    assert_ok(trf_frame_player_blend(book.ctx, book.player, TRF_NO_FRAME, 3, 0.25f));
    assert_blend(&book, UINT32_MAX, 3, 0.25);
    assert_ok(trf_frame_player_blend(book.ctx, book.player, 3, TRF_NO_FRAME, 0.25f));
    assert_blend(&book, 3, UINT32_MAX, 0.25);
}

static void bad_arguments_are_refused_and_change_nothing(void **state)
{
    flipbook book = ten_frames(state, TRF_LOOP_REPEAT);
    trf_context *ctx = book.ctx;
    trf_frame_player player = book.player;
    update(&book, 0.375);
    const trf_result results[] = {
        trf_frame_player_update(ctx, player, NAN),
        trf_frame_player_set_time(ctx, player, INFINITY),
        trf_frame_player_set_duration(ctx, player, -1),
        trf_frame_player_set_duration(ctx, player, NAN),
        trf_frame_player_set_range(ctx, player, 3, 2),
        trf_frame_player_set_range(ctx, player, 0, 10),
        trf_frame_player_set_loop(ctx, player, (trf_loop)3),
        trf_frame_player_play(ctx, player, "f", 0),
        trf_frame_player_play(ctx, player, "f", 1e-310),
        trf_frame_player_blend(ctx, player, -2, 0, 0.5f),
        trf_frame_player_blend(ctx, player, 0, 10, 0.5f),
        trf_frame_player_blend(ctx, player, 0, 1, NAN),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_int_equal(results[i], TRF_ERROR_INVALID_ARGUMENT);
    }
    assert_blend(&book, 2, 3, 0.75);
    assert_near(time_of(&book), 0.375, 0);

    assert_int_equal(trf_frame_player_create(ctx, add_flipbook_mesh(ctx, ""), &player),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_contains(last_message(ctx), "has 0 morph targets");
    assert_int_equal(player.id, 0);
}

static void the_mesh_may_lose_frames_or_be_destroyed(void **state)
{
    flipbook book = ten_frames(state, TRF_LOOP_REPEAT);
    trf_context *ctx = book.ctx;
    trf_geometry shorter = trf_mesh_get_geometry(ctx, add_flipbook_mesh(ctx, "a b"));
    assert_ok(trf_mesh_set_geometry(ctx, book.mesh, shorter));
    assert_int_equal(trf_frame_player_update(ctx, book.player, 0.1), TRF_ERROR_INVALID_ARGUMENT);
    assert_ok(trf_frame_player_set_range(ctx, book.player, 0, 1));
    assert_frame(&book, 1);

    trf_node_destroy(ctx, book.mesh);
    update(&book, 0.25);
    assert_near(time_of(&book), 0.25, 0);
    trf_frame_player_destroy(ctx, book.player);
    assert_false(trf_frame_player_is_valid(ctx, book.player));
    assert_int_equal(trf_frame_player_update(ctx, book.player, 0), TRF_ERROR_INVALID_HANDLE);
}

static void playing_allocates_nothing(void **state)
{
    fixture *fix = *state;
    flipbook book = flipbook_of(fix->ctx, TEN_FRAMES);
    size_t before = fix->allocations;
    assert_ok(trf_frame_player_play(book.ctx, book.player, "f", 10));
    update(&book, 0.3);
    assert_int_equal(fix->allocations, before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(at_first_all_frames_repeat_once_a_second),
        fixture_test(played_once_it_holds_the_last_frame_until_restarted),
        fixture_test(played_once_backward_it_goes_from_the_last_frame_to_the_first),
        fixture_test(turning_round_keeps_the_pose_and_retraces_it),
        fixture_test(a_mirrored_loop_goes_to_and_fro),
        fixture_test(seeking_wraps_clamps_or_mirrors),
        fixture_test(a_new_duration_keeps_the_pose),
        fixture_test(weights_sum_to_one_never_jump_and_ignore_how_time_is_sliced),
        fixture_test(blending_by_hand_zeroes_the_other_frames),
        fixture_test(bad_arguments_are_refused_and_change_nothing),
        fixture_test(the_mesh_may_lose_frames_or_be_destroyed),
        fixture_test(playing_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
