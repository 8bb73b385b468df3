/* Depths, normals and ids, in the files that NumPy and readers of PFM expect. */
#include "cli/pictures.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define NPY_HEADER_SIZE 128

/* The four bytes at `index`, after a header that must start as given. */
static uint32_t word_in(const char *path, const char *header, size_t header_size, size_t count,
                        size_t index)
{
    size_t size;
    char *bytes = folder_read(path, &size);
    bool is_npy = header[0] == '{';
    assert_int_equal(size, header_size + 4 * count);
    assert_true(!is_npy || (!memcmp(bytes, "\x93NUMPY\1\0\x76\0", 10) && bytes[127] == '\n'));
    assert_memory_equal(bytes + (is_npy ? 10 : 0), header, strlen(header));
    uint32_t word;
    memcpy(&word, bytes + header_size + 4 * index, sizeof word);
    free(bytes);
    return word;
}

static float as_float(uint32_t word)
{
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

/* The headers are those that numpy.save() writes. */
static float depth_in(const char *path, size_t x, size_t y)
{
    const char *header = "{'descr': '<f4', 'fortran_order': False, 'shape': (32, 32), }  ";
    return as_float(word_in(path, header, NPY_HEADER_SIZE, FRAME_BYTES / 4, y * SIDE + x));
}

static uint32_t id_in(const char *path, size_t x, size_t y)
{
    const char *header = "{'descr': '<u4', 'fortran_order': False, 'shape': (32, 32), }  ";
    return word_in(path, header, NPY_HEADER_SIZE, FRAME_BYTES / 4, y * SIDE + x);
}

static float normal_in(const char *path, size_t x, size_t y, size_t axis)
{
    const char *header = "{'descr': '<f4', 'fortran_order': False, 'shape': (32, 32, 3), }  ";
    return as_float(
        word_in(path, header, NPY_HEADER_SIZE, FRAME_BYTES / 4 * 3, (y * SIDE + x) * 3 + axis));
}

/* Lifted by 2, so that its front is in rows 4 to 11, and its underside shows below that. */
#define LIFTED "render", "cube.json", SIZE, FROM_THE_FRONT, "--clip=Lift", "--time=0.5"

static void depth_is_in_metres_along_the_axis(void **state)
{
    (void)state;
    write_cube("cube.json");
    assert_done(run(LIFTED, "--pass=depth", "-oa.npy"));
    assert_near(depth_in("a.npy", 12, 4), 4, 1e-4);
    assert_near(depth_in("a.npy", 16, 12), 16 / 3.5, 1e-2);
    assert_near(depth_in("a.npy", 16, 27), 0, 0);

    assert_done(run(LIFTED, "--pass=depth", "-oa.PFM"));
    const char *header = "Pf\n32 32\n-1.0\n";
    size_t from_below = (size_t)(SIDE - 1 - 4) * SIDE + 12;
    assert_near(as_float(word_in("a.PFM", header, strlen(header), FRAME_BYTES / 4, from_below)), 4,
                1e-4);

    assert_done(run(LIFTED, "--pass=depth", "-oa.png"));
    assert_int_equal(pixel_in("a.png", 12, 4), 0xffffffff);
    assert_int_equal(pixel_in("a.png", 16, 12), 0x202020ff);
    assert_int_equal(pixel_in("a.png", 16, 27), CLEAR);

    assert_ok(mkdir("out", 0700));
    assert_done(run(LIFTED, "--pass=depth", "-oout", "--frames=2"));
    assert_near(depth_in("out/cube/0000.npy", 12, 4), 4, 1e-4);
}

static void normals_are_in_the_cameras_space(void **state)
{
    (void)state;
    write_cube("cube.json");
    assert_done(run(LIFTED, "--pass=normal", "-oa.npy", "--eye=5,0,0"));
    assert_near(normal_in("a.npy", 12, 4, 2), 1, 1e-3);
    assert_near(normal_in("a.npy", 16, 12, 1), -1, 1e-3);
    outcome result = run(LIFTED, "--pass=normal", "-o-");
    assert_done(result);
    assert_int_equal(pixel_of(result.out, 12, 4) & 0xffff, 0xffff);
    assert_in_range(pixel_of(result.out, 12, 4) >> 24, 127, 128);
    assert_int_equal(pixel_of(result.out, 0, 0), CLEAR);
}

static void ids_count_every_instance_and_come_with_their_table(void **state)
{
    (void)state;
    write_scene("a.json",
                "\"name\":\"all\",\"children\":[{\"type\":\"Mesh\",\"geometry\":\"cube\","
                "\"visible\":false},"
                "{\"type\":\"InstancedMesh\",\"name\":\"\\\"two\\n\",\"geometry\":\"cube\","
                "\"instanceMatrix\":{\"itemSize\":16,\"type\":\"Float32Array\",\"array\":["
                "1,0,0,0,0,1,0,0,0,0,1,0,-1,0,0,1,1,0,0,0,0,1,0,0,0,0,1,0,1,0,0,1]}}]");
    assert_done(run("render", "a.json", SIZE, FROM_THE_FRONT, "--pass=id", "-oa.npy"));
    assert_int_equal(id_in("a.npy", 15, 16), 2);
    assert_int_equal(id_in("a.npy", 16, 16), 3);
    assert_int_equal(id_in("a.npy", 0, 0), 0);
    assert_done(run("render", "a.json", SIZE, FROM_THE_FRONT, "--pass=id", "-ob.png"));
    assert_int_equal(pixel_in("b.png", 15, 16), 0x3c6ef2ff);
    assert_int_equal(pixel_in("b.png", 16, 16), 0xdaa66bff);
    char *table = folder_read("b.ids.json", NULL);
    assert_string_equal(table,
                        "[\n{\"id\":2,\"color\":\"#3c6ef2\",\"pixels\":64,\"instance\":0,\"name\":"
                        "\"\\\"two\\u000a\",\"parent\":\"all\",\"source_index\":2},\n"
                        "{\"id\":3,\"color\":\"#daa66b\",\"pixels\":64,\"instance\":1,\"name\":"
                        "\"\\\"two\\u000a\",\"parent\":\"all\",\"source_index\":2}\n]\n");
    free(table);
}

static void a_format_that_does_not_suit_the_pass_is_refused(void **state)
{
    (void)state;
    assert_refused(run("render", "--pass=id", "-oa.jpg"), 2, ".png or .npy");
    assert_refused(run("render", "-oa.npy"), 2, "--pass");
    assert_refused(run("render", "-oa.png", "--intrinsics=1,1,0,0", "--fov=9"), 2, "together");
    assert_refused(run("render", "-oa.png", "--intrinsics=0,1,0,0"), 2, "fx,fy,cx,cy");
    assert_int_equal(folder_count_entries(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(depth_is_in_metres_along_the_axis),
        folder_test(normals_are_in_the_cameras_space),
        folder_test(ids_count_every_instance_and_come_with_their_table),
        folder_test(a_format_that_does_not_suit_the_pass_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
