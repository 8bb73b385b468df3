/* Merged meshes, as they are drawn. */
#include "render/canvas.h"

#include <trefoil/bake.h>

/* 40 by 40 different boxes from -4 to 4, of which the camera sees a sixteenth. A third are
 * mirrored. */
static void add_town(canvas *sheet)
{
    trf_context *ctx = sheet->ctx;
    trf_material_desc paint = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    trf_material materials[2] = {canvas_material(sheet, paint)};
    paint.color = (trf_color){1, 0.3F, 0.1F};
    materials[1] = canvas_material(sheet, paint);
    rng random = {4};
    for (int i = 0; i < 1600; i++) {
        trf_box_desc shape = trf_box_desc_default();
        shape.width = shape.height = shape.depth = rng_between(&random, 0.08F, 0.14F);
        trf_geometry box;
        assert_ok(trf_geometry_create_box(ctx, &shape, &box));
        int row = i / 40;
        trf_vec3 place = {(float)(i % 40) / 5 - 3.9F, (float)row / 5 - 3.9F, 0};
        trf_node mesh = canvas_add(sheet, box, materials[rng_below(&random, 2)], place);
        assert_ok(
            trf_node_rotate(ctx, mesh, (trf_vec3){0.6F, 0.8F, 0}, rng_between(&random, 0, 6)));
        assert_ok(trf_node_set_scale(ctx, mesh, (trf_vec3){i % 3 ? 1 : -1, 0.6F, 1.2F}));
    }
    trf_light_desc sun = trf_light_desc_default(TRF_LIGHT_DIRECTIONAL);
    sun.intensity = 3;
    canvas_light(sheet, sun, (trf_vec3){1, 2, 3});
}

static void a_merged_town_looks_the_same_in_few_draws_and_is_still_culled(void **state)
{
    canvas *sheet = *state;
    add_town(sheet);
    canvas_draw(sheet);
    picture before = sheet->drawn;
    assert_true(sheet->stats.draw_calls >= 100 && count_covered(&before) > 1000);

    trf_merge_desc desc = trf_merge_desc_default();
    desc.cluster_vertices = 1500;
    assert_ok(trf_node_merge_static(sheet->ctx, sheet->scene, &desc));
    canvas_draw(sheet);
    assert_in_range(count_differences(&sheet->drawn, &before, 1), 0, 4);
    assert_in_range(sheet->stats.draw_calls, 2, 12);
    assert_true(sheet->stats.triangles < 1600 * 12 / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(a_merged_town_looks_the_same_in_few_draws_and_is_still_culled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
