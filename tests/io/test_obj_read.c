/* OBJ and MTL, by Wavefront's specification and as exporters really write them. */
#include "io/model.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

/* sRGB's 0.5 as linear light. */
#define HALF 0.2140411F

static trf_node load_mesh(void **state, const char *text)
{
    return trf_node_get_first_child(context_of(state), model_load_text(*state, "a.obj", text));
}

static void every_spelling_of_a_triangle_reads_alike(void **state)
{
    static const char *const files[] = {
        CORNERS "f 1 2 3",
        CORNERS "f -3 -2 -1\nv 9 9 9\n",
        "f 1 2 3\n" CORNERS,
        "\xef\xbb\xbf# by hand\r\nv 0 0 0\r\nv 1 0 0\r\n\r\nv 0 1 0\r\nf 1 2 3\r\n",
        "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3\r",
        "  V\t0\t-0.0\t0 # origin\nv +1. .0 0e5 1\nv 0 10E-1 0\nF 1 2 3 # face\n",
        "v 0 \\\n0 0\nv 1 0 0\nv 0 1 0\nf 1 \\\r\n 2\\\n 3\n",
        "v 0,0 0,0 0,0\nv 1,0 0,0 0,0\nv 0,0 1,0 0,0\nf 1 2 3\n",
        CORNERS "f 1/0/0 2/0/0 3/0/0\n",
        CORNERS "f 1/1 2/2 3/3\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_corners(context_of(state), load_mesh(state, files[i]), "position", 0, 0, 0, 1, 0, 0,
                       0, 1, 0);
    }
    assert_int_equal(((fixture *)*state)->warning_count, 0);
}

static void corners_share_a_vertex_only_if_all_their_indices_agree(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = load_mesh(state, CORNERS "v 1 1 0\nvt 0 0\nvt 0.5 1\nvn 0 0 1\n"
                                             "f 1/1/1 2/1/1 3/1/1\nf 3/2/1 2/1/1 4/2/1\n");
    assert_int_equal(trf_geometry_get_vertex_count(ctx, trf_mesh_get_geometry(ctx, mesh)), 5);
    assert_corners(ctx, mesh, "uv", 0, 0, 0, 0, 0, 0, 0.5F, 1, 0, 0, 0.5F, 1);
}

static void a_face_without_normals_among_others_gets_its_own(void **state)
{
    trf_node mesh = load_mesh(state, CORNERS "vn 1 0 0\nf 1//1 2//1 3//1\nf 3 2 1\n");
    assert_corners(context_of(state), mesh, "normal", 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, -1,
                   0, 0, -1);
}

static void a_concave_face_is_cut_within_its_outline(void **state)
{
    // An L of area 3, from a corner whose fan would cover the notch.
    trf_context *ctx = context_of(state);
    trf_node mesh =
        load_mesh(state, "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n");
    assert_near(model_area_facing_z(ctx, mesh), 3, 1e-6);
    assert_near(trf_geometry_get_area(ctx, trf_mesh_get_geometry(ctx, mesh)), 3, 1e-6);
}

static void objects_lines_and_points_become_meshes(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = model_load_text(*state, "a.obj",
                                    CORNERS "o roof top\ns off\nf 1 2 3\ng wire\nl 1 2 3\np 1 2\n");
    trf_node roof = trf_node_get_first_child(ctx, root);
    assert_string_equal(trf_node_get_name(ctx, roof), "roof top");
    assert_true(model_material(ctx, roof, 0).flat_shading);
    trf_measure measure = model_measure(ctx, root);
    assert_int_equal(measure.triangles, 1);
    assert_int_equal(measure.lines, 2);
    assert_int_equal(measure.points, 2);
    assert_int_equal(model_measure(ctx, load_mesh(state, CORNERS)).points, 3);
}

static void vertex_colours_are_srgb_to_1_or_255(void **state)
{
    trf_context *ctx = context_of(state);
    assert_corners(ctx, load_mesh(state, "v 0 0 0 1 0.5 0\nv 1 0 0\n"), "color", 1, HALF, 0, 1, 1,
                   1);
    assert_corners(ctx, load_mesh(state, "v 0 0 0 255 51 0\n"), "color", 1, 0.0331048F, 0);
}

static trf_node load_with_library(void **state)
{
    static const char library[] = "newmtl brick red\nKd 1 0.5 0\nKs 0.5\nKe 0 0 1\nNs 80\nTr 0.25\n"
                                  "map_Kd -s 2 3 1 -o 0.5 0 -clamp on C:\\art\\my wall.png\n"
                                  "bump -bm 4 my wall.png\n"
                                  "newmtl glass\nd 0.5\nTr 1\nKd red\nmap_Ks absent.png\n";
    folder_write("my stuff.mtl", library, strlen(library));
    folder_write("my wall.png", tiny_png, sizeof tiny_png);
    return load_mesh(state, "mtllib my stuff.mtl\n" CORNERS "usemtl brick red\nf 1 2 3\nf 1 2 3\n"
                            "usemtl glass\nf 1 2 3\nusemtl steel\nf 1 2 3\n");
}

static void a_library_gives_materials_to_groups(void **state)
{
    fixture *fix = *state;
    trf_node mesh = load_with_library(state);
    uint32_t count;
    const trf_group *groups =
        trf_geometry_get_groups(fix->ctx, trf_mesh_get_geometry(fix->ctx, mesh), &count);
    assert_int_equal(count, 3);
    assert_memory_equal(groups, ((trf_group[]){{0, 6, 0}, {6, 3, 1}, {9, 3, 2}}),
                        3 * sizeof *groups);

    trf_material_desc brick = model_material(fix->ctx, mesh, 0);
    assert_floats_near(&brick.color.r, ((float[]){1, HALF, 0}), 3, 1e-6);
    assert_near(brick.specular.b, HALF, 1e-6);
    assert_near(brick.emissive.b, 1, 1e-6);
    assert_near(brick.shininess, 80, 0);
    assert_near(brick.opacity, 0.75, 0);
    assert_near(brick.bump_scale, 4, 0);
    trf_texture_desc map = trf_texture_desc_default();
    assert_ok(trf_texture_get_desc(fix->ctx, brick.map, &map));
    assert_true(map.repeat.y == 3 && map.offset.x == 0.5F && map.wrap_u == TRF_WRAP_CLAMP);
    assert_int_equal(trf_image_get_width(trf_texture_get_image(fix->ctx, brick.map)), 2);
    assert_near(model_material(fix->ctx, mesh, 1).opacity, 0.5, 0);

    assert_int_equal(fix->warning_count, 3);
    assert_contains(fix->warnings, "Kd of the material \"glass\" is malformed");
    assert_contains(fix->warnings, "no library defines the material \"steel\"");
    assert_contains(fix->warnings, "absent.png");
    model_fail_each_allocation("a.obj");
}

static void a_missing_library_is_one_warning(void **state)
{
    fixture *fix = *state;
    load_mesh(state, "mtllib gone.mtl\n" CORNERS "usemtl steel\nf 1 2 3\n");
    assert_int_equal(fix->warning_count, 1);
    assert_contains(fix->warnings, "cannot read gone.mtl");
}

static void faults_are_named_with_their_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {CORNERS "f 1 2 4\n", "line 4: index 4 is out of range for 3 vertices"},
        {CORNERS "\r\nf 0 1 2\n", "line 5: index 0 is out of range for 3 vertices, which count"},
        {CORNERS "f 1 2 -4\n", "index -4"},
        {CORNERS "f 1 2 4294967297\n", "index 4294967297"},
        {CORNERS "vt 0 0\nf 1/1 2/2 3/1\n", "1 texture coordinates"},
        {CORNERS "f 1 2 x\n", "line 4: expected indices"},
        {CORNERS "v 1 2\n", "line 4: expected a number"},
        {CORNERS "v 1 2 1e99\n", "line 4: a position is not finite"},
        {"Dear reader,\n", "expected an OBJ statement"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        model_assert_refused("a.obj", cases[i][0], TRF_ERROR_FORMAT, cases[i][1]);
    }
}

/* Every number must be the float that strtof() gives, in any notation. */
static void numbers_are_rounded_correctly(void **state)
{
    enum {
        COUNT = 30000
    };
    static char text[COUNT * 40];
    static float expected[COUNT];
    rng random = {5};
    char *end = text;
    for (uint32_t i = 0; i < COUNT; i++) {
        double value = rng_between(&random, -1, 1) * pow(10, rng_between(&random, -12, 12));
        end += sprintf(end, "%s", i % 3 ? "" : "\nv");
        char *number = end;
        int digits = (int)rng_below(&random, 20);
        end += i % 2 ? sprintf(end, " %.*f", digits, value) : sprintf(end, " %.*g", digits, value);
        expected[i] = strtof(number, NULL);
    }
    trf_context *ctx = context_of(state);
    trf_geometry cloud = trf_mesh_get_geometry(ctx, load_mesh(state, text));
    assert_memory_equal(trf_geometry_get_attribute(ctx, cloud, "position", NULL), expected,
                        sizeof expected);
}

/* A long file with plain lines and others at random, whose corners all say which rows they name. */
static void plain_and_untidy_lines_may_mix(void **state)
{
    enum {
        ROWS = 1200,
        FACES = 100
    };
    static const char *const blanks[] = {" ", " ", " ", " ", " ", " ", "\t", " \\\n"};
    static const char *const ends[] = {"\n", "\n", "\n", "\r\n", "\r", " \n", "\n\n", " # f 1\n"};
    static char text[ROWS * 80];
    rng random = {9};
    for (int round = 0; round < 20; round++) {
        char *end = text;
        for (int row = 1; row <= ROWS; row++) {
            end += sprintf(end, "v %d.5%s0 0%svt 0 %d.25%s", row, blanks[rng_below(&random, 8)],
                           ends[rng_below(&random, 8)], row, ends[rng_below(&random, 8)]);
        }
        float positions[3 * FACES][3] = {0};
        float uvs[3 * FACES][2] = {0};
        for (int i = 0; i < 3 * FACES; i++) {
            int position = 1 + (int)rng_below(&random, rng_below(&random, 2) ? ROWS : 20);
            int uv = 1 + (int)rng_below(&random, ROWS);
            positions[i][0] = (float)position + 0.5F;
            uvs[i][1] = (float)uv + 0.25F;
            end += sprintf(end, "%s%s%d/%d%s", i % 3 ? "" : "f", blanks[rng_below(&random, 8)],
                           rng_below(&random, 20) ? position : position - ROWS - 1, uv,
                           i % 3 == 2 ? ends[rng_below(&random, 8)] : "");
        }
        trf_node mesh = load_mesh(state, text);
        check_corners(context_of(state), mesh, "position", (float *)positions, 9 * FACES, __FILE__,
                      __LINE__);
        check_corners(context_of(state), mesh, "uv", (float *)uvs, 6 * FACES, __FILE__, __LINE__);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(every_spelling_of_a_triangle_reads_alike),
        folder_test(corners_share_a_vertex_only_if_all_their_indices_agree),
        folder_test(a_face_without_normals_among_others_gets_its_own),
        folder_test(a_concave_face_is_cut_within_its_outline),
        folder_test(objects_lines_and_points_become_meshes),
        folder_test(vertex_colours_are_srgb_to_1_or_255),
        folder_test(a_library_gives_materials_to_groups),
        folder_test(a_missing_library_is_one_warning),
        folder_test(faults_are_named_with_their_line),
        folder_test(plain_and_untidy_lines_may_mix),
        folder_test(numbers_are_rounded_correctly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
