/* The nearest, any and all hits of rays. */
#include <trefoil/collide/ray.h>

#include "base/context.h"
#include "collide/crossings.h"
#include "math/wide.h"

#define RAYS_PER_TASK 512

static const trf_ray_hit miss = {.triangle = TRF_NO_TRIANGLE, .t = INFINITY};

static bool counts(const trf_bvh_filter *filter, const trf_crossing *crossing)
{
    return filter->faces != (crossing->back ? TRF_FACES_FRONT : TRF_FACES_BACK) &&
           trf_bvh_filter_accepts(filter, crossing->triangle);
}

static trf_ray_hit describe(const trf_crossing *crossing, trf_ray ray)
{
    return (trf_ray_hit){crossing->triangle, crossing->t,
                         narrow(wide_normalize(wide_triangle_normal(crossing->corners))),
                         trf_crossing_weights(crossing, ray), crossing->back};
}

/* Rays, and their outcomes so far. One of the two outputs is NULL. */
typedef struct volley {
    const trf_bvh *bvh;
    const trf_ray *rays;
    uint32_t count;
    trf_ray_hit *hits;
    bool *blocked;
    trf_bvh_filter filter;
} volley;

static float keep_nearest(const trf_crossing *crossing, float max_t, void *user)
{
    const volley *self = user;
    trf_ray_hit *best = &self->hits[crossing->ray];
    bool better = crossing->t < best->t || crossing->triangle < best->triangle;
    if (!better || !counts(&self->filter, crossing)) {
        return max_t;
    }
    *best = describe(crossing, self->rays[crossing->ray]);
    return crossing->t;
}

static float stop_at_any(const trf_crossing *crossing, float max_t, void *user)
{
    const volley *self = user;
    self->blocked[crossing->ray] = counts(&self->filter, crossing);
    return self->blocked[crossing->ray] ? -1 : max_t;
}

static inline void cast(volley *self)
{
    for (uint32_t i = 0; i < self->count; i++) {
        if (self->hits) {
            self->hits[i] = miss;
        } else {
            self->blocked[i] = false;
        }
    }
    trf_bvh_visit_crossings_of_rays(self->bvh, self->rays, self->count, self->filter.min_t,
                                    self->filter.max_t, self->hits ? keep_nearest : stop_at_any,
                                    self);
}

bool trf_bvh_cast_ray(const trf_bvh *bvh, trf_ray ray, const trf_bvh_filter *filter,
                      trf_ray_hit *out_hit)
{
    bool blocked = false;
    volley self = {bvh, &ray, 1, out_hit, .blocked = out_hit ? NULL : &blocked};
    if (bvh && trf_bvh_read_filter(filter, &self.filter)) {
        cast(&self);
    } else if (out_hit) {
        *out_hit = miss;
    }
    return out_hit ? out_hit->triangle != TRF_NO_TRIANGLE : blocked;
}

bool trf_bvh_cast_ray_any(const trf_bvh *bvh, trf_ray ray, const trf_bvh_filter *filter)
{
    return trf_bvh_cast_ray(bvh, ray, filter, NULL);
}

typedef struct listing {
    trf_bvh_filter filter;
    trf_ray ray;
    trf_ranking hits;
} listing;

static int compare_hits(const void *first, const void *second)
{
    const trf_ray_hit *a = first, *b = second;
    return a->t < b->t ? -1 : a->t > b->t ? 1 : a->back - b->back;
}

static float list_hit(const trf_crossing *crossing, float max_t, void *user)
{
    listing *self = user;
    if (!counts(&self->filter, crossing)) {
        return max_t;
    }
    trf_ray_hit hit = describe(crossing, self->ray);
    trf_ray_hit *twin = trf_ranking_add(&self->hits, &hit);
    if (twin && hit.triangle < twin->triangle) {
        *twin = hit;
    }
    const trf_ray_hit *hits = self->hits.items;
    return self->hits.count == self->hits.capacity ? hits[self->hits.count - 1].t : max_t;
}

uint32_t trf_bvh_cast_ray_all(const trf_bvh *bvh, trf_ray ray, const trf_bvh_filter *filter,
                              uint32_t capacity, trf_ray_hit *out_hits)
{
    listing self = {.ray = ray, .hits = {out_hits, sizeof *out_hits, 0, capacity, compare_hits}};
    if (bvh && capacity && out_hits && trf_bvh_read_filter(filter, &self.filter)) {
        trf_bvh_visit_crossings(bvh, ray, self.filter.min_t, self.filter.max_t, list_hit, &self);
    }
    return self.hits.count;
}

static void run_volley_task(void *job, uint32_t index)
{
    volley part = *(const volley *)job;
    uint32_t first = index * RAYS_PER_TASK;
    part.count = TRF_MIN(part.count - first, RAYS_PER_TASK);
    part.rays += first;
    if (part.hits) {
        part.hits += first;
    } else {
        part.blocked += first;
    }
    cast(&part);
}

static trf_result cast_volley(volley self, const trf_bvh_filter *filter,
                              const trf_scheduler *scheduler)
{
    bool has_arrays = !self.count || (self.rays && (self.hits || self.blocked));
    if (!self.bvh || !has_arrays || !trf_bvh_read_filter(filter, &self.filter)) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    uint32_t tasks = self.count / RAYS_PER_TASK + (self.count % RAYS_PER_TASK != 0);
    trf_run_tasks(scheduler, run_volley_task, &self, tasks);
    return TRF_OK;
}

trf_result trf_bvh_cast_rays(const trf_bvh *bvh, uint32_t count, const trf_ray *rays,
                             const trf_bvh_filter *filter, const trf_scheduler *scheduler,
                             trf_ray_hit *out_hits)
{
    return cast_volley((volley){bvh, rays, count, .hits = out_hits}, filter, scheduler);
}

trf_result trf_bvh_cast_rays_any(const trf_bvh *bvh, uint32_t count, const trf_ray *rays,
                                 const trf_bvh_filter *filter, const trf_scheduler *scheduler,
                                 bool *out_blocked)
{
    return cast_volley((volley){bvh, rays, count, .blocked = out_blocked}, filter, scheduler);
}
