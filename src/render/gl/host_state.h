/* The GL state of a host program: kept while the renderer works, and then put back. */
#ifndef TRF_SRC_RENDER_GL_HOST_STATE_H
#define TRF_SRC_RENDER_GL_HOST_STATE_H

#include "render/gl/api.h"
#include "scene/material.h"

/* The texture units that every GL has. */
#define TRF_UNIT_COUNT 32

#define TRF_FRAME_BLOCK_BINDING 0

typedef struct trf_host_state {
    uint32_t enabled; /* a bit for each capability */
    GLint pixel_store[8];
    GLint buffers[4];
    uint32_t saved_units; /* a bit for each that the next two have */
    GLint textures[TRF_UNIT_COUNT][2];
    GLint samplers[TRF_UNIT_COUNT];
    GLint active_texture;
    GLint program;
    GLint vertex_array;
    GLint draw_framebuffer;
    GLint read_framebuffer;
    GLint renderbuffer;
    GLint block_buffer;
    GLint64 block_start;
    GLint64 block_size;
    GLint viewport[4];
    GLint scissor[4];
    GLint blend[6];
    GLint cull_face;
    GLint front_face;
    GLint depth_function;
    GLint polygon_mode;
    GLint clip_origin;
    GLint clip_depth;
    GLfloat line_width;
    GLfloat polygon_offset[2];
    GLboolean color_mask[4];
    GLboolean depth_mask;
} trf_host_state;

void trf_host_state_save(const trf_gl *gl, trf_host_state *state);
void trf_host_state_restore(const trf_gl *gl, const trf_host_state *state);

/* Texture units are saved only as they are about to be used. This one is the active one. */
void trf_host_state_save_unit(const trf_gl *gl, trf_host_state *state, GLuint unit);

/* The same as the first two, for only the framebuffer that is drawn into, and the viewport. */
void trf_host_state_save_surface(const trf_gl *gl, trf_host_state *state);
void trf_host_state_restore_surface(const trf_gl *gl, const trf_host_state *state);

/* Sets the state that the renderer relies on and never changes. */
void trf_gl_set_baseline(const trf_gl *gl);

#endif
