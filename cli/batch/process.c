#define _GNU_SOURCE // NOLINT: the C library's own switch, for sched_getaffinity()
#include "process.h"

#include "worker.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

uint32_t count_cores(void)
{
    cpu_set_t allowed;
    int count = sched_getaffinity(0, sizeof allowed, &allowed) ? CPU_SETSIZE : CPU_COUNT(&allowed);
    return count < TRF_MAX_THREADS ? (uint32_t)count : TRF_MAX_THREADS;
}

static status fail_to_start(void)
{
    return fail("cannot start a worker process: %s", strerror(errno));
}

status process_start(const render_options *options, const plan *work, uint32_t cores, process *out)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends)) {
        return fail_to_start();
    }
    signal(SIGCHLD, SIG_DFL); // ignored, it would take the exit status with it
    fflush(NULL);
    pid_t parent = getpid();
    pid_t child = fork();
    if (child == 0) {
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) || getppid() != parent) {
            _exit(STATUS_FAILED);
        }
        close(ends[0]);
        worker_serve(options, work, ends[1], cores);
    }
    status result = child < 0 ? fail_to_start() : STATUS_DONE;
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
    } else {
        *out = (process){child, ends[0]};
    }
    return result;
}

int process_stop(process *self, bool kills)
{
    int ending = 0;
    if (self->id) {
        // Younger workers have inherited this end, so to close it would not be enough.
        shutdown(self->socket, SHUT_RDWR);
        close(self->socket);
        if (kills) {
            kill(self->id, SIGKILL);
        }
        waitpid(self->id, &ending, 0);
    }
    *self = (process){0};
    return ending;
}

uint64_t process_measure(const process *self)
{
    char text[128];
    snprintf(text, sizeof text, "/proc/%ld/statm", (long)self->id);
    FILE *file = fopen(text, "r");
    const char *resident = file && fgets(text, sizeof text, file) ? strchr(text, ' ') : NULL;
    if (file) {
        fclose(file);
    }
    return resident ? strtoull(resident, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE) : 0;
}
