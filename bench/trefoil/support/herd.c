#include "herd.h"

#include "motion.h"

static void play(trf_mixer mixer, const char *clip_name, float weight, double phase)
{
    trf_action action;
    check(trf_mixer_find_action(ctx, mixer, clip_name, &action));
    double duration = trf_clip_get_duration(ctx, trf_action_get_clip(ctx, action));
    check(trf_action_play(ctx, action));
    check(trf_action_set_weight(ctx, action, weight));
    check(trf_action_set_time(ctx, action, phase * duration));
}

herd herd_create(trf_node parent, const char *path, uint32_t count, float spacing)
{
    herd self = {count, allocate(count, sizeof(trf_mixer))};
    trf_node model;
    check(trf_node_load(ctx, TRF_NO_NODE, path, NULL, &model));
    uint32_t rows = count / HERD_COLUMNS;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / HERD_COLUMNS;
        trf_vec3 place = trf_vec3_make(((float)(i % HERD_COLUMNS) - HERD_COLUMNS / 2.0F) * spacing,
                                       0, ((float)row - (float)rows / 2) * spacing * 2);
        trf_node clone;
        check(trf_node_clone(ctx, model, parent, &clone));
        check(trf_node_set_position(ctx, clone, place));
        check(trf_mixer_create(ctx, clone, &self.mixers[i]));
        float run = 0.25F + scatter(count + i) / 2;
        play(self.mixers[i], "Walk", 1 - run, scatter(i));
        play(self.mixers[i], "Run", run, scatter(i));
    }
    return self;
}

void herd_advance(const herd *self)
{
    check(trf_mixers_update(ctx, self->count, self->mixers, 1.0 / 60));
}
