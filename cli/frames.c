#include "frames.h"

#include "paths.h"
#include "progress.h"
#include "text.h"

#include <inttypes.h>
#include <stdlib.h>

static size_t frame_bytes(const render_options *options)
{
    return (size_t)options->size.width * options->size.height * 4;
}

static status write_raw(const take *self, void *pixels)
{
    size_t size = frame_bytes(self->options);
    trf_render_target target = trf_shot_get_target(self->shot);
    TRY(check(self->ctx, self->scene,
              trf_renderer_read_pixels(self->renderer, target, size, pixels)));
    fwrite(pixels, 1, size, stdout);
    return flush_results();
}

static status write_frame(const take *self, uint32_t frame, void *pixels)
{
    const char *path = self->output;
    path_text numbered;
    if (self->options->output_kind == OUTPUT_RAW) {
        return write_raw(self, pixels);
    }
    if (self->options->output_kind == OUTPUT_PATTERN) {
        TRY(name_frame(self->output, frame, &numbered));
        path = numbered.text;
    } else if (frame + 1 < self->options->frames) {
        return STATUS_DONE;
    }
    return check(self->ctx, NULL, trf_shot_save(self->shot, self->renderer, path));
}

static int compare_times(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static status print_stats(const take *self, double *frame_seconds)
{
    uint32_t frames = self->options->frames;
    trf_render_stats stats = trf_render_stats_default();
    trf_renderer_get_stats(self->renderer, &stats);
    qsort(frame_seconds, frames, sizeof *frame_seconds, compare_times);

    FILE *stream = self->options->output_kind == OUTPUT_RAW ? stderr : stdout;
    fputs("{\"scene\":", stream);
    put_json_string(stream, self->scene);
    fputs(",\"device\":", stream);
    put_json_string(stream, trf_renderer_get_device_name(self->renderer));
    fprintf(stream,
            ",\"frames\":%" PRIu32 ",\"draw_calls\":%" PRIu32 ",\"triangles\":%" PRIu64
            ",\"load_ms\":%.3f,\"frame_ms\":%.3f}\n",
            frames, stats.draw_calls, stats.triangles, self->load_seconds * 1e3,
            frame_seconds[frames / 2] * 1e3);
    return flush_results();
}

static status draw_frames(const take *self, double *frame_seconds, void *pixels)
{
    const render_options *options = self->options;
    for (uint32_t frame = 0; frame < options->frames; frame++) {
        if (options->scenes.count <= 1) {
            progress_show(frame, options->frames, "frames");
        }
        double start = trf_time_now();
        TRY(check(self->ctx, self->scene, trf_shot_draw(self->shot, self->renderer, frame)));
        TRY(check(self->ctx, self->scene, trf_renderer_finish(self->renderer)));
        frame_seconds[frame] = trf_time_now() - start;
        TRY(write_frame(self, frame, pixels));
    }
    progress_clear();
    return options->stats ? print_stats(self, frame_seconds) : STATUS_DONE;
}

status record_frames(const take *self)
{
    bool raw = self->options->output_kind == OUTPUT_RAW;
    double *frame_seconds = calloc(self->options->frames, sizeof *frame_seconds);
    void *pixels = raw ? malloc(frame_bytes(self->options)) : NULL;
    status result = frame_seconds && (pixels || !raw) ? draw_frames(self, frame_seconds, pixels)
                                                      : fail("%s: out of memory", self->scene);
    free(pixels);
    free(frame_seconds);
    return result;
}
