#include "arguments.h"

#include <assert.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FLAGS 64

/* What getopt_long returns for an operand, and for the first flag if that has no letter. */
#define OPERAND    1
#define FIRST_CODE 256

typedef struct getopt_tables {
    struct option names[MAX_FLAGS + 2];
    char letters[2 * MAX_FLAGS + 4];
} getopt_tables;

static int code_of(const syntax *form, const flag *which)
{
    return which->letter ? which->letter : FIRST_CODE + (int)(which - form->flags);
}

static const flag *find_flag(const syntax *form, int code)
{
    for (const flag *each = form->flags; each->name; each++) {
        if (code_of(form, each) == code) {
            return each;
        }
    }
    return NULL;
}

static void build_tables(const syntax *form, getopt_tables *out)
{
    // "-" keeps operands in their place whatever the environment says; ":" leaves errors to us.
    *out = (getopt_tables){.names = {{"help", no_argument, NULL, 'h'}}, .letters = "-:h"};
    struct option *name = out->names + 1;
    char *letter = out->letters + strlen(out->letters);
    for (const flag *each = form->flags; each->name; each++) {
        assert(each - form->flags < MAX_FLAGS);
        int argument = each->placeholder ? required_argument : no_argument;
        *name++ = (struct option){each->name, argument, NULL, code_of(form, each)};
        if (each->letter) {
            *letter++ = each->letter;
        }
        if (each->letter && each->placeholder) {
            *letter++ = ':';
        }
    }
}

static void print_help(const char *command, const syntax *form)
{
    printf("Usage: trefoil %s %s\n\n%s\n\nOptions:\n", command, form->usage, form->about);
    for (const flag *each = form->flags; each->name; each++) {
        int width = each->letter ? printf("  -%c, ", each->letter) : printf("  ");
        width += printf("--%s %s", each->name, each->placeholder ? each->placeholder : "");
        printf("%*s%s\n", 24 - width, "", each->help);
    }
    puts("  -h, --help            Show this help.");
}

static status refuse_flag(const char *command, const syntax *form, const char *argument)
{
    const flag *known = find_flag(form, optopt);
    if (known) {
        return fail_usage("--%s takes %s", known->name, known->kind->expected);
    }
    return fail_usage("unknown option \"%s\"; see \"trefoil %s --help\"", argument, command);
}

static status count_operands(const char *command, const syntax *form, const operands *found)
{
    if (found->count < form->least_operands) {
        return fail_usage("an argument is missing; usage: trefoil %s %s", command, form->usage);
    }
    if (found->count > form->most_operands) {
        return fail_usage("unexpected argument \"%s\"; usage: trefoil %s %s",
                          found->items[form->most_operands], command, form->usage);
    }
    return STATUS_DONE;
}

status read_arguments(int argc, char **argv, const syntax *form, operands *out)
{
    getopt_tables tables;
    build_tables(form, &tables);
    *out = (operands){.items = argv + 1};
    for (;;) {
        const char *argument = argv[optind];
        int code = getopt_long(argc, argv, tables.letters, tables.names, NULL);
        const flag *given = find_flag(form, code);
        if (code == -1) {
            break;
        }
        if (code == OPERAND) {
            out->items[out->count++] = optarg;
        } else if (code == 'h') {
            print_help(argv[0], form);
            exit(flush_results());
        } else if (!given) {
            return refuse_flag(argv[0], form, argument);
        } else if (!given->kind->read(optarg, given->out)) {
            return fail_usage("invalid value \"%s\": --%s takes %s", optarg, given->name,
                              given->kind->expected);
        }
    }
    while (optind < argc) { // those after "--"
        out->items[out->count++] = argv[optind++];
    }
    return count_operands(argv[0], form, out);
}
