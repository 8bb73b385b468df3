/* An update: the ride on what has moved, and then as many fixed steps as are due. */
#include "control/character/character.h"

#define CHARACTERS_PER_TASK 32

/* How far under a deep world a fall ends. */
#define ABYSS 20

/* Running up a slope, a jump still rises from it at this share of its speed. */
#define LEAST_CLEARANCE 0.5

static wide3 within_top_speed(wide3 velocity)
{
    double speed = wide_length(velocity);
    return speed > TRF_MAX_CHARACTER_SPEED ? wide_scale(velocity, TRF_MAX_CHARACTER_SPEED / speed)
                                           : velocity;
}

static void shift(trf_course *course, wide3 feet)
{
    wide3 moved = wide_sub(feet, course->now.feet);
    course->now.feet = feet;
    course->now.footing.height += moved.y;
    course->before.feet = wide_add_scaled(course->before.feet, moved, 1);
}

static void ride(trf_course *course, const trf_probe *probe, double seconds)
{
    trf_motion *now = &course->now;
    const trf_body_data *ground = trf_body_find(probe->ctx, now->footing.body);
    wide3 carry = {0, 0, 0};
    if (ground && !trf_pose_equals(ground->pose, course->ground_pose)) {
        trf_frame moved = trf_frame_between(course->ground_pose, ground->pose);
        course->turn = trf_atan2(moved.z.x - moved.x.z, moved.z.z + moved.x.x);
        carry = wide_sub(trf_frame_move(&moved, now->feet), now->feet);
        trf_probe others = *probe;
        others.filter.ignore = now->footing.body;
        wide3 feet = now->feet;
        trf_slide_by(&others, &feet, carry);
        shift(course, feet);
    }
    if (trf_is_standing(now) && seconds > TRF_SAME_TIME) {
        now->drift = within_top_speed(wide_scale(carry, 1 / seconds));
    }
}

static void push_out(trf_character_data *self, const trf_probe *probe)
{
    if (self->free_in_version != probe->world->resource.version) {
        wide3 feet = self->course.now.feet;
        bool freed = trf_probe_push_out(probe, &feet);
        self->free_in_version = freed ? probe->world->resource.version : 0;
        shift(&self->course, feet);
    }
}

static void jump(trf_course *course, double speed)
{
    trf_motion *now = &course->now;
    const trf_footing *on = &now->footing;
    double climb =
        on->support == TRF_ON_FACE ? -wide_dot(on->normal, now->velocity) / on->normal.y : 0;
    now->velocity.y = wide_max(speed, climb + LEAST_CLEARANCE * speed);
    trf_leave_ground(now);
    course->buffer_left = course->grace_left = 0;
    course->events |= TRF_CHARACTER_JUMPED;
}

/* Both timers include the step that they start in, so that a time of 0 still allows that one. */
static void jump_if_due(trf_character_data *self, bool held, double seconds)
{
    trf_course *course = &self->course;
    if (held) {
        course->buffer_left = self->desc.jump_buffer + 0.5 * seconds;
    }
    if (trf_is_standing(&course->now)) {
        course->grace_left = self->desc.jump_grace + 0.5 * seconds;
    }
    if (course->buffer_left > 0 && course->grace_left > 0 && self->desc.jump_speed > 0) {
        jump(course, self->desc.jump_speed);
    }
    course->buffer_left = wide_max(0, course->buffer_left - seconds);
    course->grace_left = wide_max(0, course->grace_left - seconds);
}

static void respawn_if_lost(trf_character_data *self, const trf_world_data *world)
{
    double limit = self->desc.respawn_height;
    if (world->bounds.min.y < limit) {
        limit = (double)world->bounds.min.y - ABYSS;
    }
    if (self->course.now.feet.y < limit) {
        trf_character_put(self, self->desc.spawn);
        self->course.events |= TRF_CHARACTER_RESPAWNED;
    }
}

static void step(trf_character_data *self, const trf_probe *probe, wide3 wish, bool jump_held)
{
    const double seconds = 1.0 / self->desc.steps_per_second;
    trf_course *course = &self->course;
    trf_motion *now = &course->now;
    jump_if_due(self, jump_held, seconds);
    course->before = *now;
    bool standing = trf_is_standing(now);
    wide3 velocity = trf_character_steer(self, wish);
    velocity.y = standing ? 0 : now->velocity.y - self->desc.gravity * seconds;
    velocity = within_top_speed(velocity);
    // The mean velocity is exact under a steady acceleration, so a jump's height is at any step.
    wide3 move = wide_scale(wide_add_scaled(velocity, now->velocity, 1), 0.5 * seconds);
    now->velocity = velocity;
    now->bank_left = wide_max(0, now->bank_left - seconds);
    if (standing) {
        trf_walk_by(probe, now, move);
    } else {
        trf_fly_by(probe, now, wide_add_scaled(move, now->drift, seconds));
        course->events |= trf_is_standing(now) ? TRF_CHARACTER_LANDED : 0;
    }
    course->lead += seconds;
    respawn_if_lost(self, probe->world);
}

static void advance(const trf_context *ctx, const trf_world_data *world, trf_character_data *self,
                    trf_character_input input, double seconds)
{
    const trf_probe probe = trf_probe_of(ctx, world, &self->desc, self->build);
    const wide3 wish = trf_character_wish(&self->desc, input);
    trf_course *course = &self->course;
    course->events = 0;
    course->turn = 0;
    ride(course, &probe, seconds);
    push_out(self, &probe);
    if (input.jump) { // kept for the next step, which this update may not reach
        course->buffer_left = self->desc.jump_buffer + 0.5 / self->desc.steps_per_second;
    }
    course->lead -= seconds;
    while (course->lead < -TRF_SAME_TIME) {
        step(self, &probe, wish, input.jump);
        push_out(self, &probe);
    }
    const trf_body_data *ground = trf_body_find(ctx, course->now.footing.body);
    if (ground) {
        course->ground_pose = ground->pose;
    }
    trf_character_place_visitor(ctx, self);
}

typedef struct crowd {
    const trf_context *ctx;
    uint32_t count;
    const trf_character *characters;
    const trf_character_input *inputs;
    double seconds;
} crowd;

static trf_result claim(trf_context *ctx, trf_character character, trf_character_input input)
{
    trf_character_data *data = trf_character_require(ctx, character);
    if (!data || !trf_world_require(ctx, data->world)) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!isfinite(input.forward) || !isfinite(input.right) || !isfinite(input.yaw)) {
        return trf_fail_argument(ctx, "a character's input must be finite");
    }
    if (data->claimed) {
        return trf_fail_argument(ctx, "a character is in the list twice");
    }
    data->claimed = true;
    return TRF_OK;
}

static trf_result check_crowd(trf_context *ctx, const crowd *job)
{
    if (!(job->seconds >= 0 && job->seconds <= TRF_MAX_CHARACTER_SECONDS)) {
        return trf_fail_argument(ctx, "an update must last from 0 to %d seconds",
                                 TRF_MAX_CHARACTER_SECONDS);
    }
    if (!ctx || (job->count && (!job->characters || !job->inputs))) {
        return trf_fail_argument(ctx, "the characters or their inputs are NULL");
    }
    trf_result result = TRF_OK;
    uint32_t claimed = 0;
    while (claimed < job->count &&
           (result = claim(ctx, job->characters[claimed], job->inputs[claimed])) == TRF_OK) {
        claimed++;
    }
    while (claimed > 0) {
        trf_character_find(ctx, job->characters[--claimed])->claimed = false;
    }
    return result;
}

static void advance_some(void *argument, uint32_t index)
{
    const crowd *job = argument;
    uint32_t first = index * CHARACTERS_PER_TASK;
    for (uint32_t i = first; i < job->count && i - first < CHARACTERS_PER_TASK; i++) {
        trf_character_data *self = trf_character_find(job->ctx, job->characters[i]);
        const trf_world_data *world = self ? trf_world_find(job->ctx, self->world) : NULL;
        if (world) {
            advance(job->ctx, world, self, job->inputs[i], job->seconds);
        }
    }
}

trf_result trf_characters_update(trf_context *ctx, uint32_t count, const trf_character *characters,
                                 const trf_character_input *inputs, double seconds)
{
    crowd job = {ctx, count, characters, inputs, seconds};
    TRF_TRY(check_crowd(ctx, &job));
    uint32_t tasks = count / CHARACTERS_PER_TASK + (count % CHARACTERS_PER_TASK > 0);
    trf_run_tasks(tasks > 1 ? &ctx->scheduler : NULL, advance_some, &job, tasks);
    return TRF_OK;
}

trf_result trf_character_update(trf_context *ctx, trf_character character,
                                trf_character_input input, double seconds)
{
    return trf_characters_update(ctx, 1, &character, &input, seconds);
}
