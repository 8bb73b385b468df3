/* The inside of a material. */
#ifndef TRF_SRC_SCENE_MATERIAL_H
#define TRF_SRC_SCENE_MATERIAL_H

#include <trefoil/scene/shader.h>

#include "scene/texture.h"

/* A material's maps, each with its field. */
// clang-format off
#define TRF_MAPS(X)                                                                                \
    X(COLOR, map) X(ALPHA, alpha_map) X(EMISSIVE, emissive_map) X(NORMAL, normal_map)              \
    X(BUMP, bump_map) X(DISPLACEMENT, displacement_map) X(SPECULAR, specular_map)                  \
    X(ROUGHNESS, roughness_map) X(METALNESS, metalness_map) X(AO, ao_map) X(LIGHT, light_map)      \
    X(GRADIENT, gradient_map) X(MATCAP, matcap) X(ENV, env_map)                                    \
    X(SPECULAR_INTENSITY, specular_intensity_map) X(SPECULAR_COLOR, specular_color_map)            \
    X(CLEARCOAT, clearcoat_map) X(CLEARCOAT_ROUGHNESS, clearcoat_roughness_map)                    \
    X(CLEARCOAT_NORMAL, clearcoat_normal_map) X(SHEEN_COLOR, sheen_color_map)                      \
    X(SHEEN_ROUGHNESS, sheen_roughness_map) X(TRANSMISSION, transmission_map)                      \
    X(THICKNESS, thickness_map)
// clang-format on

typedef enum trf_map_kind {
#define TRF_MAP_NUMBER(kind, field) TRF_MAP_##kind,
    TRF_MAPS(TRF_MAP_NUMBER)
#undef TRF_MAP_NUMBER
    TRF_MAP_COUNT
} trf_map_kind;

/* The user's GLSL: a resource that never changes, so its id stands for its text. */
typedef struct trf_shader_source {
    trf_resource resource;
    char *vertex; /* either may be NULL */
    char *fragment;
} trf_shader_source;

typedef struct trf_uniform {
    char *name;
    void *values; /* textures among them are held */
    uint32_t count;
    trf_uniform_type type;
} trf_uniform;

typedef struct trf_material_data {
    trf_resource resource;
    trf_material_desc desc;
    trf_texture_data *maps[TRF_MAP_COUNT]; /* held; may be NULL */
    uint32_t plane_count;
    trf_plane planes[TRF_MAX_CLIPPING_PLANES];
    trf_shader_source *shader; /* held; may be NULL */
    TRF_ARRAY(trf_uniform) uniforms;
} trf_material_data;

extern const trf_resource_type trf_material_type;

/* What a mesh with no material is drawn with. It belongs to no context. */
extern const trf_material_data trf_default_material;

/* The floats of a property, which must exist, within a descriptor. */
float *trf_material_desc_property(trf_material_desc *desc, trf_material_property property);

trf_texture *trf_material_desc_map(trf_material_desc *desc, int map);

/* Fails, and sets the last error, on a value that no material may have. */
trf_result trf_material_desc_check(trf_context *ctx, const trf_material_desc *desc);
trf_result trf_check_clipping_planes(trf_context *ctx, uint32_t count, const trf_plane *planes);

static inline bool trf_material_kind_is_shader(trf_material_kind kind)
{
    return kind == TRF_MATERIAL_SHADER || kind == TRF_MATERIAL_RAW_SHADER;
}

/* The shader and uniforms' share of a material's life. Copying is false when out of memory. */
void trf_material_clear_shader(trf_context *ctx, trf_material_data *material);
bool trf_material_copy_shader(const trf_import *import, const trf_material_data *source,
                              trf_material_data *copy);

#endif
