/* Sharing vertices between triangles, and undoing that. */
#include <trefoil/geometry/tools.h>

#include "geometry/tools/channels.h"
#include "geometry/tools/partition.h"

#include <math.h>
#include <string.h>

static void split_by(trf_partition *sets, const trf_geometry_data *source, trf_channel channel,
                     double tolerance)
{
    const float *values = trf_blob_data(trf_channel_values(source, channel));
    if (values) {
        trf_partition_split(sets, values, channel.components, tolerance);
    }
}

static void split_by_every_channel(trf_partition *sets, const trf_geometry_data *source,
                                   double tolerance)
{
    for (uint32_t i = 0; i < source->attributes.count; i++) {
        const trf_attribute *attribute = &source->attributes.items[i];
        trf_channel channel = {attribute->name, attribute->components, TRF_NO_TARGET};
        split_by(sets, source, channel, tolerance);
        for (channel.target = 0; channel.target < source->morph_targets.count; channel.target++) {
            split_by(sets, source, channel, tolerance);
        }
    }
}

/* Numbers the sets in the order of their first use, and lists their leaders. Returns how many. */
static uint32_t renumber(const trf_geometry_data *source, const uint32_t *leaders,
                         uint32_t *numbers, uint32_t *origins, uint32_t *indices)
{
    const uint32_t *old_indices = trf_blob_data(source->indices.blob);
    uint32_t count = 0;
    memset(numbers, 0xff, source->vertex_count * sizeof *numbers);
    for (uint32_t i = 0; i < trf_geometry_element_count(source); i++) {
        uint32_t leader = leaders[old_indices ? old_indices[i] : i];
        if (numbers[leader] == UINT32_MAX) {
            origins[count] = leader;
            numbers[leader] = count++;
        }
        indices[i] = numbers[leader];
    }
    return count;
}

/* NULL when out of memory. */
static trf_geometry_data *keep_leaders(trf_context *ctx, const trf_geometry_data *source,
                                       const uint32_t *leaders)
{
    const trf_allocator *allocator = &ctx->allocator;
    uint32_t *numbers = trf_alloc(allocator, source->vertex_count, 2 * sizeof *numbers);
    trf_blob *indices =
        trf_blob_create(allocator, NULL, trf_geometry_element_count(source), sizeof(uint32_t));
    trf_geometry_data *welded = NULL;
    if (numbers && indices) {
        uint32_t *origins = numbers + source->vertex_count;
        uint32_t count = renumber(source, leaders, numbers, origins, trf_blob_data(indices));
        welded = trf_geometry_gather(ctx, source, count, origins);
    }
    if (welded) {
        trf_geometry_share_indices(ctx, welded, indices);
    }
    trf_blob_release(indices);
    trf_free(allocator, numbers);
    return welded;
}

trf_result trf_geometry_to_welded(trf_context *ctx, trf_geometry geometry, float tolerance,
                                  trf_geometry *out_geometry)
{
    TRF_CLEAR_OUTPUT(ctx, out_geometry);
    const trf_geometry_data *source = trf_geometry_require(ctx, geometry);
    if (!source) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!isfinite(tolerance) || tolerance < 0) {
        return trf_fail_argument(ctx, "weld: tolerance is %g, but must be finite and 0 or more",
                                 tolerance);
    }
    trf_partition sets;
    if (!trf_partition_create(&ctx->allocator, source->vertex_count, &sets)) {
        return trf_fail_memory(ctx);
    }
    split_by_every_channel(&sets, source, tolerance);
    const trf_geometry_data *welded = keep_leaders(ctx, source, sets.leaders);
    trf_partition_free(&ctx->allocator, &sets);
    return trf_geometry_hand_over(ctx, welded, out_geometry);
}

trf_result trf_geometry_to_non_indexed(trf_context *ctx, trf_geometry geometry,
                                       trf_geometry *out_geometry)
{
    TRF_CLEAR_OUTPUT(ctx, out_geometry);
    const trf_geometry_data *source = trf_geometry_require(ctx, geometry);
    if (!source) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    const uint32_t *indices = trf_blob_data(source->indices.blob);
    if (!indices) {
        return trf_geometry_clone(ctx, geometry, out_geometry);
    }
    if (source->index_count > TRF_MAX_VERTICES) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "geometry: %u vertices, past the limit of %u",
                        source->index_count, TRF_MAX_VERTICES);
    }
    return trf_geometry_hand_over(
        ctx, trf_geometry_gather(ctx, source, source->index_count, indices), out_geometry);
}
