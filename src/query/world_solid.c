/* Copying what a subtree draws into a solid, and deciding which body a mesh belongs to. */
#include "query/world.h"

#include <trefoil/scene/transform.h>

#include "scene/surface.h"

typedef struct copy_job {
    trf_context *ctx;
    trf_node root;
    trf_map taken; /* the nodes below the root that have bodies of their own */
    TRF_ARRAY(trf_vec3) corners;
    trf_solid solid;
} copy_job;

trf_pose trf_node_split(const trf_context *ctx, trf_node node, trf_mat4 *out_stretch)
{
    trf_mat4 matrix = node.id ? trf_node_get_world_matrix(ctx, node) : trf_mat4_identity();
    trf_transform parts = trf_mat4_decompose(matrix);
    trf_pose pose = {parts.position, trf_quat_normalize(parts.rotation)};
    if (!trf_is_in_range(pose.position) || !trf_quat_is_finite(pose.rotation)) {
        pose = (trf_pose){{0, 0, 0}, trf_quat_identity()};
    }
    if (out_stretch) {
        matrix.m[12] = matrix.m[13] = matrix.m[14] = 0;
        *out_stretch =
            trf_mat4_multiply(trf_mat4_from_quat(trf_quat_conjugate(pose.rotation)), matrix);
    }
    return pose;
}

static bool is_within(const trf_context *ctx, trf_node node, trf_node root)
{
    while (node.id && node.id != root.id) {
        node = trf_node_get_parent(ctx, node);
    }
    return node.id != 0;
}

static bool list_taken(copy_job *job, const trf_world_data *world)
{
    for (int role = TRF_BODY_SOLID; role <= TRF_BODY_TRIGGER; role++) {
        for (uint32_t i = 0; i < world->bodies[role].count; i++) {
            trf_node node = world->bodies[role].items[i]->node;
            if (node.id != job->root.id && is_within(job->ctx, node, job->root) &&
                !trf_map_set(&job->ctx->allocator, &job->taken, node.id, 1)) {
                return false;
            }
        }
    }
    return true;
}

static bool is_taken(const copy_job *job, trf_node node)
{
    for (; job->taken.count && node.id != job->root.id;
         node = trf_node_get_parent(job->ctx, node)) {
        if (trf_map_get(&job->taken, node.id)) {
            return true;
        }
    }
    return false;
}

static trf_result copy_surface(const trf_surface *surface, void *user)
{
    copy_job *job = user;
    if (surface->corners != 3 || is_taken(job, surface->mesh)) {
        return TRF_OK;
    }
    uint64_t total = job->corners.count + surface->index_count;
    if (total / 3 > TRF_MAX_BVH_TRIANGLES) {
        return trf_fail(job->ctx, TRF_ERROR_LIMIT, "a solid can have at most %u triangles",
                        TRF_MAX_BVH_TRIANGLES);
    }
    const trf_allocator *allocator = &job->ctx->allocator;
    trf_solid_part part = {surface->mesh, surface->instance, job->corners.count / 3, false};
    if (!TRF_ARRAY_RESERVE(allocator, &job->corners, total) ||
        !TRF_ARRAY_PUSH(allocator, &job->solid.parts, part)) {
        return trf_fail_memory(job->ctx);
    }
    for (uint64_t i = 0; i < surface->index_count; i++) {
        job->corners.items[job->corners.count++] = surface->positions[surface->indices[i]];
    }
    return TRF_OK;
}

static trf_result build(copy_job *job, const trf_world_data *world)
{
    trf_context *ctx = job->ctx;
    if (!list_taken(job, world)) {
        return trf_fail_memory(ctx);
    }
    TRF_TRY(trf_node_visit_positions(ctx, job->root, copy_surface, job));
    trf_bvh_desc desc = trf_bvh_desc_default();
    desc.vertex_count = job->corners.count;
    desc.triangle_count = job->corners.count / 3;
    desc.positions = (const float *)job->corners.items;
    desc.scheduler = &ctx->scheduler;
    if (trf_bvh_create(&ctx->allocator, &desc, &job->solid.bvh) != TRF_OK) {
        return trf_fail_memory(ctx);
    }
    job->solid.filter = trf_bvh_filter_default();
    job->solid.home = trf_node_split(ctx, job->root, &job->solid.stretch);
    return TRF_OK;
}

trf_result trf_solid_copy(trf_context *ctx, trf_body_data *body)
{
    copy_job job = {.ctx = ctx, .root = body->node};
    trf_result result = build(&job, body->world);
    trf_map_free(&ctx->allocator, &job.taken);
    trf_free(&ctx->allocator, job.corners.items);
    if (result != TRF_OK) {
        trf_solid_free(&ctx->allocator, &job.solid);
        return result;
    }
    // A body that is refreshed at every frame does not repeat its warning.
    uint32_t skipped = trf_bvh_get_skipped_count(job.solid.bvh);
    if (skipped && !trf_bvh_get_skipped_count(body->solid.bvh)) {
        trf_warn(ctx, "collision skips %u of %u triangles, for having no area or not being finite",
                 skipped, trf_bvh_get_triangle_count(job.solid.bvh));
    }
    trf_solid_free(&ctx->allocator, &body->solid);
    body->solid = job.solid;
    body->pose = job.solid.home;
    return TRF_OK;
}

void trf_solid_free(const trf_allocator *allocator, trf_solid *solid)
{
    trf_bvh_destroy(solid->bvh);
    trf_free(allocator, solid->parts.items);
}

const trf_solid_part *trf_solid_part_of(const trf_solid *solid, uint32_t triangle)
{
    const trf_solid_part *part = solid->parts.items;
    for (uint32_t count = solid->parts.count; count > 1; count -= count / 2) {
        part += part[count / 2].first_triangle <= triangle ? count / 2 : 0;
    }
    return part;
}

static bool is_kept(uint32_t triangle, void *solid)
{
    return !trf_solid_part_of(solid, triangle)->given_up;
}

void trf_solids_give_way(const trf_context *ctx, const trf_body_data *body)
{
    const trf_bodies *solids = &body->world->bodies[TRF_BODY_SOLID];
    trf_node parent = trf_node_get_parent(ctx, body->node);
    for (uint32_t i = 0; i < solids->count; i++) {
        trf_solid *solid = &solids->items[i]->solid;
        bool above = is_within(ctx, parent, solids->items[i]->node);
        for (uint32_t j = 0; above && j < solid->parts.count; j++) {
            if (is_within(ctx, solid->parts.items[j].mesh, body->node)) {
                solid->parts.items[j].given_up = true;
                solid->filter.accept = is_kept;
                solid->filter.user = solid;
            }
        }
    }
}
