/**
 * @file Drawing inside a host program's own context: OpenGL ES 3.0, desktop GL 3.3 core, or later.
 *
 * That context must be current at every call on the renderer, its destruction included. Each call
 * leaves the GL state as it found it.
 *
 * With a null target, trf_renderer_draw() draws into the framebuffer that is bound for drawing.
 * The host's viewport stands for the whole target. Colours are written sRGB-encoded with
 * premultiplied alpha. Depth follows GL's usual convention and the camera's projection matrix, so
 * the host's own drawing and Trefoil's hide each other rightly.
 */
#ifndef TRF_RENDER_GL_H
#define TRF_RENDER_GL_H

#include <trefoil/render/renderer.h>

TRF_BEGIN_DECLS

/** Any GL function. */
typedef void (*trf_gl_function)(void);

/** Finds a GL function by name, as eglGetProcAddress and glfwGetProcAddress do. */
typedef trf_gl_function trf_gl_loader(const char *name);

/**
 * Creates a renderer in the GL context that is current.
 *
 * @param[out] out_renderer NULL on failure.
 * @return TRF_ERROR_DEVICE if there is no such context, or it is too old.
 */
TRF_API trf_result trf_renderer_create_gl(trf_context *ctx, trf_gl_loader *loader,
                                          trf_renderer **out_renderer);

/**
 * Copies a target's colours over the host's viewport, in the framebuffer that is bound for drawing,
 * stretching them if the sizes differ. That is how a window gets a target's finer depth.
 *
 * @return TRF_ERROR_INVALID_ARGUMENT for a renderer that is not in a host's context.
 */
TRF_API trf_result trf_renderer_present(trf_renderer *renderer, trf_render_target target);

/**
 * Says that nothing else draws in this context, so that calls need put back only the framebuffer
 * and the viewport. That matters in a browser, where asking for other state waits for the GPU.
 * False at first.
 */
TRF_API void trf_renderer_set_exclusive(trf_renderer *renderer, bool exclusive);

/**
 * Starts afresh in the context that is current, after the old one was lost with all that it held.
 * Later draws send what they need again, and targets are transparent until they are drawn into.
 *
 * @return As trf_renderer_create_gl(); TRF_ERROR_INVALID_ARGUMENT for a headless renderer.
 */
TRF_API trf_result trf_renderer_restart(trf_renderer *renderer, trf_gl_loader *loader);

TRF_END_DECLS

#endif
