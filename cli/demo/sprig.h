/* The skeleton of the demo's character. It faces +Z, so its left is +X. */
#ifndef CLI_DEMO_SPRIG_H
#define CLI_DEMO_SPRIG_H

#include "kit.h"

/* Each joint on the right comes just after its twin on the left. */
typedef enum joint {
    HIPS,
    CHEST,
    HEAD,
    EYES,
    SPROUT,
    SCARF,
    SCARF_TIP,
    SHOULDER,
    ELBOW = SHOULDER + 2,
    THIGH = ELBOW + 2,
    KNEE = THIGH + 2,
    ANKLE = KNEE + 2,
    JOINT_COUNT = ANKLE + 2
} joint;

typedef enum side {
    LEFT,
    RIGHT
} side;

#define HIP_HEIGHT   0.62F
#define LEG_BONE     0.26F /* the thigh, and the shin too */
#define ANKLE_HEIGHT 0.10F

typedef struct bone {
    const char *name;
    joint parent;
    trf_vec3 at; /* in the model's space, with arms and legs straight down */
} bone;

extern const bone skeleton[JOINT_COUNT];

/* Hangs Idle, Walking, Running, Jump, Fall, Wave, Dance and Punch on the model. */
trf_result add_sprig_clips(trf_context *ctx, trf_node model);

#endif
