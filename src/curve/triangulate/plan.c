#include "curve/triangulate/stages.h"

#include <string.h>

static void merge_runs(const trf_ranked *source, uint32_t first, uint32_t middle, uint32_t end,
                       trf_ranked *merged)
{
    uint32_t left = first, right = middle;
    while (left < middle && right < end) {
        bool takes_right = source[right].key < source[left].key;
        merged[first++] = source[takes_right ? right : left];
        right += takes_right;
        left += !takes_right;
    }
    const trf_ranked *rest = &source[left < middle ? left : right];
    memcpy(&merged[first], rest, (end - first) * sizeof *rest);
}

bool trf_ranked_sort(const trf_allocator *allocator, trf_ranked *items, uint32_t count)
{
    trf_ranked *spare = trf_alloc(allocator, count, sizeof *spare);
    if (!spare) {
        return false;
    }
    trf_ranked *source = items, *target = spare;
    for (uint32_t run = 1; run < count; run *= 2) {
        for (uint32_t first = 0; first < count; first += 2 * run) {
            merge_runs(source, first, TRF_MIN(first + run, count), TRF_MIN(first + 2 * run, count),
                       target);
        }
        trf_ranked *merged = target;
        target = source;
        source = merged;
    }
    if (source != items) {
        memcpy(items, source, count * sizeof *items);
    }
    trf_free(allocator, spare);
    return true;
}

/* A number that sorts as the float does, with both zeros alike. */
static uint64_t rank_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? 0U - bits : bits | 0x80000000U;
}

bool trf_plan_reserve(const trf_allocator *allocator, trf_plan *plan, uint32_t vertex_count,
                      uint32_t edge_count)
{
    return TRF_ARRAY_RESERVE(allocator, &plan->vertices, vertex_count) &&
           TRF_ARRAY_RESERVE(allocator, &plan->edges, edge_count + 1) &&
           TRF_ARRAY_PUSH(allocator, &plan->edges, (trf_plan_edge){0});
}

static void renumber_edges(trf_plan *plan, const uint32_t *numbers)
{
    for (uint32_t i = 1; i < plan->edges.count; i++) {
        trf_plan_edge *edge = &plan->edges.items[i];
        uint32_t from = numbers[edge->from], to = numbers[edge->to];
        edge->from = TRF_MIN(from, to);
        edge->to = TRF_MAX(from, to);
        if (from > to) {
            edge->winding = (trf_winding){-edge->winding.solid, -edge->winding.hole};
            edge->reversed = !edge->reversed;
        }
        if (from != to) {
            trf_plan_link(plan, i);
        }
    }
}

/* Fills `sorted` with the distinct vertices and `numbers` with where each went; gives the count. */
static uint32_t merge_vertices(const trf_plan *plan, const trf_ranked *order,
                               trf_plan_vertex *sorted, uint32_t *numbers)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->vertices.count; i++) {
        const trf_plan_vertex *vertex = &plan->vertices.items[order[i].value];
        if (i == 0 || order[i].key != order[i - 1].key) {
            sorted[count++] =
                (trf_plan_vertex){.point = vertex->point, .given_point = vertex->given_point};
        }
        numbers[order[i].value] = count - 1;
    }
    return count;
}

bool trf_plan_sort(const trf_allocator *allocator, trf_plan *plan)
{
    uint32_t count = plan->vertices.count;
    trf_ranked *order = trf_alloc(allocator, count, sizeof *order);
    uint32_t *numbers = trf_alloc(allocator, count, sizeof *numbers);
    trf_plan_vertex *sorted = trf_alloc(allocator, count, sizeof *sorted);
    bool ok = order && numbers && sorted;
    for (uint32_t i = 0; ok && i < count; i++) {
        trf_vec2 point = plan->vertices.items[i].point;
        order[i] = (trf_ranked){rank_of(point.x) << 32 | rank_of(point.y), i};
    }
    ok = ok && trf_ranked_sort(allocator, order, count);
    if (ok) {
        plan->vertices.count = merge_vertices(plan, order, sorted, numbers);
        plan->vertices.capacity = count;
        trf_free(allocator, plan->vertices.items);
        plan->vertices.items = sorted;
        renumber_edges(plan, numbers);
    } else {
        trf_free(allocator, sorted);
    }
    trf_free(allocator, numbers);
    trf_free(allocator, order);
    return ok;
}

void trf_plan_free(const trf_allocator *allocator, trf_plan *plan)
{
    trf_free(allocator, plan->vertices.items);
    trf_free(allocator, plan->edges.items);
    *plan = (trf_plan){0};
}
