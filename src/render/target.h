#ifndef TRF_SRC_RENDER_TARGET_H
#define TRF_SRC_RENDER_TARGET_H

#include <trefoil/render/target.h>

#include "base/resource.h"

/* The source of a texture that shows a target. It holds the target, and not the other way round. */
typedef struct trf_target_viewer {
    uint64_t source;
    bool srgb;
    bool mipmaps;
} trf_target_viewer;

/* Only the shape: the buffers are a renderer's. */
typedef struct trf_target_data {
    trf_resource resource;
    trf_render_target_desc desc;
    TRF_ARRAY(trf_target_viewer) viewers; /* some may be gone */
} trf_target_data;

extern const trf_resource_type trf_target_type;

#endif
