// What both stages read. program.c defines the features; frame.c and material.c fill in the values.
precision highp float;
precision highp int;
precision highp sampler2D;

layout(std140) uniform Frame {
    mat4 projection;
    float perspective; // 1, or 0 for an orthographic view
    float half_height; // of the viewport, in pixels
    vec2 log_depth;    // scale and offset for log2(depth)
    vec3 fog_color;    // sRGB
    float fog_density;
    vec2 fog_range;    // where it starts, and 1 / how far it then takes to close
    mat3x4 surround;
    mat3x4 reflected;
    int directional_count;
    int light_count;
    // Three for each: (place, 1 / range), (colour, decay), (cone axis, cone offset).
    vec4 lights[3 * MAX_LIGHTS];
};

uniform vec4 material[6];
#define BASE_COLOR          material[0]
#define EMISSIVE            material[1].rgb
#define ALPHA_CUTOFF        material[1].a
#define SPECULAR            material[2].rgb
#define SHININESS           material[2].a
#define ROUGHNESS           material[3].x
#define METALNESS           material[3].y
#define AO_MAP_INTENSITY    material[3].z
#define LIGHT_MAP_INTENSITY material[3].w
#define NORMAL_SCALE        material[4].xy
#define BUMP_SCALE          material[4].z
#define BACK_RELIEF         material[4].w // -1 where a back face shows the front's bumps as dents
#define LEAST_ALPHA         material[5].x // 1 unless the material is transparent
#define POINT_SIZE          material[5].y
#define POINT_ATTENUATION   material[5].z

#ifdef VERTEX_STAGE
#define VARYING out
#else
#define VARYING in
#endif

// Each costs a software rasteriser time at every pixel, so a variant has only those that it needs.
#if defined(LIT) || defined(FOG) || defined(LOG_DEPTH)
#define HAS_VIEW_POSITION
VARYING vec3 view_position;
#endif
#ifdef NORMALS
VARYING vec3 view_normal;
#endif
#ifdef TANGENTS
VARYING vec4 view_tangent;
#endif
#if defined(VERTEX_COLORS) || defined(INSTANCE_COLORS)
#define HAS_TINT
VARYING vec4 tint;
#endif
#ifdef UV0
VARYING vec2 uv0;
#endif
#ifdef UV1
VARYING vec2 uv1;
#endif
#ifdef UV2
VARYING vec2 uv2;
#endif
#ifdef UV3
VARYING vec2 uv3;
#endif
