#include "base/events.h"

#include "base/context.h"
#include "base/memory.h"

#include <string.h>

typedef struct listener {
    char *name;
    trf_event_handler *handler; /* NULL once removed */
    void *user;
    bool once;
} listener;

/* While handlers run, nothing is freed or moved up; tidy() does that after the last of them. */
struct trf_emitter {
    trf_allocator allocator;
    TRF_ARRAY(listener) listeners;
    uint64_t source;
    uint32_t depth;
    bool destroyed;
};

static trf_emitter *create_for(const trf_allocator *allocator, uint64_t source)
{
    trf_emitter *emitter = trf_alloc(allocator, 1, sizeof *emitter);
    if (emitter) {
        *emitter = (trf_emitter){.allocator = *allocator, .source = source};
    }
    return emitter;
}

trf_result trf_emitter_create(const trf_allocator *allocator, trf_emitter **out_emitter)
{
    if (!out_emitter) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    trf_allocator chosen = trf_allocator_or_default(allocator);
    *out_emitter = create_for(&chosen, 0);
    return *out_emitter ? TRF_OK : TRF_ERROR_OUT_OF_MEMORY;
}

static void tidy(trf_emitter *emitter)
{
    if (emitter->depth > 0) {
        return;
    }
    trf_allocator allocator = emitter->allocator;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < emitter->listeners.count; i++) {
        listener entry = emitter->listeners.items[i];
        if (entry.handler && !emitter->destroyed) {
            emitter->listeners.items[kept++] = entry;
        } else {
            trf_free(&allocator, entry.name);
        }
    }
    emitter->listeners.count = kept;
    if (emitter->destroyed) {
        trf_free(&allocator, emitter->listeners.items);
        trf_free(&allocator, emitter);
    }
}

void trf_emitter_destroy(trf_emitter *emitter)
{
    if (emitter) {
        emitter->destroyed = true;
        tidy(emitter);
    }
}

static bool matches(const listener *entry, const char *name, trf_event_handler *handler,
                    const void *user)
{
    return entry->handler && (!name || strcmp(entry->name, name) == 0) &&
           (!handler || (entry->handler == handler && entry->user == user));
}

static trf_result add_listener(trf_emitter *emitter, const char *name, listener entry)
{
    if (!emitter || !name || !entry.handler) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    for (uint32_t i = 0; i < emitter->listeners.count; i++) {
        if (matches(&emitter->listeners.items[i], name, entry.handler, entry.user)) {
            return TRF_OK;
        }
    }
    entry.name = trf_strdup(&emitter->allocator, name);
    if (!entry.name || !TRF_ARRAY_PUSH(&emitter->allocator, &emitter->listeners, entry)) {
        trf_free(&emitter->allocator, entry.name);
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    return TRF_OK;
}

trf_result trf_emitter_on(trf_emitter *emitter, const char *name, trf_event_handler *handler,
                          void *user)
{
    return add_listener(emitter, name, (listener){.handler = handler, .user = user});
}

trf_result trf_emitter_once(trf_emitter *emitter, const char *name, trf_event_handler *handler,
                            void *user)
{
    return add_listener(emitter, name, (listener){.handler = handler, .user = user, .once = true});
}

void trf_emitter_off(trf_emitter *emitter, const char *name, trf_event_handler *handler, void *user)
{
    if (!emitter) {
        return;
    }
    for (uint32_t i = 0; i < emitter->listeners.count; i++) {
        if (matches(&emitter->listeners.items[i], name, handler, user)) {
            emitter->listeners.items[i].handler = NULL;
        }
    }
    tidy(emitter);
}

trf_result trf_emitter_trigger(trf_emitter *emitter, const char *name, const void *payload)
{
    if (!emitter || !name) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    if (emitter->depth == TRF_MAX_EVENT_DEPTH) {
        return TRF_ERROR_LIMIT;
    }
    emitter->depth++;
    trf_event event = {.name = name, .payload = payload, .source = emitter->source};
    uint32_t count = emitter->listeners.count;
    for (uint32_t i = 0; i < count && !emitter->destroyed; i++) {
        listener entry = emitter->listeners.items[i];
        if (matches(&entry, event.name, NULL, NULL)) {
            if (entry.once) {
                emitter->listeners.items[i].handler = NULL;
            }
            // The listener's copy of the name lasts even if the handler frees the caller's.
            event.name = entry.name;
            entry.handler(&event, entry.user);
        }
    }
    emitter->depth--;
    tidy(emitter);
    return TRF_OK;
}

trf_result trf_listen(trf_context *ctx, trf_emitter **emitter, uint64_t source,
                      trf_listen_function *add, const char *name, trf_event_handler *handler,
                      void *user)
{
    if (!name || !handler) {
        return trf_fail_argument(ctx, "listening needs an event's name and a handler");
    }
    if (!*emitter) {
        *emitter = create_for(&ctx->allocator, source);
    }
    bool added = *emitter && add(*emitter, name, handler, user) == TRF_OK;
    return added ? TRF_OK : trf_fail_memory(ctx);
}
