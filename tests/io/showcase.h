/* A scene with all that can be saved, and a comparison of two scenes down to the last bit. */
#ifndef TESTS_IO_SHOWCASE_H
#define TESTS_IO_SHOWCASE_H

#include "io/model.h"

#include <trefoil/animation.h>
#include <trefoil/io.h>
#include <trefoil/scene.h>

#define AWKWARD_NAME "=SUM(1) \"a\\b\"\r\nnewmtl [x].y"

/* What saved/format-1.json holds, so it never changes: a new feature gets a scene of its own. */
trf_node showcase_create(trf_context *ctx);

trf_node showcase_add_mesh(trf_context *ctx, trf_node parent, const char *name,
                           trf_geometry geometry, const trf_material_desc *desc);

/* Two rows of two pixels: bytes from `first` on, each 16 more. */
trf_texture showcase_texture(trf_context *ctx, uint8_t first, const trf_texture_desc *desc);

trf_node save_and_load(trf_context *ctx, trf_node root, const char *path);

void assert_same_scene(const trf_context *ctx, trf_node actual, trf_node expected);
void assert_same_file(const char *path, const char *other);

#endif
