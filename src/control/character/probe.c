#include "control/character/probe.h"

#include "collide/near.h"
#include "query/separation.h"

/* A sweep has arrived when this share of the skin is left. */
#define ARRIVAL 1e-3

#define MAX_SWEEP_STEPS 32
#define MAX_PUSHES      8

typedef struct search {
    const trf_probe *probe;
    double reach;  /* from the axis to the skin */
    double margin; /* the greatest gap that matters */
    const trf_body_data *body;
    stroke axis; /* these two in that body's terms */
    wide3 motion;

    trf_touch_visitor *visitor; /* for touches */
    void *user;

    trf_touch *hit; /* for a sweep */
    double sunk_at, stopped_at;
} search;

static trf_touch describe(const search *self, const trf_facet *facet, uint32_t triangle,
                          trf_separation found)
{
    const trf_solid *solid = &self->body->solid;
    trf_touch touch = {
        .body = self->body,
        .triangle = triangle,
        .point = trf_solid_point_out(solid, found.point),
        .normal = trf_solid_vector_out(solid, found.normal),
        .face_normal = trf_solid_vector_out(solid, facet->front),
        .gap = found.distance - self->reach,
        .at_edge = trf_is_at_edge(facet, found),
    };
    for (int i = 0; i < 3; i++) {
        touch.corners[i] = trf_solid_point_out(solid, facet->corners[i]);
    }
    return touch;
}

static void run_search(search *self, wide3 feet, wide3 motion, trf_triangle_visitor *test)
{
    const trf_build *build = &self->probe->build;
    const stroke axis = {
        {feet.x, feet.y + build->radius, feet.z}, {0, build->height - 2 * build->radius, 0}, 1};
    self->reach = build->radius + build->skin;
    float distance = (float)(self->reach + self->margin);
    trf_reach around = trf_reach_from(trf_swept_bounds(axis, motion));
    trf_solid_search solids = {.world = self->probe->world, .filter = self->probe->filter};
    while ((self->body =
                trf_next_solid(&solids, trf_reach_test, &around, trf_reach_limit(distance)))) {
        const trf_solid *solid = &self->body->solid;
        self->axis = (stroke){trf_solid_point_in(solid, axis.origin),
                              trf_solid_vector_in(solid, axis.step), 1};
        self->motion = trf_solid_vector_in(solid, motion);
        trf_bvh_visit_near(solid->bvh, self->axis, self->motion, distance, trf_solid_filter(solid),
                           test, self);
    }
}

/* Of triangles that are reached at once, the order of the tree must not decide. */
static bool is_first(const search *self, double sunk_at, uint32_t triangle)
{
    return !self->hit->body || sunk_at < self->sunk_at ||
           (sunk_at == self->sunk_at && self->hit->body == self->body &&
            triangle < self->hit->triangle);
}

/*
 * The distance to a triangle is convex in the time of a straight motion. So its tangent proves a
 * miss, and following the tangent never overshoots.
 */
static void sweep_at_triangle(const trf_triangle *corners, uint32_t triangle, void *user)
{
    search *self = user;
    const double skin = self->probe->build.skin;
    double sunk = self->reach - 0.5 * skin;
    trf_facet facet;
    if (!trf_facet_is_near(corners, self->axis, wide_scale(self->motion, self->sunk_at),
                           sunk + TRF_NOISE, &facet)) {
        return;
    }
    trf_separation found = trf_facet_separate(&facet, self->axis);
    sunk = wide_min(sunk, found.distance);
    double t = 0, closing = 0;
    for (int i = 0; i < MAX_SWEEP_STEPS; i++) {
        closing = -wide_dot(found.normal, self->motion);
        if (found.distance - closing * (1 - t) > sunk - TRF_NOISE || !(closing > 0)) {
            return;
        }
        if (found.distance - sunk <= ARRIVAL * skin) {
            break;
        }
        t += (found.distance - sunk) / closing;
        if (t > self->sunk_at) {
            return;
        }
        stroke moved = {wide_add_scaled(self->axis.origin, self->motion, t), self->axis.step, 1};
        found = trf_facet_separate(&facet, moved);
    }
    if (is_first(self, t, triangle)) {
        self->sunk_at = t;
        self->stopped_at = wide_max(0, t - (self->reach - found.distance) / closing);
        *self->hit = describe(self, &facet, triangle, found);
    }
}

double trf_probe_sweep(const trf_probe *probe, wide3 *feet, wide3 motion, trf_touch *hit)
{
    search self = {.probe = probe, .hit = hit, .sunk_at = 1, .stopped_at = 1};
    self.margin = -0.49 * probe->build.skin;
    hit->body = NULL;
    if (wide_square(motion) > 0) {
        run_search(&self, *feet, motion, sweep_at_triangle);
        *feet = wide_add_scaled(*feet, motion, self.stopped_at);
    }
    return self.stopped_at;
}

static void touch_triangle(const trf_triangle *corners, uint32_t triangle, void *user)
{
    const search *self = user;
    trf_facet facet;
    if (trf_facet_is_near(corners, self->axis, self->motion, self->reach + self->margin, &facet)) {
        trf_separation found = trf_facet_separate(&facet, self->axis);
        if (found.distance <= self->reach + self->margin) {
            trf_touch touch = describe(self, &facet, triangle, found);
            self->visitor(&touch, self->user);
        }
    }
}

void trf_probe_touches(const trf_probe *probe, wide3 feet, double margin,
                       trf_touch_visitor *visitor, void *user)
{
    search self = {.probe = probe, .visitor = visitor, .user = user, .margin = margin};
    run_search(&self, feet, (wide3){0, 0, 0}, touch_triangle);
}

void trf_touch_collect(const trf_touch *touch, double depth, trf_overlaps *set)
{
    const wide3 *at = touch->corners;
    if (!trf_overlaps_cover(set, at)) {
        trf_overlaps_add(
            set, &(trf_overlap){{at[0], at[1], at[2]}, touch->normal, depth, !touch->at_edge});
    }
}

static void add_overlap(const trf_touch *touch, void *set)
{
    trf_touch_collect(touch, -touch->gap, set);
}

bool trf_probe_push_out(const trf_probe *probe, wide3 *feet)
{
    const trf_build *build = &probe->build;
    for (int i = 0; i < MAX_PUSHES; i++) {
        trf_overlaps set;
        set.count = 0;
        trf_probe_touches(probe, *feet, build->skin, add_overlap, &set);
        // No sweep leaves it this deep, so where nothing else has moved this changes nothing.
        if (trf_overlaps_depth(&set) < 0.75 * build->skin) {
            return true;
        }
        wide3 move = trf_overlaps_limit(&set, (wide3){0, 0, 0}, 4 * build->height);
        // A short move cannot take the axis through a triangle that the capsule does not touch yet.
        double share = wide_min(1, 0.5 * build->radius / wide_length(move));
        *feet = wide_add_scaled(*feet, move, share);
    }
    return false;
}
