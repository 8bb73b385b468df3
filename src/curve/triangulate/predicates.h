/* Questions about float points that are answered without rounding. */
#ifndef TRF_SRC_CURVE_TRIANGULATE_PREDICATES_H
#define TRF_SRC_CURVE_TRIANGULATE_PREDICATES_H

#include <trefoil/math/types.h>

#include <float.h>
#include <math.h>

/* The sign of the true sum of `terms`, which are overwritten. */
int trf_sign_of_sum(double *terms, int count);

int trf_orient_exactly(trf_vec2 a, trf_vec2 b, trf_vec2 c);

/* 1 where `c` is left of the line from `a` to `b`, -1 where it is right of it, 0 on it. */
static inline int trf_orient(trf_vec2 a, trf_vec2 b, trf_vec2 c)
{
    double left = ((double)b.x - a.x) * ((double)c.y - a.y);
    double right = ((double)b.y - a.y) * ((double)c.x - a.x);
    // Each product has been rounded three times, by half an epsilon at most.
    double doubt = 2 * DBL_EPSILON * (fabs(left) + fabs(right));
    if (fabs(left - right) > doubt) {
        return left > right ? 1 : -1;
    }
    return doubt == 0 ? 0 : trf_orient_exactly(a, b, c);
}

#endif
