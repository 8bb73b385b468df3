/*
 * The table that wide lines read in place of attributes. It has a layer for each of these that the
 * geometry has, with a value for each vertex: position and line distance, normal, colour, two pairs
 * of uvs, joints, weights. Then each element has its vertex, its distance along the line both as a
 * strip and as pairs, and the next element that is somewhere else.
 */
#include "render/gl/gpu.h"

#define BATCH 1024

/* Floats count vertices exactly only this far. */
#define MAX_ELEMENTS (1U << 24)

#define LAYER_COUNT 7

/* Up to two attributes side by side. */
typedef struct layer {
    const trf_attribute *parts[2];
    uint32_t second_at;
} layer;

static void read_part(const trf_attribute *part, uint32_t vertex, float *values, uint32_t room)
{
    for (uint32_t i = 0; part && i < TRF_MIN(part->components, room); i++) {
        values[i] =
            ((const float *)part->values.blob->bytes)[(size_t)vertex * part->components + i];
    }
}

static void write_layer(const trf_gpu *gpu, const layer *source, uint32_t start,
                        uint32_t vertex_count)
{
    trf_vec4 batch[BATCH];
    for (uint32_t first = 0; first < vertex_count; first += BATCH) {
        uint32_t count = TRF_MIN(vertex_count - first, BATCH);
        for (uint32_t i = 0; i < count; i++) {
            float values[4] = {0, 0, 0, source->second_at == 4 ? 1.0F : 0.0F}; // colours are opaque
            read_part(source->parts[0], first + i, values, source->second_at);
            read_part(source->parts[1], first + i, values + source->second_at % 4,
                      4 - source->second_at);
            batch[i] = trf_vec4_make(values[0], values[1], values[2], values[3]);
        }
        trf_gpu_table_write(gpu, start + first, count, batch);
    }
}

/* The first element after `index` whose position is another, or the count of elements. */
static uint32_t next_apart(const trf_geometry_data *data, uint32_t index)
{
    const uint32_t *indices = trf_blob_data(data->indices.blob);
    const trf_vec3 *positions = trf_geometry_positions(data);
    uint32_t count = trf_geometry_element_count(data);
    trf_vec3 place = positions[indices ? indices[index] : index];
    uint32_t next = index + 1;
    while (next < count && trf_vec3_equals(place, positions[indices ? indices[next] : next])) {
        next++;
    }
    return next;
}

static void write_elements(const trf_gpu *gpu, const trf_geometry_data *data, uint32_t start)
{
    const uint32_t *indices = trf_blob_data(data->indices.blob);
    const trf_vec3 *positions = trf_geometry_positions(data);
    uint32_t count = trf_geometry_element_count(data);
    trf_vec4 batch[BATCH];
    double along_strip = 0;
    double along_pairs = 0;
    uint32_t previous = 0;
    uint32_t apart = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t vertex = indices ? indices[i] : i;
        float step = i ? trf_vec3_distance(positions[previous], positions[vertex]) : 0;
        along_strip += isfinite(step) ? step : 0;
        along_pairs += isfinite(step) && i % 2 ? step : 0;
        previous = vertex;
        apart = apart > i ? apart : next_apart(data, i);
        batch[i % BATCH] =
            trf_vec4_make((float)vertex, (float)along_strip, (float)along_pairs, (float)apart);
        if (i % BATCH == BATCH - 1 || i == count - 1) {
            trf_gpu_table_write(gpu, start + i - i % BATCH, i % BATCH + 1, batch);
        }
    }
}

trf_result trf_gpu_sync_lines(trf_gpu *gpu, const trf_geometry_data *data, trf_gpu_lines *lines)
{
    if (lines->version == data->resource.version) {
        return TRF_OK;
    }
    if (TRF_MAX(data->vertex_count, data->index_count) > MAX_ELEMENTS) {
        return trf_fail(gpu->ctx, TRF_ERROR_LIMIT, "a wide or dashed line has over %u vertices",
                        MAX_ELEMENTS);
    }
    const trf_attribute *at[TRF_LOCATION_INSTANCE];
    for (int i = 0; i < TRF_LOCATION_INSTANCE; i++) {
        at[i] = trf_geometry_find_attribute(data, trf_location_names[i]);
    }
    const layer layers[LAYER_COUNT] = {
        {{at[TRF_LOCATION_POSITION], trf_geometry_find_attribute(data, "lineDistance")}, 3},
        {{at[TRF_LOCATION_NORMAL]}, 4},
        {{at[TRF_LOCATION_COLOR]}, 4},
        {{at[TRF_LOCATION_UV], at[TRF_LOCATION_UV + 1]}, 2},
        {{at[TRF_LOCATION_UV + 2], at[TRF_LOCATION_UV + 3]}, 2},
        {{at[TRF_LOCATION_JOINTS]}, 4},
        {{at[TRF_LOCATION_WEIGHTS]}, 4},
    };
    uint32_t end = 0;
    for (int i = 0; i < LAYER_COUNT; i++) {
        end += layers[i].parts[0] || layers[i].parts[1] ? data->vertex_count : 0;
        lines->starts[i] = (GLint)end;
    }
    lines->starts[LAYER_COUNT] = layers[0].parts[1] != NULL;
    uint64_t size = (uint64_t)end + trf_geometry_element_count(data);
    TRF_TRY(trf_gpu_table_reserve(gpu, &lines->table, size));
    for (int i = 0; i < LAYER_COUNT; i++) {
        uint32_t start = i ? (uint32_t)lines->starts[i - 1] : 0;
        write_layer(gpu, &layers[i], start, (uint32_t)lines->starts[i] - start);
    }
    write_elements(gpu, data, end);
    gpu->uploaded_bytes += size * sizeof(trf_vec4);
    lines->version = data->resource.version;
    return TRF_OK;
}
