#include "paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

const char *last_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *extension_of(const char *path)
{
    const char *name = last_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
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
    const char *extension = extension_of(path);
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

status make_folders(const char *path)
{
    path_text folder;
    snprintf(folder.text, sizeof folder.text, "%s", path);
    for (char *slash = strchr(folder.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!is_folder(folder.text) && mkdir(folder.text, 0777) != 0 && errno != EEXIST) {
            return fail("%s: cannot make the folder: %s", folder.text, strerror(errno));
        }
        *slash = '/';
    }
    return STATUS_DONE;
}
