/*
 * A geometry's table for the vertex shader has layers of one value for each vertex: for each
 * morph target its positions, and its normals and colours if any target has those; then for each
 * skin set past the first, its joints and its weights.
 */
#include "render/gl/gpu.h"

#include <string.h>

#define WIDENING_BATCH 1024

/* Writes `values`, or zeros for NULL, as the next layer. */
static void write_layer(trf_gpu *gpu, uint32_t vertex_count, uint32_t *layer, const float *values,
                        uint32_t components)
{
    trf_vec4 batch[WIDENING_BATCH] = {0};
    for (uint32_t first = 0; first < vertex_count; first += WIDENING_BATCH) {
        uint32_t count = TRF_MIN(vertex_count - first, WIDENING_BATCH);
        for (size_t i = 0; values && i < count; i++) {
            const float *value = values + (first + i) * components;
            batch[i] = trf_vec4_make(value[0], value[1], value[2], components == 4 ? value[3] : 0);
        }
        trf_gpu_table_write(gpu, *layer * vertex_count + first, count, batch);
    }
    gpu->uploaded_bytes += vertex_count * sizeof *batch;
    ++*layer;
}

static const float *morphed_colors(const trf_geometry_data *data, const trf_morph_target *target)
{
    const trf_attribute *color = trf_geometry_find_attribute(data, TRF_ATTRIBUTE_COLOR);
    return color && color->components == target->color_components ? trf_blob_data(target->colors)
                                                                  : NULL;
}

static void write_layers(trf_gpu *gpu, const trf_geometry_data *data,
                         const trf_gpu_deformation *deformation)
{
    uint32_t count = data->vertex_count;
    uint32_t layer = 0;
    for (uint32_t i = 0; i < data->morph_targets.count; i++) {
        const trf_morph_target *target = &data->morph_targets.items[i];
        write_layer(gpu, count, &layer, trf_blob_data(target->positions), 3);
        if (deformation->normals) {
            write_layer(gpu, count, &layer, trf_blob_data(target->normals), 3);
        }
        if (deformation->colors) {
            write_layer(gpu, count, &layer, morphed_colors(data, target), target->color_components);
        }
    }
    trf_skin_set set;
    for (uint32_t number = 1; trf_geometry_find_skin_set(data, number, &set); number++) {
        write_layer(gpu, count, &layer, set.joints, 4);
        write_layer(gpu, count, &layer, set.weights, 4);
    }
}

trf_result trf_gpu_sync_deformation(trf_gpu *gpu, const trf_geometry_data *data,
                                    trf_gpu_deformation *deformation)
{
    *deformation = (trf_gpu_deformation){.table = deformation->table};
    for (uint32_t i = 0; i < data->morph_targets.count; i++) {
        deformation->normals |= data->morph_targets.items[i].normals != NULL;
        deformation->colors |= morphed_colors(data, &data->morph_targets.items[i]) != NULL;
    }
    uint32_t extra_sets = 0;
    while (trf_geometry_find_skin_set(data, extra_sets + 1, &(trf_skin_set){0})) {
        extra_sets++;
    }
    uint32_t layers_per_target = 1 + deformation->normals + deformation->colors;
    uint64_t morph_layers = (uint64_t)layers_per_target * data->morph_targets.count;
    uint64_t layer_count = morph_layers + 2 * (uint64_t)extra_sets;
    if (layer_count == 0) {
        return TRF_OK;
    }
    TRF_TRY(trf_gpu_table_reserve(gpu, &deformation->table, layer_count * data->vertex_count));
    const GLint shape[4] = {(GLint)data->vertex_count, (GLint)layers_per_target,
                            (GLint)morph_layers, (GLint)extra_sets};
    memcpy(deformation->shape, shape, sizeof shape);
    write_layers(gpu, data, deformation);
    return TRF_OK;
}
