/* Materials and textures, which come out as from three.js's GLTFLoader. */
#include "io/gltf_file.h"

#include <math.h>
#include <stdio.h>

#define PAINTED(attributes) ONE_MESH("'material':0,'attributes':{'POSITION':0" attributes "}")
#define ONE_IMAGE           ",'textures':[{'source':0}],'images':[{'bufferView':2}]"

/* Accessor 0 has three components, accessor 1 four, and view 2 is an image. */
static trf_node load(void **state, const char *members)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    GLTF_ADD(&file, F32, float, "VEC4", 3, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1);
    gltf_add_view(&file, tiny_png, sizeof tiny_png, 0);
    return gltf_load(*state, &file, members);
}

static trf_material material_of(const trf_context *ctx, trf_node root, uint32_t index)
{
    return trf_mesh_get_material(ctx, gltf_node(ctx, root, index), 0);
}

static trf_material_desc load_material(void **state, const char *members)
{
    trf_context *ctx = context_of(state);
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    assert_ok(trf_material_get_desc(ctx, material_of(ctx, load(state, members), 0), &desc));
    return desc;
}

static trf_texture_desc sampling_of(void **state, trf_texture texture)
{
    trf_texture_desc desc = trf_texture_desc_default();
    assert_ok(trf_texture_get_desc(context_of(state), texture, &desc));
    return desc;
}

static void the_default_material_is_rough_white_metal_and_flat_without_normals(void **state)
{
    trf_material_desc desc = load_material(state, ONE_MESH(TRIANGLE));
    assert_int_equal(desc.kind, TRF_MATERIAL_STANDARD);
    assert_true(desc.metalness == 1 && desc.roughness == 1 && desc.color.g == 1);
    assert_true(desc.flat_shading && !desc.vertex_colors && desc.side == TRF_SIDE_FRONT);
}

static void factors_are_read(void **state)
{
    trf_material_desc desc = load_material(
        state, PAINTED(",'NORMAL':0,'COLOR_0':1") ONE_IMAGE
        ",'materials':[{'doubleSided':true,'emissiveFactor':[0.5,0.25,1],"
        "'occlusionTexture':{'index':0,'strength':0.75},'pbrMetallicRoughness':{'baseColorFactor':"
        "[0.125,0.25,0.5,0.75],'metallicFactor':0.5,'roughnessFactor':0.25,"
        "'metallicRoughnessTexture':{'index':0}},"
        "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':8}}}]");
    assert_true(desc.color.r == 0.125F && desc.color.g == 0.25F && desc.color.b == 0.5F);
    assert_true(desc.opacity == 0.75F && desc.metalness == 0.5F && desc.roughness == 0.25F);
    assert_true(desc.emissive.r == 0.5F && desc.emissive.g == 0.25F && desc.emissive.b == 1);
    assert_true(desc.emissive_intensity == 8 && desc.ao_map_intensity == 0.75F);
    assert_true(desc.vertex_colors && !desc.flat_shading && desc.side == TRF_SIDE_DOUBLE);
    assert_true(desc.ao_map.id && desc.ao_map.id == desc.roughness_map.id);
    assert_int_equal(desc.metalness_map.id, desc.roughness_map.id);
    assert_int_equal(((fixture *)*state)->warning_count, 0);
}

static void alpha_modes_blend_mask_or_do_neither(void **state)
{
    trf_material_desc desc =
        load_material(state, PAINTED("") ",'materials':[{'alphaMode':'BLEND'}]");
    assert_true(desc.transparent && !desc.depth_write && desc.alpha_test == 0);
    desc = load_material(state, PAINTED("") ",'materials':[{'alphaMode':'MASK'}]");
    assert_true(!desc.transparent && desc.depth_write && desc.alpha_test == 0.5F);
    desc =
        load_material(state, PAINTED("") ",'materials':[{'alphaMode':'MASK','alphaCutoff':0.25}]");
    assert_true(desc.alpha_test == 0.25F);
    desc = load_material(state, PAINTED("") ",'materials':[{'alphaCutoff':0.25}]");
    assert_true(!desc.transparent && desc.alpha_test == 0);
}

static void a_normal_maps_y_is_turned_over_without_tangents(void **state)
{
#define BUMPY ONE_IMAGE ",'materials':[{'normalTexture':{'index':0,'scale':2}}]"
    trf_material_desc desc = load_material(state, PAINTED(",'NORMAL':0") BUMPY);
    assert_true(desc.normal_map.id && desc.normal_scale.x == 2 && desc.normal_scale.y == -2);
    desc = load_material(state, PAINTED(",'NORMAL':0,'TANGENT':1") BUMPY);
    assert_true(desc.normal_scale.x == 2 && desc.normal_scale.y == 2);
}

static void unlit_points_and_lines_have_their_own_kinds(void **state)
{
#define GREEN ",'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0,1,0,1]}"
    trf_material_desc desc =
        load_material(state, PAINTED("") GREEN ",'extensions':{'KHR_materials_unlit':{}}}]");
    assert_true(desc.kind == TRF_MATERIAL_BASIC && desc.color.r == 0);
    desc = load_material(state, ONE_MESH(TRIANGLE ",'material':0,'mode':0") GREEN "}]");
    assert_true(desc.kind == TRF_MATERIAL_POINTS && desc.color.r == 0 && !desc.size_attenuation);
    desc = load_material(state, ONE_MESH(TRIANGLE ",'material':0,'mode':3") GREEN "}]");
    assert_true(desc.kind == TRF_MATERIAL_LINE && desc.color.r == 0);
}

static void primitives_share_a_material_unless_they_need_it_to_differ(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root =
        load(state, "'materials':[{'name':'paint'}],'meshes':["
                    "{'primitives':[{'material':0,'attributes':{'POSITION':0}}]},"
                    "{'primitives':[{'material':0,'attributes':{'POSITION':0,'TANGENT':1}}]},"
                    "{'primitives':[{'material':0,'attributes':{'POSITION':0,'COLOR_0':1}}]}],"
                    "'nodes':[{'mesh':0},{'mesh':1},{'mesh':2}]");
    assert_int_equal(material_of(ctx, root, 0).id, material_of(ctx, root, 1).id);
    assert_int_not_equal(material_of(ctx, root, 0).id, material_of(ctx, root, 2).id);
    assert_string_equal(trf_material_get_name(ctx, material_of(ctx, root, 2)), "paint");
}

static void samplers_are_read_and_default_to_repeating_with_mipmaps(void **state)
{
    static const struct {
        int code;
        trf_filter filter;
        trf_mipmaps mipmaps;
    } filters[] = {{9728, TRF_FILTER_NEAREST, TRF_MIPMAPS_NONE},
                   {9729, TRF_FILTER_LINEAR, TRF_MIPMAPS_NONE},
                   {9984, TRF_FILTER_NEAREST, TRF_MIPMAPS_NEAREST},
                   {9985, TRF_FILTER_LINEAR, TRF_MIPMAPS_NEAREST},
                   {9986, TRF_FILTER_NEAREST, TRF_MIPMAPS_LINEAR},
                   {9987, TRF_FILTER_LINEAR, TRF_MIPMAPS_LINEAR}};
#define GLOWING PAINTED("") ",'materials':[{'emissiveTexture':{'index':0}}]"
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        char members[512];
        snprintf(members, sizeof members,
                 GLOWING
                 ",'textures':[{'source':0,'sampler':0}],'images':[{'bufferView':2}],"
                 "'samplers':[{'minFilter':%d,'magFilter':9728,'wrapS':33071,'wrapT':33648}]",
                 filters[i].code);
        trf_texture_desc desc = sampling_of(state, load_material(state, members).emissive_map);
        assert_true(desc.min_filter == filters[i].filter && desc.mipmaps == filters[i].mipmaps);
        assert_int_equal(desc.mag_filter, TRF_FILTER_NEAREST);
        assert_true(desc.wrap_u == TRF_WRAP_CLAMP && desc.wrap_v == TRF_WRAP_MIRROR);
    }
    trf_texture_desc desc =
        sampling_of(state, load_material(state, GLOWING ONE_IMAGE).emissive_map);
    assert_true(desc.wrap_u == TRF_WRAP_REPEAT && desc.wrap_v == TRF_WRAP_REPEAT);
    assert_true(desc.mipmaps == TRF_MIPMAPS_LINEAR && !desc.flip_v);
}

static void a_transform_scales_then_turns_then_moves_and_shares_the_image(void **state)
{
    trf_context *ctx = context_of(state);
    trf_material_desc material = load_material(
        state, PAINTED("") ONE_IMAGE
        ",'materials':[{'emissiveTexture':{'index':0,'texCoord':2},'occlusionTexture':{'index':0,"
        "'texCoord':2,'extensions':{'KHR_texture_transform':{'offset':[5,7],'scale':[2,3],"
        "'rotation':1.5707963,'texCoord':1}}}}]");
    trf_texture_desc desc = sampling_of(state, material.ao_map);
    assert_true(desc.use_matrix && desc.channel == 1);
    assert_floats_near(desc.matrix.m, ((float[]){0, -2, 0, 3, 0, 0, 5, 7, 1}), 9, 1e-6);
    desc = sampling_of(state, material.emissive_map);
    assert_true(!desc.use_matrix && desc.channel == 2 && desc.repeat.x == 1);

    const void *pixels = trf_image_get_pixels(trf_texture_get_image(ctx, material.ao_map));
    assert_non_null(pixels);
    assert_memory_equal(pixels, ((uint8_t[]){255, 0, 0, 255, 0, 0, 255, 255}), 8);
    assert_ptr_equal(pixels,
                     trf_image_get_pixels(trf_texture_get_image(ctx, material.emissive_map)));
}

static void only_used_images_are_read_and_a_bad_one_is_a_warning(void **state)
{
    fixture *fix = *state;
    trf_material_desc desc = load_material(
        state,
        PAINTED("") ",'materials':[{'emissiveTexture':{'index':0},'normalTexture':{'index':1}}],"
                    "'textures':[{'source':0},{'source':1},{'source':2}],"
                    "'images':[{'bufferView':0},{'uri':'" TINY_PNG_URI "'},{'uri':'no.png'}]");
    assert_null(trf_texture_get_image(fix->ctx, desc.emissive_map));
    assert_int_equal(trf_image_get_width(trf_texture_get_image(fix->ctx, desc.normal_map)), 2);
    assert_int_equal(fix->warning_count, 1);
    assert_contains(fix->warnings, "images[0]");
}

static void a_fallback_image_is_preferred_to_an_extensions(void **state)
{
    trf_material_desc desc = load_material(
        state, GLOWING ",'extensionsRequired':['KHR_texture_basisu'],'images':[{'uri':'a.ktx2'},"
                       "{'bufferView':2}],'textures':[{'source':1,'extensions':"
                       "{'KHR_texture_basisu':{'source':0}}}]");
    assert_non_null(trf_texture_get_image(context_of(state), desc.emissive_map));
}

static void other_material_extensions_give_one_warning_even_if_required(void **state)
{
    fixture *fix = *state;
    load(state,
         ONE_MESH(TRIANGLE) ",'extensionsRequired':['EXT_materials_bump'],'extensionsUsed':"
                            "['EXT_materials_bump','KHR_materials_iridescence','ACME_notes']");
    assert_string_equal(fix->warnings, "(memory): materials are drawn without "
                                       "EXT_materials_bump, KHR_materials_iridescence\n");
}

static void each_physical_extension_is_read_with_the_defaults_of_its_specification(void **state)
{
    trf_material_desc desc = load_material(
        state, PAINTED("") ONE_IMAGE
        ",'extensionsRequired':['KHR_materials_volume'],'materials':[{'extensions':{"
        "'KHR_materials_clearcoat':{'clearcoatFactor':0.5,'clearcoatNormalTexture':{'index':0,'"
        "scale':2}},"
        "'KHR_materials_sheen':{'sheenColorFactor':[1,0.5,0]},'KHR_materials_ior':{'ior':1.25},"
        "'KHR_materials_specular':{'specularFactor':0.75,'specularColorTexture':{'index':0}},"
        "'KHR_materials_transmission':{'transmissionFactor':0.25},"
        "'KHR_materials_volume':{'thicknessFactor':3,'attenuationDistance':4}}}]");
    assert_int_equal(desc.kind, TRF_MATERIAL_PHYSICAL);
    assert_true(desc.clearcoat == 0.5F && desc.clearcoat_normal_map.id);
    assert_true(trf_vec2_equals(desc.clearcoat_normal_scale, (trf_vec2){2, -2}));
    assert_true(desc.sheen == 1 && desc.sheen_color.g == 0.5F && desc.sheen_roughness == 0);
    assert_true(desc.ior == 1.25F && desc.specular_intensity == 0.75F &&
                desc.specular_color.b == 1);
    assert_true(desc.specular_color_map.id && !desc.specular_intensity_map.id);
    assert_true(desc.transmission == 0.25F && desc.thickness == 3 &&
                desc.attenuation_distance == 4);
    assert_int_equal(((fixture *)*state)->warning_count, 0);
}

static void meshes_cast_and_receive_shadows(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = gltf_node(ctx, load(state, ONE_MESH(TRIANGLE)), 0);
    assert_true(trf_mesh_casts_shadow(ctx, mesh) && trf_mesh_receives_shadow(ctx, mesh));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(the_default_material_is_rough_white_metal_and_flat_without_normals),
        fixture_test(factors_are_read),
        fixture_test(alpha_modes_blend_mask_or_do_neither),
        fixture_test(a_normal_maps_y_is_turned_over_without_tangents),
        fixture_test(unlit_points_and_lines_have_their_own_kinds),
        fixture_test(primitives_share_a_material_unless_they_need_it_to_differ),
        fixture_test(samplers_are_read_and_default_to_repeating_with_mipmaps),
        fixture_test(a_transform_scales_then_turns_then_moves_and_shares_the_image),
        fixture_test(only_used_images_are_read_and_a_bad_one_is_a_warning),
        fixture_test(a_fallback_image_is_preferred_to_an_extensions),
        fixture_test(other_material_extensions_give_one_warning_even_if_required),
        fixture_test(each_physical_extension_is_read_with_the_defaults_of_its_specification),
        fixture_test(meshes_cast_and_receive_shadows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
