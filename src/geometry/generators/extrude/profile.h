/* A flat area made ready to be drawn or swept: what shapes, extrusions and glyphs have in common.
 */
#ifndef TRF_SRC_GEOMETRY_GENERATORS_EXTRUDE_PROFILE_H
#define TRF_SRC_GEOMETRY_GENERATORS_EXTRUDE_PROFILE_H

#include "curve/shape.h"
#include "geometry/generators/generator.h"

/* All zeros is an empty one. */
typedef struct trf_profile {
    trf_region region;
    /* From trf_profile_prepare_bevel(), by corner; NULL without a bevel. */
    trf_vec2 *miters;     /* the move that takes both its edges outward by 1 */
    trf_vec2 *cap_points; /* the region's triangles are right for these */
} trf_profile;

/* Makes the failure of a call that has set the context's error the generator's, under `subject`. */
bool trf_generator_check_result(trf_generator *gen, const char *subject, trf_result result);

/* Checks a descriptor's shapes, and allocates nothing. */
void trf_generator_check_shapes(trf_generator *gen, uint32_t count, const trf_shape *shapes);

/* Starts the profile of `shapes[index]`. False on any failure so far. */
bool trf_profile_from_shape(trf_generator *gen, const trf_shape *shapes, uint32_t index,
                            uint32_t curve_segments, trf_profile *profile);

/* The same for a generator's default outline. */
bool trf_profile_from_polygon(trf_generator *gen, uint32_t count, const trf_vec2 *points,
                              trf_profile *profile);

/* Sets the miters, and moves the cap outward by `cap_offset` wherever that leaves it sound. */
trf_result trf_profile_prepare_bevel(trf_context *ctx, trf_profile *profile, float cap_offset);

/* Adds the area itself, facing +Z: a vertex for each corner, and the region's indices. */
void trf_profile_add_flat(trf_generator *gen, const trf_profile *profile, trf_vec2 origin);

void trf_profile_free(trf_context *ctx, trf_profile *profile);

#endif
