/* Replays what tests/oracle/scene-*.mjs did in other engines, and compares the answers. */
#include "scene/props.h"
#include "support/oracle.h"

#define TOLERANCE 5e-5

// NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define expect(script, type, value) oracle_expect_value((script), (type[1]){value}, TOLERANCE)

typedef struct replay {
    trf_context *ctx;
    oracle *script;
    trf_node nodes[8];
    trf_node camera;
} replay;

static trf_node read_node(const replay *play)
{
    int index = oracle_int(play->script);
    assert_in_range(index, 0, COUNT_OF(play->nodes) - 1);
    return play->nodes[index];
}

static trf_result reparent(const replay *play, trf_node node)
{
    trf_result result = (oracle_is(play->script, "add") ? trf_node_set_parent : trf_node_attach)(
        play->ctx, node, read_node(play));
    bool cycle = oracle_int(play->script);
    return result != (cycle ? TRF_ERROR_INVALID_ARGUMENT : TRF_OK);
}

/* For the edits whose first argument is a vector. */
static trf_result edit_by_vector(const replay *play, trf_node node)
{
    trf_context *ctx = play->ctx;
    oracle *script = play->script;
    trf_vec3 v = oracle_read(script, trf_vec3);
    if (oracle_is(script, "position")) {
        return trf_node_set_position(ctx, node, v);
    }
    if (oracle_is(script, "scale")) {
        return trf_node_set_scale(ctx, node, v);
    }
    if (oracle_is(script, "translate")) {
        return trf_node_translate(ctx, node, v);
    }
    if (oracle_is(script, "rotate")) {
        return trf_node_rotate(ctx, node, v, oracle_float(script));
    }
    if (oracle_is(script, "euler")) {
        return trf_node_set_euler(ctx, node, trf_euler_make(v.x, v.y, v.z, oracle_int(script)));
    }
    assert_true(oracle_is(script, "look_at"));
    assert_ok(trf_node_set_up(ctx, node, v));
    return trf_node_look_at(ctx, node, oracle_read(script, trf_vec3));
}

static void replay_node(const replay *play)
{
    trf_context *ctx = play->ctx;
    oracle *script = play->script;
    trf_node node = read_node(play);
    if (oracle_is(script, "world")) {
        expect(script, trf_mat4, trf_node_get_world_matrix(ctx, node));
    } else if (oracle_is(script, "space")) {
        trf_vec3 point = oracle_read(script, trf_vec3);
        expect(script, trf_vec3, trf_node_world_to_local(ctx, node, point));
        expect(script, trf_vec3, trf_node_get_world_direction(ctx, node));
    } else if (oracle_is(script, "parts")) {
        expect(script, trf_vec3, trf_node_get_position(ctx, node));
        expect(script, trf_vec3, trf_node_get_scale(ctx, node));
    } else if (oracle_is(script, "rotation")) {
        assert_ok(trf_node_set_rotation(ctx, node, oracle_read(script, trf_quat)));
    } else if (oracle_is(script, "matrix")) {
        assert_ok(trf_node_set_matrix(ctx, node, oracle_read(script, trf_mat4)));
    } else if (oracle_is(script, "world_matrix")) {
        assert_ok(trf_node_set_world_matrix(ctx, node, oracle_read(script, trf_mat4)));
    } else if (oracle_is(script, "add") || oracle_is(script, "attach")) {
        assert_ok(reparent(play, node));
    } else {
        assert_ok(edit_by_vector(play, node));
    }
}

static void set_camera(const replay *play)
{
    oracle *script = play->script;
    trf_camera_desc lens = trf_camera_desc_default();
    if (oracle_is(script, "perspective")) {
        lens.fov = oracle_float(script);
        lens.aspect = oracle_float(script);
    } else {
        lens.projection = TRF_PROJECTION_ORTHOGRAPHIC;
        lens.left = oracle_float(script);
        lens.right = oracle_float(script);
        lens.bottom = oracle_float(script);
        lens.top = oracle_float(script);
    }
    lens.near_plane = oracle_float(script);
    lens.far_plane = oracle_float(script);
    lens.zoom = oracle_float(script);
    assert_ok(trf_camera_set_desc(play->ctx, play->camera, &lens));
    assert_ok(trf_node_set_position(play->ctx, play->camera, oracle_read(script, trf_vec3)));
    assert_ok(trf_node_set_rotation(play->ctx, play->camera, oracle_read(script, trf_quat)));
}

static void check_matrices(const replay *play)
{
    expect(play->script, trf_mat4, trf_camera_get_projection_matrix(play->ctx, play->camera));
    expect(play->script, trf_mat4, trf_camera_get_view_matrix(play->ctx, play->camera));
}

static void check_view(const replay *play)
{
    trf_vec3 ndc = oracle_read(play->script, trf_vec3);
    trf_vec3 point = trf_camera_unproject(play->ctx, play->camera, ndc);
    expect(play->script, trf_vec3, point);
    assert_xyz_near(trf_camera_project(play->ctx, play->camera, point), ndc.x, ndc.y, ndc.z,
                    TOLERANCE);
    trf_vec2 pixel = {(ndc.x + 1) * 320, (1 - ndc.y) * 240};
    trf_ray ray = trf_camera_get_pixel_ray(play->ctx, play->camera, pixel, trf_vec2_make(640, 480));
    expect(play->script, trf_ray, ray);
}

static void check_frustum(const replay *play)
{
    expect(play->script, trf_frustum, trf_camera_get_frustum(play->ctx, play->camera));
}

static void recover_lens(const replay *play)
{
    oracle *script = play->script;
    trf_mat4 matrix = oracle_read(script, trf_mat4);
    trf_camera_desc lens = trf_camera_desc_default();
    assert_ok(trf_camera_set_projection_matrix(play->ctx, play->camera, matrix));
    assert_ok(trf_camera_get_desc(play->ctx, play->camera, &lens));
    if (lens.projection == TRF_PROJECTION_PERSPECTIVE) {
        oracle_expect_floats(script, (float[]){lens.fov, lens.aspect}, 2, TOLERANCE);
    } else {
        oracle_expect_floats(script, (float[]){lens.left, lens.right, lens.bottom, lens.top}, 4,
                             TOLERANCE);
    }
    oracle_expect_floats(script, (float[]){lens.near_plane, lens.far_plane}, 2, TOLERANCE);
    expect(script, trf_mat4, trf_camera_get_inverse_projection_matrix(play->ctx, play->camera));
}

static void set_view_matrix(const replay *play)
{
    oracle *script = play->script;
    assert_ok(trf_camera_set_view_matrix(play->ctx, play->camera, oracle_read(script, trf_mat4)));
    expect(script, trf_vec3, trf_node_get_position(play->ctx, play->camera));
    trf_ray ray = trf_camera_get_ray(play->ctx, play->camera, oracle_read(script, trf_vec2));
    expect(script, trf_vec3, ray.direction);
}

static trf_node read_morphed_vertex(const replay *play)
{
    trf_context *ctx = play->ctx;
    trf_vec3 position = oracle_read(play->script, trf_vec3);
    trf_node mesh = add_vertices(ctx, TRF_NO_NODE, 1, &position);
    trf_geometry geometry = trf_mesh_get_geometry(ctx, mesh);
    float values[8];
    oracle_floats(play->script, values, 8);
    trf_morph_target_desc target = trf_morph_target_desc_default();
    target.positions = values + 4;
    assert_ok(trf_geometry_set_attribute(ctx, geometry, "skinIndex", 4, (float[]){2, 0, 1, 0}));
    assert_ok(trf_geometry_set_attribute(ctx, geometry, "skinWeight", 4, values));
    assert_ok(trf_geometry_add_morph_target(ctx, geometry, &target));
    assert_ok(trf_mesh_set_morph_weights(ctx, mesh, 0, 1, values + 7));
    assert_ok(trf_mesh_set_topology(ctx, mesh, TRF_TOPOLOGY_POINTS));
    return mesh;
}

static void check_skinning(const replay *play)
{
    trf_context *ctx = play->ctx;
    trf_bind_mode mode = oracle_int(play->script) ? TRF_BIND_DETACHED : TRF_BIND_ATTACHED;
    trf_node nodes[4] = {read_morphed_vertex(play)};
    for (int i = 1; i < 4; i++) {
        nodes[i] = add_group(ctx, i > 1 ? nodes[i - 1] : TRF_NO_NODE, "");
    }
    trf_transform pose[4];
    assert_ok(trf_nodes_set_transforms(ctx, 4, nodes, oracle_floats(play->script, pose, 40)));
    trf_mat4 bind_matrix = trf_node_get_world_matrix(ctx, nodes[0]);
    trf_skin skin;
    assert_ok(trf_skin_create(ctx, 3, nodes + 1, NULL, &skin));
    assert_ok(trf_mesh_set_skin(ctx, nodes[0], skin, mode, &bind_matrix));
    assert_ok(trf_nodes_set_transforms(ctx, 4, nodes, oracle_floats(play->script, pose, 40)));
    drawing drawn = draw(ctx, nodes[0]);
    expect(play->script, trf_vec3, drawn.positions[0]);
}

static void check_default_camera(const replay *play)
{
    trf_camera_desc lens = trf_camera_desc_default();
    for (int projection = 0; projection < 2; projection++) {
        lens.projection = projection;
        trf_node camera = add_camera(play->ctx, TRF_NO_NODE, &lens);
        expect(play->script, trf_mat4, trf_camera_get_projection_matrix(play->ctx, camera));
    }
}

static void check_default_spot(const replay *play)
{
    trf_light_desc spot = trf_light_desc_default(TRF_LIGHT_SPOT);
    trf_node light;
    assert_ok(trf_light_create(play->ctx, TRF_NO_NODE, &spot, &light));
    expect(play->script, trf_vec3, trf_node_get_position(play->ctx, light));
    expect(play->script, trf_color, spot.color);
    const float numbers[] = {spot.intensity, spot.distance, spot.decay, spot.angle, spot.penumbra};
    oracle_expect_value(play->script, numbers, 1e-6);
}

static void check_default_material(const replay *play)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_PHONG);
    expect(play->script, trf_color, desc.color);
    expect(play->script, float, desc.opacity);
    expect(play->script, trf_color, desc.emissive);
    oracle_expect_value(play->script, desc.specular, 1e-8);
    const float numbers[] = {desc.shininess, desc.roughness, desc.metalness};
    oracle_expect_value(play->script, numbers, 0);
    expect(play->script, trf_vec2, desc.normal_scale);
}

static void check_default_fog(const replay *play)
{
    trf_scene_desc desc = trf_scene_desc_default();
    const float numbers[] = {desc.fog_near, desc.fog_far, desc.fog_density};
    oracle_expect_value(play->script, numbers, 1e-9);
}

static const struct {
    const char *name;
    void (*run)(const replay *play);
} steps[] = {
    {"perspective", set_camera},          {"orthographic", set_camera},
    {"matrices", check_matrices},         {"view", check_view},
    {"frustum", check_frustum},           {"recover_perspective", recover_lens},
    {"recover_box", recover_lens},        {"view_matrix", set_view_matrix},
    {"skinning", check_skinning},         {"default_camera", check_default_camera},
    {"default_spot", check_default_spot}, {"default_material", check_default_material},
    {"default_fog", check_default_fog},   {NULL, replay_node},
};

static void replay_fixture(trf_context *ctx, const char *topic)
{
    oracle script = oracle_open(topic);
    replay play = {.ctx = ctx, .script = &script, .camera = add_camera(ctx, TRF_NO_NODE, NULL)};
    for (size_t i = 0; i < COUNT_OF(play.nodes); i++) {
        play.nodes[i] =
            i % 2 ? add_camera(ctx, TRF_NO_NODE, NULL) : add_group(ctx, TRF_NO_NODE, "");
    }
    while (oracle_next(&script)) {
        size_t step = 0;
        while (steps[step].name && !oracle_is(&script, steps[step].name)) {
            step++;
        }
        steps[step].run(&play);
        assert_false(oracle_has_more(&script));
        if (script.records % 7 == 0) {
            trf_nodes_update(ctx);
        }
    }
    oracle_close(&script);
}

static void nodes_cameras_skins_and_defaults_agree_with_three_js(void **state)
{
    replay_fixture(context_of(state), "scene-three");
}

static void matrices_set_on_nodes_and_cameras_agree_with_claygl(void **state)
{
    replay_fixture(context_of(state), "scene-claygl");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(nodes_cameras_skins_and_defaults_agree_with_three_js),
        fixture_test(matrices_set_on_nodes_and_cameras_agree_with_claygl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
