/* The fields of descriptors, by the tables that the reader uses, and other values of three.js. */
#include "io/three/write/writer.h"

#include <string.h>

static const uint8_t field_sizes[] = {
    [TRF_FIELD_FLOAT] = sizeof(float),         [TRF_FIELD_COUNT] = sizeof(uint32_t),
    [TRF_FIELD_FLAG] = sizeof(bool),           [TRF_FIELD_COLOR] = sizeof(trf_color),
    [TRF_FIELD_VEC2] = sizeof(trf_vec2),       [TRF_FIELD_EULER] = sizeof(trf_quat),
    [TRF_FIELD_TEXTURE] = sizeof(trf_texture), [TRF_FIELD_CHOICE] = sizeof(uint32_t),
};

void trf_three_emit_euler(trf_emit *json, const char *key, trf_euler angles)
{
    trf_emit_array(json, key);
    trf_emit_float(json, NULL, angles.x);
    trf_emit_float(json, NULL, angles.y);
    trf_emit_float(json, NULL, angles.z);
    trf_emit_string(json, NULL, trf_three_euler_orders[angles.order]);
    trf_emit_end_array(json);
}

static void emit_choice(trf_emit *json, const char *key, trf_choice choice)
{
    if (choice.number == TRF_BY_NAME) {
        trf_emit_string(json, key, choice.name);
    } else {
        trf_emit_uint(json, key, (uint64_t)choice.number);
    }
}

static void emit_field(trf_emit *json, const trf_field *field, const void *value)
{
    switch (field->type) {
    case TRF_FIELD_FLOAT:
        // Infinity is only allowed for distances, where 0 says the same.
        trf_emit_float(json, field->key, *(const float *)value);
        break;
    case TRF_FIELD_COUNT:
        trf_emit_uint(json, field->key, *(const uint32_t *)value);
        break;
    case TRF_FIELD_FLAG:
        trf_emit_bool(json, field->key, *(const bool *)value);
        break;
    case TRF_FIELD_COLOR:
        trf_emit_uint(json, field->key, trf_color_to_hex(*(const trf_color *)value));
        break;
    case TRF_FIELD_VEC2:
        trf_emit_floats(json, field->key, value, 2);
        break;
    case TRF_FIELD_EULER:
        trf_three_emit_euler(
            json, field->key,
            trf_euler_from_quat(trf_quat_normalize(*(const trf_quat *)value), TRF_EULER_XYZ));
        break;
    case TRF_FIELD_TEXTURE:
        break;
    case TRF_FIELD_CHOICE:
        emit_choice(json, field->key, field->choices[*(const uint32_t *)value]);
        break;
    }
}

/* The field, or NULL if it is as in `defaults`. */
static const void *find_change(const trf_field *field, const void *desc, const void *defaults)
{
    const char *value = (const char *)desc + field->offset;
    return defaults &&
                   !memcmp(value, (const char *)defaults + field->offset, field_sizes[field->type])
               ? NULL
               : value;
}

void trf_three_emit_fields(trf_emit *json, const trf_field *fields, const void *desc,
                           const void *defaults)
{
    for (const trf_field *field = fields; field->key; field++) {
        const void *value = find_change(field, desc, defaults);
        if (value) {
            emit_field(json, field, value);
        }
    }
}

void trf_three_emit_own_fields(trf_emit *json, const trf_field *fields, const void *desc,
                               const void *defaults)
{
    for (const trf_field *field = fields; field->key; field++) {
        const void *value = find_change(field, desc, defaults);
        if (value && field->type == TRF_FIELD_COLOR) {
            trf_emit_floats(json, field->key, value, 3);
        } else if (value) {
            emit_field(json, field, value);
        }
    }
}

static bool survives_hex(trf_color color)
{
    trf_color back = trf_color_from_hex(trf_color_to_hex(color));
    return back.r == color.r && back.g == color.g && back.b == color.b;
}

void trf_three_emit_refinements(trf_emit *json, const trf_field *fields, const void *desc)
{
    for (const trf_field *field = fields; field->key; field++) {
        const void *value = (const char *)desc + field->offset;
        if (field->type == TRF_FIELD_COLOR && !survives_hex(*(const trf_color *)value)) {
            trf_emit_floats(json, field->key, value, 3);
        } else if (field->type == TRF_FIELD_EULER &&
                   !trf_quat_equals(*(const trf_quat *)value, trf_quat_identity())) {
            trf_emit_floats(json, field->key, value, 4);
        }
    }
}

void trf_three_emit_attribute(trf_emit *json, const char *key, const char *name, const void *values,
                              size_t count, uint32_t item_size)
{
    trf_emit_object(json, key);
    trf_emit_name(json, "name", name);
    trf_emit_uint(json, "itemSize", item_size);
    trf_emit_string(json, "type", "Float32Array");
    trf_emit_array(json, "array");
    for (size_t i = 0; i < count * item_size; i++) {
        trf_emit_float(json, NULL, values ? ((const float *)values)[i] : 0);
    }
    trf_emit_end_array(json);
    trf_emit_end_object(json);
}
