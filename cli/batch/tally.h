/* What became of each scene of a batch: on stderr, in the report and in the progress bar. */
#ifndef CLI_BATCH_TALLY_H
#define CLI_BATCH_TALLY_H

#include "plan.h"

#include <stdio.h>

/* How a line starts that is not an error. */
#define WARNING "warning: "

typedef enum fate {
    FATE_DONE,
    FATE_SKIPPED,
    FATE_FAILED,
    FATE_CRASHED,
    FATE_TIMED_OUT,
    FATE_OUT_OF_MEMORY,
} fate;

typedef struct verdict {
    const order *order;
    fate fate;
    const char *lines; /* what was said of it, each ending in a zero byte */
    size_t size;
    uint64_t triangles;
    double seconds;
} verdict;

typedef struct tally {
    const char *report_name;
    FILE *report; /* NULL if there is none */
    uint32_t total;
    uint32_t done;
    uint32_t skipped;
    uint32_t failed;
    double start;
    double shown_at;
} tally;

status tally_open(tally *self, const char *report_name, uint32_t total);

/* Fails only if the report cannot be written. */
status tally_add(tally *self, const verdict *result);

/* Fails if any scene has. */
status tally_close(tally *self);

#endif
