/* Copying a subtree, within a context or out of an asset. */
#include "scene/clone.h"

#include <trefoil/scene/light.h>

#include "scene/camera.h"
#include "scene/mesh.h"
#include "scene/scene.h"

/* Within one context the source's arrays move as copies are added, so only slots are kept. */
typedef struct cloning {
    const trf_import *import;
    trf_map nodes; /* from the ids of the originals to those of their copies */
    trf_map skins;
} cloning;

static size_t component_size(trf_node_kind kind)
{
    switch (kind) {
    case TRF_NODE_SCENE:
        return sizeof(trf_scene_desc);
    case TRF_NODE_MESH:
        return sizeof(trf_mesh_data);
    case TRF_NODE_CAMERA:
        return sizeof(trf_camera_data);
    case TRF_NODE_LIGHT:
        return sizeof(trf_light_desc);
    default:
        return 0;
    }
}

static bool copy_extras(const trf_import *import, const trf_node_extras *source, uint32_t slot)
{
    trf_node_extras *copy = trf_graph_extras(import->to, slot);
    if (!copy) {
        return false;
    }
    copy->up = source->up;
    copy->manual_position = source->manual_position;
    copy->lod_range = source->lod_range;
    copy->user_data = source->user_data;
    bool copied = trf_replace_string(&import->to->allocator, &copy->json, source->json);
    for (uint32_t i = 0; copied && i < source->clips.count; i++) {
        void *held = trf_import_hold(import, source->clips.items[i]);
        copied = held && trf_graph_add_clip(import->to, slot, held);
        trf_resource_drop(import->to, held);
    }
    return copied;
}

static void copy_row(const trf_graph *from, uint32_t source, trf_graph *to, uint32_t row)
{
    to->rows.local[row] = from->rows.local[source];
    to->rows.rotation[row] = from->rows.rotation[source];
    to->rows.scale[row] = from->rows.scale[source];
    to->rows.flags[row] = from->rows.flags[source] & (uint8_t)~TRF_ROW_HAS_CHILDREN;
}

static bool fill_node(const trf_import *import, uint32_t source_slot, uint32_t slot)
{
    const trf_graph *from = import->from->graph;
    trf_graph *to = import->to->graph;
    const trf_node_record *source = &from->records.items[source_slot];
    trf_node_record *copy = &to->records.items[slot];
    copy->angles = source->angles;
    copy->layers = source->layers;
    copy->source_index = source->source_index;
    copy->euler_order = source->euler_order;
    copy->visible = source->visible;
    copy->is_level = source->is_level;
    copy_row(from, trf_graph_row(from, source_slot), to, trf_graph_row(to, slot));
    return trf_graph_set_name(import->to, slot, source->name) &&
           (!source->extras || copy_extras(import, source->extras, slot)) &&
           (source->kind != TRF_NODE_MESH ||
            trf_mesh_copy(import, source->component, copy->component)) &&
           (source->kind != TRF_NODE_SCENE ||
            trf_scene_copy(import, source->component, copy->component));
}

/* Sets `*copy` as soon as the node exists, so that the caller can take it back. */
static bool copy_node(cloning *work, uint32_t slot, trf_node *copy)
{
    // What holds resources starts blank, so that it can be destroyed before it is filled in.
    static const trf_mesh_data blank_mesh = {0};
    static const trf_scene_desc blank_scene = {0};
    const trf_import *import = work->import;
    const trf_graph *from = import->from->graph;
    trf_node_record source = from->records.items[slot];
    trf_node parent = {trf_map_get(&work->nodes, trf_graph_handle(from, source.parent).id)};
    const void *component = source.kind == TRF_NODE_MESH    ? &blank_mesh
                            : source.kind == TRF_NODE_SCENE ? &blank_scene
                                                            : source.component;
    return trf_graph_add(import->to, parent, source.kind, component, component_size(source.kind),
                         copy) == TRF_OK &&
           trf_map_set(&import->to->allocator, &work->nodes, trf_graph_handle(from, slot).id,
                       copy->id) &&
           fill_node(import, slot, trf_node_slot(import->to, *copy));
}

/* What a reference to a node becomes. One to outside the subtree cannot leave its context. */
static trf_node counterpart(const cloning *work, trf_node original)
{
    trf_node copy = {trf_map_get(&work->nodes, original.id)};
    return copy.id || work->import->origin ? copy : original;
}

/* The held copy of a skin, shared by all the meshes that shared it. NULL when out of memory. */
static trf_skin_data *hold_skin_copy(cloning *work, const trf_skin_data *source)
{
    trf_context *ctx = work->import->to;
    trf_skin_data *copy =
        trf_resource_find(ctx, &trf_skin_type, trf_map_get(&work->skins, source->resource.id));
    if (copy) {
        return trf_resource_hold(copy);
    }
    if (!trf_map_reserve(&ctx->allocator, &work->skins, (uint64_t)work->skins.count + 1)) {
        return NULL;
    }
    copy = trf_resource_hold(trf_skin_new(ctx, source->joint_count, source->inverse_binds));
    if (copy) {
        for (uint32_t i = 0; i < source->joint_count; i++) {
            copy->joints[i] = counterpart(work, source->joints[i]);
        }
        trf_map_set(&ctx->allocator, &work->skins, source->resource.id, copy->resource.id);
        trf_resource_release(ctx, &trf_skin_type, copy->resource.id);
    }
    return copy;
}

static bool rebind(cloning *work, trf_node original)
{
    const trf_import *import = work->import;
    trf_node copy = counterpart(work, original);
    trf_light_desc *light = trf_node_component(import->to, copy, TRF_NODE_LIGHT);
    if (light) {
        light->target = counterpart(work, light->target);
    }
    const trf_mesh_data *source = trf_mesh_find(import->from, original);
    if (!source || !trf_mesh_peek_extras(source)->skin) {
        return true;
    }
    trf_mesh_extras *extras = trf_mesh_find(import->to, copy)->extras;
    extras->skin = hold_skin_copy(work, source->extras->skin);
    return extras->skin != NULL;
}

trf_result trf_graph_copy(const trf_import *import, uint32_t root, trf_node parent,
                          trf_node *out_node)
{
    trf_context *ctx = import->to;
    const trf_graph *from = import->from->graph;
    uint32_t parent_slot;
    TRF_TRY(trf_graph_check_parent(ctx, parent, &parent_slot));

    // The copy is built as a root, since its parent may lie inside what is being copied.
    cloning work = {.import = import};
    trf_node copy = TRF_NO_NODE;
    bool copied = copy_node(&work, root, &copy);
    for (uint32_t slot = trf_graph_next(from, root, root); copied && slot;
         slot = trf_graph_next(from, root, slot)) {
        copied = copy_node(&work, slot, &(trf_node){0});
    }
    for (uint32_t slot = root; copied && slot; slot = trf_graph_next(from, root, slot)) {
        copied = rebind(&work, trf_graph_handle(from, slot));
    }
    trf_map_free(&ctx->allocator, &work.nodes);
    trf_map_free(&ctx->allocator, &work.skins);
    if (copied && trf_graph_reparent(ctx, trf_node_slot(ctx, copy), parent_slot)) {
        *out_node = copy;
        return TRF_OK;
    }
    if (copy.id) {
        trf_graph_remove(ctx, trf_node_slot(ctx, copy));
    }
    return trf_fail_memory(ctx);
}

trf_result trf_node_clone(trf_context *ctx, trf_node node, trf_node parent, trf_node *out_node)
{
    TRF_CLEAR_OUTPUT(ctx, out_node);
    uint32_t slot = trf_node_slot(ctx, node);
    if (!slot) {
        return trf_fail_handle(ctx, "node");
    }
    return trf_graph_copy(&(trf_import){.to = ctx, .from = ctx}, slot, parent, out_node);
}
