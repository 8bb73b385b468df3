/* Structs that start with `uint32_t struct_size`, across versions of the library. */
#ifndef TRF_SRC_BASE_DESC_H
#define TRF_SRC_BASE_DESC_H

#include <trefoil/base/result.h>

/* The body of an exported _init(): copies as much of `defaults` as the caller's struct holds. */
void trf_desc_init(void *desc, uint32_t struct_size, const void *defaults, size_t own_size);

/*
 * Lays the caller's `desc`, which may be NULL or shorter than ours, over the defaults in `merged`.
 * Fails on one that was never initialised, or that is from a newer library.
 */
trf_result trf_desc_merge(const void *desc, size_t own_size, void *merged);

/* Copies as much of `source` as the caller's `out` holds, by the struct_size set in it. */
trf_result trf_desc_export(const void *source, size_t own_size, void *out);

#endif
