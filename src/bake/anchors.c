#include "bake/anchors.h"

#include <trefoil/scene/light.h>

#include "animation/clip.h"
#include "animation/name_index.h"
#include "scene/joints.h"

typedef struct search {
    trf_context *ctx;
    trf_map *anchors;
    trf_name_index names;
} search;

static bool add(const search *job, uint32_t slot)
{
    return !slot || trf_map_set(&job->ctx->allocator, job->anchors,
                                trf_graph_handle(job->ctx->graph, slot).id, 1);
}

static bool add_track_target(const search *job, const trf_track_desc *track)
{
    const trf_graph *graph = job->ctx->graph;
    uint32_t slot = trf_name_index_find(graph, &job->names, track->node_name, track->source_index);
    bool added = add(job, slot);
    // Such a track also drives the meshes that are the parts of a group.
    uint32_t part = track->kind == TRF_TRACK_MATERIAL ? graph->records.items[slot].first_child : 0;
    for (; added && part; part = graph->records.items[part].next_sibling) {
        added = add(job, part);
    }
    return added;
}

static bool add_clip_targets(search *job, uint32_t model)
{
    const trf_node_extras *extras = job->ctx->graph->records.items[model].extras;
    if (!extras || !extras->clips.count) {
        return true;
    }
    bool added = trf_name_index_build(job->ctx, &job->names, model);
    for (uint32_t i = 0; added && i < extras->clips.count; i++) {
        const trf_clip_data *clip = (const trf_clip_data *)extras->clips.items[i];
        for (uint32_t j = 0; added && j < clip->tracks.count; j++) {
            added = add_track_target(job, &clip->tracks.items[j].desc);
        }
    }
    return added;
}

static bool visit(search *job, uint32_t slot)
{
    const trf_node_record *record = &job->ctx->graph->records.items[slot];
    const trf_light_desc *light = record->kind == TRF_NODE_LIGHT ? record->component : NULL;
    bool known_to_program =
        record->extras && (record->extras->user_data || record->extras->emitter);
    bool is_anchor = record->marked || record->is_level || !record->visible || known_to_program ||
                     record->kind == TRF_NODE_CAMERA ||
                     (record->extras && record->extras->clips.count);
    return (!is_anchor || add(job, slot)) &&
           (!light || add(job, trf_node_slot(job->ctx, light->target))) &&
           add_clip_targets(job, slot);
}

bool trf_find_anchors(trf_context *ctx, uint32_t root, trf_map *anchors)
{
    const trf_graph *graph = ctx->graph;
    search job = {.ctx = ctx, .anchors = anchors};
    bool found = add(&job, root);
    for (uint32_t slot = graph->records.items[root].parent; found && slot;
         slot = graph->records.items[slot].parent) {
        found = add_clip_targets(&job, slot);
    }
    trf_graph_mark_joints(ctx, root, true);
    for (uint32_t slot = root; found && slot; slot = trf_graph_next(graph, root, slot)) {
        found = visit(&job, slot);
    }
    trf_graph_mark_joints(ctx, root, false);
    trf_map_free(&ctx->allocator, &job.names.slots);
    return found;
}
