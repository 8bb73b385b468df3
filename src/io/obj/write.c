#include "io/obj/write.h"

#include "io/output/number.h"
#include "io/output/surfaces.h"

#include <math.h>
#include <string.h>

/* A face: three corners of three numbers, each after a separator. */
#define LINE_ROOM (9 * (TRF_NUMBER_ROOM + 1) + 2)

typedef struct obj_writer {
    trf_saving *saving;
    trf_mtl_writer library;
    trf_output *output;
    /* OBJ numbers each kind of line through the whole file. */
    uint64_t positions_written;
    uint64_t uvs_written;
    uint64_t normals_written;
    /* For each vertex of the surface, its place from 1 among those that are drawn; else 0. */
    TRF_ARRAY(uint32_t) numbers;
} obj_writer;

/* Returns how many vertices are drawn. */
static uint32_t number_vertices(obj_writer *writer, const trf_surface *surface)
{
    uint32_t *numbers = writer->numbers.items;
    memset(numbers, 0, surface->vertex_count * sizeof *numbers);
    for (uint64_t i = 0; i < surface->index_count; i += 3) {
        const uint32_t *triangle = surface->indices + i;
        if (trf_saving_keeps_triangle(writer->saving, surface, i)) {
            numbers[triangle[0]] = numbers[triangle[1]] = numbers[triangle[2]] = 1;
        }
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        numbers[i] = numbers[i] ? ++count : 0;
    }
    return count;
}

/* How many bytes at `text` would end the line, or as a backslash would, join the next to it. */
static size_t line_break_length(const char *text)
{
    if ((unsigned char)*text < ' ' || *text == 0x7f || *text == '\\') {
        return 1;
    }
    if (strncmp(text, u8"\u2028", 3) == 0 || strncmp(text, u8"\u2029", 3) == 0) {
        return 3;
    }
    return strncmp(text, "\xc2\x85", 2) == 0 ? 2 : 0;
}

void trf_obj_write_name(trf_output *output, const char *name)
{
    while (*name) {
        size_t length = line_break_length(name);
        trf_output_write(output, length ? "_" : name, 1);
        name += length ? length : 1;
    }
}

static void write_name(obj_writer *writer, trf_node mesh)
{
    const char *name = trf_node_get_name(writer->saving->ctx, mesh);
    trf_output_write_text(writer->output, name[strspn(name, " ")] ? "o " : "o mesh");
    trf_obj_write_name(writer->output, name);
    trf_output_write_text(writer->output, "\n");
}

static void write_vectors(obj_writer *writer, const char *keyword, const void *vectors,
                          uint32_t components, uint32_t vertex_count)
{
    const float *values = vectors;
    for (uint32_t vertex = 0; values && vertex < vertex_count; vertex++, values += components) {
        if (!writer->numbers.items[vertex]) {
            continue;
        }
        char *text = trf_output_reserve(writer->output, LINE_ROOM);
        for (const char *letter = keyword; *letter; letter++) {
            *text++ = *letter;
        }
        for (uint32_t i = 0; i < components; i++) {
            *text++ = ' ';
            text = trf_print_float(text, isfinite(values[i]) ? values[i] : 0);
        }
        *text++ = '\n';
        writer->output->next = text;
    }
}

/* 1, 1/1, 1//1 or 1/1/1. */
static char *print_corner(char *text, const obj_writer *writer, const trf_surface *surface,
                          uint32_t vertex)
{
    uint32_t number = writer->numbers.items[vertex];
    text = trf_print_unsigned(text, writer->positions_written + number);
    if (surface->uvs || surface->normals) {
        *text++ = '/';
    }
    if (surface->uvs) {
        text = trf_print_unsigned(text, writer->uvs_written + number);
    }
    if (surface->normals) {
        *text++ = '/';
        text = trf_print_unsigned(text, writer->normals_written + number);
    }
    return text;
}

static void write_faces(obj_writer *writer, const trf_surface *surface, uint64_t first,
                        uint64_t end)
{
    const uint32_t *numbers = writer->numbers.items;
    for (uint64_t i = first; i < end; i += 3) {
        const uint32_t *triangle = surface->indices + i;
        if (!numbers[triangle[0]] || !numbers[triangle[1]] || !numbers[triangle[2]]) {
            continue;
        }
        char *text = trf_output_reserve(writer->output, LINE_ROOM);
        *text++ = 'f';
        for (int corner = 0; corner < 3; corner++) {
            *text++ = ' ';
            text = print_corner(text, writer, surface, triangle[corner]);
        }
        *text++ = '\n';
        writer->output->next = text;
    }
}

/* A surface has the whole triangles of each of its mesh's parts in turn. */
static void write_parts(obj_writer *writer, const trf_surface *surface)
{
    const trf_mesh_data *mesh = trf_mesh_find(writer->saving->ctx, surface->mesh);
    uint64_t first = 0;
    for (uint32_t i = 0; i < trf_mesh_part_count(mesh); i++) {
        trf_mesh_part part;
        if (trf_mesh_get_part(mesh, i, &part)) {
            uint64_t end = first + part.range.count - part.range.count % 3;
            trf_mtl_use(&writer->library, mesh, &part);
            write_faces(writer, surface, first, end);
            first = end;
        }
    }
}

static trf_result write_surface(const trf_surface *surface, void *user)
{
    obj_writer *writer = user;
    trf_context *ctx = writer->saving->ctx;
    trf_saving_lose(writer->saving, surface->corners == 1, "points");
    trf_saving_lose(writer->saving, surface->corners == 2, "lines");
    if (surface->corners != 3 || !trf_saving_ok(writer->saving)) {
        return TRF_OK;
    }
    trf_saving_lose(writer->saving, trf_surface_colors(ctx, surface, NULL), "vertex colours");
    if (!TRF_ARRAY_RESERVE(&ctx->allocator, &writer->numbers, surface->vertex_count)) {
        return trf_fail_memory(ctx);
    }
    uint32_t count = number_vertices(writer, surface);
    if (count > 0) {
        write_name(writer, surface->mesh);
        write_vectors(writer, "v", surface->positions, 3, surface->vertex_count);
        write_vectors(writer, "vt", surface->uvs, 2, surface->vertex_count);
        write_vectors(writer, "vn", surface->normals, 3, surface->vertex_count);
        write_parts(writer, surface);
    }
    writer->positions_written += count;
    writer->uvs_written += surface->uvs ? count : 0;
    writer->normals_written += surface->normals ? count : 0;
    return TRF_OK;
}

void trf_obj_write(trf_saving *saving)
{
    trf_context *ctx = saving->ctx;
    obj_writer writer = {.saving = saving, .library = {.saving = saving}, .output = saving->output};
    trf_output_write_text(saving->output, "# Written by Trefoil\n");
    trf_saving_lose_structure(saving, false);
    trf_saving_check(saving, trf_node_visit_surfaces(ctx, saving->root, write_surface, &writer));
    trf_mtl_finish(&writer.library);
    trf_free(&ctx->allocator, writer.numbers.items);
}
