#include "text.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct character {
    uint32_t code; /* or the stray byte */
    size_t length;
    bool valid;
} character;

static character first_character(const char *text)
{
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    const character byte = {bytes[0], 1, bytes[0] < 0x80};
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return byte;
    }
    size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return byte;
        }
        code = code << 6 | (bytes[i] & 0x3F);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    bool valid = code >= least_code[length] && code <= 0x10FFFF && !surrogate;
    return valid ? (character){code, length, true} : byte;
}

/* C0 and C1 controls, line and paragraph separators, and overrides of the writing direction. */
static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

void put_plain_text(FILE *stream, const char *text)
{
    while (*text) {
        character next = first_character(text);
        if (next.valid && !is_control(next.code)) {
            fwrite(text, 1, next.length, stream);
        } else {
            fprintf(stream, next.length == 1 ? "\\x%02x" : "\\u%04x", next.code);
        }
        text += next.length;
    }
}

void put_json_string(FILE *stream, const char *text)
{
    fputc('"', stream);
    while (*text) {
        character next = first_character(text);
        if (!next.valid || is_control(next.code)) {
            fprintf(stream, "\\u%04x", next.valid ? next.code : 0xFFFD);
        } else if (next.code == '"' || next.code == '\\') {
            fprintf(stream, "\\%c", *text);
        } else {
            fwrite(text, 1, next.length, stream);
        }
        text += next.length;
    }
    fputc('"', stream);
}

void put_number(FILE *stream, double value)
{
    bool single = fabs(value) <= FLT_MAX && (float)value == value;
    char text[32];
    for (int digits = FLT_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value == 0 ? 0 : value);
        if ((single ? strtof(text, NULL) : strtod(text, NULL)) == value) {
            break;
        }
    }
    fputs(text, stream);
}
