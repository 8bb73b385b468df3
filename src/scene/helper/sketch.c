/* A helper's mesh, and writing lines into it. */
#include "scene/helper/sketch.h"

#include <string.h>

#define FIRST_CAPACITY 256

static trf_result create_lines(trf_context *ctx, uint32_t capacity, trf_geometry *geometry)
{
    trf_geometry_desc desc = trf_geometry_desc_default();
    desc.vertex_count = capacity;
    TRF_TRY(trf_geometry_create(ctx, &desc, geometry));
    trf_geometry_set_draw_range(ctx, *geometry, (trf_range){0, 0});
    return trf_geometry_set_attribute(ctx, *geometry, TRF_ATTRIBUTE_COLOR, 3, NULL);
}

trf_result trf_helper_create(trf_context *ctx, trf_node parent, trf_helper_depth depth,
                             trf_node *out_helper)
{
    TRF_CLEAR_OUTPUT(ctx, out_helper);
    if ((uint32_t)depth > TRF_HELPER_ON_TOP) {
        return trf_fail_argument(ctx, "helper: depth is %d, which is unknown", (int)depth);
    }
    trf_material_desc ink = trf_material_desc_default(TRF_MATERIAL_LINE);
    ink.vertex_colors = true;
    ink.tone_mapped = false;
    ink.transparent = depth == TRF_HELPER_ON_TOP;
    ink.depth_test = ink.depth_write = ink.fog = depth == TRF_HELPER_IN_SCENE;
    trf_geometry geometry = {0};
    trf_material material = TRF_NO_MATERIAL;
    trf_result result = create_lines(ctx, 0, &geometry);
    result = result ? result : trf_material_create(ctx, &ink, &material);
    result = result ? result : trf_mesh_create(ctx, parent, geometry, material, out_helper);
    trf_geometry_release(ctx, geometry);
    trf_material_release(ctx, material);
    TRF_TRY(result);
    trf_mesh_set_topology(ctx, *out_helper, TRF_TOPOLOGY_LINES);
    return trf_mesh_set_render_order(ctx, *out_helper, depth == TRF_HELPER_ON_TOP ? 1e9F : 0);
}

static trf_result find_lines(trf_context *ctx, trf_node helper, trf_geometry_data **lines)
{
    const trf_mesh_data *mesh = trf_mesh_find(ctx, helper);
    const trf_attribute *colors =
        mesh ? trf_geometry_find_attribute(mesh->geometry, TRF_ATTRIBUTE_COLOR) : NULL;
    if (!colors || colors->components != 3 || mesh->topology != TRF_TOPOLOGY_LINES ||
        mesh->geometry->indices.blob || mesh->geometry->draw_range.first) {
        return trf_fail_handle(ctx, "helper");
    }
    *lines = mesh->geometry;
    return TRF_OK;
}

static uint32_t used_vertices(const trf_geometry_data *lines)
{
    return trf_geometry_clip_range(lines, 0, TRF_ALL).count;
}

/* Gives the helper a geometry of its own, with the first `kept` of the vertices that it had. */
static trf_result replace_lines(trf_context *ctx, trf_node helper, uint32_t kept, uint32_t capacity,
                                trf_geometry_data **lines)
{
    static const char *const names[] = {TRF_ATTRIBUTE_POSITION, TRF_ATTRIBUTE_COLOR};
    trf_geometry geometry = {0};
    trf_result result = create_lines(ctx, capacity, &geometry);
    for (size_t i = 0; result == TRF_OK && kept && i < TRF_COUNT_OF(names); i++) {
        result = trf_geometry_update_attribute(ctx, geometry, names[i], 0, kept,
                                               trf_geometry_values(*lines, names[i]));
    }
    result = result ? result : trf_geometry_set_draw_range(ctx, geometry, (trf_range){0, kept});
    result = result ? result : trf_mesh_set_geometry(ctx, helper, geometry);
    trf_geometry_release(ctx, geometry);
    *lines = trf_geometry_find(ctx, geometry);
    return result;
}

/* A clone shares its geometry, until either of the two is changed. */
static bool is_shared(const trf_geometry_data *lines)
{
    return lines->resource.holds > 1;
}

trf_result trf_helper_clear(trf_context *ctx, trf_node helper)
{
    trf_geometry_data *lines = NULL;
    TRF_TRY(find_lines(ctx, helper, &lines));
    if (is_shared(lines)) {
        return replace_lines(ctx, helper, 0, lines->vertex_count, &lines);
    }
    return trf_geometry_set_draw_range(ctx, (trf_geometry){lines->resource.id}, (trf_range){0, 0});
}

trf_result trf_sketch_begin(trf_context *ctx, trf_node helper, uint64_t lines, trf_sketch *sketch)
{
    *sketch = (trf_sketch){.ctx = ctx, .frame = TRF_AFFINE_IDENTITY};
    TRF_TRY(find_lines(ctx, helper, &sketch->geometry));
    uint32_t used = used_vertices(sketch->geometry);
    if (used / 2 + lines > TRF_MAX_HELPER_LINES) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "helper: past the limit of %u lines",
                        TRF_MAX_HELPER_LINES);
    }
    uint32_t added = 2 * (uint32_t)lines;
    if (used + added > sketch->geometry->vertex_count || is_shared(sketch->geometry)) {
        uint32_t capacity = TRF_MAX(2 * used + added, FIRST_CAPACITY);
        TRF_TRY(replace_lines(ctx, helper, used, capacity, &sketch->geometry));
    }
    trf_geometry geometry = {sketch->geometry->resource.id};
    float *positions, *colors;
    TRF_TRY(trf_geometry_edit_attribute(ctx, geometry, TRF_ATTRIBUTE_POSITION, used, added,
                                        &positions));
    TRF_TRY(trf_geometry_edit_attribute(ctx, geometry, TRF_ATTRIBUTE_COLOR, used, added, &colors));
    sketch->positions = (trf_vec3 *)positions;
    sketch->colors = (trf_color *)colors;
    return TRF_OK;
}

trf_result trf_sketch_begin_in(trf_context *ctx, trf_node helper, uint64_t lines,
                               const trf_affine *world, trf_sketch *sketch)
{
    TRF_TRY(trf_sketch_begin(ctx, helper, lines, sketch));
    return trf_graph_to_local(ctx, trf_node_row(ctx, helper), world, &sketch->frame);
}

void trf_sketch_vertex(trf_sketch *sketch, trf_vec3 point, trf_color color)
{
    sketch->positions[sketch->count] = trf_affine_transform_point(&sketch->frame, point);
    sketch->colors[sketch->count++] = color;
}

void trf_sketch_line(trf_sketch *sketch, trf_vec3 from, trf_vec3 to, trf_color color)
{
    trf_sketch_vertex(sketch, from, color);
    trf_sketch_vertex(sketch, to, color);
}

void trf_sketch_loop(trf_sketch *sketch, const trf_vec3 *points, uint32_t count, trf_color color)
{
    for (uint32_t i = 0; i < count; i++) {
        trf_sketch_line(sketch, points[i], points[(i + 1) % count], color);
    }
}

void trf_sketch_arc(trf_sketch *sketch, trf_vec3 center, trf_vec3 u, trf_vec3 v, uint32_t lines,
                    trf_color color)
{
    trf_vec3 from = trf_vec3_add(center, u);
    for (uint32_t i = 1; i <= lines; i++) {
        double sine, cosine;
        trf_sin_cos(2 * TRF_PI_DOUBLE * i / TRF_CIRCLE_LINES, &sine, &cosine);
        trf_vec3 to =
            trf_vec3_add_scaled(trf_vec3_add_scaled(center, u, (float)cosine), v, (float)sine);
        trf_sketch_line(sketch, from, to, color);
        from = to;
    }
}

static trf_vec3 corner_of(trf_box3 box, uint32_t bits)
{
    return (trf_vec3){bits & 1 ? box.max.x : box.min.x, bits & 2 ? box.max.y : box.min.y,
                      bits & 4 ? box.max.z : box.min.z};
}

void trf_sketch_box(trf_sketch *sketch, trf_box3 box, trf_color color)
{
    for (uint32_t corner = 0; corner < 8; corner++) {
        for (uint32_t axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis)) {
                trf_sketch_line(sketch, corner_of(box, corner), corner_of(box, corner | axis),
                                color);
            }
        }
    }
}

trf_result trf_sketch_end(trf_sketch *sketch)
{
    for (uint32_t i = 0; i < sketch->count; i++) {
        if (!trf_vec3_is_finite(sketch->positions[i]) || !trf_color_is_finite(sketch->colors[i])) {
            memset(sketch->positions, 0, sketch->count * sizeof *sketch->positions);
            memset(sketch->colors, 0, sketch->count * sizeof *sketch->colors);
            return trf_fail_argument(sketch->ctx, "helper: a shape or its colour is not finite");
        }
    }
    trf_range range = {0, used_vertices(sketch->geometry) + sketch->count};
    return trf_geometry_set_draw_range(sketch->ctx, (trf_geometry){sketch->geometry->resource.id},
                                       range);
}
