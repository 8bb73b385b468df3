/* The inside of a shot. */
#ifndef TRF_SRC_APP_SHOT_H
#define TRF_SRC_APP_SHOT_H

#include <trefoil/app/shot.h>
#include <trefoil/scene/camera.h>

struct trf_shot {
    trf_context *ctx;
    trf_shot_desc desc; /* its pointers to values are the caller's, so NULL once it is created */
    trf_node subject;
    trf_node tree;     /* the subject's root */
    trf_node followed; /* the user's camera, or null */

    trf_node scene;  /* holds the tree, the stage and the camera */
    trf_node camera; /* holds the studio lights */
    trf_render_target target;
    trf_transform viewpoint; /* the camera before a turntable turns it */
    trf_vec3 pivot;
};

/* Calls the user's poser, if there is one. */
trf_result trf_shot_pose(const trf_shot *shot, uint32_t frame);

/* Decides where the camera stands and what lens it has, and leaves the first frame posed. */
trf_result trf_shot_plan_camera(trf_shot *shot);

/* Moves the camera for a frame that has been posed. */
trf_result trf_shot_move_camera(trf_shot *shot, uint32_t frame);

/* Widens the planes to suit a camera that is aimed `focus` ahead, with nothing past `furthest`. */
void trf_widen_planes(trf_camera_desc *lens, float focus, float furthest);

/* Saves what a target holds, as trf_image_save() does. */
trf_result trf_save_target(trf_context *ctx, trf_renderer *renderer, trf_render_target target,
                           const char *path);

#endif
