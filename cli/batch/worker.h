/*
 * What runs in a worker process. It is forked with the plan, is sent the index of one order at a
 * time, and answers with messages, each a packet of its own.
 */
#ifndef CLI_BATCH_WORKER_H
#define CLI_BATCH_WORKER_H

#include "plan.h"

typedef enum message_kind {
    MESSAGE_LINE, /* an error or a warning; any of the others ends the order */
    MESSAGE_DONE,
    MESSAGE_FAILED,
    MESSAGE_HOPELESS, /* failed as every other scene would: with no device, say */
} message_kind;

typedef struct message {
    message_kind kind;
    uint64_t triangles;
    char line[8192]; /* sent up to its end */
} message;

/* Serves until the socket is closed, and ends the process. `cores` is its share of the machine. */
_Noreturn void worker_serve(const render_options *options, const plan *work, int socket,
                            uint32_t cores);

#endif
