#include "query/separation.h"

/* The square of the angle below which the axis is parallel to an edge. */
#define PARALLEL 1e-14

/* How far each end of the axis is outside each edge, in any unit. */
typedef struct overhang {
    double start[3], end[3];
} overhang;

static bool is_over_face(const overhang *out, double share)
{
    bool over = true;
    for (int i = 0; i < 3; i++) {
        over &= out->start[i] + share * (out->end[i] - out->start[i]) <= 0;
    }
    return over;
}

/* From where the whole lines pass closest, one projection each way settles what clamping moved. */
static point_pair nearest_to_edge(stroke axis, wide3 corner, wide3 edge)
{
    wide3 offset = wide_sub(axis.origin, corner);
    double axis_square = wide_square(axis.step), edge_square = wide_square(edge);
    double both = wide_dot(axis.step, edge), squares = axis_square * edge_square;
    double on_axis = wide_dot(offset, axis.step), on_edge = wide_dot(offset, edge);
    double skew = squares - both * both;
    double s = skew > PARALLEL * squares ? (both * on_edge - on_axis * edge_square) / skew : 0;
    double t = wide_clamp((both * wide_clamp(s, 0, 1) + on_edge) / edge_square, 0, 1);
    s = axis_square > 0 ? wide_clamp((both * t - on_axis) / axis_square, 0, 1) : 0;
    return (point_pair){stroke_at(axis, s), wide_add_scaled(corner, edge, t)};
}

static trf_separation separate_from_edges(const trf_facet *self, stroke axis, const overhang *out)
{
    trf_separation best = {self->corners[0], self->normal, INFINITY};
    for (int i = 0; i < 3; i++) {
        if (out->start[i] > 0 || out->end[i] > 0) {
            point_pair pair = nearest_to_edge(axis, self->corners[i], self->edges[i]);
            wide3 apart = wide_sub(pair.first, pair.second);
            if (wide_square(apart) < best.distance) {
                best = (trf_separation){pair.second, apart, wide_square(apart)};
            }
        }
    }
    best.distance = sqrt(best.distance);
    best.normal =
        best.distance > TRF_NOISE ? wide_scale(best.normal, 1 / best.distance) : self->normal;
    return best;
}

trf_separation trf_facet_separate(const trf_facet *self, stroke axis)
{
    overhang out;
    for (int i = 0; i < 3; i++) {
        out.start[i] = wide_dot(wide_sub(axis.origin, self->corners[i]), self->outward[i]);
        out.end[i] = out.start[i] + wide_dot(axis.step, self->outward[i]);
    }
    wide3 normal = self->normal;
    double start = wide_dot(wide_sub(axis.origin, self->corners[0]), normal);
    double along = wide_dot(axis.step, normal);
    if (start + 0.5 * along < 0) { // it has moved past the plane, beside the triangle
        normal = wide_scale(normal, -1);
        start = -start;
        along = -along;
    }
    double height = start + wide_min(0, along);
    double share = height < 0 ? -start / along : along < 0 ? 1 : 0; // nearest to the plane
    if (is_over_face(&out, share)) {
        wide3 point = wide_add_scaled(stroke_at(axis, share), normal, -wide_max(0, height));
        return (trf_separation){point, normal, height};
    }
    return separate_from_edges(self, axis, &out);
}
