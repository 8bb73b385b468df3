/* JSON values in order, which can also be found by their uuid. All zeros is an empty library. */
#ifndef TRF_SRC_IO_THREE_LIBRARY_H
#define TRF_SRC_IO_THREE_LIBRARY_H

#include "base/map.h"
#include "base/memory.h"
#include "io/json/json.h"

typedef struct trf_library_entry {
    const char *uuid; /* NULL for none */
    trf_json json;
    uint64_t id; /* of what was made of it, or 0 */
    bool built;
} trf_library_entry;

typedef struct trf_library {
    TRF_ARRAY(trf_library_entry) entries;
    trf_map places; /* from 1, by the hash of the uuid */
} trf_library;

/* Of entries with one uuid, the last is found. False when out of memory. */
bool trf_library_add(const trf_allocator *allocator, trf_library *library, trf_library_entry entry);

/* Valid until the next is added. NULL if there is none, or `uuid` is NULL. */
trf_library_entry *trf_library_find(const trf_library *library, const char *uuid);

void trf_library_free(const trf_allocator *allocator, trf_library *library);

#endif
