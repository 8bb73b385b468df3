/** @file Morph targets: other shapes of a geometry, which each mesh blends by its own weights. */
#ifndef TRF_GEOMETRY_MORPH_H
#define TRF_GEOMETRY_MORPH_H

#include <trefoil/geometry/geometry.h>

TRF_BEGIN_DECLS

/** One morph target; all is copied. Start from trf_morph_target_desc_default(). */
typedef struct trf_morph_target_desc {
    uint32_t struct_size;
    bool relative;          /**< Values are offsets (the default), not the whole shape. */
    const char *name;       /**< May be NULL. */
    const float *positions; /**< 3 a vertex, or NULL. */
    const float *normals;   /**< 3 a vertex, or NULL. Ignored if the geometry has no normals. */
    /** As many a vertex as the geometry's colours have, or NULL. Ignored if it has none. */
    const float *colors;
} trf_morph_target_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_morph_target_desc_init(trf_morph_target_desc *desc, uint32_t struct_size);

/** A target that changes nothing. */
static inline trf_morph_target_desc trf_morph_target_desc_default(void)
{
    trf_morph_target_desc desc;
    trf_morph_target_desc_init(&desc, sizeof desc);
    return desc;
}

/** Appends a morph target. It is stored as offsets from the attributes as they are now. */
TRF_API trf_result trf_geometry_add_morph_target(trf_context *ctx, trf_geometry geometry,
                                                 const trf_morph_target_desc *desc);

/** The number of morph targets, or 0. */
TRF_API uint32_t trf_geometry_get_morph_target_count(const trf_context *ctx, trf_geometry geometry);

/**
 * Reads a target back, as offsets and with "" for no name. Its pointers are valid until the
 * geometry changes.
 *
 * @param[in,out] out_desc From trf_morph_target_desc_default().
 */
TRF_API trf_result trf_geometry_get_morph_target(const trf_context *ctx, trf_geometry geometry,
                                                 uint32_t index, trf_morph_target_desc *out_desc);

/** The index of the first target of this name, or TRF_ERROR_NOT_FOUND. */
TRF_API trf_result trf_geometry_find_morph_target(const trf_context *ctx, trf_geometry geometry,
                                                  const char *name, uint32_t *out_index);

TRF_END_DECLS

#endif
