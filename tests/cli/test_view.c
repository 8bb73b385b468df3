/* `trefoil view` in a real window. */
#include "cli/command.h"
#include "window/desktop.h"

#include <trefoil/io.h>

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 900,
    HEIGHT = 300,
    RED = 0xff0000,
    BLUE = 0x0000ff,
    ERROR_PLATE = 0xa01818,
};

/* The camera sees 10 units of height at the cube's front face, so a unit there is 30 pixels. */
#define CAMERA                                                                                     \
    "{\"type\":\"PerspectiveCamera\",\"fov\":90,\"near\":0.1,\"far\":99,"                          \
    "\"matrix\":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,6,1]}"

static bool shows_cube_at(int x, int y)
{
    return desktop_get_color(WIDTH / 2 + 30 * x, HEIGHT / 2 - 30 * y) == RED;
}

/* With a weight of "0" the cube stays at the origin. */
static program view_cube(const char *weight)
{
    write_scene("cube.json",
                "\"animations\":[\"slide\",\"lift\"],\"children\":[" RED_CUBE "," CAMERA "]");
    program viewer = start_program(TEST_COMMAND, "view", "cube.json", "--size=900x300",
                                   "--samples=1", "--clip=Slide", "--weight", weight);
    desktop_place_window(WIDTH, HEIGHT);
    return viewer;
}

static void a_click_names_what_is_under_it(void **state)
{
    (void)state;
    program viewer = view_cube("0");
    wait_until(shows_cube_at(0, 0));
    assert_string_equal(desktop_get_title(), "cube.json");
    xdotool("mousemove %d %d click 1", WIDTH / 2 + 15, HEIGHT / 2 - 6);
    assert_contains(program_read_line(&viewer), "Picked cube, face ");
    char *at = strstr(viewer.line, "at ") + 2;
    const double expected[] = {0.5, 0.2, 1};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_near(strtod(at + 1, &at), expected[i], 1e-4);
    }
    assert_ok(program_close(&viewer));
}

static void arrows_step_through_the_clips(void **state)
{
    (void)state;
    program viewer = view_cube("1");
    wait_until(shows_cube_at(6, 0));
    xdotool("key Right");
    wait_until(shows_cube_at(0, 3));
    xdotool("key Left");
    wait_until(shows_cube_at(6, 0));
    assert_ok(program_close(&viewer));
}

static void p_saves_a_screenshot_and_overwrites_nothing(void **state)
{
    (void)state;
    write_text("trefoil-1.png", "mine");
    program viewer = view_cube("0");
    xdotool("key p");
    assert_string_equal(program_read_line(&viewer), "trefoil-2.png");
    trf_image *picture;
    assert_ok(trf_image_load(NULL, "trefoil-2.png", &picture, NULL));
    const uint8_t *pixels = trf_image_get_pixels(picture);
    assert_memory_equal(pixels + (size_t)4 * (HEIGHT / 2 * WIDTH + WIDTH / 2), "\xff\0\0\xff", 4);
    trf_image_destroy(picture);
    assert_ok(program_close(&viewer));
}

static bool shows_an_error(void)
{
    for (int y = HEIGHT / 2; y < HEIGHT; y += 4) {
        if (desktop_get_color(12, y) == ERROR_PLATE) {
            return true;
        }
    }
    return false;
}

static void a_dropped_file_replaces_the_model_unless_it_is_bad(void **state)
{
    (void)state;
    program viewer = view_cube("0");
    wait_until(shows_cube_at(0, 0));
    write_text("broken.gltf", "{\"asset\":");
    desktop_drop_file("broken.gltf");
    assert_contains(program_read_line(&viewer), "broken.gltf");
    wait_until(shows_an_error());
    assert_true(shows_cube_at(0, 0));

    write_scene("sky.json",
                "\"background\":255,\"children\":[{\"type\":\"Group\",\"name\":\"cube\"}]");
    desktop_drop_file("sky.json");
    wait_until(desktop_get_color(WIDTH / 2, HEIGHT / 2) == BLUE);
    assert_false(shows_an_error());
    assert_string_equal(desktop_get_title(), "sky.json");
    assert_ok(program_close(&viewer));
}

static void without_a_display_it_says_so(void **state)
{
    (void)state;
    write_cube("cube.json");
    program viewer = start_program("env", "-u", "DISPLAY", TEST_COMMAND, "view", "cube.json");
    assert_contains(program_read_line(&viewer), "there is no display");
    assert_int_equal(program_finish(&viewer), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(a_click_names_what_is_under_it),
        folder_test(arrows_step_through_the_clips),
        folder_test(p_saves_a_screenshot_and_overwrites_nothing),
        folder_test(a_dropped_file_replaces_the_model_unless_it_is_bad),
        folder_test(without_a_display_it_says_so),
    };
    return cmocka_run_group_tests(tests, desktop_set_up, desktop_tear_down);
}
