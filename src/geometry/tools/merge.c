#include <trefoil/geometry/tools.h>

#include "geometry/tools/channels.h"

#include <string.h>

typedef struct merger {
    trf_context *ctx;
    const trf_geometry *parts;
    uint32_t part_count;
    uint64_t vertex_count;
    uint64_t element_count;
    uint32_t target_count;
    bool needs_indices;
} merger;

static const trf_geometry_data *part_at(const merger *job, uint32_t index)
{
    return trf_geometry_find(job->ctx, job->parts[index]);
}

static trf_range drawn_elements(const trf_geometry_data *part)
{
    return trf_geometry_clip_range(part, 0, TRF_ALL);
}

/* Fails unless the part at `index` has each attribute of the part at `other`. */
static trf_result check_attributes(const merger *job, uint32_t index, uint32_t other)
{
    const trf_geometry_data *pattern = part_at(job, other);
    for (uint32_t i = 0; i < pattern->attributes.count; i++) {
        const trf_attribute *wanted = &pattern->attributes.items[i];
        trf_channel channel = {wanted->name, wanted->components, TRF_NO_TARGET};
        if (!trf_channel_values(part_at(job, index), channel)) {
            return trf_fail_argument(job->ctx,
                                     "merge: geometry %u has an attribute \"%s\" of %u components, "
                                     "but geometry %u has not",
                                     other, wanted->name, wanted->components, index);
        }
    }
    return TRF_OK;
}

static trf_result survey(merger *job)
{
    for (uint32_t i = 0; i < job->part_count; i++) {
        const trf_geometry_data *part = part_at(job, i);
        if (!part) {
            return trf_fail(job->ctx, TRF_ERROR_INVALID_HANDLE,
                            "merge: geometry %u is null or destroyed", i);
        }
        TRF_TRY(check_attributes(job, i, 0));
        TRF_TRY(check_attributes(job, 0, i));
        uint32_t drawn = drawn_elements(part).count;
        job->vertex_count += part->vertex_count;
        job->element_count += drawn;
        job->target_count = TRF_MAX(job->target_count, part->morph_targets.count);
        job->needs_indices |= part->indices.blob || drawn < part->vertex_count;
    }
    if (job->vertex_count > TRF_MAX_VERTICES || job->element_count > TRF_MAX_INDICES) {
        return trf_fail(job->ctx, TRF_ERROR_LIMIT,
                        "merge: past the limit of %u vertices or %u indices", TRF_MAX_VERTICES,
                        TRF_MAX_INDICES);
    }
    return TRF_OK;
}

static bool join_channel(void *user, trf_channel channel, trf_blob **out_values)
{
    const merger *job = user;
    bool used = false;
    for (uint32_t i = 0; !used && i < job->part_count; i++) {
        used = trf_channel_values(part_at(job, i), channel) != NULL;
    }
    if (!used) {
        return true;
    }
    size_t stride = channel.components * sizeof(float);
    *out_values = trf_blob_create(&job->ctx->allocator, NULL, (size_t)job->vertex_count, stride);
    char *next = trf_blob_data(*out_values);
    for (uint32_t i = 0; next && i < job->part_count; i++) {
        const void *values = trf_blob_data(trf_channel_values(part_at(job, i), channel));
        size_t size = part_at(job, i)->vertex_count * stride;
        if (values) {
            memcpy(next, values, size);
        } else {
            memset(next, 0, size);
        }
        next += size;
    }
    return *out_values != NULL;
}

static bool join_targets(merger *job, trf_geometry_data *merged)
{
    bool joined = true;
    for (uint32_t target = 0; joined && target < job->target_count; target++) {
        const char *name = NULL;
        for (uint32_t i = 0; !name && i < job->part_count; i++) {
            const trf_geometry_data *part = part_at(job, i);
            name =
                target < part->morph_targets.count ? part->morph_targets.items[target].name : NULL;
        }
        joined = trf_geometry_make_target(job->ctx, merged, name, join_channel, job);
    }
    return joined;
}

static bool join_indices(const merger *job, trf_geometry_data *merged)
{
    uint32_t *next = trf_geometry_new_indices(job->ctx, merged, (uint32_t)job->element_count);
    uint32_t first_vertex = 0;
    for (uint32_t i = 0; next && i < job->part_count; i++) {
        const trf_geometry_data *part = part_at(job, i);
        const uint32_t *indices = trf_blob_data(part->indices.blob);
        trf_range drawn = drawn_elements(part);
        for (uint32_t element = drawn.first; element < drawn.first + drawn.count; element++) {
            *next++ = first_vertex + (indices ? indices[element] : element);
        }
        first_vertex += part->vertex_count;
    }
    return merged->indices.blob != NULL;
}

static bool join_groups(const merger *job, trf_geometry_data *merged, trf_merge_groups rule)
{
    uint32_t first = 0;
    for (uint32_t i = 0; i < job->part_count; i++) {
        const trf_geometry_data *part = part_at(job, i);
        trf_range drawn = drawn_elements(part);
        trf_group whole = {0, TRF_ALL, rule == TRF_MERGE_GROUP_EACH ? i : 0};
        bool own = rule == TRF_MERGE_KEEP_GROUPS && part->groups.count;
        for (uint32_t j = 0; j < (own ? part->groups.count : 1); j++) {
            trf_group group = own ? part->groups.items[j] : whole;
            trf_range run = trf_geometry_clip_range(part, group.first, group.count);
            group.first = first + (run.count ? run.first - drawn.first : 0);
            group.count = run.count;
            if (!TRF_ARRAY_PUSH(&job->ctx->allocator, &merged->groups, group)) {
                return false;
            }
        }
        first += drawn.count;
    }
    return true;
}

trf_result trf_geometry_merge(trf_context *ctx, uint32_t count, const trf_geometry *geometries,
                              trf_merge_groups groups, trf_geometry *out_geometry)
{
    TRF_CLEAR_OUTPUT(ctx, out_geometry);
    if (!count || !geometries) {
        return trf_fail_argument(ctx, "merge: there are no geometries");
    }
    if ((uint32_t)groups > TRF_MERGE_KEEP_GROUPS) {
        return trf_fail_argument(ctx, "merge: groups is %d, which is unknown", (int)groups);
    }
    merger job = {.ctx = ctx, .parts = geometries, .part_count = count};
    TRF_TRY(survey(&job));
    trf_geometry_data *merged = trf_geometry_new_like(
        ctx, part_at(&job, 0), (uint32_t)job.vertex_count, join_channel, &job);
    bool complete = merged && join_targets(&job, merged) &&
                    (!job.needs_indices || join_indices(&job, merged)) &&
                    (groups == TRF_MERGE_NO_GROUPS || join_groups(&job, merged, groups));
    return trf_geometry_hand_over(ctx, trf_geometry_keep_if(ctx, merged, complete), out_geometry);
}
