#include "shapes.h"

#include <trefoil/curve.h>

#include <string.h>

#define MAX_LATHE_INDICES 2048
#define ARCH_SEGMENTS     10
#define ISLAND_SIDES      26

typedef trf_vec3 warp(trf_vec3 point);

float scatter(trf_vec3 point)
{
    // Rounded, so that the two sides of a seam agree.
    uint32_t bits = (uint32_t)lroundf(point.x * 97) * 0x9e3779b1U +
                    (uint32_t)lroundf(point.y * 97) * 0x85ebca6bU +
                    (uint32_t)lroundf(point.z * 97) * 0xc2b2ae35U;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 13) * 0x297a2d39U;
    return (float)(bits >> 16) / 32768 - 1;
}

static trf_result deform(trf_context *ctx, trf_geometry geometry, warp *move)
{
    uint32_t count = trf_geometry_get_vertex_count(ctx, geometry);
    float *values;
    CHECKED(trf_geometry_edit_attribute(ctx, geometry, TRF_ATTRIBUTE_POSITION, 0, count, &values));
    trf_vec3 *points = (trf_vec3 *)values;
    for (uint32_t i = 0; i < count; i++) {
        points[i] = move(points[i]);
    }
    return TRF_OK;
}

/* Deforms a geometry, and replaces it by one that shows each facet. */
static trf_result chisel(trf_context *ctx, trf_geometry *geometry, warp *move)
{
    trf_geometry smooth = *geometry;
    CHECKED(deform(ctx, smooth, move));
    CHECKED(trf_geometry_to_flat_normals(ctx, smooth, geometry));
    trf_geometry_release(ctx, smooth);
    return TRF_OK;
}

static trf_vec3 roughen(trf_vec3 point)
{
    float swell = 1 + 0.11F * scatter(point);
    return trf_vec3_make(point.x * swell, point.y, point.z * swell);
}

/* An island's bays and headlands. */
static trf_vec3 carve_coast(trf_vec3 point)
{
    double angle = trf_atan2(point.x, point.z);
    float swell = (float)(1 + 0.035 * trf_sin(3 * angle + 4) + 0.03 * trf_sin(7 * angle));
    return trf_vec3_make(point.x * swell, point.y, point.z * swell);
}

static trf_vec3 carve_crag(trf_vec3 point)
{
    if (point.y < 0) {
        point = roughen(point);
        point.y += 0.05F * scatter(point);
    }
    return carve_coast(point);
}

static trf_vec3 square_off(trf_vec3 point)
{
    trf_vec3 squares = trf_vec3_make(point.x * point.x, point.y * point.y, point.z * point.z);
    return trf_vec3_scale(point, 0.5F / sqrtf(trf_vec3_length(squares)));
}

/* A lathe makes triangles of no area at the axis and at a crease, which collision would warn of. */
static trf_result drop_slivers(trf_context *ctx, trf_geometry geometry)
{
    uint32_t kept[MAX_LATHE_INDICES], kept_count = 0, count;
    const uint32_t *indices = trf_geometry_get_indices(ctx, geometry, &count);
    const trf_vec3 *points =
        (const trf_vec3 *)trf_geometry_get_attribute(ctx, geometry, TRF_ATTRIBUTE_POSITION, NULL);
    if (count > MAX_LATHE_INDICES) {
        return TRF_ERROR_LIMIT;
    }
    for (const uint32_t *corners = indices; corners < indices + count; corners += 3) {
        trf_triangle face = {points[corners[0]], points[corners[1]], points[corners[2]]};
        if (trf_triangle_area(face) > 0) {
            memcpy(kept + kept_count, corners, 3 * sizeof *corners);
            kept_count += 3;
        }
    }
    return trf_geometry_set_indices(ctx, geometry, TRF_INDEX_UINT32, kept_count, kept);
}

static trf_result turn_profile(trf_context *ctx, uint32_t sides, const trf_vec2 *profile,
                               size_t count, trf_geometry *out)
{
    trf_lathe_desc lathe = trf_lathe_desc_default();
    lathe.segments = sides;
    lathe.points = profile;
    lathe.point_count = (uint32_t)count;
    CHECKED(trf_geometry_create_lathe(ctx, &lathe, out));
    return drop_slivers(ctx, *out);
}

static trf_result extrude(trf_context *ctx, const trf_vec2 *outline, size_t count,
                          trf_geometry *out)
{
    trf_shape face;
    CHECKED(trf_shape_create_polygon(ctx, (uint32_t)count, outline, &face));
    trf_extrude_desc desc = trf_extrude_desc_default();
    desc.bevel_enabled = false;
    desc.shape_count = 1;
    desc.shapes = &face;
    CHECKED(trf_geometry_create_extrude(ctx, &desc, out));
    trf_shape_release(ctx, face);
    return trf_geometry_transform(ctx, *out, trf_mat4_from_translation((trf_vec3){0, 0, -0.5F}));
}

static trf_result create_box(trf_context *ctx, trf_geometry *out)
{
    CHECKED(trf_geometry_create_box(ctx, NULL, out));
    return trf_geometry_transform(ctx, *out, trf_mat4_from_translation((trf_vec3){0, 0.5F, 0}));
}

static trf_result create_wedge(trf_context *ctx, trf_geometry *out)
{
    static const trf_vec2 side[] = {{-0.5F, 0}, {0.5F, 0}, {-0.5F, 1}};
    CHECKED(extrude(ctx, side, COUNT_OF(side), out));
    return trf_geometry_transform(
        ctx, *out,
        trf_mat4_from_basis((trf_vec3){0, 0, -1}, (trf_vec3){0, 1, 0}, (trf_vec3){1, 0, 0}));
}

static trf_result create_arch(trf_context *ctx, trf_geometry *out)
{
    const float span = 0.35F, spring = 0.5F;
    trf_vec2 outline[7 + ARCH_SEGMENTS] = {{span, 0},  {0.5F, 0},  {0.5F, 1},
                                           {-0.5F, 1}, {-0.5F, 0}, {-span, 0}};
    for (int i = 0; i <= ARCH_SEGMENTS; i++) {
        trf_vec2 spoke = trf_vec2_rotate((trf_vec2){-span, 0}, -TRF_PI * (float)i / ARCH_SEGMENTS);
        outline[6 + i] = trf_vec2_make(spoke.x, spring + spoke.y);
    }
    return extrude(ctx, outline, COUNT_OF(outline), out);
}

static trf_result create_cylinder(trf_context *ctx, uint32_t sides, uint32_t rings, float middle,
                                  trf_geometry *out)
{
    trf_cylinder_desc desc = trf_cylinder_desc_default();
    desc.radius_top = desc.radius_bottom = 0.5F;
    desc.radial_segments = sides;
    desc.height_segments = rings;
    CHECKED(trf_geometry_create_cylinder(ctx, &desc, out));
    return trf_geometry_transform(ctx, *out, trf_mat4_from_translation((trf_vec3){0, middle, 0}));
}

static trf_result create_ball(trf_context *ctx, uint32_t sides, trf_geometry *out)
{
    trf_sphere_desc desc = trf_sphere_desc_default();
    desc.radius = 0.5F;
    desc.width_segments = sides;
    desc.height_segments = sides * 2 / 3;
    return trf_geometry_create_sphere(ctx, &desc, out);
}

static trf_result create_faceted(trf_context *ctx, shape kind, trf_geometry *out)
{
    static const trf_vec2 cypress[] = {{0, 0},         {0.42F, 0.1F},  {0.5F, 0.3F},
                                       {0.38F, 0.58F}, {0.18F, 0.84F}, {0, 1}};
    static const trf_vec2 turf[] = {{0.46F, -1}, {0.5F, -0.9F}, {0.5F, -0.3F}, {0.485F, 0},
                                    {0.38F, 0},  {0.26F, 0},    {0.13F, 0},    {0, 0}};
    static const trf_vec2 crag[] = {{0, -1},         {0.12F, -0.8F},  {0.24F, -0.62F},
                                    {0.36F, -0.38F}, {0.44F, -0.16F}, {0.48F, 0}};
    if (kind == CYPRESS) {
        CHECKED(turn_profile(ctx, 7, cypress, COUNT_OF(cypress), out));
        return chisel(ctx, out, roughen);
    }
    if (kind == TURF) {
        CHECKED(turn_profile(ctx, ISLAND_SIDES, turf, COUNT_OF(turf), out));
        return chisel(ctx, out, carve_coast);
    }
    if (kind == CRAG) {
        CHECKED(turn_profile(ctx, ISLAND_SIDES, crag, COUNT_OF(crag), out));
        return chisel(ctx, out, carve_crag);
    }
    trf_platonic_desc solid = trf_platonic_desc_default();
    solid.radius = 0.5F;
    solid.detail = kind == BOULDER;
    CHECKED(trf_geometry_create_icosahedron(ctx, &solid, out));
    return chisel(ctx, out, roughen);
}

trf_result create_shape(trf_context *ctx, shape kind, trf_geometry *out)
{
    static const trf_vec2 dome[] = {{0, 0},         {0.46F, 0},     {0.46F, 0},
                                    {0.5F, 0.17F},  {0.46F, 0.38F}, {0.34F, 0.58F},
                                    {0.16F, 0.74F}, {0.05F, 0.86F}, {0, 1}};
    switch (kind) {
    case BOX:
        return create_box(ctx, out);
    case WEDGE:
        return create_wedge(ctx, out);
    case ARCH:
        return create_arch(ctx, out);
    case DRUM:
        return create_cylinder(ctx, 32, 1, 0.5F, out);
    case POST:
        return create_cylinder(ctx, 10, 1, 0.5F, out);
    case LIMB:
        return create_cylinder(ctx, 8, 8, -0.5F, out);
    case DOME:
        return turn_profile(ctx, 16, dome, COUNT_OF(dome), out);
    case BALL:
        return create_ball(ctx, 12, out);
    case PEBBLE:
        CHECKED(create_ball(ctx, 18, out));
        CHECKED(deform(ctx, *out, square_off));
        return trf_geometry_compute_smooth_normals(ctx, *out);
    default:
        return create_faceted(ctx, kind, out);
    }
}
