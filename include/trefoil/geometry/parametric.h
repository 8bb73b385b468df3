/** @file A surface from a function. parameters.h has the rules of all generators. */
#ifndef TRF_GEOMETRY_PARAMETRIC_H
#define TRF_GEOMETRY_PARAMETRIC_H

#include <trefoil/geometry/parameters.h>

TRF_BEGIN_DECLS

/** The point of a surface at u and v, which never leave 0..1. It must be finite. */
typedef trf_vec3 trf_surface_function(double u, double v, void *user);

/** Parametric surface options. Start from trf_parametric_desc_default(). */
typedef struct trf_parametric_desc {
    uint32_t struct_size;
    uint32_t slices;                /**< Along u; 8, at least 1. */
    uint32_t stacks;                /**< Along v; 8, at least 1. */
    trf_surface_function *function; /**< Called only while the geometry is created. */
    void *user;
} trf_parametric_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_parametric_desc_init(trf_parametric_desc *desc, uint32_t struct_size);

/** The surface (u, v, cos u * sin v). */
static inline trf_parametric_desc trf_parametric_desc_default(void)
{
    trf_parametric_desc desc;
    trf_parametric_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates a surface, which faces the side from which u turns anticlockwise to v. Opposite borders
 * that meet but for rounding are made to meet exactly, and so is a border that shrinks to a point.
 */
TRF_API trf_result trf_geometry_create_parametric(trf_context *ctx, const trf_parametric_desc *desc,
                                                  trf_geometry *out_geometry);

TRF_END_DECLS

#endif
