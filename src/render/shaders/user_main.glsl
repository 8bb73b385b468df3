// The main() of the Shader kinds, around the user's own.
#ifndef RAW_SHADER
void user_main();
#endif

#ifdef VERTEX_STAGE
#ifndef RAW_SHADER
vec3 position;
vec3 normal;
vec2 uv;
vec2 uv1;
vec4 tangent;
vec3 color;

void read_for_user()
{
    prepare_user_code();
    corner vertex = read_attributes();
    morph(vertex, int(color_and_pose.w));
    skin(vertex, int(color_and_pose.w));
    position = vertex.position;
    normal = vertex.normal;
    uv = vertex.first_uvs.xy;
    uv1 = vertex.first_uvs.zw;
    tangent = vertex.tangent;
    color = vertex.color.rgb;
}
#endif

// The user writes ordinary depth. Where that is what the camera's matrix gives, the pass's own is
// worked out afresh, with all its precision.
float depth_for_pass(vec4 clip)
{
    float ordinary = camera_projection[3].z - camera_projection[2].z * clip.w;
    bool projected = perspective > 0.0 && abs(clip.z - ordinary) <= 1e-6 * abs(clip.w);
    float converted = reversed_depth > 0.0 ? 0.5 * (clip.w - clip.z) : clip.z;
    return projected ? projection[3].z - projection[2].z * clip.w : converted;
}

void main()
{
#ifndef RAW_SHADER
    read_for_user();
#endif
#ifdef POINTS
    gl_PointSize = POINT_SIZE;
#endif
    user_main();
    gl_Position.z = depth_for_pass(gl_Position);
#ifdef VIEW_POSITION
    vec4 seen = inverse(projection) * gl_Position;
    view_position = seen.xyz / seen.w;
#endif
}

#else
#ifndef RAW_SHADER
vec4 outputColor(vec4 light)
{
    return vec4(add_fog(for_display(light.rgb)), light.a);
}
#endif

void main()
{
    prepare_user_code();
    user_main();
    settle_coverage();
}
#endif
