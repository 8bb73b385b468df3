/* The regular solids. Their faces are in three.js's order, so that face numbers mean the same. */
#include "geometry/generators/polyhedron.h"

#define PHI 1.6180339887f /* the golden ratio */
#define RHO 0.6180339887f /* its reciprocal */

static trf_result create_solid(trf_context *ctx, trf_geometry_kind kind,
                               const trf_platonic_desc *desc, const trf_vec3 *corners,
                               const uint32_t *faces, uint32_t index_count,
                               trf_geometry *out_geometry)
{
    trf_platonic_desc solid = trf_platonic_desc_default();
    trf_generator gen = trf_generator_begin(ctx, kind, desc, sizeof solid, &solid);
    trf_polyhedron_desc polyhedron = {
        .radius = solid.radius,
        .detail = solid.detail,
        .index_count = index_count,
        .vertices = corners,
        .indices = faces,
    };
    trf_generator_build_polyhedron(&gen, &polyhedron);
    return trf_generator_finish(&gen, out_geometry);
}

void trf_platonic_desc_init(trf_platonic_desc *desc, uint32_t struct_size)
{
    static const trf_platonic_desc defaults = {.radius = 1};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_tetrahedron(trf_context *ctx, const trf_platonic_desc *desc,
                                           trf_geometry *out_geometry)
{
    static const trf_vec3 corners[] = {{1, 1, 1}, {-1, -1, 1}, {-1, 1, -1}, {1, -1, -1}};
    static const uint32_t faces[] = {2, 1, 0, 0, 3, 2, 1, 3, 0, 2, 3, 1};
    return create_solid(ctx, TRF_GEOMETRY_TETRAHEDRON, desc, corners, faces, TRF_COUNT_OF(faces),
                        out_geometry);
}

trf_result trf_geometry_create_octahedron(trf_context *ctx, const trf_platonic_desc *desc,
                                          trf_geometry *out_geometry)
{
    static const trf_vec3 corners[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                       {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    static const uint32_t faces[] = {0, 2, 4, 0, 4, 3, 0, 3, 5, 0, 5, 2,
                                     1, 2, 5, 1, 5, 3, 1, 3, 4, 1, 4, 2};
    return create_solid(ctx, TRF_GEOMETRY_OCTAHEDRON, desc, corners, faces, TRF_COUNT_OF(faces),
                        out_geometry);
}

trf_result trf_geometry_create_icosahedron(trf_context *ctx, const trf_platonic_desc *desc,
                                           trf_geometry *out_geometry)
{
    // Three golden rectangles, one in each plane of the axes.
    static const trf_vec3 corners[] = {
        {-1, PHI, 0},  {1, PHI, 0},  {-1, -PHI, 0}, {1, -PHI, 0}, {0, -1, PHI},  {0, 1, PHI},
        {0, -1, -PHI}, {0, 1, -PHI}, {PHI, 0, -1},  {PHI, 0, 1},  {-PHI, 0, -1}, {-PHI, 0, 1},
    };
    static const uint32_t faces[] = {
        0, 11, 5,  0, 5,  1, 0, 1, 7, 0, 7,  10, 0, 10, 11, 1, 5, 9, 5, 11,
        4, 11, 10, 2, 10, 7, 6, 7, 1, 8, 3,  9,  4, 3,  4,  2, 3, 2, 6, 3,
        6, 8,  3,  8, 9,  4, 9, 5, 2, 4, 11, 6,  2, 10, 8,  6, 7, 9, 8, 1,
    };
    return create_solid(ctx, TRF_GEOMETRY_ICOSAHEDRON, desc, corners, faces, TRF_COUNT_OF(faces),
                        out_geometry);
}

trf_result trf_geometry_create_dodecahedron(trf_context *ctx, const trf_platonic_desc *desc,
                                            trf_geometry *out_geometry)
{
    // A cube, and a rectangle in each plane of the axes.
    static const trf_vec3 corners[] = {
        {-1, -1, -1},   {-1, -1, 1},     {-1, 1, -1},     {-1, 1, 1},      {1, -1, -1},
        {1, -1, 1},     {1, 1, -1},      {1, 1, 1},       {0, -RHO, -PHI}, {0, -RHO, PHI},
        {0, RHO, -PHI}, {0, RHO, PHI},   {-RHO, -PHI, 0}, {-RHO, PHI, 0},  {RHO, -PHI, 0},
        {RHO, PHI, 0},  {-PHI, 0, -RHO}, {PHI, 0, -RHO},  {-PHI, 0, RHO},  {PHI, 0, RHO},
    };
    static const uint8_t pentagons[12][5] = {
        {3, 11, 7, 15, 13}, {7, 19, 17, 6, 15}, {17, 4, 8, 10, 6},  {8, 0, 16, 2, 10},
        {0, 12, 1, 18, 16}, {6, 10, 2, 13, 15}, {2, 16, 18, 3, 13}, {18, 1, 9, 11, 3},
        {4, 14, 12, 0, 8},  {11, 9, 5, 19, 7},  {19, 5, 14, 4, 17}, {1, 12, 14, 5, 9},
    };
    static const uint8_t fan[9] = {0, 1, 2, 0, 2, 3, 0, 3, 4};
    uint32_t faces[12 * 9];
    for (size_t i = 0; i < TRF_COUNT_OF(faces); i++) {
        faces[i] = pentagons[i / 9][fan[i % 9]];
    }
    return create_solid(ctx, TRF_GEOMETRY_DODECAHEDRON, desc, corners, faces, TRF_COUNT_OF(faces),
                        out_geometry);
}
