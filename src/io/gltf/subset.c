/*
 * Some exporters put all of a scene's vertices in one accessor, and give each primitive a few
 * indices into it. Bounding, posing and uploading all cost by the vertex, so sharing that array
 * would take vertices times primitives. Such a primitive gets a copy of the vertices that it uses.
 */
#include "io/gltf/gltf.h"

#include <string.h>

trf_result trf_gltf_narrow_subset(gltf_model *gltf, gltf_subset *subset)
{
    size_t index_count = subset->indices->size / sizeof(uint32_t);
    trf_blob *renumbered = trf_reader_create_blob(gltf->reader, index_count, sizeof(uint32_t));
    trf_blob *used = trf_reader_create_blob(gltf->reader, index_count, sizeof(uint32_t));
    if (!renumbered || !used) {
        return trf_gltf_status(gltf);
    }
    if (gltf->new_numbers.count < subset->source_count &&
        !TRF_ARRAY_RESIZE(&gltf->reader->allocator, &gltf->new_numbers, subset->source_count)) {
        return trf_reader_fail_memory(gltf->reader);
    }
    uint32_t *new_numbers = gltf->new_numbers.items; // counted from 1; 0 for a vertex not yet met
    const uint32_t *old_indices = trf_blob_data(subset->indices);
    uint32_t *indices = trf_blob_data(renumbered);
    uint32_t *vertices = trf_blob_data(used);
    uint32_t count = 0;
    for (size_t i = 0; i < index_count; i++) {
        uint32_t vertex = old_indices[i];
        if (!new_numbers[vertex]) {
            vertices[count++] = vertex;
            new_numbers[vertex] = count;
        }
        indices[i] = new_numbers[vertex] - 1;
    }
    for (uint32_t i = 0; i < count; i++) {
        new_numbers[vertices[i]] = 0;
    }
    *subset = (gltf_subset){subset->source_count, count, vertices, renumbered};
    return TRF_OK;
}

trf_blob *trf_gltf_take_subset(gltf_model *gltf, const gltf_subset *subset, gltf_accessor *accessor)
{
    if (!accessor) {
        return NULL;
    }
    if (accessor->count != subset->source_count) {
        trf_json_fail(accessor->json, TRF_ERROR_FORMAT,
                      "it has %u elements, for a primitive of %u vertices", accessor->count,
                      subset->source_count);
        return NULL;
    }
    trf_blob *whole = trf_gltf_floats(gltf, accessor);
    if (!whole || !subset->vertices) {
        return whole;
    }
    size_t size = accessor->components * sizeof(float);
    trf_blob *part = trf_reader_create_blob(gltf->reader, subset->count, size);
    for (size_t i = 0; part && i < subset->count; i++) {
        memcpy(part->bytes + i * size, whole->bytes + subset->vertices[i] * size, size);
    }
    return part;
}
