/*
 * Decimal digits eight at a time, in one 64-bit word. How many a number has is then arithmetic, and
 * not a branch that is mispredicted for every other number.
 */
#ifndef TRF_SRC_IO_TEXT_DIGITS_H
#define TRF_SRC_IO_TEXT_DIGITS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define TRF_EACH_BYTE (UINT64_MAX / 255)

/* Eight bytes, which must all be readable, with each digit as its value. */
static inline uint64_t trf_digits_load(const char *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return word ^ '0' * TRF_EACH_BYTE;
}

/* The top bit of the first byte that is no digit, and of none before it. */
static inline uint64_t trf_digits_end(uint64_t word)
{
    return (word | (word + (0x80 - 10) * TRF_EACH_BYTE)) & 0x80 * TRF_EACH_BYTE;
}

static inline uint32_t trf_digits_count(uint64_t word)
{
    return ((uint32_t)__builtin_ctzll(trf_digits_end(word) >> 7 | UINT64_C(1) << 63) + 1) / 8;
}

/* Shifted so that zeros lead; then neighbours join, into pairs, fours and all eight. */
static inline uint32_t trf_digits_value(uint64_t word, uint32_t count)
{
    word = word << (32 - 4 * count) << (32 - 4 * count);
    word = (word * (10 << 8 | 1) >> 8) & UINT64_C(0x00ff00ff00ff00ff);
    word = (word * (100 << 16 | 1) >> 16) & UINT64_C(0x0000ffff0000ffff);
    return (uint32_t)(word * (UINT64_C(10000) << 32 | 1) >> 32);
}

/*
 * Takes up to seven digits, and gives their end. `usual` is how many the last such number had:
 * while that guess holds, the processor can start on the next number before it has counted this
 * one.
 */
static inline const char *trf_take_index(const char *at, uint32_t *usual, uint32_t *out_value)
{
    uint64_t word = trf_digits_load(at);
    if (__builtin_expect(trf_digits_end(word) << (56 - 8 * *usual) != UINT64_C(1) << 63, 0)) {
        uint32_t count = trf_digits_count(word);
        *usual = count < 7 ? count : 7;
    }
    *out_value = trf_digits_value(word, *usual);
    return at + *usual;
}

/* How many bytes trf_take_plain_float() may read. */
#define TRF_PLAIN_FLOAT_REACH 32

/*
 * A number such as "-12.3456", of up to 15 digits and correctly rounded. Returns the end of the
 * digits, whatever follows them; or NULL, to leave the number to trf_decimal_to_float().
 */
static inline const char *trf_take_plain_float(const char *at, float *out)
{
    static const double tens[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    static const double signs[] = {1, -1};
    bool is_negative = *at == '-';
    at += is_negative;
    uint32_t whole = (uint32_t)(*at - '0');
    uint32_t whole_count = 1;
    if (whole > 9 || at[1] != '.') {
        whole_count = trf_digits_count(trf_digits_load(at));
        whole = trf_digits_value(trf_digits_load(at), whole_count);
    }
    at += whole_count;
    uint32_t upper = 0, upper_count = 0, lower = 0, lower_count = 0;
    if (*at == '.') {
        uint64_t first = trf_digits_load(at + 1), second = trf_digits_load(at + 9);
        upper_count = trf_digits_count(first);
        lower_count = upper_count / 8 * trf_digits_count(second);
        upper = trf_digits_value(first, upper_count);
        lower = trf_digits_value(second, lower_count);
        at += 1 + upper_count + lower_count;
    }
    if (whole_count == 0 || whole_count + upper_count + lower_count > 15) {
        return NULL;
    }
    // Both sides of the division are exact, so it rounds once. Rounding that to a float gives what
    // rounding the number would, unless it has landed just between two floats.
    double digits = (whole * tens[upper_count] + upper) * tens[lower_count] + lower;
    double value = digits / tens[upper_count + lower_count] * signs[is_negative];
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    *out = (float)value;
    return (bits & 0x1fffffff) == 0x10000000 ? NULL : at;
}

#endif
