/* The second pass: faces, lines and points, and the statements that sort them into objects. */
#include "io/obj/read.h"

#include <inttypes.h>

/* A vertex that is not among so many at its position is made again, which keeps the time linear. */
#define MAX_SEARCH 16

typedef struct cursor {
    trf_scanner scan;
    const uint32_t *rows_before;
    uint32_t rows[OBJ_TABLES];
    bool has_elements;
    bool has_short_face;
    trf_scanner unknown; /* at the first statement that means nothing here, if `at` is set */
} cursor;

static trf_result fail_index(obj_model *obj, const cursor *in, int table, int64_t index)
{
    static const char *const names[] = {"vertices", "texture coordinates", "normals"};
    return trf_reader_fail(obj->reader, TRF_ERROR_FORMAT, trf_scan_place(&in->scan).text,
                           "index %" PRId64 " is out of range for %u %s%s", index,
                           index < 0 ? in->rows_before[table] : in->rows[table], names[table],
                           index == 0 ? ", which count from 1" : "");
}

/* "v", "v/vt", "v//vn" or "v/vt/vn". */
static inline trf_result read_corner(obj_model *obj, cursor *in, obj_vertex *corner)
{
    trf_scanner scan = in->scan;
    *corner = (obj_vertex){0};
    for (int table = 0; table < OBJ_TABLES; table++) {
        int64_t index;
        if (trf_scan_digits(&scan, &index)) {
            int64_t row = index < 0 ? index + in->rows_before[table] + 1 : index;
            if (row >= 1 && row <= in->rows[table]) {
                corner->rows[table] = (uint32_t)row;
            } else if (table == OBJ_POSITIONS || (index != 0 && in->rows[table] > 0)) {
                // Exporters do write 0 for none, and indices into tables that they left out.
                return fail_index(obj, in, table, index);
            }
        }
        if (scan.at == scan.end || *scan.at != '/') {
            break;
        }
        scan.at++;
    }
    bool has_ended =
        scan.at == scan.end || trf_is_space(*scan.at) || *scan.at == '\\' || *scan.at == '#';
    if (!has_ended || !corner->rows[OBJ_POSITIONS]) {
        return trf_scan_fail(obj->reader, in->scan, "indices such as 1, 1/2, 1//3 or 1/2/3");
    }
    in->scan.at = scan.at;
    return TRF_OK;
}

static trf_result read_corners(obj_model *obj, cursor *in)
{
    obj->corners.count = 0;
    in->has_elements = true;
    while (trf_scan_has_word(&in->scan) && *in->scan.at != '#') {
        TRF_TRY(TRF_READER_RESERVE(obj->reader, &obj->corners, 1));
        TRF_TRY(read_corner(obj, in, &obj->corners.items[obj->corners.count++]));
    }
    return TRF_OK;
}

static trf_result join_run(obj_model *obj, obj_part *part, uint32_t first)
{
    if (!part->runs.count || part->runs.items[part->runs.count - 1].material != obj->material) {
        TRF_TRY(TRF_READER_RESERVE(obj->reader, &part->runs, 1));
        part->runs.items[part->runs.count++] = (obj_run){obj->material, first, false};
    }
    part->runs.items[part->runs.count - 1].smooth |= obj->smooth;
    return TRF_OK;
}

/* The number of the corner's vertex in the current object. There must be room for a new one. */
static inline uint32_t share_vertex(obj_model *obj, obj_vertex corner)
{
    obj_part *faces = &obj->parts[OBJ_FACES];
    uint32_t *latest = &obj->latest[corner.rows[OBJ_POSITIONS] - 1];
    uint32_t number = *latest;
    for (int i = 0; i < MAX_SEARCH && number > obj->earlier_vertices; i++) {
        uint32_t index = number - obj->earlier_vertices - 1;
        const obj_vertex *vertex = &faces->vertices.items[index];
        if (vertex->rows[OBJ_UVS] == corner.rows[OBJ_UVS] &&
            vertex->rows[OBJ_NORMALS] == corner.rows[OBJ_NORMALS]) {
            return index;
        }
        number = vertex->previous;
    }
    corner.previous = *latest;
    faces->vertices.items[faces->vertices.count++] = corner;
    *latest = obj->earlier_vertices + faces->vertices.count;
    return faces->vertices.count - 1;
}

static trf_result cut_polygon(obj_model *obj)
{
    trf_polygon *polygon = &obj->polygon;
    polygon->corners.count = 0;
    TRF_TRY(TRF_READER_RESERVE(obj->reader, &polygon->corners, obj->corners.count));
    for (uint32_t i = 0; i < obj->corners.count; i++) {
        uint32_t row = obj->corners.items[i].rows[OBJ_POSITIONS];
        polygon->corners.items[polygon->corners.count++] = obj->positions.items[row - 1];
    }
    return trf_polygon_cut(obj->reader, polygon);
}

/* More bytes than take_plain_triangle() can read: nine loads of eight, and the marks between. */
#define TRIANGLE_REACH 96

/*
 * A line such as "f 1/2/3 4/5/6 7/8/9", with single blanks and indices from 1 to the last row.
 * Returns the start of the next line; or NULL, to leave this one to read_statement().
 */
static inline const char *take_plain_triangle(const char *at, const uint32_t *rows,
                                              uint32_t *lengths, obj_vertex *corners)
{
    if (*at++ != 'f') {
        return NULL;
    }
    for (int i = 0; i < 3; i++) {
        uint32_t position, uv = 0, normal = 0;
        if (*at++ != ' ') {
            return NULL;
        }
        at = trf_take_index(at, &lengths[OBJ_POSITIONS], &position);
        if (*at == '/') {
            at = trf_take_index(at + 1, &lengths[OBJ_UVS], &uv);
            if (*at == '/') {
                at = trf_take_index(at + 1, &lengths[OBJ_NORMALS], &normal);
            }
        }
        if (position - 1 >= rows[OBJ_POSITIONS] || uv > rows[OBJ_UVS] ||
            normal > rows[OBJ_NORMALS]) {
            return NULL;
        }
        corners[i] = (obj_vertex){.rows = {position, uv, normal}};
    }
    at += *at == ' ';
    at += *at == '\r';
    return *at == '\n' ? at + 1 : NULL;
}

/* Most of a large file is such lines, so those that follow a face have a loop of their own. */
static trf_result read_plain_triangles(obj_model *obj, cursor *in)
{
    obj_part *faces = &obj->parts[OBJ_FACES];
    trf_scanner scan = in->scan;
    trf_scan_find_word(&scan);
    obj_vertex corners[3];
    uint32_t lengths[OBJ_TABLES] = {0};
    for (const char *at = scan.at; scan.end - at >= TRIANGLE_REACH &&
                                   (at = take_plain_triangle(at, in->rows, lengths, corners));) {
        TRF_TRY(TRF_READER_RESERVE(obj->reader, &faces->vertices, 3));
        TRF_TRY(TRF_READER_RESERVE(obj->reader, &faces->indices, 3));
        uint32_t *indices = faces->indices.items + faces->indices.count;
        for (int i = 0; i < 3; i++) {
            indices[i] = share_vertex(obj, corners[i]);
        }
        faces->indices.count += 3;
        in->scan.at = at - 1;
    }
    return TRF_OK;
}

static trf_result read_face(obj_model *obj, cursor *in)
{
    static const uint32_t triangle[] = {0, 1, 2};
    TRF_TRY(read_corners(obj, in));
    if (obj->corners.count < 3) {
        in->has_short_face = true;
        return TRF_OK;
    }
    const uint32_t *order = triangle;
    uint32_t count = 3;
    if (obj->corners.count > 3) {
        TRF_TRY(cut_polygon(obj));
        order = obj->polygon.triangles.items;
        count = obj->polygon.triangles.count;
    }
    obj_part *faces = &obj->parts[OBJ_FACES];
    if (!faces->indices.capacity) {
        // Growing would copy them. A closed surface has two triangles to a position.
        uint64_t expected = TRF_MIN(obj->positions.count, TRF_MAX_VERTICES);
        TRF_TRY(TRF_READER_RESERVE(obj->reader, &faces->vertices, expected + 3));
        TRF_TRY(TRF_READER_RESERVE(obj->reader, &faces->indices, 6 * expected));
    }
    TRF_TRY(join_run(obj, faces, faces->indices.count));
    TRF_TRY(TRF_READER_RESERVE(obj->reader, &faces->vertices, count));
    TRF_TRY(TRF_READER_RESERVE(obj->reader, &faces->indices, count));
    uint32_t *indices = faces->indices.items + faces->indices.count;
    for (uint32_t i = 0; i < count; i++) {
        indices[i] = share_vertex(obj, obj->corners.items[order[i]]);
    }
    faces->indices.count += count;
    return read_plain_triangles(obj, in);
}

/* A line through several points becomes a segment for each step. */
static trf_result add_lines_or_points(obj_model *obj, int kind)
{
    obj_part *part = &obj->parts[kind];
    uint32_t count = obj->corners.count;
    uint32_t each = kind == OBJ_LINES ? 2 : 1;
    if (count < each) {
        return TRF_OK;
    }
    TRF_TRY(join_run(obj, part, part->vertices.count));
    TRF_TRY(TRF_READER_RESERVE(obj->reader, &part->vertices, (uint64_t)each * count));
    for (uint32_t first = 0; first + each <= count; first++) {
        for (uint32_t i = first; i < first + each; i++) {
            part->vertices.items[part->vertices.count++] = obj->corners.items[i];
        }
    }
    return TRF_OK;
}

/* As in three.js, what comes before the first name belongs to it, and a new object is smooth. */
static trf_result start_object(obj_model *obj, trf_word name)
{
    if (obj->name) {
        TRF_TRY(trf_obj_end_object(obj));
        obj->smooth = obj->smooth || !obj->material->name[0];
    }
    obj->name = trf_word_copy(obj->reader, name);
    return trf_reader_status(obj->reader);
}

static trf_result read_statement(obj_model *obj, cursor *in)
{
    trf_scanner start = in->scan;
    trf_word keyword = trf_scan_word(&in->scan);
    if (trf_word_is(keyword, "f")) {
        return read_face(obj, in);
    }
    if (trf_word_is(keyword, "l") || trf_word_is(keyword, "p")) {
        TRF_TRY(read_corners(obj, in));
        return add_lines_or_points(obj, trf_word_is(keyword, "l") ? OBJ_LINES : OBJ_POINTS);
    }
    trf_word rest = trf_scan_rest(&in->scan);
    if (trf_word_is(keyword, "o") || trf_word_is(keyword, "g")) {
        return start_object(obj, rest);
    }
    if (trf_word_is(keyword, "usemtl")) {
        obj->material = trf_obj_find_material(obj, rest);
    } else if (trf_word_is(keyword, "s")) {
        obj->smooth = !trf_word_is_among(rest, "0 off");
    } else if (!in->unknown.at && keyword.length &&
               !trf_word_is_among(keyword, "mg lod bevel c_interp d_interp shadow_obj trace_obj")) {
        in->unknown = start;
    }
    return trf_reader_status(obj->reader);
}

static trf_result report_leftovers(obj_model *obj, const cursor *in)
{
    trf_scanner scan = in->unknown;
    if (scan.at && !obj->positions.count) {
        return trf_scan_fail(obj->reader, scan, "an OBJ statement such as \"v 0 0 0\"");
    }
    if (scan.at) {
        trf_word keyword = trf_scan_word(&scan);
        trf_reader_warn(obj->reader, trf_scan_place(&scan).text,
                        "\"%.*s\" is ignored, as is any other statement that is not of polygons, "
                        "lines or points",
                        TRF_WORD_QUOTE(keyword));
    }
    if (in->has_short_face) {
        trf_reader_warn(obj->reader, NULL, "a face with fewer than 3 corners is left out");
    }
    return trf_reader_status(obj->reader);
}

static trf_result add_point_cloud(obj_model *obj)
{
    TRF_TRY(TRF_READER_RESERVE(obj->reader, &obj->corners, obj->positions.count));
    while (obj->corners.count < obj->positions.count) {
        obj->corners.items[obj->corners.count] = (obj_vertex){.rows = {obj->corners.count + 1}};
        obj->corners.count++;
    }
    return add_lines_or_points(obj, OBJ_POINTS);
}

trf_result trf_obj_read_elements(obj_model *obj)
{
    cursor in = {.scan = obj->text,
                 .rows = {obj->positions.count, obj->uvs.count, obj->normals.count}};
    obj->smooth = true;
    obj->material = trf_obj_find_material(obj, (trf_word){"", 0});
    obj->latest = trf_reader_alloc(obj->reader, obj->positions.count, sizeof *obj->latest);
    TRF_TRY(trf_reader_status(obj->reader));
    for (uint32_t i = 0; i < obj->passages.count; i++) {
        const obj_passage *passage = &obj->passages.items[i];
        in.rows_before = passage->rows_before;
        in.scan.at = passage->first;
        while (trf_scan_find_word(&in.scan) && in.scan.at < passage->end) {
            TRF_TRY(read_statement(obj, &in));
            if (in.scan.at < passage->end && *in.scan.at == '#') {
                trf_scan_skip_line(&in.scan, false);
            }
        }
    }
    if (!in.has_elements) {
        TRF_TRY(add_point_cloud(obj));
    }
    TRF_TRY(trf_obj_end_object(obj));
    return report_leftovers(obj, &in);
}
