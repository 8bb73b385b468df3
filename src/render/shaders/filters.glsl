// Passes from one picture to another. Colours are premultiplied. variant.h lists them.
in vec2 vUv;
out vec4 fragment_color;

#ifdef FILTER_RESOLVE
uniform highp sampler2DMS picture;

vec4 filtered()
{
    ivec2 at = ivec2(gl_FragCoord.xy);
    return 0.25 * (texelFetch(picture, at, 0) + texelFetch(picture, at, 1) + texelFetch(picture, at, 2) + texelFetch(picture, at, 3));
}
#else
uniform sampler2D picture;

vec4 tap(vec2 texels)
{
    return textureLod(picture, vUv + texels / vec2(textureSize(picture, 0)), 0.0);
}

vec4 unpremultiplied(vec4 color)
{
    return vec4(color.a > 0.0 ? color.rgb / color.a : color.rgb, color.a);
}

float luminance(vec3 color)
{
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// The corners of a square around the middle, which linear filtering makes a smooth kernel of.
vec4 square_mean(float reach)
{
    return 0.25 * (tap(vec2(-reach)) + tap(vec2(reach, -reach)) + tap(vec2(-reach, reach)) + tap(vec2(reach)));
}
#endif

#if defined(FILTER_COPY)
vec4 filtered()
{
    return tap(vec2(0.0));
}

#elif defined(FILTER_TO_TEXTURE)
#define DECODES material[0].x

// Textures have straight alpha. One of sRGB encodes what it is given.
vec4 filtered()
{
    vec4 color = unpremultiplied(tap(vec2(0.0)));
    vec3 linear = mix(pow((color.rgb + 0.055) / 1.055, vec3(2.4)), color.rgb / 12.92, lessThan(color.rgb, vec3(0.04045)));
    return vec4(mix(color.rgb, linear, DECODES), color.a);
}

#elif defined(FILTER_OUTPUT)
vec4 filtered()
{
    vec4 color = tap(vec2(0.0));
    color = unpremultiplied(vec4(color.rgb, min(color.a, 1.0)));
    return vec4(min(for_display(color.rgb), 1.0) * color.a, color.a);
}

#elif defined(FILTER_BLOOM_START)
#define THRESHOLD material[0].x
#define KNEE      material[0].y

vec4 bright_part(vec2 texels)
{
    vec3 light = tap(texels).rgb;
    return vec4(light * smoothstep(THRESHOLD - KNEE - 1e-6, THRESHOLD, luminance(light)), 0.0);
}

vec4 filtered()
{
    return 0.25 * (bright_part(vec2(-1.0)) + bright_part(vec2(1.0, -1.0)) + bright_part(vec2(-1.0, 1.0)) + bright_part(vec2(1.0)));
}

#elif defined(FILTER_BLOOM_DOWN)
vec4 filtered()
{
    return mix(square_mean(1.5), square_mean(0.5), 0.4);
}

#elif defined(FILTER_BLOOM_UP)
#define GLOW_SCALE material[0].x
#define GLOW_SHARE material[0].y // of the mixture with the finer level; 0 adds it to the picture

vec4 filtered()
{
    vec3 glow = square_mean(0.75).rgb * GLOW_SCALE;
    return vec4(glow, GLOW_SHARE > 0.0 ? GLOW_SHARE : min(max(glow.r, max(glow.g, glow.b)), 1.0));
}

#elif defined(FILTER_FXAA)
// After Timothy Lottes (2009): walk along an edge to its ends, and blend across by how near one is.
float brightness(vec2 texels)
{
    vec4 color = tap(texels);
    return 0.75 * luminance(color.rgb) + 0.25 * color.a;
}

// How many texels away the edge ends, and how the brightness there differs from that on it.
vec2 edge_end(vec2 start, vec2 along, float on_edge, float contrast)
{
    vec2 end = vec2(0.0);
    for (int i = 1; i <= 8; i++) {
        float reach = i <= 4 ? float(i) : float(3 * i - 9);
        end = abs(end.y) < 0.25 * contrast ? vec2(reach, brightness(start + along * reach) - on_edge) : end;
    }
    return end;
}

vec4 filtered()
{
    float own = brightness(vec2(0.0));
    vec4 sides = vec4(brightness(vec2(-1.0, 0.0)), brightness(vec2(1.0, 0.0)), brightness(vec2(0.0, -1.0)), brightness(vec2(0.0, 1.0)));
    float highest = max(own, max(max(sides.x, sides.y), max(sides.z, sides.w)));
    float range = highest - min(own, min(min(sides.x, sides.y), min(sides.z, sides.w)));
    if (range < max(0.03, 0.125 * highest)) {
        return tap(vec2(0.0));
    }
    bool upright = abs(sides.x + sides.y - 2.0 * own) > abs(sides.z + sides.w - 2.0 * own);
    vec2 steps = (upright ? sides.xy : sides.zw) - own;
    float rise = abs(steps.x) > abs(steps.y) ? steps.x : steps.y;
    vec2 across = (upright ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) * (abs(steps.x) > abs(steps.y) ? -1.0 : 1.0);

    vec2 one = edge_end(0.5 * across, across.yx, own + 0.5 * rise, abs(rise));
    vec2 other = edge_end(0.5 * across, -across.yx, own + 0.5 * rise, abs(rise));
    vec2 nearer = one.x < other.x ? one : other;
    float shift = nearer.y * rise > 0.0 ? 0.5 - nearer.x / (one.x + other.x) : 0.0;
    // A speck has no edge to walk along, and is blended by how it stands out.
    float speck = smoothstep(0.0, 1.0, abs(dot(sides, vec4(0.25)) - own) / range);
    return tap(across * max(shift, 0.5 * speck * speck));
}
#endif

void main()
{
    fragment_color = filtered();
}
