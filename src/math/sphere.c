#include <trefoil/math/sphere.h>

#include <trefoil/math/box3.h>
#include <trefoil/math/mat4.h>

#include "math/wide.h"

static double distance(trf_vec3 a, trf_vec3 b)
{
    return wide_length(wide_between(a, b));
}

trf_sphere trf_sphere_from_points(uint32_t count, const trf_vec3 *points)
{
    trf_box3 box = trf_box3_from_points(count, points);
    if (trf_box3_is_empty(box)) {
        return trf_sphere_empty();
    }
    trf_vec3 center = trf_box3_center(box);
    double square = 0;
    for (uint32_t i = 0; i < count; i++) {
        square = wide_max(square, wide_square(wide_between(center, points[i])));
    }
    return (trf_sphere){center, narrow_up(sqrt(square))};
}

trf_sphere trf_sphere_expand(trf_sphere sphere, trf_vec3 point)
{
    return trf_sphere_union(sphere, (trf_sphere){point, 0});
}

trf_sphere trf_sphere_union(trf_sphere a, trf_sphere b)
{
    double apart = distance(a.center, b.center);
    if (trf_sphere_is_empty(b) || apart + b.radius <= a.radius) {
        return a;
    }
    if (trf_sphere_is_empty(a) || apart + a.radius <= b.radius) {
        return b;
    }
    double shift = (apart + b.radius - a.radius) / 2;
    trf_vec3 center =
        narrow(wide_add_scaled(widen(a.center), wide_between(a.center, b.center), shift / apart));
    double radius =
        wide_max(distance(center, a.center) + a.radius, distance(center, b.center) + b.radius);
    return (trf_sphere){center, narrow_up(radius)};
}

/* At least the most that m lengthens any vector (Gershgorin); without shear, the longest axis. */
static double max_stretch(const trf_mat4 *m)
{
    wide3 x = wide_column(m, 0), y = wide_column(m, 1), z = wide_column(m, 2);
    double xy = fabs(wide_dot(x, y)), yz = fabs(wide_dot(y, z)), zx = fabs(wide_dot(z, x));
    double square = wide_max(wide_square(x) + xy + zx, wide_square(y) + xy + yz);
    return sqrt(wide_max(square, wide_square(z) + yz + zx));
}

trf_sphere trf_sphere_transform(trf_sphere sphere, trf_mat4 m)
{
    if (trf_sphere_is_empty(sphere)) {
        return trf_sphere_empty();
    }
    return (trf_sphere){trf_mat4_transform_point(m, sphere.center),
                        (float)(sphere.radius * max_stretch(&m))};
}

trf_box3 trf_sphere_bounds(trf_sphere sphere)
{
    if (trf_sphere_is_empty(sphere)) {
        return trf_box3_empty();
    }
    return trf_box3_inflate((trf_box3){sphere.center, sphere.center}, sphere.radius);
}

bool trf_sphere_contains_point(trf_sphere sphere, trf_vec3 point)
{
    return distance(sphere.center, point) <= sphere.radius;
}

trf_vec3 trf_sphere_closest_point(trf_sphere sphere, trf_vec3 point)
{
    if (trf_sphere_contains_point(sphere, point)) {
        return point;
    }
    wide3 outward = wide_normalize(wide_between(sphere.center, point));
    return narrow(wide_add_scaled(widen(sphere.center), outward, sphere.radius));
}

float trf_sphere_distance_to_point(trf_sphere sphere, trf_vec3 point)
{
    if (trf_sphere_is_empty(sphere)) {
        return INFINITY;
    }
    return (float)(distance(sphere.center, point) - sphere.radius);
}
