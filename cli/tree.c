#include "tree.h"

#include "report.h"
#include "text.h"

#include <trefoil/geometry.h>

#include <inttypes.h>

/* A short tree shows this many children of a node, and opens no more branches after that many. */
#define SHORT_CHILDREN 20
#define SHORT_LINES    200

/* Deeper nodes are not indented further, so output stays in proportion to the scene. */
#define MAX_INDENT 32

#define SHOWN_MATERIALS 3

#define NAME_IN(names, index) ((size_t)(index) < COUNT_OF(names) ? (names)[index] : "other")

static const char *material_kind_name(const trf_context *ctx, trf_material material)
{
    static const char *const kinds[] = {"standard", "basic", "lambert", "phong", "line", "points"};
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    trf_material_get_desc(ctx, material, &desc);
    return NAME_IN(kinds, desc.kind);
}

static void print_count(const char *before, uint32_t count, const char *noun)
{
    printf("%s%" PRIu32 " %s%s", before, count, noun, count == 1 ? "" : "s");
}

static void print_primitives(trf_topology topology, uint32_t elements)
{
    switch (topology) {
    case TRF_TOPOLOGY_TRIANGLES:
        print_count("mesh: ", elements / 3, "triangle");
        break;
    case TRF_TOPOLOGY_LINES:
        print_count("mesh: ", elements / 2, "line");
        break;
    case TRF_TOPOLOGY_LINE_STRIP:
    case TRF_TOPOLOGY_LINE_LOOP:
        print_count("mesh: a line through ", elements, "point");
        break;
    case TRF_TOPOLOGY_POINTS:
        print_count("mesh: ", elements, "point");
        break;
    case TRF_TOPOLOGY_SPRITE:
        print_count("sprite: ", elements / 3, "triangle");
        break;
    }
}

static void print_materials(const trf_context *ctx, trf_node mesh)
{
    uint32_t count = trf_mesh_get_material_count(ctx, mesh);
    if (count > SHOWN_MATERIALS) {
        print_count(", ", count, "material");
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        trf_material material = trf_mesh_get_material(ctx, mesh, i);
        const char *name = trf_material_get_name(ctx, material);
        printf(", %s material%s", material.id ? material_kind_name(ctx, material) : "no",
               *name ? " \"" : "");
        put_plain_text(stdout, name);
        fputs(*name ? "\"" : "", stdout);
    }
}

static void describe_mesh(const trf_context *ctx, trf_node mesh)
{
    trf_geometry geometry = trf_mesh_get_geometry(ctx, mesh);
    uint32_t elements;
    if (!trf_geometry_get_indices(ctx, geometry, &elements)) {
        elements = trf_geometry_get_vertex_count(ctx, geometry);
    }
    print_primitives(trf_mesh_get_topology(ctx, mesh), elements);
    if (trf_mesh_is_instanced(ctx, mesh)) {
        print_count(", ", trf_mesh_get_instance_count(ctx, mesh), "instance");
    }
    uint32_t joints = trf_skin_get_joint_count(ctx, trf_mesh_get_skin(ctx, mesh));
    if (joints) {
        print_count(", ", joints, "joint");
    }
    uint32_t targets = trf_geometry_get_morph_target_count(ctx, geometry);
    if (targets) {
        print_count(", ", targets, "morph target");
    }
    print_materials(ctx, mesh);
}

static void describe_camera(const trf_context *ctx, trf_node camera)
{
    trf_camera_desc lens = trf_camera_desc_default();
    trf_camera_get_desc(ctx, camera, &lens);
    if (lens.projection == TRF_PROJECTION_PERSPECTIVE) {
        printf("camera: perspective, %.4g degrees", trf_degrees(lens.fov));
    } else {
        fputs("camera: orthographic", stdout);
    }
}

static void describe_light(const trf_context *ctx, trf_node light)
{
    static const char *const kinds[] = {"ambient", "hemisphere", "directional", "point", "spot"};
    trf_light_desc desc = trf_light_desc_default(TRF_LIGHT_AMBIENT);
    trf_light_get_desc(ctx, light, &desc);
    printf("light: %s, intensity %g", NAME_IN(kinds, desc.kind), desc.intensity);
}

static void print_node(const trf_context *ctx, trf_node node)
{
    const char *name = trf_node_get_name(ctx, node);
    put_plain_text(stdout, name);
    fputs(*name ? " (" : "(", stdout);
    switch (trf_node_get_kind(ctx, node)) {
    case TRF_NODE_MESH:
        describe_mesh(ctx, node);
        break;
    case TRF_NODE_CAMERA:
        describe_camera(ctx, node);
        break;
    case TRF_NODE_LIGHT:
        describe_light(ctx, node);
        break;
    case TRF_NODE_SCENE:
        fputs("scene", stdout);
        break;
    default:
        fputs("group", stdout);
    }
    puts(trf_node_get_visible(ctx, node) ? ")" : "; hidden)");
}

typedef struct walk {
    const trf_context *ctx;
    bool whole;
    uint32_t depth;
    uint32_t lines;
    struct level {
        uint32_t shown;
        bool continues;
    } levels[MAX_INDENT]; /* by depth, from the root's children on */
} walk;

static void print_branch(walk *at, bool continues)
{
    uint32_t indent = at->depth < MAX_INDENT ? at->depth : MAX_INDENT;
    for (uint32_t i = 0; i + 1 < indent; i++) {
        fputs(at->levels[i].continues ? "│ " : "  ", stdout);
    }
    fputs(continues ? "├ " : "└ ", stdout);
    if (at->depth > MAX_INDENT) {
        printf("[depth %" PRIu32 "] ", at->depth);
    }
    at->levels[indent - 1].continues = continues;
    at->levels[indent - 1].shown++;
    at->lines++;
}

static bool has_room(const walk *at)
{
    return at->whole || (at->lines < SHORT_LINES && at->depth <= MAX_INDENT &&
                         at->levels[at->depth - 1].shown < SHORT_CHILDREN);
}

/* Stands in for a node and its later siblings, and returns the last of them. */
static trf_node print_omission(walk *at, trf_node first)
{
    uint32_t count = 0;
    trf_node last = first;
    for (trf_node sibling = first; sibling.id;
         sibling = trf_node_get_next_sibling(at->ctx, sibling)) {
        last = sibling;
        for (trf_node node = sibling; node.id; node = trf_node_get_next(at->ctx, sibling, node)) {
            count++;
        }
    }
    print_branch(at, false);
    print_count("… ", count, "more node");
    puts("; --all shows every one");
    return last;
}

/* The node that follows the subtree of `node`, or null. */
static trf_node leave(walk *at, trf_node node)
{
    for (; at->depth; at->depth--, node = trf_node_get_parent(at->ctx, node)) {
        trf_node sibling = trf_node_get_next_sibling(at->ctx, node);
        if (sibling.id) {
            return sibling;
        }
    }
    return TRF_NO_NODE;
}

/* The node that follows `node`, or null. */
static trf_node enter(walk *at, trf_node node)
{
    trf_node child = trf_node_get_first_child(at->ctx, node);
    if (!child.id) {
        return leave(at, node);
    }
    if (at->depth < MAX_INDENT) {
        at->levels[at->depth].shown = 0;
    }
    at->depth++;
    return child;
}

void print_tree(const trf_context *ctx, trf_node root, bool whole)
{
    walk at = {.ctx = ctx, .whole = whole};
    print_node(ctx, root);
    for (trf_node node = enter(&at, root); node.id;) {
        if (has_room(&at)) {
            print_branch(&at, trf_node_get_next_sibling(ctx, node).id != 0);
            print_node(ctx, node);
            node = enter(&at, node);
        } else {
            node = leave(&at, print_omission(&at, node));
        }
    }
}
