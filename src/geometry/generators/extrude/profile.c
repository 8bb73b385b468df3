#include "geometry/generators/extrude/profile.h"

#include <stdio.h>

bool trf_generator_check_result(trf_generator *gen, const char *subject, trf_result result)
{
    if (result != TRF_OK) {
        trf_generator_fail(gen, result, "%s: %s", subject, gen->ctx->error.message);
    }
    return trf_generator_ok(gen);
}

void trf_generator_check_shapes(trf_generator *gen, uint32_t count, const trf_shape *shapes)
{
    trf_generator_check_segments(gen, "shape_count", count, 0);
    if (count && !shapes) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT, "shapes is NULL");
        return;
    }
    for (uint32_t i = 0; trf_generator_ok(gen) && i < count; i++) {
        if (!trf_shape_find(gen->ctx, shapes[i])) {
            trf_generator_fail(gen, TRF_ERROR_INVALID_HANDLE, "shapes[%u] is null or destroyed", i);
        }
    }
}

bool trf_profile_from_shape(trf_generator *gen, const trf_shape *shapes, uint32_t index,
                            uint32_t curve_segments, trf_profile *profile)
{
    *profile = (trf_profile){0};
    trf_result result = trf_shape_build_region(gen->ctx, trf_shape_find(gen->ctx, shapes[index]),
                                               curve_segments, &profile->region);
    char subject[32] = "";
    if (result != TRF_OK) {
        (void)snprintf(subject, sizeof subject, "shapes[%u]", index);
    }
    return trf_generator_check_result(gen, subject, result);
}

bool trf_profile_from_polygon(trf_generator *gen, uint32_t count, const trf_vec2 *points,
                              trf_profile *profile)
{
    *profile = (trf_profile){0};
    trf_contours polygon = {points, &count, 1};
    return trf_generator_check_memory(
        gen, trf_region_build(gen->ctx, polygon, TRF_FILL_NONZERO, &profile->region) == TRF_OK);
}

void trf_profile_add_flat(trf_generator *gen, const trf_profile *profile, trf_vec2 origin)
{
    const trf_region *region = &profile->region;
    for (uint32_t i = 0; i < region->indices.count; i++) {
        *gen->next_index++ = gen->next_vertex + region->indices.items[i];
    }
    for (uint32_t i = 0; i < region->corners.count; i++) {
        trf_vec2 point = trf_vec2_add(region->corners.items[i].point, origin);
        trf_generator_add_vertex(gen, (trf_vec3){point.x, point.y, 0}, (trf_vec3){0, 0, 1}, point);
    }
}

void trf_profile_free(trf_context *ctx, trf_profile *profile)
{
    trf_region_free(ctx, &profile->region);
    trf_free(&ctx->allocator, profile->miters);
    trf_free(&ctx->allocator, profile->cap_points);
    *profile = (trf_profile){0};
}
