/* What the renderer asks of a driver, and how it meets that driver's limits. */
#include "render/host.h"
#include "render/wall.h"

#include <string.h>

/* The answers of a small device: textures of 128 texels a side, and the least units that GL allows.
 */
static void GL_APIENTRY get_small_limits(GLenum name, GLint *values)
{
    glGetIntegerv(name, values);
    if (name == GL_MAX_TEXTURE_SIZE || name == GL_MAX_TEXTURE_IMAGE_UNITS) {
        *values = name == GL_MAX_TEXTURE_SIZE ? 128 : 16;
    }
}

static trf_gl_function load_small_device(const char *name)
{
    return strcmp(name, "glGetIntegerv") == 0 ? (trf_gl_function)get_small_limits
                                              : eglGetProcAddress(name);
}

static void what_is_past_a_devices_limits_is_drawn_with_a_warning(void **state)
{
    canvas *sheet = *state;
    host_reload(sheet, load_small_device);
    static rgba stripes[300];
    for (size_t i = 0; i < COUNT_OF(stripes); i++) {
        stripes[i] = (rgba){i % 2 ? 255 : 0, 255, 255, 255};
    }
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_PHYSICAL);
    desc.emissive = trf_color_make(1, 0, 0);
    desc.emissive_map = canvas_texture(sheet, COUNT_OF(stripes), 1, stripes, NULL);
    desc.sheen = 1;
    desc.map = desc.alpha_map = desc.ao_map = desc.bump_map = desc.light_map = desc.roughness_map =
        desc.displacement_map = desc.specular_color_map = desc.specular_intensity_map =
            desc.sheen_color_map = desc.sheen_roughness_map = wall_texel(sheet, 0, 0, 0, 0);
    assert_ok(
        trf_material_set_name(sheet->ctx, wall_material(sheet, wall_add(sheet, desc)), "rich"));

    canvas_draw(sheet);
    canvas_draw(sheet);

    assert_linear(canvas_at(sheet, 0, 0), 0.5, 0, 0);
    assert_int_equal(sheet->fix->warning_count, 2);
    assert_contains(sheet->fix->warnings,
                    "\"rich\": maps are left out: the device has room for 11");
    assert_contains(sheet->fix->warnings, "\"rich\": texture \"\" is shrunk: 300x1");
}

/* GL checks a draw of nothing like any other, but a software driver makes no machine code for it.
 */
static void GL_APIENTRY draw_no_arrays(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    (void)count;
    glDrawArraysInstanced(mode, first, 0, instances);
}

static void GL_APIENTRY draw_no_elements(GLenum mode, GLsizei count, GLenum type, const void *first,
                                         GLsizei instances)
{
    (void)count;
    glDrawElementsInstanced(mode, 0, type, first, instances);
}

/* The renderer reads GL's error flag for running out of memory, which would hide other errors. */
static GLenum GL_APIENTRY expect_no_error(void)
{
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return GL_NO_ERROR;
}

static trf_gl_function load_idle_device(const char *name)
{
    return strcmp(name, "glDrawArraysInstanced") == 0     ? (trf_gl_function)draw_no_arrays
           : strcmp(name, "glDrawElementsInstanced") == 0 ? (trf_gl_function)draw_no_elements
           : strcmp(name, "glGetError") == 0              ? (trf_gl_function)expect_no_error
           : strstr(name, "ClipControl")                  ? NULL
                                                          : eglGetProcAddress(name);
}

static bool sometimes(rng *random)
{
    return rng_below(random, 3) == 0;
}

static trf_material random_material(canvas *sheet, rng *random, const trf_texture textures[3])
{
    trf_material_desc desc = trf_material_desc_default(
        (trf_material_kind)rng_below(random, TRF_MATERIAL_RAW_SHADER + 1));
    bool *switches[] = {&desc.transparent, &desc.vertex_colors, &desc.flat_shading,
                        &desc.wireframe,   &desc.use_ambient,   &desc.wrap_around,
                        &desc.per_pixel,   &desc.fog,           &desc.clip_shadows};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        *switches[i] = sometimes(random);
    }
    float *amounts[] = {&desc.alpha_test, &desc.gap_size, &desc.clearcoat, &desc.sheen,
                        &desc.transmission};
    for (size_t i = 0; i < COUNT_OF(amounts); i++) {
        *amounts[i] = sometimes(random) ? 0.5F : 0;
    }
    trf_texture *maps[] = {&desc.map,
                           &desc.alpha_map,
                           &desc.emissive_map,
                           &desc.normal_map,
                           &desc.bump_map,
                           &desc.displacement_map,
                           &desc.specular_map,
                           &desc.roughness_map,
                           &desc.metalness_map,
                           &desc.ao_map,
                           &desc.light_map,
                           &desc.gradient_map,
                           &desc.matcap,
                           &desc.env_map,
                           &desc.clearcoat_normal_map,
                           &desc.sheen_color_map,
                           &desc.thickness_map};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        *maps[i] = sometimes(random) ? textures[rng_below(random, 3)] : (trf_texture){0};
    }
    desc.line_width = sometimes(random) ? 3 : 1;
    desc.blending = (trf_blending)rng_below(random, TRF_BLENDING_CUSTOM + 1);
    trf_material material = canvas_material(sheet, desc);
    if (desc.kind < TRF_MATERIAL_SHADER && sometimes(random)) {
        assert_ok(trf_material_set_shader(
            sheet->ctx, material,
            "in float own; void onVertex(inout Vertex v) { v.position += v.normal * own; }",
            "uniform samplerCube sky; void onSurface(inout Surface s) { s.color.rgb = s.normal; }\n"
            "void onOutput(inout vec4 c) { c *= texture(sky, cameraPosition); }"));
    }
    assert_ok(trf_material_set_clipping_planes(sheet->ctx, material, sometimes(random),
                                               &(trf_plane){{1, 0, 0}, 9}));
    return material;
}

static trf_node add_random_mesh(canvas *sheet, rng *random, trf_material material)
{
    static const struct {
        const char *name;
        uint32_t components;
    } attributes[] = {{"normal", 3}, {"tangent", 4}, {"color", 4}, {"uv", 2}, {"uv3", 2}};
    trf_context *ctx = sheet->ctx;
    trf_geometry square = canvas_square(sheet, 1);
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        assert_ok(trf_geometry_set_attribute(ctx, square, attributes[i].name,
                                             attributes[i].components, NULL));
        if (sometimes(random)) {
            assert_ok(trf_geometry_remove_attribute(ctx, square, attributes[i].name));
        }
    }
    if (sometimes(random)) {
        assert_ok(trf_geometry_add_morph_target(
            ctx, square, (trf_morph_target_desc[]){trf_morph_target_desc_default()}));
    }
    trf_node mesh = canvas_add(sheet, square, material, trf_vec3_make(0, 0, 0));
    if (sometimes(random)) {
        wall_bind_to_joint(sheet, mesh);
    }
    assert_ok(trf_mesh_set_topology(
        ctx, mesh,
        (trf_topology)(sometimes(random) ? 0 : rng_below(random, TRF_TOPOLOGY_SPRITE + 1))));
    assert_ok(trf_mesh_set_shadows(ctx, mesh, sometimes(random), !sometimes(random)));
    return mesh;
}

static void any_mixture_of_features_compiles_and_is_drawn_without_a_gl_error(void **state)
{
    canvas *sheet = *state;
    static rng random = {6}; // the second kind of GL goes on where the first has stopped
    host_reload(sheet, load_idle_device);
    const trf_texture textures[] = {wall_quarters(sheet), wall_quarters(sheet), wall_cube(sheet)};
    trf_texture_desc last_channel = trf_texture_desc_default();
    last_channel.channel = 3;
    assert_ok(trf_texture_set_desc(sheet->ctx, textures[1], &last_channel));
    trf_light_desc sun = trf_light_desc_default(TRF_LIGHT_DIRECTIONAL);
    sun.cast_shadow = true;
    sun.shadow_map_size = 16;
    canvas_light(sheet, sun, trf_vec3_make(1, 2, 3));
    trf_capture_desc capture = trf_capture_desc_default();
    capture.width = capture.height = 4;
    for (int round = 0; round < 25; round++) {
        trf_node mesh = add_random_mesh(sheet, &random, random_material(sheet, &random, textures));
        trf_scene_desc scene = trf_scene_desc_default();
        scene.fog = (trf_fog_kind)rng_below(&random, 3);
        scene.transparent_layers = sometimes(&random);
        assert_ok(trf_scene_set_desc(sheet->ctx, sheet->scene, &scene));
        canvas_use_perspective(sheet, sometimes(&random) ? 1e-4F : 1, 100);
        wall_middle(sheet);
        assert_true(sheet->stats.draw_calls > 0);
        assert_ok(trf_renderer_capture(sheet->renderer, sheet->scene, sheet->camera, &capture));
        trf_node_destroy(sheet->ctx, mesh);
    }
    assert_string_equal(sheet->fix->warnings, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        host_test(what_is_past_a_devices_limits_is_drawn_with_a_warning),
        host_test(any_mixture_of_features_compiles_and_is_drawn_without_a_gl_error),
    };
    return host_run_tests(tests, COUNT_OF(tests));
}
