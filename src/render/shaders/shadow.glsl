// How much of a light reaches a spot. trf_packed_shadow in lighting.h says what the values are.
uniform sampler2DShadow shadow_atlas;

#ifndef SHADOW_TAPS
#define SHADOW_TAPS shadow_taps
#endif

#define TO_LIGHT(index)      mat3x4(shadows[9 * index], shadows[9 * index + 1], shadows[9 * index + 2])
#define TILE(index)          shadows[9 * index + 3] // corner, size, radius
#define SHADE(index)         shadows[9 * index + 4] // intensity, normal bias, depth
#define SPLITS(index)        shadows[9 * index + 5] // splits, reach, faces
#define CASCADE(index, part) shadows[9 * index + 6 + part]

// A spot in the light's space, lifted off its surface by as much as keeps the filter clear of that.
vec3 lifted(int index, spot here, vec3 to_light, float texel)
{
    float cosine = dot(here.shape_normal, to_light);
    float clearance = (0.5 + 0.5 * TILE(index).w) * sqrt(max(1.0 - cosine * cosine, 0.0)) + 0.1;
    return vec4(here.place + here.shape_normal * (clearance * texel + SHADE(index).y), 1.0) * TO_LIGHT(index);
}

// `within` runs from 0 to 1 across the tile that is so many along and up among the light's.
float filter_shadow(int index, vec2 which, vec2 within, float depth, float intensity)
{
    vec4 tile = TILE(index);
    vec2 texel = 1.0 / vec2(textureSize(shadow_atlas, 0));
    float lit = 0.0;
    for (int i = 0; i < SHADOW_TAPS * SHADOW_TAPS; i++) {
        vec2 across = (vec2(i % SHADOW_TAPS, i / SHADOW_TAPS) + 0.5) * (2.0 / float(SHADOW_TAPS)) - 1.0;
        vec2 at = tile.xy + which * tile.z + clamp(within * tile.z + across * tile.w, 0.5, tile.z - 0.5);
        lit += textureLod(shadow_atlas, vec3(at * texel, min(depth, 1.0)), 0.0);
    }
    vec2 off_middle = abs(within - 0.5);
    float blocked = 1.0 - lit / float(SHADOW_TAPS * SHADOW_TAPS);
    return max(off_middle.x, off_middle.y) <= 0.5 ? 1.0 - blocked * intensity : 1.0;
}

float sun_shadow(int index, spot here, vec3 to_light)
{
    vec4 splits = SPLITS(index);
    float depth = -here.place.z;
    vec4 cascade = depth > splits.y ? CASCADE(index, 2) : depth > splits.x ? CASCADE(index, 1) : CASCADE(index, 0);
    vec3 point = lifted(index, here, to_light, 1.0 / (min(cascade.x, cascade.y) * TILE(index).z));
    float fade = clamp(10.0 - 10.0 * depth / splits.z, 0.0, 1.0);
    return filter_shadow(index, vec2(float(depth > splits.x) + float(depth > splits.y), 0.0),
                         point.xy * cascade.xy + cascade.zw, point.z * SHADE(index).z + SHADE(index).w,
                         SHADE(index).x * fade);
}

// Turns a point to the face of the cube that it lies in. shadow_lamp.c has the same six.
vec2 choose_face(inout vec3 point)
{
    vec3 size = abs(point);
    float axis = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
    point = axis == 0.0 ? point.zyx : axis == 1.0 ? point.xzy : vec3(-point.x, point.yz);
    bool negative = point.z < 0.0;
    point = vec3(negative ? -point.x : point.x, point.y, -abs(point.z));
    return vec2(axis, float(negative));
}

float lamp_shadow(int index, spot here, vec3 to_light, float span)
{
    vec4 lens = CASCADE(index, 0);
    vec3 point = lifted(index, here, to_light, span / (lens.x * TILE(index).z));
    vec2 tile = SPLITS(index).w > 0.0 ? choose_face(point) : vec2(0.0);
    float inverse_z = 1.0 / min(point.z, -1e-20);
    return filter_shadow(index, tile, lens.zw - point.xy * lens.xy * inverse_z,
                         SHADE(index).z * inverse_z + SHADE(index).w, SHADE(index).x);
}
