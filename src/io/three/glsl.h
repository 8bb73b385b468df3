/* The types of a shader's uniforms, which three.js's files leave to the source to say. */
#ifndef TRF_SRC_IO_THREE_GLSL_H
#define TRF_SRC_IO_THREE_GLSL_H

#include <trefoil/scene/shader.h>

#include "base/map.h"

/*
 * Adds the names of the uniforms and of the members of structs in `source`, which may be NULL.
 * Macros are not expanded. False when out of memory.
 */
bool trf_glsl_collect_types(const trf_allocator *allocator, const char *source, trf_map *types);

/* By a name such as "time" or "waves[1].height". False if it has no type that can be set. */
bool trf_glsl_find_type(const trf_map *types, const char *name, trf_uniform_type *out_type);

#endif
