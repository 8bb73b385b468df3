// How Standard and Physical answer to one light: pi times the true reflectance. The diffuse part is
// before the surface's colour.
#define COAT_SPECULAR 0.04

// A layer of microfacets, as the eye sees it.
struct facets {
    vec3 normal;
    float roughness;
    float view_cosine;
    float alpha_squared;
    float view_masking;
    vec2 albedo; // what it reflects of even light: .x * its head-on reflectance + .y * its grazing
};

struct spot {
    vec3 place;
    vec3 shape_normal; // without the maps
    vec3 to_eye;
    facets base;
    vec3 dielectric; // the head-on reflectance of what is not metal
    vec3 specular;   // and that of the mixture
    float grazing;
#ifdef CLEARCOAT
    facets coat;
#endif
#ifdef SHEEN
    vec3 sheen_color;
    float sheen_roughness;
#endif
};

struct response {
    vec3 diffuse;
    vec3 highlight;
    vec3 coat;
    vec3 sheen;
};

#define NO_RESPONSE response(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0))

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

facets make_facets(vec3 normal, vec3 to_eye, float roughness)
{
    float cosine = clamp(dot(normal, to_eye), 0.0, 1.0);
    float alpha_squared = roughness * roughness * roughness * roughness;
    return facets(normal, roughness, cosine, alpha_squared, sqrt(mix(cosine * cosine, 1.0, alpha_squared)),
                  lobe_albedo(roughness, cosine));
}

// GGX with height-correlated Smith masking, before Fresnel.
float facet_lobe(facets layer, float light_cosine, float half_cosine)
{
    float spread = mix(1.0, layer.alpha_squared, half_cosine * half_cosine);
    float light_masking = sqrt(mix(light_cosine * light_cosine, 1.0, layer.alpha_squared));
    float masking = light_cosine * layer.view_masking + layer.view_cosine * light_masking;
    return 0.5 * layer.alpha_squared / (spread * spread * max(masking, 1e-6));
}

#ifdef SHEEN
// What the fibres take of light from one direction, by the fit that three.js has for their lobe.
float sheen_albedo(float cosine, float roughness)
{
    vec4 terms = vec4(1.0, roughness, roughness * roughness, 1.0 / (roughness + 0.1));
    float slope = dot(terms, vec4(-1.9362, 1.0678, 0.4573, -0.8469));
    return min(exp(slope * cosine + dot(terms, vec4(-0.6014, 0.5538, -0.4670, -0.1255))), 1.0);
}

float under_sheen(spot here, float cosine)
{
    vec3 color = here.sheen_color;
    return 1.0 - max(color.r, max(color.g, color.b)) * sheen_albedo(cosine, here.sheen_roughness);
}

// Estevez and Kulla's distribution (2017), with Neubelt and Pettineo's visibility (2013).
float sheen_lobe(spot here, float light_cosine, float half_cosine)
{
    float power = 0.5 / (here.sheen_roughness * here.sheen_roughness);
    float fibres = (1.0 + power) * pow(max(1.0 - half_cosine * half_cosine, 1.0 / 128.0), power);
    return fibres / max(4.0 * mix(light_cosine, 1.0, here.base.view_cosine), 1.0);
}
#endif

void add_light(inout response sum, spot here, vec3 to_light, vec3 color)
{
    vec2 cosines = half_cosines(here.base.normal, here.to_eye, to_light);
    float weight = fresnel_weight(cosines.y);
#ifdef CLEARCOAT
    float coat_cosine = max(dot(here.coat.normal, to_light), 0.0);
    float coat_lobe = facet_lobe(here.coat, coat_cosine, half_cosines(here.coat.normal, here.to_eye, to_light).x);
    sum.coat += color * (coat_cosine * coat_lobe * mix(COAT_SPECULAR, 1.0, weight));
#endif
    float cosine = clamp(dot(here.base.normal, to_light), 0.0, 1.0);
    vec3 light = color * cosine;
#ifdef SHEEN
    sum.sheen += light * sheen_lobe(here, cosine, cosines.x);
    light *= under_sheen(here, min(cosine, here.base.view_cosine));
#endif
    sum.highlight += light * mix(here.specular, vec3(here.grazing), weight) * facet_lobe(here.base, cosine, cosines.x);
    sum.diffuse += light * (1.0 - mix(here.dielectric, vec3(here.grazing), weight));
}
