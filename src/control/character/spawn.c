/* Finding room to stand: on the floors nearest to the place that was asked for. */
#include "control/character/character.h"

#include "math/closest.h"

/* On the way from a floor's nearest point to each corner, so many places are tried. */
#define TRIES_PER_CORNER 8

typedef struct spawn_search {
    trf_probe probe;
    wide3 wanted;
    bool choosy; /* takes no back of a floor, and no inside of a solid */
    const trf_solid *solid;
    double distance; /* of the best place, or how far to look */
    bool found;
    wide3 feet;
} spawn_search;

/* Pushes the feet out of what they overlap, and tells whether they would then fall onto a floor. */
static bool free_over_floor(const trf_probe *probe, wide3 *feet)
{
    if (!trf_probe_push_out(probe, feet)) {
        return false;
    }
    wide3 landed = *feet;
    trf_footing footing;
    double drop = feet->y - probe->world->bounds.min.y + probe->build.radius;
    return drop > 0 && trf_drop_to_footing(probe, &landed, drop, &footing);
}

/* Within a solid, such as a pillar on the floor, one sees the backs of faces all round. */
static bool is_enclosed(const trf_probe *probe, wide3 feet)
{
    static const trf_vec3 directions[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    trf_vec3 middle = narrow(wide_add_scaled(feet, TRF_UP, 0.5 * probe->build.height));
    for (size_t i = 0; i < TRF_COUNT_OF(directions); i++) {
        trf_world_hit hit;
        if (!trf_world_cast_ray(probe->ctx, (trf_world){probe->world->resource.id},
                                (trf_ray){middle, directions[i]}, INFINITY, &probe->filter, &hit) ||
            trf_vec3_dot(hit.normal, hit.face_normal) > 0) {
            return false;
        }
    }
    return true;
}

static void try_place(spawn_search *self, wide3 point, wide3 normal)
{
    const trf_probe *probe = &self->probe;
    const trf_build *build = &probe->build;
    if (wide_length(wide_sub(point, self->wanted)) >= self->distance) {
        return;
    }
    wide3 feet = point;
    feet.y += (build->radius + build->skin) / normal.y - build->radius;
    trf_footing footing;
    if (!trf_probe_push_out(probe, &feet) ||
        !trf_drop_to_footing(probe, &feet, build->radius, &footing)) {
        return;
    }
    double distance = wide_length(wide_sub(feet, self->wanted));
    if (distance < self->distance && !(self->choosy && is_enclosed(probe, feet))) {
        self->distance = distance;
        self->feet = feet;
        self->found = true;
    }
}

static void try_triangle(const trf_triangle *corners, uint32_t triangle, void *user)
{
    (void)triangle;
    spawn_search *self = user;
    const trf_solid *solid = self->solid;
    wide3 normal = trf_solid_vector_out(solid, wide_normalize(wide_triangle_normal(*corners)));
    normal = wide_scale(normal, normal.y < 0 && !self->choosy ? -1 : 1);
    if (!trf_is_floor(&self->probe.build, normal)) {
        return;
    }
    wide3 nearest =
        trf_closest_point_triangle(trf_solid_point_in(solid, self->wanted), *corners).second;
    try_place(self, trf_solid_point_out(solid, nearest), normal);
    const trf_vec3 ends[3] = {corners->a, corners->b, corners->c};
    for (int i = 0; i < 3; i++) {
        wide3 way = wide_sub(widen(ends[i]), nearest);
        double length = wide_length(way);
        // In strides that double, since a floor may be of any size.
        double along = wide_max(self->probe.build.radius, length / (1 << TRIES_PER_CORNER));
        for (int tries = 0; tries < TRIES_PER_CORNER && along < length; tries++) {
            wide3 point = wide_add_scaled(nearest, way, along / length);
            try_place(self, trf_solid_point_out(solid, point), normal);
            along *= 2;
        }
    }
}

static void search_within(spawn_search *self, double distance)
{
    self->distance = distance;
    trf_reach around = trf_reach_from((trf_box3){narrow(self->wanted), narrow(self->wanted)});
    trf_solid_search solids = {.world = self->probe.world, .filter = self->probe.filter};
    for (const trf_body_data *body; (body = trf_next_solid(&solids, trf_reach_test, &around,
                                                           trf_reach_limit((float)distance)));) {
        self->solid = &body->solid;
        trf_vec3 wanted = narrow(trf_solid_point_in(self->solid, self->wanted));
        trf_bvh_visit(self->solid->bvh, (trf_box3){wanted, wanted}, (float)distance,
                      trf_solid_filter(self->solid), try_triangle, self);
    }
}

static bool search_outward(spawn_search *self)
{
    trf_box3 bounds = self->probe.world->bounds;
    double distance = self->probe.build.height;
    double farthest = wide_length(wide_sub(widen(bounds.min), self->wanted)) +
                      wide_length(wide_between(bounds.min, bounds.max)) + distance;
    do {
        distance *= 4;
        search_within(self, distance);
    } while (!self->found && distance < farthest);
    return self->found;
}

trf_result trf_character_find_spawn(trf_context *ctx, trf_world world,
                                    const trf_character_desc *desc, trf_vec3 *out_feet)
{
    trf_character_desc own;
    TRF_TRY(trf_character_read_desc(ctx, desc, &own));
    TRF_CLEAR_OUTPUT(ctx, out_feet); // only now, since it may be the description's own spawn
    const trf_world_data *data = trf_world_require(ctx, world);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    *out_feet = own.spawn;
    spawn_search search = {.probe = trf_probe_of(ctx, data, &own, trf_build_of(&own)),
                           .wanted = widen(own.spawn)};
    wide3 feet = search.wanted;
    if (free_over_floor(&search.probe, &feet)) {
        // What encloses it is a pillar if there is floor beside it, and a room if only on top.
        search.choosy = true;
        bool in_pillar =
            is_enclosed(&search.probe, feet) && search_outward(&search) && search.feet.y <= feet.y;
        *out_feet = narrow(in_pillar ? search.feet : feet);
        return TRF_OK;
    }
    for (int pass = 0; pass < 2 && !trf_box3_is_empty(data->bounds); pass++) {
        search.choosy = pass == 0;
        if (search_outward(&search)) {
            *out_feet = narrow(search.feet);
            return TRF_OK;
        }
    }
    return trf_fail(ctx, TRF_ERROR_NOT_FOUND, "there is no floor with room for the character");
}
