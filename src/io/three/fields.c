#include "io/three/fields.h"

#include <math.h>
#include <string.h>

bool trf_three_flag(trf_json value, const char *key, bool fallback)
{
    if (trf_json_type_of(trf_json_get(value, key)) == TRF_JSON_NUMBER) {
        return trf_json_double(value, key, 0) != 0;
    }
    return trf_json_bool(value, key, fallback);
}

uint32_t trf_three_count(trf_json value, const char *key, uint32_t fallback)
{
    return (uint32_t)fmin(fmax(trf_json_double(value, key, fallback), 0), UINT32_MAX);
}

uint32_t trf_three_bits(trf_json value, const char *key, uint32_t fallback)
{
    return (uint32_t)(int64_t)fmod(trf_json_double(value, key, fallback), 0x1p32);
}

trf_color trf_three_color(trf_json value, const char *key, trf_color fallback)
{
    value = trf_json_get(value, key);
    if (trf_json_type_of(value) == TRF_JSON_ARRAY) {
        trf_vec3 linear = trf_three_point(value);
        return (trf_color){linear.x, linear.y, linear.z};
    }
    if (trf_json_type_of(value) != TRF_JSON_STRING) {
        return trf_json_exists(value)
                   ? trf_color_from_hex(trf_three_bits(value, NULL, 0) & 0xffffff)
                   : fallback;
    }
    const char *text = trf_json_string(value, NULL, "");
    trf_color color;
    if (!trf_color_parse(text, &color)) {
        trf_json_warn(value, "\"%s\" is not a known colour, and is left out", text);
        return fallback;
    }
    return color;
}

trf_vec3 trf_three_point(trf_json value)
{
    static const char *const axes[] = {"x", "y", "z"};
    bool named = trf_json_type_of(value) == TRF_JSON_OBJECT;
    trf_json array = named ? value : trf_json_array(value, NULL);
    float point[3];
    for (uint32_t i = 0; i < 3; i++) {
        point[i] =
            trf_json_float(named ? trf_json_get(value, axes[i]) : trf_json_at(array, i), NULL, 0);
    }
    return (trf_vec3){point[0], point[1], point[2]};
}

void trf_three_make_affine(trf_mat4 *matrix)
{
    matrix->m[3] = matrix->m[7] = matrix->m[11] = 0;
    matrix->m[15] = 1;
}

bool trf_three_matrix(trf_json value, const char *key, trf_mat4 *out_matrix)
{
    bool found = trf_json_floats(value, key, 16, out_matrix->m);
    trf_three_make_affine(out_matrix);
    return found;
}

uint32_t trf_three_constant(trf_json value, const char *const *names, uint32_t first_number,
                            uint32_t fallback)
{
    if (!trf_json_exists(value)) {
        return fallback;
    }
    bool numbered = trf_json_type_of(value) == TRF_JSON_NUMBER;
    for (uint32_t i = 0; names[i]; i++) {
        if (numbered ? trf_json_double(value, NULL, 0) == first_number + i
                     : trf_json_equals(value, NULL, names[i])) {
            return i;
        }
    }
    trf_json_warn(value, "the value is not known, and is taken as %s", names[fallback]);
    return fallback;
}

const char *const trf_three_euler_orders[] = {[TRF_EULER_XYZ] = "XYZ",
                                              [TRF_EULER_YXZ] = "YXZ",
                                              [TRF_EULER_ZXY] = "ZXY",
                                              [TRF_EULER_ZYX] = "ZYX",
                                              [TRF_EULER_YZX] = "YZX",
                                              [TRF_EULER_XZY] = "XZY",
                                              [6] = NULL};

trf_euler trf_three_euler(trf_json array)
{
    trf_vec3 angles = trf_three_point(array);
    return trf_euler_make(
        angles.x, angles.y, angles.z,
        trf_three_constant(trf_json_at(array, 3), trf_three_euler_orders, 0, TRF_EULER_XYZ));
}

uint32_t trf_three_choose(trf_json value, const trf_choice *choices, uint32_t fallback)
{
    if (!trf_json_exists(value)) {
        return fallback;
    }
    bool numbered = trf_json_type_of(value) == TRF_JSON_NUMBER;
    for (uint32_t i = 0; choices[i].name; i++) {
        if (numbered ? trf_json_double(value, NULL, 0) == choices[i].number
                     : trf_json_equals(value, NULL, choices[i].name)) {
            return i;
        }
    }
    trf_json_warn(value, "the value is not known, and is taken as %s", choices[fallback].name);
    return fallback;
}

static trf_vec2 read_vec2(trf_json value)
{
    if (trf_json_type_of(value) == TRF_JSON_NUMBER) {
        float both = trf_json_float(value, NULL, 0);
        return (trf_vec2){both, both};
    }
    trf_vec3 point = trf_three_point(value);
    return (trf_vec2){point.x, point.y};
}

static void read_field(trf_json value, const trf_field *entry, void *field)
{
    switch (entry->type) {
    case TRF_FIELD_FLOAT:
        *(float *)field = trf_json_float(value, NULL, 0);
        break;
    case TRF_FIELD_COUNT:
        *(uint32_t *)field = trf_three_count(value, NULL, 0);
        break;
    case TRF_FIELD_FLAG:
        *(bool *)field = trf_three_flag(value, NULL, false);
        break;
    case TRF_FIELD_COLOR:
        *(trf_color *)field = trf_three_color(value, NULL, *(trf_color *)field);
        break;
    case TRF_FIELD_VEC2:
        *(trf_vec2 *)field = read_vec2(value);
        break;
    case TRF_FIELD_EULER:
        *(trf_quat *)field = trf_quat_from_euler(trf_three_euler(value));
        break;
    case TRF_FIELD_TEXTURE:
        break;
    case TRF_FIELD_CHOICE:
        *(uint32_t *)field = trf_three_choose(value, entry->choices, *(uint32_t *)field);
        break;
    }
}

void trf_three_read_fields(trf_json object, const trf_field *fields, void *desc)
{
    object = trf_json_object(object, NULL);
    for (const trf_field *field = fields; field->key; field++) {
        trf_json value = trf_json_get(object, field->key);
        if (trf_json_exists(value)) {
            read_field(value, field, (char *)desc + field->offset);
        }
    }
}
