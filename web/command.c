/* The commands that open a window, for a page to choose from by its first argument. */
#include "commands.h"

#include <string.h>

int main(int argc, char **argv)
{
    if (argc > 1 && !strcmp(argv[1], "view")) {
        return run_view(argc - 1, argv + 1);
    }
    if (argc > 1 && !strcmp(argv[1], "walk")) {
        return run_walk(argc - 1, argv + 1);
    }
    return fail_usage("a page has the commands view and walk");
}
