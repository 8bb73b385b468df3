/* Asking for memory ahead of its use. */
#ifndef TRF_SRC_BASE_PREFETCH_H
#define TRF_SRC_BASE_PREFETCH_H

#include <stddef.h>

#define TRF_CACHE_LINE 64

/* GCC takes a function that only prefetches for one that does nothing, and drops the call. */
#define TRF_PREFETCHER static inline __attribute__((always_inline)) void

TRF_PREFETCHER trf_prefetch(const void *start, size_t size)
{
    for (size_t offset = 0; offset < size; offset += TRF_CACHE_LINE) {
        __builtin_prefetch((const char *)start + offset);
    }
}

#endif
