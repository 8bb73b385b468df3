/* Culling, instancing and groups. */
#include "render/canvas.h"

static const trf_vec3 origin = {0, 0, 0};

static trf_vec3 random_vector(rng *random, float reach)
{
    return trf_vec3_make(rng_between(random, -reach, reach), rng_between(random, -reach, reach),
                         rng_between(random, -reach, reach));
}

/* Boxes all around the view, nested so as to be sheared and mirrored. */
static void scatter_boxes(canvas *sheet, rng *random, const trf_material *materials,
                          trf_node *boxes, int count)
{
    trf_geometry box;
    assert_ok(trf_geometry_create_box(sheet->ctx, NULL, &box));
    for (int i = 0; i < count; i++) {
        trf_node parent;
        assert_ok(trf_node_create(sheet->ctx, sheet->scene, &parent));
        trf_node_set_position(sheet->ctx, parent, random_vector(random, 2.5F));
        trf_node_set_scale(sheet->ctx, parent, random_vector(random, 0.7F));
        assert_ok(trf_mesh_create(sheet->ctx, parent, box, materials[i % 2], &boxes[i]));
        trf_node_rotate(sheet->ctx, boxes[i], random_vector(random, 1), rng_between(random, 0, 6));
    }
}

static void batched_and_culled_scenes_look_as_if_drawn_one_by_one(void **state)
{
    canvas *sheet = *state;
    canvas_use_perspective(sheet, 3.5F, 6.5F);
    assert_ok(trf_light_create_studio(sheet->ctx, sheet->scene, &(trf_node){0}));
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    trf_material materials[2] = {canvas_material(sheet, desc)};
    desc.transparent = true;
    desc.opacity = 0.5F;
    desc.color.g = 0;
    materials[1] = canvas_material(sheet, desc);
    trf_node boxes[401];
    scatter_boxes(sheet, &(rng){7}, materials, boxes, COUNT_OF(boxes));
    canvas_draw(sheet);
    picture batched = sheet->drawn;
    trf_render_stats batched_stats = sheet->stats;

    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        trf_material own;
        assert_ok(trf_material_clone(sheet->ctx, materials[i % 2], &own));
        assert_ok(trf_mesh_set_material(sheet->ctx, boxes[i], own));
        assert_ok(trf_mesh_set_frustum_culled(sheet->ctx, boxes[i], false));
    }
    canvas_draw(sheet);

    assert_int_equal(sheet->stats.draw_calls, COUNT_OF(boxes));
    assert_int_equal(sheet->stats.triangles, 12 * COUNT_OF(boxes));
    assert_true(batched_stats.triangles < sheet->stats.triangles / 2);
    assert_true(batched_stats.draw_calls < batched_stats.triangles / 12 / 2);
    assert_true(count_covered(&batched) > CANVAS_SIZE * CANVAS_SIZE / 3);
    assert_int_equal(count_differences(&batched, &sheet->drawn, 0), 0);
}

static void nodes_that_share_are_one_draw_and_mirrored_ones_another(void **state)
{
    canvas *sheet = *state;
    trf_geometry square = canvas_square(sheet, 0.2F);
    trf_material white = canvas_unlit(sheet, 0xffffff);
    trf_node last;
    for (int i = 0; i < 1000; i++) {
        last = canvas_add(sheet, square, white, origin);
    }
    canvas_draw(sheet);
    assert_int_equal(sheet->stats.draw_calls, 1);
    assert_int_equal(sheet->stats.triangles, 2000);

    trf_node_set_position(sheet->ctx, last, trf_vec3_make(0.5F, 0, 0));
    trf_node_set_scale(sheet->ctx, last, trf_vec3_make(-1, 1, 1));
    canvas_draw(sheet);
    assert_int_equal(sheet->stats.draw_calls, 2);
    assert_grey(canvas_at(sheet, 0.5F, 0), 1);
}

static void each_change_to_the_tree_shows_in_the_next_frame(void **state)
{
    canvas *sheet = *state;
    trf_context *ctx = sheet->ctx;
    trf_node mesh = canvas_add(sheet, canvas_square(sheet, 1), TRF_NO_MATERIAL, origin);
    const uint32_t area = CANVAS_SIZE * CANVAS_SIZE / 4;
#define EXPECT(change, covered)                                                                    \
    assert_ok(change);                                                                             \
    canvas_draw(sheet);                                                                            \
    assert_int_equal(count_covered(&sheet->drawn), covered)
    EXPECT(trf_node_set_visible(ctx, sheet->scene, false), 0);
    EXPECT(trf_node_set_visible(ctx, sheet->scene, true), area);
    EXPECT(trf_node_set_layers(ctx, mesh, 2), 0);
    EXPECT(trf_node_set_layers(ctx, sheet->camera, 6), area);
    EXPECT(trf_node_set_parent(ctx, mesh, TRF_NO_NODE), 0);
    EXPECT(trf_node_set_parent(ctx, mesh, sheet->scene), area);
    EXPECT(trf_mesh_set_geometry(ctx, mesh, canvas_square(sheet, 2)), 4 * area);
    EXPECT(trf_node_destroy(ctx, mesh), 0);
#undef EXPECT
}

static void instances_have_matrices_colours_and_a_count(void **state)
{
    canvas *sheet = *state;
    trf_node mesh = canvas_add(sheet, canvas_square(sheet, 0.4F), canvas_unlit(sheet, 0xffff00),
                               trf_vec3_make(0, 0.5F, 0));
    const trf_mat4 matrices[] = {trf_mat4_from_translation(trf_vec3_make(-0.5F, 0, 0)),
                                 trf_mat4_from_translation(trf_vec3_make(9, 0, 0)),
                                 trf_mat4_from_scale(trf_vec3_make(-1, 1, 1))};
    const trf_color colors[] = {{1, 0, 1}, {1, 1, 1}, {0, 1, 1}};
    assert_ok(trf_mesh_set_instance_count(sheet->ctx, mesh, 3));
    assert_ok(trf_mesh_set_instance_matrices(sheet->ctx, mesh, 0, 3, matrices));
    assert_ok(trf_mesh_set_instance_colors(sheet->ctx, mesh, 0, 3, colors));
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, -0.5F, 0.5F), 255, 0, 0, 255);
    assert_pixel(canvas_at(sheet, 0, 0.5F), 0, 255, 0, 255);
    assert_int_equal(sheet->stats.triangles, 4);

    assert_ok(trf_mesh_set_instance_count(sheet->ctx, mesh, 1));
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, 0.5F), 0, 0, 0, 0);

    assert_ok(trf_mesh_set_instance_count(sheet->ctx, mesh, 0));
    canvas_draw(sheet);
    assert_int_equal(sheet->stats.draw_calls, 0);
}

static void groups_pick_materials_within_the_draw_range(void **state)
{
    canvas *sheet = *state;
    trf_geometry square = canvas_square(sheet, 2);
    trf_node mesh = canvas_add(sheet, square, TRF_NO_MATERIAL, origin);
    const trf_material materials[] = {canvas_unlit(sheet, 0xff0000), canvas_unlit(sheet, 0x0000ff)};
    assert_ok(
        trf_geometry_set_groups(sheet->ctx, square, 2, (trf_group[]){{0, 3, 1}, {3, TRF_ALL, 0}}));
    assert_ok(trf_mesh_set_materials(sheet->ctx, mesh, 2, materials));
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, -0.5F, 0.5F), 0, 0, 255, 255);
    assert_pixel(canvas_at(sheet, 0.5F, -0.5F), 255, 0, 0, 255);

    assert_ok(trf_geometry_set_draw_range(sheet->ctx, square, (trf_range){3, 99}));
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, -0.5F, 0.5F), 0, 0, 0, 0);
    assert_pixel(canvas_at(sheet, 0.5F, -0.5F), 255, 0, 0, 255);
}

static void an_override_changes_one_mesh_of_those_that_share_a_material(void **state)
{
    canvas *sheet = *state;
    trf_geometry square = canvas_square(sheet, 0.5F);
    trf_material red = canvas_unlit(sheet, 0xff0000);
    canvas_add(sheet, square, red, trf_vec3_make(-0.6F, 0, -1));
    trf_node odd = canvas_add(sheet, square, red, origin);
    canvas_add(sheet, square, red, trf_vec3_make(0.6F, 0, 1));
    assert_ok(trf_mesh_set_property(sheet->ctx, odd, 0, TRF_PROPERTY_COLOR, (float[]){0, 1, 0}));
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, -0.6F, 0), 255, 0, 0, 255);
    assert_pixel(canvas_at(sheet, 0, 0), 0, 255, 0, 255);
    assert_pixel(canvas_at(sheet, 0.6F, 0), 255, 0, 0, 255);

    assert_ok(trf_mesh_set_property(sheet->ctx, odd, 0, TRF_PROPERTY_COLOR, NULL));
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, 0), 255, 0, 0, 255);
    assert_int_equal(sheet->stats.draw_calls, 1);
}

static void lines_and_points_are_drawn_and_counted(void **state)
{
    canvas *sheet = *state;
    trf_geometry square = canvas_square(sheet, 1);
    assert_ok(trf_geometry_set_indices(sheet->ctx, square, TRF_INDEX_UINT32, 4,
                                       (uint32_t[]){0, 1, 3, 2}));
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_POINTS);
    desc.size = 3;
    float half_a_pixel = 1.0F / CANVAS_SIZE;
    trf_node mesh = canvas_add(sheet, square, canvas_material(sheet, desc),
                               trf_vec3_make(half_a_pixel, half_a_pixel, 0));
    for (trf_topology topology = TRF_TOPOLOGY_LINES; topology <= TRF_TOPOLOGY_LINE_LOOP;
         topology++) {
        uint32_t sides = 2 + topology - TRF_TOPOLOGY_LINES;
        assert_ok(trf_mesh_set_topology(sheet->ctx, mesh, topology));
        canvas_draw(sheet);
        assert_int_equal(sheet->stats.lines, sides);
        assert_near(count_covered(&sheet->drawn), sides * CANVAS_SIZE / 2.0, 2);
    }
    assert_ok(trf_mesh_set_topology(sheet->ctx, mesh, TRF_TOPOLOGY_POINTS));
    canvas_draw(sheet);
    assert_int_equal(sheet->stats.points, 4);
    assert_int_equal(count_covered(&sheet->drawn), 4 * 9);
}

static void a_scene_far_from_the_origin_looks_the_same(void **state)
{
    canvas *sheet = *state;
    canvas_use_perspective(sheet, 0.1F, 100);
    trf_node mesh = canvas_add(sheet, canvas_square(sheet, 1.1F), TRF_NO_MATERIAL, origin);
    trf_node_rotate(sheet->ctx, mesh, trf_vec3_make(1, 2, 3), 0.7F);
    trf_node_rotate(sheet->ctx, sheet->camera, trf_vec3_make(0, 0, 1), 0.3F);
    canvas_draw(sheet);
    picture near_origin = sheet->drawn;

    trf_node_set_position(sheet->ctx, mesh, trf_vec3_make(4e6F, -4e6F, 4e6F));
    trf_node_set_position(sheet->ctx, sheet->camera, trf_vec3_make(4e6F, -4e6F, 4e6F + 5));
    canvas_draw(sheet);

    assert_true(count_covered(&near_origin) > 500);
    assert_int_equal(count_differences(&near_origin, &sheet->drawn, 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(batched_and_culled_scenes_look_as_if_drawn_one_by_one),
        canvas_test(nodes_that_share_are_one_draw_and_mirrored_ones_another),
        canvas_test(each_change_to_the_tree_shows_in_the_next_frame),
        canvas_test(instances_have_matrices_colours_and_a_count),
        canvas_test(groups_pick_materials_within_the_draw_range),
        canvas_test(an_override_changes_one_mesh_of_those_that_share_a_material),
        canvas_test(lines_and_points_are_drawn_and_counted),
        canvas_test(a_scene_far_from_the_origin_looks_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
