/* examples/live_view on a screen: Trefoil in a desktop GL context that GLFW owns. */
#include "window/desktop.h"

#define WIDTH  800
#define HEIGHT 450

typedef struct area {
    uint32_t left, top, right, bottom;
} area;

static const area whole = {0, 0, WIDTH, HEIGHT}, title = {0, 0, 120, 30};
static const area winch_label = {585, 85, 640, 110};
static const area panel_head = {455, 185, 505, 280}, panel_foot = {450, 331, 505, 337};

typedef bool shade(const uint8_t *rgb);

static bool cable(const uint8_t *rgb)
{
    return rgb[0] > 150 && rgb[2] < 60;
}

static bool cloud(const uint8_t *rgb)
{
    return rgb[0] < 10 && rgb[2] > 240;
}

static bool panel(const uint8_t *rgb)
{
    return rgb[0] == 51 && rgb[1] == 153 && rgb[2] == 51;
}

static bool text(const uint8_t *rgb)
{
    return rgb[0] > 200 && rgb[1] > 200 && rgb[2] > 200;
}

static uint32_t count(shade *matches, area within)
{
    trf_image *screen = desktop_capture(WIDTH, HEIGHT);
    const uint8_t *pixels = trf_image_get_pixels(screen);
    uint32_t found = 0;
    for (uint32_t y = within.top; y < within.bottom; y++) {
        for (uint32_t x = within.left; x < within.right; x++) {
            found += matches(pixels + 4 * (y * WIDTH + x));
        }
    }
    trf_image_destroy(screen);
    return found;
}

static program open_view(void)
{
    program view = start_program(TEST_PROGRAM);
    desktop_place_window(WIDTH, HEIGHT);
    wait_until(count(text, winch_label) > 30);
    return view;
}

static void close_view(program *view)
{
    xdotool("key Escape");
    assert_int_equal(program_finish(view), 0);
}

static void the_cable_and_the_cloud_move_and_share_the_hosts_depth(void **state)
{
    (void)state;
    program view = open_view();
    assert_true(count(text, title) > 60);
    assert_int_equal(count(panel, panel_head), 50 * 95);
    assert_true(count(panel, panel_foot) < 55 * 6 / 2);

    uint32_t of_cable = count(cable, whole), of_cloud = count(cloud, whole);
    assert_in_range(of_cable, 1500, 6000);
    assert_in_range(of_cloud, 15000, 90000);
    wait_until(count(cable, whole) != of_cable);
    wait_until(count(cloud, whole) != of_cloud);
    close_view(&view);
}

static void a_drag_turns_the_scene_with_its_labels_and_the_hosts_drawing(void **state)
{
    (void)state;
    program view = open_view();
    xdotool("mousemove 100 400 mousedown 1 mousemove 325 400 mouseup 1"); // half a turn
    wait_until(count(text, (area){WIDTH - winch_label.right, winch_label.top,
                                  WIDTH - winch_label.left, winch_label.bottom}) > 30);
    assert_int_equal(count(text, winch_label), 0);
    assert_int_equal(count(panel, (area){WIDTH / 2, 0, WIDTH, HEIGHT}), 0);
    assert_true(count(panel, whole) > 2000);
    close_view(&view);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cable_and_the_cloud_move_and_share_the_hosts_depth),
        cmocka_unit_test(a_drag_turns_the_scene_with_its_labels_and_the_hosts_drawing),
    };
    return cmocka_run_group_tests(tests, desktop_set_up, desktop_tear_down);
}
