/** @file Depth, normals and identities for each pixel, for data sets and simulated sensors. */
#ifndef TRF_RENDER_CAPTURE_H
#define TRF_RENDER_CAPTURE_H

#include <trefoil/render/renderer.h>

TRF_BEGIN_DECLS

/**
 * Where a capture goes. Each array is NULL (the default) or has a value for every pixel, in rows
 * from the top; where nothing is seen, that is zero. Start from trf_capture_desc_default().
 */
typedef struct trf_capture_desc {
    uint32_t struct_size;
    uint32_t width;     /**< Pixels; 1024. */
    uint32_t height;    /**< 768. */
    bool world_normals; /**< Give normals in the world's space, not the camera's; false. */
    float *depths;      /**< Along the camera's axis, in world units. */
    trf_vec3 *normals;  /**< Of unit length, on the side that is seen, with normal and bump maps. */
    trf_node *nodes;    /**< The mesh. */
    uint32_t *instances; /**< Which of its instances. */
} trf_capture_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_capture_desc_init(trf_capture_desc *desc, uint32_t struct_size);

/** 1024 by 768 pixels, and no arrays. */
static inline trf_capture_desc trf_capture_desc_default(void)
{
    trf_capture_desc desc;
    trf_capture_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Updates the world matrices and finds the nearest surface at the middle of each pixel, all in one
 * pass. Nothing is blended or averaged: a transparent surface counts where it is at least half
 * opaque. The Shader kinds give their geometry as it is; hooks are run.
 */
TRF_API trf_result trf_renderer_capture(trf_renderer *renderer, trf_node scene, trf_node camera,
                                        const trf_capture_desc *desc);

TRF_END_DECLS

#endif
