/*
 * Fills a boundary with triangles in one sweep. Between two borders, what has been filled ends in a
 * front: a chain from the start of each border to the last vertex met between them. Each border
 * keeps its chain as a stack. A new vertex cuts off the corners of the chains that it can see, and
 * becomes their tip. Splits and merges need no cases of their own, and no monotone polygon is
 * built.
 */
#include "curve/triangulate/predicates.h"
#include "curve/triangulate/stages.h"

typedef struct chain_link {
    uint32_t vertex;
    uint32_t previous; /* 0 at the border's start */
} chain_link;

typedef struct sweep {
    trf_plan_vertex *vertices;
    trf_boundary *boundary;
    trf_region *region;
    trf_sweep_line line;
    uint32_t *tips; /* by border: a link */
    chain_link *links;
    uint32_t link_count;
    uint32_t next_border;
} sweep;

/* The borders at a vertex, taken anticlockwise. */
typedef struct fan {
    uint32_t first;
    uint32_t entering; /* the last, if its loop enters the vertex by it */
} fan;

static void push_link(sweep *s, uint32_t border, uint32_t vertex, uint32_t previous)
{
    s->links[++s->link_count] = (chain_link){vertex, previous};
    s->tips[border] = s->link_count;
}

/* Makes the triangles between a vertex and a border's chain. Gives the tip that is left. */
static uint32_t cut_corners(sweep *s, uint32_t border, uint32_t vertex)
{
    bool filled_above = s->boundary->items[border].filled_above;
    uint32_t tip = s->tips[border];
    for (; s->links[tip].previous; tip = s->links[tip].previous) {
        uint32_t newer = s->links[tip].vertex, older = s->links[s->links[tip].previous].vertex;
        uint32_t a = filled_above ? newer : older, b = filled_above ? older : newer;
        if (trf_orient(s->vertices[a].point, s->vertices[b].point, s->vertices[vertex].point) <=
            0) {
            break;
        }
        uint32_t *triangle = &s->region->indices.items[s->region->indices.count];
        triangle[0] = a;
        triangle[1] = b;
        triangle[2] = vertex;
        s->region->indices.count += 3;
    }
    return tip;
}

/* A loop leaves a vertex by the next border around, so areas that only touch stay apart. */
static void join_fan(sweep *s, fan *around, uint32_t border, bool enters)
{
    s->boundary->items[around->entering].next = border;
    around->entering = enters ? border : 0;
    around->first = around->first ? around->first : border;
}

/* Ends the borders that reach a vertex, from the highest down. Gives the border below them. */
static uint32_t end_borders(sweep *s, uint32_t vertex, fan *around)
{
    const trf_border *borders = s->boundary->items;
    const trf_sweep_node *nodes = s->line.nodes;
    uint32_t border = s->vertices[vertex].arriving;
    if (!border) {
        return trf_sweep_line_find(&s->line, s->vertices[vertex].point, s->vertices[vertex].point);
    }
    while (nodes[border].above && borders[nodes[border].above].to == vertex) {
        border = nodes[border].above;
    }
    for (; border && borders[border].to == vertex; border = nodes[border].below) {
        cut_corners(s, border, vertex);
        join_fan(s, around, border, !borders[border].filled_above);
        trf_sweep_line_remove(&s->line, border);
    }
    return border;
}

static bool starts_border(const sweep *s, uint32_t vertex)
{
    return s->next_border < s->boundary->count && s->boundary->items[s->next_border].from == vertex;
}

static void pass_vertex(sweep *s, uint32_t vertex)
{
    trf_border *borders = s->boundary->items;
    fan around = {0};
    uint32_t below = end_borders(s, vertex, &around), above = s->line.nodes[below].above;
    if (below && borders[below].filled_above) {
        push_link(s, below, vertex, cut_corners(s, below, vertex));
    }
    if (above && !borders[above].filled_above) {
        push_link(s, above, vertex, cut_corners(s, above, vertex));
    }
    for (; starts_border(s, vertex); below = s->next_border++) {
        uint32_t border = s->next_border;
        trf_plan_vertex *end = &s->vertices[borders[border].to];
        trf_sweep_line_insert(&s->line, below, border, s->vertices[vertex].point, end->point);
        end->arriving = border;
        borders[border].under = below;
        push_link(s, border, vertex, 0);
        join_fan(s, &around, border, borders[border].filled_above);
    }
    borders[around.entering].next = around.first;
}

bool trf_fill_boundary(const trf_allocator *allocator, trf_plan *plan, trf_boundary *boundary,
                       trf_region *region)
{
    // A border adds one link and a vertex two at most. n borders around h holes make n + 2h - 2
    // triangles at most, and a hole takes three borders.
    uint32_t count = boundary->count;
    sweep s = {plan->vertices.items, boundary, region, .next_border = 1};
    s.tips = trf_alloc(allocator, count, sizeof *s.tips);
    s.links = trf_alloc(allocator, 3 * (size_t)count, sizeof *s.links);
    bool ok = s.tips && s.links && trf_sweep_line_init(allocator, &s.line, count) &&
              TRF_ARRAY_RESERVE(allocator, &region->indices, 5 * count);
    for (uint32_t vertex = 0; vertex < plan->vertices.count; vertex++) {
        s.vertices[vertex].arriving = 0;
    }
    for (uint32_t vertex = 0; ok && vertex < plan->vertices.count; vertex++) {
        if (s.vertices[vertex].arriving || starts_border(&s, vertex)) {
            pass_vertex(&s, vertex);
        }
    }
    trf_free(allocator, s.line.nodes);
    trf_free(allocator, s.links);
    trf_free(allocator, s.tips);
    return ok;
}
