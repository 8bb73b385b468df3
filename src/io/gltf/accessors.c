/* Accessors of every type, interleaved or sparse, as packed arrays of floats or of indices. */
#include "io/gltf/gltf.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "components are copied as they lie");

enum {
    BYTE = 5120,
    UNSIGNED_BYTE = 5121,
    SHORT = 5122,
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
};

/* Elements within a view. */
typedef struct elements {
    gltf_layout layout;
    const unsigned char *data;
    size_t stride;
    uint32_t count;
} elements;

/* Writes four bytes for each component. */
typedef void decoder(const elements *source, void *out);

static uint32_t component_size(uint32_t type)
{
    switch (type) {
    case BYTE:
    case UNSIGNED_BYTE:
        return 1;
    case SHORT:
    case UNSIGNED_SHORT:
        return 2;
    case UNSIGNED_INT:
    case FLOAT:
        return 4;
    default:
        return 0;
    }
}

/* Each column of a matrix starts at a multiple of four bytes. */
static uint32_t column_size(gltf_layout layout)
{
    uint32_t size = layout.rows * component_size(layout.component_type);
    return layout.columns > 1 ? (size + 3) & ~3U : size;
}

static uint32_t element_size(gltf_layout layout)
{
    return layout.columns * column_size(layout);
}

/* One loop for each type, so that none asks for the type at every component. */
#define FOR_EACH_COMPONENT(source, type, statement)                                                \
    for (size_t i = 0, column_step = column_size((source)->layout); i < (source)->count; i++) {    \
        const unsigned char *column = (source)->data + i * (source)->stride;                       \
        for (uint32_t c = 0; c < (source)->layout.columns; c++, column += column_step) {           \
            for (uint32_t row = 0; row < (source)->layout.rows; row++) {                           \
                type value;                                                                        \
                memcpy(&value, column + row * sizeof value, sizeof value);                         \
                statement;                                                                         \
            }                                                                                      \
        }                                                                                          \
    }

static bool copy_if_packed(const elements *source, void *out)
{
    bool packed = component_size(source->layout.component_type) == 4 &&
                  source->stride == element_size(source->layout);
    if (packed) {
        memcpy(out, source->data, source->count * source->stride);
    }
    return packed;
}

/* The least of a signed type lies a step below -1. */
static float dequantise(float value, float largest, bool normalized)
{
    return normalized ? trf_max(value / largest, -1) : value;
}

static void decode_floats(const elements *source, void *out)
{
    float *to = out;
    bool normalized = source->layout.normalized;
    switch (source->layout.component_type) {
    case BYTE:
        FOR_EACH_COMPONENT(source, int8_t, *to++ = dequantise(value, INT8_MAX, normalized))
        break;
    case UNSIGNED_BYTE:
        FOR_EACH_COMPONENT(source, uint8_t, *to++ = dequantise(value, UINT8_MAX, normalized))
        break;
    case SHORT:
        FOR_EACH_COMPONENT(source, int16_t, *to++ = dequantise(value, INT16_MAX, normalized))
        break;
    case UNSIGNED_SHORT:
        FOR_EACH_COMPONENT(source, uint16_t, *to++ = dequantise(value, UINT16_MAX, normalized))
        break;
    case UNSIGNED_INT:
        FOR_EACH_COMPONENT(source, uint32_t, *to++ = dequantise((float)value, 0x1p32F, normalized))
        break;
    default:
        if (!copy_if_packed(source, out)) {
            FOR_EACH_COMPONENT(source, float, *to++ = value)
        }
    }
}

static void decode_indices(const elements *source, void *out)
{
    uint32_t *to = out;
    if (source->layout.component_type == UNSIGNED_BYTE) {
        FOR_EACH_COMPONENT(source, uint8_t, *to++ = value)
    } else if (source->layout.component_type == UNSIGNED_SHORT) {
        FOR_EACH_COMPONENT(source, uint16_t, *to++ = value)
    } else if (!copy_if_packed(source, out)) {
        FOR_EACH_COMPONENT(source, uint32_t, *to++ = value)
    }
}

static uint32_t read_component_type(trf_json owner)
{
    trf_json json = trf_json_require(owner, "componentType");
    uint32_t type = trf_json_uint(json, NULL, UNSIGNED_INT);
    if (component_size(type) == 0) {
        trf_json_fail(json, TRF_ERROR_FORMAT, "%u is not a component type", type);
    }
    return type;
}

static trf_result check_index_layout(trf_json owner, gltf_layout layout)
{
    uint32_t type = layout.component_type;
    if (layout.rows != 1 ||
        (type != UNSIGNED_BYTE && type != UNSIGNED_SHORT && type != UNSIGNED_INT)) {
        return trf_json_fail(owner, TRF_ERROR_FORMAT, "indices must be unsigned whole scalars");
    }
    return TRF_OK;
}

static gltf_layout read_layout(trf_json accessor)
{
    static const struct {
        const char *name;
        uint32_t rows, columns;
    } types[] = {{"SCALAR", 1, 1}, {"VEC2", 2, 1}, {"VEC3", 3, 1}, {"VEC4", 4, 1},
                 {"MAT2", 2, 2},   {"MAT3", 3, 3}, {"MAT4", 4, 4}};
    gltf_layout layout = {.component_type = read_component_type(accessor),
                          .normalized = trf_json_bool(accessor, "normalized", false)};
    trf_json type = trf_json_require(accessor, "type");
    const char *name = trf_json_string(type, NULL, "SCALAR");
    for (size_t i = 0; i < TRF_COUNT_OF(types); i++) {
        if (strcmp(name, types[i].name) == 0) {
            layout.rows = types[i].rows;
            layout.columns = types[i].columns;
            return layout;
        }
    }
    trf_json_fail(type, TRF_ERROR_FORMAT, "\"%.40s\" is not a type of accessor", name);
    return layout;
}

gltf_accessor *trf_gltf_accessor(gltf_model *gltf, trf_json reference)
{
    uint32_t index = trf_gltf_index(&gltf->lists.accessors, reference);
    if (index == TRF_NO_INDEX) {
        return NULL;
    }
    gltf_accessor *accessor = &gltf->accessors[index];
    if (!trf_json_exists(accessor->json)) {
        accessor->json = trf_json_at(gltf->lists.accessors.items, index);
        accessor->layout = read_layout(accessor->json);
        accessor->components = accessor->layout.rows * accessor->layout.columns;
        trf_json count = trf_json_require(accessor->json, "count");
        accessor->count = trf_json_uint(count, NULL, 0);
        if (accessor->count > TRF_MAX_INDICES) {
            trf_json_fail(count, TRF_ERROR_LIMIT, "%u elements are more than the limit of %u",
                          accessor->count, TRF_MAX_INDICES);
        }
    }
    return trf_gltf_status(gltf) == TRF_OK ? accessor : NULL;
}

gltf_accessor *trf_gltf_accessor_of_width(gltf_model *gltf, trf_json reference, uint32_t least,
                                          uint32_t most)
{
    gltf_accessor *accessor = trf_gltf_accessor(gltf, reference);
    if (accessor && (accessor->components < least || accessor->components > most)) {
        trf_json_fail(reference, TRF_ERROR_FORMAT, "accessors[%td] cannot be of type %s here",
                      accessor - gltf->accessors, trf_json_string(accessor->json, "type", ""));
        return NULL;
    }
    return accessor;
}

/* Fills in where `found->count` elements lie, by the view and the offset that `owner` names. */
static trf_result find_elements(gltf_model *gltf, trf_json owner, elements *found)
{
    gltf_view view;
    TRF_TRY(trf_gltf_view(gltf, trf_json_require(owner, "bufferView"), &view));
    uint32_t size = element_size(found->layout);
    found->stride = view.stride ? view.stride : size;
    if (found->stride < size) {
        return trf_json_fail(owner, TRF_ERROR_FORMAT,
                             "elements of %u bytes do not fit a byteStride of %u", size,
                             view.stride);
    }
    uint32_t offset = trf_json_uint(owner, "byteOffset", 0);
    uint64_t end =
        offset + (found->count ? (uint64_t)(found->count - 1) * found->stride + size : 0);
    if (end > view.bytes.size) {
        return trf_json_fail(owner, TRF_ERROR_FORMAT,
                             "its %u elements end at byte %" PRIu64
                             ", past the %zu bytes of its buffer view",
                             found->count, end, view.bytes.size);
    }
    found->data = view.bytes.data + offset;
    return trf_gltf_status(gltf);
}

static trf_result find_sparse(gltf_model *gltf, const gltf_accessor *accessor, elements *indices,
                              elements *values)
{
    trf_json sparse = trf_json_object(accessor->json, "sparse");
    uint32_t count = trf_json_uint(trf_json_require(sparse, "count"), NULL, 0);
    trf_json index_json = trf_json_require(sparse, "indices");
    trf_json value_json = trf_json_require(sparse, "values");
    *indices = (elements){.layout = {read_component_type(index_json), 1, 1, false}, .count = count};
    *values = (elements){.layout = accessor->layout, .count = count};
    if (count == 0 || trf_gltf_status(gltf) != TRF_OK) {
        return trf_gltf_status(gltf);
    }
    if (count > accessor->count) {
        return trf_json_fail(sparse, TRF_ERROR_FORMAT, "it replaces %u of only %u elements", count,
                             accessor->count);
    }
    TRF_TRY(check_index_layout(index_json, indices->layout));
    TRF_TRY(find_elements(gltf, index_json, indices));
    return find_elements(gltf, value_json, values);
}

static trf_result apply_sparse(const gltf_accessor *accessor, elements indices, elements values,
                               decoder *decode, unsigned char *out)
{
    for (size_t i = 0; indices.data && values.data && i < indices.count; i++) {
        uint32_t index = 0;
        decode_indices(
            &(elements){indices.layout, indices.data + i * indices.stride, indices.stride, 1},
            &index);
        if (index >= accessor->count) {
            return trf_json_fail(accessor->json, TRF_ERROR_FORMAT,
                                 "sparse index %u is out of range for %u elements", index,
                                 accessor->count);
        }
        decode(&(elements){values.layout, values.data + i * values.stride, values.stride, 1},
               out + (size_t)index * accessor->components * 4);
    }
    return TRF_OK;
}

/* All is checked against the buffers before memory is asked for. */
static trf_blob *convert(gltf_model *gltf, const gltf_accessor *accessor, decoder *decode)
{
    elements dense = {.layout = accessor->layout, .count = accessor->count};
    elements indices;
    elements values;
    if ((trf_json_has(accessor->json, "bufferView") &&
         find_elements(gltf, accessor->json, &dense) != TRF_OK) ||
        find_sparse(gltf, accessor, &indices, &values) != TRF_OK) {
        return NULL;
    }
    trf_blob *blob =
        trf_reader_create_blob(gltf->reader, accessor->count, accessor->components * 4);
    if (!blob) {
        trf_json_check(accessor->json, trf_gltf_status(gltf));
        return NULL;
    }
    if (dense.data) {
        decode(&dense, blob->bytes);
    } else {
        memset(blob->bytes, 0, blob->size);
    }
    return apply_sparse(accessor, indices, values, decode, blob->bytes) == TRF_OK ? blob : NULL;
}

/* Exporters do write NaN for the normals and tangents of degenerate triangles. */
static bool zero_non_finite(float *values, size_t count)
{
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            values[i] = 0;
            found = true;
        }
    }
    return found;
}

static void set_floats(gltf_accessor *accessor, trf_blob *floats)
{
    accessor->floats = floats;
    accessor->was_not_finite = floats && accessor->layout.component_type == FLOAT &&
                               zero_non_finite(trf_blob_data(floats), floats->size / sizeof(float));
    if (accessor->was_not_finite) {
        trf_json_warn(accessor->json, "numbers that are not finite are read as 0");
    }
}

trf_blob *trf_gltf_floats(gltf_model *gltf, gltf_accessor *accessor)
{
    if (accessor && !accessor->floats) {
        set_floats(accessor, convert(gltf, accessor, decode_floats));
    }
    return accessor ? accessor->floats : NULL;
}

void trf_gltf_replace_floats(gltf_accessor *accessor, uint32_t count, trf_blob *floats)
{
    uint32_t type = accessor->layout.component_type;
    float *values = trf_blob_data(floats);
    if (type != FLOAT) {
        uint32_t bits = 8 * component_size(type) - (type == BYTE || type == SHORT);
        float largest = (float)((UINT64_C(1) << bits) - 1);
        for (size_t i = 0; i < floats->size / sizeof *values; i++) {
            // What a decoder gives need not be of the accessor's type.
            values[i] = dequantise(isfinite(values[i]) ? values[i] : 0, largest,
                                   accessor->layout.normalized);
        }
    }
    accessor->count = count;
    set_floats(accessor, floats);
}

void trf_gltf_replace_indices(gltf_accessor *accessor, trf_blob *indices)
{
    const uint32_t *values = trf_blob_data(indices);
    uint32_t count = (uint32_t)(indices->size / sizeof *values);
    uint32_t largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        largest = TRF_MAX(largest, values[i]);
    }
    accessor->indices = indices;
    accessor->count = count;
    accessor->largest_index = largest;
}

trf_blob *trf_gltf_indices(gltf_model *gltf, gltf_accessor *accessor)
{
    if (accessor && !accessor->indices &&
        check_index_layout(accessor->json, accessor->layout) == TRF_OK) {
        trf_blob *indices = convert(gltf, accessor, decode_indices);
        if (indices) {
            trf_gltf_replace_indices(accessor, indices);
        }
    }
    return accessor ? accessor->indices : NULL;
}
