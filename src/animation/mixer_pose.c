/* A mixer's pose: layer over layer, starting from the rest pose. */
#include "animation/blend.h"
#include "animation/mixer.h"

#include <string.h>

/* A smaller weight would change nothing, and its products would be denormal, which is slow. */
#define LEAST_WEIGHT 1e-20f

bool trf_mixer_next_layer(const trf_mixer_data *mixer, int64_t *layer)
{
    int64_t next = INT64_MAX;
    for (uint32_t i = 0; i < mixer->scheduled_count; i++) {
        int64_t candidate = mixer->actions.items[i]->layer;
        next = candidate > *layer && candidate < next ? candidate : next;
    }
    *layer = next;
    return next != INT64_MAX;
}

static void blend_actions(trf_mixer_data *mixer, int64_t layer, bool additive, trf_cell *cells)
{
    for (uint32_t i = 0; i < mixer->scheduled_count; i++) {
        trf_action_data *action = mixer->actions.items[i];
        if (action->layer != layer || action->additive != additive) {
            continue;
        }
        float weight = trf_action_weight(action, mixer->time);
        if (weight > LEAST_WEIGHT) {
            trf_blend_joints(action, weight, cells);
            trf_blend_properties(action, weight, &mixer->rig);
        }
    }
}

uint32_t trf_mixer_pose(const trf_graph *graph, trf_mixer_data *mixer)
{
    if (mixer->scheduled_count == 0) {
        return 0;
    }
    trf_rig *rig = &mixer->rig;
    _Alignas(16) trf_cell stack[2 * TRF_STACK_JOINTS * TRF_JOINT_CELLS];
    size_t cell_count = (size_t)rig->joints.count * TRF_JOINT_CELLS;
    trf_cell *sums = rig->joints.count <= TRF_STACK_JOINTS ? stack : rig->scratch.items;
    trf_cell *pose = sums + cell_count;
    memset(pose, 0, TRF_JOINT_CELLS * sizeof *pose); // joint 0 is added to, but never settled
    for (uint32_t i = 0; i < rig->properties.count; i++) {
        rig->properties.items[i].value = rig->properties.items[i].rest;
    }

    const trf_cell *below = rig->rest.items;
    for (int64_t layer = -1; trf_mixer_next_layer(mixer, &layer); below = pose) {
        memset(sums, 0, cell_count * sizeof *sums);
        blend_actions(mixer, layer, false, sums);
        trf_settle_joints(rig->joints.count, sums, below, pose);
        trf_settle_properties(rig);
        blend_actions(mixer, layer, true, pose);
    }
    if (mixer->root_mover) {
        trf_root_mover_pin(mixer, pose);
    }
    return trf_rig_write_joints(graph, rig, pose);
}
