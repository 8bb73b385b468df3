/* Four floats: what keys and poses are made of. */
#ifndef TRF_SRC_ANIMATION_CELL_H
#define TRF_SRC_ANIMATION_CELL_H

#include <trefoil/math/types.h>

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

#endif
