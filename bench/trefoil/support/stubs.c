#include "stubs.h"

#include "worker.h"

#include <trefoil/render/gl.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <string.h>

stub_state stubs;

#define REAL(type, name) ((type)eglGetProcAddress(name))

static void count_triangles(GLenum mode, GLsizei corners, GLsizei instances)
{
    if (mode == GL_TRIANGLES) {
        stubs.triangles += (uint64_t)(corners / 3) * (uint64_t)instances;
    }
}

static void draw_arrays_instanced(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    count_triangles(mode, count, instances);
    if (stubs.lifted) {
        REAL(PFNGLDRAWARRAYSINSTANCEDPROC, "glDrawArraysInstanced")(mode, first, count, instances);
    }
}

static void draw_elements_instanced(GLenum mode, GLsizei count, GLenum type, const void *indices,
                                    GLsizei instances)
{
    count_triangles(mode, count, instances);
    if (stubs.lifted) {
        REAL(PFNGLDRAWELEMENTSINSTANCEDPROC, "glDrawElementsInstanced")
        (mode, count, type, indices, instances);
    }
}

static void draw_arrays(GLenum mode, GLint first, GLsizei count)
{
    draw_arrays_instanced(mode, first, count, 1);
}

static void draw_elements(GLenum mode, GLsizei count, GLenum type, const void *indices)
{
    draw_elements_instanced(mode, count, type, indices, 1);
}

static void clear(GLbitfield mask)
{
    if (stubs.lifted) {
        REAL(PFNGLCLEARPROC, "glClear")(mask);
    }
}

/* A draw that is missing here goes uncounted, which the comparison of triangles shows. */
static trf_gl_function load(const char *name)
{
    static const struct {
        const char *name;
        trf_gl_function stub;
    } table[] = {
        {"glDrawArrays", (trf_gl_function)draw_arrays},
        {"glDrawArraysInstanced", (trf_gl_function)draw_arrays_instanced},
        {"glDrawElements", (trf_gl_function)draw_elements},
        {"glDrawElementsInstanced", (trf_gl_function)draw_elements_instanced},
        {"glClear", (trf_gl_function)clear},
    };
    for (size_t i = 0; i < sizeof table / sizeof *table; i++) {
        if (strcmp(name, table[i].name) == 0) {
            return table[i].stub;
        }
    }
    return eglGetProcAddress(name);
}

trf_renderer *stubs_create_renderer(void)
{
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_ES_API)) {
        fail("cannot open Mesa's surfaceless EGL display");
    }
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        fail("cannot create an OpenGL ES 3 context");
    }
    trf_renderer *renderer;
    check(trf_renderer_create_gl(ctx, load, &renderer));
    return renderer;
}
