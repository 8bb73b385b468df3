/*
 * Snap rounding. Merely cutting edges at their rounded crossings can make new crossings, without
 * end. So points go on a grid that floats hold exactly; a cell with a vertex or a crossing in it is
 * "hot"; and each edge is led through the middle of every hot cell that it passes. After that no
 * edges cross, and none has moved by more than half a cell.
 */
#include "curve/triangulate/stages.h"

#include <float.h>
#include <math.h>

/* A crossing takes four, and more where other edges pass close by. */
#define MAX_MEETINGS (16 * TRF_MAX_POLYGON_CROSSINGS)

typedef struct snapper {
    const trf_allocator *allocator;
    trf_plan *plan;
    uint32_t crossing_count, meeting_count;
    /* The plan's edges, then the two diagonals of a square around each hot cell. */
    trf_plan probes;
    /* Hot cells by vertex, keyed by the edge that passes them and how far along it they are. */
    TRF_ARRAY(trf_ranked) stops;
} snapper;

/* The power of two that is the size of a cell, for coordinates up to `reach`. */
static int cell_exponent(float reach)
{
    int exponent;
    (void)frexpf(reach, &exponent);
    return TRF_MAX(exponent - TRF_GRID_BITS, FLT_MIN_EXP - FLT_MANT_DIG);
}

static void move_to_grid(trf_plan *plan, int *x_exponent, int *y_exponent)
{
    trf_plan_vertex *vertices = plan->vertices.items;
    trf_vec2 reach = {0, 0};
    for (uint32_t i = 0; i < plan->vertices.count; i++) {
        reach.x = TRF_MAX(reach.x, fabsf(vertices[i].point.x));
        reach.y = TRF_MAX(reach.y, fabsf(vertices[i].point.y));
    }
    *x_exponent = cell_exponent(reach.x);
    *y_exponent = cell_exponent(reach.y);
    for (uint32_t i = 0; i < plan->vertices.count; i++) {
        vertices[i].point.x = roundf(ldexpf(vertices[i].point.x, -*x_exponent));
        vertices[i].point.y = roundf(ldexpf(vertices[i].point.y, -*y_exponent));
    }
}

/* The search reads `probes`, a copy, so the plan is free to grow. */
static trf_result add_hot_cell(void *user, uint32_t edge, uint32_t other)
{
    snapper *s = user;
    if (++s->crossing_count > TRF_MAX_POLYGON_CROSSINGS) {
        return TRF_ERROR_LIMIT;
    }
    trf_plan_vertex vertex = {.point = trf_round_crossing(&s->probes, edge, other),
                              .given_point = TRF_NOT_GIVEN};
    return TRF_ARRAY_PUSH(s->allocator, &s->plan->vertices, vertex) ? TRF_OK
                                                                    : TRF_ERROR_OUT_OF_MEMORY;
}

static void add_diagonal(trf_plan *probes, trf_vec2 middle, float slope)
{
    uint32_t first = probes->vertices.count;
    probes->vertices.count += 2;
    probes->vertices.items[first] = (trf_plan_vertex){.point = {middle.x - 1, middle.y - slope}};
    probes->vertices.items[first + 1] =
        (trf_plan_vertex){.point = {middle.x + 1, middle.y + slope}};
    probes->edges.items[probes->edges.count++] = (trf_plan_edge){.from = first, .to = first + 1};
}

/* Copies the plan, with diagonals for its first `cell_count` vertices. */
static trf_result make_probes(snapper *s, uint32_t cell_count)
{
    const trf_plan *plan = s->plan;
    trf_plan *probes = &s->probes;
    trf_plan_free(s->allocator, probes);
    if (!trf_plan_reserve(s->allocator, probes, plan->vertices.count + 4 * cell_count,
                          plan->edges.count + 2 * cell_count)) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < plan->vertices.count; i++) {
        probes->vertices.items[probes->vertices.count++] = plan->vertices.items[i];
    }
    for (uint32_t i = 1; i < plan->edges.count; i++) {
        probes->edges.items[probes->edges.count++] = plan->edges.items[i];
    }
    for (uint32_t i = 0; i < cell_count; i++) {
        add_diagonal(probes, plan->vertices.items[i].point, 1);
        add_diagonal(probes, plan->vertices.items[i].point, -1);
    }
    return trf_plan_sort(s->allocator, probes) ? TRF_OK : TRF_ERROR_OUT_OF_MEMORY;
}

/*
 * Whether a forward edge passes a cell. Halves round up, as if all cells had been moved a hair to
 * the left and far less than a hair down; that also decides for an edge through a cell's corner.
 */
static bool passes_cell(trf_vec2 start, trf_vec2 end, trf_vec2 cell)
{
    if (cell.x < start.x || cell.x > end.x || cell.y < TRF_MIN(start.y, end.y) ||
        cell.y > TRF_MAX(start.y, end.y)) {
        return false;
    }
    double x = (double)end.x - start.x, y = (double)end.y - start.y;
    double offset = 2 * (x * ((double)cell.y - start.y) - y * ((double)cell.x - start.x));
    return fabs(offset + copysign(0.5, y)) < x + fabs(y);
}

/* An edge that passes a cell crosses one of its diagonals, or both. */
static trf_result add_stop(void *user, uint32_t first, uint32_t second)
{
    snapper *s = user;
    const trf_plan *plan = s->plan;
    uint32_t edge = TRF_MIN(first, second), diagonal = TRF_MAX(first, second);
    if (edge >= plan->edges.count || diagonal < plan->edges.count) {
        return TRF_OK;
    }
    if (++s->meeting_count > MAX_MEETINGS) {
        return TRF_ERROR_LIMIT;
    }
    uint32_t vertex = (diagonal - plan->edges.count) / 2;
    trf_vec2 cell = plan->vertices.items[vertex].point;
    trf_vec2 start = plan->vertices.items[plan->edges.items[edge].from].point;
    trf_vec2 end = plan->vertices.items[plan->edges.items[edge].to].point;
    if (!passes_cell(start, end, cell)) {
        return TRF_OK;
    }
    uint32_t steps = (uint32_t)(cell.x - start.x) + (uint32_t)fabsf(cell.y - start.y);
    trf_ranked stop = {(uint64_t)edge << 32 | steps, vertex};
    return TRF_ARRAY_PUSH(s->allocator, &s->stops, stop) ? TRF_OK : TRF_ERROR_OUT_OF_MEMORY;
}

/* Cuts the stretch up to each stop off the front of its edge. */
static bool cut_edges(snapper *s)
{
    if (!trf_ranked_sort(s->allocator, s->stops.items, s->stops.count)) {
        return false;
    }
    for (uint32_t i = 0; i < s->stops.count; i++) {
        trf_ranked stop = s->stops.items[i];
        trf_plan_edge *rest = &s->plan->edges.items[stop.key >> 32];
        if (stop.value == rest->from || stop.value == rest->to) {
            continue;
        }
        rest->given_edge = TRF_NOT_GIVEN;
        trf_plan_edge front = *rest;
        front.to = rest->from = stop.value;
        if (!TRF_ARRAY_PUSH(s->allocator, &s->plan->edges, front)) {
            return false;
        }
    }
    return true;
}

static trf_result lead_through_hot_cells(snapper *s)
{
    TRF_TRY(make_probes(s, 0));
    TRF_TRY(trf_find_crossings(s->allocator, &s->probes, add_hot_cell, s));
    if (!trf_plan_sort(s->allocator, s->plan)) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    TRF_TRY(make_probes(s, s->plan->vertices.count));
    TRF_TRY(trf_find_crossings(s->allocator, &s->probes, add_stop, s));
    trf_plan_free(s->allocator, &s->probes);
    return cut_edges(s) && trf_plan_sort(s->allocator, s->plan) ? TRF_OK : TRF_ERROR_OUT_OF_MEMORY;
}

trf_result trf_snap_round(const trf_allocator *allocator, trf_plan *plan)
{
    int x_exponent, y_exponent;
    move_to_grid(plan, &x_exponent, &y_exponent);
    snapper s = {.allocator = allocator, .plan = plan};
    trf_result result = lead_through_hot_cells(&s);
    for (uint32_t i = 0; i < plan->vertices.count; i++) {
        trf_vec2 *point = &plan->vertices.items[i].point;
        *point = (trf_vec2){ldexpf(point->x, x_exponent), ldexpf(point->y, y_exponent)};
    }
    trf_plan_free(allocator, &s.probes);
    trf_free(allocator, s.stops.items);
    return result;
}
