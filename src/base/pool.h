/*
 * Handles. An id is a slot's index under its generation, which is odd while the slot is in use;
 * the owner keeps what a slot stands for in arrays of its own. Slot 0 is never used, so index 0
 * can mean "none". All zeros is an empty pool.
 */
#ifndef TRF_SRC_BASE_POOL_H
#define TRF_SRC_BASE_POOL_H

#include "base/memory.h"

typedef struct trf_slot {
    uint32_t generation;
    uint32_t value; /* the owner's while in use, else the next free slot */
} trf_slot;

typedef struct trf_pool {
    TRF_ARRAY(trf_slot) slots;
    uint32_t first_free;
    uint32_t live_count;
} trf_pool;

/* Makes sure that the next trf_pool_take() has a slot, below `slots.count`. */
bool trf_pool_reserve(const trf_allocator *allocator, trf_pool *pool);

uint32_t trf_pool_take(trf_pool *pool);
void trf_pool_give_back(trf_pool *pool, uint32_t index);

/* The id of a live slot; 0 for slot 0. */
static inline uint64_t trf_pool_id(const trf_pool *pool, uint32_t index)
{
    return (uint64_t)pool->slots.items[index].generation << 32 | index;
}

static inline bool trf_pool_holds(const trf_pool *pool, uint64_t id)
{
    uint32_t index = (uint32_t)id;
    uint32_t generation = (uint32_t)(id >> 32);
    return index < pool->slots.count && pool->slots.items[index].generation == generation &&
           (generation & 1);
}

/* The slot that an id names, or 0 if that is not live. */
static inline uint32_t trf_pool_find(const trf_pool *pool, uint64_t id)
{
    return trf_pool_holds(pool, id) ? (uint32_t)id : 0;
}

/* That slot's value, or 0. */
static inline uint32_t trf_pool_find_value(const trf_pool *pool, uint64_t id)
{
    return trf_pool_holds(pool, id) ? pool->slots.items[(uint32_t)id].value : 0;
}

#endif
