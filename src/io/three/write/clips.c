/* Clips. three.js keeps their `userData` as text and gives tracks none, so ours is a plain member.
 */
#include "animation/clip.h"
#include "io/output/tracks.h"
#include "io/three/write/writer.h"

#include <trefoil/geometry/morph.h>

#include <stdio.h>
#include <string.h>

#define MAX_NAME_LENGTH 200

enum {
    INTERPOLATE_DISCRETE = 2300,
    INTERPOLATE_LINEAR = 2301,
    INTERPOLATE_SMOOTH = 2302,
    ADDITIVE_BLEND_MODE = 2501,
};

typedef struct clip_job {
    three_writer *three;
    trf_node owner;
    trf_name_index names;
    trf_clip clip;
    trf_times times;
    trf_times value;
} clip_job;

static trf_track_desc track_of(const clip_job *job, uint32_t index)
{
    trf_track_desc track = trf_track_desc_default(TRF_TRACK_POSITION);
    trf_clip_get_track(job->three->ctx, job->clip, index, &track);
    return track;
}

static uint32_t next_target(const clip_job *job, const trf_track_desc *track, uint32_t slot)
{
    return trf_track_next_target(job->three->ctx->graph, &job->names, track, slot);
}

static bool can_stand_in_path(const char *name)
{
    return strlen(name) <= MAX_NAME_LENGTH && !name[strcspn(name, "[].:/\\\r\n")];
}

/* What a track's path calls its node, so that it plays on other models too; NULL for the uuid. */
static const char *name_target(const clip_job *job, const trf_track_desc *track, uint32_t slot)
{
    const trf_context *ctx = job->three->ctx;
    if (!slot) {
        return *track->node_name && can_stand_in_path(track->node_name) ? track->node_name : NULL;
    }
    trf_node node = trf_graph_handle(ctx->graph, slot);
    const char *name = trf_node_get_name(ctx, node);
    if (node.id == job->owner.id && !*track->node_name) {
        return "";
    }
    return *name && can_stand_in_path(name) && trf_node_find(ctx, job->owner, name).id == node.id
               ? name
               : NULL;
}

/* Its index in the node's geometry, or 0. */
static uint32_t find_morph_target(const clip_job *job, uint32_t slot, const char *name)
{
    const trf_context *ctx = job->three->ctx;
    trf_geometry geometry = trf_mesh_get_geometry(ctx, trf_graph_handle(ctx->graph, slot));
    uint32_t index;
    return trf_geometry_find_morph_target(ctx, geometry, name, &index) == TRF_OK ? index : 0;
}

static void emit_path(const clip_job *job, trf_emit *json, const trf_track_desc *track,
                      uint32_t slot)
{
    static const char *const properties[] = {
        [TRF_TRACK_POSITION] = "position", [TRF_TRACK_ROTATION] = "quaternion",
        [TRF_TRACK_SCALE] = "scale",       [TRF_TRACK_EULER] = "rotation",
        [TRF_TRACK_VISIBLE] = "visible",   [TRF_TRACK_MORPH_WEIGHTS] = "morphTargetInfluences",
        [TRF_TRACK_MATERIAL] = NULL,
    };
    bool is_material = track->kind == TRF_TRACK_MATERIAL;
    const trf_field *field = is_material ? trf_three_property_field(track->property) : NULL;
    char uuid[TRF_UUID_SIZE];
    trf_three_print_uuid(uuid, TRF_THREE_OBJECTS, job->three->numbers[slot]);
    char part[32] = "";
    if (is_material) {
        snprintf(part, sizeof part,
                 track->material_index == TRF_NO_INDEX ? ".material" : ".material[%u]",
                 track->material_index);
    }
    char index[MAX_NAME_LENGTH + 3] = "";
    if (*track->morph_name && can_stand_in_path(track->morph_name)) {
        snprintf(index, sizeof index, "[%s]", track->morph_name);
    } else if (*track->morph_name) {
        snprintf(index, sizeof index, "[%u]", find_morph_target(job, slot, track->morph_name));
    } else if (track->component != TRF_NO_INDEX && track->kind == TRF_TRACK_MORPH_WEIGHTS) {
        snprintf(index, sizeof index, "[%u]", track->component);
    } else if (track->component != TRF_NO_INDEX && (!field || field->type == TRF_FIELD_COLOR)) {
        snprintf(index, sizeof index, "[%c]", (is_material ? "rgb" : "xyz")[track->component]);
    }
    const char *name = name_target(job, track, slot);
    char path[3 * MAX_NAME_LENGTH];
    snprintf(path, sizeof path, "%s%s.%s%s", name ? name : uuid, part,
             field ? field->key : properties[track->kind], index);
    trf_emit_string(json, "name", path);
}

static const char *type_of(const trf_track_desc *track)
{
    if (track->kind == TRF_TRACK_VISIBLE || track->kind == TRF_TRACK_ROTATION) {
        return track->kind == TRF_TRACK_VISIBLE ? "bool" : "quaternion";
    }
    if (track->kind == TRF_TRACK_MORPH_WEIGHTS || trf_track_value_size(track) == 1) {
        return "number";
    }
    return track->kind == TRF_TRACK_MATERIAL ? "color" : "vector";
}

static void emit_keys(trf_emit *json, const trf_track_desc *track)
{
    trf_emit_floats(json, "times", track->times, track->key_count);
    trf_emit_array(json, "values");
    for (size_t i = 0; i < track->value_count; i++) {
        if (track->kind == TRF_TRACK_VISIBLE) {
            trf_emit_bool(json, NULL, track->values[i] != 0);
        } else {
            trf_emit_float(json, NULL, track->values[i]);
        }
    }
    trf_emit_end_array(json);
}

/* three.js cannot load glTF's splines, so it gets samples. */
static void emit_samples(clip_job *job, trf_emit *json, const trf_track_desc *track, uint32_t index)
{
    trf_context *ctx = job->three->ctx;
    uint32_t size = trf_track_value_size(track);
    job->times.count = 0;
    trf_track_add_sample_times(job->three->saving, track, &job->times);
    trf_times_sort(&job->times);
    if (!trf_saving_check_memory(job->three->saving,
                                 TRF_ARRAY_RESERVE(&ctx->allocator, &job->value, size))) {
        return;
    }
    trf_emit_floats(json, "times", job->times.items, job->times.count);
    trf_emit_array(json, "values");
    for (uint32_t key = 0; key < job->times.count; key++) {
        trf_clip_sample_track(ctx, job->clip, index, job->times.items[key], size, job->value.items);
        for (uint32_t i = 0; i < size; i++) {
            trf_emit_float(json, NULL, job->value.items[i]);
        }
    }
    trf_emit_end_array(json);
}

static void emit_track(clip_job *job, trf_emit *json, uint32_t index, uint32_t slot)
{
    trf_track_desc track = track_of(job, index);
    bool is_spline = track.interpolation == TRF_INTERPOLATION_CUBIC_SPLINE;
    trf_emit_object(json, NULL);
    emit_path(job, json, &track, slot);
    trf_emit_string(json, "type", type_of(&track));
    trf_emit_uint(json, "interpolation",
                  track.interpolation == TRF_INTERPOLATION_STEP     ? INTERPOLATE_DISCRETE
                  : track.interpolation == TRF_INTERPOLATION_SMOOTH ? INTERPOLATE_SMOOTH
                                                                    : INTERPOLATE_LINEAR);
    if (is_spline) {
        emit_samples(job, json, &track, index);
    } else {
        emit_keys(json, &track);
    }
    trf_emit_optional(json, TRF_OWN_KEY);
    trf_emit_name(json, "morphName", track.morph_name);
    if (!slot && *track.node_name) {
        trf_emit_string(json, "nodeName", track.node_name);
    } else if (!*track.node_name &&
               trf_graph_handle(job->three->ctx->graph, slot).id == job->owner.id) {
        trf_emit_string(json, "nodeName", "");
    }
    if (is_spline) {
        trf_emit_object(json, "cubicSpline");
        emit_keys(json, &track);
        trf_emit_end_object(json);
    }
    trf_emit_end_object(json);
    trf_emit_end_object(json);
}

static void emit_own(trf_emit *json, const trf_clip_data *clip)
{
    trf_emit_object(json, TRF_OWN_KEY);
    trf_emit_bool(json, "endsAtLastKey", !clip->has_own_duration);
    trf_emit_array(json, "markers");
    for (uint32_t i = 0; i < clip->markers.count; i++) {
        trf_emit_object(json, NULL);
        trf_emit_name(json, "name", clip->markers.items[i].name);
        trf_emit_double(json, "time", clip->markers.items[i].time);
        trf_emit_end_object(json);
    }
    trf_emit_end_array(json);
    trf_emit_end_object(json);
}

static void emit_clip(clip_job *job, trf_emit *json)
{
    const trf_clip_data *clip = trf_clip_find(job->three->ctx, job->clip);
    trf_emit_string(json, "name", trf_clip_name(clip));
    trf_emit_double(json, "duration", trf_clip_get_duration(job->three->ctx, job->clip));
    if (clip->additive) {
        trf_emit_uint(json, "blendMode", ADDITIVE_BLEND_MODE);
    }
    trf_emit_array(json, "tracks");
    for (uint32_t i = 0; i < clip->tracks.count; i++) {
        trf_track_desc track = track_of(job, i);
        uint32_t slot = next_target(job, &track, 0);
        do {
            emit_track(job, json, i, slot);
        } while (slot && (slot = next_target(job, &track, slot)));
    }
    trf_emit_end_array(json);
    trf_emit_name(json, "userData", clip->resource.extras);
    emit_own(json, clip);
}

/* Whether the clip's text would be the same for any owner with the same names, as a clone is. */
static bool goes_by_names(const clip_job *job)
{
    for (uint32_t i = 0; i < trf_clip_get_track_count(job->three->ctx, job->clip); i++) {
        trf_track_desc track = track_of(job, i);
        uint32_t slot = next_target(job, &track, 0);
        if (!name_target(job, &track, slot) || (slot && next_target(job, &track, slot))) {
            return false;
        }
    }
    return true;
}

void trf_three_emit_clips(three_writer *three, trf_emit *json, trf_node owner)
{
    trf_context *ctx = three->ctx;
    clip_job job = {.three = three, .owner = owner};
    trf_saving_check_memory(three->saving,
                            trf_name_index_build(ctx, &job.names, trf_node_slot(ctx, owner)));
    trf_emit_array(json, "animations");
    for (uint32_t i = 0; i < trf_node_get_clip_count(ctx, owner) && trf_saving_ok(three->saving);
         i++) {
        job.clip = trf_node_get_clip(ctx, owner, i);
        uint64_t key[] = {job.clip.id, goes_by_names(&job) ? 0 : owner.id};
        uint32_t number;
        trf_emit *entry =
            trf_three_begin_entry(three, TRF_THREE_ANIMATIONS, key, sizeof key, &number);
        if (entry) {
            emit_clip(&job, entry);
            trf_catalog_end(&three->catalogs[TRF_THREE_ANIMATIONS]);
        }
        trf_three_emit_uuid(json, NULL, TRF_THREE_ANIMATIONS, number);
    }
    trf_emit_end_array(json);
    trf_map_free(&ctx->allocator, &job.names.slots);
    trf_free(&ctx->allocator, job.times.items);
    trf_free(&ctx->allocator, job.value.items);
}
