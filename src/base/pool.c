#include "base/pool.h"

bool trf_pool_reserve(const trf_allocator *allocator, trf_pool *pool)
{
    if (pool->first_free) {
        return true;
    }
    uint32_t index = TRF_MAX(pool->slots.count, 1);
    if (index == UINT32_MAX || !TRF_ARRAY_RESIZE(allocator, &pool->slots, index + 1)) {
        return false;
    }
    pool->first_free = index;
    return true;
}

uint32_t trf_pool_take(trf_pool *pool)
{
    uint32_t index = pool->first_free;
    trf_slot *slot = &pool->slots.items[index];
    pool->first_free = slot->value;
    pool->live_count++;
    slot->generation++;
    slot->value = 0;
    return index;
}

void trf_pool_give_back(trf_pool *pool, uint32_t index)
{
    trf_slot *slot = &pool->slots.items[index];
    pool->live_count--;
    // A slot whose generations have run out is retired, so that no id is ever given twice.
    if (++slot->generation != 0) {
        slot->value = pool->first_free;
        pool->first_free = index;
    }
}
