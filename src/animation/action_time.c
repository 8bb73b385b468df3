/* An action's time and speed, as the program sets them. */
#include "animation/mixer.h"

#include <math.h>

static trf_result check_finite(trf_context *ctx, const char *noun, double value)
{
    return isfinite(value) ? TRF_OK : trf_fail_argument(ctx, "an action's %s must be finite", noun);
}

trf_result trf_action_start_at(trf_context *ctx, trf_action action, double mixer_time)
{
    TRF_EDIT_ACTION(data, ctx, action);
    TRF_TRY(check_finite(ctx, "start time", mixer_time));
    data->start_time = mixer_time;
    data->waiting = true;
    return TRF_OK;
}

trf_result trf_action_set_paused(trf_context *ctx, trf_action action, bool paused)
{
    TRF_EDIT_ACTION(data, ctx, action);
    data->paused = paused;
    return TRF_OK;
}

bool trf_action_is_paused(const trf_context *ctx, trf_action action)
{
    const trf_action_data *data = trf_action_find(ctx, action);
    return data && data->paused;
}

trf_result trf_action_set_time(trf_context *ctx, trf_action action, double time)
{
    TRF_EDIT_ACTION(data, ctx, action);
    TRF_TRY(check_finite(ctx, "time", time));
    data->time = time;
    data->has_finished = false;
    return TRF_OK;
}

double trf_action_get_time(const trf_context *ctx, trf_action action)
{
    const trf_action_data *data = trf_action_find(ctx, action);
    return data ? data->time : 0;
}

trf_result trf_action_sync_with(trf_context *ctx, trf_action action, trf_action other)
{
    TRF_EDIT_ACTION(data, ctx, action);
    const trf_action_data *model = trf_resource_require(ctx, &trf_action_type, other.id);
    if (!model) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    data->time = model->time;
    data->time_scale = model->time_scale;
    data->has_finished = false;
    trf_action_end_warp(data);
    return TRF_OK;
}

trf_result trf_action_set_loop(trf_context *ctx, trf_action action, trf_loop loop,
                               uint32_t repetitions)
{
    TRF_EDIT_ACTION(data, ctx, action);
    if ((unsigned)loop > TRF_LOOP_PING_PONG) {
        return trf_fail_argument(ctx, "there is no loop mode %d", (int)loop);
    }
    data->loop = (uint8_t)loop;
    data->repetitions = repetitions;
    return TRF_OK;
}

trf_loop trf_action_get_loop(const trf_context *ctx, trf_action action)
{
    const trf_action_data *data = trf_action_find(ctx, action);
    return data ? data->loop : TRF_LOOP_REPEAT;
}

uint32_t trf_action_get_repetitions(const trf_context *ctx, trf_action action)
{
    const trf_action_data *data = trf_action_find(ctx, action);
    return data ? data->repetitions : 0;
}

trf_result trf_action_set_clamp_when_finished(trf_context *ctx, trf_action action, bool clamp)
{
    TRF_EDIT_ACTION(data, ctx, action);
    data->clamp_when_finished = clamp;
    return TRF_OK;
}

bool trf_action_get_clamp_when_finished(const trf_context *ctx, trf_action action)
{
    const trf_action_data *data = trf_action_find(ctx, action);
    return data && data->clamp_when_finished;
}

trf_result trf_action_set_zero_slope(trf_context *ctx, trf_action action, bool at_start,
                                     bool at_end)
{
    TRF_EDIT_ACTION(data, ctx, action);
    data->zero_slope_at_start = at_start;
    data->zero_slope_at_end = at_end;
    return TRF_OK;
}

trf_result trf_action_set_time_scale(trf_context *ctx, trf_action action, double scale)
{
    TRF_EDIT_ACTION(data, ctx, action);
    TRF_TRY(check_finite(ctx, "time scale", scale));
    data->time_scale = scale;
    return TRF_OK;
}

double trf_action_get_time_scale(const trf_context *ctx, trf_action action)
{
    const trf_action_data *data = trf_action_find(ctx, action);
    return data ? data->time_scale : 0;
}

double trf_action_get_effective_time_scale(const trf_context *ctx, trf_action action)
{
    const trf_action_data *data = trf_action_find(ctx, action);
    return data ? trf_action_speed(data, data->mixer->time) : 0;
}

trf_result trf_action_set_duration(trf_context *ctx, trf_action action, double duration)
{
    TRF_EDIT_ACTION(data, ctx, action);
    TRF_TRY(trf_check_duration(ctx, duration));
    TRF_TRY(check_finite(ctx, "time scale", data->clip->duration / duration));
    data->time_scale = data->clip->duration / duration;
    trf_action_end_warp(data);
    return TRF_OK;
}

void trf_action_start_warp(trf_action_data *action, double from, double to, double duration)
{
    // A warp is a factor on the time scale, and no factor moves a scale of 0.
    if (!isfinite(from / action->time_scale) || !isfinite(to / action->time_scale)) {
        action->time_scale = 1;
    }
    double now = action->mixer->time;
    action->warp =
        (trf_ramp){now, now + duration, from / action->time_scale, to / action->time_scale};
    action->warping = true;
}

trf_result trf_action_warp(trf_context *ctx, trf_action action, double start_scale,
                           double end_scale, double duration)
{
    TRF_EDIT_ACTION(data, ctx, action);
    TRF_TRY(check_finite(ctx, "time scale", start_scale));
    TRF_TRY(check_finite(ctx, "time scale", end_scale));
    TRF_TRY(trf_check_duration(ctx, duration));
    trf_action_start_warp(data, start_scale, end_scale, duration);
    return TRF_OK;
}

trf_result trf_action_halt(trf_context *ctx, trf_action action, double duration)
{
    return trf_action_warp(ctx, action, trf_action_get_effective_time_scale(ctx, action), 0,
                           duration);
}

trf_result trf_action_stop_warping(trf_context *ctx, trf_action action)
{
    TRF_EDIT_ACTION(data, ctx, action);
    trf_action_end_warp(data);
    return TRF_OK;
}
