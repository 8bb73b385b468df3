/** @file Vertex data, and the generators and tools that make it. */
#ifndef TRF_GEOMETRY_H
#define TRF_GEOMETRY_H

#include <trefoil/geometry/geometry.h>
#include <trefoil/geometry/morph.h>

#endif
