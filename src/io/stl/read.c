/* STL, as text or binary: loose triangles, shaded flat. The normals that it stores go unused. */
#include "io/assemble.h"
#include "io/text/scan.h"

#include <inttypes.h>

enum {
    COMMENT_SIZE = 80,
    HEADER_SIZE = 84,
    FACET_SIZE = 50,
    FACET_CORNERS = 12, /* offsets in a facet */
    FACET_COLOR = 48,
};

typedef struct stl_text {
    TRF_ARRAY(trf_vec3) positions;
    TRF_ARRAY(trf_group) solids;
} stl_text;

static uint32_t read_uint(const unsigned char *bytes, int size)
{
    uint32_t value = 0;
    for (int i = 0; i < size; i++) {
        value |= (uint32_t)bytes[i] << 8 * i;
    }
    return value;
}

/* 0 if the file is too short to say. */
static uint64_t promised_size(trf_bytes file)
{
    return file.size < HEADER_SIZE
               ? 0
               : HEADER_SIZE + (uint64_t)FACET_SIZE * read_uint(file.data + COMMENT_SIZE, 4);
}

/* Binary files often start with "solid" too, but the top byte of their count is hardly text. */
static bool is_text(trf_bytes file)
{
    trf_scanner scan = trf_scanner_of(file, false);
    trf_word start = {scan.at, TRF_MIN((size_t)(scan.end - scan.at), 5)};
    return trf_word_is(start, "solid") && promised_size(file) != file.size &&
           (file.size < HEADER_SIZE || file.data[HEADER_SIZE - 1] >= '\t');
}

static bool recognise(const trf_reader *reader)
{
    return is_text(reader->file) ||
           (reader->file.size > 0 && promised_size(reader->file) == reader->file.size);
}

static trf_result add_mesh(trf_reader *reader, const trf_geometry_data *data, trf_node *out_root)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    desc.flat_shading = true;
    desc.vertex_colors = trf_geometry_find_attribute(data, TRF_ATTRIBUTE_COLOR) != NULL;
    trf_material material;
    TRF_TRY(trf_material_create(reader->ctx, &desc, &material));
    return trf_assemble_mesh(reader, TRF_NO_NODE, 0, data, material, TRF_TOPOLOGY_TRIANGLES,
                             out_root);
}

/* Materialise's convention: "COLOR=" and four bytes in the header, and 15 bits in each facet. */
static const unsigned char *find_default_color(trf_bytes file)
{
    for (size_t i = 0; i + 10 <= COMMENT_SIZE; i++) {
        if (memcmp(file.data + i, "COLOR=", 6) == 0) {
            return file.data + i + 6;
        }
    }
    return NULL;
}

static void read_colors(trf_reader *reader, const unsigned char *rgba, trf_geometry_data *data)
{
    float levels[32];
    for (int i = 0; i < 32; i++) {
        levels[i] = trf_srgb_to_linear((float)i / 31);
    }
    trf_color plain = trf_color_from_hex((uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]));
    trf_color *colors = trf_assemble_attribute(reader, data, TRF_ATTRIBUTE_COLOR, 3);
    const unsigned char *facet = reader->file.data + HEADER_SIZE;
    for (uint32_t i = 0; colors && i < data->vertex_count; i += 3, facet += FACET_SIZE) {
        uint32_t bits = read_uint(facet + FACET_COLOR, 2);
        trf_color own = {levels[bits & 31], levels[bits >> 5 & 31], levels[bits >> 10 & 31]};
        colors[i] = colors[i + 1] = colors[i + 2] = bits & 0x8000 ? plain : own;
    }
}

static trf_result count_facets(trf_reader *reader, uint64_t *out_count)
{
    trf_bytes file = reader->file;
    if (file.size < HEADER_SIZE) {
        return trf_reader_fail(reader, TRF_ERROR_FORMAT, NULL,
                               "the file ends within the header of a binary STL");
    }
    uint64_t held = (file.size - HEADER_SIZE) / FACET_SIZE;
    *out_count = read_uint(file.data + COMMENT_SIZE, 4);
    if (*out_count > held) {
        return trf_reader_fail(reader, TRF_ERROR_FORMAT, NULL,
                               "the file is cut off or is not STL: it holds %" PRIu64
                               " of the %" PRIu64 " triangles that its header promises",
                               held, *out_count);
    }
    // Programs that write to a stream cannot go back to fill in the count.
    *out_count = *out_count == 0 && (file.size - HEADER_SIZE) % FACET_SIZE == 0 ? held : *out_count;
    if (*out_count < held) {
        trf_reader_warn(reader, NULL, "what follows the %" PRIu64 " triangles is ignored",
                        *out_count);
    }
    return trf_reader_status(reader);
}

static trf_result read_binary(trf_reader *reader, trf_node *out_root)
{
    uint64_t count = 0;
    TRF_TRY(count_facets(reader, &count));
    trf_geometry_data *data = trf_assemble_geometry(reader, 3 * count);
    trf_vec3 *corners = trf_assemble_attribute(reader, data, TRF_ATTRIBUTE_POSITION, 3);
    const unsigned char *facet = reader->file.data + HEADER_SIZE;
    for (uint64_t i = 0; corners && i < count; i++, corners += 3, facet += FACET_SIZE) {
        memcpy(corners, facet + FACET_CORNERS, 3 * sizeof *corners);
        if (!trf_vec3_is_finite(corners[0]) || !trf_vec3_is_finite(corners[1]) ||
            !trf_vec3_is_finite(corners[2])) {
            return trf_reader_fail(reader, TRF_ERROR_FORMAT, NULL,
                                   "a position of triangle %" PRIu64 " is not finite", i + 1);
        }
    }
    const unsigned char *rgba = find_default_color(reader->file);
    if (rgba) {
        read_colors(reader, rgba, data);
    }
    TRF_TRY(trf_reader_status(reader));
    return add_mesh(reader, data, out_root);
}

static trf_result expect(trf_reader *reader, trf_scanner *scan, const char *keyword,
                         const char *quoted)
{
    trf_scan_find_word(scan);
    trf_scanner before = *scan;
    return trf_word_is(trf_scan_word(scan), keyword) ? TRF_OK
                                                     : trf_scan_fail(reader, before, quoted);
}

static trf_result read_corner(trf_reader *reader, trf_scanner *scan, trf_vec3 *out)
{
    float values[3];
    TRF_TRY(expect(reader, scan, "vertex", "\"vertex\""));
    if (trf_scan_floats(scan, 3, values) != 3) {
        return trf_scan_fail(reader, *scan, "a number");
    }
    *out = (trf_vec3){values[0], values[1], values[2]};
    return trf_vec3_is_finite(*out)
               ? TRF_OK
               : trf_reader_fail(reader, TRF_ERROR_FORMAT, trf_scan_place(scan).text,
                                 "a position is not finite");
}

/* From after "facet". Its normal is passed over unread, since exporters put anything there. */
static trf_result read_facet(trf_reader *reader, stl_text *stl, trf_scanner *scan)
{
    trf_scanner before = *scan;
    for (int i = 0; i <= 4 && trf_scan_find_word(scan); i++) {
        if (trf_word_is(trf_scan_word(scan), "outer")) {
            before.at = scan->at - strlen("outer");
            break;
        }
    }
    *scan = before;
    TRF_TRY(expect(reader, scan, "outer", "\"outer loop\" after the facet's normal"));
    TRF_TRY(expect(reader, scan, "loop", "\"loop\""));
    TRF_TRY(TRF_READER_RESERVE(reader, &stl->positions, 3));
    for (int i = 0; i < 3; i++) {
        TRF_TRY(read_corner(reader, scan, &stl->positions.items[stl->positions.count++]));
    }
    TRF_TRY(expect(reader, scan, "endloop", "\"endloop\" after 3 vertices"));
    return expect(reader, scan, "endfacet", "\"endfacet\"");
}

/* A name takes the rest of its line, unless the whole file is on that. */
static void skip_name(trf_scanner *scan)
{
    for (trf_scanner next = *scan; trf_scan_has_word(&next); *scan = next) {
        trf_word word = trf_scan_word(&next);
        trf_scanner after = next;
        if (trf_word_is(word, "endsolid") ||
            (trf_word_is(word, "facet") && trf_word_is(trf_scan_word(&after), "normal"))) {
            return;
        }
    }
}

static trf_result read_solid(trf_reader *reader, stl_text *stl, trf_scanner *scan)
{
    trf_scanner start = *scan;
    trf_word word = trf_scan_word(scan);
    if (!trf_word_is((trf_word){word.text, TRF_MIN(word.length, 5)}, "solid")) {
        return trf_scan_fail(reader, start, "\"solid\" or the end of the file");
    }
    skip_name(scan);
    uint32_t first = stl->positions.count;
    for (;;) {
        trf_scan_find_word(scan);
        trf_scanner before = *scan;
        word = trf_scan_word(scan);
        if (trf_word_is(word, "facet")) {
            TRF_TRY(read_facet(reader, stl, scan));
        } else if (trf_word_is((trf_word){word.text, TRF_MIN(word.length, 8)}, "endsolid") ||
                   trf_word_is(word, "end")) {
            break;
        } else if (trf_word_is(word, "color")) {
            trf_scan_skip_line(scan, false);
        } else {
            return trf_scan_fail(reader, before, "\"facet\" or \"endsolid\"");
        }
    }
    trf_scan_skip_line(scan, false);
    TRF_TRY(TRF_READER_RESERVE(reader, &stl->solids, 1));
    stl->solids.items[stl->solids.count] =
        (trf_group){first, stl->positions.count - first, stl->solids.count};
    stl->solids.count++;
    return TRF_OK;
}

static trf_result read_text(trf_reader *reader, trf_node *out_root)
{
    stl_text *stl = reader->state = trf_reader_alloc(reader, 1, sizeof *stl);
    if (!stl) {
        return trf_reader_status(reader);
    }
    for (trf_scanner scan = trf_scanner_of(reader->file, false); trf_scan_find_word(&scan);) {
        TRF_TRY(read_solid(reader, stl, &scan));
    }
    trf_geometry_data *data = trf_assemble_geometry(reader, stl->positions.count);
    trf_vec3 *positions = trf_assemble_attribute(reader, data, TRF_ATTRIBUTE_POSITION, 3);
    TRF_TRY(trf_reader_status(reader));
    if (stl->positions.count) {
        memcpy(positions, stl->positions.items, stl->positions.count * sizeof *positions);
    }
    TRF_TRY(trf_geometry_set_groups(reader->ctx, (trf_geometry){trf_resource_id(data)},
                                    stl->solids.count, stl->solids.items));
    return add_mesh(reader, data, out_root);
}

static trf_result build(trf_reader *reader, trf_node *out_root)
{
    return is_text(reader->file) ? read_text(reader, out_root) : read_binary(reader, out_root);
}

static void finish(trf_reader *reader)
{
    stl_text *stl = reader->state;
    trf_free(&reader->allocator, stl->positions.items);
    trf_free(&reader->allocator, stl->solids.items);
}

const trf_format trf_stl_format = {"STL", ".stl", recognise, NULL, build, finish};
