/* Materials, with their shaders and uniforms. */
#include "io/three/write/writer.h"

#include <string.h>

static three_texture_use use_of(const char *key)
{
    static const char *const colors[] = {"map",    "emissiveMap",   "lightMap",
                                         "matcap", "sheenColorMap", "specularColorMap"};
    for (size_t i = 0; i < TRF_COUNT_OF(colors); i++) {
        if (strcmp(key, colors[i]) == 0) {
            return THREE_AS_COLOR;
        }
    }
    return strcmp(key, "envMap") == 0 ? THREE_AS_SURROUNDINGS : THREE_AS_DATA;
}

/* Those that are not as in `others`. */
static void emit_maps(three_writer *three, trf_emit *json, const trf_material_desc *desc,
                      const trf_material_desc *others)
{
    for (const trf_field *field = trf_three_material_fields; field->key; field++) {
        const trf_texture *map = (const void *)((const char *)desc + field->offset);
        if (field->type == TRF_FIELD_TEXTURE &&
            memcmp(map, (const char *)others + field->offset, sizeof *map) != 0) {
            trf_three_emit_texture(three, json, field->key, *map, use_of(field->key));
        }
    }
}

static void emit_settings(three_writer *three, trf_emit *json, const trf_material_desc *desc)
{
    trf_material_desc defaults = trf_material_desc_default(desc->kind);
    trf_material_desc shown = *desc;
    if (desc->kind == TRF_MATERIAL_PHYSICAL) {
        // three.js takes the index of refraction from this, and Trefoil from "ior".
        shown.reflectivity = 2.5F * (desc->ior - 1) / (desc->ior + 1);
        defaults.reflectivity = defaults.ior = NAN;
    }
    bool is_dashed = desc->kind == TRF_MATERIAL_LINE && desc->gap_size > 0;
    trf_emit_string(json, "type",
                    is_dashed ? "LineDashedMaterial" : trf_three_material_types[desc->kind].name);
    trf_three_emit_fields(json, trf_three_material_fields, &shown, &defaults);
    defaults.blend_alpha = desc->blend_color;
    trf_three_emit_fields(json, trf_three_blend_alpha_fields, desc, &defaults);
    if (desc->polygon_offset_factor != 0 || desc->polygon_offset_units != 0) {
        trf_emit_bool(json, "polygonOffset", true);
        trf_three_emit_fields(json, trf_three_polygon_offset_fields, desc, NULL);
    }
    emit_maps(three, json, desc, &defaults);
}

static void emit_planes(trf_emit *json, const trf_material_data *material)
{
    trf_emit_array(json, "clippingPlanes");
    for (uint32_t i = 0; i < material->plane_count; i++) {
        trf_emit_object(json, NULL);
        trf_emit_floats(json, "normal", &material->planes[i].normal, 3);
        trf_emit_float(json, "constant", material->planes[i].constant);
        trf_emit_end_object(json);
    }
    trf_emit_end_array(json);
}

static void emit_element(three_writer *three, trf_emit *json, const char *key,
                         const trf_uniform *uniform, size_t index)
{
    if (uniform->type == TRF_UNIFORM_TEXTURE) {
        trf_three_emit_texture(three, json, key, ((const trf_texture *)uniform->values)[index],
                               THREE_AS_DATA);
    } else if (uniform->type >= TRF_UNIFORM_INT && uniform->type <= TRF_UNIFORM_IVEC4) {
        trf_emit_double(json, key, ((const int32_t *)uniform->values)[index]);
    } else {
        trf_emit_float(json, key, ((const float *)uniform->values)[index]);
    }
}

static void emit_elements(three_writer *three, trf_emit *json, const char *key,
                          const trf_uniform *uniform)
{
    trf_emit_array(json, key);
    for (size_t i = 0; i < (size_t)uniform->count * trf_three_uniform_sizes[uniform->type]; i++) {
        emit_element(three, json, NULL, uniform, i);
    }
    trf_emit_end_array(json);
}

/* three.js takes flat arrays for all but one number or texture. It cannot load several textures. */
static void emit_program(three_writer *three, trf_emit *json, const trf_material_data *material)
{
    const char *fragment = material->shader ? material->shader->fragment : NULL;
    trf_emit_name(json, "vertexShader", material->shader ? material->shader->vertex : NULL);
    trf_emit_name(json, "fragmentShader", fragment);
    if (fragment && !strstr(fragment, "gl_FragColor")) {
        trf_emit_string(json, "glslVersion", "300 es");
    }
    trf_emit_optional(json, "uniforms");
    for (uint32_t i = 0; i < material->uniforms.count; i++) {
        const trf_uniform *uniform = &material->uniforms.items[i];
        trf_emit_optional(json, uniform->name);
        if (uniform->count * trf_three_uniform_sizes[uniform->type] == 1) {
            trf_emit_name(json, "type", uniform->type == TRF_UNIFORM_TEXTURE ? "t" : NULL);
            emit_element(three, json, "value", uniform, 0);
        } else if (uniform->type != TRF_UNIFORM_TEXTURE) {
            emit_elements(three, json, "value", uniform);
        }
        trf_emit_end_object(json);
    }
    trf_emit_end_object(json);
}

static void emit_own_shader(three_writer *three, trf_emit *json, const trf_material_data *material)
{
    if (material->shader && !trf_material_kind_is_shader(material->desc.kind)) {
        trf_emit_name(json, "vertexHook", material->shader->vertex);
        trf_emit_name(json, "fragmentHook", material->shader->fragment);
    }
    trf_emit_array(json, "uniforms");
    for (uint32_t i = 0; i < material->uniforms.count; i++) {
        const trf_uniform *uniform = &material->uniforms.items[i];
        trf_emit_object(json, NULL);
        trf_emit_string(json, "name", uniform->name);
        trf_emit_string(json, "type", trf_three_uniform_types[uniform->type].name);
        emit_elements(three, json, "values", uniform);
        trf_emit_end_object(json);
    }
    trf_emit_end_array(json);
}

/* three.js pastes a material's name into a #define, where the end of a line would end it. */
static bool is_one_line(const char *name)
{
    return !name || !name[strcspn(name, "\r\n\\")];
}

static void emit_entry(three_writer *three, trf_emit *json, const trf_material_data *material,
                       const trf_material_desc *desc)
{
    const char *name = material->resource.name;
    trf_emit_name(json, "name", is_one_line(name) ? name : NULL);
    trf_material_desc shown = trf_three_without_unused(desc);
    emit_settings(three, json, &shown);
    if (material->plane_count > 0) {
        emit_planes(json, material);
    }
    if (trf_material_kind_is_shader(desc->kind)) {
        emit_program(three, json, material);
    }
    trf_material_desc defaults = trf_material_desc_default(desc->kind);
    trf_three_begin_own(json, material->resource.extras);
    trf_emit_name(json, "name", is_one_line(name) ? NULL : name);
    trf_three_emit_refinements(json, trf_three_material_fields, &shown);
    trf_three_emit_own_fields(json, trf_three_own_material_fields, desc, &defaults);
    trf_emit_optional(json, "unused");
    trf_three_emit_own_fields(json, trf_three_material_fields, desc, &shown);
    emit_maps(three, json, desc, &shown);
    trf_emit_end_object(json);
    if (material->shader || material->uniforms.count > 0) {
        emit_own_shader(three, json, material);
    }
    trf_three_end_own(json);
}

/* For groups that have no material: programs that use three.js expect each to have one. */
static void emit_stand_in(trf_emit *json)
{
    trf_emit_string(json, "type", trf_three_material_types[TRF_MATERIAL_BASIC].name);
    trf_emit_bool(json, "visible", false);
    trf_three_begin_own(json, NULL);
    trf_emit_bool(json, "standIn", true);
    trf_three_end_own(json);
}

void trf_three_emit_material(three_writer *three, trf_emit *json, const char *key,
                             const trf_material_data *material, const trf_mesh_data *mesh,
                             uint32_t index)
{
    uint64_t identity[] = {trf_resource_id(material), (uintptr_t)mesh, mesh ? index : 0};
    uint32_t number;
    trf_emit *entry =
        trf_three_begin_entry(three, TRF_THREE_MATERIALS, identity, sizeof identity, &number);
    if (entry && material) {
        trf_material_desc desc = material->desc;
        if (mesh) {
            trf_mesh_apply_overrides(mesh, index, &desc);
        }
        emit_entry(three, entry, material, &desc);
    } else if (entry) {
        emit_stand_in(entry);
    }
    if (entry) {
        trf_catalog_end(&three->catalogs[TRF_THREE_MATERIALS]);
    }
    trf_three_emit_uuid(json, key, TRF_THREE_MATERIALS, number);
}
