/*
 * Three crossing panes and a ring that a hook ripples and lights up, through bloom, a vignette and
 * FXAA: effects OUT.png. It also prints how far away the middle of the picture is.
 */
#include <trefoil/trefoil.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 640,
    HEIGHT = 320
};

static const char ripple[] = "uniform float time;\n"
                             "out float crest;\n"
                             "void onVertex(inout Vertex vertex) {\n"
                             "    crest = sin(75.398 * vertex.uv.x - time);\n"
                             "    vertex.position += vertex.normal * 0.03 * crest;\n"
                             "}\n";

static const char embers[] =
    "in float crest;\n"
    "void onSurface(inout Surface surface) {\n"
    "    surface.emissive = vec3(6.0, 1.6, 0.3) * smoothstep(0.7, 1.0, crest);\n"
    "}\n";

static const char vignette[] =
    "uniform sampler2D tDiffuse;\n"
    "in vec2 vUv;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    color = texture(tDiffuse, vUv);\n"
    "    color.rgb *= 1.0 - smoothstep(0.2, 0.7, distance(vUv, vec2(0.5)));\n"
    "}\n";

static trf_context *ctx;

static void check(trf_result result)
{
    if (result != TRF_OK) {
        fprintf(stderr, "%s\n", trf_context_get_error(ctx)->message);
        exit(1);
    }
}

static trf_material create_shaded(trf_renderer *renderer, trf_material_kind kind,
                                  const char *vertex, const char *fragment)
{
    trf_material_desc desc = trf_material_desc_default(kind);
    trf_material material;
    check(trf_material_create(ctx, &desc, &material));
    check(trf_material_set_shader(ctx, material, vertex, fragment));
    check(trf_renderer_compile(renderer, material, NULL));
    return material;
}

static void add_ring(trf_renderer *renderer, trf_node scene)
{
    trf_torus_desc shape = trf_torus_desc_default();
    shape.radius = 1.3f;
    shape.tube = 0.08f;
    shape.tubular_segments = 192;
    trf_geometry torus;
    trf_node ring;
    trf_material material = create_shaded(renderer, TRF_MATERIAL_PHONG, ripple, embers);
    check(trf_material_set_color(ctx, material, trf_color_from_hex(0x404650)));
    check(trf_material_set_uniform_float(ctx, material, "time", 1));
    check(trf_geometry_create_torus(ctx, &shape, &torus));
    check(trf_mesh_create(ctx, scene, torus, material, &ring));
    check(trf_node_rotate(ctx, ring, trf_vec3_make(1, 0, 0), TRF_PI / 2));
}

static void add_panes(trf_node scene)
{
    static const uint32_t colors[] = {0xff4060, 0x40e080, 0x4080ff};
    trf_plane_desc shape = trf_plane_desc_default();
    shape.width = 1.8f;
    trf_geometry square;
    check(trf_geometry_create_plane(ctx, &shape, &square));
    for (int i = 0; i < 3; i++) {
        trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
        desc.color = trf_color_from_hex(colors[i]);
        desc.transparent = true;
        desc.opacity = 0.6f;
        desc.side = TRF_SIDE_DOUBLE;
        trf_material material;
        trf_node pane;
        check(trf_material_create(ctx, &desc, &material));
        check(trf_mesh_create(ctx, scene, square, material, &pane));
        check(trf_node_rotate(ctx, pane, trf_vec3_make(0, 1, 0), (float)i * TRF_PI / 3 + 0.2f));
    }
}

static trf_node create_scene(trf_renderer *renderer, trf_node *camera)
{
    trf_scene_desc desc = trf_scene_desc_default();
    desc.background = trf_color_from_hex(0x303846);
    desc.background_alpha = 1;
    desc.tone_mapping = TRF_TONE_MAPPING_NEUTRAL;
    desc.transparent_layers = 2;
    trf_node scene, lights;
    check(trf_scene_create(ctx, &desc, &scene));
    check(trf_light_create_studio(ctx, scene, &lights));
    check(trf_camera_create(ctx, scene, NULL, camera));
    check(trf_camera_set_aspect(ctx, *camera, (float)WIDTH / HEIGHT));
    check(trf_node_set_position(ctx, *camera, trf_vec3_make(0, 1.4f, 2.6f)));
    check(trf_node_look_at(ctx, *camera, trf_vec3_make(0, -0.15f, 0)));
    add_ring(renderer, scene);
    add_panes(scene);
    return scene;
}

static trf_image *draw(trf_renderer *renderer, trf_node scene, trf_node camera)
{
    trf_effect_desc chain[] = {trf_effect_desc_default(TRF_EFFECT_BLOOM),
                               trf_effect_desc_default(TRF_EFFECT_SHADER),
                               trf_effect_desc_default(TRF_EFFECT_FXAA)};
    chain[1].material = create_shaded(renderer, TRF_MATERIAL_SHADER, NULL, vignette);
    trf_draw_desc options = trf_draw_desc_default();
    options.effects = chain;
    options.effect_count = 3;

    trf_render_target_desc size = trf_render_target_desc_default();
    size.width = WIDTH;
    size.height = HEIGHT;
    size.samples = 1;
    trf_render_target target;
    trf_image *image;
    check(trf_render_target_create(ctx, &size, &target));
    check(trf_renderer_draw(renderer, scene, camera, target, &options));
    check(trf_renderer_read_image(renderer, target, &image));
    return image;
}

static void print_depth(trf_renderer *renderer, trf_node scene, trf_node camera)
{
    static float depths[HEIGHT][WIDTH];
    trf_capture_desc capture = trf_capture_desc_default();
    capture.width = WIDTH;
    capture.height = HEIGHT;
    capture.depths = depths[0];
    check(trf_renderer_capture(renderer, scene, camera, &capture));
    printf("The middle is %.2f away.\n", (double)depths[HEIGHT / 2][WIDTH / 2]);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: effects OUT.png\n", stderr);
        return 2;
    }
    trf_renderer *renderer;
    trf_node camera;
    check(trf_context_create(NULL, &ctx));
    check(trf_renderer_create(ctx, NULL, &renderer));
    trf_node scene = create_scene(renderer, &camera);
    trf_image *image = draw(renderer, scene, camera);
    print_depth(renderer, scene, camera);

    trf_error error;
    bool saved = trf_image_save(image, argv[1], &error) == TRF_OK;
    if (!saved) {
        fprintf(stderr, "%s\n", error.message);
    }
    trf_image_destroy(image);
    trf_renderer_destroy(renderer);
    trf_context_destroy(ctx);
    return !saved;
}
