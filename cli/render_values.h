/* The kinds of value that only `trefoil render` takes. */
#ifndef CLI_RENDER_VALUES_H
#define CLI_RENDER_VALUES_H

#include "values.h"

typedef struct angle_value {
    bool given;
    float radians;
} angle_value;

typedef struct intrinsics_value {
    trf_vec2 focal_length;
    trf_vec2 principal_point;
} intrinsics_value;

typedef struct shard_value {
    uint32_t index; /* from 0, though the option counts from 1 */
    uint32_t count;
} shard_value;

extern const value_kind value_azimuth;    /* angle_value */
extern const value_kind value_elevation;  /* angle_value */
extern const value_kind value_intrinsics; /* intrinsics_value */
extern const value_kind value_pass;       /* trf_pass */
extern const value_kind value_format;     /* const char *: an extension, with its dot */
extern const value_kind value_shard;      /* shard_value */
extern const value_kind value_memory;     /* uint64_t, in bytes */

#endif
