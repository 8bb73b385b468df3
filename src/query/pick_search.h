/* One ray's way through a picker. */
#ifndef TRF_SRC_QUERY_PICK_SEARCH_H
#define TRF_SRC_QUERY_PICK_SEARCH_H

#include "query/pick.h"

#define TRF_MAX_PICK_BATCH 64

/* Builds a shape that the ray has come to. False if it could not. */
typedef bool trf_shape_builder(uint32_t shape, void *user);

typedef struct trf_pick_search {
    const trf_context *ctx;
    const trf_picker_data *picker;
    trf_pick_filter filter;   /* its greatest distance falls as hits are found */
    float spread;             /* what the threshold grows by with each unit of distance */
    trf_shape_builder *build; /* NULL to pass over shapes that are not built */
    void *build_user;

    /* Set by a run. */
    wide3 origin, direction; /* of unit length */
    trf_ranking hits;
    bool any_will_do;
    bool giants_done;
    bool has_eye; /* whether there are sprites, and a camera for them to face */
    bool perspective;
    trf_transform eye;
} trf_pick_search;

/* Whether a ray is finite and has a direction. */
bool trf_pick_ray_is_valid(trf_ray ray);

/* Lists the nearest hits, and returns how many. With no array, it stops at any one hit. */
uint32_t trf_pick_search_run(trf_pick_search *search, trf_ray ray, uint32_t capacity,
                             trf_pick_hit *hits);

/* The nearest hit of each of some rays, where the hits start as misses. It builds nothing. */
void trf_pick_search_run_batch(const trf_pick_search *search, const trf_ray *rays, uint32_t count,
                               trf_pick_hit *hits);

#endif
