#include "support/fixture.h"

#include <trefoil/scene.h>

#include <stdio.h>
#include <string.h>

static void the_linked_version_is_the_headers(void **state)
{
    (void)state;
    char expected[32];
    snprintf(expected, sizeof expected, "%d.%d.%d", TRF_VERSION_MAJOR, TRF_VERSION_MINOR,
             TRF_VERSION_PATCH);
    assert_string_equal(trf_version(), expected);
}

static void every_result_has_words_of_its_own(void **state)
{
    (void)state;
    for (trf_result a = TRF_OK; a <= TRF_ERROR_CANCELLED; a++) {
        for (trf_result b = a + 1; b <= TRF_ERROR_CANCELLED + 1; b++) {
            assert_string_not_equal(trf_result_describe(a), trf_result_describe(b));
        }
    }
    assert_string_equal(trf_result_describe((trf_result)-1), "unknown error");
}

static void null_means_defaults_or_nothing(void **state)
{
    (void)state;
    trf_context *ctx;
    assert_ok(trf_context_create(NULL, &ctx));
    assert_ok(trf_context_get_error(ctx)->code);
    assert_int_equal(trf_context_get_resource_count(ctx), 0);
    trf_context_destroy(ctx);

    trf_context_destroy(NULL);
    assert_int_equal(trf_context_create(NULL, NULL), TRF_ERROR_INVALID_ARGUMENT);
    assert_contains(trf_context_get_error(NULL)->message, "NULL");
    assert_int_equal(trf_context_get_resource_count(NULL), 0);
}

static void a_size_that_no_version_of_a_descriptor_has_is_refused(void **state)
{
    trf_context_desc desc = trf_context_desc_default();
    const uint32_t sizes[] = {0, 3, 9, sizeof desc + 8, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        trf_context *ctx = context_of(state);
        desc.struct_size = sizes[i];
        assert_int_equal(trf_context_create(&desc, &ctx), TRF_ERROR_INVALID_ARGUMENT);
        assert_null(ctx);
    }
}

static void the_last_error_outlasts_later_successes(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node node;
    assert_int_equal(trf_node_destroy(ctx, TRF_NO_NODE), TRF_ERROR_INVALID_HANDLE);
    assert_ok(trf_node_create(ctx, TRF_NO_NODE, &node));
    assert_int_equal(trf_context_get_error(ctx)->code, TRF_ERROR_INVALID_HANDLE);
    assert_contains(trf_context_get_error(ctx)->message, "not a node");
}

static void a_message_stays_one_line_of_whole_characters(void **state)
{
    trf_context *ctx = context_of(state);
    static const char euro[] = "\xe2\x82\xac";
    trf_node node;
    assert_ok(trf_node_create(ctx, TRF_NO_NODE, &node));
    for (size_t lead = 1; lead <= 3; lead++) {
        char name[2048] = {0};
        memset(name, '\n', lead);
        for (size_t at = lead; at + sizeof euro < sizeof name; at += 3) {
            memcpy(name + at, euro, sizeof euro);
        }
        assert_ok(trf_node_set_name(ctx, node, name));
        assert_int_equal(trf_node_set_parent(ctx, node, node), TRF_ERROR_INVALID_ARGUMENT);

        const char *message = trf_context_get_error(ctx)->message;
        assert_null(strchr(message, '\n'));
        assert_in_range(strlen(message), 1018, 1023);
        assert_string_equal(message + strlen(message) - 3, euro);
    }
}

static trf_result create_context(fixture *fix, void *user)
{
    (void)user;
    trf_context_desc desc = trf_context_desc_default();
    desc.allocator = &fix->allocator;
    trf_context *ctx = fix->ctx;
    trf_result result = trf_context_create(&desc, &ctx);
    assert_int_equal(ctx == NULL, result != TRF_OK);
    trf_context_destroy(ctx);
    return result;
}

static void creating_survives_a_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation(NULL, create_context, NULL);
}

static void a_clock_counts_the_time_between_ticks_but_not_a_pause(void **state)
{
    (void)state;
    trf_clock clock = {0};
    assert_true(trf_clock_tick(&clock) == 0);

    // Moving the last tick back stands for time gone by.
    clock.last_tick -= 100;
    double delta = trf_clock_tick(&clock);
    assert_true(delta >= 100 && delta < 200);
    assert_true(clock.last_tick <= trf_time_now());

    trf_clock_pause(&clock);
    clock.last_tick -= 100;
    assert_true(trf_clock_tick(&clock) == 0);
    assert_true(clock.elapsed == delta);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_linked_version_is_the_headers),
        cmocka_unit_test(every_result_has_words_of_its_own),
        cmocka_unit_test(null_means_defaults_or_nothing),
        fixture_test(a_size_that_no_version_of_a_descriptor_has_is_refused),
        fixture_test(the_last_error_outlasts_later_successes),
        fixture_test(a_message_stays_one_line_of_whole_characters),
        cmocka_unit_test(creating_survives_a_failed_allocation),
        cmocka_unit_test(a_clock_counts_the_time_between_ticks_but_not_a_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
