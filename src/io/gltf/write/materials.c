/* Every kind of material, as the nearest metallic-roughness or unlit one. */
#include "io/gltf/physical.h"
#include "io/gltf/write/writer.h"

#include <string.h>

enum {
    RED,
    GREEN,
    BLUE,
    ALPHA
};

typedef struct material_job {
    gltf_writer *gltf;
    trf_emit *json;
    trf_material_desc desc;
    bool has_tangents;
} material_job;

static bool is_metallic_roughness(trf_material_kind kind)
{
    return kind == TRF_MATERIAL_STANDARD || kind == TRF_MATERIAL_PHYSICAL;
}

static bool is_lit(trf_material_kind kind)
{
    return is_metallic_roughness(kind) || kind == TRF_MATERIAL_LAMBERT ||
           kind == TRF_MATERIAL_PHONG || kind == TRF_MATERIAL_TOON;
}

static void name_losses(trf_saving *saving, const trf_material_data *material)
{
    const trf_material_desc *desc = &material->desc;
    trf_material_kind kind = desc->kind;
    bool is_plain =
        kind == TRF_MATERIAL_BASIC || kind == TRF_MATERIAL_LINE || kind == TRF_MATERIAL_POINTS;
    trf_saving_lose(saving, !is_plain && !is_metallic_roughness(kind),
                    "ways of shading other than Standard, Physical and Basic");
    trf_saving_lose(saving, material->shader != NULL, "shaders");
    trf_saving_lose(saving, material->plane_count > 0, "clipping planes");
    trf_saving_lose(saving, desc->wireframe, "wireframes");
    trf_saving_lose(saving, desc->side == TRF_SIDE_BACK, "materials that hide their fronts");
    trf_saving_lose(saving,
                    desc->blending != TRF_BLENDING_NORMAL || !desc->depth_test ||
                        !desc->color_write || desc->polygon_offset_factor != 0 ||
                        desc->polygon_offset_units != 0 ||
                        (desc->transparent && desc->alpha_test > 0),
                    "blending and depth settings");
    trf_saving_lose(
        saving,
        desc->line_width != 1 || desc->gap_size != 0 ||
            (kind == TRF_MATERIAL_POINTS && (desc->size != 1 || desc->size_attenuation)),
        "the widths and dashes of lines and the sizes of points");
    trf_saving_lose(saving,
                    desc->bump_map.id || desc->displacement_map.id || desc->specular_map.id ||
                        desc->light_map.id || desc->env_map.id,
                    "bump, displacement, specular, light and environment maps");
}

static void emit_fractions(const material_job *job, const char *key, const float *values,
                           size_t count)
{
    float held[4];
    for (size_t i = 0; i < count; i++) {
        held[i] = trf_clamp(values[i], 0, 1);
        trf_saving_lose(job->gltf->saving, held[i] != values[i], "material factors past 0 to 1");
    }
    if (count == 1) {
        trf_emit_float(job->json, key, held[0]);
    } else {
        trf_emit_floats(job->json, key, held, count);
    }
}

static void emit_metal_and_roughness(const material_job *job)
{
    const trf_material_desc *desc = &job->desc;
    if (!is_metallic_roughness(desc->kind)) {
        // The GGX lobe that is as wide as a Blinn-Phong one.
        float roughness = sqrtf(sqrtf(2 / (trf_max(desc->shininess, 0) + 2)));
        trf_emit_float(job->json, "metallicFactor", 0);
        trf_emit_float(job->json, "roughnessFactor",
                       desc->kind == TRF_MATERIAL_PHONG ? roughness : 1);
        return;
    }
    emit_fractions(job, "metallicFactor", &desc->metalness, 1);
    emit_fractions(job, "roughnessFactor", &desc->roughness, 1);
    gltf_map map = {0};
    if (desc->roughness_map.id == desc->metalness_map.id) {
        map = trf_gltf_map(job->gltf, desc->roughness_map, false);
    }
    trf_gltf_merge_map(job->gltf, &map, GREEN, desc->roughness_map, GREEN);
    trf_gltf_merge_map(job->gltf, &map, BLUE, desc->metalness_map, BLUE);
    trf_gltf_emit_map(job->gltf, job->json, "metallicRoughnessTexture", map);
}

static void emit_surface(const material_job *job)
{
    const trf_material_desc *desc = &job->desc;
    trf_emit *json = job->json;
    trf_emit_object(json, "pbrMetallicRoughness");
    emit_fractions(job, "baseColorFactor",
                   (const float[]){desc->color.r, desc->color.g, desc->color.b, desc->opacity}, 4);
    gltf_map map = trf_gltf_map(job->gltf, desc->map, true);
    trf_gltf_merge_map(job->gltf, &map, ALPHA, desc->alpha_map, GREEN);
    trf_gltf_emit_map(job->gltf, json, "baseColorTexture", map);
    emit_metal_and_roughness(job);
    trf_emit_end_object(json);
    if (desc->transparent) {
        trf_emit_string(json, "alphaMode", "BLEND");
    } else if (desc->alpha_test > 0) {
        trf_emit_string(json, "alphaMode", "MASK");
        trf_emit_float(json, "alphaCutoff", desc->alpha_test);
    }
    if (desc->side != TRF_SIDE_FRONT) {
        trf_emit_bool(json, "doubleSided", true);
    }
}

/* Without tangents, glTF's green points the other way from the engine's. */
static gltf_map normal_map(const material_job *job, trf_texture texture, trf_vec2 scale)
{
    gltf_map map = trf_gltf_map(job->gltf, texture, false);
    map.factor_key = "scale";
    map.factor = scale.x;
    if (job->has_tangents ? scale.x * scale.y < 0 : scale.x * scale.y > 0) {
        map.picture.channels[GREEN].transfer = TRF_TRANSFER_INVERT;
    }
    trf_saving_lose(job->gltf->saving, map.texture && fabsf(scale.x) != fabsf(scale.y),
                    "normal scales that differ by axis");
    return map;
}

/* Returns the strength of the emission, which takes what its colour has above 1. */
static float emit_lighting(const material_job *job)
{
    const trf_material_desc *desc = &job->desc;
    gltf_writer *gltf = job->gltf;
    gltf_map normals = normal_map(job, desc->normal_map, desc->normal_scale);
    if (!normals.texture && !job->has_tangents && desc->kind == TRF_MATERIAL_PHYSICAL) {
        // A coat's tangents are derived by the base's normal map, so there must be one, if flat.
        normals = normal_map(job, desc->clearcoat_normal_map, desc->clearcoat_normal_scale);
        normals.factor = 0;
    }
    trf_gltf_emit_map(gltf, job->json, "normalTexture", normals);
    gltf_map occlusion = trf_gltf_map(gltf, desc->ao_map, false);
    occlusion.factor_key = "strength";
    occlusion.factor = trf_clamp(desc->ao_map_intensity, 0, 1);
    trf_gltf_emit_map(gltf, job->json, "occlusionTexture", occlusion);
    trf_gltf_emit_map(gltf, job->json, "emissiveTexture",
                      trf_gltf_map(gltf, desc->emissive_map, true));
    trf_color color = desc->emissive;
    float peak = trf_max(color.r, trf_max(color.g, color.b));
    if (peak <= 0) {
        return 1;
    }
    peak = trf_max(peak, 1);
    emit_fractions(job, "emissiveFactor",
                   (const float[]){color.r / peak, color.g / peak, color.b / peak}, 3);
    return trf_max(desc->emissive_intensity * peak, 0);
}

static bool is_set(const trf_material_desc *desc, const gltf_physical_field *field)
{
    const void *place = (const char *)desc + field->offset;
    bool set = field->size == 0 && ((const trf_texture *)place)->id;
    for (uint32_t i = 0; i < field->size; i++) {
        set |= ((const float *)place)[i] != field->fallback;
    }
    return set;
}

#define IS_FIELD(field, name) ((field)->offset == offsetof(trf_material_desc, name))

static void emit_physical_field(const material_job *job, const gltf_physical_field *field)
{
    const void *place = (const char *)&job->desc + field->offset;
    const float *numbers = place;
    if (IS_FIELD(field, clearcoat_normal_map)) {
        trf_gltf_emit_map(
            job->gltf, job->json, field->key,
            normal_map(job, job->desc.clearcoat_normal_map, job->desc.clearcoat_normal_scale));
    } else if (field->size == 0) {
        bool is_color = IS_FIELD(field, sheen_color_map) || IS_FIELD(field, specular_color_map);
        trf_gltf_emit_map(job->gltf, job->json, field->key,
                          trf_gltf_map(job->gltf, *(const trf_texture *)place, is_color));
    } else if (IS_FIELD(field, specular_color)) {
        float color[] = {trf_max(numbers[0], 0), trf_max(numbers[1], 0), trf_max(numbers[2], 0)};
        trf_emit_floats(job->json, field->key, color, 3);
    } else if (IS_FIELD(field, ior)) {
        trf_emit_float(job->json, field->key, trf_max(*numbers, 1));
    } else if (IS_FIELD(field, thickness) || IS_FIELD(field, attenuation_distance)) {
        trf_emit_float_unless(job->json, field->key, trf_max(*numbers, 0), 0);
    } else {
        emit_fractions(job, field->key, numbers, field->size);
    }
}

static void emit_physical(material_job *job)
{
    trf_material_desc *desc = &job->desc;
    trf_color sheen = desc->sheen_color;
    desc->sheen_color =
        (trf_color){sheen.r * desc->sheen, sheen.g * desc->sheen, sheen.b * desc->sheen};
    for (const gltf_physical_extension *each = trf_gltf_physical_extensions; each->name; each++) {
        bool is_open = false;
        for (const gltf_physical_field *field = each->fields; field->key; field++) {
            if (!is_set(desc, field) || (desc->sheen <= 0 && strcmp(each->name, GLTF_SHEEN) == 0)) {
                continue;
            }
            if (!is_open) {
                trf_gltf_begin_extension(job->gltf, job->json, each->name);
                is_open = true;
            }
            emit_physical_field(job, field);
        }
        if (is_open) {
            trf_emit_end_object(job->json);
        }
    }
}

static void emit_extensions(material_job *job, float emissive_strength)
{
    trf_emit_optional(job->json, "extensions");
    if (!is_lit(job->desc.kind)) {
        trf_gltf_begin_extension(job->gltf, job->json, "KHR_materials_unlit");
        trf_emit_end_object(job->json);
    }
    if (emissive_strength != 1) {
        trf_gltf_begin_extension(job->gltf, job->json, "KHR_materials_emissive_strength");
        trf_emit_float(job->json, "emissiveStrength", emissive_strength);
        trf_emit_end_object(job->json);
    }
    if (job->desc.kind == TRF_MATERIAL_PHYSICAL) {
        emit_physical(job);
    }
    trf_emit_end_object(job->json);
}

uint32_t trf_gltf_add_material(gltf_writer *gltf, const trf_mesh_data *mesh,
                               const trf_mesh_part *part)
{
    const trf_material_data *material = part->material;
    material_job job = {
        gltf, trf_catalog_begin(&gltf->catalogs[GLTF_OUT_MATERIALS]), material->desc,
        !material->desc.flat_shading && trf_geometry_values(mesh->geometry, TRF_ATTRIBUTE_TANGENT)};
    trf_mesh_apply_overrides(mesh, part->material_index, &job.desc);
    name_losses(gltf->saving, material);
    trf_emit_name(job.json, "name", material->resource.name);
    emit_surface(&job);
    emit_extensions(&job, is_lit(job.desc.kind) ? emit_lighting(&job) : 1);
    trf_gltf_emit_extras(job.json, material->resource.extras);
    return trf_catalog_end_unless_repeated(&gltf->catalogs[GLTF_OUT_MATERIALS]);
}
