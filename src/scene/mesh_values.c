/* What a mesh has values of its own for, and clips animate: morph weights and material properties.
 */
#include "scene/mesh.h"

#include <string.h>

static bool all_finite(const float *values, uint32_t count)
{
    bool finite = true;
    for (uint32_t i = 0; i < count; i++) {
        finite &= isfinite(values[i]) != 0;
    }
    return finite;
}

trf_result trf_mesh_set_morph_weights(trf_context *ctx, trf_node mesh, uint32_t first,
                                      uint32_t count, const float *weights)
{
    trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    if (!data) {
        return trf_fail_handle(ctx, "mesh");
    }
    uint32_t target_count = data->geometry->morph_targets.count;
    if ((uint64_t)first + count > target_count) {
        return trf_fail_argument(ctx, "mesh \"%s\": %u morph weights from %u on, for %u targets",
                                 trf_node_get_name(ctx, mesh), count, first, target_count);
    }
    if (count == 0) {
        return TRF_OK;
    }
    if (!weights || !all_finite(weights, count)) {
        return trf_fail_argument(ctx, "mesh: the morph weights are NULL or not finite");
    }
    trf_mesh_extras *extras = trf_mesh_edit_extras(ctx, data);
    if (!extras || !TRF_ARRAY_RESIZE(&ctx->allocator, &extras->morph_weights, target_count)) {
        return trf_fail_memory(ctx);
    }
    memcpy(extras->morph_weights.items + first, weights, count * sizeof *weights);
    return TRF_OK;
}

uint32_t trf_mesh_morph_weight_count(const trf_mesh_data *mesh)
{
    return TRF_MIN(trf_mesh_peek_extras(mesh)->morph_weights.count,
                   mesh->geometry->morph_targets.count);
}

float trf_mesh_get_morph_weight(const trf_context *ctx, trf_node mesh, uint32_t index)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    return data && index < trf_mesh_morph_weight_count(data)
               ? data->extras->morph_weights.items[index]
               : 0;
}

static trf_override *find_override(const trf_mesh_data *mesh, uint32_t index,
                                   trf_material_property property)
{
    const trf_mesh_extras *extras = trf_mesh_peek_extras(mesh);
    for (uint32_t i = 0; i < extras->overrides.count; i++) {
        trf_override *override = &extras->overrides.items[i];
        if (override->index == index && override->property == property) {
            return override;
        }
    }
    return NULL;
}

static trf_override *add_override(trf_context *ctx, trf_mesh_data *mesh, trf_override override)
{
    trf_mesh_extras *extras = trf_mesh_edit_extras(ctx, mesh);
    if (!extras || !TRF_ARRAY_PUSH(&ctx->allocator, &extras->overrides, override)) {
        return NULL;
    }
    ctx->graph->structure_version++;
    return &extras->overrides.items[extras->overrides.count - 1];
}

trf_result trf_mesh_set_property(trf_context *ctx, trf_node mesh, uint32_t index,
                                 trf_material_property property, const float *values)
{
    trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    if (!data) {
        return trf_fail_handle(ctx, "mesh");
    }
    trf_override *override = find_override(data, index, property);
    if (!values) {
        if (override) {
            *override = data->extras->overrides.items[--data->extras->overrides.count];
            ctx->graph->structure_version++;
        }
        return TRF_OK;
    }
    uint32_t size = trf_material_property_get_size(property);
    if (size == 0 || !trf_mesh_material_at(data, index) || !all_finite(values, size)) {
        return trf_fail_argument(ctx, "mesh: no such material or property, or a value not finite");
    }
    if (!override) {
        override = add_override(ctx, data, (trf_override){.index = index, .property = property});
    }
    if (!override) {
        return trf_fail_memory(ctx);
    }
    memcpy(override->values, values, size * sizeof *values);
    return TRF_OK;
}

void trf_mesh_apply_overrides(const trf_mesh_data *mesh, uint32_t index, trf_material_desc *desc)
{
    const trf_mesh_extras *extras = trf_mesh_peek_extras(mesh);
    for (uint32_t i = 0; i < extras->overrides.count; i++) {
        const trf_override *override = &extras->overrides.items[i];
        if (override->index == index) {
            memcpy(trf_material_desc_property(desc, override->property), override->values,
                   trf_material_property_get_size(override->property) * sizeof(float));
        }
    }
}

trf_result trf_mesh_get_property(const trf_context *ctx, trf_node mesh, uint32_t index,
                                 trf_material_property property, float *out_values)
{
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    const trf_material_data *material = trf_mesh_material_at(data, index);
    uint32_t size = trf_material_property_get_size(property);
    if (!material || size == 0 || !out_values) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    trf_material_desc desc = material->desc;
    trf_mesh_apply_overrides(data, index, &desc);
    memcpy(out_values, trf_material_desc_property(&desc, property), size * sizeof(float));
    return TRF_OK;
}
