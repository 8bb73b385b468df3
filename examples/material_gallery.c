/* Draws every kind of material, each in a viewport of its own: material_gallery OUT.png */
#include <trefoil/trefoil.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    COLUMNS = 6,
    ROWS = 4,
    CELL = 160
};

static trf_context *ctx;
static trf_renderer *renderer;
static trf_render_target target;
static trf_overlay *labels;
static trf_node scene, camera;
static trf_geometry knot, ball;
static trf_texture sky, checks, dimples, disc;
static int cells_used;

static void check(trf_result result)
{
    if (result != TRF_OK) {
        fprintf(stderr, "%s\n", trf_context_get_error(ctx)->message);
        exit(1);
    }
}

/* Gives linear colour and alpha for u and v from 0 to 1, with v = 0 at the bottom. */
typedef trf_vec4 pattern(float u, float v);

static trf_texture create_texture(pattern *color_at)
{
    enum {
        SIZE = 256
    };
    static trf_vec4 texels[SIZE][SIZE];
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++) {
            texels[row][column] =
                color_at(((float)column + 0.5f) / SIZE, 1 - ((float)row + 0.5f) / SIZE);
        }
    }
    trf_image *image;
    trf_texture texture;
    check(trf_image_create(NULL, SIZE, SIZE, TRF_PIXEL_RGBA32F, texels, &image));
    check(trf_texture_create(ctx, image, NULL, &texture));
    trf_image_destroy(image);
    return texture;
}

/* A panorama: a blue sky with three bright panels in it, over a brown floor. */
static trf_vec4 sky_at(float u, float v)
{
    if (v > 0.62f && v < 0.78f && sinf(6 * TRF_PI * u + 2) > 0.75f) {
        return trf_vec4_make(5, 4.8f, 4.4f, 1);
    }
    return v > 0.5f ? trf_vec4_make(1 - v, 1.1f - v, 1.3f - v, 1)
                    : trf_vec4_make(0.4f * v, 0.3f * v, 0.24f * v, 1);
}

static trf_vec4 checks_at(float u, float v)
{
    float level = ((int)(u * 12) + (int)(v * 6)) % 2 ? 1 : 0.15f;
    return trf_vec4_make(level, level, level, 1);
}

static trf_vec4 dimples_at(float u, float v)
{
    float height = 0.5f + 0.5f * sinf(16 * TRF_PI * u) * sinf(8 * TRF_PI * v);
    return trf_vec4_make(height, height, height, 1);
}

/* A ball of wax that is lit from the top left. */
static trf_vec4 disc_at(float u, float v)
{
    float lit = expf(-5 * ((u - 0.35f) * (u - 0.35f) + (v - 0.7f) * (v - 0.7f)));
    float glint = powf(lit, 24);
    return trf_vec4_make(0.9f * lit + glint, 0.3f * lit * lit + glint, 0.05f * lit + glint,
                         hypotf(u - 0.5f, v - 0.5f) < 0.49f ? 1 : 0);
}

static trf_material_desc look_of(trf_material_kind kind, uint32_t hex)
{
    trf_material_desc look = trf_material_desc_default(kind);
    look.color = trf_color_from_hex(hex);
    return look;
}

static trf_node add(trf_geometry geometry, trf_material_desc look)
{
    trf_material material;
    trf_node mesh;
    check(trf_material_create(ctx, &look, &material));
    check(trf_mesh_create(ctx, scene, geometry, material, &mesh));
    trf_material_release(ctx, material); // The mesh keeps it alive.
    return mesh;
}

/* Draws a mesh into the next cell, and destroys it. */
static void show(const char *name, trf_node mesh)
{
    div_t cell = div(cells_used++, COLUMNS);
    trf_draw_desc draw = trf_draw_desc_default();
    draw.viewport = (trf_viewport){cell.rem * CELL, cell.quot * CELL, CELL, CELL};
    draw.fixed_lights = true;
    check(trf_renderer_draw(renderer, scene, camera, target, &draw));
    check(trf_node_destroy(ctx, mesh));

    trf_text_style style = trf_text_style_default();
    style.size = 13;
    style.anchor = trf_vec2_make(0.5f, 1);
    trf_vec2 place = {((float)cell.rem + 0.5f) * CELL, (float)(cell.quot + 1) * CELL - 4};
    check(trf_overlay_add_text(labels, name, place, &style));
}

static void show_classic_kinds(void)
{
    trf_material_desc look = look_of(TRF_MATERIAL_BASIC, 0x58a6ff);
    look.map = checks;
    show("Basic, map", add(ball, look));
    show("Lambert", add(knot, look_of(TRF_MATERIAL_LAMBERT, 0x58a6ff)));

    look = look_of(TRF_MATERIAL_PHONG, 0x58a6ff);
    look.specular = trf_color_from_hex(0x666666);
    show("Phong", add(knot, look));
    look.bump_map = dimples;
    look.bump_scale = 6;
    show("Phong, bump map", add(ball, look));

    look = look_of(TRF_MATERIAL_BASIC, 0xcfe3ff);
    look.env_map = sky;
    show("Basic, env map", add(knot, look));
    show("Toon", add(knot, look_of(TRF_MATERIAL_TOON, 0x58a6ff)));
}

static void show_physical_kinds(void)
{
    trf_material_desc look = look_of(TRF_MATERIAL_STANDARD, 0xd8452e);
    look.env_map = sky;
    look.roughness = 0.45f;
    show("Standard", add(knot, look));
    look.color = trf_color_from_hex(0xffd27a);
    look.metalness = 1;
    look.roughness = 0.2f;
    show("Standard, metal", add(knot, look));

    look.kind = TRF_MATERIAL_PHYSICAL;
    look.color = trf_color_from_hex(0xb01030);
    look.roughness = 0.55f;
    look.clearcoat = 1;
    show("Physical, clear coat", add(ball, look));

    look = look_of(TRF_MATERIAL_PHYSICAL, 0x2a1250);
    look.env_map = sky;
    look.sheen = 1;
    look.sheen_color = trf_color_from_hex(0xd0a0ff);
    look.sheen_roughness = 0.4f;
    show("Physical, sheen", add(knot, look));
}

static void show_glass(const char *name, float roughness)
{
    trf_material_desc look = look_of(TRF_MATERIAL_PHYSICAL, 0xffffff);
    look.env_map = sky;
    look.roughness = roughness;
    look.transmission = 1;
    look.thickness = look.attenuation_distance = 1;
    look.attenuation_color = trf_color_from_hex(0xd8ecff);
    trf_node glass = add(ball, look);

    trf_node core = add(knot, look_of(TRF_MATERIAL_LAMBERT, 0xff7060));
    check(trf_node_set_scale(ctx, core, trf_vec3_make(0.55f, 0.55f, 0.55f)));
    show(name, glass);
    check(trf_node_destroy(ctx, core));
}

static void show_unlit_kinds(void)
{
    trf_material_desc look = look_of(TRF_MATERIAL_MATCAP, 0xffffff);
    look.matcap = disc;
    show("Matcap", add(knot, look));
    show("Normal", add(knot, trf_material_desc_default(TRF_MATERIAL_NORMAL)));
    show("Depth", add(knot, trf_material_desc_default(TRF_MATERIAL_DEPTH)));
}

static void show_shaping(void)
{
    trf_material_desc look = look_of(TRF_MATERIAL_LAMBERT, 0x6fd08c);
    look.flat_shading = true;
    look.displacement_map = dimples;
    look.displacement_scale = 0.3f;
    look.displacement_bias = -0.2f;
    show("Displaced, flat", add(ball, look));

    look = look_of(TRF_MATERIAL_LAMBERT, 0x6fd08c);
    look.side = TRF_SIDE_DOUBLE;
    look.alpha_map = dimples;
    look.alpha_test = 0.35f;
    show("Alpha test", add(ball, look));

    look.alpha_test = 0;
    look.clip_intersection = true;
    trf_node cut = add(ball, look);
    const trf_plane planes[] = {{{-1, 0, 0}, 0}, {{0, -1, 0}, 0}, {{0, 0, -1}, 0}};
    check(trf_material_set_clipping_planes(ctx, trf_mesh_get_material(ctx, cut, 0), 3, planes));
    show("Clipping planes", cut);
}

static void show_lines_and_points(void)
{
    trf_geometry solid;
    trf_edges_desc edges = trf_edges_desc_default();
    check(trf_geometry_create_icosahedron(ctx, NULL, &edges.geometry));
    check(trf_geometry_create_edges(ctx, &edges, &solid));
    trf_material_desc look = look_of(TRF_MATERIAL_BASIC, 0xffc857);
    look.wireframe = true;
    look.line_width = 5;
    show("Wireframe, 5 pixels", add(edges.geometry, look));

    look = look_of(TRF_MATERIAL_LINE, 0xffc857);
    look.line_width = 2;
    look.dash_size = 0.1f;
    look.gap_size = 0.07f;
    trf_node mesh = add(solid, look);
    check(trf_mesh_set_topology(ctx, mesh, TRF_TOPOLOGY_LINES));
    show("Line, dashed", mesh);

    look = look_of(TRF_MATERIAL_POINTS, 0xffffff);
    look.map = disc;
    look.alpha_test = 0.5f;
    look.size = 1.2f;
    mesh = add(solid, look);
    check(trf_mesh_set_topology(ctx, mesh, TRF_TOPOLOGY_POINTS));
    show("Points, map", mesh);

    look = look_of(TRF_MATERIAL_SPRITE, 0xffc857);
    look.map = checks;
    look.rotation = 0.3f;
    trf_material material;
    check(trf_material_create(ctx, &look, &material));
    check(trf_sprite_create(ctx, scene, material, &mesh));
    check(trf_node_set_scale(ctx, mesh, trf_vec3_make(2, 1, 1)));
    show("Sprite", mesh);
}

static void show_own_code(void)
{
    trf_node mesh = add(knot, trf_material_desc_default(TRF_MATERIAL_SHADER));
    check(trf_material_set_shader(
        ctx, trf_mesh_get_material(ctx, mesh, 0), NULL,
        "in vec2 vUv; out vec4 color;\n"
        "void main() { color = vec4(0.6 + 0.4 * cos(6.283 * vUv.x + vec3(0, 2, 4)), 1.0); }"));
    show("Shader", mesh);

    mesh = add(knot, look_of(TRF_MATERIAL_PHONG, 0xffffff));
    check(trf_material_set_shader(
        ctx, trf_mesh_get_material(ctx, mesh, 0), NULL,
        "void onSurface(inout Surface surface) {\n"
        "    float stripe = sin(6.283 * (20.0 * surface.uv.x + surface.uv.y));\n"
        "    surface.color.gb *= smoothstep(-0.2, 0.2, stripe);\n"
        "}"));
    show("Phong, with a hook", mesh);
}

static void create_props(void)
{
    trf_torus_knot_desc tied = trf_torus_knot_desc_default();
    tied.radius = 0.58f;
    tied.tube = 0.21f;
    tied.tubular_segments = 128;
    tied.radial_segments = 24;
    check(trf_geometry_create_torus_knot(ctx, &tied, &knot));
    trf_sphere_desc round = trf_sphere_desc_default();
    round.width_segments = 64;
    round.height_segments = 32;
    check(trf_geometry_create_sphere(ctx, &round, &ball));
    sky = create_texture(sky_at);
    checks = create_texture(checks_at);
    dimples = create_texture(dimples_at);
    disc = create_texture(disc_at);
}

static void create_stage(void)
{
    check(trf_scene_create(ctx, NULL, &scene));
    check(trf_scene_set_background(ctx, scene, trf_color_from_hex(0x1d2027)));
    trf_camera_desc lens = trf_camera_desc_default();
    lens.fov = TRF_PI / 6;
    lens.near_plane = 3.9f; // close around the shapes, for the sake of Depth
    lens.far_plane = 6.2f;
    lens.shift.y = -0.08f;
    check(trf_camera_create(ctx, scene, &lens, &camera));
    check(trf_node_set_position(ctx, camera, trf_vec3_make(1, 1.2f, 4.75f)));
    check(trf_node_look_at(ctx, camera, trf_vec3_make(0, 0, 0)));

    trf_node light;
    trf_light_desc lamp = trf_light_desc_default(TRF_LIGHT_DIRECTIONAL);
    lamp.intensity = 2.2f;
    check(trf_light_create(ctx, scene, &lamp, &light));
    check(trf_node_set_position(ctx, light, trf_vec3_make(-2, 3, 3)));
    lamp = trf_light_desc_default(TRF_LIGHT_AMBIENT);
    lamp.intensity = 0.35f;
    check(trf_light_create(ctx, scene, &lamp, &light));

    trf_render_target_desc size = trf_render_target_desc_default();
    size.width = COLUMNS * CELL;
    size.height = ROWS * CELL;
    check(trf_render_target_create(ctx, &size, &target));
    check(trf_renderer_create(ctx, NULL, &renderer));
    check(trf_overlay_create(ctx, &labels));
    check(trf_overlay_begin(labels, size.width, size.height, 1));
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: material_gallery OUT.png\n", stderr);
        return 2;
    }
    check(trf_context_create(NULL, &ctx));
    create_props();
    create_stage();
    show_classic_kinds();
    show_physical_kinds();
    show_glass("Physical, transmission", 0);
    show_glass("The same, rough", 0.3f);
    show_unlit_kinds();
    show_shaping();
    show_lines_and_points();
    show_own_code();

    trf_image *image;
    trf_error error;
    check(trf_overlay_draw(labels, renderer, target));
    check(trf_renderer_read_image(renderer, target, &image));
    bool saved = trf_image_save(image, argv[1], &error) == TRF_OK;
    if (!saved) {
        fprintf(stderr, "%s\n", error.message);
    }
    trf_image_destroy(image);
    trf_overlay_destroy(labels);
    trf_renderer_destroy(renderer);
    trf_context_destroy(ctx);
    return !saved;
}
