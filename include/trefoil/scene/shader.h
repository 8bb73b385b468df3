/**
 * @file Your own GLSL ES 3.00 in a material, and its uniforms. docs/shaders.md lists all that the
 * engine declares for it.
 *
 * For the Shader and RawShader kinds the source is the whole program. For any other kind it is a
 * hook: functions that the material's own program calls, which keeps its lights, skins and shadows.
 */
#ifndef TRF_SCENE_SHADER_H
#define TRF_SCENE_SHADER_H

#include <trefoil/scene/material.h>

TRF_BEGIN_DECLS

/** The most elements of a uniform array. A device may allow fewer. */
#define TRF_MAX_UNIFORM_ELEMENTS 4096

/** The type of a uniform's elements. */
typedef enum trf_uniform_type {
    TRF_UNIFORM_FLOAT = 0,
    TRF_UNIFORM_VEC2 = 1,
    TRF_UNIFORM_VEC3 = 2, /**< Also for a trf_color. */
    TRF_UNIFORM_VEC4 = 3,
    TRF_UNIFORM_INT = 4, /**< An int32_t, for an int, a uint or a bool; so too the next three. */
    TRF_UNIFORM_IVEC2 = 5,
    TRF_UNIFORM_IVEC3 = 6,
    TRF_UNIFORM_IVEC4 = 7,
    TRF_UNIFORM_MAT3 = 8,
    TRF_UNIFORM_MAT4 = 9,
    TRF_UNIFORM_TEXTURE = 10, /**< A trf_texture, for a sampler2D or a samplerCube. */
} trf_uniform_type;

/**
 * Sets the source of the two stages, which is copied. It is compiled when it is first drawn, or by
 * trf_renderer_compile(). A `#version` line is optional.
 *
 * @param vertex NULL for no hook; or, for the Shader kinds, a stage that sets only `vUv`.
 * @param fragment NULL for no hook; or, for the Shader kinds, plain red.
 */
TRF_API trf_result trf_material_set_shader(trf_context *ctx, trf_material material,
                                           const char *vertex, const char *fragment);

/** The source of the vertex stage, valid until it is set again, or NULL. */
TRF_API const char *trf_material_get_vertex_shader(const trf_context *ctx, trf_material material);

/** The same for the fragment stage. */
TRF_API const char *trf_material_get_fragment_shader(const trf_context *ctx, trf_material material);

/**
 * Sets a uniform, or an array of them. Those that are never set are zero; one whose type is not the
 * shader's is a warning when it is drawn. Only a new name, type or count allocates.
 *
 * @param name As in GLSL, such as "time" or "waves[1].height".
 * @param count At least 1.
 * @param values Copied. The material keeps textures alive; they may be null.
 */
TRF_API trf_result trf_material_set_uniform(trf_context *ctx, trf_material material,
                                            const char *name, trf_uniform_type type, uint32_t count,
                                            const void *values);

/** Sets a float uniform. */
TRF_API trf_result trf_material_set_uniform_float(trf_context *ctx, trf_material material,
                                                  const char *name, float value);

/** Sets a vec3 uniform. */
TRF_API trf_result trf_material_set_uniform_vec3(trf_context *ctx, trf_material material,
                                                 const char *name, trf_vec3 value);

/**
 * Sets a sampler. Unless the texture's colour space says sRGB, it gives its values as they are. Its
 * `flip_v` holds, but for that of a render target, whose v = 0 is always the bottom.
 */
TRF_API trf_result trf_material_set_uniform_texture(trf_context *ctx, trf_material material,
                                                    const char *name, trf_texture texture);

/** The name of a uniform that has been set, counting from 0 in that order; NULL past the last. */
TRF_API const char *trf_material_get_uniform_name(const trf_context *ctx, trf_material material,
                                                  uint32_t index);

/** A uniform's values, valid until it is set again, or NULL. Either output may be NULL. */
TRF_API const void *trf_material_get_uniform(const trf_context *ctx, trf_material material,
                                             const char *name, trf_uniform_type *out_type,
                                             uint32_t *out_count);

TRF_END_DECLS

#endif
