// The colour of every kind of material but Standard and Physical.
float specular_strength()
{
#ifdef SPECULAR_MAP_UV
    return texture(SPECULAR_MAP, SPECULAR_MAP_UV).r;
#else
    return 1.0;
#endif
}

#if defined(LIT)
response direct_light(Surface surface)
{
#if defined(VERTEX_LIGHT) && defined(WIDE_LINES)
    return response(vertex_light[0], vertex_light[1]);
#elif defined(VERTEX_LIGHT)
    return response(gl_FrontFacing ? vertex_light[0] : vertex_light[2], gl_FrontFacing ? vertex_light[1] : vertex_light[3]);
#else
    return gather_lights(spot(view_position, face_normal(), surface.normal, toward_eye(view_position)));
#endif
}

vec3 own_color(Surface surface, vec3 paint)
{
    response direct = direct_light(surface);
    vec3 around = surrounding_light(surface.normal);
#ifdef ENVIRONMENT
    around += diffuse_radiance(surface.normal) / INVERSE_PI;
#endif
    vec3 indirect = around * surface.color.rgb;
#ifdef OWN_AMBIENT
    indirect += ambient_light * (AMBIENT * paint - surface.color.rgb);
#endif
    vec3 light = indirect * occlusion() + direct.diffuse * surface.color.rgb;
#ifdef PHONG
    light += direct.highlight * specular_strength() * mix(vec3(1.0), paint, METAL);
#endif
    return light * INVERSE_PI + surface.emissive;
}
#elif defined(MATCAP)
vec3 own_color(Surface surface, vec3 paint)
{
    vec3 to_eye = normalize(-view_position);
    vec3 right = normalize(vec3(to_eye.z, 0.0, -to_eye.x));
    // A hair inside the rim, which pictures of spheres often leave dark.
    vec2 place = 0.5 + 0.495 * (surface.normal * mat2x3(right, cross(to_eye, right)));
#ifdef MATCAP_MAP_UV
    return surface.color.rgb * texture(MATCAP_MAP, transform_uv(MATCAP_MAP_SLOT, place)).rgb;
#else
    return surface.color.rgb * (0.2 + 0.6 * place.y);
#endif
}
#elif defined(SHOW_NORMAL)
vec3 own_color(Surface surface, vec3 paint)
{
    return surface.normal * 0.5 + 0.5;
}
#elif defined(SHOW_DEPTH)
vec3 own_color(Surface surface, vec3 paint)
{
    vec4 clip = camera_projection * vec4(view_position, 1.0);
    return vec3(0.5 - 0.5 * clip.z / clip.w);
}
#else
vec3 own_color(Surface surface, vec3 paint)
{
    return surface.color.rgb * (baked_light(vec3(1.0 / INVERSE_PI)) * INVERSE_PI) * occlusion();
}
#endif

vec4 shade(Surface surface, vec3 paint)
{
    vec3 color = own_color(surface, paint);
#ifdef ENV_MAP_UV
    vec3 ray = -toward_eye(view_position);
    ray = REFRACTS > 0.0 ? refract(ray, surface.normal, REFRACTION_RATIO) : reflect(ray, surface.normal);
    vec3 mirrored = sharp_radiance(view_to_environment * ray + 1e-10);
    vec3 combined = COMBINE == 0.0 ? color * mirrored : COMBINE == 1.0 ? mirrored : color + mirrored;
    color = mix(color, combined, REFLECTIVITY * specular_strength());
#endif
    return vec4(color, max(surface.color.a, LEAST_ALPHA));
}
