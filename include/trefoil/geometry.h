/** @file Vertex data, and the generators and tools that make it. */
#ifndef TRF_GEOMETRY_H
#define TRF_GEOMETRY_H

#include <trefoil/geometry/box.h>
#include <trefoil/geometry/edges.h>
#include <trefoil/geometry/extrude.h>
#include <trefoil/geometry/flat.h>
#include <trefoil/geometry/geometry.h>
#include <trefoil/geometry/morph.h>
#include <trefoil/geometry/parameters.h>
#include <trefoil/geometry/parametric.h>
#include <trefoil/geometry/polyhedron.h>
#include <trefoil/geometry/round.h>
#include <trefoil/geometry/text.h>
#include <trefoil/geometry/tools.h>
#include <trefoil/geometry/torus.h>
#include <trefoil/geometry/tube.h>

#endif
