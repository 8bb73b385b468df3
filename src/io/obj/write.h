#ifndef TRF_SRC_IO_OBJ_WRITE_H
#define TRF_SRC_IO_OBJ_WRITE_H

#include <trefoil/scene/node.h>

#include "io/output/output.h"

/* Writes what a subtree draws as Wavefront OBJ. It fails only when out of memory. */
trf_result trf_obj_write(trf_context *ctx, trf_node root, trf_output *output);

#endif
