#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Stands before each block. */
typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void *counted_reallocate(void *block, size_t size, void *user)
{
    fixture *fix = user;
    header *old = block ? (header *)block - 1 : NULL;
    size_t old_size = old ? old->size : 0;
    if (size == 0) {
        fix->live_blocks -= old != NULL;
        fix->live_bytes -= old_size;
        free(old);
        return NULL;
    }
    if (++fix->allocations == fix->failing_allocation) {
        return NULL;
    }
    header *resized = realloc(old, sizeof *resized + size);
    if (!resized) {
        return NULL;
    }
    resized->size = size;
    fix->live_blocks += block == NULL;
    size_t live = atomic_fetch_add(&fix->live_bytes, size - old_size) + size - old_size;
    if (live > fix->peak_bytes) {
        fix->peak_bytes = live;
    }
    return resized + 1;
}

void fixture_keep_warning(const char *message, void *user)
{
    fixture *fix = user;
    size_t used = strlen(fix->warnings);
    snprintf(fix->warnings + used, sizeof fix->warnings - used, "%s\n", message);
    fix->warning_count++;
}

int fixture_set_up(void **state)
{
    fixture *fix = calloc(1, sizeof *fix);
    *state = fix;
    if (!fix) {
        return -1;
    }
    fix->allocator = (trf_allocator){counted_reallocate, fix};
    trf_context_desc desc = trf_context_desc_default();
    desc.allocator = &fix->allocator;
    desc.on_warning = fixture_keep_warning;
    desc.warning_user = fix;
    return trf_context_create(&desc, &fix->ctx);
}

int fixture_tear_down(void **state)
{
    fixture *fix = *state;
    trf_context_destroy(fix->ctx);
    size_t leaked = fix->live_blocks;
    free(fix);
    if (leaked) {
        print_error("%zu blocks leaked\n", leaked);
    }
    return leaked ? -1 : 0;
}

void fixture_fail_allocation(fixture *fix, size_t nth)
{
    fix->failing_allocation = nth ? fix->allocations + nth : 0;
}

void fail_each_allocation(void (*prepare)(fixture *fix, void *user),
                          trf_result (*attempt)(fixture *fix, void *user), void *user)
{
    bool failed = true;
    size_t nth = 0;
    while (failed) {
        void *state = NULL;
        assert_ok(fixture_set_up(&state));
        fixture *fix = state;
        if (prepare) {
            prepare(fix, user);
        }
        fixture_fail_allocation(fix, ++nth);
        trf_result result = attempt(fix, user);
        failed = fix->allocations >= fix->failing_allocation;
        if (result != (failed ? TRF_ERROR_OUT_OF_MEMORY : TRF_OK)) {
            fail_msg("with allocation %zu set to fail: %s", nth, trf_result_describe(result));
        }
        assert_ok(fixture_tear_down(&state));
    }
    assert_true(nth > 1);
}

void schedule_backward(trf_task *task, void *job, uint32_t count, void *user)
{
    if (user) {
        *(uint32_t *)user += count;
    }
    while (count-- > 0) {
        task(job, count);
    }
}
