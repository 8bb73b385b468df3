#include "scene/props.h"

void check_matrix_near(trf_mat4 actual, trf_mat4 expected, double tolerance, const char *file,
                       int line)
{
    check_floats_near(actual.m, expected.m, 16, tolerance, file, line);
}

trf_quat turn_about(trf_vec3 axis, float degrees)
{
    return trf_quat_from_axis_angle(trf_vec3_normalize(axis), degrees * TRF_PI / 180);
}

trf_vec3 random_vector(rng *random, float low, float high)
{
    trf_vec3 vector;
    vector.x = rng_between(random, low, high);
    vector.y = rng_between(random, low, high);
    vector.z = rng_between(random, low, high);
    return vector;
}

trf_quat random_rotation(rng *random)
{
    trf_vec3 axis = random_vector(random, -1, 1);
    return turn_about(axis, rng_between(random, 0, 360));
}

trf_node add_group(trf_context *ctx, trf_node parent, const char *name)
{
    trf_node node;
    assert_ok(trf_node_create(ctx, parent, &node));
    assert_ok(trf_node_set_name(ctx, node, name));
    return node;
}

trf_node add_camera(trf_context *ctx, trf_node parent, const trf_camera_desc *desc)
{
    trf_node camera;
    assert_ok(trf_camera_create(ctx, parent, desc, &camera));
    return camera;
}

trf_node add_vertices(trf_context *ctx, trf_node parent, uint32_t count, const trf_vec3 *positions)
{
    trf_geometry_desc desc = trf_geometry_desc_default();
    desc.vertex_count = count;
    desc.positions = (const float *)positions;
    trf_geometry geometry;
    trf_node mesh;
    assert_ok(trf_geometry_create(ctx, &desc, &geometry));
    assert_ok(trf_mesh_create(ctx, parent, geometry, TRF_NO_MATERIAL, &mesh));
    trf_geometry_release(ctx, geometry);
    return mesh;
}

trf_node add_triangle(trf_context *ctx, trf_node parent)
{
    trf_node mesh = add_vertices(ctx, parent, 3, (trf_vec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    assert_ok(trf_geometry_compute_normals(ctx, trf_mesh_get_geometry(ctx, mesh)));
    return mesh;
}

trf_texture create_texture(trf_context *ctx, uint8_t red)
{
    trf_image *image;
    trf_texture texture;
    assert_ok(trf_image_create(NULL, 1, 1, TRF_PIXEL_RGBA8, (uint8_t[]){red, 0, 0, 255}, &image));
    assert_ok(trf_texture_create(ctx, image, NULL, &texture));
    trf_image_destroy(image);
    return texture;
}

trf_material create_material(trf_context *ctx, trf_texture map)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_PHONG);
    desc.map = map;
    trf_material material;
    assert_ok(trf_material_create(ctx, &desc, &material));
    return material;
}

trf_node add_rig(trf_context *ctx, trf_node parent)
{
    static const float indices[] = {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0};
    static const float weights[] = {1, 0, 0, 0, 0.5F, 0.5F, 0, 0, 1, 0, 0, 0};
    trf_node rig = add_group(ctx, parent, "rig");
    trf_node leg = add_vertices(ctx, rig, 3, (trf_vec3[]){{0, 0, 0}, {0, 1, 0}, {0, 2, 0}});
    trf_node hip = add_group(ctx, rig, "hip");
    trf_node knee = add_group(ctx, hip, "knee");
    assert_ok(trf_node_set_name(ctx, leg, "leg"));
    assert_ok(trf_node_set_position(ctx, knee, XYZ(0, 1, 0)));

    trf_geometry geometry = trf_mesh_get_geometry(ctx, leg);
    assert_ok(trf_geometry_set_attribute(ctx, geometry, TRF_ATTRIBUTE_SKIN_INDEX, 4, indices));
    assert_ok(trf_geometry_set_attribute(ctx, geometry, TRF_ATTRIBUTE_SKIN_WEIGHT, 4, weights));
    trf_skin skin;
    assert_ok(trf_skin_create(ctx, 2, (trf_node[]){hip, knee}, NULL, &skin));
    assert_ok(trf_mesh_set_skin(ctx, leg, skin, TRF_BIND_ATTACHED, NULL));
    trf_skin_release(ctx, skin);
    assert_true(trf_skin_is_valid(ctx, skin)); // the mesh keeps it
    return rig;
}

static void dress_leg(trf_context *ctx, trf_node leg, trf_material material)
{
    trf_morph_target_desc target = trf_morph_target_desc_default();
    target.positions = (const float[]){0, 0, 1, 0, 0, 2, 0, 0, 3};
    assert_ok(trf_geometry_add_morph_target(ctx, trf_mesh_get_geometry(ctx, leg), &target));
    assert_ok(trf_mesh_set_morph_weights(ctx, leg, 0, 1, (float[]){0.25F}));
    assert_ok(trf_mesh_set_material(ctx, leg, material));
    assert_ok(trf_mesh_set_property(ctx, leg, 0, TRF_PROPERTY_OPACITY, (float[]){0.5F}));
    assert_ok(trf_mesh_set_render_order(ctx, leg, 3));
    assert_ok(trf_mesh_set_frustum_culled(ctx, leg, false));
}

static void add_crowd(trf_context *ctx, trf_node parent, trf_material material)
{
    trf_node crowd = add_triangle(ctx, parent);
    trf_mat4 matrix = trf_mat4_from_translation(XYZ(4, 5, 6));
    assert_ok(trf_node_set_name(ctx, crowd, "crowd"));
    assert_ok(trf_geometry_set_groups(ctx, trf_mesh_get_geometry(ctx, crowd), 1,
                                      &(trf_group){0, TRF_ALL, 1}));
    assert_ok(trf_mesh_set_materials(ctx, crowd, 2, (trf_material[]){{0}, material}));
    assert_ok(trf_mesh_set_topology(ctx, crowd, TRF_TOPOLOGY_LINE_LOOP));
    assert_ok(trf_mesh_set_instance_count(ctx, crowd, 2));
    assert_ok(trf_mesh_set_instance_matrices(ctx, crowd, 1, 1, &matrix));
    assert_ok(trf_mesh_set_instance_colors(ctx, crowd, 1, 1, &(trf_color){1, 0, 0.5F}));
}

static void add_manual(trf_context *ctx, trf_node parent)
{
    trf_node manual = add_group(ctx, parent, "manual");
    trf_mat4 sheared = trf_mat4_from_basis(XYZ(1, 0, 0), XYZ(1, 1, 0), XYZ(0, 0, 1));
    assert_ok(trf_node_set_auto_update(ctx, manual, false));
    assert_ok(trf_node_set_matrix(ctx, manual, sheared));
    assert_ok(trf_node_set_position(ctx, manual, XYZ(7, 8, 9)));
    assert_ok(trf_node_set_euler(ctx, manual, trf_euler_make(7, -8, 9, TRF_EULER_ZXY)));
    assert_ok(trf_node_set_up(ctx, manual, XYZ(0, 0, 2)));
    assert_ok(trf_node_set_visible(ctx, manual, false));
    assert_ok(trf_node_set_layers(ctx, manual, 6));
    assert_ok(trf_node_set_source_index(ctx, manual, 11));
    assert_ok(trf_node_set_user_data(ctx, manual, ctx));
}

trf_node add_model(trf_context *ctx, trf_node parent)
{
    trf_node model = add_rig(ctx, parent);
    trf_texture texture = create_texture(ctx, 200);
    trf_material material = create_material(ctx, texture);
    assert_ok(trf_material_set_name(ctx, material, "skin"));
    dress_leg(ctx, trf_node_find(ctx, model, "leg"), material);
    add_crowd(ctx, model, material);
    trf_material_release(ctx, material);
    trf_texture_release(ctx, texture);

    trf_light_desc light = trf_light_desc_default(TRF_LIGHT_SPOT);
    light.target = trf_node_find(ctx, model, "knee");
    light.intensity = 40;
    trf_node lamp;
    assert_ok(trf_light_create(ctx, model, &light, &lamp));
    assert_ok(trf_node_set_name(ctx, lamp, "lamp"));
    trf_camera_desc lens = trf_camera_desc_default();
    lens.aspect = 2;
    assert_ok(trf_node_set_name(ctx, add_camera(ctx, model, &lens), "eye"));
    add_manual(ctx, model);
    return model;
}

static trf_result add_corners(const trf_surface *surface, void *user)
{
    drawing *drawn = user;
    drawn->surfaces++;
    assert_true(drawn->count + surface->index_count <= COUNT_OF(drawn->positions));
    for (uint64_t i = 0; i < surface->index_count; i++, drawn->count++) {
        uint32_t vertex = surface->indices[i];
        assert_true(vertex < surface->vertex_count);
        drawn->positions[drawn->count] = surface->positions[vertex];
        drawn->normals[drawn->count] = surface->normals ? surface->normals[vertex] : XYZ(0, 0, 0);
    }
    return TRF_OK;
}

drawing draw(trf_context *ctx, trf_node root)
{
    drawing drawn = {0};
    assert_ok(trf_node_visit_surfaces(ctx, root, add_corners, &drawn));
    return drawn;
}
