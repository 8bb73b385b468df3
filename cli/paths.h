/* The names of output files. */
#ifndef CLI_PATHS_H
#define CLI_PATHS_H

#include "report.h"

/* Fails now if a file could not be created at `path`, so that no work is spent on it. */
status check_output_file(const char *path);

#endif
