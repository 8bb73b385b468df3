/* Levels of detail, as they are drawn. A level's blue is its number. */
#include "render/canvas.h"
#include "support/oracle.h"

static trf_node add_lod(canvas *sheet, trf_node parent)
{
    trf_node lod;
    assert_ok(trf_node_create(sheet->ctx, parent, &lod));
    return lod;
}

static trf_node add_level(canvas *sheet, trf_node lod, uint32_t number, float distance,
                          float hysteresis)
{
    trf_node level =
        canvas_add(sheet, canvas_square(sheet, 1), canvas_unlit(sheet, number), (trf_vec3){0});
    assert_ok(trf_lod_add_level(sheet->ctx, lod, level, distance, hysteresis));
    return level;
}

static int level_seen_from(canvas *sheet, float distance)
{
    assert_ok(trf_node_set_position(sheet->ctx, sheet->camera, (trf_vec3){0, 0, distance}));
    canvas_draw(sheet);
    assert_in_range(sheet->stats.triangles, 0, 2);
    return sheet->stats.triangles ? canvas_at(sheet, 0, 0).b : -1;
}

static void the_level_drawn_is_threes_while_the_tree_changes(void **state)
{
    canvas *sheet = *state;
    trf_camera_desc lens = trf_camera_desc_default();
    assert_ok(trf_camera_get_desc(sheet->ctx, sheet->camera, &lens));
    oracle record = oracle_open("scene-lod");
    while (oracle_find(&record, "walk")) {
        trf_node lod = add_lod(sheet, sheet->scene);
        for (int i = 0, count = oracle_int(&record); i < count; i++) {
            trf_vec2 range = oracle_read(&record, trf_vec2);
            add_level(sheet, lod, (uint32_t)i, range.x, range.y);
        }
        for (int frame = 0; oracle_has_more(&record); frame++) {
            float distance = oracle_float(&record);
            lens.zoom = oracle_float(&record);
            assert_ok(trf_camera_set_desc(sheet->ctx, sheet->camera, &lens));
            if (frame % 3 == 0) {
                add_lod(sheet, sheet->scene);
            }
            oracle_expect(&record, level_seen_from(sheet, distance), 0);
        }
        assert_ok(trf_node_destroy(sheet->ctx, lod));
    }
    oracle_close(&record);
}

static void each_camera_has_its_own_history_and_the_scene_is_untouched(void **state)
{
    canvas *sheet = *state;
    trf_node lod = add_lod(sheet, sheet->scene), cameras[2] = {sheet->camera};
    trf_node levels[2] = {add_level(sheet, lod, 0, 0, 0), add_level(sheet, lod, 1, 10, 0.5F)};
    assert_ok(trf_node_clone(sheet->ctx, cameras[0], TRF_NO_NODE, &cameras[1]));
    size_t allocations = 0;
    for (int frame = 0; frame < 8; frame++) {
        allocations = frame == 2 ? sheet->fix->allocations : allocations;
        sheet->camera = cameras[frame % 2];
        float distance = frame == 0 ? 2.0F : frame == 1 ? 20.0F : 7.0F;
        assert_int_equal(level_seen_from(sheet, distance), frame % 2);
        assert_true(trf_node_get_visible(sheet->ctx, levels[0]));
        assert_true(trf_node_get_visible(sheet->ctx, levels[1]));
    }
    assert_int_equal(sheet->fix->allocations, allocations);
}

static void levels_nest_and_may_be_hidden_or_drawn_alone(void **state)
{
    canvas *sheet = *state;
    trf_node outer = add_lod(sheet, sheet->scene), inner = add_lod(sheet, outer);
    add_level(sheet, inner, 1, 0, 0);
    trf_node second = add_level(sheet, inner, 2, 5, 0);
    assert_ok(trf_lod_add_level(sheet->ctx, outer, inner, 0, 0));
    trf_node third = add_level(sheet, outer, 3, 10, 0);
    assert_int_equal(level_seen_from(sheet, 12), 3);
    assert_int_equal(level_seen_from(sheet, 2), 1);
    assert_int_equal(level_seen_from(sheet, 7), 2);
    assert_ok(trf_node_set_visible(sheet->ctx, second, false));
    assert_int_equal(level_seen_from(sheet, 7), -1);
    sheet->scene = third;
    assert_int_equal(level_seen_from(sheet, 2), 3);
}

static void a_light_shines_only_with_its_level(void **state)
{
    canvas *sheet = *state;
    trf_material matte = canvas_material(sheet, trf_material_desc_default(TRF_MATERIAL_LAMBERT));
    canvas_add(sheet, canvas_square(sheet, 1), matte, (trf_vec3){0});
    trf_light_desc glow = trf_light_desc_default(TRF_LIGHT_AMBIENT);
    glow.intensity = TRF_PI;
    trf_node lod = add_lod(sheet, sheet->scene);
    assert_ok(trf_lod_add_level(sheet->ctx, lod, canvas_light(sheet, glow, (trf_vec3){0}), 0, 0));
    assert_ok(trf_lod_add_level(sheet->ctx, lod, add_lod(sheet, lod), 10, 0));
    assert_int_equal(level_seen_from(sheet, 5), 255);
    assert_int_equal(level_seen_from(sheet, 15), 0);
}

static void many_clones_take_one_draw_for_each_level(void **state)
{
    canvas *sheet = *state;
    trf_node lod = add_lod(sheet, TRF_NO_NODE), copy;
    add_level(sheet, lod, 1, 0, 0);
    add_level(sheet, lod, 2, 20, 0);
    assert_ok(trf_lod_add_level(sheet->ctx, lod, add_lod(sheet, lod), 50, 0));
    for (int i = 0; i < 80; i++) {
        assert_ok(trf_node_clone(sheet->ctx, lod, sheet->scene, &copy));
        assert_ok(trf_node_set_position(sheet->ctx, copy, (trf_vec3){0, 0, (float)-i}));
    }
    canvas_draw(sheet);
    assert_int_equal(sheet->stats.draw_calls, 2);
    assert_int_equal(sheet->stats.triangles, 2 * 45);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(the_level_drawn_is_threes_while_the_tree_changes),
        canvas_test(each_camera_has_its_own_history_and_the_scene_is_untouched),
        canvas_test(levels_nest_and_may_be_hidden_or_drawn_alone),
        canvas_test(a_light_shines_only_with_its_level),
        canvas_test(many_clones_take_one_draw_for_each_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
