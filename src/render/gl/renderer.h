/* The inside of a renderer. Functions that can fail set the last error. */
#ifndef TRF_SRC_RENDER_GL_RENDERER_H
#define TRF_SRC_RENDER_GL_RENDERER_H

#include <trefoil/scene/scene.h>

#include "render/gl/headless.h"
#include "render/gl/program.h"

struct trf_renderer {
    trf_gpu gpu;
    trf_headless *headless; /* NULL in a host's context */
    trf_host_state host;
    bool exclusive; /* then `host` has only its surface */
    trf_programs programs;
    GLuint frame_block;
    trf_gpu_table poses;
    trf_render_stats stats;
    bool warned_of_lights;
    trf_draw_list list;
};

/* What one call of trf_renderer_draw() asks for. */
typedef struct trf_frame {
    trf_scene_desc scene;
    const trf_target_data *target; /* NULL for the host's framebuffer */
    trf_draw_desc options;
} trf_frame;

/* Draws the renderer's list. */
trf_result trf_renderer_draw_frame(trf_renderer *renderer, const trf_frame *frame);

/* Issues the list's draws, once the frame is set up. `features` are offered to every variant. */
trf_result trf_renderer_submit(trf_renderer *renderer, uint32_t features);

/* Sets the uniforms and textures of a material, for the program that is current. */
trf_result trf_bind_material(trf_gpu *gpu, const trf_program *program, trf_variant variant,
                             const trf_material_data *material, const trf_material_desc *values,
                             trf_side side);

#endif
