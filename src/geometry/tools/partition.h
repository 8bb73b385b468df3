/*
 * Sorts vertices into sets that are alike, in time that grows with their number alone. All start in
 * one set, and each array that they are compared by splits the sets further.
 */
#ifndef TRF_SRC_GEOMETRY_TOOLS_PARTITION_H
#define TRF_SRC_GEOMETRY_TOOLS_PARTITION_H

#include "geometry/geometry.h"

typedef struct trf_partition {
    uint32_t count;
    uint32_t *leaders; /* for each vertex, the first of its set */

    uint32_t *former_leaders;
    uint32_t *slots; /* a hash table of the new leaders of a split; vertex 0 is never one */
    uint32_t slot_count;
} trf_partition;

/* False when out of memory; the partition may be freed either way. */
bool trf_partition_create(const trf_allocator *allocator, uint32_t count, trf_partition *partition);
void trf_partition_free(const trf_allocator *allocator, trf_partition *partition);

/* Splits until each of a vertex's 1 to 4 values is within `tolerance` of its leader's. */
void trf_partition_split(trf_partition *partition, const float *values, uint32_t components,
                         double tolerance);

/* Creates the sets of vertices that lie within a millionth of the geometry's size of each other. */
bool trf_partition_by_position(const trf_allocator *allocator, const trf_geometry_data *data,
                               trf_partition *partition);

#endif
