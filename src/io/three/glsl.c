#include "io/three/glsl.h"

#include "base/memory.h"

#include <string.h>

typedef struct token {
    const char *text;
    size_t length; /* 0 at the end */
} token;

static const char *skip_blank(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\r\n");
        if (text[0] == '#' || (text[0] == '/' && text[1] == '/')) {
            text += strcspn(text, "\n");
        } else if (text[0] == '/' && text[1] == '*') {
            const char *end = strstr(text + 2, "*/");
            text = end ? end + 2 : text + strlen(text);
        } else {
            return text;
        }
    }
}

static bool is_in_word(char letter)
{
    int lower = letter | 0x20;
    return (lower >= 'a' && lower <= 'z') || (letter >= '0' && letter <= '9') || letter == '_';
}

/* A word, or any other single character. */
static token next_token(token last)
{
    token next = {skip_blank(last.text + last.length), 0};
    while (is_in_word(next.text[next.length])) {
        next.length++;
    }
    next.length += next.length == 0 && *next.text;
    return next;
}

static bool is(token word, const char *text)
{
    return strlen(text) == word.length && memcmp(word.text, text, word.length) == 0;
}

/* The type plus 1, or 0 for any other word. */
static uint64_t type_number(token word)
{
    static const char *const names[][3] = {
        [TRF_UNIFORM_FLOAT] = {"float"},
        [TRF_UNIFORM_VEC2] = {"vec2"},
        [TRF_UNIFORM_VEC3] = {"vec3"},
        [TRF_UNIFORM_VEC4] = {"vec4"},
        [TRF_UNIFORM_INT] = {"int", "uint", "bool"},
        [TRF_UNIFORM_IVEC2] = {"ivec2", "uvec2", "bvec2"},
        [TRF_UNIFORM_IVEC3] = {"ivec3", "uvec3", "bvec3"},
        [TRF_UNIFORM_IVEC4] = {"ivec4", "uvec4", "bvec4"},
        [TRF_UNIFORM_MAT3] = {"mat3"},
        [TRF_UNIFORM_MAT4] = {"mat4"},
        [TRF_UNIFORM_TEXTURE] = {"sampler2D", "samplerCube"},
    };
    for (size_t type = 0; type < TRF_COUNT_OF(names); type++) {
        for (size_t i = 0; i < TRF_COUNT_OF(names[0]) && names[type][i]; i++) {
            if (is(word, names[type][i])) {
                return type + 1;
            }
        }
    }
    return 0;
}

/* Members have keys of their own, as one may be named like a uniform. No key is 0. */
static uint64_t key_of(const char *name, size_t length, bool member)
{
    return trf_hash_bytes(name, length) << 2 | (member ? 3 : 1);
}

bool trf_glsl_collect_types(const trf_allocator *allocator, const char *source, trf_map *types)
{
    bool in_struct = false;
    bool in_uniform = false;
    bool in_brackets = false;
    uint64_t type = 0;
    for (token word = next_token((token){source ? source : "", 0}); word.length;
         word = next_token(word)) {
        in_struct = (in_struct || is(word, "struct")) && !is(word, "}");
        in_uniform = (in_uniform || is(word, "uniform")) && !is(word, ";");
        in_brackets = (in_brackets || is(word, "[")) && !is(word, "]");
        if ((!in_struct && !in_uniform) || is(word, ";")) {
            type = 0;
        } else if (!type) {
            type = type_number(word);
        } else if (is_in_word(*word.text) && !in_brackets &&
                   !trf_map_set(allocator, types, key_of(word.text, word.length, in_struct),
                                type)) {
            return false;
        }
    }
    return true;
}

bool trf_glsl_find_type(const trf_map *types, const char *name, trf_uniform_type *out_type)
{
    const char *dot = strrchr(name, '.');
    const char *last = dot ? dot + 1 : name;
    uint64_t type = trf_map_get(types, key_of(last, strlen(last), dot != NULL));
    *out_type = type ? (trf_uniform_type)(type - 1) : TRF_UNIFORM_FLOAT;
    return type != 0;
}
