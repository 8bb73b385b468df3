/* `trefoil walk` in a real window. */
#include "cli/arena.h"
#include "window/desktop.h"

#include <trefoil/io.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 320,
    HEIGHT = 240,
};

#define start_game(...)                                                                            \
    start_program(TEST_COMMAND, "walk", "arena.json", "--size=320x240", "--samples=1",             \
                  "--character=pawn.json", __VA_ARGS__)

static bool faces(uint32_t wall)
{
    return desktop_get_color(WIDTH / 2, 10) == wall;
}

static bool shows(uint32_t color)
{
    trf_image *screen = desktop_capture(WIDTH, HEIGHT);
    size_t count = count_pixels(screen, color);
    trf_image_destroy(screen);
    return count > 0;
}

static void wait_for_the_game(void)
{
    desktop_place_window(WIDTH, HEIGHT);
    wait_until(faces(WALL_AHEAD));
    xdotool("mousemove 100 100 key h");
}

/* Returns once the game has taken in all that was done so far, which a screenshot proves. */
static void catch_up(program *game)
{
    xdotool("key p");
    assert_contains(program_read_line(game), ".png");
}

static void click_and_turn(program *game, int pixels)
{
    xdotool("click 1");
    catch_up(game);
    xdotool("mousemove_relative -- %d 0", pixels);
}

/* A wall shows beside the pawn's legs only once it has come up to it. */
static void walk_up_to(uint32_t wall)
{
    xdotool("keydown w");
    wait_until(desktop_get_color(WIDTH / 2 + 40, HEIGHT / 2 + 10) == wall);
    xdotool("sleep 0.5 keyup w");
}

static void it_walks_turns_jumps_and_its_record_replays_to_the_same_trace(void **state)
{
    (void)state;
    write_arena();
    program game = start_game("--record=keys.csv", "--trace=live.csv", "--spawn=0,0,0");
    wait_for_the_game();
    walk_up_to(WALL_AHEAD);

    // 524 pixels of 0.003 are a quarter turn, and right of +Z is -X.
    click_and_turn(&game, 524);
    wait_until(faces(WALL_RIGHT));
    walk_up_to(WALL_RIGHT);
    wait_until(shows(PAWN_IDLE));
    xdotool("key space");
    wait_until(shows(PAWN_JUMPING));
    wait_until(shows(PAWN_IDLE));
    assert_ok(program_close(&game));

    trace live = read_trace("live.csv");
    assert_xyz_near(live.last, -ARENA_REACH + 0.35, 0, ARENA_REACH - 0.35, 0.03);
    assert_near(live.highest, 5.0 * 5 / (2 * 9.8), 0.1);
    char *keys = folder_read("keys.csv", NULL);
    assert_near(strtod(strrchr(keys, ',') + 1, NULL), -524 * 0.003 * 180 / M_PI, 1e-3);
    free(keys);

    assert_done(
        run("walk", "arena.json", "--spawn=0,0,0", "--replay=keys.csv", "--trace=again.csv"));
    assert_same_file("live.csv", "again.csv");
}

static void keys_switch_the_camera_play_gestures_and_show_the_capsule(void **state)
{
    (void)state;
    write_arena();
    program game = start_game("--spawn=0,0,0");
    wait_for_the_game();
    xdotool("key c");
    wait_until(faces(WALL_BEHIND));
    xdotool("key c");
    wait_until(faces(WALL_AHEAD));

    xdotool("key 1");
    wait_until(shows(PAWN_WAVING));
    wait_until(shows(PAWN_IDLE));

    const uint32_t capsule = 0x30ff70, contact = 0xff30d0;
    assert_false(shows(capsule));
    xdotool("key x");
    wait_until(shows(capsule) && shows(contact));

    xdotool("key p");
    trf_image *picture;
    assert_ok(trf_image_load(NULL, program_read_line(&game), &picture, NULL));
    assert_true(count_pixels(picture, PAWN_IDLE) > 100);
    trf_image_destroy(picture);
    assert_ok(program_close(&game));
}

static void escape_frees_the_mouse_and_a_later_click_takes_it_again_with_no_leap(void **state)
{
    (void)state;
    write_arena();
    program game = start_game("--record=keys.csv", "--spawn=0,0,0");
    wait_for_the_game();
    click_and_turn(&game, 0);
    xdotool("keydown w key Escape");
    catch_up(&game);
    xdotool("keyup w mousemove 250 60");
    catch_up(&game);
    click_and_turn(&game, -524);
    wait_until(faces(WALL_LEFT));
    assert_ok(program_close(&game));

    char *keys = folder_read("keys.csv", NULL);
    char *yaw = strrchr(keys, ',');
    assert_near(strtod(yaw + 1, NULL), 524 * 0.003 * 180 / M_PI, 1e-3);
    assert_memory_equal(yaw - 6, ",0,0,0", 6);
    free(keys);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(it_walks_turns_jumps_and_its_record_replays_to_the_same_trace),
        folder_test(keys_switch_the_camera_play_gestures_and_show_the_capsule),
        folder_test(escape_frees_the_mouse_and_a_later_click_takes_it_again_with_no_leap),
    };
    return cmocka_run_group_tests(tests, desktop_set_up, desktop_tear_down);
}
