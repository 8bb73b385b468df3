// How Lambert, Phong and Toon answer to one light: pi times the true reflectance, and before the
// surface's colour. Either stage may run it.
struct spot {
    vec3 place;
    vec3 shape_normal; // without the maps
    vec3 normal;
    vec3 to_eye;
};

struct response {
    vec3 diffuse;
    vec3 highlight;
};

#define NO_RESPONSE response(vec3(0.0), vec3(0.0))

vec3 diffuse_weight(float cosine)
{
#if defined(GRADIENT_MAP_UV)
    return textureLod(GRADIENT_MAP, vec2(0.5 * cosine + 0.5, 0.0), 0.0).rrr;
#elif defined(TOON)
    float blur = fwidth(cosine) * 0.5;
    return vec3(0.7 + 0.3 * smoothstep(0.4 - blur, 0.4 + blur + 1e-6, cosine));
#elif defined(WRAP_AROUND)
    return mix(vec3(max(cosine, 0.0)), vec3(0.5 * cosine + 0.5), WRAP_RGB);
#else
    return vec3(max(cosine, 0.0));
#endif
}

void add_light(inout response sum, spot here, vec3 to_light, vec3 color)
{
    float cosine = dot(here.normal, to_light);
    sum.diffuse += color * diffuse_weight(cosine);
#ifdef PHONG
    vec2 cosines = half_cosines(here.normal, here.to_eye, to_light);
    float lobe = (SHININESS + 2.0) / 8.0 * pow(max(cosines.x, 1e-6), SHININESS);
    sum.highlight += color * mix(SPECULAR, vec3(1.0), fresnel_weight(cosines.y)) * (lobe * max(cosine, 0.0));
#endif
}
