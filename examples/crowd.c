/*
 * Clones an animated model into a crowd, each clone at its own point of a clip, and saves a picture
 * of each frame. The clones share their geometry and materials, so they are drawn together.
 *
 *     crowd Fox.glb Run FOLDER
 */
#include <trefoil/trefoil.h>

#include <stdio.h>

#define COLUMNS 12
#define COUNT   (COLUMNS * COLUMNS)
#define FPS     30
#define FRAMES  FPS

/* Its multiples spread evenly over any period, and never line up. */
#define GOLDEN_RATIO 1.618033988749895

typedef struct crowd {
    trf_context *ctx;
    trf_renderer *renderer;
    trf_shot *shot;
    trf_node group;
    trf_mixer mixers[COUNT];
} crowd;

static bool add_clone(crowd *self, uint32_t index, trf_node model, trf_clip clip, trf_vec3 spacing)
{
    trf_context *ctx = self->ctx;
    uint32_t row = index / COLUMNS;
    trf_vec3 cell = trf_vec3_make((float)(index % COLUMNS) + (row % 2 ? 0.5F : 0), 0, (float)row);
    double phase = index * GOLDEN_RATIO * trf_clip_get_duration(ctx, clip);
    trf_mixer *mixer = &self->mixers[index];
    trf_node clone;
    return !(trf_node_clone(ctx, model, self->group, &clone) ||
             trf_node_set_position(ctx, clone, trf_vec3_mul(cell, spacing)) ||
             trf_mixer_create(ctx, clone, mixer) ||
             trf_mixer_play(ctx, *mixer, trf_clip_get_name(ctx, clip)) ||
             trf_mixer_set_time(ctx, *mixer, phase));
}

static bool gather(crowd *self, const char *path, const char *clip_name)
{
    trf_context *ctx = self->ctx;
    trf_node model;
    trf_clip clip;
    trf_measure measure = trf_measure_default();
    if (trf_node_load(ctx, TRF_NO_NODE, path, NULL, &model) ||
        trf_node_find_clip(ctx, model, clip_name, &clip) ||
        trf_node_measure(ctx, model, &measure) || trf_node_create(ctx, TRF_NO_NODE, &self->group)) {
        return false;
    }
    trf_vec3 size = trf_box3_size(measure.bounds);
    trf_vec3 spacing = trf_vec3_make(trf_max(size.x, size.y), 0, trf_max(size.z, size.y));
    for (uint32_t i = 0; i < COUNT; i++) {
        if (!add_clone(self, i, model, clip, spacing)) {
            return false;
        }
    }
    return true;
}

static bool record(crowd *self, const char *folder)
{
    if (trf_shot_create(self->ctx, self->group, NULL, &self->shot) ||
        trf_renderer_create(self->ctx, NULL, &self->renderer)) {
        return false;
    }
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%03u.png", folder, frame);
        if (trf_shot_draw(self->shot, self->renderer, frame) ||
            trf_shot_save(self->shot, self->renderer, path) ||
            trf_mixers_update(self->ctx, COUNT, self->mixers, 1.0 / FPS)) {
            return false;
        }
    }
    trf_render_stats stats = trf_render_stats_default();
    trf_renderer_get_stats(self->renderer, &stats);
    printf("clones: %d, draw calls: %u\n", COUNT, stats.draw_calls);
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: crowd MODEL CLIP FOLDER\n", stderr);
        return 2;
    }
    crowd self = {0};
    bool done = trf_context_create(NULL, &self.ctx) == TRF_OK && gather(&self, argv[1], argv[2]) &&
                record(&self, argv[3]);
    if (!done) {
        fprintf(stderr, "%s\n", trf_context_get_error(self.ctx)->message);
    }
    trf_shot_destroy(self.shot);
    trf_renderer_destroy(self.renderer);
    trf_context_destroy(self.ctx);
    return !done;
}
