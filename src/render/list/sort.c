#include "render/list/sort.h"

/* Below this, clearing and summing the counts of a radix pass costs more than the sorting. */
#define FEW_ENTRIES 32

bool trf_sorter_start(const trf_allocator *allocator, trf_sorter *sorter, uint32_t count)
{
    if (!TRF_ARRAY_RESERVE(allocator, &sorter->entries, count) ||
        !TRF_ARRAY_RESERVE(allocator, &sorter->spare, count)) {
        return false;
    }
    sorter->entries.count = count;
    for (uint32_t i = 0; i < count; i++) {
        sorter->entries.items[i] = (trf_keyed){0, i};
    }
    return true;
}

static void insertion_sort(trf_keyed *entries, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        trf_keyed entry = entries[i];
        uint32_t place = i;
        for (; place > 0 && entries[place - 1].key > entry.key; place--) {
            entries[place] = entries[place - 1];
        }
        entries[place] = entry;
    }
}

static void sort_by_byte(const trf_keyed *from, trf_keyed *to, uint32_t count, int shift)
{
    uint32_t places[256] = {0};
    for (uint32_t i = 0; i < count; i++) {
        places[from[i].key >> shift & 0xff]++;
    }
    uint32_t before = 0;
    for (int value = 0; value < 256; value++) {
        uint32_t here = places[value];
        places[value] = before;
        before += here;
    }
    for (uint32_t i = 0; i < count; i++) {
        to[places[from[i].key >> shift & 0xff]++] = from[i];
    }
}

void trf_sorter_sort(trf_sorter *sorter)
{
    uint32_t count = sorter->entries.count;
    trf_keyed *from = sorter->entries.items;
    trf_keyed *to = sorter->spare.items;
    if (count <= FEW_ENTRIES) {
        insertion_sort(from, count);
        return;
    }
    uint32_t varying_bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        varying_bits |= from[i].key ^ from[0].key;
    }
    for (int shift = 0; shift < 32; shift += 8) {
        if (varying_bits >> shift & 0xff) {
            sort_by_byte(from, to, count, shift);
            trf_keyed *sorted = to;
            to = from;
            from = sorted;
        }
    }
    if (from != sorter->entries.items) {
        memcpy(sorter->entries.items, from, count * sizeof *from);
    }
}

void trf_sorter_free(const trf_allocator *allocator, trf_sorter *sorter)
{
    trf_free(allocator, sorter->entries.items);
    trf_free(allocator, sorter->spare.items);
}
