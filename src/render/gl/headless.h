/* A GL context with no display, through EGL. The library is opened only when one is made. */
#ifndef TRF_SRC_RENDER_GL_HEADLESS_H
#define TRF_SRC_RENDER_GL_HEADLESS_H

#include <trefoil/render/gl.h>

typedef struct trf_headless trf_headless;

/* It sets the last error on failure. */
trf_result trf_headless_create(trf_context *ctx, trf_device device, trf_headless **out_headless);
void trf_headless_destroy(trf_context *ctx, trf_headless *headless);

trf_gl_loader *trf_headless_loader(const trf_headless *headless);

/* Makes the context current, and afterwards gives the thread back the one that it had. */
bool trf_headless_enter(trf_headless *headless);
void trf_headless_leave(trf_headless *headless);

#endif
