#include "animation/puppet.h"

/* A root whose clip "slide" takes x from 0 to 10 in `duration`, playing. */
typedef struct stage {
    trf_context *ctx;
    trf_node root;
    trf_clip clip;
    trf_mixer mixer;
    trf_action action;
    char log[256];
    double times[8];
    int count;
} stage;

static void set_up(stage *s, trf_context *ctx, float duration, trf_loop loop)
{
    *s = (stage){.ctx = ctx, .root = add_node(ctx, TRF_NO_NODE, "")};
    s->clip = add_slide(ctx, s->root, "slide", "", 0, 10, duration);
    s->mixer = mixer_for(ctx, s->root);
    s->action = start(ctx, s->mixer, "slide", 1);
    assert_ok(trf_action_set_loop(ctx, s->action, loop, TRF_FOREVER));
}

/* Writes a marker's name, or the first letter of another event's. */
static void log_event(const trf_event *event, void *user)
{
    stage *s = user;
    const trf_mixer_event *payload = event->payload;
    assert_int_equal(event->source, s->mixer.id);
    assert_int_equal(payload->clip.id, s->clip.id);
    assert_in_range(strlen(s->log), 0, sizeof s->log - 2);
    s->log[strlen(s->log)] = *(*payload->marker ? payload->marker : event->name);
}

/* Markers "A", "B" and "C" at the start, the middle and the end of a second. */
static void set_up_markers(stage *s, trf_context *ctx, trf_loop loop)
{
    set_up(s, ctx, 1, loop);
    assert_ok(trf_clip_add_marker(ctx, s->clip, "A", 0));
    assert_ok(trf_clip_add_marker(ctx, s->clip, "B", 0.5));
    assert_ok(trf_clip_add_marker(ctx, s->clip, "C", 1));
    assert_ok(trf_mixer_on(ctx, s->mixer, "marker", log_event, s));
    assert_ok(trf_mixer_on(ctx, s->mixer, "finished", log_event, s));
}

static void each_marker_is_raised_once_however_time_is_sliced(void **state)
{
    trf_context *ctx = context_of(state);
    const struct {
        trf_loop loop;
        uint32_t repetitions;
        double total;
        const char *expected;
    } cases[] = {
        {TRF_LOOP_REPEAT, TRF_FOREVER, 2.25, "ABCABCA"},
        {TRF_LOOP_REPEAT, TRF_FOREVER, -2.25, "ACBACBAC"},
        {TRF_LOOP_REPEAT, 2, 4.5, "ABCABCf"},
        {TRF_LOOP_ONCE, 1, 2.25, "ABCf"},
        {TRF_LOOP_PING_PONG, TRF_FOREVER, 2.25, "ABCBA"},
        {TRF_LOOP_PING_PONG, 3, 4.5, "ABCBABCf"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int steps = 1; steps <= 36; steps++) {
            stage s;
            set_up_markers(&s, ctx, cases[i].loop);
            assert_ok(trf_action_set_loop(ctx, s.action, cases[i].loop, cases[i].repetitions));
            advance(ctx, s.mixer, steps, cases[i].total / steps);
            assert_string_equal(s.log, cases[i].expected);
        }
    }
}

static void markers_are_silent_without_weight_and_on_a_seek(void **state)
{
    trf_context *ctx = context_of(state);
    stage s;
    set_up_markers(&s, ctx, TRF_LOOP_REPEAT);
    assert_ok(trf_mixer_set_time(ctx, s.mixer, 0.75));
    assert_ok(trf_action_set_weight(ctx, s.action, 0));
    advance(ctx, s.mixer, 1, 2);
    assert_string_equal(s.log, "");
}

static void a_huge_step_raises_the_markers_of_sixteen_repetitions(void **state)
{
    trf_context *ctx = context_of(state);
    stage s;
    set_up_markers(&s, ctx, TRF_LOOP_REPEAT);
    assert_ok(trf_mixer_once(ctx, s.mixer, "loop", log_event, &s));
    advance(ctx, s.mixer, 1, 1e15);
    assert_int_equal(strlen(s.log), 16 * 3 + 1);

    trf_mixer_off(ctx, s.mixer, "marker", log_event, &s);
    advance(ctx, s.mixer, 1, 3);
    assert_int_equal(strlen(s.log), 16 * 3 + 1);
}

static void restart(const trf_event *event, void *user)
{
    (void)event;
    stage *s = user;
    s->times[s->count++ % 8] = trf_mixer_get_time(s->ctx, s->mixer);
    assert_ok(trf_mixer_play(s->ctx, s->mixer, "slide"));
    assert_int_equal(trf_mixer_update(s->ctx, s->mixer, 5), TRF_ERROR_BUSY);
}

static void a_clip_restarted_on_finishing_finishes_again_without_recursion(void **state)
{
    trf_context *ctx = context_of(state);
    stage s;
    set_up(&s, ctx, 3, TRF_LOOP_ONCE);
    assert_ok(trf_mixer_on(ctx, s.mixer, "finished", restart, &s));
    advance(ctx, s.mixer, 100, 0.1);
    assert_int_equal(s.count, 3);
    for (int i = 0; i < 3; i++) {
        assert_near(s.times[i], 3 * (i + 1), 0.11);
    }
}

static void a_restart_shows_at_once_and_not_the_rest_pose(void **state)
{
    trf_context *ctx = context_of(state);
    stage s;
    set_up(&s, ctx, 1, TRF_LOOP_ONCE);
    assert_ok(trf_action_stop(ctx, s.action));
    assert_ok(trf_node_set_position(ctx, s.root, trf_vec3_make(-100, 0, 0)));
    assert_ok(trf_action_play(ctx, s.action));
    assert_ok(trf_mixer_on(ctx, s.mixer, "finished", restart, &s));
    advance(ctx, s.mixer, 1, 1.5);
    assert_near(x_of(ctx, s.root), 0, 0);
}

static void note_position(const trf_event *event, void *user)
{
    (void)event;
    stage *s = user;
    s->times[s->count++] = x_of(s->ctx, s->root);
}

static void a_handler_sees_the_new_pose(void **state)
{
    trf_context *ctx = context_of(state);
    stage s;
    set_up(&s, ctx, 1, TRF_LOOP_REPEAT);
    assert_ok(trf_mixer_on(ctx, s.mixer, "loop", note_position, &s));
    advance(ctx, s.mixer, 1, 1.25);
    assert_near(s.times[0], 2.5, 0);
}

static void destroy_something(const trf_event *event, void *user)
{
    (void)event;
    stage *s = user;
    if (s->count & 1) {
        trf_node_destroy(s->ctx, s->root);
    }
    if (s->count & 2) {
        trf_action_destroy(s->ctx, s->action);
    }
    if (s->count & 4) {
        trf_mixer_destroy(s->ctx, s->mixer);
    }
}

static void a_handler_may_destroy_the_node_the_action_and_the_mixer(void **state)
{
    trf_context *ctx = context_of(state);
    for (int victims = 1; victims < 8; victims++) {
        stage s;
        set_up_markers(&s, ctx, TRF_LOOP_ONCE);
        s.count = victims;
        assert_ok(trf_mixer_on(ctx, s.mixer, "marker", destroy_something, &s));
        advance(ctx, s.mixer, 1, 2);
        assert_string_equal(s.log, victims == 1 ? "ABCf" : "A");
    }
}

static void stop_all(const trf_event *event, void *user)
{
    stage *s = user;
    s->count++;
    assert_ok(trf_mixer_stop_all(s->ctx, s->mixer));
    trf_action_destroy(s->ctx, ((const trf_mixer_event *)event->payload)->action);
}

static void every_action_reports_though_a_handler_reorders_them(void **state)
{
    trf_context *ctx = context_of(state);
    stage s;
    set_up(&s, ctx, 1, TRF_LOOP_REPEAT);
    for (int i = 0; i < 4; i++) {
        trf_action further;
        assert_ok(trf_mixer_create_action(ctx, s.mixer, s.clip, TRF_NO_NODE, &further));
        assert_ok(trf_action_play(ctx, further));
    }
    assert_ok(trf_mixer_on(ctx, s.mixer, "loop", stop_all, &s));
    advance(ctx, s.mixer, 1, 1.5);
    assert_int_equal(s.count, 5);
}

static void a_handler_may_destroy_a_later_mixer_of_the_same_update(void **state)
{
    trf_context *ctx = context_of(state);
    stage first;
    stage second;
    set_up(&first, ctx, 1, TRF_LOOP_REPEAT);
    set_up_markers(&second, ctx, TRF_LOOP_REPEAT);
    second.count = 4;
    assert_ok(trf_mixer_on(ctx, first.mixer, "loop", destroy_something, &second));
    assert_ok(trf_mixers_update(ctx, 2, (trf_mixer[]){first.mixer, second.mixer}, 1.5));
    assert_string_equal(second.log, "");
    assert_near(x_of(ctx, second.root), 5, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(each_marker_is_raised_once_however_time_is_sliced),
        fixture_test(markers_are_silent_without_weight_and_on_a_seek),
        fixture_test(a_huge_step_raises_the_markers_of_sixteen_repetitions),
        fixture_test(a_clip_restarted_on_finishing_finishes_again_without_recursion),
        fixture_test(a_restart_shows_at_once_and_not_the_rest_pose),
        fixture_test(a_handler_sees_the_new_pose),
        fixture_test(a_handler_may_destroy_the_node_the_action_and_the_mixer),
        fixture_test(every_action_reports_though_a_handler_reorders_them),
        fixture_test(a_handler_may_destroy_a_later_mixer_of_the_same_update),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
