#include "image/halve.h"

#include <trefoil/math.h>

#include <math.h>
#include <string.h>

#define WHOLE 256 /* a weight of 1 */

void trf_srgb_tables_init(trf_srgb_tables *tables)
{
    int level = 0;
    for (int byte = 0; byte < 256; byte++) {
        float top = TRF_LINEAR_LEVELS - 1;
        tables->to_linear[byte] = (uint16_t)lroundf(trf_srgb_to_linear((float)byte / 255) * top);
        float last = trf_min(trf_srgb_to_linear(((float)byte + 0.5F) / 255), 1) * top;
        while ((float)level <= last) {
            tables->to_srgb[level++] = (uint8_t)byte;
        }
    }
}

/* The two texels around the middle of a halved one, and the weight of the second. */
typedef struct taps {
    uint32_t first;
    uint32_t second;
    uint32_t weight;
} taps;

static taps taps_at(uint32_t index, uint32_t size)
{
    uint64_t middle = (2 * (uint64_t)index + 1) * size * (WHOLE / 2) / trf_halved(size) - WHOLE / 2;
    uint32_t first = (uint32_t)(middle / WHOLE);
    return (taps){first, first + 1 < size ? first + 1 : first, (uint32_t)(middle % WHOLE)};
}

static inline void blend(const uint8_t *upper, const uint8_t *lower, taps across, uint32_t down,
                         const trf_srgb_tables *srgb, uint8_t *out)
{
    const uint8_t *texels[4] = {upper + 4 * across.first, upper + 4 * across.second,
                                lower + 4 * across.first, lower + 4 * across.second};
    const uint32_t weights[4] = {(WHOLE - across.weight) * (WHOLE - down),
                                 across.weight * (WHOLE - down), (WHOLE - across.weight) * down,
                                 across.weight * down};
    for (int channel = 0; channel < 4; channel++) {
        bool encoded = srgb && channel < 3;
        uint32_t sum = WHOLE * WHOLE / 2;
        for (int i = 0; i < 4; i++) {
            sum +=
                weights[i] * (encoded ? srgb->to_linear[texels[i][channel]] : texels[i][channel]);
        }
        sum /= WHOLE * WHOLE;
        out[channel] = encoded ? srgb->to_srgb[sum] : (uint8_t)sum;
    }
}

/* The plain mean of two by two texels, their channels spread over the 16-bit lanes of a word. */
static inline uint32_t mean_of_four(const uint8_t *upper, const uint8_t *lower)
{
    const uint64_t lanes = 0x00ff00ff00ff00ffU;
    uint64_t pairs[2];
    memcpy(&pairs[0], upper, sizeof *pairs);
    memcpy(&pairs[1], lower, sizeof *pairs);
    uint64_t even = (pairs[0] & lanes) + (pairs[1] & lanes);
    uint64_t odd = (pairs[0] >> 8 & lanes) + (pairs[1] >> 8 & lanes);
    uint32_t even_sum = (uint32_t)even + (uint32_t)(even >> 32) + 0x00020002;
    uint32_t odd_sum = (uint32_t)odd + (uint32_t)(odd >> 32) + 0x00020002;
    return (even_sum >> 2 & 0x00ff00ff) | (odd_sum << 6 & 0xff00ff00);
}

static inline uint8_t mean_light(const trf_srgb_tables *srgb, const uint8_t *upper,
                                 const uint8_t *lower)
{
    const uint16_t *linear = srgb->to_linear;
    return srgb
        ->to_srgb[(linear[upper[0]] + linear[upper[4]] + linear[lower[0]] + linear[lower[4]] + 2) /
                  4];
}

/* For the usual case, in which every halved texel covers exactly four. */
static void halve_even_row(const uint8_t *upper, const uint8_t *lower, uint32_t width,
                           const trf_srgb_tables *srgb, uint8_t *out)
{
    for (uint32_t x = 0; x < width; x++, upper += 8, lower += 8, out += 4) {
        uint32_t mean = mean_of_four(upper, lower);
        if (srgb) {
            const uint8_t color[3] = {mean_light(srgb, upper, lower),
                                      mean_light(srgb, upper + 1, lower + 1),
                                      mean_light(srgb, upper + 2, lower + 2)};
            memcpy(out, &mean, sizeof mean);
            out[0] = color[0];
            out[1] = color[1];
            out[2] = color[2];
        } else {
            memcpy(out, &mean, sizeof mean);
        }
    }
}

trf_pixels trf_pixels_halve(trf_pixels source, const trf_srgb_tables *srgb, uint8_t *out)
{
    trf_pixels half = {out, trf_halved(source.width), trf_halved(source.height)};
    size_t stride = (size_t)source.width * 4;
    for (uint32_t y = 0; y < half.height; y++, out += (size_t)half.width * 4) {
        taps down = taps_at(y, source.height);
        const uint8_t *upper = source.bytes + down.first * stride;
        const uint8_t *lower = source.bytes + down.second * stride;
        if (source.width % 2 == 0 && source.height % 2 == 0) {
            halve_even_row(upper, lower, half.width, srgb, out);
            continue;
        }
        for (uint32_t x = 0; x < half.width; x++) {
            blend(upper, lower, taps_at(x, source.width), down.weight, srgb, out + 4 * x);
        }
    }
    return half;
}

trf_pixels trf_pixels_halve_floats(trf_pixels source, uint8_t *out)
{
    trf_pixels half = {out, trf_halved(source.width), trf_halved(source.height)};
    size_t right = source.width > 1 ? 4 : 0;
    size_t below = source.height > 1 ? (size_t)source.width * 4 : 0;
    float *mean = (float *)out;
    for (size_t y = 0; y < half.height; y++) {
        const float *corner = (const float *)source.bytes + 2 * y * below;
        for (size_t x = 0; x < half.width; x++, corner += 2 * right) {
            for (size_t i = 0; i < 4; i++) {
                *mean++ = (corner[i] + corner[right + i] + corner[below + i] +
                           corner[below + right + i]) /
                          4;
            }
        }
    }
    return half;
}
