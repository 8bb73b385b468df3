/** @file Writing a subtree to a file. */
#ifndef TRF_IO_SAVE_H
#define TRF_IO_SAVE_H

#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/**
 * Writes the subtree of `root` in the format that the path's extension names, in any letter case.
 * The file appears whole or not at all; one that was there before is left as it was on failure.
 * What the format cannot hold is named in a warning.
 *
 * - ".obj": the visible triangles as they are drawn now: posed, in world space and with every
 *   instance. Normals and texture coordinates are kept; materials are not.
 *
 * @return TRF_ERROR_UNSUPPORTED for another extension, or TRF_ERROR_IO.
 */
TRF_API trf_result trf_node_save(trf_context *ctx, trf_node root, const char *path);

TRF_END_DECLS

#endif
