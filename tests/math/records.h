/* Checks for the records that tests/oracle/math-*.mjs print: each reads input, then compares. */
#ifndef TESTS_MATH_RECORDS_H
#define TESTS_MATH_RECORDS_H

#include <trefoil/math.h>

#include "support/oracle.h"

#define RECORD_TOLERANCE 5e-6

/* Compares a value of a type that is all floats with the record's next numbers. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define expect(fixture, type, value)                                                               \
    oracle_expect_floats((fixture), (type[1]){value}, sizeof(type) / (sizeof(float)),              \
                         RECORD_TOLERANCE)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct record_check {
    const char *name;
    void (*check)(oracle *fixture);
} record_check;

/* Each ends with a NULL name. */
extern const record_check algebra_checks[];
extern const record_check shape_checks[];

#endif
