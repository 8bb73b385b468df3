#include "values.h"

#include <trefoil/base.h>

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* These two return what follows the number, or NULL. */
static const char *scan_number(const char *text, double *out)
{
    // Alone, strtod would take "nan", "inf" and hexadecimal too.
    size_t length = strspn(text, "+-.0123456789eE");
    char *end;
    *out = strtod(text, &end);
    return length && end == text + length && fabs(*out) <= FLT_MAX ? end : NULL;
}

static const char *scan_whole_number(const char *text, uint32_t most, uint32_t *out)
{
    char *end;
    unsigned long long value = strtoull(text, &end, 10);
    *out = (uint32_t)value;
    return *text >= '0' && *text <= '9' && value <= most ? end : NULL;
}

bool read_number(const char *text, double *out)
{
    const char *rest = scan_number(text, out);
    return rest && !*rest;
}

bool read_whole_number(const char *text, uint32_t most, uint32_t *out)
{
    const char *rest = scan_whole_number(text, most, out);
    return rest && !*rest;
}

static bool read_switch(const char *text, void *out)
{
    (void)text;
    *(bool *)out = true;
    return true;
}

static bool read_text(const char *text, void *out)
{
    *(const char **)out = text;
    return *text;
}

static bool read_seconds(const char *text, void *out)
{
    return read_number(text, out);
}

static bool read_threads(const char *text, void *out)
{
    return read_whole_number(text, TRF_MAX_THREADS, out) && *(uint32_t *)out > 0;
}

const value_kind value_switch = {"no value", read_switch};
const value_kind value_text = {"a name", read_text};
const value_kind value_seconds = {"a number of seconds", read_seconds};
const value_kind value_threads = {"a whole number from 1 to 256", read_threads};
