#include "cli/command.h"

#include <stdio.h>
#include <stdlib.h>

#define MOVED(x) "\"matrix\":[1,0,0,0,0,1,0,0,0,0,1,0," x ",0,0,1]"
#define POINTS   "{\"type\":\"Points\",\"geometry\":\"cube\",\"material\":\"red\"," MOVED("10") "}"

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++) {
        count += *text == '\n';
    }
    return count;
}

static void json_has_counts_bounds_and_clips(void **state)
{
    (void)state;
    write_cube("cube.json");
    outcome result = run("info", "cube.json", "--json");
    assert_done(result);
    assert_string_equal(result.out,
                        "{\"nodes\":2,\"meshes\":1,\"cameras\":0,\"lights\":0,\"triangles\":12,"
                        "\"lines\":0,\"points\":0,\"bounds\":{\"min\":[-1,-1,-1],\"max\":[1,1,1]},"
                        "\"clips\":[{\"name\":\"Slide\",\"duration\":2},"
                        "{\"name\":\"Lift\",\"duration\":1}]}\n");
}

static void bounds_are_of_triangles_else_of_the_rest_else_zero(void **state)
{
    (void)state;
    write_scene("a.json", "\"children\":[" RED_CUBE "," POINTS "]");
    assert_contains(run("info", "a.json", "--json").out, "[-1,-1,-1],\"max\":[1,1,1]");
    write_scene("a.json", "\"children\":[" POINTS "]");
    assert_contains(run("info", "a.json", "--json").out, "[9,-1,-1],\"max\":[11,1,1]");
    write_scene("a.json", "\"children\":[]");
    assert_contains(run("info", "a.json", "--json").out, "[0,0,0],\"max\":[0,0,0]");
}

static void numbers_keep_all_of_a_float(void **state)
{
    (void)state;
    write_scene("a.json", MOVED("1000.00006103515625") ",\"children\":[" RED_CUBE "]");
    assert_contains(run("info", "a.json", "--json").out, "\"max\":[1001.00006,1,1]");
}

static void clips_pose_the_scene(void **state)
{
    (void)state;
    write_cube("cube.json");
    assert_contains(run("info", "cube.json", "--json", "--time=1").out, "\"max\":[1,1,1]");
    assert_contains(run("info", "cube.json", "--json", "--clip=Slide", "--time=2.5").out,
                    "\"max\":[3,1,1]");
    assert_contains(run("info", "cube.json", "--json", "--clip=1", "--time", "-0.25").out,
                    "\"max\":[1,4,1]");
    outcome blend = run("info", "cube.json", "--json", "--time=0.5", "--clip=Slide",
                        "--weight=0.25", "--clip=Lift", "--weight=0.75");
    assert_contains(blend.out, "\"max\":[1.5,2.5,1]");
}

static void an_unknown_clip_lists_the_known_ones(void **state)
{
    (void)state;
    write_cube("cube.json");
    assert_refused(run("info", "cube.json", "--clip=Dance"), 1, "cube.json: there is no clip");
    assert_refused(run("info", "cube.json", "--clip=2"), 1, "\"Slide\", \"Lift\"");
}

static void names_stay_text(void **state)
{
    (void)state;
    write_text(
        "a.json",
        "{\"metadata\":{\"version\":4.6,\"type\":\"Object\"},\"animations\":[{"
        "\"uuid\":\"a\",\"name\":\"\\\"\\\\\\n\\u009b\\u202eé\",\"duration\":1,\"tracks\":[]}],"
        "\"object\":{\"type\":\"Group\",\"name\":\"\\u001b[2J❤\",\"animations\":[\"a\"]}}");
    assert_contains(run("info", "a.json", "--json").out,
                    "\"name\":\"\\\"\\\\\\u000a\\u009b\\u202eé\"");
    outcome result = run("info", "a.json");
    assert_contains(result.out, "\\x1b[2J❤ (group)");
    assert_contains(result.out, "0: \"\\\\x0a\\u009b\\u202eé (1 s)");
}

static void the_tree_shows_kinds_and_nesting(void **state)
{
    (void)state;
    write_scene(
        "a.json",
        "\"name\":\"room\",\"children\":[{\"type\":\"Group\",\"name\":\"shelf\",\"children\":["
        "{\"type\":\"Mesh\",\"geometry\":\"cube\",\"material\":\"matte\",\"visible\":false}]},"
        "{\"type\":\"PointLight\",\"name\":\"lamp\",\"intensity\":3,\"children\":["
        "{\"type\":\"PerspectiveCamera\",\"fov\":40,\"aspect\":1,\"near\":1,\"far\":9}]}]");
    assert_contains(run("info", "a.json").out,
                    "room (scene)\n"
                    "├ shelf (group)\n"
                    "│ └ (mesh: 12 triangles, lambert material \"Chalk\"; hidden)\n"
                    "└ lamp (light: point, intensity 3)\n"
                    "  └ (camera: perspective, 40 degrees)\n\nnodes      5\n");
}

static void write_groups(const char *path, int count, bool nested)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    fputs("\"children\":[", stream);
    for (int i = 0; i < count; i++) {
        fprintf(stream, "%s{\"type\":\"Group\",\"children\":[%s", i && !nested ? "," : "",
                nested ? "" : "]}");
    }
    for (int i = 0; nested && i < count; i++) {
        fputs("]}", stream);
    }
    fputs("]", stream);
    fclose(stream);
    write_scene(path, text);
    free(text);
}

static void large_trees_are_cut_short_unless_all_is_asked_for(void **state)
{
    (void)state;
    write_groups("wide.json", 20000, false);
    outcome result = run("info", "wide.json");
    assert_contains(result.out, "19980 more nodes");
    assert_in_range(count_lines(result.out), 20, 30);
    assert_in_range(count_lines(run("info", "wide.json", "--all").out), 20001, 20010);

    write_groups("deep.json", 1000, true);
    assert_contains(run("info", "deep.json").out, "968 more nodes");
    result = run("info", "deep.json", "--all");
    assert_contains(result.out, "[depth 1000]");
    assert_in_range(result.out_size, 1000, 1000 * 100);
}

static void convert_writes_the_posed_triangles(void **state)
{
    (void)state;
    write_cube("cube.json");
    outcome result = run("convert", "cube.json", "cube.OBJ", "--clip=Slide", "--time=1");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "warning: cube.OBJ: clips are left out");
    char *text = folder_read("cube.OBJ", NULL);
    assert_contains(text, "v 5 1 1\n");
    assert_contains(text, "v 3 -1 -1\n");
    free(text);
}

static void convert_loses_nothing_on_failure(void **state)
{
    (void)state;
    write_text("bad.json", "{\"metadata\":");
    write_text("out.obj", "earlier work");
    assert_refused(run("convert", "bad.json", "out.obj"), 1, "bad.json");
    assert_refused(run("convert", "absent.json", "out.obj"), 1, "absent.json");
    assert_refused(run("convert", "bad.json", "nowhere/out.obj"), 1, "nowhere/out.obj: its folder");
    assert_refused(run("convert", "bad.json", "."), 1, "is a folder");
    char *text = folder_read("out.obj", NULL);
    assert_string_equal(text, "earlier work");
    free(text);
    assert_int_equal(folder_count_entries(), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(json_has_counts_bounds_and_clips),
        folder_test(bounds_are_of_triangles_else_of_the_rest_else_zero),
        folder_test(numbers_keep_all_of_a_float),
        folder_test(clips_pose_the_scene),
        folder_test(an_unknown_clip_lists_the_known_ones),
        folder_test(names_stay_text),
        folder_test(the_tree_shows_kinds_and_nesting),
        folder_test(large_trees_are_cut_short_unless_all_is_asked_for),
        folder_test(convert_writes_the_posed_triangles),
        folder_test(convert_loses_nothing_on_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
