/* The materials of format 3, whose names and units are not those of format 4. */
#include "io/three/fields.h"
#include "io/three/legacy.h"
#include "io/uri.h"

#include <stdio.h>

#define FIELD(key, field) TRF_FIELD(trf_material_desc, key, field)
static const trf_field material_fields[] = {
    FIELD("transparency", opacity), // the older name: 1 is opaque here too
    FIELD("opacity", opacity),
    FIELD("visible", visible),
    FIELD("wireframe", wireframe),
    FIELD("depthTest", depth_test),
    FIELD("depthWrite", depth_write),
    FIELD("colorWrite", color_write),
    FIELD("specularCoef", shininess),
    FIELD("mapBumpScale", bump_scale),
    FIELD("mapNormalFactor", normal_scale),
    {0},
};

static trf_material_kind read_kind(trf_json json)
{
    const char *shading = trf_json_string(json, "shading", "");
    return trf_starts_with_any_case(shading, "basic")      ? TRF_MATERIAL_BASIC
           : trf_starts_with_any_case(shading, "phong")    ? TRF_MATERIAL_PHONG
           : trf_starts_with_any_case(shading, "standard") ? TRF_MATERIAL_STANDARD
                                                           : TRF_MATERIAL_LAMBERT;
}

/* three.js then drew these numbers as they are, so they are sRGB. */
static void read_color(trf_json json, const char *key, trf_color *color)
{
    trf_json array = trf_json_array(json, key);
    if (trf_json_exists(array)) {
        trf_vec3 rgb = trf_three_point(array);
        *color = trf_color_from_srgb(rgb.x, rgb.y, rgb.z);
    }
}

/* The settings of "mapDiffuse" are its neighbours "mapDiffuseRepeat" and so on. */
static trf_json map_setting(trf_json json, const char *map, const char *setting)
{
    char key[64];
    snprintf(key, sizeof key, "%s%s", map, setting);
    return trf_json_get(json, key);
}

static trf_wrap_mode read_wrap(trf_json wrap, float repeat)
{
    if (trf_json_equals(wrap, NULL, "mirror")) {
        return TRF_WRAP_MIRROR;
    }
    return repeat != 1 || trf_json_equals(wrap, NULL, "repeat") ? TRF_WRAP_REPEAT : TRF_WRAP_CLAMP;
}

static trf_texture read_map(trf_three *three, trf_json json, const char *map, uint32_t channel)
{
    const char *uri = trf_json_string(json, map, "");
    trf_texture texture = {0};
    if (!*uri) {
        return texture;
    }
    trf_texture_desc desc = trf_texture_desc_default();
    trf_json_floats(map_setting(json, map, "Repeat"), NULL, 2, (float *)&desc.repeat);
    trf_json_floats(map_setting(json, map, "Offset"), NULL, 2, (float *)&desc.offset);
    trf_json wrap = trf_json_array(map_setting(json, map, "Wrap"), NULL);
    desc.wrap_u = read_wrap(trf_json_at(wrap, 0), desc.repeat.x);
    desc.wrap_v = read_wrap(trf_json_at(wrap, 1), desc.repeat.y);
    uint32_t anisotropy = trf_three_count(map_setting(json, map, "Anisotropy"), NULL, 1);
    desc.anisotropy = TRF_MAX(anisotropy, 1);
    desc.channel = channel;
    trf_json_check(json, trf_reader_load_texture(three->reader, uri, &desc, &texture));
    return texture;
}

static void read_maps(trf_three *three, trf_json json, trf_geometry geometry,
                      trf_material_desc *desc)
{
    desc->map = read_map(three, json, "mapDiffuse", 0);
    desc->alpha_map = read_map(three, json, "mapAlpha", 0);
    desc->emissive_map = read_map(three, json, "mapEmissive", 0);
    desc->normal_map = read_map(three, json, "mapNormal", 0);
    desc->bump_map = read_map(three, json, "mapBump", 0);
    desc->specular_map = read_map(three, json, "mapSpecular", 0);
    desc->roughness_map = read_map(three, json, "mapRoughness", 0);
    desc->metalness_map = read_map(three, json, "mapMetalness", 0);
    uint32_t baked_channel = trf_geometry_get_attribute(three->ctx, geometry, "uv1", NULL) != NULL;
    desc->ao_map = read_map(three, json, "mapAO", baked_channel);
    desc->light_map = read_map(three, json, "mapLight", baked_channel);
}

static trf_blending read_blending(trf_json json)
{
    static const char *const names[] = {"NoBlending",       "NormalBlending",
                                        "AdditiveBlending", "SubtractiveBlending",
                                        "MultiplyBlending", NULL};
    static const trf_blending modes[] = {TRF_BLENDING_NONE, TRF_BLENDING_NORMAL,
                                         TRF_BLENDING_ADDITIVE, TRF_BLENDING_SUBTRACTIVE,
                                         TRF_BLENDING_MULTIPLY};
    return modes[trf_three_constant(trf_json_get(json, "blending"), names, 0, 1)];
}

static void read_settings(trf_json json, trf_material_desc *desc)
{
    trf_three_read_fields(json, material_fields, desc);
    read_color(json, "colorDiffuse", &desc->color);
    read_color(json, "colorAmbient", &desc->ambient);
    desc->use_ambient = trf_json_has(json, "colorAmbient");
    read_color(json, "colorSpecular", &desc->specular);
    read_color(json, "colorEmissive", &desc->emissive);
    desc->transparent = trf_three_flag(json, "transparent", desc->opacity < 1);
    desc->side = trf_three_flag(json, "doubleSided", false) ? TRF_SIDE_DOUBLE
                 : trf_three_flag(json, "flipSided", false) ? TRF_SIDE_BACK
                                                            : TRF_SIDE_FRONT;
    desc->vertex_colors = trf_json_type_of(trf_json_get(json, "vertexColors")) == TRF_JSON_STRING ||
                          trf_three_flag(json, "vertexColors", false);
    desc->blending = read_blending(json);
}

/* `json` is absent for a model that has no materials. */
static trf_result read_material(trf_three *three, trf_json model, trf_json json,
                                trf_geometry geometry, trf_material *out_material)
{
    trf_material_desc desc = trf_material_desc_default(read_kind(json));
    read_settings(json, &desc);
    read_maps(three, json, geometry, &desc);
    // Morph colours are the model's paint, and its material only what the modelling tool showed.
    if (!trf_json_exists(json) || trf_json_count(trf_json_get(model, "morphColors")) > 0) {
        desc.color = (trf_color){1, 1, 1};
        desc.use_ambient = false;
        desc.vertex_colors = true;
    }
    desc.vertex_colors &=
        trf_geometry_get_attribute(three->ctx, geometry, TRF_ATTRIBUTE_COLOR, NULL) != NULL;
    TRF_TRY(trf_reader_status(three->reader));
    TRF_TRY(trf_material_create(three->ctx, &desc, out_material));
    return trf_material_set_name(three->ctx, *out_material, trf_json_string(json, "DbgName", NULL));
}

trf_result trf_legacy_read_materials(trf_three *three, trf_json model, trf_node mesh)
{
    trf_json list = trf_json_array(model, "materials");
    uint32_t count = TRF_MAX(trf_json_count(list), 1);
    TRF_TRY(trf_reader_count_decoded(three->reader, count, sizeof(trf_material_desc)));
    trf_material *materials = trf_reader_alloc(three->reader, count, sizeof *materials);
    trf_geometry geometry = trf_mesh_get_geometry(three->ctx, mesh);
    TRF_TRY(trf_reader_status(three->reader));
    for (uint32_t i = 0; i < count; i++) {
        trf_json json = trf_json_object(trf_json_at(list, i), NULL);
        TRF_TRY(read_material(three, model, json, geometry, &materials[i]));
    }
    if (count == 1) {
        return trf_mesh_set_material(three->ctx, mesh, materials[0]);
    }
    uint32_t group_count;
    const trf_group *groups = trf_geometry_get_groups(three->ctx, geometry, &group_count);
    if (group_count > 0 && groups[group_count - 1].material_index >= count) {
        trf_json_warn(list, "the faces of material %u are not drawn: there are only %u",
                      groups[group_count - 1].material_index, count);
    }
    return trf_mesh_set_materials(three->ctx, mesh, count, materials);
}
