/*
 * An update, of one mixer or of many. Advancing and posing touch only a mixer's own data and its
 * joints' rows, so they can run on any thread. All else happens before or after, on the caller's.
 */
#include "animation/mixer.h"
#include "base/prefetch.h"

#include <math.h>
#include <stdatomic.h>

enum {
    MIXERS_PER_TASK = 32,
    LOOK_AHEAD = 8, /* mixers, in the passes that do little for each */
};

typedef struct update_job {
    trf_context *ctx;
    const trf_mixer *mixers;
    uint32_t count;
    double seconds;
    bool seeks;       /* it starts from time 0, and passes through nothing */
    bool rows_ascend; /* each mixer's rows come after those of the mixers before it */
    _Atomic uint32_t marked_rows;
} update_job;

/* Reads nothing of the mixer, and so does not wait for it. */
TRF_PREFETCHER prefetch_mixer(const update_job *job, uint32_t index)
{
    const trf_context *ctx = job->ctx;
    uint32_t slot =
        index < job->count ? trf_pool_find(&ctx->resource_pool, job->mixers[index].id) : 0;
    if (slot) {
        trf_prefetch(ctx->resources.items[slot],
                     offsetof(trf_mixer_data, rig.scratch) + TRF_CACHE_LINE);
    }
}

static trf_result check_mixer(const update_job *job, uint32_t index)
{
    const trf_mixer_data *mixer = trf_mixer_require(job->ctx, job->mixers[index]);
    if (!mixer) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!isfinite(mixer->time + job->seconds * mixer->time_scale)) {
        return trf_fail_argument(job->ctx, "a mixer cannot advance by %g s", job->seconds);
    }
    for (uint32_t i = 0; mixer->updating && i < index; i++) {
        if (job->mixers[i].id == job->mixers[index].id) {
            return trf_fail_argument(job->ctx, "mixers %u and %u of the update are the same", i,
                                     index);
        }
    }
    if (mixer->updating) {
        return trf_fail(job->ctx, TRF_ERROR_BUSY, "a mixer cannot be updated during its update");
    }
    return TRF_OK;
}

static void locate(trf_context *ctx, trf_mixer_data *mixer)
{
    trf_rig_refresh(ctx, &mixer->rig);
    if (mixer->scheduled_count && mixer->rig.first_row) {
        trf_rows *rows = &ctx->graph->rows;
        rows->first_moved = TRF_MIN(rows->first_moved, mixer->rig.first_row);
    }
    if (mixer->root_mover) {
        trf_root_mover_locate(ctx, mixer);
    }
}

/* Sets `updating` on all the mixers, or on none. */
static trf_result begin(update_job *job)
{
    uint32_t last_row = 0;
    job->rows_ascend = true;
    for (uint32_t i = 0; i < job->count; i++) {
        prefetch_mixer(job, i + LOOK_AHEAD);
        trf_result result = check_mixer(job, i);
        if (result != TRF_OK) {
            while (i-- > 0) {
                trf_mixer_find(job->ctx, job->mixers[i])->updating = false;
            }
            return result;
        }
        trf_mixer_data *mixer = trf_mixer_find(job->ctx, job->mixers[i]);
        mixer->updating = true;
        trf_rig_drop_binder(&job->ctx->allocator, &mixer->rig);
        locate(job->ctx, mixer);
        job->rows_ascend &= !mixer->rig.first_row || mixer->rig.first_row > last_row;
        last_row = TRF_MAX(last_row, mixer->rig.last_row);
    }
    return TRF_OK;
}

static void rewind_times(trf_mixer_data *mixer)
{
    mixer->time = 0;
    for (uint32_t i = 0; i < mixer->actions.count; i++) {
        mixer->actions.items[i]->time = 0;
        mixer->actions.items[i]->repetition = -1;
    }
}

static uint32_t advance_and_pose(const update_job *job, trf_mixer_data *mixer)
{
    if (job->seeks) {
        rewind_times(mixer);
    }
    double elapsed = job->seconds * mixer->time_scale;
    mixer->time += elapsed;
    for (uint32_t i = 0; i < mixer->scheduled_count; i++) {
        trf_action_data *action = mixer->actions.items[i];
        trf_sweep *sweep = &action->sweep;
        trf_action_advance(action, mixer->time, elapsed);
        sweep->jumped |= job->seeks;
        action->has_events = mixer->emitter && sweep->direction &&
                             (sweep->wraps > 0 || sweep->finished || action->clip->markers.count);
        mixer->has_events |= action->has_events;
        mixer->has_leavers |= action->role == TRF_ROLE_LEAVING && !action->enabled;
    }
    if (mixer->root_mover) {
        trf_root_mover_measure(mixer);
    }
    return trf_mixer_pose(job->ctx->graph, mixer);
}

/*
 * A crowd does not fit the cache, and a mixer's data is a chain of pointers. So each link is asked
 * for one turn before the next: the mixer, its list of actions, the actions, and then their
 * cursors and joints.
 */
TRF_PREFETCHER prefetch_ahead(const update_job *job, uint32_t index, uint32_t end)
{
    prefetch_mixer(job, index + 4);
    if (end - index <= 3) {
        return;
    }
    const trf_mixer_data *next = trf_mixer_find(job->ctx, job->mixers[index + 1]);
    const trf_mixer_data *second = trf_mixer_find(job->ctx, job->mixers[index + 2]);
    __builtin_prefetch(trf_mixer_find(job->ctx, job->mixers[index + 3])->actions.items);
    for (uint32_t i = 0; i < second->scheduled_count; i++) {
        trf_prefetch(second->actions.items[i], offsetof(trf_action_data, fade));
    }
    for (uint32_t i = 0; i < next->scheduled_count; i++) {
        __builtin_prefetch(next->actions.items[i]->binding.cursors);
    }
    trf_prefetch(next->rig.joints.items, next->rig.joints.count * sizeof(trf_joint));
}

static void pose_range(update_job *job, uint32_t first, uint32_t end)
{
    uint32_t marked_rows = 0;
    for (uint32_t i = first; i < end; i++) {
        prefetch_ahead(job, i, end);
        marked_rows += advance_and_pose(job, trf_mixer_find(job->ctx, job->mixers[i]));
    }
    job->marked_rows += marked_rows;
}

static void pose_task(void *context, uint32_t task)
{
    update_job *job = context;
    uint32_t first = task * MIXERS_PER_TASK;
    pose_range(job, first, first + TRF_MIN(job->count - first, MIXERS_PER_TASK));
}

/* Where two mixers drive one node the later must win, so they cannot run side by side. */
static bool claim_all_rows(const update_job *job)
{
    for (uint32_t i = 0; i < job->count; i++) {
        if (!trf_rig_claim_rows(job->ctx->graph, &trf_mixer_find(job->ctx, job->mixers[i])->rig)) {
            return false;
        }
    }
    return true;
}

static void pose_all(update_job *job)
{
    trf_context *ctx = job->ctx;
    if (ctx->scheduler.run && job->count > MIXERS_PER_TASK &&
        (job->rows_ascend || claim_all_rows(job))) {
        trf_run_tasks(&ctx->scheduler, pose_task, job, (job->count - 1) / MIXERS_PER_TASK + 1);
    } else {
        pose_range(job, 0, job->count);
    }
    if (job->marked_rows) {
        ctx->graph->rows.moved_count += job->marked_rows;
    }
}

static void complete_pose(trf_context *ctx, trf_mixer_data *mixer)
{
    trf_rig_write_properties(ctx, &mixer->rig);
    for (uint32_t i = mixer->has_leavers ? mixer->scheduled_count : 0; i-- > 0;) {
        const trf_action_data *action = mixer->actions.items[i];
        if (action->role == TRF_ROLE_LEAVING && !action->enabled) {
            trf_mixer_retire(ctx, mixer, i);
        }
    }
    mixer->has_leavers = false;
    mixer->edited = false;
}

/* Handlers may have destroyed any mixer by now. */
static void end(trf_context *ctx, trf_mixer handle)
{
    trf_mixer_data *mixer = trf_mixer_find(ctx, handle);
    if (mixer && mixer->has_events) {
        trf_mixer_raise_events(ctx, handle);
        mixer = trf_mixer_find(ctx, handle);
    }
    if (!mixer) {
        return;
    }
    // Else a clip that a `finished` handler restarts would show the rest pose for one frame.
    if (mixer->edited) {
        locate(ctx, mixer);
        ctx->graph->rows.moved_count += trf_mixer_pose(ctx->graph, mixer);
        trf_rig_write_properties(ctx, &mixer->rig);
    }
    mixer->updating = false;
}

static trf_result update(update_job job)
{
    if (!job.ctx || (job.count && !job.mixers)) {
        return trf_fail_argument(job.ctx, "the array of mixers is NULL");
    }
    TRF_TRY(begin(&job));
    pose_all(&job);
    for (uint32_t i = 0; i < job.count; i++) {
        prefetch_mixer(&job, i + LOOK_AHEAD);
        complete_pose(job.ctx, trf_mixer_find(job.ctx, job.mixers[i]));
    }
    for (uint32_t i = 0; i < job.count; i++) {
        end(job.ctx, job.mixers[i]);
    }
    return TRF_OK;
}

trf_result trf_mixers_update(trf_context *ctx, uint32_t count, const trf_mixer *mixers,
                             double seconds)
{
    return update((update_job){.ctx = ctx, .mixers = mixers, .count = count, .seconds = seconds});
}

trf_result trf_mixer_update(trf_context *ctx, trf_mixer mixer, double seconds)
{
    return trf_mixers_update(ctx, 1, &mixer, seconds);
}

trf_result trf_mixer_set_time(trf_context *ctx, trf_mixer mixer, double seconds)
{
    return update(
        (update_job){.ctx = ctx, .mixers = &mixer, .count = 1, .seconds = seconds, .seeks = true});
}
