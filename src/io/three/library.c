#include "io/three/library.h"

#include <string.h>

/* The uuid's hash, or where another uuid has taken that, the first free number after it. */
static uint64_t key_of(const trf_library *library, const char *uuid)
{
    for (uint64_t key = trf_hash_string(uuid);; key++) {
        uint64_t place = trf_map_get(&library->places, key);
        if (place == 0 || strcmp(library->entries.items[place - 1].uuid, uuid) == 0) {
            return key;
        }
    }
}

bool trf_library_add(const trf_allocator *allocator, trf_library *library, trf_library_entry entry)
{
    return TRF_ARRAY_PUSH(allocator, &library->entries, entry) &&
           (!entry.uuid || trf_map_set(allocator, &library->places, key_of(library, entry.uuid),
                                       library->entries.count));
}

trf_library_entry *trf_library_find(const trf_library *library, const char *uuid)
{
    uint64_t place = uuid ? trf_map_get(&library->places, key_of(library, uuid)) : 0;
    return place ? &library->entries.items[place - 1] : NULL;
}

void trf_library_free(const trf_allocator *allocator, trf_library *library)
{
    trf_free(allocator, library->entries.items);
    trf_map_free(allocator, &library->places);
}
