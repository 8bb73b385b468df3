#include "scene/props.h"

#include <trefoil/animation.h>
#include <trefoil/bake.h>

#include <math.h>

static uint32_t count_meshes(const trf_context *ctx, trf_node root)
{
    uint32_t count = 0;
    for (trf_node node = root; node.id; node = trf_node_get_next(ctx, root, node)) {
        count += trf_geometry_get_vertex_count(ctx, trf_mesh_get_geometry(ctx, node)) > 0;
    }
    return count;
}

/* Sums over what is drawn that do not depend on its order, but do on winding and on every value. */
typedef struct digest {
    double triangles;
    double sums[4];
} digest;

static trf_result add_to_digest(const trf_surface *surface, void *user)
{
    digest *total = user;
    const trf_vec3 mix = {0.3F, -0.5F, 0.8F};
    for (uint64_t i = 0; i < surface->index_count; i++) {
        uint32_t vertex = surface->indices[i], next = surface->indices[i / 3 * 3 + (i + 1) % 3];
        trf_vec3 point = surface->positions[vertex];
        double weight = sinf(trf_vec3_dot(point, mix));
        total->sums[0] += weight;
        total->sums[1] += weight * trf_vec3_dot(trf_vec3_sub(surface->positions[next], point),
                                                (trf_vec3){1, 2, 3});
        total->sums[2] += weight * trf_vec3_dot(surface->normals[vertex], mix);
        total->sums[3] += weight * (surface->uvs[vertex].x + 2 * surface->uvs[vertex].y);
    }
    total->triangles += (double)surface->index_count / 3;
    return TRF_OK;
}

static digest digest_of(trf_context *ctx, trf_node root)
{
    digest total = {0};
    assert_ok(trf_node_visit_surfaces(ctx, root, add_to_digest, &total));
    return total;
}

static trf_node add_box(trf_context *ctx, trf_node parent, trf_material material)
{
    trf_geometry box;
    trf_node mesh;
    assert_ok(trf_geometry_create_box(ctx, NULL, &box));
    assert_ok(trf_mesh_create(ctx, parent, box, material, &mesh));
    trf_geometry_release(ctx, box);
    return mesh;
}

static trf_node add_random_tree(trf_context *ctx, rng *random, uint32_t count)
{
    trf_material materials[3];
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        materials[i] = create_material(ctx, (trf_texture){0});
    }
    trf_node nodes[64] = {add_group(ctx, TRF_NO_NODE, "root")};
    for (uint32_t i = 1; i < count; i++) {
        trf_node node = nodes[i] = add_box(ctx, nodes[rng_below(random, i) / 2], materials[i % 3]);
        trf_geometry geometry = trf_mesh_get_geometry(ctx, node);
        if (i % 5 == 0) {
            trf_material faces[6] = {materials[0], materials[1], materials[2],
                                     materials[1], materials[0], materials[0]};
            assert_ok(trf_mesh_set_materials(ctx, node, 6, faces));
        } else if (i % 5 == 1) {
            assert_ok(trf_geometry_set_draw_range(ctx, geometry, (trf_range){6, 20}));
        } else if (i % 5 == 2) {
            assert_ok(trf_geometry_to_non_indexed(ctx, geometry, &geometry));
            assert_ok(trf_mesh_set_geometry(ctx, node, geometry));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        trf_vec3 scale = random_vector(random, 0.7F, 1.3F);
        scale.y *= rng_below(random, 3) ? 1 : -1;
        trf_transform place = {random_vector(random, -4, 4), random_rotation(random), scale};
        assert_ok(trf_node_set_transform(ctx, nodes[i], place));
    }
    return nodes[0];
}

static void random_trees_draw_what_they_drew(void **state)
{
    trf_context *ctx = context_of(state);
    rng random = {12};
    for (int round = 0; round < 30; round++) {
        trf_node root = add_random_tree(ctx, &random, 64);
        digest before = digest_of(ctx, root);
        trf_merge_desc desc = trf_merge_desc_default();
        desc.cluster_vertices = round % 2 ? 30 + rng_below(&random, 300) : desc.cluster_vertices;
        assert_ok(trf_node_merge_static(ctx, root, &desc));
        digest after = digest_of(ctx, root);
        assert_near(after.triangles, before.triangles, 0);
        for (size_t i = 0; i < COUNT_OF(before.sums); i++) {
            assert_near(after.sums[i], before.sums[i], 2e-3);
        }
        if (round % 2 == 0) {
            assert_int_equal(count_meshes(ctx, root), 3);
        }
    }
}

/* 32 by 32 boxes of 24 vertices, 2 apart, in a scattered order. */
static trf_node add_field(trf_context *ctx)
{
    trf_node root = add_group(ctx, TRF_NO_NODE, "field");
    for (int i = 0; i < 1024; i++) {
        int cell = i * 389 % 1024, row = cell / 32;
        assert_ok(trf_node_set_position(ctx, add_box(ctx, root, TRF_NO_MATERIAL),
                                        XYZ(cell % 32 * 2, 0, row * 2)));
    }
    return root;
}

static void clusters_are_compact_within_either_limit(void **state)
{
    trf_context *ctx = context_of(state);
    trf_merge_desc descs[2] = {trf_merge_desc_default(), trf_merge_desc_default()};
    descs[0].cluster_vertices = 64 * 24;
    descs[1].cluster_size = 20;
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        trf_node root = add_field(ctx);
        assert_ok(trf_node_merge_static(ctx, root, &descs[i]));
        assert_int_equal(count_meshes(ctx, root), 16);
        for (trf_node mesh = trf_node_get_first_child(ctx, root); mesh.id;
             mesh = trf_node_get_next_sibling(ctx, mesh)) {
            trf_geometry geometry = trf_mesh_get_geometry(ctx, mesh);
            assert_int_equal(trf_geometry_get_vertex_count(ctx, geometry), 64 * 24);
            assert_xyz_near(trf_geometry_get_bounding_box(ctx, geometry).max, 7.5, 0.5, 7.5, 0);
        }
    }
}

static void set_apart(trf_context *ctx, trf_node mesh, int way)
{
    trf_geometry geometry = trf_mesh_get_geometry(ctx, mesh);
    assert_ok(way == 0   ? trf_node_set_layers(ctx, mesh, 6)
              : way == 1 ? trf_mesh_set_shadows(ctx, mesh, true, false)
              : way == 2 ? trf_mesh_set_shadows(ctx, mesh, false, true)
              : way == 3 ? trf_mesh_set_render_order(ctx, mesh, -2)
              : way == 4 ? trf_mesh_set_frustum_culled(ctx, mesh, false)
              : way == 5 ? trf_mesh_set_topology(ctx, mesh, TRF_TOPOLOGY_LINES)
                         : trf_geometry_set_attribute(ctx, geometry, "heat", 1, NULL));
}

static void meshes_merge_only_with_their_like_and_keep_their_settings(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_group(ctx, TRF_NO_NODE, "root"), meshes[8];
    for (int i = 0; i < 16; i++) {
        trf_node mesh = add_box(ctx, root, TRF_NO_MATERIAL);
        if (i % 8 < 7) {
            set_apart(ctx, mesh, i % 8);
        }
    }
    assert_ok(trf_node_merge_static(ctx, root, NULL));
    assert_int_equal(trf_nodes_get_count(ctx), 1 + 8);
    for (int i = 0; i < 8; i++) {
        trf_node mesh = meshes[i] = trf_node_get_next(ctx, root, i ? meshes[i - 1] : root);
        assert_int_equal(trf_node_get_layers(ctx, mesh), i == 0 ? 6 : 1);
        assert_int_equal(trf_mesh_casts_shadow(ctx, mesh), i == 1);
        assert_int_equal(trf_mesh_receives_shadow(ctx, mesh), i == 2);
        assert_near(trf_mesh_get_render_order(ctx, mesh), i == 3 ? -2 : 0, 0);
        assert_int_equal(trf_mesh_get_frustum_culled(ctx, mesh), i != 4);
        assert_int_equal(trf_mesh_get_topology(ctx, mesh) == TRF_TOPOLOGY_LINES, i == 5);
        assert_int_equal(
            trf_geometry_get_attribute(ctx, trf_mesh_get_geometry(ctx, mesh), "heat", NULL) != NULL,
            i == 6);
    }
}

static void a_mirrored_meshs_tangents_keep_their_bitangents(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_group(ctx, TRF_NO_NODE, "root");
    const trf_vec4 tangents[3] = {{1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}};
    for (int i = 0; i < 2; i++) {
        trf_node mesh = add_triangle(ctx, root);
        assert_ok(trf_geometry_set_attribute(ctx, trf_mesh_get_geometry(ctx, mesh), "tangent", 4,
                                             &tangents->x));
        assert_ok(trf_node_set_scale(ctx, mesh, XYZ(i ? -3 : 1, 1, 1)));
    }
    assert_ok(trf_node_merge_static(ctx, root, NULL));
    trf_geometry merged = trf_mesh_get_geometry(ctx, trf_node_get_first_child(ctx, root));
    assert_floats_near(trf_geometry_get_attribute(ctx, merged, "tangent", NULL) + 8,
                       ((const float[]){1, 0, 0, 1, -1, 0, 0, -1}), 8, 0);
}

static void animate(trf_context *ctx, trf_node root, const char *name)
{
    trf_track_desc track = trf_track_desc_default(TRF_TRACK_POSITION);
    track.node_name = name;
    track.key_count = 1;
    track.value_count = 3;
    track.times = (const float[]){0};
    track.values = (const float[]){1, 2, 3};
    trf_clip clip;
    assert_ok(trf_clip_create(ctx, NULL, &clip));
    assert_ok(trf_clip_add_track(ctx, clip, &track));
    assert_ok(trf_node_add_clip(ctx, root, clip));
}

static void an_anchor_stays_and_its_meshes_merge_below_it(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node model = add_group(ctx, TRF_NO_NODE, "model"), root = add_group(ctx, model, "root");
    trf_node anchors[7], light, leg = add_triangle(ctx, root);
    for (size_t i = 0; i < COUNT_OF(anchors); i++) {
        anchors[i] = add_box(ctx, root, TRF_NO_MATERIAL);
        add_box(ctx, add_box(ctx, anchors[i], TRF_NO_MATERIAL), TRF_NO_MATERIAL);
    }
    trf_merge_desc desc = trf_merge_desc_default();
    desc.keep = anchors;
    desc.keep_count = 1;
    assert_ok(trf_node_set_visible(ctx, anchors[1], false));
    assert_ok(trf_node_set_user_data(ctx, anchors[2], &desc));
    assert_ok(trf_lod_add_level(ctx, root, anchors[3], 0, 0));
    assert_ok(trf_node_set_name(ctx, anchors[4], "door"));
    animate(ctx, model, "door");
    trf_light_desc spot = trf_light_desc_default(TRF_LIGHT_SPOT);
    spot.target = anchors[5];
    assert_ok(trf_light_create(ctx, root, &spot, &light));
    trf_skin skin;
    assert_ok(trf_skin_create(ctx, 1, &anchors[6], NULL, &skin));
    assert_ok(trf_mesh_set_skin(ctx, leg, skin, TRF_BIND_ATTACHED, NULL));
    add_box(ctx, root, TRF_NO_MATERIAL);

    assert_ok(trf_node_merge_static(ctx, root, &desc));
    for (size_t i = 0; i < COUNT_OF(anchors); i++) {
        trf_node merged = trf_node_get_first_child(ctx, anchors[i]);
        assert_int_equal(count_meshes(ctx, anchors[i]), 2);
        assert_int_equal(trf_geometry_get_vertex_count(ctx, trf_mesh_get_geometry(ctx, merged)),
                         48);
    }
}

static void what_merging_would_spoil_is_left_alone(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_group(ctx, TRF_NO_NODE, "root"), copy;
    trf_material_desc glass = trf_material_desc_default(TRF_MATERIAL_BASIC);
    glass.transparent = true;
    trf_material material;
    assert_ok(trf_material_create(ctx, &glass, &material));
    for (int i = 0; i < 2; i++) {
        add_box(ctx, root, material);
        assert_ok(trf_mesh_set_instance_count(ctx, add_triangle(ctx, root), 2));
        assert_ok(trf_mesh_set_topology(ctx, add_triangle(ctx, root), TRF_TOPOLOGY_LINE_LOOP));
        assert_ok(trf_mesh_set_property(ctx, add_triangle(ctx, root), 0, TRF_PROPERTY_OPACITY,
                                        &(float){0.5F}));
        assert_ok(trf_node_set_scale(ctx, add_triangle(ctx, root), XYZ(1, 1, 0)));
    }
    trf_node crate = add_box(ctx, root, TRF_NO_MATERIAL);
    for (int i = 0; i < 700; i++) {
        assert_ok(trf_node_clone(ctx, crate, root, &copy));
    }
    add_triangle(ctx, root); // it has nothing to merge with
    uint64_t before = fingerprint(ctx, root);
    assert_ok(trf_node_merge_static(ctx, root, NULL));
    assert_int_equal(fingerprint(ctx, root), before);
}

static void a_merged_mesh_with_a_light_below_it_stays_as_its_place(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_group(ctx, TRF_NO_NODE, "root"), light;
    trf_node lamp = add_box(ctx, root, TRF_NO_MATERIAL), wall = add_box(ctx, root, TRF_NO_MATERIAL);
    trf_geometry bricks = trf_mesh_get_geometry(ctx, wall);
    assert_ok(trf_node_set_position(ctx, lamp, XYZ(1, 2, 3)));
    assert_ok(trf_light_create(ctx, lamp, NULL, &light));
    assert_ok(trf_node_merge_static(ctx, root, NULL));
    assert_xyz_near(trf_node_get_world_position(ctx, light), 1, 2, 3, 0);
    assert_int_equal(count_meshes(ctx, root), 1);
    assert_false(trf_node_is_valid(ctx, wall));
    assert_false(trf_geometry_is_valid(ctx, bricks));
}

static void bad_arguments_are_refused(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_group(ctx, TRF_NO_NODE, "root");
    trf_merge_desc descs[4] = {trf_merge_desc_default()};
    descs[1] = descs[2] = descs[3] = descs[0];
    descs[0].cluster_vertices = 0;
    descs[1].cluster_size = NAN;
    descs[2].keep_count = descs[3].keep_count = 1;
    descs[3].keep = &TRF_NO_NODE;
    for (int i = 0; i < 3; i++) {
        assert_refused(trf_node_merge_static(ctx, root, &descs[i]));
    }
    assert_no_handle(trf_node_merge_static(ctx, root, &descs[3]));
    assert_no_handle(trf_node_merge_static(ctx, TRF_NO_NODE, NULL));
}

static void build_tree(fixture *fix, void *root)
{
    *(trf_node *)root = add_random_tree(fix->ctx, &(rng){3}, 12);
    animate(fix->ctx, *(trf_node *)root, "root");
}

static trf_result merge_tree(fixture *fix, void *user)
{
    trf_node root = *(trf_node *)user;
    uint64_t before = fingerprint(fix->ctx, root);
    trf_result result = trf_node_merge_static(fix->ctx, root, NULL);
    assert_int_equal(fingerprint(fix->ctx, root) == before, result != TRF_OK);
    return result;
}

static void running_out_of_memory_changes_nothing(void **state)
{
    (void)state;
    trf_node root;
    fail_each_allocation(build_tree, merge_tree, &root);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(random_trees_draw_what_they_drew),
        fixture_test(clusters_are_compact_within_either_limit),
        fixture_test(meshes_merge_only_with_their_like_and_keep_their_settings),
        fixture_test(a_mirrored_meshs_tangents_keep_their_bitangents),
        fixture_test(an_anchor_stays_and_its_meshes_merge_below_it),
        fixture_test(what_merging_would_spoil_is_left_alone),
        fixture_test(a_merged_mesh_with_a_light_below_it_stays_as_its_place),
        fixture_test(bad_arguments_are_refused),
        cmocka_unit_test(running_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
