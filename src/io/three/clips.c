/* Animation clips. Those that Trefoil saved stay with their owners; all others hang on the root. */
#include "io/three/fields.h"
#include "io/three/own.h"
#include "io/three/track_target.h"

#include <math.h>
#include <string.h>

#define FIRST_INTERPOLATION 2300
#define ADDITIVE_BLEND_MODE 2501

typedef TRF_ARRAY(float) float_array;

/* The arrays serve one track after another. */
typedef struct clip_reader {
    trf_three *three;
    trf_node root;
    float_array times;
    float_array values;
    TRF_ARRAY(char) name;
} clip_reader;

static void append_number(clip_reader *clips, trf_json value, float_array *numbers)
{
    float number = trf_json_type_of(value) == TRF_JSON_BOOLEAN
                       ? (float)trf_json_bool(value, NULL, false)
                       : trf_json_float(value, NULL, 0);
    if (!TRF_ARRAY_PUSH(&clips->three->ctx->allocator, numbers, number)) {
        trf_reader_fail_memory(clips->three->reader);
    }
}

static void append_numbers(clip_reader *clips, trf_json array, float_array *numbers)
{
    for (uint32_t i = 0; i < trf_json_count(array) && trf_three_ok(clips->three); i++) {
        append_number(clips, trf_json_at(array, i), numbers);
    }
}

/* Keys are two flat arrays, or in older files an array of {time, value}. */
static void read_keys(clip_reader *clips, trf_json track)
{
    clips->times.count = clips->values.count = 0;
    if (trf_json_has(track, "times")) {
        append_numbers(clips, trf_json_array(track, "times"), &clips->times);
        append_numbers(clips, trf_json_array(track, "values"), &clips->values);
        return;
    }
    trf_json keys = trf_json_array(track, "keys");
    for (uint32_t i = 0; i < trf_json_count(keys) && trf_three_ok(clips->three); i++) {
        trf_json key = trf_json_at(keys, i);
        trf_json value = trf_json_get(key, "value");
        if (trf_json_type_of(value) == TRF_JSON_ARRAY) {
            append_numbers(clips, value, &clips->values);
        } else if (trf_json_exists(value)) {
            append_number(clips, value, &clips->values);
        } else {
            continue;
        }
        append_number(clips, trf_json_require(key, "time"), &clips->times);
    }
}

static trf_interpolation read_interpolation(trf_three *three, trf_json track)
{
    enum {
        DISCRETE,
        LINEAR,
        SMOOTH,
        BEZIER
    };
    static const char *const names[] = {"InterpolateDiscrete", "InterpolateLinear",
                                        "InterpolateSmooth", "InterpolateBezier", NULL};
    if (trf_json_equals(track, "type", "bool") || trf_json_equals(track, "type", "boolean")) {
        return TRF_INTERPOLATION_STEP;
    }
    uint32_t chosen = trf_three_constant(trf_json_get(track, "interpolation"), names,
                                         FIRST_INTERPOLATION, LINEAR);
    if (chosen == BEZIER && trf_json_has(track, "settings")) {
        trf_reader_warn(three->reader, NULL, "Bezier tracks are not supported, and play as linear");
    }
    return chosen == DISCRETE ? TRF_INTERPOLATION_STEP
           : chosen == SMOOTH ? TRF_INTERPOLATION_SMOOTH
                              : TRF_INTERPOLATION_LINEAR;
}

/* Old files count time in frames. */
static double read_key_unit(trf_json clip)
{
    double fps = trf_json_double(clip, "fps", 0);
    return fps > 0 ? 1 / fps : 1;
}

/* Names that a track's path cannot spell. */
static void read_own_target(trf_json own, trf_track_desc *track)
{
    if (trf_json_has(own, "nodeName")) {
        track->node_name = trf_json_string(own, "nodeName", NULL);
        track->source_index = TRF_NO_INDEX;
    }
    if (trf_json_has(own, "morphName")) {
        track->morph_name = trf_json_string(own, "morphName", NULL);
        track->component = TRF_NO_INDEX;
    }
}

static trf_result read_track(clip_reader *clips, trf_json json, double key_unit, trf_node owner,
                             trf_clip clip)
{
    trf_three *three = clips->three;
    const char *name = trf_json_string(trf_json_require(json, "name"), NULL, "");
    if (!TRF_ARRAY_RESERVE(&three->ctx->allocator, &clips->name, strlen(name) + 1)) {
        return trf_reader_fail_memory(three->reader);
    }
    trf_track_path path;
    trf_track_desc track;
    if (!trf_track_path_parse(memcpy(clips->name.items, name, strlen(name) + 1), &path) ||
        !trf_three_aim_track(three, &path, owner, &track)) {
        trf_reader_warn(three->reader, NULL,
                        "the track \"%s\" is left out: clips cannot drive that", name);
        return TRF_OK;
    }
    trf_json own = trf_json_object(json, TRF_OWN_KEY);
    trf_json spline = trf_json_object(own, "cubicSpline");
    read_own_target(own, &track);
    read_keys(clips, trf_json_exists(spline) ? spline : json);
    for (uint32_t i = 0; i < clips->times.count; i++) {
        clips->times.items[i] = (float)(clips->times.items[i] * key_unit);
    }
    track.interpolation =
        trf_json_exists(spline) ? TRF_INTERPOLATION_CUBIC_SPLINE : read_interpolation(three, json);
    track.times = clips->times.items;
    track.key_count = clips->times.count;
    track.values = clips->values.items;
    track.value_count = clips->values.count;
    TRF_TRY(trf_reader_count_decoded(three->reader, (uint64_t)track.key_count + track.value_count,
                                     sizeof(float)));
    return track.key_count > 0 ? trf_clip_add_track(three->ctx, clip, &track) : TRF_OK;
}

/* The end of the longest track, even if that is one that is left out. */
static double find_last_key(trf_json tracks)
{
    double last = 0;
    for (uint32_t i = 0; i < trf_json_count(tracks); i++) {
        trf_json times = trf_json_array(trf_json_at(tracks, i), "times");
        trf_json keys = trf_json_array(trf_json_at(tracks, i), "keys");
        last = fmax(last, trf_json_double(trf_json_at(times, trf_json_count(times) - 1), NULL, 0));
        last = fmax(last, trf_json_double(trf_json_at(keys, trf_json_count(keys) - 1), "time", 0));
    }
    return last;
}

/* three.js saves a clip's `userData` as text. */
static trf_result read_extras(trf_context *ctx, trf_json extras, trf_clip clip)
{
    if (trf_json_type_of(extras) != TRF_JSON_STRING) {
        trf_keep_resource_extras(extras, clip.id);
        return TRF_OK;
    }
    trf_result result = trf_clip_set_extras(ctx, clip, trf_json_string(extras, NULL, NULL));
    if (result != TRF_OK && result != TRF_ERROR_OUT_OF_MEMORY) {
        trf_json_warn(extras, "it is left out: %s", trf_context_get_error(ctx)->message);
        return TRF_OK;
    }
    return result;
}

static trf_result read_markers(trf_context *ctx, trf_json markers, trf_clip clip)
{
    for (uint32_t i = 0; i < trf_json_count(markers); i++) {
        trf_json marker = trf_json_at(markers, i);
        TRF_TRY(trf_clip_add_marker(ctx, clip, trf_json_string(marker, "name", ""),
                                    trf_json_double(marker, "time", 0)));
    }
    return TRF_OK;
}

static trf_result create_clip(clip_reader *clips, trf_library_entry *entry)
{
    trf_context *ctx = clips->three->ctx;
    trf_json json = entry->json;
    trf_clip clip;
    TRF_TRY(trf_clip_create(ctx, trf_json_string(json, "name", NULL), &clip));
    entry->id = clip.id;
    double duration = trf_json_double(json, "duration", -1);
    if (duration < 0) {
        duration = find_last_key(trf_json_array(json, "tracks")) * read_key_unit(json);
    }
    trf_json own = trf_json_object(json, TRF_OWN_KEY);
    TRF_TRY(trf_clip_set_duration(ctx, clip,
                                  trf_three_flag(own, "endsAtLastKey", false) ? -1 : duration));
    TRF_TRY(read_markers(ctx, trf_json_array(own, "markers"), clip));
    TRF_TRY(read_extras(ctx, trf_json_get(json, "userData"), clip));
    TRF_TRY(trf_clip_set_additive(ctx, clip,
                                  trf_json_double(json, "blendMode", 0) == ADDITIVE_BLEND_MODE));
    return trf_json_exists(own) ? TRF_OK : trf_node_add_clip(ctx, clips->root, clip);
}

/* A clip that several objects have gets the tracks of each, and moves them all. */
static void read_clip(clip_reader *clips, trf_library_entry *entry, trf_node owner)
{
    bool is_new = !entry->id;
    if (is_new) {
        trf_json_check(entry->json, create_clip(clips, entry));
    }
    if (trf_json_has(entry->json, TRF_OWN_KEY)) {
        trf_json_check(entry->json,
                       trf_node_add_clip(clips->three->ctx, owner, (trf_clip){entry->id}));
        if (!is_new) {
            return;
        }
    }
    trf_json tracks = trf_json_array(entry->json, "tracks");
    double key_unit = read_key_unit(entry->json);
    // Many owners of many tracks could make far more than the file's size suggests.
    const size_t track_cost = 1024;
    trf_reader_count_decoded(clips->three->reader, trf_json_count(tracks), track_cost);
    for (uint32_t i = 0; i < trf_json_count(tracks) && trf_three_ok(clips->three); i++) {
        trf_json track = trf_json_at(tracks, i);
        if (trf_json_exists(track)) {
            trf_json_check(track, read_track(clips, track, key_unit, owner, (trf_clip){entry->id}));
        }
    }
}

static void read_owned_clips(clip_reader *clips, const trf_library_entry *object)
{
    // Blender's old exporter wrote an empty object here.
    trf_json uuids = trf_json_get(object->json, "animations");
    uint32_t count = trf_json_type_of(uuids) == TRF_JSON_ARRAY ? trf_json_count(uuids) : 0;
    for (uint32_t i = 0; i < count && trf_three_ok(clips->three); i++) {
        trf_library_entry *entry =
            trf_three_find(clips->three, TRF_THREE_ANIMATIONS, trf_json_at(uuids, i));
        if (entry) {
            read_clip(clips, entry, (trf_node){object->id});
        }
    }
}

void trf_three_read_clips(trf_three *three, trf_node root)
{
    clip_reader clips = {.three = three, .root = root};
    const trf_library *objects = &three->lists[TRF_THREE_OBJECTS];
    for (uint32_t i = 0; i < objects->entries.count; i++) {
        read_owned_clips(&clips, &objects->entries.items[i]);
    }
    // In old files no object lists its clips: they are all the root's.
    const trf_library *animations = &three->lists[TRF_THREE_ANIMATIONS];
    for (uint32_t i = 0; i < animations->entries.count && trf_three_ok(three); i++) {
        if (!animations->entries.items[i].id) {
            read_clip(&clips, &animations->entries.items[i], root);
        }
    }
    trf_free(&three->ctx->allocator, clips.times.items);
    trf_free(&three->ctx->allocator, clips.values.items);
    trf_free(&three->ctx->allocator, clips.name.items);
}
