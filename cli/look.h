/* The options of `render` and `view` that choose how a model is lit and shown. */
#ifndef CLI_LOOK_H
#define CLI_LOOK_H

#include "arguments.h"

#include <trefoil/app/shot.h>

typedef struct tone_value {
    bool given;
    trf_tone_mapping mapping;
} tone_value;

/* All zeros are the defaults. */
typedef struct look_options {
    const char *environment;
    tone_value tone;
    double exposure;
    uint32_t transparent_layers;
    point_value up;
    bool ignore_cameras;
    bool ignore_lights;
} look_options;

extern const value_kind value_tone;   /* tone_value */
extern const value_kind value_layers; /* uint32_t */
extern const value_kind value_axis;   /* point_value */

/* The rows of a table of flags that fill in a look_options. */
// clang-format off
#define LOOK_FLAGS(options)                                                                        \
    {"environment", "FILE", &value_text, &(options).environment,                                   \
     "Light the scene with this panorama, such as an .hdr.", 0},                                   \
    {"tone-mapping", "M", &value_tone, &(options).tone,                                            \
     "none (default), linear, aces, agx or neutral.", 0},                                          \
    {"exposure", "E", &value_positive, &(options).exposure,                                        \
     "Multiplies the light before tone mapping (default 1).", 0},                                  \
    {"oit", "N", &value_layers, &(options).transparent_layers,                                     \
     "Blend N transparent layers in their true order.", 0},                                        \
    {"up", "AXIS", &value_axis, &(options).up,                                                     \
     "The model's vertical: y (default), z, x, -y, -z or -x.", 0},                                 \
    {"ignore-cameras", NULL, &value_switch, &(options).ignore_cameras,                             \
     "Frame the model even if it has a camera.", 0},                                               \
    {"ignore-lights", NULL, &value_switch, &(options).ignore_lights,                               \
     "Leave out the model's lights and environment.", 0}
// clang-format on

/* Warns of options that will have no effect. */
void check_look(const look_options *options);

/* Fills in those fields of a shot. It points into the options, and the context keeps its texture.
 */
status load_look(trf_context *ctx, const look_options *options, trf_shot_desc *desc);

#endif
