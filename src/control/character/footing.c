/*
 * A round foot stands in three ways: on a floor; on the edge of a step, which it touches at a steep
 * angle; or wedged between steep faces.
 */
#include "control/character/footing.h"

/* How far out from an edge the floor below it is looked for, in radii. The second spans a gap. */
static const double floor_offsets[] = {0.15, 1};

/* How far above the touch a steep face goes on: a step's riser may lean, a slope is no step. */
static double rise_beyond(const trf_touch *touch)
{
    const wide3 *at = touch->corners;
    return touch->at_edge ? 0 : wide_max(at[0].y, wide_max(at[1].y, at[2].y)) - touch->point.y;
}

/* A step differs from a ledge by the floor just below it. */
static bool is_step(const trf_probe *probe, const trf_touch *touch)
{
    const trf_build *build = &probe->build;
    double depth = build->step_height + 2 * build->skin - rise_beyond(touch);
    wide3 outward = wide_normalize(trf_level_part(touch->normal));
    for (size_t i = 0; depth > 0 && i < TRF_COUNT_OF(floor_offsets); i++) {
        wide3 start = wide_add_scaled(touch->point, outward, floor_offsets[i] * build->radius);
        trf_world_hit floor;
        if (trf_world_cast_ray(probe->ctx, (trf_world){probe->world->resource.id},
                               (trf_ray){narrow(start), {0, -1, 0}}, (float)depth, &probe->filter,
                               &floor) &&
            trf_is_floor(build, widen(floor.normal))) {
            return true;
        }
    }
    return false;
}

typedef struct wedge {
    trf_overlaps set;
    double lowest;
} wedge;

static void add_to_wedge(const trf_touch *touch, void *user)
{
    wedge *self = user;
    trf_touch_collect(touch, 0, &self->set);
    self->lowest = wide_min(self->lowest, touch->point.y);
}

/* It is held if the steepest way down that all its touches leave is no steeper than a floor. */
static bool is_wedged(const trf_probe *probe, wide3 feet, trf_footing *footing)
{
    wedge around = {.lowest = footing->height};
    trf_probe_touches(probe, feet, 2 * probe->build.skin, add_to_wedge, &around);
    wide3 way_down = trf_overlaps_limit(&around.set, (wide3){0, -1, 0}, INFINITY);
    footing->normal = wide_normalize(wide_add_scaled(way_down, TRF_UP, 1));
    footing->height = around.lowest;
    footing->support = TRF_IN_WEDGE;
    return trf_is_floor(&probe->build, footing->normal);
}

bool trf_find_footing(const trf_probe *probe, wide3 feet, const trf_touch *touch,
                      trf_footing *footing)
{
    trf_footing found = trf_footing_on(touch);
    if (!trf_is_floor(&probe->build, touch->normal)) {
        found.normal = TRF_UP;
        found.support = TRF_ON_EDGE;
        if (touch->normal.y <= 0 || !(is_step(probe, touch) || is_wedged(probe, feet, &found))) {
            return false;
        }
    }
    *footing = found;
    return true;
}

bool trf_drop_to_footing(const trf_probe *probe, wide3 *feet, double drop, trf_footing *footing)
{
    wide3 lowered = *feet;
    trf_touch hit;
    trf_probe_sweep(probe, &lowered, (wide3){0, -drop, 0}, &hit);
    if (!hit.body || !trf_find_footing(probe, lowered, &hit, footing)) {
        return false;
    }
    *feet = lowered;
    return true;
}
