/* A load job's downloads. The page makes them: see web/runtime/downloads.js. */
#include "io/load_job.h"

#include "base/web/page.h"
#include "io/loader.h"

#include <unistd.h>

/* False for a URL that is not valid. */
TRF_PAGE_FUNCTION(bool, trf_page_open_job, (trf_load_job * job, const char *path, const char *root),
                  downloads.open)
TRF_PAGE_FUNCTION(void, trf_page_close_job, (trf_load_job * job), downloads.close)
TRF_PAGE_FUNCTION(void, trf_page_fetch,
                  (trf_load_job * job, const trf_request *request, const char *path, double limit),
                  downloads.fetch)

static void end(trf_load_job *job)
{
    trf_page_close_job(job);
    trf_loader_destroy(job->loader);
    job->loader = NULL;
    trf_watch_advance(&job->watch, TRF_STAGE_DONE);
}

static void proceed(trf_load_job *job)
{
    for (const trf_request *request; (request = trf_loader_next_request(job->loader));) {
        trf_page_fetch(job, request, request->kind == TRF_REQUEST_MODEL ? NULL : request->path,
                       (double)trf_loader_get_room(job->loader));
    }
    trf_loader_take_asset(job->loader, &job->asset);
    job->error = *trf_loader_get_error(job->loader);
    if (job->asset || job->error.code != TRF_OK) {
        end(job);
    }
}

void trf_job_start_worker(trf_load_job *job)
{
    if (access(job->path, F_OK) == 0) {
        trf_job_load(job);
    } else if (!trf_page_open_job(job, job->path, job->options.asset_root)) {
        trf_error_write(&job->error, TRF_ERROR_INVALID_ARGUMENT, "%s: not a valid URL", job->path);
        end(job);
    } else if (trf_loader_create(job->path, &job->options, &job->loader) != TRF_OK) {
        trf_error_write(&job->error, TRF_ERROR_OUT_OF_MEMORY, "%s: out of memory", job->path);
        end(job);
    } else {
        proceed(job);
    }
}

void trf_job_join_worker(trf_load_job *job)
{
    if (job->loader) {
        trf_error_write(&job->error, TRF_ERROR_BUSY,
                        "%s: a browser cannot wait for a download; finish the job once it is done",
                        job->path);
        end(job);
    }
}

TRF_FOR_PAGE void trf_job_progress(trf_load_job *job, double fraction)
{
    trf_watch_advance(&job->watch, (unsigned)(fraction * TRF_STAGE_FREEZE));
    if (job->watch.cancelled) {
        end(job);
    }
}

TRF_FOR_PAGE void *trf_job_allocate(trf_load_job *job, size_t size)
{
    return trf_alloc(&job->allocator, TRF_MAX(size, 1), 1);
}

/* A block that is NULL fails the load for want of memory. */
TRF_FOR_PAGE void trf_job_give(trf_load_job *job, const trf_request *request, void *block,
                               size_t size)
{
    trf_loader_give(job->loader, request, block, size);
    proceed(job);
}

TRF_FOR_PAGE void trf_job_refuse(trf_load_job *job, const trf_request *request, trf_result code,
                                 const char *reason)
{
    trf_loader_refuse(job->loader, request, code, reason);
    proceed(job);
}
