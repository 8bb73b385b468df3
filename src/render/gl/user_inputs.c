/* The uniforms and attributes that the user's own code declares. */
#include "render/gl/renderer.h"

#include <string.h>

#define OWN_PREFIX "trf_"

static bool is_sampler(GLenum type)
{
    return type == GL_SAMPLER_2D || type == GL_SAMPLER_CUBE;
}

static bool is_own(const char *name)
{
    return strncmp(name, OWN_PREFIX, strlen(OWN_PREFIX)) == 0;
}

static const char *name_of(const trf_material_data *material)
{
    return material->resource.name ? material->resource.name : "";
}

static bool is_model_uniform(const char *name)
{
    return strcmp(name, "modelMatrix") == 0 || strcmp(name, "modelViewMatrix") == 0 ||
           strcmp(name, "normalMatrix") == 0;
}

/* A sampler that there are no units left for is left out. */
static bool give_units(trf_gpu *gpu, trf_input *sampler, GLuint *next_unit,
                       const trf_material_data *material)
{
    if (*next_unit + (GLuint)sampler->count > TRF_UNIT_COUNT) {
        trf_warn(gpu->ctx, "material \"%s\": there is no texture unit left for %s",
                 name_of(material), sampler->name);
        return false;
    }
    GLint units[TRF_UNIT_COUNT];
    sampler->unit = *next_unit;
    for (GLint i = 0; i < sampler->count; i++) {
        units[i] = (GLint)(*next_unit)++;
    }
    gpu->gl.Uniform1iv(sampler->location, sampler->count, units);
    return true;
}

static bool find_uniforms(trf_gpu *gpu, trf_program *program, const trf_material_data *material)
{
    const trf_gl *gl = &gpu->gl;
    GLint count = 0;
    gl->GetProgramiv(program->name, GL_ACTIVE_UNIFORMS, &count);
    GLuint next_unit = TRF_UNIT_MAPS + program->variant.map_count;
    for (GLuint i = 0; i < (GLuint)count; i++) {
        trf_input input = {0};
        GLsizei length = 0;
        gl->GetActiveUniform(program->name, i, sizeof input.name, &length, &input.count,
                             &input.type, input.name);
        input.location =
            is_own(input.name) ? -1 : gl->GetUniformLocation(program->name, input.name);
        if (length > 3 && strcmp(input.name + length - 3, "[0]") == 0) {
            input.name[length - 3] = '\0';
        }
        if (input.location < 0 ||
            (is_sampler(input.type) && !give_units(gpu, &input, &next_unit, material))) {
            continue;
        }
        program->reads_model_uniforms |= is_model_uniform(input.name);
        if (!TRF_ARRAY_PUSH(&gpu->ctx->allocator, &program->uniforms, input)) {
            return false;
        }
    }
    return true;
}

static bool find_attributes(trf_gpu *gpu, trf_program *program)
{
    const trf_gl *gl = &gpu->gl;
    GLint count = 0;
    gl->GetProgramiv(program->name, GL_ACTIVE_ATTRIBUTES, &count);
    bool any_of_users = false;
    for (GLuint i = 0; i < (GLuint)count; i++) {
        trf_input input = {0};
        gl->GetActiveAttrib(program->name, i, sizeof input.name, NULL, &input.count, &input.type,
                            input.name);
        input.location = gl->GetAttribLocation(program->name, input.name);
        if (input.location < 0) {
            continue;
        }
        any_of_users |= !is_own(input.name);
        if (!TRF_ARRAY_PUSH(&gpu->ctx->allocator, &program->attributes, input)) {
            return false;
        }
    }
    program->attributes.count *= any_of_users;
    return true;
}

trf_result trf_program_find_inputs(trf_gpu *gpu, trf_program *program,
                                   const trf_material_data *material)
{
    return find_uniforms(gpu, program, material) && find_attributes(gpu, program)
               ? TRF_OK
               : trf_fail_memory(gpu->ctx);
}

/* The public type that a GLSL one takes its values from, or -1. */
static int public_type(GLenum type)
{
    static const GLenum types[][3] = {
        [TRF_UNIFORM_FLOAT] = {GL_FLOAT},
        [TRF_UNIFORM_VEC2] = {GL_FLOAT_VEC2},
        [TRF_UNIFORM_VEC3] = {GL_FLOAT_VEC3},
        [TRF_UNIFORM_VEC4] = {GL_FLOAT_VEC4},
        [TRF_UNIFORM_INT] = {GL_INT, GL_BOOL, GL_UNSIGNED_INT},
        [TRF_UNIFORM_IVEC2] = {GL_INT_VEC2, GL_BOOL_VEC2, GL_UNSIGNED_INT_VEC2},
        [TRF_UNIFORM_IVEC3] = {GL_INT_VEC3, GL_BOOL_VEC3, GL_UNSIGNED_INT_VEC3},
        [TRF_UNIFORM_IVEC4] = {GL_INT_VEC4, GL_BOOL_VEC4, GL_UNSIGNED_INT_VEC4},
        [TRF_UNIFORM_MAT3] = {GL_FLOAT_MAT3},
        [TRF_UNIFORM_MAT4] = {GL_FLOAT_MAT4},
        [TRF_UNIFORM_TEXTURE] = {GL_SAMPLER_2D, GL_SAMPLER_CUBE},
    };
    for (int i = 0; i < (int)TRF_COUNT_OF(types); i++) {
        if (types[i][0] == type || types[i][1] == type || types[i][2] == type) {
            return i;
        }
    }
    return -1;
}

static void set_numbers(const trf_gl *gl, const trf_input *input, GLsizei count, const void *values)
{
    int type = public_type(input->type);
    bool is_unsigned = input->type == GL_UNSIGNED_INT ||
                       (input->type >= GL_UNSIGNED_INT_VEC2 && input->type <= GL_UNSIGNED_INT_VEC4);
    if (type == TRF_UNIFORM_MAT3 || type == TRF_UNIFORM_MAT4) {
        (type == TRF_UNIFORM_MAT3 ? gl->UniformMatrix3fv
                                  : gl->UniformMatrix4fv)(input->location, count, GL_FALSE, values);
    } else if (is_unsigned) {
        __typeof__(gl->Uniform1uiv)
            const setters[] = {gl->Uniform1uiv, gl->Uniform2uiv, gl->Uniform3uiv, gl->Uniform4uiv};
        setters[type - TRF_UNIFORM_INT](input->location, count, values);
    } else if (type >= TRF_UNIFORM_INT && type <= TRF_UNIFORM_IVEC4) {
        __typeof__(gl->Uniform1iv)
            const setters[] = {gl->Uniform1iv, gl->Uniform2iv, gl->Uniform3iv, gl->Uniform4iv};
        setters[type - TRF_UNIFORM_INT](input->location, count, values);
    } else if (type >= TRF_UNIFORM_FLOAT && type <= TRF_UNIFORM_VEC4) {
        __typeof__(gl->Uniform1fv)
            const setters[] = {gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv, gl->Uniform4fv};
        setters[type](input->location, count, values);
    }
}

static void set_if_named(const trf_gl *gl, const trf_input *input, const char *name, GLenum type,
                         const void *values)
{
    if (input->type == type && strcmp(input->name, name) == 0) {
        set_numbers(gl, input, 1, values);
    }
}

/* Clones share a program, so what one has not set must not keep another's value. */
static trf_result set_default(trf_renderer *renderer, const trf_input *input)
{
    const trf_gl *gl = &renderer->gpu.gl;
    size_t size = (size_t)input->count * sizeof(trf_mat4);
    void *zeros = trf_gpu_scratch(&renderer->gpu, size);
    if (!zeros) {
        return trf_fail_memory(renderer->gpu.ctx);
    }
    set_numbers(gl, input, input->count, memset(zeros, 0, size));

    const trf_view *view = &renderer->list.view;
    trf_affine from_world = trf_view_from_world(view);
    trf_mat4 view_matrix = trf_affine_to_mat4(&from_world);
    set_if_named(gl, input, "projectionMatrix", GL_FLOAT_MAT4, &view->camera->projection);
    set_if_named(gl, input, "viewMatrix", GL_FLOAT_MAT4, &view_matrix);
    set_if_named(gl, input, "cameraPosition", GL_FLOAT_VEC3, &view->eye);
    set_if_named(gl, input, "isOrthographic", GL_BOOL,
                 &(GLint){view->camera->desc.projection == TRF_PROJECTION_ORTHOGRAPHIC});
    return TRF_OK;
}

/* NULL if the material has none of that name and type. */
static const trf_uniform *find_values(const trf_gpu *gpu, trf_input *input,
                                      const trf_material_data *material)
{
    for (uint32_t i = 0; i < material->uniforms.count; i++) {
        const trf_uniform *uniform = &material->uniforms.items[i];
        if (strcmp(uniform->name, input->name) != 0) {
            continue;
        }
        if ((int)uniform->type == public_type(input->type)) {
            return uniform;
        }
        if (!input->warned) {
            input->warned = true;
            trf_warn(gpu->ctx,
                     "material \"%s\": uniform %s is set with another type than its shader's",
                     name_of(material), input->name);
        }
    }
    return NULL;
}

static trf_result bind_samplers(trf_gpu *gpu, const trf_input *input, const trf_uniform *uniform,
                                const trf_material_data *material)
{
    for (uint32_t i = 0; i < (uint32_t)input->count; i++) {
        trf_texture texture = uniform && i < uniform->count
                                  ? ((const trf_texture *)uniform->values)[i]
                                  : (trf_texture){0};
        const trf_texture_data *data = trf_texture_find(gpu->ctx, texture);
        bool cube = input->type == GL_SAMPLER_CUBE;
        trf_texture_use use = {.texture = data,
                               .cube = cube,
                               .unit = input->unit + i,
                               .owner = material->resource.name,
                               .bottom_up = data && data->desc.flip_v && !cube};
        TRF_TRY(trf_gpu_bind_texture(gpu, &use));
    }
    return TRF_OK;
}

trf_result trf_bind_user_uniforms(trf_renderer *renderer, trf_program *program,
                                  const trf_material_data *material)
{
    trf_gpu *gpu = &renderer->gpu;
    for (uint32_t i = 0; i < program->uniforms.count; i++) {
        trf_input *input = &program->uniforms.items[i];
        const trf_uniform *uniform = find_values(gpu, input, material);
        if (is_sampler(input->type)) {
            TRF_TRY(bind_samplers(gpu, input, uniform, material));
            continue;
        }
        if (!uniform || uniform->count < (uint32_t)input->count) {
            TRF_TRY(set_default(renderer, input));
        }
        if (uniform) {
            set_numbers(&gpu->gl, input, TRF_MIN((GLint)uniform->count, input->count),
                        uniform->values);
        }
    }
    return TRF_OK;
}

void trf_bind_model_uniforms(const trf_renderer *renderer, const trf_program *program,
                             const trf_instance *instance)
{
    const trf_gl *gl = &renderer->gpu.gl;
    trf_mat4 model_view = trf_affine_to_mat4(&instance->model_view);
    trf_mat4 model = trf_mat4_multiply(trf_view_to_world(&renderer->list.view), model_view);
    trf_mat3 normal = trf_mat3_normal_matrix(model_view);
    for (uint32_t i = 0; i < program->uniforms.count; i++) {
        const trf_input *input = &program->uniforms.items[i];
        set_if_named(gl, input, "modelViewMatrix", GL_FLOAT_MAT4, &model_view);
        set_if_named(gl, input, "modelMatrix", GL_FLOAT_MAT4, &model);
        set_if_named(gl, input, "normalMatrix", GL_FLOAT_MAT3, &normal);
    }
}

/* NULL if the geometry has none for it. Its values are floats, so only floats can read them. */
static const trf_attribute *attribute_for(const trf_geometry_data *data, const trf_input *input)
{
    int type = public_type(input->type);
    const char *name = is_own(input->name) ? trf_location_names[input->location] : input->name;
    const trf_attribute *attribute = trf_geometry_find_attribute(data, name);
    return attribute && attribute->components <= 4 && type >= TRF_UNIFORM_FLOAT &&
                   type <= TRF_UNIFORM_VEC4
               ? attribute
               : NULL;
}

trf_result trf_bind_user_attributes(trf_renderer *renderer, const trf_program *program,
                                    const trf_geometry_data *data, trf_gpu_geometry *geometry)
{
    const trf_gl *gl = &renderer->gpu.gl;
    gl->BindVertexArray(renderer->vertex_arrays[TRF_ARRAY_USER]);
    for (GLuint location = 0; renderer->user_locations;
         location++, renderer->user_locations >>= 1) {
        if (renderer->user_locations & 1) {
            gl->DisableVertexAttribArray(location);
        }
    }
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry->indices);
    for (uint32_t i = 0; i < program->attributes.count; i++) {
        const trf_input *input = &program->attributes.items[i];
        GLuint location = (GLuint)input->location;
        bool of_instance = is_own(input->name) && location >= TRF_LOCATION_INSTANCE;
        const trf_attribute *attribute = of_instance ? NULL : attribute_for(data, input);
        if (attribute) {
            GLuint buffer;
            TRF_TRY(trf_gpu_sync_attribute(&renderer->gpu, data, geometry, attribute, &buffer));
            gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
            gl->VertexAttribPointer(location, (GLint)attribute->components, GL_FLOAT, GL_FALSE, 0,
                                    NULL);
        }
        if ((attribute || of_instance) && location < 32) {
            gl->EnableVertexAttribArray(location);
            gl->VertexAttribDivisor(location, of_instance);
            renderer->user_locations |= 1U << location;
        }
    }
    return TRF_OK;
}
