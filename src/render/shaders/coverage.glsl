// A fragment's depth, and all that may leave it out or veil it, whoever has coloured it.
float view_depth()
{
#ifdef VIEW_POSITION
    return -view_position.z;
#else
    return perspective > 0.0 ? 1.0 / gl_FragCoord.w : gl_FragCoord.z * flat_depth.x + flat_depth.y;
#endif
}

vec3 add_fog(vec3 color)
{
#if defined(EXPONENTIAL_FOG)
    float thickness = fog_density * view_depth();
    return mix(fog_color, color, exp(-thickness * thickness));
#elif defined(FOG)
    return mix(color, fog_color, smoothstep(0.0, 1.0, (view_depth() - fog_range.x) * fog_range.y));
#else
    return color;
#endif
}

#ifdef CLIPPING
uniform vec4 clipping_planes[2 * MAX_CLIPPING_PLANES];
uniform ivec2 clipping_ends; // of the planes that clip alone, and then of those that clip together

bool is_clipped()
{
    bool behind_one = false;
    bool behind_all = clipping_ends.y > clipping_ends.x;
    for (int i = 0; i < clipping_ends.y; i++) {
        bool beyond = dot(clipping_planes[i], vec4(view_position, 1.0)) < 0.0;
        behind_one = behind_one || (beyond && i < clipping_ends.x);
        behind_all = behind_all && (beyond || i < clipping_ends.x);
    }
    return behind_one || behind_all;
}
#endif

#ifdef SLICED
// The depths between which this pass draws; see slices.c. Either may be open.
uniform sampler2D slice_start;
uniform sampler2D slice_end;
uniform vec2 slice_is_closed;

float peel_depth()
{
    return (view_depth() - depth_range.x) * depth_range.y;
}

bool is_in_slice()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy - viewport_corner);
    // Two programs need not round alike, so a surface is taken for a little nearer than it is.
    float depth = peel_depth() * (1.0 - 3e-5) - 3e-7 * (1.0 - perspective);
    return (slice_is_closed.x == 0.0 || depth > texelFetch(slice_start, pixel, 0).r) &&
           (slice_is_closed.y == 0.0 || depth <= texelFetch(slice_end, pixel, 0).r);
}
#endif

// It comes last: shading takes derivatives, which need the neighbouring pixels still running.
void settle_coverage()
{
    bool left_out = false;
#if defined(PEEL)
    gl_FragDepth = peel_depth();
#elif defined(LOG_DEPTH)
    float depth = log2(view_depth()) * log_depth.x + log_depth.y;
    gl_FragDepth = depth + dot(POLYGON_OFFSET, vec2(max(abs(dFdx(depth)), abs(dFdy(depth))), 1.2e-7));
    left_out = depth > 1.0;
#endif
#ifdef SLICED
    left_out = left_out || !is_in_slice();
#endif
#ifdef CLIPPING
    left_out = left_out || is_clipped();
#endif
#ifdef DASHED
    left_out = left_out || mod(line_distance, DASH.y) > DASH.x;
#endif
#if defined(LOG_DEPTH) || defined(SLICED) || defined(CLIPPING) || defined(DASHED)
    if (left_out) {
        discard;
    }
#endif
}
