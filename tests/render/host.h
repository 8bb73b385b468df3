/* A canvas whose renderer is in a GL context of the test's own, with a framebuffer of its size. */
#ifndef TESTS_RENDER_HOST_H
#define TESTS_RENDER_HOST_H

#include "render/canvas.h"

#include <trefoil/render/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

/* A test whose `*state` is such a canvas. It fails if it leaves a GL error. */
#define host_test(test) cmocka_unit_test_setup_teardown(test, host_set_up, host_tear_down)

int host_set_up(void **state);
int host_tear_down(void **state);

/* Runs tests as OpenGL ES and then as desktop GL, and returns how many have failed. */
int host_run_tests(const struct CMUnitTest *tests, size_t count);

void host_open(void);
void host_close(void);

/* Replaces the renderer by one that finds its GL functions with this. */
void host_reload(canvas *sheet, trf_gl_loader *loader);

/* Draws into the host's framebuffer, and fills in `drawn`. */
void host_draw(canvas *sheet);

#endif
