/* The triangles of a sweep. Each position comes from place() alone, so that edges match exactly. */
#include "geometry/generators/extrude/sweep.h"

#include <float.h>
#include <math.h>

static trf_vec3 turn(const trf_curve_frame *frame, trf_vec2 v)
{
    return trf_vec3_add_scaled(trf_vec3_scale(frame->normal, v.x), frame->binormal, v.y);
}

static trf_vec3 place(const trf_sweep *sweep, const trf_profile *profile, uint32_t corner,
                      uint32_t ring)
{
    trf_vec2 point = profile->region.corners.items[corner].point;
    if (sweep->frames) {
        return trf_vec3_add(sweep->frames[ring].position, turn(&sweep->frames[ring], point));
    }
    if (sweep->bevelled) {
        trf_vec2 wall = trf_vec2_add_scaled(point, profile->miters[corner], sweep->wall_offset);
        point = trf_vec2_lerp(profile->cap_points[corner], wall, sweep->rings[ring].spread);
    }
    return trf_round_to_vec3(point.x, point.y, sweep->rings[ring].z);
}

static void write_vertex(trf_soup *soup, trf_vec3 position, trf_vec3 normal, float u, float v)
{
    *soup->positions++ = position;
    *soup->normals++ = normal;
    *soup->uvs++ = (trf_vec2){u, v};
}

static void write_cap(const trf_sweep *sweep, const trf_profile *profile, bool front,
                      trf_soup *soup)
{
    uint32_t ring = front ? sweep->ring_count - 1 : 0;
    trf_vec3 normal = sweep->frames ? sweep->frames[ring].tangent : (trf_vec3){0, 0, 1};
    normal = front ? normal : trf_vec3_sub((trf_vec3){0, 0, 0}, normal);
    const uint32_t *indices = profile->region.indices.items;
    for (uint32_t first = 0; first < profile->region.indices.count; first += 3) {
        for (uint32_t i = 0; i < 3; i++) {
            trf_vec3 position = place(sweep, profile, indices[first + (front ? i : 2 - i)], ring);
            write_vertex(soup, position, normal, position.x, position.y);
        }
    }
}

void trf_sweep_write_caps(const trf_sweep *sweep, const trf_profile *profile, trf_soup *soup)
{
    write_cap(sweep, profile, false, soup);
    write_cap(sweep, profile, true, soup);
}

/* False for a triangle with no area. */
static bool find_normal(trf_vec3 a, trf_vec3 b, trf_vec3 c, trf_vec3 *normal)
{
    double ux = (double)b.x - a.x, uy = (double)b.y - a.y, uz = (double)b.z - a.z;
    double vx = (double)c.x - a.x, vy = (double)c.y - a.y, vz = (double)c.z - a.z;
    double x = uy * vz - uz * vy, y = uz * vx - ux * vz, z = ux * vy - uy * vx;
    double squared = x * x + y * y + z * z;
    if (!(squared > 0)) {
        return false;
    }
    double scale = 1 / sqrt(squared);
    *normal = trf_round_to_vec3(x * scale, y * scale, z * scale);
    return true;
}

static void write_wall_triangle(trf_soup *soup, const trf_vec3 corners[3], bool u_is_x,
                                trf_vec3 spare_normal)
{
    trf_vec3 normal = spare_normal;
    (void)find_normal(corners[0], corners[1], corners[2], &normal);
    for (int i = 0; i < 3; i++) {
        trf_vec3 at = corners[i];
        write_vertex(soup, at, normal, u_is_x ? at.x : at.y, 1 - at.z);
    }
}

/*
 * Whether a wall's u follows x. At exactly 45 degrees it follows y; and so it does within rounding
 * of that, or else the bands of one bevel would each choose by chance.
 */
static bool runs_along_x(trf_vec3 a, trf_vec3 b)
{
    float rounding = 4 * FLT_EPSILON * (fabsf(a.x) + fabsf(a.y) + fabsf(b.x) + fabsf(b.y));
    return fabsf(a.y - b.y) + rounding < fabsf(a.x - b.x);
}

/* The quads that an edge sweeps out, given the places of its start and its end in each ring. */
static void write_strip(const trf_sweep *sweep, const trf_vec3 *starts, const trf_vec3 *ends,
                        trf_vec2 outward, trf_soup *soup)
{
    for (uint32_t ring = 0; ring + 1 < sweep->ring_count; ring++) {
        trf_vec3 a = ends[ring], b = starts[ring], c = starts[ring + 1], d = ends[ring + 1];
        trf_vec3 spare_normal = sweep->frames ? turn(&sweep->frames[ring], outward)
                                              : (trf_vec3){outward.x, outward.y, 0};
        bool u_is_x = runs_along_x(a, b);
        write_wall_triangle(soup, (trf_vec3[]){a, b, d}, u_is_x, spare_normal);
        write_wall_triangle(soup, (trf_vec3[]){b, c, d}, u_is_x, spare_normal);
        if (soup->u_is_x) {
            *soup->u_is_x++ = u_is_x;
        }
    }
}

static void place_column(const trf_sweep *sweep, const trf_profile *profile, uint32_t corner,
                         trf_vec3 *column)
{
    for (uint32_t ring = 0; ring < sweep->ring_count; ring++) {
        column[ring] = place(sweep, profile, corner, ring);
    }
}

void trf_sweep_write_walls(const trf_sweep *sweep, const trf_profile *profile, trf_soup *soup)
{
    const trf_corner *corners = profile->region.corners.items;
    trf_vec3 *starts = sweep->columns, *ends = sweep->columns + sweep->ring_count;
    for (uint32_t number = 0; number < profile->region.loops.count; number++) {
        trf_loop loop = profile->region.loops.items[number];
        uint32_t start = loop.first + loop.count - 1;
        place_column(sweep, profile, start, starts);
        for (uint32_t end = loop.first; end < loop.first + loop.count; start = end++) {
            place_column(sweep, profile, end, ends);
            trf_vec2 along = trf_vec2_sub(corners[end].point, corners[start].point);
            write_strip(sweep, starts, ends, trf_vec2_normalize((trf_vec2){-along.y, along.x}),
                        soup);
            trf_vec3 *spare = starts;
            starts = ends;
            ends = spare;
        }
    }
}
