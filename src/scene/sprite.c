/* Sprites: meshes of a square that faces the camera. */
#include "scene/sprite.h"

#include "scene/mesh.h"

#include <string.h>

static const trf_vec2 middle = {0.5F, 0.5F};
static const trf_vec2 corners[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
static const uint32_t triangles[6] = {0, 1, 2, 0, 2, 3};

static trf_vec3 corner_position(size_t corner, trf_vec2 center)
{
    return trf_vec3_make(corners[corner].x - center.x, corners[corner].y - center.y, 0);
}

/* With one reference, or NULL when out of memory. */
static trf_geometry_data *new_square(trf_context *ctx, trf_vec2 center)
{
    trf_geometry_data *square = trf_geometry_new(ctx, 4);
    float *positions =
        square ? trf_geometry_new_attribute(ctx, square, TRF_ATTRIBUTE_POSITION, 3) : NULL;
    float *uvs = positions ? trf_geometry_new_attribute(ctx, square, TRF_ATTRIBUTE_UV, 2) : NULL;
    uint32_t *indices = uvs ? trf_geometry_new_indices(ctx, square, 6) : NULL;
    if (!indices) {
        trf_resource_release(ctx, &trf_geometry_type, trf_resource_id(square));
        return NULL;
    }
    for (size_t i = 0; i < 4; i++) {
        trf_vec3 position = corner_position(i, center);
        memcpy(positions + 3 * i, &position, sizeof position);
    }
    memcpy(uvs, corners, sizeof corners);
    memcpy(indices, triangles, sizeof triangles);
    return square;
}

bool trf_sprite_is_plain_square(const trf_geometry_data *geometry, trf_vec2 center)
{
    const trf_vec2 *uvs = (const trf_vec2 *)trf_geometry_values(geometry, TRF_ATTRIBUTE_UV);
    bool is_plain = uvs && geometry->attributes.count == 2 &&
                    geometry->vertex_count == TRF_COUNT_OF(corners) &&
                    geometry->index_count == TRF_COUNT_OF(triangles) &&
                    !memcmp(trf_blob_data(geometry->indices.blob), triangles, sizeof triangles);
    for (size_t i = 0; is_plain && i < TRF_COUNT_OF(corners); i++) {
        is_plain = trf_vec2_equals(uvs[i], corners[i]) &&
                   trf_vec3_equals(trf_geometry_positions(geometry)[i], corner_position(i, center));
    }
    return is_plain && !geometry->resource.name && !geometry->resource.extras &&
           geometry->groups.count + geometry->morph_targets.count == 0 &&
           geometry->draw_range.first == 0 && geometry->draw_range.count == TRF_ALL;
}

/* The centred square that sprites share, so that they share draws, with a reference taken. */
static trf_geometry_data *common_square(trf_context *ctx)
{
    const trf_graph *graph = ctx->graph;
    trf_geometry_data *square =
        graph ? trf_geometry_find(ctx, (trf_geometry){graph->sprite_square}) : NULL;
    if (!square || square->resource.version != graph->sprite_square_version) {
        return new_square(ctx, middle);
    }
    square->resource.references++;
    return square;
}

trf_result trf_sprite_create(trf_context *ctx, trf_node parent, trf_material material,
                             trf_node *out_sprite)
{
    TRF_CLEAR_OUTPUT(ctx, out_sprite);
    trf_geometry_data *square = common_square(ctx);
    if (!square) {
        return trf_fail_memory(ctx);
    }
    trf_geometry geometry = {square->resource.id};
    trf_result result = trf_mesh_create(ctx, parent, geometry, material, out_sprite);
    if (result == TRF_OK) {
        trf_mesh_set_topology(ctx, *out_sprite, TRF_TOPOLOGY_SPRITE);
        ctx->graph->sprite_square = geometry.id;
        ctx->graph->sprite_square_version = square->resource.version;
    }
    trf_geometry_release(ctx, geometry);
    return result;
}

trf_result trf_sprite_set_center(trf_context *ctx, trf_node sprite, trf_vec2 center)
{
    if (trf_mesh_get_topology(ctx, sprite) != TRF_TOPOLOGY_SPRITE) {
        return trf_fail_handle(ctx, "sprite");
    }
    if (!trf_vec2_is_finite(center)) {
        return trf_fail_argument(ctx, "sprite: the centre is not finite");
    }
    bool centred = center.x == middle.x && center.y == middle.y;
    trf_geometry square = {trf_resource_id(centred ? common_square(ctx) : new_square(ctx, center))};
    if (!square.id) {
        return trf_fail_memory(ctx);
    }
    trf_mesh_set_geometry(ctx, sprite, square);
    trf_geometry_release(ctx, square);
    return TRF_OK;
}

trf_vec2 trf_sprite_get_center(const trf_context *ctx, trf_node sprite)
{
    const trf_mesh_data *mesh = trf_mesh_find(ctx, sprite);
    if (!mesh || mesh->topology != TRF_TOPOLOGY_SPRITE || mesh->geometry->vertex_count == 0) {
        return middle;
    }
    trf_vec3 corner = trf_geometry_positions(mesh->geometry)[0];
    return trf_vec2_make(0 - corner.x, 0 - corner.y);
}
