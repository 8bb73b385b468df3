#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *system_reallocate(void *block, size_t size, void *user)
{
    (void)user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

trf_allocator trf_allocator_or_default(const trf_allocator *allocator)
{
    return allocator && allocator->reallocate ? *allocator
                                              : (trf_allocator){system_reallocate, NULL};
}

void *trf_realloc(const trf_allocator *allocator, void *block, size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > PTRDIFF_MAX) {
        return NULL;
    }
    return allocator->reallocate(block, size ? size : 1, allocator->user);
}

void *trf_alloc(const trf_allocator *allocator, size_t count, size_t item_size)
{
    return trf_realloc(allocator, NULL, count, item_size);
}

void *trf_alloc_zeroed(const trf_allocator *allocator, size_t count, size_t item_size)
{
    void *block = trf_alloc(allocator, count, item_size);
    return block ? memset(block, 0, count * item_size) : NULL;
}

void *trf_alloc_copy(const trf_allocator *allocator, const void *items, size_t count,
                     size_t item_size)
{
    void *block = trf_alloc(allocator, count, item_size);
    return block && count ? memcpy(block, items, count * item_size) : block;
}

char *trf_strdup(const trf_allocator *allocator, const char *text)
{
    return trf_alloc_copy(allocator, text, strlen(text) + 1, 1);
}

void trf_free(const trf_allocator *allocator, const void *block)
{
    if (block) {
        allocator->reallocate((void *)block, 0, allocator->user);
    }
}

bool trf_replace_string(const trf_allocator *allocator, char **owned, const char *text)
{
    char *copy = NULL;
    if (text && *text) {
        copy = trf_strdup(allocator, text);
        if (!copy) {
            return false;
        }
    }
    trf_free(allocator, *owned);
    *owned = copy;
    return true;
}

bool trf_grow(const trf_allocator *allocator, void *items_address, uint32_t *capacity,
              uint64_t needed, size_t item_size)
{
    if (needed > UINT32_MAX) {
        return false;
    }
    uint64_t roomy = TRF_MIN((uint64_t)*capacity + *capacity / 2 + 4, UINT32_MAX);
    uint32_t grown = (uint32_t)TRF_MAX(needed, roomy);

    void *items;
    memcpy(&items, items_address, sizeof items);
    items = trf_realloc(allocator, items, grown, item_size);
    if (!items) {
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}

void trf_set_count(void *items, uint32_t *count, uint32_t new_count, size_t item_size)
{
    if (new_count > *count) {
        memset((char *)items + *count * item_size, 0, (new_count - *count) * item_size);
    }
    *count = new_count;
}
