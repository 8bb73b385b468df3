#include "io/model.h"

#include <stdio.h>
#include <string.h>

#define TEXT     "ply\nformat ascii 1.0\n"
#define XYZ      "property float x\nproperty float y\nproperty float z\n"
#define VERTICES "element vertex 3\n" XYZ
#define FACE     "element face 1\nproperty list uchar int vertex_indices\n"
#define CORNERS  "0 0 0\n1 0 0\n0 2 0\n"

static void text_reads_however_it_is_laid_out(void **state)
{
    static const char *const files[] = {
        TEXT VERTICES FACE "end_header\n" CORNERS "3 0 1 2\n",
        TEXT FACE VERTICES "end_header\n3 0 1 2\n" CORNERS,
        "ply\r\nformat ascii 1.0\r\ncomment by hand\r\nelement vertex 3\r\nproperty double y\r\n"
        "property list uchar float junk\r\nproperty float32 x\r\nproperty int z\r\n"
        "element material 1\r\nproperty uchar red\r\nelement face 1\r\n"
        "property list uint8 uint32 vertex_index\r\nend_header\r\n"
        "0 0 0 0\r\n\r\n0 2 7 7 1 0\r\n2 0 0 0\r\n9\r\n3 0 1 2",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_corners(context_of(state), model_load_text(*state, "a.ply", files[i]), "position", 0,
                       0, 0, 1, 0, 0, 0, 2, 0);
    }
}

static void put(file_bytes *file, bool is_big, const void *value, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        file->bytes[file->size++] = ((const unsigned char *)value)[is_big ? size - 1 - i : i];
    }
}

static void binary_reads_in_either_byte_order(void **state)
{
    for (int is_big = 0; is_big < 2; is_big++) {
        file_bytes file;
        file.size = (size_t)sprintf((char *)file.bytes,
                                    "ply\nformat binary_%s_endian 1.0\nelement vertex 3\n"
                                    "property char x\nproperty double y\nproperty short z\n"
                                    "property float nx\nproperty float ny\nproperty float nz\n" FACE
                                    "end_header\n",
                                    is_big ? "big" : "little");
        for (int i = 0; i < 3; i++) {
            // The first byte is that of a line feed.
            put(&file, is_big, &(int8_t){(int8_t)(10 - 20 * i)}, 1);
            put(&file, is_big, &(double){0.5 * i}, 8);
            put(&file, is_big, &(int16_t){(int16_t)(-300 * i)}, 2);
            for (int axis = 0; axis < 3; axis++) {
                put(&file, is_big, &(float){axis == i}, 4);
            }
        }
        put(&file, is_big, &(uint8_t){3}, 1);
        for (int32_t i = 2; i >= 0; i--) {
            put(&file, is_big, &i, 4);
        }
        trf_node mesh = model_load(*state, "a.ply", file.bytes, file.size);
        assert_corners(context_of(state), mesh, "position", -30, 1, -600, -10, 0.5F, -300, 10, 0,
                       0);
        assert_corners(context_of(state), mesh, "normal", 0, 0, 1, 0, 1, 0, 1, 0, 0);
        assert_refused(NULL, file.bytes, file.size - 1, TRF_ERROR_FORMAT, "cut off");
    }
}

static void a_file_without_faces_is_a_cloud_without_its_gaps(void **state)
{
    fixture *fix = *state;
    trf_node cloud = model_load_text(
        fix, "a.ply",
        TEXT VERTICES "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n"
                      "0 0 0 255 51 0\nnan 0 0 0 0 0\n1 1 1 0 0 255\n");
    assert_int_equal(model_measure(fix->ctx, cloud).points, 2);
    assert_corners(fix->ctx, cloud, "color", 1, 0.0331048F, 0, 0, 0, 1);
    assert_true(model_material(fix->ctx, cloud, 0).vertex_colors);
    assert_contains(fix->warnings, "not finite are left out");
}

static void faces_may_bring_colours_and_a_texture(void **state)
{
    trf_context *ctx = context_of(state);
    folder_write("skin.png", tiny_png, sizeof tiny_png);
    trf_node mesh = model_load_text(
        *state, "a.ply",
        TEXT "comment TextureFile skin.png\n" VERTICES FACE "property list uchar float texcoord\n"
             "property float red\nproperty float green\nproperty float blue\nend_header\n" CORNERS
             "3 0 1 2 6 0 0 1 0 0.5 1 0 1 0\n");
    assert_corners(ctx, mesh, "uv", 0, 0, 1, 0, 0.5F, 1);
    assert_corners(ctx, mesh, "color", 0, 1, 0, 0, 1, 0, 0, 1, 0);
    assert_non_null(trf_texture_get_image(ctx, model_material(ctx, mesh, 0).map));
    model_fail_each_allocation("a.ply");
}

static void faults_are_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {TEXT VERTICES FACE "end_header\n" CORNERS "3 0 1 3\n", "line 13: index 3 is out of range"},
        {TEXT VERTICES FACE "end_header\n" CORNERS "-1\n", "-1 is not the length of a list"},
        {TEXT VERTICES "end_header\n0 0 0 0\n1 1 1 1\n2 2 2 2\n",
         "line 8: expected the row to end"},
        {TEXT "element vertex 4000000000\n" XYZ "end_header\n" CORNERS, "cut off"},
        {TEXT "element vertex 1\nproperty float x\nend_header\n0\n", "lack one of the properties"},
        {TEXT "element vertex 1\nproperty real x\n", "line 4: expected a type"},
        {"ply\nformat utf8 1.0\n", "line 2: expected ascii"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        model_assert_refused("a.ply", cases[i][0], TRF_ERROR_FORMAT, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(text_reads_however_it_is_laid_out),
        folder_test(binary_reads_in_either_byte_order),
        folder_test(a_file_without_faces_is_a_cloud_without_its_gaps),
        folder_test(faces_may_bring_colours_and_a_texture),
        folder_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
