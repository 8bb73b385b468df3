/* The arguments of `trefoil render`. */
#ifndef CLI_RENDER_OPTIONS_H
#define CLI_RENDER_OPTIONS_H

#include "look.h"
#include "render_values.h"
#include "session.h"

#include <trefoil/app.h>

typedef enum output_kind {
    OUTPUT_FILE,    /* the last frame */
    OUTPUT_PATTERN, /* a file for each frame */
    OUTPUT_RAW,     /* each frame's pixels on stdout */
    OUTPUT_FOLDER,  /* a file for each scene, or a folder of its frames */
} output_kind;

typedef struct batch_options {
    const char *list;
    const char *format; /* of the files in an output folder */
    const char *report;
    bool keep_extension;
    bool skip_existing;
    shard_value shard;
    uint32_t jobs;
    double timeout;
    uint64_t max_memory;
} batch_options;

/* What has no default in the help is zero unless it was given. */
typedef struct render_options {
    operands scenes;
    scene_options scene;
    look_options look;
    batch_options batch;
    bool has_many_scenes; /* or may have: there is a list, a folder or a second operand */
    const char *output;
    output_kind output_kind;
    size_value size;
    uint32_t samples;
    const char *stage;
    const char *camera;
    point_value eye;
    point_value target;
    angle_value azimuth;
    angle_value elevation;
    bool orthographic;
    float fov;
    intrinsics_value intrinsics;
    double near_plane;
    double far_plane;
    color_value background;
    double bloom;
    bool fxaa;
    trf_pass pass;
    uint32_t frames;
    double fps;
    bool turntable;
    bool stats;
    trf_device device;
} render_options;

/* Refuses options that do not go together, and an output that could not be written. */
status read_render_options(int argc, char **argv, render_options *out);

/* All but the nodes, the look and the poser. It points into the options. */
trf_shot_desc describe_shot(const render_options *options);

#endif
