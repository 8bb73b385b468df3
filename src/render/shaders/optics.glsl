// Schlick's weight, for the cosine between the view and the half vector.
float fresnel_weight(float cosine)
{
    float slant = 1.0 - cosine;
    float squared = slant * slant;
    return squared * squared * slant;
}

// The cosines of the half vector with the normal and with the view.
vec2 half_cosines(vec3 normal, vec3 to_eye, vec3 to_light)
{
    vec3 halfway = to_light + to_eye;
    vec2 dots = vec2(dot(normal, halfway), dot(to_eye, halfway));
    return clamp(dots * inversesqrt(max(dot(halfway, halfway), 1e-12)), 0.0, 1.0);
}
