#ifndef TRF_SRC_SCENE_SURFACE_H
#define TRF_SRC_SCENE_SURFACE_H

#include <trefoil/scene/surface.h>

/* trf_node_visit_surfaces() without the work of posing normals. */
trf_result trf_node_visit_positions(trf_context *ctx, trf_node root, trf_surface_visitor *visitor,
                                    void *user);

#endif
