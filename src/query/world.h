/* The inside of a collision world and of its bodies. */
#ifndef TRF_SRC_QUERY_WORLD_H
#define TRF_SRC_QUERY_WORLD_H

#include <trefoil/base/events.h>
#include <trefoil/query/world_query.h>

#include "base/resource.h"
#include "collide/bvh.h"
#include "query/frame.h"

#define TRF_BODY_ROLES 3

/* The triangles of one instance of a mesh. They run up to the next part's. */
typedef struct trf_solid_part {
    trf_node mesh;
    uint32_t instance;
    uint32_t first_triangle;
    bool given_up; /* to a body that was added below */
} trf_solid_part;

/* Triangles where they were in the world when they were copied. Moving them changes `motion`. */
typedef struct trf_solid {
    trf_bvh *bvh;
    TRF_ARRAY(trf_solid_part) parts;
    trf_bvh_filter filter; /* leaves out the parts given up */
    trf_pose home;
    trf_mat4 stretch; /* what the node's world matrix did besides `home` */
    bool moved;
    trf_frame motion; /* from `home` to the body's pose */
} trf_solid;

typedef struct trf_world_data trf_world_data;

typedef struct trf_body_data {
    trf_resource resource;
    trf_world_data *world; /* which holds it */
    uint32_t index;        /* among the world's bodies of its role */
    trf_body_desc desc;
    trf_node node;
    trf_pose pose;
    trf_solid solid;
} trf_body_data;

/* A visitor in a trigger. */
typedef struct trf_stay {
    trf_trigger_event event;
    uint64_t trigger_serial, visitor_serial;
} trf_stay;

typedef TRF_ARRAY(trf_stay) trf_stays;
typedef TRF_ARRAY(trf_body_data *) trf_bodies;

struct trf_world_data {
    trf_resource resource;             /* its version rises with every change of the solids */
    trf_bodies bodies[TRF_BODY_ROLES]; /* each in the order of adding */
    TRF_ARRAY(trf_box4) solid_boxes;   /* four solids to each; empty past the last */
    trf_box3 bounds;
    trf_body level;
    trf_stays stays, earlier_stays; /* by trigger, then by visitor */
    trf_emitter *emitter;
    bool updating;
};

extern const trf_resource_type trf_world_type;
extern const trf_resource_type trf_body_type;

static inline trf_world_data *trf_world_find(const trf_context *ctx, trf_world world)
{
    return trf_resource_find(ctx, &trf_world_type, world.id);
}

static inline trf_world_data *trf_world_require(trf_context *ctx, trf_world world)
{
    return trf_resource_require(ctx, &trf_world_type, world.id);
}

static inline trf_body_data *trf_body_find(const trf_context *ctx, trf_body body)
{
    return trf_resource_find(ctx, &trf_body_type, body.id);
}

static inline trf_box3 trf_world_solid_box(const trf_world_data *world, uint32_t index)
{
    return trf_box4_get(&world->solid_boxes.items[index / TRF_BOX_LANES],
                        (int)(index % TRF_BOX_LANES));
}

static inline bool trf_capsule_is_sound(trf_capsule capsule)
{
    return trf_is_in_range(capsule.start) && trf_is_in_range(capsule.end) && capsule.radius >= 0 &&
           capsule.radius <= TRF_MAX_BVH_COORDINATE;
}

/* Splits a node's world matrix into a pose and the rest. A null node is at the origin. */
trf_pose trf_node_split(const trf_context *ctx, trf_node node, trf_mat4 *out_stretch);

/* Gives a body a new pose. After that for solids, call trf_world_measure(). */
void trf_body_place(trf_body_data *body, trf_pose pose);

/* Notes a change of the solids, and brings the world's bounds up to date. */
void trf_world_measure(trf_world_data *world);

/* Replaces a solid's triangles by those that its node draws now, and puts it where that is. */
trf_result trf_solid_copy(trf_context *ctx, trf_body_data *body);

/* Makes the solids above a new body give up the meshes below it. */
void trf_solids_give_way(const trf_context *ctx, const trf_body_data *body);

void trf_solid_free(const trf_allocator *allocator, trf_solid *solid);

const trf_solid_part *trf_solid_part_of(const trf_solid *solid, uint32_t triangle);

/* The filter for queries of a solid's tree. */
static inline const trf_bvh_filter *trf_solid_filter(const trf_solid *solid)
{
    return solid->filter.accept ? &solid->filter : NULL;
}

/* From the world to a solid's tree, and back. */
static inline wide3 trf_solid_point_in(const trf_solid *solid, wide3 point)
{
    return solid->moved ? trf_frame_move_back(&solid->motion, point) : point;
}

static inline wide3 trf_solid_vector_in(const trf_solid *solid, wide3 vector)
{
    return solid->moved ? trf_frame_turn_back(&solid->motion, vector) : vector;
}

static inline wide3 trf_solid_point_out(const trf_solid *solid, wide3 point)
{
    return solid->moved ? trf_frame_move(&solid->motion, point) : point;
}

static inline wide3 trf_solid_vector_out(const trf_solid *solid, wide3 vector)
{
    return solid->moved ? trf_frame_turn(&solid->motion, vector) : vector;
}

static inline void trf_solid_corners_out(const trf_solid *solid, const trf_triangle *triangle,
                                         wide3 corners[3])
{
    corners[0] = trf_solid_point_out(solid, widen(triangle->a));
    corners[1] = trf_solid_point_out(solid, widen(triangle->b));
    corners[2] = trf_solid_point_out(solid, widen(triangle->c));
}

/* The solids that a filter lets through and a probe meets, in the order of adding. */
typedef struct trf_solid_search {
    const trf_world_data *world;
    trf_world_filter filter;
    uint32_t next_group;
    unsigned lanes;
} trf_solid_search;

/* NULL after the last. `limit` may shrink from call to call. */
TRF_ALWAYS_INLINE const trf_body_data *
trf_next_solid(trf_solid_search *search, trf_probe_test *test, const void *probe, float limit)
{
    const trf_world_data *world = search->world;
    const trf_bodies *solids = &world->bodies[TRF_BODY_SOLID];
    for (;;) {
        while (!search->lanes) {
            if (search->next_group * TRF_BOX_LANES >= solids->count) {
                return NULL;
            }
            float distances[TRF_BOX_LANES];
            search->lanes =
                test(probe, &world->solid_boxes.items[search->next_group++], limit, distances);
        }
        uint32_t index = (search->next_group - 1) * TRF_BOX_LANES + __builtin_ctz(search->lanes);
        search->lanes &= search->lanes - 1;
        const trf_body_data *body = index < solids->count ? solids->items[index] : NULL;
        if (body && body->desc.layers & search->filter.layers &&
            body->resource.id != search->filter.ignore.id) {
            return body;
        }
    }
}

#endif
