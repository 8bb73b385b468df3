/* A frame, and the passes that it is drawn in. */
#ifndef TRF_SRC_RENDER_GL_PASS_H
#define TRF_SRC_RENDER_GL_PASS_H

#include <trefoil/scene/scene.h>

#include "render/gl/gpu.h"
#include "render/list/draw_list.h"

/* What one call of the renderer asks for. */
typedef struct trf_frame {
    trf_scene_desc scene;
    const trf_texture_data *environment; /* NULL unless it has images */
    const trf_texture_data *background;  /* NULL unless it has pixels */
    const trf_target_data *target;       /* NULL for the host's framebuffer */
    trf_draw_desc options;
} trf_frame;

typedef enum trf_pass_kind {
    TRF_PASS_COLOR,
    TRF_PASS_SHADOW,
    TRF_PASS_PEEL, /* the depth of the next transparent surface */
    TRF_PASS_CAPTURE,
} trf_pass_kind;

typedef enum trf_depth_mode {
    TRF_DEPTH_ORDINARY,
    TRF_DEPTH_REVERSED,   /* 1 at the near plane and 0 at the far, where floats are finest */
    TRF_DEPTH_LOGARITHMIC /* written by the fragment shader, which costs early depth tests */
} trf_depth_mode;

/* Which of the draws that it is given a pass makes. */
typedef enum trf_selection {
    TRF_ALL_DRAWS,
    TRF_DEPTH_TESTED_DRAWS,
    TRF_UNTESTED_DRAWS,
    TRF_BACKS_OF_DOUBLE_SIDED,
    TRF_CASTERS,
} trf_selection;

typedef struct trf_pass {
    const trf_frame *frame;
    trf_pass_kind kind;
    GLuint framebuffer;
    GLint box[4]; /* the viewport */
    bool scissored;
    bool multisampled;
    trf_depth_mode depth;
    bool linear; /* its colours are neither tone-mapped nor encoded */
    trf_selection selection;
    const trf_shadow_tile *tile; /* of a shadow pass */
    bool sliced;
    trf_vec2 slice_is_closed; /* at its start and its end: 1 or 0 */
    /* It changes no pixel, but has the driver compile what it would need for any lights. */
    bool rehearsal;
} trf_pass;

/* A pass over the whole of a canvas. */
static inline trf_pass trf_pass_over(const trf_frame *frame, const trf_canvas *canvas)
{
    return (trf_pass){.frame = frame,
                      .framebuffer = canvas->framebuffer,
                      .multisampled = canvas->shape.samples > 0,
                      .box = {0, 0, (GLint)canvas->shape.width, (GLint)canvas->shape.height}};
}

#endif
