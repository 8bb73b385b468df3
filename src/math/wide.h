/*
 * Vectors of doubles, for the insides of float functions. A product of two floats is exact in a
 * double and a product of six cannot overflow, so queries need no epsilons or rescaling.
 */
#ifndef MATH_WIDE_H
#define MATH_WIDE_H

#include <float.h>
#include <math.h>

#include <trefoil/math/types.h>

typedef struct wide3 {
    double x, y, z;
} wide3;

static inline wide3 widen(trf_vec3 v)
{
    return (wide3){v.x, v.y, v.z};
}

static inline trf_vec3 narrow(wide3 v)
{
    return (trf_vec3){(float)v.x, (float)v.y, (float)v.z};
}

/* Rounds up, so that a bound still holds the points that it was measured from. */
static inline float narrow_up(double value)
{
    float rounded = (float)value;
    return rounded < value ? nextafterf(rounded, INFINITY) : rounded;
}

static inline wide3 wide_column(const trf_mat4 *m, int column)
{
    return (wide3){m->m[4 * column], m->m[4 * column + 1], m->m[4 * column + 2]};
}

static inline double wide_component(wide3 v, int axis)
{
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline wide3 wide_sub(wide3 a, wide3 b)
{
    return (wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline wide3 wide_between(trf_vec3 from, trf_vec3 to)
{
    return wide_sub(widen(to), widen(from));
}

static inline wide3 wide_scale(wide3 v, double factor)
{
    return (wide3){v.x * factor, v.y * factor, v.z * factor};
}

static inline wide3 wide_add_scaled(wide3 a, wide3 b, double factor)
{
    return (wide3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline double wide_dot(wide3 a, wide3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* The most that wide_dot() can be off by, if its arguments were each rounded once. */
static inline double wide_dot_error(wide3 a, wide3 b)
{
    return 4 * DBL_EPSILON * (fabs(a.x * b.x) + fabs(a.y * b.y) + fabs(a.z * b.z));
}

static inline wide3 wide_cross(wide3 a, wide3 b)
{
    return (wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double wide_square(wide3 v)
{
    return wide_dot(v, v);
}

static inline double wide_length(wide3 v)
{
    return sqrt(wide_square(v));
}

/* Zero stays zero. */
static inline wide3 wide_normalize(wide3 v)
{
    double length = wide_length(v);
    return length > 0 ? wide_scale(v, 1 / length) : v;
}

/* The multiple of onto that is nearest to v; 0 if onto is zero. */
static inline double wide_projection(wide3 v, wide3 onto)
{
    double square = wide_square(onto);
    return square > 0 ? wide_dot(v, onto) / square : 0;
}

/* As long as twice the area. */
static inline wide3 wide_triangle_normal(trf_triangle triangle)
{
    return wide_cross(wide_between(triangle.a, triangle.b), wide_between(triangle.a, triangle.c));
}

static inline double wide_plane_distance(trf_plane plane, trf_vec3 point)
{
    return wide_dot(widen(plane.normal), widen(point)) + plane.constant;
}

/* Unlike fmin() and fmax(), these inline, and treat -0 alike on every platform. NaN in b gives a.
 */
static inline double wide_min(double a, double b)
{
    return b < a ? b : a;
}

static inline double wide_max(double a, double b)
{
    return b > a ? b : a;
}

static inline double wide_clamp(double value, double low, double high)
{
    return wide_min(wide_max(low, value), high);
}

#endif
