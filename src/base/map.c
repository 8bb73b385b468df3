#include "base/map.h"

#include "base/memory.h"

#include <string.h>

/* 2^64 over the golden ratio: a product with it carries every bit of a key into its high half. */
#define SPREAD 0x9e3779b97f4a7c15U

uint64_t trf_hash_combine(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * SPREAD;
    hash = (hash ^ (hash >> 32)) * SPREAD;
    return hash ^ (hash >> 29);
}

uint64_t trf_hash_bytes(const void *bytes, size_t size)
{
    uint64_t hash = trf_hash_combine(SPREAD, size);
    for (size_t done = 0; done < size; done += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + done, TRF_MIN(size - done, sizeof word));
        hash = trf_hash_combine(hash, word);
    }
    return hash;
}

uint64_t trf_hash_string(const char *text)
{
    return trf_hash_bytes(text, strlen(text));
}

static uint32_t home_of(const trf_map *map, uint64_t key)
{
    return (uint32_t)trf_hash_combine(0, key) & (map->capacity - 1);
}

/* The key's entry, or the vacant one that it would take. The table is never full. */
static trf_map_entry *probe(const trf_map *map, uint64_t key)
{
    uint32_t index = home_of(map, key);
    while (map->entries[index].value && map->entries[index].key != key) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->entries[index];
}

uint64_t trf_map_get(const trf_map *map, uint64_t key)
{
    return map->count ? probe(map, key)->value : 0;
}

bool trf_map_reserve(const trf_allocator *allocator, trf_map *map, uint64_t count)
{
    if (count <= map->capacity / 2) {
        return true;
    }
    if (count > UINT32_MAX / 4) {
        return false;
    }
    trf_map grown = {.count = map->count, .capacity = 16};
    while (grown.capacity / 2 < count) {
        grown.capacity *= 2;
    }
    grown.entries = trf_alloc_zeroed(allocator, grown.capacity, sizeof *grown.entries);
    if (!grown.entries) {
        return false;
    }
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].value) {
            *probe(&grown, map->entries[i].key) = map->entries[i];
        }
    }
    trf_free(allocator, map->entries);
    *map = grown;
    return true;
}

bool trf_map_set(const trf_allocator *allocator, trf_map *map, uint64_t key, uint64_t value)
{
    if (!trf_map_get(map, key)) {
        if (!trf_map_reserve(allocator, map, (uint64_t)map->count + 1)) {
            return false;
        }
        map->count++;
    }
    *probe(map, key) = (trf_map_entry){key, value};
    return true;
}

void trf_map_remove(trf_map *map, uint64_t key)
{
    if (!trf_map_get(map, key)) {
        return;
    }
    // Later entries of the run move up into the gap, so that no tombstones pile up.
    uint32_t mask = map->capacity - 1;
    uint32_t gap = (uint32_t)(probe(map, key) - map->entries);
    for (uint32_t i = (gap + 1) & mask; map->entries[i].value; i = (i + 1) & mask) {
        uint32_t displacement = (i - home_of(map, map->entries[i].key)) & mask;
        if (displacement >= ((i - gap) & mask)) {
            map->entries[gap] = map->entries[i];
            gap = i;
        }
    }
    map->entries[gap].value = 0;
    map->count--;
}

void trf_map_clear(trf_map *map)
{
    if (map->count) {
        memset(map->entries, 0, map->capacity * sizeof *map->entries);
        map->count = 0;
    }
}

void trf_map_free(const trf_allocator *allocator, trf_map *map)
{
    trf_free(allocator, map->entries);
    *map = (trf_map){0};
}
