/*
 * Clips. glTF has one channel for each node and property, so tracks of single components, of angles
 * or of smooth splines are sampled together into one. Any other keeps its keys as they are.
 */
#include "animation/clip.h"
#include "io/gltf/write/writer.h"
#include "io/output/tracks.h"

#include <trefoil/geometry/morph.h>

#include <stdlib.h>
#include <string.h>

#define DURATION_SLACK 1e-4

/* A track, on one of the nodes that it drives. */
typedef struct drive {
    uint32_t node; /* its index in the file */
    uint32_t path; /* a trf_track_kind, with angles counted as a rotation */
    uint32_t track;
    uint32_t slot;
} drive;

typedef struct clip_job {
    gltf_writer *gltf;
    trf_name_index names;
    trf_clip clip;
    TRF_ARRAY(drive) drives;
    trf_times times;
} clip_job;

static trf_track_desc track_of(const trf_context *ctx, trf_clip clip, uint32_t index)
{
    trf_track_desc track = trf_track_desc_default(TRF_TRACK_POSITION);
    trf_clip_get_track(ctx, clip, index, &track);
    return track;
}

bool trf_gltf_root_is_animated(const gltf_writer *gltf)
{
    trf_node root = gltf->saving->root;
    const char *name = trf_node_get_name(gltf->ctx, root);
    uint32_t source_index = trf_node_get_source_index(gltf->ctx, root);
    for (uint32_t i = 0; i < trf_node_get_clip_count(gltf->ctx, root); i++) {
        trf_clip clip = trf_node_get_clip(gltf->ctx, root, i);
        for (uint32_t index = 0; index < trf_clip_get_track_count(gltf->ctx, clip); index++) {
            trf_track_desc track = track_of(gltf->ctx, clip, index);
            bool is_anyones = track.source_index == TRF_NO_INDEX;
            if (*track.node_name ? strcmp(track.node_name, name) == 0
                                 : is_anyones || track.source_index == source_index) {
                return true;
            }
        }
    }
    return false;
}

static uint32_t width_of(const clip_job *job, const drive *first)
{
    const trf_mesh_data *mesh = job->gltf->ctx->graph->records.items[first->slot].component;
    return first->path == TRF_TRACK_MORPH_WEIGHTS ? mesh->geometry->morph_targets.count
           : first->path == TRF_TRACK_ROTATION    ? 4
                                                  : 3;
}

static int compare_drives(const void *first, const void *second)
{
    const drive *a = first;
    const drive *b = second;
    return a->node != b->node   ? (a->node > b->node) - (a->node < b->node)
           : a->path != b->path ? (a->path > b->path) - (a->path < b->path)
                                : (a->track > b->track) - (a->track < b->track);
}

static void list_drives(clip_job *job, uint32_t index)
{
    gltf_writer *gltf = job->gltf;
    trf_track_desc track = track_of(gltf->ctx, job->clip, index);
    if (track.kind == TRF_TRACK_VISIBLE || track.kind == TRF_TRACK_MATERIAL) {
        trf_saving_lose(gltf->saving, true, "tracks of visibility and of materials");
        return;
    }
    uint32_t slot = trf_track_next_target(gltf->ctx->graph, &job->names, &track, 0);
    trf_saving_lose(gltf->saving, !slot, "tracks whose nodes are not among those saved");
    for (; slot; slot = trf_track_next_target(gltf->ctx->graph, &job->names, &track, slot)) {
        drive found = {gltf->indices[slot] - 1,
                       track.kind == TRF_TRACK_EULER ? TRF_TRACK_ROTATION : track.kind, index,
                       slot};
        if (track.kind != TRF_TRACK_MORPH_WEIGHTS ||
            (gltf->has_mesh[slot] && width_of(job, &found))) {
            trf_saving_check_memory(gltf->saving,
                                    TRF_ARRAY_PUSH(&gltf->ctx->allocator, &job->drives, found));
        }
    }
}

static bool fits_as_it_is(const trf_track_desc *track, uint32_t width)
{
    bool fits = track->component == TRF_NO_INDEX && !*track->morph_name &&
                track->interpolation != TRF_INTERPOLATION_SMOOTH && track->times[0] >= 0 &&
                trf_track_value_size(track) == width &&
                (track->key_count > 1 || track->interpolation != TRF_INTERPOLATION_CUBIC_SPLINE);
    for (uint32_t i = 1; fits && i < track->key_count; i++) {
        fits = track->times[i] > track->times[i - 1];
    }
    return fits;
}

/* One value of a channel, as the node has it now. Angles stand in for a rotation. */
static void read_rest(const clip_job *job, const drive *first, bool in_angles, float *value)
{
    const trf_context *ctx = job->gltf->ctx;
    trf_node node = trf_graph_handle(ctx->graph, first->slot);
    trf_transform parts = trf_node_get_transform(ctx, node);
    trf_euler angles = trf_node_get_euler(ctx, node);
    uint32_t width = width_of(job, first);
    if (first->path == TRF_TRACK_MORPH_WEIGHTS) {
        for (uint32_t i = 0; i < width; i++) {
            value[i] = trf_mesh_get_morph_weight(ctx, node, i);
        }
        return;
    }
    const void *rest = in_angles ? (const void *)&(float[]){angles.x, angles.y, angles.z, 0}
                       : first->path == TRF_TRACK_ROTATION ? (const void *)&parts.rotation
                       : first->path == TRF_TRACK_SCALE    ? &parts.scale
                                                           : &parts.position;
    memcpy(value, rest, width * sizeof *value);
}

/* Lays one track over the values of a channel. `spare` has room for one of its own. */
static void overlay(const clip_job *job, const drive *each, float *values, float *spare)
{
    const trf_context *ctx = job->gltf->ctx;
    trf_track_desc track = track_of(ctx, job->clip, each->track);
    uint32_t width = width_of(job, each);
    uint32_t size = trf_track_value_size(&track);
    uint32_t first = track.component == TRF_NO_INDEX ? 0 : track.component;
    trf_geometry geometry = trf_mesh_get_geometry(ctx, trf_graph_handle(ctx->graph, each->slot));
    if (*track.morph_name &&
        trf_geometry_find_morph_target(ctx, geometry, track.morph_name, &first) != TRF_OK) {
        return;
    }
    for (size_t key = 0; key < job->times.count && first < width; key++) {
        trf_clip_sample_track(ctx, job->clip, each->track, job->times.items[key], size, spare);
        memcpy(values + key * width + first, spare, TRF_MIN(size, width - first) * sizeof *spare);
    }
}

static void turn_angles(const clip_job *job, const drive *first, float *values)
{
    const trf_context *ctx = job->gltf->ctx;
    trf_euler_order order =
        trf_node_get_euler(ctx, trf_graph_handle(ctx->graph, first->slot)).order;
    for (float *value = values; value < values + (size_t)job->times.count * 4; value += 4) {
        trf_quat rotation =
            trf_quat_from_euler(trf_euler_make(value[0], value[1], value[2], order));
        memcpy(value, &rotation, sizeof rotation);
    }
}

/* A linear track that does what `count` drives do together, in the job's scratch arrays. */
static trf_track_desc sample(clip_job *job, const drive *first, uint32_t count)
{
    gltf_writer *gltf = job->gltf;
    uint32_t width = width_of(job, first);
    uint32_t widest = 0;
    job->times.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        trf_track_desc track = track_of(gltf->ctx, job->clip, first[i].track);
        trf_track_add_sample_times(gltf->saving, &track, &job->times);
        widest = TRF_MAX(widest, trf_track_value_size(&track));
    }
    for (uint32_t i = 0; i < job->times.count; i++) {
        job->times.items[i] = trf_max(job->times.items[i], 0);
    }
    trf_times_sort(&job->times);
    size_t value_count = (size_t)job->times.count * width;
    float *values = trf_gltf_reserve_floats(gltf, (uint64_t)value_count + widest);
    trf_track_kind last_kind = track_of(gltf->ctx, job->clip, first[count - 1].track).kind;
    for (size_t at = 0; values && at < value_count; at += width) {
        read_rest(job, first, last_kind == TRF_TRACK_EULER, values + at);
    }
    for (uint32_t i = 0; values && i < count; i++) {
        if (track_of(gltf->ctx, job->clip, first[i].track).kind == last_kind) {
            overlay(job, first + i, values, values + value_count);
        }
    }
    if (values && last_kind == TRF_TRACK_EULER) {
        turn_angles(job, first, values);
    }
    return (trf_track_desc){.key_count = job->times.count,
                            .value_count = value_count,
                            .times = job->times.items,
                            .values = values};
}

/* A spline's slopes stay as they are, and so do its keys unless they are far off. */
static const float *normalise(gltf_writer *gltf, const trf_track_desc *track)
{
    const float slack = 1e-3F;
    bool is_spline = track->interpolation == TRF_INTERPOLATION_CUBIC_SPLINE;
    float *values = trf_gltf_reserve_floats(gltf, track->value_count);
    for (size_t i = 0; values && i < track->value_count / 4; i++) {
        trf_quat rotation;
        memcpy(&rotation, track->values + 4 * i, sizeof rotation);
        if ((!is_spline || i % 3 == 1) && fabsf(trf_quat_dot(rotation, rotation) - 1) > slack) {
            rotation = trf_quat_normalize(rotation);
        }
        memcpy(values + 4 * i, &rotation, sizeof rotation);
    }
    return values;
}

static void emit_sampler(clip_job *job, trf_emit *json, const drive *first, uint32_t count)
{
    static const char *const interpolations[] = {[TRF_INTERPOLATION_LINEAR] = "LINEAR",
                                                 [TRF_INTERPOLATION_STEP] = "STEP",
                                                 [TRF_INTERPOLATION_CUBIC_SPLINE] = "CUBICSPLINE"};
    gltf_writer *gltf = job->gltf;
    trf_track_desc track = track_of(gltf->ctx, job->clip, first->track);
    bool is_shared = count == 1 && fits_as_it_is(&track, width_of(job, first));
    track = is_shared ? track : sample(job, first, count);
    uint32_t width = first->path == TRF_TRACK_MORPH_WEIGHTS ? 1 : width_of(job, first);
    gltf_layout times = {track.key_count, 1, GLTF_OUT_FLOAT, GLTF_OUT_NO_TARGET, true};
    gltf_layout values = {(uint32_t)(track.value_count / width), width, GLTF_OUT_FLOAT,
                          GLTF_OUT_NO_TARGET, false};
    uint32_t input;
    uint32_t output;
    if (trf_gltf_needs_accessor(
            gltf, (gltf_accessor_key){is_shared ? track.times : NULL, {times.count}}, &input)) {
        trf_gltf_add_accessor(gltf, times, track.times);
    }
    if (trf_gltf_needs_accessor(
            gltf, (gltf_accessor_key){is_shared ? track.values : NULL, {values.count, width}},
            &output)) {
        bool turns = is_shared && first->path == TRF_TRACK_ROTATION;
        trf_gltf_add_accessor(gltf, values, turns ? normalise(gltf, &track) : track.values);
    }
    trf_emit_object(json, NULL);
    trf_emit_uint(json, "input", input);
    trf_emit_uint(json, "output", output);
    trf_emit_string(json, "interpolation", interpolations[track.interpolation]);
    trf_emit_end_object(json);
}

static void emit_channel(trf_emit *json, const drive *first, uint32_t sampler)
{
    static const char *const paths[] = {[TRF_TRACK_POSITION] = "translation",
                                        [TRF_TRACK_ROTATION] = "rotation",
                                        [TRF_TRACK_SCALE] = "scale",
                                        [TRF_TRACK_MORPH_WEIGHTS] = "weights"};
    trf_emit_object(json, NULL);
    trf_emit_uint(json, "sampler", sampler);
    trf_emit_object(json, "target");
    trf_emit_uint(json, "node", first->node);
    trf_emit_string(json, "path", paths[first->path]);
    trf_emit_end_object(json);
    trf_emit_end_object(json);
}

/* How many drives, from `first` on, belong to one channel. */
static uint32_t channel_length(const clip_job *job, uint32_t first)
{
    const drive *drives = job->drives.items;
    uint32_t end = first + 1;
    while (end < job->drives.count && drives[end].node == drives[first].node &&
           drives[end].path == drives[first].path) {
        end++;
    }
    return end - first;
}

static void emit_channels(clip_job *job, trf_emit *json)
{
    qsort(job->drives.items, job->drives.count, sizeof(drive), compare_drives);
    trf_emit_array(json, "samplers");
    for (uint32_t i = 0; i < job->drives.count; i += channel_length(job, i)) {
        emit_sampler(job, json, &job->drives.items[i], channel_length(job, i));
    }
    trf_emit_end_array(json);
    trf_emit_array(json, "channels");
    for (uint32_t i = 0, sampler = 0; i < job->drives.count; i += channel_length(job, i)) {
        emit_channel(json, &job->drives.items[i], sampler++);
    }
    trf_emit_end_array(json);
}

static void add_clip(clip_job *job)
{
    gltf_writer *gltf = job->gltf;
    const trf_clip_data *clip = trf_clip_find(gltf->ctx, job->clip);
    job->drives.count = 0;
    for (uint32_t i = 0; i < clip->tracks.count && !clip->additive; i++) {
        list_drives(job, i);
    }
    trf_saving_lose(gltf->saving, job->drives.count == 0, "additive and empty clips");
    if (job->drives.count == 0) {
        return;
    }
    trf_saving_lose(gltf->saving, clip->markers.count > 0, "markers");
    trf_saving_lose(gltf->saving,
                    fabs(trf_clip_get_duration(gltf->ctx, job->clip) - clip->last_key_time) >
                        DURATION_SLACK,
                    "durations that differ from a clip's last key");
    trf_emit *json = trf_catalog_begin(&gltf->catalogs[GLTF_OUT_ANIMATIONS]);
    trf_emit_name(json, "name", clip->resource.name);
    emit_channels(job, json);
    trf_gltf_emit_extras(json, clip->resource.extras);
    trf_catalog_end(&gltf->catalogs[GLTF_OUT_ANIMATIONS]);
}

void trf_gltf_add_animations(gltf_writer *gltf)
{
    trf_context *ctx = gltf->ctx;
    clip_job job = {.gltf = gltf};
    for (uint32_t slot = gltf->root; slot && trf_saving_ok(gltf->saving);
         slot = trf_graph_next(ctx->graph, gltf->root, slot)) {
        trf_node owner = trf_graph_handle(ctx->graph, slot);
        uint32_t count = trf_node_get_clip_count(ctx, owner);
        trf_saving_check_memory(gltf->saving,
                                !count || trf_name_index_build(ctx, &job.names, slot));
        for (uint32_t i = 0; i < count && trf_saving_ok(gltf->saving); i++) {
            job.clip = trf_node_get_clip(ctx, owner, i);
            add_clip(&job);
        }
    }
    trf_map_free(&ctx->allocator, &job.names.slots);
    trf_free(&ctx->allocator, job.drives.items);
    trf_free(&ctx->allocator, job.times.items);
}
