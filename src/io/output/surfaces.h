/* For the formats that hold only what is drawn: posed, in world space and with every instance. */
#ifndef TRF_SRC_IO_OUTPUT_SURFACES_H
#define TRF_SRC_IO_OUTPUT_SURFACES_H

#include <trefoil/scene/surface.h>

#include "io/output/saving.h"

/* Names what the subtree has beyond its surfaces. */
void trf_saving_lose_structure(trf_saving *saving, bool materials_too);

/* Whether all corners of the triangle at `first` among the indices are finite. If not, a loss. */
bool trf_saving_keeps_triangle(trf_saving *saving, const trf_surface *surface, uint64_t first);

/* The colours that show on a surface's vertices, or NULL. */
const float *trf_surface_colors(const trf_context *ctx, const trf_surface *surface,
                                uint32_t *out_components);

#endif
