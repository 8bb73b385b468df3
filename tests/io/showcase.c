#include "io/showcase.h"

#include <trefoil/curve.h>

#include <math.h>
#include <stdlib.h>

trf_node showcase_add_mesh(trf_context *ctx, trf_node parent, const char *name,
                           trf_geometry geometry, const trf_material_desc *desc)
{
    trf_material material = {0};
    trf_node mesh;
    assert_ok(desc ? trf_material_create(ctx, desc, &material) : TRF_OK);
    assert_ok(trf_mesh_create(ctx, parent, geometry, material, &mesh));
    assert_ok(trf_node_set_name(ctx, mesh, name));
    return mesh;
}

static trf_image *create_image(uint8_t first)
{
    uint8_t pixels[16];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)(first + 16 * i);
    }
    trf_image *image;
    assert_ok(trf_image_create(NULL, 2, 2, TRF_PIXEL_RGBA8, pixels, &image));
    return image;
}

trf_texture showcase_texture(trf_context *ctx, uint8_t first, const trf_texture_desc *desc)
{
    trf_image *image = create_image(first);
    trf_texture texture;
    assert_ok(trf_texture_create(ctx, image, desc, &texture));
    trf_image_destroy(image);
    return texture;
}

trf_node save_and_load(trf_context *ctx, trf_node root, const char *path)
{
    trf_node loaded = TRF_NO_NODE;
    if (trf_node_save(ctx, root, path) || trf_node_load(ctx, TRF_NO_NODE, path, NULL, &loaded)) {
        fail_msg("%s", trf_context_get_error(ctx)->message);
    }
    return loaded;
}

static trf_node add_scene(trf_context *ctx)
{
    trf_scene_desc desc = trf_scene_desc_default();
    trf_image *face = create_image(3);
    const trf_image *faces[] = {face, face, face, face, face, face};
    assert_ok(trf_texture_create_cube(ctx, faces, NULL, &desc.background_map));
    trf_image_destroy(face);
    const float light[] = {4.5F, 2, 1, 1, 0.1F, 0.2F, 0.3F, 1};
    assert_ok(trf_image_create(NULL, 2, 1, TRF_PIXEL_RGBA32F, light, &face));
    assert_ok(trf_texture_create(ctx, face, NULL, &desc.environment));
    trf_image_destroy(face);
    desc.background = desc.fog_color = (trf_color){0.123F, 0.2F, 0.31F};
    desc.background_alpha = desc.background_blurriness = desc.environment_intensity = 0.5F;
    desc.environment_rotation = (trf_quat){0, 0.6F, 0, 0.8F};
    desc.fog = TRF_FOG_EXPONENTIAL;
    desc.tone_mapping = TRF_TONE_MAPPING_AGX;
    desc.exposure = 1.3F;
    desc.transparent_layers = 2;
    trf_node scene;
    assert_ok(trf_scene_create(ctx, &desc, &scene));
    assert_ok(trf_node_set_extras(ctx, scene, "{\"level\":[1,null,\"two\"]}"));
    return scene;
}

static void add_optics(trf_context *ctx, trf_node scene)
{
    trf_camera_desc lens = trf_camera_desc_default();
    lens.fov = 0.9F;
    lens.far_plane = INFINITY;
    lens.shift = (trf_vec2){0.1F, -0.05F};
    trf_node node;
    assert_ok(trf_camera_create(ctx, scene, &lens, &node));
    assert_ok(trf_node_set_position(ctx, node, (trf_vec3){0, 1, 14}));
    lens = trf_camera_desc_default();
    lens.projection = TRF_PROJECTION_ORTHOGRAPHIC;
    lens.zoom = 0.3F;
    assert_ok(trf_camera_create(ctx, scene, &lens, &node));
    for (trf_light_kind kind = 0; kind <= TRF_LIGHT_SPOT; kind++) {
        trf_light_desc desc = trf_light_desc_default(kind);
        desc.color = (trf_color){0.3F, 0.35F, 0.4F};
        desc.reflected = kind == TRF_LIGHT_AMBIENT;
        desc.cast_shadow = kind >= TRF_LIGHT_DIRECTIONAL;
        desc.shadow_map_size = 64;
        desc.shadow_distance = 30;
        desc.shadow_box_max = (trf_vec2){3, 4};
        desc.aim = kind == TRF_LIGHT_SPOT ? TRF_AIM_FORWARD : TRF_AIM_TARGET;
        desc.target = kind == TRF_LIGHT_DIRECTIONAL ? node : TRF_NO_NODE;
        assert_ok(trf_light_create(ctx, scene, &desc, &node));
        assert_ok(trf_node_set_position(ctx, node, (trf_vec3){0, (float)kind, 2 * (float)kind}));
    }
}

static void add_shaders(trf_context *ctx, trf_material material, trf_material_kind kind)
{
    if (kind == TRF_MATERIAL_SHADER) {
        assert_ok(trf_material_set_shader(
            ctx, material, NULL,
            "uniform vec3 tint;\nvoid main() { gl_FragColor = vec4(tint, 1); }"));
    } else if (kind == TRF_MATERIAL_TOON) {
        assert_ok(trf_material_set_shader(ctx, material, "// a \"hook\"\n", NULL));
    } else {
        return;
    }
    const int32_t counts[] = {-3, 16777217, 5, 6};
    const trf_texture pictures[] = {showcase_texture(ctx, 9, NULL), {0}};
    assert_ok(trf_material_set_uniform_vec3(ctx, material, "tint", (trf_vec3){0.9F, 0.1F, 0.4F}));
    assert_ok(trf_material_set_uniform(ctx, material, "a[1].n", TRF_UNIFORM_IVEC2, 2, counts));
    assert_ok(trf_material_set_uniform(ctx, material, "maps", TRF_UNIFORM_TEXTURE, 2, pictures));
}

static void add_materials(trf_context *ctx, trf_node scene, trf_geometry box)
{
    trf_texture_desc sampling = trf_texture_desc_default();
    sampling.wrap_u = TRF_WRAP_MIRROR;
    sampling.mag_filter = TRF_FILTER_NEAREST;
    sampling.use_matrix = true;
    sampling.matrix.m[6] = 0.25F;
    trf_texture map = showcase_texture(ctx, 15, &sampling);
    assert_ok(trf_texture_set_extras(ctx, map, "{\"licence\":\"CC0\"}"));
    for (trf_material_kind kind = 0; kind < TRF_MATERIAL_RAW_SHADER; kind++) {
        trf_material_desc desc = trf_material_desc_default(kind);
        desc.color = (trf_color){0.07F * (float)kind, 0.5F, 0.2F};
        desc.map = kind <= TRF_MATERIAL_PHONG ? map : desc.map;
        desc.use_ambient = desc.wrap_around = kind == TRF_MATERIAL_PHONG;
        desc.gap_size = kind == TRF_MATERIAL_LINE ? 0.3F : 0;
        desc.ior = 1.33F;
        trf_node mesh = showcase_add_mesh(ctx, scene, "", box, &desc);
        assert_ok(trf_node_set_position(ctx, mesh, (trf_vec3){(float)kind - 6, 4, 0}));
        assert_ok(trf_node_set_euler(ctx, mesh, trf_euler_make(0.3F, 7, 0, TRF_EULER_ZYX)));
        if (kind == TRF_MATERIAL_LINE || kind == TRF_MATERIAL_POINTS) {
            assert_ok(trf_mesh_set_topology(ctx, mesh,
                                            kind == TRF_MATERIAL_LINE ? TRF_TOPOLOGY_LINE_LOOP
                                                                      : TRF_TOPOLOGY_POINTS));
        }
        trf_material material = trf_mesh_get_material(ctx, mesh, 0);
        add_shaders(ctx, material, kind);
        if (kind == TRF_MATERIAL_SPRITE) {
            assert_ok(trf_node_destroy(ctx, mesh));
            assert_ok(trf_sprite_create(ctx, scene, material, &mesh));
            assert_ok(trf_sprite_set_center(ctx, mesh, (trf_vec2){0.5F, -3.5F}));
        } else if (kind == TRF_MATERIAL_LAMBERT) {
            assert_ok(trf_material_set_name(ctx, material, AWKWARD_NAME));
            assert_ok(trf_material_set_extras(ctx, material, "{\"sound\":\"wood\"}"));
            assert_ok(
                trf_material_set_clipping_planes(ctx, material, 1, &(trf_plane){{0, 1, 0}, 2}));
        }
    }
}

static void add_generated(trf_context *ctx, trf_node scene, trf_geometry box)
{
    trf_geometry made[7];
    const trf_vec3 points[] = {{0, 0, 0}, {0.5F, 0.5F, 0}, {0, 1, 0.5F}};
    trf_tube_desc tube = trf_tube_desc_default();
    tube.tubular_segments = tube.radial_segments = 4;
    tube.radius = 0.1F;
    assert_ok(trf_curve_create_catmull_rom(ctx, 3, points, false, &tube.path));
    assert_ok(trf_geometry_create_tube(ctx, &tube, &made[0]));
    tube.capped = true;
    tube.scale_count = 2;
    tube.scales = (const float[]){1, 2};
    assert_ok(trf_curve_create_polyline(ctx, 3, points, false, &tube.path));
    assert_ok(trf_geometry_create_tube(ctx, &tube, &made[1]));

    trf_path pen;
    trf_curve outline;
    trf_shape shape;
    assert_ok(trf_path_create(ctx, &pen));
    assert_ok(trf_path_quadratic_curve_to(ctx, pen, 0.5F, -0.3F, 1, 0));
    assert_ok(trf_path_arc(ctx, pen, 0.5F, 0.5F, 0.5F, 0, 3, false));
    assert_ok(trf_curve_create_from_path(ctx, pen, &outline));
    assert_ok(trf_shape_create(ctx, outline, 0, NULL, &shape));
    trf_extrude_desc extrude = trf_extrude_desc_default();
    extrude.shape_count = 1;
    extrude.shapes = &shape;
    assert_ok(trf_geometry_create_extrude(ctx, &extrude, &made[2]));
    assert_ok(trf_shape_create_polygon(ctx, 3, (const trf_vec2[]){{0, 0}, {1, 0}, {0, 1}}, &shape));
    trf_shape_desc flat = trf_shape_desc_default();
    flat.shape_count = 1;
    flat.shapes = &shape;
    assert_ok(trf_geometry_create_shape(ctx, &flat, &made[3]));
    trf_edges_desc edges = trf_edges_desc_default();
    edges.geometry = box;
    assert_ok(trf_geometry_create_edges(ctx, &edges, &made[4]));
    assert_ok(trf_geometry_create_lathe(ctx, NULL, &made[5]));
    assert_ok(trf_geometry_create_capsule(ctx, NULL, &made[6]));
    assert_ok(trf_geometry_set_draw_range(ctx, made[5], (trf_range){6, TRF_ALL}));
    for (size_t i = 0; i < COUNT_OF(made); i++) {
        trf_material_desc desc = trf_material_desc_default(i == 4 ? TRF_MATERIAL_LINE : 0);
        trf_node mesh = showcase_add_mesh(ctx, scene, "", made[i], &desc);
        assert_ok(trf_node_set_position(ctx, mesh, (trf_vec3){2 * (float)i - 6, 1, 0}));
        assert_ok(trf_mesh_set_topology(ctx, mesh, i == 4 ? TRF_TOPOLOGY_LINES : 0));
    }
}

static void add_crowd(trf_context *ctx, trf_node scene, trf_geometry box)
{
    trf_node lod;
    assert_ok(trf_node_create(ctx, scene, &lod));
    trf_mat4 sheared = trf_mat4_from_translation((trf_vec3){-4, -2, 0});
    sheared.m[4] = 0.4F;
    assert_ok(trf_node_set_matrix(ctx, lod, sheared));
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    trf_node near = showcase_add_mesh(ctx, lod, AWKWARD_NAME, box, &desc);
    trf_node far = showcase_add_mesh(ctx, lod, "far", box, NULL);
    assert_ok(trf_lod_add_level(ctx, lod, near, 0, 0));
    assert_ok(trf_lod_add_level(ctx, lod, far, 50, 0.1F));
    const trf_material sides[] = {trf_mesh_get_material(ctx, near, 0), {0}};
    assert_ok(trf_mesh_set_materials(ctx, far, 2, sides));
    assert_ok(trf_mesh_set_property(ctx, near, 0, TRF_PROPERTY_COLOR, (const float[]){1, 0, 0.1F}));
    assert_ok(trf_node_set_visible(ctx, far, false));
    assert_ok(trf_node_set_layers(ctx, far, 0x80000001));
    assert_ok(trf_node_set_up(ctx, far, (trf_vec3){0, 0, 1}));
    assert_ok(trf_node_set_auto_update(ctx, far, false));
    assert_ok(trf_node_set_position(ctx, far, (trf_vec3){1, 2, 3}));

    trf_node crowd = showcase_add_mesh(ctx, scene, "crowd", box, &desc);
    trf_mat4 place = trf_mat4_from_translation((trf_vec3){4, -2, 0});
    assert_ok(trf_mesh_set_instance_count(ctx, crowd, 2));
    assert_ok(trf_mesh_set_instance_matrices(ctx, crowd, 1, 1, &place));
    assert_ok(trf_mesh_set_instance_colors(ctx, crowd, 1, 1, &(trf_color){0.1F, 0.2F, 1}));
    assert_ok(trf_mesh_set_shadows(ctx, crowd, true, false));
    assert_ok(trf_mesh_set_render_order(ctx, crowd, 2.5F));
    assert_ok(trf_mesh_set_frustum_culled(ctx, crowd, false));
}

static void add_track(trf_context *ctx, trf_clip clip, trf_track_desc track, const char *node_name,
                      size_t value_count)
{
    track.node_name = node_name;
    track.key_count = 2;
    track.times = (const float[]){0, 1.5F};
    track.value_count = value_count;
    track.values = (const float[]){0, 1, 0.2F, 0.3F, 1, 0.5F, 0, 0, 1, 2, 0, 0, 1, 1, 1, 0, 3, 0};
    assert_ok(trf_clip_add_track(ctx, clip, &track));
}

static void add_clips(trf_context *ctx, trf_node owner)
{
    trf_clip clip;
    assert_ok(trf_clip_create(ctx, "wave", &clip));
    trf_track_desc track = trf_track_desc_default(TRF_TRACK_POSITION);
    track.interpolation = TRF_INTERPOLATION_CUBIC_SPLINE;
    add_track(ctx, clip, track, AWKWARD_NAME, 18);
    track = trf_track_desc_default(TRF_TRACK_EULER);
    track.component = 2;
    add_track(ctx, clip, track, AWKWARD_NAME, 2);
    track = trf_track_desc_default(TRF_TRACK_MORPH_WEIGHTS);
    track.morph_name = "run[1]";
    track.interpolation = TRF_INTERPOLATION_SMOOTH;
    add_track(ctx, clip, track, "skin", 2);
    add_track(ctx, clip, trf_track_desc_default(TRF_TRACK_MATERIAL), "skin", 6);
    add_track(ctx, clip, trf_track_desc_default(TRF_TRACK_ROTATION), "else.where", 8);
    assert_ok(trf_clip_add_marker(ctx, clip, "step", 0.1));
    assert_ok(trf_clip_set_extras(ctx, clip, "{\"speed\":1.5}"));
    assert_ok(trf_node_add_clip(ctx, owner, clip));
    assert_ok(trf_clip_create(ctx, "blink", &clip));
    add_track(ctx, clip, trf_track_desc_default(TRF_TRACK_VISIBLE), "", 2);
    assert_ok(trf_clip_set_additive(ctx, clip, true));
    assert_ok(trf_clip_set_duration(ctx, clip, 4));
    assert_ok(trf_node_add_clip(ctx, owner, clip));
}

static void add_character(trf_context *ctx, trf_node scene)
{
    trf_geometry plane;
    const float weights[16] = {1, 0, 0, 0, 1, 0, 0, 0, 0.5F, 0.5F, 0, 0, 1};
    assert_ok(trf_geometry_create_plane(ctx, NULL, &plane));
    assert_ok(trf_geometry_set_attribute(ctx, plane, TRF_ATTRIBUTE_SKIN_INDEX, 4, NULL));
    assert_ok(trf_geometry_set_attribute(ctx, plane, TRF_ATTRIBUTE_SKIN_WEIGHT, 4, weights));
    assert_ok(trf_geometry_set_attribute(ctx, plane, "heat", 1, weights));
    assert_ok(trf_geometry_set_extras(ctx, plane, "{\"part\":7}"));
    trf_morph_target_desc target = trf_morph_target_desc_default();
    target.name = "run[1]";
    target.positions = weights;
    assert_ok(trf_geometry_add_morph_target(ctx, plane, &target));

    trf_node body;
    trf_node joint;
    trf_skin skin;
    assert_ok(trf_node_create(ctx, scene, &body));
    assert_ok(trf_node_create(ctx, body, &joint));
    assert_ok(trf_node_set_name(ctx, joint, AWKWARD_NAME));
    assert_ok(trf_skin_create(ctx, 1, &joint, NULL, &skin));
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    trf_node mesh = showcase_add_mesh(ctx, body, "skin", plane, &desc);
    trf_mat4 bind = trf_mat4_from_translation((trf_vec3){0, -2, 0});
    assert_ok(trf_mesh_set_skin(ctx, mesh, skin, TRF_BIND_ATTACHED, &bind));
    assert_ok(trf_mesh_set_morph_weights(ctx, mesh, 0, 1, &(float){0.25F}));
    assert_ok(trf_node_set_rotation(ctx, joint, (trf_quat){0, 0, 0.1F, 1}));
    add_clips(ctx, body);
}

trf_node showcase_create(trf_context *ctx)
{
    trf_node scene = add_scene(ctx);
    trf_box_desc size = trf_box_desc_default();
    size.width = 0.6F;
    trf_geometry box;
    assert_ok(trf_geometry_create_box(ctx, &size, &box));
    add_optics(ctx, scene);
    add_materials(ctx, scene, box);
    add_generated(ctx, scene, box);
    add_character(ctx, scene);
    add_crowd(ctx, scene, box);
    return scene;
}
