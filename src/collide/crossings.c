#include "collide/crossings.h"

#include "collide/beam_avx2.h"
#include "collide/sift.h"
#include "math/wide.h"

/* About how many steps of other rays it takes to fill one ray's wait for memory. */
#define FLIGHTS 6

/* The functions that drive flights take in all that they call, so each has its own node test. */
#define FLATTEN __attribute__((flatten))

typedef unsigned node_test(const trf_beam *beam, const trf_tree_node *node, float limit,
                           float distances[TRF_NODE_WIDTH]);

typedef struct request {
    const trf_bvh *bvh;
    const trf_ray *rays;
    uint32_t count;
    float min_t, max_t;
    trf_crossing_visitor *visitor;
    void *user;
} request;

/* One ray on its way through a tree. */
typedef struct flight {
    uint32_t ray;
    uint32_t link; /* what it comes to next */
    float max_t;
    trf_sight view;
    trf_beam beam;
    trf_walk walk;
} flight;

/* False for a ray that can hit nothing. */
static inline bool take_off(const request *job, uint32_t index, flight *self)
{
    const trf_ray *ray = &job->rays[index];
    self->ray = index;
    self->max_t = job->max_t;
    trf_beam_init(&self->beam, (trf_box3){ray->origin, ray->origin}, ray->direction,
                  trf_max(job->min_t, 0));
    trf_bvh_start_walk(job->bvh, &self->walk);
    return trf_sight_init(*ray, &self->view) &&
           trf_walk_resume(&self->walk, self->max_t, &self->link);
}

static inline void cross_leaf(const request *job, flight *self, trf_leaf leaf)
{
    const uint32_t *triangles = job->bvh->tree.order + leaf.first;
    __builtin_prefetch(triangles);
    unsigned lanes = trf_sift(&self->view, trf_bvh_leaf_rows(job->bvh, leaf), leaf.count);
    for (lanes &= trf_leaf_lanes(leaf); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        const trf_ray *ray = &job->rays[self->ray];
        trf_crossing crossing = {.corners = trf_bvh_triangle(job->bvh, leaf, lane),
                                 .ray = self->ray};
        if (trf_ray_intersect_triangle(*ray, crossing.corners, false, &crossing.t) &&
            crossing.t >= job->min_t && crossing.t <= self->max_t) {
            wide3 normal = wide_triangle_normal(crossing.corners);
            crossing.back = wide_dot(normal, widen(ray->direction)) > 0;
            crossing.triangle = triangles[lane];
            self->max_t = job->visitor(&crossing, self->max_t, job->user);
        }
    }
}

/* Goes through one node or leaf. False after the last. */
static inline bool advance(const request *job, flight *self, node_test *test)
{
    if (self->link & TRF_LINK_LEAF) {
        cross_leaf(job, self, trf_link_leaf(self->link));
    } else {
        const trf_tree_node *node = &self->walk.nodes[self->link];
        float distances[TRF_NODE_WIDTH];
        unsigned lanes = test(&self->beam, node, self->max_t, distances);
        if (lanes) {
            self->link = trf_walk_branch(&self->walk, node, lanes, distances);
            return true;
        }
    }
    return trf_walk_resume(&self->walk, self->max_t, &self->link);
}

TRF_ALWAYS_INLINE float fly_alone(const request *job, node_test *test)
{
    flight self;
    for (bool flying = take_off(job, 0, &self); flying;) {
        flying = advance(job, &self, test);
    }
    return self.max_t;
}

TRF_ALWAYS_INLINE void fly_in_turns(const request *job, node_test *test)
{
    flight flights[FLIGHTS];
    unsigned aloft = 0;
    for (uint32_t next = 0; aloft || next < job->count;) {
        for (unsigned i = 0; i < FLIGHTS; i++) {
            if (!(aloft >> i & 1)) {
                aloft |= (unsigned)(next < job->count && take_off(job, next++, &flights[i])) << i;
            } else if (!advance(job, &flights[i], test)) {
                aloft ^= 1U << i;
            }
        }
    }
}

static inline unsigned test_in_halves(const trf_beam *beam, const trf_tree_node *node, float limit,
                                      float distances[TRF_NODE_WIDTH])
{
    return trf_node_test(node, trf_beam_test, beam, limit, distances);
}

FLATTEN static float visit_one(const request *job)
{
    return fly_alone(job, test_in_halves);
}

FLATTEN static void visit_all(const request *job)
{
    fly_in_turns(job, test_in_halves);
}

#ifdef TRF_AVX2
TRF_AVX2 FLATTEN static float visit_one_avx2(const request *job)
{
    return fly_alone(job, trf_beam_test_node_avx2);
}

TRF_AVX2 FLATTEN static void visit_all_avx2(const request *job)
{
    fly_in_turns(job, trf_beam_test_node_avx2);
}

#define FASTEST(function) (trf_has_avx2() ? function##_avx2 : (function))
#else
#define FASTEST(function) (function)
#endif

float trf_bvh_visit_crossings(const trf_bvh *bvh, trf_ray ray, float min_t, float max_t,
                              trf_crossing_visitor *visitor, void *user)
{
    return FASTEST(visit_one)(&(request){bvh, &ray, 1, min_t, max_t, visitor, user});
}

void trf_bvh_visit_crossings_of_rays(const trf_bvh *bvh, const trf_ray *rays, uint32_t count,
                                     float min_t, float max_t, trf_crossing_visitor *visitor,
                                     void *user)
{
    const request job = {bvh, rays, count, min_t, max_t, visitor, user};
    if (count > 1) {
        FASTEST(visit_all)(&job);
    } else if (count) {
        FASTEST(visit_one)(&job);
    }
}

trf_vec3 trf_crossing_weights(const trf_crossing *crossing, trf_ray ray)
{
    // From the volumes that the ray spans with each edge: the point at the rounded t would be too
    // far off for a small triangle at a distance.
    trf_triangle corners = crossing->corners;
    wide3 ab = wide_between(corners.a, corners.b), ac = wide_between(corners.a, corners.c);
    wide3 moment = wide_cross(wide_between(corners.a, ray.origin), widen(ray.direction));
    double whole = wide_dot(wide_cross(ab, ac), widen(ray.direction));
    double b = wide_clamp(-wide_dot(ac, moment) / whole, 0, 1);
    double c = wide_clamp(wide_dot(ab, moment) / whole, 0, 1 - b);
    return narrow((wide3){1 - b - c, b, c});
}

void *trf_ranking_add(trf_ranking *ranking, const void *item)
{
    // Hits come roughly in order, so the place is near the end.
    char *items = ranking->items;
    size_t size = ranking->item_size, place = ranking->count;
    for (int order; place && (order = ranking->compare(item, items + (place - 1) * size)) <= 0;) {
        place--;
        if (order == 0) {
            return items + place * size;
        }
    }
    if (place < ranking->capacity) {
        ranking->count += ranking->count < ranking->capacity;
        char *entry = items + place * size;
        memmove(entry + size, entry, (ranking->count - 1 - place) * size);
        memcpy(entry, item, size);
    }
    return NULL;
}
