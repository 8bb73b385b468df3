/* A frame player's clock, and the weights that follow from it. */
#include "animation/frame_player.h"
#include "scene/mesh.h"

#include <math.h>
#include <string.h>

/* The frames must exist, or be TRF_NO_FRAME. */
static trf_result write_weights(trf_context *ctx, trf_node mesh, int64_t from, int64_t to,
                                float amount)
{
    trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    if (!data) {
        return TRF_OK;
    }
    uint32_t frames = data->geometry->morph_targets.count;
    trf_mesh_extras *extras = trf_mesh_edit_extras(ctx, data);
    if (!extras || !TRF_ARRAY_RESERVE(&ctx->allocator, &extras->morph_weights, frames)) {
        return trf_fail_memory(ctx);
    }
    extras->morph_weights.count = frames;
    float *weights = memset(extras->morph_weights.items, 0, frames * sizeof *weights);
    if (from != TRF_NO_FRAME) {
        weights[from] = 1 - amount;
    }
    if (to != TRF_NO_FRAME) {
        weights[to] = from == to ? 1 : amount;
    }
    return TRF_OK;
}

static bool runs_backward(const trf_playback *playback)
{
    return playback->backward != playback->returning;
}

/* From 0 to 1. A pass of no length is over at once. */
static double progress_of(const trf_playback *playback)
{
    if (playback->duration > 0) {
        return playback->time / playback->duration;
    }
    return runs_backward(playback) ? 0 : 1;
}

static trf_result show(trf_context *ctx, trf_node mesh, const trf_playback *playback)
{
    // A repeating pass has one more step than the others: its first, from the last frame.
    uint32_t lead_in = playback->loop == TRF_LOOP_REPEAT;
    trf_frame_range range = playback->range;
    double steps = (double)(range.last - range.first) + lead_in;
    if (range.first == range.last) {
        return write_weights(ctx, mesh, range.first, range.first, 0);
    }
    double place = progress_of(playback) * steps;
    double step = fmin(floor(place), steps - 1);
    uint32_t to = range.first + (uint32_t)step + 1 - lead_in;
    uint32_t from = to == range.first ? range.last : to - 1;
    return write_weights(ctx, mesh, from, to, (float)(place - step));
}

static double wrap(double time, double period)
{
    double rest = fmod(time, period);
    return rest < 0 ? rest + period : rest;
}

/* Brings any finite time within the duration. */
static void move_to(trf_playback *playback, double time)
{
    double duration = playback->duration;
    if (playback->loop == TRF_LOOP_ONCE || duration == 0) {
        playback->time = fmin(fmax(time, 0), duration);
    } else if (playback->loop == TRF_LOOP_REPEAT) {
        playback->time = wrap(time, duration);
    } else {
        // Time runs on through mirror images of the pass, and every other one is reversed.
        double unfolded = wrap(time, 2 * duration);
        bool mirrored = unfolded > duration;
        playback->time = mirrored ? duration - (unfolded - duration) : unfolded;
        playback->returning ^= mirrored;
    }
}

/* Every change comes through here: it is made on a copy, and kept if the mesh can show it. */
static trf_result commit(trf_context *ctx, trf_frame_player player, trf_playback playback)
{
    trf_frame_player_data *data = trf_frame_player_require(ctx, player);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!isfinite(2 * playback.duration) || playback.duration < 0) {
        return trf_fail_argument(ctx, "frame player: a duration of %g is negative or not finite",
                                 playback.duration);
    }
    if (!isfinite(playback.time)) {
        return trf_fail_argument(ctx, "frame player: the time is not finite");
    }
    TRF_TRY(trf_frame_check_range(ctx, data->mesh, playback.range));
    move_to(&playback, playback.time);
    TRF_TRY(show(ctx, data->mesh, &playback));
    data->playback = playback;
    return TRF_OK;
}

/* Zeros for a player that is not valid. */
static trf_playback playback_of(const trf_context *ctx, trf_frame_player player)
{
    const trf_frame_player_data *data = trf_frame_player_find(ctx, player);
    return data ? data->playback : (trf_playback){0};
}

trf_result trf_frame_player_play(trf_context *ctx, trf_frame_player player, const char *label,
                                 double fps)
{
    const trf_frame_player_data *data = trf_frame_player_require(ctx, player);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    const trf_frame_label *chosen;
    TRF_TRY(trf_frame_choose_label(ctx, data, label, fps, &chosen));
    trf_playback playback = data->playback;
    playback.range = chosen->range;
    playback.duration = (chosen->range.last - chosen->range.first) / fps;
    playback.time = playback.loop == TRF_LOOP_ONCE && playback.backward ? playback.duration : 0;
    playback.returning = false;
    return commit(ctx, player, playback);
}

trf_result trf_frame_player_update(trf_context *ctx, trf_frame_player player, double seconds)
{
    trf_playback playback = playback_of(ctx, player);
    playback.time += runs_backward(&playback) ? -seconds : seconds;
    return commit(ctx, player, playback);
}

trf_result trf_frame_player_set_time(trf_context *ctx, trf_frame_player player, double seconds)
{
    trf_playback playback = playback_of(ctx, player);
    playback.time = seconds;
    playback.returning = false;
    return commit(ctx, player, playback);
}

double trf_frame_player_get_time(const trf_context *ctx, trf_frame_player player)
{
    return playback_of(ctx, player).time;
}

trf_result trf_frame_player_set_duration(trf_context *ctx, trf_frame_player player, double seconds)
{
    trf_playback playback = playback_of(ctx, player);
    playback.time = progress_of(&playback) * seconds;
    playback.duration = seconds;
    return commit(ctx, player, playback);
}

double trf_frame_player_get_duration(const trf_context *ctx, trf_frame_player player)
{
    return playback_of(ctx, player).duration;
}

trf_result trf_frame_player_set_range(trf_context *ctx, trf_frame_player player, uint32_t first,
                                      uint32_t last)
{
    trf_playback playback = playback_of(ctx, player);
    playback.range = (trf_frame_range){first, last};
    return commit(ctx, player, playback);
}

trf_frame_range trf_frame_player_get_range(const trf_context *ctx, trf_frame_player player)
{
    return playback_of(ctx, player).range;
}

trf_result trf_frame_player_set_loop(trf_context *ctx, trf_frame_player player, trf_loop loop)
{
    if ((uint32_t)loop > TRF_LOOP_PING_PONG) {
        return trf_fail_argument(ctx, "frame player: there is no loop %u", (uint32_t)loop);
    }
    trf_playback playback = playback_of(ctx, player);
    playback.loop = loop;
    playback.returning &= loop == TRF_LOOP_PING_PONG;
    return commit(ctx, player, playback);
}

trf_loop trf_frame_player_get_loop(const trf_context *ctx, trf_frame_player player)
{
    return playback_of(ctx, player).loop;
}

trf_result trf_frame_player_set_backward(trf_context *ctx, trf_frame_player player, bool backward)
{
    trf_playback playback = playback_of(ctx, player);
    playback.backward = backward;
    playback.returning = false;
    return commit(ctx, player, playback);
}

bool trf_frame_player_is_backward(const trf_context *ctx, trf_frame_player player)
{
    trf_playback playback = playback_of(ctx, player);
    return runs_backward(&playback);
}

bool trf_frame_player_is_finished(const trf_context *ctx, trf_frame_player player)
{
    trf_playback playback = playback_of(ctx, player);
    return playback.loop == TRF_LOOP_ONCE &&
           playback.time == (playback.backward ? 0 : playback.duration);
}

trf_result trf_frame_player_blend(trf_context *ctx, trf_frame_player player, int32_t from,
                                  int32_t to, float amount)
{
    const trf_frame_player_data *data = trf_frame_player_require(ctx, player);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (TRF_MIN(from, to) < TRF_NO_FRAME || !isfinite(amount)) {
        return trf_fail_argument(ctx, "frame player: cannot blend frames %d and %d by %g", from, to,
                                 (double)amount);
    }
    uint32_t highest = (uint32_t)TRF_MAX(TRF_MAX(from, to), 0);
    TRF_TRY(trf_frame_check_range(ctx, data->mesh, (trf_frame_range){0, highest}));
    return write_weights(ctx, data->mesh, from, to, amount);
}
