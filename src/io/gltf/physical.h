/* The extensions that make a material Physical, as a table for whatever reads or writes them. */
#ifndef TRF_SRC_IO_GLTF_PHYSICAL_H
#define TRF_SRC_IO_GLTF_PHYSICAL_H

#include <trefoil/scene/material.h>

#include <stddef.h>

typedef struct gltf_physical_field {
    const char *key;
    size_t offset;  /* in a trf_material_desc */
    uint32_t size;  /* in floats; 0 for a texture */
    float fallback; /* glTF's default, for each of them */
} gltf_physical_field;

typedef struct gltf_physical_extension {
    const char *name;
    gltf_physical_field fields[6]; /* up to the first without a key */
} gltf_physical_extension;

#define GLTF_CLEARCOAT "KHR_materials_clearcoat"
#define GLTF_SHEEN     "KHR_materials_sheen"

/*
 * It ends with {0}. Two things are not in it: the sheen extension stands for a `sheen` of 1, and
 * `clearcoat_normal_scale` is the "scale" of its texture.
 */
extern const gltf_physical_extension trf_gltf_physical_extensions[];

#endif
