/* Strings borders into loops, and finds the outline of each hole. */
#include "curve/triangulate/stages.h"

typedef struct tracer {
    const trf_plan *plan;
    const trf_border *borders;
    trf_region *region;
    uint32_t *outlines; /* by border: its loop's outline, plus 1; 0 until it is traced */
    uint32_t *corners;  /* by vertex: a corner that is there */
} tracer;

/* `first` is the lowest border at the loop's leftmost vertex. */
static trf_loop trace_loop(tracer *t, uint32_t first)
{
    trf_region *region = t->region;
    trf_loop loop = {.first = region->corners.count, .outline = region->loops.count};
    if (!t->borders[first].filled_above) {
        loop.outline = t->outlines[t->borders[first].under] - 1;
    }
    for (uint32_t number = first; !t->outlines[number]; number = t->borders[number].next) {
        const trf_border *border = &t->borders[number];
        uint32_t start = border->filled_above ? border->to : border->from;
        const trf_plan_vertex *vertex = &t->plan->vertices.items[start];
        t->outlines[number] = loop.outline + 1;
        t->corners[start] = region->corners.count;
        region->corners.items[region->corners.count++] =
            (trf_corner){vertex->point, vertex->given_point, border->given_edge,
                         border->reversed != border->filled_above};
        loop.count++;
    }
    return loop;
}

bool trf_trace_loops(const trf_allocator *allocator, const trf_plan *plan,
                     const trf_boundary *boundary, trf_region *region)
{
    tracer t = {.plan = plan, .borders = boundary->items, .region = region};
    t.outlines = trf_alloc_zeroed(allocator, boundary->count, sizeof *t.outlines);
    t.corners = trf_alloc(allocator, plan->vertices.count, sizeof *t.corners);
    bool ok =
        t.outlines && t.corners && TRF_ARRAY_RESERVE(allocator, &region->corners, boundary->count);
    for (uint32_t border = 1; ok && border < boundary->count; border++) {
        if (!t.outlines[border]) {
            trf_loop loop = trace_loop(&t, border);
            ok = TRF_ARRAY_PUSH(allocator, &region->loops, loop);
        }
    }
    for (uint32_t i = 0; ok && i < region->indices.count; i++) {
        region->indices.items[i] = t.corners[region->indices.items[i]];
    }
    trf_free(allocator, t.corners);
    trf_free(allocator, t.outlines);
    return ok;
}
