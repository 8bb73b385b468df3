#include "io/load_job.h"

static void keep_warning(const char *message, void *user)
{
    trf_load_job *job = user;
    char *copy = trf_strdup(&job->allocator, message);
    if (!copy || !TRF_ARRAY_PUSH(&job->allocator, &job->warnings, copy)) {
        trf_free(&job->allocator, copy);
        job->lost_warning = true;
    }
}

void trf_job_load(trf_load_job *job)
{
    trf_asset_load_watched(job->path, &job->options, &job->watch, &job->asset, &job->error);
    trf_watch_advance(&job->watch, TRF_STAGE_DONE);
}

static void destroy(trf_load_job *job)
{
    trf_allocator allocator = job->allocator;
    for (uint32_t i = 0; i < job->warnings.count; i++) {
        trf_free(&allocator, job->warnings.items[i]);
    }
    trf_free(&allocator, job->warnings.items);
    trf_free(&allocator, job->path);
    trf_free(&allocator, job->options.asset_root);
    trf_asset_destroy(job->asset);
    trf_free(&allocator, job);
}

/* False when out of memory. */
static bool copy_arguments(trf_load_job *job, const char *path, const trf_load_desc *options)
{
    job->options = *options;
    job->options.allocator = &job->allocator;
    if (options->scheduler) {
        job->scheduler = *options->scheduler;
        job->options.scheduler = &job->scheduler;
    }
    job->on_warning = options->on_warning;
    job->warning_user = options->warning_user;
    job->options.on_warning = options->on_warning ? keep_warning : NULL;
    job->options.warning_user = job;
    job->path = trf_strdup(&job->allocator, path);
    if (options->asset_root) {
        job->options.asset_root = trf_strdup(&job->allocator, options->asset_root);
    }
    return job->path && (job->options.asset_root || !options->asset_root);
}

trf_result trf_load_job_start(const char *path, const trf_load_desc *desc, trf_load_job **out_job)
{
    if (out_job) {
        *out_job = NULL;
    }
    if (!path || !out_job) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    trf_load_desc options = trf_load_desc_default();
    TRF_TRY(trf_desc_merge(desc, sizeof options, &options));
    trf_allocator allocator = trf_allocator_or_default(options.allocator);
    trf_load_job *job = trf_alloc_zeroed(&allocator, 1, sizeof *job);
    if (!job) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    job->allocator = allocator;
    if (!copy_arguments(job, path, &options)) {
        destroy(job);
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    trf_job_start_worker(job);
    *out_job = job;
    return TRF_OK;
}

bool trf_load_job_is_done(const trf_load_job *job)
{
    return !job || job->watch.thousandths == TRF_STAGE_DONE;
}

float trf_load_job_get_fraction(const trf_load_job *job)
{
    return job ? (float)job->watch.thousandths / TRF_STAGE_DONE : 1;
}

void trf_load_job_cancel(trf_load_job *job)
{
    if (job) {
        job->watch.cancelled = true;
    }
}

trf_result trf_load_job_finish(trf_load_job *job, trf_asset **out_asset, trf_error *error)
{
    if (out_asset) {
        *out_asset = NULL;
    }
    if (!job) {
        return trf_error_set(error, TRF_ERROR_INVALID_ARGUMENT, "the job is NULL");
    }
    trf_job_join_worker(job);
    if (job->watch.cancelled) {
        trf_error_write(&job->error, TRF_ERROR_CANCELLED, "%s: the load was cancelled", job->path);
    } else if (job->lost_warning) {
        trf_error_write(&job->error, TRF_ERROR_OUT_OF_MEMORY, "%s: out of memory", job->path);
    }
    trf_result result = job->error.code;
    if (result != TRF_OK && error) {
        *error = job->error;
    }
    for (uint32_t i = 0; result == TRF_OK && i < job->warnings.count; i++) {
        job->on_warning(job->warnings.items[i], job->warning_user);
    }
    if (result == TRF_OK && out_asset) {
        *out_asset = job->asset;
        job->asset = NULL;
    }
    destroy(job);
    return result;
}
