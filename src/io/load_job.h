/* The inside of a load job. Its worker is a thread, or in a browser a series of downloads. */
#ifndef TRF_SRC_IO_LOAD_JOB_H
#define TRF_SRC_IO_LOAD_JOB_H

#include <trefoil/io/load_job.h>
#include <trefoil/io/loader.h>

#include "base/context.h"
#include "io/watch.h"

#include <pthread.h>

struct trf_load_job {
    trf_watch watch;
#ifdef __EMSCRIPTEN__
    trf_loader *loader; /* while files are on their way */
#else
    pthread_t thread;
    bool has_thread;
#endif

    char *path;
    trf_load_desc options; /* whose pointers lead into the job */
    trf_allocator allocator;
    trf_scheduler scheduler;
    trf_warning_handler *on_warning;
    void *warning_user;

    /* The worker's, until it is done. */
    TRF_ARRAY(char *) warnings;
    bool lost_warning;
    trf_asset *asset;
    trf_error error;
};

/* Does all of the job from files, here and now. */
void trf_job_load(trf_load_job *job);

/* For a platform to define. */
void trf_job_start_worker(trf_load_job *job);
void trf_job_join_worker(trf_load_job *job);

#endif
