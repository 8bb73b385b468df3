/* The animations of format 3: for each bone a list of keys, each with any of its three parts. */
#include "io/three/legacy.h"

#include <trefoil/animation/clip.h>

#define BYTES_PER_TRACK 1024

typedef struct part {
    const char *key;
    trf_track_kind kind;
    uint32_t width;
} part;

static const part parts[] = {
    {"pos", TRF_TRACK_POSITION, 3},
    {"rot", TRF_TRACK_ROTATION, 4},
    {"scl", TRF_TRACK_SCALE, 3},
};

/* `times` and `values` have room for every key. */
static trf_result add_track(trf_three *three, trf_json keys, const part *driven, trf_node bone,
                            trf_clip clip, float *times, float *values)
{
    trf_track_desc track = trf_track_desc_default(driven->kind);
    for (uint32_t i = 0; i < trf_json_count(keys); i++) {
        trf_json key = trf_json_at(keys, i);
        if (trf_json_floats(key, driven->key, driven->width, values + track.value_count)) {
            times[track.key_count++] = trf_json_float(trf_json_require(key, "time"), NULL, 0);
            track.value_count += driven->width;
        }
    }
    track.node_name = trf_node_get_name(three->ctx, bone);
    track.source_index = trf_node_get_source_index(three->ctx, bone);
    track.times = times;
    track.values = values;
    TRF_TRY(trf_reader_status(three->reader));
    return track.key_count > 0 ? trf_clip_add_track(three->ctx, clip, &track) : TRF_OK;
}

static trf_result add_bone(trf_three *three, trf_json keys, trf_node bone, trf_clip clip)
{
    uint32_t count = trf_json_count(keys);
    // Every mesh of a geometry reads these again.
    TRF_TRY(trf_reader_count_decoded(three->reader, TRF_COUNT_OF(parts),
                                     BYTES_PER_TRACK + (uint64_t)count * sizeof(float[5])));
    float *times = trf_alloc(&three->ctx->allocator, count, sizeof(float[1 + 4]));
    trf_result result = times ? TRF_OK : trf_reader_fail_memory(three->reader);
    for (size_t i = 0; times && i < TRF_COUNT_OF(parts) && result == TRF_OK; i++) {
        result = add_track(three, keys, &parts[i], bone, clip, times, times + count);
    }
    trf_free(&three->ctx->allocator, times);
    return result;
}

static trf_result read_clip(trf_three *three, trf_json json, const trf_node *bones,
                            uint32_t bone_count, trf_node root)
{
    trf_json hierarchy = trf_json_array(json, "hierarchy");
    uint32_t count = trf_json_count(hierarchy);
    if (count > bone_count || (!trf_json_exists(hierarchy) && trf_json_count(json) > 0)) {
        trf_json_warn(json, "keys that are not in the \"hierarchy\" of a bone are left out");
        count = TRF_MIN(count, bone_count);
    }
    TRF_TRY(trf_reader_count_decoded(three->reader, 1, BYTES_PER_TRACK));
    if (count == 0) {
        return TRF_OK;
    }
    trf_clip clip;
    TRF_TRY(trf_clip_create(three->ctx, trf_json_string(json, "name", "default"), &clip));
    double length = trf_json_double(json, "length", 0);
    TRF_TRY(trf_clip_set_duration(three->ctx, clip, length > 0 ? length : -1));
    for (uint32_t i = 0; i < count; i++) {
        trf_json keys = trf_json_array(trf_json_at(hierarchy, i), "keys");
        if (trf_json_exists(keys)) {
            TRF_TRY(trf_json_check(keys, add_bone(three, keys, bones[i], clip)));
        }
    }
    return trf_node_add_clip(three->ctx, root, clip);
}

trf_result trf_legacy_read_clips(trf_three *three, trf_json model, const trf_node *bones,
                                 uint32_t bone_count, trf_node root)
{
    // Exporters wrote either key, with one animation or an array of them.
    static const char *const keys[] = {"animation", "animations"};
    for (size_t i = 0; i < TRF_COUNT_OF(keys); i++) {
        trf_json stored = trf_json_get(model, keys[i]);
        bool is_array = trf_json_type_of(stored) == TRF_JSON_ARRAY;
        for (uint32_t j = 0; j < (is_array ? trf_json_count(stored) : 1); j++) {
            trf_json json = is_array ? trf_json_at(stored, j) : stored;
            TRF_TRY(read_clip(three, trf_json_object(json, NULL), bones, bone_count, root));
        }
    }
    return TRF_OK;
}
