/* Geometries that are stored as their generators' parameters. */
#ifndef TRF_SRC_IO_THREE_GENERATORS_H
#define TRF_SRC_IO_THREE_GENERATORS_H

#include "io/three/three.h"

typedef trf_result trf_three_geometry_reader(trf_three *three, trf_json json,
                                             trf_geometry *out_geometry);

/* Those that are made of points, curves or other geometries; geometries.c has the plain ones. */
trf_three_geometry_reader trf_three_read_lathe;
trf_three_geometry_reader trf_three_read_polyhedron;
trf_three_geometry_reader trf_three_read_edges;
trf_three_geometry_reader trf_three_read_wireframe;
trf_three_geometry_reader trf_three_read_tube;
trf_three_geometry_reader trf_three_read_shape;
trf_three_geometry_reader trf_three_read_extrude;

#endif
