/* A rigid motion in doubles, so that a body far from the origin is placed as well as a near one. */
#ifndef TRF_SRC_QUERY_FRAME_H
#define TRF_SRC_QUERY_FRAME_H

#include <trefoil/math.h>

#include "math/wide.h"

typedef struct trf_pose {
    trf_vec3 position;
    trf_quat rotation;
} trf_pose;

typedef struct trf_frame {
    wide3 x, y, z, origin;
} trf_frame;

static inline bool trf_pose_equals(trf_pose a, trf_pose b)
{
    return trf_vec3_equals(a.position, b.position) && trf_quat_equals(a.rotation, b.rotation);
}

static inline wide3 trf_frame_turn(const trf_frame *frame, wide3 v)
{
    return wide_add_scaled(wide_add_scaled(wide_scale(frame->x, v.x), frame->y, v.y), frame->z,
                           v.z);
}

static inline wide3 trf_frame_turn_back(const trf_frame *frame, wide3 v)
{
    return (wide3){wide_dot(frame->x, v), wide_dot(frame->y, v), wide_dot(frame->z, v)};
}

static inline wide3 trf_frame_move(const trf_frame *frame, wide3 point)
{
    return wide_add_scaled(frame->origin, trf_frame_turn(frame, point), 1);
}

static inline wide3 trf_frame_move_back(const trf_frame *frame, wide3 point)
{
    return trf_frame_turn_back(frame, wide_sub(point, frame->origin));
}

static inline trf_frame trf_frame_of(trf_pose pose)
{
    double x = pose.rotation.x, y = pose.rotation.y, z = pose.rotation.z, w = pose.rotation.w;
    double s = 2 / (x * x + y * y + z * z + w * w);
    return (trf_frame){{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                       {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                       {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
                       widen(pose.position)};
}

/* The motion that takes what is at one pose to another. */
static inline trf_frame trf_frame_between(trf_pose from, trf_pose to)
{
    trf_frame a = trf_frame_of(from), b = trf_frame_of(to);
    return (trf_frame){trf_frame_turn(&b, trf_frame_turn_back(&a, (wide3){1, 0, 0})),
                       trf_frame_turn(&b, trf_frame_turn_back(&a, (wide3){0, 1, 0})),
                       trf_frame_turn(&b, trf_frame_turn_back(&a, (wide3){0, 0, 1})),
                       trf_frame_move(&b, trf_frame_move_back(&a, (wide3){0, 0, 0}))};
}

#endif
