#include "io/output/emit.h"

#include "base/memory.h"
#include "io/output/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put(trf_output *output, char letter)
{
    *trf_output_reserve(output, 1) = letter;
    output->next++;
}

static void start_value(trf_emit *json, const char *key)
{
    if (json->needs_comma) {
        put(json->output, ',');
    }
    if (key) {
        trf_output_write_json_string(json->output, key);
        put(json->output, ':');
    }
}

trf_output *trf_emit_key(trf_emit *json, const char *key)
{
    for (uint32_t i = 0; i < json->waiting_count; i++) {
        start_value(json, json->waiting[i]);
        put(json->output, '{');
        json->needs_comma = false;
    }
    json->waiting_count = 0;
    start_value(json, key);
    json->needs_comma = true;
    return json->output;
}

void trf_emit_object(trf_emit *json, const char *key)
{
    put(trf_emit_key(json, key), '{');
    json->needs_comma = false;
}

void trf_emit_optional(trf_emit *json, const char *key)
{
    json->waiting[json->waiting_count++] = key;
}

void trf_emit_end_object(trf_emit *json)
{
    if (json->waiting_count > 0) {
        json->waiting_count--;
        return;
    }
    put(json->output, '}');
    json->needs_comma = true;
}

void trf_emit_array(trf_emit *json, const char *key)
{
    put(trf_emit_key(json, key), '[');
    json->needs_comma = false;
}

void trf_emit_end_array(trf_emit *json)
{
    put(json->output, ']');
    json->needs_comma = true;
}

void trf_emit_null(trf_emit *json, const char *key)
{
    trf_output_write_text(trf_emit_key(json, key), "null");
}

void trf_emit_bool(trf_emit *json, const char *key, bool value)
{
    trf_output_write_text(trf_emit_key(json, key), value ? "true" : "false");
}

void trf_emit_uint(trf_emit *json, const char *key, uint64_t value)
{
    trf_output *output = trf_emit_key(json, key);
    output->next = trf_print_unsigned(trf_output_reserve(output, TRF_NUMBER_ROOM), value);
}

void trf_emit_float(trf_emit *json, const char *key, float value)
{
    trf_output *output = trf_emit_key(json, key);
    if (value == 0 && signbit(value)) {
        trf_output_write_text(output, "-0.0"); // many parsers take -0 for an integer, and so for 0
        return;
    }
    output->next =
        trf_print_float(trf_output_reserve(output, TRF_NUMBER_ROOM), isfinite(value) ? value : 0);
}

void trf_emit_double(trf_emit *json, const char *key, double value)
{
    value = isfinite(value) ? value : 0;
    char text[48];
    int digits = DBL_DIG;
    do {
        snprintf(text, sizeof text, "%.*g", digits, value);
    } while (digits++ < DBL_DECIMAL_DIG && strtod(text, NULL) != value);

    // What follows the whole part, up to the next digit, is the locale's decimal point.
    size_t whole = strspn(text, "-+0123456789e");
    trf_output *output = trf_emit_key(json, key);
    trf_output_write(output, text, whole);
    if (text[whole]) {
        put(output, '.');
        trf_output_write_text(output, text + whole + strcspn(text + whole, "0123456789"));
    }
}

void trf_emit_string(trf_emit *json, const char *key, const char *text)
{
    trf_output_write_json_string(trf_emit_key(json, key), text);
}

void trf_emit_name(trf_emit *json, const char *key, const char *text)
{
    if (text && *text) {
        trf_emit_string(json, key, text);
    }
}

void trf_emit_float_unless(trf_emit *json, const char *key, float value, float assumed)
{
    if (value != assumed) {
        trf_emit_float(json, key, value);
    }
}

void trf_emit_floats(trf_emit *json, const char *key, const void *values, size_t count)
{
    trf_emit_array(json, key);
    for (size_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, (const char *)values + i * sizeof value, sizeof value);
        trf_emit_float(json, NULL, value);
    }
    trf_emit_end_array(json);
}

void trf_emit_uints(trf_emit *json, const char *key, const uint32_t *values, size_t count)
{
    trf_emit_array(json, key);
    for (size_t i = 0; i < count; i++) {
        trf_emit_uint(json, NULL, values[i]);
    }
    trf_emit_end_array(json);
}

static void write_base64(trf_output *output, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t count = TRF_MIN(size - at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) {
            bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        }
        char *text = trf_output_reserve(output, 4);
        for (size_t i = 0; i < 4; i++) {
            text[i] = (char)(i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=');
        }
        output->next += 4;
    }
}

void trf_emit_data_uri(trf_emit *json, const char *key, const char *media_type, const void *bytes,
                       size_t size)
{
    trf_output *output = trf_emit_key(json, key);
    trf_output_write_text(output, "\"data:");
    trf_output_write_text(output, media_type);
    trf_output_write_text(output, ";base64,");
    write_base64(output, bytes, size);
    put(output, '"');
}

void trf_emit_members(trf_emit *json, const char *object)
{
    size_t length = object ? strlen(object) : 0;
    if (length > 2) {
        trf_output_write(trf_emit_key(json, NULL), object + 1, length - 2);
    }
}
