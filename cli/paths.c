#include "paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *last_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The length of a name without its extension. */
static int stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

bool is_folder(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

status check_output_file(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) == 0) {
        return S_ISDIR(facts.st_mode) ? fail("%s: is a folder, not a file", path) : STATUS_DONE;
    }
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(last_name(path) - path), path);
    if (errno != ENOENT || access(folder, W_OK)) {
        return errno == ENOENT ? fail("%s: its folder does not exist", path)
                               : fail("%s: cannot write: %s", path, strerror(errno));
    }
    return STATUS_DONE;
}

status check_picture_file(const char *path)
{
    const char *name = last_name(path);
    const char *extension = name + stem_length(name);
    if (*extension && strcasecmp(extension, ".png") != 0 && strcasecmp(extension, ".jpg") != 0 &&
        strcasecmp(extension, ".jpeg") != 0) {
        return fail(
            "%s: pictures are written as .png or .jpg, not %s; for a video, pipe -o - to ffmpeg",
            path, extension);
    }
    return check_output_file(path);
}

/* The length of the placeholder that `text` starts with, or 0. */
static size_t placeholder_length(const char *text)
{
    size_t digits = *text == '%' ? strspn(text + 1, "0123456789") : 0;
    return *text == '%' && digits <= 2 && text[1 + digits] == 'd' ? digits + 2 : 0;
}

bool is_frame_pattern(const char *path)
{
    while (*path && !placeholder_length(path)) {
        path++;
    }
    return *path;
}

status name_frame(const char *pattern, uint32_t frame, path_text *out)
{
    size_t length = 0;
    for (const char *next = pattern; *next && length < sizeof out->text;) {
        size_t taken = placeholder_length(next);
        size_t room = sizeof out->text - length;
        length += taken ? snprintf(out->text + length, room, "%0*u",
                                   (int)strtol(next + 1, NULL, 10), frame)
                        : snprintf(out->text + length, room, "%c", *next);
        next += taken ? taken : 1;
    }
    return length < sizeof out->text ? STATUS_DONE : fail("%s: the path is too long", pattern);
}

status name_picture(const char *folder, const char *scene, path_text *out)
{
    const char *name = last_name(scene);
    int length = snprintf(out->text, sizeof out->text, "%s%s%.*s.png", folder,
                          *last_name(folder) ? "/" : "", stem_length(name), name);
    return (size_t)length < sizeof out->text ? STATUS_DONE
                                             : fail("%s: the path is too long", scene);
}

static int compare_stems(const void *first, const void *second)
{
    const char *a = last_name(*(char *const *)first);
    const char *b = last_name(*(char *const *)second);
    int longer = stem_length(a) - stem_length(b);
    return longer ? longer : strncmp(a, b, (size_t)stem_length(a));
}

static status refuse_twins(const char *folder, const char *scene, const char *twin)
{
    path_text picture;
    TRY(name_picture(folder, scene, &picture));
    return fail_usage("%s and %s would both be drawn to %s", scene, twin, picture.text);
}

status check_distinct_names(const char *folder, char *const *scenes, size_t count)
{
    char **sorted = calloc(count, sizeof *sorted);
    if (!sorted) {
        return fail("out of memory");
    }
    memcpy(sorted, scenes, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_stems);
    status result = STATUS_DONE;
    for (size_t i = 1; i < count && result == STATUS_DONE; i++) {
        if (compare_stems(&sorted[i - 1], &sorted[i]) == 0) {
            result = refuse_twins(folder, sorted[i - 1], sorted[i]);
        }
    }
    free(sorted);
    return result;
}
