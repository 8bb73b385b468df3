/* Saving a PNG, and through it what holds for every file that Trefoil writes. */
#include "io/folder.h"

#include <trefoil/io/image_file.h>

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static trf_image *make_noise(const trf_allocator *allocator, uint32_t width, uint32_t height)
{
    trf_image *image;
    void *pixels;
    assert_ok(trf_image_create(allocator, width, height, TRF_PIXEL_RGBA8, NULL, &image));
    assert_ok(trf_image_edit_pixels(image, &pixels));
    rng random = {width};
    for (uint32_t i = 0; i < width * height * 4; i++) {
        ((uint8_t *)pixels)[i] = (uint8_t)rng_below(&random, 256);
    }
    return image;
}

static trf_result save_noise(const char *path, uint32_t side, trf_error *error)
{
    trf_image *image = make_noise(NULL, side, side);
    trf_result result = trf_image_save(image, path, error);
    trf_image_destroy(image);
    return result;
}

static void assert_starts_with(const char *path, const char *start)
{
    char *bytes = folder_read(path, NULL);
    assert_memory_equal(bytes, start, strlen(start));
    free(bytes);
}

static void a_saved_image_loads_back_exactly(void **state)
{
    fixture *fix = *state;
    static const uint32_t sizes[][2] = {{1, 1}, {3, 7}, {21, 2}, {701, 500}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        trf_image *saved = make_noise(&fix->allocator, sizes[i][0], sizes[i][1]);
        trf_image *loaded;
        assert_ok(trf_image_save(saved, "Noise.PNG", NULL));
        assert_ok(trf_image_load(NULL, "Noise.PNG", &loaded, NULL));
        assert_int_equal(trf_image_get_width(loaded), sizes[i][0]);
        assert_int_equal(trf_image_get_height(loaded), sizes[i][1]);
        assert_memory_equal(trf_image_get_pixels(loaded), trf_image_get_pixels(saved),
                            sizes[i][0] * sizes[i][1] * 4);
        trf_image_destroy(saved);
        trf_image_destroy(loaded);
    }
    assert_int_equal(folder_count_entries(), 1);
}

static void a_jpeg_is_laid_on_white(void **state)
{
    fixture *fix = *state;
    trf_image *image;
    assert_ok(trf_image_create(&fix->allocator, 1, 1, TRF_PIXEL_RGBA8, "\xff\x64\0\x33", &image));
    assert_ok(trf_image_save(image, "a.JPEG", NULL));
    trf_image_destroy(image);
    assert_starts_with("a.JPEG", "\xff\xd8\xff");
    assert_ok(trf_image_load(NULL, "a.JPEG", &image, NULL));
    const uint8_t *pixel = trf_image_get_pixels(image);
    assert_floats_near(((float[]){pixel[0], pixel[1], pixel[2]}), ((float[]){255, 224, 204}), 3, 2);
    trf_image_destroy(image);
}

static void a_bad_path_is_named_with_its_cause(void **state)
{
    (void)state;
    trf_error error;
    assert_int_equal(save_noise("nowhere/a.png", 2, &error), TRF_ERROR_IO);
    assert_contains(error.message, "nowhere/a.png: cannot write: its folder does not exist");
    assert_int_equal(save_noise("a.gif", 2, &error), TRF_ERROR_UNSUPPORTED);
    assert_contains(error.message, "available: .png");
    assert_int_equal(save_noise("", 2, &error), TRF_ERROR_INVALID_ARGUMENT);
    assert_ok(mkdir("folder.png", 0700));
    assert_int_equal(save_noise("folder.png", 2, &error), TRF_ERROR_IO);
    assert_contains(error.message, "directory");
    assert_ok(symlink("loop.png", "loop.png"));
    assert_int_equal(save_noise("loop.png", 2, &error), TRF_ERROR_IO);
    assert_int_equal(folder_count_entries(), 2);
}

/* A limit on the size of files fails a write half way, as a full disk does. */
static void a_failed_write_leaves_the_earlier_file(void **state)
{
    (void)state;
    folder_write("a.png", "earlier work", 12);
    struct rlimit usual;
    assert_ok(getrlimit(RLIMIT_FSIZE, &usual));
    signal(SIGXFSZ, SIG_IGN);
    assert_ok(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max}));
    trf_error error;
    trf_result result = save_noise("a.png", 200, &error);
    assert_ok(setrlimit(RLIMIT_FSIZE, &usual));

    assert_int_equal(result, TRF_ERROR_IO);
    assert_contains(error.message, "a.png: cannot write: File too large");
    assert_starts_with("a.png", "earlier work");
    assert_int_equal(folder_count_entries(), 1);
}

static void links_and_permissions_are_kept(void **state)
{
    (void)state;
    struct stat status;
    assert_ok(mkdir("links", 0700));
    assert_ok(symlink("../real.png", "links/link.png"));
    umask(022);
    assert_ok(save_noise("links/link.png", 2, NULL));
    assert_ok(stat("real.png", &status));
    assert_int_equal(status.st_mode & 0777, 0644);

    assert_ok(chmod("real.png", 0600));
    assert_ok(save_noise("links/link.png", 3, NULL));
    assert_ok(stat("real.png", &status));
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_ok(lstat("links/link.png", &status));
    assert_true(S_ISLNK(status.st_mode));
}

static void a_pipe_is_written_not_replaced(void **state)
{
    (void)state;
    assert_ok(mkfifo("pipe", 0600));
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_ok(save_noise("pipe", 2, NULL));
    char start[4];
    assert_int_equal(read(reader, start, sizeof start), sizeof start);
    assert_memory_equal(start, "\x89PNG", sizeof start);
    close(reader);
}

static void the_standard_output_keeps_its_position(void **state)
{
    (void)state;
    folder_write("log", "before", 6);
    fflush(stdout);
    int usual = dup(STDOUT_FILENO);
    int log = open("log", O_WRONLY | O_APPEND);
    dup2(log, STDOUT_FILENO);
    trf_result result = save_noise("/dev/stdout", 2, NULL);
    dup2(usual, STDOUT_FILENO);
    close(usual);
    close(log);

    assert_ok(result);
    assert_starts_with("log", "before\x89PNG");
}

static void make_image(fixture *fix, void *user)
{
    *(trf_image **)user = make_noise(&fix->allocator, 4, 4);
}

static trf_result save_image(fixture *fix, void *user)
{
    (void)fix;
    trf_result result = trf_image_save(*(trf_image **)user, "a.png", NULL);
    trf_image_destroy(*(trf_image **)user);
    assert_int_equal(folder_count_entries(), result == TRF_OK);
    return result;
}

static void saving_survives_each_failed_allocation(void **state)
{
    (void)state;
    trf_image *image;
    fail_each_allocation(make_image, save_image, &image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(a_saved_image_loads_back_exactly),
        folder_test(a_jpeg_is_laid_on_white),
        folder_test(a_bad_path_is_named_with_its_cause),
        folder_test(a_failed_write_leaves_the_earlier_file),
        folder_test(links_and_permissions_are_kept),
        folder_test(a_pipe_is_written_not_replaced),
        folder_test(the_standard_output_keeps_its_position),
        folder_test(saving_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
