/* A scene seen at first at 640x480 with one sample, the same as in three/support/view.mjs. */
#ifndef BENCH_VIEW_H
#define BENCH_VIEW_H

#include "worker.h"

typedef struct view {
    trf_renderer *renderer;
    trf_node scene;
    trf_node camera;
    trf_render_target target;
} view;

/* An empty black scene, seen from `eye` toward the origin. NULL makes a software renderer. */
view view_create(trf_renderer *renderer, trf_vec3 eye);

/* Changes the size and the samples, and the camera's aspect with them. */
void view_reshape(const view *self, uint32_t width, uint32_t height, uint32_t samples);

/* Adds a model. For scaled work, more copies of its meshes follow, each turned further. */
void view_load(const view *self, const char *path);

/* Hands a frame to the driver. */
void view_submit(const view *self);

/* Draws a frame and waits until it is finished. */
void view_draw(const view *self);

/* Adds the last frame to the answer as `picture`: its width, its height and its RGBA bytes. */
void view_put_picture(const view *self);

#endif
