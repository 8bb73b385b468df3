/* The nearest, any and all hits of rays. */
#include <trefoil/collide/ray.h>

#include "base/context.h"
#include "collide/crossings.h"

#define RAYS_PER_TASK 512

static const trf_ray_hit miss = {.triangle = TRF_NO_TRIANGLE, .t = INFINITY};

static bool counts(const trf_bvh_filter *filter, const trf_crossing *crossing)
{
    return filter->faces != (crossing->back ? TRF_FACES_FRONT : TRF_FACES_BACK) &&
           trf_bvh_filter_accepts(filter, crossing->triangle);
}

static trf_ray_hit describe(const trf_crossing *crossing, trf_ray ray)
{
    return (trf_ray_hit){crossing->triangle, crossing->t, trf_triangle_normal(crossing->corners),
                         trf_crossing_weights(crossing, ray), crossing->back};
}

typedef struct search {
    const trf_bvh_filter *filter;
    bool any_will_do;
    trf_crossing best;
} search;

static float keep_nearest(const trf_crossing *crossing, float max_t, void *user)
{
    search *self = user;
    bool better = crossing->t < self->best.t || crossing->triangle < self->best.triangle;
    if (!better || !counts(self->filter, crossing)) {
        return max_t;
    }
    self->best = *crossing;
    return self->any_will_do ? -1 : crossing->t;
}

/* With no `hit` to fill in, any will do. */
static bool cast(const trf_bvh *bvh, trf_ray ray, const trf_bvh_filter *filter, trf_ray_hit *hit)
{
    search self = {filter, !hit, {.triangle = TRF_NO_TRIANGLE, .t = INFINITY}};
    trf_bvh_visit_crossings(bvh, ray, filter->min_t, filter->max_t, keep_nearest, &self);
    bool found = self.best.triangle != TRF_NO_TRIANGLE;
    if (hit) {
        *hit = found ? describe(&self.best, ray) : miss;
    }
    return found;
}

bool trf_bvh_cast_ray(const trf_bvh *bvh, trf_ray ray, const trf_bvh_filter *filter,
                      trf_ray_hit *out_hit)
{
    trf_bvh_filter merged;
    if (bvh && trf_bvh_read_filter(filter, &merged)) {
        return cast(bvh, ray, &merged, out_hit);
    }
    if (out_hit) {
        *out_hit = miss;
    }
    return false;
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

/* One of the two outputs is NULL. */
typedef struct volley {
    const trf_bvh *bvh;
    const trf_ray *rays;
    uint32_t count;
    trf_ray_hit *hits;
    bool *blocked;
    trf_bvh_filter filter;
} volley;

static void run_volley_task(void *job, uint32_t index)
{
    const volley *self = job;
    uint32_t first = index * RAYS_PER_TASK;
    uint32_t end = first + TRF_MIN(self->count - first, RAYS_PER_TASK);
    for (uint32_t i = first; i < end; i++) {
        if (self->hits) {
            cast(self->bvh, self->rays[i], &self->filter, &self->hits[i]);
        } else {
            self->blocked[i] = cast(self->bvh, self->rays[i], &self->filter, NULL);
        }
    }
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
