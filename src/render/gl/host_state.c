#include "render/gl/host_state.h"

static const struct {
    GLenum name;
    bool desktop_only;
    bool baseline;
} capabilities[] = {
    {GL_BLEND, false, false},
    {GL_CULL_FACE, false, false},
    {GL_DEPTH_TEST, false, false},
    {GL_DITHER, false, false},
    {GL_POLYGON_OFFSET_FILL, false, false},
    {GL_RASTERIZER_DISCARD, false, false},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, false, false},
    {GL_SAMPLE_COVERAGE, false, false},
    {GL_SCISSOR_TEST, false, false},
    {GL_STENCIL_TEST, false, false},
    {TRF_GL_COLOR_LOGIC_OP, true, false},
    {TRF_GL_DEPTH_CLAMP, true, false},
    {TRF_GL_FRAMEBUFFER_SRGB, true, false},
    {TRF_GL_MULTISAMPLE, true, true},
    {TRF_GL_PRIMITIVE_RESTART, true, false},
    {TRF_GL_PROGRAM_POINT_SIZE, true, true},
    {TRF_GL_SEAMLESS_CUBES, true, true},
    {TRF_GL_CLIP_DISTANCE0, true, false},
    {TRF_GL_CLIP_DISTANCE0 + 1, true, false},
    {TRF_GL_CLIP_DISTANCE0 + 2, true, false},
    {TRF_GL_CLIP_DISTANCE0 + 3, true, false},
    {TRF_GL_CLIP_DISTANCE0 + 4, true, false},
    {TRF_GL_CLIP_DISTANCE0 + 5, true, false},
    {TRF_GL_CLIP_DISTANCE0 + 6, true, false},
    {TRF_GL_CLIP_DISTANCE0 + 7, true, false},
};

static const struct {
    GLenum name;
    GLint baseline;
} pixel_store[] = {
    {GL_PACK_ALIGNMENT, 4},     {GL_PACK_ROW_LENGTH, 0},  {GL_PACK_SKIP_PIXELS, 0},
    {GL_PACK_SKIP_ROWS, 0},     {GL_UNPACK_ALIGNMENT, 4}, {GL_UNPACK_ROW_LENGTH, 0},
    {GL_UNPACK_SKIP_PIXELS, 0}, {GL_UNPACK_SKIP_ROWS, 0},
};

static const struct {
    GLenum target;
    GLenum query;
} buffers[] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
};

static const GLenum blend_queries[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                       GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                       GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

static bool applies(const trf_gl *gl, size_t capability)
{
    return gl->desktop || !capabilities[capability].desktop_only;
}

static void save_bindings(const trf_gl *gl, trf_host_state *state)
{
    for (size_t i = 0; i < TRF_COUNT_OF(buffers); i++) {
        state->buffers[i] = trf_gl_integer(gl, buffers[i].query);
    }
    state->active_texture = trf_gl_integer(gl, GL_ACTIVE_TEXTURE);
    state->program = trf_gl_integer(gl, GL_CURRENT_PROGRAM);
    state->vertex_array = trf_gl_integer(gl, GL_VERTEX_ARRAY_BINDING);
    state->draw_framebuffer = trf_gl_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    state->read_framebuffer = trf_gl_integer(gl, GL_READ_FRAMEBUFFER_BINDING);
    state->renderbuffer = trf_gl_integer(gl, GL_RENDERBUFFER_BINDING);
    gl->GetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, TRF_FRAME_BLOCK_BINDING, &state->block_buffer);
    gl->GetInteger64i_v(GL_UNIFORM_BUFFER_START, TRF_FRAME_BLOCK_BINDING, &state->block_start);
    gl->GetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, TRF_FRAME_BLOCK_BINDING, &state->block_size);
}

static void restore_bindings(const trf_gl *gl, const trf_host_state *state)
{
    // This sets the general uniform buffer binding too, so it comes before that is put back.
    if (state->block_size > 0) {
        gl->BindBufferRange(GL_UNIFORM_BUFFER, TRF_FRAME_BLOCK_BINDING, state->block_buffer,
                            (GLintptr)state->block_start, (GLsizeiptr)state->block_size);
    } else {
        gl->BindBufferBase(GL_UNIFORM_BUFFER, TRF_FRAME_BLOCK_BINDING, state->block_buffer);
    }
    for (size_t i = 0; i < TRF_COUNT_OF(buffers); i++) {
        gl->BindBuffer(buffers[i].target, state->buffers[i]);
    }
    for (GLuint unit = 0; unit < TRF_UNIT_COUNT; unit++) {
        if (state->saved_units >> unit & 1) {
            gl->ActiveTexture(GL_TEXTURE0 + unit);
            gl->BindTexture(GL_TEXTURE_2D, state->textures[unit][0]);
            gl->BindTexture(GL_TEXTURE_CUBE_MAP, state->textures[unit][1]);
            gl->BindSampler(unit, state->samplers[unit]);
        }
    }
    gl->ActiveTexture(state->active_texture);
    gl->UseProgram(state->program);
    gl->BindVertexArray(state->vertex_array);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, state->draw_framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, state->read_framebuffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, state->renderbuffer);
}

void trf_host_state_save_unit(const trf_gl *gl, trf_host_state *state, GLuint unit)
{
    if (!(state->saved_units >> unit & 1)) {
        state->saved_units |= 1U << unit;
        state->textures[unit][0] = trf_gl_integer(gl, GL_TEXTURE_BINDING_2D);
        state->textures[unit][1] = trf_gl_integer(gl, GL_TEXTURE_BINDING_CUBE_MAP);
        state->samplers[unit] = trf_gl_integer(gl, GL_SAMPLER_BINDING);
    }
}

void trf_host_state_save(const trf_gl *gl, trf_host_state *state)
{
    *state = (trf_host_state){0};
    save_bindings(gl, state);
    for (size_t i = 0; i < TRF_COUNT_OF(capabilities); i++) {
        state->enabled |= (uint32_t)(applies(gl, i) && gl->IsEnabled(capabilities[i].name)) << i;
    }
    for (size_t i = 0; i < TRF_COUNT_OF(pixel_store); i++) {
        state->pixel_store[i] = trf_gl_integer(gl, pixel_store[i].name);
    }
    for (size_t i = 0; i < TRF_COUNT_OF(blend_queries); i++) {
        state->blend[i] = trf_gl_integer(gl, blend_queries[i]);
    }
    gl->GetIntegerv(GL_VIEWPORT, state->viewport);
    gl->GetIntegerv(GL_SCISSOR_BOX, state->scissor);
    gl->GetFloatv(GL_LINE_WIDTH, &state->line_width);
    gl->GetFloatv(GL_POLYGON_OFFSET_FACTOR, &state->polygon_offset[0]);
    gl->GetFloatv(GL_POLYGON_OFFSET_UNITS, &state->polygon_offset[1]);
    gl->GetBooleanv(GL_COLOR_WRITEMASK, state->color_mask);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    state->cull_face = trf_gl_integer(gl, GL_CULL_FACE_MODE);
    state->front_face = trf_gl_integer(gl, GL_FRONT_FACE);
    state->depth_function = trf_gl_integer(gl, GL_DEPTH_FUNC);
    if (gl->PolygonMode) {
        state->polygon_mode = trf_gl_integer(gl, TRF_GL_POLYGON_MODE);
    }
    if (gl->ClipControl) {
        state->clip_origin = trf_gl_integer(gl, TRF_GL_CLIP_ORIGIN);
        state->clip_depth = trf_gl_integer(gl, TRF_GL_CLIP_DEPTH_MODE);
    }
}

void trf_host_state_restore(const trf_gl *gl, const trf_host_state *state)
{
    restore_bindings(gl, state);
    for (size_t i = 0; i < TRF_COUNT_OF(capabilities); i++) {
        if (applies(gl, i)) {
            trf_gl_set_enabled(gl, capabilities[i].name, state->enabled >> i & 1);
        }
    }
    for (size_t i = 0; i < TRF_COUNT_OF(pixel_store); i++) {
        gl->PixelStorei(pixel_store[i].name, state->pixel_store[i]);
    }
    gl->BlendFuncSeparate(state->blend[0], state->blend[1], state->blend[2], state->blend[3]);
    gl->BlendEquationSeparate(state->blend[4], state->blend[5]);
    gl->Viewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
    gl->Scissor(state->scissor[0], state->scissor[1], state->scissor[2], state->scissor[3]);
    gl->LineWidth(state->line_width);
    gl->PolygonOffset(state->polygon_offset[0], state->polygon_offset[1]);
    gl->ColorMask(state->color_mask[0], state->color_mask[1], state->color_mask[2],
                  state->color_mask[3]);
    gl->DepthMask(state->depth_mask);
    gl->CullFace(state->cull_face);
    gl->FrontFace(state->front_face);
    gl->DepthFunc(state->depth_function);
    if (gl->PolygonMode) {
        gl->PolygonMode(GL_FRONT_AND_BACK, state->polygon_mode);
    }
    if (gl->ClipControl) {
        gl->ClipControl(state->clip_origin, state->clip_depth);
    }
}

void trf_host_state_save_surface(const trf_gl *gl, trf_host_state *state)
{
    state->draw_framebuffer = trf_gl_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    gl->GetIntegerv(GL_VIEWPORT, state->viewport);
}

void trf_host_state_restore_surface(const trf_gl *gl, const trf_host_state *state)
{
    gl->BindFramebuffer(GL_FRAMEBUFFER, state->draw_framebuffer);
    gl->Viewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
}

void trf_gl_set_baseline(const trf_gl *gl)
{
    for (size_t i = 0; i < TRF_COUNT_OF(capabilities); i++) {
        if (applies(gl, i)) {
            trf_gl_set_enabled(gl, capabilities[i].name, capabilities[i].baseline);
        }
    }
    for (size_t i = 0; i < TRF_COUNT_OF(pixel_store); i++) {
        gl->PixelStorei(pixel_store[i].name, pixel_store[i].baseline);
    }
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl->LineWidth(1);
    if (gl->PolygonMode) {
        gl->PolygonMode(GL_FRONT_AND_BACK, TRF_GL_FILL);
    }
}
