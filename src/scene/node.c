/* A node's plain settings, and its events. */
#include "base/events.h"
#include "scene/graph.h"

bool trf_node_is_valid(const trf_context *ctx, trf_node node)
{
    return trf_node_slot(ctx, node) != 0;
}

trf_node_kind trf_node_get_kind(const trf_context *ctx, trf_node node)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    return record ? (trf_node_kind)record->kind : TRF_NODE_NONE;
}

uint32_t trf_nodes_get_count(const trf_context *ctx)
{
    return ctx && ctx->graph ? ctx->graph->pool.live_count : 0;
}

trf_result trf_node_set_source_index(trf_context *ctx, trf_node node, uint32_t index)
{
    trf_node_record *record = trf_node_record_of(ctx, node);
    if (!record) {
        return trf_fail_handle(ctx, "node");
    }
    record->source_index = index;
    return TRF_OK;
}

uint32_t trf_node_get_source_index(const trf_context *ctx, trf_node node)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    return record ? record->source_index : TRF_NO_INDEX;
}

trf_result trf_node_set_visible(trf_context *ctx, trf_node node, bool visible)
{
    trf_node_record *record = trf_node_record_of(ctx, node);
    if (!record) {
        return trf_fail_handle(ctx, "node");
    }
    ctx->graph->structure_version += record->visible != visible;
    record->visible = visible;
    return TRF_OK;
}

bool trf_node_get_visible(const trf_context *ctx, trf_node node)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    return record && record->visible;
}

trf_result trf_node_set_layers(trf_context *ctx, trf_node node, uint32_t layers)
{
    trf_node_record *record = trf_node_record_of(ctx, node);
    if (!record) {
        return trf_fail_handle(ctx, "node");
    }
    ctx->graph->structure_version += record->layers != layers;
    record->layers = layers;
    return TRF_OK;
}

uint32_t trf_node_get_layers(const trf_context *ctx, trf_node node)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    return record ? record->layers : 0;
}

trf_result trf_node_require_extras(trf_context *ctx, trf_node node, trf_node_extras **extras)
{
    uint32_t slot = trf_node_slot(ctx, node);
    if (!slot) {
        return trf_fail_handle(ctx, "node");
    }
    *extras = trf_graph_extras(ctx, slot);
    return *extras ? TRF_OK : trf_fail_memory(ctx);
}

trf_result trf_node_set_user_data(trf_context *ctx, trf_node node, void *data)
{
    trf_node_extras *extras;
    TRF_TRY(trf_node_require_extras(ctx, node, &extras));
    extras->user_data = data;
    return TRF_OK;
}

void *trf_node_get_user_data(const trf_context *ctx, trf_node node)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    return record && record->extras ? record->extras->user_data : NULL;
}

static trf_emitter *emitter_of(const trf_context *ctx, trf_node node)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    return record && record->extras ? record->extras->emitter : NULL;
}

static trf_result add_handler(trf_context *ctx, trf_node node, trf_listen_function *add,
                              const char *name, trf_event_handler *handler, void *user)
{
    trf_node_extras *extras;
    TRF_TRY(trf_node_require_extras(ctx, node, &extras));
    return trf_listen(ctx, &extras->emitter, node.id, add, name, handler, user);
}

trf_result trf_node_on(trf_context *ctx, trf_node node, const char *name,
                       trf_event_handler *handler, void *user)
{
    return add_handler(ctx, node, trf_emitter_on, name, handler, user);
}

trf_result trf_node_once(trf_context *ctx, trf_node node, const char *name,
                         trf_event_handler *handler, void *user)
{
    return add_handler(ctx, node, trf_emitter_once, name, handler, user);
}

void trf_node_off(trf_context *ctx, trf_node node, const char *name, trf_event_handler *handler,
                  void *user)
{
    trf_emitter_off(emitter_of(ctx, node), name, handler, user);
}

trf_result trf_node_trigger(trf_context *ctx, trf_node node, const char *name, const void *payload)
{
    if (!trf_node_is_valid(ctx, node)) {
        return trf_fail_handle(ctx, "node");
    }
    if (!name) {
        return trf_fail_argument(ctx, "the event's name is NULL");
    }
    trf_emitter *emitter = emitter_of(ctx, node);
    if (emitter && trf_emitter_trigger(emitter, name, payload) != TRF_OK) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "event \"%s\": handlers trigger events over %d deep",
                        name, TRF_MAX_EVENT_DEPTH);
    }
    return TRF_OK;
}
