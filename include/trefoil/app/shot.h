/**
 * @file Shots: a good picture of a model, or a sequence of them, with whatever it lacks supplied.
 *
 *     trf_node_save_picture(ctx, model, "model.png", NULL);
 *
 * The camera is the one that the options give; else the first in the stage or the model's tree;
 * else one that frames the model from a three-quarter view. Where neither tree has a light, the
 * studio lights turn with the camera. Background and fog are the stage's, else the tree's own.
 */
#ifndef TRF_APP_SHOT_H
#define TRF_APP_SHOT_H

#include <trefoil/math.h>
#include <trefoil/render/renderer.h>

TRF_BEGIN_DECLS

typedef struct trf_shot trf_shot;

/** Poses the scene for a frame. It may be asked for any frame, in any order and more than once. */
typedef trf_result trf_shot_poser(trf_context *ctx, uint32_t frame, void *user);

/** A shot's options. What they point to is copied. Start from trf_shot_desc_default(). */
typedef struct trf_shot_desc {
    uint32_t struct_size;
    uint32_t width;   /**< Pixels; 1024. With the height it sets a perspective camera's aspect. */
    uint32_t height;  /**< 768. */
    uint32_t samples; /**< For each pixel; 1 turns multisampling off; 4. */

    trf_node camera;     /**< A camera to look through; null. It is followed, and never changed. */
    const trf_vec3 *eye; /**< Or a place to look from; NULL. */
    /** What `eye` looks at and a turntable circles; NULL for the middle of the subject. */
    const trf_vec3 *target;
    /** Vertical, in radians. 0: the camera's own, 50 degrees from an eye, or 30 when framing. */
    float fov;
    float near_plane; /**< 0 (the default): the camera's own, or one that suits the scene. */
    float far_plane;  /**< Likewise. */

    float background_alpha;      /**< Of `background`: 0 is transparent; 1. */
    const trf_color *background; /**< NULL (the default) for the stage's or the tree's own. */

    uint32_t frames;      /**< At least 1, the default. Framing crops none of them. */
    bool turntable;       /**< The camera circles the vertical once in those frames; false. */
    trf_shot_poser *pose; /**< NULL to draw the scene as it stands at each draw. */
    void *pose_user;

    trf_node stage; /**< The root of another tree to draw, with its lights and cameras; null. */
} trf_shot_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_shot_desc_init(trf_shot_desc *desc, uint32_t struct_size);

/** One picture of 1024 by 768 pixels. */
static inline trf_shot_desc trf_shot_desc_default(void)
{
    trf_shot_desc desc;
    trf_shot_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Draws the first frame of a shot and saves it as trf_image_save() does. It starts a renderer for
 * that alone: for many pictures, keep one and use trf_shot_create().
 *
 * @param desc NULL for defaults.
 */
TRF_API trf_result trf_node_save_picture(trf_context *ctx, trf_node subject, const char *path,
                                         const trf_shot_desc *desc);

/**
 * Sets up a shot of `subject`. All of the tree that it is in is drawn.
 *
 * While the shot lives, that tree's root and the stage hang below a scene of its own. Nothing else
 * in them is changed, and they may go on being edited and animated. A tree can be in one shot at
 * a time.
 *
 * @param desc NULL for defaults; not retained.
 * @param[out] out_shot NULL on failure.
 * @return TRF_ERROR_INVALID_ARGUMENT for both a camera and an eye, an eye at its target, or a stage
 *         that has a parent or holds the subject; or the first failure of `pose`.
 */
TRF_API trf_result trf_shot_create(trf_context *ctx, trf_node subject, const trf_shot_desc *desc,
                                   trf_shot **out_shot);

/** Makes the tree and the stage roots again and frees the shot; before its context. NULL is fine.
 */
TRF_API void trf_shot_destroy(trf_shot *shot);

/**
 * Poses a frame and draws it into the shot's target.
 *
 * @param frame From 0. A turntable goes on turning past the last.
 */
TRF_API trf_result trf_shot_draw(trf_shot *shot, trf_renderer *renderer, uint32_t frame);

/** Saves what this renderer last drew of the shot, as trf_image_save() does. */
TRF_API trf_result trf_shot_save(trf_shot *shot, trf_renderer *renderer, const char *path);

/** The target that the shot draws into, for trf_renderer_read_pixels(); or null. */
TRF_API trf_render_target trf_shot_get_target(const trf_shot *shot);

/** The shot's own camera, where it stood for the last frame drawn, or else the first; or null. */
TRF_API trf_node trf_shot_get_camera(const trf_shot *shot);

TRF_END_DECLS

#endif
