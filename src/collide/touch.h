/* One shape against one triangle that has area, in doubles. None of these sets `triangle`. */
#ifndef TRF_SRC_COLLIDE_TOUCH_H
#define TRF_SRC_COLLIDE_TOUCH_H

#include <trefoil/collide/contact.h>

#include "math/wide.h"

typedef struct trf_turned_box {
    wide3 center;
    wide3 axes[3]; /* of unit length */
    double half_size[3];
} trf_turned_box;

trf_turned_box trf_turn_box(trf_box3 box, trf_quat rotation);

/* A box along the axes that surely holds it. */
trf_box3 trf_turned_box_bounds(const trf_turned_box *box);

/* Whether the two are no more than `margin` apart; only then is `contact` filled in. */
bool trf_touch_capsule(trf_capsule capsule, float margin, trf_triangle triangle,
                       trf_contact *contact);

/* Whether the two touch; likewise. */
bool trf_touch_box(const trf_turned_box *box, trf_triangle triangle, trf_contact *contact);

/* Whether the triangle stops the capsule within `limit` of the motion; likewise. */
bool trf_touch_moving_capsule(trf_capsule capsule, trf_vec3 motion, float limit,
                              trf_triangle triangle, trf_sweep_hit *hit);

/* The shortest move found so far that parts a shape from a triangle; negative if they are apart. */
typedef struct trf_escape {
    wide3 normal;
    double depth;
} trf_escape;

/*
 * Tries both ways along a unit axis, for a shape that reaches as far as `radius` to either side of
 * `center`. Of equal moves the first stays.
 */
static inline void trf_escape_try(trf_escape *best, wide3 axis, wide3 center, double radius,
                                  trf_triangle triangle)
{
    double a = wide_dot(wide_sub(widen(triangle.a), center), axis);
    double b = wide_dot(wide_sub(widen(triangle.b), center), axis);
    double c = wide_dot(wide_sub(widen(triangle.c), center), axis);
    double forward = radius + wide_max(a, wide_max(b, c));
    double backward = radius - wide_min(a, wide_min(b, c));
    if (forward < best->depth) {
        *best = (trf_escape){axis, forward};
    }
    if (backward < best->depth) {
        *best = (trf_escape){wide_scale(axis, -1), backward};
    }
}

static inline wide3 trf_triangle_edge(trf_triangle triangle, int index)
{
    const trf_vec3 corners[4] = {triangle.a, triangle.b, triangle.c, triangle.a};
    return wide_between(corners[index], corners[index + 1]);
}

#endif
