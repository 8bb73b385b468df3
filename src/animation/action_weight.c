/* An action's share in the pose, as the program sets it: weight, fades, layer and mask. */
#include "animation/mixer.h"

/* Far past any use, and low enough that sums of weighted values stay finite. */
#define MAX_WEIGHT 1e6f

trf_result trf_action_set_enabled(trf_context *ctx, trf_action action, bool enabled)
{
    TRF_EDIT_ACTION(data, ctx, action);
    data->enabled = enabled;
    return TRF_OK;
}

bool trf_action_is_enabled(const trf_context *ctx, trf_action action)
{
    const trf_action_data *data = trf_action_find(ctx, action);
    return data && data->enabled;
}

trf_result trf_action_set_weight(trf_context *ctx, trf_action action, float weight)
{
    TRF_EDIT_ACTION(data, ctx, action);
    if (!(weight >= 0 && weight <= MAX_WEIGHT)) {
        return trf_fail_argument(ctx, "an action's weight must be from 0 to a million, not %g",
                                 weight);
    }
    data->weight = weight;
    return TRF_OK;
}

float trf_action_get_weight(const trf_context *ctx, trf_action action)
{
    const trf_action_data *data = trf_action_find(ctx, action);
    return data ? data->weight : 0;
}

float trf_action_get_effective_weight(const trf_context *ctx, trf_action action)
{
    const trf_action_data *data = trf_action_find(ctx, action);
    return data ? trf_action_weight(data, data->mixer->time) : 0;
}

static void start_fade(trf_action_data *action, double from, double to, double duration)
{
    double now = action->mixer->time;
    action->fade = (trf_ramp){now, now + duration, from, to};
    action->fading = true;
    action->role = TRF_ROLE_NONE;
}

trf_result trf_action_fade_in(trf_context *ctx, trf_action action, double duration)
{
    TRF_EDIT_ACTION(data, ctx, action);
    TRF_TRY(trf_check_duration(ctx, duration));
    start_fade(data, 0, 1, duration);
    return TRF_OK;
}

trf_result trf_action_fade_out(trf_context *ctx, trf_action action, double duration)
{
    TRF_EDIT_ACTION(data, ctx, action);
    TRF_TRY(trf_check_duration(ctx, duration));
    start_fade(data, 1, 0, duration);
    return TRF_OK;
}

/* Warps for a cross-fade, after which the action has its own speed again. */
static void warp_for_a_while(trf_action_data *action, double from, double to, double duration)
{
    action->time_scale_after_warp = action->time_scale;
    action->restores_time_scale = true;
    trf_action_start_warp(action, from, to, duration);
}

trf_result trf_action_cross_fade(trf_context *ctx, trf_action from, trf_action to, double duration,
                                 bool warp)
{
    TRF_EDIT_ACTION(old, ctx, from);
    TRF_EDIT_ACTION(next, ctx, to);
    TRF_TRY(trf_check_duration(ctx, duration));
    start_fade(old, 1, 0, duration);
    start_fade(next, 0, 1, duration);
    double ratio = old->clip->duration / next->clip->duration;
    if (warp && isnormal(ratio)) {
        warp_for_a_while(old, 1, ratio, duration);
        warp_for_a_while(next, 1 / ratio, 1, duration);
    }
    return TRF_OK;
}

trf_result trf_action_stop_fading(trf_context *ctx, trf_action action)
{
    TRF_EDIT_ACTION(data, ctx, action);
    data->fading = false;
    data->role = TRF_ROLE_NONE;
    return TRF_OK;
}

trf_result trf_action_set_additive(trf_context *ctx, trf_action action, bool additive)
{
    TRF_EDIT_ACTION(data, ctx, action);
    data->additive = additive;
    return TRF_OK;
}

bool trf_action_is_additive(const trf_context *ctx, trf_action action)
{
    const trf_action_data *data = trf_action_find(ctx, action);
    return data && data->additive;
}

trf_result trf_action_set_layer(trf_context *ctx, trf_action action, uint32_t layer)
{
    TRF_EDIT_ACTION(data, ctx, action);
    data->layer = layer;
    data->has_own_layer = true;
    return TRF_OK;
}

uint32_t trf_action_get_layer(const trf_context *ctx, trf_action action)
{
    const trf_action_data *data = trf_action_find(ctx, action);
    return data ? data->layer : 0;
}

trf_result trf_action_set_mask(trf_context *ctx, trf_action action, trf_node node, float weight)
{
    TRF_EDIT_ACTION(data, ctx, action);
    uint32_t slot = trf_node_slot(ctx, node);
    if (!slot) {
        return trf_fail_handle(ctx, "node");
    }
    if (!(weight >= 0 && weight <= 1)) {
        return trf_fail_argument(ctx, "a mask's weight must be from 0 to 1, not %g", weight);
    }
    if (!trf_binding_paint_mask(ctx, &data->mixer->rig, &data->binding, slot, weight)) {
        return trf_fail_memory(ctx);
    }
    data->layer = data->has_own_layer ? data->layer : 1;
    return TRF_OK;
}

trf_result trf_action_clear_mask(trf_context *ctx, trf_action action)
{
    TRF_EDIT_ACTION(data, ctx, action);
    trf_free(&ctx->allocator, data->binding.mask);
    data->binding.mask = NULL;
    data->layer = data->has_own_layer ? data->layer : 0;
    return TRF_OK;
}
