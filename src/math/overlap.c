#include <trefoil/math/overlap.h>

#include <trefoil/math/box3.h>
#include <trefoil/math/sphere.h>
#include <trefoil/math/triangle.h>

#include "math/closest.h"

static stroke axis_of(trf_capsule capsule)
{
    return stroke_between(capsule.start, capsule.end);
}

/* Whether balls around the two points meet. A negative radius is an empty shape. */
static bool balls_meet(point_pair centers, double first_radius, double second_radius)
{
    return first_radius >= 0 && second_radius >= 0 &&
           pair_distance(centers) <= first_radius + second_radius;
}

/* How far a box reaches along an axis, measured from origin. */
static double box_reach(trf_box3 box, trf_vec3 origin, wide3 axis)
{
    trf_vec3 corner = {axis.x > 0 ? box.max.x : box.min.x, axis.y > 0 ? box.max.y : box.min.y,
                       axis.z > 0 ? box.max.z : box.min.z};
    return wide_dot(wide_between(origin, corner), axis);
}

bool trf_box3_intersects_box(trf_box3 a, trf_box3 b)
{
    return !trf_box3_is_empty(trf_box3_intersection(a, b));
}

bool trf_box3_intersects_sphere(trf_box3 box, trf_sphere sphere)
{
    return !trf_box3_is_empty(box) &&
           trf_sphere_contains_point(sphere, trf_box3_closest_point(box, sphere.center));
}

bool trf_box3_intersects_capsule(trf_box3 box, trf_capsule capsule)
{
    return !trf_box3_is_empty(box) &&
           balls_meet(trf_closest_segment_box(axis_of(capsule), box), capsule.radius, 0);
}

static bool axis_separates(wide3 axis, trf_box3 box, trf_triangle triangle)
{
    double b = wide_dot(wide_between(triangle.a, triangle.b), axis);
    double c = wide_dot(wide_between(triangle.a, triangle.c), axis);
    return box_reach(box, triangle.a, axis) < wide_min(0, wide_min(b, c)) ||
           -box_reach(box, triangle.a, wide_scale(axis, -1)) > wide_max(0, wide_max(b, c));
}

bool trf_box3_intersects_triangle(trf_box3 box, trf_triangle triangle)
{
    // Convex shapes are apart just when a face's normal, or that of two edges, separates them.
    if (!trf_box3_intersects_box(box, trf_triangle_bounds(triangle)) ||
        axis_separates(wide_triangle_normal(triangle), box, triangle)) {
        return false;
    }
    const wide3 edges[3] = {wide_between(triangle.a, triangle.b),
                            wide_between(triangle.b, triangle.c),
                            wide_between(triangle.c, triangle.a)};
    for (int i = 0; i < 3; i++) {
        wide3 edge = edges[i];
        if (axis_separates((wide3){0, -edge.z, edge.y}, box, triangle) ||
            axis_separates((wide3){edge.z, 0, -edge.x}, box, triangle) ||
            axis_separates((wide3){-edge.y, edge.x, 0}, box, triangle)) {
            return false;
        }
    }
    return true;
}

bool trf_box3_intersects_plane(trf_box3 box, trf_plane plane)
{
    const trf_vec3 origin = {0, 0, 0};
    wide3 normal = widen(plane.normal);
    return !trf_box3_is_empty(box) && box_reach(box, origin, normal) >= -plane.constant &&
           box_reach(box, origin, wide_scale(normal, -1)) >= plane.constant;
}

bool trf_sphere_intersects_sphere(trf_sphere a, trf_sphere b)
{
    return balls_meet((point_pair){widen(a.center), widen(b.center)}, a.radius, b.radius);
}

bool trf_sphere_intersects_capsule(trf_sphere sphere, trf_capsule capsule)
{
    return balls_meet(closest_stroke_point(axis_of(capsule), widen(sphere.center)), capsule.radius,
                      sphere.radius);
}

bool trf_sphere_intersects_triangle(trf_sphere sphere, trf_triangle triangle)
{
    return balls_meet(trf_closest_point_triangle(widen(sphere.center), triangle), sphere.radius, 0);
}

bool trf_sphere_intersects_plane(trf_sphere sphere, trf_plane plane)
{
    return fabs(wide_plane_distance(plane, sphere.center)) <= sphere.radius;
}

bool trf_capsule_intersects_capsule(trf_capsule a, trf_capsule b)
{
    return balls_meet(trf_closest_strokes(axis_of(a), axis_of(b)), a.radius, b.radius);
}

bool trf_capsule_intersects_triangle(trf_capsule capsule, trf_triangle triangle)
{
    return balls_meet(trf_closest_segment_triangle(axis_of(capsule), triangle), capsule.radius, 0);
}

bool trf_capsule_intersects_plane(trf_capsule capsule, trf_plane plane)
{
    double start = wide_plane_distance(plane, capsule.start);
    double end = wide_plane_distance(plane, capsule.end);
    return capsule.radius >= 0 && wide_min(start, end) <= capsule.radius &&
           wide_max(start, end) >= -capsule.radius;
}
