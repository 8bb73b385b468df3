/* Materials. What a primitive draws and which attributes it has choose a variant of its material.
 */
#include "io/gltf/gltf.h"
#include "io/gltf/physical.h"

/* What an index of refraction of 0 stands for is infinity. */
#define HUGE_IOR 1000

enum variant_flags {
    FOR_POINTS = 1,
    FOR_LINES = 2,
    VERTEX_COLORS = 4,
    NO_NORMALS = 8,
    DERIVED_TANGENTS = 16,
};

static bool has_attribute(const gltf_model *gltf, const gltf_primitive *primitive, const char *name)
{
    return trf_geometry_get_attribute(gltf->ctx, primitive->geometry, name, NULL) != NULL;
}

static bool is_unlit(trf_json material)
{
    return trf_json_exists(trf_gltf_extension(material, "KHR_materials_unlit"));
}

static trf_json clearcoat_normals(trf_json material)
{
    return trf_json_get(trf_gltf_extension(material, GLTF_CLEARCOAT), "clearcoatNormalTexture");
}

/* A bitangent derived from the coordinates follows v, which in glTF runs down the picture. */
static trf_vec2 read_normal_scale(trf_json texture, uint32_t variant)
{
    float scale = trf_json_float(texture, "scale", 1);
    return (trf_vec2){scale,
                      trf_json_exists(texture) && variant & DERIVED_TANGENTS ? -scale : scale};
}

/* Only what changes the picture makes a variant, so that as many primitives as can share one. */
static uint32_t choose_variant(const gltf_model *gltf, const gltf_primitive *primitive,
                               trf_json material)
{
    uint32_t variant = has_attribute(gltf, primitive, TRF_ATTRIBUTE_COLOR) ? VERTEX_COLORS : 0;
    if (primitive->topology != TRF_TOPOLOGY_TRIANGLES) {
        return variant | (primitive->topology == TRF_TOPOLOGY_POINTS ? FOR_POINTS : FOR_LINES);
    }
    if (is_unlit(material)) {
        return variant;
    }
    if (!has_attribute(gltf, primitive, TRF_ATTRIBUTE_NORMAL)) {
        variant |= NO_NORMALS;
    }
    if ((trf_json_has(material, "normalTexture") || trf_json_exists(clearcoat_normals(material))) &&
        !has_attribute(gltf, primitive, TRF_ATTRIBUTE_TANGENT)) {
        variant |= DERIVED_TANGENTS;
    }
    return variant;
}

static trf_material_kind choose_kind(trf_json material, uint32_t variant)
{
    if (variant & (FOR_POINTS | FOR_LINES)) {
        return variant & FOR_POINTS ? TRF_MATERIAL_POINTS : TRF_MATERIAL_LINE;
    }
    return is_unlit(material) ? TRF_MATERIAL_BASIC : TRF_MATERIAL_STANDARD;
}

static void read_surface(gltf_model *gltf, trf_json material, trf_material_desc *desc)
{
    trf_json pbr = trf_json_object(material, "pbrMetallicRoughness");
    float color[4] = {1, 1, 1, 1};
    trf_json_floats(pbr, "baseColorFactor", 4, color);
    desc->color = (trf_color){color[0], color[1], color[2]};
    desc->opacity = color[3];
    desc->map = trf_gltf_texture(gltf, pbr, "baseColorTexture");
    desc->side = trf_json_bool(material, "doubleSided", false) ? TRF_SIDE_DOUBLE : TRF_SIDE_FRONT;
    if (trf_json_equals(material, "alphaMode", "BLEND")) {
        desc->transparent = true;
        desc->depth_write = false;
    } else if (trf_json_equals(material, "alphaMode", "MASK")) {
        desc->alpha_test = trf_json_float(material, "alphaCutoff", 0.5F);
    }
}

static void read_lighting(gltf_model *gltf, trf_json material, uint32_t variant,
                          trf_material_desc *desc)
{
    trf_json pbr = trf_json_object(material, "pbrMetallicRoughness");
    desc->metalness = trf_clamp(trf_json_float(pbr, "metallicFactor", 1), 0, 1);
    desc->roughness = trf_clamp(trf_json_float(pbr, "roughnessFactor", 1), 0, 1);
    desc->metalness_map = trf_gltf_texture(gltf, pbr, "metallicRoughnessTexture");
    desc->roughness_map = desc->metalness_map;

    desc->normal_scale = read_normal_scale(trf_json_get(material, "normalTexture"), variant);
    desc->normal_map = trf_gltf_texture(gltf, material, "normalTexture");
    desc->flat_shading = variant & NO_NORMALS;

    desc->ao_map = trf_gltf_texture(gltf, material, "occlusionTexture");
    desc->ao_map_intensity =
        trf_json_float(trf_json_get(material, "occlusionTexture"), "strength", 1);

    float emissive[3] = {0, 0, 0};
    trf_json_floats(material, "emissiveFactor", 3, emissive);
    desc->emissive = (trf_color){emissive[0], emissive[1], emissive[2]};
    desc->emissive_map = trf_gltf_texture(gltf, material, "emissiveTexture");
    desc->emissive_intensity = trf_json_float(
        trf_gltf_extension(material, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
}

static void read_physical_field(gltf_model *gltf, trf_json extension,
                                const gltf_physical_field *field, trf_material_desc *desc)
{
    void *place = (char *)desc + field->offset;
    float *numbers = place;
    if (field->size == 0) {
        *(trf_texture *)place = trf_gltf_texture(gltf, extension, field->key);
    } else if (field->size == 1) {
        *numbers = trf_json_float(extension, field->key, field->fallback);
    } else if (!trf_json_floats(extension, field->key, field->size, numbers)) {
        *(trf_color *)place = (trf_color){field->fallback, field->fallback, field->fallback};
    }
}

static void read_physical(gltf_model *gltf, trf_json material, uint32_t variant,
                          trf_material_desc *desc)
{
    for (const gltf_physical_extension *each = trf_gltf_physical_extensions; each->name; each++) {
        trf_json extension = trf_gltf_extension(material, each->name);
        for (size_t i = 0; trf_json_exists(extension) && each->fields[i].key; i++) {
            desc->kind = TRF_MATERIAL_PHYSICAL;
            read_physical_field(gltf, extension, &each->fields[i], desc);
        }
    }
    desc->sheen = trf_json_exists(trf_gltf_extension(material, GLTF_SHEEN)) ? 1 : 0;
    desc->ior = desc->ior == 0 ? HUGE_IOR : desc->ior;
    desc->clearcoat_normal_scale = read_normal_scale(clearcoat_normals(material), variant);
}

/* An absent `material` gives glTF's default, as every fallback is that. */
static trf_result create_material(gltf_model *gltf, trf_json material, uint32_t variant,
                                  trf_material *out_material)
{
    trf_material_desc desc = trf_material_desc_default(choose_kind(material, variant));
    desc.vertex_colors = variant & VERTEX_COLORS;
    read_surface(gltf, material, &desc);
    if (desc.kind == TRF_MATERIAL_STANDARD) {
        read_lighting(gltf, material, variant, &desc);
        read_physical(gltf, material, variant, &desc);
    } else if (desc.kind == TRF_MATERIAL_POINTS) {
        desc.size_attenuation = false;
    }
    const char *name = trf_json_string(material, "name", NULL);
    TRF_TRY(trf_gltf_status(gltf));
    TRF_TRY(trf_material_create(gltf->ctx, &desc, out_material));
    trf_keep_resource_extras(trf_json_get(material, "extras"), out_material->id);
    return trf_material_set_name(gltf->ctx, *out_material, name);
}

trf_result trf_gltf_read_material(gltf_model *gltf, gltf_primitive *primitive)
{
    uint32_t index =
        trf_gltf_index(&gltf->lists.materials, trf_json_get(primitive->json, "material"));
    trf_json json = trf_json_at(gltf->lists.materials.items, index);
    uint32_t variant = choose_variant(gltf, primitive, json);
    uint64_t key = (uint64_t)index << 32 | variant;
    primitive->material.id = trf_map_get(&gltf->material_ids, key);
    if (primitive->material.id) {
        return trf_gltf_status(gltf);
    }
    TRF_TRY(trf_json_check(trf_json_exists(json) ? json : primitive->json,
                           create_material(gltf, json, variant, &primitive->material)));
    return trf_map_set(&gltf->reader->allocator, &gltf->material_ids, key, primitive->material.id)
               ? TRF_OK
               : trf_reader_fail_memory(gltf->reader);
}
