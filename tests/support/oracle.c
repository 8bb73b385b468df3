#include "support/oracle.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/check.h"

static void fail_here(const oracle *fixture, const char *cause)
{
    print_error("%s: %s\n", fixture->name, cause);
    _fail(fixture->path, fixture->line);
}

oracle oracle_open(const char *topic)
{
    oracle fixture = {.line = 1};
    snprintf(fixture.path, sizeof fixture.path, "%s/%s.txt", TEST_ORACLE_DIR, topic);
    FILE *file = fopen(fixture.path, "r");
    if (file) {
        // A text file has no NUL, so this reads all of it.
        size_t capacity = 0;
        if (getdelim(&fixture.text, &capacity, '\0', file) > 0) {
            fixture.cursor = fixture.text;
        }
        fclose(file);
    }
    if (!fixture.cursor) {
        fail_here(&fixture, "the fixture is missing or empty");
    }
    return fixture;
}

void oracle_close(oracle *fixture)
{
    free(fixture->text);
    fixture->text = NULL;
    if (fixture->records == 0) {
        fail_here(fixture, "no record was read");
    }
}

static void skip_line(oracle *fixture)
{
    fixture->cursor += strcspn(fixture->cursor, "\n");
    if (*fixture->cursor) {
        fixture->cursor++;
        fixture->line++;
    }
}

static bool advance(oracle *fixture)
{
    if (fixture->cursor != fixture->text) {
        skip_line(fixture);
    }
    while (*fixture->cursor && strchr("#\r\n", *fixture->cursor)) {
        skip_line(fixture);
    }
    int length = (int)strcspn(fixture->cursor, " \r\n");
    snprintf(fixture->name, sizeof fixture->name, "%.*s", length, fixture->cursor);
    fixture->cursor += length;
    return length > 0;
}

const char *oracle_next(oracle *fixture)
{
    if (!advance(fixture)) {
        return NULL;
    }
    fixture->records++;
    return fixture->name;
}

bool oracle_find(oracle *fixture, const char *name)
{
    while (advance(fixture)) {
        if (oracle_is(fixture, name)) {
            fixture->records++;
            return true;
        }
    }
    return false;
}

bool oracle_is(const oracle *fixture, const char *name)
{
    return strcmp(fixture->name, name) == 0;
}

bool oracle_has_more(oracle *fixture)
{
    fixture->cursor += strspn(fixture->cursor, " \r");
    return *fixture->cursor && *fixture->cursor != '\n';
}

double oracle_double(oracle *fixture)
{
    if (!oracle_has_more(fixture)) {
        fail_here(fixture, "the record has too few numbers");
    }
    char *end;
    double value = strtod(fixture->cursor, &end);
    if (end == fixture->cursor) {
        fail_here(fixture, "expected a number");
    }
    fixture->cursor = end;
    return value;
}

float oracle_float(oracle *fixture)
{
    return (float)oracle_double(fixture);
}

int oracle_int(oracle *fixture)
{
    return (int)oracle_double(fixture);
}

void *oracle_floats(oracle *fixture, void *out, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        float value = oracle_float(fixture);
        memcpy((char *)out + i * sizeof value, &value, sizeof value);
    }
    return out;
}

void oracle_expect(oracle *fixture, double actual, double tolerance)
{
    double expected = oracle_double(fixture);
    bool close =
        isfinite(expected) && fabs(actual - expected) <= tolerance * fmax(1, fabs(expected));
    if (!close && actual != expected) {
        char cause[96];
        snprintf(cause, sizeof cause, "got %.9g, expected %.9g", actual, expected);
        fail_here(fixture, cause);
    }
}

void oracle_expect_floats(oracle *fixture, const void *actual, size_t count, double tolerance)
{
    for (size_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, (const char *)actual + i * sizeof value, sizeof value);
        oracle_expect(fixture, value, tolerance);
    }
}
