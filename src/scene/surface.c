#include "scene/surface.h"

#include <trefoil/scene/transform.h>

#include "scene/mesh.h"

typedef TRF_ARRAY(trf_vec3) vectors;

/* The arrays are reused from mesh to mesh. */
typedef struct visit {
    trf_context *ctx;
    trf_surface_visitor *visitor;
    void *user;
    bool wants_normals;
    trf_surface surface;
    bool mirrored; /* whether the triangles in `indices` are reversed */
    TRF_ARRAY(uint32_t) indices;
    TRF_ARRAY(trf_affine) palette;
    vectors posed_positions;
    vectors posed_normals;
    vectors positions;
    vectors normals;
} visit;

static uint32_t corners_of(trf_topology topology)
{
    return topology == TRF_TOPOLOGY_TRIANGLES ? 3 : topology == TRF_TOPOLOGY_POINTS ? 1 : 2;
}

/* Appends the corners of the whole primitives in a run of elements. */
static bool list_range(visit *walk, const trf_mesh_data *mesh, trf_range range)
{
    bool loop = mesh->topology == TRF_TOPOLOGY_LINE_LOOP;
    bool chained = loop || mesh->topology == TRF_TOPOLOGY_LINE_STRIP;
    uint32_t count = range.count - range.count % corners_of(mesh->topology);
    if (chained) {
        count = range.count < 2 ? 0 : 2 * (range.count - !loop);
    }
    if (!TRF_ARRAY_RESERVE(&walk->ctx->allocator, &walk->indices,
                           (uint64_t)walk->indices.count + count)) {
        return false;
    }
    const uint32_t *indices = trf_blob_data(mesh->geometry->indices.blob);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t element = range.first + (chained ? (i + 1) / 2 % range.count : i);
        walk->indices.items[walk->indices.count++] = indices ? indices[element] : element;
    }
    return true;
}

static bool list_primitives(visit *walk, const trf_mesh_data *mesh)
{
    walk->indices.count = 0;
    walk->mirrored = false;
    uint32_t part_count = mesh->topology == TRF_TOPOLOGY_SPRITE ? 0 : trf_mesh_part_count(mesh);
    for (uint32_t i = 0; i < part_count; i++) {
        trf_mesh_part part;
        if (trf_mesh_get_part(mesh, i, &part) && !list_range(walk, mesh, part.range)) {
            return false;
        }
    }
    return true;
}

static bool pose(visit *walk, uint32_t row, const trf_mesh_data *mesh, bool with_normals)
{
    const trf_allocator *allocator = &walk->ctx->allocator;
    const trf_skin_data *skin = trf_mesh_active_skin(mesh);
    uint32_t count = mesh->geometry->vertex_count;
    uint32_t normal_count = with_normals ? count : 0;
    if (!TRF_ARRAY_RESERVE(allocator, &walk->palette, skin ? skin->joint_count : 0) ||
        !TRF_ARRAY_RESERVE(allocator, &walk->posed_positions, count) ||
        !TRF_ARRAY_RESERVE(allocator, &walk->positions, count) ||
        !TRF_ARRAY_RESERVE(allocator, &walk->posed_normals, normal_count) ||
        !TRF_ARRAY_RESERVE(allocator, &walk->normals, normal_count)) {
        return false;
    }
    if (skin) {
        trf_mesh_compute_palette(walk->ctx->graph, row, mesh, walk->palette.items);
    }
    return trf_mesh_pose_vertices(allocator, mesh, skin ? walk->palette.items : NULL,
                                  walk->posed_positions.items,
                                  with_normals ? walk->posed_normals.items : NULL);
}

static void set_mirrored(visit *walk, bool mirrored)
{
    for (uint32_t i = 0; mirrored != walk->mirrored && i < walk->indices.count; i += 3) {
        uint32_t first = walk->indices.items[i];
        walk->indices.items[i] = walk->indices.items[i + 2];
        walk->indices.items[i + 2] = first;
    }
    walk->mirrored = mirrored;
}

static trf_result visit_instance(visit *walk, const trf_affine *world)
{
    for (uint32_t i = 0; i < walk->surface.vertex_count; i++) {
        walk->positions.items[i] =
            trf_affine_transform_point(world, walk->posed_positions.items[i]);
    }
    if (walk->surface.normals) {
        trf_mat3 matrix = trf_mat3_normal_matrix(trf_affine_to_mat4(world));
        for (uint32_t i = 0; i < walk->surface.vertex_count; i++) {
            walk->normals.items[i] =
                trf_vec3_normalize(trf_mat3_transform(matrix, walk->posed_normals.items[i]));
        }
    }
    set_mirrored(walk, walk->surface.corners == 3 && trf_affine_mirrors(world));
    return walk->visitor(&walk->surface, walk->user);
}

static trf_result visit_mesh(visit *walk, uint32_t slot, const trf_mesh_data *mesh)
{
    const trf_graph *graph = walk->ctx->graph;
    uint32_t row = trf_graph_row(graph, slot);
    bool normals = walk->wants_normals && trf_geometry_values(mesh->geometry, TRF_ATTRIBUTE_NORMAL);
    if (!list_primitives(walk, mesh) || (walk->indices.count && !pose(walk, row, mesh, normals))) {
        return trf_fail_memory(walk->ctx);
    }
    if (walk->indices.count == 0) {
        return TRF_OK;
    }
    walk->surface = (trf_surface){
        .struct_size = sizeof walk->surface,
        .mesh = trf_graph_handle(graph, slot),
        .corners = corners_of(mesh->topology),
        .vertex_count = mesh->geometry->vertex_count,
        .index_count = walk->indices.count,
        .indices = walk->indices.items,
        .positions = walk->positions.items,
        .normals = normals ? walk->normals.items : NULL,
        .uvs = (const trf_vec2 *)trf_geometry_values(mesh->geometry, TRF_ATTRIBUTE_UV),
    };
    const trf_mesh_extras *extras = trf_mesh_peek_extras(mesh);
    if (!extras->instanced) {
        return visit_instance(walk, &graph->rows.world[row]);
    }
    for (uint32_t i = 0; i < extras->instance_count; i++) {
        trf_affine world;
        trf_affine_multiply(&graph->rows.world[row], &extras->instance_matrices.items[i], &world);
        walk->surface.instance = i;
        TRF_TRY(visit_instance(walk, &world));
    }
    return TRF_OK;
}

static trf_result visit_subtree(visit walk, trf_node root)
{
    uint32_t root_slot = trf_node_slot(walk.ctx, root);
    if (!root_slot) {
        return trf_fail_handle(walk.ctx, "node");
    }
    trf_nodes_update(walk.ctx);
    trf_graph *graph = walk.ctx->graph;
    trf_result result = TRF_OK;
    graph->traversals++;
    for (uint32_t slot = root_slot; slot && result == TRF_OK;) {
        const trf_node_record *record = &graph->records.items[slot];
        bool present = trf_graph_is_present(graph, root_slot, slot);
        if (present && record->kind == TRF_NODE_MESH) {
            result = visit_mesh(&walk, slot, record->component);
        }
        slot = (present ? trf_graph_next : trf_graph_skip)(graph, root_slot, slot);
    }
    graph->traversals--;
    void *arrays[] = {walk.indices.items,       walk.palette.items,   walk.posed_positions.items,
                      walk.posed_normals.items, walk.positions.items, walk.normals.items};
    for (size_t i = 0; i < TRF_COUNT_OF(arrays); i++) {
        trf_free(&walk.ctx->allocator, arrays[i]);
    }
    return result;
}

trf_result trf_node_visit_surfaces(trf_context *ctx, trf_node root, trf_surface_visitor *visitor,
                                   void *user)
{
    if (!visitor) {
        return trf_fail_argument(ctx, "the visitor is NULL");
    }
    return visit_subtree(
        (visit){.ctx = ctx, .visitor = visitor, .user = user, .wants_normals = true}, root);
}

trf_result trf_node_visit_positions(trf_context *ctx, trf_node root, trf_surface_visitor *visitor,
                                    void *user)
{
    return visit_subtree((visit){.ctx = ctx, .visitor = visitor, .user = user}, root);
}
