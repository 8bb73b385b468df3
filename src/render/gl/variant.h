/* What tells one shader program from another. */
#ifndef TRF_SRC_RENDER_GL_VARIANT_H
#define TRF_SRC_RENDER_GL_VARIANT_H

#include "render/gl/pass.h"

/* Each is defined in the shaders under its name. */
// clang-format off
#define TRF_FEATURES(X)                                                                            \
    /* The kind of material. */                                                                    \
    X(LIT) X(PHONG) X(TOON) X(STANDARD) X(PHYSICAL) X(MATCAP) X(SHOW_NORMAL) X(SHOW_DEPTH)         \
    X(SHADER) X(RAW_SHADER) X(USER_CODE) X(CLEARCOAT) X(SHEEN) X(TRANSMISSION) X(WRAP_AROUND)      \
    X(OWN_AMBIENT) X(VERTEX_LIGHT) X(METALNESS_BESIDE_ROUGHNESS) X(CUBE_ENV_MAP) X(ALPHA_TEST)     \
    X(PREMULTIPLY) X(CLIPPING) X(MAPS_LEFT_OUT)                                                    \
    /* What is drawn, and what is read of it. */                                                   \
    X(POINTS) X(SPRITE) X(WIDE_LINES) X(DASHED) X(SCREEN) X(FACELESS) X(SHAPED) X(VIEW_POSITION)   \
    X(READ_NORMALS) X(NORMALS) X(TANGENTS) X(VERTEX_COLORS) X(INSTANCE_COLORS)                     \
    X(UV0) X(UV1) X(UV2) X(UV3) X(SKIN) X(MORE_SKIN_SETS) X(MORPHS) X(MORPH_NORMALS)               \
    X(MORPH_COLORS)                                                                                \
    /* The scene and the pass. */                                                                  \
    X(SHADOWS) X(REFLECTED_SURROUND) X(ENVIRONMENT) X(FOG) X(EXPONENTIAL_FOG) X(LOG_DEPTH)         \
    X(LINEAR_OUTPUT) X(SLICED) X(PEEL) X(DEPTH_ONLY) X(CAPTURE) X(NO_SURROUND) X(CARRIES)          \
    X(BACKGROUND)

/* The passes of filters.glsl. */
#define TRF_FILTER_PASSES(X)                                                                       \
    X(COPY) X(RESOLVE) X(TO_TEXTURE) X(OUTPUT) X(BLOOM_START) X(BLOOM_DOWN) X(BLOOM_UP) X(FXAA)
// clang-format on

enum trf_feature {
#define TRF_FEATURE_NUMBER(name) TRF_FEATURE_##name,
    TRF_FEATURES(TRF_FEATURE_NUMBER)
#undef TRF_FEATURE_NUMBER
    TRF_FEATURE_COUNT
};

_Static_assert(TRF_FEATURE_COUNT <= 64, "the features are bits of one word");

#define TRF_FEATURE(name) ((uint64_t)1 << TRF_FEATURE_##name)

typedef enum trf_filter_pass {
    TRF_NO_FILTER,
#define TRF_FILTER_NUMBER(name) TRF_FILTER_PASS_##name,
    TRF_FILTER_PASSES(TRF_FILTER_NUMBER)
#undef TRF_FILTER_NUMBER
} trf_filter_pass;

/* What becomes of a map's uvs. The last two spare a software rasteriser the matrix. */
typedef enum trf_uv_mode {
    TRF_UV_TRANSFORMED,
    TRF_UV_PLAIN,
    TRF_UV_FLIPPED,
} trf_uv_mode;

/* Images lie top row first on the GPU too, and targets bottom row first: v makes up for either. */
static inline bool trf_is_v_reversed(const trf_texture_data *texture)
{
    return texture->desc.flip_v != (texture->source->target != 0);
}

static inline uint8_t trf_map_code(uint32_t channel, trf_uv_mode mode)
{
    return (uint8_t)(1 + channel + TRF_MAX_UV_CHANNELS * mode);
}

/* It has no padding, so it can be hashed and compared as bytes. */
typedef struct trf_variant {
    uint64_t features;
    uint64_t shader;             /* the id of the user's source, or 0 */
    uint8_t maps[TRF_MAP_COUNT]; /* 0 if it is not used, else its trf_map_code() */
    uint8_t map_count;
    uint8_t tone_mapping;
    uint8_t filter;
    uint8_t tailored; /* whether the next two are built in, or else are read from the frame */
    uint8_t shadow_taps;
    uint8_t light_ends[TRF_LIGHT_GROUPS];
} trf_variant;

_Static_assert(sizeof(trf_variant) == 2 * sizeof(uint64_t) + TRF_MAP_COUNT + 9, "no padding");

/* All of a draw but its material that a variant depends on. */
typedef struct trf_traits {
    uint16_t locations;
    uint8_t topology;
    bool skinned;
    bool more_skin_sets;
    bool morphed;
    bool morphed_normals;
    bool morphed_colors;
    bool tinted;
    bool receives_shadow;
} trf_traits;

trf_traits trf_traits_of(const trf_draw *draw, const trf_gpu_geometry *geometry);

/* The variant for any lights. `values` are the material's, with the mesh's own. */
trf_variant trf_variant_of(const trf_gl *gl, const trf_pass *pass, const trf_traits *traits,
                           const trf_material_data *material, const trf_material_desc *values);

/* Builds the lights' counts into a lit variant. False, with no change, if they are too many. */
bool trf_variant_tailor(trf_variant *variant, const trf_pass *pass, const trf_lighting *lighting);

/* The texture whose light falls on a material, or NULL. */
const trf_texture_data *trf_environment_of(const trf_frame *frame,
                                           const trf_material_data *material);

/* The least alpha that a pass draws of a material. */
float trf_alpha_cutoff(const trf_pass *pass, const trf_material_desc *values);

#endif
