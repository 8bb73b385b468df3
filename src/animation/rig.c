/* Which of a rig's values are in use, and their rest pose. */
#include "animation/rig.h"

void trf_rig_free(const trf_allocator *allocator, trf_rig *rig)
{
    trf_rig_drop_binder(allocator, rig);
    trf_free(allocator, rig->joints.items);
    trf_free(allocator, rig->properties.items);
    trf_free(allocator, rig->rest.items);
    trf_free(allocator, rig->scratch.items);
    trf_free(allocator, rig->joint_states.items);
}

static void enclose_row(trf_rig *rig, uint32_t row)
{
    rig->first_row = rig->first_row ? TRF_MIN(rig->first_row, row) : row;
    rig->last_row = TRF_MAX(rig->last_row, row);
}

void trf_rig_refresh(const trf_context *ctx, trf_rig *rig)
{
    if (rig->rows_version == ctx->graph->structure_version) {
        return;
    }
    rig->rows_version = ctx->graph->structure_version;
    rig->first_row = rig->last_row = 0;
    for (uint32_t i = 1; i < rig->joints.count; i++) {
        trf_joint *joint = &rig->joints.items[i];
        joint->row = trf_node_row(ctx, rig->joint_states.items[i].node);
        joint->driven = joint->row ? joint->driven : 0;
        if (joint->driven) {
            enclose_row(rig, joint->row);
        }
    }
}

static void restore_cell(trf_graph *graph, uint32_t row, trf_track_kind kind, trf_cell rest)
{
    if (kind == TRF_TRACK_POSITION) {
        trf_graph_set_position(graph, row, trf_cell_to_vec3(rest));
    } else if (kind == TRF_TRACK_ROTATION) {
        trf_graph_set_rotation(graph, row, trf_cell_to_quat(rest));
    } else {
        graph->rows.scale[row] = trf_cell_to_vec3(rest);
        trf_graph_rebuild_basis(graph, row);
    }
}

void trf_rig_start(trf_context *ctx, trf_rig *rig, const trf_binding *binding)
{
    trf_rig_refresh(ctx, rig);
    for (uint32_t i = 0; i < binding->channel_count; i++) {
        uint32_t channel = binding->channels[i];
        uint32_t kind = channel % TRF_JOINT_CELLS;
        trf_joint *joint = &rig->joints.items[channel / TRF_JOINT_CELLS];
        if (rig->joint_states.items[channel / TRF_JOINT_CELLS].playing[kind]++ == 0 && joint->row) {
            rig->rest.items[channel] = trf_joint_read(ctx->graph, joint->row, kind);
            joint->driven |= 1U << kind;
            enclose_row(rig, joint->row);
        }
    }
    for (uint32_t i = 0; i < binding->links.count; i++) {
        trf_property *property = &rig->properties.items[binding->links.items[i].property];
        if (property->playing++ == 0) {
            trf_property_note_rest(ctx, property);
        }
    }
}

void trf_rig_stop(trf_context *ctx, trf_rig *rig, const trf_binding *binding)
{
    trf_rig_refresh(ctx, rig);
    for (uint32_t i = 0; i < binding->channel_count; i++) {
        uint32_t channel = binding->channels[i];
        uint32_t kind = channel % TRF_JOINT_CELLS;
        trf_joint *joint = &rig->joints.items[channel / TRF_JOINT_CELLS];
        if (--rig->joint_states.items[channel / TRF_JOINT_CELLS].playing[kind] == 0 && joint->row) {
            restore_cell(ctx->graph, joint->row, kind, rig->rest.items[channel]);
            joint->driven &= ~(1U << kind);
        }
    }
    for (uint32_t i = 0; i < binding->links.count; i++) {
        trf_property *property = &rig->properties.items[binding->links.items[i].property];
        if (--property->playing == 0) {
            trf_property_restore(ctx, property);
        }
    }
}

static trf_node masked_node(const trf_rig *rig, const trf_binding *binding, uint32_t index)
{
    if (index < binding->channel_count) {
        return rig->joint_states.items[binding->channels[index] / TRF_JOINT_CELLS].node;
    }
    const trf_link *link = &binding->links.items[index - binding->channel_count];
    return rig->properties.items[link->property].address.node;
}

bool trf_binding_paint_mask(trf_context *ctx, const trf_rig *rig, trf_binding *binding,
                            uint32_t slot, float weight)
{
    uint32_t count = binding->channel_count + binding->links.count;
    trf_map subtree = {0};
    bool ready = true;
    for (uint32_t s = slot; s && ready; s = trf_graph_next(ctx->graph, slot, s)) {
        ready = trf_map_set(&ctx->allocator, &subtree, trf_graph_handle(ctx->graph, s).id, 1);
    }
    if (ready && !binding->mask) {
        binding->mask = trf_alloc_zeroed(&ctx->allocator, count, sizeof *binding->mask);
        ready = binding->mask != NULL;
    }
    for (uint32_t i = 0; ready && i < count; i++) {
        if (trf_map_get(&subtree, masked_node(rig, binding, i).id)) {
            binding->mask[i] = weight;
        }
    }
    trf_map_free(&ctx->allocator, &subtree);
    return ready;
}
