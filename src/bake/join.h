/* Making one geometry of the pieces of a batch. */
#ifndef TRF_SRC_BAKE_JOIN_H
#define TRF_SRC_BAKE_JOIN_H

#include "bake/pieces.h"

/* All zeros is an empty one. It keeps its memory from geometry to geometry. */
typedef struct trf_joiner {
    TRF_ARRAY(uint32_t) origins; /* for each new vertex, the piece's vertex that it copies */
    TRF_ARRAY(uint32_t) ends;    /* for each piece, where its new vertices end */
    TRF_ARRAY(uint32_t) numbers; /* the inverse of `origins`, for one piece at a time */
    TRF_ARRAY(uint32_t) indices;
} trf_joiner;

/* The geometry has its origin at `origin` in the anchor's space. The caller always releases it. */
trf_result trf_join_pieces(trf_context *ctx, trf_joiner *joiner, const trf_piece *pieces,
                           uint32_t count, trf_vec3 origin, trf_geometry *geometry);

void trf_joiner_free(const trf_allocator *allocator, trf_joiner *joiner);

#endif
