#include "guests.h"

#define SIZE 2.0F

static trf_vec3 place_at(uint32_t index)
{
    return trf_vec3_make(2.5F * ((float)index - 1), SIZE / 2, 4);
}

guests guests_create(trf_node scene, trf_world world)
{
    guests self = {.world = world};
    check(trf_node_create(ctx, scene, &self.root));
    check(trf_picker_create(ctx, self.root, &self.picker));
    return self;
}

/* Files have units and origins of their own. */
static void fit(trf_node stand, trf_node model)
{
    trf_measure measure = trf_measure_default();
    check(trf_node_measure(ctx, model, &measure));
    trf_vec3 size = trf_box3_size(measure.bounds);
    float scale = SIZE / fmaxf(size.x, fmaxf(size.y, size.z));
    check(trf_node_set_position(
        ctx, model,
        trf_vec3_sub(trf_node_get_position(ctx, model), trf_box3_center(measure.bounds))));
    check(trf_node_set_scale(ctx, stand, trf_vec3_make(scale, scale, scale)));
}

static trf_mixer play_first_clip(trf_node model)
{
    trf_mixer mixer;
    trf_action action;
    check(trf_mixer_create(ctx, model, &mixer));
    check(trf_mixer_get_action(ctx, mixer, trf_node_get_clip(ctx, model, 0), &action));
    check(trf_action_play(ctx, action));
    return mixer;
}

/* What is animated is a trigger, and the rest is solid. Either goes with its node. */
static guest arrive(const guests *self, const char *path, trf_vec3 place)
{
    guest new = {0};
    trf_node model;
    check(trf_node_create(ctx, self->root, &new.stand));
    check(trf_node_load(ctx, new.stand, path, NULL, &model));
    fit(new.stand, model);
    check(trf_node_set_position(ctx, new.stand, place));

    trf_body_desc desc = trf_body_desc_default();
    if (trf_node_get_clip_count(ctx, model) > 0) {
        new.mixer = play_first_clip(model);
        desc.role = TRF_BODY_TRIGGER;
        desc.capsule.radius = SIZE;
    }
    trf_body body;
    check(trf_world_add_body(ctx, self->world, new.stand, &desc, &body));
    return new;
}

void guests_admit(guests *self, const char *path)
{
    uint32_t index = self->arrivals++ % GUEST_PLACES;
    guest *place = &self->present[index];
    if (place->stand.id) {
        trf_mixer_destroy(ctx, place->mixer);
        check(trf_node_destroy(ctx, place->stand));
    }
    *place = arrive(self, path, place_at(index));
}

void guests_advance(const guests *self, double seconds)
{
    for (const guest *each = self->present; each < self->present + GUEST_PLACES; each++) {
        if (each->stand.id) {
            check(trf_node_rotate(ctx, each->stand, trf_vec3_make(0, 1, 0), (float)seconds));
        }
        if (each->mixer.id) {
            check(trf_mixer_update(ctx, each->mixer, seconds));
        }
    }
}

void guests_pick(guests *self, trf_vec3 eye)
{
    for (uint32_t i = 0; i < GUEST_PLACES; i++) {
        trf_pick_hit hit;
        trf_ray ray = trf_ray_make(eye, trf_vec3_sub(place_at(i), eye));
        check(trf_picker_pick(ctx, self->picker, ray, NULL, &hit));
        self->picks += hit.node.id != 0;
    }
}
