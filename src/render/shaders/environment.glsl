// Pictures of all around.
#ifdef ENVIRONMENT
// A row of octahedral maps, each half as wide and rougher than the one before; see radiance.h.
uniform sampler2D radiance_strip;

vec2 octahedral(vec3 way)
{
    vec2 place = way.xz / (abs(way.x) + abs(way.y) + abs(way.z));
    vec2 folded = (1.0 - abs(place.yx)) * mix(vec2(-1.0), vec2(1.0), greaterThanEqual(place, vec2(0.0)));
    return (way.y < 0.0 ? folded : place) * 0.5 + 0.5;
}

vec3 radiance_level(vec2 place, int level)
{
    float size = float(RADIANCE_SIZE >> level);
    vec2 start = vec2(2.0 * (float(RADIANCE_SIZE + level) - size) + 1.0, 1.0);
    return textureLod(radiance_strip, (start + place * size) / vec2(RADIANCE_WIDTH, RADIANCE_SIZE + 2), 0.0).rgb;
}

vec3 blurred_radiance(vec3 way, float roughness)
{
    float level = float(RADIANCE_LEVELS - 1) * roughness * (2.0 - roughness);
    int finer = min(int(level), RADIANCE_LEVELS - 2);
    vec2 place = octahedral(way);
    return mix(radiance_level(place, finer), radiance_level(place, finer + 1), level - float(finer));
}

// The mean of the light that falls on a surface, weighted by its cosine.
vec3 diffuse_radiance(vec3 normal)
{
    return radiance_level(octahedral(view_to_environment * normal), RADIANCE_LEVELS - 1) * ENVIRONMENT_INTENSITY;
}
#endif

#ifdef ENV_MAP_UV
vec3 sharp_radiance(vec3 way)
{
#ifdef CUBE_ENV_MAP
    return texture(ENV_MAP, vec3(-way.x, way.yz)).rgb;
#else
    // The level comes from the direction, since the coordinates jump at the seam.
    way = normalize(way);
    float turn = max(length(dFdx(way)), length(dFdy(way)));
    float level = log2(max(turn * float(textureSize(ENV_MAP, 0).x) * 0.5 * INVERSE_PI, 1e-6));
    vec2 angles = vec2(0.5 * atan(way.z, way.x), asin(clamp(way.y, -1.0, 1.0)));
    return textureLod(ENV_MAP, transform_uv(ENV_MAP_SLOT, angles * INVERSE_PI + 0.5), level).rgb;
#endif
}
#endif
