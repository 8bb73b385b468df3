/* Colours here are sRGB, in which a gradient looks even and a pixel needs no encoding. */
#include "app/sky.h"

#include <trefoil/math.h>

#include "base/context.h"

#define FACE_COUNT  6
#define FACE_PIXELS 384
#define OCTAVES     4

typedef struct sky {
    const trf_daylight_desc *weather;
    trf_vec3 zenith;
    trf_vec3 horizon;
    trf_vec3 sun;
    void *faces[FACE_COUNT];
} sky;

static const trf_vec3 WHITE = {1, 1, 1};

/* From 0 to 1, for a point of the lattice. */
static float hash(int32_t x, int32_t y)
{
    uint32_t bits = (uint32_t)x * 0x9e3779b1U ^ (uint32_t)y * 0x85ebca77U;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    return (float)(bits >> 8) * 0x1p-24F;
}

static float ease(float t)
{
    return t * t * (3 - 2 * t);
}

static float ramp(float value, float low, float high)
{
    return ease(trf_clamp((value - low) / (high - low), 0, 1));
}

static float noise(trf_vec2 at)
{
    int32_t x = (int32_t)at.x - (at.x < 0), y = (int32_t)at.y - (at.y < 0);
    float across = ease(at.x - (float)x), along = ease(at.y - (float)y);
    return trf_lerp(trf_lerp(hash(x, y), hash(x + 1, y), across),
                    trf_lerp(hash(x, y + 1), hash(x + 1, y + 1), across), along);
}

/* From 0 to 1. Each octave is turned against the last, which hides the lattice. */
static float thickness(trf_vec2 at)
{
    float sum = 0, total = 0, weight = 1;
    for (int octave = 0; octave < OCTAVES; octave++) {
        sum += weight * noise(at);
        total += weight;
        weight *= 0.45F;
        at = trf_vec2_make(1.9F * at.x + 1.3F * at.y + 5, 1.9F * at.y - 1.3F * at.x + 9);
    }
    return sum / total;
}

/* A layer overhead or underfoot, a little domed so that it reaches the horizon. */
static trf_vec3 add_clouds(const sky *self, trf_vec3 behind, trf_vec3 direction, float cover)
{
    float height = fabsf(direction.y);
    trf_vec2 at = trf_vec2_scale(trf_vec2_make(direction.x, direction.z), 1.9F / (height + 0.22F));
    at.x += direction.y < 0 ? 40 : 0;
    float edge = trf_lerp(0.8F, 0.2F, cover);
    float here = thickness(at);
    if (here <= edge) {
        return behind;
    }
    // A cloud is bright where it thins toward the sun.
    trf_vec2 sunward = {self->weather->sun_direction.x, self->weather->sun_direction.z};
    float lit = ramp(here - thickness(trf_vec2_add_scaled(at, sunward, 0.25F)), -0.16F, 0.04F);
    trf_vec3 shade = trf_vec3_lerp(self->horizon, self->zenith, 0.08F);
    trf_vec3 cloud = trf_vec3_lerp(shade, trf_vec3_lerp(WHITE, self->sun, 0.25F), lit);
    return trf_vec3_lerp(behind, cloud, ramp(here, edge, edge + 0.13F) * ramp(height, 0, 0.16F));
}

static trf_vec3 color_toward(const sky *self, trf_vec3 direction)
{
    const trf_daylight_desc *weather = self->weather;
    float low = 1 - fabsf(direction.y);
    float depth = 1 - low * low * low;
    if (direction.y < 0) {
        if (weather->clouds_below == 0) {
            return self->horizon;
        }
        trf_vec3 gaps = trf_vec3_lerp(self->horizon, self->zenith, 0.6F * depth);
        return add_clouds(self, gaps, direction, weather->clouds_below);
    }
    trf_vec3 color = trf_vec3_lerp(self->horizon, self->zenith, depth);
    if (weather->clouds > 0) {
        color = add_clouds(self, color, direction, weather->clouds);
    }
    // The sun shines through them, since it never stops casting shadows.
    float from_sun = trf_vec3_distance_squared(direction, weather->sun_direction);
    float glow = 0.012F / (from_sun + 0.01F) * ramp(direction.y, 0, 0.1F);
    return trf_vec3_lerp(color, trf_vec3_lerp(self->sun, WHITE, 0.6F), trf_min(glow, 1));
}

/* `right` and `down` run from -1 to 1. Such a cube is seen from inside with its X mirrored. */
static trf_vec3 direction_of(uint32_t face, float right, float down)
{
    const trf_vec3 directions[FACE_COUNT] = {
        {-1, -down, -right}, {1, -down, right},  {-right, 1, down},
        {-right, -1, -down}, {-right, -down, 1}, {right, -down, -1},
    };
    return trf_vec3_scale(directions[face], 1 / sqrtf(1 + right * right + down * down));
}

static uint8_t to_byte(float value)
{
    return (uint8_t)(255 * trf_clamp(value, 0, 1) + 0.5F);
}

static void paint_face(void *job, uint32_t face)
{
    const sky *self = job;
    uint8_t *pixel = self->faces[face];
    for (int y = 0; y < FACE_PIXELS; y++) {
        for (int x = 0; x < FACE_PIXELS; x++) {
            float right = (float)(2 * x + 1) / FACE_PIXELS - 1;
            float down = (float)(2 * y + 1) / FACE_PIXELS - 1;
            trf_vec3 color = color_toward(self, direction_of(face, right, down));
            *pixel++ = to_byte(color.x);
            *pixel++ = to_byte(color.y);
            *pixel++ = to_byte(color.z);
            *pixel++ = UINT8_MAX;
        }
    }
}

static trf_result paint_cube(trf_context *ctx, sky *self, trf_image **images, trf_texture *out)
{
    for (int i = 0; i < FACE_COUNT; i++) {
        if (trf_image_create(&ctx->allocator, FACE_PIXELS, FACE_PIXELS, TRF_PIXEL_RGBA8, NULL,
                             &images[i]) != TRF_OK ||
            trf_image_edit_pixels(images[i], &self->faces[i]) != TRF_OK) {
            return trf_fail_memory(ctx);
        }
    }
    trf_run_tasks(&ctx->scheduler, paint_face, self, FACE_COUNT);
    trf_texture_desc sampling = trf_texture_desc_default();
    sampling.mipmaps = TRF_MIPMAPS_NONE; // it is only ever magnified
    return trf_texture_create_cube(ctx, (const trf_image *const *)images, &sampling, out);
}

trf_result trf_sky_create(trf_context *ctx, const trf_daylight_desc *weather, trf_texture *out)
{
    sky self = {
        .weather = weather,
        .zenith = trf_color_to_srgb(weather->zenith_color),
        .horizon = trf_color_to_srgb(weather->horizon_color),
        .sun = trf_color_to_srgb(weather->sun_color),
    };
    trf_image *images[FACE_COUNT] = {0};
    trf_result result = paint_cube(ctx, &self, images, out);
    for (int i = 0; i < FACE_COUNT; i++) {
        trf_image_destroy(images[i]);
    }
    return result;
}
