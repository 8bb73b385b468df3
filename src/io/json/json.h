/*
 * JSON for readers. A value may be absent, and null counts as absent; taking anything from an
 * absent value is harmless and gives the fallback. A value of the wrong type gives the fallback
 * too, and fails the reader with its place, such as "accessors[2].count".
 *
 * Functions with a `key` take that member of an object, or with NULL the value itself.
 */
#ifndef TRF_SRC_IO_JSON_JSON_H
#define TRF_SRC_IO_JSON_JSON_H

#include "base/error.h"

typedef struct trf_reader trf_reader;

/* All zeros is absent. It and its strings last as long as the load. */
typedef struct trf_json {
    const struct trf_json_document *document;
    const struct trf_json_entry *entry;
} trf_json;

typedef enum trf_json_type {
    TRF_JSON_ABSENT,
    TRF_JSON_BOOLEAN,
    TRF_JSON_NUMBER,
    TRF_JSON_STRING,
    TRF_JSON_ARRAY,
    TRF_JSON_OBJECT,
} trf_json_type;

/* Parses a copy of UTF-8 text, which may start with a byte order mark. */
trf_result trf_json_parse(trf_reader *reader, const void *text, size_t size, trf_json *out_root);

/* These never fail, whatever they are given. */
trf_json_type trf_json_type_of(trf_json value);
trf_json trf_json_get(trf_json object, const char *key);
/* How many elements or members there are. */
uint32_t trf_json_count(trf_json container);
/* An element or a member, in constant time; absent past the last. */
trf_json trf_json_at(trf_json container, uint32_t index);
/* The key of a member, or "". */
const char *trf_json_key(trf_json member);
bool trf_json_equals(trf_json value, const char *key, const char *text);

static inline bool trf_json_exists(trf_json value)
{
    return value.entry != NULL;
}

static inline bool trf_json_has(trf_json object, const char *key)
{
    return trf_json_exists(trf_json_get(object, key));
}

/* A member that must be there, if the object is. */
trf_json trf_json_require(trf_json object, const char *key);

trf_json trf_json_object(trf_json value, const char *key);
trf_json trf_json_array(trf_json value, const char *key);
bool trf_json_bool(trf_json value, const char *key, bool fallback);
const char *trf_json_string(trf_json value, const char *key, const char *fallback);
/* Numbers must be finite in the type asked for, and a uint32_t whole. */
double trf_json_double(trf_json value, const char *key, double fallback);
float trf_json_float(trf_json value, const char *key, float fallback);
uint32_t trf_json_uint(trf_json value, const char *key, uint32_t fallback);

/* An array of exactly `count` numbers. False if it is absent, with `out` as it was, or wrong. */
bool trf_json_floats(trf_json value, const char *key, uint32_t count, float *out);
bool trf_json_uints(trf_json value, const char *key, uint32_t count, uint32_t *out);

/* As trf_reader_fail(), trf_reader_check() and trf_reader_warn(), at the place of a value, which
 * must not be absent. */
trf_result trf_json_fail(trf_json value, trf_result code, const char *format, ...) TRF_PRINTF(3, 4);
trf_result trf_json_check(trf_json value, trf_result result);
void trf_json_warn(trf_json value, const char *format, ...) TRF_PRINTF(2, 3);

#endif
