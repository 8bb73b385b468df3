/* Taking typed values out of a document. */
#include "io/json/entries.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const char *const type_names[] = {
    [TRF_JSON_ABSENT] = "null",     [TRF_JSON_BOOLEAN] = "true or false",
    [TRF_JSON_NUMBER] = "a number", [TRF_JSON_STRING] = "a string",
    [TRF_JSON_ARRAY] = "an array",  [TRF_JSON_OBJECT] = "an object",
};

static trf_json unless_null(const trf_json_document *document, const trf_json_entry *entry)
{
    return (trf_json){document, entry->type == TRF_JSON_ABSENT ? NULL : entry};
}

trf_json_type trf_json_type_of(trf_json value)
{
    return value.entry ? value.entry->type : TRF_JSON_ABSENT;
}

trf_json trf_json_get(trf_json object, const char *key)
{
    if (!key) {
        return object;
    }
    if (trf_json_type_of(object) == TRF_JSON_OBJECT) {
        const trf_json_document *document = object.document;
        const trf_json_entry *members = document->entries + object.entry->as.children.first;
        uint16_t start = trf_json_key_start(key);
        uint64_t end = object.entry->as.children.count;
        if (end > TRF_JSON_SMALL_OBJECT) {
            // Unless two hashes collide, the search then ends at its first step.
            uint64_t found =
                trf_map_get(&document->members, trf_json_member_hash(object.entry, key));
            end = TRF_MIN(end, found);
        }
        // Of two members with one key the last counts, as in JavaScript.
        for (uint64_t i = end; i-- > 0;) {
            if (members[i].key_start == start &&
                strcmp(document->text + members[i].key, key) == 0) {
                return unless_null(document, &members[i]);
            }
        }
    }
    return (trf_json){0};
}

uint32_t trf_json_count(trf_json container)
{
    trf_json_type type = trf_json_type_of(container);
    return type == TRF_JSON_ARRAY || type == TRF_JSON_OBJECT ? container.entry->as.children.count
                                                             : 0;
}

trf_json trf_json_at(trf_json container, uint32_t index)
{
    if (index >= trf_json_count(container)) {
        return (trf_json){0};
    }
    return unless_null(container.document,
                       container.document->entries + container.entry->as.children.first + index);
}

const char *trf_json_key(trf_json member)
{
    return member.entry && member.entry->key ? member.document->text + member.entry->key : "";
}

bool trf_json_equals(trf_json value, const char *key, const char *text)
{
    value = trf_json_get(value, key);
    return trf_json_type_of(value) == TRF_JSON_STRING &&
           strcmp(value.document->text + value.entry->as.string, text) == 0;
}

static bool expect(trf_json value, trf_json_type type)
{
    if (value.entry && value.entry->type != type) {
        trf_json_fail(value, TRF_ERROR_FORMAT, "expected %s, not %s", type_names[type],
                      type_names[value.entry->type]);
        return false;
    }
    return value.entry != NULL;
}

static trf_json take(trf_json value, const char *key, trf_json_type type)
{
    if (key) {
        value = expect(value, TRF_JSON_OBJECT) ? trf_json_get(value, key) : (trf_json){0};
    }
    return expect(value, type) ? value : (trf_json){0};
}

trf_json trf_json_require(trf_json object, const char *key)
{
    trf_json member = trf_json_get(object, key);
    if (expect(object, TRF_JSON_OBJECT) && !member.entry) {
        trf_json_fail(object, TRF_ERROR_FORMAT, "\"%s\" is missing", key);
    }
    return member;
}

trf_json trf_json_object(trf_json value, const char *key)
{
    return take(value, key, TRF_JSON_OBJECT);
}

trf_json trf_json_array(trf_json value, const char *key)
{
    return take(value, key, TRF_JSON_ARRAY);
}

bool trf_json_bool(trf_json value, const char *key, bool fallback)
{
    value = take(value, key, TRF_JSON_BOOLEAN);
    return value.entry ? value.entry->as.boolean : fallback;
}

const char *trf_json_string(trf_json value, const char *key, const char *fallback)
{
    value = take(value, key, TRF_JSON_STRING);
    return value.entry ? value.document->text + value.entry->as.string : fallback;
}

/* Up to here, a double rounds to a finite float. FLT_MAX in nine digits is a little above it. */
#define FLOAT_BOUND ((double)FLT_MAX * (1 + 0x1p-26))

static bool is_within(trf_json number, double bound)
{
    if (!(fabs(number.entry->as.number) <= bound)) {
        trf_json_fail(number, TRF_ERROR_FORMAT, "the number is too large");
        return false;
    }
    return true;
}

static bool is_uint(trf_json number)
{
    double value = number.entry->as.number;
    if (!(value >= 0 && value <= UINT32_MAX) || value != (uint32_t)value) {
        trf_json_fail(number, TRF_ERROR_FORMAT, "expected a whole number from 0 to %u, not %.15g",
                      UINT32_MAX, value);
        return false;
    }
    return true;
}

double trf_json_double(trf_json value, const char *key, double fallback)
{
    value = take(value, key, TRF_JSON_NUMBER);
    return value.entry && is_within(value, DBL_MAX) ? value.entry->as.number : fallback;
}

float trf_json_float(trf_json value, const char *key, float fallback)
{
    value = take(value, key, TRF_JSON_NUMBER);
    return value.entry && is_within(value, FLOAT_BOUND) ? (float)value.entry->as.number : fallback;
}

uint32_t trf_json_uint(trf_json value, const char *key, uint32_t fallback)
{
    value = take(value, key, TRF_JSON_NUMBER);
    return value.entry && is_uint(value) ? (uint32_t)value.entry->as.number : fallback;
}

/* The first element of an array of `count`, or absent. Nulls among them are not absent. */
static trf_json first_of(trf_json value, const char *key, uint32_t count)
{
    trf_json array = take(value, key, TRF_JSON_ARRAY);
    if (!array.entry) {
        return array;
    }
    if (array.entry->as.children.count != count) {
        trf_json_fail(array, TRF_ERROR_FORMAT, "expected %u numbers, not %u", count,
                      array.entry->as.children.count);
        return (trf_json){0};
    }
    return (trf_json){array.document, array.document->entries + array.entry->as.children.first};
}

bool trf_json_floats(trf_json value, const char *key, uint32_t count, float *out)
{
    trf_json element = first_of(value, key, count);
    for (uint32_t i = 0; element.entry && i < count; i++, element.entry++) {
        if (!expect(element, TRF_JSON_NUMBER) || !is_within(element, FLOAT_BOUND)) {
            return false;
        }
        out[i] = (float)element.entry->as.number;
    }
    return element.entry != NULL;
}

bool trf_json_uints(trf_json value, const char *key, uint32_t count, uint32_t *out)
{
    trf_json element = first_of(value, key, count);
    for (uint32_t i = 0; element.entry && i < count; i++, element.entry++) {
        if (!expect(element, TRF_JSON_NUMBER) || !is_uint(element)) {
            return false;
        }
        out[i] = (uint32_t)element.entry->as.number;
    }
    return element.entry != NULL;
}
