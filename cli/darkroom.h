/* Drawing one scene after another, with one context, renderer, stage and environment for all. */
#ifndef CLI_DARKROOM_H
#define CLI_DARKROOM_H

#include "render_options.h"

typedef struct darkroom {
    const render_options *options;
    session session;
    trf_shot_desc shot; /* what the shots of all scenes share */
    trf_renderer *renderer;
    bool has_no_device;
    bool shows_progress;
} darkroom;

/* The options must outlive it. Close it whether or not this succeeds. */
status darkroom_open(darkroom *self, const render_options *options);
void darkroom_close(darkroom *self);

/* `scene` is NULL for the demo, and `output` is as a take has it. */
status darkroom_draw(darkroom *self, const char *scene, const char *output);

#endif
