#include "io/three/track_path.h"

#include <string.h>

/* Takes "[index]" off the end of `text`. */
static const char *cut_index(char *text)
{
    char *open = strchr(text, '[');
    char *last = open ? open + strlen(open) - 1 : NULL;
    if (!open || *last != ']') {
        return "";
    }
    *open = *last = '\0';
    return open + 1;
}

/* The dot before the property. An index may hold dots and brackets, and a node's name dots. */
static char *find_property_dot(char *name)
{
    char *dot = NULL;
    bool in_index = false;
    for (char *at = name; *at; at++) {
        in_index = in_index || *at == '[';
        if (*at == '.' && (!in_index || at[-1] == ']')) {
            dot = at;
        }
    }
    return dot;
}

static bool is_part(const char *word)
{
    return strcmp(word, "material") == 0 || strcmp(word, "materials") == 0 ||
           strcmp(word, "bones") == 0 || strcmp(word, "map") == 0;
}

bool trf_track_path_parse(char *name, trf_track_path *out_path)
{
    char *dot = find_property_dot(name);
    if (!dot) {
        return false;
    }
    *dot = '\0';
    trf_track_path path = {.node = name, .part = "", .property = dot + 1};
    path.property_index = cut_index(dot + 1);
    path.part_index = cut_index(name);
    dot = strrchr(name, '.');
    if (dot && (*path.part_index || is_part(dot + 1))) {
        *dot = '\0';
        path.part = dot + 1;
    }
    // Folders before the node mean nothing to three.js either.
    for (const char *at = name; *at; at++) {
        path.node = *at == '/' || *at == ':' ? at + 1 : path.node;
    }
    *out_path = path;
    return *path.property != '\0';
}
