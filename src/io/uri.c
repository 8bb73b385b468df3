#include "io/uri.h"

#include <string.h>

/* The C library's character classes depend on the locale; these do not. */
static bool is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static int hex_value(char c)
{
    if (is_digit(c)) {
        return c - '0';
    }
    return is_letter(c) && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

bool trf_starts_with_any_case(const char *text, const char *lower_case)
{
    for (; *lower_case; text++, lower_case++) {
        if ((is_letter(*text) ? *text | 0x20 : *text) != *lower_case) {
            return false;
        }
    }
    return true;
}

/* A '%' that starts no escape stays, as in "100%.png". */
static size_t unescape(const char *text, unsigned char *out)
{
    size_t size = 0;
    while (*text) {
        if (text[0] == '%' && hex_value(text[1]) >= 0 && hex_value(text[2]) >= 0) {
            out[size++] = (unsigned char)(hex_value(text[1]) * 16 + hex_value(text[2]));
            text += 3;
        } else {
            out[size++] = (unsigned char)*text++;
        }
    }
    return size;
}

/* Takes the URL-safe alphabet too, and line breaks, and any padding. `out` may be `text`. */
static bool decode_base64(const unsigned char *text, size_t length, unsigned char *out,
                          size_t *out_size)
{
    enum {
        SKIPPED = 64,
        INVALID = 65
    };
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned char values[256];
    memset(values, INVALID, sizeof values);
    for (unsigned char i = 0; i < 64; i++) {
        values[(unsigned char)alphabet[i]] = i;
    }
    values['-'] = values['+'];
    values['_'] = values['/'];
    values['='] = values[' '] = values['\t'] = values['\r'] = values['\n'] = SKIPPED;

    size_t size = 0;
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned char value = values[text[i]];
        if (value == INVALID) {
            return false;
        }
        if (value != SKIPPED) {
            bits = bits << 6 | value;
            bit_count += 6;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            out[size++] = (unsigned char)(bits >> bit_count);
        }
    }
    *out_size = size;
    return true;
}

bool trf_uri_is_data(const char *uri)
{
    return trf_starts_with_any_case(uri, "data:");
}

bool trf_uri_decode_data(const char *uri, unsigned char *out, size_t *out_size)
{
    static const char marker[] = ";base64";
    const char *comma = strchr(uri, ',');
    if (!comma) {
        return false;
    }
    const char *body = comma + 1;
    bool is_base64 = (size_t)(comma - uri) >= strlen(marker) &&
                     trf_starts_with_any_case(comma - strlen(marker), marker);
    if (is_base64 && !strchr(body, '%')) {
        return decode_base64((const unsigned char *)body, strlen(body), out, out_size);
    }
    *out_size = unescape(body, out);
    return !is_base64 || decode_base64(out, *out_size, out, out_size);
}

/* The length of a leading "https" or "C" before a colon, or 0. */
static size_t scheme_length(const char *uri)
{
    size_t length = 0;
    while (is_letter(uri[length]) ||
           (length > 0 && uri[length] && (is_digit(uri[length]) || strchr("+-.", uri[length])))) {
        length++;
    }
    return uri[length] == ':' ? length : 0;
}

static bool is_parent(const char *name, size_t length)
{
    return length == 2 && name[0] == '.' && name[1] == '.';
}

void trf_path_normalise(char *path)
{
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
    char *start = path + (path[0] == '/');
    char *end = start;   /* of what has been written */
    char *floor = start; /* the end of the leading "..", which nothing takes back */
    const char *name = start;
    while (*name) {
        size_t length = strcspn(name, "/");
        const char *next = name + length + (name[length] == '/');
        bool parent = is_parent(name, length);
        if (parent && end > floor) {
            while (end > floor && *--end != '/') {
            }
        } else if (length > 1 || (length == 1 && name[0] != '.')) {
            if (end > start) {
                *end++ = '/';
            }
            memmove(end, name, length);
            end += length;
            floor = parent ? end : floor;
        }
        name = next;
    }
    *end = '\0';
}

const char *trf_uri_to_path(const char *uri, bool may_leave_folder, char *path)
{
    size_t length = unescape(uri, (unsigned char *)path);
    path[length] = '\0';
    if (strlen(path) != length) {
        return "the name holds a zero byte";
    }
    if (scheme_length(path) > 1 || strncmp(path, "//", 2) == 0) {
        return "URLs are not followed, only paths in the model's folder";
    }
    trf_path_normalise(path);
    if (scheme_length(path) > 0 || (path[0] == '/' && !may_leave_folder)) {
        return "absolute paths are not followed, only paths in the model's folder";
    }
    if (is_parent(path, strcspn(path, "/")) && !may_leave_folder) {
        return "it lies outside the model's folder";
    }
    return path[0] ? NULL : "the reference names no file";
}
