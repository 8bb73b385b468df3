/*
 * Words and numbers in lines of text, for OBJ, MTL, STL and PLY. A line ends with LF, CR or both,
 * and every other control character is a blank. Nothing here passes the end of a line unless it
 * says so, and nothing counts lines until a message needs one.
 */
#ifndef TRF_SRC_IO_TEXT_SCAN_H
#define TRF_SRC_IO_TEXT_SCAN_H

#include "io/reader.h"
#include "io/text/decimal.h"
#include "io/text/digits.h"

#include <string.h>

typedef struct trf_scanner {
    const char *at;
    const char *end;
    const char *start; /* of the file */
    bool continues;    /* a backslash at the end of a line joins the next to it */
} trf_scanner;

typedef struct trf_word {
    const char *text;
    size_t length;
} trf_word;

/* Such as "line 3". */
typedef struct trf_place {
    char text[32];
} trf_place;

/* For "%.*s": no more of a word than a message has room for. */
#define TRF_WORD_QUOTE(word) (int)TRF_MIN((word).length, 40), (word).text

/* At the first word, past any byte order mark. */
trf_scanner trf_scanner_of(trf_bytes bytes, bool continues);

/* Takes time in proportion to the text before it. */
trf_place trf_scan_place(const trf_scanner *scan);

/* Fails the reader with what should have come next, what does, and the line. */
trf_result trf_scan_fail(trf_reader *reader, trf_scanner scan, const char *expected);

/* Moves to the end of the line; with `joined`, to that of the last line that continues it. */
void trf_scan_skip_line(trf_scanner *scan, bool joined);

/* From the end of a line, passes over plain lines that start with a letter; not always all of them.
 */
void trf_scan_skip_lines_starting(trf_scanner *scan, char letter);

/* The rest of the line, without blanks around it. It may hold continuations. */
trf_word trf_scan_rest(trf_scanner *scan);

/* A copy in scratch memory with its lines joined; or NULL, with the reader failed. */
char *trf_word_copy(trf_reader *reader, trf_word word);

/* For the functions below. */
const char *trf_scan_pass_backslash(const char *backslash, const char *end);
const char *trf_scan_odd_float(const char *at, const char *end, float *out);

static inline bool trf_is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static inline bool trf_is_space(char c)
{
    return (unsigned char)c <= ' ';
}

static inline bool trf_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Moves to the next word of the line. False if there is none. */
static inline bool trf_scan_has_word(trf_scanner *scan)
{
    for (; scan->at < scan->end; scan->at++) {
        char c = *scan->at;
        if (c == '\\' && scan->continues) {
            const char *last = trf_scan_pass_backslash(scan->at, scan->end);
            if (!last) {
                return true;
            }
            scan->at = last;
        } else if (!trf_is_space(c) || trf_is_line_end(c)) {
            return !trf_is_space(c);
        }
    }
    return false;
}

/* Moves to the next word, on whatever line. False at the end of the text. */
static inline bool trf_scan_find_word(trf_scanner *scan)
{
    while (scan->at < scan->end && trf_is_space(*scan->at)) {
        scan->at++;
    }
    return scan->at < scan->end;
}

/* Empty if the line has no more. */
static inline trf_word trf_scan_word(trf_scanner *scan)
{
    trf_scan_has_word(scan);
    const char *first = scan->at;
    while (scan->at < scan->end && !trf_is_space(*scan->at)) {
        scan->at++;
    }
    return (trf_word){first, (size_t)(scan->at - first)};
}

/* Ignores the case of the word's letters. */
static inline bool trf_word_is(trf_word word, const char *lower_case)
{
    size_t length = strlen(lower_case);
    bool same = word.length == length;
    for (size_t i = 0; same && i < length; i++) {
        char c = word.text[i];
        same = (c >= 'A' && c <= 'Z' ? c | 0x20 : c) == lower_case[i];
    }
    return same;
}

/* Whether it is one of the words of a list such as "x px posx". */
bool trf_word_is_among(trf_word word, const char *lower_case_list);

/*
 * Takes the next word if it is a number, also in the forms "+1", "1,5", "nan" and "-1.#IND". The
 * number need not be finite.
 */
static inline bool trf_scan_float(trf_scanner *scan, float *out)
{
    if (!trf_scan_has_word(scan)) {
        return false;
    }
    const char *stop =
        scan->end - scan->at >= TRF_PLAIN_FLOAT_REACH ? trf_take_plain_float(scan->at, out) : NULL;
    if (!stop || !trf_is_space(*stop)) {
        stop = trf_decimal_to_float(scan->at, scan->end, out);
    }
    if (stop < scan->end && !trf_is_space(*stop)) {
        stop = trf_scan_odd_float(scan->at, scan->end, out);
    }
    bool found = stop != scan->at;
    scan->at = stop;
    return found;
}

/* Takes numbers for as long as there are any, up to `most`, and gives their count. */
static inline uint32_t trf_scan_floats(trf_scanner *scan, uint32_t most, float *out)
{
    trf_scanner local = *scan; // which can live in registers
    uint32_t count = 0;
    while (count < most && trf_scan_float(&local, &out[count])) {
        count++;
    }
    scan->at = local.at;
    return count;
}

/* Takes a sign and up to 18 digits, right here and whatever follows them. */
static inline bool trf_scan_digits(trf_scanner *scan, int64_t *out)
{
    const char *at = scan->at;
    bool negative = at < scan->end && *at == '-';
    at += negative || (at < scan->end && *at == '+');
    const char *first = at;
    uint64_t value = 0;
    for (; at < scan->end && trf_is_digit(*at); at++) {
        value = value * 10 + (uint64_t)(*at - '0');
    }
    if (at == first || at - first > 18) {
        return false;
    }
    scan->at = at;
    *out = negative ? -(int64_t)value : (int64_t)value;
    return true;
}

/* Takes the next word if it is a whole number. */
static inline bool trf_scan_integer(trf_scanner *scan, int64_t *out)
{
    trf_scan_has_word(scan);
    trf_scanner next = *scan;
    if (!trf_scan_digits(&next, out) || (next.at < next.end && !trf_is_space(*next.at))) {
        return false;
    }
    scan->at = next.at;
    return true;
}

#endif
