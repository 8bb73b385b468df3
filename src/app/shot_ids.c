/* The numbers of the id pass, which stay the same from frame to frame, and their table. */
#include "app/shot.h"

#include <trefoil/scene.h>

#include "base/context.h"
#include "base/map.h"
#include "io/output/output.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static trf_result number_meshes(trf_shot *shot, trf_map *first_ids)
{
    trf_context *ctx = shot->ctx;
    uint64_t next_id = 1;
    shot->meshes.count = 0;
    for (trf_node node = shot->scene; node.id; node = trf_node_get_next(ctx, shot->scene, node)) {
        uint32_t count = trf_mesh_get_instance_count(ctx, node);
        if (next_id + count > UINT32_MAX) {
            return trf_fail(ctx, TRF_ERROR_LIMIT, "shot: there are more instances than ids");
        }
        trf_numbered_mesh mesh = {node, (uint32_t)next_id};
        if (count && (!TRF_ARRAY_PUSH(&ctx->allocator, &shot->meshes, mesh) ||
                      !trf_map_set(&ctx->allocator, first_ids, node.id, next_id))) {
            return trf_fail_memory(ctx);
        }
        next_id += count;
    }
    return TRF_OK;
}

trf_result trf_shot_number_pixels(trf_shot *shot, const trf_node *nodes)
{
    trf_map first_ids = {0};
    trf_result result = number_meshes(shot, &first_ids);
    uint32_t *ids = shot->values;
    for (size_t i = 0; result == TRF_OK && i < trf_shot_pixel_count(shot); i++) {
        ids[i] += nodes[i].id ? (uint32_t)trf_map_get(&first_ids, nodes[i].id) : 0;
    }
    trf_map_free(&shot->ctx->allocator, &first_ids);
    return result;
}

static void write_row(const trf_context *ctx, trf_numbered_mesh mesh, uint32_t id, size_t pixels,
                      trf_output *output)
{
    char text[128];
    snprintf(text, sizeof text,
             "{\"id\":%u,\"color\":\"#%06x\",\"pixels\":%zu,\"instance\":%u,\"name\":", id,
             trf_id_color(id), pixels, id - mesh.first_id);
    trf_output_write_text(output, text);
    trf_output_write_json_string(output, trf_node_get_name(ctx, mesh.node));
    trf_output_write_text(output, ",\"parent\":");
    trf_output_write_json_string(output,
                                 trf_node_get_name(ctx, trf_node_get_parent(ctx, mesh.node)));
    uint32_t index = trf_node_get_source_index(ctx, mesh.node);
    snprintf(text, sizeof text, "%u", index);
    trf_output_write_text(output, ",\"source_index\":");
    trf_output_write_text(output, index == TRF_NO_INDEX ? "null" : text);
    trf_output_write_text(output, "}");
}

static void write_rows(const trf_shot *shot, const uint32_t *sorted_ids, size_t count,
                       trf_output *output)
{
    const trf_numbered_mesh *mesh = shot->meshes.items;
    trf_output_write_text(output, "[");
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint32_t id = sorted_ids[first];
        while (end < count && sorted_ids[end] == id) {
            end++;
        }
        while (mesh + 1 < shot->meshes.items + shot->meshes.count && mesh[1].first_id <= id) {
            mesh++;
        }
        trf_output_write_text(output, first ? ",\n" : "\n");
        write_row(shot->ctx, *mesh, id, end - first, output);
    }
    trf_output_write_text(output, "\n]\n");
}

static int compare_ids(const void *first, const void *second)
{
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static size_t sort_seen_ids(const trf_shot *shot, uint32_t *out)
{
    const uint32_t *ids = shot->values;
    size_t count = 0;
    for (size_t i = 0; i < trf_shot_pixel_count(shot); i++) {
        out[count] = ids[i];
        count += ids[i] != 0;
    }
    qsort(out, count, sizeof *out, compare_ids);
    return count;
}

trf_result trf_shot_save_id_table(const trf_shot *shot, const char *path)
{
    trf_context *ctx = shot->ctx;
    char table[PATH_MAX];
    int stem = (int)(strlen(path) - strlen(trf_output_extension(path)));
    if (snprintf(table, sizeof table, "%.*s.ids.json", stem, path) >= (int)sizeof table) {
        return trf_fail(ctx, TRF_ERROR_IO, "the path is too long: %s", path);
    }
    uint32_t *sorted = trf_alloc(&ctx->allocator, trf_shot_pixel_count(shot), sizeof *sorted);
    trf_output output;
    trf_result result = sorted ? trf_output_open(&output, &ctx->allocator, table, &ctx->error)
                               : trf_fail_memory(ctx);
    if (result == TRF_OK) {
        write_rows(shot, sorted, sort_seen_ids(shot, sorted), &output);
        result = trf_output_finish(&output, &ctx->error);
    }
    trf_free(&ctx->allocator, sorted);
    return result;
}
