/* A hash table from 64-bit keys to values that are not zero. All zeros is an empty one. */
#ifndef TRF_SRC_BASE_MAP_H
#define TRF_SRC_BASE_MAP_H

#include <trefoil/base/allocator.h>

typedef struct trf_map_entry {
    uint64_t key;
    uint64_t value; /* 0 in a vacant entry */
} trf_map_entry;

typedef struct trf_map {
    trf_map_entry *entries;
    uint32_t count;
    uint32_t capacity; /* a power of two, or 0 */
} trf_map;

/* 0 where the key is absent. */
uint64_t trf_map_get(const trf_map *map, uint64_t key);

/* False when out of memory, which cannot happen for a key that is present or reserved for. */
bool trf_map_set(const trf_allocator *allocator, trf_map *map, uint64_t key, uint64_t value);

/* Makes room for `count` keys in all. */
bool trf_map_reserve(const trf_allocator *allocator, trf_map *map, uint64_t count);

void trf_map_remove(trf_map *map, uint64_t key);

/* Removes every key and keeps the memory. */
void trf_map_clear(trf_map *map);

void trf_map_free(const trf_allocator *allocator, trf_map *map);

/* Keys for things wider than 64 bits. Different inputs can collide, so compare them as well. */
uint64_t trf_hash_combine(uint64_t hash, uint64_t value);
uint64_t trf_hash_bytes(const void *bytes, size_t size);
uint64_t trf_hash_string(const char *text);

#endif
