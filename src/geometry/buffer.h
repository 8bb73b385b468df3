/*
 * An array of a geometry, which remembers when each part of it last changed. Any number of
 * renderers can then bring their copies up to date without writing anything here.
 */
#ifndef TRF_SRC_GEOMETRY_BUFFER_H
#define TRF_SRC_GEOMETRY_BUFFER_H

#include "base/blob.h"

#define TRF_BUFFER_PAGE_BYTES 16384

/* The times are versions of the geometry. */
typedef struct trf_buffer {
    trf_blob *blob;
    uint64_t replaced_at;
    uint64_t changed_at;
    uint64_t *page_changed_at; /* NULL until the first edit */
} trf_buffer;

/* Takes over the caller's hold on `blob`, which may be NULL, and frees what was there. */
void trf_buffer_replace(const trf_allocator *allocator, trf_buffer *buffer, trf_blob *blob,
                        uint64_t version);

/* The bytes from `offset` on, of which `size` are about to change. NULL when out of memory. */
void *trf_buffer_edit(const trf_allocator *allocator, trf_buffer *buffer, size_t offset,
                      size_t size, uint64_t version);

/*
 * Finds the first run of bytes at or after `*offset` that was edited after `version`, which is no
 * older than `replaced_at`. False if there is none.
 */
bool trf_buffer_find_edit(const trf_buffer *buffer, uint64_t version, size_t *offset, size_t *size);

#endif
