/* Samples Sprig's moves into clips, such as a model file would bring. */
#include "sprig_poses.h"

#include <trefoil/animation.h>

#define KEY_COUNT 65

/* The keys of all of a clip's tracks. */
typedef struct samples {
    float times[KEY_COUNT];
    trf_quat rotations[JOINT_COUNT][KEY_COUNT];
    trf_vec3 hips[KEY_COUNT];
    trf_vec3 eyes[KEY_COUNT];
} samples;

static void sample(const move *source, samples *out)
{
    for (int key = 0; key < KEY_COUNT; key++) {
        float phase = (float)key / (KEY_COUNT - 1);
        pose now = source->at(phase);
        out->times[key] = phase * source->seconds;
        out->hips[key] = trf_vec3_add(skeleton[HIPS].at, now.shift);
        out->eyes[key] = trf_vec3_make(1, 1 - 0.9F * now.blink, 1);
        for (int i = 0; i < JOINT_COUNT; i++) {
            trf_vec3 angles = trf_vec3_scale(now.angles[i], TRF_PI / 180);
            out->rotations[i][key] =
                trf_quat_from_euler((trf_euler){angles.x, angles.y, angles.z, TRF_EULER_YXZ});
        }
    }
}

static trf_result add_track(trf_context *ctx, trf_clip clip, joint target, trf_track_kind kind,
                            const float *times, const void *values)
{
    trf_track_desc track = trf_track_desc_default(kind);
    track.node_name = skeleton[target].name;
    track.key_count = KEY_COUNT;
    track.times = times;
    track.value_count = (size_t)KEY_COUNT * (kind == TRF_TRACK_ROTATION ? 4 : 3);
    track.values = values;
    return trf_clip_add_track(ctx, clip, &track);
}

static trf_result add_clip(trf_context *ctx, trf_node model, const move *source)
{
    samples keys;
    sample(source, &keys);
    trf_clip clip;
    CHECKED(trf_clip_create(ctx, source->name, &clip));
    CHECKED(add_track(ctx, clip, HIPS, TRF_TRACK_POSITION, keys.times, keys.hips));
    CHECKED(add_track(ctx, clip, EYES, TRF_TRACK_SCALE, keys.times, keys.eyes));
    for (joint i = HIPS; i < JOINT_COUNT; i++) {
        CHECKED(add_track(ctx, clip, i, TRF_TRACK_ROTATION, keys.times, keys.rotations[i]));
    }
    CHECKED(trf_node_add_clip(ctx, model, clip));
    trf_clip_release(ctx, clip);
    return TRF_OK;
}

trf_result add_sprig_clips(trf_context *ctx, trf_node model)
{
    for (int i = 0; i < MOVE_COUNT; i++) {
        CHECKED(add_clip(ctx, model, &moves[i]));
    }
    return TRF_OK;
}
