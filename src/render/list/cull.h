/* Finding the copies of a shape that are in view, four at a time. */
#ifndef TRF_SRC_RENDER_LIST_CULL_H
#define TRF_SRC_RENDER_LIST_CULL_H

#include "render/list/view.h"

/* A copy that is in view. */
typedef struct trf_survivor {
    uint32_t index : 31; /* among the copies */
    uint32_t mirrored : 1;
    float depth; /* of the middle of its box, in front of the eye */
} trf_survivor;

/* Copy i has the world matrix `matrices[rows[i]]`, or `matrices[i]` where `rows` is NULL. */
typedef struct trf_copies {
    const trf_affine *matrices;
    const uint32_t *rows;
    uint32_t count;
    trf_box3 box;  /* not empty */
    bool keep_all; /* where the box may not be trusted */
} trf_copies;

static inline const trf_affine *trf_copies_matrix(const trf_copies *copies, uint32_t index)
{
    return &copies->matrices[copies->rows ? copies->rows[index] : index];
}

/* Returns the number of survivors, for which there must be room for one for each copy. */
uint32_t trf_cull(const trf_view *view, const trf_frustum *frustum, const trf_copies *copies,
                  trf_survivor *survivors);

/* A box around all the copies, in the space that `from_world` leads to. */
trf_box3 trf_copies_bounds(const trf_copies *copies, const trf_affine *from_world);

#endif
