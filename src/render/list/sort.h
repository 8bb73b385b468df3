/* A stable sort of 32-bit keys, each with the number of the thing that it stands for. */
#ifndef TRF_SRC_RENDER_LIST_SORT_H
#define TRF_SRC_RENDER_LIST_SORT_H

#include "base/memory.h"

#include <string.h>

typedef struct trf_keyed {
    uint32_t key;
    uint32_t index;
} trf_keyed;

/* The caller fills `entries`. To sort by several keys, go from the least important to the most. */
typedef struct trf_sorter {
    TRF_ARRAY(trf_keyed) entries;
    TRF_ARRAY(trf_keyed) spare;
} trf_sorter;

/* Starts over with `count` entries, numbered in order. False when out of memory. */
bool trf_sorter_start(const trf_allocator *allocator, trf_sorter *sorter, uint32_t count);

void trf_sorter_sort(trf_sorter *sorter);
void trf_sorter_free(const trf_allocator *allocator, trf_sorter *sorter);

/* A key that orders as the float does. */
static inline uint32_t trf_float_key(float value)
{
    uint32_t bits;
    value += 0.0F; // makes -0 equal to 0
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000U;
}

#endif
