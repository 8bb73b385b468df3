/* The clips that hang on a model's root, among its attachments. */
#include "animation/clip.h"
#include "scene/graph.h"

#include <stdio.h>
#include <string.h>

static uint32_t attachment_count(const trf_node_record *record)
{
    return record && record->extras ? record->extras->attachments.count : 0;
}

/* NULL for an attachment of another type. */
static const trf_clip_data *attached_clip(const trf_node_record *record, uint32_t index)
{
    const trf_resource *resource = record->extras->attachments.items[index];
    return resource->type == &trf_clip_type ? (const trf_clip_data *)resource : NULL;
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
    return trf_graph_attach_resource(ctx, slot, data) ? TRF_OK : trf_fail_memory(ctx);
}

uint32_t trf_node_get_clip_count(const trf_context *ctx, trf_node node)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    uint32_t count = 0;
    for (uint32_t i = 0; i < attachment_count(record); i++) {
        count += attached_clip(record, i) != NULL;
    }
    return count;
}

trf_clip trf_node_get_clip(const trf_context *ctx, trf_node node, uint32_t index)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    for (uint32_t i = 0; i < attachment_count(record); i++) {
        const trf_clip_data *clip = attached_clip(record, i);
        if (clip && index-- == 0) {
            return (trf_clip){clip->resource.id};
        }
    }
    return (trf_clip){0};
}

/* A place among the clips of a subtree. */
typedef struct clip_walk {
    const trf_graph *graph;
    uint32_t root;
    uint32_t slot;
    uint32_t attachment;
} clip_walk;

static const trf_clip_data *next_clip(clip_walk *walk)
{
    while (walk->slot) {
        const trf_node_record *record = &walk->graph->records.items[walk->slot];
        while (walk->attachment < attachment_count(record)) {
            const trf_clip_data *clip = attached_clip(record, walk->attachment++);
            if (clip) {
                return clip;
            }
        }
        walk->slot = trf_graph_next(walk->graph, walk->root, walk->slot);
        walk->attachment = 0;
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
