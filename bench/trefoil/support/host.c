#include "host.h"

#include "worker.h"

#include <EGL/eglext.h>
#include <string.h>

static const stand_in *replacements;

static trf_gl_function load(const char *name)
{
    for (const stand_in *each = replacements; each->name; each++) {
        if (strcmp(name, each->name) == 0) {
            return each->function;
        }
    }
    return eglGetProcAddress(name);
}

trf_renderer *host_create_renderer(const stand_in *stand_ins)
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
    replacements = stand_ins;
    trf_renderer *renderer;
    check(trf_renderer_create_gl(ctx, load, &renderer));
    return renderer;
}
