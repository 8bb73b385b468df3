#include "cli/command.h"

#include <fcntl.h>
#include <unistd.h>

static void no_arguments_is_wrong_usage(void **state)
{
    (void)state;
    outcome result = run_with((streams){0}, (const char *[]){"trefoil", NULL});
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "Usage: trefoil");
    assert_string_equal(result.out, "");
}

static void help_and_version_go_to_stdout(void **state)
{
    (void)state;
    const char *const wanted[][2] = {
        {"render", "--turntable"}, {"info", "--json"}, {"convert", "--clip NAME"}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_contains(run("--help").out, wanted[i][0]);
        outcome result = run(wanted[i][0], "--help");
        assert_done(result);
        assert_contains(result.out, wanted[i][1]);
    }
    assert_contains(run("--version").out, trf_version());
}

static void mistakes_are_named(void **state)
{
    (void)state;
    assert_refused(run("inof"), 2, "unknown command \"inof\"");
    assert_refused(run("in\nfo\033[2J"), 2, "in\\x0afo\\x1b[2J");
    assert_refused(run("info", "a.json", "--tiem=0"), 2, "unknown option \"--tiem=0\"");
    assert_refused(run("info", "a.json", "--size", "1x1"), 2, "--size");
    assert_refused(run("info", "a.json", "--time"), 2, "--time takes a number");
    assert_refused(run("info", "a.json", "--json=yes"), 2, "--json takes no value");
    assert_refused(run("info"), 2, "missing");
    assert_refused(run("info", "a.json", "b.json"), 2, "unexpected argument \"b.json\"");
    assert_refused(run("info", "a.json", "--weight", "1"), 2, "after a --clip");
    assert_refused(run("render", "a.json"), 2, "-o OUT");
}

static void values_are_read_whole_or_refused(void **state)
{
    (void)state;
    const char *const bad[][2] = {
        {"--time", ""},
        {"--time", "1.5x"},
        {"--time", "1,5"},
        {"--time", "nan"},
        {"--time", "inf"},
        {"--time", "0x10"},
        {"--time", "1e999"},
        {"--time", "1-2"},
        {"--weight", "-1"},
        {"--threads", "0"},
        {"--threads", "-1"},
        {"--threads", "4294967297"},
        {"--threads", "1.5"},
        {"--size", "64"},
        {"--size", "0x64"},
        {"--size", "64x0"},
        {"--size", "64x"},
        {"--size", "64x64x1"},
        {"--size", "40000x1"},
        {"--eye", "1,2"},
        {"--eye", "1,2,3,4"},
        {"--eye", "1,,3"},
        {"--eye", "1,2,1e39"},
        {"--fov", "0"},
        {"--fov", "180"},
        {"--near", "0"},
        {"--far", "-1"},
        {"--fps", "0"},
        {"--frames", "0"},
        {"--samples", "0"},
        {"--background", "#12345"},
        {"--device", "fast"},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_refused(run("render", "-o", "a.png", "--clip", "0", bad[i][0], bad[i][1]), 2,
                       bad[i][0]);
    }
    assert_int_equal(folder_count_entries(), 0);
}

static void options_that_conflict_are_refused(void **state)
{
    (void)state;
    assert_refused(run("render", "-oa.png", "--camera=c", "--eye=0,0,1"), 2, "together");
    assert_refused(run("render", "-oa.png", "--target=0,0,1"), 2, "needs --eye");
    assert_refused(run("render", "-oa.png", "--eye=1,2,3", "--target=1,2,3"), 2, "same point");
    assert_refused(run("render", "-oa.png", "--near=2", "--far=2"), 2, "beyond");
    assert_refused(run("render", "-oa.png", "--turntable"), 2, "--frames");
}

static void a_file_may_start_with_a_dash(void **state)
{
    (void)state;
    write_cube("-cube.json");
    assert_contains(run("info", "--json", "--", "-cube.json").out, "\"triangles\":12,");
}

static void results_that_cannot_be_written_are_an_error(void **state)
{
    (void)state;
    write_cube("cube.json");
    int ends[2];
    assert_ok(pipe(ends));
    close(ends[0]);
    const streams broken[] = {{.out = ends[1]}, {.out = open("/dev/full", O_WRONLY)}};
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        assert_refused(run_into(broken[i], "info", "cube.json"), 1, "standard output");
        assert_refused(run_into(broken[i], "info", "--help"), 1, "standard output");
        assert_refused(
            run_into(broken[i], "render", "cube.json", "-o-", "--size=8x8", "--frames=9"), 1,
            "standard output");
        close(broken[i].out);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(no_arguments_is_wrong_usage),
        folder_test(help_and_version_go_to_stdout),
        folder_test(mistakes_are_named),
        folder_test(values_are_read_whole_or_refused),
        folder_test(options_that_conflict_are_refused),
        folder_test(a_file_may_start_with_a_dash),
        folder_test(results_that_cannot_be_written_are_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
