/* How an action's time, speed and weight move on. */
#include "animation/action.h"

#include <math.h>

static bool is_odd(double count)
{
    return fmod(count, 2) != 0;
}

static void set_endings(trf_action_data *action, bool is_first, bool is_last)
{
    trf_ending start = action->zero_slope_at_start ? TRF_ENDING_FLAT : TRF_ENDING_STRAIGHT;
    trf_ending end = action->zero_slope_at_end ? TRF_ENDING_FLAT : TRF_ENDING_STRAIGHT;
    action->endings.start = is_first ? start : TRF_ENDING_WRAPPED;
    action->endings.end = is_last ? end : TRF_ENDING_WRAPPED;
    if (action->loop == TRF_LOOP_PING_PONG) {
        action->endings = (trf_endings){TRF_ENDING_FLAT, TRF_ENDING_FLAT};
    }
}

/* Going backward, a loop's first repetition starts only when it has wrapped to the clip's end. */
static void begin(trf_action_data *action, bool forward)
{
    bool once = action->loop == TRF_LOOP_ONCE;
    bool only_pass = once || action->repetitions == 0;
    set_endings(action, forward || only_pass, !forward || only_pass);
    action->repetition = forward || once ? 0 : -1;
}

static void finish(trf_action_data *action, bool at_end)
{
    action->time = at_end ? action->clip->duration : 0;
    action->sweep.finished = action->has_finished = true;
    action->paused |= action->clamp_when_finished;
    action->enabled = action->clamp_when_finished;
}

/* For a looping action whose time has left the clip. */
static void wrap(trf_action_data *action, bool forward)
{
    double duration = action->clip->duration;
    double wraps = floor(action->time / duration);
    bool endless = action->repetitions == TRF_FOREVER;
    double last = (double)action->repetitions - 1;
    if (!endless && !(action->repetition + fabs(wraps) <= last)) {
        action->sweep.wraps = fmax(last - action->repetition, 0);
        finish(action, forward);
    } else if (isfinite(wraps)) {
        action->sweep.wraps = fabs(wraps);
        action->time = fmin(fmax(action->time - duration * wraps, 0), duration);
        bool is_last = !endless && action->repetition + fabs(wraps) == last;
        set_endings(action, is_last && !forward, is_last && forward);
    } else {
        action->time = 0; // a clip of no length is a pose
    }
    action->repetition += action->sweep.wraps;
}

static void move_time(trf_action_data *action, double step)
{
    double duration = action->clip->duration;
    bool forward = step > 0;
    trf_sweep *sweep = &action->sweep;
    if (action->repetition < 0) {
        begin(action, forward);
    }
    action->has_finished = false;
    sweep->direction = forward ? 1 : -1;
    sweep->from = action->time;
    sweep->jumped = action->time < 0 || action->time > duration;
    sweep->ping_pong = action->loop == TRF_LOOP_PING_PONG;
    sweep->from_mirrored = sweep->ping_pong && is_odd(action->repetition);

    action->time += step;
    if (action->time >= duration || action->time < 0) {
        if (action->loop == TRF_LOOP_ONCE) {
            finish(action, action->time >= duration);
        } else {
            wrap(action, forward);
        }
    }
    sweep->to = action->time;
}

/* The part of `elapsed` that comes after the action's start time. */
static double time_since_start(trf_action_data *action, double now, double elapsed)
{
    double since = now - action->start_time;
    action->waiting = elapsed == 0 || (elapsed > 0 ? since < 0 : since > 0);
    return action->waiting ? 0 : since;
}

static double advance_warp(trf_action_data *action, double now)
{
    double speed = trf_action_speed(action, now);
    if (!action->warping || action->paused || now <= action->warp.end) {
        return speed;
    }
    if (speed == 0) {
        action->paused = true;
    } else {
        speed = action->restores_time_scale ? action->time_scale_after_warp : speed;
        action->time_scale = speed;
    }
    trf_action_end_warp(action);
    return speed;
}

void trf_action_advance(trf_action_data *action, double now, double elapsed)
{
    action->sweep = (trf_sweep){.weight = trf_action_weight(action, now)};
    if (!action->enabled) {
        return;
    }
    double step = action->waiting ? time_since_start(action, now, elapsed) : elapsed;
    step *= advance_warp(action, now);
    bool moves = step > 0 || step < 0; // not NaN, which absurd speeds can give
    if (moves) {
        move_time(action, step);
    }
    action->mirrored = action->loop == TRF_LOOP_PING_PONG && (moves || action->repetition >= 0) &&
                       is_odd(action->repetition);
    if (action->enabled && action->fading && now > action->fade.end) {
        action->fading = false;
        action->enabled = action->fade.to != 0;
    }
}

void trf_sweep_get_pass(const trf_sweep *sweep, double duration, double index, double *out_start,
                        double *out_end)
{
    double entry = sweep->direction > 0 ? 0 : duration;
    double start = index == 0 ? sweep->from : entry;
    double end = index == sweep->wraps ? sweep->to : duration - entry;
    bool mirrored = sweep->ping_pong && sweep->from_mirrored != is_odd(index);
    *out_start = mirrored ? duration - start : start;
    *out_end = mirrored ? duration - end : end;
}
