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

static void assert_pixels(trf_context *ctx, trf_node mesh, const char *expected, size_t size)
{
    const trf_image *image = trf_texture_get_image(ctx, material_of(ctx, mesh, 0).map);
    assert_int_equal(trf_image_get_width(image) * trf_image_get_height(image) * 4, size);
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

static void each_kind_that_is_lacking_warns_once(void **state)
{
    fixture *fix = *state;
    trf_node mesh = three_load(
        fix, MESH("'materials':[{'uuid':'a','type':'MeshPhysicalMaterial','roughness':0.25},"
                  "{'uuid':'b','type':'MeshPhysicalMaterial'},{'uuid':'c','type':'ShaderMaterial'},"
                  "{'uuid':'unused','type':'MeshToonMaterial'}]",
                  "['a','b','c','a']"));
    assert_true(trf_mesh_uses_groups(fix->ctx, mesh));
    assert_int_equal(material_of(fix->ctx, mesh, 0).kind, TRF_MATERIAL_STANDARD);
    assert_near(material_of(fix->ctx, mesh, 0).roughness, 0.25, 0);
    assert_int_equal(material_of(fix->ctx, mesh, 2).kind, TRF_MATERIAL_BASIC);
    assert_int_equal(trf_mesh_get_material(fix->ctx, mesh, 0).id,
                     trf_mesh_get_material(fix->ctx, mesh, 3).id);
    assert_contains(fix->warnings,
                    "MeshPhysicalMaterial is not supported, and is drawn as MeshStandardMaterial");
    assert_int_equal(fix->warning_count, 2);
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
    assert_pixels(ctx, floats, "\0\x33\xff\x80", 4);
}

static void an_image_that_cannot_be_had_is_a_warning(void **state)
{
    fixture *fix = *state;
    three_load(fix, TEXTURED("{'type':'Uint8Array','width':2,'height':2,'data':[7,8]}", ""));
    assert_contains(fix->warnings, "2 numbers are no image of 2 x 2 pixels");
    three_load(fix, TEXTURED("['a','b','c','d','e','f']", ""));
    assert_contains(fix->warnings, "cube textures are not supported");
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
        fixture_test(a_texture_keeps_its_sampling),
        fixture_test(an_unmarked_texture_is_linear_and_flipped),
        fixture_test(raw_images_are_widened_to_rgba),
        fixture_test(an_image_that_cannot_be_had_is_a_warning),
        folder_test(an_image_file_is_read_from_beside_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
