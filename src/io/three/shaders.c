/* The source, defines and uniforms of a ShaderMaterial or a RawShaderMaterial. */
#include "io/output/number.h"
#include "io/three/glsl.h"
#include "io/three/own.h"
#include "io/three/three.h"

#include <stdio.h>
#include <string.h>

#define MAX_UNIFORMS    1024
#define MAX_NAME_LENGTH 255

/* As in JavaScript, a whole number has no point, and so is an int to GLSL. */
static const char *print_number(trf_json value, char text[TRF_NUMBER_ROOM + 1])
{
    double number = trf_json_double(value, NULL, 0);
    if (number == trunc(number) && fabs(number) <= UINT32_MAX) {
        snprintf(text, TRF_NUMBER_ROOM, "%lld", (long long)number);
    } else {
        *trf_print_float(text, trf_json_float(value, NULL, 0)) = '\0';
    }
    return text;
}

/* NULL for one that is switched off. */
static const char *define_value(trf_json value, char number[TRF_NUMBER_ROOM + 1])
{
    switch (trf_json_type_of(value)) {
    case TRF_JSON_BOOLEAN:
        return trf_json_bool(value, NULL, false) ? "true" : NULL;
    case TRF_JSON_NUMBER:
        return print_number(value, number);
    default:
        return trf_json_string(value, NULL, "");
    }
}

/* As snprintf(): with a `size` of 0 it only measures. */
static size_t print_source(trf_json defines, const char *source, char *text, size_t size)
{
    size_t length = 0;
    for (uint32_t i = 0; i < trf_json_count(defines); i++) {
        char number[TRF_NUMBER_ROOM + 1];
        trf_json define = trf_json_at(defines, i);
        const char *value = define_value(define, number);
        if (value) {
            length += (size_t)snprintf(size ? text + length : NULL, size ? size - length : 0,
                                       "#define %s %s\n", trf_json_key(define), value);
        }
    }
    // Errors keep the line numbers of the source itself.
    return length + (size_t)snprintf(size ? text + length : NULL, size ? size - length : 0,
                                     "#line 1\n%s", source);
}

static const char *read_stage(trf_three *three, trf_json json, const char *key)
{
    const char *source = trf_json_string(json, key, NULL);
    trf_json defines = trf_json_object(json, "defines");
    if (!source || trf_json_count(defines) == 0) {
        return source;
    }
    size_t size = print_source(defines, source, NULL, 0) + 1;
    char *text = trf_reader_alloc(three->reader, size, 1);
    if (text) {
        print_source(defines, source, text, size);
    }
    return text;
}

typedef struct uniforms {
    trf_three *three;
    trf_material material;
    trf_map types;
    uint32_t count;
    TRF_ARRAY(float) numbers; /* of the one that is being read */
} uniforms;

static void add_number(uniforms *reading, float number)
{
    if (!TRF_ARRAY_PUSH(&reading->three->ctx->allocator, &reading->numbers, number)) {
        trf_reader_fail_memory(reading->three->reader);
    }
}

static void add_color(uniforms *reading, trf_json hex)
{
    trf_color color = trf_three_color(hex, NULL, (trf_color){0, 0, 0});
    add_number(reading, color.r);
    add_number(reading, color.g);
    add_number(reading, color.b);
}

/* In an array, a vector is saved as {"x": 1, ...}, and a matrix as {"elements": [...]}. */
// NOLINTNEXTLINE(misc-no-recursion): trf_three_descend() bounds it
static void gather_numbers(uniforms *reading, trf_json value)
{
    trf_json_type type = trf_json_type_of(value);
    if (type == TRF_JSON_NUMBER) {
        add_number(reading, trf_json_float(value, NULL, 0));
    } else if (type == TRF_JSON_BOOLEAN) {
        add_number(reading, trf_json_bool(value, NULL, false) ? 1 : 0);
    } else if (trf_three_descend(reading->three, value)) {
        for (uint32_t i = 0; i < trf_json_count(value); i++) {
            gather_numbers(reading, trf_json_at(value, i));
        }
        reading->three->nesting--;
    }
}

static trf_result set_numbers(uniforms *reading, const char *name, trf_uniform_type type)
{
    float *numbers = reading->numbers.items;
    for (uint32_t i = 0;
         type >= TRF_UNIFORM_INT && type <= TRF_UNIFORM_IVEC4 && i < reading->numbers.count; i++) {
        int32_t whole = (int32_t)fmin(fmax(numbers[i], INT32_MIN), INT32_MAX);
        memcpy(&numbers[i], &whole, sizeof whole);
    }
    uint32_t count = reading->numbers.count / trf_three_uniform_sizes[type];
    return count ? trf_material_set_uniform(reading->three->ctx, reading->material, name, type,
                                            count, numbers)
                 : TRF_OK;
}

static trf_result set_uniform(uniforms *reading, const char *name, trf_uniform_type type,
                              trf_json value, bool is_color)
{
    if (++reading->count > MAX_UNIFORMS) {
        return trf_json_fail(value, TRF_ERROR_LIMIT, "more uniforms than the limit of %d",
                             MAX_UNIFORMS);
    }
    if (type == TRF_UNIFORM_TEXTURE) {
        if (trf_json_type_of(value) != TRF_JSON_STRING) {
            trf_json_warn(value, "three.js does not save the textures of arrays and structs");
            return TRF_OK;
        }
        return trf_material_set_uniform_texture(reading->three->ctx, reading->material, name,
                                                trf_three_get_texture(reading->three, value));
    }
    reading->numbers.count = 0;
    if (is_color || (type == TRF_UNIFORM_VEC3 && trf_json_type_of(value) == TRF_JSON_NUMBER)) {
        add_color(reading, value);
    } else {
        gather_numbers(reading, value);
    }
    return set_numbers(reading, name, type);
}

/* What has no type of its own is a struct, an array of them, or not in the source at all. */
// NOLINTNEXTLINE(misc-no-recursion): trf_three_descend() bounds it
static void read_uniform(uniforms *reading, const char *name, trf_json value, bool is_color)
{
    trf_uniform_type type;
    if (trf_json_exists(value) && trf_glsl_find_type(&reading->types, name, &type)) {
        trf_json_check(value, set_uniform(reading, name, type, value, is_color));
    } else if (strlen(name) < MAX_NAME_LENGTH && trf_three_descend(reading->three, value)) {
        for (uint32_t i = 0; i < trf_json_count(value) && trf_three_ok(reading->three); i++) {
            char inner[MAX_NAME_LENGTH + 1];
            trf_json item = trf_json_at(value, i);
            if (trf_json_type_of(value) == TRF_JSON_ARRAY) {
                snprintf(inner, sizeof inner, "%s[%u]", name, i);
            } else {
                snprintf(inner, sizeof inner, "%s.%s", name, trf_json_key(item));
            }
            read_uniform(reading, inner, item, false);
        }
        reading->three->nesting--;
    }
}

trf_result trf_three_read_shader(trf_three *three, trf_json json, trf_material material)
{
    const trf_allocator *allocator = &three->ctx->allocator;
    const char *vertex = read_stage(three, json, "vertexShader");
    const char *fragment = read_stage(three, json, "fragmentShader");
    TRF_TRY(trf_material_set_shader(three->ctx, material, vertex, fragment));
    uniforms reading = {.three = three, .material = material};
    if (!trf_glsl_collect_types(allocator, vertex, &reading.types) ||
        !trf_glsl_collect_types(allocator, fragment, &reading.types)) {
        trf_reader_fail_memory(three->reader);
    }
    trf_json list = trf_json_object(json, "uniforms");
    for (uint32_t i = 0; i < trf_json_count(list) && trf_three_ok(three); i++) {
        trf_json uniform = trf_json_at(list, i);
        read_uniform(&reading, trf_json_key(uniform), trf_json_get(uniform, "value"),
                     trf_json_equals(uniform, "type", "c"));
    }
    trf_map_free(allocator, &reading.types);
    trf_free(allocator, reading.numbers.items);
    return trf_reader_status(three->reader);
}
