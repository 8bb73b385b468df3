/* Which scenes `trefoil render` draws, and where each goes. */
#ifndef CLI_BATCH_PLAN_H
#define CLI_BATCH_PLAN_H

#include "render_options.h"

typedef struct order {
    char *scene;  /* NULL for the demo */
    char *output; /* as a take has it */
} order;

typedef struct plan {
    order *orders; /* this shard's, sorted by output */
    uint32_t count;
    uint32_t capacity;
} plan;

/* Refuses two scenes with one output, whichever shards have them. Free it even if this fails. */
status plan_make(const render_options *options, plan *out);
void plan_free(plan *self);

#endif
