/* Drawing the frames of one shot, and sending them where they go. */
#ifndef CLI_FRAMES_H
#define CLI_FRAMES_H

#include "render_options.h"

typedef struct take {
    const render_options *options;
    trf_context *ctx;
    trf_renderer *renderer;
    trf_shot *shot;
    const char *scene;  /* for messages */
    const char *output; /* as in the options, but a file in place of a folder */
    double load_seconds;
} take;

status record_frames(const take *self);

#endif
