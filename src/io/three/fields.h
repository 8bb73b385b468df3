/*
 * three.js's values, as loosely typed as its files have them, and tables that say which member of
 * an object goes to which field of a descriptor. Failures are kept as in json.h.
 */
#ifndef TRF_SRC_IO_THREE_FIELDS_H
#define TRF_SRC_IO_THREE_FIELDS_H

#include <trefoil/scene/texture.h>

#include "io/json/json.h"

/* True or false, or a number for either. */
bool trf_three_flag(trf_json value, const char *key, bool fallback);

/* Any number, rounded down into the range of a uint32_t. */
uint32_t trf_three_count(trf_json value, const char *key, uint32_t fallback);

/* The low 32 bits of a number, which JavaScript's operators leave signed. */
uint32_t trf_three_bits(trf_json value, const char *key, uint32_t fallback);

/* 0xrrggbb in sRGB, CSS text, or a linear [r, g, b]. */
trf_color trf_three_color(trf_json value, const char *key, trf_color fallback);

/* [x, y], [x, y, z] or {"x": x, "y": y}. What is missing is 0. */
trf_vec3 trf_three_point(trf_json value);

/* Sixteen numbers, with the last row made (0, 0, 0, 1). False if absent or wrong. */
bool trf_three_matrix(trf_json value, const char *key, trf_mat4 *out_matrix);
void trf_three_make_affine(trf_mat4 *matrix);

/*
 * Which of a list of constants that ends with NULL a value is: by name, or by number, counting from
 * `first_number`.
 */
uint32_t trf_three_constant(trf_json value, const char *const *names, uint32_t first_number,
                            uint32_t fallback);

extern const char *const trf_three_euler_orders[];

/* [x, y, z, "order"]. */
trf_euler trf_three_euler(trf_json array);

/* The number of a choice that three.js writes by its name. */
#define TRF_BY_NAME (-1)

/* What three.js calls a value of an enum. A list is indexed by the enum, and ends with {0}. */
typedef struct trf_choice {
    const char *name;
    int number;
} trf_choice;

uint32_t trf_three_choose(trf_json value, const trf_choice *choices, uint32_t fallback);

typedef enum trf_field_type {
    TRF_FIELD_FLOAT,
    TRF_FIELD_COUNT,
    TRF_FIELD_FLAG,
    TRF_FIELD_COLOR,
    TRF_FIELD_VEC2,    /* two numbers, or one for both */
    TRF_FIELD_EULER,   /* a trf_quat, which the file has as angles */
    TRF_FIELD_TEXTURE, /* a uuid */
    TRF_FIELD_CHOICE,
} trf_field_type;

/* A table of these ends with {0}. */
typedef struct trf_field {
    const char *key;
    size_t offset;
    trf_field_type type;
    const trf_choice *choices;
} trf_field;

/* The field's C type says how it is read, so a table cannot disagree with its descriptor. */
// clang-format off
#define TRF_FIELD(desc, key, field)                                                                \
    {key, offsetof(desc, field),                                                                   \
     _Generic(((desc *)0)->field, float: TRF_FIELD_FLOAT, uint32_t: TRF_FIELD_COUNT,               \
              bool: TRF_FIELD_FLAG, trf_color: TRF_FIELD_COLOR, trf_vec2: TRF_FIELD_VEC2,               \
              trf_quat: TRF_FIELD_EULER, trf_texture: TRF_FIELD_TEXTURE),                          \
     NULL}
#define TRF_CHOICE(desc, key, field, choices)                                                      \
    {key, offsetof(desc, field), TRF_FIELD_CHOICE, choices}
// clang-format on

/* Fields whose members are absent stay as they are, as do textures: see trf_three_read_maps(). */
void trf_three_read_fields(trf_json object, const trf_field *fields, void *desc);

#endif
