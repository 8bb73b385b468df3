#include "render/gl/user_text.h"

#include <stddef.h>
#include <string.h>

#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* A word or a single mark. At the end of the text it has no length. */
typedef struct token {
    const char *start;
    size_t length;
} token;

/* A backslash continues a line. */
static const char *end_of_line(const char *at)
{
    while (*at && *at != '\n') {
        at += *at == '\\' && at[1] ? 2 + (at[1] == '\r' && at[2]) : 1;
    }
    return at;
}

static token token_at(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n\v\f");
        if (strncmp(at, "//", 2) == 0) {
            at = end_of_line(at);
        } else if (strncmp(at, "/*", 2) == 0) {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            size_t length = strspn(at, WORD_CHARACTERS);
            return (token){at, length ? length : *at != '\0'};
        }
    }
}

static token after(token last)
{
    return token_at(last.start + last.length);
}

static bool is(token word, const char *name)
{
    return strncmp(word.start, name, word.length) == 0 && name[word.length] == '\0';
}

bool trf_glsl_mentions(const char *text, const char *name)
{
    token word = token_at(text);
    while (word.length && !is(word, name)) {
        word = after(word);
    }
    return word.length > 0;
}

bool trf_glsl_declares(const char *text, const char *name)
{
    ptrdiff_t depth = 0;
    bool follows_type = false;
    for (token word = token_at(text); word.length; word = after(word)) {
        char first = *word.start;
        if (depth == 0 && follows_type && is(word, name)) {
            return true;
        }
        if (first == '#') {
            word.length = (size_t)(end_of_line(word.start) - word.start);
        }
        depth += (first == '{' || first == '(') - (first == '}' || first == ')');
        follows_type = strchr(WORD_CHARACTERS ",]", first);
    }
    return false;
}

const char *trf_glsl_find_version(const char *text)
{
    for (token word = token_at(text); word.length; word = after(word)) {
        if (is(word, "#") && is(after(word), "version")) {
            return word.start;
        }
    }
    return NULL;
}
