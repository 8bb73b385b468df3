/* Shadow maps: what each light looks at, and where that lies in the one atlas that they share. */
#ifndef TRF_SRC_RENDER_LIST_SHADOWS_H
#define TRF_SRC_RENDER_LIST_SHADOWS_H

#include "render/list/lighting.h"

#define TRF_MAX_SHADOW_TILES 6

typedef struct trf_draw_list trf_draw_list;

/* One square of the atlas: a spot light's, a face around a point light, or a sun's cascade. */
typedef struct trf_shadow_tile {
    trf_mat4 projection; /* from view space, with ordinary depth */
    uint32_t x;
    uint32_t y;
    uint32_t size;
    float slope_bias; /* polygon offset's factor */
    trf_range draws;
} trf_shadow_tile;

typedef struct trf_shadow_atlas {
    uint32_t width; /* 0 when there are no shadows */
    uint32_t height;
    uint32_t tile_count;
    trf_shadow_tile tiles[TRF_MAX_SHADOWS * TRF_MAX_SHADOW_TILES];
} trf_shadow_atlas;

/* A light's shadow before it has a place in the atlas. */
typedef struct trf_shadow_plan {
    uint32_t size;
    uint32_t tile_count;
    trf_mat4 projections[TRF_MAX_SHADOW_TILES]; /* from view space */
    trf_packed_shadow packed;
} trf_shadow_plan;

/* Boxes around all that casts shadows, and all that shows them. */
typedef struct trf_shadow_bounds {
    trf_box3 casters;
    trf_box3 receivers;
} trf_shadow_bounds;

/* Fills in the list's atlas, its lights' shadows and their draws. False when out of memory. */
bool trf_shadows_build(trf_context *ctx, trf_draw_list *list, uint32_t max_atlas_size);

/* Each fills in a plan that has its size. `seen` is in view space, and `lit` in the light's. */
void trf_shadow_plan_sun(const trf_view *view, const trf_shadow_light *light,
                         const trf_shadow_bounds *seen, const trf_shadow_bounds *lit,
                         trf_shadow_plan *plan);
void trf_shadow_plan_lamp(const trf_shadow_light *light, const trf_shadow_bounds *seen,
                          trf_shadow_plan *plan);

#endif
