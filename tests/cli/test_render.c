#include "cli/pictures.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define CAMERA(name, x)                                                                            \
    "{\"type\":\"PerspectiveCamera\",\"name\":\"" name "\",\"fov\":90,\"aspect\":7,\"near\":1,"    \
    "\"far\":99,\"matrix\":[1,0,0,0,0,1,0,0,0,0,1,0," x ",0,5,1]}"

static void a_scene_is_framed_on_its_background(void **state)
{
    (void)state;
    write_cube("cube.json");
    assert_done(run("render", "cube.json", "-o", "a.png", SIZE));
    assert_int_equal(pixel_in("a.png", 16, 16), RED);
    assert_int_equal(pixel_in("a.png", 0, 0), CLEAR);
    assert_done(
        run("render", "cube.json", "-o", "a.png", SIZE, "--background", "#0000FF", "--threads=1"));
    assert_int_equal(pixel_in("a.png", 0, 0), BLUE);
}

static void the_eye_and_its_planes_are_obeyed(void **state)
{
    (void)state;
    write_cube("cube.json");
    assert_done(run("render", "cube.json", "-oa.png", SIZE, FROM_THE_FRONT));
    assert_int_equal(pixel_in("a.png", 12, 12), RED);
    assert_int_equal(pixel_in("a.png", 11, 12), CLEAR);
    assert_done(run("render", "cube.json", "-oa.png", SIZE, FROM_THE_FRONT, "--far=3"));
    assert_int_equal(pixel_in("a.png", 16, 16), CLEAR);
    assert_done(run("render", "cube.json", "-oa.png", SIZE, FROM_THE_FRONT, "--near=4.5"));
    assert_int_equal(pixel_in("a.png", 16, 16), CLEAR);
}

static void a_stage_gives_cameras_and_a_background(void **state)
{
    (void)state;
    write_cube("cube.json");
    write_scene("stage.json", "\"background\":255,\"children\":[" CAMERA("left", "-2") "," CAMERA(
                                  "right", "2") "]");
    assert_done(run("render", "cube.json", "-oa.png", SIZE, "--stage=stage.json"));
    assert_int_equal(pixel_in("a.png", 27, 16), RED);
    assert_int_equal(pixel_in("a.png", 4, 16), BLUE);
    assert_done(run("render", "cube.json", "-oa.png", SIZE, "--stage=stage.json", "--camera=right",
                    "--background=transparent"));
    assert_int_equal(pixel_in("a.png", 27, 16), CLEAR);
    assert_int_equal(pixel_in("a.png", 4, 16), RED);
    assert_refused(run("render", "cube.json", "-ob.png", "--stage=stage.json", "--camera=top"), 1,
                   "\"top\"; the scene has \"left\", \"right\"");
    assert_refused(run("render", "cube.json", "-ob.png", "--stage=absent.json"), 1, "absent.json");
}

static void a_pattern_numbers_the_frames_and_is_no_format(void **state)
{
    (void)state;
    write_cube("cube.json");
    assert_done(run("render", "cube.json", "-o", "%s%n-%03d.png", SIZE, FROM_THE_FRONT,
                    "--clip=Slide", "--time=0.25", "--frames=2", "--fps=2"));
    assert_int_equal(folder_count_entries(), 3);
    assert_int_equal(pixel_in("%s%n-000.png", 23, 16), RED);
    assert_int_equal(pixel_in("%s%n-000.png", 24, 16), CLEAR);
    assert_int_equal(pixel_in("%s%n-001.png", 30, 16), RED);
    assert_refused(run("render", "cube.json", "-o", "last.png", SIZE, "--frames=2"), 0,
                   "last frame");
}

static void raw_frames_have_stdout_to_themselves(void **state)
{
    (void)state;
    write_cube("cube.json");
    outcome result = run("render", "cube.json", "-o", "-", SIZE, FROM_THE_FRONT, "--clip=Lift",
                         "--frames=2", "--fps=2", "--stats");
    assert_refused(result, 0, "\"frames\":2,\"draw_calls\":1,\"triangles\":12,\"load_ms\":");
    assert_int_equal(result.out_size, 2 * FRAME_BYTES);
    assert_int_equal(pixel_of(result.out, 16, 5), CLEAR);
    assert_int_equal(pixel_of(result.out + FRAME_BYTES, 16, 5), RED);
}

static void one_bad_scene_does_not_stop_the_rest(void **state)
{
    (void)state;
    write_text("bad.json", "{");
    write_cube("one.json");
    write_cube("two.v2.json");
    assert_ok(mkdir("out", 0700));
    assert_refused(run("render", "bad.json", "one.json", "./two.v2.json", "-o", "out", SIZE), 1,
                   "bad.json");
    assert_int_equal(pixel_in("out/one.png", 16, 16), RED);
    assert_int_equal(pixel_in("out/two.v2.png", 16, 16), RED);
    assert_int_equal(access("out/bad.png", F_OK), -1);
    assert_done(run("render", "one.json", "-o", ".", SIZE));
    assert_int_equal(pixel_in("one.png", 16, 16), RED);
}

static void a_warning_names_its_scene(void **state)
{
    (void)state;
    write_scene("empty.json", "\"animations\":[\"slide\"]");
    assert_refused(run("render", "empty.json", "-oa.png", SIZE, "--clip=0"), 0,
                   "warning: empty.json: ");
}

static void outputs_are_checked_before_any_scene_is_read(void **state)
{
    (void)state;
    assert_refused(run("render", "a.json", "-o", "nowhere/a%d.png"), 1,
                   "nowhere/a0.png: its folder");
    assert_refused(run("render", "a.json", "-o", "a.gif"), 1, "not .gif");
    assert_refused(run("render", "a.json", "--frames", "9", "-o", "a.mp4"), 1, "-o - to ffmpeg");
    assert_refused(run("render", "a.json", "b.json", "-o", "nowhere"), 1,
                   "nowhere: no such folder");
    assert_refused(run("render", "a.json", "b.json", "c/a.glb", "-o", "."), 2,
                   "both be drawn to ./a.png");
    assert_int_equal(folder_count_entries(), 0);
}

static void stats_are_json_whatever_the_file_is_called(void **state)
{
    (void)state;
    write_cube("\xff\"\xed\xa0\x80.json");
    outcome result = run("render", "\xff\"\xed\xa0\x80.json", "-oa.png", SIZE, "--stats");
    assert_done(result);
    assert_contains(result.out, "{\"scene\":\"\\ufffd\\\"\\ufffd\\ufffd\\ufffd.json\",");
}

static void progress_shows_on_a_terminal(void **state)
{
    (void)state;
    write_cube("cube.json");
    int master = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    assert_true(master > 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    int terminal = open(ptsname(master), O_RDWR | O_NOCTTY);
    assert_refused(run_into((streams){.out = terminal}, "render", "cube.json", "-o-"), 2,
                   "terminal");
    assert_done(
        run_into((streams){.err = terminal}, "render", "cube.json", "-o-", SIZE, "--frames=3"));
    close(terminal);
    char shown[1024] = "";
    assert_true(read(master, shown, sizeof shown - 1) > 0);
    close(master);
    assert_contains(shown, "\r[##########....................] 1 of 3 frames");
    assert_string_equal(strrchr(shown, ' '), " \r");
}

static void the_demo_is_a_lit_picture(void **state)
{
    (void)state;
    outcome result = run("render", "-o", "-", SIZE);
    assert_done(result);
    assert_int_equal(result.out_size, FRAME_BYTES);
    size_t warm = 0;
    for (size_t i = 0; i < FRAME_BYTES; i += 4) {
        const uint8_t *pixel = (const uint8_t *)result.out + i;
        assert_int_equal(pixel[3], 255);
        warm += pixel[0] > 150 && pixel[0] > pixel[2];
    }
    assert_in_range(warm, SIDE * SIDE / 20, SIDE * SIDE * 2 / 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(a_scene_is_framed_on_its_background),
        folder_test(the_eye_and_its_planes_are_obeyed),
        folder_test(a_stage_gives_cameras_and_a_background),
        folder_test(a_pattern_numbers_the_frames_and_is_no_format),
        folder_test(raw_frames_have_stdout_to_themselves),
        folder_test(one_bad_scene_does_not_stop_the_rest),
        folder_test(a_warning_names_its_scene),
        folder_test(outputs_are_checked_before_any_scene_is_read),
        folder_test(stats_are_json_whatever_the_file_is_called),
        folder_test(progress_shows_on_a_terminal),
        folder_test(the_demo_is_a_lit_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
