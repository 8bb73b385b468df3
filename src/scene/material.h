/* The insides of materials and textures. */
#ifndef TRF_SRC_SCENE_MATERIAL_H
#define TRF_SRC_SCENE_MATERIAL_H

#include <trefoil/scene/material.h>

#include "base/resource.h"
#include "image/image.h"

/* The pixels that a texture and its clones share: a resource that users never see. */
typedef struct trf_texture_source {
    trf_resource resource;
    trf_image image; /* no pixels while there is none */
} trf_texture_source;

typedef struct trf_texture_data {
    trf_resource resource;
    trf_texture_desc desc;
    trf_texture_source *source; /* held */
} trf_texture_data;

/* A material's maps, in the order of their fields. */
typedef enum trf_map_kind {
    TRF_MAP_COLOR,
    TRF_MAP_ALPHA,
    TRF_MAP_EMISSIVE,
    TRF_MAP_NORMAL,
    TRF_MAP_BUMP,
    TRF_MAP_SPECULAR,
    TRF_MAP_ROUGHNESS,
    TRF_MAP_METALNESS,
    TRF_MAP_AO,
    TRF_MAP_LIGHT,
    TRF_MAP_COUNT,
} trf_map_kind;

typedef struct trf_material_data {
    trf_resource resource;
    trf_material_desc desc;
    trf_texture_data *maps[TRF_MAP_COUNT]; /* held; may be NULL */
} trf_material_data;

extern const trf_resource_type trf_texture_source_type;
extern const trf_resource_type trf_texture_type;
extern const trf_resource_type trf_material_type;

/* What a mesh with no material is drawn with. It belongs to no context. */
extern const trf_material_data trf_default_material;

/* The floats of a property, which must exist, within a descriptor. */
float *trf_material_desc_property(trf_material_desc *desc, trf_material_property property);

/* The matrix for (u, v, 1), without the flip. */
trf_mat3 trf_texture_uv_matrix(const trf_texture_desc *desc);

#endif
