/* Drawing inside a host's context, as OpenGL ES and as desktop GL; and depth on either. */
#include "render/canvas.h"

#include <trefoil/render/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <string.h>

static const trf_vec3 origin = {0, 0, 0};

static EGLenum api;
static EGLDisplay display;
static EGLContext context;

static void open_context(void)
{
    static const EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    static const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION,
                                  3,
                                  EGL_CONTEXT_MINOR_VERSION,
                                  3,
                                  EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                  EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                  EGL_NONE};
    display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    assert_true(eglInitialize(display, NULL, NULL) && eglBindAPI(api));
    context = eglCreateContext(display, EGL_NO_CONFIG_KHR, NULL, api == EGL_OPENGL_API ? core : es);
    assert_true(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));

    GLuint framebuffer;
    GLuint buffers[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, CANVAS_SIZE,
                              CANVAS_SIZE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, buffers[i]);
    }
    glViewport(0, 0, CANVAS_SIZE, CANVAS_SIZE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static int set_up(void **state)
{
    open_context();
    canvas_set_up(state);
    canvas *sheet = *state;
    trf_renderer_destroy(sheet->renderer);
    return trf_renderer_create_gl(sheet->ctx, eglGetProcAddress, &sheet->renderer);
}

static int tear_down(void **state)
{
    int result = canvas_tear_down(state);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
    return result;
}

static void draw_into_host(canvas *sheet)
{
    assert_ok(trf_renderer_draw(sheet->renderer, sheet->scene, sheet->camera,
                                (trf_render_target){0}, NULL));
    for (int row = 0; row < CANVAS_SIZE; row++) {
        glReadPixels(0, CANVAS_SIZE - 1 - row, CANVAS_SIZE, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     sheet->drawn.rows[row]);
    }
}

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

    draw_into_host(sheet);

    assert_int_equal(count_differences(&expected, &sheet->drawn, 1), 0);
}

static void an_exclusive_renderer_restarts_in_a_new_context(void **state)
{
    canvas *sheet = *state;
    add_lit_cube(sheet);
    picture expected = draw_headless(sheet);
    trf_renderer_set_exclusive(sheet->renderer, true);
    canvas_draw(sheet);

    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
    assert_int_equal(trf_renderer_restart(sheet->renderer, eglGetProcAddress), TRF_ERROR_DEVICE);
    open_context();
    assert_ok(trf_renderer_restart(sheet->renderer, eglGetProcAddress));

    canvas_draw(sheet);
    assert_int_equal(count_differences(&expected, &sheet->drawn, 1), 0);
    draw_into_host(sheet);
    assert_int_equal(count_differences(&expected, &sheet->drawn, 1), 0);
}

static void the_hosts_depth_hides_what_lies_behind_it(void **state)
{
    canvas *sheet = *state;
    canvas_use_perspective(sheet, 1, 9);
    // At a distance of 5, GL's depth is far (5 - near) / (5 (far - near)).
    glClearBufferfv(GL_DEPTH, 0, &(float){0.9F});
    glClearBufferfv(GL_COLOR, 0, (float[]){0, 0, 1, 1});
    trf_geometry square = canvas_square(sheet, 0.8F);
    trf_material red = canvas_unlit(sheet, 0xff0000);
    canvas_add(sheet, square, red, trf_vec3_make(-0.5F, 0, 0.01F));
    canvas_add(sheet, square, red, trf_vec3_make(0.5F, 0, -0.01F));

    draw_into_host(sheet);

    assert_pixel(canvas_at(sheet, -0.5F, 0), 255, 0, 0, 255);
    assert_pixel(canvas_at(sheet, 0.5F, 0), 0, 0, 255, 255);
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
    GLint units[16][2];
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

static trf_gl_function load_without_clip_control(const char *name)
{
    return strstr(name, "ClipControl") ? NULL : eglGetProcAddress(name);
}

/* Two slanted walls, a ten-thousandth of their distance apart; the far one is drawn last. */
static void expect_no_fighting(canvas *sheet)
{
    canvas_use_perspective(sheet, 0.001F, 10000);
    trf_node_set_position(sheet->ctx, sheet->camera, origin);
    trf_geometry square = canvas_square(sheet, 1);
    trf_node walls[] = {canvas_add(sheet, square, canvas_unlit(sheet, 0x00ff00), origin),
                        canvas_add(sheet, square, canvas_unlit(sheet, 0xff0000), origin)};
    const float distances[] = {0.002F, 1, 100, 9000, 12000};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        for (int wall = 0; wall < 2; wall++) {
            float distance = distances[i] * (wall ? 1.0001F : 1);
            trf_transform place = {{0, 0, -distance},
                                   trf_quat_from_axis_angle(trf_vec3_make(0.6F, 0.8F, 0), 0.3F),
                                   {distance, distance, distance}};
            trf_node_set_transform(sheet->ctx, walls[wall], place);
        }
        canvas_draw(sheet);
        rgba expected = distances[i] < 10000 ? (rgba){0, 255, 0, 255} : (rgba){0};
        for (int pixel = 0; pixel < CANVAS_SIZE * CANVAS_SIZE; pixel++) {
            assert_memory_equal(&sheet->drawn.rows[pixel / CANVAS_SIZE][pixel % CANVAS_SIZE],
                                &expected, 4);
        }
    }
}

static void reversed_depth_does_not_fight_from_a_millimetre_to_ten_kilometres(void **state)
{
    expect_no_fighting(*state);
}

static void logarithmic_depth_stands_in_without_clip_control(void **state)
{
    canvas *sheet = *state;
    trf_renderer_destroy(sheet->renderer);
    assert_ok(trf_renderer_create_gl(sheet->ctx, load_without_clip_control, &sheet->renderer));
    expect_no_fighting(sheet);
}

static void with_no_context_current_the_error_says_so(void **state)
{
    trf_renderer *renderer;
    assert_int_equal(trf_renderer_create_gl(context_of(state), eglGetProcAddress, &renderer),
                     TRF_ERROR_DEVICE);
    assert_contains(trf_context_get_error(context_of(state))->message, "no GL context");
}

#define host_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        host_test(the_host_gets_the_headless_picture_within_one_level),
        host_test(an_exclusive_renderer_restarts_in_a_new_context),
        host_test(the_hosts_depth_hides_what_lies_behind_it),
        host_test(the_hosts_state_neither_harms_nor_is_harmed),
        host_test(reversed_depth_does_not_fight_from_a_millimetre_to_ten_kilometres),
        host_test(logarithmic_depth_stands_in_without_clip_control),
        fixture_test(with_no_context_current_the_error_says_so),
    };
    api = EGL_OPENGL_ES_API;
    int failed = cmocka_run_group_tests_name("OpenGL ES", tests, NULL, NULL);
    api = EGL_OPENGL_API;
    return failed + cmocka_run_group_tests_name("desktop OpenGL", tests, NULL, NULL);
}
