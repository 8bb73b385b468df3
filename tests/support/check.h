/* cmocka, with the assertions and the seeded random numbers that all tests share. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define assert_ok(result) assert_int_equal((result), 0)

/* Fails on NaN too, which cmocka's assert_float_equal lets through. */
#define assert_near(actual, expected, tolerance)                                                   \
    check_near((actual), (expected), (tolerance), __FILE__, __LINE__)

#define assert_floats_near(actual, expected, count, tolerance)                                     \
    check_floats_near((actual), (expected), (count), (tolerance), __FILE__, __LINE__)

/* For anything with members x, y and z. */
#define assert_xyz_near(actual, want_x, want_y, want_z, tolerance)                                 \
    assert_floats_near(((const float[]){(actual).x, (actual).y, (actual).z}),                      \
                       ((const float[]){(float)(want_x), (float)(want_y), (float)(want_z)}), 3,    \
                       (tolerance))

#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_floats_near(const float *actual, const float *expected, size_t count, double tolerance,
                       const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

/* Any seed will do: `rng random = {42};`. */
typedef struct rng {
    uint64_t state;
} rng;

uint32_t rng_below(rng *random, uint32_t bound);
float rng_between(rng *random, float low, float high);

#endif
