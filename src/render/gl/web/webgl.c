/* Where WebGL 2, as Emscripten offers it, is not OpenGL ES 3. */
#include "render/gl/api.h"

#include "base/web/page.h"

#include <stdio.h>

#define UNMASKED_RENDERER 0x9246

TRF_PAGE_FUNCTION(bool, trf_page_enable_extension, (const char *name), enableExtension)
TRF_PAGE_FUNCTION(void, trf_page_clip_control, (GLenum origin, GLenum depth), clipControl)

/* Asking would wait for the GPU, and a browser that runs out of memory loses the context anyway. */
static GLenum assume_no_error(void)
{
    return GL_NO_ERROR;
}

void trf_gl_adapt_to_webgl(trf_gl *gl)
{
    gl->GetError = assume_no_error;
    gl->ClipControl = trf_page_enable_extension("EXT_clip_control") ? trf_page_clip_control : NULL;
    gl->software = false; // whatever draws does so in another process
    if (trf_page_enable_extension("WEBGL_debug_renderer_info")) {
        snprintf(gl->device_name, sizeof gl->device_name, "%s", gl->GetString(UNMASKED_RENDERER));
    }
}
