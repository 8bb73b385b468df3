/*
 * Finds the edges between filled and empty. An edge is cut at any vertex that lies on it, and edges
 * that lie on each other become one, so that borders meet at their ends alone.
 */
#include "curve/triangulate/predicates.h"
#include "curve/triangulate/stages.h"

#include <stdlib.h>

/* An edge that leaves the current vertex. */
typedef struct spoke {
    trf_vec2 start, end;
    uint32_t to, edge;
} spoke;

/* What is known of an edge while it is on the sweep line. */
typedef struct edge_state {
    trf_winding above;
    uint32_t border;
} edge_state;

typedef struct sweep {
    const trf_allocator *allocator;
    trf_plan *plan;
    trf_fill_rule fill_rule;
    trf_boundary *boundary;
    trf_sweep_line line;
    edge_state *states;
    TRF_ARRAY(spoke) spokes;
} sweep;

static trf_winding add_windings(trf_winding a, trf_winding b)
{
    return (trf_winding){a.solid + b.solid, a.hole + b.hole};
}

static bool is_filled(trf_fill_rule fill_rule, trf_winding winding)
{
    return fill_rule == TRF_FILL_EVEN_ODD ? winding.solid % 2 : winding.solid && !winding.hole;
}

static bool touches(const sweep *s, uint32_t edge, uint32_t vertex)
{
    const trf_sweep_node *node = &s->line.nodes[edge];
    return edge && (s->plan->edges.items[edge].to == vertex ||
                    !trf_orient(node->start, node->end, s->plan->vertices.items[vertex].point));
}

/* Ends the edges that reach a vertex, restarting any that go on. Gives the edge below them. */
static uint32_t end_edges(sweep *s, uint32_t vertex)
{
    const trf_plan_vertex *at = &s->plan->vertices.items[vertex];
    uint32_t below = at->arriving;
    if (!below) {
        below = trf_sweep_line_find(&s->line, at->point, at->point);
    }
    while (touches(s, below, vertex)) {
        below = s->line.nodes[below].below;
    }
    for (uint32_t number; touches(s, number = s->line.nodes[below].above, vertex);) {
        trf_plan_edge *edge = &s->plan->edges.items[number];
        trf_sweep_line_remove(&s->line, number);
        if (edge->to != vertex) {
            edge->from = vertex;
            edge->given_edge = TRF_NOT_GIVEN;
            s->plan->vertices.items[edge->to].arriving = 0; // the rest may merge with another
            trf_plan_link(s->plan, number);
        }
        trf_border *border = &s->boundary->items[s->states[number].border];
        border->to = vertex;
        border->given_edge = edge->given_edge;
    }
    return below;
}

/* From the lowest to the highest, then from the shortest to the longest. */
static int compare_spokes(const void *first, const void *second)
{
    const spoke *a = first, *b = second;
    int side = trf_orient(a->start, b->end, a->end);
    return side ? side : (a->to > b->to) - (a->to < b->to);
}

static bool gather_spokes(sweep *s, uint32_t vertex)
{
    const trf_plan_vertex *vertices = s->plan->vertices.items;
    const trf_plan_edge *edges = s->plan->edges.items;
    s->spokes.count = 0;
    for (uint32_t edge = vertices[vertex].leaving; edge; edge = edges[edge].sibling) {
        uint32_t to = edges[edge].to;
        if (!TRF_ARRAY_PUSH(s->allocator, &s->spokes,
                            (spoke){vertices[vertex].point, vertices[to].point, to, edge})) {
            return false;
        }
    }
    if (s->spokes.count > 1) {
        qsort(s->spokes.items, s->spokes.count, sizeof(spoke), compare_spokes);
    }
    return true;
}

/*
 * Lays the spokes that point the same way as the first end to end, each with the windings of all
 * that cover its stretch. Gives how many there are.
 */
static uint32_t merge_spokes(trf_plan *plan, const spoke *spokes, uint32_t most)
{
    uint32_t count = 1;
    while (count < most && !trf_orient(spokes->start, spokes->end, spokes[count].end)) {
        count++;
    }
    for (uint32_t i = count - 1; i > 0; i--) {
        trf_plan_edge *longer = &plan->edges.items[spokes[i].edge];
        trf_plan_edge *shorter = &plan->edges.items[spokes[i - 1].edge];
        shorter->winding = add_windings(shorter->winding, longer->winding);
        shorter->given_edge = longer->given_edge = TRF_NOT_GIVEN;
        if (longer->to != shorter->to) {
            longer->from = shorter->to;
            trf_plan_link(plan, spokes[i].edge);
        }
    }
    return count;
}

static bool start_edge(sweep *s, uint32_t below, const spoke *leaving)
{
    const trf_plan_edge *edge = &s->plan->edges.items[leaving->edge];
    trf_sweep_line_insert(&s->line, below, leaving->edge, leaving->start, leaving->end);
    s->plan->vertices.items[edge->to].arriving = leaving->edge;

    edge_state *state = &s->states[leaving->edge];
    *state = (edge_state){.above = add_windings(s->states[below].above, edge->winding)};
    bool filled_above = is_filled(s->fill_rule, state->above);
    if (filled_above == is_filled(s->fill_rule, s->states[below].above)) {
        return true;
    }
    state->border = s->boundary->count;
    return TRF_ARRAY_PUSH(
        s->allocator, s->boundary,
        (trf_border){.from = edge->from, .reversed = edge->reversed, .filled_above = filled_above});
}

static bool pass_vertex(sweep *s, uint32_t vertex, bool *out_crossed)
{
    uint32_t below = end_edges(s, vertex), top = below;
    if (!gather_spokes(s, vertex)) {
        return false;
    }
    for (uint32_t i = 0; i < s->spokes.count;) {
        const spoke *leaving = &s->spokes.items[i];
        i += merge_spokes(s->plan, leaving, s->spokes.count - i);
        trf_winding winding = s->plan->edges.items[leaving->edge].winding;
        if (!winding.solid && !winding.hole) {
            continue;
        }
        if (!start_edge(s, top, leaving)) {
            return false;
        }
        top = leaving->edge;
    }
    // Edges are neighbours before they cross, so it is enough to look at new neighbours.
    *out_crossed = trf_sweep_line_will_cross(&s->line, below) ||
                   (top != below && trf_sweep_line_will_cross(&s->line, top));
    return true;
}

bool trf_find_boundary(const trf_allocator *allocator, trf_plan *plan, trf_fill_rule fill_rule,
                       trf_boundary *boundary, bool *out_crossed)
{
    sweep s = {.allocator = allocator, .plan = plan, .fill_rule = fill_rule, .boundary = boundary};
    s.states = trf_alloc_zeroed(allocator, plan->edges.count, sizeof *s.states);
    boundary->count = 0;
    // Border 0 takes what is written for the edges that are no border.
    bool ok = s.states && trf_sweep_line_init(allocator, &s.line, plan->edges.count) &&
              TRF_ARRAY_RESERVE(allocator, boundary, plan->edges.count) &&
              TRF_ARRAY_PUSH(allocator, boundary, (trf_border){0});
    *out_crossed = false;
    for (uint32_t vertex = 0; ok && !*out_crossed && vertex < plan->vertices.count; vertex++) {
        ok = pass_vertex(&s, vertex, out_crossed);
    }
    trf_free(allocator, s.spokes.items);
    trf_free(allocator, s.line.nodes);
    trf_free(allocator, s.states);
    return ok;
}
