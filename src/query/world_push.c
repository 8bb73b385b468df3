/* The one move that frees a capsule from a world. */
#include "collide/near.h"
#include "query/overlaps.h"
#include "query/separation.h"
#include "query/world_hit.h"

typedef struct push {
    double radius;
    const trf_body_data *body;
    stroke axis; /* in that body's terms */
    const trf_body_data *deepest_body;
    trf_contact deepest;
    trf_overlaps set;
} push;

static void try_triangle(const trf_triangle *corners, uint32_t triangle, void *user)
{
    push *self = user;
    const trf_solid *solid = &self->body->solid;
    trf_facet facet;
    trf_overlap overlap;
    trf_solid_corners_out(solid, corners, overlap.corners);
    if (trf_overlaps_cover(&self->set, overlap.corners) ||
        !trf_facet_is_near(corners, self->axis, (wide3){0, 0, 0}, self->radius, &facet)) {
        return;
    }
    trf_separation found = trf_facet_separate(&facet, self->axis);
    overlap.depth = self->radius - found.distance;
    if (overlap.depth < 0) {
        return;
    }
    overlap.on_face = !trf_is_at_edge(&facet, found);
    overlap.normal = trf_solid_vector_out(solid, overlap.on_face ? facet.normal : found.normal);
    trf_overlaps_add(&self->set, &overlap);
    if (!self->deepest_body || (float)overlap.depth > self->deepest.depth) {
        self->deepest_body = self->body;
        self->deepest = (trf_contact){triangle, (float)overlap.depth, narrow(found.normal),
                                      narrow(found.point), narrow(facet.front)};
    }
}

static void collect(push *self, trf_solid_search *search, trf_capsule capsule)
{
    trf_reach reach = trf_reach_from(trf_capsule_axis_bounds(capsule));
    float limit = trf_reach_limit(capsule.radius);
    while ((self->body = trf_next_solid(search, trf_reach_test, &reach, limit))) {
        const trf_solid *solid = &self->body->solid;
        trf_capsule own = trf_solid_capsule_in(solid, capsule);
        self->axis = stroke_between(own.start, own.end);
        trf_bvh_visit_near(solid->bvh, self->axis, (wide3){0, 0, 0}, capsule.radius,
                           trf_solid_filter(solid), try_triangle, self);
    }
}

bool trf_world_push_capsule(const trf_context *ctx, trf_world world, trf_capsule capsule,
                            const trf_world_filter *filter, trf_world_hit *out_hit)
{
    push self;
    self.radius = capsule.radius;
    self.deepest_body = NULL;
    self.set.count = 0;
    trf_solid_search search;
    if (trf_capsule_is_sound(capsule) && trf_start_solid_search(ctx, world, filter, &search)) {
        collect(&self, &search, capsule);
    }
    trf_world_hit hit = {0};
    if (self.deepest_body) {
        hit = trf_world_hit_of(self.deepest_body, self.deepest);
        wide3 move =
            trf_overlaps_limit(&self.set, (wide3){0, 0, 0}, 2.0 * hit.depth + capsule.radius);
        if (wide_square(move) > 0) {
            hit.normal = narrow(wide_normalize(move));
            hit.depth = (float)wide_length(move);
        }
    }
    if (out_hit) {
        *out_hit = hit;
    }
    return self.deepest_body != NULL;
}
