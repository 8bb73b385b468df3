#ifndef TRF_SRC_BASE_EVENTS_H
#define TRF_SRC_BASE_EVENTS_H

#include <trefoil/base/context.h>
#include <trefoil/base/events.h>

/* trf_emitter_on() or trf_emitter_once(). */
typedef trf_result trf_listen_function(trf_emitter *emitter, const char *name,
                                       trf_event_handler *handler, void *user);

/* Adds a handler for the object whose id is `source`. Its emitter is created with the first. */
trf_result trf_listen(trf_context *ctx, trf_emitter **emitter, uint64_t source,
                      trf_listen_function *add, const char *name, trf_event_handler *handler,
                      void *user);

#endif
