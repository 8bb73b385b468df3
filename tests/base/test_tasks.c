#include "support/fixture.h"

#include <time.h>

#define PIECES 1000

typedef struct tally {
    const trf_scheduler *scheduler;
    atomic_uint runs[PIECES];
} tally;

static void count_run(void *job, uint32_t index)
{
    ((tally *)job)->runs[index]++;
}

static void run_inner_job(void *job, uint32_t index)
{
    (void)index;
    const trf_scheduler *scheduler = ((tally *)job)->scheduler;
    scheduler->run(count_run, job, PIECES, scheduler->user);
}

static trf_thread_pool *create_pool(void **state, uint32_t threads)
{
    trf_thread_pool *pool;
    assert_ok(trf_thread_pool_create(&((fixture *)*state)->allocator, threads, &pool));
    return pool;
}

static void each_piece_has_run_once_when_a_job_returns(void **state)
{
    const uint32_t thread_counts[] = {0, 1, 2, 7};
    rng random = {1};
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++) {
        trf_thread_pool *pool = create_pool(state, thread_counts[i]);
        const trf_scheduler *scheduler = trf_thread_pool_get_scheduler(pool);
        for (uint32_t round = 0; round < 100; round++) {
            tally job = {0};
            uint32_t count = round < 4 ? round : rng_below(&random, PIECES);
            scheduler->run(count_run, &job, count, scheduler->user);
            for (uint32_t piece = 0; piece < PIECES; piece++) {
                assert_int_equal(job.runs[piece], piece < count);
            }
        }
        trf_thread_pool_destroy(pool);
    }
}

static void a_piece_may_start_a_job_on_its_own_pool(void **state)
{
    trf_thread_pool *pool = create_pool(state, 4);
    tally job = {.scheduler = trf_thread_pool_get_scheduler(pool)};
    job.scheduler->run(run_inner_job, &job, 50, job.scheduler->user);
    for (uint32_t piece = 0; piece < PIECES; piece++) {
        assert_int_equal(job.runs[piece], 50);
    }
    trf_thread_pool_destroy(pool);
}

/* Waits for two other pieces to arrive, which only other threads can make happen. */
static void meet(void *job, uint32_t index)
{
    (void)index;
    atomic_uint *counts = job;
    counts[0]++;
    for (double end = trf_time_now() + 20; counts[0] < 3 && trf_time_now() < end;) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    counts[1] += counts[0] == 3;
}

static void pieces_run_side_by_side(void **state)
{
#ifdef __EMSCRIPTEN__
    skip(); // which has no threads
#endif
    trf_thread_pool *pool = create_pool(state, 3);
    const trf_scheduler *scheduler = trf_thread_pool_get_scheduler(pool);
    atomic_uint arrived_and_met[2] = {0};
    scheduler->run(meet, arrived_and_met, 3, scheduler->user);
    assert_int_equal(arrived_and_met[1], 3);
    trf_thread_pool_destroy(pool);
}

static void a_pool_that_cannot_be_had_is_null(void **state)
{
    fixture *fix = *state;
    trf_thread_pool *unused = create_pool(state, TRF_MAX_THREADS);
    trf_thread_pool *pool = unused;
    assert_int_equal(trf_thread_pool_create(NULL, TRF_MAX_THREADS + 1, &pool),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_null(pool);
    fixture_fail_allocation(fix, 1);
    assert_int_equal(trf_thread_pool_create(&fix->allocator, 2, &pool), TRF_ERROR_OUT_OF_MEMORY);
    assert_null(trf_thread_pool_get_scheduler(pool));
    trf_thread_pool_destroy(pool);
    trf_thread_pool_destroy(unused);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(each_piece_has_run_once_when_a_job_returns),
        fixture_test(a_piece_may_start_a_job_on_its_own_pool),
        fixture_test(pieces_run_side_by_side),
        fixture_test(a_pool_that_cannot_be_had_is_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
