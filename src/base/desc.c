#include "base/desc.h"

#include "base/memory.h"

#include <string.h>

#define HEADER sizeof(uint32_t)

static size_t size_of(const void *desc)
{
    uint32_t size;
    memcpy(&size, desc, HEADER);
    return size;
}

/* A struct that holds a uint32_t has a size that is a multiple of one. */
static bool is_known_size(size_t size, size_t own_size)
{
    return size >= HEADER && size <= own_size && size % HEADER == 0;
}

static void copy_fields(void *to, const void *from, size_t size)
{
    memmove((char *)to + HEADER, (const char *)from + HEADER, size - HEADER);
}

void trf_desc_init(void *desc, uint32_t struct_size, const void *defaults, size_t own_size)
{
    if (desc && struct_size >= HEADER) {
        memset(desc, 0, struct_size);
        memcpy(desc, &struct_size, HEADER);
        copy_fields(desc, defaults, TRF_MIN(struct_size, own_size));
    }
}

trf_result trf_desc_merge(const void *desc, size_t own_size, void *merged)
{
    if (!desc) {
        return TRF_OK;
    }
    if (!is_known_size(size_of(desc), own_size)) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    copy_fields(merged, desc, size_of(desc));
    return TRF_OK;
}

trf_result trf_desc_export(const void *source, size_t own_size, void *out)
{
    if (!out || !is_known_size(size_of(out), own_size)) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    copy_fields(out, source, size_of(out));
    return TRF_OK;
}
