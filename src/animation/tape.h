/*
 * A clip's joint tracks, laid out for playing.
 *
 * Tracks with the same key times form a band. Their values lie side by side, key after key, so one
 * search finds the keys of them all and sampling reads two runs of memory. Tracks that never change
 * make up a band of one key. A tape knows no model, and serves every action of its clip.
 */
#ifndef TRF_SRC_ANIMATION_TAPE_H
#define TRF_SRC_ANIMATION_TAPE_H

#include "animation/track.h"

/* A unit quaternion, or a vector and then its weight: 1 in a key. */
typedef struct trf_cell {
    float floats[4];
} trf_cell;

static inline trf_cell trf_cell_from_vec3(trf_vec3 v)
{
    return (trf_cell){{v.x, v.y, v.z, 1}};
}

static inline trf_cell trf_cell_from_quat(trf_quat q)
{
    return (trf_cell){{q.x, q.y, q.z, q.w}};
}

static inline trf_vec3 trf_cell_to_vec3(trf_cell cell)
{
    return (trf_vec3){cell.floats[0], cell.floats[1], cell.floats[2]};
}

static inline trf_quat trf_cell_to_quat(trf_cell cell)
{
    return (trf_quat){cell.floats[0], cell.floats[1], cell.floats[2], cell.floats[3]};
}

typedef struct trf_band {
    const float *times;
    trf_cell *keys; /* for each key its vectors, and then its rotations */
    uint32_t key_count;
    uint32_t vector_count;
    uint32_t rotation_count;
    bool steps;
} trf_band;

typedef struct trf_tape {
    TRF_ARRAY(trf_band) bands;
    /* The tracks' numbers in the clip: band after band, and then the splines, which are in none. */
    TRF_ARRAY(uint32_t) tracks;
    trf_cell *cells;
} trf_tape;

/* NULL when out of memory. It borrows the tracks' times. */
trf_tape *trf_tape_create(const trf_allocator *allocator, const trf_track *tracks, uint32_t count);

/* Accepts NULL. */
void trf_tape_destroy(const trf_allocator *allocator, trf_tape *tape);

#endif
