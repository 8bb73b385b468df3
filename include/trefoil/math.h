/** @file Vectors, rotations, matrices, colours and shapes. Every function is pure. */
#ifndef TRF_MATH_H
#define TRF_MATH_H

#include <trefoil/math/box3.h>
#include <trefoil/math/capsule.h>
#include <trefoil/math/color.h>
#include <trefoil/math/euler.h>
#include <trefoil/math/frustum.h>
#include <trefoil/math/mat3.h>
#include <trefoil/math/mat4.h>
#include <trefoil/math/overlap.h>
#include <trefoil/math/plane.h>
#include <trefoil/math/projection.h>
#include <trefoil/math/quat.h>
#include <trefoil/math/ray.h>
#include <trefoil/math/scalar.h>
#include <trefoil/math/segment.h>
#include <trefoil/math/sphere.h>
#include <trefoil/math/transform.h>
#include <trefoil/math/triangle.h>
#include <trefoil/math/types.h>
#include <trefoil/math/vec2.h>
#include <trefoil/math/vec3.h>
#include <trefoil/math/vec4.h>

#endif
