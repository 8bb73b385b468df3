#include <trefoil/math/quat.h>

#include "math/wide.h"

static trf_quat unit_quat(wide3 v, double w)
{
    double length = sqrt(wide_square(v) + w * w);
    if (length == 0) {
        return trf_quat_identity();
    }
    double inverse = 1 / length;
    trf_vec3 unit = narrow(wide_scale(v, inverse));
    return (trf_quat){unit.x, unit.y, unit.z, (float)(w * inverse)};
}

static wide3 vector_part(trf_quat q)
{
    return (wide3){q.x, q.y, q.z};
}

trf_quat trf_quat_normalize(trf_quat q)
{
    return unit_quat(vector_part(q), q.w);
}

trf_quat trf_quat_from_axis_angle(trf_vec3 axis, float angle)
{
    double length = wide_length(widen(axis));
    if (length == 0) {
        return trf_quat_identity();
    }
    double sine, cosine;
    trf_sin_cos(0.5 * angle, &sine, &cosine);
    trf_vec3 v = narrow(wide_scale(widen(axis), sine / length));
    return (trf_quat){v.x, v.y, v.z, (float)cosine};
}

float trf_quat_to_axis_angle(trf_quat q, trf_vec3 *out_axis)
{
    double sine = wide_length(vector_part(q));
    if (sine == 0) {
        *out_axis = (trf_vec3){1, 0, 0};
        return 0;
    }
    *out_axis = narrow(wide_scale(vector_part(q), (q.w < 0 ? -1 : 1) / sine));
    return (float)(2 * trf_atan2(sine, fabsf(q.w)));
}

trf_quat trf_quat_from_unit_vectors(trf_vec3 from, trf_vec3 to)
{
    // Floats are only nearly of unit length, which matters when the two are nearly opposite.
    double lengths = sqrt(wide_square(widen(from)) * wide_square(widen(to)));
    double w = lengths + wide_dot(widen(from), widen(to));
    if (w < 1e-14 * lengths) {
        return unit_quat(widen(trf_vec3_perpendicular(from)), 0);
    }
    return unit_quat(wide_cross(widen(from), widen(to)), w);
}

trf_quat trf_quat_from_mat4(trf_mat4 m)
{
    wide3 x = wide_column(&m, 0), y = wide_column(&m, 1), z = wide_column(&m, 2);

    // Each case is the quaternion times one of its own components, chosen to be a large one.
    double trace = x.x + y.y + z.z;
    if (trace > 0) {
        return unit_quat((wide3){y.z - z.y, z.x - x.z, x.y - y.x}, 1 + trace);
    }
    if (x.x > y.y && x.x > z.z) {
        return unit_quat((wide3){1 + 2 * x.x - trace, x.y + y.x, z.x + x.z}, y.z - z.y);
    }
    if (y.y > z.z) {
        return unit_quat((wide3){x.y + y.x, 1 + 2 * y.y - trace, y.z + z.y}, z.x - x.z);
    }
    return unit_quat((wide3){z.x + x.z, y.z + z.y, 1 + 2 * z.z - trace}, x.y - y.x);
}

/* Of the angle between two quaternions as 4-vectors, each times the product of their lengths. */
typedef struct arc {
    double sine, cosine;
} arc;

/* The sine comes from conjugate(a) * b, as the cosine alone loses small angles. */
static arc arc_between(trf_quat a, trf_quat b)
{
    wide3 u = vector_part(a), v = vector_part(b);
    wide3 turn = wide_sub(wide_add_scaled(wide_scale(v, a.w), u, -b.w), wide_cross(u, v));
    return (arc){wide_length(turn), wide_dot(u, v) + (double)a.w * b.w};
}

float trf_quat_angle(trf_quat a, trf_quat b)
{
    arc between = arc_between(a, b);
    return (float)(2 * trf_atan2(between.sine, fabs(between.cosine)));
}

trf_quat trf_quat_slerp(trf_quat a, trf_quat b, float t)
{
    if (t == 1) {
        return b;
    }
    arc between = arc_between(a, b);
    if (t == 0 || between.sine == 0) {
        return a;
    }
    double sine, cosine;
    trf_sin_cos(t * trf_atan2(between.sine, fabs(between.cosine)), &sine, &cosine);

    // sin((1 - t) * angle) and sin(t * angle); normalizing stands in for dividing by sin(angle).
    double weight_a = between.sine * cosine - fabs(between.cosine) * sine;
    double weight_b = between.cosine < 0 ? -sine : sine;
    return unit_quat(
        wide_add_scaled(wide_scale(vector_part(a), weight_a), vector_part(b), weight_b),
        a.w * weight_a + b.w * weight_b);
}

trf_quat trf_quat_rotate_towards(trf_quat from, trf_quat to, float max_angle)
{
    float angle = trf_quat_angle(from, to);
    return angle == 0 || angle <= max_angle ? to : trf_quat_slerp(from, to, max_angle / angle);
}
