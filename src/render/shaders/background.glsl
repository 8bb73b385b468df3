// A scene's background map. Its intensity is the base colour; screen.c sets the rest.
#define BLURRINESS         material[1].x
#define VIEW_TO_BACKGROUND mat3(material[5].xyz, material[6].xyz, material[7].xyz)

in vec2 vUv;
out vec4 fragment_color;

// An orthographic view has no spread of directions, so it is lent one.
vec3 background_direction()
{
    vec2 scale = vec2(camera_projection[0].x, camera_projection[1].y);
    scale = perspective > 0.0 ? scale : 2.0 * scale / scale.y;
    return VIEW_TO_BACKGROUND * vec3((vUv * 2.0 - 1.0 + camera_projection[2].xy) / scale, -1.0);
}

void main()
{
#if defined(ENVIRONMENT)
    vec4 color = vec4(blurred_radiance(background_direction(), BLURRINESS), 1.0);
#elif defined(ENV_MAP_UV)
    vec4 color = vec4(sharp_radiance(background_direction()), 1.0);
#else
    vec4 color = texture(COLOR_MAP, transform_uv(COLOR_MAP_SLOT, vUv));
#endif
    fragment_color = vec4(for_display(color.rgb * BASE_COLOR.rgb) * color.a, color.a);
}
