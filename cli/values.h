/* The kinds of value that options take. Each reads all of its text or refuses it. */
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include <trefoil/math.h>

typedef struct value_kind {
    const char *expected; /* completes "--flag takes ..." */
    bool (*read)(const char *text, void *out);
} value_kind;

/* A finite number in decimal notation. */
bool read_number(const char *text, double *out);

/* Digits alone, for a number up to `most`. */
bool read_whole_number(const char *text, uint32_t most, uint32_t *out);

extern const value_kind value_switch;  /* bool, set by an option that has no value */
extern const value_kind value_text;    /* const char * */
extern const value_kind value_seconds; /* double */
extern const value_kind value_threads; /* uint32_t */

#endif
