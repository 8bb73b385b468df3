#include "io/obj/write.h"

#include <trefoil/scene/surface.h>

#include "base/context.h"
#include "base/memory.h"
#include "io/output/number.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A face: three corners of three numbers, each after a separator. */
#define LINE_ROOM (9 * (TRF_NUMBER_ROOM + 1) + 2)

typedef struct obj_writer {
    trf_context *ctx;
    trf_output *output;
    /* OBJ numbers each kind of line through the whole file. */
    uint64_t positions_written;
    uint64_t uvs_written;
    uint64_t normals_written;
    /* For each vertex of the surface, its place from 1 among those that are drawn; else 0. */
    TRF_ARRAY(uint32_t) numbers;
    uint64_t left_out[4]; /* primitives, by their number of corners */
} obj_writer;

static bool is_finite(const trf_surface *surface, const uint32_t *triangle)
{
    return trf_vec3_is_finite(surface->positions[triangle[0]]) &&
           trf_vec3_is_finite(surface->positions[triangle[1]]) &&
           trf_vec3_is_finite(surface->positions[triangle[2]]);
}

/* Returns how many vertices are drawn. */
static uint32_t number_vertices(obj_writer *writer, const trf_surface *surface)
{
    uint32_t *numbers = writer->numbers.items;
    memset(numbers, 0, surface->vertex_count * sizeof *numbers);
    for (uint64_t i = 0; i < surface->index_count; i += 3) {
        const uint32_t *triangle = surface->indices + i;
        if (is_finite(surface, triangle)) {
            numbers[triangle[0]] = numbers[triangle[1]] = numbers[triangle[2]] = 1;
        } else {
            writer->left_out[3]++;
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

static void write_name(obj_writer *writer, trf_node mesh)
{
    const char *name = trf_node_get_name(writer->ctx, mesh);
    trf_output_write_text(writer->output, name[strspn(name, " ")] ? "o " : "o mesh");
    while (*name) {
        size_t length = line_break_length(name);
        trf_output_write(writer->output, length ? "_" : name, 1);
        name += length ? length : 1;
    }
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

static void write_faces(obj_writer *writer, const trf_surface *surface)
{
    const uint32_t *numbers = writer->numbers.items;
    for (uint64_t i = 0; i < surface->index_count; i += 3) {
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

static trf_result write_surface(const trf_surface *surface, void *user)
{
    obj_writer *writer = user;
    if (writer->output->failure) {
        return TRF_OK;
    }
    if (surface->corners != 3) {
        writer->left_out[surface->corners] += surface->index_count / surface->corners;
        return TRF_OK;
    }
    if (!TRF_ARRAY_RESERVE(&writer->ctx->allocator, &writer->numbers, surface->vertex_count)) {
        return trf_fail_memory(writer->ctx);
    }
    uint32_t count = number_vertices(writer, surface);
    if (count > 0) {
        write_name(writer, surface->mesh);
        write_vectors(writer, "v", surface->positions, 3, surface->vertex_count);
        write_vectors(writer, "vt", surface->uvs, 2, surface->vertex_count);
        write_vectors(writer, "vn", surface->normals, 3, surface->vertex_count);
        write_faces(writer, surface);
    }
    writer->positions_written += count;
    writer->uvs_written += surface->uvs ? count : 0;
    writer->normals_written += surface->normals ? count : 0;
    return TRF_OK;
}

static void warn_of_losses(const obj_writer *writer)
{
    static const char *const nouns[] = {NULL, "points", "lines", "triangles that are not finite"};
    for (size_t corners = 1; corners < TRF_COUNT_OF(nouns); corners++) {
        if (writer->left_out[corners] > 0) {
            trf_warn(writer->ctx, "%s: %s are left out of an OBJ file (%" PRIu64 " here)",
                     writer->output->path, nouns[corners], writer->left_out[corners]);
        }
    }
}

trf_result trf_obj_write(trf_context *ctx, trf_node root, trf_output *output)
{
    obj_writer writer = {.ctx = ctx, .output = output};
    trf_output_write_text(output, "# Written by Trefoil\n");
    trf_result result = trf_node_visit_surfaces(ctx, root, write_surface, &writer);
    trf_free(&ctx->allocator, writer.numbers.items);
    if (result == TRF_OK) {
        warn_of_losses(&writer);
    }
    return result;
}
