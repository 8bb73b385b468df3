/* These names are stored in files, so they never change. */
#include "io/three/own.h"

#include "io/three/tables.h"
#include "scene/material.h"

#include <trefoil/geometry/tube.h>

// clang-format off
#define NAMED(name) {name, TRF_BY_NAME}
// clang-format on

const trf_field trf_three_own_material_fields[] = {
    TRF_FIELD(trf_material_desc, "useAmbient", use_ambient),
    TRF_FIELD(trf_material_desc, "ambient", ambient),
    TRF_FIELD(trf_material_desc, "wrapAround", wrap_around),
    TRF_FIELD(trf_material_desc, "wrapRGB", wrap_rgb),
    TRF_FIELD(trf_material_desc, "metal", metal),
    TRF_FIELD(trf_material_desc, "perPixel", per_pixel),
    TRF_FIELD(trf_material_desc, "reflectivity", reflectivity),
    {0},
};

static const trf_choice color_spaces[] = {NAMED("auto"), NAMED("srgb"), NAMED("linear"), {0}};
static const trf_choice mappings[] = {
    NAMED("reflection"), NAMED("refraction"), NAMED("screen"), {0}};

const trf_field trf_three_own_texture_fields[] = {
    TRF_CHOICE(trf_texture_desc, "colorSpace", color_space, color_spaces),
    TRF_CHOICE(trf_texture_desc, "mapping", mapping, mappings),
    TRF_FIELD(trf_texture_desc, "useMatrix", use_matrix),
    {0},
};

static const trf_choice aims[] = {NAMED("target"), NAMED("forward"), {0}};

const trf_field trf_three_own_light_fields[] = {
    TRF_CHOICE(trf_light_desc, "aim", aim, aims),
    TRF_FIELD(trf_light_desc, "reflected", reflected),
    TRF_FIELD(trf_light_desc, "shadowMapSize", shadow_map_size),
    TRF_FIELD(trf_light_desc, "shadowNear", shadow_near),
    TRF_FIELD(trf_light_desc, "shadowFar", shadow_far),
    TRF_FIELD(trf_light_desc, "shadowBoxMin", shadow_box_min),
    TRF_FIELD(trf_light_desc, "shadowBoxMax", shadow_box_max),
    TRF_FIELD(trf_light_desc, "shadowDistance", shadow_distance),
    {0},
};

static const trf_choice tone_mappings[] = {NAMED("none"), NAMED("linear"),  NAMED("aces"),
                                           NAMED("agx"),  NAMED("neutral"), {0}};

const trf_field trf_three_own_scene_fields[] = {
    TRF_FIELD(trf_scene_desc, "background", background),
    TRF_FIELD(trf_scene_desc, "backgroundAlpha", background_alpha),
    TRF_CHOICE(trf_scene_desc, "toneMapping", tone_mapping, tone_mappings),
    TRF_FIELD(trf_scene_desc, "exposure", exposure),
    TRF_FIELD(trf_scene_desc, "transparentLayers", transparent_layers),
    {0},
};

const trf_field trf_three_own_camera_fields[] = {
    TRF_FIELD(trf_camera_desc, "fov", fov),
    TRF_FIELD(trf_camera_desc, "shift", shift),
    {0},
};

static const trf_choice corners[] = {NAMED("auto"), NAMED("cut"), NAMED("mitred"), {0}};

const trf_field trf_three_own_tube_fields[] = {
    TRF_FIELD(trf_tube_desc, "capped", capped),
    TRF_CHOICE(trf_tube_desc, "corners", corners, corners),
    TRF_FIELD(trf_tube_desc, "creaseAngle", crease_angle),
    {0},
};

const trf_choice trf_three_uniform_types[] = {
    NAMED("float"), NAMED("vec2"),  NAMED("vec3"), NAMED("vec4"), NAMED("int"),     NAMED("ivec2"),
    NAMED("ivec3"), NAMED("ivec4"), NAMED("mat3"), NAMED("mat4"), NAMED("sampler"), {0},
};
const uint8_t trf_three_uniform_sizes[] = {1, 2, 3, 4, 1, 2, 3, 4, 9, 16, 1};

const trf_field *trf_three_property_field(trf_material_property property)
{
    trf_material_desc desc;
    size_t offset = (size_t)((char *)trf_material_desc_property(&desc, property) - (char *)&desc);
    const trf_field *field = trf_three_material_fields;
    while (field->offset != offset) {
        field++;
    }
    return field;
}
