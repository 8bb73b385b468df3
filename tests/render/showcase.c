#include "render/showcase.h"

static trf_node add_part(canvas *sheet, trf_material_desc desc, trf_topology topology, float x,
                         float y)
{
    trf_node mesh = canvas_add(sheet, canvas_square(sheet, 0.5F), canvas_material(sheet, desc),
                               trf_vec3_make(x, y, 0));
    assert_ok(trf_mesh_set_topology(sheet->ctx, mesh, topology));
    return mesh;
}

static void add_shader(canvas *sheet, showcase *show)
{
    trf_context *ctx = sheet->ctx;
    trf_node mesh = add_part(sheet, trf_material_desc_default(TRF_MATERIAL_SHADER),
                             TRF_TOPOLOGY_TRIANGLES, 0, 0);
    show->shader = wall_material(sheet, mesh);
    show->painted = wall_quarters(sheet);
    assert_ok(trf_geometry_set_attribute(ctx, trf_mesh_get_geometry(ctx, mesh), "spot", 2,
                                         (float[]){0, 1, 1, 1, 0, 0, 1, 0}));
    assert_ok(trf_material_set_shader(ctx, show->shader,
                                      "in vec2 spot; out vec2 at; void main() { at = spot; "
                                      "gl_Position = clipPosition(position); }",
                                      "uniform sampler2D map; uniform samplerCube sky; uniform "
                                      "float phase, unset[9]; in vec2 at;\n"
                                      "void main() { gl_FragColor = texture(map, at + phase + "
                                      "unset[8]) * texture(sky, vec3(at, 2.0)); }"));
    assert_ok(trf_material_set_uniform_texture(ctx, show->shader, "map", show->painted));
    assert_ok(trf_material_set_uniform_texture(ctx, show->shader, "sky", wall_cube(sheet)));
}

static void add_glass(canvas *sheet)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_PHYSICAL);
    desc.transmission = 1;
    desc.roughness = 0.2F;
    desc.color = trf_color_make(1, 1, 0.2F);
    trf_node glass = add_part(sheet, desc, TRF_TOPOLOGY_TRIANGLES, 0, 0);
    trf_node_set_position(sheet->ctx, glass, trf_vec3_make(0.1F, 0, 1));
    assert_ok(trf_material_set_clipping_planes(sheet->ctx, wall_material(sheet, glass), 1,
                                               &(trf_plane){{0, 1, 0}, 0.1F}));
}

static void choose_effects(canvas *sheet, trf_effect_desc effects[3])
{
    effects[0] = trf_effect_desc_default(TRF_EFFECT_BLOOM);
    effects[1] = trf_effect_desc_default(TRF_EFFECT_SHADER);
    effects[2] = trf_effect_desc_default(TRF_EFFECT_FXAA);
    effects[1].material = canvas_material(sheet, trf_material_desc_default(TRF_MATERIAL_SHADER));
    assert_ok(
        trf_material_set_shader(sheet->ctx, effects[1].material, NULL,
                                "uniform sampler2D tDiffuse; in vec2 vUv;\n"
                                "void main() { gl_FragColor = texture(tDiffuse, vUv).bgra; }"));
}

showcase showcase_add(canvas *sheet)
{
    showcase show = {0};
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_LINE);
    desc.color = trf_color_make(3, 1, 0);
    desc.line_width = desc.size = 3;
    desc.dash_size = desc.gap_size = 0.2F;
    desc.polygon_offset_units = 2;
    show.line = add_part(sheet, desc, TRF_TOPOLOGY_LINE_LOOP, -0.6F, 0.6F);
    add_part(sheet, desc, TRF_TOPOLOGY_POINTS, 0.6F, 0.6F);

    desc = trf_material_desc_default(TRF_MATERIAL_SPRITE);
    assert_ok(trf_texture_create_from_target(sheet->ctx, sheet->target, NULL, &desc.map));
    add_part(sheet, desc, TRF_TOPOLOGY_SPRITE, -0.6F, -0.6F);
    add_shader(sheet, &show);
    add_glass(sheet);
    choose_effects(sheet, show.effects);

    trf_scene_desc scene = trf_scene_desc_default();
    scene.background = trf_color_make(0.1F, 0.2F, 0.3F);
    scene.background_alpha = 1;
    scene.transparent_layers = 2;
    assert_ok(trf_scene_set_desc(sheet->ctx, sheet->scene, &scene));
    canvas_use_perspective(sheet, 0.1F, 100);
    return show;
}

void showcase_animate(canvas *sheet, const showcase *show, float phase)
{
    trf_context *ctx = sheet->ctx;
    assert_ok(trf_material_set_uniform_float(ctx, show->shader, "phase", phase));
    assert_ok(trf_texture_update(ctx, show->painted, 0, 0, 1, 1,
                                 &(rgba){(uint8_t)(255 * phase), 0, 0, 255}));
    assert_ok(trf_geometry_update_attribute(ctx, trf_mesh_get_geometry(ctx, show->line), "position",
                                            0, 1, (float[]){-phase, phase, 0}));
}

trf_result showcase_draw(canvas *sheet, const showcase *show, trf_render_target target)
{
    float depth = 0;
    trf_capture_desc capture = trf_capture_desc_default();
    capture.width = capture.height = 1;
    capture.depths = &depth;
    trf_result result =
        trf_renderer_capture(sheet->renderer, sheet->scene, sheet->camera, &capture);
    if (result != TRF_OK) {
        return result;
    }
    assert_near(depth, 4, 1e-5); // the glass
    trf_draw_desc options = trf_draw_desc_default();
    options.clear = TRF_CLEAR_ALL;
    options.fixed_lights = true;
    options.effect_count = COUNT_OF(show->effects);
    options.effects = show->effects;
    return trf_renderer_draw(sheet->renderer, sheet->scene, sheet->camera, target, &options);
}
