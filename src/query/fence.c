/*
 * If the best move under some planes breaks one more, the best move under all lies on that plane.
 * In three dimensions that nests three deep: on a plane, on a crease, in a corner. So the answer is
 * exact, where pushing out of each plane in turn would tremble in an acute corner.
 */
#include "query/fence.h"

/* The square of the least angle between planes that are told apart. */
#define PARALLEL 1e-12

/* What is lost in rounding, in metres or in metres a second. */
#define ROUNDING 1e-11

typedef struct trf_fence_plane plane;

static void take_out(trf_fence *fence, uint32_t index)
{
    for (fence->count--; index < fence->count; index++) {
        fence->planes[index] = fence->planes[index + 1];
    }
}

void trf_fence_add(trf_fence *fence, wide3 normal, double depth)
{
    for (uint32_t i = 0; i < fence->count; i++) {
        if (wide_square(wide_sub(fence->planes[i].normal, normal)) < PARALLEL) {
            if (depth < fence->planes[i].depth) {
                return;
            }
            take_out(fence, i);
            break;
        }
    }
    if (fence->count == TRF_FENCE_CAPACITY) {
        if (depth <= fence->planes[fence->count - 1].depth) {
            return;
        }
        fence->count--;
    }
    uint32_t place = fence->count++;
    for (; place && fence->planes[place - 1].depth < depth; place--) {
        fence->planes[place] = fence->planes[place - 1];
    }
    fence->planes[place] = (plane){normal, depth};
}

static bool breaks(wide3 move, const plane *limit)
{
    return wide_dot(move, limit->normal) < limit->depth - ROUNDING;
}

/* Brings the move onto a plane by way of `along`. False if that runs beside the plane. */
static bool reach(wide3 *move, const plane *limit, wide3 along)
{
    double rate = wide_dot(along, limit->normal);
    if (rate * rate <= PARALLEL * wide_square(along)) {
        return false;
    }
    *move = wide_add_scaled(*move, along, (limit->depth - wide_dot(*move, limit->normal)) / rate);
    return true;
}

/* These two keep to the first `count` planes, and fail if nothing does. */
static bool keep_on_crease(const plane *planes, uint32_t count, wide3 crease, wide3 *move)
{
    bool kept = true;
    for (uint32_t i = 0; i < count && kept; i++) {
        kept = !breaks(*move, &planes[i]) || reach(move, &planes[i], crease);
    }
    for (uint32_t i = 0; i < count && kept; i++) {
        kept = !breaks(*move, &planes[i]);
    }
    return kept;
}

static bool keep_on_plane(const plane *planes, uint32_t count, const plane *on, wide3 *move)
{
    reach(move, on, on->normal);
    const wide3 start = *move;
    for (uint32_t i = 0; i < count; i++) {
        if (breaks(*move, &planes[i])) {
            wide3 crease = wide_cross(on->normal, planes[i].normal);
            *move = start;
            if (!reach(move, &planes[i], wide_cross(crease, on->normal)) ||
                !keep_on_crease(planes, i, crease, move)) {
                return false;
            }
        }
    }
    return true;
}

wide3 trf_fence_limit(const trf_fence *fence, wide3 wish, double longest)
{
    plane kept[TRF_FENCE_CAPACITY];
    uint32_t count = 0;
    wide3 best = wish;
    for (uint32_t i = 0; i < fence->count; i++) {
        const plane *next = &fence->planes[i];
        if (breaks(best, next)) {
            wide3 move = wish;
            if (!keep_on_plane(kept, count, next, &move) || wide_length(move) > longest) {
                continue;
            }
            best = move;
        }
        kept[count++] = *next;
    }
    return best;
}
