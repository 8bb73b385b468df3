/**
 * @file Cameras. One looks along its -Z with +Y up; its scale does not affect the view.
 *
 * Normalised device coordinates (NDC) run from -1 to 1: left to right, bottom to top and near to
 * far. Pixel coordinates run from (0, 0), the top left corner of the viewport. For a handle that is
 * not a camera, getters answer as for one whose matrices are the identity.
 */
#ifndef TRF_SCENE_CAMERA_H
#define TRF_SCENE_CAMERA_H

#include <trefoil/math.h>
#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/** Whether what is further away looks smaller. */
typedef enum trf_projection {
    TRF_PROJECTION_PERSPECTIVE = 0,
    TRF_PROJECTION_ORTHOGRAPHIC = 1,
} trf_projection;

/** A camera's lens. Start from trf_camera_desc_default(). */
typedef struct trf_camera_desc {
    uint32_t struct_size;
    trf_projection projection; /**< Perspective. */
    float near_plane;          /**< 0.1. Above 0 for a perspective. */
    float far_plane;           /**< 2000. Beyond the near one; INFINITY suits a perspective. */
    float zoom;                /**< 1. Magnifies about the middle of the view. */
    float fov;                 /**< Perspective: vertical, in radians, below pi; 50 degrees. */
    float aspect;              /**< Perspective: width over height; 1. */
    trf_vec2 shift;            /**< Perspective: moves the view off its axis, in NDC; zero. */
    float left;                /**< Orthographic: the box, from -1 to 1 both ways by default. */
    float right;
    float bottom;
    float top;
} trf_camera_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_camera_desc_init(trf_camera_desc *desc, uint32_t struct_size);

/** The default lens. */
static inline trf_camera_desc trf_camera_desc_default(void)
{
    trf_camera_desc desc;
    trf_camera_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates a camera, as the last child of `parent`.
 *
 * @param desc NULL for defaults.
 * @param[out] out_camera Null on failure.
 */
TRF_API trf_result trf_camera_create(trf_context *ctx, trf_node parent, const trf_camera_desc *desc,
                                     trf_node *out_camera);

/** Replaces the lens, and with it the projection matrix. */
TRF_API trf_result trf_camera_set_desc(trf_context *ctx, trf_node camera,
                                       const trf_camera_desc *desc);

/** Reads the lens into a struct from trf_camera_desc_default(). */
TRF_API trf_result trf_camera_get_desc(const trf_context *ctx, trf_node camera,
                                       trf_camera_desc *out_desc);

/** Sets a perspective camera's width over height. An orthographic one keeps its box. */
TRF_API trf_result trf_camera_set_aspect(trf_context *ctx, trf_node camera, float aspect);

/**
 * Gives the camera the lens of a real one, from its calibration, and keeps its near and far planes.
 * All is in pixels, with the middle of the top left one at (0, 0), as in OpenCV.
 *
 * @param focal_length fx and fy.
 * @param principal_point cx and cy.
 * @param size Of the picture.
 */
TRF_API trf_result trf_camera_set_intrinsics(trf_context *ctx, trf_node camera,
                                             trf_vec2 focal_length, trf_vec2 principal_point,
                                             trf_vec2 size);

/**
 * Stores a perspective or orthographic matrix as it is, with its inverse, and recovers the lens
 * from it, with a zoom of 1. It holds until the lens is changed.
 */
TRF_API trf_result trf_camera_set_projection_matrix(trf_context *ctx, trf_node camera,
                                                    trf_mat4 matrix);

/** The matrix from view space to clip space. */
TRF_API trf_mat4 trf_camera_get_projection_matrix(const trf_context *ctx, trf_node camera);

/** The matrix from clip space to view space. */
TRF_API trf_mat4 trf_camera_get_inverse_projection_matrix(const trf_context *ctx, trf_node camera);

/** Moves the camera so that its world matrix is the inverse of this one. */
TRF_API trf_result trf_camera_set_view_matrix(trf_context *ctx, trf_node camera, trf_mat4 matrix);

/** The matrix from the world to view space. */
TRF_API trf_mat4 trf_camera_get_view_matrix(const trf_context *ctx, trf_node camera);

/** A point of the world in NDC. */
TRF_API trf_vec3 trf_camera_project(const trf_context *ctx, trf_node camera, trf_vec3 point);

/** A point in NDC, in the world. */
TRF_API trf_vec3 trf_camera_unproject(const trf_context *ctx, trf_node camera, trf_vec3 ndc);

/**
 * The ray through a point of the view, with a direction of unit length. It starts at a perspective
 * camera, or in the plane of an orthographic one.
 */
TRF_API trf_ray trf_camera_get_ray(const trf_context *ctx, trf_node camera, trf_vec2 ndc);

/** The same through a point of a viewport of `size` pixels. Pixels have their centres at .5. */
TRF_API trf_ray trf_camera_get_pixel_ray(const trf_context *ctx, trf_node camera, trf_vec2 pixel,
                                         trf_vec2 size);

/** The six planes around what the camera sees, in the world. */
TRF_API trf_frustum trf_camera_get_frustum(const trf_context *ctx, trf_node camera);

/**
 * Moves the camera, without turning it, so that the subtree of `subject` as it is posed now fills
 * the view with a small margin, and sets the near and far planes to suit. An orthographic camera
 * gets a box of the same proportions as before. With nothing to see, it frames a unit cube.
 */
TRF_API trf_result trf_camera_frame(trf_context *ctx, trf_node camera, trf_node subject);

TRF_END_DECLS

#endif
