#include "render/wall.h"

trf_node wall_add(canvas *sheet, trf_material_desc desc)
{
    return canvas_add(sheet, canvas_square(sheet, 2), canvas_material(sheet, desc),
                      trf_vec3_make(0, 0, 0));
}

trf_node wall_add_shaded(canvas *sheet, trf_material_kind kind, const char *vertex,
                         const char *fragment)
{
    trf_node mesh = wall_add(sheet, trf_material_desc_default(kind));
    assert_ok(trf_material_set_name(sheet->ctx, wall_material(sheet, mesh), "mine"));
    assert_ok(trf_material_set_shader(sheet->ctx, wall_material(sheet, mesh), vertex, fragment));
    return mesh;
}

trf_material wall_material(const canvas *sheet, trf_node mesh)
{
    return trf_mesh_get_material(sheet->ctx, mesh, 0);
}

rgba wall_show(canvas *sheet, trf_node mesh, trf_material_desc desc)
{
    assert_ok(trf_material_set_desc(sheet->ctx, wall_material(sheet, mesh), &desc));
    return wall_middle(sheet);
}

rgba wall_middle(canvas *sheet)
{
    canvas_draw(sheet);
    assert_string_equal(sheet->fix->warnings, "");
    return canvas_at(sheet, 0, 0);
}

trf_node wall_light(canvas *sheet, trf_light_kind kind, float brightness, trf_vec3 position)
{
    trf_light_desc desc = trf_light_desc_default(kind);
    desc.intensity = brightness * TRF_PI;
    return canvas_light(sheet, desc, position);
}

static trf_image *float_image(const canvas *sheet, const float texel[4])
{
    trf_image *image;
    assert_ok(trf_image_create(&sheet->fix->allocator, 1, 1, TRF_PIXEL_RGBA32F, texel, &image));
    return image;
}

trf_texture wall_texel(canvas *sheet, float red, float green, float blue, float alpha)
{
    trf_image *image = float_image(sheet, (float[]){red, green, blue, alpha});
    trf_texture texture;
    assert_ok(trf_texture_create(sheet->ctx, image, NULL, &texture));
    trf_image_destroy(image);
    return texture;
}

trf_texture wall_quarters(canvas *sheet)
{
    static const rgba texels[] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}};
    trf_texture_desc crisp = trf_texture_desc_default();
    crisp.mag_filter = TRF_FILTER_NEAREST;
    return canvas_texture(sheet, 2, 2, texels, &crisp);
}

trf_texture wall_cube(canvas *sheet)
{
    trf_image *faces[6];
    for (int i = 0; i < 6; i++) {
        float grey = (float)(i + 1) / 10;
        faces[i] = float_image(sheet, (float[]){grey, grey, grey, 1});
    }
    // Smooth filtering would mix neighbouring faces, which are one texel each.
    trf_texture_desc crisp = trf_texture_desc_default();
    crisp.mag_filter = crisp.min_filter = TRF_FILTER_NEAREST;
    trf_texture cube;
    assert_ok(trf_texture_create_cube(sheet->ctx, (const trf_image *const *)faces, &crisp, &cube));
    for (int i = 0; i < 6; i++) {
        trf_image_destroy(faces[i]);
    }
    return cube;
}

trf_node wall_bind_to_joint(canvas *sheet, trf_node mesh)
{
    trf_context *ctx = sheet->ctx;
    trf_geometry geometry = trf_mesh_get_geometry(ctx, mesh);
    assert_ok(trf_geometry_set_attribute(ctx, geometry, TRF_ATTRIBUTE_SKIN_INDEX, 4, NULL));
    assert_ok(trf_geometry_set_attribute(ctx, geometry, TRF_ATTRIBUTE_SKIN_WEIGHT, 4, NULL));
    for (uint32_t i = 0; i < trf_geometry_get_vertex_count(ctx, geometry); i++) {
        assert_ok(trf_geometry_update_attribute(ctx, geometry, TRF_ATTRIBUTE_SKIN_WEIGHT, i, 1,
                                                (float[]){1, 0, 0, 0}));
    }
    trf_node joint;
    trf_skin skin;
    assert_ok(trf_node_create(ctx, sheet->scene, &joint));
    assert_ok(trf_skin_create(ctx, 1, &joint, NULL, &skin));
    assert_ok(trf_mesh_set_skin(ctx, mesh, skin, TRF_BIND_ATTACHED, NULL));
    return joint;
}
