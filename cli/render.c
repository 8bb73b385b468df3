#include "batch/workers.h"
#include "commands.h"
#include "darkroom.h"
#include "frames.h"

static status draw_here(const render_options *options, const order *only)
{
    if (is_finished(options, only->output)) {
        return STATUS_DONE;
    }
    darkroom room;
    status result = darkroom_open(&room, options);
    if (result == STATUS_DONE) {
        room.shows_progress = true;
        result = darkroom_draw(&room, only->scene, only->output);
    }
    darkroom_close(&room);
    return result;
}

status run_render(int argc, char **argv)
{
    render_options options;
    TRY(read_render_options(argc, argv, &options));
    const batch_options *batch = &options.batch;
    bool is_watched =
        options.has_many_scenes || batch->report || batch->timeout > 0 || batch->max_memory;
    plan work;
    status result = plan_make(&options, &work);
    if (result == STATUS_DONE) {
        result = is_watched ? draw_in_workers(&options, &work) : draw_here(&options, work.orders);
    }
    plan_free(&work);
    return result;
}
