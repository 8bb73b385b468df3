#ifndef TRF_SRC_RENDER_TARGET_H
#define TRF_SRC_RENDER_TARGET_H

#include <trefoil/render/target.h>

#include "base/resource.h"

/* Only the shape: the buffers are a renderer's. */
typedef struct trf_target_data {
    trf_resource resource;
    trf_render_target_desc desc;
} trf_target_data;

extern const trf_resource_type trf_target_type;

#endif
