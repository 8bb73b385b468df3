/* The part of the polyhedron that the regular solids use too. */
#ifndef TRF_SRC_GEOMETRY_GENERATORS_POLYHEDRON_H
#define TRF_SRC_GEOMETRY_GENERATORS_POLYHEDRON_H

#include <trefoil/geometry/polyhedron.h>

#include "geometry/generators/generator.h"

/* Checks the radius and the detail, allocates and fills in. The arrays must be sound. */
void trf_generator_build_polyhedron(trf_generator *gen, const trf_polyhedron_desc *polyhedron);

#endif
