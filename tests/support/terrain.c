#include "support/terrain.h"

#include <trefoil/geometry.h>

#include <stdlib.h>

trf_node add_triangles(trf_context *ctx, trf_node parent, const trf_triangle *triangles,
                       uint32_t count)
{
    trf_geometry_desc desc = trf_geometry_desc_default();
    desc.vertex_count = 3 * count;
    desc.positions = (const float *)triangles;
    trf_geometry geometry;
    trf_material material;
    trf_node mesh;
    assert_ok(trf_geometry_create(ctx, &desc, &geometry));
    assert_ok(trf_material_create(ctx, NULL, &material));
    assert_ok(trf_mesh_create(ctx, parent, geometry, material, &mesh));
    trf_geometry_release(ctx, geometry);
    trf_material_release(ctx, material);
    return mesh;
}

trf_node add_sheet(trf_context *ctx, trf_node parent, trf_vec3 corner, trf_vec3 side,
                   trf_vec3 other_side, uint32_t cuts)
{
    trf_triangle *triangles = calloc((size_t)2 * cuts * cuts, sizeof *triangles);
    for (size_t cell = 0; cell < (size_t)cuts * cuts; cell++) {
        trf_vec3 at[4];
        for (size_t i = 0; i < 4; i++) {
            size_t column = cell % cuts + i % 2, row = cell / cuts + i / 2;
            at[i] = trf_vec3_add_scaled(corner, side, (float)column / (float)cuts);
            at[i] = trf_vec3_add_scaled(at[i], other_side, (float)row / (float)cuts);
        }
        triangles[2 * cell] = (trf_triangle){at[0], at[1], at[3]};
        triangles[2 * cell + 1] = (trf_triangle){at[0], at[3], at[2]};
    }
    trf_node mesh = add_triangles(ctx, parent, triangles, 2 * cuts * cuts);
    free(triangles);
    return mesh;
}

static trf_result list_surface(const trf_surface *surface, void *user)
{
    drawn_triangles *all = user;
    size_t count = (size_t)(surface->index_count / 3);
    drawn_triangle *items = realloc(all->items, (all->count + count) * sizeof *items);
    if (!items) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    all->items = items;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *index = surface->indices + 3 * i;
        const trf_vec3 *at = surface->positions;
        items[all->count++] = (drawn_triangle){
            {at[index[0]], at[index[1]], at[index[2]]}, surface->mesh, (uint32_t)i};
    }
    return TRF_OK;
}

drawn_triangles list_triangles(trf_context *ctx, trf_node root)
{
    drawn_triangles all = {0};
    assert_ok(trf_node_visit_surfaces(ctx, root, list_surface, &all));
    return all;
}

float gap_to_triangles(drawn_triangles all, trf_capsule capsule)
{
    float nearest = INFINITY;
    trf_segment axis = {capsule.start, capsule.end};
    trf_box3 around = trf_capsule_bounds(capsule);
    for (uint32_t i = 0; i < all.count; i++) {
        trf_triangle corners = all.items[i].corners;
        if (nearest == INFINITY ||
            trf_box3_intersects_box(trf_box3_inflate(around, trf_max(0, nearest - capsule.radius)),
                                    trf_triangle_bounds(corners))) {
            nearest = trf_min(nearest, trf_segment_distance_to_triangle(axis, corners, NULL, NULL));
        }
    }
    return nearest - capsule.radius;
}
