#include "control/character/probe.h"

#include "math/closest.h"
#include "query/fence.h"

/* Lengths below this, in metres, are rounding. */
#define NOISE 1e-9

/* A sweep has arrived when this share of the skin is left. */
#define ARRIVAL 1e-3

#define MAX_SWEEP_STEPS 32
#define MAX_PUSHES      8

/* A triangle's plane, seen from the side that the middle of the capsule is on. */
typedef struct face {
    const trf_triangle *corners;
    wide3 front, normal;
    double distance;   /* of the axis's nearer end */
    double nearer_end; /* 0 or 1 */
} face;

/* From a triangle to the axis. The distance is negative where the axis pierces it. */
typedef struct separation {
    wide3 point, normal;
    double distance;
} separation;

typedef struct search {
    const trf_probe *probe;
    double reach; /* from the axis to the skin */
    const trf_body_data *body;
    stroke axis; /* these two in that body's terms */
    wide3 motion;

    trf_touch_visitor *visitor; /* for touches */
    void *user;
    double margin;

    trf_touch *hit; /* for a sweep */
    double sunk_at, stopped_at;
} search;

static inline face face_towards(const trf_triangle *corners, stroke axis)
{
    wide3 front = wide_normalize(wide_triangle_normal(*corners));
    double start = wide_dot(wide_sub(axis.origin, widen(corners->a)), front);
    double along = wide_dot(axis.step, front);
    double side = start + 0.5 * along < 0 ? -1 : 1;
    return (face){corners, front, wide_scale(front, side), side * start + wide_min(0, side * along),
                  side * along < 0};
}

static bool is_inside_edge(trf_vec3 from, trf_vec3 to, wide3 front, wide3 point)
{
    return wide_dot(wide_cross(wide_between(from, to), wide_sub(point, widen(from))), front) >= 0;
}

static separation separate(const face *plane, stroke axis)
{
    const trf_triangle *t = plane->corners;
    wide3 end = stroke_at(axis, plane->nearer_end);
    double height = wide_dot(wide_sub(end, widen(t->a)), plane->normal);
    if (height > 0 && is_inside_edge(t->a, t->b, plane->front, end) &&
        is_inside_edge(t->b, t->c, plane->front, end) &&
        is_inside_edge(t->c, t->a, plane->front, end)) {
        return (separation){wide_add_scaled(end, plane->normal, -height), plane->normal, height};
    }
    point_pair nearest = trf_closest_segment_triangle(axis, *t);
    double distance = pair_distance(nearest);
    if (distance < NOISE) {
        return (separation){nearest.second, plane->normal, wide_min(0, height)};
    }
    wide3 normal = wide_scale(wide_sub(nearest.first, nearest.second), 1 / distance);
    return (separation){nearest.second, normal, distance};
}

static trf_touch describe(const search *self, const face *plane, uint32_t triangle,
                          separation found)
{
    const trf_solid *solid = &self->body->solid;
    trf_touch touch = {
        .body = self->body,
        .triangle = triangle,
        .point = trf_solid_point_out(solid, found.point),
        .normal = trf_solid_vector_out(solid, found.normal),
        .face_normal = trf_solid_vector_out(solid, plane->front),
        .gap = found.distance - self->reach,
        .at_edge = wide_dot(found.normal, plane->normal) < 1 - 1e-6,
    };
    touch.top = touch.point.y;
    const trf_vec3 corners[3] = {plane->corners->a, plane->corners->b, plane->corners->c};
    for (int i = 0; i < 3 && !touch.at_edge; i++) {
        touch.top = wide_max(touch.top, trf_solid_point_out(solid, widen(corners[i])).y);
    }
    return touch;
}

static trf_box3 swept_bounds(stroke axis, wide3 motion)
{
    wide3 far = wide_add_scaled(axis.origin, motion, 1);
    trf_box3 box = {narrow(axis.origin), narrow(axis.origin)};
    box = trf_box3_expand(box, narrow(stroke_at(axis, 1)));
    box = trf_box3_expand(box, narrow(far));
    box = trf_box3_expand(box, narrow(wide_add_scaled(far, axis.step, 1)));
    return trf_box_with_margin(box, (trf_vec3){0, 0, 0});
}

static void run_search(search *self, wide3 feet, wide3 motion, trf_triangle_visitor *test)
{
    const trf_build *build = &self->probe->build;
    const stroke axis = {
        {feet.x, feet.y + build->radius, feet.z}, {0, build->height - 2 * build->radius, 0}, 1};
    self->reach = build->radius + build->skin;
    float distance = (float)(self->reach + self->margin);
    trf_box3 box = swept_bounds(axis, motion);
    trf_reach around = trf_reach_from(box);
    trf_solid_search solids = {.world = self->probe->world, .filter = self->probe->filter};
    while ((self->body =
                trf_next_solid(&solids, trf_reach_test, &around, trf_reach_limit(distance)))) {
        const trf_solid *solid = &self->body->solid;
        self->axis = (stroke){trf_solid_point_in(solid, axis.origin),
                              trf_solid_vector_in(solid, axis.step), 1};
        self->motion = trf_solid_vector_in(solid, motion);
        trf_bvh_visit(solid->bvh, solid->moved ? swept_bounds(self->axis, self->motion) : box,
                      distance, trf_solid_filter(solid), test, self);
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
    const face plane = face_towards(corners, self->axis);
    double sunk = self->reach - 0.5 * skin;
    double closing = wide_max(0, -wide_dot(plane.normal, self->motion));
    if (plane.distance - closing * self->sunk_at > sunk + NOISE) {
        return;
    }
    separation found = separate(&plane, self->axis);
    sunk = wide_min(sunk, found.distance);
    double t = 0;
    for (int i = 0; i < MAX_SWEEP_STEPS; i++) {
        closing = -wide_dot(found.normal, self->motion);
        if (found.distance - closing * (1 - t) > sunk - NOISE || !(closing > 0)) {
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
        found = separate(&plane, moved);
    }
    if (is_first(self, t, triangle)) {
        self->sunk_at = t;
        self->stopped_at = wide_max(0, t - (self->reach - found.distance) / closing);
        *self->hit = describe(self, &plane, triangle, found);
    }
}

double trf_probe_sweep(const trf_probe *probe, wide3 *feet, wide3 motion, trf_touch *hit)
{
    search self = {.probe = probe, .hit = hit, .sunk_at = 1, .stopped_at = 1};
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
    const face plane = face_towards(corners, self->axis);
    if (plane.distance <= self->reach + self->margin) {
        separation found = separate(&plane, self->axis);
        if (found.distance <= self->reach + self->margin) {
            trf_touch touch = describe(self, &plane, triangle, found);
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

static void add_overlap(const trf_touch *touch, void *fence)
{
    trf_fence_add(fence, touch->normal, -touch->gap);
}

bool trf_probe_push_out(const trf_probe *probe, wide3 *feet)
{
    const trf_build *build = &probe->build;
    for (int i = 0; i < MAX_PUSHES; i++) {
        trf_fence fence;
        fence.count = 0;
        trf_probe_touches(probe, *feet, build->skin, add_overlap, &fence);
        // No sweep leaves it this deep, so where nothing else has moved this changes nothing.
        if (!fence.count || fence.planes[0].depth < 0.75 * build->skin) {
            return true;
        }
        wide3 move = trf_fence_limit(&fence, (wide3){0, 0, 0}, 4 * build->height);
        // A short move cannot take the axis through a triangle that the capsule does not touch yet.
        double share = wide_min(1, 0.5 * build->radius / wide_length(move));
        *feet = wide_add_scaled(*feet, move, share);
    }
    return false;
}
