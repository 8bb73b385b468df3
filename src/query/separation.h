/*
 * From a triangle to a capsule's axis, in doubles. Pushes and a character's steps spend their time
 * here, so the triangle's planes are worked out once: they refuse most triangles, and tell which
 * edges can be nearest.
 */
#ifndef TRF_SRC_QUERY_SEPARATION_H
#define TRF_SRC_QUERY_SEPARATION_H

#include "math/closest.h"

/* Lengths below this, in metres, are rounding. */
#define TRF_NOISE 1e-9

/* A triangle, seen from the side that the middle of the axis is on. */
typedef struct trf_facet {
    wide3 corners[3];
    wide3 front, normal;
    double distance; /* from the plane to the axis's nearer end; negative if the axis crosses it */
    wide3 edges[3], outward[3]; /* each as long as its edge */
} trf_facet;

/* The distance is negative where the axis pierces the triangle. */
typedef struct trf_separation {
    wide3 point, normal;
    double distance;
} trf_separation;

/*
 * False, cheaply, if the axis is sure to stay more than `reach` away while it moves by `motion`.
 * Else this fills in the facet.
 */
static inline bool trf_facet_is_near(const trf_triangle *triangle, stroke axis, wide3 motion,
                                     double reach, trf_facet *self)
{
    wide3 front = wide_normalize(wide_triangle_normal(*triangle));
    double start = wide_dot(wide_sub(axis.origin, widen(triangle->a)), front);
    double along = wide_dot(axis.step, front), side = start + 0.5 * along < 0 ? -1 : 1;
    self->distance = side * start + wide_min(0, side * along);
    double least = wide_max(0, self->distance + wide_min(0, side * wide_dot(motion, front)));
    if (least > reach) {
        return false;
    }
    self->front = front;
    self->normal = wide_scale(front, side);
    self->corners[0] = widen(triangle->a);
    self->corners[1] = widen(triangle->b);
    self->corners[2] = widen(triangle->c);
    const double room = reach * reach - least * least;
    for (int i = 0; i < 3; i++) {
        wide3 edge = wide_sub(self->corners[i < 2 ? i + 1 : 0], self->corners[i]);
        wide3 out = wide_cross(edge, front);
        double beyond = wide_dot(wide_sub(axis.origin, self->corners[i]), out) +
                        wide_min(0, wide_dot(axis.step, out)) + wide_min(0, wide_dot(motion, out));
        if (beyond * fabs(beyond) > room * wide_square(edge)) {
            return false;
        }
        self->edges[i] = edge;
        self->outward[i] = out;
    }
    return true;
}

/* For that axis, where it was or anywhere along that motion. */
trf_separation trf_facet_separate(const trf_facet *self, stroke axis);

static inline bool trf_is_at_edge(const trf_facet *facet, trf_separation found)
{
    return fabs(wide_dot(found.normal, facet->normal)) < 1 - 1e-6;
}

#endif
