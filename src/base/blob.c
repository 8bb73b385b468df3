#include "base/blob.h"

#include "base/memory.h"
#include "base/pages.h"

#include <string.h>

trf_blob *trf_blob_create(const trf_allocator *allocator, const void *items, size_t count,
                          size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > PTRDIFF_MAX) {
        return NULL;
    }
    trf_blob *blob = trf_alloc(allocator, 1, sizeof *blob + size);
    if (!blob) {
        return NULL;
    }
    trf_prefer_huge_pages(blob->bytes, size);
    trf_prefault(blob->bytes, size);
    blob->allocator = *allocator;
    blob->size = size;
    atomic_init(&blob->holders, 1);
    if (items) {
        memcpy(blob->bytes, items, size);
    }
    return blob;
}

trf_blob *trf_blob_retain(trf_blob *blob)
{
    if (blob) {
        atomic_fetch_add_explicit(&blob->holders, 1, memory_order_relaxed);
    }
    return blob;
}

void trf_blob_release(trf_blob *blob)
{
    if (blob && atomic_fetch_sub_explicit(&blob->holders, 1, memory_order_acq_rel) == 1) {
        trf_allocator allocator = blob->allocator;
        trf_free(&allocator, blob);
    }
}

bool trf_blob_unshare(const trf_allocator *allocator, trf_blob **blob)
{
    if (atomic_load_explicit(&(*blob)->holders, memory_order_acquire) == 1) {
        return true;
    }
    trf_blob *copy = trf_blob_create(allocator, (*blob)->bytes, (*blob)->size, 1);
    if (!copy) {
        return false;
    }
    trf_blob_release(*blob);
    *blob = copy;
    return true;
}
