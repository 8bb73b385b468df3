#include "support/fixture.h"

#include <string.h>

/* Each handler writes a letter, so that the log shows which ran and in what order. */
typedef struct stage {
    trf_emitter *emitter;
    char log[128];
    trf_result deepest;
} stage;

static void note(stage *play, char letter)
{
    size_t length = strlen(play->log);
    assert_true(length + 1 < sizeof play->log);
    play->log[length] = letter;
}

static void say_a(const trf_event *event, void *user)
{
    (void)event;
    note(user, 'a');
}

static void say_b(const trf_event *event, void *user)
{
    (void)event;
    note(user, 'b');
}

static void say_payload(const trf_event *event, void *user)
{
    assert_string_equal(event->name, "hit");
    assert_int_equal(event->source, 0);
    note(user, *(const char *)event->payload);
}

static void swap_a_for_b(const trf_event *event, void *user)
{
    stage *play = user;
    note(play, 's');
    trf_emitter_off(play->emitter, event->name, swap_a_for_b, play);
    trf_emitter_off(play->emitter, event->name, say_a, play);
    assert_ok(trf_emitter_on(play->emitter, event->name, say_b, play));
}

static void add_many(const trf_event *event, void *user)
{
    stage *play = user;
    for (char name[] = "A"; name[0] <= 'Z'; name[0]++) {
        assert_ok(trf_emitter_on(play->emitter, name, say_b, play));
    }
    assert_string_equal(event->name, "hit");
}

static void trigger_again(const trf_event *event, void *user)
{
    stage *play = user;
    note(play, 't');
    trf_result result = trf_emitter_trigger(play->emitter, event->name, NULL);
    play->deepest = result ? result : play->deepest;
}

static void destroy_emitter(const trf_event *event, void *user)
{
    stage *play = user;
    trf_emitter_destroy(play->emitter);
    note(play, event->name[0]);
}

static stage set_stage(void **state)
{
    stage play = {0};
    assert_ok(trf_emitter_create(&((fixture *)*state)->allocator, &play.emitter));
    return play;
}

static void assert_trigger_logs(stage *play, const char *name, const char *expected)
{
    memset(play->log, 0, sizeof play->log);
    assert_ok(trf_emitter_trigger(play->emitter, name, "p"));
    assert_string_equal(play->log, expected);
}

static void handlers_run_in_order_once_each_with_the_payload(void **state)
{
    stage play = set_stage(state);
    char name[] = "hit";
    assert_ok(trf_emitter_on(play.emitter, name, say_b, &play));
    assert_ok(trf_emitter_once(play.emitter, name, say_payload, &play));
    assert_ok(trf_emitter_on(play.emitter, name, say_a, &play));
    assert_ok(trf_emitter_on(play.emitter, name, say_b, &play));
    name[0] = 'f';

    size_t allocations = ((fixture *)*state)->allocations;
    assert_trigger_logs(&play, "fit", "");
    assert_trigger_logs(&play, "hit", "bpa");
    assert_trigger_logs(&play, "hit", "ba");
    assert_int_equal(((fixture *)*state)->allocations, allocations);
    trf_emitter_destroy(play.emitter);
}

static void off_matches_by_name_handler_and_user(void **state)
{
    stage play = set_stage(state);
    const char *names[] = {"x", "y", "z"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_ok(trf_emitter_on(play.emitter, names[i], say_a, &play));
        assert_ok(trf_emitter_on(play.emitter, names[i], say_b, &play));
    }
    trf_emitter_off(play.emitter, "x", say_a, NULL);
    assert_trigger_logs(&play, "x", "ab");
    trf_emitter_off(play.emitter, "x", say_a, &play);
    assert_trigger_logs(&play, "x", "b");
    trf_emitter_off(play.emitter, "y", NULL, NULL);
    assert_trigger_logs(&play, "y", "");
    trf_emitter_off(play.emitter, NULL, say_b, &play);
    assert_trigger_logs(&play, "x", "");
    assert_trigger_logs(&play, "z", "a");
    trf_emitter_destroy(play.emitter);
}

static void a_handler_removed_meanwhile_does_not_run_and_one_added_waits(void **state)
{
    stage play = set_stage(state);
    assert_ok(trf_emitter_on(play.emitter, "hit", swap_a_for_b, &play));
    assert_ok(trf_emitter_on(play.emitter, "hit", say_a, &play));
    assert_ok(trf_emitter_on(play.emitter, "hit", add_many, &play));
    assert_ok(trf_emitter_on(play.emitter, "hit", say_payload, &play));
    assert_trigger_logs(&play, "hit", "sp");
    assert_trigger_logs(&play, "hit", "pb");
    assert_trigger_logs(&play, "Z", "b");
    trf_emitter_destroy(play.emitter);
}

static void a_once_handler_that_triggers_its_event_runs_once(void **state)
{
    stage play = set_stage(state);
    assert_ok(trf_emitter_once(play.emitter, "hit", trigger_again, &play));
    assert_ok(trf_emitter_once(play.emitter, "hit", say_a, &play));
    assert_ok(trf_emitter_on(play.emitter, "hit", say_b, &play));
    assert_trigger_logs(&play, "hit", "tabb");
    trf_emitter_destroy(play.emitter);
}

static void endless_triggering_stops_at_the_limit(void **state)
{
    stage play = set_stage(state);
    assert_ok(trf_emitter_on(play.emitter, "hit", trigger_again, &play));
    assert_ok(trf_emitter_trigger(play.emitter, "hit", NULL));
    assert_int_equal(strlen(play.log), TRF_MAX_EVENT_DEPTH);
    assert_int_equal(play.deepest, TRF_ERROR_LIMIT);
    trf_emitter_destroy(play.emitter);
}

static void a_nested_handler_may_destroy_the_emitter(void **state)
{
    stage play = set_stage(state);
    assert_ok(trf_emitter_once(play.emitter, "hit", trigger_again, &play));
    assert_ok(trf_emitter_on(play.emitter, "hit", destroy_emitter, &play));
    assert_ok(trf_emitter_on(play.emitter, "hit", say_a, &play));
    assert_trigger_logs(&play, "hit", "th");
}

static void missing_arguments_are_refused(void **state)
{
    stage play = set_stage(state);
    assert_int_equal(trf_emitter_create(NULL, NULL), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_emitter_on(NULL, "x", say_a, NULL), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_emitter_on(play.emitter, NULL, say_a, NULL), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_emitter_once(play.emitter, "x", NULL, NULL), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_emitter_trigger(play.emitter, NULL, NULL), TRF_ERROR_INVALID_ARGUMENT);
    trf_emitter_off(NULL, NULL, NULL, NULL);
    trf_emitter_destroy(NULL);
    trf_emitter_destroy(play.emitter);
}

static trf_result listen_twice(fixture *fix, void *user)
{
    (void)user;
    stage play = {0};
    trf_result result = trf_emitter_create(&fix->allocator, &play.emitter);
    if (result == TRF_OK) {
        trf_result first = trf_emitter_on(play.emitter, "hit", say_a, &play);
        trf_result second = trf_emitter_once(play.emitter, "hit", say_b, &play);
        assert_trigger_logs(&play, "hit", first ? "b" : second ? "a" : "ab");
        result = first ? first : second;
    }
    trf_emitter_destroy(play.emitter);
    return result;
}

static void a_failed_allocation_adds_no_handler(void **state)
{
    (void)state;
    fail_each_allocation(NULL, listen_twice, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(handlers_run_in_order_once_each_with_the_payload),
        fixture_test(off_matches_by_name_handler_and_user),
        fixture_test(a_handler_removed_meanwhile_does_not_run_and_one_added_waits),
        fixture_test(a_once_handler_that_triggers_its_event_runs_once),
        fixture_test(endless_triggering_stops_at_the_limit),
        fixture_test(a_nested_handler_may_destroy_the_emitter),
        fixture_test(missing_arguments_are_refused),
        cmocka_unit_test(a_failed_allocation_adds_no_handler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
