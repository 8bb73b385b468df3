/* The lights of one view, in its space, laid out as shaders read them. */
#ifndef TRF_SRC_RENDER_LIST_LIGHTING_H
#define TRF_SRC_RENDER_LIST_LIGHTING_H

#include <trefoil/render/renderer.h>

#include "render/list/roster.h"
#include "render/list/view.h"

typedef struct trf_packed_light {
    trf_vec3 place; /* or, for a directional light, the unit vector toward it */
    float inverse_range;
    trf_color color;
    float decay;
    /* The cone fades in as dot(toward the light, cone_axis) + cone_offset goes from 0 to 1. */
    trf_vec3 cone_axis;
    float cone_offset;
} trf_packed_light;

/*
 * Light from all around. Ambient and hemisphere lights are each linear in the normal, so any number
 * of them sum to one of these: for red, green and blue, a vector to dot with (normal, 1).
 */
typedef struct trf_surround {
    trf_vec4 channels[3];
} trf_surround;

typedef struct trf_lighting {
    trf_surround surround;
    trf_surround reflected; /* the part of it that Standard materials mirror */
    int32_t directional_count;
    int32_t count;
    int32_t reflected_count;
    int32_t left_out_count;
    trf_packed_light lights[TRF_MAX_LIGHTS]; /* the directional ones first */
} trf_lighting;

/* The nodes have been updated. */
void trf_lighting_gather(const trf_context *ctx, const trf_roster *roster, const trf_view *view,
                         trf_lighting *lighting);

#endif
