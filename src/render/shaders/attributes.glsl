// A vertex and its instance. The locations are those of trf_location in gpu.h.
layout(location = 10) in vec4 model_view_x;
layout(location = 11) in vec4 model_view_y;
layout(location = 12) in vec4 model_view_z;
layout(location = 13) in vec4 color_and_pose;

#define MODEL_VIEW_ROWS mat3x4(model_view_x, model_view_y, model_view_z)

corner blank_corner(int number, vec3 place)
{
    return corner(number, place, vec3(0.0), vec4(0.0), vec4(1.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
}

// The inverse transpose, but for its size: the cofactors, with the determinant's sign.
mat3 normal_rows(mat3 rows, out float handedness)
{
    mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    handedness = dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    return cofactors * handedness;
}

#ifndef WIDE_LINES
layout(location = 0) in vec3 in_position;
#ifdef READ_NORMALS
layout(location = 1) in vec3 in_normal;
#endif
#ifdef TANGENTS
layout(location = 2) in vec4 in_tangent;
#endif
#ifdef VERTEX_COLORS
layout(location = 3) in vec4 in_color;
#endif
#ifdef UV0
layout(location = 4) in vec2 in_uv0;
#endif
#ifdef UV1
layout(location = 5) in vec2 in_uv1;
#endif
#ifdef UV2
layout(location = 6) in vec2 in_uv2;
#endif
#ifdef UV3
layout(location = 7) in vec2 in_uv3;
#endif
#ifdef SKIN
layout(location = 8) in vec4 in_joints;
layout(location = 9) in vec4 in_weights;
#endif

corner read_attributes()
{
    corner vertex = blank_corner(gl_VertexID, in_position);
#ifdef READ_NORMALS
    vertex.normal = in_normal;
#endif
#ifdef TANGENTS
    vertex.tangent = in_tangent;
#endif
#ifdef VERTEX_COLORS
    vertex.color = in_color;
#endif
#ifdef UV0
    vertex.first_uvs.xy = in_uv0;
#endif
#ifdef UV1
    vertex.first_uvs.zw = in_uv1;
#endif
#ifdef UV2
    vertex.last_uvs.xy = in_uv2;
#endif
#ifdef UV3
    vertex.last_uvs.zw = in_uv3;
#endif
#ifdef SKIN
    vertex.joints = in_joints;
    vertex.weights = in_weights;
#endif
    return vertex;
}
#endif
