#include "bake/pieces.h"

#include <string.h>

/* A node on the way down from the root, as its children see it. */
typedef struct ancestor {
    uint32_t slot;
    uint32_t anchor;
    trf_affine to_anchor;
} ancestor;

typedef struct gatherer {
    trf_context *ctx;
    trf_pieces *found;
    TRF_ARRAY(ancestor) ancestors;
    trf_map copies;  /* how many sources have a geometry, by its id */
    trf_map batches; /* a batch's first piece, counting from 1, by a hash of what they share */
} gatherer;

/* Whether it looks the same in any order of drawing, and whatever space its vertices are in. */
static bool can_be_baked(const trf_material_data *material)
{
    const trf_material_desc *desc = &material->desc;
    bool needs_order = desc->transparent || desc->transmission > 0 || !desc->depth_test ||
                       !desc->depth_write || desc->blending != TRF_BLENDING_NORMAL;
    bool needs_space = material->shader || desc->displacement_map.id || desc->gap_size > 0;
    return !needs_order && !needs_space;
}

static uint32_t corners_of(const trf_mesh_data *mesh)
{
    return mesh->topology == TRF_TOPOLOGY_TRIANGLES ? 3
           : mesh->topology == TRF_TOPOLOGY_LINES   ? 2
                                                    : mesh->topology == TRF_TOPOLOGY_POINTS;
}

static bool is_plain(const trf_mesh_data *mesh)
{
    const trf_mesh_extras *extras = trf_mesh_peek_extras(mesh);
    bool plain = corners_of(mesh) && !extras->skin && !extras->instanced &&
                 !extras->overrides.count && !mesh->geometry->morph_targets.count;
    for (uint32_t i = 0; plain && i < trf_mesh_part_count(mesh); i++) {
        trf_mesh_part part;
        plain = trf_mesh_get_part(mesh, i, &part) && part.range.count >= corners_of(mesh) &&
                can_be_baked(part.material);
    }
    return plain;
}

static bool add_source(gatherer *job, const ancestor *node)
{
    const trf_node_record *record = &job->ctx->graph->records.items[node->slot];
    trf_affine inverse;
    if (record->kind != TRF_NODE_MESH || !is_plain(record->component) ||
        !trf_affine_invert(&node->to_anchor, &inverse)) {
        return true;
    }
    trf_merge_source source = {record->component, node->to_anchor, node->slot,
                               node->anchor,      record->layers,  false};
    uint64_t geometry = source.mesh->geometry->resource.id;
    return TRF_ARRAY_PUSH(&job->ctx->allocator, &job->found->sources, source) &&
           trf_map_set(&job->ctx->allocator, &job->copies, geometry,
                       trf_map_get(&job->copies, geometry) + 1);
}

/* Matrices are multiplied from the anchor down, so that where it stands costs no precision. */
static bool find_sources(gatherer *job, uint32_t root, const trf_map *anchors)
{
    const trf_graph *graph = job->ctx->graph;
    for (uint32_t slot = root; slot; slot = trf_graph_next(graph, root, slot)) {
        while (slot != root && job->ancestors.items[job->ancestors.count - 1].slot !=
                                   graph->records.items[slot].parent) {
            job->ancestors.count--;
        }
        ancestor node = {slot, slot, TRF_AFFINE_IDENTITY};
        if (slot != root && !trf_map_get(anchors, trf_graph_handle(graph, slot).id)) {
            const ancestor *parent = &job->ancestors.items[job->ancestors.count - 1];
            node.anchor = parent->anchor;
            trf_affine_multiply(&parent->to_anchor, &graph->rows.local[trf_graph_row(graph, slot)],
                                &node.to_anchor);
        }
        if ((node.anchor != slot && !add_source(job, &node)) ||
            !TRF_ARRAY_PUSH(&job->ctx->allocator, &job->ancestors, node)) {
            return false;
        }
    }
    return true;
}

/* What the pieces of a batch share, beside their attributes. It has no padding. */
typedef struct settings {
    uint64_t material;
    uint32_t anchor, layers;
    float render_order;
    uint8_t topology, frustum_culled, casts_shadow, receives_shadow;
} settings;

static settings settings_of(const trf_piece *piece)
{
    const trf_merge_source *source = piece->source;
    const trf_mesh_data *mesh = source->mesh;
    return (settings){piece->part.material->resource.id,
                      source->anchor,
                      source->layers,
                      mesh->render_order,
                      mesh->topology,
                      mesh->frustum_culled,
                      mesh->casts_shadow,
                      mesh->receives_shadow};
}

static uint64_t hash_of(const trf_piece *piece)
{
    const trf_geometry_data *geometry = piece->source->mesh->geometry;
    settings shared = settings_of(piece);
    uint64_t hash = trf_hash_bytes(&shared, sizeof shared);
    for (uint32_t i = 0; i < geometry->attributes.count; i++) {
        const trf_attribute *attribute = &geometry->attributes.items[i];
        hash += trf_hash_combine(trf_hash_string(attribute->name), attribute->components);
    }
    return hash | 1;
}

static bool can_share_batch(const trf_piece *a, const trf_piece *b)
{
    const trf_geometry_data *first = a->source->mesh->geometry, *second = b->source->mesh->geometry;
    settings of_a = settings_of(a), of_b = settings_of(b);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): the hash is of the same bytes
    bool alike = memcmp(&of_a, &of_b, sizeof of_a) == 0;
    alike &= first->attributes.count == second->attributes.count;
    for (uint32_t i = 0; alike && i < first->attributes.count; i++) {
        const trf_attribute *wanted = &first->attributes.items[i];
        const trf_attribute *other = trf_geometry_find_attribute(second, wanted->name);
        alike = other && other->components == wanted->components;
    }
    return alike;
}

static trf_vec3 center_of(const trf_piece *piece)
{
    const trf_vec3 *positions = trf_geometry_positions(piece->source->mesh->geometry);
    trf_box3 box = trf_box3_empty();
    for (uint32_t i = 0; i < piece->part.range.count; i++) {
        trf_vec3 position = positions[trf_piece_vertex(piece, i)];
        box = trf_vec3_is_finite(position) ? trf_box3_expand(box, position) : box;
    }
    trf_vec3 center = trf_affine_transform_point(&piece->source->to_anchor, trf_box3_center(box));
    return trf_vec3_is_finite(center) ? center : (trf_vec3){0};
}

static bool add_piece(gatherer *job, trf_piece piece)
{
    const trf_allocator *allocator = &job->ctx->allocator;
    uint64_t hash = hash_of(&piece);
    uint32_t first = (uint32_t)trf_map_get(&job->batches, hash);
    piece.order = job->found->pieces.count;
    bool joins = first && can_share_batch(&piece, &job->found->pieces.items[first - 1]);
    piece.batch = joins ? first - 1 : piece.order;
    piece.center = center_of(&piece);
    return TRF_ARRAY_PUSH(allocator, &job->found->pieces, piece) &&
           (joins || trf_map_set(allocator, &job->batches, hash, (uint64_t)piece.order + 1));
}

static trf_piece piece_of(const trf_merge_source *source, uint32_t index)
{
    trf_piece piece = {.source = source};
    trf_mesh_get_part(source->mesh, index, &piece.part);
    piece.part.range.count -= piece.part.range.count % TRF_MAX(corners_of(source->mesh), 1);
    piece.vertices = TRF_MIN(piece.part.range.count, source->mesh->geometry->vertex_count);
    return piece;
}

/* The many copies of a geometry are one draw as they are, and merging would multiply its memory. */
static bool is_small(const gatherer *job, const trf_merge_source *source, uint32_t most_vertices)
{
    uint64_t copies = trf_map_get(&job->copies, source->mesh->geometry->resource.id);
    bool small = true;
    for (uint32_t i = 0; small && i < trf_mesh_part_count(source->mesh); i++) {
        small = copies * piece_of(source, i).vertices <= most_vertices;
    }
    return small;
}

bool trf_pieces_gather(trf_context *ctx, uint32_t root, const trf_map *anchors,
                       uint32_t most_vertices, trf_pieces *found)
{
    gatherer job = {.ctx = ctx, .found = found};
    bool gathered = find_sources(&job, root, anchors);
    for (uint32_t i = 0; gathered && i < found->sources.count; i++) {
        const trf_merge_source *source = &found->sources.items[i];
        uint32_t parts =
            is_small(&job, source, most_vertices) ? trf_mesh_part_count(source->mesh) : 0;
        for (uint32_t part = 0; gathered && part < parts; part++) {
            gathered = add_piece(&job, piece_of(source, part));
        }
    }
    trf_free(&ctx->allocator, job.ancestors.items);
    trf_map_free(&ctx->allocator, &job.copies);
    trf_map_free(&ctx->allocator, &job.batches);
    return gathered;
}
