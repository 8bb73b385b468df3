#include "io/three/fields.h"
#include "io/three/three.h"

#include <string.h>

typedef struct material_type {
    const char *name;
    trf_material_kind kind;
} material_type;

/* The first type of each kind is the one that the kind really is; the others are drawn as that. */
static const material_type material_types[] = {
    {"MeshBasicMaterial", TRF_MATERIAL_BASIC},
    {"MeshLambertMaterial", TRF_MATERIAL_LAMBERT},
    {"MeshPhongMaterial", TRF_MATERIAL_PHONG},
    {"MeshStandardMaterial", TRF_MATERIAL_STANDARD},
    {"LineBasicMaterial", TRF_MATERIAL_LINE},
    {"PointsMaterial", TRF_MATERIAL_POINTS},
    {"MeshPhysicalMaterial", TRF_MATERIAL_STANDARD},
    {"MeshToonMaterial", TRF_MATERIAL_LAMBERT},
    {"LineDashedMaterial", TRF_MATERIAL_LINE},
    {"PointCloudMaterial", TRF_MATERIAL_POINTS},
};

#define FIELD(key, field) TRF_FIELD(trf_material_desc, key, field)
static const trf_field material_fields[] = {
    FIELD("color", color),
    FIELD("opacity", opacity),
    FIELD("alphaTest", alpha_test),
    FIELD("visible", visible),
    FIELD("transparent", transparent),
    FIELD("vertexColors", vertex_colors),
    FIELD("flatShading", flat_shading),
    FIELD("fog", fog),
    FIELD("depthTest", depth_test),
    FIELD("depthWrite", depth_write),
    FIELD("colorWrite", color_write),
    FIELD("forceSinglePass", single_pass),
    FIELD("sizeAttenuation", size_attenuation),
    FIELD("size", size),
    FIELD("emissive", emissive),
    FIELD("emissiveIntensity", emissive_intensity),
    FIELD("specular", specular),
    FIELD("shininess", shininess),
    FIELD("roughness", roughness),
    FIELD("metalness", metalness),
    FIELD("normalScale", normal_scale),
    FIELD("bumpScale", bump_scale),
    FIELD("aoMapIntensity", ao_map_intensity),
    FIELD("lightMapIntensity", light_map_intensity),
    {0},
};

static trf_material_kind read_kind(trf_three *three, trf_json json)
{
    const char *name = trf_json_string(json, "type", "Material");
    trf_material_kind kind = TRF_MATERIAL_BASIC;
    for (size_t i = 0; i < TRF_COUNT_OF(material_types); i++) {
        kind = strcmp(name, material_types[i].name) == 0 ? material_types[i].kind : kind;
    }
    const material_type *drawn_as = material_types;
    while (drawn_as->kind != kind) {
        drawn_as++;
    }
    if (strcmp(name, drawn_as->name) != 0) {
        trf_reader_warn(three->reader, NULL, "%s is not supported, and is drawn as %s", name,
                        drawn_as->name);
    }
    return kind;
}

static void read_maps(trf_three *three, trf_json json, trf_material_desc *desc)
{
    const struct {
        const char *key;
        trf_texture *texture;
    } maps[] = {
        {"map", &desc->map},
        {"alphaMap", &desc->alpha_map},
        {"emissiveMap", &desc->emissive_map},
        {"normalMap", &desc->normal_map},
        {"bumpMap", &desc->bump_map},
        {"specularMap", &desc->specular_map},
        {"roughnessMap", &desc->roughness_map},
        {"metalnessMap", &desc->metalness_map},
        {"aoMap", &desc->ao_map},
        {"lightMap", &desc->light_map},
    };
    for (size_t i = 0; i < TRF_COUNT_OF(maps); i++) {
        *maps[i].texture = trf_three_get_texture(three, trf_json_get(json, maps[i].key));
    }
}

/* Only those settings whose loss changes a picture plainly. */
static void warn_of_lost_settings(trf_three *three, trf_json json)
{
    static const char *const maps[] = {"envMap", "displacementMap"};
    for (size_t i = 0; i < TRF_COUNT_OF(maps); i++) {
        if (trf_json_has(json, maps[i])) {
            trf_three_warn_left_out(three, maps[i], "textures");
        }
    }
    if (trf_three_flag(json, "wireframe", false)) {
        trf_three_warn_left_out(three, "wireframe", "settings");
    }
    const double normal_blending = 1;
    trf_json blending = trf_json_get(json, "blending");
    if (trf_json_type_of(blending) == TRF_JSON_NUMBER &&
        trf_json_double(blending, NULL, 0) > normal_blending) {
        trf_three_warn_left_out(three, "blending", "settings");
    }
}

static uint64_t build_material(trf_three *three, trf_json json)
{
    static const char *const sides[] = {[TRF_SIDE_FRONT] = "FrontSide",
                                        [TRF_SIDE_BACK] = "BackSide",
                                        [TRF_SIDE_DOUBLE] = "DoubleSide",
                                        NULL};
    trf_material_desc desc = trf_material_desc_default(read_kind(three, json));
    trf_three_read_fields(json, material_fields, &desc);
    desc.side = trf_three_constant(trf_json_get(json, "side"), sides, 0, desc.side);
    // Where no shadow falls, this one shows nothing.
    desc.color_write = desc.color_write && !trf_json_equals(json, "type", "ShadowMaterial");
    read_maps(three, json, &desc);
    warn_of_lost_settings(three, json);

    trf_material material = {0};
    if (trf_json_check(json, trf_material_create(three->ctx, &desc, &material)) == TRF_OK) {
        const char *name = trf_json_string(json, "name", NULL);
        trf_json_check(json, trf_material_set_name(three->ctx, material, name));
    }
    return material.id;
}

trf_material trf_three_get_material(trf_three *three, trf_json uuid)
{
    return (trf_material){trf_three_resolve(three, TRF_THREE_MATERIALS, uuid, build_material)};
}
