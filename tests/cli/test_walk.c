/* `trefoil walk` with --replay. */
#include "cli/arena.h"

#include <trefoil/io.h>

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define HEADER "dt,forward,right,jump,yaw\n"

#define film(...)                                                                                  \
    run("walk", "arena.json", "--character=pawn.json", "--spawn=0,0,0", "--replay=keys.csv",       \
        "--size=160x120", "--samples=1", __VA_ARGS__)

static size_t count_in(const char *path, uint32_t color)
{
    trf_image *picture;
    assert_ok(trf_image_load(NULL, path, &picture, NULL));
    size_t count = count_pixels(picture, color);
    trf_image_destroy(picture);
    return count;
}

static void o_draws_the_last_frame_or_each_and_leaves_the_trace_as_it_is(void **state)
{
    (void)state;
    write_arena();
    write_text("keys.csv", HEADER "0.5,0,0,0,0\n0.5,1,0,0,90\n0.4,0,0,1,180\n");
    assert_done(film("-o", "last.png", "--trace=seen.csv"));
    assert_true(count_in("last.png", PAWN_JUMPING) > 50);

    assert_done(film("-o", "frame%02d.png"));
    assert_true(count_in("frame00.png", PAWN_IDLE) > 50);
    assert_true(count_in("frame00.png", WALL_AHEAD) > 1000);
    assert_true(count_in("frame01.png", PAWN_MOVING) > 50);
    assert_true(count_in("frame01.png", WALL_LEFT) > 1000);
    assert_int_equal(count_in("frame02.png", WALL_BEHIND), count_in("last.png", WALL_BEHIND));
    assert_int_equal(access("frame03.png", F_OK), -1);

    assert_done(film("--trace=unseen.csv"));
    assert_same_file("seen.csv", "unseen.csv");
}

static void the_character_fits_the_capsule_and_can_be_scaled_and_turned(void **state)
{
    (void)state;
    write_arena();
    write_text("keys.csv", HEADER);
    assert_done(film("-o", "fitted.png"));
    assert_done(film("-o", "same.png", "--character-scale=0.425"));
    assert_done(film("-o", "double.png", "--character-scale=0.85"));
    size_t fitted = count_in("fitted.png", PAWN_IDLE);
    assert_true(fitted > 50);
    assert_int_equal(count_in("same.png", PAWN_IDLE), fitted);
    assert_true(count_in("double.png", PAWN_IDLE) > 3 * fitted);

    // A square post is wider from its corner.
    assert_done(film("-o", "turned.png", "--character-turn=45"));
    assert_in_range(count_in("turned.png", PAWN_IDLE), fitted * 115 / 100, fitted * 160 / 100);
}

static void what_a_clip_moves_is_ridden_in_short_rows_and_long(void **state)
{
    (void)state;
    write_arena();
    write_text("keys.csv", HEADER "0.1,0,0,0,0\n0.1,0,0,0,0\n2.8,0,0,0,0\n2,0,0,0,0\n");
    assert_done(run("walk", "arena.json", "--clip=Rise", "--spawn=5,0.1,-5", "--replay=keys.csv",
                    "--trace=trace.csv"));
    trace ride = read_trace("trace.csv");
    assert_near(ride.highest, 3.1, 0.01);
    assert_xyz_near(ride.last, 5, 1.1, -5, 0.01);
}

static void the_demo_has_a_ferry_and_a_lift_that_carry_the_character(void **state)
{
    (void)state;
    write_text("keys.csv", HEADER "9,0,0,0,0\n");
    assert_done(run("walk", "--spawn=-21.1,0,2", "--replay=keys.csv", "--trace=trace.csv"));
    assert_xyz_near(read_trace("trace.csv").last, -28.9, 0, 14, 0.01);
    assert_done(run("walk", "--spawn=-10.2,0.1,19.2", "--replay=keys.csv", "--trace=trace.csv"));
    assert_xyz_near(read_trace("trace.csv").last, -10.2, 5, 19.2, 0.01);
}

static void a_trace_can_go_to_a_stdout_that_is_a_file(void **state)
{
    (void)state;
    write_arena();
    write_text("keys.csv", HEADER "1,0,0,0,0\n");
    write_text("log.txt", "before\n");
    int log = open("log.txt", O_WRONLY | O_APPEND);
    assert_done(run_into((streams){.out = log}, "walk", "arena.json", "--replay=keys.csv",
                         "--trace=/dev/stdout"));
    close(log);
    char *text = folder_read("log.txt", NULL);
    assert_contains(text, "before\ntime,x,y,z");
    free(text);
}

static void bad_files_and_options_are_refused_and_leave_nothing(void **state)
{
    (void)state;
    write_arena();
    write_text("keys.csv", HEADER "1,0,0,0,0\n");
    size_t files = folder_count_entries();
    assert_refused(run("walk", "arena.json", "-o", "out.png"), 2, "-o needs --replay");
    assert_refused(run("walk", "--clip=Rise", "--replay=keys.csv"), 2, "need a LEVEL");
    assert_refused(film("--character-scale=0"), 2, "--character-scale");
    assert_refused(film("-o", "nowhere/out.png", "--trace=trace.csv"), 1, "nowhere");
    assert_refused(film("--character=nobody.glb", "--trace=trace.csv"), 1, "nobody.glb");
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    assert_refused(run("walk", "arena.json", "--record=out.csv"), 1, "--replay FILE walks without");
    assert_int_equal(folder_count_entries(), files);
}

static void a_model_with_no_stride_is_warned_of(void **state)
{
    (void)state;
    write_arena();
    write_cube("cube.json");
    write_text("keys.csv", HEADER);
    assert_refused(film("--character=cube.json", "-o", "out.png"), 0, "cube.json: no clip has");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(o_draws_the_last_frame_or_each_and_leaves_the_trace_as_it_is),
        folder_test(the_character_fits_the_capsule_and_can_be_scaled_and_turned),
        folder_test(what_a_clip_moves_is_ridden_in_short_rows_and_long),
        folder_test(the_demo_has_a_ferry_and_a_lift_that_carry_the_character),
        folder_test(a_trace_can_go_to_a_stdout_that_is_a_file),
        folder_test(bad_files_and_options_are_refused_and_leave_nothing),
        folder_test(a_model_with_no_stride_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
