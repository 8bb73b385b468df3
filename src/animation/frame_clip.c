/* Labels as clips. Each frame has a short track of its own, so a clip grows with its frames. */
#include "animation/frame_player.h"

typedef struct film {
    trf_frame_range range;
    uint32_t steps; /* from frame to frame, in the whole clip */
    double fps;
} film;

/* A frame's weight is 1 on its own steps and 0 on those beside them. Tracks hold their ends. */
static trf_result add_frame(trf_context *ctx, trf_clip clip, const film *self, uint32_t number,
                            trf_track_desc track)
{
    uint32_t frames = self->range.last - self->range.first + 1;
    bool meets_the_seam = self->steps == frames && number == 0;
    const int64_t steps[] = {(int64_t)number - 1, number, (int64_t)number + 1, (int64_t)frames - 1,
                             frames};
    float times[TRF_COUNT_OF(steps)];
    float weights[TRF_COUNT_OF(steps)];
    int64_t previous = -1;
    for (size_t i = 0; i < (meets_the_seam ? TRF_COUNT_OF(steps) : 3); i++) {
        if (steps[i] > previous && steps[i] <= self->steps) {
            previous = steps[i];
            times[track.key_count] = (float)((double)steps[i] / self->fps);
            weights[track.key_count++] = steps[i] % frames == number ? 1 : 0;
        }
    }
    track.component = self->range.first + number;
    track.value_count = track.key_count;
    track.times = times;
    track.values = weights;
    return trf_clip_add_track(ctx, clip, &track);
}

static trf_result add_frames(trf_context *ctx, trf_clip clip, const film *self, trf_node mesh)
{
    trf_track_desc track = trf_track_desc_default(TRF_TRACK_MORPH_WEIGHTS);
    track.node_name = trf_node_get_name(ctx, mesh);
    track.source_index = trf_node_get_source_index(ctx, mesh);
    for (uint32_t number = 0; number <= self->range.last - self->range.first; number++) {
        TRF_TRY(add_frame(ctx, clip, self, number, track));
    }
    return TRF_OK;
}

trf_result trf_frame_player_create_clip(trf_context *ctx, trf_frame_player player,
                                        const char *label, double fps, bool cyclic,
                                        trf_clip *out_clip)
{
    TRF_CLEAR_OUTPUT(ctx, out_clip);
    const trf_frame_player_data *data = trf_frame_player_require(ctx, player);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!trf_node_is_valid(ctx, data->mesh)) {
        return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "the player's mesh has been destroyed");
    }
    const trf_frame_label *chosen;
    TRF_TRY(trf_frame_choose_label(ctx, data, label, fps, &chosen));
    film self = {chosen->range, chosen->range.last - chosen->range.first + cyclic, fps};
    trf_clip clip;
    TRF_TRY(trf_clip_create(ctx, chosen->name, &clip));
    trf_result result = add_frames(ctx, clip, &self, data->mesh);
    if (result != TRF_OK) {
        trf_clip_release(ctx, clip);
        return result;
    }
    *out_clip = clip;
    return TRF_OK;
}
