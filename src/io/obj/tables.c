/* The first pass: vertex data, the names of libraries, and where all else lies. */
#include "io/obj/read.h"

#include <math.h>

/* Takes from `least` to `most` numbers, after which the line must end. 0 on failure. */
static uint32_t read_numbers(obj_model *obj, trf_scanner *scan, uint32_t least, uint32_t most,
                             float *out)
{
    uint32_t count = trf_scan_floats(scan, most, out);
    if (count < least || (trf_scan_has_word(scan) && *scan->at != '#')) {
        trf_scan_fail(obj->reader, *scan, count < most ? "a number" : "the end of the line");
        return 0;
    }
    return count;
}

static trf_result add_color(obj_model *obj, const float *srgb)
{
    TRF_TRY(
        TRF_READER_RESERVE(obj->reader, &obj->colors, obj->positions.count - obj->colors.count));
    while (obj->colors.count + 1 < obj->positions.count) {
        obj->colors.items[obj->colors.count++] = (trf_color){-1, -1, -1};
    }
    obj->colors.items[obj->colors.count++] =
        (trf_color){fmaxf(srgb[0], 0), fmaxf(srgb[1], 0), fmaxf(srgb[2], 0)};
    return TRF_OK;
}

/* After x, y and z may come a weight, which only curves use, or a colour with or without alpha. */
static trf_result read_position(obj_model *obj, trf_scanner *scan)
{
    float values[7];
    uint32_t count = read_numbers(obj, scan, 3, 7, values);
    if (!count) {
        return trf_reader_status(obj->reader);
    }
    trf_vec3 position = {values[0], values[1], values[2]};
    if (!trf_vec3_is_finite(position)) {
        return trf_reader_fail(obj->reader, TRF_ERROR_FORMAT, trf_scan_place(scan).text,
                               "a position is not finite");
    }
    TRF_TRY(TRF_READER_RESERVE(obj->reader, &obj->positions, 1));
    obj->positions.items[obj->positions.count++] = position;
    return count >= 6 ? add_color(obj, values + 3) : TRF_OK;
}

static trf_result read_uv(obj_model *obj, trf_scanner *scan)
{
    float values[3] = {0};
    if (read_numbers(obj, scan, 1, 3, values) &&
        TRF_READER_RESERVE(obj->reader, &obj->uvs, 1) == TRF_OK) {
        obj->uvs.items[obj->uvs.count++] = (trf_vec2){values[0], values[1]};
    }
    return trf_reader_status(obj->reader);
}

static trf_result read_normal(obj_model *obj, trf_scanner *scan)
{
    float values[3];
    if (read_numbers(obj, scan, 3, 3, values) &&
        TRF_READER_RESERVE(obj->reader, &obj->normals, 1) == TRF_OK) {
        obj->normals.items[obj->normals.count++] = (trf_vec3){values[0], values[1], values[2]};
    }
    return trf_reader_status(obj->reader);
}

/* Colours are sRGB, and run to 1 or, from some scanners' programs, to 255. */
static void decode_colors(obj_model *obj)
{
    float *values = (float *)obj->colors.items;
    size_t count = 3 * (size_t)obj->colors.count;
    trf_assemble_make_finite(obj->reader, values, count, "a colour");
    bool is_whole = true;
    float largest = 0;
    for (size_t i = 0; i < count; i++) {
        is_whole = is_whole && values[i] == floorf(values[i]);
        largest = fmaxf(largest, values[i]);
    }
    float white = is_whole && largest > 1 ? 255 : 1;
    for (size_t i = 0; i < count; i++) {
        values[i] = trf_srgb_to_linear(fminf(values[i] / white, 1));
    }
}

static trf_result request_library(obj_model *obj, trf_word name)
{
    trf_reader *reader = obj->reader;
    const char *path = trf_word_copy(reader, name);
    const char *uri = path ? trf_reader_resolve_path(reader, NULL, path) : NULL;
    const trf_source *source = uri ? trf_reader_request(reader, uri, TRF_REQUEST_DATA) : NULL;
    if (!source || trf_map_get(&obj->known_libraries, (uintptr_t)source)) {
        return trf_reader_status(reader);
    }
    bool is_kept = trf_map_set(&reader->allocator, &obj->known_libraries, (uintptr_t)source, 1) &&
                   TRF_ARRAY_PUSH(&reader->allocator, &obj->libraries, source);
    return is_kept ? TRF_OK : trf_reader_fail_memory(reader);
}

/* Blanks part the names by the specification, but exporters put them in names too. */
static trf_result request_libraries(obj_model *obj, trf_scanner *scan)
{
    while (trf_scan_has_word(scan) && *scan->at != '#') {
        const char *first = scan->at;
        const char *end = first;
        for (bool is_whole = false; !is_whole && trf_scan_has_word(scan);) {
            trf_word word = trf_scan_word(scan);
            end = scan->at;
            is_whole =
                (word.length >= 4 && trf_word_is((trf_word){end - 4, 4}, ".mtl")) || end[-1] == '"';
        }
        TRF_TRY(request_library(obj, (trf_word){first, (size_t)(end - first)}));
    }
    return TRF_OK;
}

static trf_result extend_passage(obj_model *obj, const char *first, const char *end, bool is_open)
{
    if (!is_open) {
        TRF_TRY(TRF_READER_RESERVE(obj->reader, &obj->passages, 1));
        obj->passages.items[obj->passages.count++] =
            (obj_passage){first, end, {obj->positions.count, obj->uvs.count, obj->normals.count}};
    }
    obj->passages.items[obj->passages.count - 1].end = end;
    return TRF_OK;
}

/* A line of a table such as "vt 0.5 1", with single blanks. Returns the next line, or NULL. */
static inline const char *take_plain_row(const char *at, const char *keyword, int count, float *out)
{
    if (memcmp(at, keyword, strlen(keyword)) != 0) {
        return NULL;
    }
    at += strlen(keyword);
    for (int i = 0; i < count; i++) {
        if (*at != ' ' || !(at = trf_take_plain_float(at + 1, &out[i]))) {
            return NULL;
        }
    }
    at += *at == '\r';
    return *at == '\n' ? at + 1 : NULL;
}

/* Most of a large file is such lines, so they have a loop of their own. */
static trf_result read_plain_rows(obj_model *obj, trf_scanner *scan)
{
    trf_scan_find_word(scan);
    const char *at = scan->at;
    for (const char *next; scan->end - at >= 4 * TRF_PLAIN_FLOAT_REACH; at = next) {
        float row[3];
        if ((next = take_plain_row(at, "v", 3, row))) {
            TRF_TRY(TRF_READER_RESERVE(obj->reader, &obj->positions, 1));
            obj->positions.items[obj->positions.count++] = (trf_vec3){row[0], row[1], row[2]};
        } else if ((next = take_plain_row(at, "vt", 2, row))) {
            TRF_TRY(TRF_READER_RESERVE(obj->reader, &obj->uvs, 1));
            obj->uvs.items[obj->uvs.count++] = (trf_vec2){row[0], row[1]};
        } else if ((next = take_plain_row(at, "vn", 3, row))) {
            TRF_TRY(TRF_READER_RESERVE(obj->reader, &obj->normals, 1));
            obj->normals.items[obj->normals.count++] = (trf_vec3){row[0], row[1], row[2]};
        } else {
            break;
        }
    }
    scan->at = at;
    return TRF_OK;
}

trf_result trf_obj_read_tables(obj_model *obj)
{
    trf_scanner scan = obj->text;
    for (bool in_passage = false; trf_scan_find_word(&scan);) {
        trf_word keyword = trf_scan_word(&scan);
        bool was_in_passage = in_passage;
        in_passage = false;
        if (trf_word_is(keyword, "v")) {
            TRF_TRY(read_position(obj, &scan));
        } else if (trf_word_is(keyword, "vt")) {
            TRF_TRY(read_uv(obj, &scan));
        } else if (trf_word_is(keyword, "vn")) {
            TRF_TRY(read_normal(obj, &scan));
        } else if (trf_word_is(keyword, "mtllib")) {
            TRF_TRY(request_libraries(obj, &scan));
        } else if (keyword.length && keyword.text[0] != '#') {
            trf_scan_skip_line(&scan, true);
            trf_scan_skip_lines_starting(&scan, 'f');
            TRF_TRY(extend_passage(obj, keyword.text, scan.at, was_in_passage));
            in_passage = true;
        }
        if (scan.at < scan.end && !trf_is_line_end(*scan.at)) {
            trf_scan_skip_line(&scan, false); // a comment
        }
        if (!in_passage) {
            TRF_TRY(read_plain_rows(obj, &scan));
        }
    }
    decode_colors(obj);
    trf_assemble_make_finite(obj->reader, (float *)obj->uvs.items, 2 * (size_t)obj->uvs.count,
                             "a texture coordinate");
    trf_assemble_make_finite(obj->reader, (float *)obj->normals.items,
                             3 * (size_t)obj->normals.count, "a normal");
    return trf_reader_status(obj->reader);
}
