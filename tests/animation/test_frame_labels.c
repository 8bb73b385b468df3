#include "animation/flipbook.h"

#define ACTS "rest stand1 stand2 stand3 run1 run2 run3 run4 dead1"

static void assert_label(const flipbook *book, uint32_t index, const char *name, uint32_t first,
                         uint32_t last)
{
    assert_string_equal(trf_frame_player_get_label_name(book->ctx, book->player, index), name);
    trf_frame_range range = trf_frame_player_get_label_range(book->ctx, book->player, index);
    assert_int_equal(range.first, first);
    assert_int_equal(range.last, last);
}

static void labels_come_from_the_first_letters_that_digits_follow(void **state)
{
    flipbook book = flipbook_of(context_of(state), "42 stand12 Armature.run_003 x__1 _7 stand13 "
                                                   "horse_A_001 pain101b2 Run1 \xe8\xb7\x91_1");
    assert_int_equal(trf_frame_player_get_label_count(book.ctx, book.player), 6);
    assert_label(&book, 0, "stand", 1, 5);
    assert_label(&book, 1, "run", 2, 2);
    assert_label(&book, 2, "A", 6, 6);
    assert_label(&book, 3, "pain", 7, 7);
    assert_label(&book, 4, "Run", 8, 8);
    assert_label(&book, 5, "\xe8\xb7\x91", 9, 9);
    assert_label(&book, 6, "", 0, 0);
}

static void playing_a_label_sets_its_range_time_and_duration(void **state)
{
    flipbook book = flipbook_of(context_of(state), ACTS);
    assert_ok(trf_frame_player_update(book.ctx, book.player, 0.3));
    assert_ok(trf_frame_player_play(book.ctx, book.player, "run", 6));
    assert_near(trf_frame_player_get_duration(book.ctx, book.player), 0.5, 0);
    assert_near(trf_frame_player_get_time(book.ctx, book.player), 0, 0);
    assert_ok(trf_frame_player_update(book.ctx, book.player, 0.0625));
    assert_blend(&book, 7, 4, 0.5);

    assert_ok(trf_frame_player_play(book.ctx, book.player, NULL, 6));
    assert_int_equal(trf_frame_player_get_range(book.ctx, book.player).first, 1);
    assert_int_equal(trf_frame_player_get_range(book.ctx, book.player).last, 3);
}

static void a_label_of_one_frame_holds_it(void **state)
{
    flipbook book = flipbook_of(context_of(state), ACTS);
    for (int loop = 0; loop <= TRF_LOOP_PING_PONG; loop++) {
        assert_ok(trf_frame_player_set_loop(book.ctx, book.player, (trf_loop)loop));
        assert_ok(trf_frame_player_play(book.ctx, book.player, "dead", 10));
        assert_ok(trf_frame_player_update(book.ctx, book.player, 0.37));
        assert_frame(&book, 8);
    }
}

static void an_unknown_label_is_an_error_that_lists_the_others(void **state)
{
    flipbook book = flipbook_of(context_of(state), ACTS);
    assert_int_equal(trf_frame_player_play(book.ctx, book.player, "ru", 10), TRF_ERROR_NOT_FOUND);
    assert_contains(last_message(book.ctx), "\"ru\"");
    assert_contains(last_message(book.ctx), "\"stand\", \"run\", \"dead\"");

    book = flipbook_of(book.ctx, "smile frown");
    assert_int_equal(trf_frame_player_play(book.ctx, book.player, NULL, 10), TRF_ERROR_NOT_FOUND);
}

static void labels_are_set_by_hand_and_a_clone_gets_its_own(void **state)
{
    flipbook book = flipbook_of(context_of(state), ACTS);
    trf_context *ctx = book.ctx;
    assert_ok(trf_frame_player_set_label(ctx, book.player, "run", 4, 5));
    assert_ok(trf_frame_player_set_label(ctx, book.player, "all", 0, 8));
    assert_int_equal(trf_frame_player_set_label(ctx, book.player, "run", 0, 9),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_frame_player_set_label(ctx, book.player, "", 0, 1),
                     TRF_ERROR_INVALID_ARGUMENT);
    flipbook twin = {.ctx = ctx, .mesh = add_flipbook_mesh(ctx, ACTS)};
    assert_ok(trf_frame_player_clone(ctx, book.player, twin.mesh, &twin.player));
    trf_frame_player_destroy(ctx, book.player);
    assert_label(&twin, 1, "run", 4, 5);
    assert_label(&twin, 3, "all", 0, 8);
}

static trf_clip add_label_clip(const flipbook *book, const char *label, bool cyclic)
{
    trf_clip clip;
    assert_ok(trf_frame_player_create_clip(book->ctx, book->player, label, 10, cyclic, &clip));
    assert_ok(trf_node_add_clip(book->ctx, book->mesh, clip));
    trf_clip_release(book->ctx, clip);
    return clip;
}

static void a_cyclic_clip_visits_each_frame_and_returns_to_the_first(void **state)
{
    const char *names = "a1 a2 a3 a4 a5";
    for (uint32_t frames = 1; frames <= 5; frames++) {
        flipbook book = flipbook_of(context_of(state), names + 3 * (size_t)(5 - frames));
        trf_clip clip = add_label_clip(&book, "a", true);
        assert_near(trf_clip_get_duration(book.ctx, clip), frames / 10.0, 1e-7);
        trf_mixer mixer = mixer_for(book.ctx, book.mesh);
        assert_ok(trf_mixer_play(book.ctx, mixer, "a"));
        for (uint32_t step = 0; step < 12; step++) {
            assert_ok(trf_mixer_set_time(book.ctx, mixer, (step + 0.25) / 10));
            assert_blend(&book, step % frames, (step + 1) % frames, 0.25);
        }
    }
}

static void the_mixer_fades_between_labels(void **state)
{
    flipbook book = flipbook_of(context_of(state), ACTS);
    assert_near(trf_clip_get_duration(book.ctx, add_label_clip(&book, "run", false)), 0.3, 1e-7);
    add_label_clip(&book, "dead", false);
    trf_mixer mixer = mixer_for(book.ctx, book.mesh);
    assert_ok(trf_mixer_play(book.ctx, mixer, "run"));
    assert_ok(trf_mixer_fade_to(book.ctx, mixer, "dead", 0.8));
    advance(book.ctx, mixer, 2, 0.1);
    assert_blend(&book, 6, 8, 0.25);
    advance(book.ctx, mixer, 8, 0.1);
    assert_frame(&book, 8);
}

static void a_clip_leaves_other_frames_alone_and_a_blend_of_none_clears_them(void **state)
{
    flipbook book = flipbook_of(context_of(state), ACTS);
    trf_context *ctx = book.ctx;
    add_label_clip(&book, "run", true);
    assert_ok(trf_frame_player_play(ctx, book.player, "dead", 10));
    trf_mixer mixer = mixer_for(ctx, book.mesh);
    assert_ok(trf_mixer_play(ctx, mixer, "run"));
    advance(ctx, mixer, 1, 0.025);
    assert_near(weight_of(&book, 8), 1, 0);
    assert_ok(trf_frame_player_blend(ctx, book.player, TRF_NO_FRAME, TRF_NO_FRAME, 0));
    advance(ctx, mixer, 1, 0);
    assert_blend(&book, 4, 5, 0.25);
}

static void add_acts(fixture *fix, void *mesh)
{
    *(trf_node *)mesh = add_flipbook_mesh(fix->ctx, ACTS);
}

static trf_result use_labels(fixture *fix, void *user)
{
    trf_node mesh = *(trf_node *)user;
    trf_frame_player player;
    trf_clip clip;
    trf_result result = trf_frame_player_create(fix->ctx, mesh, &player);
    result = result ? result : trf_frame_player_set_label(fix->ctx, player, "all", 0, 8);
    result = result ? result : trf_frame_player_clone(fix->ctx, player, mesh, &player);
    return result ? result : trf_frame_player_create_clip(fix->ctx, player, "all", 10, true, &clip);
}

static void running_out_of_memory_is_reported(void **state)
{
    (void)state;
    trf_node mesh;
    fail_each_allocation(add_acts, use_labels, &mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(labels_come_from_the_first_letters_that_digits_follow),
        fixture_test(playing_a_label_sets_its_range_time_and_duration),
        fixture_test(a_label_of_one_frame_holds_it),
        fixture_test(an_unknown_label_is_an_error_that_lists_the_others),
        fixture_test(labels_are_set_by_hand_and_a_clone_gets_its_own),
        fixture_test(a_cyclic_clip_visits_each_frame_and_returns_to_the_first),
        fixture_test(the_mixer_fades_between_labels),
        fixture_test(a_clip_leaves_other_frames_alone_and_a_blend_of_none_clears_them),
        fixture_test(running_out_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
