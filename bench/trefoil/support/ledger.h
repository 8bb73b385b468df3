/* A renderer whose GL objects are counted as the driver sees them, not as Trefoil reports them. */
#ifndef BENCH_LEDGER_H
#define BENCH_LEDGER_H

#include <trefoil/render/renderer.h>

/* Makes a GL context current, and creates the renderer in it. */
trf_renderer *ledger_create_renderer(void);

/* How many objects, of every kind, have been created and not deleted. */
uint32_t ledger_count_objects(void);

/* What the driver says that the buffers, textures and renderbuffers among those hold. */
uint64_t ledger_count_bytes(void);

#endif
