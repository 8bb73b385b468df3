// The sum of a view's suns and lamps. Where the counts are constants, the loops unroll.
#ifndef LIGHT_ENDS
#define LIGHT_ENDS light_ends
#endif

struct beam {
    vec3 to_light;
    vec3 color;
    float span;
};

beam lamp_beam(int index, vec3 point)
{
    vec4 place = lights[3 * index];
    vec4 color = lights[3 * index + 1];
    vec3 offset = place.xyz - point;
    float span_squared = max(dot(offset, offset), 1e-20);
    float inverse_span = inversesqrt(span_squared);
    vec3 to_light = offset * inverse_span;
    float reach = span_squared * place.w * place.w;
    float window = max(1.0 - reach * reach, 0.0);
    float falloff = min(pow(span_squared, -0.5 * color.a), 100.0) * window * window;
    float cone = smoothstep(0.0, 1.0, dot(lights[3 * index + 2], vec4(to_light, 1.0)));
    return beam(to_light, color.rgb * (falloff * cone), span_squared * inverse_span);
}

response gather_lights(spot here)
{
    response sum = NO_RESPONSE;
#ifdef SHADOWS
    for (int i = 0; i < LIGHT_ENDS.x; i++) {
        vec3 to_light = lights[3 * i].xyz;
        add_light(sum, here, to_light, lights[3 * i + 1].rgb * sun_shadow(i, here, to_light));
    }
    for (int i = LIGHT_ENDS.y; i < LIGHT_ENDS.z; i++) {
        beam lamp = lamp_beam(i, here.place);
        int shadow = i - LIGHT_ENDS.y + LIGHT_ENDS.x;
        add_light(sum, here, lamp.to_light, lamp.color * lamp_shadow(shadow, here, lamp.to_light, lamp.span));
    }
#define FIRST_PLAIN_SUN  LIGHT_ENDS.x
#define FIRST_PLAIN_LAMP LIGHT_ENDS.z
#else
#define FIRST_PLAIN_SUN  0
#define FIRST_PLAIN_LAMP LIGHT_ENDS.y
#endif
    for (int i = FIRST_PLAIN_SUN; i < LIGHT_ENDS.y; i++) {
        add_light(sum, here, lights[3 * i].xyz, lights[3 * i + 1].rgb);
    }
    for (int i = FIRST_PLAIN_LAMP; i < LIGHT_ENDS.w; i++) {
        beam lamp = lamp_beam(i, here.place);
        add_light(sum, here, lamp.to_light, lamp.color);
    }
    return sum;
}
