#include "io/three/attribute.h"

#include "io/three/fields.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct trf_three_array_type {
    const char *name;
    uint32_t size;
    bool is_signed;
    double greatest; /* what normalises to 1; 0 for floating point */
} array_type;

static const array_type array_types[] = {
    {"Float32Array", 4, true, 0},
    {"Float64Array", 8, true, 0},
    {"Int8Array", 1, true, INT8_MAX},
    {"Uint8Array", 1, false, UINT8_MAX},
    {"Uint8ClampedArray", 1, false, UINT8_MAX},
    {"Int16Array", 2, true, INT16_MAX},
    {"Uint16Array", 2, false, UINT16_MAX},
    {"Int32Array", 4, true, INT32_MAX},
    {"Uint32Array", 4, false, UINT32_MAX},
};

static const array_type *read_type(trf_json array)
{
    const char *name = trf_json_string(array, "type", array_types[0].name);
    for (size_t i = 0; i < TRF_COUNT_OF(array_types); i++) {
        if (strcmp(name, array_types[i].name) == 0) {
            return &array_types[i];
        }
    }
    trf_json_fail(array, TRF_ERROR_FORMAT, "\"%s\" is not a type of array", name);
    return &array_types[0];
}

static void index_members(trf_three *three, trf_three_list list, trf_json object)
{
    for (uint32_t i = 0; i < trf_json_count(object) && trf_three_ok(three); i++) {
        trf_json member = trf_json_at(object, i);
        trf_library_entry entry = {.uuid = trf_json_key(member), .json = member};
        if (trf_json_exists(member) &&
            !trf_library_add(&three->ctx->allocator, &three->lists[list], entry)) {
            trf_reader_fail_memory(three->reader);
        }
    }
}

void trf_three_index_buffers(trf_three *three, trf_json data)
{
    index_members(three, TRF_THREE_INTERLEAVED_BUFFERS,
                  trf_json_object(data, "interleavedBuffers"));
    index_members(three, TRF_THREE_ARRAY_BUFFERS, trf_json_object(data, "arrayBuffers"));
}

static trf_json require_buffer(trf_three *three, trf_three_list list, trf_json uuid)
{
    const char *text = trf_json_string(uuid, NULL, NULL);
    const trf_library_entry *entry = trf_library_find(&three->lists[list], text);
    if (text && !entry) {
        trf_json_fail(uuid, TRF_ERROR_FORMAT, "there is no buffer \"%s\"", text);
    }
    return entry ? entry->json : (trf_json){0};
}

bool trf_three_open_attribute(trf_three *three, trf_json json, trf_three_attribute *out_attribute)
{
    trf_three_attribute attribute = {
        .item_size = trf_json_uint(trf_json_require(json, "itemSize"), NULL, 0),
        .packed = trf_three_flag(json, "isInterleavedBufferAttribute", false),
        .normalized = trf_three_flag(json, "normalized", false),
    };
    trf_json holder = json;
    if (attribute.packed) {
        holder =
            require_buffer(three, TRF_THREE_INTERLEAVED_BUFFERS, trf_json_require(json, "data"));
        attribute.numbers =
            require_buffer(three, TRF_THREE_ARRAY_BUFFERS, trf_json_require(holder, "buffer"));
        attribute.stride = trf_json_uint(trf_json_require(holder, "stride"), NULL, 0);
        attribute.offset = trf_json_uint(json, "offset", 0);
    } else {
        attribute.numbers = trf_json_require(json, "array");
        attribute.stride = attribute.item_size;
    }
    attribute.type = read_type(holder);
    uint64_t elements = trf_json_count(trf_json_array(attribute.numbers, NULL));
    if (!trf_json_exists(json) || !trf_three_ok(three)) {
        return false;
    }
    if (attribute.item_size == 0 ||
        (uint64_t)attribute.offset + attribute.item_size > attribute.stride) {
        trf_json_fail(json, TRF_ERROR_FORMAT,
                      "items of size %u at offset %u do not suit a stride of %u",
                      attribute.item_size, attribute.offset, attribute.stride);
        return false;
    }
    if (attribute.packed) {
        elements = elements * sizeof(uint32_t) / attribute.type->size;
    }
    attribute.count = (uint32_t)TRF_MIN(elements / attribute.stride, UINT32_MAX);
    *out_attribute = attribute;
    return true;
}

static uint64_t word_at(const trf_three_attribute *attribute, uint64_t index)
{
    return trf_json_uint(trf_json_at(attribute->numbers, (uint32_t)index), NULL, 0);
}

/* Every machine that runs three.js is little-endian. */
static double unpack_element(const trf_three_attribute *attribute, uint64_t index)
{
    const array_type *type = attribute->type;
    uint64_t byte = index * type->size;
    uint64_t bits = word_at(attribute, byte / 4) >> (byte % 4 * 8);
    if (type->greatest > 0) {
        uint64_t range = (uint64_t)1 << (type->size * 8);
        double value = (double)(bits % range);
        return type->is_signed && value > type->greatest ? value - (double)range : value;
    }
    if (type->size == sizeof(float)) {
        float value;
        memcpy(&value, &(uint32_t){(uint32_t)bits}, sizeof value);
        return isfinite(value) ? value : 0;
    }
    double value;
    memcpy(&value, &(uint64_t){bits | word_at(attribute, byte / 4 + 1) << 32}, sizeof value);
    return fabs(value) <= FLT_MAX ? value : 0;
}

/* JSON has null for what is not finite, and three.js reads that back as 0. */
static float read_element(const trf_three_attribute *attribute, uint64_t index)
{
    double value = attribute->packed
                       ? unpack_element(attribute, index)
                       : trf_json_float(trf_json_at(attribute->numbers, (uint32_t)index), NULL, 0);
    if (attribute->normalized && attribute->type->greatest > 0) {
        value = fmax(value / attribute->type->greatest, -1);
    }
    return (float)value;
}

void trf_three_read_items(const trf_three_attribute *attribute, uint32_t first, uint32_t count,
                          uint32_t components, float *out_values)
{
    for (uint64_t item = first; item < (uint64_t)first + count; item++) {
        uint64_t start = item * attribute->stride + attribute->offset;
        for (uint32_t i = 0; i < components; i++) {
            *out_values++ = i < attribute->item_size ? read_element(attribute, start + i) : 0;
        }
    }
}
