#include "math/records.h"

static void expect_hit(oracle *f, bool hit, trf_ray ray, float t)
{
    expect(f, float, hit);
    if (hit) {
        expect(f, trf_vec3, trf_ray_at(ray, t));
    }
}

static void check_ray_sphere(oracle *f)
{
    trf_ray ray = oracle_read(f, trf_ray);
    float t = 0;
    bool hit = trf_ray_intersect_sphere(ray, oracle_read(f, trf_sphere), &t);
    expect_hit(f, hit, ray, t);
}

static void check_ray_box(oracle *f)
{
    trf_ray ray = oracle_read(f, trf_ray);
    float t = 0;
    bool hit = trf_ray_intersect_box(ray, oracle_read(f, trf_box3), &t);
    expect_hit(f, hit, ray, t);
}

static void check_ray_plane(oracle *f)
{
    trf_ray ray = oracle_read(f, trf_ray);
    float t = 0;
    bool hit = trf_ray_intersect_plane(ray, oracle_read(f, trf_plane), &t);
    expect_hit(f, hit, ray, t);
}

static void check_line_plane(oracle *f)
{
    trf_ray line = oracle_read(f, trf_ray);
    float t = 0;
    bool hit = trf_line_intersect_plane(line, oracle_read(f, trf_plane), &t);
    expect_hit(f, hit, line, t);
}

static void check_ray_triangle(oracle *f)
{
    trf_ray ray = oracle_read(f, trf_ray);
    trf_triangle triangle = oracle_read(f, trf_triangle);
    float t = 0;
    bool hit = trf_ray_intersect_triangle(ray, triangle, oracle_int(f), &t);
    expect_hit(f, hit, ray, t);
}

static void check_ray_point(oracle *f)
{
    trf_ray ray = oracle_read(f, trf_ray);
    trf_vec3 point = oracle_read(f, trf_vec3);
    expect(f, float, trf_ray_distance_to_point(ray, point));
    expect(f, trf_vec3, trf_ray_closest_point(ray, point));
}

static void check_ray_segment(oracle *f)
{
    trf_ray ray = oracle_read(f, trf_ray);
    trf_segment segment = oracle_read(f, trf_segment), gap;
    expect(f, float, trf_ray_distance_to_segment(ray, segment, &gap.start, &gap.end));
    expect(f, trf_segment, gap);
}

static void check_segment(oracle *f)
{
    trf_segment a = oracle_read(f, trf_segment), b = oracle_read(f, trf_segment), gap;
    trf_vec3 point = oracle_read(f, trf_vec3);
    expect(f, float, trf_segment_distance_to_segment(a, b, &gap.start, &gap.end));
    expect(f, trf_segment, gap);
    expect(f, float, trf_segment_closest_t(a, point));
    expect(f, trf_vec3, trf_segment_closest_point(a, point));
}

static void check_triangle(oracle *f)
{
    trf_triangle triangle = oracle_read(f, trf_triangle);
    trf_vec3 point = oracle_read(f, trf_vec3), weights;
    trf_plane plane = trf_plane_from_points(triangle.a, triangle.b, triangle.c);
    trf_triangle_barycentric(triangle, point, &weights);
    expect(f, float, trf_triangle_area(triangle));
    expect(f, trf_vec3, trf_triangle_normal(triangle));
    expect(f, trf_vec3, weights);
    expect(f, trf_vec3, trf_triangle_closest_point(triangle, point));
    expect(f, trf_plane, plane);
    expect(f, float, trf_plane_distance_to_point(plane, point));
    expect(f, trf_vec3, trf_plane_closest_point(plane, point));
}

static void check_box(oracle *f)
{
    trf_box3 box = oracle_read(f, trf_box3);
    trf_vec3 point = oracle_read(f, trf_vec3);
    expect(f, trf_vec3, trf_box3_center(box));
    expect(f, trf_vec3, trf_box3_size(box));
    expect(f, trf_sphere, trf_box3_bounding_sphere(box));
    expect(f, float, trf_box3_distance_to_point(box, point));
}

static void check_sphere(oracle *f)
{
    trf_sphere a = oracle_read(f, trf_sphere), b = oracle_read(f, trf_sphere);
    trf_vec3 points[3];
    oracle_floats(f, points, 9);
    expect(f, trf_sphere, trf_sphere_union(a, b));
    expect(f, trf_sphere, trf_sphere_expand(a, points[0]));
    expect(f, trf_sphere, trf_sphere_from_points(3, points));
    expect(f, trf_vec3, trf_sphere_closest_point(a, points[0]));
    expect(f, float, trf_sphere_distance_to_point(a, points[0]));
}

static void check_move_ray(oracle *f)
{
    trf_mat4 m = oracle_read(f, trf_mat4);
    trf_ray ray = oracle_read(f, trf_ray);
    expect(f, trf_ray, trf_ray_transform(ray, m));
}

static void check_move_box(oracle *f)
{
    trf_mat4 m = oracle_read(f, trf_mat4);
    trf_box3 box = oracle_read(f, trf_box3);
    expect(f, trf_box3, trf_box3_transform(box, m));
}

static void check_move_sphere(oracle *f)
{
    trf_mat4 m = oracle_read(f, trf_mat4);
    trf_sphere sphere = oracle_read(f, trf_sphere);
    expect(f, trf_sphere, trf_sphere_transform(sphere, m));
}

static void check_move_plane(oracle *f)
{
    trf_mat4 m = oracle_read(f, trf_mat4);
    trf_plane plane = oracle_read(f, trf_plane);
    expect(f, trf_plane, trf_plane_transform(plane, m));
}

static void check_overlap(oracle *f)
{
    trf_box3 box = oracle_read(f, trf_box3), other_box = oracle_read(f, trf_box3);
    trf_sphere sphere = oracle_read(f, trf_sphere), other_sphere = oracle_read(f, trf_sphere);
    trf_plane plane = oracle_read(f, trf_plane);
    trf_triangle triangle = oracle_read(f, trf_triangle);
    expect(f, float, trf_box3_intersects_box(box, other_box));
    expect(f, float, trf_box3_intersects_sphere(box, sphere));
    expect(f, float, trf_box3_intersects_plane(box, plane));
    expect(f, float, trf_box3_intersects_triangle(box, triangle));
    expect(f, float, trf_sphere_intersects_sphere(sphere, other_sphere));
    expect(f, float, trf_sphere_intersects_plane(sphere, plane));
}

static void check_frustum(oracle *f)
{
    trf_mat4 m = oracle_read(f, trf_mat4);
    expect(f, trf_frustum, trf_frustum_from_matrix(m));
}

static void check_cull(oracle *f)
{
    trf_frustum frustum = trf_frustum_from_matrix(oracle_read(f, trf_mat4));
    while (oracle_has_more(f)) {
        trf_vec3 point = oracle_read(f, trf_vec3);
        trf_sphere sphere = oracle_read(f, trf_sphere);
        trf_box3 box = oracle_read(f, trf_box3);
        expect(f, float, trf_frustum_contains_point(frustum, point));
        expect(f, float, trf_frustum_intersects_sphere(frustum, sphere));
        expect(f, float, trf_frustum_intersects_box(frustum, box));
    }
}

const record_check shape_checks[] = {
    {"ray-sphere", check_ray_sphere},
    {"ray-box", check_ray_box},
    {"ray-plane", check_ray_plane},
    {"line-plane", check_line_plane},
    {"ray-triangle", check_ray_triangle},
    {"ray-point", check_ray_point},
    {"ray-segment", check_ray_segment},
    {"segment", check_segment},
    {"triangle", check_triangle},
    {"box", check_box},
    {"sphere", check_sphere},
    {"move-ray", check_move_ray},
    {"move-box", check_move_box},
    {"move-sphere", check_move_sphere},
    {"move-plane", check_move_plane},
    {"overlap", check_overlap},
    {"frustum", check_frustum},
    {"cull", check_cull},
    {NULL, NULL},
};
