#include "support/check.h"

#include <math.h>
#include <string.h>

void check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

void check_floats_near(const float *actual, const float *expected, size_t count, double tolerance,
                       const char *file, int line)
{
    for (size_t i = 0; i < count; i++) {
        if (!(fabs((double)actual[i] - expected[i]) <= tolerance)) {
            print_error("[%zu]: %.9g is not within %g of %.9g\n", i, actual[i], tolerance,
                        expected[i]);
            _fail(file, line);
        }
    }
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
        _fail(file, line);
    }
}

/* The high half of a 64-bit linear congruential generator, with Knuth's constants. */
static uint32_t next_bits(rng *random)
{
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random->state >> 32);
}

uint32_t rng_below(rng *random, uint32_t bound)
{
    return (uint32_t)(((uint64_t)next_bits(random) * bound) >> 32);
}

float rng_between(rng *random, float low, float high)
{
    return low + (high - low) * ((float)(next_bits(random) >> 8) / 16777216.0F);
}
