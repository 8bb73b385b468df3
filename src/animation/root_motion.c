/*
 * Root motion. A joint's transform is split into a carriage, the parts that are handed over, and
 * what remains. The pose keeps the remainder; the caller gets the change in the carriage.
 */
#include "animation/mixer.h"

#include <math.h>

#define ALL_PARTS (TRF_ROOT_MOTION_HORIZONTAL | TRF_ROOT_MOTION_VERTICAL | TRF_ROOT_MOTION_TURN)

struct trf_root_mover {
    trf_node node;
    uint32_t parts;
    uint32_t joint;       /* in the rig; 0 while nothing is to be done */
    trf_affine to_root;   /* from the space of the joint's parent */
    trf_affine from_root; /* and back */
    trf_vec3 up;          /* in the parent's space: the axis that a turn about the root's Y has */
    trf_root_motion motion;
};

static trf_vec3 turn_vector(trf_vec3 v, float turn)
{
    return trf_quat_rotate(trf_quat_from_axis_angle(trf_vec3_make(0, 1, 0), turn), v);
}

/* One motion and then another. */
static trf_root_motion chain(trf_root_motion first, trf_root_motion second)
{
    return (trf_root_motion){
        trf_vec3_add(first.translation, turn_vector(second.translation, first.turn)),
        trf_wrap(first.turn + second.turn, -TRF_PI, TRF_PI),
    };
}

static trf_root_motion reverse(trf_root_motion motion)
{
    return (trf_root_motion){turn_vector(trf_vec3_scale(motion.translation, -1), -motion.turn),
                             -motion.turn};
}

/* By squaring, since one long update can hold any number of loops. */
static trf_root_motion repeat(trf_root_motion motion, double count)
{
    trf_root_motion total = {0};
    for (uint32_t left = (uint32_t)fmin(count, UINT32_MAX); left; left /= 2) {
        total = left % 2 ? chain(total, motion) : total;
        motion = chain(motion, motion);
    }
    return total;
}

static trf_root_motion mix(trf_root_motion a, trf_root_motion b, float share)
{
    return (trf_root_motion){trf_vec3_lerp(a.translation, b.translation, share),
                             trf_lerp(a.turn, b.turn, share)};
}

static const trf_cell *rest_of(const trf_mixer_data *mixer)
{
    return mixer->rig.rest.items + mixer->root_mover->joint * TRF_JOINT_CELLS;
}

static trf_vec3 position_in_root(const trf_root_mover *mover, const trf_cell *cells)
{
    return trf_affine_transform_point(&mover->to_root, trf_cell_to_vec3(cells[TRF_TRACK_POSITION]));
}

/* The carriage of the joint when it has the position and rotation in `cells`. */
static trf_root_motion carriage(const trf_mixer_data *mixer, const trf_cell *cells)
{
    const trf_root_mover *mover = mixer->root_mover;
    const trf_cell *rest = rest_of(mixer);
    float turn = 0;
    if (mover->parts & TRF_ROOT_MOTION_TURN) {
        trf_quat q =
            trf_quat_multiply(trf_cell_to_quat(cells[TRF_TRACK_ROTATION]),
                              trf_quat_conjugate(trf_cell_to_quat(rest[TRF_TRACK_ROTATION])));
        turn = 2 * (float)trf_atan2(trf_vec3_dot(trf_vec3_make(q.x, q.y, q.z), mover->up), q.w);
    }
    trf_vec3 offset = trf_vec3_sub(position_in_root(mover, cells),
                                   turn_vector(position_in_root(mover, rest), turn));
    bool horizontal = mover->parts & TRF_ROOT_MOTION_HORIZONTAL;
    bool vertical = mover->parts & TRF_ROOT_MOTION_VERTICAL;
    return (trf_root_motion){
        {horizontal ? offset.x : 0, vertical ? offset.y : 0, horizontal ? offset.z : 0}, turn};
}

/* What one action has for the joint. */
typedef struct joint_tracks {
    const trf_action_data *action;
    const trf_track *tracks[2]; /* position and rotation; either may be NULL */
    float weight;
} joint_tracks;

static joint_tracks find_tracks(const trf_action_data *action, uint32_t joint)
{
    const trf_binding *binding = &action->binding;
    joint_tracks found = {.action = action};
    for (uint32_t i = 0; i < binding->channel_count; i++) {
        uint32_t kind = binding->channels[i] - joint * TRF_JOINT_CELLS;
        if (kind <= TRF_TRACK_ROTATION) {
            found.tracks[kind] = &action->clip->tracks.items[action->clip->tape->tracks.items[i]];
            found.weight = action->sweep.weight * (binding->mask ? binding->mask[i] : 1);
        }
    }
    return found;
}

static trf_root_motion carriage_at(const joint_tracks *found, double time)
{
    const trf_cell *rest = rest_of(found->action->mixer);
    trf_cell cells[2] = {rest[0], rest[1]};
    for (int kind = 0; kind < 2; kind++) {
        if (found->tracks[kind]) {
            trf_track_sample(found->tracks[kind], found->action->endings, time, cells[kind].floats);
        }
    }
    return carriage(found->action->mixer, cells);
}

/* The motion from the start of one pass of the action's sweep to the end of another. */
static trf_root_motion motion_over(const joint_tracks *found, double first, double last)
{
    const trf_action_data *action = found->action;
    double start;
    double end;
    double unused;
    trf_sweep_get_pass(&action->sweep, action->clip->duration, first, &start, &unused);
    trf_sweep_get_pass(&action->sweep, action->clip->duration, last, &unused, &end);
    return chain(reverse(carriage_at(found, start)), carriage_at(found, end));
}

static trf_root_motion motion_of_sweep(const joint_tracks *found)
{
    const trf_sweep *sweep = &found->action->sweep;
    if (!sweep->direction || sweep->jumped) {
        return (trf_root_motion){0};
    }
    // A ping-pong never leaps from one end of the clip to the other.
    if (sweep->wraps == 0 || sweep->ping_pong) {
        return motion_over(found, 0, sweep->wraps);
    }
    trf_root_motion motion = motion_over(found, 0, 0);
    if (sweep->wraps > 1) {
        motion = chain(motion, repeat(motion_over(found, 1, 1), sweep->wraps - 1));
    }
    return chain(motion, motion_over(found, sweep->wraps, sweep->wraps));
}

void trf_root_mover_measure(trf_mixer_data *mixer)
{
    trf_root_mover *mover = mixer->root_mover;
    mover->motion = (trf_root_motion){0};
    for (int64_t layer = -1; mover->joint && trf_mixer_next_layer(mixer, &layer);) {
        trf_root_motion motion = {0};
        float weight = 0;
        for (uint32_t i = 0; i < mixer->scheduled_count; i++) {
            const trf_action_data *action = mixer->actions.items[i];
            if (action->layer != layer || action->additive) {
                continue;
            }
            joint_tracks found = find_tracks(action, mover->joint);
            if (found.weight > 0) {
                weight += found.weight;
                motion = mix(motion, motion_of_sweep(&found), found.weight / weight);
            }
        }
        mover->motion = mix(mover->motion, motion, trf_min(weight, 1));
    }
}

void trf_root_mover_pin(const trf_mixer_data *mixer, trf_cell *pose)
{
    const trf_root_mover *mover = mixer->root_mover;
    if (!mover->joint) {
        return;
    }
    trf_cell *cells = pose + mover->joint * TRF_JOINT_CELLS;
    trf_root_motion taken = carriage(mixer, cells);
    trf_vec3 left = trf_vec3_sub(position_in_root(mover, cells), taken.translation);
    trf_vec3 position =
        trf_affine_transform_point(&mover->from_root, turn_vector(left, -taken.turn));
    cells[TRF_TRACK_POSITION] = trf_cell_from_vec3(position);
    cells[TRF_TRACK_ROTATION] =
        trf_cell_from_quat(trf_quat_multiply(trf_quat_from_axis_angle(mover->up, -taken.turn),
                                             trf_cell_to_quat(cells[TRF_TRACK_ROTATION])));
}

/* False if the joint no longer lies below the root, or in a space that has collapsed. */
static bool find_space(const trf_context *ctx, trf_root_mover *mover, trf_node root)
{
    const trf_rows *rows = &ctx->graph->rows;
    uint32_t root_row = trf_node_row(ctx, root);
    uint32_t row = rows->parent[trf_node_row(ctx, mover->node)];
    mover->to_root = TRF_AFFINE_IDENTITY;
    for (; row && row != root_row; row = rows->parent[row]) {
        trf_affine_multiply(&rows->local[row], &mover->to_root, &mover->to_root);
    }
    if (!row || !trf_affine_invert(&mover->to_root, &mover->from_root)) {
        return false;
    }
    trf_vec3 up = trf_vec3_normalize(trf_affine_column(&mover->from_root, 1));
    mover->up = trf_vec3_scale(up, trf_affine_mirrors(&mover->to_root) ? -1 : 1);
    return true;
}

void trf_root_mover_locate(const trf_context *ctx, trf_mixer_data *mixer)
{
    trf_root_mover *mover = mixer->root_mover;
    mover->joint = 0;
    for (uint32_t i = 1; i < mixer->rig.joints.count && !mover->joint; i++) {
        if (mixer->rig.joints.items[i].driven &&
            mixer->rig.joint_states.items[i].node.id == mover->node.id &&
            find_space(ctx, mover, mixer->root)) {
            mover->joint = i;
        }
    }
}

trf_result trf_mixer_set_root_motion(trf_context *ctx, trf_mixer mixer, trf_node joint,
                                     uint32_t parts)
{
    trf_mixer_data *data = trf_mixer_require(ctx, mixer);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    trf_root_mover *mover = NULL;
    if (joint.id) {
        uint32_t slot = trf_node_slot(ctx, joint);
        uint32_t root = trf_node_slot(ctx, data->root);
        if (!slot || !root) {
            return trf_fail_handle(ctx, "node");
        }
        if (slot == root || !trf_graph_contains(ctx->graph, root, slot) || (parts & ~ALL_PARTS)) {
            return trf_fail_argument(ctx, "root motion needs a joint below the mixer's root, and "
                                          "parts from trf_root_motion_part");
        }
        mover = trf_alloc_copy(&ctx->allocator, &(trf_root_mover){.node = joint, .parts = parts}, 1,
                               sizeof *mover);
        if (!mover) {
            return trf_fail_memory(ctx);
        }
    }
    trf_free(&ctx->allocator, data->root_mover);
    data->root_mover = mover;
    return TRF_OK;
}

trf_root_motion trf_mixer_get_root_motion(const trf_context *ctx, trf_mixer mixer)
{
    const trf_mixer_data *data = trf_mixer_find(ctx, mixer);
    return data && data->root_mover ? data->root_mover->motion : (trf_root_motion){0};
}
