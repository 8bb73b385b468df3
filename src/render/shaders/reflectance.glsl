// How each kind of lit material answers to light. Every result is pi times the true reflectance,
// which the caller divides out once.
#ifdef LIT
struct Surface {
    vec3 normal;
    vec3 to_eye;
    vec3 diffuse;
    vec3 specular; // at normal incidence
    float view_cosine;
    float alpha_squared;
    float view_masking;
    vec3 energy_boost; // multiplies the highlight
    vec2 albedo; // what a lobe reflects of even light: .x * specular + .y
};

// Schlick's weight, for the cosine between the view and the half vector.
float fresnel_weight(float cosine)
{
    float slant = 1.0 - cosine;
    float squared = slant * slant;
    return squared * squared * slant;
}

// The cosines of the half vector with the normal and with the view.
vec2 half_cosines(Surface surface, vec3 to_light)
{
    vec3 halfway = to_light + surface.to_eye;
    vec2 dots = vec2(dot(surface.normal, halfway), dot(surface.to_eye, halfway));
    return clamp(dots * inversesqrt(max(dot(halfway, halfway), 1e-12)), 0.0, 1.0);
}

#if defined(STANDARD)
#define DIELECTRIC_SPECULAR 0.04

// The split-sum integral of GGX. The coefficients come from tools/fit_shading.py.
vec2 lobe_albedo(float roughness, float view_cosine)
{
    const mat4 loss_fit = mat4(-0.16780, 0.13368, 2.99507, -2.26926,
                               0.22416, -0.39572, 0.06962, -0.20711,
                               -11.58886, 65.08156, -101.82993, 48.77218,
                               17.79869, -88.32593, 128.18312, -58.37595);
    const mat3x4 fresnel_fit = mat3x4(0.01569, -3.36394, 9.72268, -6.47250,
                                      -0.43553, 16.28418, -40.81849, 25.34624,
                                      1.65666, -16.49178, 34.69110, -20.08395);
    // three.js's table of it ends half a texel short of each edge, which shows on fully rough metal.
    roughness = min(roughness, 31.0 / 32.0);
    float slant = 1.0 - clamp(view_cosine, 1.0 / 32.0, 31.0 / 32.0);
    vec4 rough = vec4(1.0, roughness, roughness * roughness, roughness * roughness * roughness);
    vec4 slants = vec4(1.0, slant, slant * slant, slant * slant * slant);
    float loss = max(dot(rough * loss_fit, slants) * rough.z, 0.0);
    float fresnel = max(dot(rough * fresnel_fit, slants.xyz) * slants.w, 0.0);
    return vec2(1.0 - loss - fresnel, fresnel);
}

void set_microfacets(inout Surface surface, float roughness, float metalness)
{
    surface.specular = mix(vec3(DIELECTRIC_SPECULAR), surface.diffuse, metalness);
    surface.diffuse *= 1.0 - metalness;
    surface.view_cosine = clamp(dot(surface.normal, surface.to_eye), 0.0, 1.0);
    surface.alpha_squared = roughness * roughness * roughness * roughness;
    surface.view_masking = sqrt(mix(surface.view_cosine * surface.view_cosine, 1.0, surface.alpha_squared));
    surface.albedo = lobe_albedo(roughness, surface.view_cosine);
    // Gives back the light that bounces more than once among the facets (Turquin, 2019).
    surface.energy_boost = 1.0 + surface.specular * (1.0 / (surface.albedo.x + surface.albedo.y) - 1.0);
}

// GGX with height-correlated Smith masking, over a diffuse layer that gets what it lets through.
vec3 reflect_direct(Surface surface, vec3 to_light, float light_cosine)
{
    vec2 cosines = half_cosines(surface, to_light);
    float spread = mix(1.0, surface.alpha_squared, cosines.x * cosines.x);
    float light_masking = sqrt(mix(light_cosine * light_cosine, 1.0, surface.alpha_squared));
    float masking = light_cosine * surface.view_masking + surface.view_cosine * light_masking;
    float lobe = 0.5 * surface.alpha_squared / (spread * spread * max(masking, 1e-6));
    float weight = fresnel_weight(cosines.y);
    return mix(surface.specular, vec3(1.0), weight) * surface.energy_boost * lobe +
           surface.diffuse * ((1.0 - DIELECTRIC_SPECULAR) * (1.0 - weight));
}

// The diffuse layer gets what the coat has not reflected, after any number of bounces
// (Fdez-Aguera, 2019).
vec3 reflect_surround(Surface surface)
{
    const float mean_fresnel = DIELECTRIC_SPECULAR + (1.0 - DIELECTRIC_SPECULAR) / 21.0;
    float first_bounce = DIELECTRIC_SPECULAR * surface.albedo.x + surface.albedo.y;
    float lost = 1.0 - surface.albedo.x - surface.albedo.y;
    return surface.diffuse * (1.0 - first_bounce / (1.0 - lost * mean_fresnel));
}

#else
vec3 reflect_direct(Surface surface, vec3 to_light, float light_cosine)
{
#ifdef PHONG
    vec2 cosines = half_cosines(surface, to_light);
    float lobe = (SHININESS + 2.0) / 8.0 * pow(max(cosines.x, 1e-6), SHININESS);
    return surface.diffuse +
           mix(surface.specular, vec3(1.0), fresnel_weight(cosines.y)) * surface.energy_boost * lobe;
#else
    return surface.diffuse;
#endif
}

vec3 reflect_surround(Surface surface)
{
    return surface.diffuse;
}
#endif
#endif
