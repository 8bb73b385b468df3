/* Binary PLY. Its header counts the rows, and vertices come before faces: three visits in all. */
#include "io/output/surfaces.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct ply_writer {
    trf_saving *saving;
    uint64_t vertices;
    uint64_t faces;
    uint64_t first_vertex; /* of the surface whose faces are being written */
    bool has_triangles;
    bool has_points;
    bool lacks_normals; /* anywhere */
    bool has_uvs;
    bool has_colors;
} ply_writer;

/* A reader takes a file with no faces for a point cloud, so one file cannot hold both. */
static bool is_kept(const ply_writer *writer, const trf_surface *surface)
{
    return surface->corners == (writer->has_triangles ? 3 : 1);
}

static uint64_t row_count(const trf_surface *surface)
{
    return surface->corners == 3 ? surface->vertex_count : surface->index_count;
}

static trf_result survey(const trf_surface *surface, void *user)
{
    ply_writer *writer = user;
    trf_saving_lose(writer->saving, surface->corners == 2, "lines");
    if (surface->corners == 3 && !writer->has_triangles) {
        *writer = (ply_writer){
            .saving = writer->saving, .has_triangles = true, .has_points = writer->has_points};
    }
    writer->has_points |= surface->corners == 1;
    if (!is_kept(writer, surface)) {
        return TRF_OK;
    }
    writer->vertices += row_count(surface);
    writer->lacks_normals |= !surface->normals;
    writer->has_uvs |= surface->uvs != NULL;
    writer->has_colors |= trf_surface_colors(writer->saving->ctx, surface, NULL) != NULL;
    for (uint64_t i = 0; surface->corners == 3 && i < surface->index_count; i += 3) {
        writer->faces += trf_saving_keeps_triangle(writer->saving, surface, i);
    }
    return TRF_OK;
}

static void write_header(const ply_writer *writer)
{
    char text[512];
    snprintf(
        text, sizeof text,
        "ply\nformat binary_little_endian 1.0\ncomment Written by Trefoil\n"
        "element vertex %" PRIu64 "\nproperty float x\nproperty float y\nproperty float z\n"
        "%s%s%selement face %" PRIu64 "\nproperty list uchar uint vertex_indices\n"
        "end_header\n",
        writer->vertices,
        writer->lacks_normals ? "" : "property float nx\nproperty float ny\nproperty float nz\n",
        writer->has_uvs ? "property float s\nproperty float t\n" : "",
        writer->has_colors ? "property uchar red\nproperty uchar green\nproperty uchar blue\n" : "",
        writer->faces);
    trf_output_write_text(writer->saving->output, text);
}

static void write_floats(trf_output *output, const void *vectors, size_t index, size_t count)
{
    float values[3] = {0};
    for (size_t i = 0; vectors && i < count; i++) {
        float value = ((const float *)vectors)[index * count + i];
        values[i] = isfinite(value) ? value : 0;
    }
    trf_output_write(output, values, count * sizeof *values);
}

static void write_color(trf_output *output, const float *rgb)
{
    uint32_t hex = rgb ? trf_color_to_hex((trf_color){rgb[0], rgb[1], rgb[2]}) : 0xffffff;
    trf_output_write(output, (uint8_t[]){(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex},
                     3);
}

static trf_result write_vertices(const trf_surface *surface, void *user)
{
    const ply_writer *writer = user;
    trf_output *output = writer->saving->output;
    uint32_t components;
    const float *colors = trf_surface_colors(writer->saving->ctx, surface, &components);
    for (uint64_t row = 0; is_kept(writer, surface) && row < row_count(surface); row++) {
        size_t vertex = surface->corners == 3 ? (size_t)row : surface->indices[row];
        write_floats(output, surface->positions, vertex, 3);
        write_floats(output, surface->normals, vertex, writer->lacks_normals ? 0 : 3);
        write_floats(output, surface->uvs, vertex, writer->has_uvs ? 2 : 0);
        if (writer->has_colors) {
            write_color(output, colors ? colors + vertex * components : NULL);
        }
    }
    return TRF_OK;
}

static trf_result write_faces(const trf_surface *surface, void *user)
{
    ply_writer *writer = user;
    if (surface->corners != 3) {
        return TRF_OK;
    }
    trf_saving_lose(writer->saving, writer->lacks_normals && surface->normals,
                    "normals that only some meshes have");
    for (uint64_t i = 0; i < surface->index_count; i += 3) {
        uint8_t row[1 + 3 * sizeof(uint32_t)] = {3};
        for (size_t corner = 0; corner < 3; corner++) {
            uint32_t vertex = (uint32_t)writer->first_vertex + surface->indices[i + corner];
            memcpy(row + 1 + corner * sizeof vertex, &vertex, sizeof vertex);
        }
        if (trf_saving_keeps_triangle(writer->saving, surface, i)) {
            trf_output_write(writer->saving->output, row, sizeof row);
        }
    }
    writer->first_vertex += surface->vertex_count;
    return TRF_OK;
}

static bool visit(ply_writer *writer, trf_surface_visitor *visitor)
{
    trf_saving *saving = writer->saving;
    return trf_saving_check(saving,
                            trf_node_visit_surfaces(saving->ctx, saving->root, visitor, writer));
}

void trf_ply_write(trf_saving *saving)
{
    ply_writer writer = {.saving = saving};
    trf_saving_lose_structure(saving, true);
    if (visit(&writer, survey) && writer.vertices > UINT32_MAX) {
        trf_saving_check(saving,
                         trf_fail(saving->ctx, TRF_ERROR_LIMIT, "PLY holds under 2^32 vertices"));
    }
    trf_saving_lose(saving, writer.has_points && writer.has_triangles, "points beside triangles");
    write_header(&writer);
    if (trf_saving_ok(saving) && visit(&writer, write_vertices)) {
        visit(&writer, write_faces);
    }
}
