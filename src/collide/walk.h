/*
 * Visiting the leaves of a tree that a probe meets, the nearer first. There are two probes: a box
 * that moves along a line, which may be a point, and a box that reaches out all round. Rounding may
 * let either meet a box that it just misses, and never the reverse.
 */
#ifndef TRF_SRC_COLLIDE_WALK_H
#define TRF_SRC_COLLIDE_WALK_H

#include "base/simd.h"
#include "collide/tree.h"

#include <float.h>

/* More than a few roundings of a float can add up to, as a share of it. */
#define TRF_SLACK 0x1p-21f

/* Gives a bit for each lane that the probe meets within `limit`, and how far off each lane is. */
typedef unsigned trf_probe_test(const void *probe, const trf_box4 *boxes, float limit,
                                float distances[TRF_BOX_LANES]);

typedef struct trf_beam {
    struct trf_beam_axis {
        trf_f4 front, rear; /* of the moving box */
        trf_f4 entry_scale, exit_scale;
    } axes[3];
    trf_f4 min_t;
    size_t entry_rows[3], exit_rows[3];
} trf_beam;

typedef struct trf_reach {
    trf_f4 low[3], high[3];
} trf_reach;

typedef struct trf_walk_step {
    uint32_t link;
    float distance;
} trf_walk_step;

typedef struct trf_walk {
    const trf_tree_node *nodes;
    uintptr_t arrays[2]; /* for links to nodes, and to leaves */
    size_t strides[2], sizes[2];
    uint32_t count;
    trf_walk_step stack[(TRF_NODE_WIDTH - 1) * TRF_TREE_MAX_DEPTH + 1];
} trf_walk;

/* A box that is at least `margin` larger all round, however that rounds. */
static inline trf_box3 trf_box_with_margin(trf_box3 box, trf_vec3 margin)
{
    trf_vec3 magnitude = trf_vec3_max(trf_vec3_negate(box.min), box.max);
    margin = trf_vec3_add_scaled(margin, trf_vec3_add(magnitude, margin), TRF_SLACK);
    return (trf_box3){trf_vec3_sub(box.min, margin), trf_vec3_add(box.max, margin)};
}

TRF_ALWAYS_INLINE void trf_beam_set_axis(trf_beam *beam, size_t axis, float low, float high,
                                         float step)
{
    bool backward = signbit(step);
    float scale = 1 / step;
    beam->axes[axis] = (struct trf_beam_axis){
        trf_f4_splat(backward ? low : high), trf_f4_splat(backward ? high : low),
        trf_f4_splat(scale * (1 - TRF_SLACK)), trf_f4_splat(scale * (1 + TRF_SLACK))};
    beam->entry_rows[axis] = axis + 3 * (size_t)backward;
    beam->exit_rows[axis] = axis + 3 * (size_t)!backward;
}

/* Its distances are multiples of `step`, from `min_t` on, which is not negative. */
TRF_ALWAYS_INLINE void trf_beam_init(trf_beam *beam, trf_box3 box, trf_vec3 step, float min_t)
{
    trf_beam_set_axis(beam, 0, box.min.x, box.max.x, step.x);
    trf_beam_set_axis(beam, 1, box.min.y, box.max.y, step.y);
    trf_beam_set_axis(beam, 2, box.min.z, box.max.z, step.z);
    beam->min_t = trf_f4_splat(min_t);
}

/* A beam that runs in the plane of a side gets NaN there, which leaves the span as it was. */
TRF_ALWAYS_INLINE void trf_beam_clip(const trf_beam *beam, const trf_box4 *boxes, int axis,
                                     trf_f4 *entry, trf_f4 *exit)
{
    const struct trf_beam_axis *along = &beam->axes[axis];
    trf_f4 to_entry = trf_f4_sub(trf_f4_load(boxes->rows[beam->entry_rows[axis]]), along->front);
    trf_f4 to_exit = trf_f4_sub(trf_f4_load(boxes->rows[beam->exit_rows[axis]]), along->rear);
    *entry = trf_f4_max(trf_f4_mul(to_entry, along->entry_scale), *entry);
    *exit = trf_f4_min(trf_f4_mul(to_exit, along->exit_scale), *exit);
}

static inline unsigned trf_beam_test(const void *probe, const trf_box4 *boxes, float limit,
                                     float distances[TRF_BOX_LANES])
{
    const trf_beam *beam = probe;
    trf_f4 entry = beam->min_t, exit = trf_f4_splat(limit);
    trf_beam_clip(beam, boxes, 0, &entry, &exit);
    trf_beam_clip(beam, boxes, 1, &entry, &exit);
    trf_beam_clip(beam, boxes, 2, &entry, &exit);
    trf_f4_store(distances, entry);
    return trf_mask4_bits(trf_f4_less(exit, entry)) ^ 0xF;
}

/* Its distances are squared; trf_reach_limit() gives a limit. */
static inline trf_reach trf_reach_from(trf_box3 box)
{
    return (trf_reach){{trf_f4_splat(box.min.x), trf_f4_splat(box.min.y), trf_f4_splat(box.min.z)},
                       {trf_f4_splat(box.max.x), trf_f4_splat(box.max.y), trf_f4_splat(box.max.z)}};
}

static inline float trf_reach_limit(float distance)
{
    return distance * distance * (1 + 2 * TRF_SLACK) + FLT_MIN;
}

TRF_ALWAYS_INLINE trf_f4 trf_reach_gap_squared(const trf_reach *reach, const trf_box4 *boxes,
                                               int axis)
{
    trf_f4 ahead = trf_f4_sub(trf_f4_load(boxes->rows[axis]), reach->high[axis]);
    trf_f4 behind = trf_f4_sub(reach->low[axis], trf_f4_load(boxes->rows[axis + 3]));
    trf_f4 gap = trf_f4_max(trf_f4_max(ahead, behind), trf_f4_splat(0));
    return trf_f4_mul(gap, gap);
}

static inline unsigned trf_reach_test(const void *probe, const trf_box4 *boxes, float limit,
                                      float distances[TRF_BOX_LANES])
{
    trf_f4 sum = trf_f4_add(
        trf_reach_gap_squared(probe, boxes, 0),
        trf_f4_add(trf_reach_gap_squared(probe, boxes, 1), trf_reach_gap_squared(probe, boxes, 2)));
    trf_f4_store(distances, sum);
    return trf_mask4_bits(trf_f4_less(sum, trf_f4_splat(limit)));
}

/* A probe's test for all eight children of a node. */
TRF_ALWAYS_INLINE unsigned trf_node_test(const trf_tree_node *node, trf_probe_test *test,
                                         const void *probe, float limit,
                                         float distances[TRF_NODE_WIDTH])
{
    trf_box4 boxes[2];
    trf_tree_node_boxes(node, boxes);
    unsigned first = test(probe, &boxes[0], limit, distances);
    return (first | test(probe, &boxes[1], limit, distances + 4) << 4) & node->lanes;
}

/* `leaf_data` has an entry for each place in the tree's order, to be fetched ahead of its use. */
TRF_ALWAYS_INLINE void trf_walk_start(trf_walk *walk, const trf_tree *tree, const void *leaf_data,
                                      size_t item_size)
{
    walk->nodes = tree->nodes;
    walk->arrays[0] = (uintptr_t)tree->nodes;
    walk->arrays[1] = (uintptr_t)leaf_data;
    walk->strides[0] = walk->sizes[0] = sizeof *tree->nodes;
    walk->strides[1] = item_size;
    walk->sizes[1] = TRF_LEAF_SIZE * item_size;
    walk->count = tree->node_count > 0;
    walk->stack[0] = (trf_walk_step){0, 0};
}

/* A large tree is mostly out of the cache, so the waits for all children are made to overlap. */
TRF_ALWAYS_INLINE void trf_walk_prefetch(const trf_walk *walk, uint32_t link)
{
    size_t kind = link / TRF_LINK_LEAF, size = walk->sizes[kind];
    uintptr_t data =
        walk->arrays[kind] + ((link & ~TRF_LINK_LEAF) >> 2 * kind) * walk->strides[kind];
    __builtin_prefetch((const void *)data);
    __builtin_prefetch((const void *)(data + size / 2));
    __builtin_prefetch((const void *)(data + size - 1));
}

/* Stacks the children in `lanes`, the farthest deepest, but for the nearest, which it returns. */
TRF_ALWAYS_INLINE uint32_t trf_walk_branch(trf_walk *walk, const trf_tree_node *node,
                                           unsigned lanes, const float *distances)
{
    int lane = __builtin_ctz(lanes);
    trf_walk_step nearest = {node->links[lane], distances[lane]};
    trf_walk_prefetch(walk, nearest.link);
    for (uint32_t base = walk->count; (lanes &= lanes - 1);) {
        lane = __builtin_ctz(lanes);
        trf_walk_step other = {node->links[lane], distances[lane]};
        trf_walk_prefetch(walk, other.link);
        bool nearer = other.distance < nearest.distance;
        trf_walk_step later = nearer ? nearest : other;
        nearest = nearer ? other : nearest;
        uint32_t place = walk->count++;
        for (; place > base && walk->stack[place - 1].distance < later.distance; place--) {
            walk->stack[place] = walk->stack[place - 1];
        }
        walk->stack[place] = later;
    }
    return nearest.link;
}

/* Takes up the last child that was put off and is still within `limit`. False if there is none. */
TRF_ALWAYS_INLINE bool trf_walk_resume(trf_walk *walk, float limit, uint32_t *link)
{
    while (walk->count) {
        trf_walk_step step = walk->stack[--walk->count];
        if (step.distance <= limit) {
            *link = step.link;
            return true;
        }
    }
    return false;
}

/* Finds the next leaf within `limit`, which may shrink from call to call. False after the last. */
TRF_ALWAYS_INLINE bool trf_walk_next(trf_walk *walk, trf_probe_test *test, const void *probe,
                                     float limit, trf_leaf *leaf)
{
    uint32_t link;
    for (bool going = trf_walk_resume(walk, limit, &link); going;) {
        if (link & TRF_LINK_LEAF) {
            *leaf = trf_link_leaf(link);
            return true;
        }
        float distances[TRF_NODE_WIDTH];
        unsigned lanes = trf_node_test(&walk->nodes[link], test, probe, limit, distances);
        if (lanes) {
            link = trf_walk_branch(walk, &walk->nodes[link], lanes, distances);
        } else {
            going = trf_walk_resume(walk, limit, &link);
        }
    }
    return false;
}

#endif
