#include "io/three/own.h"
#include "io/three/tables.h"
#include "io/three/three.h"

#include <string.h>

#define FLAT_SHADING        1
#define BASIC_DEPTH_PACKING 3200

static trf_material_kind read_kind(trf_three *three, trf_json json)
{
    static const trf_choice other_names[] = {
        {"LineDashedMaterial", TRF_MATERIAL_LINE},
        {"PointCloudMaterial", TRF_MATERIAL_POINTS},
        {"ParticleSystemMaterial", TRF_MATERIAL_POINTS},
        {"ParticleBasicMaterial", TRF_MATERIAL_POINTS},
    };
    const char *name = trf_json_string(json, "type", "Material");
    for (uint32_t kind = 0; trf_three_material_types[kind].name; kind++) {
        if (strcmp(name, trf_three_material_types[kind].name) == 0) {
            return (trf_material_kind)kind;
        }
    }
    for (size_t i = 0; i < TRF_COUNT_OF(other_names); i++) {
        if (strcmp(name, other_names[i].name) == 0) {
            return (trf_material_kind)other_names[i].number;
        }
    }
    trf_reader_warn(three->reader, NULL, "%s is not supported, and is drawn as MeshBasicMaterial",
                    name);
    return TRF_MATERIAL_BASIC;
}

static void warn_of_lost_settings(trf_three *three, trf_json json)
{
    static const char *const switches[] = {
        "alphaHash",   "anisotropy",    "diffuseRoughness",  "dispersion",
        "iridescence", "normalMapType", "retroreflectivity", "stencilWrite",
    };
    for (size_t i = 0; i < TRF_COUNT_OF(switches); i++) {
        if (trf_three_flag(json, switches[i], false)) {
            trf_three_warn_left_out(three, switches[i], "settings");
        }
    }
    if (trf_json_double(json, "depthPacking", BASIC_DEPTH_PACKING) != BASIC_DEPTH_PACKING) {
        trf_three_warn_left_out(three, "depthPacking", "settings");
    }
    if (trf_vec3_length(trf_three_point(trf_json_get(json, "envMapRotation"))) > 0) {
        trf_three_warn_left_out(three, "envMapRotation", "settings");
    }
}

static void read_dropped_settings(trf_json json, trf_material_desc *desc)
{
    trf_three_read_fields(json, trf_three_dropped_material_fields, desc);
    desc->use_ambient = trf_json_has(json, "ambient");
    if (trf_json_has(json, "wrapRGB")) {
        trf_vec3 wrap = trf_three_point(trf_json_get(json, "wrapRGB"));
        desc->wrap_rgb = (trf_color){wrap.x, wrap.y, wrap.z};
    }
    trf_json shading = trf_json_get(json, "shading");
    desc->flat_shading |= trf_json_type_of(shading) == TRF_JSON_NUMBER &&
                          trf_json_double(shading, NULL, 0) == FLAT_SHADING;
}

/* `scale` multiplies the distance along the line, which is to divide the pattern. */
static void read_dashes(trf_json json, trf_material_desc *desc)
{
    float scale = fabsf(trf_json_float(json, "scale", 1));
    desc->gap_size = scale > 0 ? trf_json_float(json, "gapSize", 1) / scale : 0;
    desc->dash_size /= scale > 0 ? scale : 1;
}

/* three.js saves no index of refraction, only the reflectivity that stands for it. */
static void read_ior(trf_json json, trf_material_desc *desc)
{
    if (trf_json_has(json, "reflectivity") && !trf_json_has(json, "ior")) {
        float root = 0.4F * trf_clamp(desc->reflectivity, 0, 1);
        desc->ior = (1 + root) / (1 - root);
    }
    desc->reflectivity = 1;
}

static trf_material_desc read_settings(trf_three *three, trf_json json)
{
    trf_material_desc desc = trf_material_desc_default(read_kind(three, json));
    trf_three_read_fields(json, trf_three_material_fields, &desc);
    trf_three_read_maps(three, json, trf_three_material_fields, &desc);
    desc.blend_alpha = desc.blend_color;
    trf_three_read_fields(json, trf_three_blend_alpha_fields, &desc);
    if (trf_three_flag(json, "polygonOffset", false)) {
        trf_three_read_fields(json, trf_three_polygon_offset_fields, &desc);
    }
    read_dropped_settings(json, &desc);
    if (desc.kind == TRF_MATERIAL_PHYSICAL) {
        read_ior(json, &desc);
    } else if (trf_json_equals(json, "type", "LineDashedMaterial")) {
        read_dashes(json, &desc);
    } else if (trf_json_equals(json, "type", "ShadowMaterial")) {
        desc.color_write = false; // where no shadow falls, it shows nothing
    }
    trf_three_refine_fields(trf_three_own(json), trf_three_material_fields, &desc);
    trf_three_read_fields(trf_three_own(json), trf_three_own_material_fields, &desc);
    trf_json unused = trf_json_object(trf_three_own(json), "unused");
    trf_three_read_fields(unused, trf_three_material_fields, &desc);
    trf_three_read_maps(three, unused, trf_three_material_fields, &desc);
    warn_of_lost_settings(three, json);
    return desc;
}

static trf_result read_clipping_planes(trf_context *ctx, trf_json list, trf_material material)
{
    trf_plane planes[TRF_MAX_CLIPPING_PLANES];
    uint32_t count = TRF_MIN(trf_json_count(list), TRF_MAX_CLIPPING_PLANES);
    if (count < trf_json_count(list)) {
        trf_json_warn(list, "only the first %u planes clip", count);
    }
    for (uint32_t i = 0; i < count; i++) {
        trf_json plane = trf_json_object(trf_json_at(list, i), NULL);
        planes[i] = (trf_plane){trf_three_point(trf_json_get(plane, "normal")),
                                trf_json_float(plane, "constant", 0)};
    }
    return count ? trf_material_set_clipping_planes(ctx, material, count, planes) : TRF_OK;
}

static trf_result read_material(trf_three *three, trf_json json, trf_material *out_material)
{
    trf_context *ctx = three->ctx;
    trf_material_desc desc = read_settings(three, json);
    TRF_TRY(trf_material_create(ctx, &desc, out_material));
    const char *name =
        trf_json_string(json, "name", trf_json_string(trf_three_own(json), "name", NULL));
    TRF_TRY(trf_material_set_name(ctx, *out_material, name));
    TRF_TRY(read_clipping_planes(ctx, trf_json_array(json, "clippingPlanes"), *out_material));
    trf_keep_resource_extras(trf_json_get(json, "userData"), out_material->id);
    if (trf_json_has(trf_three_own(json), "uniforms")) {
        return trf_three_read_own_shader(three, json, *out_material);
    }
    bool has_shader = desc.kind == TRF_MATERIAL_SHADER || desc.kind == TRF_MATERIAL_RAW_SHADER;
    return has_shader ? trf_three_read_shader(three, json, *out_material) : TRF_OK;
}

static uint64_t build_material(trf_three *three, trf_json json)
{
    trf_material material = {0};
    if (!trf_json_has(trf_three_own(json), "standIn")) {
        trf_json_check(json, read_material(three, json, &material));
    }
    return material.id;
}

trf_material trf_three_get_material(trf_three *three, trf_json uuid)
{
    return (trf_material){trf_three_resolve(three, TRF_THREE_MATERIALS, uuid, build_material)};
}
