/* Animations, as clips on the model's root. A track finds its node by name and source index. */
#include "io/gltf/gltf.h"

#include <trefoil/animation/clip.h>

#include <string.h>

typedef struct target_path {
    const char *name;
    trf_track_kind kind;
    uint32_t components;
} target_path;

/* NULL for a path that an extension defines. */
static const target_path *find_path(trf_json target)
{
    static const target_path paths[] = {
        {"translation", TRF_TRACK_POSITION, 3},
        {"rotation", TRF_TRACK_ROTATION, 4},
        {"scale", TRF_TRACK_SCALE, 3},
        {"weights", TRF_TRACK_MORPH_WEIGHTS, 1},
    };
    for (size_t i = 0; i < TRF_COUNT_OF(paths); i++) {
        if (trf_json_equals(target, "path", paths[i].name)) {
            return &paths[i];
        }
    }
    return NULL;
}

static trf_interpolation read_interpolation(trf_json sampler)
{
    const char *name = trf_json_string(sampler, "interpolation", "LINEAR");
    if (strcmp(name, "STEP") == 0) {
        return TRF_INTERPOLATION_STEP;
    }
    if (strcmp(name, "CUBICSPLINE") == 0) {
        return TRF_INTERPOLATION_CUBIC_SPLINE;
    }
    if (strcmp(name, "LINEAR") != 0) {
        trf_json_warn(sampler, "\"%.40s\" is not an interpolation, and plays as LINEAR", name);
    }
    return TRF_INTERPOLATION_LINEAR;
}

static trf_result add_track(gltf_model *gltf, trf_json sampler, const target_path *path,
                            trf_track_desc *track, trf_clip clip)
{
    gltf_accessor *output = trf_gltf_accessor_of_width(gltf, trf_json_require(sampler, "output"),
                                                       path->components, path->components);
    trf_blob *values = trf_gltf_floats(gltf, output);
    if (!values) {
        return trf_gltf_status(gltf);
    }
    track->interpolation = read_interpolation(sampler);
    track->values = trf_blob_data(values);
    track->value_count = values->size / sizeof(float);
    TRF_TRY(trf_reader_count_decoded(gltf->reader, (uint64_t)track->value_count + track->key_count,
                                     sizeof(float)));
    return trf_clip_add_track(gltf->ctx, clip, track);
}

/* A channel whose node is not in the model still counts toward the duration. */
static trf_result read_channel(gltf_model *gltf, const gltf_list *samplers, trf_json channel,
                               trf_clip clip, double *duration)
{
    trf_json target = trf_json_object(trf_json_require(channel, "target"), NULL);
    const target_path *path = find_path(target);
    uint32_t index = trf_gltf_index(&gltf->lists.nodes, trf_json_get(target, "node"));
    if (!path || index == TRF_NO_INDEX) {
        return trf_gltf_status(gltf);
    }
    trf_json sampler = trf_gltf_follow(samplers, trf_json_require(channel, "sampler"));
    gltf_accessor *input =
        trf_gltf_accessor_of_width(gltf, trf_json_require(sampler, "input"), 1, 1);
    const float *times = trf_blob_data(trf_gltf_floats(gltf, input));
    if (!times || input->count == 0) {
        return trf_gltf_status(gltf);
    }
    *duration = TRF_MAX(*duration, times[input->count - 1]);
    const gltf_node *node = &gltf->nodes[index];
    if (!node->node.id || (path->kind == TRF_TRACK_MORPH_WEIGHTS && !node->mesh)) {
        return TRF_OK;
    }
    trf_track_desc track = trf_track_desc_default(path->kind);
    track.node_name = trf_gltf_name(gltf, node->json, "name");
    track.source_index = index;
    track.key_count = input->count;
    track.times = times;
    return trf_json_check(sampler, add_track(gltf, sampler, path, &track, clip));
}

static trf_result read_animation(gltf_model *gltf, trf_json animation)
{
    gltf_list samplers = {trf_json_array(animation, "samplers"), "samplers"};
    trf_json channels = trf_json_array(animation, "channels");
    trf_clip clip;
    TRF_TRY(trf_clip_create(gltf->ctx, trf_json_string(animation, "name", NULL), &clip));
    trf_keep_resource_extras(trf_json_get(animation, "extras"), clip.id);
    double duration = 0;
    for (uint32_t i = 0; i < trf_json_count(channels); i++) {
        TRF_TRY(read_channel(gltf, &samplers, trf_json_at(channels, i), clip, &duration));
    }
    if (duration > trf_clip_get_duration(gltf->ctx, clip)) {
        TRF_TRY(trf_clip_set_duration(gltf->ctx, clip, duration));
    }
    return trf_node_add_clip(gltf->ctx, gltf->root, clip);
}

trf_result trf_gltf_read_animations(gltf_model *gltf)
{
    for (uint32_t i = 0; i < trf_json_count(gltf->lists.animations.items); i++) {
        trf_json animation = trf_gltf_item(&gltf->lists.animations, i);
        TRF_TRY(trf_gltf_status(gltf));
        TRF_TRY(trf_json_check(animation, read_animation(gltf, animation)));
    }
    return TRF_OK;
}
