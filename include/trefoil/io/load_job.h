/**
 * @file Loading a model on a thread of its own, so that a window keeps drawing.
 *
 *     trf_load_job_start("city.glb", NULL, &job);
 *     while (!trf_load_job_is_done(job)) draw_frame(trf_load_job_get_fraction(job));
 *     trf_load_job_finish(job, &asset, &error);
 *
 * Until it is finished, any thread may ask about a job or cancel it.
 *
 * In a browser, a path that is not among the site's assets is downloaded, from beside the page or
 * as an http or https URL. That goes on between frames, so ask once in each: a job that is finished
 * before it is done fails with TRF_ERROR_BUSY.
 */
#ifndef TRF_IO_LOAD_JOB_H
#define TRF_IO_LOAD_JOB_H

#include <trefoil/io/load.h>

TRF_BEGIN_DECLS

/** A load that is under way. trf_load_job_finish() frees it. */
typedef struct trf_load_job trf_load_job;

/**
 * Starts trf_asset_load() on a new thread. Where the system refuses one, the load is done before
 * this returns. Every job must be given to trf_load_job_finish().
 *
 * @param desc NULL for defaults. It is copied, with its strings, allocator and scheduler.
 * @param[out] out_job NULL on failure. A bad file is no failure of this call.
 */
TRF_API trf_result trf_load_job_start(const char *path, const trf_load_desc *desc,
                                      trf_load_job **out_job);

/** Whether trf_load_job_finish() would return without waiting; true for NULL. */
TRF_API bool trf_load_job_is_done(const trf_load_job *job);

/** An estimate for a progress bar. It never falls, and is 1 only once the job is done. */
TRF_API float trf_load_job_get_fraction(const trf_load_job *job);

/**
 * Asks the load to stop, and returns at once. It stops between nodes, arrays, images and megabytes
 * read; a library that is decoding one of them is not interrupted. NULL is ignored.
 */
TRF_API void trf_load_job_cancel(trf_load_job *job);

/**
 * Waits for the job, raises its warnings on this thread, and frees it.
 *
 * @param[out] out_asset NULL on failure. May itself be NULL, to drop the model.
 * @param[out] error Set on failure only; may be NULL.
 * @return As trf_asset_load(); TRF_ERROR_CANCELLED if the job was cancelled, however late.
 */
TRF_API trf_result trf_load_job_finish(trf_load_job *job, trf_asset **out_asset, trf_error *error);

TRF_END_DECLS

#endif
