#include <trefoil/geometry/extrude.h>

#include "geometry/generators/extrude/profile.h"

static const trf_shape_desc defaults = {.curve_segments = 12};

static const trf_vec2 triangle[] = {{0, 0.5f}, {-0.5f, -0.5f}, {0.5f, -0.5f}};

void trf_shape_desc_init(trf_shape_desc *desc, uint32_t struct_size)
{
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_shape(trf_context *ctx, const trf_shape_desc *desc,
                                     trf_geometry *out_geometry)
{
    trf_shape_desc flat = trf_shape_desc_default();
    trf_generator gen = trf_generator_begin(ctx, TRF_GEOMETRY_SHAPE, desc, sizeof flat, &flat);
    uint32_t curve_segments = TRF_CHECK_SEGMENTS(&gen, &flat, curve_segments, 1);
    trf_generator_check_shapes(&gen, flat.shape_count, flat.shapes);

    uint32_t count = flat.shapes ? flat.shape_count : 1, built = 0;
    trf_profile *profiles = trf_generator_scratch(&gen, count, sizeof *profiles);
    uint64_t vertex_count = 0, index_count = 0;
    while (trf_generator_check_size(&gen, vertex_count) && built < count) {
        trf_profile *profile = &profiles[built];
        if (flat.shapes) {
            trf_profile_from_shape(&gen, flat.shapes, built, curve_segments, profile);
        } else {
            trf_profile_from_polygon(&gen, TRF_COUNT_OF(triangle), triangle, profile);
        }
        built++;
        vertex_count += profile->region.corners.count;
        index_count += profile->region.indices.count;
    }
    if (trf_generator_allocate(&gen, vertex_count, index_count)) {
        trf_generator_keep_handles(&gen, &flat.shapes, flat.shape_count);
        for (uint32_t i = 0; i < count; i++) {
            trf_profile_add_flat(&gen, &profiles[i], (trf_vec2){0, 0});
            trf_generator_end_group(&gen, i);
        }
    }
    for (uint32_t i = 0; i < built; i++) {
        trf_profile_free(ctx, &profiles[i]);
    }
    return trf_generator_finish(&gen, out_geometry);
}
