/* Textures from image files. */
#include "io/folder.h"

#include <trefoil/io/image_file.h>

static const char *const paths[6] = {"px.png", "nx.png", "py.png", "ny.png", "pz.png", "nz.png"};

static void save_faces(void)
{
    for (uint8_t face = 0; face < 6; face++) {
        trf_image *image;
        assert_ok(trf_image_create(NULL, 1, 1, TRF_PIXEL_RGBA8,
                                   (const uint8_t[]){face, 20, 30, 255}, &image));
        assert_ok(trf_image_save(image, paths[face], NULL));
        trf_image_destroy(image);
    }
}

static void a_texture_and_a_cube_have_their_files_pixels(void **state)
{
    trf_context *ctx = context_of(state);
    save_faces();
    trf_texture texture;
    assert_ok(trf_texture_load(ctx, paths[2], NULL, &texture));
    assert_string_equal(trf_texture_get_name(ctx, texture), "py.png");
    assert_memory_equal(trf_image_get_pixels(trf_texture_get_image(ctx, texture)),
                        "\x02\x14\x1e\xff", 4);

    assert_ok(trf_texture_load_cube(ctx, paths, NULL, &texture));
    for (uint32_t face = 0; face < 6; face++) {
        assert_int_equal(
            *(const uint8_t *)trf_image_get_pixels(trf_texture_get_face(ctx, texture, face)), face);
    }
}

static void a_missing_face_is_named_and_leaves_nothing(void **state)
{
    trf_context *ctx = context_of(state);
    save_faces();
    const char *const one_missing[6] = {paths[0],    paths[1], paths[2],
                                        "floor.png", paths[4], paths[5]};
    trf_texture texture;
    assert_int_equal(trf_texture_load_cube(ctx, one_missing, NULL, &texture), TRF_ERROR_NOT_FOUND);
    assert_contains(trf_context_get_error(ctx)->message, "floor.png");
    assert_int_equal(texture.id, 0);
    assert_int_equal(trf_context_get_resource_count(ctx), 0);
}

static trf_result load_cube(fixture *fix, void *user)
{
    (void)user;
    return trf_texture_load_cube(fix->ctx, paths, NULL, &(trf_texture){0});
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    (void)state;
    save_faces();
    fail_each_allocation(NULL, load_cube, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(a_texture_and_a_cube_have_their_files_pixels),
        folder_test(a_missing_face_is_named_and_leaves_nothing),
        folder_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
