#include "io/text/scan.h"

#include <math.h>
#include <stdio.h>

trf_scanner trf_scanner_of(trf_bytes bytes, bool continues)
{
    const char *start = (const char *)bytes.data;
    const char *first = (const char *)trf_bytes_skip_blank(bytes).data;
    return (trf_scanner){first, start + bytes.size, start, continues};
}

trf_place trf_scan_place(const trf_scanner *scan)
{
    size_t line = 1;
    for (const char *at = scan->start; at < scan->at; at++) {
        line += *at == '\r' || (*at == '\n' && (at == scan->start || at[-1] != '\r'));
    }
    trf_place place;
    snprintf(place.text, sizeof place.text, "line %zu", line);
    return place;
}

trf_result trf_scan_fail(trf_reader *reader, trf_scanner scan, const char *expected)
{
    trf_word found = trf_scan_word(&scan);
    trf_place place = trf_scan_place(&scan);
    if (found.length) {
        return trf_reader_fail(reader, TRF_ERROR_FORMAT, place.text, "expected %s, not \"%.*s\"",
                               expected, TRF_WORD_QUOTE(found));
    }
    return trf_reader_fail(reader, TRF_ERROR_FORMAT, place.text, "expected %s, but the %s ends",
                           expected, trf_scan_find_word(&scan) ? "line" : "file");
}

/* The last byte of the line break that a backslash hides; NULL if it is an ordinary one. */
const char *trf_scan_pass_backslash(const char *backslash, const char *end)
{
    const char *at = backslash + 1;
    while (at < end && trf_is_space(*at) && !trf_is_line_end(*at)) {
        at++;
    }
    if (at == end) {
        return at - 1;
    }
    if (!trf_is_line_end(*at)) {
        return NULL;
    }
    return at + (at + 1 < end && at[0] == '\r' && at[1] == '\n');
}

static const char *find_line_end(const char *at, const char *end)
{
    const uint64_t ones = UINT64_MAX / 255;
    for (;; at++) {
        // Eight bytes at a time, for as long as all are above CR.
        for (uint64_t bytes; end - at >= 8; at += 8) {
            memcpy(&bytes, at, sizeof bytes);
            if ((bytes - ones * ('\r' + 1)) & ~bytes & ones * 0x80) {
                break;
            }
        }
        while (at < end && (unsigned char)*at > '\r') {
            at++;
        }
        if (at == end || trf_is_line_end(*at)) {
            return at;
        }
    }
}

void trf_scan_skip_line(trf_scanner *scan, bool joined)
{
    for (;;) {
        const char *first = scan->at;
        const char *last = scan->at = find_line_end(first, scan->end);
        while (last > first && trf_is_space(last[-1])) {
            last--;
        }
        if (!joined || last == first || last[-1] != '\\') {
            return;
        }
        scan->at = trf_scan_pass_backslash(last - 1, scan->end) + 1;
    }
}

/* Whether a line in it starts with something else, or is continued. It reads one byte further. */
static bool interrupts(const char *block, size_t size, char letter)
{
    unsigned char found = 0;
    for (size_t i = 0; i < size; i++) { // without branches, so that it is vectorised
        char c = block[i], next = block[i + 1];
        found |= (c == '\\') | (((c == '\n') | (c == '\r')) & (next != letter) & (next != '\n'));
    }
    return found;
}

void trf_scan_skip_lines_starting(trf_scanner *scan, char letter)
{
    enum {
        BLOCK = 64
    };
    const char *at = scan->at;
    while (scan->end - at > BLOCK && !interrupts(at, BLOCK, letter)) {
        at += BLOCK;
    }
    if (at > scan->at) {
        // Back to a line's end, which there is, since the first byte passed was one.
        while (!trf_is_line_end(*--at)) {
        }
        scan->at = at;
    }
}

trf_word trf_scan_rest(trf_scanner *scan)
{
    trf_scan_has_word(scan);
    const char *first = scan->at;
    trf_scan_skip_line(scan, scan->continues);
    trf_word rest = {first, (size_t)(scan->at - first)};
    while (rest.length && trf_is_space(first[rest.length - 1])) {
        rest.length--;
    }
    return rest;
}

char *trf_word_copy(trf_reader *reader, trf_word word)
{
    if (trf_reader_count_decoded(reader, word.length + 1, 1) != TRF_OK) {
        return NULL;
    }
    char *copy = trf_reader_alloc(reader, word.length + 1, 1);
    char *to = copy;
    for (const char *at = word.text, *end = at + word.length; copy && at < end; at++) {
        const char *last = *at == '\\' ? trf_scan_pass_backslash(at, end) : NULL;
        if (last) {
            at = last;
        } else {
            *to++ = *at;
        }
    }
    return copy;
}

bool trf_word_is_among(trf_word word, const char *lower_case_list)
{
    for (const char *at = lower_case_list; *at; at += *at == ' ') {
        size_t length = strcspn(at, " ");
        char listed[32];
        if (length == word.length && length < sizeof listed) {
            memcpy(listed, at, length);
            listed[length] = '\0';
            if (trf_word_is(word, listed)) {
                return true;
            }
        }
        at += length;
    }
    return false;
}

const char *trf_scan_odd_float(const char *at, const char *end, float *out)
{
    char plain[64] = "";
    size_t length = 0;
    const char *stop = at + (*at == '+');
    for (; stop < end && !trf_is_space(*stop) && *stop != '\\'; stop++) {
        // Older Windows programs print what is not finite as "1.#INF" and the like.
        if (*stop == '#' && !(length && plain[length - 1] == '.')) {
            break;
        }
        if (length == sizeof plain) {
            return at;
        }
        bool is_decimal_comma = *stop == ',' && stop + 1 < end && trf_is_digit(stop[1]);
        plain[length++] = (char)(is_decimal_comma ? '.' : *stop);
    }
    const char *used = trf_decimal_to_float(plain, plain + length, out);
    if (used > plain && used < plain + length && *used == '#') {
        *out = NAN;
        return stop;
    }
    return length && used == plain + length ? stop : at;
}
