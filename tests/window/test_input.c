#include "support/fixture.h"

#include <trefoil/math.h>
#include <trefoil/window.h>

static trf_input *input;

static int create_input(void **state)
{
    fixture_set_up(state);
    return trf_input_create(context_of(state), &input);
}

static int destroy_input(void **state)
{
    trf_input_destroy(input);
    return fixture_tear_down(state);
}

#define input_test(test) cmocka_unit_test_setup_teardown(test, create_input, destroy_input)

static void move(float right, float down)
{
    trf_vec2 motion = {right, down};
    trf_input_feed_motion(input, trf_vec2_add(trf_input_get_pointer(input), motion), motion);
}

static void keys_agree_with_a_log_of_their_events(void **state)
{
    (void)state;
    rng random = {5};
    bool held[4] = {false};
    for (int frame = 0; frame < 500; frame++) {
        bool pressed[4] = {false}, released[4] = {false};
        for (uint32_t events = rng_below(&random, 6); events; events--) {
            uint32_t key = rng_below(&random, 4);
            bool down = rng_below(&random, 2);
            pressed[key] |= down && !held[key];
            released[key] |= !down && held[key];
            held[key] = down;
            trf_input_feed_button(input, TRF_KEY_A + key, down);
        }
        for (uint32_t key = 0; key < 4; key++) {
            assert_int_equal(trf_input_is_down(input, TRF_KEY_A + key), held[key] || pressed[key]);
            assert_int_equal(trf_input_was_pressed(input, TRF_KEY_A + key), pressed[key]);
            assert_int_equal(trf_input_was_released(input, TRF_KEY_A + key), released[key]);
        }
        trf_input_next_frame(input);
    }
}

static void a_drag_is_no_click_even_if_it_comes_back(void **state)
{
    (void)state;
    move(50, 0);
    trf_input_feed_button(input, TRF_MOUSE_LEFT, true);
    move(0, 9);
    assert_true(trf_vec2_equals(trf_input_get_drag(input, TRF_MOUSE_LEFT), (trf_vec2){0, 9}));
    trf_input_next_frame(input);
    move(0, -9);
    trf_input_feed_button(input, TRF_MOUSE_LEFT, false);
    assert_false(trf_input_was_clicked(input, TRF_MOUSE_LEFT));

    trf_input_feed_button(input, TRF_MOUSE_LEFT, true);
    move(2, 2);
    trf_input_feed_button(input, TRF_MOUSE_LEFT, false);
    assert_true(trf_input_was_clicked(input, TRF_MOUSE_LEFT));
}

static void letting_go_of_all_is_no_click(void **state)
{
    (void)state;
    trf_input_feed_button(input, TRF_MOUSE_LEFT, true);
    trf_input_feed_stick(input, TRF_STICK_LEFT, (trf_vec2){1, 0});
    trf_input_next_frame(input);
    trf_input_release_all(input);
    assert_true(trf_input_was_released(input, TRF_MOUSE_LEFT));
    assert_false(trf_input_was_clicked(input, TRF_MOUSE_LEFT));
    assert_near(trf_input_get_stick(input, TRF_STICK_LEFT).x, 0, 0);
}

/* A second of 2-count moves at 1000 Hz, of which some are of 400; at 0.002 radians a count. */
static double turn_with_leaps(int first, int count)
{
    double turn = 0;
    for (int i = 0; i < 1000; i++) {
        move(i >= first && i < first + count ? 400 : 2, 0);
        if (i % 16 == 7) {
            turn += 0.002 * trf_input_get_motion(input).x;
            trf_input_next_frame(input);
        }
    }
    return turn;
}

static void the_filter_drops_a_lone_leap_and_keeps_a_flick(void **state)
{
    (void)state;
    trf_input_feed_capture(input, TRF_MOUSE_CAPTURE_ON);
    assert_near(turn_with_leaps(500, 1), 999 * 0.004 + 0.8, 1e-6);
    trf_input_set_leap_filter(input, true);
    for (int at = 490; at < 510; at++) { // wherever it falls in a frame
        assert_near(turn_with_leaps(at, 1), 999 * 0.004, 1e-6);
        assert_near(turn_with_leaps(at, 3), 997 * 0.004 + 2.4, 1e-6);
    }
}

static void a_stick_grows_from_a_round_dead_zone(void **state)
{
    (void)state;
    const float tilts[][2] = {{0.14F, 0}, {0.575F, 0.5F}, {1, 1}, {1.4F, 1}};
    for (size_t i = 0; i < COUNT_OF(tilts); i++) {
        trf_input_feed_stick(input, TRF_STICK_RIGHT,
                             (trf_vec2){0.6F * tilts[i][0], -0.8F * tilts[i][0]});
        assert_near(trf_input_get_stick(input, TRF_STICK_RIGHT).x, 0.6 * tilts[i][1], 1e-6);
        assert_near(trf_input_get_stick(input, TRF_STICK_RIGHT).y, -0.8 * tilts[i][1], 1e-6);
    }
}

static void a_trembling_trigger_is_one_press(void **state)
{
    (void)state;
    int presses = 0;
    for (int i = 0; i < 10; i++) {
        trf_input_feed_stick(input, TRF_STICK_TRIGGERS, (trf_vec2){0, i % 2 ? 0.52F : 0.48F});
        presses += trf_input_was_pressed(input, TRF_PAD_RIGHT_TRIGGER);
        trf_input_next_frame(input);
    }
    assert_int_equal(presses, 1);
}

static void nonsense_is_ignored(void **state)
{
    (void)state;
    trf_input_feed_button(input, (trf_button)5000, true);
    move(NAN, 1);
    trf_input_feed_wheel(input, (trf_vec2){0, INFINITY});
    assert_false(trf_input_is_down(input, (trf_button)5000));
    assert_near(trf_input_get_motion(input).y + trf_input_get_wheel(input).y, 0, 0);
    assert_false(trf_input_is_down(NULL, TRF_KEY_A));
}

static trf_result drop_two_files(fixture *fix, void *user)
{
    (void)user;
    trf_result result = trf_input_create(fix->ctx, &input);
    result = result ? result : trf_input_feed_drop(input, "a.glb");
    result = result ? result : trf_input_feed_drop(input, "b c.obj");
    if (result == TRF_OK) {
        assert_string_equal(trf_input_get_drop(input, 1), "b c.obj");
        assert_null(trf_input_get_drop(input, 2));
        trf_input_next_frame(input);
        assert_int_equal(trf_input_get_drop_count(input), 0);
    }
    trf_input_destroy(input);
    return result;
}

static void dropped_files_last_for_a_frame(void **state)
{
    (void)state;
    fail_each_allocation(NULL, drop_two_files, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        input_test(keys_agree_with_a_log_of_their_events),
        input_test(a_drag_is_no_click_even_if_it_comes_back),
        input_test(letting_go_of_all_is_no_click),
        input_test(the_filter_drops_a_lone_leap_and_keeps_a_flick),
        input_test(a_stick_grows_from_a_round_dead_zone),
        input_test(a_trembling_trigger_is_one_press),
        input_test(nonsense_is_ignored),
        cmocka_unit_test(dropped_files_last_for_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
