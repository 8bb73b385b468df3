/* Running the command in a folder_test(), on scenes written there. */
#ifndef TESTS_CLI_COMMAND_H
#define TESTS_CLI_COMMAND_H

#include "io/folder.h"

/* Its text is valid until the next run. */
typedef struct outcome {
    int status;
    const char *out;
    size_t out_size;
    const char *err;
} outcome;

/* Descriptors for stdout and stderr; 0 to capture it. */
typedef struct streams {
    int out;
    int err;
} streams;

#define run(...)          run_with((streams){0}, (const char *[]){"trefoil", __VA_ARGS__, NULL})
#define run_into(to, ...) run_with((to), (const char *[]){"trefoil", __VA_ARGS__, NULL})

/* Fails the test if a signal ends the command. */
outcome run_with(streams to, const char *const *arguments);

/* It succeeded, with nothing on stderr. */
#define assert_done(result) check_outcome((result), 0, NULL, __FILE__, __LINE__)

/* It ended with this status and one line on stderr, which holds `words`. */
#define assert_refused(result, status, words)                                                      \
    check_outcome((result), (status), (words), __FILE__, __LINE__)

void check_outcome(outcome result, int status, const char *words, const char *file, int line);

void write_text(const char *path, const char *text);

/*
 * A three.js scene. `fields` are the root's own, and may use the geometry "cube" (of side 2), the
 * materials "red" (unlit) and "matte", and the clips "slide" (x from 0 to 8 in 2 s) and "lift"
 * (y from 0 to 4 in 1 s), which move the node named "cube".
 */
void write_scene(const char *path, const char *fields);

#define RED_CUBE "{\"type\":\"Mesh\",\"name\":\"cube\",\"geometry\":\"cube\",\"material\":\"red\"}"

/* The red cube with both clips. */
void write_cube(const char *path);

#endif
