#include "control/clip_names.h"

#include <string.h>

/* Those of ctype.h would follow the locale. */
static bool is_upper(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

static bool is_lower(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

static bool starts_word(char before, char letter)
{
    return is_lower(before) ? is_upper(letter) : !is_upper(before);
}

static bool begins_with(const char *text, const char *stem)
{
    while (*stem && *text + (is_upper(*text) ? 'a' - 'A' : 0) == *stem) {
        text++;
        stem++;
    }
    return !*stem;
}

static bool has_word(const char *name, const char *stem)
{
    for (const char *at = name; *at; at++) {
        if ((at == name || starts_word(at[-1], *at)) && begins_with(at, stem)) {
            return true;
        }
    }
    return false;
}

trf_clip trf_guess_clip(const trf_context *ctx, trf_node model, const char *stem)
{
    trf_clip best = {0};
    size_t shortest = SIZE_MAX;
    for (trf_node node = model; node.id; node = trf_node_get_next(ctx, model, node)) {
        for (uint32_t i = 0; i < trf_node_get_clip_count(ctx, node); i++) {
            trf_clip clip = trf_node_get_clip(ctx, node, i);
            const char *name = trf_clip_get_name(ctx, clip);
            if (strlen(name) < shortest && has_word(name, stem)) {
                best = clip;
                shortest = strlen(name);
            }
        }
    }
    return best;
}
