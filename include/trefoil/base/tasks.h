/** @file Parallel work: a hook for the program's job system, and a thread pool that fits it. */
#ifndef TRF_BASE_TASKS_H
#define TRF_BASE_TASKS_H

#include <trefoil/base/allocator.h>
#include <trefoil/base/result.h>

TRF_BEGIN_DECLS

/** The most threads of one pool. */
#define TRF_MAX_THREADS 256

/** Does piece `index` of a job. */
typedef void trf_task(void *job, uint32_t index);

/**
 * Runs pieces of work. Whatever takes one copies it; with NULL, work stays on the calling thread.
 * Results are the same either way.
 *
 * `run` calls `task(job, i)` once for each i below `count`, in any order and on any threads, and
 * returns when all those calls have.
 */
typedef struct trf_scheduler {
    void (*run)(trf_task *task, void *job, uint32_t count, void *user);
    void *user;
} trf_scheduler;

/** Threads that wait for jobs. Free them with trf_thread_pool_destroy(). */
typedef struct trf_thread_pool trf_thread_pool;

/**
 * Creates a pool. Its threads start with its first job. Where the system refuses them, as a
 * browser does, the calling thread does all the work.
 *
 * @param allocator NULL for malloc's.
 * @param threads How many work on a job, its caller included: up to TRF_MAX_THREADS, or 0 for one
 *                per core.
 * @param[out] out_pool NULL on failure.
 */
TRF_API trf_result trf_thread_pool_create(const trf_allocator *allocator, uint32_t threads,
                                          trf_thread_pool **out_pool);

/** Ends the pool's threads and frees it. No job may be running. NULL is ignored. */
TRF_API void trf_thread_pool_destroy(trf_thread_pool *pool);

/**
 * The pool as a scheduler, valid while the pool lives. Any thread may use it: a job that finds the
 * pool busy runs on its caller.
 */
TRF_API const trf_scheduler *trf_thread_pool_get_scheduler(const trf_thread_pool *pool);

TRF_END_DECLS

#endif
