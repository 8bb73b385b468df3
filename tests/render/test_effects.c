/* Chains of effects. */
#include "render/wall.h"

static const trf_vec3 origin = {0, 0, 0};

static trf_material_desc glowing(float brightness)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.color = trf_color_make(brightness, brightness, brightness);
    return desc;
}

static trf_draw_desc chain_of(uint32_t count, const trf_effect_desc *effects)
{
    trf_draw_desc desc = trf_draw_desc_default();
    desc.effect_count = count;
    desc.effects = effects;
    return desc;
}

static rgba draw_chain(canvas *sheet, uint32_t count, const trf_effect_desc *effects)
{
    canvas_draw_with(sheet, (trf_draw_desc[]){chain_of(count, effects)});
    return canvas_at(sheet, 0, 0);
}

static trf_effect_desc shader_effect(canvas *sheet, trf_material_kind kind, const char *fragment)
{
    trf_effect_desc effect = trf_effect_desc_default(TRF_EFFECT_SHADER);
    effect.material = canvas_material(sheet, trf_material_desc_default(kind));
    assert_ok(trf_material_set_shader(sheet->ctx, effect.material, NULL, fragment));
    return effect;
}

static void a_shader_sees_light_before_the_output_and_levels_after_it(void **state)
{
    canvas *sheet = *state;
    wall_add(sheet, glowing(3));
    trf_effect_desc dim = shader_effect(
        sheet, TRF_MATERIAL_SHADER,
        "uniform sampler2D tDiffuse; uniform float gain; varying vec2 vUv;\n"
        "void main() { gl_FragColor = texture2D(tDiffuse, vUv); gl_FragColor.rgb *= gain; }");
    trf_effect_desc output = trf_effect_desc_default(TRF_EFFECT_OUTPUT);
    assert_ok(trf_material_set_uniform_float(sheet->ctx, dim.material, "gain", 0.25F));
    assert_grey(draw_chain(sheet, 1, &dim), 0.75);
    assert_grey(draw_chain(sheet, 3, (trf_effect_desc[]){dim, dim, dim}), 3.0 / 64);
    const double level = srgb_level(0.75) / 4;
    assert_pixel(draw_chain(sheet, 3, (trf_effect_desc[]){dim, output, dim}), level, level, level,
                 255);

    trf_scene_desc scene = trf_scene_desc_default();
    scene.tone_mapping = TRF_TONE_MAPPING_LINEAR;
    scene.exposure = 0.5F;
    assert_ok(trf_scene_set_desc(sheet->ctx, sheet->scene, &scene));
    assert_grey(draw_chain(sheet, 1, &dim), 0.375);
}

static void an_effect_has_its_viewports_size_and_the_right_way_up(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = glowing(1);
    desc.map = wall_quarters(sheet);
    wall_add(sheet, desc);
    trf_effect_desc effect = shader_effect(
        sheet, TRF_MATERIAL_RAW_SHADER,
        "precision highp float; uniform sampler2D tDiffuse, same; uniform vec2 resolution;\n"
        "in vec2 vUv; out vec4 result; void main() {\n"
        "  result = texture(tDiffuse, vUv) * texture(same, vUv) * resolution.y / 40.0; }");
    assert_ok(trf_material_set_uniform_texture(sheet->ctx, effect.material, "same", desc.map));
    trf_draw_desc options = chain_of(1, &effect);
    options.viewport = (trf_viewport){16, 12, 32, 40};
    canvas_draw_with(sheet, &options);
    assert_quarters(sheet, 0.3F);
    assert_int_equal(count_covered(&sheet->drawn), 32 * 40);
}

static void a_chain_blends_in_linear_light_and_may_lie_over_a_picture(void **state)
{
    canvas *sheet = *state;
    trf_effect_desc output = trf_effect_desc_default(TRF_EFFECT_OUTPUT);
    trf_material_desc desc = glowing(1);
    desc.transparent = true;
    desc.opacity = 0.5F;
    trf_node wall = wall_add(sheet, desc);
    assert_pixel(draw_chain(sheet, 1, &output), 255, 255, 255, 127.5);
    assert_ok(trf_scene_set_background(sheet->ctx, sheet->scene, trf_color_make(0, 0, 1)));
    assert_linear(draw_chain(sheet, 1, &output), 0.5, 0.5, 1);

    desc.color = trf_color_make(0, 0, 0);
    assert_ok(trf_material_set_desc(sheet->ctx, wall_material(sheet, wall), &desc));
    trf_draw_desc over = chain_of(1, &output);
    over.clear = TRF_CLEAR_NONE;
    canvas_draw_with(sheet, &over);
    assert_pixel(canvas_at(sheet, 0, 0), srgb_level(0.5) / 2, srgb_level(0.5) / 2, 127.5, 255);
}

static void bloom_adds_what_is_over_its_threshold_and_spreads_it(void **state)
{
    canvas *sheet = *state;
    trf_effect_desc bloom = trf_effect_desc_default(TRF_EFFECT_BLOOM);
    assert_ok(trf_scene_set_background(sheet->ctx, sheet->scene, trf_color_make(0, 0, 0)));
    trf_node wall = wall_add(sheet, glowing(0.4F));
    assert_grey(draw_chain(sheet, 1, &bloom), 0.4);
    bloom.threshold = 0.3F;
    bloom.strength = 0.5F;
    assert_grey(draw_chain(sheet, 1, &bloom), 0.6);

    wall_show(sheet, wall, glowing(20));
    trf_node_set_scale(sheet->ctx, wall, trf_vec3_make(0.125F, 0.125F, 1));
    bloom.radius = 0.1F;
    draw_chain(sheet, 1, &bloom);
    rgba tight = canvas_at(sheet, 0.6F, 0);
    bloom.radius = 0.8F;
    draw_chain(sheet, 1, &bloom);
    assert_true(canvas_at(sheet, 0.6F, 0).r > tight.r + 20);
    for (int i = 0; i < 28; i++) {
        assert_true(sheet->drawn.rows[32][i].r <= sheet->drawn.rows[32][i + 1].r);
        assert_near(sheet->drawn.rows[32][i].r, sheet->drawn.rows[63 - i][32].r, 1);
    }
}

/* The summed error of the rows' levels against the area that a square's slanted top edge covers. */
static double edge_error(const canvas *sheet, double slope)
{
    double error = 0;
    for (int column = 8; column < 56; column++) {
        double edge = 32 + slope * (column + 0.5 - 32);
        for (int row = 20; row < 44; row++) {
            double cover = fmin(fmax(edge - (63 - row), 0), 1);
            error += fabs(sheet->drawn.rows[row][column].r / 255.0 - cover);
        }
    }
    return error;
}

static void fxaa_brings_an_edge_nearer_to_its_true_coverage(void **state)
{
    canvas *sheet = *state;
    const float angle = 0.15F;
    assert_ok(trf_scene_set_background(sheet->ctx, sheet->scene, trf_color_make(0, 0, 0)));
    trf_node slab = canvas_add(sheet, canvas_square(sheet, 4), canvas_unlit(sheet, 0xffffff),
                               trf_vec3_make(2 * sinf(angle), -2 * cosf(angle), 0));
    trf_node_rotate(sheet->ctx, slab, trf_vec3_make(0, 0, 1), angle);
    canvas_draw(sheet);
    double jagged = edge_error(sheet, tanf(angle));

    draw_chain(sheet, 1, (trf_effect_desc[]){trf_effect_desc_default(TRF_EFFECT_FXAA)});

    assert_near(jagged, 48 * 0.25, 1);
    assert_true(edge_error(sheet, tanf(angle)) < jagged / 2);
}

static void a_failing_effect_is_skipped_and_a_wrong_chain_refused(void **state)
{
    canvas *sheet = *state;
    canvas_add(sheet, canvas_square(sheet, 2), canvas_material(sheet, glowing(0.3F)), origin);
    trf_effect_desc broken = shader_effect(sheet, TRF_MATERIAL_SHADER, "\nvoid main() { oops; }");
    assert_grey(draw_chain(sheet, 1, &broken), 0.3);
    assert_contains(sheet->fix->warnings, "line 2");

    const trf_effect_desc fxaa = trf_effect_desc_default(TRF_EFFECT_FXAA);
    const trf_effect_kind seconds[] = {TRF_EFFECT_BLOOM, TRF_EFFECT_OUTPUT, TRF_EFFECT_SHADER, 9};
    for (size_t i = 0; i < COUNT_OF(seconds); i++) {
        trf_effect_desc chain[] = {fxaa, fxaa};
        chain[1].kind = seconds[i];
        trf_draw_desc options = chain_of(2, chain);
        assert_int_equal(trf_renderer_draw(sheet->renderer, sheet->scene, sheet->camera,
                                           sheet->target, &options),
                         TRF_ERROR_INVALID_ARGUMENT);
        assert_contains(trf_context_get_error(sheet->ctx)->message, "effect 1");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(a_shader_sees_light_before_the_output_and_levels_after_it),
        canvas_test(an_effect_has_its_viewports_size_and_the_right_way_up),
        canvas_test(a_chain_blends_in_linear_light_and_may_lie_over_a_picture),
        canvas_test(bloom_adds_what_is_over_its_threshold_and_spreads_it),
        canvas_test(fxaa_brings_an_edge_nearer_to_its_true_coverage),
        canvas_test(a_failing_effect_is_skipped_and_a_wrong_chain_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
