#include "geometry/generators/extrude/sweep.h"

static const trf_extrude_desc defaults = {
    .curve_segments = 12,
    .steps = 1,
    .depth = 1,
    .bevel_enabled = true,
    .bevel_thickness = 0.2f,
    .bevel_size = 0.1f,
    .bevel_segments = 3,
};

static const trf_vec2 square[] = {{0.5f, 0.5f}, {-0.5f, 0.5f}, {-0.5f, -0.5f}, {0.5f, -0.5f}};

void trf_extrude_desc_init(trf_extrude_desc *desc, uint32_t struct_size)
{
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static void write_solids(trf_generator *gen, const trf_sweep *sweep, const trf_profile *profiles,
                         uint32_t count)
{
    trf_soup soup = {gen->positions, gen->normals, gen->uvs, NULL};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t caps = (uint32_t)(soup.positions - gen->positions);
        trf_sweep_write_caps(sweep, &profiles[i], &soup);
        uint32_t walls = (uint32_t)(soup.positions - gen->positions);
        trf_sweep_write_walls(sweep, &profiles[i], &soup);
        uint32_t end = (uint32_t)(soup.positions - gen->positions);
        trf_generator_add_group(gen, (trf_group){caps, walls - caps, 0});
        trf_generator_add_group(gen, (trf_group){walls, end - walls, 1});
    }
}

trf_result trf_geometry_create_extrude(trf_context *ctx, const trf_extrude_desc *desc,
                                       trf_geometry *out_geometry)
{
    trf_extrude_desc extrude = trf_extrude_desc_default();
    trf_generator gen =
        trf_generator_begin(ctx, TRF_GEOMETRY_EXTRUDE, desc, sizeof extrude, &extrude);
    uint32_t curve_segments = TRF_CHECK_SEGMENTS(&gen, &extrude, curve_segments, 1);
    trf_generator_check_shapes(&gen, extrude.shape_count, extrude.shapes);
    trf_sweep sweep;
    trf_sweep_begin(&gen, &extrude, &sweep);

    uint32_t count = extrude.shapes ? extrude.shape_count : 1, built = 0;
    trf_profile *profiles = trf_generator_scratch(&gen, count, sizeof *profiles);
    uint64_t vertex_count = 0;
    while (trf_generator_check_size(&gen, vertex_count) && built < count) {
        trf_profile *profile = &profiles[built];
        if (extrude.shapes) {
            trf_profile_from_shape(&gen, extrude.shapes, built, curve_segments, profile);
        } else {
            trf_profile_from_polygon(&gen, TRF_COUNT_OF(square), square, profile);
        }
        built++;
        trf_sweep_prepare(&gen, &sweep, profile);
        vertex_count +=
            trf_sweep_cap_vertex_count(profile) + trf_sweep_wall_vertex_count(&sweep, profile);
    }
    if (trf_generator_allocate(&gen, vertex_count, 0)) {
        trf_generator_keep_handles(&gen, &extrude.shapes, extrude.shape_count);
        trf_generator_keep_handle(&gen, &extrude.path);
        write_solids(&gen, &sweep, profiles, count);
    }
    for (uint32_t i = 0; i < built; i++) {
        trf_profile_free(ctx, &profiles[i]);
    }
    return trf_generator_finish(&gen, out_geometry);
}
