#include "course.h"

course empty_course(trf_context *ctx)
{
    course self = {.ctx = ctx, .desc = trf_character_desc_default()};
    self.desc.spawn = trf_vec3_make(0, 0, 0);
    assert_ok(trf_node_create(ctx, TRF_NO_NODE, &self.level));
    return self;
}

course flat_course(trf_context *ctx)
{
    course self = empty_course(ctx);
    add_sheet(ctx, self.level, (trf_vec3){-100, 0, -100}, (trf_vec3){0, 0, 200},
              (trf_vec3){200, 0, 0}, 1);
    return self;
}

void add_ramp(course *self, float z, float degrees, float length)
{
    double sine, cosine;
    trf_sin_cos(trf_radians(degrees), &sine, &cosine);
    trf_vec3 slope = {0, (float)(length * sine), (float)(length * cosine)};
    add_sheet(self->ctx, self->level, (trf_vec3){-20, 0, z}, slope, (trf_vec3){40, 0, 0}, 9);
}

void start_course(course *self)
{
    assert_ok(trf_world_create(self->ctx, self->level, &self->world));
    assert_ok(trf_character_create(self->ctx, self->world, &self->desc, &self->hero));
}

outing hold_at(course *self, trf_character_input input, double seconds, double frame)
{
    outing seen = {.feet = trf_box3_empty()};
    for (long frames = lround(seconds / frame); frames > 0; frames--) {
        assert_ok(trf_world_update(self->ctx, self->world));
        assert_ok(trf_character_update(self->ctx, self->hero, input, frame));
        uint32_t events = trf_character_get_events(self->ctx, self->hero);
        seen.feet = trf_box3_expand(seen.feet, feet_of(self));
        seen.air_time += trf_character_is_grounded(self->ctx, self->hero) ? 0 : frame;
        seen.jumps += (events & TRF_CHARACTER_JUMPED) != 0;
        seen.landings += (events & TRF_CHARACTER_LANDED) != 0;
        seen.respawns += (events & TRF_CHARACTER_RESPAWNED) != 0;
    }
    return seen;
}

outing hold(course *self, trf_character_input input, double seconds)
{
    return hold_at(self, input, seconds, FRAME);
}

trf_vec3 feet_of(const course *self)
{
    return trf_character_get_position(self->ctx, self->hero);
}

trf_vec3 velocity_of(const course *self)
{
    return trf_character_get_velocity(self->ctx, self->hero);
}

course rubble_course(trf_context *ctx, uint64_t seed)
{
    course self = empty_course(ctx);
    rng random = {seed};
    add_block(ctx, self.level, (trf_vec3){-7, 0, -7}, (trf_vec3){7, 9, 7});
    for (int i = 0; i < 30; i++) {
        float draws[9];
        for (size_t j = 0; j < COUNT_OF(draws); j++) {
            draws[j] = rng_between(&random, -1, 1);
        }
        trf_vec3 half = {1 + 0.8F * draws[0], 0.4F + 0.3F * draws[1], 1 + 0.8F * draws[2]};
        trf_node block = add_block(ctx, self.level, trf_vec3_negate(half), half);
        trf_vec3 axis = {draws[3], draws[4], draws[5]};
        assert_ok(trf_node_set_rotation(ctx, block, trf_quat_from_axis_angle(axis, 2 * draws[6])));
        assert_ok(trf_node_set_position(ctx, block, (trf_vec3){7 * draws[7], 0, 7 * draws[8]}));
    }
    self.desc.spawn.y = 5;
    return self;
}

void wander(rng *random, trf_character_input *input)
{
    if (rng_below(random, 25) == 0) {
        input->forward = rng_below(random, 5) ? 1 : 0;
        input->right = (float)rng_below(random, 3) - 1;
        input->yaw = rng_between(random, -4, 4);
    }
    input->jump = rng_below(random, 90) == 0;
}
