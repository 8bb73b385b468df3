/* What one view of a scene draws, and its shadows, in order. It knows no graphics API. */
#ifndef TRF_SRC_RENDER_LIST_DRAW_LIST_H
#define TRF_SRC_RENDER_LIST_DRAW_LIST_H

#include "render/list/cull.h"
#include "render/list/lighting.h"
#include "render/list/shadows.h"
#include "render/list/sort.h"

/* One copy of a geometry, as a vertex shader reads it. For shadows too, it is in view space. */
typedef struct trf_instance {
    trf_affine model_view;
    trf_color color; /* or, to identify it: the low and high half of its node's slot, its number */
    float pose;      /* where its pose starts among the list's `poses` */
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
    bool tinted;       /* whether the instances' colours count */
    bool transmissive; /* whether it shows what is opaque behind it */
} trf_draw;

/* Where an instance stands among the others. */
typedef struct trf_rank {
    float depth;
    uint32_t tree_order : 31;
    uint32_t mirrored : 1;
} trf_rank;

/* An instance of a transparent or transmissive part, which waits to be sorted among all such. */
typedef struct trf_blended {
    trf_instance instance;
    trf_rank rank;
    uint32_t draw; /* among `blended_draws` */
} trf_blended;

/* The instances of one family that are in view. */
typedef struct trf_sighting {
    TRF_ARRAY(trf_instance) instances;
    TRF_ARRAY(trf_rank) ranks;
    bool tinted;
} trf_sighting;

/* A mesh's pose, worked out once for all that look at it. */
typedef struct trf_posing {
    uint64_t build; /* that it is for */
    uint32_t pose;
    bool bounded;
    trf_box3 box;
} trf_posing;

/* What a list is for. */
typedef struct trf_list_request {
    trf_node scene; /* live, as the camera is */
    trf_node camera;
    uint32_t max_atlas_size;
    bool identify; /* all is opaque, there are no shadows, and instances say whose they are */
} trf_list_request;

/* All zeros is an empty one. Its arrays are kept from frame to frame. */
struct trf_draw_list {
    trf_view view;
    trf_lighting lighting;
    trf_shadow_atlas atlas;
    TRF_ARRAY(trf_draw) draws;
    trf_range opaque; /* these three follow one another, from the first draw */
    trf_range transmissive;
    trf_range transparent;
    TRF_ARRAY(trf_instance) instances;
    /*
     * For each morphed or skinned mesh: (morph count, last joint, 0, 0), then (target, weight, 0,
     * 0) for each target of any weight, then the three rows of each joint's matrix.
     */
    TRF_ARRAY(trf_vec4) poses;

    /* The rest is for building the above. */
    uint64_t build_count;
    bool identify;
    trf_roster roster;
    trf_roster idle_rosters[TRF_IDLE_ROSTERS];
    trf_sighting seen;
    TRF_ARRAY(trf_posing) posings; /* in the tree's order */
    TRF_ARRAY(trf_survivor) survivors;
    TRF_ARRAY(trf_affine) placed; /* the world matrices of a mesh's explicit instances */
    TRF_ARRAY(trf_draw) opaque_draws;
    TRF_ARRAY(trf_draw) blended_draws;
    TRF_ARRAY(trf_blended) blended;
    trf_sorter sorter;
};

/* Updates the nodes and builds the list. This and all below are false when out of memory. */
bool trf_draw_list_build(trf_context *ctx, trf_draw_list *list, const trf_list_request *request);

void trf_draw_list_free(const trf_allocator *allocator, trf_draw_list *list);

/* Appends the draws of all within a frustum that casts shadows. */
bool trf_draw_list_add_casters(trf_context *ctx, trf_draw_list *list, const trf_frustum *frustum,
                               trf_range *draws);

/* Fills in `list->seen`, and adds to `list->poses`. */
bool trf_draw_list_sight(trf_context *ctx, trf_draw_list *list, const trf_family *family,
                         const trf_frustum *frustum);

/* Grows a box around a family, in or out of view, in the space that `from_world` leads to. */
bool trf_draw_list_bound(trf_context *ctx, trf_draw_list *list, const trf_family *family,
                         const trf_affine *from_world, trf_box3 *box);

/* A draw's material with its mesh's own values, for which `storage` is used if it has any. */
static inline const trf_material_desc *trf_draw_values(const trf_draw *draw,
                                                       trf_material_desc *storage)
{
    if (!draw->mesh->extras || draw->mesh->extras->overrides.count == 0) {
        return &draw->part.material->desc;
    }
    *storage = draw->part.material->desc;
    trf_mesh_apply_overrides(draw->mesh, draw->part.material_index, storage);
    return storage;
}

#endif
