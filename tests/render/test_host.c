/* Drawing inside a host's context, as OpenGL ES and as desktop GL. */
#include "render/host.h"
#include "render/showcase.h"

static const trf_vec3 origin = {0, 0, 0};

static void add_lit_cube(canvas *sheet)
{
    trf_geometry cube;
    assert_ok(trf_geometry_create_box(sheet->ctx, NULL, &cube));
    trf_morph_target_desc target = trf_morph_target_desc_default();
    assert_ok(trf_geometry_add_morph_target(sheet->ctx, cube, &target));
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    desc.map = canvas_texture(sheet, 2, 1, (rgba[]){{255, 128, 0, 255}, {0, 128, 255, 255}}, NULL);
    trf_node mesh = canvas_add(sheet, cube, canvas_material(sheet, desc), origin);
    trf_node_set_euler(sheet->ctx, mesh, trf_euler_make(0.5F, 0.6F, 0, TRF_EULER_XYZ));
    assert_ok(trf_light_create_studio(sheet->ctx, sheet->scene, &(trf_node){0}));
    canvas_use_perspective(sheet, 0.1F, 100);
}

static picture draw_headless(const canvas *sheet)
{
    EGLContext context = eglGetCurrentContext();
    canvas headless = *sheet;
    assert_ok(trf_renderer_create(sheet->ctx, NULL, &headless.renderer));
    canvas_draw(&headless);
    trf_renderer_destroy(headless.renderer);
    assert_ptr_equal(eglGetCurrentContext(), context);
    assert_true(count_covered(&headless.drawn) > 1000);
    return headless.drawn;
}

static void the_host_gets_the_headless_picture_within_one_level(void **state)
{
    canvas *sheet = *state;
    add_lit_cube(sheet);
    picture expected = draw_headless(sheet);

    host_draw(sheet);

    assert_int_equal(count_differences(&expected, &sheet->drawn, 1), 0);
}

static void an_exclusive_renderer_restarts_in_a_new_context(void **state)
{
    canvas *sheet = *state;
    add_lit_cube(sheet);
    picture expected = draw_headless(sheet);
    trf_renderer_set_exclusive(sheet->renderer, true);
    canvas_draw(sheet);

    host_close();
    assert_int_equal(trf_renderer_restart(sheet->renderer, eglGetProcAddress), TRF_ERROR_DEVICE);
    host_open();
    assert_ok(trf_renderer_restart(sheet->renderer, eglGetProcAddress));

    canvas_draw(sheet);
    assert_int_equal(count_differences(&expected, &sheet->drawn, 1), 0);
    host_draw(sheet);
    assert_int_equal(count_differences(&expected, &sheet->drawn, 1), 0);
}

static void set_awkward_state(void)
{
    static const GLenum switches[] = {
        GL_BLEND,        GL_CULL_FACE,          GL_SCISSOR_TEST,
        GL_STENCIL_TEST, GL_RASTERIZER_DISCARD, GL_POLYGON_OFFSET_FILL};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        glEnable(switches[i]);
    }
    glViewport(1, 2, 3, 4);
    glScissor(5, 6, 7, 8);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glDepthFunc(GL_NEVER);
    glPolygonOffset(7, 9);
    glDepthMask(GL_FALSE);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glBlendFuncSeparate(GL_DST_COLOR, GL_ONE, GL_ZERO, GL_DST_ALPHA);
    glBlendEquationSeparate(GL_MAX, GL_MIN);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 9);
    glPixelStorei(GL_PACK_ROW_LENGTH, 5);
    GLuint name;
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, 1024, NULL, GL_STATIC_DRAW);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, name);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, name);
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, name, 256, 512);
    glBindBuffer(GL_UNIFORM_BUFFER, 0);
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    for (GLuint unit = 0; unit < 16; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGenTextures(1, &name);
        glBindTexture(GL_TEXTURE_2D, name);
        glGenSamplers(1, &name);
        glBindSampler(unit, name);
    }
}

typedef struct snapshot {
    GLint values[40][4];
    GLint units[16][3];
    GLint64 block[2];
} snapshot;

static snapshot take_snapshot(void)
{
    static const GLenum names[] = {GL_BLEND,
                                   GL_CULL_FACE,
                                   GL_DEPTH_TEST,
                                   GL_DITHER,
                                   GL_SCISSOR_TEST,
                                   GL_STENCIL_TEST,
                                   GL_RASTERIZER_DISCARD,
                                   GL_POLYGON_OFFSET_FILL,
                                   GL_POLYGON_OFFSET_UNITS,
                                   GL_VIEWPORT,
                                   GL_SCISSOR_BOX,
                                   GL_CULL_FACE_MODE,
                                   GL_FRONT_FACE,
                                   GL_DEPTH_FUNC,
                                   GL_DEPTH_WRITEMASK,
                                   GL_COLOR_WRITEMASK,
                                   GL_BLEND_SRC_RGB,
                                   GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,
                                   GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB,
                                   GL_BLEND_EQUATION_ALPHA,
                                   GL_UNPACK_SKIP_PIXELS,
                                   GL_PACK_ROW_LENGTH,
                                   GL_ARRAY_BUFFER_BINDING,
                                   GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                   GL_PIXEL_UNPACK_BUFFER_BINDING,
                                   GL_PIXEL_PACK_BUFFER_BINDING,
                                   GL_UNIFORM_BUFFER_BINDING,
                                   GL_VERTEX_ARRAY_BINDING,
                                   GL_CURRENT_PROGRAM,
                                   GL_DRAW_FRAMEBUFFER_BINDING,
                                   GL_READ_FRAMEBUFFER_BINDING,
                                   GL_RENDERBUFFER_BINDING,
                                   GL_ACTIVE_TEXTURE,
                                   0x935D /* the clip depth mode */};
    snapshot state = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        glGetIntegerv(names[i], state.values[i]);
    }
    for (GLuint unit = 0; unit < COUNT_OF(state.units); unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &state.units[unit][0]);
        glGetIntegerv(GL_SAMPLER_BINDING, &state.units[unit][1]);
        glGetIntegerv(GL_TEXTURE_BINDING_CUBE_MAP, &state.units[unit][2]);
    }
    glGetInteger64i_v(GL_UNIFORM_BUFFER_START, 0, &state.block[0]);
    glGetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, 0, &state.block[1]);
    return state;
}

static void the_hosts_state_neither_harms_nor_is_harmed(void **state)
{
    canvas *sheet = *state;
    add_lit_cube(sheet);
    picture expected = draw_headless(sheet);
    set_awkward_state();
    snapshot before = take_snapshot();

    canvas_draw(sheet);

    snapshot after = take_snapshot();
    assert_memory_equal(&before, &after, sizeof before);
    assert_int_equal(count_differences(&expected, &sheet->drawn, 1), 0);
}

static picture draw_showcase_twice(canvas *sheet, const showcase *show)
{
    assert_ok(showcase_draw(sheet, show, sheet->target));
    assert_ok(showcase_draw(sheet, show, sheet->target));
    assert_ok(trf_renderer_read_pixels(sheet->renderer, sheet->target, sizeof sheet->drawn,
                                       &sheet->drawn));
    assert_string_equal(sheet->fix->warnings, "");
    return sheet->drawn;
}

static void every_kind_of_pass_is_alike_in_a_host_and_leaves_its_state(void **state)
{
    canvas *sheet = *state;
    showcase show = showcase_add(sheet);
    canvas headless = *sheet;
    assert_ok(trf_renderer_create(sheet->ctx, NULL, &headless.renderer));
    picture expected = draw_showcase_twice(&headless, &show);
    trf_renderer_destroy(headless.renderer);
    set_awkward_state();
    snapshot before = take_snapshot();

    picture drawn = draw_showcase_twice(sheet, &show);
    assert_ok(showcase_draw(sheet, &show, (trf_render_target){0}));

    snapshot after = take_snapshot();
    assert_memory_equal(&before, &after, sizeof before);
    assert_int_equal(count_differences(&expected, &drawn, 2), 0);
}

static void with_no_context_current_the_error_says_so(void **state)
{
    trf_renderer *renderer;
    assert_int_equal(trf_renderer_create_gl(context_of(state), eglGetProcAddress, &renderer),
                     TRF_ERROR_DEVICE);
    assert_contains(trf_context_get_error(context_of(state))->message, "no GL context");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        host_test(the_host_gets_the_headless_picture_within_one_level),
        host_test(an_exclusive_renderer_restarts_in_a_new_context),
        host_test(the_hosts_state_neither_harms_nor_is_harmed),
        host_test(every_kind_of_pass_is_alike_in_a_host_and_leaves_its_state),
        fixture_test(with_no_context_current_the_error_says_so),
    };
    return host_run_tests(tests, COUNT_OF(tests));
}
