// The colour of Standard and Physical materials.

// A highlight narrower than the normal's turn within a pixel would sparkle.
float drawable_roughness(float roughness, vec3 shape_normal)
{
    vec3 turn = max(abs(dFdx(shape_normal)), abs(dFdy(shape_normal)));
    return min(max(roughness, 0.045) + max(turn.x, max(turn.y, turn.z)), 1.0);
}

void set_specular(inout spot here, Surface surface)
{
#ifdef PHYSICAL
    float intensity = SPECULAR_INTENSITY;
    vec3 color = SPECULAR;
#ifdef SPECULAR_INTENSITY_MAP_UV
    intensity *= texture(SPECULAR_INTENSITY_MAP, SPECULAR_INTENSITY_MAP_UV).a;
#endif
#ifdef SPECULAR_COLOR_MAP_UV
    color *= texture(SPECULAR_COLOR_MAP, SPECULAR_COLOR_MAP_UV).rgb;
#endif
    float amplitude = (IOR - 1.0) / (IOR + 1.0);
    here.dielectric = min(color * (amplitude * amplitude), 1.0) * intensity;
    here.grazing = mix(intensity, 1.0, surface.metalness);
#else
    here.dielectric = vec3(0.04);
    here.grazing = 1.0;
#endif
    here.specular = mix(here.dielectric, surface.color.rgb, surface.metalness);
}

void set_layers(inout spot here)
{
#ifdef CLEARCOAT
    vec3 normal = here.shape_normal;
    float roughness = COAT_ROUGHNESS;
#ifdef CLEARCOAT_NORMAL_MAP_UV
    normal = tilt_normal(normal, CLEARCOAT_NORMAL_MAP, CLEARCOAT_NORMAL_MAP_UV, COAT_NORMAL_SCALE);
#endif
#ifdef CLEARCOAT_ROUGHNESS_MAP_UV
    roughness *= texture(CLEARCOAT_ROUGHNESS_MAP, CLEARCOAT_ROUGHNESS_MAP_UV).g;
#endif
    here.coat = make_facets(normal, here.to_eye, drawable_roughness(roughness, here.shape_normal));
#endif
#ifdef SHEEN
    here.sheen_color = SHEEN_COLOR;
    here.sheen_roughness = SHEEN_ROUGHNESS;
#ifdef SHEEN_COLOR_MAP_UV
    here.sheen_color *= texture(SHEEN_COLOR_MAP, SHEEN_COLOR_MAP_UV).rgb;
#endif
#ifdef SHEEN_ROUGHNESS_MAP_UV
    here.sheen_roughness *= texture(SHEEN_ROUGHNESS_MAP, SHEEN_ROUGHNESS_MAP_UV).a;
#endif
    here.sheen_roughness = clamp(here.sheen_roughness, 1e-4, 1.0);
#endif
}

spot describe_spot(Surface surface)
{
    spot here;
    here.place = view_position;
    here.shape_normal = face_normal();
    here.to_eye = toward_eye(view_position);
    here.base = make_facets(surface.normal, here.to_eye, drawable_roughness(surface.roughness, here.shape_normal));
    set_specular(here, surface);
    set_layers(here);
    return here;
}

// What a layer reflects of even light at the first bounce.
vec3 first_bounce(facets layer, vec3 specular, float grazing)
{
    return specular * layer.albedo.x + grazing * layer.albedo.y;
}

// What it reflects after further bounces among its facets (Fdez-Aguera, 2019).
vec3 later_bounces(spot here, vec3 specular)
{
    vec3 kept = mix(specular, vec3(1.0), 1.0 / 21.0) * (1.0 - here.base.albedo.x - here.base.albedo.y);
    return first_bounce(here.base, specular, here.grazing) * kept / (1.0 - kept);
}

#ifdef ENVIRONMENT
vec3 mirrored_radiance(facets layer, vec3 to_eye)
{
    // A rough lobe leans from the mirror direction toward the normal.
    vec3 way = mix(reflect(-to_eye, layer.normal), layer.normal, layer.alpha_squared);
    return blurred_radiance(view_to_environment * way, layer.roughness) * (ENVIRONMENT_INTENSITY / INVERSE_PI);
}

// Lagarde's (2014): a smooth surface seen head on mirrors what is open.
float highlight_occlusion(facets layer, float open)
{
#ifdef AO_MAP_UV
    return clamp(pow(layer.view_cosine + open, exp2(-16.0 * layer.roughness - 1.0)) - 1.0 + open, 0.0, 1.0);
#else
    return 1.0;
#endif
}
#endif

void add_indirect_light(inout response sum, spot here, Surface surface, vec3 energy_boost)
{
    float open = occlusion();
    vec3 around = surrounding_light(surface.normal);
    vec3 dielectric_later = later_bounces(here, here.dielectric);
    vec3 mirror = first_bounce(here.base, here.specular, here.grazing);
    vec3 highlight = vec3(0.0);
#ifdef REFLECTED_SURROUND
    highlight = (vec4(reflect(-here.to_eye, surface.normal), 1.0) * reflected) * mirror * energy_boost * open;
#endif
#ifdef ENVIRONMENT
    vec3 falling = diffuse_radiance(surface.normal) / INVERSE_PI;
    vec3 later = mix(dielectric_later, later_bounces(here, surface.color.rgb), surface.metalness);
    highlight += (mirrored_radiance(here.base, here.to_eye) * mirror + falling * later) * highlight_occlusion(here.base, open);
    around += falling;
#ifdef CLEARCOAT
    sum.coat += mirrored_radiance(here.coat, here.to_eye) * first_bounce(here.coat, vec3(COAT_SPECULAR), 1.0) * open;
#endif
#endif
    around *= open;
#ifdef SHEEN
    sum.sheen += around * sheen_albedo(here.base.view_cosine, here.sheen_roughness);
    float through = under_sheen(here, here.base.view_cosine);
    around *= through;
    highlight *= through;
#endif
    sum.highlight += highlight;
    sum.diffuse += around * (1.0 - first_bounce(here.base, here.dielectric, here.grazing) - dielectric_later);
}

#ifdef TRANSMISSION
uniform sampler2D behind;

// Four taps hide the blocks of the coarser mipmaps.
vec4 blurred_behind(vec2 uv, float blur)
{
    vec2 size = vec2(textureSize(behind, 0));
    float level = log2(size.x) * blur;
    vec2 reach = 0.4 * exp2(level) / size;
    return 0.25 * (textureLod(behind, uv + reach, level) + textureLod(behind, uv - reach, level) +
                   textureLod(behind, uv + vec2(reach.x, -reach.y), level) +
                   textureLod(behind, uv + vec2(-reach.x, reach.y), level));
}

// Puts what shows through in the place of the diffuse light.
vec4 transmit(vec3 diffuse, spot here, vec3 color)
{
    float share = TRANSMITTED_SHARE;
    float thickness = THICKNESS;
#ifdef TRANSMISSION_MAP_UV
    share *= texture(TRANSMISSION_MAP, TRANSMISSION_MAP_UV).r;
#endif
#ifdef THICKNESS_MAP_UV
    thickness *= texture(THICKNESS_MAP, THICKNESS_MAP_UV).g;
#endif
    vec3 inward = refract(-here.to_eye, here.base.normal, 1.0 / max(IOR, 1.0));
    vec3 path = mat3(world_to_view) * (mat3(view_to_world) * inward * model_scale) * thickness;
    vec4 leaving = camera_projection * vec4(here.place + path, 1.0);
    vec4 seen = blurred_behind(leaving.xy / leaving.w * 0.5 + 0.5, here.base.roughness * clamp(2.0 * IOR - 2.0, 0.0, 1.0));
    vec3 passed = color * exp(-ABSORPTION * length(path));
    vec4 through = vec4(seen.rgb * passed * (1.0 - first_bounce(here.base, here.specular, here.grazing)),
                        1.0 - (1.0 - seen.a) * dot(passed, vec3(1.0 / 3.0)));
    return mix(vec4(diffuse, 1.0), through, share);
}
#endif

#ifdef CLEARCOAT
vec3 add_coat(vec3 below, spot here, vec3 coat_light)
{
    float coat = COAT;
#ifdef CLEARCOAT_MAP_UV
    coat *= texture(CLEARCOAT_MAP, CLEARCOAT_MAP_UV).r;
#endif
    float mirror = mix(COAT_SPECULAR, 1.0, fresnel_weight(here.coat.view_cosine));
    return below + (coat_light - below * mirror) * clamp(coat, 0.0, 1.0);
}
#endif

vec4 shade(Surface surface, vec3 paint)
{
    spot here = describe_spot(surface);
    response sum = gather_lights(here);
    // Gives back the light that bounces more than once among the facets (Turquin, 2019).
    vec3 energy_boost = 1.0 + here.specular * (1.0 / (here.base.albedo.x + here.base.albedo.y) - 1.0);
    sum.highlight *= energy_boost;
    add_indirect_light(sum, here, surface, energy_boost);

    vec3 body = surface.color.rgb * (1.0 - surface.metalness);
    vec4 color = vec4(sum.diffuse * body * INVERSE_PI, 1.0);
#ifdef TRANSMISSION
    color = transmit(color.rgb, here, body);
#endif
    color.rgb += sum.highlight * INVERSE_PI + surface.emissive;
#ifdef SHEEN
    color.rgb += sum.sheen * here.sheen_color * INVERSE_PI;
#endif
#ifdef CLEARCOAT
    color.rgb = add_coat(color.rgb, here, sum.coat * INVERSE_PI);
#endif
    return vec4(color.rgb, color.a * max(surface.color.a, LEAST_ALPHA));
}
