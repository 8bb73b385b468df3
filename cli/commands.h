/* The commands. Each gets its arguments from its own name on. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "report.h"

status run_convert(int argc, char **argv);
status run_info(int argc, char **argv);
status run_raycast(int argc, char **argv);
status run_render(int argc, char **argv);
status run_view(int argc, char **argv);
status run_walk(int argc, char **argv);

#endif
