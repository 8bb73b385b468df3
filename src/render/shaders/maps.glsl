// The normal that a material's geometry and maps give.
#ifdef SHAPED
// The unit normal of the side that is seen.
vec3 face_normal()
{
#if defined(NORMALS) && defined(WIDE_LINES)
    return normalize(view_normal);
#elif defined(NORMALS)
    return view_normal * ((gl_FrontFacing ? 1.0 : -1.0) * inversesqrt(dot(view_normal, view_normal)));
#elif defined(FACELESS)
    return vec3(0.0, 0.0, 1.0);
#else
    return normalize(cross(normalize(dFdx(view_position)), dFdy(view_position)));
#endif
}

// Turns a change per pixel, across and up the screen, into a direction of the surface.
mat2x3 gradient_basis(vec3 across, vec3 up, vec3 normal)
{
    return mat2x3(cross(up, normal), cross(normal, across));
}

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

vec3 tilt_normal(vec3 normal, sampler2D map, vec2 uv, vec2 scale)
{
    vec3 tilt = texture(map, uv).xyz * 2.0 - 1.0;
    scale *= gl_FrontFacing ? 1.0 : BACK_RELIEF;
    return normalize(tangent_frame(normal, uv) * (tilt.xy * scale) + normal * tilt.z);
}

vec3 add_relief(vec3 normal)
{
#if defined(NORMAL_MAP_UV)
    return tilt_normal(normal, NORMAL_MAP, NORMAL_MAP_UV, NORMAL_SCALE);
#elif defined(BUMP_MAP_UV)
    vec2 uv = BUMP_MAP_UV;
    vec2 rise = vec2(texture(BUMP_MAP, uv + dFdx(uv)).r, texture(BUMP_MAP, uv + dFdy(uv)).r) -
                texture(BUMP_MAP, uv).r;
    // With steps of unit length, a bump looks the same whatever the size of its surface.
    vec3 across = normalize(dFdx(view_position));
    mat2x3 basis = gradient_basis(across, normalize(dFdy(view_position)), normal);
    float area = dot(across, basis[0]) * (gl_FrontFacing ? 1.0 : BACK_RELIEF);
    return normalize(abs(area) * normal - basis * (rise * (BUMP_SCALE * sign(area))));
#else
    return normal;
#endif
}
#endif

// What the maps and the vertices multiply the material's colour by.
vec4 painted_color()
{
    vec4 color = vec4(1.0);
#ifdef COLOR_MAP_UV
    color = texture(COLOR_MAP, COLOR_MAP_UV);
#endif
#ifdef HAS_TINT
    color *= tint;
#endif
#ifdef ALPHA_MAP_UV
    color.a *= texture(ALPHA_MAP, ALPHA_MAP_UV).g;
#endif
    return color;
}

float occlusion()
{
#ifdef AO_MAP_UV
    return mix(1.0, texture(AO_MAP, AO_MAP_UV).r, AO_MAP_INTENSITY);
#else
    return 1.0;
#endif
}

vec3 baked_light(vec3 otherwise)
{
#ifdef LIGHT_MAP_UV
    return texture(LIGHT_MAP, LIGHT_MAP_UV).rgb * LIGHT_MAP_INTENSITY;
#else
    return otherwise;
#endif
}

// From ambient and hemisphere lights, and the light map.
vec3 surrounding_light(vec3 normal)
{
#ifdef NO_SURROUND
    return baked_light(vec3(0.0));
#else
    return vec4(normal, 1.0) * surround + baked_light(vec3(0.0));
#endif
}

// All that is known of a pixel before it is lit. Hooks get it, so its names are public.
struct Surface {
    vec4 color;
    vec3 emissive;
    vec3 normal;
    float roughness;
    float metalness;
    vec2 uv;
    vec3 viewPosition;
    vec3 worldPosition;
};

Surface describe_surface(vec4 paint)
{
    Surface surface = Surface(BASE_COLOR * paint, EMISSIVE, vec3(0.0, 0.0, 1.0), ROUGHNESS, METALNESS,
                              vec2(0.0), vec3(0.0), vec3(0.0));
#ifdef EMISSIVE_MAP_UV
    surface.emissive *= texture(EMISSIVE_MAP, EMISSIVE_MAP_UV).rgb;
#endif
#ifdef SHAPED
    surface.normal = add_relief(face_normal());
#endif
#if defined(METALNESS_BESIDE_ROUGHNESS)
    vec2 factors = texture(ROUGHNESS_MAP, ROUGHNESS_MAP_UV).gb;
    surface.roughness *= factors.x;
    surface.metalness *= factors.y;
#elif defined(ROUGHNESS_MAP_UV)
    surface.roughness *= texture(ROUGHNESS_MAP, ROUGHNESS_MAP_UV).g;
#endif
#ifdef METALNESS_MAP_UV
    surface.metalness *= texture(METALNESS_MAP, METALNESS_MAP_UV).b;
#endif
#ifdef UV0
    surface.uv = uv_set0;
#endif
#ifdef VIEW_POSITION
    surface.viewPosition = view_position;
    surface.worldPosition = (view_to_world * vec4(view_position, 1.0)).xyz;
#endif
    return surface;
}
