/* The values of one item, from text or from bytes in either order. */
#include "io/ply/read.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static const uint8_t type_sizes[] = {0, 1, 1, 2, 2, 4, 4, 4, 8};

trf_place trf_ply_place(const ply_model *ply, const ply_element *element, uint64_t number)
{
    if (!ply->is_binary) {
        return trf_scan_place(&ply->scan);
    }
    trf_place place;
    snprintf(place.text, sizeof place.text, "%s %" PRIu64,
             trf_word_is(element->name, "vertex") ? "vertex" : "face", number);
    return place;
}

static trf_result fail_cut_off(const ply_model *ply, const ply_element *element)
{
    return trf_reader_fail(ply->reader, TRF_ERROR_FORMAT, NULL,
                           "the file is cut off: it is too short for the %" PRIu64
                           " rows of \"%.*s\" that its header promises",
                           element->count, TRF_WORD_QUOTE(element->name));
}

trf_result trf_ply_check_room(ply_model *ply, const ply_element *element)
{
    uint64_t least = 0;
    for (uint32_t i = 0; i < element->property_count; i++) {
        const ply_property *property = &ply->properties.items[element->first_property + i];
        ply_type first = property->count_type ? property->count_type : property->type;
        least += ply->is_binary ? type_sizes[first] : 1;
    }
    bool fits = !least || element->count <= (uint64_t)(ply->scan.end - ply->scan.at) / least;
    return fits ? TRF_OK : fail_cut_off(ply, element);
}

/* Every machine that Trefoil runs on is little-endian. */
static inline double decode(const char *bytes, ply_type type, bool swaps)
{
    union {
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
        float f32;
        double f64;
    } value;
    if (type <= PLY_UINT8) {
        return type == PLY_INT8 ? (double)(int8_t)*bytes : (double)(uint8_t)*bytes;
    }
    if (type <= PLY_UINT16) {
        memcpy(&value, bytes, 2);
        value.u16 = swaps ? __builtin_bswap16(value.u16) : value.u16;
        return type == PLY_INT16 ? (double)(int16_t)value.u16 : (double)value.u16;
    }
    if (type == PLY_FLOAT64) {
        memcpy(&value, bytes, 8);
        value.u64 = swaps ? __builtin_bswap64(value.u64) : value.u64;
        return value.f64;
    }
    memcpy(&value, bytes, 4);
    value.u32 = swaps ? __builtin_bswap32(value.u32) : value.u32;
    if (type == PLY_FLOAT32) {
        return value.f32;
    }
    return type == PLY_INT32 ? (double)(int32_t)value.u32 : (double)value.u32;
}

static inline bool read_value(ply_model *ply, ply_type type, double *out)
{
    trf_scanner *scan = &ply->scan;
    if (ply->is_binary) {
        if (scan->end - scan->at < type_sizes[type]) {
            return false;
        }
        *out = decode(scan->at, type, ply->is_big_endian);
        scan->at += type_sizes[type];
        return true;
    }
    int64_t whole;
    float number = 0;
    trf_scan_find_word(scan);
    if (type < PLY_FLOAT32 && trf_scan_integer(scan, &whole)) {
        *out = (double)whole;
        return true;
    }
    bool found = trf_scan_float(scan, &number);
    *out = number;
    return found;
}

static trf_result fail_value(ply_model *ply, const ply_element *element)
{
    return ply->is_binary || !trf_scan_find_word(&ply->scan)
               ? fail_cut_off(ply, element)
               : trf_scan_fail(ply->reader, ply->scan, "a number");
}

static trf_result read_list(ply_model *ply, const ply_element *element, uint64_t number,
                            const ply_property *property, double length)
{
    if (!(length >= 0) || length != floor(length)) {
        return trf_reader_fail(ply->reader, TRF_ERROR_FORMAT,
                               trf_ply_place(ply, element, number).text,
                               "%g is not the length of a list", length);
    }
    if (length > (double)(ply->scan.end - ply->scan.at)) {
        return fail_cut_off(ply, element);
    }
    size_t count = (size_t)length;
    double unused;
    double *items = NULL;
    if (property->role) {
        int list = (int)property->role - PLY_INDICES;
        ply->lists[list].count = 0;
        TRF_TRY(TRF_READER_RESERVE(ply->reader, &ply->lists[list], count));
        ply->lists[list].count = (uint32_t)count;
        items = ply->lists[list].items;
    }
    for (size_t i = 0; i < count; i++) {
        if (!read_value(ply, property->type, items ? &items[i] : &unused)) {
            return fail_value(ply, element);
        }
    }
    return TRF_OK;
}

trf_result trf_ply_read_row(ply_model *ply, const ply_element *element, uint64_t number)
{
    const ply_property *property = ply->properties.items + element->first_property;
    for (uint32_t i = 0; i < element->property_count; i++, property++) {
        double value;
        if (!read_value(ply, property->count_type ? property->count_type : property->type,
                        &value)) {
            return fail_value(ply, element);
        }
        if (property->count_type) {
            TRF_TRY(read_list(ply, element, number, property, value));
        } else {
            ply->values[property->role] = (float)value;
        }
    }
    // Rows that run into each other mean that the header is wrong, and so is all that follows.
    if (!ply->is_binary && trf_scan_has_word(&ply->scan)) {
        return trf_scan_fail(ply->reader, ply->scan, "the row to end where the header says");
    }
    return TRF_OK;
}
