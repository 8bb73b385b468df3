/* Joints and weights. glTF wants a vertex to name a joint once, and its weights to sum to 1. */
#include "io/gltf/write/writer.h"

#include <stdio.h>

#define SUM_SLACK 1e-7

/* Set after set, four to a vertex. */
typedef struct influences {
    uint16_t *joints;
    float *weights;
    size_t set_size;
    uint32_t set_count;
} influences;

static size_t place_of(const influences *all, size_t vertex, size_t number)
{
    return number / 4 * all->set_size + vertex * 4 + number % 4;
}

static void add_weight(const influences *all, size_t vertex, uint16_t joint, float weight)
{
    for (size_t i = 0;; i++) {
        size_t at = place_of(all, vertex, i);
        if (all->weights[at] == 0 || all->joints[at] == joint) {
            all->joints[at] = joint;
            all->weights[at] += weight;
            return;
        }
    }
}

static void normalise(const influences *all, size_t vertex)
{
    size_t count = (size_t)all->set_count * 4;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += all->weights[place_of(all, vertex, i)];
    }
    for (size_t i = 0; i < count && fabs(sum - 1) > SUM_SLACK; i++) {
        float *weight = &all->weights[place_of(all, vertex, i)];
        *weight = (float)(sum > 0 && isfinite(sum) ? *weight / sum : i == 0);
    }
}

static void gather(const trf_geometry_data *geometry, uint32_t joint_count, const influences *all)
{
    trf_skin_set set;
    for (uint32_t number = 0; trf_geometry_find_skin_set(geometry, number, &set); number++) {
        for (size_t i = 0; i < all->set_size; i++) {
            if (set.weights[i] > 0 && set.joints[i] >= 0 && set.joints[i] < (float)joint_count) {
                add_weight(all, i / 4, (uint16_t)set.joints[i], set.weights[i]);
            }
        }
    }
    for (size_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
        normalise(all, vertex);
    }
}

static bool prepare(gltf_writer *gltf, const trf_geometry_data *geometry, uint32_t joint_count,
                    influences *all)
{
    const trf_allocator *allocator = &gltf->ctx->allocator;
    if (!all->weights) {
        all->joints = trf_alloc_zeroed(allocator, all->set_size, all->set_count * sizeof(uint16_t));
        all->weights = trf_alloc_zeroed(allocator, all->set_size, all->set_count * sizeof(float));
        bool allocated = all->joints && all->weights;
        trf_saving_check_memory(gltf->saving, allocated);
        if (allocated) {
            gather(geometry, joint_count, all);
        }
    }
    return trf_saving_ok(gltf->saving);
}

void trf_gltf_emit_influences(gltf_writer *gltf, trf_emit *json, const trf_geometry_data *geometry,
                              uint32_t joint_count)
{
    influences all = {.set_size = (size_t)geometry->vertex_count * 4};
    while (trf_geometry_find_skin_set(geometry, all.set_count, &(trf_skin_set){0})) {
        all.set_count++;
    }
    for (uint32_t i = 0; i < 2 * all.set_count; i++) {
        bool is_weights = i % 2;
        uint32_t index;
        if (trf_gltf_needs_accessor(gltf, (gltf_accessor_key){geometry, {i, joint_count}},
                                    &index) &&
            prepare(gltf, geometry, joint_count, &all)) {
            size_t first = i / 2 * all.set_size;
            gltf_layout layout = {geometry->vertex_count, 4,
                                  is_weights ? GLTF_OUT_FLOAT : GLTF_OUT_UINT16, GLTF_OUT_VERTICES,
                                  false};
            trf_gltf_add_accessor(gltf, layout,
                                  is_weights ? (void *)(all.weights + first) : all.joints + first);
        }
        char name[32];
        snprintf(name, sizeof name, "%s_%u", is_weights ? "WEIGHTS" : "JOINTS", i / 2);
        trf_emit_uint(json, name, index);
    }
    trf_free(&gltf->ctx->allocator, all.joints);
    trf_free(&gltf->ctx->allocator, all.weights);
}
