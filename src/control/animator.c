#include <trefoil/control/animator.h>

#include "base/context.h"
#include "base/memory.h"
#include "control/clip_names.h"

#define GAIT_COUNT (TRF_GAIT_FALL + 1)

/* Beyond these a stride looks worse than sliding feet do. */
#define SLOWEST_STRIDE 0.6F
#define FASTEST_STRIDE 1.5F

/* The speeds above which a character walks and runs, as in trf_gait. */
#define WALK_ABOVE 0.1F
#define RUN_ABOVE  3.0F

struct trf_animator {
    trf_context *ctx;
    trf_animator_desc desc; /* its names are not to be read */
    trf_mixer mixer;
    trf_action actions[GAIT_COUNT]; /* null where the model has no clip */
    trf_action current;
    bool is_gesture;
    trf_gait gait; /* that shows, or would but for a gesture */
    double airtime;
};

void trf_animator_desc_init(trf_animator_desc *desc, uint32_t struct_size)
{
    const trf_animator_desc defaults = {
        .fade = 0.3F, .fall_delay = 0.15F, .walk_speed = 1.7F, .run_speed = 5.5F};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static bool is_amount(float value)
{
    return value >= 0 && isfinite(value);
}

static bool is_airborne(trf_gait gait)
{
    return gait == TRF_GAIT_JUMP || gait == TRF_GAIT_FALL;
}

static trf_result set_once(trf_context *ctx, trf_action action)
{
    TRF_TRY(trf_action_set_loop(ctx, action, TRF_LOOP_ONCE, 1));
    return trf_action_set_clamp_when_finished(ctx, action, true);
}

static trf_result find_action(const trf_animator *self, const char *name, const char *stem,
                              trf_action *out)
{
    if (name) {
        return *name ? trf_mixer_find_action(self->ctx, self->mixer, name, out) : TRF_OK;
    }
    trf_clip clip = trf_guess_clip(self->ctx, trf_mixer_get_root(self->ctx, self->mixer), stem);
    return clip.id ? trf_mixer_get_action(self->ctx, self->mixer, clip, out) : TRF_OK;
}

static bool loops(const trf_animator *self, trf_action action)
{
    for (trf_gait gait = TRF_GAIT_IDLE; gait <= TRF_GAIT_FALL; gait++) {
        if (gait != TRF_GAIT_JUMP && self->actions[gait].id == action.id) {
            return true;
        }
    }
    return false;
}

static trf_result set_up(trf_animator *self, trf_node model)
{
    const trf_animator_desc *desc = &self->desc;
    const char *const names[] = {desc->idle, desc->walk, desc->run, desc->jump, desc->fall};
    static const char *const stems[] = {"idle", "walk", "run", "jump", "fall"};
    TRF_TRY(trf_mixer_create(self->ctx, model, &self->mixer));
    for (int i = 0; i < GAIT_COUNT; i++) {
        TRF_TRY(find_action(self, names[i], stems[i], &self->actions[i]));
    }
    trf_action jump = self->actions[TRF_GAIT_JUMP];
    if (jump.id && !loops(self, jump)) {
        TRF_TRY(set_once(self->ctx, jump));
    }
    self->current = self->actions[TRF_GAIT_IDLE];
    if (self->current.id) {
        TRF_TRY(trf_action_play(self->ctx, self->current));
    }
    return trf_mixer_update(self->ctx, self->mixer, 0);
}

trf_result trf_animator_create(trf_context *ctx, trf_node model, const trf_animator_desc *desc,
                               trf_animator **out_animator)
{
    TRF_CLEAR_OUTPUT(ctx, out_animator);
    trf_animator animator = {.ctx = ctx, .desc = trf_animator_desc_default()};
    TRF_TRY(trf_read_desc(ctx, desc, sizeof animator.desc, &animator.desc));
    if (!is_amount(animator.desc.fade) || !is_amount(animator.desc.fall_delay) ||
        !is_amount(animator.desc.walk_speed) || !is_amount(animator.desc.run_speed)) {
        return trf_fail_argument(ctx, "animator: a time or a speed is negative or not finite");
    }
    trf_animator *self = trf_alloc_copy(&ctx->allocator, &animator, 1, sizeof animator);
    if (!self) {
        return trf_fail_memory(ctx);
    }
    trf_result result = set_up(self, model);
    if (result != TRF_OK) {
        trf_animator_destroy(self);
        return result;
    }
    *out_animator = self;
    return TRF_OK;
}

void trf_animator_destroy(trf_animator *animator)
{
    if (animator) {
        trf_mixer_destroy(animator->ctx, animator->mixer);
        trf_free(&animator->ctx->allocator, animator);
    }
}

static bool is_stride(const trf_animator *self, trf_action action)
{
    return action.id && (action.id == self->actions[TRF_GAIT_WALK].id ||
                         action.id == self->actions[TRF_GAIT_RUN].id);
}

static double duration_of(const trf_context *ctx, trf_action action)
{
    return trf_clip_get_duration(ctx, trf_action_get_clip(ctx, action));
}

/* Two strides that are out of step blend to legs that stand still. */
static trf_result fall_into_step(const trf_animator *self, trf_action next)
{
    trf_context *ctx = self->ctx;
    double cycle = duration_of(ctx, self->current);
    double phase = cycle > 0 ? trf_action_get_time(ctx, self->current) / cycle : 0;
    return trf_action_set_time(ctx, next, phase * duration_of(ctx, next));
}

static trf_result change_to(trf_animator *self, trf_action next)
{
    trf_context *ctx = self->ctx;
    if (!next.id) {
        TRF_TRY(trf_action_fade_and_stop(ctx, self->current, self->desc.fade));
        self->current = next;
        return TRF_OK;
    }
    bool is_fresh = !trf_action_is_scheduled(ctx, next);
    TRF_TRY(trf_action_take_over(ctx, next, self->desc.fade));
    if (trf_action_get_loop(ctx, next) == TRF_LOOP_ONCE) {
        TRF_TRY(trf_action_set_time(ctx, next, 0));
    } else if (is_fresh && is_stride(self, next) && is_stride(self, self->current)) {
        TRF_TRY(fall_into_step(self, next));
    }
    self->current = next;
    return TRF_OK;
}

trf_result trf_animator_play(trf_animator *animator, const char *clip_name)
{
    if (!animator) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    trf_action gesture;
    TRF_TRY(trf_mixer_find_action(animator->ctx, animator->mixer, clip_name, &gesture));
    if (loops(animator, gesture)) {
        return trf_fail_argument(animator->ctx, "animator: \"%s\" is the clip of a gait",
                                 clip_name);
    }
    TRF_TRY(set_once(animator->ctx, gesture));
    TRF_TRY(change_to(animator, gesture));
    animator->is_gesture = true;
    return TRF_OK;
}

static trf_gait gait_at(float speed)
{
    if (fabsf(speed) > RUN_ABOVE) {
        return TRF_GAIT_RUN;
    }
    return fabsf(speed) > WALK_ABOVE ? TRF_GAIT_WALK : TRF_GAIT_IDLE;
}

static trf_gait gait_to_show(const trf_animator *self, trf_gait gait, float speed)
{
    bool can_fly = self->actions[TRF_GAIT_JUMP].id || self->actions[TRF_GAIT_FALL].id;
    bool is_short_drop =
        gait == TRF_GAIT_FALL && !is_airborne(self->gait) && self->airtime < self->desc.fall_delay;
    if (is_short_drop) {
        return self->gait;
    }
    return is_airborne(gait) && (self->desc.keeps_stride || !can_fly) ? gait_at(speed) : gait;
}

static trf_action action_for(const trf_animator *self, trf_gait gait)
{
    static const trf_gait stand_ins[GAIT_COUNT] = {TRF_GAIT_IDLE, TRF_GAIT_RUN, TRF_GAIT_WALK,
                                                   TRF_GAIT_FALL, TRF_GAIT_JUMP};
    trf_action action =
        self->actions[gait].id ? self->actions[gait] : self->actions[stand_ins[gait]];
    return action.id ? action : self->actions[TRF_GAIT_IDLE];
}

static trf_result pace(const trf_animator *self, trf_gait gait, float natural_speed, float speed)
{
    trf_action action = self->actions[gait];
    if (!action.id || action.id != self->current.id ||
        action.id == self->actions[TRF_GAIT_IDLE].id) {
        return TRF_OK;
    }
    float rate = natural_speed > 0 ? fabsf(speed) / natural_speed : 1;
    rate = trf_clamp(rate, SLOWEST_STRIDE, FASTEST_STRIDE);
    return trf_action_set_time_scale(self->ctx, action, speed < 0 ? -rate : rate);
}

static trf_result choose_clip(trf_animator *self, trf_gait gait)
{
    bool sets_off = gait != self->gait && gait != TRF_GAIT_IDLE;
    bool jumps = sets_off && gait == TRF_GAIT_JUMP;
    self->gait = gait;
    if (self->is_gesture && !sets_off && trf_action_is_running(self->ctx, self->current)) {
        return TRF_OK;
    }
    self->is_gesture = false;
    trf_action next = action_for(self, gait);
    // One jump may follow another with no frame on the ground between them.
    return next.id != self->current.id || jumps ? change_to(self, next) : TRF_OK;
}

trf_result trf_animator_update(trf_animator *animator, trf_gait gait, float speed, double seconds)
{
    if (!animator) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    if ((unsigned)gait >= GAIT_COUNT || !isfinite(speed + seconds) || seconds < 0) {
        return trf_fail_argument(animator->ctx, "animator: the gait is unknown, a value is not "
                                                "finite, or the time is negative");
    }
    animator->airtime = is_airborne(gait) ? animator->airtime + seconds : 0;
    TRF_TRY(choose_clip(animator, gait_to_show(animator, gait, speed)));
    TRF_TRY(pace(animator, TRF_GAIT_WALK, animator->desc.walk_speed, speed));
    TRF_TRY(pace(animator, TRF_GAIT_RUN, animator->desc.run_speed, speed));
    return trf_mixer_update(animator->ctx, animator->mixer, seconds);
}

trf_clip trf_animator_get_clip(const trf_animator *animator)
{
    return animator ? trf_action_get_clip(animator->ctx, animator->current) : (trf_clip){0};
}

trf_clip trf_animator_get_gait_clip(const trf_animator *animator, trf_gait gait)
{
    return animator && (unsigned)gait < GAIT_COUNT
               ? trf_action_get_clip(animator->ctx, animator->actions[gait])
               : (trf_clip){0};
}

trf_mixer trf_animator_get_mixer(const trf_animator *animator)
{
    return animator ? animator->mixer : (trf_mixer){0};
}
