/* One scene with every kind of pass in it, for tests of what must hold for them all. */
#ifndef TESTS_RENDER_SHOWCASE_H
#define TESTS_RENDER_SHOWCASE_H

#include "render/wall.h"

typedef struct showcase {
    trf_node line;
    trf_material shader;
    trf_texture painted;
    trf_effect_desc effects[3];
} showcase;

/*
 * Adds a dashed wide line, a sprite that shows the canvas's target, points, a shader with its own
 * attribute and samplers, clipped glass, and transparent layers.
 */
showcase showcase_add(canvas *sheet);

/* Changes what may change on every frame. */
void showcase_animate(canvas *sheet, const showcase *show, float phase);

/* Captures the scene, and draws it into `target` with bloom, a shader and FXAA. */
trf_result showcase_draw(canvas *sheet, const showcase *show, trf_render_target target);

#endif
