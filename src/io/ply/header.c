#include "io/ply/read.h"

/* Each list is of the names that exporters use. */
static const char *const type_names[] = {
    [PLY_NO_TYPE] = "",           [PLY_INT8] = "char int8",        [PLY_UINT8] = "uchar uint8",
    [PLY_INT16] = "short int16",  [PLY_UINT16] = "ushort uint16",  [PLY_INT32] = "int int32",
    [PLY_UINT32] = "uint uint32", [PLY_FLOAT32] = "float float32", [PLY_FLOAT64] = "double float64",
};

static const char *const role_names[PLY_ROLES] = {
    [PLY_UNUSED] = "",
    [PLY_X] = "x px posx",
    [PLY_Y] = "y py posy",
    [PLY_Z] = "z pz posz",
    [PLY_NX] = "nx normalx normal_x",
    [PLY_NY] = "ny normaly normal_y",
    [PLY_NZ] = "nz normalz normal_z",
    [PLY_U] = "s u texture_u texture_s tx",
    [PLY_V] = "t v texture_v texture_t ty",
    [PLY_RED] = "red r diffuse_red diffuse_r",
    [PLY_GREEN] = "green g diffuse_green diffuse_g",
    [PLY_BLUE] = "blue b diffuse_blue diffuse_b",
    [PLY_INDICES] = "vertex_indices vertex_index",
    [PLY_CORNER_UVS] = "texcoord",
};

/* 0 if it is in none of the lists. */
static int find_name(trf_word word, const char *const *lists, int count)
{
    while (--count > 0 && !trf_word_is_among(word, lists[count])) {
    }
    return count;
}

static trf_result read_type(ply_model *ply, ply_type *out_type)
{
    trf_scanner before = ply->scan;
    *out_type =
        (ply_type)find_name(trf_scan_word(&ply->scan), type_names, TRF_COUNT_OF(type_names));
    return *out_type ? TRF_OK
                     : trf_scan_fail(ply->reader, before, "a type such as \"float\" or \"uchar\"");
}

static trf_result read_property(ply_model *ply)
{
    ply_element *element = &ply->elements.items[ply->elements.count - 1];
    ply_property property = {0};
    trf_scanner next = ply->scan;
    if (trf_word_is(trf_scan_word(&next), "list")) {
        ply->scan = next;
        TRF_TRY(read_type(ply, &property.count_type));
    }
    TRF_TRY(read_type(ply, &property.type));
    ply_role role = (ply_role)find_name(trf_scan_word(&ply->scan), role_names, PLY_ROLES);
    if (!element->types[role] && (role >= PLY_INDICES) == (property.count_type != PLY_NO_TYPE)) {
        property.role = role;
        element->types[role] = property.type;
    }
    TRF_TRY(TRF_READER_RESERVE(ply->reader, &ply->properties, 1));
    ply->properties.items[ply->properties.count++] = property;
    element->property_count++;
    return TRF_OK;
}

static trf_result read_element(ply_model *ply)
{
    trf_word name = trf_scan_word(&ply->scan);
    trf_scanner before = ply->scan;
    int64_t count;
    if (!trf_scan_integer(&ply->scan, &count) || count < 0) {
        return trf_scan_fail(ply->reader, before, "a count");
    }
    TRF_TRY(TRF_READER_RESERVE(ply->reader, &ply->elements, 1));
    ply->elements.items[ply->elements.count++] = (ply_element){
        .name = name, .count = (uint64_t)count, .first_property = ply->properties.count};
    return TRF_OK;
}

static trf_result read_format(ply_model *ply)
{
    trf_scanner before = ply->scan;
    trf_word format = trf_scan_word(&ply->scan);
    ply->is_big_endian = trf_word_is(format, "binary_big_endian");
    ply->is_binary = ply->is_big_endian || trf_word_is(format, "binary_little_endian");
    if (!ply->is_binary && !trf_word_is(format, "ascii")) {
        return trf_scan_fail(ply->reader, before,
                             "ascii, binary_little_endian or binary_big_endian");
    }
    return TRF_OK;
}

/* Binary rows may start with LF, so that belongs to a CR only if it does on the first line. */
static void pass_last_line_break(trf_scanner *scan, const char *first_break)
{
    bool uses_pairs = first_break[0] == '\r' && first_break[1] == '\n';
    bool uses_cr = first_break[0] == '\r' && !uses_pairs;
    trf_scan_skip_line(scan, false);
    if (scan->end - scan->at >= 2 && scan->at[0] == '\r' && scan->at[1] == '\n' && !uses_cr) {
        scan->at++;
    }
    scan->at += scan->at < scan->end;
}

trf_result trf_ply_read_header(ply_model *ply)
{
    trf_scanner *scan = &ply->scan;
    trf_scanner before = *scan = trf_scanner_of(ply->reader->file, false);
    if (!trf_word_is(trf_scan_word(scan), "ply")) {
        return trf_scan_fail(ply->reader, before, "\"ply\"");
    }
    trf_scan_skip_line(scan, false);
    const char *first_break = scan->at;
    for (bool has_format = false;; trf_scan_skip_line(scan, false)) {
        trf_scan_find_word(scan);
        before = *scan;
        trf_word keyword = trf_scan_word(scan);
        if (trf_word_is(keyword, "format")) {
            TRF_TRY(read_format(ply));
            has_format = true;
        } else if (trf_word_is(keyword, "element") && has_format) {
            TRF_TRY(read_element(ply));
        } else if (trf_word_is(keyword, "property") && ply->elements.count) {
            TRF_TRY(read_property(ply));
        } else if (trf_word_is(keyword, "end_header") && has_format) {
            pass_last_line_break(scan, first_break);
            return TRF_OK;
        } else if (trf_word_is(keyword, "comment") && !ply->texture.length &&
                   trf_word_is(trf_scan_word(scan), "texturefile")) {
            ply->texture = trf_scan_rest(scan);
        } else if (!keyword.length || trf_word_is_among(keyword, "element property end_header")) {
            // Any other line is a remark: some exporters leave out the word "comment".
            return trf_scan_fail(ply->reader, before,
                                 has_format ? "\"element\" or \"end_header\"" : "\"format\"");
        }
    }
}
