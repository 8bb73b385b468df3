#include "collide/split.h"

#include <trefoil/math/scalar.h>

#include "collide/tree.h"

#define MAX_BINS 32

/* Boxes count as this much thicker, of the batch's size, so that even points in a row have area. */
#define THICKNESS (1.0f / 1024)

/* Slices of the space of centres, along all three axes at once. */
typedef struct grid {
    trf_f4 origin, scale, last;
    int bin_count;
} grid;

typedef struct bin {
    trf_extent bounds[3];
    uint32_t counts[3];
} bin;

/* Bins from `position` on go to the second half. */
typedef struct cut {
    int axis, position;
} cut;

static inline trf_extent no_extent(void)
{
    return (trf_extent){trf_f4_splat(INFINITY), trf_f4_splat(-INFINITY)};
}

static inline trf_extent extent_of(const trf_piece *piece)
{
    trf_extent extent;
    memcpy(&extent, piece, sizeof extent);
    return extent;
}

static inline trf_f4 center_of(trf_extent extent)
{
    return trf_f4_add(extent.low, extent.high);
}

static inline void grow(trf_extent *extent, trf_extent other)
{
    extent->low = trf_f4_min(extent->low, other.low);
    extent->high = trf_f4_max(extent->high, other.high);
}

static inline void admit(trf_batch *batch, trf_extent extent)
{
    grow(&batch->bounds, extent);
    grow(&batch->centers, (trf_extent){center_of(extent), center_of(extent)});
}

trf_batch trf_batch_measure(const trf_piece *pieces, uint32_t first, uint32_t count)
{
    trf_batch batch = {no_extent(), no_extent(), first, count};
    for (uint32_t i = first; i < first + count; i++) {
        admit(&batch, extent_of(&pieces[i]));
    }
    return batch;
}

float trf_batch_longest_side(const trf_batch *batch)
{
    trf_f4 size = trf_f4_sub(batch->bounds.high, batch->bounds.low);
    return trf_max(trf_f4_get(size, 0), trf_max(trf_f4_get(size, 1), trf_f4_get(size, 2)));
}

void trf_batch_append(trf_piece *pieces, trf_batch *batch, const trf_batch *later)
{
    uint32_t end = batch->first + batch->count;
    if (end < later->first) {
        memmove(pieces + end, pieces + later->first, later->count * sizeof *pieces);
    }
    grow(&batch->bounds, later->bounds);
    grow(&batch->centers, later->centers);
    batch->count += later->count;
}

void trf_batch_halve(const trf_piece *pieces, const trf_batch *batch, trf_batch *first,
                     trf_batch *second)
{
    uint32_t half = batch->count / 2;
    *first = trf_batch_measure(pieces, batch->first, half);
    *second = trf_batch_measure(pieces, batch->first + half, batch->count - half);
}

static grid grid_over(const trf_batch *batch)
{
    int bin_count = (int)TRF_MIN(4 + batch->count / 16, MAX_BINS);
    trf_f4 size = trf_f4_sub(batch->centers.high, batch->centers.low);
    return (grid){batch->centers.low, trf_f4_div(trf_f4_splat((float)bin_count), size),
                  trf_f4_splat((float)(bin_count - 1)), bin_count};
}

/* Along an axis with no extent this is 0 times infinity, which the minimum makes the last bin. */
static inline trf_f4 place_in(const grid *slices, trf_extent extent)
{
    trf_f4 offset = trf_f4_sub(center_of(extent), slices->origin);
    return trf_f4_min(trf_f4_mul(offset, slices->scale), slices->last);
}

static inline void add_to_bin(bin *bins, int axis, trf_f4 place, trf_extent extent)
{
    bin *target = &bins[(int)trf_f4_get(place, axis)];
    grow(&target->bounds[axis], extent);
    target->counts[axis]++;
}

static bin empty_bin(void)
{
    return (bin){{no_extent(), no_extent(), no_extent()}, {0, 0, 0}};
}

static void fill_bins(const trf_piece *pieces, const trf_batch *batch, grid slices, bin *bins)
{
    for (int i = 0; i < slices.bin_count; i++) {
        bins[i] = empty_bin();
    }
    const trf_piece *end = pieces + batch->first + batch->count;
    for (const trf_piece *piece = pieces + batch->first; piece < end; piece++) {
        trf_extent extent = extent_of(piece);
        trf_f4 place = place_in(&slices, extent);
        add_to_bin(bins, 0, place, extent);
        add_to_bin(bins, 1, place, extent);
        add_to_bin(bins, 2, place, extent);
    }
}

/* Adds a bin to `sum` along one axis, and gives its size and how many leaves it would fill. */
static inline trf_f4 absorb(bin *sum, const bin *added, int axis, float *leaves)
{
    grow(&sum->bounds[axis], added->bounds[axis]);
    sum->counts[axis] += added->counts[axis];
    uint32_t leaf_count = (sum->counts[axis] + TRF_LEAF_SIZE - 1) / TRF_LEAF_SIZE;
    *leaves = (float)leaf_count;
    return trf_f4_sub(sum->bounds[axis].high, sum->bounds[axis].low);
}

/* Adds a bin to `sum`, and gives its area times its leaves for each axis: NaN while it is empty. */
static inline trf_f4 cost_with(bin *sum, const bin *added, trf_f4 unit)
{
    float leaves[3];
    trf_f4 x = absorb(sum, added, 0, &leaves[0]);
    trf_f4 y = absorb(sum, added, 1, &leaves[1]);
    trf_f4 z = absorb(sum, added, 2, &leaves[2]);
    trf_f4 spare = z;
    trf_f4_transpose(&x, &y, &z, &spare);
    x = trf_f4_mul_add(x, unit, trf_f4_splat(THICKNESS));
    y = trf_f4_mul_add(y, unit, trf_f4_splat(THICKNESS));
    z = trf_f4_mul_add(z, unit, trf_f4_splat(THICKNESS));
    trf_f4 area = trf_f4_mul_add(x, trf_f4_add(y, z), trf_f4_mul(y, z));
    return trf_f4_mul(area, trf_f4_make(leaves[0], leaves[1], leaves[2], 0));
}

/* Its position is 0 if no cut leaves something on both sides. */
static cut cheapest_cut(const trf_batch *batch, const bin *bins, int bin_count)
{
    trf_f4 unit = trf_f4_splat(1 / trf_batch_longest_side(batch)), from_here[MAX_BINS];
    bin sum = empty_bin();
    for (int i = bin_count - 1; i > 0; i--) {
        from_here[i] = cost_with(&sum, &bins[i], unit);
    }
    trf_f4 least = trf_f4_splat(INFINITY), positions = trf_f4_splat(0);
    sum = empty_bin();
    for (int i = 1; i < bin_count; i++) {
        trf_f4 cost = trf_f4_add(cost_with(&sum, &bins[i - 1], unit), from_here[i]);
        positions = trf_f4_select(trf_f4_less(cost, least), trf_f4_splat((float)i), positions);
        least = trf_f4_min(cost, least);
    }
    int axis = trf_f4_get(least, 1) < trf_f4_get(least, 0);
    axis = trf_f4_get(least, 2) < trf_f4_get(least, axis) ? 2 : axis;
    return (cut){axis, (int)trf_f4_get(positions, axis)};
}

static inline bool goes_first(const grid *slices, cut where, const trf_piece *piece)
{
    trf_f4 place = place_in(slices, extent_of(piece));
    return trf_mask4_bits(trf_f4_less(place, trf_f4_splat((float)where.position))) &
           1U << where.axis;
}

static void partition(trf_piece *pieces, const trf_batch *batch, grid slices, cut where,
                      trf_batch *out_first, trf_batch *out_second)
{
    trf_batch first = {no_extent(), no_extent(), batch->first, 0}, second = first;
    trf_piece *low = pieces + batch->first, *high = low + batch->count;
    for (;;) {
        for (; low < high && goes_first(&slices, where, low); low++) {
            admit(&first, extent_of(low));
        }
        for (; low < high && !goes_first(&slices, where, high - 1); high--) {
            admit(&second, extent_of(high - 1));
        }
        if (low == high) {
            break;
        }
        trf_piece misplaced = *low;
        *low = *--high;
        *high = misplaced;
        admit(&first, extent_of(low++));
        admit(&second, extent_of(high));
    }
    second.first = (uint32_t)(low - pieces);
    first.count = second.first - batch->first;
    second.count = batch->count - first.count;
    *out_first = first;
    *out_second = second;
}

void trf_batch_split(trf_piece *pieces, const trf_batch *batch, trf_batch *first, trf_batch *second)
{
    bin bins[MAX_BINS];
    grid slices = grid_over(batch);
    fill_bins(pieces, batch, slices, bins);
    cut where = cheapest_cut(batch, bins, slices.bin_count);
    if (where.position) {
        partition(pieces, batch, slices, where, first, second);
    } else {
        trf_batch_halve(pieces, batch, first, second);
    }
}
