/** @file The hook through which Trefoil gets its memory. */
#ifndef TRF_BASE_ALLOCATOR_H
#define TRF_BASE_ALLOCATOR_H

#include <trefoil/base/api.h>

/**
 * A source of memory. Whatever takes one copies it; NULL stands for malloc's.
 *
 * `reallocate` acts as realloc() does, except that a size of 0 always frees the block. It may
 * fail at any call. Vertex data, pixels and keys are shared between assets and contexts, and
 * whichever lets go last frees them, so `user` must outlive them all. It must be safe to call from
 * every thread that uses them, a scheduler's included.
 */
typedef struct trf_allocator {
    void *(*reallocate)(void *block, size_t size, void *user);
    void *user;
} trf_allocator;

#endif
