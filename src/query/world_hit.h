/* What the queries of a world share. */
#ifndef TRF_SRC_QUERY_WORLD_HIT_H
#define TRF_SRC_QUERY_WORLD_HIT_H

#include <trefoil/collide/contact.h>

#include "query/world.h"

/* False if the query can find nothing. */
bool trf_start_solid_search(const trf_context *ctx, trf_world world, const trf_world_filter *filter,
                            trf_solid_search *search);

/* A contact with a solid's tree, in the world's terms. */
trf_world_hit trf_world_hit_of(const trf_body_data *body, trf_contact contact);

static inline trf_capsule trf_solid_capsule_in(const trf_solid *solid, trf_capsule capsule)
{
    return (trf_capsule){narrow(trf_solid_point_in(solid, widen(capsule.start))),
                         narrow(trf_solid_point_in(solid, widen(capsule.end))), capsule.radius};
}

static inline trf_box3 trf_capsule_axis_bounds(trf_capsule capsule)
{
    return (trf_box3){trf_vec3_min(capsule.start, capsule.end),
                      trf_vec3_max(capsule.start, capsule.end)};
}

#endif
