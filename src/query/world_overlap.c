/* The triangles that a shape touches. */
#include "collide/touch.h"
#include "query/world_hit.h"

/*
 * The deepest hits so far, as a heap with the shallowest on top. Until the list is finished they
 * are in their trees' terms, with a solid's index for a body, so that only those kept cost more.
 */
typedef struct overlap {
    trf_world_hit *hits;
    uint32_t capacity;
    uint32_t found;
    const trf_body_data *body;
    trf_capsule capsule; /* these two in that body's terms */
    trf_turned_box box;
} overlap;

static bool is_deeper(const trf_world_hit *a, const trf_world_hit *b)
{
    if (a->depth != b->depth) {
        return a->depth > b->depth;
    }
    return a->body.id != b->body.id ? a->body.id < b->body.id : a->triangle < b->triangle;
}

static void replace_top(trf_world_hit *heap, uint32_t count, trf_world_hit hit)
{
    uint32_t place = 0;
    for (uint32_t child; (child = 2 * place + 1) < count; place = child) {
        child += child + 1 < count && is_deeper(&heap[child], &heap[child + 1]);
        if (!is_deeper(&hit, &heap[child])) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = hit;
}

static void offer(overlap *self, const trf_contact *contact, uint32_t triangle)
{
    trf_world_hit hit = {.body = {self->body->index},
                         .triangle = triangle,
                         .depth = contact->depth,
                         .point = contact->point,
                         .normal = contact->normal,
                         .face_normal = contact->face_normal};
    uint32_t place = self->found++;
    if (place < self->capacity) {
        for (; place && is_deeper(&self->hits[(place - 1) / 2], &hit); place = (place - 1) / 2) {
            self->hits[place] = self->hits[(place - 1) / 2];
        }
        self->hits[place] = hit;
    } else if (self->capacity && is_deeper(&hit, self->hits)) {
        replace_top(self->hits, self->capacity, hit);
    }
}

static uint32_t finish(overlap *self, const trf_world_data *world)
{
    for (uint32_t count = TRF_MIN(self->found, self->capacity); count > 0; count--) {
        trf_world_hit top = self->hits[0];
        replace_top(self->hits, count - 1, self->hits[count - 1]);
        self->hits[count - 1] = trf_world_hit_of(
            world->bodies[TRF_BODY_SOLID].items[top.body.id],
            (trf_contact){top.triangle, top.depth, top.normal, top.point, top.face_normal});
    }
    return self->found;
}

static void try_capsule(const trf_triangle *corners, uint32_t triangle, void *user)
{
    overlap *self = user;
    trf_contact contact;
    if (trf_touch_capsule(self->capsule, 0, *corners, &contact)) {
        offer(self, &contact, triangle);
    }
}

uint32_t trf_world_overlap_capsule(const trf_context *ctx, trf_world world, trf_capsule capsule,
                                   const trf_world_filter *filter, uint32_t capacity,
                                   trf_world_hit *out_hits)
{
    trf_solid_search search;
    if (!trf_capsule_is_sound(capsule) || !trf_start_solid_search(ctx, world, filter, &search)) {
        return 0;
    }
    overlap self = {.hits = out_hits, .capacity = out_hits ? capacity : 0};
    trf_reach reach = trf_reach_from(trf_capsule_axis_bounds(capsule));
    float limit = trf_reach_limit(capsule.radius);
    while ((self.body = trf_next_solid(&search, trf_reach_test, &reach, limit))) {
        const trf_solid *solid = &self.body->solid;
        self.capsule = trf_solid_capsule_in(solid, capsule);
        trf_bvh_visit(solid->bvh, trf_capsule_axis_bounds(self.capsule), capsule.radius,
                      trf_solid_filter(solid), try_capsule, &self);
    }
    return finish(&self, search.world);
}

uint32_t trf_world_overlap_sphere(const trf_context *ctx, trf_world world, trf_sphere sphere,
                                  const trf_world_filter *filter, uint32_t capacity,
                                  trf_world_hit *out_hits)
{
    trf_capsule capsule = {sphere.center, sphere.center, sphere.radius};
    return trf_world_overlap_capsule(ctx, world, capsule, filter, capacity, out_hits);
}

static void try_box(const trf_triangle *corners, uint32_t triangle, void *user)
{
    overlap *self = user;
    trf_contact contact;
    if (trf_touch_box(&self->box, *corners, &contact)) {
        offer(self, &contact, triangle);
    }
}

uint32_t trf_world_overlap_box(const trf_context *ctx, trf_world world, trf_box3 box,
                               trf_quat rotation, const trf_world_filter *filter, uint32_t capacity,
                               trf_world_hit *out_hits)
{
    const trf_turned_box turned = trf_turn_box(box, rotation);
    trf_solid_search search;
    if (trf_box3_is_empty(box) || !trf_is_in_range(box.min) || !trf_is_in_range(box.max) ||
        !trf_is_in_range(narrow(turned.axes[0])) ||
        !trf_start_solid_search(ctx, world, filter, &search)) {
        return 0;
    }
    overlap self = {.hits = out_hits, .capacity = out_hits ? capacity : 0, .box = turned};
    trf_reach reach = trf_reach_from(trf_turned_box_bounds(&turned));
    while ((self.body = trf_next_solid(&search, trf_reach_test, &reach, trf_reach_limit(0)))) {
        const trf_solid *solid = &self.body->solid;
        self.box.center = trf_solid_point_in(solid, turned.center);
        for (int i = 0; i < 3; i++) {
            self.box.axes[i] = trf_solid_vector_in(solid, turned.axes[i]);
        }
        trf_bvh_visit(solid->bvh, trf_turned_box_bounds(&self.box), 0, trf_solid_filter(solid),
                      try_box, &self);
    }
    return finish(&self, search.world);
}
