/* A load job's thread. */
#include "io/load_job.h"

/* assimp recurses over the nodes of a file, and some systems give a thread very little. */
#define STACK_SIZE ((size_t)8 << 20)

static void *run(void *job)
{
    trf_job_load(job);
    return NULL;
}

void trf_job_start_worker(trf_load_job *job)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_SIZE);
        job->has_thread = pthread_create(&job->thread, &attributes, run, job) == 0;
        pthread_attr_destroy(&attributes);
    }
    if (!job->has_thread) {
        trf_job_load(job);
    }
}

void trf_job_join_worker(trf_load_job *job)
{
    if (job->has_thread) {
        pthread_join(job->thread, NULL);
    }
}
