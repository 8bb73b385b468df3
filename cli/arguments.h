/* Reading a command's arguments by a table, which its --help is printed from too. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "report.h"
#include "values.h"

typedef struct flag {
    const char *name;
    const char *placeholder; /* for its value in the help; NULL if it takes none */
    const value_kind *kind;
    void *out;
    const char *help;
    char letter; /* its short form, or 0 */
} flag;

typedef struct syntax {
    const char *usage; /* what follows the command's name */
    const char *about;
    int least_operands;
    int most_operands;
    const flag *flags; /* up to one without a name */
} syntax;

typedef struct operands {
    char **items;
    int count;
} operands;

/*
 * Fills in what the flags point to; `argv` starts with the command's name, and is reordered. After
 * --help this ends the program.
 */
status read_arguments(int argc, char **argv, const syntax *form, operands *out);

#endif
