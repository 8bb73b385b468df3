/* What Trefoil's side of every benchmark shares, beyond serve.h. */
#ifndef BENCH_WORKER_H
#define BENCH_WORKER_H

#include "serve.h"

#include <trefoil/trefoil.h>

/* The program's context. It has no scheduler, so the engine works on one thread. */
extern trf_context *ctx;

/* expect_arguments(), and then creates `ctx`. */
void start(int argc, int count, const char *usage);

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
