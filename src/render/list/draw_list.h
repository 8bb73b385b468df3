/* What one view of a scene draws, in order. It knows no graphics API. */
#ifndef TRF_SRC_RENDER_LIST_DRAW_LIST_H
#define TRF_SRC_RENDER_LIST_DRAW_LIST_H

#include "render/list/cull.h"
#include "render/list/lighting.h"
#include "render/list/sort.h"

/* One copy of a geometry, as a vertex shader reads it. */
typedef struct trf_instance {
    trf_affine model_view;
    trf_color color;
    float pose; /* where its pose starts among the list's `poses` */
} trf_instance;

/* Neighbouring instances of a part of a mesh. */
typedef struct trf_draw {
    const trf_mesh_data *mesh; /* one of those drawn; they agree in all that a draw reads */
    trf_mesh_part part;
    uint32_t first_instance;
    uint32_t instance_count;
    float depth; /* of the nearest instance */
    trf_side side;
    bool mirrored;
    bool skinned;
    bool tinted; /* whether the instances' colours count */
} trf_draw;

/* Where an instance stands among the others. */
typedef struct trf_rank {
    float depth;
    uint32_t tree_order : 31;
    uint32_t mirrored : 1;
} trf_rank;

/* An instance of a transparent part, which waits to be sorted among all such. */
typedef struct trf_blended {
    trf_instance instance;
    trf_rank rank;
    uint32_t draw; /* among `blended_draws` */
} trf_blended;

/* The instances of one family that are in view. */
typedef struct trf_sighting {
    TRF_ARRAY(trf_instance) instances;
    TRF_ARRAY(trf_rank) ranks;
    bool skinned;
    bool tinted;
} trf_sighting;

/* All zeros is an empty one. Its arrays are kept from frame to frame. */
typedef struct trf_draw_list {
    trf_view view;
    trf_lighting lighting;
    TRF_ARRAY(trf_draw) draws;
    TRF_ARRAY(trf_instance) instances;
    /*
     * For each morphed or skinned mesh: (morph count, last joint, 0, 0), then (target, weight, 0,
     * 0) for each target of any weight, then the three rows of each joint's matrix.
     */
    TRF_ARRAY(trf_vec4) poses;

    /* The rest is for building the above. */
    trf_roster roster;
    trf_roster idle_rosters[TRF_IDLE_ROSTERS];
    trf_sighting seen;
    TRF_ARRAY(trf_survivor) survivors;
    TRF_ARRAY(trf_affine) placed; /* the world matrices of a mesh's explicit instances */
    TRF_ARRAY(trf_draw) opaque_draws;
    TRF_ARRAY(trf_draw) blended_draws;
    TRF_ARRAY(trf_blended) blended;
    trf_sorter sorter;
} trf_draw_list;

/* Updates the nodes and lists what `camera` sees. Both are live. False when out of memory. */
bool trf_draw_list_build(trf_context *ctx, trf_draw_list *list, trf_node scene, trf_node camera);

void trf_draw_list_free(const trf_allocator *allocator, trf_draw_list *list);

/* Fills in `list->seen`, and adds to `list->poses`. False when out of memory. */
bool trf_draw_list_sight(trf_context *ctx, trf_draw_list *list, const trf_family *family);

#endif
