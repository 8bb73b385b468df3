#include "io/output/number.h"

#include <math.h>
#include <string.h>

/* digits * 10^exponent */
typedef struct decimal {
    uint32_t digits;
    int exponent;
} decimal;

static int count_digits(uint64_t value)
{
    int count = 1;
    for (; value >= 10000; value /= 10000) {
        count += 4;
    }
    return count + (value >= 10) + (value >= 100) + (value >= 1000);
}

/* Exactly `count` digits, with zeros in front where the value has fewer. */
static char *print_digits(char *text, uint64_t value, int count)
{
    for (int i = count - 1; i >= 0; i--, value /= 10) {
        text[i] = (char)('0' + value % 10);
    }
    return text + count;
}

char *trf_print_unsigned(char *text, uint64_t value)
{
    return print_digits(text, value, count_digits(value));
}

/* For exponents from -32 to 55, within two units of the last place. */
static double power_of_ten(int exponent)
{
    static const double ones[] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
    static const double eights[] = {1e-32, 1e-24, 1e-16, 1e-8, 1e0, 1e8,
                                    1e16,  1e24,  1e32,  1e40, 1e48};
    return eights[(exponent + 32) / 8] * ones[(exponent + 32) % 8];
}

static double float_of_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return isinf(value) ? 0x1p128 : value;
}

/* floor(log10(value)), or one less. 1233 / 4096 is log10(2) closely enough for a float's range. */
static int estimate_magnitude(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    int binary_exponent = (int)(bits >> 52) - 1023;
    return (binary_exponent + 4096) * 1233 / 4096 - 1233;
}

/*
 * Everything between the midpoints to a float's neighbours reads back as that float. Scaled to
 * nine digits, that interval holds several integers; digits are dropped while one of them remains.
 *
 * A double has 29 bits to spare, so no wide arithmetic is needed: the interval is narrowed by far
 * more than scaling can be off. That costs a digit for the few floats whose shortest form lies on
 * the very edge, where readers that go through a double would disagree anyway.
 */
static decimal shorten(uint32_t bits)
{
    const double margin = 1e-5;
    double value = float_of_bits(bits);
    int exponent = estimate_magnitude(value) - 8;
    double scale = power_of_ten(-exponent);
    uint32_t below = (uint32_t)((value + float_of_bits(bits - 1)) / 2 * scale + margin);
    uint32_t last = (uint32_t)((value + float_of_bits(bits + 1)) / 2 * scale - margin);
    uint32_t unit = 1;
    for (; last / 10000 > below / 10000; last /= 10000, below /= 10000, exponent += 4) {
        unit *= 10000;
    }
    for (; last / 10 > below / 10; last /= 10, below /= 10, exponent++) {
        unit *= 10;
    }
    uint32_t nearest = (uint32_t)(value * scale / unit + 0.5);
    return (decimal){nearest <= below ? below + 1 : nearest > last ? last : nearest, exponent};
}

/* `count` digits, with a point after the first `whole` of them if any follow. */
static char *print_with_point(char *text, uint32_t digits, int count, int whole)
{
    if (whole == count) {
        return print_digits(text, digits, count);
    }
    for (int i = count; i > whole; i--, digits /= 10) {
        text[i] = (char)('0' + digits % 10);
    }
    *print_digits(text, digits, whole) = '.';
    return text + count + 1;
}

char *trf_print_float(char *text, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    *text = '-';
    text += bits >> 31;
    if (value == 0) {
        return print_digits(text, 0, 1);
    }
    decimal number = shorten(bits & INT32_MAX);
    int count = count_digits(number.digits);
    int whole = count + number.exponent;
    if (whole < -5 || whole > 10) {
        text = print_with_point(text, number.digits, count, 1);
        *text++ = 'e';
        *text++ = whole > 0 ? '+' : '-';
        return trf_print_unsigned(text, (uint64_t)(whole > 0 ? whole - 1 : 1 - whole));
    }
    if (whole <= 0) {
        return print_with_point(text, number.digits, 1 - number.exponent, 1);
    }
    if (whole < count) {
        return print_with_point(text, number.digits, count, whole);
    }
    return print_digits(print_digits(text, number.digits, count), 0, number.exponent);
}
