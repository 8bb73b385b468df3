/* Animations, as clips on the model's root. */
#include "io/assimp/convert.h"

#include <trefoil/animation/clip.h>

#include <string.h>

/* What assimp's manual says to take where a file names no rate. */
#define DEFAULT_TICKS_PER_SECOND 25

/* Makes the tracks of one clip, one after another, in arrays that they all use. */
typedef struct recorder {
    assimp_model *model;
    trf_clip clip;
    double ticks_per_second;
    trf_track_desc track;
    TRF_ARRAY(float) times;
    TRF_ARRAY(float) values;
} recorder;

static trf_result begin_track(recorder *out, trf_track_kind kind, uint32_t node, uint32_t key_count,
                              uint32_t width)
{
    trf_reader *reader = out->model->reader;
    TRF_TRY(trf_reader_count_decoded(reader, key_count, ((uint64_t)width + 1) * sizeof(float)));
    TRF_TRY(TRF_READER_RESERVE(reader, &out->times, key_count));
    TRF_TRY(TRF_READER_RESERVE(reader, &out->values, (uint64_t)key_count * width));
    out->track = trf_track_desc_default(kind);
    out->track.node_name = out->model->nodes.items[node].source->mName.data;
    out->track.source_index = node;
    out->track.times = out->times.items;
    out->track.values = out->values.items;
    return TRF_OK;
}

/* Gives the key's values, as zeros. */
static float *add_key(recorder *out, double ticks, uint32_t width)
{
    out->times.items[out->track.key_count++] = (float)(ticks / out->ticks_per_second);
    float *values = out->values.items + out->track.value_count;
    out->track.value_count += width;
    return memset(values, 0, width * sizeof *values);
}

static trf_result end_track(recorder *out)
{
    return out->track.key_count ? trf_clip_add_track(out->model->ctx, out->clip, &out->track)
                                : TRF_OK;
}

static trf_result add_vectors(recorder *out, trf_track_kind kind, uint32_t node,
                              const struct aiVectorKey *keys, uint32_t count)
{
    TRF_TRY(begin_track(out, kind, node, count, 3));
    for (uint32_t i = 0; i < count; i++) {
        memcpy(add_key(out, keys[i].mTime, 3), &keys[i].mValue, sizeof(trf_vec3));
    }
    return end_track(out);
}

static trf_result add_motion(recorder *out, const struct aiNodeAnim *channel)
{
    uint32_t node =
        trf_assimp_find_node(out->model, channel->mNodeName.data, channel->mNodeName.length);
    if (node == TRF_NO_INDEX) {
        return TRF_OK;
    }
    TRF_TRY(add_vectors(out, TRF_TRACK_POSITION, node, channel->mPositionKeys,
                        channel->mNumPositionKeys));
    TRF_TRY(
        add_vectors(out, TRF_TRACK_SCALE, node, channel->mScalingKeys, channel->mNumScalingKeys));
    TRF_TRY(begin_track(out, TRF_TRACK_ROTATION, node, channel->mNumRotationKeys, 4));
    for (uint32_t i = 0; i < channel->mNumRotationKeys; i++) {
        const struct aiQuatKey *key = &channel->mRotationKeys[i];
        trf_quat rotation = {key->mValue.x, key->mValue.y, key->mValue.z, key->mValue.w};
        memcpy(add_key(out, key->mTime, 4), &rotation, sizeof rotation);
    }
    return end_track(out);
}

/* A channel of an FBX is called by its node's name, a star and a number. */
static uint32_t find_morphed_node(const assimp_model *model, const struct aiString *name)
{
    uint32_t node = trf_assimp_find_node(model, name->data, name->length);
    const char *star = strrchr(name->data, '*');
    return node == TRF_NO_INDEX && star
               ? trf_assimp_find_node(model, name->data, (size_t)(star - name->data))
               : node;
}

/* A key lists only some targets, so each target gets a track of the keys that list it. */
static trf_result add_morph_track(recorder *out, const struct aiMeshMorphAnim *channel,
                                  uint32_t node, uint32_t target)
{
    TRF_TRY(begin_track(out, TRF_TRACK_MORPH_WEIGHTS, node, channel->mNumKeys, 1));
    out->track.component = target;
    for (uint32_t i = 0; i < channel->mNumKeys; i++) {
        const struct aiMeshMorphKey *key = &channel->mKeys[i];
        for (uint32_t k = 0; k < key->mNumValuesAndWeights; k++) {
            if (key->mValues[k] == target) {
                *add_key(out, key->mTime, 1) = (float)key->mWeights[k];
                break;
            }
        }
    }
    return end_track(out);
}

static trf_result add_morphing(recorder *out, const struct aiMeshMorphAnim *channel)
{
    const assimp_model *model = out->model;
    uint32_t node = find_morphed_node(model, &channel->mName);
    const struct aiNode *source = node == TRF_NO_INDEX ? NULL : model->nodes.items[node].source;
    if (!source || !source->mNumMeshes) {
        return TRF_OK;
    }
    for (uint32_t i = 0; i < model->scene->mMeshes[source->mMeshes[0]]->mNumAnimMeshes; i++) {
        TRF_TRY(add_morph_track(out, channel, node, i));
    }
    return TRF_OK;
}

static trf_result add_clip(recorder *out, const struct aiAnimation *animation)
{
    trf_context *ctx = out->model->ctx;
    out->ticks_per_second =
        animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : DEFAULT_TICKS_PER_SECOND;
    TRF_TRY(trf_clip_create(ctx, animation->mName.data, &out->clip));
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        TRF_TRY(add_motion(out, animation->mChannels[i]));
    }
    for (unsigned i = 0; i < animation->mNumMorphMeshChannels; i++) {
        TRF_TRY(add_morphing(out, animation->mMorphMeshChannels[i]));
    }
    return trf_node_add_clip(ctx, out->model->root, out->clip);
}

trf_result trf_assimp_read_clips(assimp_model *model)
{
    trf_reader *reader = model->reader;
    recorder out = {.model = model};
    for (unsigned i = 0; i < model->scene->mNumAnimations && !trf_reader_status(reader); i++) {
        const struct aiAnimation *animation = model->scene->mAnimations[i];
        trf_reader_check(reader, animation->mName.data, add_clip(&out, animation));
    }
    trf_free(&reader->allocator, out.times.items);
    trf_free(&reader->allocator, out.values.items);
    return trf_reader_status(reader);
}
