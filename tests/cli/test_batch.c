/* Many scenes: where they go, the workers that draw them, the report and shards. */
#include "cli/pictures.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static void write_models(void)
{
    const char *const folders[] = {"in", "in/deep", "in/.hidden", "out"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        assert_ok(mkdir(folders[i], 0700));
    }
    write_cube("in/a.json");
    write_cube("in/deep/my%20dog.JSON");
    write_cube("in/.hidden/b.json");
    write_text("in/notes.txt", "not a model");
}

static void assert_file_contains(const char *path, const char *words)
{
    char *text = folder_read(path, NULL);
    assert_contains(text, words);
    free(text);
}

static void assert_same_file(const char *first, const char *second)
{
    size_t first_size, second_size;
    char *a = folder_read(first, &first_size), *b = folder_read(second, &second_size);
    assert_int_equal(first_size, second_size);
    assert_memory_equal(a, b, first_size);
    free(a);
    free(b);
}

static void a_folder_is_mirrored_and_each_turntable_has_its_own(void **state)
{
    (void)state;
    write_models();
    assert_done(run("render", "in/", "-o", "out", SIZE));
    assert_int_equal(pixel_in("out/a.png", 16, 16), RED);
    assert_int_equal(pixel_in("out/deep/my%20dog.png", 16, 16), RED);
    assert_false(exists("out/.hidden") || exists("out/notes.png"));
    assert_done(run("render", "in", "-o", "out/", SIZE, "--frames=2", "--turntable"));
    assert_true(exists("out/a/0000.png") && exists("out/deep/my%20dog/0001.png"));
    assert_refused(run("render", "out/deep", "-o", "out"), 1, "no model files");
}

static void an_untidy_list_is_read_and_leads_nowhere_outside_the_output(void **state)
{
    (void)state;
    write_models();
    write_cube("...json");
    write_text("in/list",
               "\xef\xbb\xbf./a.json\r\n\r\n \"deep\" \r\n../in/a.json\ra.json\n../...json");
    assert_ok(chdir("in"));
    outcome result = run("render", "--list=list", "-o", "../out", SIZE, "--frames=2");
    assert_ok(chdir(".."));
    assert_done(result);
    assert_true(exists("out/a/0001.png") && exists("out/in/a/0001.png"));
    assert_true(exists("out/deep/my%20dog/0001.png") && exists("out/...json/0001.png"));
    assert_false(exists("0001.png") || exists("in/a"));

    write_cube("two\nlines.json");
    folder_write("list", "two\nlines.json\0in/a.json", 25);
    assert_done(run("render", "--list=list", "-o", "out", SIZE));
    assert_true(exists("out/two\nlines.png") && exists("out/in/a.png"));
    folder_write("list", "\xff\xfei\0n\0", 6);
    assert_refused(run("render", "--list=list", "-o", "out"), 1, "UTF-16");
    assert_refused(run("render", "--list=/dev/zero", "-o", "out"), 1, "line 1 is not a path");
    assert_refused(run("render", "--list=absent", "-o", "out"), 1, "absent: cannot read");
}

static void two_scenes_with_one_output_are_refused_by_every_shard(void **state)
{
    (void)state;
    write_models();
    write_text("in/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_refused(run("render", "in", "-o", "out", "--shard=3/3"), 2,
                   "in/a.json and in/a.obj would both be drawn to out/a.png; --keep-extension");
    assert_done(run("render", "in", "-o", "out", SIZE, "--keep-extension", "--format=jpg"));
    assert_true(exists("out/a.json.jpg") && exists("out/a.obj.jpg"));
}

static void a_run_resumes_and_reports_each_scene(void **state)
{
    (void)state;
    write_models();
    write_text("in/bad\".json", "{");
    write_scene("in/warns.json", "\"children\":[{\"type\":\"LightProbe\"}]");
    write_text("out/a.png", "kept");
    outcome result = run("render", "in", "-o", "out", SIZE, "--skip-existing", "--report=-");
    assert_int_equal(result.status, 1);
    assert_contains(result.out,
                    "{\"scene\":\"in/a.json\",\"output\":\"out/a.png\",\"status\":\"skipped\",");
    assert_contains(result.out, "\"out/bad\\\".png\",\"status\":\"failed\",");
    assert_contains(result.out, "\"warnings\":[],\"error\":\"in/bad\\\".json: ");
    assert_contains(result.out, "\"triangles\":12,\"warnings\":[]}\n");
    assert_contains(result.out, "\"warnings\":[\"in/warns.json: LightProbe objects");
    assert_contains(result.err, "trefoil: warning: in/warns.json: LightProbe");
    assert_file_contains("out/a.png", "kept");

    write_text("f1.png", "kept");
    assert_done(run("render", "in/a.json", "-of%d.png", SIZE, "--frames=3", "--skip-existing"));
    assert_file_contains("f1.png", "kept");
    assert_true(exists("f0.png") && exists("f2.png"));
    assert_refused(run("render", "in/a.json", "-o", "out", SIZE, "--report=/dev/full"), 1,
                   "/dev/full: cannot write");
}

static void what_would_fail_every_scene_is_said_once(void **state)
{
    (void)state;
    write_models();
    assert_refused(run("render", "in", "-o", "out", "--jobs=2", "--environment=absent.hdr"), 1,
                   "absent.hdr");
}

/* To open a pipe that nothing writes to never ends. */
static void a_scene_past_a_limit_is_given_up(void **state)
{
    (void)state;
    write_models();
    assert_ok(mkfifo("hangs.glb", 0600));
    assert_refused(run("render", "hangs.glb", "-o", "out", "--timeout=0.2", "--report=r"), 1,
                   "hangs.glb: not drawn within the --timeout of 0.2 s");
    assert_file_contains("r", "\"status\":\"timed-out\"");
    assert_refused(run("render", "hangs.glb", "-o", "out", "--max-memory=0.1M", "--report=r"), 1,
                   "--max-memory");
    assert_file_contains("r", "\"status\":\"out-of-memory\"");
    assert_done(run("render", "in", "-o", "out", SIZE, "--max-memory=8GiB"));
}

static pid_t only_child_of(pid_t parent)
{
    char text[64];
    snprintf(text, sizeof text, "/proc/%d/task/%d/children", parent, parent);
    FILE *file = fopen(text, "r");
    assert_true(file && fgets(text, sizeof text, file));
    fclose(file);
    pid_t child = (pid_t)strtol(text, NULL, 10);
    assert_true(child > 1);
    return child;
}

static void a_crash_costs_one_picture(void **state)
{
    (void)state;
    write_models();
    assert_ok(mkfifo("0.glb", 0600));
    const char *arguments[] = {"trefoil", "render", "0.glb",      "in", "-oout",
                               SIZE,      "-j1",    "--report=r", NULL};
    pid_t command;
    assert_ok(posix_spawn(&command, TEST_COMMAND, NULL, NULL, (char *const *)arguments, environ));
    int pipe = open("0.glb", O_WRONLY); // returns once the worker is reading
    assert_ok(kill(only_child_of(command), SIGKILL));
    int ending;
    assert_int_equal(waitpid(command, &ending, 0), command);
    close(pipe);
    assert_true(WIFEXITED(ending) && WEXITSTATUS(ending) == 1);
    assert_file_contains("r", "\"out/0.png\",\"status\":\"crashed\"");
    assert_int_equal(pixel_in("out/a.png", 16, 16), RED);
}

static void shards_of_scenes_give_the_bytes_of_one_run(void **state)
{
    (void)state;
    write_models();
    write_scene("in/b.json",
                "\"children\":[{\"type\":\"Mesh\",\"geometry\":\"cube\",\"material\":\"matte\"}]");
    assert_ok(mkdir("parts", 0700));
    assert_done(run("render", "in", "-o", "out", SIZE, "--jobs=1"));
    assert_done(run("render", "in", "-o", "parts", SIZE, "--shard=2/2"));
    assert_true(exists("parts/b.png") && !exists("parts/a.png") && !exists("parts/deep"));
    assert_done(run("render", "in", "-o", "parts", SIZE, "--shard=1/2"));
    assert_same_file("out/a.png", "parts/a.png");
    assert_same_file("out/b.png", "parts/b.png");
    assert_same_file("out/deep/my%20dog.png", "parts/deep/my%20dog.png");
    assert_done(run("render", "in", "-o", "parts", "--shard=9/9"));
    assert_refused(run("render", "in", "-o", "parts", "--shard=0/2"), 2, "I from 1 to N");
    assert_refused(run("render", "in", "-o", "parts", "--shard=3/2"), 2, "I from 1 to N");
}

#define FILM                                                                                       \
    "render", "cube.json", "-o-", SIZE, "--clip=Slide", "--frames=5", "--fps=3", "--turntable"

static void shards_of_frames_join_into_the_same_stream(void **state)
{
    (void)state;
    static char whole[5 * FRAME_BYTES];
    write_cube("cube.json");
    outcome result = run(FILM);
    assert_int_equal(result.out_size, sizeof whole);
    memcpy(whole, result.out, sizeof whole);
    assert_memory_not_equal(whole, whole + FRAME_BYTES, FRAME_BYTES);
    const char *const shards[] = {"--shard=1/3", "--shard=2/3", "--shard=3/3"};
    size_t joined = 0;
    for (size_t i = 0; i < COUNT_OF(shards); i++) {
        result = run(FILM, shards[i]);
        assert_done(result);
        assert_in_range(result.out_size, FRAME_BYTES, 2 * FRAME_BYTES);
        assert_memory_equal(result.out, whole + joined, result.out_size);
        joined += result.out_size;
    }
    assert_int_equal(joined, sizeof whole);
}

static void the_asset_root_opens_files_beside_the_models_folder(void **state)
{
    (void)state;
    write_models();
    write_text("in/paint.mtl", "newmtl m\nKd 0 0 0\nKs 0 0 0\nKe 0 0 1\n");
    write_text("in/deep/a.obj",
               "mtllib ../paint.mtl\nusemtl m\nv -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\n");
    assert_refused(run("render", "in/deep/a.obj", "-oa.png", SIZE), 0,
                   "outside the model's folder");
    assert_done(run("render", "in/deep/a.obj", "-oa.png", SIZE, FROM_THE_FRONT, "--asset-root=in"));
    assert_int_equal(pixel_in("a.png", 16, 16), BLUE);
    assert_refused(run("render", "-oa.png", "--asset-root=absent"), 2, "a folder that exists");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(a_folder_is_mirrored_and_each_turntable_has_its_own),
        folder_test(an_untidy_list_is_read_and_leads_nowhere_outside_the_output),
        folder_test(two_scenes_with_one_output_are_refused_by_every_shard),
        folder_test(a_run_resumes_and_reports_each_scene),
        folder_test(what_would_fail_every_scene_is_said_once),
        folder_test(a_scene_past_a_limit_is_given_up),
        folder_test(a_crash_costs_one_picture),
        folder_test(shards_of_scenes_give_the_bytes_of_one_run),
        folder_test(shards_of_frames_join_into_the_same_stream),
        folder_test(the_asset_root_opens_files_beside_the_models_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
