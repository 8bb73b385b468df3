#include "paths.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

status check_output_file(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) == 0) {
        return S_ISDIR(facts.st_mode) ? fail("%s: is a folder, not a file", path) : STATUS_DONE;
    }
    const char *slash = strrchr(path, '/');
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash - path + 1) : 0, path);
    if (errno != ENOENT || access(folder, W_OK)) {
        return errno == ENOENT ? fail("%s: its folder does not exist", path)
                               : fail("%s: cannot write: %s", path, strerror(errno));
    }
    return STATUS_DONE;
}
