/**
 * @file Shots: a good picture of a model, or a sequence of them, with whatever it lacks supplied.
 *
 *     trf_node_save_picture(ctx, model, "model.png", NULL);
 *
 * The camera is the one that the options give; else the first in the stage or the model's tree;
 * else one that frames the model from a three-quarter view. Where there is no light and no
 * environment, the studio lights turn with the camera. Background, fog, environment and tone
 * mapping are each the options', else the stage's, else the tree's own.
 */
#ifndef TRF_APP_SHOT_H
#define TRF_APP_SHOT_H

#include <trefoil/math.h>
#include <trefoil/render/renderer.h>
#include <trefoil/scene/scene.h>

TRF_BEGIN_DECLS

/** A subject with its camera, lights and target. Free it with trf_shot_destroy(). */
typedef struct trf_shot trf_shot;

/** Poses the scene for a frame. It may be asked for any frame, in any order and more than once. */
typedef trf_result trf_shot_poser(trf_context *ctx, uint32_t frame, void *user);

/**
 * What a shot records of each pixel. All but the colour are taken at its middle, as by
 * trf_renderer_capture(). Where nothing is seen, their numbers are 0 and their pictures
 * transparent.
 */
typedef enum trf_pass {
    TRF_PASS_COLOR = 0,
    /** A float, along the camera's axis. Its picture is grey: white at the nearest point seen. */
    TRF_PASS_DEPTH = 1,
    /** Three floats, in the camera's space. Its picture has -1 to 1 as the levels 0 to 255. */
    TRF_PASS_NORMAL = 2,
    /**
     * A uint32_t: the meshes of the tree and then the stage are numbered depth first from 1, with a
     * number for each instance. Its picture has the colour `id * 0x9e3779 % 0x1000000` as 0xrrggbb.
     */
    TRF_PASS_ID = 3,
} trf_pass;

/** A shot's options. What they point to is copied. Start from trf_shot_desc_default(). */
typedef struct trf_shot_desc {
    uint32_t struct_size;
    uint32_t width;   /**< Pixels; 1024. With the height it sets a perspective camera's aspect. */
    uint32_t height;  /**< 768. */
    uint32_t samples; /**< For each pixel; 1 turns multisampling off; 4. */

    /** The direction in the subject's tree that is turned to point up, along the stage's +Y; +Y. */
    trf_vec3 up;
    bool ignore_cameras; /**< Those of the subject's tree; false. A turntable always does. */
    bool ignore_lights;  /**< Likewise, with its environment; false. */
    /** No perspective, for a framed view or an `eye`, where `fov` then sets the height; false. */
    bool orthographic;
    bool turntable; /**< The camera circles the vertical once in all the frames; false. */

    trf_node camera;     /**< A camera to look through; null. It is followed, and never changed. */
    const trf_vec3 *eye; /**< Or a place to look from; NULL. */
    /** What `eye` looks at and a turntable circles; NULL for the middle of the subject. */
    const trf_vec3 *target;
    /** Or frame the subject from this side, in radians from +Z toward +X; NULL to suit it. */
    const float *azimuth;
    const float *elevation; /**< And from this far above the horizon; likewise. */
    /** Vertical, in radians. 0: the camera's own, 50 degrees from an eye, or 30 when framing. */
    float fov;
    /** Or the lens of a real camera, as trf_camera_set_intrinsics() takes it; zero for none. */
    trf_vec2 focal_length;
    trf_vec2 principal_point;
    float near_plane; /**< 0 (the default): the camera's own, or one that suits the scene. */
    float far_plane;  /**< Likewise. */

    float background_alpha;      /**< Of `background`: 0 is transparent; 1. */
    const trf_color *background; /**< NULL (the default) for the stage's or the tree's own. */
    const trf_tone_mapping *tone_mapping; /**< Likewise. */
    trf_texture environment;              /**< Likewise if null. It lights, and is not seen. */
    float exposure;                       /**< Likewise if 0. */
    uint32_t transparent_layers;          /**< Likewise if 0; see trf_scene_desc. */
    float bloom;                          /**< The strength of a glow around what is bright; 0. */
    bool fxaa;                            /**< Smooth edges after drawing; false. */

    trf_pass pass;        /**< Colour. */
    uint32_t frames;      /**< At least 1, the default. Framing crops none of them. */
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
 * While the shot lives, that tree's root and the stage hang below a scene of its own, and lights
 * that it ignores are in no layer. Nothing else in them is changed, and they may go on being edited
 * and animated. A tree can be in one shot at a time.
 *
 * @param desc NULL for defaults; not retained.
 * @param[out] out_shot NULL on failure.
 * @return TRF_ERROR_INVALID_ARGUMENT for two ways to place the camera or to choose its lens, an eye
 *         at its target, or a stage that has a parent or holds the subject; or the first failure of
 *         `pose`.
 */
TRF_API trf_result trf_shot_create(trf_context *ctx, trf_node subject, const trf_shot_desc *desc,
                                   trf_shot **out_shot);

/** Makes the tree and the stage roots again and frees the shot; before its context. NULL is fine.
 */
TRF_API void trf_shot_destroy(trf_shot *shot);

/**
 * Poses a frame and draws it: the colour into the shot's target, another pass into the shot.
 *
 * @param frame From 0. A turntable goes on turning past the last.
 */
TRF_API trf_result trf_shot_draw(trf_shot *shot, trf_renderer *renderer, uint32_t frame);

/**
 * Saves what this renderer last drew of the shot. By the extension, that is its picture, as
 * trf_image_save() writes it; or the numbers of a pass, as NumPy's ".npy" or, for floats, ".pfm".
 *
 * Beside the ids in "a.png" goes "a.ids.json", which lists those that are seen, with their nodes.
 */
TRF_API trf_result trf_shot_save(trf_shot *shot, trf_renderer *renderer, const char *path);

/** Reads the picture of what was last drawn, of any pass, as trf_renderer_read_pixels() does. */
TRF_API trf_result trf_shot_read_pixels(trf_shot *shot, trf_renderer *renderer, size_t capacity,
                                        void *out_pixels);

/** The target that the shot draws into, for trf_renderer_read_pixels(); or null. */
TRF_API trf_render_target trf_shot_get_target(const trf_shot *shot);

/** The shot's own camera, where it stood for the last frame drawn, or else the first; or null. */
TRF_API trf_node trf_shot_get_camera(const trf_shot *shot);

TRF_END_DECLS

#endif
