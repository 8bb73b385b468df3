#include "app/overlay/batch.h"

#include <trefoil/scene/camera.h>

#define MAX_QUADS (1U << 22)

trf_result trf_quad_batch_init(trf_context *ctx, trf_quad_batch *batch)
{
    *batch = (trf_quad_batch){0};
    TRF_TRY(trf_node_create(ctx, TRF_NO_NODE, &batch->root));
    return trf_camera_create(ctx, batch->root, NULL, &batch->camera);
}

void trf_quad_batch_free(trf_context *ctx, trf_quad_batch *batch)
{
    if (batch->root.id) {
        trf_node_destroy(ctx, batch->root);
    }
    trf_free(&ctx->allocator, batch->quads.items);
    trf_free(&ctx->allocator, batch->runs.items);
}

static trf_result set_texture(trf_context *ctx, trf_quad_run *run, trf_texture texture)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.transparent = desc.vertex_colors = true;
    desc.depth_test = desc.depth_write = desc.fog = desc.tone_mapped = false;
    desc.visible = texture.id != 0;
    desc.map = texture;
    TRF_TRY(trf_material_set_desc(ctx, trf_mesh_get_material(ctx, run->mesh, 0), &desc));
    run->texture = texture;
    run->count = 0;
    return TRF_OK;
}

trf_result trf_quad_batch_begin(trf_context *ctx, trf_quad_batch *batch, trf_vec2 size)
{
    trf_camera_desc lens = trf_camera_desc_default();
    lens.projection = TRF_PROJECTION_ORTHOGRAPHIC;
    lens.near_plane = -1;
    lens.far_plane = 1;
    lens.left = lens.top = 0;
    lens.right = size.x;
    lens.bottom = -size.y;
    TRF_TRY(trf_camera_set_desc(ctx, batch->camera, &lens));
    for (uint32_t i = 0; i < batch->used_runs; i++) {
        TRF_TRY(set_texture(ctx, &batch->runs.items[i], (trf_texture){0}));
    }
    batch->size = size;
    batch->quads.count = batch->committed_quads = batch->used_runs = 0;
    return TRF_OK;
}

/* Cuts a span to 0..limit, and its texture coordinates with it. False if nothing is left. */
static bool clip(float limit, float *from, float *to, float *uv_from, float *uv_to)
{
    double start = *from, length = (double)*to - start, uv = *uv_from, uv_length = *uv_to - uv;
    *from = trf_max(*from, 0);
    *to = trf_min(*to, limit);
    if (!(*from < *to && isfinite(length))) {
        return false;
    }
    *uv_from = (float)(uv + uv_length * (*from - start) / length);
    *uv_to = (float)(uv + uv_length * (*to - start) / length);
    return true;
}

trf_result trf_quad_batch_add(trf_context *ctx, trf_quad_batch *batch, const trf_quad *quad)
{
    trf_quad cut = *quad;
    if (cut.color.w <= 0 ||
        !clip(batch->size.x, &cut.place.left, &cut.place.right, &cut.uv.left, &cut.uv.right) ||
        !clip(batch->size.y, &cut.place.top, &cut.place.bottom, &cut.uv.top, &cut.uv.bottom)) {
        return TRF_OK;
    }
    if (batch->quads.count == MAX_QUADS) {
        return trf_fail(ctx, TRF_ERROR_LIMIT,
                        "overlay: over %u quads in one frame; is it begun every frame?", MAX_QUADS);
    }
    return TRF_ARRAY_PUSH(&ctx->allocator, &batch->quads, cut) ? TRF_OK : trf_fail_memory(ctx);
}

static trf_result add_run(trf_context *ctx, trf_quad_batch *batch)
{
    if (!TRF_ARRAY_RESERVE(&ctx->allocator, &batch->runs, (uint64_t)batch->runs.count + 1)) {
        return trf_fail_memory(ctx);
    }
    trf_geometry geometry;
    trf_material material = TRF_NO_MATERIAL;
    trf_node mesh;
    trf_result result = trf_geometry_create(ctx, NULL, &geometry);
    result = result ? result : trf_material_create(ctx, NULL, &material);
    result = result ? result : trf_mesh_create(ctx, batch->root, geometry, material, &mesh);
    trf_geometry_release(ctx, geometry);
    trf_material_release(ctx, material);
    TRF_TRY(result);
    trf_mesh_set_render_order(ctx, mesh, (float)batch->runs.count);
    batch->runs.items[batch->runs.count++] = (trf_quad_run){.mesh = mesh};
    return TRF_OK;
}

/* Sees to it that the last run in use has this texture. */
static trf_result continue_run(trf_context *ctx, trf_quad_batch *batch, trf_texture texture)
{
    if (batch->used_runs && batch->runs.items[batch->used_runs - 1].texture.id == texture.id) {
        return TRF_OK;
    }
    if (batch->used_runs == batch->runs.count) {
        TRF_TRY(add_run(ctx, batch));
    }
    TRF_TRY(set_texture(ctx, &batch->runs.items[batch->used_runs], texture));
    batch->used_runs++;
    return TRF_OK;
}

trf_result trf_quad_batch_commit(trf_context *ctx, trf_quad_batch *batch, trf_texture texture,
                                 trf_result result)
{
    uint32_t added = batch->quads.count - batch->committed_quads;
    if (result == TRF_OK && added) {
        result = continue_run(ctx, batch, texture);
    }
    if (result == TRF_OK && added) {
        batch->runs.items[batch->used_runs - 1].count += added;
        batch->committed_quads += added;
    }
    batch->quads.count = batch->committed_quads;
    return result;
}

/* A quad's corners are its top left, top right, bottom left and bottom right. */
static trf_result create_quads(trf_context *ctx, uint32_t count, trf_geometry *geometry)
{
    static const uint32_t corners[6] = {0, 2, 1, 1, 2, 3};
    trf_geometry_desc desc = trf_geometry_desc_default();
    desc.vertex_count = 4 * count;
    desc.index_count = 6 * count;
    uint32_t *indices = trf_alloc(&ctx->allocator, desc.index_count, sizeof *indices);
    if (!indices) {
        return trf_fail_memory(ctx);
    }
    for (uint32_t i = 0; i < desc.index_count; i++) {
        indices[i] = i / 6 * 4 + corners[i % 6];
    }
    desc.indices = indices;
    trf_result result = trf_geometry_create(ctx, &desc, geometry);
    trf_free(&ctx->allocator, indices);
    TRF_TRY(result);
    TRF_TRY(trf_geometry_set_attribute(ctx, *geometry, TRF_ATTRIBUTE_UV, 2, NULL));
    return trf_geometry_set_attribute(ctx, *geometry, TRF_ATTRIBUTE_COLOR, 4, NULL);
}

static trf_result make_room(trf_context *ctx, const trf_quad_run *run)
{
    if (trf_geometry_get_vertex_count(ctx, trf_mesh_get_geometry(ctx, run->mesh)) >=
        4 * run->count) {
        return TRF_OK;
    }
    trf_geometry geometry = {0};
    trf_result result = create_quads(ctx, 2 * run->count + 16, &geometry);
    result = result ? result : trf_mesh_set_geometry(ctx, run->mesh, geometry);
    trf_geometry_release(ctx, geometry);
    return result;
}

static trf_result write_run(trf_context *ctx, const trf_quad_run *run, const trf_quad *quads)
{
    TRF_TRY(make_room(ctx, run));
    trf_geometry geometry = trf_mesh_get_geometry(ctx, run->mesh);
    uint32_t count = 4 * run->count;
    float *positions, *uvs, *colors;
    TRF_TRY(
        trf_geometry_edit_attribute(ctx, geometry, TRF_ATTRIBUTE_POSITION, 0, count, &positions));
    TRF_TRY(trf_geometry_edit_attribute(ctx, geometry, TRF_ATTRIBUTE_UV, 0, count, &uvs));
    TRF_TRY(trf_geometry_edit_attribute(ctx, geometry, TRF_ATTRIBUTE_COLOR, 0, count, &colors));
    for (size_t i = 0; i < count; i++) {
        const trf_quad *quad = &quads[i / 4];
        positions[3 * i] = i & 1 ? quad->place.right : quad->place.left;
        positions[3 * i + 1] = -(i & 2 ? quad->place.bottom : quad->place.top);
        uvs[2 * i] = i & 1 ? quad->uv.right : quad->uv.left;
        uvs[2 * i + 1] = i & 2 ? quad->uv.bottom : quad->uv.top;
        ((trf_vec4 *)colors)[i] = quad->color;
    }
    return trf_geometry_set_draw_range(ctx, geometry, (trf_range){0, 6 * run->count});
}

trf_result trf_quad_batch_draw(trf_context *ctx, trf_quad_batch *batch, trf_renderer *renderer,
                               trf_render_target target)
{
    const trf_quad *quads = batch->quads.items;
    for (uint32_t i = 0; i < batch->used_runs; i++) {
        TRF_TRY(write_run(ctx, &batch->runs.items[i], quads));
        quads += batch->runs.items[i].count;
    }
    trf_draw_desc over = trf_draw_desc_default();
    over.clear = TRF_CLEAR_NONE;
    return trf_renderer_draw(renderer, batch->root, batch->camera, target, &over);
}
