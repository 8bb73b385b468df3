#include "base/context.h"
#include "scene/surface.h"

void trf_measure_init(trf_measure *measure, uint32_t struct_size)
{
    const trf_measure nothing = {.bounds = trf_box3_empty(), .triangle_bounds = trf_box3_empty()};
    trf_desc_init(measure, struct_size, &nothing, sizeof nothing);
}

static trf_result add_surface(const trf_surface *surface, void *user)
{
    trf_measure *measure = user;
    trf_box3 box = trf_box3_empty();
    for (uint64_t i = 0; i < surface->index_count; i++) {
        trf_vec3 position = surface->positions[surface->indices[i]];
        if (trf_vec3_is_finite(position)) {
            box = trf_box3_expand(box, position);
        }
    }
    measure->bounds = trf_box3_union(measure->bounds, box);
    if (surface->corners == 3) {
        measure->triangle_bounds = trf_box3_union(measure->triangle_bounds, box);
    }
    uint64_t *counts[] = {&measure->points, &measure->lines, &measure->triangles};
    *counts[surface->corners - 1] += surface->index_count / surface->corners;
    return TRF_OK;
}

trf_result trf_node_measure(trf_context *ctx, trf_node root, trf_measure *out_measure)
{
    trf_measure measure = trf_measure_default();
    TRF_TRY(trf_node_visit_positions(ctx, root, add_surface, &measure));
    if (trf_desc_export(&measure, sizeof measure, out_measure) != TRF_OK) {
        return trf_fail_argument(ctx, "the measure must come from trf_measure_default()");
    }
    return TRF_OK;
}
