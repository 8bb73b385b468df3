#include "render/gl/program.h"

#include "shaders.inc"

#include <stdio.h>

/* The definitions that stand before a variant's source. */
typedef struct preamble {
    char text[4096]; /* twice what all features and maps take */
    size_t length;
} preamble;

static const struct {
    const char *sampler;
    const char *macro;
} maps[TRF_MAP_COUNT] = {
    [TRF_MAP_COLOR] = {"color_map", "COLOR_MAP_UV"},
    [TRF_MAP_ALPHA] = {"alpha_map", "ALPHA_MAP_UV"},
    [TRF_MAP_EMISSIVE] = {"emissive_map", "EMISSIVE_MAP_UV"},
    [TRF_MAP_NORMAL] = {"normal_map", "NORMAL_MAP_UV"},
    [TRF_MAP_BUMP] = {"bump_map", "BUMP_MAP_UV"},
    [TRF_MAP_SPECULAR] = {"specular_map", "SPECULAR_MAP_UV"},
    [TRF_MAP_ROUGHNESS] = {"roughness_map", "ROUGHNESS_MAP_UV"},
    [TRF_MAP_METALNESS] = {"metalness_map", "METALNESS_MAP_UV"},
    [TRF_MAP_AO] = {"ao_map", "AO_MAP_UV"},
    [TRF_MAP_LIGHT] = {"light_map", "LIGHT_MAP_UV"},
};

static TRF_PRINTF(2, 3) void add_line(preamble *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    out->length += (size_t)vsnprintf(out->text + out->length, sizeof out->text - out->length,
                                     format, arguments);
    va_end(arguments);
}

/* A geometry that lacks a map's channel samples it at one point, or across each point drawn. */
static const char *uv_source(trf_variant variant, uint32_t channel)
{
    static const char *const varyings[TRF_MAX_UV_CHANNELS] = {"uv0", "uv1", "uv2", "uv3"};
    if (variant.features & TRF_FEATURE(UV0) << channel) {
        return varyings[channel];
    }
    return variant.features & TRF_FEATURE(POINTS) ? "vec2(gl_PointCoord.x, 1.0 - gl_PointCoord.y)"
                                                  : "vec2(0.0)";
}

static void write_preamble(const trf_gpu *gpu, trf_variant variant, bool vertex, preamble *out)
{
#define QUOTE(name) #name,
    static const char *const features[] = {TRF_FEATURES(QUOTE)};
#undef QUOTE
    add_line(out, "#version %s\n%s", gpu->gl.desktop ? "330 core" : "300 es",
             vertex ? "#define VERTEX_STAGE\n" : "");
    add_line(out, "#define MAX_LIGHTS %d\n#define MAP_COUNT %d\n#define TABLE_SHIFT %u\n",
             TRF_MAX_LIGHTS, TRF_MAP_COUNT, gpu->table_shift);
    for (int feature = 0; feature < TRF_FEATURE_COUNT; feature++) {
        if (variant.features >> feature & 1) {
            add_line(out, "#define %s\n", features[feature]);
        }
    }
    for (int map = 0; !vertex && map < TRF_MAP_COUNT; map++) {
        if (trf_variant_map(variant, map)) {
            add_line(out, "uniform highp sampler2D %s;\n#define %s transform_uv(%d, %s)\n",
                     maps[map].sampler, maps[map].macro, map,
                     uv_source(variant, trf_variant_map(variant, map) - 1));
        }
    }
}

static GLuint compile(const trf_gpu *gpu, trf_variant variant, GLenum stage)
{
    bool vertex = stage == GL_VERTEX_SHADER;
    preamble defines = {0};
    write_preamble(gpu, variant, vertex, &defines);
    const char *vertex_parts[] = {defines.text, shared_glsl, deform_glsl, vertex_glsl};
    const char *fragment_parts[] = {defines.text, shared_glsl, maps_glsl, reflectance_glsl,
                                    fragment_glsl};
    GLuint shader = gpu->gl.CreateShader(stage);
    gpu->gl.ShaderSource(shader, vertex ? TRF_COUNT_OF(vertex_parts) : TRF_COUNT_OF(fragment_parts),
                         vertex ? vertex_parts : fragment_parts, NULL);
    gpu->gl.CompileShader(shader);
    return shader;
}

static trf_result link(trf_gpu *gpu, trf_variant variant, GLuint *program)
{
    const trf_gl *gl = &gpu->gl;
    GLuint shaders[2] = {compile(gpu, variant, GL_VERTEX_SHADER),
                         compile(gpu, variant, GL_FRAGMENT_SHADER)};
    *program = gl->CreateProgram();
    gl->AttachShader(*program, shaders[0]);
    gl->AttachShader(*program, shaders[1]);
    gl->LinkProgram(*program);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(*program, GL_LINK_STATUS, &linked);
    char logs[3][320] = {0};
    if (!linked) {
        gl->GetShaderInfoLog(shaders[0], sizeof logs[0], NULL, logs[0]);
        gl->GetShaderInfoLog(shaders[1], sizeof logs[1], NULL, logs[1]);
        gl->GetProgramInfoLog(*program, sizeof logs[2], NULL, logs[2]);
        gl->DeleteProgram(*program);
    }
    gl->DeleteShader(shaders[0]);
    gl->DeleteShader(shaders[1]);
    return linked ? TRF_OK
                  : trf_fail(gpu->ctx, TRF_ERROR_DEVICE, "the driver refuses a shader: %s %s %s",
                             logs[0], logs[1], logs[2]);
}

/* Ties a linked program to the units and the block that the renderer binds. */
static trf_program connect(const trf_gl *gl, GLuint name)
{
    gl->UseProgram(name);
    gl->UniformBlockBinding(name, gl->GetUniformBlockIndex(name, "Frame"), TRF_FRAME_BLOCK_BINDING);
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        if (maps[map].sampler) {
            gl->Uniform1i(gl->GetUniformLocation(name, maps[map].sampler), map);
        }
    }
    gl->Uniform1i(gl->GetUniformLocation(name, "poses"), TRF_UNIT_POSES);
    gl->Uniform1i(gl->GetUniformLocation(name, "deformation"), TRF_UNIT_DEFORMATION);
    return (trf_program){
        .name = name,
        .material = gl->GetUniformLocation(name, "material"),
        .uv_rows = gl->GetUniformLocation(name, "uv_rows"),
        .deformation_shape = gl->GetUniformLocation(name, "deformation_shape"),
    };
}

trf_result trf_programs_use(trf_gpu *gpu, trf_programs *programs, trf_variant variant,
                            trf_program *program)
{
    uint64_t number = trf_map_get(&programs->numbers, trf_variant_key(variant));
    if (number) {
        *program = programs->all.items[number - 1];
        gpu->gl.UseProgram(program->name);
        return TRF_OK;
    }
    const trf_allocator *allocator = &gpu->ctx->allocator;
    if (!TRF_ARRAY_RESERVE(allocator, &programs->all, programs->all.count + 1) ||
        !trf_map_reserve(allocator, &programs->numbers, programs->all.count + 1)) {
        return trf_fail_memory(gpu->ctx);
    }
    GLuint name;
    TRF_TRY(link(gpu, variant, &name));
    *program = programs->all.items[programs->all.count++] = connect(&gpu->gl, name);
    trf_map_set(allocator, &programs->numbers, trf_variant_key(variant), programs->all.count);
    return TRF_OK;
}
