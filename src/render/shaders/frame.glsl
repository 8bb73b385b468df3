// What all the draws of a pass share. frame_block.c and lighting.h fill it in.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp samplerCube;
precision highp sampler2DShadow;

layout(std140) uniform frame_block {
    mat4 projection;        // from view space to what this pass draws, which may be a shadow map
    mat4 camera_projection; // with ordinary depth
    mat4 world_to_view;
    mat4 view_to_world;
    mat3 view_to_environment;
    vec3 fog_color;         // encoded as the pass's output is
    float fog_density;
    vec2 fog_range;         // where it starts, and 1 / how far it then takes to close
    vec2 half_size;         // of the viewport, in pixels
    vec2 log_depth;         // scale and offset for log2(depth)
    vec2 flat_depth;        // the same from gl_FragCoord.z to depth, in an orthographic view
    vec2 depth_range;       // the near plane, and 1 / how far the far plane is from it
    vec2 viewport_corner;
    float perspective;      // 1, or 0 for an orthographic view
    float reversed_depth;   // 1 or 0
    float exposure;
    float frame_padding;

    mat3x4 surround;
    mat3x4 reflected;
    vec3 ambient_light;
    int shadow_taps;
    ivec4 light_ends;
    vec4 shadows[9 * MAX_SHADOWS];
    // Three for each: (place, 1 / range), (colour, decay), (cone axis, cone offset).
    vec4 lights[3 * MAX_LIGHTS];
};

// Each pass or kind of material names its own.
uniform vec4 material[MATERIAL_VECTORS];
#define COMMON material // the first six, which most materials read

#ifdef VERTEX_STAGE
#define VARYING out
#else
#define VARYING in
#endif

#define INVERSE_PI 0.3183098862
