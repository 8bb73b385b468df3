/* The names of output files. */
#ifndef CLI_PATHS_H
#define CLI_PATHS_H

#include "report.h"

#include <limits.h>

typedef struct path_text {
    char text[PATH_MAX];
} path_text;

/* What follows the last slash. */
const char *last_name(const char *path);

/* The end of that from its last dot on, or "" at the end of the path. */
const char *extension_of(const char *path);

bool is_folder(const char *path);

/* Fails now if a file could not be created at `path`, so that no work is spent on it. */
status check_output_file(const char *path);

/* The same for a picture, whose name must suit a PNG too. */
status check_picture_file(const char *path);

/* Whether the path holds %d or, for four digits at least, %04d. Any other % is just itself. */
bool is_frame_pattern(const char *path);

/* The pattern with each of those filled in. */
status name_frame(const char *pattern, uint32_t frame, path_text *out);

/* Makes those of the folders above a file that are not there yet. */
status make_folders(const char *path);

#endif
