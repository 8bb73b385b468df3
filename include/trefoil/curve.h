/** @file Curves in the plane and in space, and what is made of them. */
#ifndef TRF_CURVE_H
#define TRF_CURVE_H

#include <trefoil/curve/curve.h>
#include <trefoil/curve/font.h>
#include <trefoil/curve/path.h>
#include <trefoil/curve/sample.h>
#include <trefoil/curve/shape.h>
#include <trefoil/curve/triangulate.h>

#endif
