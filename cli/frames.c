#include "frames.h"

#include "progress.h"
#include "text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct frame_range {
    uint32_t first;
    uint32_t end;
} frame_range;

/* Of a lone scene a shard has one run of frames, so that the shards' raw output can be joined. */
static frame_range frames_of_shard(const render_options *options)
{
    shard_value shard = options->has_many_scenes ? (shard_value){0, 1} : options->batch.shard;
    uint64_t frames = options->frames;
    return (frame_range){(uint32_t)(frames * shard.index / shard.count),
                         (uint32_t)(frames * (shard.index + 1) / shard.count)};
}

status name_output(const render_options *options, const char *output, uint32_t frame,
                   path_text *out)
{
    output_kind kind = options->output_kind;
    if (kind == OUTPUT_PATTERN) {
        return name_frame(output, frame, out);
    }
    bool is_kept = kind == OUTPUT_FOLDER || (kind == OUTPUT_FILE && frame + 1 == options->frames);
    int length = kind == OUTPUT_FOLDER && options->frames > 1
                     ? snprintf(out->text, sizeof out->text, "%s/%04" PRIu32 "%s", output, frame,
                                options->batch.format)
                     : snprintf(out->text, sizeof out->text, "%s", is_kept ? output : "");
    return (size_t)length < sizeof out->text ? STATUS_DONE
                                             : fail("%s: the path is too long", output);
}

static bool is_skipped(const render_options *options, const char *output, uint32_t frame)
{
    path_text path;
    frame = options->output_kind == OUTPUT_FILE ? options->frames - 1 : frame;
    return options->batch.skip_existing &&
           name_output(options, output, frame, &path) == STATUS_DONE &&
           access(path.text, F_OK) == 0;
}

bool is_finished(const render_options *options, const char *output)
{
    frame_range range = frames_of_shard(options);
    while (range.first < range.end && is_skipped(options, output, range.first)) {
        range.first++;
    }
    return range.first == range.end;
}

static size_t frame_bytes(const render_options *options)
{
    return (size_t)options->size.width * options->size.height * 4;
}

static status write_raw(const take *self, void *pixels)
{
    size_t size = frame_bytes(self->options);
    TRY(check(self->ctx, self->scene,
              trf_shot_read_pixels(self->shot, self->renderer, size, pixels)));
    fwrite(pixels, 1, size, stdout);
    return flush_results();
}

static status write_frame(const take *self, uint32_t frame, void *pixels)
{
    if (self->options->output_kind == OUTPUT_RAW) {
        return write_raw(self, pixels);
    }
    path_text path;
    TRY(name_output(self->options, self->output, frame, &path));
    if (self->options->output_kind == OUTPUT_FOLDER) {
        TRY(make_folders(path.text));
    }
    return *path.text ? check(self->ctx, NULL, trf_shot_save(self->shot, self->renderer, path.text))
                      : STATUS_DONE;
}

static int compare_times(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static status print_stats(const take *self, double *frame_seconds, uint32_t frames)
{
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
    frame_range range = frames_of_shard(options);
    uint32_t drawn = 0;
    for (uint32_t frame = range.first; frame < range.end; frame++) {
        if (is_skipped(options, self->output, frame)) {
            continue;
        }
        if (self->shows_progress) {
            progress_show(frame - range.first, range.end - range.first, "frames");
        }
        double start = trf_time_now();
        TRY(check(self->ctx, self->scene, trf_shot_draw(self->shot, self->renderer, frame)));
        TRY(check(self->ctx, self->scene, trf_renderer_finish(self->renderer)));
        frame_seconds[drawn++] = trf_time_now() - start;
        TRY(write_frame(self, frame, pixels));
    }
    progress_clear();
    return options->stats && drawn ? print_stats(self, frame_seconds, drawn) : STATUS_DONE;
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
