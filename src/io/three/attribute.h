/* A stored BufferAttribute or InterleavedBufferAttribute, as items of floats. */
#ifndef TRF_SRC_IO_THREE_ATTRIBUTE_H
#define TRF_SRC_IO_THREE_ATTRIBUTE_H

#include "io/three/three.h"

typedef struct trf_three_attribute {
    trf_json numbers;
    const struct trf_three_array_type *type;
    uint32_t count; /* of items */
    uint32_t item_size;
    uint32_t stride; /* this and the offset count elements of the type */
    uint32_t offset;
    bool packed; /* `numbers` are the 32-bit words of an ArrayBuffer, not the elements */
    bool normalized;
} trf_three_attribute;

/* Makes known the buffers in a geometry's `data`, for its interleaved attributes. */
void trf_three_index_buffers(trf_three *three, trf_json data);

/* False if `json` is absent, or the reader has failed. */
bool trf_three_open_attribute(trf_three *three, trf_json json, trf_three_attribute *out_attribute);

/*
 * Writes `components` floats for each of `count` items from `first` on, which must exist. Surplus
 * components are dropped and missing ones are 0.
 */
void trf_three_read_items(const trf_three_attribute *attribute, uint32_t first, uint32_t count,
                          uint32_t components, float *out_values);

#endif
