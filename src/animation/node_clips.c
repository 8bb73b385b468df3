/* The clips that hang on a model's root. */
#include "animation/clip.h"
#include "scene/graph.h"

#include <stdio.h>
#include <string.h>

static uint32_t clip_count(const trf_node_record *record)
{
    return record && record->extras ? record->extras->clips.count : 0;
}

static const trf_clip_data *clip_at(const trf_node_record *record, uint32_t index)
{
    return (const trf_clip_data *)record->extras->clips.items[index];
}

trf_result trf_node_add_clip(trf_context *ctx, trf_node node, trf_clip clip)
{
    uint32_t slot = trf_node_slot(ctx, node);
    if (!slot) {
        return trf_fail_handle(ctx, "node");
    }
    trf_clip_data *data = trf_clip_require(ctx, clip);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    return trf_graph_add_clip(ctx, slot, data) ? TRF_OK : trf_fail_memory(ctx);
}

uint32_t trf_node_get_clip_count(const trf_context *ctx, trf_node node)
{
    return clip_count(trf_node_record_of(ctx, node));
}

trf_clip trf_node_get_clip(const trf_context *ctx, trf_node node, uint32_t index)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    return (trf_clip){index < clip_count(record) ? clip_at(record, index)->resource.id : 0};
}

/* A place among the clips of a subtree. */
typedef struct clip_walk {
    const trf_graph *graph;
    uint32_t root;
    uint32_t slot;
    uint32_t index;
} clip_walk;

static const trf_clip_data *next_clip(clip_walk *walk)
{
    while (walk->slot) {
        const trf_node_record *record = &walk->graph->records.items[walk->slot];
        if (walk->index < clip_count(record)) {
            return clip_at(record, walk->index++);
        }
        walk->slot = trf_graph_next(walk->graph, walk->root, walk->slot);
        walk->index = 0;
    }
    return NULL;
}

static trf_result fail_unknown_clip(trf_context *ctx, clip_walk walk, const char *name)
{
    char known[sizeof ctx->error.message] = "";
    size_t length = 0;
    for (const trf_clip_data *clip; length < sizeof known && (clip = next_clip(&walk));) {
        length += (size_t)snprintf(known + length, sizeof known - length, "%s\"%s\"",
                                   length ? ", " : "", trf_clip_name(clip));
    }
    return trf_fail(ctx, TRF_ERROR_NOT_FOUND, "there is no clip \"%.200s\"; the model has %s", name,
                    length ? known : "no clips");
}

trf_result trf_node_find_clip(trf_context *ctx, trf_node node, const char *name, trf_clip *out_clip)
{
    TRF_CLEAR_OUTPUT(ctx, out_clip);
    uint32_t root = trf_node_slot(ctx, node);
    if (!root) {
        return trf_fail_handle(ctx, "node");
    }
    if (!name) {
        return trf_fail_argument(ctx, "the name of the clip is NULL");
    }
    const clip_walk start = {.graph = ctx->graph, .root = root, .slot = root};
    clip_walk walk = start;
    for (const trf_clip_data *clip; (clip = next_clip(&walk));) {
        if (strcmp(trf_clip_name(clip), name) == 0) {
            out_clip->id = clip->resource.id;
            return TRF_OK;
        }
    }
    return fail_unknown_clip(ctx, start, name);
}
