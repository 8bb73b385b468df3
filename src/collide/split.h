/* Dividing a run of boxes in two, where the surface area heuristic says. */
#ifndef TRF_SRC_COLLIDE_SPLIT_H
#define TRF_SRC_COLLIDE_SPLIT_H

#include <trefoil/math/types.h>

#include "base/simd.h"

/* An index is loaded with its box, as a fourth float. With this bit it is no slow subnormal. */
#define TRF_PIECE_TAG (1U << 30)

typedef struct trf_piece {
    trf_vec3 low;
    uint32_t tagged_index;
    trf_vec3 high;
    float unused;
} trf_piece;

/* A box, with nothing of meaning in the last lanes. */
typedef struct trf_extent {
    trf_f4 low, high;
} trf_extent;

typedef struct trf_batch {
    trf_extent bounds;
    trf_extent centers; /* doubled: around the sums of the pieces' corners */
    uint32_t first;
    uint32_t count;
} trf_batch;

trf_batch trf_batch_measure(const trf_piece *pieces, uint32_t first, uint32_t count);

float trf_batch_longest_side(const trf_batch *batch);

/* Moves the pieces of a later batch to the end of this one, which takes them in. */
void trf_batch_append(trf_piece *pieces, trf_batch *batch, const trf_batch *later);

/* Both reorder a batch of two or more into halves, neither of which is empty. */
void trf_batch_split(trf_piece *pieces, const trf_batch *batch, trf_batch *first,
                     trf_batch *second);
void trf_batch_halve(const trf_piece *pieces, const trf_batch *batch, trf_batch *first,
                     trf_batch *second);

#endif
