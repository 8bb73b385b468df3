/* The features that tell one shader program from another. Numbers, such as of lights, do not. */
#ifndef TRF_SRC_RENDER_GL_VARIANT_H
#define TRF_SRC_RENDER_GL_VARIANT_H

#include "render/gl/gpu.h"
#include "render/list/draw_list.h"

/* Each is defined in the shaders under its name. */
// clang-format off
#define TRF_FEATURES(X)                                                                            \
    X(LIT) X(PHONG) X(STANDARD) X(POINTS) X(NORMALS) X(TANGENTS) X(VERTEX_COLORS)                  \
    X(INSTANCE_COLORS) X(UV0) X(UV1) X(UV2) X(UV3) X(ALPHA_TEST) X(METALNESS_BESIDE_ROUGHNESS)     \
    X(SKIN) X(MORE_SKIN_SETS) X(MORPHS) X(MORPH_NORMALS) X(MORPH_COLORS) X(FOG)                    \
    X(EXPONENTIAL_FOG) X(LOG_DEPTH) X(REFLECTED_SURROUND)
// clang-format on

enum trf_feature {
#define TRF_FEATURE_NUMBER(name) TRF_FEATURE_##name,
    TRF_FEATURES(TRF_FEATURE_NUMBER)
#undef TRF_FEATURE_NUMBER
    TRF_FEATURE_COUNT
};

#define TRF_FEATURE(name) (1U << TRF_FEATURE_##name)

typedef struct trf_variant {
    uint32_t features;
    uint64_t maps; /* 3 bits for each kind: 0 if it is not used, else its uv channel plus 1 */
} trf_variant;

_Static_assert(TRF_FEATURE_COUNT <= 32 && TRF_MAP_LIGHT < 11, "a variant is a 64-bit key");

static inline uint64_t trf_variant_key(trf_variant variant)
{
    return variant.maps << 24 | variant.features;
}

static inline uint32_t trf_variant_map(trf_variant variant, int map)
{
    return map > TRF_MAP_LIGHT ? 0 : variant.maps >> 3 * map & 7;
}

/* `offered` are the features of the frame: fog, logarithmic depth and a reflected surround. */
trf_variant trf_variant_of(const trf_draw *draw, const trf_material_desc *material,
                           const trf_gpu_geometry *geometry, uint32_t offered);

#endif
