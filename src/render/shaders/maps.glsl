// A material's maps, and the normal that they give. For each map in use, program.c declares its
// sampler and defines NAME_UV as its transformed coordinates.
uniform vec4 uv_rows[2 * MAP_COUNT];

vec2 transform_uv(int map, vec2 uv)
{
    return vec2(dot(uv_rows[2 * map].xyz, vec3(uv, 1.0)), dot(uv_rows[2 * map + 1].xyz, vec3(uv, 1.0)));
}

#ifdef LIT
// The unit normal of the side that is seen.
vec3 face_normal()
{
#ifdef NORMALS
    return view_normal * ((gl_FrontFacing ? 1.0 : -1.0) * inversesqrt(dot(view_normal, view_normal)));
#else
    return normalize(cross(normalize(dFdx(view_position)), dFdy(view_position)));
#endif
}

// Turns a change per pixel, across and up the screen, into a direction of the surface.
mat2x3 gradient_basis(vec3 across, vec3 up, vec3 normal)
{
    return mat2x3(cross(up, normal), cross(normal, across));
}

#ifdef NORMAL_MAP_UV
// The directions in which u and v grow.
mat2x3 tangent_frame(vec3 normal, vec2 uv)
{
#ifdef TANGENTS
    return mat2x3(normalize(view_tangent.xyz),
                  normalize(cross(view_normal, view_tangent.xyz) * view_tangent.w));
#else
    mat2x3 frame = gradient_basis(dFdx(view_position), dFdy(view_position), normal) *
                   transpose(mat2(dFdx(uv), dFdy(uv)));
    return frame * inversesqrt(max(max(dot(frame[0], frame[0]), dot(frame[1], frame[1])), 1e-37));
#endif
}
#endif

vec3 add_relief(vec3 normal)
{
    float relief = gl_FrontFacing ? 1.0 : BACK_RELIEF;
#if defined(NORMAL_MAP_UV)
    vec2 uv = NORMAL_MAP_UV;
    vec3 tilt = texture(normal_map, uv).xyz * 2.0 - 1.0;
    return normalize(tangent_frame(normal, uv) * (tilt.xy * NORMAL_SCALE * relief) + normal * tilt.z);
#elif defined(BUMP_MAP_UV)
    vec2 uv = BUMP_MAP_UV;
    vec2 rise = vec2(texture(bump_map, uv + dFdx(uv)).r, texture(bump_map, uv + dFdy(uv)).r) -
                texture(bump_map, uv).r;
    // With steps of unit length, a bump looks the same whatever the size of its surface.
    vec3 across = normalize(dFdx(view_position));
    mat2x3 basis = gradient_basis(across, normalize(dFdy(view_position)), normal);
    float area = dot(across, basis[0]) * relief;
    return normalize(abs(area) * normal - basis * (rise * (BUMP_SCALE * sign(area))));
#else
    return normal;
#endif
}
#endif
