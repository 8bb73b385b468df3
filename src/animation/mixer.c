/* The life of mixers, and finding their actions. */
#include "animation/mixer.h"

#include <math.h>
#include <string.h>

static void destroy_mixer(trf_context *ctx, void *resource)
{
    trf_mixer_data *mixer = resource;
    for (uint32_t i = 0; i < mixer->actions.count; i++) {
        trf_resource_drop(ctx, mixer->actions.items[i]);
    }
    trf_emitter_destroy(mixer->emitter);
    trf_rig_free(&ctx->allocator, &mixer->rig);
    trf_free(&ctx->allocator, mixer->actions.items);
    trf_free(&ctx->allocator, mixer->root_mover);
}

const trf_resource_type trf_mixer_type = {
    .noun = "mixer",
    .size = sizeof(trf_mixer_data),
    .destroy = destroy_mixer,
};

trf_result trf_mixer_create(trf_context *ctx, trf_node root, trf_mixer *out_mixer)
{
    TRF_CLEAR_OUTPUT(ctx, out_mixer);
    if (!trf_node_slot(ctx, root)) {
        return trf_fail_handle(ctx, "node");
    }
    trf_mixer_data *mixer = trf_resource_create(ctx, &trf_mixer_type);
    if (!mixer) {
        return trf_fail_memory(ctx);
    }
    mixer->root = root;
    mixer->time_scale = 1;
    out_mixer->id = mixer->resource.id;
    return TRF_OK;
}

void trf_mixer_destroy(trf_context *ctx, trf_mixer mixer)
{
    trf_resource_release(ctx, &trf_mixer_type, mixer.id);
}

bool trf_mixer_is_valid(const trf_context *ctx, trf_mixer mixer)
{
    return trf_mixer_find(ctx, mixer) != NULL;
}

trf_node trf_mixer_get_root(const trf_context *ctx, trf_mixer mixer)
{
    const trf_mixer_data *data = trf_mixer_find(ctx, mixer);
    return data ? data->root : TRF_NO_NODE;
}

trf_result trf_mixer_create_action(trf_context *ctx, trf_mixer mixer, trf_clip clip, trf_node root,
                                   trf_action *out_action)
{
    TRF_CLEAR_OUTPUT(ctx, out_action);
    trf_mixer_data *data = trf_mixer_require(ctx, mixer);
    trf_clip_data *clip_data = data ? trf_clip_require(ctx, clip) : NULL;
    if (!clip_data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    uint32_t slot = trf_node_slot(ctx, root.id ? root : data->root);
    if (!slot) {
        return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "the root to animate has been destroyed");
    }
    out_action->id = trf_resource_id(trf_action_create(ctx, data, clip_data, slot));
    return out_action->id ? TRF_OK : trf_fail_memory(ctx);
}

trf_result trf_mixer_get_action(trf_context *ctx, trf_mixer mixer, trf_clip clip,
                                trf_action *out_action)
{
    TRF_CLEAR_OUTPUT(ctx, out_action);
    const trf_mixer_data *data = trf_mixer_find(ctx, mixer);
    for (uint32_t i = 0; data && i < data->actions.count; i++) {
        const trf_action_data *action = data->actions.items[i];
        if (action->is_primary && action->clip->resource.id == clip.id) {
            out_action->id = action->resource.id;
            return TRF_OK;
        }
    }
    TRF_TRY(trf_mixer_create_action(ctx, mixer, clip, TRF_NO_NODE, out_action));
    trf_action_find(ctx, *out_action)->is_primary = true;
    return TRF_OK;
}

trf_result trf_mixer_find_action(trf_context *ctx, trf_mixer mixer, const char *clip_name,
                                 trf_action *out_action)
{
    TRF_CLEAR_OUTPUT(ctx, out_action);
    const trf_mixer_data *data = trf_mixer_require(ctx, mixer);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    for (uint32_t i = 0; clip_name && i < data->actions.count; i++) {
        const trf_action_data *action = data->actions.items[i];
        if (action->is_primary && strcmp(trf_clip_name(action->clip), clip_name) == 0) {
            out_action->id = action->resource.id;
            return TRF_OK;
        }
    }
    trf_clip clip;
    TRF_TRY(trf_node_find_clip(ctx, data->root, clip_name, &clip));
    return trf_mixer_get_action(ctx, mixer, clip, out_action);
}

trf_result trf_mixer_fade_to(trf_context *ctx, trf_mixer mixer, const char *clip_name,
                             double duration)
{
    trf_action action;
    TRF_TRY(trf_check_duration(ctx, duration));
    TRF_TRY(trf_mixer_find_action(ctx, mixer, clip_name, &action));
    return trf_action_take_over(ctx, action, duration);
}

trf_result trf_mixer_play(trf_context *ctx, trf_mixer mixer, const char *clip_name)
{
    return trf_mixer_fade_to(ctx, mixer, clip_name, 0);
}

trf_result trf_mixer_stop_all(trf_context *ctx, trf_mixer mixer)
{
    trf_mixer_data *data = trf_mixer_require(ctx, mixer);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    while (data->scheduled_count > 0) {
        trf_mixer_retire(ctx, data, data->scheduled_count - 1);
    }
    data->edited = true;
    return TRF_OK;
}

uint32_t trf_mixer_get_scheduled_count(const trf_context *ctx, trf_mixer mixer)
{
    const trf_mixer_data *data = trf_mixer_find(ctx, mixer);
    return data ? data->scheduled_count : 0;
}

trf_action trf_mixer_get_scheduled(const trf_context *ctx, trf_mixer mixer, uint32_t index)
{
    const trf_mixer_data *data = trf_mixer_find(ctx, mixer);
    bool exists = data && index < data->scheduled_count;
    return (trf_action){exists ? data->actions.items[index]->resource.id : 0};
}

double trf_mixer_get_time(const trf_context *ctx, trf_mixer mixer)
{
    const trf_mixer_data *data = trf_mixer_find(ctx, mixer);
    return data ? data->time : 0;
}

trf_result trf_mixer_set_time_scale(trf_context *ctx, trf_mixer mixer, double scale)
{
    trf_mixer_data *data = trf_mixer_require(ctx, mixer);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!isfinite(scale)) {
        return trf_fail_argument(ctx, "a mixer's time scale must be finite");
    }
    data->time_scale = scale;
    return TRF_OK;
}

double trf_mixer_get_time_scale(const trf_context *ctx, trf_mixer mixer)
{
    const trf_mixer_data *data = trf_mixer_find(ctx, mixer);
    return data ? data->time_scale : 0;
}
