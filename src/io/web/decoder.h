/* The decoders that the page fetches when a file needs them: see web/runtime/decoders.js. */
#ifndef TRF_SRC_IO_WEB_DECODER_H
#define TRF_SRC_IO_WEB_DECODER_H

#include "base/error.h"
#include "base/memory.h"

/* Calls a method, such as "draco.open", with numbers and pointers. False with `error`'s message. */
#define TRF_DECODE(error, method, ...)                                                             \
    trf_decode(method, (const uintptr_t[]){__VA_ARGS__},                                           \
               TRF_COUNT_OF(((const uintptr_t[]){__VA_ARGS__})), error)

bool trf_decode(const char *method, const uintptr_t *values, size_t count, trf_error *error);

#endif
