#include <trefoil/base/clock.h>
#include <trefoil/base/tasks.h>

#include "base/context.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

/* A frame's jobs follow each other closely, and waking a thread takes about this many seconds. */
#define SPIN_TIME 1e-4

typedef struct batch {
    trf_task *task;
    void *job;
    uint32_t count;
    atomic_uint_least64_t next_index;
} batch;

struct trf_thread_pool {
    trf_scheduler scheduler;
    trf_allocator allocator;
    pthread_mutex_t lock; /* guards all below; the atomic ones are also watched without it */
    pthread_cond_t posted;
    pthread_cond_t helpers_left;
    batch *open;             /* the batch that workers may join */
    _Atomic uint32_t serial; /* of the last batch posted */
    _Atomic uint32_t helpers;
    bool busy;
    bool closing;
    uint32_t wanted_workers;
    uint32_t worker_count;
    pthread_t workers[TRF_MAX_THREADS];
};

static void drain(batch *work)
{
    for (uint64_t index = work->next_index++; index < work->count; index = work->next_index++) {
        work->task(work->job, (uint32_t)index);
    }
}

/* Waits briefly for a value to change, before the caller would go to sleep on it. */
static void spin_while(const _Atomic uint32_t *value, uint32_t unchanged)
{
    double start = trf_time_now();
    while (*value == unchanged && trf_time_now() - start < SPIN_TIME) {
    }
}

static void *run_worker(void *argument)
{
    trf_thread_pool *pool = argument;
    uint32_t joined = 0;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (!pool->open || joined == pool->serial) {
            pthread_cond_wait(&pool->posted, &pool->lock);
            continue;
        }
        batch *work = pool->open;
        joined = pool->serial;
        pool->helpers++;
        pthread_mutex_unlock(&pool->lock);
        drain(work);
        pthread_mutex_lock(&pool->lock);
        if (--pool->helpers == 0) {
            pthread_cond_signal(&pool->helpers_left);
        }
        pthread_mutex_unlock(&pool->lock);
        spin_while(&pool->serial, joined);
        pthread_mutex_lock(&pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void start_workers(trf_thread_pool *pool)
{
    while (pool->worker_count < pool->wanted_workers &&
           pthread_create(&pool->workers[pool->worker_count], NULL, run_worker, pool) == 0) {
        pool->worker_count++;
    }
    pool->wanted_workers = pool->worker_count;
}

/* Offers a batch to the workers, unless they have one already. */
static bool post(trf_thread_pool *pool, batch *work)
{
    pthread_mutex_lock(&pool->lock);
    bool idle = !pool->busy;
    if (idle) {
        start_workers(pool);
        pool->busy = true;
        pool->open = work;
        pool->serial++;
        pthread_cond_broadcast(&pool->posted);
    }
    pthread_mutex_unlock(&pool->lock);
    return idle;
}

static void await_helpers(trf_thread_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->open = NULL;
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t left = pool->helpers; left > 0; left--) {
        spin_while(&pool->helpers, left);
    }
    pthread_mutex_lock(&pool->lock);
    while (pool->helpers > 0) {
        pthread_cond_wait(&pool->helpers_left, &pool->lock);
    }
    pool->busy = false;
    pthread_mutex_unlock(&pool->lock);
}

static void run_job(trf_task *task, void *job, uint32_t count, void *user)
{
    batch work = {.task = task, .job = job, .count = count};
    bool shared = post(user, &work);
    drain(&work);
    if (shared) {
        await_helpers(user);
    }
}

static uint32_t core_count(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : (uint32_t)TRF_MIN(cores, TRF_MAX_THREADS);
}

trf_result trf_thread_pool_create(const trf_allocator *allocator, uint32_t threads,
                                  trf_thread_pool **out_pool)
{
    if (out_pool) {
        *out_pool = NULL;
    }
    if (!out_pool || threads > TRF_MAX_THREADS) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    trf_allocator chosen = trf_allocator_or_default(allocator);
    trf_thread_pool *pool = trf_alloc(&chosen, 1, sizeof *pool);
    if (!pool) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    *pool = (trf_thread_pool){
        .scheduler = {run_job, pool},
        .allocator = chosen,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .posted = PTHREAD_COND_INITIALIZER,
        .helpers_left = PTHREAD_COND_INITIALIZER,
        .wanted_workers = (threads ? threads : core_count()) - 1,
    };
    *out_pool = pool;
    return TRF_OK;
}

void trf_thread_pool_destroy(trf_thread_pool *pool)
{
    if (!pool) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->posted);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->worker_count; i++) {
        pthread_join(pool->workers[i], NULL);
    }
    pthread_cond_destroy(&pool->helpers_left);
    pthread_cond_destroy(&pool->posted);
    pthread_mutex_destroy(&pool->lock);
    trf_allocator allocator = pool->allocator;
    trf_free(&allocator, pool);
}

const trf_scheduler *trf_thread_pool_get_scheduler(const trf_thread_pool *pool)
{
    return pool ? &pool->scheduler : NULL;
}
