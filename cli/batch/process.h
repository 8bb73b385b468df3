/* A worker process, as its parent sees it. */
#ifndef CLI_BATCH_PROCESS_H
#define CLI_BATCH_PROCESS_H

#include "plan.h"

#include <sys/types.h>

/* All zeros is none. */
typedef struct process {
    pid_t id;
    int socket;
} process;

/* The cores that this process may run on, up to TRF_MAX_THREADS. */
uint32_t count_cores(void);

/* Forks a worker, which dies with this process. There must be no other thread. */
status process_start(const render_options *options, const plan *work, uint32_t cores, process *out);

/* Lets an idle worker end, or kills one, and waits. Returns its status as wait() gives it. */
int process_stop(process *self, bool kills);

/* Its resident memory. */
uint64_t process_measure(const process *self);

#endif
