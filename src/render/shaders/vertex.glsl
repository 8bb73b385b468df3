// The locations are those of trf_location in gpu.h.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 color;
layout(location = 4) in vec2 uv_set0;
layout(location = 5) in vec2 uv_set1;
layout(location = 6) in vec2 uv_set2;
layout(location = 7) in vec2 uv_set3;
layout(location = 10) in vec4 model_view_x;
layout(location = 11) in vec4 model_view_y;
layout(location = 12) in vec4 model_view_z;
layout(location = 13) in vec4 color_and_pose;

Vertex read_vertex()
{
    Vertex vertex = Vertex(position, vec3(0.0), vec3(0.0), vec4(1.0));
#ifdef NORMALS
    vertex.normal = normal;
#endif
#ifdef TANGENTS
    vertex.tangent = tangent.xyz;
#endif
#ifdef VERTEX_COLORS
    vertex.color = color;
#endif
    return vertex;
}

void pass_on_directions(Vertex vertex, mat3 rows)
{
#ifdef NORMALS
    // The cofactors are the inverse transpose, but for the determinant, of which only the sign counts.
    mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    float handedness = dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vec3 turned = vertex.normal * cofactors;
    view_normal = turned * (handedness * inversesqrt(max(dot(turned, turned), 1e-37)));
#endif
#ifdef TANGENTS
    view_tangent = vec4(normalize(vertex.tangent * rows), tangent.w * handedness);
#endif
}

void pass_on_uvs()
{
#ifdef UV0
    uv0 = uv_set0;
#endif
#ifdef UV1
    uv1 = uv_set1;
#endif
#ifdef UV2
    uv2 = uv_set2;
#endif
#ifdef UV3
    uv3 = uv_set3;
#endif
}

void main()
{
    Vertex vertex = read_vertex();
    deform(vertex, int(color_and_pose.w));

    mat3x4 rows = mat3x4(model_view_x, model_view_y, model_view_z);
    vec3 seen = vec4(vertex.position, 1.0) * rows;
    gl_Position = projection * vec4(seen, 1.0);
    pass_on_directions(vertex, mat3(rows));
    pass_on_uvs();
#ifdef HAS_VIEW_POSITION
    view_position = seen;
#endif
#ifdef HAS_TINT
    tint = vertex.color * vec4(color_and_pose.rgb, 1.0);
#endif
#ifdef POINTS
    gl_PointSize = POINT_SIZE * (POINT_ATTENUATION * perspective > 0.0 ? half_height / -seen.z : 1.0);
#endif
}
