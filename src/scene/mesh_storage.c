/* What a mesh owns and holds: allocating, copying and letting go of it. */
#include "scene/mesh.h"

const trf_mesh_extras *trf_mesh_peek_extras(const trf_mesh_data *mesh)
{
    static const trf_mesh_extras none = {0};
    return mesh->extras ? mesh->extras : &none;
}

trf_mesh_extras *trf_mesh_edit_extras(trf_context *ctx, trf_mesh_data *mesh)
{
    if (!mesh->extras) {
        mesh->extras = trf_alloc_zeroed(&ctx->allocator, 1, sizeof *mesh->extras);
        ctx->graph->structure_version++;
    }
    return mesh->extras;
}

void trf_mesh_drop_materials(trf_context *ctx, trf_mesh_data *mesh)
{
    trf_resource_drop(ctx, mesh->material);
    mesh->material = NULL;
    trf_mesh_extras *extras = mesh->extras;
    if (extras) {
        for (uint32_t i = 0; i < extras->group_materials.count; i++) {
            trf_resource_drop(ctx, extras->group_materials.items[i]);
        }
        extras->group_materials.count = 0;
        extras->uses_groups = false;
    }
}

void trf_mesh_clear(trf_context *ctx, trf_mesh_data *mesh)
{
    trf_mesh_drop_materials(ctx, mesh);
    trf_resource_drop(ctx, mesh->geometry);
    trf_mesh_extras *extras = mesh->extras;
    if (extras) {
        trf_resource_drop(ctx, extras->skin);
        trf_free(&ctx->allocator, extras->group_materials.items);
        trf_free(&ctx->allocator, extras->overrides.items);
        trf_free(&ctx->allocator, extras->morph_weights.items);
        trf_free(&ctx->allocator, extras->instance_matrices.items);
        trf_free(&ctx->allocator, extras->instance_colors.items);
        trf_free(&ctx->allocator, extras);
    }
}

static bool import_material(const trf_import *import, const trf_material_data *source,
                            trf_material_data **copy)
{
    *copy = source ? trf_import_hold(import, source) : NULL;
    return *copy || !source;
}

static bool copy_extras(const trf_import *import, const trf_mesh_extras *source,
                        trf_mesh_extras *copy)
{
    const trf_allocator *allocator = &import->to->allocator;
    copy->instance_count = source->instance_count;
    copy->instanced = source->instanced;
    copy->uses_groups = source->uses_groups;
    copy->has_bind_matrix = source->has_bind_matrix;
    copy->bind_mode = source->bind_mode;
    copy->bind_matrix = source->bind_matrix;
    bool copied =
        TRF_ARRAY_RESIZE(allocator, &copy->group_materials, source->group_materials.count);
    for (uint32_t i = 0; copied && i < source->group_materials.count; i++) {
        copied = import_material(import, source->group_materials.items[i],
                                 &copy->group_materials.items[i]);
    }
    return copied && TRF_ARRAY_COPY(allocator, &copy->overrides, &source->overrides) &&
           TRF_ARRAY_COPY(allocator, &copy->morph_weights, &source->morph_weights) &&
           TRF_ARRAY_COPY(allocator, &copy->instance_matrices, &source->instance_matrices) &&
           TRF_ARRAY_COPY(allocator, &copy->instance_colors, &source->instance_colors);
}

bool trf_mesh_copy(const trf_import *import, const trf_mesh_data *source, trf_mesh_data *copy)
{
    copy->render_order = source->render_order;
    copy->topology = source->topology;
    copy->frustum_culled = source->frustum_culled;
    copy->casts_shadow = source->casts_shadow;
    copy->receives_shadow = source->receives_shadow;
    copy->geometry = trf_import_hold(import, source->geometry);
    return copy->geometry && import_material(import, source->material, &copy->material) &&
           (!source->extras || (trf_mesh_edit_extras(import->to, copy) &&
                                copy_extras(import, source->extras, copy->extras)));
}
