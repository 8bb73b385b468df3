#include "commands.h"

#include <trefoil/io/decoders.h>

#include <signal.h>
#include <stdio.h>
#include <string.h>

static const struct command {
    const char *name;
    status (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"render", run_render, "Draw pictures of scenes, with no display."},
    {"view", run_view, "Look at a scene in a window."},
    {"info", run_info, "Show what a scene holds."},
    {"convert", run_convert, "Write a scene in another format."},
    {"raycast", run_raycast, "Cast rays from a CSV file at a scene."},
    {"walk", run_walk, "Walk a character through a level."},
};

static void print_usage(FILE *stream)
{
    fputs("Usage: trefoil COMMAND [ARGUMENTS]\n\nCommands:\n", stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(stream, "  %-10s%s\n", commands[i].name, commands[i].summary);
    }
    fputs("\n\"trefoil COMMAND --help\" lists a command's options; \"trefoil --version\" prints "
          "the version.\n",
          stream);
}

static status dispatch(int argc, char **argv)
{
    const char *name = argv[0];
    if (!strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help")) {
        print_usage(stdout);
        return STATUS_DONE;
    }
    if (!strcmp(name, "--version")) {
        printf("trefoil %s\n", trf_version());
        for (uint32_t i = 0; trf_get_optional_library(i); i++) {
            printf("with %s\n", trf_get_optional_library(i));
        }
        return STATUS_DONE;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (!strcmp(name, commands[i].name)) {
            return commands[i].run(argc, argv);
        }
    }
    return fail_usage("unknown command \"%s\"; see \"trefoil --help\"", name);
}

int main(int argc, char **argv)
{
    // A closed pipe or a limit on file size then fails the write, which is reported.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    // Lines stay whole when several commands share a log.
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);

    if (argc < 2) {
        print_usage(stderr);
        return STATUS_USAGE;
    }
    TRY(dispatch(argc - 1, argv + 1));
    return flush_results();
}
