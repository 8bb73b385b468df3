#include "app/props.h"

trf_node add_box(trf_context *ctx, trf_node parent, trf_vec3 size, trf_vec3 position)
{
    trf_material_desc matte = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    trf_geometry geometry;
    trf_material material;
    trf_node mesh;
    assert_ok(trf_geometry_create_box(ctx, NULL, &geometry));
    assert_ok(trf_material_create(ctx, &matte, &material));
    assert_ok(trf_mesh_create(ctx, parent, geometry, material, &mesh));
    assert_ok(trf_node_set_scale(ctx, mesh, size));
    assert_ok(trf_node_set_position(ctx, mesh, position));
    return mesh;
}

trf_node add_cube(trf_context *ctx, trf_node parent)
{
    return add_box(ctx, parent, trf_vec3_make(2, 2, 2), trf_vec3_make(0, 0, 0));
}

trf_node add_scene(trf_context *ctx, const trf_scene_desc *desc)
{
    trf_node scene;
    assert_ok(trf_scene_create(ctx, desc, &scene));
    return scene;
}

trf_node add_camera(trf_context *ctx, trf_node parent, trf_vec3 position)
{
    trf_node camera;
    assert_ok(trf_camera_create(ctx, parent, NULL, &camera));
    assert_ok(trf_node_set_position(ctx, camera, position));
    return camera;
}

trf_shot_desc small_shot(void)
{
    trf_shot_desc desc = trf_shot_desc_default();
    desc.width = desc.height = 32;
    return desc;
}
