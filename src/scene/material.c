#include "scene/material.h"

/* The sRGB level 0x11 in linear terms. */
#define DARK_GREY 0.0056053917F

const trf_material_data trf_default_material = {
    .desc.struct_size = sizeof(trf_material_desc),
    .desc.kind = TRF_MATERIAL_BASIC,
    .desc.color = {1, 1, 1},
    .desc.opacity = 1,
    .desc.visible = true,
    .desc.fog = true,
    .desc.depth_test = true,
    .desc.depth_write = true,
    .desc.color_write = true,
    .desc.size_attenuation = true,
    .desc.size = 1,
    .desc.emissive_intensity = 1,
    .desc.specular = {DARK_GREY, DARK_GREY, DARK_GREY},
    .desc.shininess = 30,
    .desc.roughness = 1,
    .desc.normal_scale = {1, 1},
    .desc.bump_scale = 1,
    .desc.ao_map_intensity = 1,
    .desc.light_map_intensity = 1,
};

#define FIELD(name) offsetof(trf_material_desc, name)

static const size_t map_fields[TRF_MAP_COUNT] = {
    [TRF_MAP_COLOR] = FIELD(map),
    [TRF_MAP_ALPHA] = FIELD(alpha_map),
    [TRF_MAP_EMISSIVE] = FIELD(emissive_map),
    [TRF_MAP_NORMAL] = FIELD(normal_map),
    [TRF_MAP_BUMP] = FIELD(bump_map),
    [TRF_MAP_SPECULAR] = FIELD(specular_map),
    [TRF_MAP_ROUGHNESS] = FIELD(roughness_map),
    [TRF_MAP_METALNESS] = FIELD(metalness_map),
    [TRF_MAP_AO] = FIELD(ao_map),
    [TRF_MAP_LIGHT] = FIELD(light_map),
};

static const struct {
    const char *name;
    size_t field;
    uint32_t size;
} properties[] = {
    [TRF_PROPERTY_COLOR] = {"color", FIELD(color), 3},
    [TRF_PROPERTY_EMISSIVE] = {"emissive", FIELD(emissive), 3},
    [TRF_PROPERTY_SPECULAR] = {"specular", FIELD(specular), 3},
    [TRF_PROPERTY_OPACITY] = {"opacity", FIELD(opacity), 1},
    [TRF_PROPERTY_ALPHA_TEST] = {"alpha_test", FIELD(alpha_test), 1},
    [TRF_PROPERTY_EMISSIVE_INTENSITY] = {"emissive_intensity", FIELD(emissive_intensity), 1},
    [TRF_PROPERTY_SHININESS] = {"shininess", FIELD(shininess), 1},
    [TRF_PROPERTY_ROUGHNESS] = {"roughness", FIELD(roughness), 1},
    [TRF_PROPERTY_METALNESS] = {"metalness", FIELD(metalness), 1},
    [TRF_PROPERTY_SIZE] = {"size", FIELD(size), 1},
    [TRF_PROPERTY_BUMP_SCALE] = {"bump_scale", FIELD(bump_scale), 1},
    [TRF_PROPERTY_AO_MAP_INTENSITY] = {"ao_map_intensity", FIELD(ao_map_intensity), 1},
    [TRF_PROPERTY_LIGHT_MAP_INTENSITY] = {"light_map_intensity", FIELD(light_map_intensity), 1},
};

uint32_t trf_material_property_get_size(trf_material_property property)
{
    return (size_t)property < TRF_COUNT_OF(properties) ? properties[property].size : 0;
}

float *trf_material_desc_property(trf_material_desc *desc, trf_material_property property)
{
    return (float *)((char *)desc + properties[property].field);
}

static trf_texture *map_field(trf_material_desc *desc, int map)
{
    return (trf_texture *)((char *)desc + map_fields[map]);
}

static void destroy_material(trf_context *ctx, void *resource)
{
    trf_material_data *material = resource;
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        trf_resource_drop(ctx, material->maps[map]);
    }
}

static bool copy_material(const trf_import *import, const void *original, void *resource)
{
    const trf_material_data *source = original;
    trf_material_data *copy = resource;
    copy->desc = source->desc;
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        copy->maps[map] = source->maps[map] ? trf_import_hold(import, source->maps[map]) : NULL;
        if (source->maps[map] && !copy->maps[map]) {
            return false;
        }
        map_field(&copy->desc, map)->id = trf_resource_id(copy->maps[map]);
    }
    return true;
}

static bool maps_are_as_imported(const void *resource)
{
    const trf_material_data *material = resource;
    bool unchanged = true;
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        unchanged &= trf_resource_is_as_imported(material->maps[map]);
    }
    return unchanged;
}

const trf_resource_type trf_material_type = {
    .noun = "material",
    .size = sizeof(trf_material_data),
    .destroy = destroy_material,
    .copy = copy_material,
    .parts_are_as_imported = maps_are_as_imported,
};

void trf_material_desc_init(trf_material_desc *desc, uint32_t struct_size, trf_material_kind kind)
{
    trf_material_desc defaults = trf_default_material.desc;
    defaults.kind = kind;
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static trf_result check_numbers(trf_context *ctx, trf_material_desc *desc)
{
    for (size_t property = 0; property < TRF_COUNT_OF(properties); property++) {
        const float *values = trf_material_desc_property(desc, (trf_material_property)property);
        for (uint32_t i = 0; i < properties[property].size; i++) {
            if (!isfinite(values[i])) {
                return trf_fail_argument(ctx, "material: %s is not finite",
                                         properties[property].name);
            }
        }
    }
    return trf_vec2_is_finite(desc->normal_scale)
               ? TRF_OK
               : trf_fail_argument(ctx, "material: normal_scale is not finite");
}

/* Fills in the descriptor and maps of `read`, without holding them. */
static trf_result read_desc(trf_context *ctx, const trf_material_desc *desc,
                            trf_material_data *read)
{
    read->desc = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    TRF_TRY(trf_read_desc(ctx, desc, sizeof read->desc, &read->desc));
    if ((unsigned)read->desc.kind > TRF_MATERIAL_POINTS ||
        (unsigned)read->desc.side > TRF_SIDE_DOUBLE) {
        return trf_fail_argument(ctx, "material: the kind or side is unknown");
    }
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        uint64_t id = map_field(&read->desc, map)->id;
        read->maps[map] = id ? trf_resource_require(ctx, &trf_texture_type, id) : NULL;
        if (id && !read->maps[map]) {
            return TRF_ERROR_INVALID_HANDLE;
        }
    }
    return check_numbers(ctx, &read->desc);
}

static void assign(trf_context *ctx, trf_material_data *material, const trf_material_data *read)
{
    // All are held before any is dropped, since a texture may only be changing places.
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        trf_resource_hold(read->maps[map]);
    }
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        trf_resource_drop(ctx, material->maps[map]);
        material->maps[map] = read->maps[map];
    }
    material->desc = read->desc;
    material->resource.version++;
}

trf_result trf_material_create(trf_context *ctx, const trf_material_desc *desc,
                               trf_material *out_material)
{
    TRF_CLEAR_OUTPUT(ctx, out_material);
    trf_material_data read;
    TRF_TRY(read_desc(ctx, desc, &read));
    trf_material_data *material = trf_resource_create(ctx, &trf_material_type);
    if (!material) {
        return trf_fail_memory(ctx);
    }
    assign(ctx, material, &read);
    out_material->id = material->resource.id;
    return TRF_OK;
}

trf_result trf_material_clone(trf_context *ctx, trf_material material, trf_material *out_material)
{
    TRF_CLEAR_OUTPUT(ctx, out_material);
    return trf_resource_clone(ctx, &trf_material_type, material.id, &out_material->id);
}

trf_result trf_material_retain(trf_context *ctx, trf_material material)
{
    return trf_resource_retain(ctx, &trf_material_type, material.id);
}

void trf_material_release(trf_context *ctx, trf_material material)
{
    trf_resource_release(ctx, &trf_material_type, material.id);
}

bool trf_material_is_valid(const trf_context *ctx, trf_material material)
{
    return trf_resource_find(ctx, &trf_material_type, material.id) != NULL;
}

trf_result trf_material_set_name(trf_context *ctx, trf_material material, const char *name)
{
    return trf_resource_set_name(ctx, &trf_material_type, material.id, name);
}

const char *trf_material_get_name(const trf_context *ctx, trf_material material)
{
    return trf_resource_get_name(ctx, &trf_material_type, material.id);
}

trf_result trf_material_set_desc(trf_context *ctx, trf_material material,
                                 const trf_material_desc *desc)
{
    trf_material_data *data = trf_resource_require(ctx, &trf_material_type, material.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    trf_material_data read;
    TRF_TRY(read_desc(ctx, desc, &read));
    assign(ctx, data, &read);
    return TRF_OK;
}

trf_result trf_material_get_desc(const trf_context *ctx, trf_material material,
                                 trf_material_desc *out_desc)
{
    const trf_material_data *data = trf_resource_find(ctx, &trf_material_type, material.id);
    return data ? trf_desc_export(&data->desc, sizeof data->desc, out_desc)
                : TRF_ERROR_INVALID_HANDLE;
}

trf_result trf_material_set_color(trf_context *ctx, trf_material material, trf_color color)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    trf_material_get_desc(ctx, material, &desc);
    desc.color = color;
    return trf_material_set_desc(ctx, material, &desc);
}
