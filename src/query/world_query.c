/* The queries that have one answer: rays, sweeps and closest points. */
#include "query/world_hit.h"

#include <trefoil/collide/ray.h>

static const trf_world_filter default_filter = {.struct_size = sizeof default_filter,
                                                .layers = UINT32_MAX};

void trf_world_filter_init(trf_world_filter *filter, uint32_t struct_size)
{
    trf_desc_init(filter, struct_size, &default_filter, sizeof default_filter);
}

bool trf_start_solid_search(const trf_context *ctx, trf_world world, const trf_world_filter *filter,
                            trf_solid_search *search)
{
    *search = (trf_solid_search){.world = trf_world_find(ctx, world), .filter = default_filter};
    return search->world &&
           (!filter || trf_desc_merge(filter, sizeof search->filter, &search->filter) == TRF_OK);
}

trf_world_hit trf_world_hit_of(const trf_body_data *body, trf_contact contact)
{
    const trf_solid *solid = &body->solid;
    const trf_solid_part *part = trf_solid_part_of(solid, contact.triangle);
    return (trf_world_hit){
        .body = {body->resource.id},
        .mesh = part->mesh,
        .instance = part->instance,
        .triangle = contact.triangle - part->first_triangle,
        .depth = contact.depth,
        .point = narrow(trf_solid_point_out(solid, widen(contact.point))),
        .normal = narrow(trf_solid_vector_out(solid, widen(contact.normal))),
        .face_normal = narrow(trf_solid_vector_out(solid, widen(contact.face_normal))),
    };
}

static bool report(trf_world_hit hit, trf_world_hit *out_hit)
{
    if (out_hit) {
        *out_hit = hit;
    }
    return hit.body.id != 0;
}

static void cast_at_solid(const trf_body_data *body, trf_ray ray, trf_world_hit *best)
{
    const trf_solid *solid = &body->solid;
    trf_ray own = {narrow(trf_solid_point_in(solid, widen(ray.origin))),
                   narrow(trf_solid_vector_in(solid, widen(ray.direction)))};
    trf_bvh_filter filter = solid->filter;
    filter.max_t = best->t;
    trf_ray_hit hit;
    if (trf_bvh_cast_ray(solid->bvh, own, &filter, &hit) && (!best->body.id || hit.t < best->t)) {
        trf_vec3 facing = hit.back ? trf_vec3_negate(hit.normal) : hit.normal;
        *best = trf_world_hit_of(
            body, (trf_contact){hit.triangle, 0, facing, trf_ray_at(own, hit.t), hit.normal});
        best->t = hit.t;
    }
}

bool trf_world_cast_ray(const trf_context *ctx, trf_world world, trf_ray ray, float max_t,
                        const trf_world_filter *filter, trf_world_hit *out_hit)
{
    trf_world_hit best = {.t = max_t};
    trf_solid_search search;
    if (max_t >= 0 && trf_start_solid_search(ctx, world, filter, &search)) {
        trf_beam beam;
        trf_beam_init(&beam, (trf_box3){ray.origin, ray.origin}, ray.direction, 0);
        for (const trf_body_data *body;
             (body = trf_next_solid(&search, trf_beam_test, &beam, best.t));) {
            cast_at_solid(body, ray, &best);
        }
    }
    return report(best, out_hit);
}

static void sweep_at_solid(const trf_body_data *body, trf_capsule capsule, trf_vec3 motion,
                           trf_world_hit *best)
{
    const trf_solid *solid = &body->solid;
    trf_sweep_hit hit;
    if (trf_bvh_sweep_capsule(solid->bvh, trf_solid_capsule_in(solid, capsule),
                              narrow(trf_solid_vector_in(solid, widen(motion))),
                              trf_solid_filter(solid), &hit) &&
        (!best->body.id || hit.fraction < best->t ||
         (hit.fraction == best->t && hit.contact.depth > best->depth))) {
        *best = trf_world_hit_of(body, hit.contact);
        best->t = hit.fraction;
    }
}

bool trf_world_sweep_capsule(const trf_context *ctx, trf_world world, trf_capsule capsule,
                             trf_vec3 motion, const trf_world_filter *filter,
                             trf_world_hit *out_hit)
{
    trf_world_hit best = {.t = 1};
    trf_solid_search search;
    if (trf_start_solid_search(ctx, world, filter, &search)) {
        trf_vec3 margin = {capsule.radius, capsule.radius, capsule.radius};
        trf_beam beam;
        trf_beam_init(&beam, trf_box_with_margin(trf_capsule_axis_bounds(capsule), margin), motion,
                      0);
        for (const trf_body_data *body;
             (body = trf_next_solid(&search, trf_beam_test, &beam, best.t));) {
            sweep_at_solid(body, capsule, motion, &best);
        }
    }
    return report(best, out_hit);
}

bool trf_world_sweep_sphere(const trf_context *ctx, trf_world world, trf_sphere sphere,
                            trf_vec3 motion, const trf_world_filter *filter, trf_world_hit *out_hit)
{
    trf_capsule capsule = {sphere.center, sphere.center, sphere.radius};
    return trf_world_sweep_capsule(ctx, world, capsule, motion, filter, out_hit);
}

bool trf_world_closest_point(const trf_context *ctx, trf_world world, trf_vec3 point,
                             float max_distance, const trf_world_filter *filter,
                             trf_world_hit *out_hit)
{
    trf_world_hit best = {0};
    trf_solid_search search;
    if (trf_start_solid_search(ctx, world, filter, &search)) {
        trf_reach reach = trf_reach_from((trf_box3){point, point});
        for (const trf_body_data *body; (body = trf_next_solid(&search, trf_reach_test, &reach,
                                                               trf_reach_limit(max_distance)));) {
            const trf_solid *solid = &body->solid;
            trf_contact contact;
            if (trf_bvh_closest_point(solid->bvh, narrow(trf_solid_point_in(solid, widen(point))),
                                      max_distance, trf_solid_filter(solid), &contact) &&
                (!best.body.id || contact.depth > best.depth)) {
                best = trf_world_hit_of(body, contact);
                max_distance = -contact.depth;
            }
        }
    }
    return report(best, out_hit);
}
