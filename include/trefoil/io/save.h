/** @file Writing a subtree to a file. */
#ifndef TRF_IO_SAVE_H
#define TRF_IO_SAVE_H

#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/**
 * Writes the subtree of `root` in the format that the path's extension names, in any letter case.
 * The file, and any that go with it, appear whole or not at all; those that were there before are
 * left as they were on failure. A scene always gives the same bytes. What the format cannot hold is
 * named in a warning.
 *
 * - ".json": three.js's format with Trefoil's additions, which keeps everything.
 * - ".glb" and ".gltf": the tree with its materials, skins, morphs, clips, cameras and lights.
 * - ".obj", ".stl" and ".ply": the visible triangles as they are drawn now: posed, in world space
 *   and with every instance. The first has its materials and pictures in files beside it.
 *
 * @return TRF_ERROR_UNSUPPORTED for another extension, TRF_ERROR_LIMIT for more than the format
 *         can count, or TRF_ERROR_IO.
 */
TRF_API trf_result trf_node_save(trf_context *ctx, trf_node root, const char *path);

TRF_END_DECLS

#endif
