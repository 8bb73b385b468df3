/* Geometries that are stored as their generators' parameters. */
#ifndef TRF_SRC_IO_THREE_GENERATORS_H
#define TRF_SRC_IO_THREE_GENERATORS_H

#include <trefoil/geometry/parameters.h>

#include "geometry/geometry.h"
#include "io/three/three.h"

typedef trf_result trf_three_geometry_reader(trf_three *three, trf_json json,
                                             trf_geometry *out_geometry);

typedef struct trf_three_generator {
    const char *stem; /* of "<stem>Geometry"; NULL for a kind that no file can hold */
    const trf_field *(*fields)(void);
    trf_result (*create)(trf_context *ctx, const void *desc, trf_geometry *out_geometry);
    trf_three_geometry_reader *read;
} trf_three_generator;

#define TRF_THREE_GENERATOR_COUNT (TRF_GEOMETRY_WIREFRAME + 1)

/* By trf_geometry_kind. */
extern const trf_three_generator trf_three_generators[TRF_THREE_GENERATOR_COUNT];

/* Whether two geometries have the same positions, to the bit, and as many indices. */
bool trf_three_have_one_shape(const trf_geometry_data *a, const trf_geometry_data *b);

/* Those that are made of points, curves or other geometries; generator_table.c has the rest. */
trf_three_geometry_reader trf_three_read_lathe;
trf_three_geometry_reader trf_three_read_polyhedron;
trf_three_geometry_reader trf_three_read_edges;
trf_three_geometry_reader trf_three_read_wireframe;
trf_three_geometry_reader trf_three_read_tube;
trf_three_geometry_reader trf_three_read_shape;
trf_three_geometry_reader trf_three_read_extrude;

#endif
