#include "geometry/tools/partition.h"

#include "geometry/tools/triangles.h"

#include <string.h>

/* Leaders are hashed by the cell of a grid that they lie in. A search looks in neighbouring cells
 * too where it is near their walls: wider cells make that rarer, but hold more leaders. */
#define CELL_TOLERANCES 6

typedef struct split {
    const trf_partition *partition;
    const float *values;
    uint32_t components;
    double tolerance;
    double cells_per_unit;
} split;

static const float *values_of(const split *by, uint32_t vertex)
{
    return by->values + (size_t)vertex * by->components;
}

/* All NaNs are alike, or each would lead a set of its own in the same cell. */
static bool are_alike(const split *by, uint32_t first, uint32_t second)
{
    const float *a = values_of(by, first), *b = values_of(by, second);
    for (uint32_t i = 0; i < by->components; i++) {
        if (!(fabs((double)a[i] - b[i]) <= by->tolerance || a[i] == b[i] ||
              (isnan(a[i]) && isnan(b[i])))) {
            return false;
        }
    }
    return true;
}

/* Zero is in the middle of a cell, since so many values are zero. */
static uint64_t cell_of(const split *by, double value)
{
    double cell = by->tolerance > 0 ? floor(value * by->cells_per_unit + 0.5) : value + 0.0;
    uint64_t bits = 0;
    if (!isnan(cell)) {
        memcpy(&bits, &cell, sizeof bits);
    }
    return bits;
}

/* The slot in a cell's run that holds a leader for the vertex, or the vacant one that ends it. */
static uint32_t *probe(const split *by, uint32_t vertex, const uint64_t *cell)
{
    const trf_partition *sets = by->partition;
    uint64_t hash = trf_hash_combine(0, sets->former_leaders[vertex]);
    for (uint32_t i = 0; i < by->components; i++) {
        hash = trf_hash_combine(hash, cell[i]);
    }
    for (;; hash++) {
        uint32_t *slot = &sets->slots[hash & (sets->slot_count - 1)];
        if (!*slot || (sets->former_leaders[*slot] == sets->former_leaders[vertex] &&
                       are_alike(by, vertex, *slot))) {
            return slot;
        }
    }
}

static uint32_t find_or_become_leader(const split *by, uint32_t vertex)
{
    uint64_t own[4] = {0}, neighbour[4];
    uint32_t near_walls = 0; // a bit for each axis
    for (uint32_t i = 0; i < by->components; i++) {
        double value = values_of(by, vertex)[i];
        uint64_t below = cell_of(by, value - by->tolerance);
        own[i] = cell_of(by, value);
        neighbour[i] = below != own[i] ? below : cell_of(by, value + by->tolerance);
        near_walls |= (uint32_t)(neighbour[i] != own[i]) << i;
    }
    uint32_t *home = probe(by, vertex, own);
    for (uint32_t crossed = near_walls; !*home && crossed; crossed = (crossed - 1) & near_walls) {
        uint64_t cell[4];
        for (uint32_t i = 0; i < by->components; i++) {
            cell[i] = crossed >> i & 1 ? neighbour[i] : own[i];
        }
        uint32_t leader = *probe(by, vertex, cell);
        if (leader) {
            return leader;
        }
    }
    *home = *home ? *home : vertex;
    return *home;
}

void trf_partition_split(trf_partition *partition, const float *values, uint32_t components,
                         double tolerance)
{
    split by = {partition, values, components, tolerance,
                tolerance > 0 ? 1 / (CELL_TOLERANCES * tolerance) : 0};
    memcpy(partition->former_leaders, partition->leaders, partition->count * sizeof(uint32_t));
    memset(partition->slots, 0, partition->slot_count * sizeof(uint32_t));
    for (uint32_t vertex = 0; vertex < partition->count; vertex++) {
        if (!are_alike(&by, vertex, partition->leaders[vertex])) {
            partition->leaders[vertex] = find_or_become_leader(&by, vertex);
        }
    }
}

bool trf_partition_create(const trf_allocator *allocator, uint32_t count, trf_partition *partition)
{
    uint32_t slot_count = 1;
    while (slot_count <= 2 * count) {
        slot_count *= 2;
    }
    uint32_t *block = trf_alloc(allocator, 2 * count + slot_count, sizeof *block);
    *partition = (trf_partition){0};
    if (block) {
        memset(block, 0, count * sizeof *block);
        *partition = (trf_partition){count, block, block + count, block + 2 * count, slot_count};
    }
    return block != NULL;
}

void trf_partition_free(const trf_allocator *allocator, trf_partition *partition)
{
    trf_free(allocator, partition->leaders);
    *partition = (trf_partition){0};
}

bool trf_partition_by_position(const trf_allocator *allocator, const trf_geometry_data *data,
                               trf_partition *partition)
{
    if (!trf_partition_create(allocator, data->vertex_count, partition)) {
        return false;
    }
    trf_partition_split(partition, (const float *)trf_geometry_positions(data), 3,
                        trf_geometry_size(data) * 1e-6);
    return true;
}
