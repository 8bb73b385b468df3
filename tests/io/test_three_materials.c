#include "io/folder.h"
#include "io/three_text.h"

#include <stdlib.h>
#include <string.h>

/* A file of one mesh, given its other lists and its materials. */
#define MESH(lists, materials)                                                                     \
    "{'geometries':[" THREE_TRIANGLE "]," lists                                                    \
    ",'object':{'type':'Mesh','geometry':'g','material':" materials "}}"

/* One whose material has the texture as its map. */
#define TEXTURED(url, texture)                                                                     \
    MESH("'images':[{'uuid':'i','url':" url "}],'textures':[{'uuid':'t','image':'i'" texture "}]," \
         "'materials':[{'uuid':'m','type':'MeshBasicMaterial','map':'t'}]",                        \
         "'m'")

static trf_material_desc material_of(trf_context *ctx, trf_node mesh, uint32_t index)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    assert_ok(trf_material_get_desc(ctx, trf_mesh_get_material(ctx, mesh, index), &desc));
    return desc;
}

static trf_texture_desc sampling_of(trf_context *ctx, trf_node mesh)
{
    trf_texture_desc desc = trf_texture_desc_default();
    assert_ok(trf_texture_get_desc(ctx, material_of(ctx, mesh, 0).map, &desc));
    return desc;
}

static void assert_pixels(trf_context *ctx, trf_node mesh, const void *expected, size_t size)
{
    const trf_image *image = trf_texture_get_image(ctx, material_of(ctx, mesh, 0).map);
    assert_int_equal(trf_image_get_width(image) * trf_image_get_height(image) *
                         trf_pixel_format_get_size(trf_image_get_format(image)),
                     size);
    assert_memory_equal(trf_image_get_pixels(image), expected, size);
}

static void a_material_keeps_its_settings(void **state)
{
    fixture *fix = *state;
    trf_node mesh = three_load(
        fix,
        MESH("'materials':[{'uuid':'m','name':'paint','type':'MeshPhongMaterial','color':8421504,"
             "'emissive':255,'specular':'#ff0000','shininess':5,'opacity':0.5,'transparent':true,"
             "'side':2,'vertexColors':2,'depthWrite':false,'normalScale':3,'blending':1}]",
             "'m'"));
    trf_material_desc desc = material_of(fix->ctx, mesh, 0);
    assert_string_equal(trf_material_get_name(fix->ctx, trf_mesh_get_material(fix->ctx, mesh, 0)),
                        "paint");
    assert_int_equal(desc.kind, TRF_MATERIAL_PHONG);
    assert_near(desc.color.r, 0.2158605, 1e-6);
    assert_int_equal(trf_color_to_hex(desc.emissive), 0x0000ff);
    assert_int_equal(trf_color_to_hex(desc.specular), 0xff0000);
    assert_near(desc.shininess, 5, 0);
    assert_near(desc.opacity, 0.5, 0);
    assert_near(desc.normal_scale.y, 3, 0);
    assert_int_equal(desc.side, TRF_SIDE_DOUBLE);
    assert_true(desc.transparent && desc.vertex_colors && !desc.depth_write && desc.depth_test);
    assert_int_equal(fix->warning_count, 0);
}

#define MATERIAL(members) MESH("'materials':[{'uuid':'m'," members "}]", "'m'")

static trf_material_desc load_material(void **state, const char *text)
{
    return material_of(context_of(state), three_load(*state, text), 0);
}

static void each_kind_that_is_lacking_warns_once(void **state)
{
    fixture *fix = *state;
    trf_node mesh = three_load(
        fix, MESH("'materials':[{'uuid':'a','type':'MeshDistanceMaterial','opacity':0.25},"
                  "{'uuid':'b','type':'MeshDistanceMaterial'},{'uuid':'unused','type':'Other'},"
                  "{'uuid':'c','type':'MeshPhysicalMaterial','iridescence':0.5,'dispersion':0}]",
                  "['a','b','c','a']"));
    assert_true(trf_mesh_uses_groups(fix->ctx, mesh));
    assert_int_equal(material_of(fix->ctx, mesh, 0).kind, TRF_MATERIAL_BASIC);
    assert_near(material_of(fix->ctx, mesh, 0).opacity, 0.25, 0);
    assert_int_equal(trf_mesh_get_material(fix->ctx, mesh, 0).id,
                     trf_mesh_get_material(fix->ctx, mesh, 3).id);
    assert_contains(fix->warnings,
                    "MeshDistanceMaterial is not supported, and is drawn as MeshBasicMaterial");
    assert_contains(fix->warnings, "iridescence settings are not supported");
    assert_int_equal(fix->warning_count, 2);
}

static void blending_and_depth_take_the_constants_of_three_js(void **state)
{
    trf_material_desc desc = load_material(
        state,
        MATERIAL("'type':'MeshToonMaterial','blending':5,'blendSrc':208,'blendDst':200,"
                 "'blendEquation':102,'blendSrcAlpha':null,'blendDstAlpha':201,'depthFunc':6,"
                 "'shadowSide':1,'polygonOffset':false,'polygonOffsetUnits':4"));
    assert_int_equal(desc.kind, TRF_MATERIAL_TOON);
    assert_int_equal(desc.blending, TRF_BLENDING_CUSTOM);
    const trf_blend color = {TRF_BLEND_DESTINATION_COLOR, TRF_BLEND_ZERO,
                             TRF_BLEND_REVERSE_SUBTRACT};
    const trf_blend alpha = {TRF_BLEND_DESTINATION_COLOR, TRF_BLEND_ONE,
                             TRF_BLEND_REVERSE_SUBTRACT};
    assert_memory_equal(&desc.blend_color, &color, sizeof color);
    assert_memory_equal(&desc.blend_alpha, &alpha, sizeof alpha);
    assert_true(desc.depth_function == TRF_DEPTH_GREATER && desc.shadow_side == TRF_SIDE_BACK);
    assert_near(desc.polygon_offset_units, 0, 0);

    desc = load_material(state, MATERIAL("'type':'MeshNormalMaterial','blending':0,"
                                         "'polygonOffset':true,'polygonOffsetUnits':4"));
    assert_true(desc.blending == TRF_BLENDING_NONE && desc.polygon_offset_units == 4);
}

static void the_fields_of_r55_are_read(void **state)
{
    trf_material_desc desc = load_material(
        state,
        MATERIAL("'type':'MeshPhongMaterial','ambient':255,'wrapAround':true,'metal':true,"
                 "'wrapRGB':{'x':1,'y':0.5,'z':0},'perPixel':false,'shading':1,'combine':1,"
                 "'wireframeLinewidth':3,'wireframeLinecap':'square','wireframeLinejoin':'miter'"));
    assert_true(desc.use_ambient && trf_color_to_hex(desc.ambient) == 0x0000ff);
    assert_true(desc.wrap_around && desc.wrap_rgb.g == 0.5F && desc.metal && !desc.per_pixel);
    assert_true(desc.flat_shading && desc.combine == TRF_COMBINE_MIX && desc.line_width == 3);
    assert_true(desc.line_cap == TRF_CAP_SQUARE && desc.line_join == TRF_JOIN_MITER);
}

static void a_dashed_lines_scale_shortens_its_pattern(void **state)
{
    trf_material_desc desc =
        load_material(state, MATERIAL("'type':'LineDashedMaterial','scale':2"));
    assert_true(desc.kind == TRF_MATERIAL_LINE && desc.dash_size == 1.5F && desc.gap_size == 0.5F);
}

/* The numbers are what three.js saves for an index of 2.3. */
static void a_physical_materials_reflectivity_gives_its_index_of_refraction(void **state)
{
    trf_material_desc desc =
        load_material(state, MATERIAL("'type':'MeshPhysicalMaterial','reflectivity':0.9848485,"
                                      "'attenuationDistance':null,'sheenColor':16711680"));
    assert_int_equal(desc.kind, TRF_MATERIAL_PHYSICAL);
    assert_near(desc.ior, 2.3, 1e-6);
    assert_true(desc.attenuation_distance == 0 && desc.sheen_color.r == 1);
}

static void clipping_planes_are_read(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = three_load(*state, MATERIAL("'type':'MeshDepthMaterial','clippingPlanes':"
                                                "[{'normal':[0,1,0],'constant':2}]"));
    uint32_t count;
    const trf_plane *planes =
        trf_material_get_clipping_planes(ctx, trf_mesh_get_material(ctx, mesh, 0), &count);
    assert_true(count == 1 && planes[0].normal.y == 1 && planes[0].constant == 2);
}

static void assert_uniform(void **state, trf_material material, const char *name,
                           trf_uniform_type type, uint32_t count, const void *expected, size_t size)
{
    trf_uniform_type actual_type;
    uint32_t actual_count;
    const void *values =
        trf_material_get_uniform(context_of(state), material, name, &actual_type, &actual_count);
    assert_non_null(values);
    assert_int_equal(actual_type, type);
    assert_int_equal(actual_count, count);
    assert_memory_equal(values, expected, size);
}

static void uniforms_have_the_types_that_the_source_declares(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = three_load(
        *state,
        MATERIAL(
            "'type':'ShaderMaterial','defines':{'N':2,'OFF':false,'K':0.5,'S':'a b'},"
            "'vertexShader':'uniform highp float gain, time; // uniform int time;',"
            "'fragmentShader':'struct W { int time; }; uniform W waves[N]; uniform bool on;"
            " uniform vec2 spots[N]; uniform vec3 tint; void f() { int gain; }',"
            "'uniforms':{'time':{'value':3},'gain':{'value':1},'on':{'value':true},"
            "'tint':{'type':'c','value':65280},'spots':{'value':[{'x':1,'y':2},{'x':3,'y':4}]},"
            "'waves':{'value':[{'time':5},{'time':6}]},'unused':{'value':'text'}}"));
    trf_material material = trf_mesh_get_material(ctx, mesh, 0);
    assert_string_equal(trf_material_get_vertex_shader(ctx, material),
                        "#define N 2\n#define K 0.5\n#define S a b\n#line 1\n"
                        "uniform highp float gain, time; // uniform int time;");
    assert_uniform(state, material, "time", TRF_UNIFORM_FLOAT, 1, (float[]){3}, 4);
    assert_uniform(state, material, "gain", TRF_UNIFORM_FLOAT, 1, (float[]){1}, 4);
    assert_uniform(state, material, "on", TRF_UNIFORM_INT, 1, (int32_t[]){1}, 4);
    assert_uniform(state, material, "tint", TRF_UNIFORM_VEC3, 1, (float[]){0, 1, 0}, 12);
    assert_uniform(state, material, "spots", TRF_UNIFORM_VEC2, 2, (float[]){1, 2, 3, 4}, 16);
    assert_uniform(state, material, "waves[1].time", TRF_UNIFORM_INT, 1, (int32_t[]){6}, 4);
    assert_null(trf_material_get_uniform(ctx, material, "unused", NULL, NULL));
}

/* One pixel of (1, 2, 3, 4). */
#define DATA_URL                                                                                   \
    "'data:image/png;base64,"                                                                      \
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4nGNgZGJmAQAAGQAL51pGpAAAAABJRU5ErkJg" \
    "gg=='"

static void a_texture_keeps_its_sampling(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = three_load(
        *state,
        TEXTURED(DATA_URL,
                 ",'wrap':[1000,'MirroredRepeatWrapping'],'minFilter':1005,'magFilter':1003,"
                 "'colorSpace':'srgb','flipY':false,'channel':1,'repeat':[2,3],'rotation':1"));
    trf_texture_desc desc = sampling_of(ctx, mesh);
    assert_pixels(ctx, mesh, "\1\2\3\4", 4);
    assert_int_equal(desc.wrap_u, TRF_WRAP_REPEAT);
    assert_int_equal(desc.wrap_v, TRF_WRAP_MIRROR);
    assert_int_equal(desc.min_filter, TRF_FILTER_NEAREST);
    assert_int_equal(desc.mag_filter, TRF_FILTER_NEAREST);
    assert_int_equal(desc.mipmaps, TRF_MIPMAPS_LINEAR);
    assert_int_equal(desc.color_space, TRF_COLOR_SPACE_SRGB);
    assert_true(!desc.flip_v && desc.channel == 1 && desc.repeat.y == 3 && desc.rotation == 1);
}

static void an_unmarked_texture_is_linear_and_flipped(void **state)
{
    trf_texture_desc desc =
        sampling_of(context_of(state), three_load(*state, TEXTURED(DATA_URL, ",'colorSpace':''")));
    assert_int_equal(desc.color_space, TRF_COLOR_SPACE_LINEAR);
    assert_int_equal(desc.mipmaps, TRF_MIPMAPS_LINEAR);
    assert_true(desc.flip_v);
}

static void raw_images_are_widened_to_rgba(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node red =
        three_load(*state, TEXTURED("{'type':'Uint8Array','width':2,'height':1,'data':[7,8]}", ""));
    assert_pixels(ctx, red, "\7\0\0\xff\x08\0\0\xff", 8);
    trf_texture_desc desc = sampling_of(ctx, red);
    assert_true(!desc.flip_v && desc.mag_filter == TRF_FILTER_NEAREST &&
                desc.mipmaps == TRF_MIPMAPS_NONE);
    trf_node floats = three_load(
        *state, TEXTURED("{'type':'Float32Array','width':1,'height':1,'data':[-1,0.2,9,0.5]}", ""));
    assert_pixels(ctx, floats, (float[]){-1, 0.2F, 9, 0.5F}, 16);
    trf_node halves = three_load(
        *state, TEXTURED("{'type':'Uint16Array','width':1,'height':1,'data':[49152,1,31743]}", ""));
    assert_pixels(ctx, halves, (float[]){-2, 0x1p-24F, 65504, 1}, 16);
}

#define FIVE_FACES DATA_URL "," DATA_URL "," DATA_URL "," DATA_URL "," DATA_URL ","

static void a_scene_keeps_its_cube_and_its_panorama(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = three_load(
        *state,
        "{'images':[{'uuid':'flat','url':" DATA_URL "},{'uuid':'six','url':[" FIVE_FACES
        "{'type':'Uint8Array','width':1,'height':1,'data':[5,6,7,8]}]}],'textures':["
        "{'uuid':'c','image':'six','mapping':302},{'uuid':'p','image':'flat','mapping':303}],"
        "'object':{'type':'Scene','background':'c','environment':'p','environmentIntensity':2,"
        "'backgroundBlurriness':0.5,'environmentRotation':[0,1,0,'XYZ']}}");
    trf_scene_desc scene = trf_scene_desc_default();
    assert_ok(trf_scene_get_desc(ctx, root, &scene));
    assert_true(scene.environment_intensity == 2 && scene.background_blurriness == 0.5F);
    assert_near(scene.environment_rotation.y, 0.4794255, 1e-6);
    assert_memory_equal(trf_image_get_pixels(trf_texture_get_face(ctx, scene.background_map, 0)),
                        "\1\2\3\4", 4);
    assert_memory_equal(trf_image_get_pixels(trf_texture_get_face(ctx, scene.background_map, 5)),
                        "\5\6\7\10", 4);
    trf_texture_desc sampling = trf_texture_desc_default();
    assert_ok(trf_texture_get_desc(ctx, scene.background_map, &sampling));
    assert_true(sampling.mapping == TRF_MAPPING_REFRACTION && !sampling.flip_v);
    assert_ok(trf_texture_get_desc(ctx, scene.environment, &sampling));
    assert_true(sampling.mapping == TRF_MAPPING_REFLECTION && sampling.flip_v);
}

static void an_image_that_cannot_be_had_is_a_warning(void **state)
{
    fixture *fix = *state;
    three_load(fix, TEXTURED("{'type':'Uint8Array','width':2,'height':2,'data':[7,8]}", ""));
    assert_contains(fix->warnings, "2 numbers are no image of 2 x 2 pixels");
    three_load(fix, TEXTURED("['a','b','c','d','e']", ""));
    assert_contains(fix->warnings, "a cube has 6 faces, not 5");
    three_load(
        fix,
        TEXTURED("[" FIVE_FACES "{'type':'Uint8Array','width':2,'height':1,'data':[7,8]}]", ""));
    assert_contains(fix->warnings, "its faces are not equal squares");
    three_load(fix, TEXTURED("{}", ""));
    assert_contains(fix->warnings, "saved without pixels");
    three_load(fix, TEXTURED("'gone.png'", ""));
    assert_contains(fix->warnings, "gone.png");
}

static void an_image_file_is_read_from_beside_the_scene(void **state)
{
    trf_context *ctx = context_of(state);
    trf_image *image;
    assert_ok(trf_image_create(NULL, 1, 1, TRF_PIXEL_RGBA8, "\4\3\2\1", &image));
    assert_ok(trf_image_save(image, "old paint.png", NULL));
    trf_image_destroy(image);
    char *json = three_to_json(TEXTURED("'old paint.png'", ""));
    folder_write("scene.json", json, strlen(json));
    free(json);

    trf_node mesh;
    assert_ok(trf_node_load(ctx, TRF_NO_NODE, "scene.json", NULL, &mesh));
    assert_pixels(ctx, mesh, "\4\3\2\1", 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_material_keeps_its_settings),
        fixture_test(each_kind_that_is_lacking_warns_once),
        fixture_test(blending_and_depth_take_the_constants_of_three_js),
        fixture_test(the_fields_of_r55_are_read),
        fixture_test(a_dashed_lines_scale_shortens_its_pattern),
        fixture_test(a_physical_materials_reflectivity_gives_its_index_of_refraction),
        fixture_test(clipping_planes_are_read),
        fixture_test(uniforms_have_the_types_that_the_source_declares),
        fixture_test(a_scene_keeps_its_cube_and_its_panorama),
        fixture_test(a_texture_keeps_its_sampling),
        fixture_test(an_unmarked_texture_is_linear_and_flipped),
        fixture_test(raw_images_are_widened_to_rgba),
        fixture_test(an_image_that_cannot_be_had_is_a_warning),
        folder_test(an_image_file_is_read_from_beside_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
