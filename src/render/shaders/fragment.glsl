// The fragment stage of the built-in materials.
#ifdef SURFACE_HOOK
void onSurface(inout Surface surface);
#endif
#ifdef OUTPUT_HOOK
void onOutput(inout vec4 color);
#endif

#if defined(CAPTURE)
out uvec4 captured;

// As capture.c reads it: depth, a normal on the octahedron, the node's slot and the instance.
void write_output(Surface surface, vec3 paint)
{
    vec3 normal = surface.normal / dot(abs(surface.normal), vec3(1.0));
    uvec2 place = uvec2(normal.xy * vec2(32767.0, 16383.0) + vec2(32767.5, 16383.5));
    uvec3 numbers = uvec3(identity + 0.25);
    captured = uvec4(floatBitsToUint(view_depth()), place.x | place.y << 16 | uint(normal.z < 0.0) << 31,
                     numbers.x | numbers.y << 16, numbers.z);
}
#elif defined(DEPTH_ONLY)
void write_output(Surface surface, vec3 paint)
{
}
#else
out vec4 fragment_color;

void write_output(Surface surface, vec3 paint)
{
    vec4 color = shade(surface, paint);
#ifdef OUTPUT_HOOK
    onOutput(color);
#endif
#if !defined(SHOW_NORMAL) && !defined(SHOW_DEPTH)
    color.rgb = add_fog(for_display(color.rgb));
#endif
#ifdef PREMULTIPLY
    color.rgb *= color.a;
#endif
    fragment_color = color;
}
#endif

void main()
{
    prepare_user_code();
    vec4 paint = painted_color();
    Surface surface = describe_surface(paint);
#ifdef SURFACE_HOOK
    onSurface(surface);
#endif
    write_output(surface, paint.rgb);
    settle_coverage();
#ifdef ALPHA_TEST
    if (surface.color.a < ALPHA_CUTOFF) {
        discard;
    }
#endif
}
