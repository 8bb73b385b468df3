/* The shapes of a picker: finding them by key, and building their trees. */
#include "query/pick.h"

#include <string.h>

/* The first place from the key's hash on that is vacant, or holds that key's shape. */
static uint64_t place_of(const trf_picker_data *picker, const trf_shape_key *key, uint64_t *number)
{
    uint64_t place = trf_hash_bytes(key, sizeof *key);
    while ((*number = trf_map_get(&picker->shape_numbers, place)) &&
           memcmp(&picker->shapes.items[*number - 1].key, key, sizeof *key) != 0) {
        place++;
    }
    return place;
}

bool trf_picker_find_shape(trf_context *ctx, trf_picker_data *picker, const trf_shape_key *key,
                           uint32_t *number)
{
    uint64_t found, place = place_of(picker, key, &found);
    *number = found ? (uint32_t)found - 1 : picker->shapes.count;
    return found ||
           (trf_map_reserve(&ctx->allocator, &picker->shape_numbers, *number + 1ULL) &&
            TRF_ARRAY_PUSH(&ctx->allocator, &picker->shapes, (trf_pick_shape){.key = *key}) &&
            trf_map_set(&ctx->allocator, &picker->shape_numbers, place, *number + 1ULL));
}

void trf_pick_shape_free(const trf_allocator *allocator, trf_pick_shape *shape)
{
    trf_bvh_destroy(shape->bvh);
    trf_tree_free(allocator, &shape->tree);
    trf_free(allocator, shape->segments.items);
}

/* What is only hidden keeps its tree; a draw range that grows each frame must not leave a trail. */
static bool is_worth_keeping(const trf_context *ctx, const trf_picker_data *picker,
                             const trf_pick_shape *shape)
{
    const trf_shape_key *key = &shape->key;
    const trf_geometry_data *geometry = trf_geometry_find(ctx, (trf_geometry){key->geometry});
    if (!geometry || shape->surveyed_at == picker->survey_count) {
        return geometry != NULL;
    }
    return key->range.count == trf_geometry_element_count(geometry) &&
           key->baked_instance == TRF_NOT_BAKED &&
           (!key->owner || trf_node_slot(ctx, (trf_node){key->owner}));
}

void trf_picker_prune_shapes(trf_context *ctx, trf_picker_data *picker)
{
    uint32_t count = picker->shapes.count;
    for (uint32_t i = count; i-- > 0;) {
        trf_pick_shape *shape = &picker->shapes.items[i];
        if (!is_worth_keeping(ctx, picker, shape)) {
            trf_pick_shape_free(&ctx->allocator, shape);
            *shape = picker->shapes.items[--picker->shapes.count];
        }
    }
    if (picker->shapes.count < count) {
        trf_map_clear(&picker->shape_numbers);
        for (uint32_t i = 0; i < picker->shapes.count; i++) {
            uint64_t vacant, place = place_of(picker, &picker->shapes.items[i].key, &vacant);
            (void)trf_map_set(&ctx->allocator, &picker->shape_numbers, place, i + 1ULL);
        }
    }
}

static uint32_t primitive_count(const trf_shape_key *key)
{
    uint32_t count = key->range.count;
    switch (key->topology) {
    case TRF_TOPOLOGY_TRIANGLES:
    case TRF_TOPOLOGY_SPRITE:
        return count / 3;
    case TRF_TOPOLOGY_LINES:
        return count / 2;
    case TRF_TOPOLOGY_LINE_STRIP:
        return count - 1;
    case TRF_TOPOLOGY_LINE_LOOP:
        return count > 1 ? count : 0;
    default:
        return count;
    }
}

uint32_t trf_pick_shape_corners(const trf_shape_key *key, const trf_geometry_data *geometry,
                                uint32_t primitive, uint32_t vertices[3])
{
    bool solid = trf_target_kind_of(key->topology) != TRF_TARGET_WIRE;
    uint32_t stride = solid ? 3 : key->topology == TRF_TOPOLOGY_LINES ? 2 : 1;
    uint32_t last = solid ? 2 : key->topology != TRF_TOPOLOGY_POINTS;
    const uint32_t *indices = geometry ? trf_blob_data(geometry->indices.blob) : NULL;
    for (uint32_t corner = 0; corner < 3; corner++) {
        uint32_t offset = primitive * stride + TRF_MIN(corner, last);
        uint32_t element = key->range.first + (offset < key->range.count ? offset : 0);
        vertices[corner] = indices && element < geometry->index_count ? indices[element] : element;
    }
    return key->range.first / stride + primitive;
}

bool trf_mesh_is_bent(const trf_mesh_data *mesh)
{
    if (!mesh->extras) {
        return false;
    }
    bool bent = trf_mesh_active_skin(mesh) != NULL;
    for (uint32_t i = 0; !bent && i < trf_mesh_morph_weight_count(mesh); i++) {
        bent = mesh->extras->morph_weights.items[i] != 0;
    }
    return bent;
}

bool trf_picker_load_palette(trf_context *ctx, trf_picker_data *picker, trf_node mesh,
                             const trf_affine **palette)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    const trf_skin_data *skin = trf_mesh_active_skin(data);
    if (skin && !TRF_ARRAY_RESIZE(&ctx->allocator, &picker->palette, skin->joint_count)) {
        return false;
    }
    if (skin) {
        trf_mesh_compute_palette(ctx->graph, trf_node_row(ctx, mesh), data, picker->palette.items);
    }
    *palette = skin ? picker->palette.items : NULL;
    return true;
}

/* All the geometry's vertices in the shape's space. NULL when out of memory. */
static const trf_vec3 *pose(trf_context *ctx, trf_picker_data *picker, const trf_pick_shape *shape)
{
    const trf_mesh_data *mesh = trf_mesh_find(ctx, shape->mesh);
    bool flat = shape->key.topology == TRF_TOPOLOGY_SPRITE;
    if (!shape->key.owner && !flat) {
        return trf_geometry_positions(mesh->geometry);
    }
    if (picker->posed_stamp == shape->stamp) {
        return picker->posed.items;
    }
    picker->posed_stamp = 0;
    const trf_affine *palette;
    uint32_t count = mesh->geometry->vertex_count;
    if (!TRF_ARRAY_RESERVE(&ctx->allocator, &picker->posed, count) ||
        !trf_picker_load_palette(ctx, picker, shape->mesh, &palette) ||
        !trf_mesh_pose_vertices(&ctx->allocator, mesh, palette, picker->posed.items, NULL)) {
        return NULL;
    }
    if (shape->key.baked_instance != TRF_NOT_BAKED) {
        trf_affine world = trf_instance_world(ctx->graph, trf_node_row(ctx, shape->mesh), mesh,
                                              shape->key.baked_instance);
        for (uint32_t i = 0; i < count; i++) {
            picker->posed.items[i] = trf_affine_transform_point(&world, picker->posed.items[i]);
        }
    }
    for (uint32_t i = 0; flat && i < count; i++) {
        picker->posed.items[i].z = 0;
    }
    picker->posed_stamp = shape->stamp;
    return picker->posed.items;
}

static trf_result build_solid(trf_context *ctx, trf_pick_shape *shape,
                              const trf_geometry_data *geometry, const trf_vec3 *positions)
{
    const uint32_t *indices = trf_blob_data(geometry->indices.blob);
    trf_range range = shape->key.range;
    trf_bvh_desc desc = trf_bvh_desc_default();
    desc.triangle_count = primitive_count(&shape->key);
    desc.vertex_count = indices ? geometry->vertex_count : range.count;
    desc.positions = (const float *)(indices ? positions : positions + range.first);
    desc.indices = indices ? indices + range.first : NULL;
    desc.scheduler = &ctx->scheduler;
    TRF_TRY(shape->bvh ? trf_bvh_refit(shape->bvh, &desc)
                       : trf_bvh_create(&ctx->allocator, &desc, &shape->bvh));
    shape->bounds = trf_bvh_get_bounds(shape->bvh);
    return TRF_OK;
}

static bool get_segment_box(const void *segments, uint32_t index, trf_box3 *box)
{
    trf_segment segment = ((const trf_segment *)segments)[index];
    *box = (trf_box3){trf_vec3_min(segment.start, segment.end),
                      trf_vec3_max(segment.start, segment.end)};
    return trf_is_in_range(segment.start) && trf_is_in_range(segment.end);
}

static trf_result build_wire(trf_context *ctx, trf_pick_shape *shape,
                             const trf_geometry_data *geometry, const trf_vec3 *positions)
{
    uint32_t count = primitive_count(&shape->key);
    if (!TRF_ARRAY_RESIZE(&ctx->allocator, &shape->segments, count)) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0, ends[3]; i < count; i++) {
        trf_pick_shape_corners(&shape->key, geometry, i, ends);
        shape->segments.items[i] = (trf_segment){positions[ends[0]], positions[ends[1]]};
    }
    trf_tree_source source = {count, get_segment_box, shape->segments.items};
    if (!trf_tree_update(&ctx->allocator, &ctx->scheduler, &source, &shape->tree)) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    shape->bounds = trf_tree_bounds(&shape->tree);
    return TRF_OK;
}

trf_result trf_pick_shape_build(trf_context *ctx, trf_picker_data *picker, trf_pick_shape *shape)
{
    const trf_geometry_data *geometry = trf_mesh_find(ctx, shape->mesh)->geometry;
    const trf_vec3 *positions = pose(ctx, picker, shape);
    if (!positions) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    shape->built_stamp = 0;
    TRF_TRY(trf_target_kind_of(shape->key.topology) != TRF_TARGET_WIRE
                ? build_solid(ctx, shape, geometry, positions)
                : build_wire(ctx, shape, geometry, positions));
    shape->built_stamp = shape->stamp;
    return TRF_OK;
}
