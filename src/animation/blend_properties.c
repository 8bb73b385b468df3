#include "animation/blend.h"

/* Visibility has nothing between its values, so it takes the one with the greater share. */
static float mix(const trf_property *property, float from, float to, float share)
{
    if (property->address.kind == TRF_TRACK_VISIBLE) {
        return share >= 0.5f ? to : from;
    }
    return trf_lerp(from, to, share);
}

static void blend_value(trf_property *property, float value, float weight, bool additive)
{
    if (!additive) {
        property->layer_weight += weight;
        property->layer_value =
            mix(property, property->layer_value, value, weight / property->layer_weight);
    } else if (property->address.kind == TRF_TRACK_VISIBLE) {
        property->value = mix(property, property->value, value, weight);
    } else {
        property->value += value * weight;
    }
}

void trf_blend_properties(const trf_action_data *action, float weight, trf_rig *rig)
{
    const trf_binding *binding = &action->binding;
    double time = trf_action_clip_time(action);
    uint32_t passed = 0;
    for (uint32_t i = 0; i < binding->links.count; i++) {
        const trf_link *link = &binding->links.items[i];
        const trf_track *track = &action->clip->tracks.items[link->track];
        if (i == 0 || link->track != link[-1].track) {
            passed = trf_keys_passed(track->desc.times, track->desc.key_count, time);
        }
        float share = binding->mask ? weight * binding->mask[binding->channel_count + i] : weight;
        if (share > 0) {
            blend_value(
                &rig->properties.items[link->property],
                trf_track_sample_float(track, action->endings, passed, time, link->component),
                share, action->additive);
        }
    }
}

void trf_settle_properties(trf_rig *rig)
{
    for (uint32_t i = 0; i < rig->properties.count; i++) {
        trf_property *property = &rig->properties.items[i];
        property->value =
            property->layer_weight >= TRF_FULL_WEIGHT
                ? property->layer_value
                : mix(property, property->layer_value, property->value, 1 - property->layer_weight);
        property->layer_value = property->layer_weight = 0;
    }
}
