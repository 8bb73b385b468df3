/* Helpers' shapes that show other nodes: bounds, cameras and skeletons. */
#include <trefoil/scene/camera.h>
#include <trefoil/scene/surface.h>
#include <trefoil/scene/transform.h>

#include "scene/helper/sketch.h"
#include "scene/joints.h"

#define CAMERA_LINES 25

/* How many times the near plane's distance stands for an infinite far plane. */
#define STAND_IN_DEPTH 1e4F

trf_result trf_helper_add_bounds(trf_context *ctx, trf_node helper, trf_node subject,
                                 trf_color color)
{
    trf_measure measure = trf_measure_default();
    TRF_TRY(trf_node_measure(ctx, subject, &measure));
    trf_sketch sketch;
    TRF_TRY(trf_sketch_begin_in(ctx, helper, 12, &TRF_AFFINE_IDENTITY, &sketch));
    if (!trf_box3_is_empty(measure.bounds)) {
        trf_sketch_box(&sketch, measure.bounds, color);
    }
    return trf_sketch_end(&sketch);
}

/* Where the sight line through a point in NDC crosses the two planes, in view space. */
typedef struct crossing {
    trf_vec3 near_point, far_point;
} crossing;

static crossing cross_planes(const trf_camera_desc *lens, trf_mat4 unprojection, float x, float y)
{
    // Unprojecting the far plane would lose most of a float's digits.
    trf_vec3 point = trf_mat4_transform_point(unprojection, (trf_vec3){x, y, -1});
    if (lens->projection == TRF_PROJECTION_ORTHOGRAPHIC) {
        return (crossing){point, {point.x, point.y, -lens->far_plane}};
    }
    float ratio = isinf(lens->far_plane) ? STAND_IN_DEPTH : lens->far_plane / lens->near_plane;
    return (crossing){point, trf_vec3_scale(point, ratio)};
}

static void sketch_lens(trf_sketch *sketch, const trf_camera_desc *lens, trf_mat4 unprojection)
{
    enum {
        CORNERS = 0,
        SIDES = 4,
        UP = 8,
        MIDDLE = 11,
        COUNT = 12
    };
    static const trf_vec2 places[COUNT] = {
        {-1, -1}, {1, -1}, {1, 1},       {-1, 1},       {-1, 0}, {1, 0},
        {0, -1},  {0, 1},  {0.7F, 1.1F}, {-0.7F, 1.1F}, {0, 2},  {0, 0},
    };
    trf_vec3 nears[COUNT], fars[COUNT], eye = {0};
    for (int i = 0; i < COUNT; i++) {
        crossing found = cross_planes(lens, unprojection, places[i].x, places[i].y);
        nears[i] = found.near_point;
        fars[i] = found.far_point;
    }
    trf_color frustum = trf_color_from_hex(0xffaa00), cross = trf_color_from_hex(0x333333);
    trf_sketch_loop(sketch, nears + CORNERS, 4, frustum);
    trf_sketch_loop(sketch, fars + CORNERS, 4, frustum);
    for (int i = CORNERS; i < SIDES; i++) {
        trf_sketch_line(sketch, nears[i], fars[i], frustum);
        trf_sketch_line(sketch, eye, nears[i], (trf_color){1, 0, 0});
    }
    for (int i = SIDES; i < UP; i += 2) {
        trf_sketch_line(sketch, nears[i], nears[i + 1], cross);
        trf_sketch_line(sketch, fars[i], fars[i + 1], cross);
    }
    trf_sketch_loop(sketch, nears + UP, 3, trf_color_from_hex(0x00aaff));
    trf_sketch_line(sketch, eye, nears[MIDDLE], cross);
    trf_sketch_line(sketch, nears[MIDDLE], fars[MIDDLE], (trf_color){1, 1, 1});
}

trf_result trf_helper_add_camera(trf_context *ctx, trf_node helper, trf_node camera)
{
    trf_camera_desc lens = trf_camera_desc_default();
    if (trf_camera_get_desc(ctx, camera, &lens) != TRF_OK) {
        return trf_fail_handle(ctx, "camera");
    }
    trf_mat4 view = trf_camera_get_view_matrix(ctx, camera);
    trf_affine to_view = trf_affine_from_mat4(&view), world;
    trf_affine_invert(&to_view, &world);
    trf_sketch sketch;
    TRF_TRY(trf_sketch_begin_in(ctx, helper, CAMERA_LINES, &world, &sketch));
    sketch_lens(&sketch, &lens, trf_camera_get_inverse_projection_matrix(ctx, camera));
    return trf_sketch_end(&sketch);
}

static bool is_joint(const trf_graph *graph, uint32_t slot, bool skinned)
{
    const trf_node_record *record = &graph->records.items[slot];
    return skinned ? record->marked : record->kind == TRF_NODE_GROUP;
}

/* Counts the bones, and with a sketch draws them. */
static uint32_t visit_bones(const trf_graph *graph, uint32_t root, bool skinned, trf_sketch *sketch)
{
    uint32_t count = 0;
    for (uint32_t slot = root; slot; slot = trf_graph_next(graph, root, slot)) {
        const uint32_t ends[2] = {slot, graph->records.items[slot].parent};
        if (!is_joint(graph, slot, skinned) || !is_joint(graph, ends[1], skinned) ||
            (slot == root && !skinned)) {
            continue;
        }
        count++;
        for (int i = 0; sketch && i < 2; i++) {
            const trf_affine *world = &graph->rows.world[trf_graph_row(graph, ends[i])];
            trf_sketch_vertex(sketch, trf_affine_column(world, 3),
                              i ? (trf_color){0, 1, 0} : (trf_color){0, 0, 1});
        }
    }
    return count;
}

trf_result trf_helper_add_skeleton(trf_context *ctx, trf_node helper, trf_node root)
{
    uint32_t slot = trf_node_slot(ctx, root);
    if (!slot) {
        return trf_fail_handle(ctx, "node");
    }
    trf_nodes_update(ctx);
    bool skinned = trf_graph_mark_joints(ctx, slot, true);
    trf_sketch sketch;
    trf_result result = trf_sketch_begin_in(
        ctx, helper, visit_bones(ctx->graph, slot, skinned, NULL), &TRF_AFFINE_IDENTITY, &sketch);
    if (result == TRF_OK) {
        visit_bones(ctx->graph, slot, skinned, &sketch);
    }
    trf_graph_mark_joints(ctx, slot, false);
    return result ? result : trf_sketch_end(&sketch);
}
