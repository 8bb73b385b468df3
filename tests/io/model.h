/* Loading the files that a folder_test() writes, and looking at what they hold. */
#ifndef TESTS_IO_MODEL_H
#define TESTS_IO_MODEL_H

#include "io/folder.h"
#include "io/gltf_file.h"

#include <trefoil/geometry.h>

/* Each writes the file, and loads it into the fixture's context or fails the test. */
trf_node model_load(fixture *fix, const char *name, const void *bytes, size_t size);
trf_node model_load_text(fixture *fix, const char *name, const char *text);

/* Writes the file, and requires that it is refused with a message that holds `part`. */
void model_assert_refused(const char *name, const char *text, trf_result code, const char *part);

/* Requires that the file loads or runs out of memory, whichever allocation fails, with no leak. */
void model_fail_each_allocation(const char *name);

trf_measure model_measure(trf_context *ctx, trf_node root);
trf_material_desc model_material(const trf_context *ctx, trf_node mesh, uint32_t index);

/* The area of a mesh's triangles as seen from +Z: those that face away count against it. */
float model_area_facing_z(const trf_context *ctx, trf_node mesh);

/* An attribute's values at each corner in turn, however the vertices are shared. */
#define assert_corners(ctx, mesh, name, ...)                                                       \
    check_corners((ctx), (mesh), (name), (const float[]){__VA_ARGS__},                             \
                  COUNT_OF(((const float[]){__VA_ARGS__})), __FILE__, __LINE__)
void check_corners(const trf_context *ctx, trf_node mesh, const char *name, const float *expected,
                   size_t count, const char *file, int line);

/* Skips the test in a build without that optional library. */
void skip_without(const char *library);

#endif
