/* The inside of a context, and how calls on one report. */
#ifndef TRF_SRC_BASE_CONTEXT_H
#define TRF_SRC_BASE_CONTEXT_H

#include <trefoil/base/context.h>

#include "base/desc.h"
#include "base/error.h"
#include "base/map.h"
#include "base/pool.h"

struct trf_context {
    /* The nodes. The module that creates them says how to destroy them. */
    struct trf_graph *graph;
    void (*destroy_graph)(trf_context *ctx);

    trf_allocator allocator;
    trf_scheduler scheduler;
    trf_warning_handler *on_warning;
    void *warning_user;

    trf_pool resource_pool;
    TRF_ARRAY(struct trf_resource *) resources; /* by slot */
    uint64_t last_serial;
    /* Whoever keeps copies of resources looks for dead ones when this has changed. */
    uint64_t destroyed_resources;
    trf_map imported; /* the ids of copies from other contexts, by their origin */

    trf_error error;
};

/* Sets the last error of `ctx`, which may be NULL, and is worth `code`. */
#define trf_fail(ctx, code, ...) trf_error_set((ctx) ? &(ctx)->error : NULL, code, __VA_ARGS__)

#define trf_fail_argument(ctx, ...) trf_fail(ctx, TRF_ERROR_INVALID_ARGUMENT, __VA_ARGS__)
#define trf_fail_memory(ctx)        trf_fail(ctx, TRF_ERROR_OUT_OF_MEMORY, "out of memory")

void trf_warn(const trf_context *ctx, const char *format, ...) TRF_PRINTF(2, 3);

/* trf_desc_merge() that sets the last error. It refuses a NULL `ctx` too. */
static inline trf_result trf_read_desc(trf_context *ctx, const void *desc, size_t own_size,
                                       void *merged)
{
    if (!ctx || trf_desc_merge(desc, own_size, merged) != TRF_OK) {
        return trf_fail_argument(ctx, "a descriptor has a wrong struct_size: "
                                      "start from its _default() function");
    }
    return TRF_OK;
}

/* How a call that makes something starts: it zeroes the output, which must be there. */
#define TRF_CLEAR_OUTPUT(ctx, out)                                                                 \
    do {                                                                                           \
        if (out) {                                                                                 \
            __builtin_memset((out), 0, sizeof *(out));                                             \
        }                                                                                          \
        if (!(ctx) || !(out)) {                                                                    \
            return trf_fail_argument(ctx, "%s: %s is NULL", __func__, #out);                       \
        }                                                                                          \
    } while (0)

/* Runs a job through `scheduler`, or in order on this thread where it or its `run` is NULL. */
void trf_run_tasks(const trf_scheduler *scheduler, trf_task *task, void *job, uint32_t count);

#endif
