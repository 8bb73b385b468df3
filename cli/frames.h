/* Drawing the frames of one shot, and sending them where they go. */
#ifndef CLI_FRAMES_H
#define CLI_FRAMES_H

#include "paths.h"
#include "render_options.h"

typedef struct take {
    const render_options *options;
    trf_context *ctx;
    trf_renderer *renderer;
    trf_shot *shot;
    const char *scene; /* for messages */
    const char
        *output; /* as in the options, but for a folder the scene's own file or folder in it */
    double load_seconds;
    bool shows_progress;
} take;

status record_frames(const take *self);

/* Where a frame goes; "" for stdout, or if it is not kept. */
status name_output(const render_options *options, const char *output, uint32_t frame,
                   path_text *out);

/* Whether the shard and --skip-existing leave no frame to draw. */
bool is_finished(const render_options *options, const char *output);

#endif
