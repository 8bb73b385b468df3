/* The GL state of a host program: kept while the renderer works, and then put back. */
#ifndef TRF_SRC_RENDER_GL_HOST_STATE_H
#define TRF_SRC_RENDER_GL_HOST_STATE_H

#include "render/gl/api.h"
#include "scene/material.h"

/* Texture units: one for each kind of map, and then these. */
enum trf_texture_unit {
    TRF_UNIT_POSES = TRF_MAP_COUNT,
    TRF_UNIT_DEFORMATION,
    TRF_UNIT_UPLOAD, /* for writing to a texture without disturbing the others */
    TRF_UNIT_COUNT,
};

#define TRF_FRAME_BLOCK_BINDING 0

typedef struct trf_host_state {
    uint32_t enabled; /* a bit for each capability */
    GLint pixel_store[8];
    GLint buffers[4];
    GLint textures[TRF_UNIT_COUNT];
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
    GLboolean color_mask[4];
    GLboolean depth_mask;
} trf_host_state;

void trf_host_state_save(const trf_gl *gl, trf_host_state *state);
void trf_host_state_restore(const trf_gl *gl, const trf_host_state *state);

/* The same for only the framebuffer that is drawn into, and the viewport. */
void trf_host_state_save_surface(const trf_gl *gl, trf_host_state *state);
void trf_host_state_restore_surface(const trf_gl *gl, const trf_host_state *state);

/* Sets the state that the renderer relies on and never changes. */
void trf_gl_set_baseline(const trf_gl *gl);

#endif
