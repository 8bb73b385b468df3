/* The public face of a region: triangles by the caller's own point numbers. */
#include "curve/triangulate/region.h"

#include <string.h>

/* One block: this, then the points, then the indices. */
typedef struct owned_triangulation {
    trf_triangulation view;
    trf_allocator allocator;
    trf_vec2 points[];
} owned_triangulation;

/* Gives the crossings that triangles use the numbers from `count` on, and returns the new count. */
static uint32_t number_crossings(trf_region *region, uint32_t count)
{
    for (uint32_t i = 0; i < region->indices.count; i++) {
        trf_corner *corner = &region->corners.items[region->indices.items[i]];
        if (corner->given_point == TRF_NOT_GIVEN) {
            corner->given_point = count++;
        }
    }
    return count;
}

static trf_triangulation *publish(trf_context *ctx, trf_contours contours, trf_region *region)
{
    uint32_t given_count = 0;
    for (uint32_t i = 0; i < contours.count; i++) {
        given_count += contours.sizes[i];
    }
    uint32_t point_count = number_crossings(region, given_count);
    size_t size = sizeof(owned_triangulation) + point_count * sizeof(trf_vec2) +
                  region->indices.count * sizeof(uint32_t);
    owned_triangulation *owned = trf_alloc(&ctx->allocator, size, 1);
    if (!owned) {
        return NULL;
    }
    if (given_count) {
        memcpy(owned->points, contours.points, given_count * sizeof(trf_vec2));
    }
    uint32_t *indices = (uint32_t *)(owned->points + point_count);
    for (uint32_t i = 0; i < region->indices.count; i++) {
        const trf_corner *corner = &region->corners.items[region->indices.items[i]];
        indices[i] = corner->given_point;
        owned->points[corner->given_point] = corner->point;
    }
    owned->allocator = ctx->allocator;
    owned->view = (trf_triangulation){owned->points, indices, point_count, region->indices.count};
    return &owned->view;
}

trf_result trf_triangulate(trf_context *ctx, uint32_t contour_count, const uint32_t *contour_sizes,
                           const trf_vec2 *points, trf_fill_rule fill_rule,
                           trf_triangulation **out_triangulation)
{
    TRF_CLEAR_OUTPUT(ctx, out_triangulation);
    trf_contours contours = {points, contour_sizes, contour_count};
    trf_region region;
    TRF_TRY(trf_region_build(ctx, contours, fill_rule, &region));
    *out_triangulation = publish(ctx, contours, &region);
    trf_region_free(ctx, &region);
    return *out_triangulation ? TRF_OK : trf_fail_memory(ctx);
}

void trf_triangulation_destroy(trf_triangulation *triangulation)
{
    if (triangulation) {
        trf_allocator allocator = ((owned_triangulation *)triangulation)->allocator;
        trf_free(&allocator, triangulation);
    }
}
