#include <trefoil/math/color.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool trf_color_is_finite(trf_color color)
{
    return isfinite(color.r) && isfinite(color.g) && isfinite(color.b);
}

float trf_srgb_to_linear(float encoded)
{
    return (float)(encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4));
}

float trf_linear_to_srgb(float linear)
{
    return (float)(linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

trf_color trf_color_from_srgb(float r, float g, float b)
{
    return (trf_color){trf_srgb_to_linear(r), trf_srgb_to_linear(g), trf_srgb_to_linear(b)};
}

trf_vec3 trf_color_to_srgb(trf_color color)
{
    return (trf_vec3){trf_linear_to_srgb(color.r), trf_linear_to_srgb(color.g),
                      trf_linear_to_srgb(color.b)};
}

trf_color trf_color_from_hex(uint32_t hex)
{
    return trf_color_from_srgb((float)(hex >> 16 & 255) / 255, (float)(hex >> 8 & 255) / 255,
                               (float)(hex & 255) / 255);
}

static float encode_clamped(float linear)
{
    return trf_linear_to_srgb(trf_clamp(linear, 0, 1));
}

static uint32_t encode_byte(float linear)
{
    return (uint32_t)lroundf(encode_clamped(linear) * 255);
}

uint32_t trf_color_to_hex(trf_color color)
{
    return encode_byte(color.r) << 16 | encode_byte(color.g) << 8 | encode_byte(color.b);
}

/* How much of a primary is in a pure hue: 1 within a sixth of a turn of it, -1 beyond a third. */
static float primary_share(float hue, float primary_hue)
{
    float sixths_away = 6 * fabsf(trf_wrap(hue - primary_hue, -0.5f, 0.5f));
    return trf_clamp(3 - 2 * sixths_away, -1, 1);
}

trf_color trf_color_from_hsl(float hue, float saturation, float lightness)
{
    float grey = trf_clamp(lightness, 0, 1);
    float swing = trf_clamp(saturation, 0, 1) * trf_min(grey, 1 - grey);
    return trf_color_from_srgb(grey + swing * primary_share(hue, 0),
                               grey + swing * primary_share(hue, 1 / 3.0f),
                               grey + swing * primary_share(hue, 2 / 3.0f));
}

trf_hsl trf_color_to_hsl(trf_color color)
{
    float r = encode_clamped(color.r), g = encode_clamped(color.g), b = encode_clamped(color.b);
    float high = trf_max(r, trf_max(g, b)), low = trf_min(r, trf_min(g, b));
    float chroma = high - low, lightness = (high + low) / 2;
    if (chroma == 0) {
        return (trf_hsl){0, 0, lightness};
    }
    float sixths = high == r   ? (g - b) / chroma
                   : high == g ? 2 + (b - r) / chroma
                               : 4 + (r - g) / chroma;
    float full_chroma = trf_min(high + low, (1 - high) + (1 - low));
    return (trf_hsl){trf_wrap(sixths / 6, 0, 1), chroma / full_chroma, lightness};
}

bool trf_color_parse(const char *text, trf_color *out_color)
{
    static const char blanks[] = " \t\r\n";
    if (!text) {
        return false;
    }
    text += strspn(text, blanks);
    if (text[0] == '#') {
        text += 1;
    } else if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X')) {
        text += 2;
    }
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    const char *rest = text + digits;
    if ((digits != 3 && digits != 6) || rest[strspn(rest, blanks)] != '\0') {
        return false;
    }
    uint32_t hex = (uint32_t)strtoul(text, NULL, 16);
    if (digits == 3) {
        hex = ((hex & 0xf00) << 8 | (hex & 0x0f0) << 4 | (hex & 0x00f)) * 0x11;
    }
    *out_color = trf_color_from_hex(hex);
    return true;
}
