// From linear light to what a screen shows. TONE_MAPPING is a trf_tone_mapping.
#if TONE_MAPPING == 2
// Stephen Hill's fit to the ACES transforms, brightened to suit a lit room.
vec3 compress(vec3 light)
{
    light = light / 0.6 * mat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
    light = (light * (light + 0.0245786) - 0.000090537) / (light * (0.983729 * light + 0.4329510) + 0.238081);
    return light * mat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
}
#elif TONE_MAPPING == 3
// Troy Sobotka's AgX in Rec. 2020 primaries, with Benjamin Wrensch's fit to its curve.
vec3 compress(vec3 light)
{
    light *= mat3(0.54481, 0.37380, 0.08138, 0.14042, 0.75411, 0.10540, 0.08882, 0.17886, 0.73232);
    vec3 stops = clamp((log2(max(light, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
    vec3 curve = -0.00232 + stops * (0.1191 + stops * (0.4298 + stops * (-6.868 + stops * (31.96 + stops * (-40.14 + stops * 15.5)))));
    curve *= mat3(1.12710, -0.11061, -0.01649, -0.14133, 1.15782, -0.01649, -0.14133, -0.11061, 1.25194);
    return pow(max(curve, 0.0), vec3(2.2)) * mat3(1.6605, -0.5876, -0.0728, -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187);
}
#elif TONE_MAPPING == 4
// By the equations of Khronos's PBR Neutral specification.
vec3 compress(vec3 light)
{
    float least = min(min(light.r, min(light.g, light.b)), 0.08);
    light -= least - least * least / 0.16;
    float peak = max(max(light.r, max(light.g, light.b)), 0.76);
    float new_peak = 1.0 - 0.24 * 0.24 / (peak - 0.52);
    return mix(vec3(new_peak), light * (new_peak / peak), 1.0 / (0.15 * (peak - new_peak) + 1.0));
}
#else
vec3 compress(vec3 light)
{
    return light;
}
#endif

// Within 0.02 of an 8-bit level. The coefficients come from tools/fit_shading.py.
vec3 encode_srgb(vec3 linear)
{
    vec3 root = sqrt(sqrt(clamp(linear, 0.0, 16.0)));
    vec3 curve = -0.06519 + root * (0.20029 + root * (1.11251 + root * (-0.32524 + root * 0.07768)));
    return mix(curve, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

vec3 for_display(vec3 light)
{
#if defined(LINEAR_OUTPUT)
    return min(light, 65000.0); // what half floats hold
#elif TONE_MAPPING == 0
    return encode_srgb(light);
#else
    return encode_srgb(clamp(compress(light * exposure), 0.0, 1.0));
#endif
}
