#define INVERSE_PI 0.3183098862

out vec4 fragment_color;

vec4 base_color()
{
    vec4 color = BASE_COLOR;
#ifdef COLOR_MAP_UV
    color *= texture(color_map, COLOR_MAP_UV);
#endif
#ifdef HAS_TINT
    color *= tint;
#endif
#ifdef ALPHA_MAP_UV
    color.a *= texture(alpha_map, ALPHA_MAP_UV).g;
#endif
    return color;
}

float occlusion()
{
#ifdef AO_MAP_UV
    return mix(1.0, texture(ao_map, AO_MAP_UV).r, AO_MAP_INTENSITY);
#else
    return 1.0;
#endif
}

vec3 baked_light(vec3 otherwise)
{
#ifdef LIGHT_MAP_UV
    return texture(light_map, LIGHT_MAP_UV).rgb * LIGHT_MAP_INTENSITY;
#else
    return otherwise;
#endif
}

#ifdef LIT
vec2 roughness_and_metalness(vec3 normal)
{
    vec2 values = vec2(ROUGHNESS, METALNESS);
#if defined(METALNESS_BESIDE_ROUGHNESS)
    values *= texture(roughness_map, ROUGHNESS_MAP_UV).gb;
#elif defined(ROUGHNESS_MAP_UV)
    values.x *= texture(roughness_map, ROUGHNESS_MAP_UV).g;
#endif
#ifdef METALNESS_MAP_UV
    values.y *= texture(metalness_map, METALNESS_MAP_UV).b;
#endif
    // A highlight narrower than the normal's turn within a pixel would sparkle.
    vec3 turn = max(abs(dFdx(normal)), abs(dFdy(normal)));
    return vec2(min(max(values.x, 0.045) + max(turn.x, max(turn.y, turn.z)), 1.0), values.y);
}

Surface describe_surface(vec3 color)
{
    vec3 normal = face_normal();
    vec3 to_eye = perspective > 0.0 ? normalize(-view_position) : vec3(0.0, 0.0, 1.0);
    Surface surface = Surface(add_relief(normal), to_eye, color, SPECULAR, 0.0, 0.0, 0.0, vec3(1.0), vec2(0.0));
#ifdef SPECULAR_MAP_UV
    surface.energy_boost = texture(specular_map, SPECULAR_MAP_UV).rrr;
#endif
#ifdef STANDARD
    vec2 values = roughness_and_metalness(normal);
    set_microfacets(surface, values.x, values.y);
#endif
    return surface;
}

vec3 light_from(Surface surface, vec3 to_light, vec3 color)
{
    float cosine = clamp(dot(surface.normal, to_light), 0.0, 1.0);
    return color * cosine * reflect_direct(surface, to_light, cosine);
}

vec3 light_from_point(Surface surface, vec4 place, vec4 color, vec4 cone)
{
    vec3 offset = place.xyz - view_position;
    float distance_squared = max(dot(offset, offset), 1e-20);
    vec3 to_light = offset * inversesqrt(distance_squared);
    float reach = distance_squared * place.w * place.w;
    float window = max(1.0 - reach * reach, 0.0);
    float falloff = min(pow(distance_squared, -0.5 * color.a), 100.0) * window * window;
    return light_from(surface, to_light, color.rgb * falloff * smoothstep(0.0, 1.0, dot(cone, vec4(to_light, 1.0))));
}

vec3 shade(vec3 color)
{
    Surface surface = describe_surface(color);
    vec3 light = (vec4(surface.normal, 1.0) * surround + baked_light(vec3(0.0))) * reflect_surround(surface);
#ifdef REFLECTED_SURROUND
    light += (vec4(reflect(-surface.to_eye, surface.normal), 1.0) * reflected) *
             (surface.specular * surface.albedo.x + surface.albedo.y) * surface.energy_boost;
#endif
    light *= occlusion();
    for (int i = 0; i < directional_count; i++) {
        light += light_from(surface, lights[3 * i].xyz, lights[3 * i + 1].rgb);
    }
    for (int i = directional_count; i < light_count; i++) {
        light += light_from_point(surface, lights[3 * i], lights[3 * i + 1], lights[3 * i + 2]);
    }
    vec3 emissive = EMISSIVE;
#ifdef EMISSIVE_MAP_UV
    emissive *= texture(emissive_map, EMISSIVE_MAP_UV).rgb;
#endif
    return light * INVERSE_PI + emissive;
}
#else
vec3 shade(vec3 color)
{
    return color * (baked_light(vec3(1.0 / INVERSE_PI)) * INVERSE_PI) * occlusion();
}
#endif

// Within 0.02 of an 8-bit level. The coefficients come from tools/fit_shading.py.
vec3 encode_srgb(vec3 linear)
{
    vec3 root = sqrt(sqrt(max(linear, 0.0)));
    vec3 curve = -0.06519 + root * (0.20029 + root * (1.11251 + root * (-0.32524 + root * 0.07768)));
    return mix(curve, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

vec3 add_fog(vec3 color)
{
#if defined(EXPONENTIAL_FOG)
    float thickness = fog_density * view_position.z;
    return mix(fog_color, color, exp(-thickness * thickness));
#elif defined(FOG)
    return mix(color, fog_color, smoothstep(0.0, 1.0, (-view_position.z - fog_range.x) * fog_range.y));
#else
    return color;
#endif
}

void main()
{
    vec4 color = base_color();
    // Shading comes first: it takes derivatives, which need the neighbouring pixels still running.
    fragment_color = vec4(add_fog(encode_srgb(shade(color.rgb))), max(color.a, LEAST_ALPHA));
#ifdef ALPHA_TEST
    if (color.a < ALPHA_CUTOFF) {
        discard;
    }
#endif
#ifdef LOG_DEPTH
    float depth = log2(-view_position.z) * log_depth.x + log_depth.y;
    gl_FragDepth = depth;
    if (depth > 1.0) {
        discard;
    }
#endif
}
