/*
 * Writing JSON. Each function writes a member of an object, or with a NULL `key` an element of an
 * array. Numbers that are not finite, which JSON lacks, become 0.
 */
#ifndef TRF_SRC_IO_OUTPUT_EMIT_H
#define TRF_SRC_IO_OUTPUT_EMIT_H

#include "io/output/output.h"

#define TRF_MAX_WAITING_KEYS 4

/* Set `output`, and leave the rest zero. */
typedef struct trf_emit {
    trf_output *output;
    bool needs_comma;
    uint32_t waiting_count;
    const char *waiting[TRF_MAX_WAITING_KEYS]; /* of optional objects that are still empty */
} trf_emit;

/* Returns the output, to which the caller then writes one value. */
trf_output *trf_emit_key(trf_emit *json, const char *key);

void trf_emit_object(trf_emit *json, const char *key);
/* An object that appears only once it gets a member. `key` must last until it is ended. */
void trf_emit_optional(trf_emit *json, const char *key);
void trf_emit_end_object(trf_emit *json);
void trf_emit_array(trf_emit *json, const char *key);
void trf_emit_end_array(trf_emit *json);

void trf_emit_null(trf_emit *json, const char *key);
void trf_emit_bool(trf_emit *json, const char *key, bool value);
void trf_emit_uint(trf_emit *json, const char *key, uint64_t value);
void trf_emit_float(trf_emit *json, const char *key, float value);
void trf_emit_double(trf_emit *json, const char *key, double value);
void trf_emit_string(trf_emit *json, const char *key, const char *text);
/* Nothing for NULL or "". */
void trf_emit_name(trf_emit *json, const char *key, const char *text);
/* Nothing for the value that a reader assumes. */
void trf_emit_float_unless(trf_emit *json, const char *key, float value, float assumed);
void trf_emit_floats(trf_emit *json, const char *key, const void *values, size_t count);
void trf_emit_uints(trf_emit *json, const char *key, const uint32_t *values, size_t count);
void trf_emit_data_uri(trf_emit *json, const char *key, const char *media_type, const void *bytes,
                       size_t size);

/* Adds the members of an object that is compact JSON text already, or NULL, to the open one. */
void trf_emit_members(trf_emit *json, const char *object);

#endif
