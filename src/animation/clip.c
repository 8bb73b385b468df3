#include "animation/clip.h"

#include <math.h>
#include <string.h>

static void destroy_clip(trf_context *ctx, void *resource)
{
    trf_clip_data *clip = resource;
    for (uint32_t i = 0; i < clip->tracks.count; i++) {
        trf_track_free(&ctx->allocator, &clip->tracks.items[i]);
    }
    for (uint32_t i = 0; i < clip->markers.count; i++) {
        trf_free(&ctx->allocator, clip->markers.items[i].name);
    }
    trf_free(&ctx->allocator, clip->tracks.items);
    trf_free(&ctx->allocator, clip->markers.items);
}

static bool insert_marker(const trf_allocator *allocator, trf_clip_data *clip, const char *name,
                          double time)
{
    trf_marker marker = {.time = time, .name = trf_strdup(allocator, name)};
    if (!marker.name || !TRF_ARRAY_PUSH(allocator, &clip->markers, marker)) {
        trf_free(allocator, marker.name);
        return false;
    }
    trf_marker *place = &clip->markers.items[clip->markers.count - 1];
    for (; place > clip->markers.items && place[-1].time > time; place--) {
        place[0] = place[-1];
    }
    *place = marker;
    return true;
}

static bool copy_clip(const trf_import *import, const void *source, void *copy)
{
    const trf_allocator *allocator = &import->to->allocator;
    const trf_clip_data *from = source;
    trf_clip_data *to = copy;
    to->duration = from->duration;
    to->last_key_time = from->last_key_time;
    to->has_own_duration = from->has_own_duration;
    to->additive = from->additive;
    bool copied = TRF_ARRAY_RESIZE(allocator, &to->tracks, from->tracks.count);
    for (uint32_t i = 0; copied && i < from->tracks.count; i++) {
        copied = trf_track_copy(allocator, &from->tracks.items[i], &to->tracks.items[i]);
    }
    for (uint32_t i = 0; copied && i < from->markers.count; i++) {
        const trf_marker *marker = &from->markers.items[i];
        copied = insert_marker(allocator, to, marker->name, marker->time);
    }
    return copied;
}

const trf_resource_type trf_clip_type = {
    .noun = "clip",
    .size = sizeof(trf_clip_data),
    .destroy = destroy_clip,
    .copy = copy_clip,
};

trf_result trf_clip_create(trf_context *ctx, const char *name, trf_clip *out_clip)
{
    TRF_CLEAR_OUTPUT(ctx, out_clip);
    trf_clip_data *clip = trf_resource_create(ctx, &trf_clip_type);
    if (!clip || !trf_replace_string(&ctx->allocator, &clip->resource.name, name)) {
        trf_resource_release(ctx, &trf_clip_type, trf_resource_id(clip));
        return trf_fail_memory(ctx);
    }
    out_clip->id = clip->resource.id;
    return TRF_OK;
}

trf_result trf_clip_clone(trf_context *ctx, trf_clip clip, trf_clip *out_clip)
{
    TRF_CLEAR_OUTPUT(ctx, out_clip);
    return trf_resource_clone(ctx, &trf_clip_type, clip.id, &out_clip->id);
}

trf_result trf_clip_retain(trf_context *ctx, trf_clip clip)
{
    return trf_resource_retain(ctx, &trf_clip_type, clip.id);
}

void trf_clip_release(trf_context *ctx, trf_clip clip)
{
    trf_resource_release(ctx, &trf_clip_type, clip.id);
}

bool trf_clip_is_valid(const trf_context *ctx, trf_clip clip)
{
    return trf_clip_find(ctx, clip) != NULL;
}

trf_result trf_clip_set_name(trf_context *ctx, trf_clip clip, const char *name)
{
    return trf_resource_set_name(ctx, &trf_clip_type, clip.id, name);
}

const char *trf_clip_get_name(const trf_context *ctx, trf_clip clip)
{
    return trf_resource_get_name(ctx, &trf_clip_type, clip.id);
}

trf_result trf_clip_set_duration(trf_context *ctx, trf_clip clip, double duration)
{
    trf_clip_data *data = trf_clip_require(ctx, clip);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!isfinite(duration)) {
        return trf_fail_argument(ctx, "the duration of a clip must be finite");
    }
    data->has_own_duration = duration >= 0;
    data->duration = data->has_own_duration ? duration : data->last_key_time;
    data->resource.version++;
    return TRF_OK;
}

double trf_clip_get_duration(const trf_context *ctx, trf_clip clip)
{
    const trf_clip_data *data = trf_clip_find(ctx, clip);
    return data ? data->duration : 0;
}

trf_result trf_clip_set_additive(trf_context *ctx, trf_clip clip, bool additive)
{
    trf_clip_data *data = trf_clip_require(ctx, clip);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    data->additive = additive;
    data->resource.version++;
    return TRF_OK;
}

bool trf_clip_is_additive(const trf_context *ctx, trf_clip clip)
{
    const trf_clip_data *data = trf_clip_find(ctx, clip);
    return data && data->additive;
}

trf_result trf_clip_add_track(trf_context *ctx, trf_clip clip, const trf_track_desc *desc)
{
    trf_clip_data *data = trf_clip_require(ctx, clip);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (data->action_count) {
        return trf_fail(ctx, TRF_ERROR_BUSY, "clip \"%s\" has an action: add tracks to a clone",
                        trf_clip_name(data));
    }
    if (!TRF_ARRAY_RESERVE(&ctx->allocator, &data->tracks, (uint64_t)data->tracks.count + 1)) {
        return trf_fail_memory(ctx);
    }
    trf_track *track = &data->tracks.items[data->tracks.count];
    TRF_TRY(trf_track_init(ctx, desc, data->tracks.count ? track - 1 : NULL, track));
    data->tracks.count++;
    data->last_key_time = fmax(data->last_key_time, track->desc.times[track->desc.key_count - 1]);
    if (!data->has_own_duration) {
        data->duration = data->last_key_time;
    }
    data->resource.version++;
    return TRF_OK;
}

uint32_t trf_clip_get_track_count(const trf_context *ctx, trf_clip clip)
{
    const trf_clip_data *data = trf_clip_find(ctx, clip);
    return data ? data->tracks.count : 0;
}

trf_result trf_clip_get_track(const trf_context *ctx, trf_clip clip, uint32_t index,
                              trf_track_desc *out_desc)
{
    const trf_clip_data *data = trf_clip_find(ctx, clip);
    if (!data || index >= data->tracks.count) {
        return data ? TRF_ERROR_INVALID_ARGUMENT : TRF_ERROR_INVALID_HANDLE;
    }
    trf_track_desc desc = data->tracks.items[index].desc;
    desc.node_name = desc.node_name ? desc.node_name : "";
    desc.morph_name = desc.morph_name ? desc.morph_name : "";
    return trf_desc_export(&desc, sizeof desc, out_desc);
}

trf_result trf_clip_sample_track(const trf_context *ctx, trf_clip clip, uint32_t index, double time,
                                 uint32_t capacity, float *out_values)
{
    const trf_clip_data *data = trf_clip_find(ctx, clip);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (index >= data->tracks.count || isnan(time) || !out_values ||
        capacity < data->tracks.items[index].width) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    trf_track_sample(&data->tracks.items[index], (trf_endings){0}, time, out_values);
    return TRF_OK;
}

trf_result trf_clip_add_marker(trf_context *ctx, trf_clip clip, const char *name, double time)
{
    trf_clip_data *data = trf_clip_require(ctx, clip);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!name || !isfinite(time) || time < 0) {
        return trf_fail_argument(ctx, "a marker needs a name and a finite time from 0 on");
    }
    if (!insert_marker(&ctx->allocator, data, name, time)) {
        return trf_fail_memory(ctx);
    }
    data->resource.version++;
    return TRF_OK;
}

uint32_t trf_clip_get_marker_count(const trf_context *ctx, trf_clip clip)
{
    const trf_clip_data *data = trf_clip_find(ctx, clip);
    return data ? data->markers.count : 0;
}

const char *trf_clip_get_marker_name(const trf_context *ctx, trf_clip clip, uint32_t index)
{
    const trf_clip_data *data = trf_clip_find(ctx, clip);
    return data && index < data->markers.count ? data->markers.items[index].name : "";
}

double trf_clip_get_marker_time(const trf_context *ctx, trf_clip clip, uint32_t index)
{
    const trf_clip_data *data = trf_clip_find(ctx, clip);
    return data && index < data->markers.count ? data->markers.items[index].time : 0;
}
