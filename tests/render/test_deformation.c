/* Skinning and morphing on the GPU. */
#include "render/canvas.h"

#include <stdio.h>

#define JOINTS    300
#define TARGETS   40
#define SKIN_SETS 3
#define VERTICES  (33 * 17) /* of the default sphere */

static const trf_vec3 origin = {0, 0, 0};

static void add_random_weights(trf_context *ctx, rng *random, trf_geometry geometry)
{
    static float joints[VERTICES * 4];
    static float weights[VERTICES * 4];
    for (unsigned set = 0; set < SKIN_SETS; set++) {
        for (size_t i = 0; i < COUNT_OF(joints); i++) {
            joints[i] = (float)rng_below(random, JOINTS);
            weights[i] = (float)(1 + i % 4) / 10 / SKIN_SETS;
        }
        char name[32];
        snprintf(name, sizeof name, TRF_ATTRIBUTE_SKIN_INDEX "%.0u", set);
        assert_ok(trf_geometry_set_attribute(ctx, geometry, name, 4, joints));
        snprintf(name, sizeof name, TRF_ATTRIBUTE_SKIN_WEIGHT "%.0u", set);
        assert_ok(trf_geometry_set_attribute(ctx, geometry, name, 4, weights));
    }
}

static void add_random_morphs(trf_context *ctx, rng *random, trf_node mesh)
{
    static float offsets[2][VERTICES * 3];
    for (uint32_t target = 0; target < TARGETS; target++) {
        for (size_t i = 0; i < COUNT_OF(offsets[0]); i++) {
            offsets[0][i] = rng_between(random, -0.02F, 0.02F);
            offsets[1][i] = rng_between(random, -0.2F, 0.2F);
        }
        trf_morph_target_desc desc = trf_morph_target_desc_default();
        desc.positions = offsets[0];
        desc.normals = target % 3 ? offsets[1] : NULL;
        assert_ok(trf_geometry_add_morph_target(ctx, trf_mesh_get_geometry(ctx, mesh), &desc));
        float weight = target % 4 ? rng_between(random, -1, 1) : 0;
        assert_ok(trf_mesh_set_morph_weights(ctx, mesh, target, 1, &weight));
    }
}

static void bind_to_random_joints(trf_context *ctx, rng *random, trf_node mesh)
{
    trf_node joints[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        assert_ok(trf_node_create(ctx, mesh, &joints[i]));
    }
    trf_skin skin;
    assert_ok(trf_skin_create(ctx, JOINTS, joints, NULL, &skin));
    assert_ok(trf_mesh_set_skin(ctx, mesh, skin, TRF_BIND_ATTACHED, NULL));
    for (int i = 0; i < JOINTS; i++) {
        trf_node_set_position(ctx, joints[i], trf_vec3_make(rng_between(random, 0, 0.4F), 0, 0));
        trf_node_rotate(ctx, joints[i], trf_vec3_make(1, 1, 0), rng_between(random, 0.5F, 1));
    }
}

static trf_result bake(const trf_surface *surface, void *user)
{
    trf_geometry_desc *desc = user;
    static trf_vec3 positions[VERTICES];
    static trf_vec3 normals[VERTICES];
    assert_int_equal(surface->vertex_count, VERTICES);
    for (uint32_t i = 0; i < VERTICES; i++) {
        positions[i] = surface->positions[i];
        normals[i] = surface->normals[i];
    }
    desc->vertex_count = VERTICES;
    desc->positions = &positions->x;
    desc->normals = &normals->x;
    return TRF_OK;
}

static void the_gpu_poses_as_the_cpu_does_with_every_material(void **state)
{
    canvas *sheet = *state;
    trf_context *ctx = sheet->ctx;
    rng random = {11};
    trf_geometry sphere;
    assert_ok(trf_geometry_create_sphere(ctx, NULL, &sphere));
    assert_ok(trf_light_create_studio(ctx, sheet->scene, &(trf_node){0}));
    trf_material material = canvas_unlit(sheet, 0);
    trf_node posed = canvas_add(sheet, sphere, material, origin);
    add_random_weights(ctx, &random, sphere);
    add_random_morphs(ctx, &random, posed);
    bind_to_random_joints(ctx, &random, posed);
    trf_node_set_scale(ctx, posed, trf_vec3_make(0.8F, 0.5F, 0.7F));

    trf_geometry_desc desc = trf_geometry_desc_default();
    assert_ok(trf_node_visit_surfaces(ctx, posed, bake, &desc));
    desc.indices = trf_geometry_get_indices(ctx, sphere, &desc.index_count);
    trf_geometry baked;
    assert_ok(trf_geometry_create(ctx, &desc, &baked));
    trf_node_set_layers(ctx, canvas_add(sheet, baked, material, origin), 2);

    for (trf_material_kind kind = TRF_MATERIAL_STANDARD; kind <= TRF_MATERIAL_PHONG; kind++) {
        trf_material_desc look = trf_material_desc_default(kind);
        assert_ok(trf_material_set_desc(ctx, material, &look));
        trf_node_set_layers(ctx, sheet->camera, 1);
        trf_node_set_layers(ctx, posed, 1);
        canvas_draw(sheet);
        picture on_gpu = sheet->drawn;
        trf_node_set_layers(ctx, sheet->camera, 3);
        trf_node_set_layers(ctx, posed, 4);
        canvas_draw(sheet);
        assert_true(count_covered(&on_gpu) > 800);
        assert_in_range(count_differences(&on_gpu, &sheet->drawn, 2), 0, 4);
    }
}

/* A unit cube on one bone, which is its child. */
static trf_node add_cube_on_a_bone(canvas *sheet)
{
    trf_context *ctx = sheet->ctx;
    trf_geometry cube;
    assert_ok(trf_geometry_create_box(ctx, NULL, &cube));
    float weights[24][4] = {0};
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        weights[i][0] = 1;
    }
    assert_ok(trf_geometry_set_attribute(ctx, cube, TRF_ATTRIBUTE_SKIN_INDEX, 4, NULL));
    assert_ok(trf_geometry_set_attribute(ctx, cube, TRF_ATTRIBUTE_SKIN_WEIGHT, 4, weights[0]));
    trf_node mesh = canvas_add(sheet, cube, TRF_NO_MATERIAL, origin);
    trf_node bone;
    trf_skin skin;
    assert_ok(trf_node_create(ctx, mesh, &bone));
    assert_ok(trf_skin_create(ctx, 1, &bone, NULL, &skin));
    assert_ok(trf_mesh_set_skin(ctx, mesh, skin, TRF_BIND_ATTACHED, NULL));
    return mesh;
}

static void culling_and_bounds_follow_the_bone(void **state)
{
    canvas *sheet = *state;
    trf_node mesh = add_cube_on_a_bone(sheet);
    trf_node_set_position(sheet->ctx, trf_node_get_first_child(sheet->ctx, mesh),
                          trf_vec3_make(10, 0, 0));
    trf_camera_desc lens = trf_camera_desc_default();
    lens.fov = trf_radians(45);
    assert_ok(trf_camera_set_desc(sheet->ctx, sheet->camera, &lens));
    canvas_draw(sheet);
    assert_int_equal(sheet->stats.draw_calls, 0);

    trf_node_set_position(sheet->ctx, sheet->camera, trf_vec3_make(10, 0, 5));
    canvas_draw(sheet);
    assert_grey(canvas_at(sheet, 0, 0), 1);
    trf_measure measure = trf_measure_default();
    assert_ok(trf_node_measure(sheet->ctx, mesh, &measure));
    assert_xyz_near(measure.bounds.min, 9.5, -0.5, -0.5, 1e-6);
    assert_xyz_near(measure.bounds.max, 10.5, 0.5, 0.5, 1e-6);
}

static void clones_in_different_poses_are_one_draw(void **state)
{
    canvas *sheet = *state;
    trf_node meshes[3] = {add_cube_on_a_bone(sheet)};
    for (int i = 0; i < 3; i++) {
        if (i > 0) {
            assert_ok(trf_node_clone(sheet->ctx, meshes[0], sheet->scene, &meshes[i]));
        }
        trf_node bone = trf_node_get_first_child(sheet->ctx, meshes[i]);
        trf_node_set_scale(sheet->ctx, bone, trf_vec3_make(0.25F, 0.25F, 0.25F));
        trf_node_set_position(sheet->ctx, bone, trf_vec3_make(0.5F * (float)(i - 1), 0, 0));
    }

    canvas_draw(sheet);

    assert_int_equal(sheet->stats.draw_calls, 1);
    assert_int_equal(count_covered(&sheet->drawn), 3 * 8 * 8);
}

static void a_morph_brings_a_mesh_into_view_and_changes_its_colour(void **state)
{
    canvas *sheet = *state;
    trf_geometry square = canvas_square(sheet, 1);
    const float red[] = {1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0};
    const float blue[] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
    assert_ok(trf_geometry_set_attribute(sheet->ctx, square, TRF_ATTRIBUTE_COLOR, 3, red));
    trf_morph_target_desc shift = trf_morph_target_desc_default();
    shift.positions = red;
    trf_morph_target_desc recolour = trf_morph_target_desc_default();
    recolour.colors = blue;
    recolour.relative = false;
    assert_ok(trf_geometry_add_morph_target(sheet->ctx, square, &shift));
    assert_ok(trf_geometry_add_morph_target(sheet->ctx, square, &recolour));
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.vertex_colors = true;
    trf_node mesh =
        canvas_add(sheet, square, canvas_material(sheet, desc), trf_vec3_make(20, 0, 0));
    canvas_draw(sheet);
    assert_int_equal(sheet->stats.draw_calls, 0);

    assert_ok(trf_mesh_set_morph_weights(sheet->ctx, mesh, 0, 2, (float[]){-20, 0.25F}));
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, 0), srgb_level(0.75), 0, srgb_level(0.25), 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(the_gpu_poses_as_the_cpu_does_with_every_material),
        canvas_test(culling_and_bounds_follow_the_bone),
        canvas_test(clones_in_different_poses_are_one_draw),
        canvas_test(a_morph_brings_a_mesh_into_view_and_changes_its_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
