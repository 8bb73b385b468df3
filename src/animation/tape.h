/*
 * A clip's joint tracks, laid out for playing.
 *
 * Tracks with the same key times form a band. Their values lie side by side, key after key, so one
 * search finds the keys of them all and sampling reads two runs of memory. Tracks that never change
 * make up a band of one key. A tape knows no model, and serves every action of its clip.
 */
#ifndef TRF_SRC_ANIMATION_TAPE_H
#define TRF_SRC_ANIMATION_TAPE_H

#include "animation/cell.h"
#include "animation/track.h"

typedef struct trf_band {
    const float *times;
    /* For each key its vectors, and then its rotations. Each whole four of those is transposed:
     * a cell of x, a cell of y, and so on. */
    trf_cell *keys;
    uint32_t key_count;
    uint32_t vector_count;
    uint32_t rotation_count;
    bool steps;
    bool turns_gently; /* trf_quat4_slerp_near() will do between any two keys */
} trf_band;

typedef struct trf_tape {
    TRF_ARRAY(trf_band) bands;
    /* The tracks' numbers in the clip: band after band, and then the splines, which are in none. */
    TRF_ARRAY(uint32_t) tracks;
    trf_cell *cells;
    trf_blob *last_channels; /* of the latest binding, for the next to share; or NULL */
} trf_tape;

/* NULL when out of memory. It borrows the tracks' times. */
trf_tape *trf_tape_create(const trf_allocator *allocator, const trf_track *tracks, uint32_t count);

/* Accepts NULL. */
void trf_tape_destroy(const trf_allocator *allocator, trf_tape *tape);

#endif
