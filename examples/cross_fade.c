/*
 * Fades from one of a model's clips to another, and saves a picture of each frame:
 *
 *     cross_fade Soldier.glb Walk Run FOLDER
 */
#include <trefoil/trefoil.h>

#include <stdio.h>

#define FPS          30
#define FRAMES       (3 * FPS)
#define FADE_FRAME   FPS
#define FADE_SECONDS 0.75

typedef struct film {
    trf_context *ctx;
    trf_renderer *renderer;
    trf_shot *shot;
    trf_mixer mixer;
} film;

static bool set_up(film *self, const char *path, const char *clip)
{
    trf_context *ctx = self->ctx;
    trf_shot_desc desc = trf_shot_desc_default();
    desc.width = desc.height = 512;
    trf_node model;
    return !(trf_node_load(ctx, TRF_NO_NODE, path, NULL, &model) ||
             trf_mixer_create(ctx, model, &self->mixer) || trf_mixer_play(ctx, self->mixer, clip) ||
             trf_mixer_update(ctx, self->mixer, 0) ||
             trf_shot_create(ctx, model, &desc, &self->shot) ||
             trf_renderer_create(ctx, NULL, &self->renderer));
}

static bool record(const film *self, const char *next_clip, const char *folder)
{
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        // This one call is the whole fade. It starts from whatever plays, even another fade.
        if (frame == FADE_FRAME &&
            trf_mixer_fade_to(self->ctx, self->mixer, next_clip, FADE_SECONDS)) {
            return false;
        }
        char path[4096];
        snprintf(path, sizeof path, "%s/%03u.png", folder, frame);
        if (trf_shot_draw(self->shot, self->renderer, frame) ||
            trf_shot_save(self->shot, self->renderer, path) ||
            trf_mixer_update(self->ctx, self->mixer, 1.0 / FPS)) {
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 5) {
        fputs("usage: cross_fade MODEL FIRST_CLIP SECOND_CLIP FOLDER\n", stderr);
        return 2;
    }
    film self = {0};
    bool done = trf_context_create(NULL, &self.ctx) == TRF_OK && set_up(&self, argv[1], argv[2]) &&
                record(&self, argv[3], argv[4]);
    if (!done) {
        fprintf(stderr, "%s\n", trf_context_get_error(self.ctx)->message);
    }
    trf_shot_destroy(self.shot);
    trf_renderer_destroy(self.renderer);
    trf_context_destroy(self.ctx);
    return !done;
}
