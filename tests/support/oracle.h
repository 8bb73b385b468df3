/*
 * Reads the fixtures that the scripts in tests/oracle print. Each line is a record: a word, then
 * numbers. Lines that start with # are comments. Any fault fails the test at the fixture's line.
 *
 *     oracle fixture = oracle_open("math-three");
 *     while (oracle_find(&fixture, "normalize")) {
 *         trf_vec3 unit = trf_vec3_normalize(oracle_read(&fixture, trf_vec3));
 *         oracle_expect_value(&fixture, unit, 1e-6);
 *     }
 *     oracle_close(&fixture);
 */
#ifndef TESTS_SUPPORT_ORACLE_H
#define TESTS_SUPPORT_ORACLE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct oracle {
    char path[512];
    char name[64]; /* The current record's word. */
    char *text;
    const char *cursor;
    int line;
    int records; /* How many have been handed out. */
} oracle;

/* Opens tests/oracle/data/<topic>.txt. */
oracle oracle_open(const char *topic);

/* Fails if no record was read, so that a misspelt name cannot pass. */
void oracle_close(oracle *fixture);

/* Moves to the next record, past any numbers left unread. Returns its word, or NULL at the end. */
const char *oracle_next(oracle *fixture);

/* Moves to the next record with this word. Returns false at the end. */
bool oracle_find(oracle *fixture, const char *name);

/* Whether the current record has this word. */
bool oracle_is(const oracle *fixture, const char *name);

/* Whether the current record has numbers left. */
bool oracle_has_more(oracle *fixture);

/* These read the record's next numbers. oracle_floats() returns out. */
double oracle_double(oracle *fixture);
float oracle_float(oracle *fixture);
int oracle_int(oracle *fixture);
void *oracle_floats(oracle *fixture, void *out, size_t count);

/* Reads a struct that is all floats. Use it once a statement: C leaves the order of arguments open.
 */
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define oracle_read(fixture, type)                                                                 \
    (*(type *)oracle_floats((fixture), (type[1]){0}, sizeof(type) / sizeof(float)))
// NOLINTEND(bugprone-macro-parentheses)

/* Compares with the record's next numbers. Above 1, the tolerance grows with the expected value. */
void oracle_expect(oracle *fixture, double actual, double tolerance);
void oracle_expect_floats(oracle *fixture, const void *actual, size_t count, double tolerance);

/* The same for a variable that is a struct or an array of floats. */
#define oracle_expect_value(fixture, variable, tolerance)                                          \
    oracle_expect_floats((fixture), &(variable), sizeof(variable) / (sizeof(float)), (tolerance))

#endif
