#ifndef TRF_SRC_BASE_EVENTS_H
#define TRF_SRC_BASE_EVENTS_H

#include <trefoil/base/events.h>

/* An emitter whose events carry `source`, or NULL when out of memory. */
trf_emitter *trf_emitter_create_for(const trf_allocator *allocator, uint64_t source);

#endif
