/* What of a subtree can be merged, and with what. */
#ifndef TRF_SRC_BAKE_PIECES_H
#define TRF_SRC_BAKE_PIECES_H

#include "scene/mesh.h"

/* A mesh that may be merged. */
typedef struct trf_merge_source {
    const trf_mesh_data *mesh;
    trf_affine to_anchor;
    uint32_t slot;
    uint32_t anchor; /* a slot */
    uint32_t layers;
    bool merged;
} trf_merge_source;

/* What a source draws with one material. */
typedef struct trf_piece {
    const trf_merge_source *source;
    trf_mesh_part part;
    trf_vec3 center;   /* in the anchor's space */
    uint32_t vertices; /* it uses no more than these */
    uint32_t batch;    /* the same for all that can be drawn together */
    uint32_t order;    /* in the tree */
    float key;         /* for sorting */
} trf_piece;

/* All zeros is an empty one. Both are in the tree's order. */
typedef struct trf_pieces {
    TRF_ARRAY(trf_merge_source) sources;
    TRF_ARRAY(trf_piece) pieces;
} trf_pieces;

/* `anchors` has the ids of nodes. False when out of memory. */
bool trf_pieces_gather(trf_context *ctx, uint32_t root, const trf_map *anchors,
                       uint32_t most_vertices, trf_pieces *found);

/* The vertex at one of a piece's elements, counting from 0. */
static inline uint32_t trf_piece_vertex(const trf_piece *piece, uint32_t element)
{
    const uint32_t *indices = trf_blob_data(piece->source->mesh->geometry->indices.blob);
    element += piece->part.range.first;
    return indices ? indices[element] : element;
}

#endif
