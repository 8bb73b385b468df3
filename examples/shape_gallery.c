/*
 * Draws every generator's shape in a grid: shape_gallery OUT.png [FONT.ttf]
 * With a font, the text generator joins them and writes each one's name below it.
 */
#include <trefoil/trefoil.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    COLUMNS = 6,
    ROWS = 4,
    CELL_PIXELS = 160
};

static trf_context *ctx;
static trf_node scene;
static trf_font font; /* may be null */
static int cells_used;

static void check(trf_result result)
{
    if (result != TRF_OK) {
        fprintf(stderr, "%s\n", trf_context_get_error(ctx)->message);
        trf_context_destroy(ctx);
        exit(1);
    }
}

static trf_node add_mesh(trf_geometry geometry, trf_material_kind kind, trf_color color)
{
    trf_material_desc look = trf_material_desc_default(kind);
    look.color = color;
    look.roughness = 0.45f;
    look.side = TRF_SIDE_DOUBLE;
    trf_material material;
    trf_node mesh;
    check(trf_material_create(ctx, &look, &material));
    check(trf_mesh_create(ctx, scene, geometry, material, &mesh));
    return mesh;
}

static void add_label(const char *words, float x, float y)
{
    trf_text_desc text = trf_text_desc_default();
    text.font = font;
    text.text = words;
    text.size = 0.085f;
    text.align = TRF_TEXT_ALIGN_CENTER;
    text.flat = true;
    trf_geometry letters;
    check(trf_geometry_create_text(ctx, &text, &letters));
    trf_node label = add_mesh(letters, TRF_MATERIAL_BASIC, trf_color_from_hex(0xc8ccd4));
    check(trf_node_set_position(ctx, label, trf_vec3_make(x, y, 0)));
}

/* Fits a geometry into the next cell of the grid, which is 1 wide. */
static void show(trf_geometry geometry)
{
    // Ask first: a geometry that has been moved no longer knows its generator.
    trf_geometry_kind kind = trf_geometry_get_kind(ctx, geometry);
    check(trf_geometry_center(ctx, geometry));
    float scale = 0.37f / trf_geometry_get_bounding_sphere(ctx, geometry).radius;
    div_t cell = div(cells_used, COLUMNS);
    float x = (float)cell.rem + 0.5f, y = (float)-cell.quot - 0.5f;
    float hue = 0.52f + (float)cells_used++ / (COLUMNS * ROWS);

    bool lines = kind == TRF_GEOMETRY_EDGES || kind == TRF_GEOMETRY_WIREFRAME;
    trf_node mesh = add_mesh(geometry, lines ? TRF_MATERIAL_LINE : TRF_MATERIAL_STANDARD,
                             trf_color_from_hsl(hue, 0.72f, lines ? 0.7f : 0.62f));
    check(trf_mesh_set_topology(ctx, mesh, lines ? TRF_TOPOLOGY_LINES : TRF_TOPOLOGY_TRIANGLES));
    check(trf_node_set_position(ctx, mesh, trf_vec3_make(x, y, 0)));
    check(trf_node_set_scale(ctx, mesh, trf_vec3_make(scale, scale, scale)));
    check(trf_node_set_euler(ctx, mesh, (trf_euler){0.45f, -0.5f, 0, TRF_EULER_XYZ}));
    if (font.id) {
        add_label(kind == TRF_GEOMETRY_CUSTOM ? "merged" : trf_geometry_kind_get_name(kind), x,
                  y - 0.48f);
    }
}

/* Runs a generator and shows what it makes. */
#define SHOW(generator, desc)                                                                      \
    do {                                                                                           \
        trf_geometry made;                                                                         \
        check(trf_geometry_create_##generator(ctx, desc, &made));                                  \
        show(made);                                                                                \
    } while (0)

static void show_round_shapes(void)
{
    SHOW(box, NULL);
    SHOW(sphere, NULL);

    trf_capsule_desc capsule = trf_capsule_desc_default();
    capsule.radius = 0.5f;
    capsule.cap_segments = 8;
    capsule.radial_segments = 32;
    SHOW(capsule, &capsule);

    trf_cylinder_desc cylinder = trf_cylinder_desc_default();
    cylinder.height = 2.2f;
    SHOW(cylinder, &cylinder);

    trf_cone_desc cone = trf_cone_desc_default();
    cone.height = 2.2f;
    cone.height_segments = 8;
    SHOW(cone, &cone);

    trf_vec2 vase[32];
    for (int i = 0; i < 32; i++) {
        float height = (float)i / 10;
        vase[i] = trf_vec2_make(0.75f + 0.35f * sinf(2 * height - 0.3f), height);
    }
    trf_lathe_desc lathe = trf_lathe_desc_default();
    lathe.segments = 32;
    lathe.point_count = 32;
    lathe.points = vase;
    SHOW(lathe, &lathe);
}

static void show_polyhedra(void)
{
    SHOW(tetrahedron, NULL);
    SHOW(octahedron, NULL);
    SHOW(dodecahedron, NULL);
    SHOW(icosahedron, NULL);

    // Two pyramids on a ring of seven corners.
    trf_vec3 corners[9] = {[7] = {0, 1, 0}, [8] = {0, -1, 0}};
    uint32_t faces[7][6];
    for (uint32_t i = 0; i < 7; i++) {
        float angle = 2 * TRF_PI * (float)i / 7;
        corners[i] = trf_vec3_make(sinf(angle), 0, cosf(angle));
        faces[i][0] = faces[i][4] = i;
        faces[i][1] = faces[i][3] = (i + 1) % 7;
        faces[i][2] = 7;
        faces[i][5] = 8;
    }
    trf_polyhedron_desc polyhedron = trf_polyhedron_desc_default();
    polyhedron.vertex_count = 9;
    polyhedron.vertices = corners;
    polyhedron.index_count = 7 * 6;
    polyhedron.indices = &faces[0][0];
    SHOW(polyhedron, &polyhedron);
}

static trf_vec3 moebius(double u, double v, void *user)
{
    (void)user;
    double around = 2 * TRF_PI_DOUBLE * u, across = 0.7 * (v - 0.5);
    double distance = 1 + across * cos(around / 2);
    return trf_vec3_make((float)(distance * cos(around)), (float)(distance * sin(around)),
                         (float)(across * sin(around / 2)));
}

static trf_curve create_spring(void)
{
    trf_vec3 points[25];
    for (int i = 0; i < 25; i++) {
        float angle = TRF_PI * (float)i / 4;
        points[i] = trf_vec3_make(cosf(angle), angle / 7, sinf(angle));
    }
    trf_curve spring;
    check(trf_curve_create_catmull_rom(ctx, 25, points, false, &spring));
    return spring;
}

static void show_surfaces(void)
{
    trf_parametric_desc parametric = trf_parametric_desc_default();
    parametric.slices = 128;
    parametric.stacks = 8;
    parametric.function = moebius;
    SHOW(parametric, &parametric);

    SHOW(torus, NULL);

    trf_torus_knot_desc knot = trf_torus_knot_desc_default();
    knot.tube = 0.28f;
    knot.tubular_segments = 128;
    knot.radial_segments = 16;
    SHOW(torus_knot, &knot);

    trf_tube_desc tube = trf_tube_desc_default();
    tube.path = create_spring();
    tube.radius = 0.22f;
    tube.tubular_segments = 128;
    tube.radial_segments = 16;
    tube.capped = true;
    SHOW(tube, &tube);
}

/* A star with a round hole. */
static trf_shape create_star(void)
{
    trf_vec3 points[10];
    for (int i = 0; i < 10; i++) {
        float angle = TRF_PI * (float)i / 5, radius = i % 2 ? 1.0f : 2.0f;
        points[i] = trf_vec3_make(radius * sinf(angle), radius * cosf(angle), 0);
    }
    trf_path pen;
    trf_curve outline, hole;
    trf_shape star;
    check(trf_curve_create_polyline(ctx, 10, points, true, &outline));
    check(trf_path_create(ctx, &pen));
    check(trf_path_arc(ctx, pen, 0, 0, 0.55f, 0, 2 * TRF_PI, false));
    check(trf_curve_create_from_path(ctx, pen, &hole));
    check(trf_shape_create(ctx, outline, 1, &hole, &star));
    return star;
}

static void show_outlines(void)
{
    SHOW(plane, NULL);
    SHOW(circle, NULL);
    SHOW(ring, NULL);

    trf_shape star = create_star();
    trf_shape_desc flat = trf_shape_desc_default();
    flat.shape_count = 1;
    flat.shapes = &star;
    SHOW(shape, &flat);

    trf_extrude_desc extrude = trf_extrude_desc_default();
    extrude.shape_count = 1;
    extrude.shapes = &star;
    extrude.depth = 0.5f;
    SHOW(extrude, &extrude);
}

static void show_derived_shapes(void)
{
    trf_edges_desc edges = trf_edges_desc_default();
    check(trf_geometry_create_dodecahedron(ctx, NULL, &edges.geometry));
    SHOW(edges, &edges);

    trf_sphere_desc globe = trf_sphere_desc_default();
    globe.width_segments = 10;
    globe.height_segments = 5;
    trf_wireframe_desc wireframe = trf_wireframe_desc_default();
    check(trf_geometry_create_sphere(ctx, &globe, &wireframe.geometry));
    SHOW(wireframe, &wireframe);

    trf_torus_desc hoop = trf_torus_desc_default();
    hoop.radius = 1.5f;
    hoop.tube = 0.15f;
    trf_geometry parts[2], merged;
    check(trf_geometry_create_icosahedron(ctx, NULL, &parts[0]));
    check(trf_geometry_create_torus(ctx, &hoop, &parts[1]));
    check(trf_geometry_merge(ctx, 2, parts, TRF_MERGE_NO_GROUPS, &merged));
    show(merged);
}

static void show_text(void)
{
    trf_text_desc text = trf_text_desc_default();
    text.font = font;
    text.text = "Ag";
    text.depth = 25;
    text.bevel_enabled = true;
    text.bevel_thickness = text.bevel_size = 2;
    SHOW(text, &text);
}

static void save_picture(const char *path)
{
    trf_camera_desc lens = trf_camera_desc_default();
    lens.projection = TRF_PROJECTION_ORTHOGRAPHIC;
    lens.left = lens.top = 0;
    lens.right = COLUMNS;
    lens.bottom = -ROWS - 0.1f;
    lens.near_plane = -1;
    lens.far_plane = 1;
    trf_shot_desc shot = trf_shot_desc_default();
    shot.width = COLUMNS * CELL_PIXELS;
    shot.height = (uint32_t)lroundf(-lens.bottom * CELL_PIXELS);
    check(trf_camera_create(ctx, scene, &lens, &shot.camera));
    check(trf_scene_set_background(ctx, scene, trf_color_from_hex(0x1d2027)));
    check(trf_node_save_picture(ctx, scene, path, &shot));
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3) {
        fputs("usage: shape_gallery OUT.png [FONT.ttf]\n", stderr);
        return 2;
    }
    check(trf_context_create(NULL, &ctx));
    check(trf_scene_create(ctx, NULL, &scene));
    if (argc == 3) {
        check(trf_font_load(ctx, argv[2], 0, &font));
    }
    show_round_shapes();
    show_polyhedra();
    show_surfaces();
    show_outlines();
    show_derived_shapes();
    if (font.id) {
        show_text();
    }
    save_picture(argv[1]);
    trf_context_destroy(ctx); // This releases everything that was created above.
    return 0;
}
