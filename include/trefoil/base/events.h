/**
 * @file Named events with a payload. Nodes, mixers, worlds and loaders each have an emitter, and a
 * program can make its own.
 *
 * Handlers run in the order in which they were added. While one runs it may add and remove
 * handlers, trigger events and destroy the emitter. A handler added then waits for the next event;
 * one removed then does not run.
 */
#ifndef TRF_BASE_EVENTS_H
#define TRF_BASE_EVENTS_H

#include <trefoil/base/allocator.h>
#include <trefoil/base/result.h>

TRF_BEGIN_DECLS

/** How deeply the handlers of one emitter may trigger its events in turn. */
#define TRF_MAX_EVENT_DEPTH 64

/** What a handler is told. All of it is valid during the call only. Fields may be added. */
typedef struct trf_event {
    const char *name;
    const void *payload; /**< As given to the trigger; each event's sender documents its type. */
    uint64_t source;     /**< The id of the node, mixer or world that has the emitter, else 0. */
} trf_event;

/** Is told of an event, with the pointer that it was added with. */
typedef void trf_event_handler(const trf_event *event, void *user);

/** A list of handlers, each for an event's name. */
typedef struct trf_emitter trf_emitter;

/**
 * Creates an emitter with no handlers.
 *
 * @param allocator NULL for malloc's.
 * @param[out] out_emitter NULL on failure.
 */
TRF_API trf_result trf_emitter_create(const trf_allocator *allocator, trf_emitter **out_emitter);

/** Frees an emitter from trf_emitter_create(). NULL is ignored. */
TRF_API void trf_emitter_destroy(trf_emitter *emitter);

/**
 * Calls `handler` at each event of this name, which is copied. Adding the same name, handler and
 * user again has no effect.
 */
TRF_API trf_result trf_emitter_on(trf_emitter *emitter, const char *name,
                                  trf_event_handler *handler, void *user);

/** As trf_emitter_on(), but the handler is removed just before its first call. */
TRF_API trf_result trf_emitter_once(trf_emitter *emitter, const char *name,
                                    trf_event_handler *handler, void *user);

/**
 * Removes the handler that was added with this name and user. A NULL `name` matches every name; a
 * NULL `handler` matches every handler and user.
 */
TRF_API void trf_emitter_off(trf_emitter *emitter, const char *name, trf_event_handler *handler,
                             void *user);

/**
 * Calls the handlers of `name`, and allocates nothing.
 *
 * @return TRF_ERROR_LIMIT past TRF_MAX_EVENT_DEPTH.
 */
TRF_API trf_result trf_emitter_trigger(trf_emitter *emitter, const char *name, const void *payload);

TRF_END_DECLS

#endif
