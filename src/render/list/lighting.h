/* The lights of one view, in its space, laid out as shaders read them. */
#ifndef TRF_SRC_RENDER_LIST_LIGHTING_H
#define TRF_SRC_RENDER_LIST_LIGHTING_H

#include <trefoil/render/renderer.h>
#include <trefoil/scene/light.h>

#include "render/list/roster.h"
#include "render/list/view.h"

#define TRF_CASCADES 3

typedef struct trf_packed_light {
    trf_vec3 place; /* or, for a directional light, the unit vector toward it */
    float inverse_range;
    trf_color color;
    float decay;
    /* The cone fades in as dot(toward the light, cone_axis) + cone_offset goes from 0 to 1. */
    trf_vec3 cone_axis;
    float cone_offset;
} trf_packed_light;

/* From a light's space to a tile's: 0 to 1 across it is (x, y) * scale + offset. */
typedef struct trf_cascade {
    trf_vec2 scale;
    trf_vec2 offset;
} trf_cascade;

/* As shadow.glsl reads it. Lengths in the atlas are in texels. */
typedef struct trf_packed_shadow {
    trf_affine to_light; /* from view space; a light looks along its -Z */
    trf_vec2 corner;     /* of its first tile */
    float tile_size;
    float radius;
    float intensity;
    float normal_bias;
    trf_vec2 depth;  /* z * depth.x + depth.y for a sun; depth.x / z + depth.y for a lamp */
    trf_vec2 splits; /* a sun's: the depths in view at which its second and third cascades start */
    float reach;     /* and at which it has faded out */
    float faces;     /* 1 around a point light, else 0 */
    trf_cascade cascades[TRF_CASCADES]; /* a lamp has only the first, for x / -z and y / -z */
} trf_packed_shadow;

/*
 * Light from all around. Ambient and hemisphere lights are each linear in the normal, so any number
 * of them sum to one of these: for red, green and blue, a vector to dot with (normal, 1).
 */
typedef struct trf_surround {
    trf_vec4 channels[3];
} trf_surround;

/* Lights are listed group by group, and those with shadows come in the order of their shadows. */
typedef enum trf_light_group {
    TRF_SHADOWED_SUNS,
    TRF_SUNS,
    TRF_SHADOWED_LAMPS, /* point and spot lights */
    TRF_LAMPS,
    TRF_LIGHT_GROUPS,
} trf_light_group;

/* The end of the uniform block in frame.glsl. */
typedef struct trf_light_block {
    trf_surround surround;
    trf_surround reflected; /* the part of it that Standard materials mirror */
    trf_color ambient;      /* the part of it from ambient lights */
    int32_t shadow_taps;    /* along each side of the filter */
    int32_t ends[TRF_LIGHT_GROUPS];
    trf_packed_shadow shadows[TRF_MAX_SHADOWS];
    trf_packed_light lights[TRF_MAX_LIGHTS];
} trf_light_block;

typedef struct trf_shadow_light {
    const trf_light_desc *desc;
    trf_vec3 place;      /* in view space */
    trf_affine to_light; /* from view space */
} trf_shadow_light;

typedef struct trf_lighting {
    trf_light_block block;
    bool has_surround;
    bool has_reflected;
    uint32_t left_out_count;
    uint32_t unshadowed_count; /* that ask for shadows past the limit */
    uint32_t shadow_count;
    trf_shadow_light shadow_lights[TRF_MAX_SHADOWS];
} trf_lighting;

static inline bool trf_light_has_shadow_box(const trf_light_desc *light)
{
    return light->shadow_box_min.x != light->shadow_box_max.x ||
           light->shadow_box_min.y != light->shadow_box_max.y;
}

/* The nodes have been updated. It leaves the block's shadows to be filled in. */
void trf_lighting_gather(const trf_context *ctx, const trf_roster *roster, const trf_view *view,
                         bool shadows, trf_lighting *lighting);

#endif
