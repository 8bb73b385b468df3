/* A GL context with no display, on a canvas that the page does not show. */
#include "render/gl/headless.h"

#include "base/context.h"
#include "base/memory.h"
#include "base/web/page.h"

#include <emscripten/html5.h>

struct trf_headless {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE own;
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE displaced;
};

/* Emscripten finds a canvas by a selector, so one is in the document for that long. */
TRF_PAGE_FUNCTION(void, trf_page_lend_canvas, (bool lent), lendCanvas)

static trf_gl_function find_function(const char *name)
{
    return (trf_gl_function)emscripten_webgl_get_proc_address(name);
}

trf_result trf_headless_create(trf_context *ctx, trf_device device, trf_headless **out_headless)
{
    trf_headless *headless = trf_alloc_zeroed(&ctx->allocator, 1, sizeof *headless);
    if (!headless) {
        return trf_fail_memory(ctx);
    }
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.failIfMajorPerformanceCaveat = device == TRF_DEVICE_GPU;
    trf_page_lend_canvas(true);
    headless->own = emscripten_webgl_create_context("#trefoil-lent-canvas", &wanted);
    trf_page_lend_canvas(false);
    if (!headless->own) {
        trf_free(&ctx->allocator, headless);
        return trf_fail(ctx, TRF_ERROR_DEVICE, "this browser offers no WebGL 2%s",
                        device == TRF_DEVICE_GPU ? " on a GPU" : "");
    }
    *out_headless = headless;
    return TRF_OK;
}

TRF_PAGE_FUNCTION(void, trf_page_discard_context, (void), discardContext)

void trf_headless_destroy(trf_context *ctx, trf_headless *headless)
{
    if (trf_headless_enter(headless)) {
        trf_page_discard_context();
        trf_headless_leave(headless);
    }
    emscripten_webgl_destroy_context(headless->own);
    trf_free(&ctx->allocator, headless);
}

trf_gl_loader *trf_headless_loader(const trf_headless *headless)
{
    (void)headless;
    return find_function;
}

bool trf_headless_enter(trf_headless *headless)
{
    if (emscripten_is_webgl_context_lost(headless->own)) {
        return false;
    }
    headless->displaced = emscripten_webgl_get_current_context();
    return emscripten_webgl_make_context_current(headless->own) == EMSCRIPTEN_RESULT_SUCCESS;
}

void trf_headless_leave(trf_headless *headless)
{
    emscripten_webgl_make_context_current(headless->displaced);
}
