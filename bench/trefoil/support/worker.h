/* What Trefoil's side of every benchmark shares, beyond serve.h. */
#ifndef BENCH_WORKER_H
#define BENCH_WORKER_H

#include "serve.h"

#include <trefoil/trefoil.h>

extern trf_context *ctx;

/* The context's: NULL, for one thread, unless the variable BENCH_THREADS asks for a pool. */
extern const trf_scheduler *scheduler;

/* The size of the work: `count` times the variable BENCH_SCALE, if that is set. */
uint32_t scaled(uint32_t count);

/* expect_arguments(), and then creates `ctx`. */
void start(int argc, int count, const char *usage);

/* The same, with the context's allocator. */
void start_with(const trf_allocator *allocator, int argc, int count, const char *usage);

static inline void check(trf_result result)
{
    if (result != TRF_OK) {
        fail(trf_context_get_error(ctx)->message);
    }
}

/* put_number() for each component. */
void put_vec3(trf_vec3 value);
void put_mat4(trf_mat4 value);

#endif
