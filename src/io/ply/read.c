/* PLY as a format of the loader: a mesh, or without faces a cloud of points. */
#include "io/ply/read.h"

#include <math.h>

static bool recognise(const trf_reader *reader)
{
    trf_scanner scan = trf_scanner_of(reader->file, false);
    scan.end = scan.at + TRF_MIN(scan.end - scan.at, 4);
    return trf_word_is(trf_scan_word(&scan), "ply");
}

static bool has_roles(const ply_element *element, ply_role first, ply_role last)
{
    bool has_all = true;
    for (ply_role role = first; role <= last; role++) {
        has_all = has_all && element->types[role];
    }
    return has_all;
}

static trf_color color_of_row(const ply_model *ply, const ply_element *element)
{
    ply_type type = element->types[PLY_RED];
    float white = type == PLY_UINT16 ? 65535 : type < PLY_FLOAT32 ? 255 : 1;
    float linear[3];
    for (int i = 0; i < 3; i++) {
        float level = fminf(fmaxf(ply->values[PLY_RED + i], 0), white);
        linear[i] =
            white == 255 ? ply->byte_to_linear[(int)level] : trf_srgb_to_linear(level / white);
    }
    return (trf_color){linear[0], linear[1], linear[2]};
}

static void *add_attribute(ply_model *ply, const ply_element *element, const char *name,
                           ply_role first, ply_role last)
{
    return has_roles(element, first, last)
               ? trf_assemble_attribute(ply->reader, ply->vertices, name, last - first + 1)
               : NULL;
}

static trf_result read_vertices(ply_model *ply, const ply_element *element)
{
    if (!has_roles(element, PLY_X, PLY_Z)) {
        return trf_reader_fail(ply->reader, TRF_ERROR_FORMAT, NULL,
                               "the vertices lack one of the properties x, y and z");
    }
    ply->vertices = trf_assemble_geometry(ply->reader, element->count);
    trf_vec3 *positions = add_attribute(ply, element, TRF_ATTRIBUTE_POSITION, PLY_X, PLY_Z);
    trf_vec3 *normals = add_attribute(ply, element, TRF_ATTRIBUTE_NORMAL, PLY_NX, PLY_NZ);
    trf_vec2 *uvs = add_attribute(ply, element, TRF_ATTRIBUTE_UV, PLY_U, PLY_V);
    trf_color *colors = add_attribute(ply, element, TRF_ATTRIBUTE_COLOR, PLY_RED, PLY_BLUE);
    TRF_TRY(trf_reader_status(ply->reader));
    const float *row = ply->values;
    for (uint64_t i = 0; i < element->count; i++) {
        TRF_TRY(trf_ply_read_row(ply, element, i));
        positions[i] = (trf_vec3){row[PLY_X], row[PLY_Y], row[PLY_Z]};
        if (normals) {
            normals[i] = (trf_vec3){row[PLY_NX], row[PLY_NY], row[PLY_NZ]};
        }
        if (uvs) {
            uvs[i] = (trf_vec2){row[PLY_U], row[PLY_V]};
        }
        if (colors) {
            colors[i] = color_of_row(ply, element);
        }
    }
    size_t count = (size_t)element->count;
    trf_assemble_make_finite(ply->reader, (float *)normals, 3 * count, "a normal");
    trf_assemble_make_finite(ply->reader, (float *)uvs, 2 * count, "a texture coordinate");
    return trf_reader_status(ply->reader);
}

/* Checks the indices of the row, and makes a polygon of their positions. */
static trf_result take_corners(ply_model *ply, const ply_element *element, uint64_t number)
{
    trf_polygon *polygon = &ply->polygon;
    const trf_vec3 *positions = trf_geometry_positions(ply->vertices);
    polygon->corners.count = 0;
    TRF_TRY(TRF_READER_RESERVE(ply->reader, &polygon->corners, ply->lists[0].count));
    for (uint32_t i = 0; i < ply->lists[0].count; i++) {
        double index = ply->lists[0].items[i];
        if (!(index >= 0 && index < ply->vertices->vertex_count && index == (uint32_t)index)) {
            return trf_reader_fail(
                ply->reader, TRF_ERROR_FORMAT, trf_ply_place(ply, element, number).text,
                "index %.10g is out of range for %u vertices", index, ply->vertices->vertex_count);
        }
        if (!trf_vec3_is_finite(positions[(uint32_t)index])) {
            return trf_reader_fail(ply->reader, TRF_ERROR_FORMAT,
                                   trf_ply_place(ply, element, number).text,
                                   "the position of vertex %.0f is not finite", index);
        }
        polygon->corners.items[polygon->corners.count++] = positions[(uint32_t)index];
    }
    return TRF_OK;
}

static trf_result add_triangles(ply_model *ply, const ply_element *element)
{
    const uint32_t *order = ply->polygon.triangles.items;
    uint32_t count = ply->polygon.triangles.count;
    TRF_TRY(TRF_READER_RESERVE(ply->reader, &ply->indices, count));
    for (uint32_t i = 0; i < count; i++) {
        ply->indices.items[ply->indices.count++] = (uint32_t)ply->lists[0].items[order[i]];
    }
    if (element->types[PLY_CORNER_UVS]) {
        TRF_TRY(TRF_READER_RESERVE(ply->reader, &ply->corner_uvs, count));
        const double *uvs = ply->lists[1].items;
        for (uint32_t i = 0; i < count; i++) {
            size_t u = 2 * (size_t)order[i];
            ply->corner_uvs.items[ply->corner_uvs.count++] =
                u + 1 < ply->lists[1].count ? (trf_vec2){(float)uvs[u], (float)uvs[u + 1]}
                                            : (trf_vec2){0};
        }
    }
    if (has_roles(element, PLY_RED, PLY_BLUE)) {
        TRF_TRY(TRF_READER_RESERVE(ply->reader, &ply->corner_colors, count));
        trf_color color = color_of_row(ply, element);
        for (uint32_t i = 0; i < count; i++) {
            ply->corner_colors.items[ply->corner_colors.count++] = color;
        }
    }
    return TRF_OK;
}

static trf_result read_faces(ply_model *ply, const ply_element *element)
{
    if (!element->types[PLY_INDICES]) {
        return trf_reader_fail(ply->reader, TRF_ERROR_FORMAT, NULL,
                               "the faces lack the list vertex_indices");
    }
    for (uint64_t i = 0; i < element->count; i++) {
        TRF_TRY(trf_ply_read_row(ply, element, i));
        TRF_TRY(take_corners(ply, element, i));
        TRF_TRY(trf_polygon_cut(ply->reader, &ply->polygon));
        TRF_TRY(add_triangles(ply, element));
    }
    return TRF_OK;
}

static trf_result skip_rows(ply_model *ply, const ply_element *element)
{
    for (uint64_t i = 0; element->property_count && i < element->count; i++) {
        TRF_TRY(trf_ply_read_row(ply, element, i));
    }
    return TRF_OK;
}

/* Faces are read last, wherever they stand, since cutting them takes the positions. */
static trf_result read_body(ply_model *ply)
{
    const ply_element *faces = NULL;
    trf_scanner early_faces = {0};
    for (uint32_t i = 0; i < ply->elements.count; i++) {
        const ply_element *element = &ply->elements.items[i];
        TRF_TRY(trf_ply_check_room(ply, element));
        if (trf_word_is(element->name, "vertex") && !ply->vertices) {
            TRF_TRY(read_vertices(ply, element));
        } else if (trf_word_is(element->name, "face") && !faces && element->count) {
            faces = element;
            early_faces = ply->vertices ? early_faces : ply->scan;
            TRF_TRY(ply->vertices ? read_faces(ply, element) : skip_rows(ply, element));
        } else {
            TRF_TRY(skip_rows(ply, element));
        }
        if (element->count && trf_word_is_among(element->name, "tristrips edge")) {
            trf_reader_warn(ply->reader, NULL, "the element \"%.*s\" is left out",
                            TRF_WORD_QUOTE(element->name));
        }
    }
    if (!ply->vertices) {
        return trf_reader_fail(ply->reader, TRF_ERROR_FORMAT, NULL,
                               "the header has no element \"vertex\"");
    }
    if (!ply->is_binary && trf_scan_find_word(&ply->scan)) {
        trf_reader_warn(ply->reader, trf_scan_place(&ply->scan).text,
                        "what follows the rows that the header promises is ignored");
    }
    ply->scan = early_faces;
    return early_faces.at ? read_faces(ply, faces) : trf_reader_status(ply->reader);
}

static trf_result build(trf_reader *reader, trf_node *out_root)
{
    ply_model *ply = reader->state = trf_reader_alloc(reader, 1, sizeof *ply);
    if (!ply) {
        return trf_reader_status(reader);
    }
    ply->reader = reader;
    for (int i = 0; i < 256; i++) {
        ply->byte_to_linear[i] = trf_srgb_to_linear((float)i / 255);
    }
    TRF_TRY(trf_ply_read_header(ply));
    TRF_TRY(read_body(ply));
    return trf_ply_create_mesh(ply, out_root);
}

static void finish(trf_reader *reader)
{
    ply_model *ply = reader->state;
    const void *arrays[] = {ply->elements.items,     ply->properties.items, ply->lists[0].items,
                            ply->lists[1].items,     ply->indices.items,    ply->corner_uvs.items,
                            ply->corner_colors.items};
    for (size_t i = 0; i < TRF_COUNT_OF(arrays); i++) {
        trf_free(&reader->allocator, arrays[i]);
    }
    trf_polygon_free(reader, &ply->polygon);
}

const trf_format trf_ply_format = {"PLY", ".ply", recognise, NULL, build, finish};
