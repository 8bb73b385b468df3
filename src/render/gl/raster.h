/* GL's state for blending, depth and culling. */
#ifndef TRF_SRC_RENDER_GL_RASTER_H
#define TRF_SRC_RENDER_GL_RASTER_H

#include "render/gl/pass.h"

/* It has no padding, so it can be compared as bytes. */
typedef struct trf_raster {
    trf_blend color; /* one and zero in both is no blending */
    trf_blend alpha;
    trf_depth_function depth_function; /* as GL is to have it */
    trf_side side;
    float offset_factor;
    float offset_units;
    bool depth_test;
    bool depth_write;
    bool color_write;
    bool mirrored;
} trf_raster;

/* For a picture that covers all, with these factors for a source of premultiplied colours. */
trf_raster trf_raster_of_picture(trf_blend_factor destination);

trf_raster trf_raster_of_draw(const trf_pass *pass, const trf_draw *draw, bool wide_lines);

/* Sets what differs from `last`, or all for NULL. */
void trf_raster_set(const trf_gl *gl, const trf_raster *wanted, const trf_raster *last);

#endif
