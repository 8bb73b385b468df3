/* A glyph is meshed once, as a stamp, which is then printed wherever the text has that glyph. */
#ifndef TRF_SRC_GEOMETRY_GENERATORS_TEXT_STAMP_H
#define TRF_SRC_GEOMETRY_GENERATORS_TEXT_STAMP_H

#include "geometry/generators/extrude/sweep.h"

typedef struct trf_stamp {
    trf_profile profile;
    /* The rest is for extruded text. */
    uint32_t cap_count, wall_count; /* vertices */
    trf_soup soup;                  /* caps, then walls; the generator's scratch */
} trf_stamp;

typedef struct trf_imprint {
    uint32_t stamp;
    trf_vec2 origin;
    uint32_t first_cap, first_wall; /* vertices, counting within their group */
} trf_imprint;

/* Fills in the soup of a stamp that has its counts. */
void trf_stamp_cut(trf_generator *gen, const trf_sweep *sweep, trf_stamp *stamp);

/* Writes extruded text into the generator's arrays, with its walls from vertex `first_wall` on. */
void trf_stamps_print(trf_generator *gen, const trf_stamp *stamps, const trf_imprint *imprints,
                      uint32_t count, uint32_t first_wall);

#endif
