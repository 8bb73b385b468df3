/* Allocation through a trf_allocator. Every size is checked for overflow. */
#ifndef TRF_SRC_BASE_MEMORY_H
#define TRF_SRC_BASE_MEMORY_H

#include <trefoil/base/allocator.h>

TRF_BEGIN_DECLS

#define TRF_COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define TRF_MIN(a, b)       ((a) < (b) ? (a) : (b))
#define TRF_MAX(a, b)       ((a) > (b) ? (a) : (b))

/* A copy of `allocator`, or malloc's for NULL. */
trf_allocator trf_allocator_or_default(const trf_allocator *allocator);

/* These return NULL only on failure, even for a count of 0. */
void *trf_alloc(const trf_allocator *allocator, size_t count, size_t item_size);
void *trf_alloc_zeroed(const trf_allocator *allocator, size_t count, size_t item_size);
void *trf_alloc_copy(const trf_allocator *allocator, const void *items, size_t count,
                     size_t item_size);
void *trf_realloc(const trf_allocator *allocator, void *block, size_t count, size_t item_size);
char *trf_strdup(const trf_allocator *allocator, const char *text);

void trf_free(const trf_allocator *allocator, const void *block);

/* Replaces an owned string by a copy of `text`; NULL and "" are both stored as NULL. */
bool trf_replace_string(const trf_allocator *allocator, char **owned, const char *text);

/* A growable array; all zeros is empty. Free `items` with trf_free(). */
#define TRF_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

/* Makes room for `needed` items in all. False when out of memory, with the array as it was. */
#define TRF_ARRAY_RESERVE(allocator, array, needed)                                                \
    ((needed) <= (array)->capacity ||                                                              \
     trf_grow((allocator), &(array)->items, &(array)->capacity, (needed), sizeof *(array)->items))

/* Appends an item. False when out of memory. */
#define TRF_ARRAY_PUSH(allocator, array, ...)                                                      \
    (TRF_ARRAY_RESERVE(allocator, array, (uint64_t)(array)->count + 1) &&                          \
     ((array)->items[(array)->count++] = (__VA_ARGS__), true))

/* Sets the count; the items that this adds are zeros. False when out of memory. */
#define TRF_ARRAY_RESIZE(allocator, array, new_count)                                              \
    (TRF_ARRAY_RESERVE(allocator, array, new_count) &&                                             \
     (trf_set_count((array)->items, &(array)->count, (new_count), sizeof *(array)->items), true))

/* Makes an array equal to another of its type. False when out of memory. */
#define TRF_ARRAY_COPY(allocator, array, source)                                                   \
    (TRF_ARRAY_RESERVE(allocator, array, (source)->count) &&                                       \
     ((array)->count = (source)->count,                                                            \
      !(array)->count || __builtin_memcpy((array)->items, (source)->items,                         \
                                          (array)->count * sizeof *(array)->items)))

/* `items_address` is the address of the array's pointer. */
bool trf_grow(const trf_allocator *allocator, void *items_address, uint32_t *capacity,
              uint64_t needed, size_t item_size);
void trf_set_count(void *items, uint32_t *count, uint32_t new_count, size_t item_size);

TRF_END_DECLS

#endif
