/* `trefoil walk` without --replay. */
#include "game/play.h"
#include "walk.h"

static void keep_frame(const game_frame *frame, void *log)
{
    walk_log_add(log, frame);
}

static status open_and_play(walk *self, walk_log *log)
{
    const walk_options *options = self->options;
    trf_context *ctx = self->session.ctx;
    trf_window_desc window = trf_window_desc_default();
    window.width = options->size.width;
    window.height = options->size.height;
    window.title = options->level ? options->level : window.title;
    trf_app_desc desc = trf_app_desc_default();
    desc.window = &window;
    desc.samples = options->samples;

    trf_app *app;
    if (trf_app_create(ctx, &desc, &app) != TRF_OK) {
        return fail("%s; --replay FILE walks without a window",
                    trf_context_get_error(ctx)->message);
    }
    play playing = {.game = &self->game,
                    .on_frame = keep_frame,
                    .user = log,
                    .keeps_quality = options->samples_given};
    status result = check(ctx, NULL, play_run(&playing, app));
    trf_app_destroy(app);
    return result;
}

status walk_in_window(walk *self)
{
    walk_log *log;
    status result = walk_log_open(self, &log);
    return walk_log_close(log, result == STATUS_DONE ? open_and_play(self, log) : result);
}
