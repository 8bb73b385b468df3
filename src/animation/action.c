/* The life of actions, and which of them are scheduled. */
#include "animation/mixer.h"

#include <math.h>

static void destroy_action(trf_context *ctx, void *resource)
{
    trf_action_data *action = resource;
    trf_clip_data *clip = action->clip;
    trf_binding_free(&ctx->allocator, &action->binding);
    if (--clip->action_count == 0) {
        trf_tape_destroy(&ctx->allocator, clip->tape);
        clip->tape = NULL;
    }
    trf_resource_drop(ctx, clip);
}

const trf_resource_type trf_action_type = {
    .noun = "action",
    .size = sizeof(trf_action_data),
    .destroy = destroy_action,
};

trf_action_data *trf_action_create(trf_context *ctx, trf_mixer_data *mixer, trf_clip_data *clip,
                                   uint32_t root)
{
    trf_action_data *action = trf_resource_create(ctx, &trf_action_type);
    if (!action) {
        return NULL;
    }
    *action = (trf_action_data){
        .resource = action->resource,
        .clip = trf_resource_hold(clip),
        .mixer = mixer,
        .time_scale = 1,
        .weight = 1,
        .repetitions = TRF_FOREVER,
        .additive = clip->additive,
        .zero_slope_at_start = true,
        .zero_slope_at_end = true,
    };
    trf_action_rewind(action);
    if (clip->action_count++ == 0) {
        clip->tape = trf_tape_create(&ctx->allocator, clip->tracks.items, clip->tracks.count);
    }
    bool made = clip->tape &&
                TRF_ARRAY_RESERVE(&ctx->allocator, &mixer->actions, mixer->actions.count + 1) &&
                trf_rig_bind(ctx, &mixer->rig, clip, root, &action->binding);
    if (made) {
        mixer->actions.items[mixer->actions.count++] = trf_resource_hold(action);
    }
    trf_resource_release(ctx, &trf_action_type, action->resource.id);
    return made ? action : NULL;
}

trf_action_data *trf_action_edit(trf_context *ctx, trf_action action)
{
    trf_action_data *data = trf_resource_require(ctx, &trf_action_type, action.id);
    if (data) {
        data->mixer->edited = true;
    }
    return data;
}

trf_result trf_check_duration(trf_context *ctx, double duration)
{
    if (!isfinite(duration) || duration < 0) {
        return trf_fail_argument(ctx, "a duration must be finite and at least 0, not %g", duration);
    }
    return TRF_OK;
}

void trf_action_rewind(trf_action_data *action)
{
    action->time = 0;
    action->repetition = -1;
    action->role = TRF_ROLE_NONE;
    action->enabled = true;
    action->paused = action->has_finished = action->waiting = false;
    action->mirrored = action->fading = false;
    trf_action_end_warp(action);
}

static uint32_t place_of(const trf_action_data *action)
{
    uint32_t place = 0;
    while (action->mixer->actions.items[place] != action) {
        place++;
    }
    return place;
}

static bool is_scheduled(const trf_action_data *action)
{
    return place_of(action) < action->mixer->scheduled_count;
}

static void swap_places(trf_mixer_data *mixer, uint32_t a, uint32_t b)
{
    trf_action_data *moved = mixer->actions.items[a];
    mixer->actions.items[a] = mixer->actions.items[b];
    mixer->actions.items[b] = moved;
}

static void schedule(trf_context *ctx, trf_action_data *action)
{
    if (!is_scheduled(action)) {
        swap_places(action->mixer, place_of(action), action->mixer->scheduled_count++);
        trf_rig_start(ctx, &action->mixer->rig, &action->binding);
    }
}

/* The last action takes this one's place, as in three.js: rotations blend by their order. */
static void stop(trf_context *ctx, trf_action_data *action)
{
    if (is_scheduled(action)) {
        swap_places(action->mixer, place_of(action), --action->mixer->scheduled_count);
        trf_rig_stop(ctx, &action->mixer->rig, &action->binding);
    }
    trf_action_rewind(action);
}

void trf_mixer_retire(trf_context *ctx, trf_mixer_data *mixer, uint32_t index)
{
    for (; index + 1 < mixer->scheduled_count; index++) {
        swap_places(mixer, index, index + 1);
    }
    stop(ctx, mixer->actions.items[index]);
}

void trf_action_destroy(trf_context *ctx, trf_action action)
{
    trf_action_data *data = trf_action_find(ctx, action);
    if (data) {
        trf_mixer_data *mixer = data->mixer;
        stop(ctx, data);
        swap_places(mixer, place_of(data), mixer->actions.count - 1);
        mixer->actions.count--;
        mixer->edited = true;
        trf_rig_unbind(&ctx->allocator, &mixer->rig, &data->binding);
        trf_resource_drop(ctx, data);
    }
}

bool trf_action_is_valid(const trf_context *ctx, trf_action action)
{
    return trf_action_find(ctx, action) != NULL;
}

trf_clip trf_action_get_clip(const trf_context *ctx, trf_action action)
{
    const trf_action_data *data = trf_action_find(ctx, action);
    return (trf_clip){data ? data->clip->resource.id : 0};
}

trf_result trf_action_play(trf_context *ctx, trf_action action)
{
    TRF_EDIT_ACTION(data, ctx, action);
    schedule(ctx, data);
    return TRF_OK;
}

trf_result trf_action_stop(trf_context *ctx, trf_action action)
{
    TRF_EDIT_ACTION(data, ctx, action);
    stop(ctx, data);
    return TRF_OK;
}

trf_result trf_action_reset(trf_context *ctx, trf_action action)
{
    TRF_EDIT_ACTION(data, ctx, action);
    trf_action_rewind(data);
    return TRF_OK;
}

bool trf_action_is_scheduled(const trf_context *ctx, trf_action action)
{
    const trf_action_data *data = trf_action_find(ctx, action);
    return data && is_scheduled(data);
}

bool trf_action_is_running(const trf_context *ctx, trf_action action)
{
    const trf_action_data *data = trf_action_find(ctx, action);
    return data && data->enabled && !data->paused && !data->waiting && data->time_scale != 0 &&
           is_scheduled(data);
}

static bool is_rival(const trf_action_data *action, const trf_action_data *leader)
{
    return action != leader && action->layer == leader->layer &&
           action->additive == leader->additive;
}

/* Whether taking over again would only draw out the fades that are under way. */
static bool already_leads(const trf_action_data *leader)
{
    const trf_mixer_data *mixer = leader->mixer;
    for (uint32_t i = 0; i < mixer->scheduled_count; i++) {
        const trf_action_data *other = mixer->actions.items[i];
        if (is_rival(other, leader) && other->role != TRF_ROLE_LEAVING) {
            return false;
        }
    }
    return leader->role == TRF_ROLE_LEADING;
}

static void fade_with_role(trf_action_data *action, trf_role role, double from, double duration)
{
    double now = action->mixer->time;
    action->role = role;
    action->fade = (trf_ramp){now, now + duration, from, role == TRF_ROLE_LEADING};
    action->fading = duration > 0;
}

/* For the scheduled action at `place`. */
static void leave(trf_context *ctx, trf_mixer_data *mixer, uint32_t place, double duration)
{
    trf_action_data *action = mixer->actions.items[place];
    if (duration > 0 && action->enabled) {
        fade_with_role(action, TRF_ROLE_LEAVING, trf_action_presence(action, mixer->time),
                       duration);
    } else {
        trf_mixer_retire(ctx, mixer, place);
    }
}

trf_result trf_action_fade_and_stop(trf_context *ctx, trf_action action, double duration)
{
    TRF_EDIT_ACTION(data, ctx, action);
    TRF_TRY(trf_check_duration(ctx, duration));
    if (is_scheduled(data) && (data->role != TRF_ROLE_LEAVING || duration == 0)) {
        leave(ctx, data->mixer, place_of(data), duration);
    }
    return TRF_OK;
}

trf_result trf_action_take_over(trf_context *ctx, trf_action action, double duration)
{
    TRF_EDIT_ACTION(leader, ctx, action);
    TRF_TRY(trf_check_duration(ctx, duration));
    trf_mixer_data *mixer = leader->mixer;
    bool scheduled = is_scheduled(leader);
    double presence = scheduled ? trf_action_presence(leader, mixer->time) : 0;
    if (!leader->enabled || leader->has_finished) {
        trf_action_rewind(leader);
    }
    leader->paused = false;
    if (duration > 0 && already_leads(leader)) {
        return TRF_OK;
    }
    // The leader starts before its rivals stop, so that what they share keeps its rest pose.
    schedule(ctx, leader);
    fade_with_role(leader, TRF_ROLE_LEADING, presence, duration);
    for (uint32_t i = mixer->scheduled_count; i-- > 0;) {
        if (is_rival(mixer->actions.items[i], leader)) {
            leave(ctx, mixer, i, duration);
        }
    }
    return TRF_OK;
}
