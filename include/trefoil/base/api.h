/** @file Version numbers, and the macros that every public header uses. */
#ifndef TRF_BASE_API_H
#define TRF_BASE_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TRF_VERSION_MAJOR 0
#define TRF_VERSION_MINOR 1
#define TRF_VERSION_PATCH 0

/** Marks an exported function. All others are hidden. */
#define TRF_API __attribute__((visibility("default")))

/** Marks a small function defined in its header. The library exports a copy too, for FFIs. */
#ifndef TRF_INLINE
#define TRF_INLINE static inline
#endif

#ifdef __cplusplus
#define TRF_BEGIN_DECLS extern "C" {
#define TRF_END_DECLS   }
#else
#define TRF_BEGIN_DECLS
#define TRF_END_DECLS
#endif

TRF_BEGIN_DECLS

/** The version of the library that is linked, such as "0.1.0". */
TRF_API const char *trf_version(void);

TRF_END_DECLS

#endif
