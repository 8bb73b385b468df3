/* A mixer's events. Any handler may destroy anything, so only handles are kept across them. */
#include "animation/mixer.h"

#include "base/events.h"

enum {
    MAX_MARKER_PASSES = 16
};

/* The events of one action in one update. */
typedef struct report {
    trf_context *ctx;
    const trf_clip_data *clip; /* held */
    trf_sweep sweep;
    trf_mixer_event payload;
} report;

static void raise_event(const report *news, const char *name, const char *marker)
{
    const trf_action_data *action = trf_action_find(news->ctx, news->payload.action);
    if (action) {
        trf_mixer_event payload = news->payload;
        payload.marker = marker;
        trf_emitter_trigger(action->mixer->emitter, name, &payload);
    }
}

/*
 * A pass includes its start and not its end, which the next one starts from. The exception is an
 * end of the clip from which nothing goes on.
 */
static void raise_markers_of_pass(const report *news, uint32_t pass)
{
    const trf_sweep *sweep = &news->sweep;
    double start;
    double end;
    trf_sweep_get_pass(sweep, news->clip->duration, pass, &start, &end);
    bool includes_end = pass == sweep->wraps ? sweep->finished : !sweep->ping_pong;
    uint32_t count = news->clip->markers.count;
    for (uint32_t i = 0; i < count; i++) {
        trf_marker marker = news->clip->markers.items[start <= end ? i : count - 1 - i];
        bool within = marker.time >= TRF_MIN(start, end) && marker.time <= TRF_MAX(start, end);
        if (within && (includes_end || marker.time != end)) {
            raise_event(news, TRF_EVENT_MARKER, marker.name);
        }
    }
}

static void raise_events_of(trf_context *ctx, trf_action_data *action)
{
    trf_clip_data *clip = trf_resource_hold(action->clip);
    trf_sweep sweep = action->sweep;
    report news = {.ctx = ctx, .clip = clip, .sweep = sweep};
    news.payload = (trf_mixer_event){
        .struct_size = sizeof news.payload,
        .direction = sweep.direction,
        .action = {action->resource.id},
        .clip = {clip->resource.id},
        .weight = sweep.weight,
        .loop_delta = sweep.wraps * sweep.direction,
    };
    bool passes_markers = sweep.weight > 0 && !sweep.jumped;
    for (uint32_t i = 0; passes_markers && i <= sweep.wraps && i < MAX_MARKER_PASSES; i++) {
        raise_markers_of_pass(&news, i);
    }
    if (sweep.finished || sweep.wraps > 0) {
        raise_event(&news, sweep.finished ? TRF_EVENT_FINISHED : TRF_EVENT_LOOP, "");
    }
    trf_resource_drop(ctx, clip);
}

void trf_mixer_raise_events(trf_context *ctx, trf_mixer mixer)
{
    trf_mixer_data *data = trf_mixer_find(ctx, mixer);
    data->has_events = false;
    for (uint32_t next = 0; data && next < data->actions.count;) {
        trf_action_data *action = data->actions.items[next++];
        if (action->has_events) {
            action->has_events = false;
            raise_events_of(ctx, action);
            data = trf_mixer_find(ctx, mixer);
            next = data && data->edited ? 0 : next; // editing may have reordered the actions
        }
    }
}

static trf_result add_handler(trf_context *ctx, trf_mixer mixer, trf_listen_function *add,
                              const char *name, trf_event_handler *handler, void *user)
{
    trf_mixer_data *data = trf_mixer_require(ctx, mixer);
    return data ? trf_listen(ctx, &data->emitter, mixer.id, add, name, handler, user)
                : TRF_ERROR_INVALID_HANDLE;
}

trf_result trf_mixer_on(trf_context *ctx, trf_mixer mixer, const char *name,
                        trf_event_handler *handler, void *user)
{
    return add_handler(ctx, mixer, trf_emitter_on, name, handler, user);
}

trf_result trf_mixer_once(trf_context *ctx, trf_mixer mixer, const char *name,
                          trf_event_handler *handler, void *user)
{
    return add_handler(ctx, mixer, trf_emitter_once, name, handler, user);
}

void trf_mixer_off(trf_context *ctx, trf_mixer mixer, const char *name, trf_event_handler *handler,
                   void *user)
{
    const trf_mixer_data *data = trf_mixer_find(ctx, mixer);
    if (data) {
        trf_emitter_off(data->emitter, name, handler, user);
    }
}
