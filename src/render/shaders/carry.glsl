// llvmpipe 22 fetches every number of a fragment shader's uniforms anew for each pixel, one lane at
// a time, which can take half of a frame. A flat varying costs it next to nothing. So on a software
// rasteriser the vertex stage passes the uniforms on, as many as source.c finds room for.
#ifdef CARRIES
flat VARYING vec4 carried_material[6];
flat VARYING vec2 carried_view;
flat VARYING vec4 carried_fog;
flat VARYING vec2 carried_fog_range;
#endif
#ifdef CARRIES_SURROUND
flat VARYING mat3x4 carried_surround;
#endif
#ifdef CARRIES_ENVIRONMENT
flat VARYING mat3 carried_turn;
#endif
#ifdef CARRIED_LIGHTS
flat VARYING vec4 carried_lights[CARRIED_LIGHTS];
#endif
#ifdef CARRIED_SHADOWS
flat VARYING vec4 carried_shadows[CARRIED_SHADOWS];
#endif
#ifdef CARRIES_REFLECTED
flat VARYING mat3x4 carried_reflected;
#endif

#ifdef VERTEX_STAGE
void carry_uniforms()
{
#ifdef CARRIES
    for (int i = 0; i < 6; i++) {
        carried_material[i] = material[i];
    }
    carried_view = vec2(perspective, exposure);
    carried_fog = vec4(fog_color, fog_density);
    carried_fog_range = fog_range;
#endif
#ifdef CARRIES_SURROUND
    carried_surround = surround;
#endif
#ifdef CARRIES_ENVIRONMENT
    carried_turn = view_to_environment;
#endif
#ifdef CARRIED_LIGHTS
    for (int i = 0; i < CARRIED_LIGHTS; i++) {
        carried_lights[i] = lights[i];
    }
#endif
#ifdef CARRIED_SHADOWS
    for (int i = 0; i < CARRIED_SHADOWS; i++) {
        carried_shadows[i] = shadows[i];
    }
#endif
#ifdef CARRIES_REFLECTED
    carried_reflected = reflected;
#endif
}

#else
#ifdef CARRIES
#undef COMMON
#define COMMON      carried_material
#define perspective carried_view.x
#define exposure    carried_view.y
#define fog_color   carried_fog.rgb
#define fog_density carried_fog.a
#define fog_range   carried_fog_range
#endif
#ifdef CARRIES_SURROUND
#define surround carried_surround
#endif
#ifdef CARRIES_ENVIRONMENT
#define view_to_environment carried_turn
#endif
#ifdef CARRIED_LIGHTS
#define lights carried_lights
#endif
#ifdef CARRIED_SHADOWS
#define shadows carried_shadows
#endif
#ifdef CARRIES_REFLECTED
#define reflected carried_reflected
#endif
#endif
