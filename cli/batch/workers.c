#include "workers.h"

#include "frames.h"
#include "process.h"
#include "tally.h"
#include "worker.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define MOST_DEFAULT_JOBS  16
#define SECONDS_PER_FRAME  300.0
#define WATCH_MILLISECONDS 10

/* Then a new process takes over, so that the driver's caches cannot grow without end. */
#define SCENES_PER_PROCESS 1000

typedef struct seat {
    process process;
    uint32_t served;    /* by that process, before this order */
    const order *order; /* NULL while idle */
    double start;
    char lines[1 << 15]; /* as a verdict has them */
    size_t size;
} seat;

typedef struct crew {
    const render_options *options;
    const plan *plan;
    uint32_t next;
    seat *seats;
    uint32_t seat_count;
    uint32_t cores_each;
    double timeout;
    tally tally;
} crew;

/* Warnings leave room for an error to follow them. */
static void add_line(seat *self, const char *line, size_t spare)
{
    size_t size = strlen(line) + 1;
    if (self->size + size + spare <= sizeof self->lines) {
        memcpy(self->lines + self->size, line, size);
        self->size += size;
    }
}

static status hand_over(const crew *self, seat *worker, const order *wanted)
{
    if (!worker->process.id) {
        TRY(process_start(self->options, self->plan, self->cores_each, &worker->process));
        worker->served = 0;
    }
    worker->order = wanted;
    worker->start = trf_time_now();
    worker->size = 0;
    // If it has died, the next wait finds that out.
    uint32_t index = (uint32_t)(wanted - self->plan->orders);
    send(worker->process.socket, &index, sizeof index, 0);
    return STATUS_DONE;
}

static status give_work(crew *self, seat *worker)
{
    while (self->next < self->plan->count) {
        const order *wanted = &self->plan->orders[self->next++];
        if (!is_finished(self->options, wanted->output)) {
            return hand_over(self, worker, wanted);
        }
        TRY(tally_add(&self->tally, &(verdict){.order = wanted, .fate = FATE_SKIPPED}));
    }
    process_stop(&worker->process, false);
    return STATUS_DONE;
}

static status settle(crew *self, seat *worker, fate end, uint64_t triangles)
{
    verdict result = {worker->order, end,       worker->lines,
                      worker->size,  triangles, trf_time_now() - worker->start};
    worker->order = NULL;
    if (++worker->served == SCENES_PER_PROCESS) {
        process_stop(&worker->process, false);
    }
    return tally_add(&self->tally, &result);
}

/* Kills it, and removes the file that it may have been writing, under the library's name for it. */
static int dismiss(const crew *self, seat *worker)
{
    long id = worker->process.id;
    int ending = process_stop(&worker->process, true);
    path_text output;
    char temporary[sizeof output + 32];
    if (worker->order && name_output(self->options, worker->order->output,
                                     self->options->frames - 1, &output) == STATUS_DONE) {
        snprintf(temporary, sizeof temporary, "%.*s.trefoil-%ld-0.tmp",
                 (int)(last_name(output.text) - output.text), output.text, id);
        unlink(temporary);
    }
    return ending;
}

static void explain_loss(const crew *self, seat *worker, fate end, int ending)
{
    char line[sizeof(message)];
    int length = snprintf(line, sizeof line,
                          "%s: ", worker->order->scene ? worker->order->scene : "the demo");
    char *cause = line + length;
    size_t room = sizeof line - (size_t)length;
    if (end == FATE_TIMED_OUT) {
        snprintf(cause, room, "not drawn within the --timeout of %g s", self->timeout);
    } else if (end == FATE_OUT_OF_MEMORY) {
        snprintf(cause, room, "needs more than the --max-memory of %" PRIu64 "M",
                 self->options->batch.max_memory >> 20);
    } else if (WIFSIGNALED(ending)) {
        snprintf(cause, room, "its worker process died: %s", strsignal(WTERMSIG(ending)));
    } else {
        snprintf(cause, room, "its worker process ended with status %d", WEXITSTATUS(ending));
    }
    add_line(worker, line, 0);
}

static status lose(crew *self, seat *worker, fate end)
{
    int ending = dismiss(self, worker);
    // What earlier scenes left in the process may be to blame, so a fresh one has the last word.
    if (worker->served > 0 && end != FATE_TIMED_OUT) {
        return hand_over(self, worker, worker->order);
    }
    explain_loss(self, worker, end, ending);
    return settle(self, worker, end, 0);
}

static status hear(crew *self, seat *worker)
{
    message said;
    if (recv(worker->process.socket, &said, sizeof said, 0) <= 0) {
        return lose(self, worker, FATE_CRASHED);
    }
    if (said.kind == MESSAGE_LINE) {
        bool is_warning = !strncmp(said.line, WARNING, strlen(WARNING));
        add_line(worker, said.line, is_warning ? sizeof said : 0);
        return STATUS_DONE;
    }
    TRY(settle(self, worker, said.kind == MESSAGE_DONE ? FATE_DONE : FATE_FAILED, said.triangles));
    return said.kind == MESSAGE_HOPELESS ? STATUS_FAILED : STATUS_DONE;
}

/* By its resident memory: a limit on address space would fail the driver, which reserves far more.
 */
static status watch(crew *self, seat *worker)
{
    uint64_t most = self->options->batch.max_memory;
    if (most && process_measure(&worker->process) > most) {
        return lose(self, worker, FATE_OUT_OF_MEMORY);
    }
    return trf_time_now() - worker->start > self->timeout ? lose(self, worker, FATE_TIMED_OUT)
                                                          : STATUS_DONE;
}

static int patience(const crew *self)
{
    double seconds = self->options->batch.max_memory ? WATCH_MILLISECONDS / 1e3 : 1;
    for (const seat *worker = self->seats; worker < self->seats + self->seat_count; worker++) {
        seconds =
            worker->order ? fmin(seconds, worker->start + self->timeout - trf_time_now()) : seconds;
    }
    return (int)ceil(fmax(seconds, 0) * 1e3);
}

static status run(crew *self)
{
    struct pollfd sockets[TRF_MAX_THREADS];
    for (;;) {
        bool is_busy = false;
        for (uint32_t i = 0; i < self->seat_count; i++) {
            seat *worker = &self->seats[i];
            TRY(worker->order ? STATUS_DONE : give_work(self, worker));
            sockets[i] = (struct pollfd){worker->order ? worker->process.socket : -1, POLLIN, 0};
            is_busy |= worker->order != NULL;
        }
        if (!is_busy) {
            return STATUS_DONE;
        }
        if (poll(sockets, self->seat_count, patience(self)) < 0 && errno != EINTR) {
            return fail("cannot wait for the workers: %s", strerror(errno));
        }
        for (uint32_t i = 0; i < self->seat_count; i++) {
            if (self->seats[i].order) {
                TRY((sockets[i].revents ? hear : watch)(self, &self->seats[i]));
            }
        }
    }
}

static uint32_t count_jobs(const batch_options *batch, uint32_t cores, uint32_t scenes)
{
    uint32_t jobs = cores < MOST_DEFAULT_JOBS ? cores : MOST_DEFAULT_JOBS;
    jobs = batch->jobs ? batch->jobs : jobs;
    jobs = jobs < scenes ? jobs : scenes;
    return jobs > 0 ? jobs : 1;
}

status draw_in_workers(const render_options *options, const plan *work)
{
    const batch_options *batch = &options->batch;
    uint32_t cores = count_cores();
    uint32_t jobs = count_jobs(batch, cores, work->count);
    crew self = {
        .options = options,
        .plan = work,
        .seat_count = jobs,
        .cores_each = (cores + jobs - 1) / jobs,
        .timeout = batch->timeout > 0 ? batch->timeout : SECONDS_PER_FRAME * options->frames,
    };
    TRY(tally_open(&self.tally, batch->report, work->count));
    self.seats = calloc(jobs, sizeof *self.seats);
    status result = self.seats ? run(&self) : fail("out of memory");
    for (uint32_t i = 0; self.seats && i < jobs; i++) {
        dismiss(&self, &self.seats[i]);
    }
    free(self.seats);
    return tally_close(&self.tally) == STATUS_DONE ? result : STATUS_FAILED;
}
