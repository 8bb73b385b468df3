/*
 * Bytes with a count of their holders, who may be in other contexts and on other threads. Shared
 * bytes never change: a holder that wants to write calls trf_blob_unshare() first.
 */
#ifndef TRF_SRC_BASE_BLOB_H
#define TRF_SRC_BASE_BLOB_H

#include <trefoil/base/allocator.h>

#include <stdatomic.h>

typedef struct trf_blob {
    trf_allocator allocator;
    size_t size;
    atomic_uint holders;
    _Alignas(8) unsigned char bytes[];
} trf_blob;

/* A copy of `items`, or unset bytes where that is NULL. NULL when out of memory. */
trf_blob *trf_blob_create(const trf_allocator *allocator, const void *items, size_t count,
                          size_t item_size);

/* Both accept NULL. */
trf_blob *trf_blob_retain(trf_blob *blob);
void trf_blob_release(trf_blob *blob);

/* Makes the caller the only holder, by copying if need be. False when out of memory. */
bool trf_blob_unshare(const trf_allocator *allocator, trf_blob **blob);

static inline void *trf_blob_data(trf_blob *blob)
{
    return blob ? blob->bytes : NULL;
}

#endif
