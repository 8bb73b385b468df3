/* The inside of a shot. */
#ifndef TRF_SRC_APP_SHOT_H
#define TRF_SRC_APP_SHOT_H

#include <trefoil/app/shot.h>
#include <trefoil/scene/camera.h>

#include "base/memory.h"

typedef struct trf_ignored_light {
    trf_node node;
    uint32_t layers;
} trf_ignored_light;

/* A mesh, with the id of its first instance. */
typedef struct trf_numbered_mesh {
    trf_node node;
    uint32_t first_id;
} trf_numbered_mesh;

struct trf_shot {
    trf_context *ctx;
    trf_shot_desc desc; /* its pointers to values are the caller's, so NULL once it is created */
    trf_node subject;
    trf_node tree;     /* the subject's root */
    trf_node followed; /* the user's camera, or null */

    trf_node scene; /* holds the tree, the stage and the camera */
    trf_node mount; /* the tree's parent: the scene, or a child of it that turns the tree upright */
    trf_node camera; /* holds the studio lights */
    trf_render_target target;
    trf_transform viewpoint; /* the camera before a turntable turns it */
    trf_vec3 pivot;
    TRF_ARRAY(trf_ignored_light) ignored_lights;

    void *values; /* of a pass other than the colour; NULL until it has been drawn */
    TRF_ARRAY(trf_numbered_mesh) meshes; /* of the id pass, by rising ids */
};

/* Hangs the trees below a scene that has their look, and lights them. */
trf_result trf_shot_build_scene(trf_shot *shot);

/* Undoes as much of that as was done. */
void trf_shot_dismantle_scene(trf_shot *shot);

/* Gives the lights that the shot ignores their own layers, or none. */
void trf_shot_switch_ignored_lights(const trf_shot *shot, bool on);

/* For the passes other than the colour. */
trf_result trf_shot_capture(trf_shot *shot, trf_renderer *renderer);
trf_result trf_shot_paint_pass(const trf_shot *shot, size_t capacity, void *out_pixels);
trf_result trf_shot_save_pass(const trf_shot *shot, const char *path);

/* Turns the instances in `values`, of these nodes, into ids, and fills `meshes`. */
trf_result trf_shot_number_pixels(trf_shot *shot, const trf_node *nodes);

/* Writes the table that goes with the ids at `path`. */
trf_result trf_shot_save_id_table(const trf_shot *shot, const char *path);

/* Neighbouring ids get far different colours, and no two below 2^24 the same. */
static inline uint32_t trf_id_color(uint32_t id)
{
    return id * 0x9e3779U & 0xffffff;
}

static inline size_t trf_shot_pixel_count(const trf_shot *shot)
{
    return (size_t)shot->desc.width * shot->desc.height;
}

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
