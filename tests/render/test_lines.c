/* Wide and dashed lines, wireframes, points and sprites, against the shapes that they should have.
 */
#include "render/wall.h"

#define PIXEL (2.0F / CANVAS_SIZE)

static const trf_vec3 origin = {0, 0, 0};

static trf_material_desc line_of(float width, trf_line_cap cap, trf_line_join join)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_LINE);
    desc.line_width = width;
    desc.line_cap = cap;
    desc.line_join = join;
    return desc;
}

static trf_node add_path(canvas *sheet, trf_topology topology, uint32_t count,
                         const trf_vec3 *points, trf_material_desc look)
{
    trf_geometry_desc desc = trf_geometry_desc_default();
    desc.vertex_count = count;
    desc.positions = &points->x;
    trf_geometry geometry;
    assert_ok(trf_geometry_create(sheet->ctx, &desc, &geometry));
    trf_node mesh = canvas_add(sheet, geometry, canvas_material(sheet, look), origin);
    assert_ok(trf_mesh_set_topology(sheet->ctx, mesh, topology));
    return mesh;
}

static uint32_t covered(canvas *sheet)
{
    wall_middle(sheet);
    return count_covered(&sheet->drawn);
}

static uint32_t covered_with(canvas *sheet, trf_node mesh, trf_material_desc desc)
{
    wall_show(sheet, mesh, desc);
    return count_covered(&sheet->drawn);
}

static uint32_t thickness_at(const canvas *sheet, int column)
{
    uint32_t count = 0;
    for (int row = 0; row < CANVAS_SIZE; row++) {
        count += sheet->drawn.rows[row][column].a > 0;
    }
    return count;
}

static void a_line_of_five_pixels_is_that_thick_from_afar(void **state)
{
    canvas *sheet = *state;
    assert_ok(trf_camera_set_desc(sheet->ctx, sheet->camera,
                                  (trf_camera_desc[]){trf_camera_desc_default()}));
    trf_node_set_position(sheet->ctx, sheet->camera, trf_vec3_make(0, 0, 150));
    add_path(sheet, TRF_TOPOLOGY_LINE_STRIP, 2, (trf_vec3[]){{-50, 0, 0}, {50, 0, 0}},
             line_of(5, TRF_CAP_ROUND, TRF_JOIN_ROUND));
    canvas_draw(sheet);
    for (int column = 10; column < 54; column++) {
        assert_int_equal(thickness_at(sheet, column), 5);
    }
    assert_int_equal(sheet->stats.lines, 1);
}

static void caps_and_joins_add_their_areas(void **state)
{
    canvas *sheet = *state;
    // Two legs of 24 by 16 pixels, which overlap in 8 by 8 and leave as much open at the corner.
    const trf_vec3 corner[] = {{-0.5F, -0.25F, 0}, {0.25F, -0.25F, 0}, {0.25F, 0.5F, 0}};
    const double legs = 2 * 24 * 16 - 64;
    trf_node line = add_path(sheet, TRF_TOPOLOGY_LINE_STRIP, 3, corner,
                             line_of(16, TRF_CAP_BUTT, TRF_JOIN_MITER));
    assert_near(covered(sheet), legs + 64, 0);
    assert_near(covered_with(sheet, line, line_of(16, TRF_CAP_BUTT, TRF_JOIN_BEVEL)), legs + 32, 4);
    assert_near(covered_with(sheet, line, line_of(16, TRF_CAP_BUTT, TRF_JOIN_ROUND)),
                legs + 16 * TRF_PI, 3);
    assert_near(covered_with(sheet, line, line_of(16, TRF_CAP_SQUARE, TRF_JOIN_MITER)),
                legs + 64 + 2 * 128, 0);
    assert_near(covered_with(sheet, line, line_of(16, TRF_CAP_ROUND, TRF_JOIN_MITER)),
                legs + 64 + 64 * TRF_PI, 8);
}

/* Round lines cover what is within half their width of a segment. */
static void expect_round_segments(canvas *sheet, float width, uint32_t count,
                                  const trf_segment *segments)
{
    wall_middle(sheet);
    for (int i = 0; i < CANVAS_SIZE * CANVAS_SIZE; i++) {
        int row = i / CANVAS_SIZE;
        int column = i % CANVAS_SIZE;
        trf_vec3 point = {((float)column + 0.5F) * PIXEL - 1, 1 - ((float)row + 0.5F) * PIXEL, 0};
        float nearest = INFINITY;
        for (uint32_t j = 0; j < count; j++) {
            nearest = fminf(
                nearest, trf_vec3_distance(point, trf_segment_closest_point(segments[j], point)));
        }
        if (fabsf(nearest / PIXEL - width / 2) > 0.25F) {
            assert_int_equal(sheet->drawn.rows[row][column].a > 0, nearest / PIXEL < width / 2);
        }
    }
}

static void indexed_strips_loops_pairs_and_wireframes_cover_what_is_near(void **state)
{
    canvas *sheet = *state;
    trf_context *ctx = sheet->ctx;
    static const uint32_t indices[] = {1, 1, 1, 4, 0, 5, 2, 3, 1};
    static const struct {
        trf_topology topology;
        uint32_t count;
        uint32_t ends[6][2];
    } cases[] = {
        {TRF_TOPOLOGY_LINES, 3, {{4, 0}, {5, 2}, {3, 1}}},
        {TRF_TOPOLOGY_LINE_STRIP, 5, {{4, 0}, {0, 5}, {5, 2}, {2, 3}, {3, 1}}},
        {TRF_TOPOLOGY_LINE_LOOP, 6, {{4, 0}, {0, 5}, {5, 2}, {2, 3}, {3, 1}, {1, 4}}},
        {TRF_TOPOLOGY_TRIANGLES, 6, {{4, 0}, {0, 5}, {5, 4}, {2, 3}, {3, 1}, {1, 2}}},
    };
    rng random = {3};
    trf_vec3 points[6] = {{0}};
    trf_material_desc look = line_of(7, TRF_CAP_ROUND, TRF_JOIN_ROUND);
    look.kind = TRF_MATERIAL_BASIC;
    look.wireframe = true;
    trf_node line = add_path(sheet, TRF_TOPOLOGY_LINES, 6, points, look);
    trf_geometry geometry = trf_mesh_get_geometry(ctx, line);
    assert_ok(trf_geometry_set_indices(ctx, geometry, TRF_INDEX_UINT32, 9, indices));
    assert_ok(trf_geometry_set_draw_range(ctx, geometry, (trf_range){3, 6}));
    for (size_t round = 0; round < 5 * COUNT_OF(cases); round++) {
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            points[i].x = rng_between(&random, -1, 1);
            points[i].y = rng_between(&random, -1, 1);
        }
        assert_ok(trf_geometry_update_attribute(ctx, geometry, "position", 0, 6, &points->x));
        size_t which = round % COUNT_OF(cases);
        trf_segment segments[6];
        for (size_t i = 0; i < COUNT_OF(segments); i++) {
            segments[i] =
                (trf_segment){points[cases[which].ends[i][0]], points[cases[which].ends[i][1]]};
        }
        assert_ok(trf_mesh_set_topology(ctx, line, cases[which].topology));
        expect_round_segments(sheet, 7, cases[which].count, segments);
    }
}

static void repeated_points_change_nothing(void **state)
{
    canvas *sheet = *state;
    const trf_vec3 points[] = {{0.5F, 0.5F, 0}, {0, -0.4F, 0}, {-0.5F, 0.3F, 0}};
    trf_node line = add_path(sheet, TRF_TOPOLOGY_LINE_STRIP, 3, points, line_of(1, 0, 0));
    trf_geometry geometry = trf_mesh_get_geometry(sheet->ctx, line);
    static const uint32_t repeated[] = {0, 0, 1, 1, 1, 2, 2, 0, 0};
    for (int style = 0; style < 6; style++) {
        bool loop = style >= 3;
        assert_ok(trf_mesh_set_topology(sheet->ctx, line,
                                        loop ? TRF_TOPOLOGY_LINE_LOOP : TRF_TOPOLOGY_LINE_STRIP));
        assert_ok(trf_geometry_set_indices(sheet->ctx, geometry, TRF_INDEX_UINT32, 0, NULL));
        trf_material_desc look = line_of(12, (trf_line_cap)(style % 3), (trf_line_join)(style % 3));
        assert_true(covered_with(sheet, line, look) > 600);
        picture plain = sheet->drawn;
        assert_ok(trf_geometry_set_indices(sheet->ctx, geometry, TRF_INDEX_UINT32, loop ? 9 : 7,
                                           repeated));
        canvas_draw(sheet);
        assert_int_equal(count_differences(&plain, &sheet->drawn, 0), 0);
    }
}

static void a_wide_line_is_skinned_instanced_and_coloured(void **state)
{
    canvas *sheet = *state;
    trf_material_desc look = line_of(4, TRF_CAP_BUTT, TRF_JOIN_MITER);
    look.vertex_colors = true;
    trf_node line =
        add_path(sheet, TRF_TOPOLOGY_LINES, 2, (trf_vec3[]){{-1, 0, 0}, {1, 0, 0}}, look);
    assert_ok(trf_geometry_set_attribute(sheet->ctx, trf_mesh_get_geometry(sheet->ctx, line),
                                         "color", 3, (float[]){1, 0, 1, 1, 1, 0}));
    trf_node_set_position(sheet->ctx, wall_bind_to_joint(sheet, line), trf_vec3_make(0, 0.5F, 0));
    trf_mat4 mirrored = trf_mat4_identity();
    mirrored.m[5] = -1;
    assert_ok(trf_mesh_set_instance_count(sheet->ctx, line, 2));
    assert_ok(trf_mesh_set_instance_matrices(sheet->ctx, line, 1, 1, &mirrored));

    assert_int_equal(covered(sheet), 2 * 4 * 64);
    const double along = 0.75 + HALF_PIXEL / 2;
    assert_linear(canvas_at(sheet, 0.5F, 0.5F), 1, along, 1 - along);
    assert_linear(canvas_at(sheet, 0.5F, -0.5F), 1, along, 1 - along);
}

static void a_line_from_behind_the_camera_keeps_its_width(void **state)
{
    canvas *sheet = *state;
    canvas_use_perspective(sheet, 0.1F, 100);
    // It is seen from the middle of the view to its right edge. The next is all behind the camera.
    add_path(sheet, TRF_TOPOLOGY_LINE_STRIP, 3, (trf_vec3[]){{0, 0, 0}, {1, 0, 9}, {-1, 1, 8}},
             line_of(6, TRF_CAP_BUTT, TRF_JOIN_ROUND));
    assert_int_equal(covered(sheet), 32 * 6);
    assert_int_equal(thickness_at(sheet, 32), 6);
    assert_int_equal(thickness_at(sheet, 63), 6);
}

/* `pattern` has a mark for each four pixels of the middle row. */
static void expect_dashes(canvas *sheet, const char *pattern)
{
    char seen[17] = "";
    wall_middle(sheet);
    for (size_t i = 0; i < 16; i++) {
        seen[i] = thickness_at(sheet, 4 * (int)i + 2) ? '#' : '.';
    }
    assert_string_equal(seen, pattern);
}

static void dashes_run_on_along_a_line_or_follow_its_attribute(void **state)
{
    canvas *sheet = *state;
    trf_material_desc look = line_of(1, TRF_CAP_BUTT, TRF_JOIN_MITER);
    look.dash_size = 0.25F;
    look.gap_size = 0.125F;
    const trf_vec3 points[] = {{-1, 0.1F, 0}, {-0.5F, 0.1F, 0}, {0, 0.1F, 0}, {1, 0.1F, 0}};
    trf_node line = add_path(sheet, TRF_TOPOLOGY_LINE_STRIP, 4, points, look);
    expect_dashes(sheet, "##.##.##.##.##.#");
    assert_int_equal(thickness_at(sheet, 2), 1);

    assert_ok(trf_mesh_set_topology(sheet->ctx, line, TRF_TOPOLOGY_LINES));
    expect_dashes(sheet, "##.#....#.##.##.");

    assert_ok(trf_geometry_set_attribute(sheet->ctx, trf_mesh_get_geometry(sheet->ctx, line),
                                         "lineDistance", 1, (float[]){0, 0.25F, 0, 0.5F}));
    expect_dashes(sheet, "####....####..##");
}

static void a_wireframe_is_lit_thin_or_wide(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    desc.wireframe = true;
    desc.line_join = TRF_JOIN_MITER;
    trf_node wall = wall_add(sheet, desc);
    trf_node_set_scale(sheet->ctx, wall, trf_vec3_make(-0.51F, 0.51F, 1));
    wall_light(sheet, TRF_LIGHT_DIRECTIONAL, 0.5F, trf_vec3_make(0, 0, 1));
    assert_in_range(covered(sheet), 5 * 32 - 6, 5 * 33);
    assert_int_equal(thickness_at(sheet, 24), 3);
    assert_grey(canvas_at(sheet, 0, 0.51F), 0.5);

    desc.line_width = 4;
    desc.per_pixel = false;
    wall_show(sheet, wall, desc);
    assert_in_range(thickness_at(sheet, 24), 4 + 5 + 4, 4 + 6 + 4);
    assert_grey(canvas_at(sheet, 0, 0.51F), 0.5);
}

static void points_have_a_size_and_a_map(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_POINTS);
    desc.size = 16;
    desc.map = wall_quarters(sheet);
    trf_node point = add_path(sheet, TRF_TOPOLOGY_POINTS, 1, &origin, desc);
    assert_int_equal(covered(sheet), 16 * 16);
    assert_quarters(sheet, 0.1F);

    // As in three.js: the size times half the view's height, over the depth.
    canvas_use_perspective(sheet, 0.1F, 100);
    desc.size = 1.25F;
    assert_int_equal(covered_with(sheet, point, desc), 8 * 8);
    desc.size = 6;
    desc.size_attenuation = false;
    assert_int_equal(covered_with(sheet, point, desc), 6 * 6);
}

static void a_sprite_faces_the_camera_turned_about_its_centre(void **state)
{
    canvas *sheet = *state;
    trf_context *ctx = sheet->ctx;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_SPRITE);
    desc.map = wall_quarters(sheet);
    trf_node sprite;
    assert_ok(trf_sprite_create(ctx, sheet->scene, canvas_material(sheet, desc), &sprite));
    trf_node_rotate(ctx, sprite, trf_vec3_make(1, 2, 3), 2);
    trf_node_set_scale(ctx, sprite, trf_vec3_make(1, 0.5F, 1));
    assert_int_equal(covered(sheet), 32 * 16);
    assert_quarters(sheet, 0.2F);

    desc.rotation = TRF_PI / 2;
    assert_ok(trf_sprite_set_center(ctx, sprite, trf_vec2_make(0, 0)));
    assert_int_equal(covered_with(sheet, sprite, desc), 32 * 16);
    assert_pixel(canvas_at(sheet, -0.1F, 0.1F), 0, 0, 255, 255);
    assert_pixel(canvas_at(sheet, -0.4F, 0.9F), 0, 255, 0, 255);

    canvas_use_perspective(sheet, 0.1F, 100);
    trf_node_set_position(ctx, sprite, trf_vec3_make(0, 0, -5));
    assert_int_equal(covered(sheet), 16 * 8);
    desc.size_attenuation = false;
    trf_node_set_scale(ctx, sprite, trf_vec3_make(0.1F, 0.1F, 1));
    assert_int_equal(covered_with(sheet, sprite, desc), 16 * 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(a_line_of_five_pixels_is_that_thick_from_afar),
        canvas_test(caps_and_joins_add_their_areas),
        canvas_test(indexed_strips_loops_pairs_and_wireframes_cover_what_is_near),
        canvas_test(repeated_points_change_nothing),
        canvas_test(a_wide_line_is_skinned_instanced_and_coloured),
        canvas_test(a_line_from_behind_the_camera_keeps_its_width),
        canvas_test(dashes_run_on_along_a_line_or_follow_its_attribute),
        canvas_test(a_wireframe_is_lit_thin_or_wide),
        canvas_test(points_have_a_size_and_a_map),
        canvas_test(a_sprite_faces_the_camera_turned_about_its_centre),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
