/* Replays the forward playback of tests/oracle/frame-player.mjs. */
#include "animation/flipbook.h"
#include "support/oracle.h"

#include <stdio.h>

static const char *const LABELS[] = {"stand", "run", "jump", "wave"};

static flipbook read_mesh(trf_context *ctx, oracle *script)
{
    char names[512];
    size_t length = 0;
    for (size_t label = 0; label < COUNT_OF(LABELS); label++) {
        for (int frame = 1, last = oracle_int(script); frame <= last; frame++) {
            length +=
                snprintf(names + length, sizeof names - length, "%s%d ", LABELS[label], frame);
        }
    }
    return flipbook_of(ctx, names);
}

static void replay_record(const flipbook *book, oracle *script)
{
    trf_context *ctx = book->ctx;
    trf_frame_player player = book->player;
    if (oracle_is(script, "range")) {
        uint32_t first = oracle_int(script);
        assert_ok(trf_frame_player_set_range(ctx, player, first, oracle_int(script)));
        assert_ok(trf_frame_player_set_duration(ctx, player, oracle_double(script)));
    } else if (oracle_is(script, "play")) {
        const char *label = LABELS[oracle_int(script)];
        assert_ok(trf_frame_player_play(ctx, player, label, oracle_double(script)));
    } else if (oracle_is(script, "playing")) {
        oracle_expect(script, trf_frame_player_get_range(ctx, player).first, 0);
        oracle_expect(script, trf_frame_player_get_range(ctx, player).last, 0);
        oracle_expect(script, trf_frame_player_get_duration(ctx, player), 1e-6);
    } else if (oracle_is(script, "skip")) {
        assert_ok(trf_frame_player_update(ctx, player, oracle_double(script)));
    } else if (oracle_is(script, "update")) {
        assert_ok(trf_frame_player_update(ctx, player, oracle_double(script)));
        oracle_expect(script, trf_frame_player_get_time(ctx, player), 1e-6);
        for (uint32_t frame = 0; frame < book->frames; frame++) {
            oracle_expect(script, weight_of(book, frame), 1e-6);
        }
    } else {
        assert_true(oracle_is(script, "defaults"));
    }
}

static void forward_playback_agrees_with_r68_once_it_has_looped(void **state)
{
    oracle script = oracle_open("frame-player");
    flipbook book = {0};
    while (oracle_next(&script)) {
        if (oracle_is(&script, "mesh")) {
            book = read_mesh(context_of(state), &script);
        } else {
            replay_record(&book, &script);
        }
    }
    oracle_close(&script);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(forward_playback_agrees_with_r68_once_it_has_looped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
