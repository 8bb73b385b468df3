/* saved/ holds what the first release wrote. Every later one must play it the same: never edit it.
 */
#include "cli/command.h"

#include <stdlib.h>
#include <string.h>

#define SAVED TEST_SAVED_DIR "/"

/* Of the time, the position and the velocity. */
static const double tolerances[] = {1e-9, 0.01, 0.01, 0.01, 0.05, 0.05, 0.05};

/* Later releases may add columns at the end. */
static void assert_starts_with(const char *row, const char *columns)
{
    size_t length = strlen(columns);
    if (strncmp(row, columns, length) != 0 || (row[length] && row[length] != ',')) {
        fail_msg("\"%s\" is no longer \"%s\"", row, columns);
    }
}

static void assert_same_row(char *row, char *saved)
{
    for (size_t i = 0; i < sizeof tolerances / sizeof *tolerances; i++) {
        double value = strtod(row, &row), expected = strtod(saved, &saved);
        assert_near(value, expected, tolerances[i]);
        assert_true(*row++ == ',' && *saved++ == ',');
    }
    assert_starts_with(row, saved);
}

static void a_saved_replay_plays_to_its_saved_trace(void **state)
{
    (void)state;
    assert_done(run("walk", SAVED "yard.obj", "--spawn=0,0,0", "--replay=" SAVED "replay.csv",
                    "--trace=trace.csv"));
    char *trace = folder_read("trace.csv", NULL), *saved = folder_read(SAVED "trace.csv", NULL);
    char *rest, *saved_rest;
    assert_starts_with(strtok_r(trace, "\n", &rest), strtok_r(saved, "\r\n", &saved_rest));
    size_t rows = 0;
    for (char *saved_row; (saved_row = strtok_r(NULL, "\r\n", &saved_rest)); rows++) {
        char *row = strtok_r(NULL, "\n", &rest);
        assert_non_null(row);
        assert_same_row(row, saved_row);
    }
    assert_null(strtok_r(NULL, "\n", &rest));
    assert_int_equal(rows, 71);
    free(trace);
    free(saved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(a_saved_replay_plays_to_its_saved_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
