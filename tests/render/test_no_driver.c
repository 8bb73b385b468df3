/* A program of its own, since EGL looks for drivers only once. */
#include "render/canvas.h"

#include <stdlib.h>

static void without_a_driver_the_error_names_the_packages(void **state)
{
    assert_ok(setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "", 1));
    trf_renderer *renderer;

    assert_int_equal(trf_renderer_create(context_of(state), NULL, &renderer), TRF_ERROR_DEVICE);

    assert_null(renderer);
    assert_contains(trf_context_get_error(context_of(state))->message, "libgl1-mesa-dri");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(without_a_driver_the_error_names_the_packages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
