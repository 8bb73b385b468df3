#include "curve/triangulate/sweep_line.h"

#include "base/memory.h"
#include "curve/triangulate/predicates.h"

/* Scrambles edge numbers, so that the tree's shape is as good as random and the same each time. */
static uint32_t priority(uint32_t edge)
{
    edge = (edge ^ (edge >> 16)) * 0x7feb352dU;
    edge = (edge ^ (edge >> 15)) * 0x846ca68bU;
    return edge ^ (edge >> 16);
}

static int side_of(const trf_sweep_node *nodes, uint32_t edge)
{
    return nodes[nodes[edge].parent].children[1] == edge;
}

static void attach(trf_sweep_node *nodes, uint32_t parent, int side, uint32_t child)
{
    nodes[parent].children[side] = child;
    nodes[child].parent = parent;
}

static void rotate_up(trf_sweep_node *nodes, uint32_t edge)
{
    uint32_t parent = nodes[edge].parent;
    int side = side_of(nodes, edge);
    attach(nodes, nodes[parent].parent, side_of(nodes, parent), edge);
    attach(nodes, parent, side, nodes[edge].children[!side]);
    attach(nodes, edge, !side, parent);
}

bool trf_sweep_line_init(const trf_allocator *allocator, trf_sweep_line *line, uint32_t edge_end)
{
    line->nodes = trf_alloc(allocator, edge_end, sizeof *line->nodes);
    if (line->nodes) {
        line->nodes[0] = (trf_sweep_node){0};
    }
    return line->nodes;
}

void trf_sweep_line_insert(trf_sweep_line *line, uint32_t below, uint32_t edge, trf_vec2 start,
                           trf_vec2 end)
{
    trf_sweep_node *nodes = line->nodes;
    uint32_t above = nodes[below].above;
    nodes[edge] = (trf_sweep_node){.start = start, .end = end, .below = below, .above = above};
    nodes[below].above = edge;
    nodes[above].below = edge;

    // Of two neighbours, one has no child on the side of the other.
    if (nodes[below].children[1]) {
        attach(nodes, above, 0, edge);
    } else {
        attach(nodes, below, 1, edge);
    }
    while (nodes[edge].parent && priority(nodes[edge].parent) < priority(edge)) {
        rotate_up(nodes, edge);
    }
}

void trf_sweep_line_remove(trf_sweep_line *line, uint32_t edge)
{
    trf_sweep_node *nodes = line->nodes;
    const trf_sweep_node *node = &nodes[edge];
    nodes[node->below].above = node->above;
    nodes[node->above].below = node->below;

    while (node->children[0] && node->children[1]) {
        rotate_up(nodes, node->children[priority(node->children[0]) < priority(node->children[1])]);
    }
    attach(nodes, node->parent, side_of(nodes, edge), node->children[0] | node->children[1]);
}

uint32_t trf_sweep_line_find(const trf_sweep_line *line, trf_vec2 point, trf_vec2 heading)
{
    uint32_t found = 0;
    for (uint32_t edge = line->nodes[0].children[1]; edge;) {
        const trf_sweep_node *node = &line->nodes[edge];
        int side = trf_orient(node->start, node->end, point);
        bool is_below = (side ? side : trf_orient(node->start, node->end, heading)) > 0;
        found = is_below ? edge : found;
        edge = node->children[is_below];
    }
    return found;
}

bool trf_sweep_line_will_cross(const trf_sweep_line *line, uint32_t lower)
{
    const trf_sweep_node *a = &line->nodes[lower], *b = &line->nodes[a->above];
    return lower && a->above && trf_orient(b->start, b->end, a->end) > 0 &&
           trf_orient(a->start, a->end, b->end) < 0 && trf_orient(b->start, b->end, a->start) < 0 &&
           trf_orient(a->start, a->end, b->start) > 0;
}
