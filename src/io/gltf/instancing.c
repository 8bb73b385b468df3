/* EXT_mesh_gpu_instancing. */
#include "io/gltf/gltf.h"

enum {
    BATCH = 64
};

/* Any of them may be NULL. */
typedef struct instance_arrays {
    const trf_vec3 *positions;
    const trf_quat *rotations;
    const trf_vec3 *scales;
    const float *colors;
    uint32_t color_components;
} instance_arrays;

static trf_json find_attributes(trf_json node)
{
    return trf_json_object(trf_gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
}

uint32_t trf_gltf_count_instances(gltf_model *gltf, trf_json node)
{
    trf_json attributes = find_attributes(node);
    uint32_t count = TRF_NO_INDEX;
    for (uint32_t i = 0; i < trf_json_count(attributes); i++) {
        const gltf_accessor *accessor = trf_gltf_accessor(gltf, trf_json_at(attributes, i));
        if (!accessor) {
            continue;
        }
        if (count != TRF_NO_INDEX && accessor->count != count) {
            trf_json_fail(attributes, TRF_ERROR_FORMAT, "one has %u instances and another %u",
                          count, accessor->count);
        } else if (accessor->count > TRF_MAX_INSTANCES) {
            trf_json_fail(attributes, TRF_ERROR_LIMIT, "%u instances are more than the limit of %u",
                          accessor->count, TRF_MAX_INSTANCES);
        }
        count = accessor->count;
    }
    return count;
}

static const void *read_array(gltf_model *gltf, trf_json attributes, const char *name,
                              uint32_t components)
{
    trf_json reference = trf_json_get(attributes, name);
    return trf_blob_data(
        trf_gltf_floats(gltf, trf_gltf_accessor_of_width(gltf, reference, components, components)));
}

static trf_result set_batch(gltf_model *gltf, const instance_arrays *arrays, uint32_t first,
                            uint32_t count, trf_node mesh)
{
    trf_mat4 matrices[BATCH];
    trf_color colors[BATCH];
    for (size_t i = 0, at = first; i < count; i++, at++) {
        trf_transform transform = trf_transform_identity();
        if (arrays->positions) {
            transform.position = arrays->positions[at];
        }
        if (arrays->rotations) {
            trf_quat rotation = arrays->rotations[at];
            transform.rotation =
                trf_gltf_is_rounded(rotation) ? rotation : trf_quat_normalize(rotation);
        }
        if (arrays->scales) {
            transform.scale = arrays->scales[at];
        }
        matrices[i] = trf_mat4_compose(transform);
        if (arrays->colors) {
            const float *color = arrays->colors + at * arrays->color_components;
            colors[i] = (trf_color){color[0], color[1], color[2]};
        }
    }
    TRF_TRY(trf_mesh_set_instance_matrices(gltf->ctx, mesh, first, count, matrices));
    return arrays->colors ? trf_mesh_set_instance_colors(gltf->ctx, mesh, first, count, colors)
                          : TRF_OK;
}

trf_result trf_gltf_set_instances(gltf_model *gltf, const gltf_node *node, trf_node mesh)
{
    uint32_t count = node->instances;
    trf_json attributes = find_attributes(node->json);
    gltf_accessor *colors =
        trf_gltf_accessor_of_width(gltf, trf_json_get(attributes, "_COLOR_0"), 3, 4);
    instance_arrays arrays = {.color_components = colors ? colors->components : 0};
    arrays.positions = read_array(gltf, attributes, "TRANSLATION", 3);
    arrays.rotations = read_array(gltf, attributes, "ROTATION", 4);
    arrays.scales = read_array(gltf, attributes, "SCALE", 3);
    arrays.colors = trf_blob_data(trf_gltf_floats(gltf, colors));
    TRF_TRY(trf_gltf_status(gltf));
    TRF_TRY(trf_mesh_set_instance_count(gltf->ctx, mesh, count));
    for (uint32_t first = 0; first < count; first += BATCH) {
        TRF_TRY(set_batch(gltf, &arrays, first, TRF_MIN(count - first, BATCH), mesh));
    }
    return TRF_OK;
}
