/*
 * Bentley and Ottmann's search for crossings, without their queue. A crossing is only compared with
 * vertices, and filed under the first that does not come before it. Between two vertices, edges can
 * change places in any order, as in a bubble sort.
 */
#include "curve/triangulate/predicates.h"
#include "curve/triangulate/stages.h"

/* At start + (end - start) * along / whole. On the grid, both are exact in a double. */
typedef struct crossing {
    trf_vec2 start, end;
    double along, whole;
} crossing;

typedef struct swap {
    uint32_t lower, upper;
    uint32_t next; /* due at the same vertex */
} swap;

typedef struct sweep {
    const trf_allocator *allocator;
    const trf_plan *plan;
    trf_crossing_handler *handler;
    void *user;
    trf_sweep_line line;
    uint32_t vertex;
    uint32_t *first_due;      /* by vertex: a swap */
    uint32_t *first_arriving; /* by vertex: an edge */
    uint32_t *next_arriving;  /* by edge */
    TRF_ARRAY(swap) swaps;
} sweep;

static crossing crossing_of(const trf_plan *plan, uint32_t edge, uint32_t other)
{
    const trf_plan_vertex *vertices = plan->vertices.items;
    const trf_plan_edge *edges = plan->edges.items;
    trf_vec2 a = vertices[edges[edge].from].point, b = vertices[edges[edge].to].point;
    trf_vec2 c = vertices[edges[other].from].point, d = vertices[edges[other].to].point;
    double x = (double)d.x - c.x, y = (double)d.y - c.y;
    double along = ((double)c.x - a.x) * y - ((double)c.y - a.y) * x;
    double whole = ((double)b.x - a.x) * y - ((double)b.y - a.y) * x;
    return (crossing){a, b, fabs(along), fabs(whole)};
}

/* The sign of one coordinate of a crossing less `mark`, which is a multiple of a half. */
static int compare_coordinate(const crossing *at, double start, double end, double mark)
{
    // Cut in two, the long factors give products that are exact.
    double whole = (float)at->whole, along = (float)at->along;
    double terms[] = {(start - mark) * whole, (start - mark) * (at->whole - whole),
                      (end - start) * along, (end - start) * (at->along - along)};
    return trf_sign_of_sum(terms, 4);
}

static bool comes_after(const crossing *at, trf_vec2 point)
{
    int order = compare_coordinate(at, at->start.x, at->end.x, point.x);
    return (order ? order : compare_coordinate(at, at->start.y, at->end.y, point.y)) > 0;
}

static float round_coordinate(const crossing *at, double start, double end)
{
    double lower = floor(start + (end - start) * at->along / at->whole);
    return (float)(compare_coordinate(at, start, end, lower + 0.5) < 0 ? lower : lower + 1);
}

trf_vec2 trf_round_crossing(const trf_plan *plan, uint32_t edge, uint32_t other)
{
    crossing at = crossing_of(plan, edge, other);
    return (trf_vec2){round_coordinate(&at, at.start.x, at.end.x),
                      round_coordinate(&at, at.start.y, at.end.y)};
}

/* Files the swap of an edge with the one above it, if they are to cross. */
static trf_result watch(sweep *s, uint32_t lower)
{
    if (!trf_sweep_line_will_cross(&s->line, lower)) {
        return TRF_OK;
    }
    uint32_t upper = s->line.nodes[lower].above;
    crossing at = crossing_of(s->plan, lower, upper);
    uint32_t due = s->vertex;
    uint32_t latest = TRF_MIN(s->plan->edges.items[lower].to, s->plan->edges.items[upper].to);
    while (due < latest) {
        uint32_t middle = due + (latest - due) / 2;
        if (comes_after(&at, s->plan->vertices.items[middle].point)) {
            due = middle + 1;
        } else {
            latest = middle;
        }
    }
    if (!TRF_ARRAY_PUSH(s->allocator, &s->swaps, (swap){lower, upper, s->first_due[due]})) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    s->first_due[due] = s->swaps.count - 1;
    return TRF_OK;
}

static trf_result make_due_swaps(sweep *s)
{
    const trf_sweep_node *nodes = s->line.nodes;
    while (s->first_due[s->vertex]) {
        swap due = s->swaps.items[s->first_due[s->vertex]];
        s->first_due[s->vertex] = due.next;
        if (nodes[due.lower].above != due.upper) {
            continue; // parted since; it is filed again when they next meet
        }
        trf_sweep_line_remove(&s->line, due.lower);
        trf_sweep_line_insert(&s->line, due.upper, due.lower, nodes[due.lower].start,
                              nodes[due.lower].end);
        TRF_TRY(s->handler(s->user, due.lower, due.upper));
        TRF_TRY(watch(s, nodes[due.upper].below));
        TRF_TRY(watch(s, due.lower));
    }
    return TRF_OK;
}

static trf_result pass_vertex(sweep *s)
{
    const trf_plan_vertex *vertices = s->plan->vertices.items, *at = &vertices[s->vertex];
    const trf_plan_edge *edges = s->plan->edges.items;
    TRF_TRY(make_due_swaps(s));
    for (uint32_t edge = s->first_arriving[s->vertex]; edge; edge = s->next_arriving[edge]) {
        trf_sweep_line_remove(&s->line, edge);
        TRF_TRY(watch(s, s->line.nodes[edge].below));
    }
    // Those may have kept apart edges that cross right here.
    TRF_TRY(make_due_swaps(s));
    for (uint32_t edge = at->leaving; edge; edge = edges[edge].sibling) {
        uint32_t to = edges[edge].to;
        uint32_t below = trf_sweep_line_find(&s->line, at->point, vertices[to].point);
        trf_sweep_line_insert(&s->line, below, edge, at->point, vertices[to].point);
        s->next_arriving[edge] = s->first_arriving[to];
        s->first_arriving[to] = edge;
        TRF_TRY(watch(s, below));
        TRF_TRY(watch(s, edge));
    }
    return TRF_OK;
}

trf_result trf_find_crossings(const trf_allocator *allocator, const trf_plan *plan,
                              trf_crossing_handler *handler, void *user)
{
    sweep s = {.allocator = allocator, .plan = plan, .handler = handler, .user = user};
    s.first_due = trf_alloc_zeroed(allocator, plan->vertices.count, sizeof(uint32_t));
    s.first_arriving = trf_alloc_zeroed(allocator, plan->vertices.count, sizeof(uint32_t));
    s.next_arriving = trf_alloc(allocator, plan->edges.count, sizeof(uint32_t));
    bool ready = s.first_due && s.first_arriving && s.next_arriving &&
                 trf_sweep_line_init(allocator, &s.line, plan->edges.count) &&
                 TRF_ARRAY_PUSH(allocator, &s.swaps, (swap){0});
    trf_result result = ready ? TRF_OK : TRF_ERROR_OUT_OF_MEMORY;
    for (; result == TRF_OK && s.vertex < plan->vertices.count; s.vertex++) {
        result = pass_vertex(&s);
    }
    trf_free(allocator, s.swaps.items);
    trf_free(allocator, s.line.nodes);
    trf_free(allocator, s.next_arriving);
    trf_free(allocator, s.first_arriving);
    trf_free(allocator, s.first_due);
    return result;
}
