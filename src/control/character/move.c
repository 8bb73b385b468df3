#include "control/character/move.h"

#include "query/fence.h"

#define MAX_SLIDES 6

/* A stride is cut into pieces of this many radii, so that no step or dip is passed over. */
#define PIECE      0.5
#define MAX_PIECES 64

/* The steepest descent, as a rise over a run, that the ground is followed down from a crest. */
#define MAX_DESCENT 2

/* A slide meets its slope only in those steps that sink into the skin, at most this far apart. */
#define BANK_TIME 0.11

/* One way of making a stride. */
typedef struct path {
    wide3 feet;
    trf_footing footing;
    trf_fence walls;  /* seen from above */
    bool met_a_riser; /* a wall that was touched low enough to be a step's */
} path;

/* How far a floor rises over a level move. */
static double rise_over(wide3 floor, wide3 move)
{
    return -(floor.x * move.x + floor.z * move.z) / floor.y;
}

/* The height that the top of a step may reach. */
static double highest_step(const trf_build *build, const path *from)
{
    return wide_max(from->feet.y, from->footing.height) + build->step_height + build->skin;
}

/* Seen from above, a wall or a ceiling is the line along which it meets the floor. */
static wide3 wall_normal(wide3 wall, wide3 floor)
{
    return wide_normalize(trf_level_part(wide_add_scaled(wall, floor, -wall.y / floor.y)));
}

/* Takes each floor that it meets for the ground, and slides along all else. */
static void follow_floors(const trf_probe *probe, path *self, wide3 stride)
{
    wide3 move = stride;
    for (int i = 0; i < MAX_SLIDES; i++) {
        move.y = rise_over(self->footing.normal, move);
        trf_touch hit;
        double done = trf_probe_sweep(probe, &self->feet, move, &hit);
        if (!hit.body) {
            return;
        }
        bool low = hit.point.y <= highest_step(&probe->build, self);
        if (trf_is_floor(&probe->build, hit.normal) && (low || !hit.at_edge)) {
            self->footing = trf_footing_on(&hit);
        } else {
            trf_fence_add(&self->walls, wall_normal(hit.normal, self->footing.normal), 0);
            self->met_a_riser |= low;
        }
        stride = wide_scale(stride, 1 - done);
        move = trf_fence_limit(&self->walls, stride, INFINITY);
    }
}

static void start_path(path *self, const trf_motion *motion)
{
    self->feet = motion->feet;
    self->footing = motion->footing;
    self->walls.count = 0;
    self->met_a_riser = false;
}

/* Up, across and down again. False unless that ends further on than `plain`, and on a step. */
static bool step_over(const trf_probe *probe, path *self, wide3 stride, const path *plain)
{
    const trf_build *build = &probe->build;
    const double start_y = self->feet.y, highest = highest_step(build, self);
    trf_touch ceiling;
    trf_probe_sweep(probe, &self->feet, (wide3){0, build->step_height, 0}, &ceiling);
    self->footing.normal = TRF_UP;
    follow_floors(probe, self, stride);
    double gain = wide_dot(wide_sub(self->feet, plain->feet), stride);
    double drop = self->feet.y - start_y + build->skin;
    return gain > 0.01 * wide_square(stride) &&
           trf_drop_to_footing(probe, &self->feet, drop, &self->footing) &&
           self->footing.support != TRF_IN_WEDGE && self->footing.height <= highest;
}

/* Beside a steep face the floor may lie not straight below, but a short slide down that face. */
static bool slip_to_footing(const trf_probe *probe, wide3 *feet, double slip, trf_footing *footing)
{
    wide3 slid = *feet;
    trf_slide_by(probe, &slid, (wide3){0, -slip, 0});
    if (!trf_drop_to_footing(probe, &slid, 4 * probe->build.skin, footing)) {
        return false;
    }
    *feet = slid;
    return true;
}

static bool stick_to_ground(const trf_probe *probe, path *self, double start_y, double length)
{
    const trf_build *build = &probe->build;
    double slope = wide_min(build->slope_sine / build->slope_cosine, MAX_DESCENT);
    double descent = slope * length + 4 * build->skin;
    double drop = wide_max(0, self->feet.y - start_y) + build->step_height + descent;
    double highest = highest_step(build, self);
    trf_footing found;
    if (!trf_drop_to_footing(probe, &self->feet, drop, &found) &&
        !slip_to_footing(probe, &self->feet, descent, &found)) {
        return false;
    }
    // A wide foot that leans on too high a step does not stand on it.
    if (found.support == TRF_ON_FACE || found.height <= highest) {
        self->footing = found;
    }
    return true;
}

static void walk_piece(const trf_probe *probe, trf_motion *motion, wide3 stride)
{
    path plain, raised;
    start_path(&plain, motion);
    start_path(&raised, motion);
    follow_floors(probe, &plain, stride);
    bool stepped = plain.met_a_riser && step_over(probe, &raised, stride, &plain);
    bool standing = stepped || stick_to_ground(probe, &plain, motion->feet.y, wide_length(stride));
    const path *taken = stepped ? &raised : &plain;
    motion->feet = taken->feet;
    motion->footing = taken->footing;
    motion->velocity = trf_fence_limit(&taken->walls, motion->velocity, INFINITY);
    if (!standing) {
        trf_leave_ground(motion);
    }
}

void trf_walk_by(const trf_probe *probe, trf_motion *motion, wide3 stride)
{
    double radii = wide_length(stride) / probe->build.radius;
    int pieces = 1 + (int)wide_min(radii / PIECE, MAX_PIECES - 1);
    wide3 piece = wide_scale(stride, 1.0 / pieces);
    for (; pieces > 0 && trf_is_standing(motion); pieces--) {
        walk_piece(probe, motion, piece);
    }
    trf_slide_by(probe, &motion->feet, wide_scale(piece, pieces));
}

void trf_leave_ground(trf_motion *motion)
{
    motion->footing = (trf_footing){0};
    motion->velocity.y += wide_max(0, motion->drift.y);
    motion->drift.y = 0;
}

void trf_slide_by(const trf_probe *probe, wide3 *feet, wide3 move)
{
    trf_fence walls;
    walls.count = 0;
    for (int i = 0; i < MAX_SLIDES; i++) {
        trf_touch hit;
        double done = trf_probe_sweep(probe, feet, trf_fence_limit(&walls, move, INFINITY), &hit);
        if (!hit.body) {
            return;
        }
        trf_fence_add(&walls, hit.normal, 0);
        move = wide_scale(move, 1 - done);
    }
}

/* Sliding never speeds up a rise, so a run at a steep slope or a ledge is not turned into height.
 */
static wide3 slide_in_air(const trf_fence *walls, wide3 wish)
{
    wide3 slid = trf_fence_limit(walls, wish, INFINITY);
    double rise = wide_max(0, wish.y);
    if (slid.y <= rise) {
        return slid;
    }
    trf_fence capped = *walls;
    trf_fence_add(&capped, (wide3){0, -1, 0}, -rise);
    return trf_fence_limit(&capped, wish, INFINITY);
}

/* On the way up only a floor's face ends a jump: the edge of a step that it grazes does not. */
static bool lands(const trf_probe *probe, trf_motion *motion, const trf_touch *hit)
{
    bool on_floor = !hit->at_edge && trf_is_floor(&probe->build, hit->normal);
    return (on_floor || motion->velocity.y <= 0) &&
           trf_find_footing(probe, motion->feet, hit, &motion->footing);
}

void trf_fly_by(const trf_probe *probe, trf_motion *motion, wide3 move)
{
    trf_fence walls;
    walls.count = 0;
    for (int i = 0; i < MAX_SLIDES; i++) {
        trf_touch hit;
        double done = trf_probe_sweep(probe, &motion->feet, slide_in_air(&walls, move), &hit);
        if (!hit.body) {
            break;
        }
        move = wide_scale(move, 1 - done);
        if (lands(probe, motion, &hit)) {
            motion->velocity = trf_level_part(motion->velocity);
            motion->drift = (wide3){0, 0, 0};
            motion->bank_left = 0;
            trf_walk_by(probe, motion, trf_level_part(move));
            return;
        }
        trf_fence_add(&walls, hit.normal, 0);
        if (hit.normal.y > 0 && !hit.at_edge) {
            motion->bank = wide_normalize(trf_level_part(hit.normal));
            motion->bank_left = BANK_TIME;
        }
    }
    if (walls.count) {
        motion->velocity =
            slide_in_air(&walls, wide_add_scaled(motion->velocity, motion->drift, 1));
        motion->drift = (wide3){0, 0, 0};
    }
}
