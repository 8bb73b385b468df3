#include "geometry/buffer.h"

#include "base/memory.h"

static size_t pages_for(size_t bytes)
{
    return (bytes + TRF_BUFFER_PAGE_BYTES - 1) / TRF_BUFFER_PAGE_BYTES;
}

void trf_buffer_replace(const trf_allocator *allocator, trf_buffer *buffer, trf_blob *blob,
                        uint64_t version)
{
    trf_blob_release(buffer->blob);
    trf_free(allocator, buffer->page_changed_at);
    *buffer = (trf_buffer){.blob = blob, .replaced_at = version, .changed_at = version};
}

void *trf_buffer_edit(const trf_allocator *allocator, trf_buffer *buffer, size_t offset,
                      size_t size, uint64_t version)
{
    if (!buffer->page_changed_at) {
        buffer->page_changed_at =
            trf_alloc_zeroed(allocator, pages_for(buffer->blob->size), sizeof(uint64_t));
    }
    if (!buffer->page_changed_at || !trf_blob_unshare(allocator, &buffer->blob)) {
        return NULL;
    }
    for (size_t page = offset / TRF_BUFFER_PAGE_BYTES; page < pages_for(offset + size); page++) {
        buffer->page_changed_at[page] = version;
    }
    buffer->changed_at = version;
    return buffer->blob->bytes + offset;
}

bool trf_buffer_find_edit(const trf_buffer *buffer, uint64_t version, size_t *offset, size_t *size)
{
    size_t page_count = buffer->page_changed_at ? pages_for(buffer->blob->size) : 0;
    size_t first = pages_for(*offset);
    while (first < page_count && buffer->page_changed_at[first] <= version) {
        first++;
    }
    size_t end = first;
    while (end < page_count && buffer->page_changed_at[end] > version) {
        end++;
    }
    if (first == end) {
        return false;
    }
    *offset = first * TRF_BUFFER_PAGE_BYTES;
    *size = TRF_MIN(end * TRF_BUFFER_PAGE_BYTES, buffer->blob->size) - *offset;
    return true;
}
