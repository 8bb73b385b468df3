/* The triangles of a face with any number of corners, which need not be convex or flat. */
#ifndef TRF_SRC_IO_POLYGON_H
#define TRF_SRC_IO_POLYGON_H

#include "io/reader.h"

/* All zeros to begin with. It keeps its memory from face to face. */
typedef struct trf_polygon {
    TRF_ARRAY(trf_vec3) corners;   /* the caller's to fill; finite */
    TRF_ARRAY(uint32_t) triangles; /* three numbers of corners for each, turning as the face does */
    TRF_ARRAY(trf_vec2) outline;
    uint64_t crossings;
} trf_polygon;

/* Sets `triangles`: a fan from the first corner, as in three.js, wherever that fits the face. */
trf_result trf_polygon_cut(trf_reader *reader, trf_polygon *polygon);

void trf_polygon_free(trf_reader *reader, trf_polygon *polygon);

#endif
