#include "render/gl/headless.h"

#include "base/context.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <dlfcn.h>
#include <string.h>

#define MAX_DEVICES 32

// clang-format off
#define EGL_FUNCTIONS(X)                                                                           \
    X(BindAPI) X(CreateContext) X(DestroyContext) X(GetCurrentContext) X(GetCurrentDisplay)        \
    X(GetCurrentSurface) X(GetProcAddress) X(Initialize) X(MakeCurrent) X(QueryAPI)
// clang-format on

/* What is current on a thread. */
typedef struct binding {
    EGLenum api;
    EGLDisplay display;
    EGLSurface draw;
    EGLSurface read;
    EGLContext context;
} binding;

struct trf_headless {
#define DECLARE(name) __typeof__(egl##name) *name; /* NOLINT(bugprone-macro-parentheses) */
    EGL_FUNCTIONS(DECLARE)
#undef DECLARE
    binding own;
    binding displaced;
};

static bool open_library(trf_headless *egl)
{
    // It stays open, and its displays initialised: other renderers and the host may share them, and
    // drivers do not unload cleanly.
    void *library = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_LOCAL);
    bool complete = library != NULL;
#define LOAD(name) complete = complete && (*(void **)&egl->name = dlsym(library, "egl" #name));
    EGL_FUNCTIONS(LOAD)
#undef LOAD
    return complete;
}

static bool make_current(const trf_headless *egl, binding wanted)
{
    return egl->BindAPI(wanted.api) &&
           egl->MakeCurrent(wanted.display, wanted.draw, wanted.read, wanted.context);
}

static bool open_display(trf_headless *egl, EGLenum platform, void *native)
{
    PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)egl->GetProcAddress("eglGetPlatformDisplayEXT");
    EGLDisplay display = get_display ? get_display(platform, native, NULL) : EGL_NO_DISPLAY;
    if (display == EGL_NO_DISPLAY || !egl->Initialize(display, NULL, NULL)) {
        return false;
    }
    static const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLenum host_api = egl->QueryAPI();
    egl->BindAPI(EGL_OPENGL_ES_API);
    egl->own = (binding){
        .api = EGL_OPENGL_ES_API,
        .display = display,
        .context = egl->CreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes),
    };
    egl->BindAPI(host_api);
    return egl->own.context != EGL_NO_CONTEXT;
}

static bool open_device(trf_headless *egl, bool software)
{
    PFNEGLQUERYDEVICESEXTPROC list =
        (PFNEGLQUERYDEVICESEXTPROC)egl->GetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)egl->GetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!list || !describe || !list(MAX_DEVICES, devices, &count)) {
        return false;
    }
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (is_software == software && open_display(egl, EGL_PLATFORM_DEVICE_EXT, devices[i])) {
            return true;
        }
    }
    return false;
}

static trf_result open_context(trf_context *ctx, trf_headless *egl, trf_device device)
{
    if (!open_library(egl)) {
        return trf_fail(
            ctx, TRF_ERROR_DEVICE,
            "cannot load libEGL.so.1: install libegl1, libegl-mesa0 and libgl1-mesa-dri");
    }
    if ((device != TRF_DEVICE_SOFTWARE && open_device(egl, false)) ||
        (device != TRF_DEVICE_GPU && open_device(egl, true))) {
        return TRF_OK;
    }
    if (device == TRF_DEVICE_GPU) {
        return trf_fail(ctx, TRF_ERROR_DEVICE,
                        "EGL finds no GPU with OpenGL ES 3: install its driver (for AMD and Intel, "
                        "libegl-mesa0 and libgl1-mesa-dri)");
    }
    return trf_fail(ctx, TRF_ERROR_DEVICE,
                    "EGL finds no %s with OpenGL ES 3: install libegl-mesa0 and libgl1-mesa-dri",
                    device == TRF_DEVICE_ANY ? "GPU or software rasteriser"
                                             : "software rasteriser");
}

trf_result trf_headless_create(trf_context *ctx, trf_device device, trf_headless **out_headless)
{
    trf_headless *egl = trf_alloc_zeroed(&ctx->allocator, 1, sizeof *egl);
    trf_result result = egl ? open_context(ctx, egl, device) : trf_fail_memory(ctx);
    if (result != TRF_OK) {
        trf_free(&ctx->allocator, egl);
        return result;
    }
    *out_headless = egl;
    return TRF_OK;
}

void trf_headless_destroy(trf_context *ctx, trf_headless *headless)
{
    headless->DestroyContext(headless->own.display, headless->own.context);
    trf_free(&ctx->allocator, headless);
}

trf_gl_loader *trf_headless_loader(const trf_headless *headless)
{
    return headless->GetProcAddress;
}

bool trf_headless_enter(trf_headless *headless)
{
    headless->displaced = (binding){
        .api = headless->QueryAPI(),
        .display = headless->GetCurrentDisplay(),
        .draw = headless->GetCurrentSurface(EGL_DRAW),
        .read = headless->GetCurrentSurface(EGL_READ),
        .context = headless->GetCurrentContext(),
    };
    if (make_current(headless, headless->own)) {
        return true;
    }
    headless->BindAPI(headless->displaced.api);
    return false;
}

void trf_headless_leave(trf_headless *headless)
{
    // Left current, ours would keep the thread from ever using a context that is not EGL's.
    binding displaced = headless->displaced;
    if (displaced.context == EGL_NO_CONTEXT) {
        displaced.display = headless->own.display;
    }
    make_current(headless, displaced);
}
