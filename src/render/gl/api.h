/* The GL functions that ES 3.0, WebGL 2 and desktop 3.3 core share, and what a driver offers. */
#ifndef TRF_SRC_RENDER_GL_API_H
#define TRF_SRC_RENDER_GL_API_H

#include <trefoil/render/gl.h>

#include <GLES3/gl3.h>

/* From extensions and desktop GL. */
#define TRF_GL_COLOR_LOGIC_OP         0x0BF2
#define TRF_GL_POLYGON_MODE           0x0B40
#define TRF_GL_FILL                   0x1B02
#define TRF_GL_CLIP_DISTANCE0         0x3000
#define TRF_GL_MULTISAMPLE            0x809D
#define TRF_GL_TEXTURE_MAX_ANISOTROPY 0x84FE
#define TRF_GL_MAX_ANISOTROPY         0x84FF
#define TRF_GL_PROGRAM_POINT_SIZE     0x8642
#define TRF_GL_DEPTH_CLAMP            0x864F
#define TRF_GL_SEAMLESS_CUBES         0x884F
#define TRF_GL_LOWER_LEFT             0x8CA1
#define TRF_GL_FRAMEBUFFER_SRGB       0x8DB9
#define TRF_GL_PRIMITIVE_RESTART      0x8F9D
#define TRF_GL_TEXTURE_2D_MULTISAMPLE 0x9100
#define TRF_GL_CLIP_ORIGIN            0x935C
#define TRF_GL_CLIP_DEPTH_MODE        0x935D
#define TRF_GL_NEGATIVE_ONE_TO_ONE    0x935E
#define TRF_GL_ZERO_TO_ONE            0x935F

// clang-format off
#define TRF_GL_FUNCTIONS(X)                                                                        \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindBufferBase) X(BindBufferRange)            \
    X(BindFramebuffer) X(BindRenderbuffer) X(BindSampler) X(BindTexture) X(BindVertexArray)        \
    X(BlendEquationSeparate) X(BlendFuncSeparate) X(BlitFramebuffer) X(BufferData)                 \
    X(BufferSubData) X(CheckFramebufferStatus) X(ClearBufferfv) X(ClearBufferuiv) X(ColorMask)     \
    X(CompileShader) X(CreateProgram) X(CreateShader) X(CullFace) X(DeleteBuffers)                 \
    X(DeleteFramebuffers) X(DeleteProgram) X(DeleteRenderbuffers) X(DeleteSamplers)                \
    X(DeleteShader) X(DeleteTextures) X(DeleteVertexArrays) X(DepthFunc) X(DepthMask) X(Disable)   \
    X(DisableVertexAttribArray) X(DrawArraysInstanced) X(DrawBuffers) X(DrawElementsInstanced)     \
    X(Enable) X(EnableVertexAttribArray) X(Finish) X(Flush) X(FramebufferRenderbuffer)             \
    X(FramebufferTexture2D) X(FrontFace) X(GenBuffers) X(GenFramebuffers) X(GenRenderbuffers)      \
    X(GenSamplers) X(GenTextures) X(GenVertexArrays) X(GenerateMipmap) X(GetActiveAttrib)          \
    X(GetActiveUniform) X(GetAttribLocation) X(GetBooleanv) X(GetError) X(GetFloatv)               \
    X(GetInteger64i_v) X(GetIntegeri_v) X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv)        \
    X(GetShaderInfoLog) X(GetShaderiv) X(GetString) X(GetStringi) X(GetUniformBlockIndex)          \
    X(GetUniformLocation) X(IsEnabled) X(LineWidth) X(LinkProgram) X(PixelStorei) X(PolygonOffset) \
    X(ReadBuffer) X(ReadPixels) X(RenderbufferStorageMultisample) X(SamplerParameterf)             \
    X(SamplerParameteri) X(Scissor) X(ShaderSource) X(TexImage2D) X(TexParameteri)                 \
    X(TexSubImage2D) X(Uniform1fv) X(Uniform1iv) X(Uniform1uiv) X(Uniform2fv) X(Uniform2iv)        \
    X(Uniform2uiv) X(Uniform3fv) X(Uniform3iv) X(Uniform3uiv) X(Uniform4fv) X(Uniform4iv)          \
    X(Uniform4uiv) X(UniformBlockBinding) X(UniformMatrix3fv) X(UniformMatrix4fv) X(UseProgram)    \
    X(VertexAttribDivisor) X(VertexAttribPointer) X(Viewport)
// clang-format on

typedef struct trf_gl {
#define TRF_GL_DECLARE(name) __typeof__(gl##name) *name; /* NOLINT(bugprone-macro-parentheses) */
    TRF_GL_FUNCTIONS(TRF_GL_DECLARE)
#undef TRF_GL_DECLARE
    void(GL_APIENTRYP ClipControl)(GLenum origin, GLenum depth); /* NULL where there is none */
    void(GL_APIENTRYP PolygonMode)(GLenum face, GLenum mode);    /* desktop only */
    /* NULL unless canvases are resolved by a shader of our own. */
    void(GL_APIENTRYP TexStorage2DMultisample)(GLenum target, GLsizei samples, GLenum format,
                                               GLsizei width, GLsizei height, GLboolean fixed);

    bool desktop;
    bool software;
    bool float_targets;
    bool float_filtering; /* of 32-bit floats */
    GLint max_fragment_units;
    GLint max_varyings; /* in vectors, besides the position */
    GLint max_texture_size;
    GLint max_cube_size;
    GLint max_target_size;
    GLint max_samples;
    float max_anisotropy;
    char device_name[128];
} trf_gl;

/* Loads the functions of the current context. It sets the last error on failure. */
trf_result trf_gl_load(trf_context *ctx, trf_gl_loader *loader, trf_gl *gl);

/* In a browser, the last step of that. */
void trf_gl_adapt_to_webgl(trf_gl *gl);

/*
 * llvmpipe compiles the shader of a multisample blit in every process, whatever its cache holds,
 * and that takes a quarter of a thumbnail's time. In a context of our own, this lets it be spared.
 */
void trf_gl_load_own_resolve(trf_gl_loader *loader, trf_gl *gl);

static inline GLint trf_gl_integer(const trf_gl *gl, GLenum name)
{
    GLint values[4] = {0};
    gl->GetIntegerv(name, values);
    return values[0];
}

static inline void trf_gl_set_enabled(const trf_gl *gl, GLenum capability, bool enabled)
{
    (enabled ? gl->Enable : gl->Disable)(capability);
}

/* GL takes offsets into buffers as pointers. */
static inline const void *trf_gl_offset(size_t bytes)
{
    return (const void *)bytes;
}

#endif
