// The vertex stage of the built-in materials. For wide lines, lines.glsl has its main().
void pass_on_uvs(corner vertex)
{
#ifdef UV0
    uv_set0 = vertex.first_uvs.xy;
#endif
#ifdef UV1
    uv_set1 = vertex.first_uvs.zw;
#endif
#ifdef UV2
    uv_set2 = vertex.last_uvs.xy;
#endif
#ifdef UV3
    uv_set3 = vertex.last_uvs.zw;
#endif
}

#ifdef SPRITE
vec3 face_camera(vec2 place)
{
    mat3 axes = transpose(mat3(MODEL_VIEW_ROWS));
    vec3 origin = vec4(0.0, 0.0, 0.0, 1.0) * MODEL_VIEW_ROWS;
    place *= vec2(length(axes[0]), length(axes[1])) * (perspective > SIZE_ATTENUATION ? -origin.z : 1.0);
    return origin + vec3(place * SPRITE_TURN.x + vec2(-place.y, place.x) * SPRITE_TURN.y, 0.0);
}
#endif

// Deforms a vertex, and gives its place in view space.
vec3 locate(inout corner vertex)
{
    int pose = int(color_and_pose.w);
    morph(vertex, pose);
#ifdef VERTEX_HOOK
    Vertex hooked = Vertex(vertex.position, vertex.normal, vertex.first_uvs.xy, vertex.color);
    onVertex(hooked);
    vertex.position = hooked.position;
    vertex.normal = hooked.normal;
    vertex.first_uvs.xy = hooked.uv;
    vertex.color = hooked.color;
#endif
    skin(vertex, pose);
    pass_on_uvs(vertex);
#ifdef DISPLACEMENT_MAP_UV
    float height = textureLod(DISPLACEMENT_MAP, DISPLACEMENT_MAP_UV, 0.0).r * DISPLACEMENT.x + DISPLACEMENT.y;
    vertex.position += vertex.normal * (height * inversesqrt(max(dot(vertex.normal, vertex.normal), 1e-37)));
#endif
#ifdef SPRITE
    return face_camera(vertex.position.xy);
#else
    return vec4(vertex.position, 1.0) * MODEL_VIEW_ROWS;
#endif
}

void pass_on_directions(corner vertex)
{
#ifdef NORMALS
    float handedness;
    vec3 turned = vertex.normal * normal_rows(mat3(MODEL_VIEW_ROWS), handedness);
    view_normal = turned * inversesqrt(max(dot(turned, turned), 1e-37));
#endif
#ifdef TANGENTS
    view_tangent = vec4(normalize(vertex.tangent.xyz * mat3(MODEL_VIEW_ROWS)), vertex.tangent.w * handedness);
#endif
}

void pass_on(corner vertex, vec3 seen)
{
    carry_uniforms();
    pass_on_directions(vertex);
#ifdef VIEW_POSITION
    view_position = seen;
#endif
#ifdef CAPTURE
    identity = color_and_pose.rgb;
#endif
#if defined(INSTANCE_COLORS)
    tint = vertex.color * vec4(color_and_pose.rgb, 1.0);
#elif defined(HAS_TINT)
    tint = vertex.color;
#endif
#ifdef TRANSMISSION
    mat3 axes = transpose(mat3(MODEL_VIEW_ROWS));
    model_scale = vec3(length(axes[0]), length(axes[1]), length(axes[2]));
#endif
#ifdef VERTEX_LIGHT
    response front = gather_lights(spot(seen, view_normal, view_normal, toward_eye(seen)));
    response back = gather_lights(spot(seen, -view_normal, -view_normal, toward_eye(seen)));
    vertex_light[0] = front.diffuse;
    vertex_light[1] = front.highlight;
    vertex_light[2] = back.diffuse;
    vertex_light[3] = back.highlight;
#endif
}

#ifndef WIDE_LINES
void main()
{
    prepare_user_code();
    corner vertex = read_attributes();
    vec3 seen = locate(vertex);
    pass_on(vertex, seen);
    gl_Position = projection * vec4(seen, 1.0);
#ifdef POINTS
    gl_PointSize = POINT_SIZE * (SIZE_ATTENUATION * perspective > 0.0 ? half_size.y / -seen.z : 1.0);
#endif
}
#endif
