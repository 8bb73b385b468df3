/** @file Colours. A trf_color is linear; hex, text and HSL are sRGB, as in CSS. */
#ifndef TRF_MATH_COLOR_H
#define TRF_MATH_COLOR_H

#include <trefoil/math/scalar.h>
#include <trefoil/math/types.h>

TRF_BEGIN_DECLS

/** Hue, saturation and lightness, each 0..1. */
typedef struct trf_hsl {
    float h, s, l;
} trf_hsl;

/** A colour from linear channels. */
TRF_INLINE trf_color trf_color_make(float r, float g, float b)
{
    trf_color color = {r, g, b};
    return color;
}

/** The sum of two lights. */
TRF_INLINE trf_color trf_color_add(trf_color a, trf_color b)
{
    return trf_color_make(a.r + b.r, a.g + b.g, a.b + b.b);
}

/** One colour tinted by another. */
TRF_INLINE trf_color trf_color_mul(trf_color a, trf_color b)
{
    return trf_color_make(a.r * b.r, a.g * b.g, a.b * b.b);
}

/** Brightens or dims. */
TRF_INLINE trf_color trf_color_scale(trf_color color, float factor)
{
    return trf_color_make(color.r * factor, color.g * factor, color.b * factor);
}

/** Blends in linear light: exactly a at t = 0 and b at t = 1. */
TRF_INLINE trf_color trf_color_lerp(trf_color a, trf_color b, float t)
{
    return trf_color_make(trf_lerp(a.r, b.r, t), trf_lerp(a.g, b.g, t), trf_lerp(a.b, b.b, t));
}

/** Whether all channels are exactly equal. */
TRF_INLINE bool trf_color_equals(trf_color a, trf_color b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

/** Whether no channel is infinite or NaN. */
TRF_API bool trf_color_is_finite(trf_color color);

/** Decodes one sRGB channel, where 1 is white. */
TRF_API float trf_srgb_to_linear(float encoded);

/** Encodes one channel as sRGB, where 1 is white. It does not clamp. */
TRF_API float trf_linear_to_srgb(float linear);

/** A colour from sRGB channels, 0..1. */
TRF_API trf_color trf_color_from_srgb(float r, float g, float b);

/** The sRGB channels, as x, y and z. It does not clamp. */
TRF_API trf_vec3 trf_color_to_srgb(trf_color color);

/** A colour from sRGB 0xrrggbb. Higher bits are ignored. */
TRF_API trf_color trf_color_from_hex(uint32_t hex);

/** The nearest sRGB 0xrrggbb. Channels are clamped, and NaN is 0. */
TRF_API uint32_t trf_color_to_hex(trf_color color);

/** A colour as CSS's hsl() means it. Hue wraps; saturation and lightness are clamped to 0..1. */
TRF_API trf_color trf_color_from_hsl(float hue, float saturation, float lightness);

/** The inverse of trf_color_from_hsl(), after clamping the channels. Greys have hue 0. */
TRF_API trf_hsl trf_color_to_hsl(trf_color color);

/**
 * Reads "#rgb" or "#rrggbb", in either case and with any blanks around it. "0x" may stand for the
 * "#", which may also be left out. Returns false for other text or NULL, and leaves out_color.
 */
TRF_API bool trf_color_parse(const char *text, trf_color *out_color);

TRF_END_DECLS

#endif
