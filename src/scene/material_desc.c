/* A material's settings: their defaults, their fields by number, and what they may be. */
#include "scene/material.h"

/* The sRGB level 0x11 in linear terms. */
#define DARK_GREY 0.0056053917F

const trf_material_data trf_default_material = {
    .desc.struct_size = sizeof(trf_material_desc),
    .desc.kind = TRF_MATERIAL_BASIC,
    .desc.color = {1, 1, 1},
    .desc.opacity = 1,
    .desc.shadow_side = TRF_SIDE_DOUBLE,
    .desc.visible = true,
    .desc.fog = true,
    .desc.tone_mapped = true,
    .desc.depth_test = true,
    .desc.depth_write = true,
    .desc.color_write = true,
    .desc.depth_function = TRF_DEPTH_LESS_EQUAL,
    .desc.blend_color = {TRF_BLEND_SOURCE_ALPHA, TRF_BLEND_ONE_MINUS_SOURCE_ALPHA, TRF_BLEND_ADD},
    .desc.blend_alpha = {TRF_BLEND_SOURCE_ALPHA, TRF_BLEND_ONE_MINUS_SOURCE_ALPHA, TRF_BLEND_ADD},
    .desc.size_attenuation = true,
    .desc.size = 1,
    .desc.line_width = 1,
    .desc.dash_size = 3,
    .desc.emissive_intensity = 1,
    .desc.normal_scale = {1, 1},
    .desc.bump_scale = 1,
    .desc.displacement_scale = 1,
    .desc.ao_map_intensity = 1,
    .desc.light_map_intensity = 1,
    .desc.per_pixel = true,
    .desc.ambient = {1, 1, 1},
    .desc.wrap_rgb = {1, 1, 1},
    .desc.specular = {DARK_GREY, DARK_GREY, DARK_GREY},
    .desc.shininess = 30,
    .desc.reflectivity = 1,
    .desc.refraction_ratio = 0.98F,
    .desc.roughness = 1,
    .desc.env_map_intensity = 1,
    .desc.ior = 1.5F,
    .desc.specular_intensity = 1,
    .desc.specular_color = {1, 1, 1},
    .desc.clearcoat_normal_scale = {1, 1},
    .desc.sheen_roughness = 1,
    .desc.attenuation_color = {1, 1, 1},
};

typedef struct number_field {
    const char *name;
    size_t offset;
    uint32_t size;
} number_field;

// clang-format off
#define NUMBERS(field, size) {#field, offsetof(trf_material_desc, field), size}
// clang-format on

static const number_field properties[] = {
    [TRF_PROPERTY_COLOR] = NUMBERS(color, 3),
    [TRF_PROPERTY_EMISSIVE] = NUMBERS(emissive, 3),
    [TRF_PROPERTY_SPECULAR] = NUMBERS(specular, 3),
    [TRF_PROPERTY_OPACITY] = NUMBERS(opacity, 1),
    [TRF_PROPERTY_ALPHA_TEST] = NUMBERS(alpha_test, 1),
    [TRF_PROPERTY_EMISSIVE_INTENSITY] = NUMBERS(emissive_intensity, 1),
    [TRF_PROPERTY_SHININESS] = NUMBERS(shininess, 1),
    [TRF_PROPERTY_ROUGHNESS] = NUMBERS(roughness, 1),
    [TRF_PROPERTY_METALNESS] = NUMBERS(metalness, 1),
    [TRF_PROPERTY_SIZE] = NUMBERS(size, 1),
    [TRF_PROPERTY_BUMP_SCALE] = NUMBERS(bump_scale, 1),
    [TRF_PROPERTY_AO_MAP_INTENSITY] = NUMBERS(ao_map_intensity, 1),
    [TRF_PROPERTY_LIGHT_MAP_INTENSITY] = NUMBERS(light_map_intensity, 1),
    [TRF_PROPERTY_ROTATION] = NUMBERS(rotation, 1),
    [TRF_PROPERTY_LINE_WIDTH] = NUMBERS(line_width, 1),
    [TRF_PROPERTY_DASH_SIZE] = NUMBERS(dash_size, 1),
    [TRF_PROPERTY_GAP_SIZE] = NUMBERS(gap_size, 1),
    [TRF_PROPERTY_DISPLACEMENT_SCALE] = NUMBERS(displacement_scale, 1),
    [TRF_PROPERTY_DISPLACEMENT_BIAS] = NUMBERS(displacement_bias, 1),
    [TRF_PROPERTY_REFLECTIVITY] = NUMBERS(reflectivity, 1),
    [TRF_PROPERTY_REFRACTION_RATIO] = NUMBERS(refraction_ratio, 1),
    [TRF_PROPERTY_ENV_MAP_INTENSITY] = NUMBERS(env_map_intensity, 1),
    [TRF_PROPERTY_IOR] = NUMBERS(ior, 1),
    [TRF_PROPERTY_SPECULAR_INTENSITY] = NUMBERS(specular_intensity, 1),
    [TRF_PROPERTY_SPECULAR_COLOR] = NUMBERS(specular_color, 3),
    [TRF_PROPERTY_CLEARCOAT] = NUMBERS(clearcoat, 1),
    [TRF_PROPERTY_CLEARCOAT_ROUGHNESS] = NUMBERS(clearcoat_roughness, 1),
    [TRF_PROPERTY_SHEEN] = NUMBERS(sheen, 1),
    [TRF_PROPERTY_SHEEN_COLOR] = NUMBERS(sheen_color, 3),
    [TRF_PROPERTY_SHEEN_ROUGHNESS] = NUMBERS(sheen_roughness, 1),
    [TRF_PROPERTY_TRANSMISSION] = NUMBERS(transmission, 1),
    [TRF_PROPERTY_THICKNESS] = NUMBERS(thickness, 1),
    [TRF_PROPERTY_ATTENUATION_DISTANCE] = NUMBERS(attenuation_distance, 1),
    [TRF_PROPERTY_ATTENUATION_COLOR] = NUMBERS(attenuation_color, 3),
};

static const number_field other_numbers[] = {
    NUMBERS(polygon_offset_factor, 1),
    NUMBERS(polygon_offset_units, 1),
    NUMBERS(normal_scale, 2),
    NUMBERS(clearcoat_normal_scale, 2),
    NUMBERS(ambient, 3),
    NUMBERS(wrap_rgb, 3),
};

void trf_material_desc_init(trf_material_desc *desc, uint32_t struct_size, trf_material_kind kind)
{
    trf_material_desc defaults = trf_default_material.desc;
    defaults.kind = kind;
    defaults.transparent = kind == TRF_MATERIAL_SPRITE;
    defaults.fog = !trf_material_kind_is_shader(kind);
    defaults.single_pass = trf_material_kind_is_shader(kind);
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

uint32_t trf_material_property_get_size(trf_material_property property)
{
    return (size_t)property < TRF_COUNT_OF(properties) ? properties[property].size : 0;
}

float *trf_material_desc_property(trf_material_desc *desc, trf_material_property property)
{
    return (float *)((char *)desc + properties[property].offset);
}

trf_texture *trf_material_desc_map(trf_material_desc *desc, int map)
{
#define OFFSET(kind, field) offsetof(trf_material_desc, field),
    static const size_t offsets[] = {TRF_MAPS(OFFSET)};
#undef OFFSET
    return (trf_texture *)((char *)desc + offsets[map]);
}

static trf_result check_finite(trf_context *ctx, const trf_material_desc *desc,
                               const number_field *fields, size_t count)
{
    for (const number_field *field = fields; field < fields + count; field++) {
        const float *values = (const float *)((const char *)desc + field->offset);
        for (uint32_t i = 0; i < field->size; i++) {
            if (!isfinite(values[i])) {
                return trf_fail_argument(ctx, "material: %s is not finite", field->name);
            }
        }
    }
    return TRF_OK;
}

static bool blend_is_known(trf_blend blend)
{
    return (unsigned)blend.source <= TRF_BLEND_ONE_MINUS_DESTINATION_COLOR &&
           (unsigned)blend.destination <= TRF_BLEND_ONE_MINUS_DESTINATION_COLOR &&
           (unsigned)blend.equation <= TRF_BLEND_MAX;
}

trf_result trf_material_desc_check(trf_context *ctx, const trf_material_desc *desc)
{
    const struct {
        const char *name;
        bool known;
    } choices[] = {
        {"kind", (unsigned)desc->kind <= TRF_MATERIAL_RAW_SHADER},
        {"side", (unsigned)desc->side <= TRF_SIDE_DOUBLE},
        {"shadow_side", (unsigned)desc->shadow_side <= TRF_SIDE_DOUBLE},
        {"depth_function", (unsigned)desc->depth_function <= TRF_DEPTH_NOT_EQUAL},
        {"blending", (unsigned)desc->blending <= TRF_BLENDING_CUSTOM},
        {"blend_color", blend_is_known(desc->blend_color)},
        {"blend_alpha", blend_is_known(desc->blend_alpha)},
        {"line_cap", (unsigned)desc->line_cap <= TRF_CAP_SQUARE},
        {"line_join", (unsigned)desc->line_join <= TRF_JOIN_MITER},
        {"combine", (unsigned)desc->combine <= TRF_COMBINE_ADD},
    };
    for (size_t i = 0; i < TRF_COUNT_OF(choices); i++) {
        if (!choices[i].known) {
            return trf_fail_argument(ctx, "material: the %s is unknown", choices[i].name);
        }
    }
    TRF_TRY(check_finite(ctx, desc, properties, TRF_COUNT_OF(properties)));
    return check_finite(ctx, desc, other_numbers, TRF_COUNT_OF(other_numbers));
}

trf_result trf_check_clipping_planes(trf_context *ctx, uint32_t count, const trf_plane *planes)
{
    if (count > TRF_MAX_CLIPPING_PLANES) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "%u clipping planes are past the limit of %d", count,
                        TRF_MAX_CLIPPING_PLANES);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!planes || !trf_vec3_is_finite(planes[i].normal) || !isfinite(planes[i].constant)) {
            return trf_fail_argument(ctx, "the clipping planes are NULL or not finite");
        }
    }
    return TRF_OK;
}
