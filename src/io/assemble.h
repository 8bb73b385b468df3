/* Geometries and meshes within the limits of a load. Whatever fails here fails the reader. */
#ifndef TRF_SRC_IO_ASSEMBLE_H
#define TRF_SRC_IO_ASSEMBLE_H

#include <trefoil/scene/mesh.h>

#include "geometry/geometry.h"
#include "io/reader.h"

/* With no attributes yet; the first to be added is the position. The arrays are unset. */
trf_geometry_data *trf_assemble_geometry(trf_reader *reader, uint64_t vertex_count);
void *trf_assemble_attribute(trf_reader *reader, trf_geometry_data *data, const char *name,
                             uint32_t components);
uint32_t *trf_assemble_indices(trf_reader *reader, trf_geometry_data *data, uint64_t count);

/* Sets to zero the values that are not finite, with a warning that calls one `what`. */
void trf_assemble_make_finite(trf_reader *reader, float *values, size_t count, const char *what);

/* The kind of material for lines or points, and `for_triangles` for those. */
trf_material_desc trf_assemble_material_desc(trf_topology topology,
                                             trf_material_kind for_triangles);

/* A mesh `depth` levels below the root. With a null `parent` it is the root. */
trf_result trf_assemble_mesh(trf_reader *reader, trf_node parent, uint32_t depth,
                             const trf_geometry_data *data, trf_material material,
                             trf_topology topology, trf_node *out_mesh);

#endif
