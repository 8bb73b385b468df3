/* A real window, driven from outside as a user would. */
#include "support/fixture.h"
#include "window/desktop.h"

#include <trefoil/math.h>
#include <trefoil/window.h>

#include <SDL2/SDL.h>
#include <stdlib.h>

static trf_window *window;
static trf_input *input;

/* What the frames since the last reset have seen. */
static struct {
    uint32_t presses[TRF_PAD_HOME + 1];
    uint32_t clicks;
    trf_vec2 motion;
    trf_vec2 wheel;
} seen;

static trf_result watch_one_frame(trf_window *self, double seconds, void *user)
{
    (void)seconds, (void)user;
    for (size_t i = 0; i < COUNT_OF(seen.presses); i++) {
        seen.presses[i] += trf_input_was_pressed(input, (trf_button)i);
    }
    seen.clicks += trf_input_was_clicked(input, TRF_MOUSE_LEFT);
    seen.motion = trf_vec2_add(seen.motion, trf_input_get_motion(input));
    seen.wheel = trf_vec2_add(seen.wheel, trf_input_get_wheel(input));
    trf_window_close(self);
    return TRF_OK;
}

#define run_until(condition)                                                                       \
    wait_until(trf_window_run(window, watch_one_frame, NULL) == TRF_OK && (condition))

/* Events come in order, so all that came before a key has been seen once that has. */
static void catch_up(void)
{
    uint32_t before = seen.presses[TRF_KEY_F9];
    xdotool("key F9");
    run_until(seen.presses[TRF_KEY_F9] > before && !trf_input_is_down(input, TRF_KEY_F9));
}

static int open_window(void **state)
{
    fixture_set_up(state);
    assert_ok(trf_window_create(context_of(state), NULL, &window));
    input = trf_window_get_input(window);
    desktop_place_window(320, 200);
    xdotool("mousemove 100 100");
    run_until(trf_window_has_focus(window) && trf_window_get_size(window).x == 320);
    catch_up();
    memset(&seen, 0, sizeof seen);
    return 0;
}

static int close_window(void **state)
{
    trf_window_destroy(window);
    return fixture_tear_down(state);
}

#define window_test(test) cmocka_unit_test_setup_teardown(test, open_window, close_window)

static void size_and_title_follow(void **state)
{
    (void)state;
    assert_string_equal(desktop_get_title(), "Trefoil");
    trf_window_set_title(window, "Größe");
    desktop_place_window(257, 131);
    run_until(trf_vec2_equals(trf_window_get_size(window), (trf_vec2){257, 131}));
    assert_near(trf_window_get_pixel_ratio(window), 1, 0);
    assert_string_equal(desktop_get_title(), "Größe");
}

static void releasing_one_key_leaves_the_others_down(void **state)
{
    (void)state;
    xdotool("keydown w keydown a keyup w");
    catch_up();
    assert_true(trf_input_is_down(input, TRF_KEY_A));
    assert_false(trf_input_is_down(input, TRF_KEY_W));
    assert_int_equal(seen.presses[TRF_KEY_W], 1);
    xdotool("keyup a");
}

static void auto_repeat_is_one_press(void **state)
{
    (void)state;
    xdotool("keydown space sleep 1 keyup space");
    catch_up();
    assert_int_equal(seen.presses[TRF_KEY_SPACE], 1);
}

/* X's code 25 is the key above S, which a French layout calls Z. */
static void keys_go_by_position(void **state)
{
    trf_window_destroy(window);
    program layout = start_program("setxkbmap", "fr");
    assert_ok(program_finish(&layout));
    assert_ok(trf_window_create(context_of(state), NULL, &window));
    input = trf_window_get_input(window);
    run_until(trf_window_has_focus(window));
    xdotool("key 25");
    catch_up();
    layout = start_program("setxkbmap", "us");
    assert_ok(program_finish(&layout));
    assert_int_equal(seen.presses[TRF_KEY_W], 1);
    assert_int_equal(seen.presses[TRF_KEY_Z], 0);
}

static void the_mouse_points_clicks_and_scrolls(void **state)
{
    (void)state;
    xdotool("mousemove 130 80 click 1 click 4 click 4 click 5 click 3");
    catch_up();
    assert_true(trf_vec2_equals(trf_input_get_pointer(input), (trf_vec2){130, 80}));
    assert_true(trf_vec2_equals(seen.motion, (trf_vec2){30, -20}));
    assert_true(trf_vec2_equals(seen.wheel, (trf_vec2){0, 1}));
    assert_int_equal(seen.clicks, 1);
    assert_int_equal(seen.presses[TRF_MOUSE_RIGHT], 1);
}

static void losing_the_focus_lets_go_of_keys_and_mouse(void **state)
{
    (void)state;
    xdotool("keydown w keydown d");
    trf_window_capture_mouse(window, true);
    run_until(trf_input_is_down(input, TRF_KEY_D));
    desktop_set_focus(false);
    run_until(!trf_window_has_focus(window));
    assert_false(trf_input_is_down(input, TRF_KEY_W) || trf_input_is_down(input, TRF_KEY_D));
    assert_int_equal(trf_input_get_capture(input), TRF_MOUSE_CAPTURE_OFF);
    xdotool("keyup w keyup d");
}

static void a_captured_mouse_moves_past_the_edges(void **state)
{
    (void)state;
    trf_window_capture_mouse(window, true);
    assert_int_equal(trf_input_get_capture(input), TRF_MOUSE_CAPTURE_ON);
    catch_up();
    xdotool("mousemove_relative 900 7 mousemove_relative 901 -10");
    catch_up();
    assert_near(seen.motion.x, 1801, 0);
    assert_near(seen.motion.y, -3, 0);
    assert_true(trf_vec2_equals(trf_input_get_pointer(input), (trf_vec2){100, 100}));
}

static void a_refused_capture_is_a_state_and_a_later_one_works(void **state)
{
    (void)state;
    trf_window_capture_mouse(window, true);
    xdotool("keydown w key Escape");
    run_until(trf_input_get_capture(input) == TRF_MOUSE_CAPTURE_OFF);
    assert_int_equal(seen.presses[TRF_KEY_ESCAPE], 0);

    desktop_set_focus(false);
    run_until(!trf_window_has_focus(window));
    xdotool("keyup w mousemove 250 20");
    trf_window_capture_mouse(window, true);
    assert_int_equal(trf_input_get_capture(input), TRF_MOUSE_CAPTURE_REFUSED);

    desktop_set_focus(true);
    catch_up();
    seen.motion = (trf_vec2){0, 0};
    trf_window_capture_mouse(window, true);
    catch_up();
    assert_int_equal(trf_input_get_capture(input), TRF_MOUSE_CAPTURE_ON);
    assert_near(trf_vec2_length(seen.motion), 0, 0);
    assert_false(trf_input_is_down(input, TRF_KEY_W));

    xdotool("key Escape key Escape");
    catch_up();
    assert_int_equal(seen.presses[TRF_KEY_ESCAPE], 1);
}

static void a_pad_can_be_plugged_in_and_pulled_out(void **state)
{
    (void)state;
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
    run_until(SDL_JoystickFromInstanceID(id));
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(id);
    assert_ok(SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN));
    assert_ok(SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED));
    run_until(trf_input_is_down(input, TRF_PAD_SOUTH));
    assert_near(trf_input_get_stick(input, TRF_STICK_LEFT).y, 1, 1e-6);

    assert_ok(SDL_JoystickDetachVirtual(device));
    run_until(!trf_input_is_down(input, TRF_PAD_SOUTH));
    assert_near(trf_input_get_stick(input, TRF_STICK_LEFT).y, 0, 0);
}

typedef struct stall {
    uint32_t frames;
    double seconds[2];
} stall;

static trf_result stall_then_fail(trf_window *self, double seconds, void *user)
{
    stall *record = user;
    record->seconds[record->frames++] = seconds;
    assert_int_equal(trf_window_run(self, stall_then_fail, user), TRF_ERROR_BUSY);
    SDL_Delay(300);
    return record->frames == 2 ? TRF_ERROR_CANCELLED : TRF_OK;
}

static void a_stall_is_cut_short_and_a_failure_ends_the_loop(void **state)
{
    (void)state;
    stall record = {0};
    assert_int_equal(trf_window_run(window, stall_then_fail, &record), TRF_ERROR_CANCELLED);
    assert_near(record.seconds[0], 0, 0);
    assert_near(record.seconds[1], 0.25, 0);
}

static void a_second_window_is_refused_and_the_first_goes_on(void **state)
{
    trf_window *second;
    assert_int_equal(trf_window_create(context_of(state), NULL, &second), TRF_ERROR_BUSY);
    assert_null(second);
    catch_up();
}

static void no_display_is_a_clear_error(void **state)
{
    trf_context *ctx = context_of(state);
    const char *current = getenv("DISPLAY");
    char *display = strdup(current ? current : "");
    unsetenv("DISPLAY");
    assert_int_equal(trf_window_create(ctx, NULL, &window), TRF_ERROR_DEVICE);
    assert_contains(trf_context_get_error(ctx)->message, "neither DISPLAY nor WAYLAND_DISPLAY");
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    assert_int_equal(trf_window_create(ctx, NULL, &window), TRF_ERROR_DEVICE);
    assert_contains(trf_context_get_error(ctx)->message, "there is no display");
    unsetenv("SDL_VIDEODRIVER");
    setenv("DISPLAY", display, true);
    free(display);
}

static void a_size_out_of_range_is_refused(void **state)
{
    trf_window_desc desc = trf_window_desc_default();
    desc.height = 16385;
    assert_int_equal(trf_window_create(context_of(state), &desc, &window),
                     TRF_ERROR_INVALID_ARGUMENT);
}

static trf_result open_and_close(fixture *fix, void *user)
{
    (void)user;
    trf_result result = trf_window_create(fix->ctx, NULL, &window);
    trf_window_destroy(window);
    return result;
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    (void)state;
    fail_each_allocation(NULL, open_and_close, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(size_and_title_follow),
        window_test(releasing_one_key_leaves_the_others_down),
        window_test(auto_repeat_is_one_press),
        window_test(keys_go_by_position),
        window_test(the_mouse_points_clicks_and_scrolls),
        window_test(losing_the_focus_lets_go_of_keys_and_mouse),
        window_test(a_captured_mouse_moves_past_the_edges),
        window_test(a_refused_capture_is_a_state_and_a_later_one_works),
        window_test(a_pad_can_be_plugged_in_and_pulled_out),
        window_test(a_stall_is_cut_short_and_a_failure_ends_the_loop),
        window_test(a_second_window_is_refused_and_the_first_goes_on),
        fixture_test(no_display_is_a_clear_error),
        fixture_test(a_size_out_of_range_is_refused),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, desktop_set_up, desktop_tear_down);
}
