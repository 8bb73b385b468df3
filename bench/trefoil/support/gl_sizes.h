/* Asks the driver how large a GL object is. Each leaves nothing bound where it bound the object. */
#ifndef BENCH_GL_SIZES_H
#define BENCH_GL_SIZES_H

#include <stdint.h>

uint64_t buffer_bytes(uint32_t name);

/* With all its faces and levels. */
uint64_t texture_bytes(uint32_t name);

/* With all its samples. */
uint64_t renderbuffer_bytes(uint32_t name);

#endif
