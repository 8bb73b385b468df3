#include "worker.h"

#include "darkroom.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* The largest block that glibc will take from its heap, and how much of that heap may lie idle. */
#define HEAP_BLOCK_BYTES (32 << 20)
#define IDLE_HEAP_BYTES  (512 << 20)

static int parent_socket;

static void tell_parent(message_kind kind, uint64_t triangles, const char *line)
{
    message said = {kind, triangles, ""};
    snprintf(said.line, sizeof said.line, "%s", line);
    send(parent_socket, &said, offsetof(message, line) + strlen(said.line) + 1, 0);
}

static void pass_on(const char *line)
{
    tell_parent(MESSAGE_LINE, 0, line);
}

/* The kernel clears every new page, which costs more than drawing: keep them for the next scene. */
static void keep_freed_memory(void)
{
    mallopt(M_MMAP_THRESHOLD, HEAP_BLOCK_BYTES);
    mallopt(M_TRIM_THRESHOLD, IDLE_HEAP_BYTES);
}

/* Or each worker's software rasteriser would start a thread for every core of the machine. */
static void share_cores(render_options *options, uint32_t cores)
{
    char count[16];
    snprintf(count, sizeof count, "%u", cores > 1 ? cores : 0);
    setenv("LP_NUM_THREADS", count, false);
    options->scene.threads = options->scene.threads ? options->scene.threads : cores;
}

static void fill_order(darkroom *room, const order *wanted)
{
    if (darkroom_draw(room, wanted->scene, wanted->output) != STATUS_DONE) {
        tell_parent(room->has_no_device || ferror(stdout) ? MESSAGE_HOPELESS : MESSAGE_FAILED, 0,
                    "");
        return;
    }
    trf_render_stats stats = trf_render_stats_default();
    trf_renderer_get_stats(room->renderer, &stats);
    tell_parent(MESSAGE_DONE, stats.triangles, "");
}

_Noreturn void worker_serve(const render_options *options, const plan *work, int socket,
                            uint32_t cores)
{
    parent_socket = socket;
    report_redirect(pass_on);
    keep_freed_memory();
    render_options own = *options;
    share_cores(&own, cores);

    darkroom room;
    bool is_open = darkroom_open(&room, &own) == STATUS_DONE;
    for (uint32_t index; recv(socket, &index, sizeof index, 0) == sizeof index;) {
        if (is_open) {
            fill_order(&room, &work->orders[index]);
        } else {
            tell_parent(MESSAGE_HOPELESS, 0, "");
        }
    }
    darkroom_close(&room); // which lets the driver finish writing its cache of shaders
    _exit(STATUS_DONE);
}
