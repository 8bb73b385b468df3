/*
 * GGX's lobe is exactly a mixture of Gaussians: that of deviation sigma counts by exp(-t) dt, where
 * t = 2 alpha^2 / sigma^2. So the narrow part of each level is a weighted sum of the maps of one
 * Gaussian pyramid, and only its wide, smooth rest is integrated, over the coarsest of them. That
 * takes a fraction of the time of sampling, and leaves no noise around a sun.
 */
#include "render/radiance/radiance.h"

#include <string.h>

/* Gaussians wider than this are integrated, into a map of this level. */
#define WIDE_BLUR  0.16F
#define WIDE_LEVEL 4

#define COARSEST (TRF_RADIANCE_LEVELS - 1)

/* The wide part is summed as this many Gaussians, each a fifth wider than the one before. */
#define WIDE_GAUSSIANS 32
#define WIDENING       1.2F

/* Enlarging a map, and sampling it, widens its blur by this much. */
#define ENLARGED_BLUR 1.6F

/* The wide part's table, by the chord between two directions, up to a right angle. */
#define KERNEL_STEPS 256

typedef struct filtering {
    trf_octahedron pyramid[TRF_RADIANCE_LEVELS];
    trf_vec4 *sums[2];
    uint32_t *strip;
} filtering;

static float share_narrower_than(float sigma, float alpha)
{
    return expf(-2 * alpha * alpha / (sigma * sigma));
}

/*
 * The wide part of the lobe for each unit of solid angle, times the cosine. Each Gaussian is less
 * the blur that its source has already. They lie in the plane of the half vector's slope.
 */
static float wide_kernel(float cosine, float alpha, float source_blur)
{
    float half_cosine_squared = (1 + cosine) / 2;
    float slope_squared = 1 / half_cosine_squared - 1;
    float sum = 0;
    float sigma = WIDE_BLUR;
    for (int i = 0; i < WIDE_GAUSSIANS; i++) {
        float share =
            share_narrower_than(sigma * WIDENING, alpha) - share_narrower_than(sigma, alpha);
        float sharpness = 2 / (sigma * sigma * WIDENING - source_blur * source_blur);
        sum += share * sharpness * expf(-sharpness * slope_squared);
        sigma *= WIDENING;
    }
    return cosine * sum / (4 * TRF_PI * half_cosine_squared * half_cosine_squared);
}

/* The w of each sum is its weight. */
static void add_wide_part(const trf_octahedron *source, const trf_octahedron *shape, float alpha,
                          trf_vec4 *sums)
{
    float kernel[KERNEL_STEPS + 1];
    for (int i = 0; i <= KERNEL_STEPS; i++) {
        float chord = ((float)i + 0.5F) / KERNEL_STEPS;
        kernel[i] =
            wide_kernel(trf_max(1 - chord * chord, 0), alpha, trf_octahedron_blur(source->size));
    }
    for (int i = 0; i < shape->size * shape->size; i++) {
        trf_vec4 way = shape->ways[i];
        trf_f4 sum = trf_f4_from_vec4(&sums[i]);
        for (int j = 0; j < source->size * source->size; j++) {
            trf_vec4 other = source->ways[j];
            float cosine = way.x * other.x + way.y * other.y + way.z * other.z;
            if (cosine > 0) {
                float weight = kernel[(int)(sqrtf(fabsf(1 - cosine)) * KERNEL_STEPS)] * other.w;
                sum =
                    trf_f4_mul_add(trf_f4_splat(weight), trf_f4_from_vec4(&source->light[j]), sum);
            }
        }
        trf_f4_store((float *)&sums[i], sum);
    }
}

/* The share of the lobe that one map of the pyramid stands for, in a level that starts at `finest`.
 */
static float share_of_map(const filtering *work, int map, int finest, float alpha)
{
    float blur = ENLARGED_BLUR * trf_octahedron_blur(work->pyramid[map].size);
    float widest = map == COARSEST ? WIDE_BLUR : blur * sqrtf(2);
    return share_narrower_than(widest, alpha) -
           (map == finest ? 0 : share_narrower_than(blur / sqrtf(2), alpha));
}

static const trf_vec4 *filter_level(const filtering *work, int level)
{
    float roughness = 1 - sqrtf(1 - (float)level / (TRF_RADIANCE_LEVELS - 1));
    float alpha = roughness * roughness;
    const trf_octahedron *coarsest = &work->pyramid[COARSEST];
    trf_vec4 *sums = NULL;
    for (int map = COARSEST; map >= level; map--) {
        const trf_vec4 *coarser = sums;
        float share = share_of_map(work, map, level, alpha);
        sums = work->sums[map % 2];
        for (int i = 0; !coarser && i < coarsest->size * coarsest->size; i++) {
            sums[i] = trf_vec4_scale(coarsest->light[i], share);
        }
        if (coarser) {
            trf_octahedron_enlarge(coarser, &work->pyramid[map], share, sums);
        }
        if (map == TRF_MAX(level, WIDE_LEVEL)) {
            add_wide_part(coarsest, &work->pyramid[map], alpha, sums);
        }
    }
    return sums;
}

/* Three mantissas of 9 bits under one exponent of 5, as EXT_texture_shared_exponent has them. */
static uint32_t pack_light(trf_vec4 sum)
{
    trf_vec3 light = trf_vec3_scale(trf_vec3_make(sum.x, sum.y, sum.z), 1 / sum.w);
    // The nudge raises the exponent wherever rounding would overflow the mantissa.
    float brightest =
        trf_max(trf_max(light.x, light.y), trf_max(light.z, 0x1p-16F)) * (1 + 0x1p-9F);
    uint32_t bits;
    memcpy(&bits, &brightest, sizeof bits);
    uint32_t exponent = (bits >> 23) - 127 + 16;
    uint32_t scale_bits = (127 + 24 - exponent) << 23;
    float scale;
    memcpy(&scale, &scale_bits, sizeof scale);
    light = trf_vec3_add(trf_vec3_scale(light, scale), trf_vec3_make(0.5F, 0.5F, 0.5F));
    return exponent << 27 | (uint32_t)light.z << 18 | (uint32_t)light.y << 9 | (uint32_t)light.x;
}

static void write_level(uint32_t *strip, int level, const trf_vec4 *sums)
{
    int size = TRF_RADIANCE_SIZE >> level;
    for (int y = -1; y <= size; y++) {
        uint32_t *row =
            strip + (ptrdiff_t)(y + 1) * TRF_RADIANCE_WIDTH + TRF_RADIANCE_START(level) + 1;
        for (int x = -1; x <= size; x++) {
            row[x] = pack_light(sums[trf_octahedron_index(size, x, y)]);
        }
    }
}

static bool filter(const trf_allocator *allocator, const trf_texture_data *texture, filtering *work)
{
    for (int level = 0; level < TRF_RADIANCE_LEVELS; level++) {
        if (!trf_octahedron_create(allocator, TRF_RADIANCE_SIZE >> level, &work->pyramid[level])) {
            return false;
        }
    }
    if (!trf_radiance_unwrap(allocator, texture, work->pyramid)) {
        return false;
    }
    for (int level = 1; level < TRF_RADIANCE_LEVELS; level++) {
        trf_octahedron_halve(&work->pyramid[level - 1], &work->pyramid[level]);
    }
    write_level(work->strip, 0, work->pyramid[0].light);
    // The finest map has done its work, and has room for the sums.
    work->sums[0] = work->pyramid[0].light;
    work->sums[1] = work->pyramid[0].ways;
    for (int level = 1; level < TRF_RADIANCE_LEVELS; level++) {
        write_level(work->strip, level, filter_level(work, level));
    }
    return true;
}

uint32_t *trf_radiance_make(const trf_allocator *allocator, const trf_texture_data *texture)
{
    filtering work = {.strip = trf_alloc_zeroed(allocator,
                                                (size_t)TRF_RADIANCE_WIDTH * TRF_RADIANCE_HEIGHT,
                                                sizeof *work.strip)};
    bool made = work.strip && filter(allocator, texture, &work);
    for (int level = 0; level < TRF_RADIANCE_LEVELS; level++) {
        trf_octahedron_free(allocator, &work.pyramid[level]);
    }
    if (!made) {
        trf_free(allocator, work.strip);
    }
    return made ? work.strip : NULL;
}
