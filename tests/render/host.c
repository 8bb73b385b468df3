#include "render/host.h"

static EGLenum api;
static EGLDisplay display;
static EGLContext context;

void host_open(void)
{
    static const EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    static const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION,
                                  3,
                                  EGL_CONTEXT_MINOR_VERSION,
                                  3,
                                  EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                  EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                  EGL_NONE};
    display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    assert_true(eglInitialize(display, NULL, NULL) && eglBindAPI(api));
    context = eglCreateContext(display, EGL_NO_CONFIG_KHR, NULL, api == EGL_OPENGL_API ? core : es);
    assert_true(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));

    GLuint framebuffer;
    GLuint buffers[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, CANVAS_SIZE,
                              CANVAS_SIZE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, buffers[i]);
    }
    glViewport(0, 0, CANVAS_SIZE, CANVAS_SIZE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void host_close(void)
{
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
}

void host_reload(canvas *sheet, trf_gl_loader *loader)
{
    trf_renderer_destroy(sheet->renderer);
    assert_ok(trf_renderer_create_gl(sheet->ctx, loader, &sheet->renderer));
}

int host_set_up(void **state)
{
    host_open();
    canvas_set_up(state);
    host_reload(*state, eglGetProcAddress);
    return 0;
}

int host_tear_down(void **state)
{
    int result = canvas_tear_down(state);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    host_close();
    return result;
}

void host_draw(canvas *sheet)
{
    assert_ok(trf_renderer_draw(sheet->renderer, sheet->scene, sheet->camera,
                                (trf_render_target){0}, NULL));
    for (int row = 0; row < CANVAS_SIZE; row++) {
        glReadPixels(0, CANVAS_SIZE - 1 - row, CANVAS_SIZE, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     sheet->drawn.rows[row]);
    }
}

int host_run_tests(const struct CMUnitTest *tests, size_t count)
{
    api = EGL_OPENGL_ES_API;
    int failed = _cmocka_run_group_tests("OpenGL ES", tests, count, NULL, NULL);
    api = EGL_OPENGL_API;
    return failed + _cmocka_run_group_tests("desktop OpenGL", tests, count, NULL, NULL);
}
