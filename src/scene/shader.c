/* A material's own GLSL and uniforms. */
#include "scene/material.h"

#include <string.h>

static void destroy_source(trf_context *ctx, void *resource)
{
    trf_shader_source *source = resource;
    trf_free(&ctx->allocator, source->vertex);
    trf_free(&ctx->allocator, source->fragment);
}

static bool fill_source(trf_context *ctx, trf_shader_source *source, const char *vertex,
                        const char *fragment)
{
    return trf_replace_string(&ctx->allocator, &source->vertex, vertex) &&
           trf_replace_string(&ctx->allocator, &source->fragment, fragment);
}

static bool copy_source(const trf_import *import, const void *original, void *copy)
{
    const trf_shader_source *source = original;
    return fill_source(import->to, copy, source->vertex, source->fragment);
}

static const trf_resource_type source_type = {
    .noun = "shader",
    .size = sizeof(trf_shader_source),
    .destroy = destroy_source,
    .copy = copy_source,
};

static const trf_material_data *find(const trf_context *ctx, trf_material material)
{
    const trf_material_data *data = trf_resource_find(ctx, &trf_material_type, material.id);
    return data ? data : &trf_default_material;
}

trf_result trf_material_set_shader(trf_context *ctx, trf_material material, const char *vertex,
                                   const char *fragment)
{
    trf_material_data *data = trf_resource_require(ctx, &trf_material_type, material.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    trf_shader_source *source = vertex || fragment ? trf_resource_create(ctx, &source_type) : NULL;
    bool made = source ? fill_source(ctx, source, vertex, fragment) : !vertex && !fragment;
    if (made) {
        trf_resource_drop(ctx, data->shader);
        data->shader = trf_resource_hold(source);
        data->resource.version++;
    }
    trf_resource_release(ctx, &source_type, trf_resource_id(source));
    return made ? TRF_OK : trf_fail_memory(ctx);
}

const char *trf_material_get_vertex_shader(const trf_context *ctx, trf_material material)
{
    const trf_shader_source *source = find(ctx, material)->shader;
    return source ? source->vertex : NULL;
}

const char *trf_material_get_fragment_shader(const trf_context *ctx, trf_material material)
{
    const trf_shader_source *source = find(ctx, material)->shader;
    return source ? source->fragment : NULL;
}

static size_t element_size(trf_uniform_type type)
{
    static const uint8_t words[] = {1, 2, 3, 4, 1, 2, 3, 4, 9, 16, 2};
    return (size_t)type < TRF_COUNT_OF(words) ? words[type] * sizeof(float) : 0;
}

static uint32_t texture_count(const trf_uniform *uniform)
{
    return uniform->type == TRF_UNIFORM_TEXTURE ? uniform->count : 0;
}

static void drop_textures(trf_context *ctx, const trf_uniform *uniform)
{
    for (uint32_t i = 0; i < texture_count(uniform); i++) {
        trf_resource_drop(ctx, trf_texture_find(ctx, ((trf_texture *)uniform->values)[i]));
    }
}

void trf_material_clear_shader(trf_context *ctx, trf_material_data *material)
{
    for (uint32_t i = 0; i < material->uniforms.count; i++) {
        trf_uniform *uniform = &material->uniforms.items[i];
        drop_textures(ctx, uniform);
        trf_free(&ctx->allocator, uniform->name);
        trf_free(&ctx->allocator, uniform->values);
    }
    trf_free(&ctx->allocator, material->uniforms.items);
    trf_resource_drop(ctx, material->shader);
}

static bool copy_uniform(const trf_import *import, const trf_uniform *source, trf_uniform *copy)
{
    const trf_allocator *allocator = &import->to->allocator;
    copy->name = trf_strdup(allocator, source->name);
    copy->values =
        trf_alloc_copy(allocator, source->values, source->count, element_size(source->type));
    if (!copy->name || !copy->values) {
        return false;
    }
    copy->type = source->type;
    copy->count = source->count;
    bool copied = true;
    for (uint32_t i = 0; i < texture_count(copy); i++) {
        copied &= trf_texture_import(import, &((trf_texture *)copy->values)[i]);
    }
    return copied;
}

bool trf_material_copy_shader(const trf_import *import, const trf_material_data *source,
                              trf_material_data *copy)
{
    copy->shader = source->shader ? trf_import_hold(import, source->shader) : NULL;
    bool copied = (copy->shader || !source->shader) &&
                  TRF_ARRAY_RESIZE(&import->to->allocator, &copy->uniforms, source->uniforms.count);
    for (uint32_t i = 0; copied && i < source->uniforms.count; i++) {
        copied = copy_uniform(import, &source->uniforms.items[i], &copy->uniforms.items[i]);
    }
    return copied;
}

static trf_uniform *find_uniform(const trf_material_data *material, const char *name)
{
    for (uint32_t i = 0; name && i < material->uniforms.count; i++) {
        if (strcmp(material->uniforms.items[i].name, name) == 0) {
            return &material->uniforms.items[i];
        }
    }
    return NULL;
}

static trf_result check_uniform(trf_context *ctx, const char *name, trf_uniform_type type,
                                uint32_t count, const void *values)
{
    if (!name || !*name || !values || count == 0 || element_size(type) == 0) {
        return trf_fail_argument(ctx,
                                 "uniform: it has no name or no values, or its type is unknown");
    }
    if (count > TRF_MAX_UNIFORM_ELEMENTS) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "uniform %s: %u elements are past the limit of %d",
                        name, count, TRF_MAX_UNIFORM_ELEMENTS);
    }
    for (uint32_t i = 0; type == TRF_UNIFORM_TEXTURE && i < count; i++) {
        uint64_t id = ((const trf_texture *)values)[i].id;
        if (id && !trf_resource_require(ctx, &trf_texture_type, id)) {
            return TRF_ERROR_INVALID_HANDLE;
        }
    }
    return TRF_OK;
}

/* A uniform with no values yet, or NULL when out of memory. */
static trf_uniform *add_uniform(trf_context *ctx, trf_material_data *material, const char *name)
{
    trf_uniform added = {.name = trf_strdup(&ctx->allocator, name)};
    if (!added.name || !TRF_ARRAY_PUSH(&ctx->allocator, &material->uniforms, added)) {
        trf_free(&ctx->allocator, added.name);
        return NULL;
    }
    return &material->uniforms.items[material->uniforms.count - 1];
}

trf_result trf_material_set_uniform(trf_context *ctx, trf_material material, const char *name,
                                    trf_uniform_type type, uint32_t count, const void *values)
{
    trf_material_data *data = trf_resource_require(ctx, &trf_material_type, material.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    TRF_TRY(check_uniform(ctx, name, type, count, values));
    trf_uniform *uniform = find_uniform(data, name);
    bool in_place = uniform && uniform->type == type && uniform->count == count;
    void *room = in_place ? uniform->values : trf_alloc(&ctx->allocator, count, element_size(type));
    if (room && !uniform) {
        uniform = add_uniform(ctx, data, name);
    }
    if (!room || !uniform) {
        trf_free(&ctx->allocator, room);
        return trf_fail_memory(ctx);
    }
    for (uint32_t i = 0; type == TRF_UNIFORM_TEXTURE && i < count; i++) {
        trf_resource_hold(trf_texture_find(ctx, ((const trf_texture *)values)[i]));
    }
    drop_textures(ctx, uniform);
    memmove(room, values, count * element_size(type));
    trf_free(&ctx->allocator, in_place ? NULL : uniform->values);
    *uniform = (trf_uniform){uniform->name, room, count, type};
    data->resource.version++;
    return TRF_OK;
}

trf_result trf_material_set_uniform_float(trf_context *ctx, trf_material material, const char *name,
                                          float value)
{
    return trf_material_set_uniform(ctx, material, name, TRF_UNIFORM_FLOAT, 1, &value);
}

trf_result trf_material_set_uniform_vec3(trf_context *ctx, trf_material material, const char *name,
                                         trf_vec3 value)
{
    return trf_material_set_uniform(ctx, material, name, TRF_UNIFORM_VEC3, 1, &value);
}

trf_result trf_material_set_uniform_texture(trf_context *ctx, trf_material material,
                                            const char *name, trf_texture texture)
{
    return trf_material_set_uniform(ctx, material, name, TRF_UNIFORM_TEXTURE, 1, &texture);
}

const char *trf_material_get_uniform_name(const trf_context *ctx, trf_material material,
                                          uint32_t index)
{
    const trf_material_data *data = find(ctx, material);
    return index < data->uniforms.count ? data->uniforms.items[index].name : NULL;
}

const void *trf_material_get_uniform(const trf_context *ctx, trf_material material,
                                     const char *name, trf_uniform_type *out_type,
                                     uint32_t *out_count)
{
    const trf_uniform *uniform = find_uniform(find(ctx, material), name);
    if (out_type) {
        *out_type = uniform ? uniform->type : TRF_UNIFORM_FLOAT;
    }
    if (out_count) {
        *out_count = uniform ? uniform->count : 0;
    }
    return uniform ? uniform->values : NULL;
}
