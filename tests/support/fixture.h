/* A context whose memory is counted and can be made to fail, and whose warnings are kept. */
#ifndef TESTS_SUPPORT_FIXTURE_H
#define TESTS_SUPPORT_FIXTURE_H

#include "support/check.h"

#include <trefoil/base.h>

#include <stdatomic.h>

typedef struct fixture {
    trf_context *ctx;
    trf_allocator allocator;
    atomic_size_t live_blocks;
    atomic_size_t live_bytes;
    atomic_size_t peak_bytes;
    atomic_size_t allocations; /* requests so far, resizes included */
    size_t failing_allocation; /* the request that fails, by that count; 0 for none */
    uint32_t warning_count;
    char warnings[4096]; /* one a line */
} fixture;

/* A test whose `*state` is a fixture. It fails if memory is left once the context is gone. */
#define fixture_test(test) cmocka_unit_test_setup_teardown(test, fixture_set_up, fixture_tear_down)

int fixture_set_up(void **state);
int fixture_tear_down(void **state);

static inline trf_context *context_of(void **state)
{
    return ((fixture *)*state)->ctx;
}

/* The fixture's warning handler, for what takes one apart from the context. */
void fixture_keep_warning(const char *message, void *user);

/* Makes the nth request from now fail, counting from 1; 0 for none. */
void fixture_fail_allocation(fixture *fix, size_t nth);

/*
 * Runs `attempt` on a fresh fixture again and again, failing its first allocation, then its
 * second, and so on until it needs no more. Each run must report TRF_ERROR_OUT_OF_MEMORY, the last
 * TRF_OK, and none may leak. `prepare`, which may be NULL, runs first with no failure.
 */
void fail_each_allocation(void (*prepare)(fixture *fix, void *user),
                          trf_result (*attempt)(fixture *fix, void *user), void *user);

/* A scheduler that runs tasks last to first. It counts them in the uint32_t at `user`, if any. */
void schedule_backward(trf_task *task, void *job, uint32_t count, void *user);

#endif
