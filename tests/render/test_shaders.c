/* The user's own GLSL: the Shader kinds, and hooks in the others. */
#include "render/wall.h"

#define PLAIN_VERTEX "void main() { gl_Position = clipPosition(position); }"

static void set_uniform(canvas *sheet, trf_node mesh, const char *name, trf_uniform_type type,
                        uint32_t count, const void *values)
{
    assert_ok(trf_material_set_uniform(sheet->ctx, wall_material(sheet, mesh), name, type, count,
                                       values));
}

static void without_source_both_kinds_are_red(void **state)
{
    canvas *sheet = *state;
    trf_node wall = wall_add(sheet, trf_material_desc_default(TRF_MATERIAL_SHADER));
    assert_pixel(wall_middle(sheet), 255, 0, 0, 255);
    assert_pixel(wall_show(sheet, wall, trf_material_desc_default(TRF_MATERIAL_RAW_SHADER)), 255, 0,
                 0, 255);
}

static void every_type_of_uniform_arrives(void **state)
{
    canvas *sheet = *state;
    trf_node wall = wall_add_shaded(
        sheet, TRF_MATERIAL_SHADER, NULL,
        "uniform float f; uniform vec2 v2; uniform vec3 v3; uniform vec4 v4;\n"
        "uniform int i; uniform ivec2 i2; uniform uvec3 u3; uniform bvec4 b4; uniform uint u;\n"
        "uniform bool b; uniform mat3 m3; uniform mat4 m4; uniform float list[3];\n"
        "struct Wave { float height; vec2 way[2]; }; uniform Wave waves[2]; out vec4 result;\n"
        "void main() {\n"
        "  float floats = f + v2.y + v3.z + v4.w + m3[1][2] + m4[3][0];\n"
        "  int whole = i + i2.y + int(u3.z + u) + (b ? 16 : 0) + (b4.w && !b4.x ? 32 : 0);\n"
        "  float nested = list[0] + list[1] + list[2] + waves[1].height + waves[0].way[1].y;\n"
        "  result = vec4(vec3(floats, whole, nested) / 255.0, 1.0); }");
    assert_pixel(wall_middle(sheet), 0, 0, 0, 255);
    set_uniform(sheet, wall, "f", TRF_UNIFORM_FLOAT, 1, (float[]){3});
    set_uniform(sheet, wall, "v2", TRF_UNIFORM_VEC2, 1, (float[]){0, 6});
    set_uniform(sheet, wall, "v3", TRF_UNIFORM_VEC3, 1, (float[]){0, 0, 12});
    set_uniform(sheet, wall, "v4", TRF_UNIFORM_VEC4, 1, (float[]){0, 0, 0, 24});
    set_uniform(sheet, wall, "m3", TRF_UNIFORM_MAT3, 1, (float[9]){[5] = 48});
    set_uniform(sheet, wall, "m4", TRF_UNIFORM_MAT4, 1, (float[16]){[12] = 96});
    set_uniform(sheet, wall, "i", TRF_UNIFORM_INT, 1, (int32_t[]){-3});
    set_uniform(sheet, wall, "i2", TRF_UNIFORM_IVEC2, 1, (int32_t[]){0, 7});
    set_uniform(sheet, wall, "u3", TRF_UNIFORM_IVEC3, 1, (int32_t[]){0, 0, 64});
    set_uniform(sheet, wall, "b4", TRF_UNIFORM_IVEC4, 1, (int32_t[]){0, 0, 0, 1});
    set_uniform(sheet, wall, "u", TRF_UNIFORM_INT, 1, (int32_t[]){128});
    set_uniform(sheet, wall, "b", TRF_UNIFORM_INT, 1, (int32_t[]){1});
    set_uniform(sheet, wall, "list", TRF_UNIFORM_FLOAT, 4, (float[]){5, 10, 20, 99});
    set_uniform(sheet, wall, "waves[1].height", TRF_UNIFORM_FLOAT, 1, (float[]){40});
    set_uniform(sheet, wall, "waves[0].way", TRF_UNIFORM_VEC2, 2, (float[]){0, 0, 0, 80});
    assert_pixel(wall_middle(sheet), 189, 244, 155, 255);

    set_uniform(sheet, wall, "list", TRF_UNIFORM_FLOAT, 1, (float[]){5});
    assert_pixel(wall_middle(sheet), 189, 244, 125, 255);

    set_uniform(sheet, wall, "f", TRF_UNIFORM_INT, 1, (int32_t[]){3});
    canvas_draw(sheet);
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, 0), 186, 244, 125, 255);
    assert_int_equal(sheet->fix->warning_count, 1);
    assert_contains(sheet->fix->warnings, "\"mine\": uniform f ");
}

static void clones_share_a_program_but_not_its_values(void **state)
{
    canvas *sheet = *state;
    trf_node wall = wall_add_shaded(sheet, TRF_MATERIAL_SHADER, NULL,
                                    "uniform vec3 color; uniform float blue;\n"
                                    "void main() { gl_FragColor = vec4(color.rg, blue, 1.0); }");
    set_uniform(sheet, wall, "color", TRF_UNIFORM_VEC3, 1, (float[]){1, 0, 0});
    trf_material clone;
    assert_ok(trf_material_clone(sheet->ctx, wall_material(sheet, wall), &clone));
    canvas_add(sheet, canvas_square(sheet, 1), clone, trf_vec3_make(0, 0, 1));
    set_uniform(sheet, wall, "blue", TRF_UNIFORM_FLOAT, 1, (float[]){1});

    assert_pixel(wall_middle(sheet), 255, 0, 0, 255);
    assert_pixel(canvas_at(sheet, 0.9F, 0), 255, 0, 255, 255);
    assert_int_equal(sheet->stats.programs, 1);
}

static void a_sampler_shows_a_texture_the_way_up_that_a_map_does(void **state)
{
    canvas *sheet = *state;
    trf_node wall = wall_add_shaded(sheet, TRF_MATERIAL_SHADER, NULL,
                                    "uniform sampler2D map; varying vec2 vUv;\n"
                                    "void main() { gl_FragColor = texture2D(map, vUv); }");
    trf_texture texture = wall_quarters(sheet);
    set_uniform(sheet, wall, "map", TRF_UNIFORM_TEXTURE, 1, &texture);
    canvas_draw(sheet);
    assert_quarters(sheet, 0.5F);

    trf_texture_desc desc = trf_texture_desc_default();
    desc.mag_filter = TRF_FILTER_NEAREST;
    desc.mipmaps = TRF_MIPMAPS_NONE;
    texture = canvas_texture(sheet, 1, 2, (rgba[]){{9, 9, 9, 255}, {99, 99, 99, 255}}, &desc);
    set_uniform(sheet, wall, "map", TRF_UNIFORM_TEXTURE, 1, &texture);
    canvas_draw(sheet);
    assert_ok(trf_texture_update(sheet->ctx, texture, 0, 0, 1, 1, &(rgba){50, 60, 70, 255}));
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, 0.5F), 50, 60, 70, 255);
    assert_pixel(canvas_at(sheet, 0, -0.5F), 99, 99, 99, 255);

    desc.flip_v = false;
    assert_ok(trf_texture_set_desc(sheet->ctx, texture, &desc));
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, -0.5F), 50, 60, 70, 255);

    canvas other = *sheet;
    canvas_furnish(&other, sheet->fix);
    other.renderer = sheet->renderer;
    trf_material_desc mapped = trf_material_desc_default(TRF_MATERIAL_BASIC);
    mapped.map = wall_quarters(sheet);
    wall_add(&other, mapped);
    canvas_draw(&other);
    assert_ok(trf_texture_create_from_target(sheet->ctx, other.target, NULL, &texture));
    set_uniform(sheet, wall, "map", TRF_UNIFORM_TEXTURE, 1, &texture);
    canvas_draw(sheet);
    assert_quarters(sheet, 0.5F);
}

static void samplers_may_be_cubes_arrays_srgb_or_unset(void **state)
{
    canvas *sheet = *state;
    trf_node wall = wall_add_shaded(
        sheet, TRF_MATERIAL_SHADER, NULL,
        "uniform sampler2D maps[2], unset; uniform samplerCube sky; out vec4 result;\n"
        "void main() { result = texture(unset, vec2(0.5)) + vec4(texture(maps[0], vec2(0.5)).r,\n"
        "  texture(maps[1], vec2(0.5)).r, texture(sky, vec3(0.0, -1.0, 0.0)).r, 1.0); }");
    trf_texture_desc srgb = trf_texture_desc_default();
    srgb.color_space = TRF_COLOR_SPACE_SRGB;
    const rgba grey = {128, 128, 128, 255};
    set_uniform(sheet, wall, "maps", TRF_UNIFORM_TEXTURE, 2,
                (trf_texture[]){canvas_texture(sheet, 1, 1, &grey, NULL),
                                canvas_texture(sheet, 1, 1, &grey, &srgb)});
    set_uniform(sheet, wall, "sky", TRF_UNIFORM_TEXTURE, 1, (trf_texture[]){wall_cube(sheet)});
    assert_pixel(wall_middle(sheet), 128, 0.2158 * 255, 0.4 * 255, 255);
}

static void own_attributes_are_read_and_follow_updates(void **state)
{
    canvas *sheet = *state;
    trf_node wall = wall_add_shaded(
        sheet, TRF_MATERIAL_SHADER,
        "attribute float heat; attribute vec2 uv1; attribute vec3 absent; varying vec3 shown;\n"
        "void main() { shown = vec3(heat, uv1.y, absent.x);\n"
        "  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
        "varying vec3 shown; void main() { gl_FragColor = vec4(shown, 1.0); }");
    trf_geometry square = trf_mesh_get_geometry(sheet->ctx, wall);
    assert_ok(trf_geometry_set_attribute(sheet->ctx, square, "heat", 1, (float[]){0, 1, 0, 1}));
    assert_ok(trf_geometry_set_attribute(sheet->ctx, square, "uv1", 2,
                                         (float[]){0, 0.2F, 0, 0.2F, 0, 0.2F, 0, 0.2F}));
    assert_pixel(wall_middle(sheet), 255 * (1 + HALF_PIXEL) / 2, 51, 0, 255);

    assert_ok(trf_geometry_update_attribute(sheet->ctx, square, "heat", 0, 4,
                                            (float[]){0.4F, 0.4F, 0.4F, 0.4F}));
    assert_pixel(wall_middle(sheet), 102, 51, 0, 255);
}

static void a_shader_is_skinned_and_instanced_unasked(void **state)
{
    canvas *sheet = *state;
    trf_context *ctx = sheet->ctx;
    trf_node mesh = wall_add_shaded(
        sheet, TRF_MATERIAL_SHADER,
        "out vec3 shown; void main() { shown = instanceColor; gl_Position = projectionMatrix *\n"
        "  viewMatrix * modelMatrix * instanceMatrix * vec4(position, 1.0); }",
        "in vec3 shown; out vec4 result; void main() { result = vec4(shown, 1.0); }");
    assert_ok(trf_mesh_set_geometry(ctx, mesh, canvas_square(sheet, 0.5F)));
    trf_node_set_position(ctx, wall_bind_to_joint(sheet, mesh), trf_vec3_make(0, 0.5F, 0));
    trf_mat4 places[] = {trf_mat4_identity(), trf_mat4_identity()};
    places[0].m[12] = -0.5F;
    places[1].m[12] = 0.5F;
    assert_ok(trf_mesh_set_instance_count(ctx, mesh, 2));
    assert_ok(trf_mesh_set_instance_matrices(ctx, mesh, 0, 2, places));
    assert_ok(trf_mesh_set_instance_colors(ctx, mesh, 0, 2, (trf_color[]){{1, 0, 0}, {0, 1, 0}}));

    wall_middle(sheet);

    assert_pixel(canvas_at(sheet, -0.5F, 0.5F), 255, 0, 0, 255);
    assert_pixel(canvas_at(sheet, 0.5F, 0.5F), 0, 255, 0, 255);
    assert_int_equal(count_covered(&sheet->drawn), 2 * 16 * 16);
    assert_int_equal(sheet->stats.draw_calls, 1);
}

static void raw_shaders_of_either_dialect_meet_other_meshes_in_depth(void **state)
{
    canvas *sheet = *state;
    static const char *const sources[][2] = {
        {"\xEF\xBB\xBF#version 300 es\r\nin vec3 position;\r\n"
         "uniform mat4 projectionMatrix, viewMatrix, modelMatrix;\r\n"
         "void main() { gl_Position = projectionMatrix * viewMatrix * modelMatrix * "
         "vec4(position, 1.0); }",
         "// Its #version is 3, so no gl_FragColor.\n#version 300 es\nprecision mediump float;\n"
         "uniform vec3 cameraPosition; out vec4 color;\n"
         "void main() { color = vec4(0.0, cameraPosition.z / 5.0, 0.0, 1.0); }"},
        {"attribute vec3 position; uniform mat4 projectionMatrix, modelViewMatrix;\n"
         "varying float lit; void main() { lit = 1.0;\n"
         "  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
         "precision mediump float; varying float lit;\n"
         "void main() { gl_FragColor = vec4(0.0, lit, 0.0, 1.0); } // no end of line"},
    };
    canvas_use_perspective(sheet, 0.1F, 100);
    trf_material raw = canvas_material(sheet, trf_material_desc_default(TRF_MATERIAL_RAW_SHADER));
    trf_geometry square = canvas_square(sheet, 0.8F);
    canvas_add(sheet, square, raw, trf_vec3_make(-0.5F, 0, 0.001F));
    canvas_add(sheet, square, raw, trf_vec3_make(0.5F, 0, -0.001F));
    wall_add(sheet, trf_material_desc_default(TRF_MATERIAL_BASIC));
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        assert_ok(trf_material_set_shader(sheet->ctx, raw, sources[i][0], sources[i][1]));
        wall_middle(sheet);
        assert_pixel(canvas_at(sheet, -0.5F, 0), 0, 255, 0, 255);
        assert_pixel(canvas_at(sheet, 0.5F, 0), 255, 255, 255, 255);
        assert_int_equal(sheet->stats.programs, 2);
    }
}

static void the_users_names_win_over_the_engines(void **state)
{
    canvas *sheet = *state;
    trf_node wall = wall_add_shaded(
        sheet, TRF_MATERIAL_SHADER,
        "#define FOG 1\n#define SKIN position\nstruct Vertex { vec4 place; };\n"
        "uniform mat4 projectionMatrix; uniform float material, tangent; out vec4 clipPosition;\n"
        "float corner(float viewMatrix) { return viewMatrix; }\n"
        "void main() { Vertex v = Vertex(projectionMatrix * modelViewMatrix * vec4(SKIN, 1.0));\n"
        "  clipPosition = vec4(corner(material + tangent)); gl_Position = v.place; }",
        "uniform mat4 modelMatrix; uniform vec3 cameraPosition; uniform float lights, exposure;\n"
        "in vec4 clipPosition; out vec4 outputColor; /* not gl_FragColor */\n"
        "void main() { bool isOrthographic = false; outputColor = vec4(clipPosition.x,\n"
        "  lights + exposure, (modelMatrix[3].z + cameraPosition.z) / 10.0, 1.0); }");
    trf_node_set_position(sheet->ctx, wall, trf_vec3_make(0, 0, 1));
    set_uniform(sheet, wall, "material", TRF_UNIFORM_FLOAT, 1, (float[]){0.1F});
    set_uniform(sheet, wall, "tangent", TRF_UNIFORM_FLOAT, 1, (float[]){0.1F});
    set_uniform(sheet, wall, "lights", TRF_UNIFORM_FLOAT, 1, (float[]){0.4F});
    assert_pixel(wall_middle(sheet), 51, 102, 153, 255);
}

static void a_shader_is_clipped_and_may_ask_for_the_output_stage(void **state)
{
    canvas *sheet = *state;
    trf_node wall = wall_add_shaded(
        sheet, TRF_MATERIAL_SHADER,
        "out float facing; void main() { facing = (normalMatrix * normal).z * color.r;\n"
        "  gl_Position = clipPosition(position); }",
        "in float facing; void main() { gl_FragColor = outputColor(vec4(vec3(facing), 1.0)); }");
    canvas_use_perspective(sheet, 0.1F, 100);
    trf_node_rotate(sheet->ctx, wall, trf_vec3_make(1, 0, 0), TRF_PI / 3);
    assert_ok(trf_material_set_clipping_planes(sheet->ctx, wall_material(sheet, wall), 1,
                                               &(trf_plane){{-1, 0, 0}, 0.5F}));
    assert_grey(wall_middle(sheet), 0.5);
    assert_int_equal(canvas_at(sheet, 0.45F, 0).a, 255);
    assert_int_equal(canvas_at(sheet, 0.55F, 0).a, 0);
}

static void an_error_names_the_material_the_stage_and_the_users_line(void **state)
{
    canvas *sheet = *state;
    static const struct {
        trf_material_kind kind;
        const char *vertex;
        const char *fragment;
        const char *place;
    } cases[] = {
        {TRF_MATERIAL_SHADER, NULL, "void main()\n{\n  gl_FragColor = oops;\n}",
         "fragment shader, line 3"},
        {TRF_MATERIAL_SHADER, "#version 300 es\r\n\r\n\r\nvoid main() { oops(); }", NULL,
         "vertex shader, line 4"},
        {TRF_MATERIAL_RAW_SHADER, "\nvoid main() { oops = 1; }", NULL, "vertex shader, line 2"},
        {TRF_MATERIAL_LAMBERT, NULL, "void onOutput(inout vec4 c) { c = oops; }",
         "fragment shader, line 1"},
        {TRF_MATERIAL_SHADER, PLAIN_VERTEX, "in vec4 oops; void main() { gl_FragColor = oops; }",
         "shaders"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trf_node wall = wall_add_shaded(sheet, cases[i].kind, cases[i].vertex, cases[i].fragment);
        trf_error error;
        assert_int_equal(trf_renderer_compile(sheet->renderer, wall_material(sheet, wall), &error),
                         TRF_ERROR_FORMAT);
        assert_string_equal(error.place, cases[i].place);
        assert_contains(error.message, "\"mine\"");
        assert_contains(error.message, "oops");
    }
}

static void a_failing_shader_warns_once_and_the_rest_is_drawn(void **state)
{
    canvas *sheet = *state;
    trf_node wall = wall_add_shaded(sheet, TRF_MATERIAL_SHADER, NULL, "void main() { /* open");
    canvas_add(sheet, canvas_square(sheet, 1), canvas_unlit(sheet, 0x00ff00),
               trf_vec3_make(0, 0, -1));
    canvas_draw(sheet);
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, 0), 0, 255, 0, 255);
    assert_int_equal(count_covered(&sheet->drawn), 32 * 32);
    assert_int_equal(sheet->fix->warning_count, 1);
    assert_contains(sheet->fix->warnings, "\"mine\": fragment shader");

    assert_ok(trf_material_set_shader(sheet->ctx, wall_material(sheet, wall), PLAIN_VERTEX, NULL));
    assert_ok(trf_renderer_compile(sheet->renderer, wall_material(sheet, wall), NULL));
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, 0), 255, 0, 0, 255);
}

static void the_three_hooks_keep_the_light_and_the_skin(void **state)
{
    canvas *sheet = *state;
    trf_node wall = wall_add_shaded(
        sheet, TRF_MATERIAL_LAMBERT,
        "uniform float shrink; in float heat; out float warmth;\n"
        "void\nonVertex (inout Vertex vertex) {\n"
        "  vertex.position *= shrink; vertex.color.g = 0.5; warmth = heat; }",
        "in float warmth; uniform sampler2D glow; uniform vec3 color;\n"
        "void onSurface(inout Surface surface) { surface.color.r = warmth;\n"
        "  surface.emissive.b = texture(glow, surface.uv).r * surface.worldPosition.z; }\n"
        "void onOutput(inout vec4 light) { light.rgb += color * cameraPosition.z; }");
    assert_ok(trf_geometry_set_attribute(sheet->ctx, trf_mesh_get_geometry(sheet->ctx, wall),
                                         "heat", 1, (float[]){0.2F, 0.2F, 0.2F, 0.2F}));
    set_uniform(sheet, wall, "shrink", TRF_UNIFORM_FLOAT, 1, (float[]){0.5F});
    set_uniform(sheet, wall, "color", TRF_UNIFORM_VEC3, 1, (float[]){0.01F, 0, 0});
    set_uniform(sheet, wall, "glow", TRF_UNIFORM_TEXTURE, 1,
                (trf_texture[]){wall_texel(sheet, 0.1F, 0, 0, 1)});
    trf_node_set_position(sheet->ctx, wall_bind_to_joint(sheet, wall), trf_vec3_make(0.25F, 0, 2));
    wall_light(sheet, TRF_LIGHT_DIRECTIONAL, 1, trf_vec3_make(4, 0, 3));

    assert_linear(wall_middle(sheet), 0.6 * 0.2 + 0.05, 0.6 * 0.5, 0.6 + 0.2);
    assert_int_equal(count_covered(&sheet->drawn), 32 * 32);
    assert_int_equal(canvas_at(sheet, 0.7F, 0).a, 255);
}

static void a_hook_shapes_and_cuts_the_shadow_too(void **state)
{
    canvas *sheet = *state;
    trf_node ground = wall_add(sheet, trf_material_desc_default(TRF_MATERIAL_LAMBERT));
    trf_node caster = wall_add_shaded(
        sheet, TRF_MATERIAL_BASIC, "void onVertex(inout Vertex v) { v.position *= 0.25; }",
        "// void onOutput(inout vec4 color) {}\n"
        "void onSurface(inout Surface s) { if (s.uv.y > 0.5) discard; }");
    trf_node_set_position(sheet->ctx, caster, trf_vec3_make(0.5F, 0, 1));
    assert_ok(trf_mesh_set_shadows(sheet->ctx, caster, true, false));
    assert_ok(trf_mesh_set_shadows(sheet->ctx, ground, false, true));
    trf_light_desc sun = trf_light_desc_default(TRF_LIGHT_DIRECTIONAL);
    sun.cast_shadow = true;
    canvas_light(sheet, sun, trf_vec3_make(3, 0, 3));

    wall_middle(sheet);

    const double lit = sqrt(0.5) / TRF_PI;
    assert_grey(canvas_at(sheet, -0.5F, -0.12F), 0);
    assert_grey(canvas_at(sheet, -0.5F, 0.12F), lit);
    assert_grey(canvas_at(sheet, -0.5F, -0.5F), lit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(without_source_both_kinds_are_red),
        canvas_test(every_type_of_uniform_arrives),
        canvas_test(clones_share_a_program_but_not_its_values),
        canvas_test(a_sampler_shows_a_texture_the_way_up_that_a_map_does),
        canvas_test(samplers_may_be_cubes_arrays_srgb_or_unset),
        canvas_test(own_attributes_are_read_and_follow_updates),
        canvas_test(a_shader_is_skinned_and_instanced_unasked),
        canvas_test(raw_shaders_of_either_dialect_meet_other_meshes_in_depth),
        canvas_test(the_users_names_win_over_the_engines),
        canvas_test(a_shader_is_clipped_and_may_ask_for_the_output_stage),
        canvas_test(an_error_names_the_material_the_stage_and_the_users_line),
        canvas_test(a_failing_shader_warns_once_and_the_rest_is_drawn),
        canvas_test(the_three_hooks_keep_the_light_and_the_skin),
        canvas_test(a_hook_shapes_and_cuts_the_shadow_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
