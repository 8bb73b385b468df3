#include "io/three/tables.h"

const trf_choice trf_three_material_types[] = {
    [TRF_MATERIAL_STANDARD] = {"MeshStandardMaterial", TRF_BY_NAME},
    [TRF_MATERIAL_BASIC] = {"MeshBasicMaterial", TRF_BY_NAME},
    [TRF_MATERIAL_LAMBERT] = {"MeshLambertMaterial", TRF_BY_NAME},
    [TRF_MATERIAL_PHONG] = {"MeshPhongMaterial", TRF_BY_NAME},
    [TRF_MATERIAL_LINE] = {"LineBasicMaterial", TRF_BY_NAME},
    [TRF_MATERIAL_POINTS] = {"PointsMaterial", TRF_BY_NAME},
    [TRF_MATERIAL_SPRITE] = {"SpriteMaterial", TRF_BY_NAME},
    [TRF_MATERIAL_PHYSICAL] = {"MeshPhysicalMaterial", TRF_BY_NAME},
    [TRF_MATERIAL_TOON] = {"MeshToonMaterial", TRF_BY_NAME},
    [TRF_MATERIAL_MATCAP] = {"MeshMatcapMaterial", TRF_BY_NAME},
    [TRF_MATERIAL_NORMAL] = {"MeshNormalMaterial", TRF_BY_NAME},
    [TRF_MATERIAL_DEPTH] = {"MeshDepthMaterial", TRF_BY_NAME},
    [TRF_MATERIAL_SHADER] = {"ShaderMaterial", TRF_BY_NAME},
    [TRF_MATERIAL_RAW_SHADER] = {"RawShaderMaterial", TRF_BY_NAME},
    {0},
};

static const trf_choice sides[] = {
    [TRF_SIDE_FRONT] = {"FrontSide", 0},
    [TRF_SIDE_BACK] = {"BackSide", 1},
    [TRF_SIDE_DOUBLE] = {"DoubleSide", 2},
    {0},
};

static const trf_choice blendings[] = {
    [TRF_BLENDING_NORMAL] = {"NormalBlending", 1},
    [TRF_BLENDING_NONE] = {"NoBlending", 0},
    [TRF_BLENDING_ADDITIVE] = {"AdditiveBlending", 2},
    [TRF_BLENDING_SUBTRACTIVE] = {"SubtractiveBlending", 3},
    [TRF_BLENDING_MULTIPLY] = {"MultiplyBlending", 4},
    [TRF_BLENDING_CUSTOM] = {"CustomBlending", 5},
    {0},
};

static const trf_choice factors[] = {
    [TRF_BLEND_ZERO] = {"ZeroFactor", 200},
    [TRF_BLEND_ONE] = {"OneFactor", 201},
    [TRF_BLEND_SOURCE_COLOR] = {"SrcColorFactor", 202},
    [TRF_BLEND_ONE_MINUS_SOURCE_COLOR] = {"OneMinusSrcColorFactor", 203},
    [TRF_BLEND_SOURCE_ALPHA] = {"SrcAlphaFactor", 204},
    [TRF_BLEND_ONE_MINUS_SOURCE_ALPHA] = {"OneMinusSrcAlphaFactor", 205},
    [TRF_BLEND_DESTINATION_ALPHA] = {"DstAlphaFactor", 206},
    [TRF_BLEND_ONE_MINUS_DESTINATION_ALPHA] = {"OneMinusDstAlphaFactor", 207},
    [TRF_BLEND_DESTINATION_COLOR] = {"DstColorFactor", 208},
    [TRF_BLEND_ONE_MINUS_DESTINATION_COLOR] = {"OneMinusDstColorFactor", 209},
    {0},
};

static const trf_choice equations[] = {
    [TRF_BLEND_ADD] = {"AddEquation", 100},
    [TRF_BLEND_SUBTRACT] = {"SubtractEquation", 101},
    [TRF_BLEND_REVERSE_SUBTRACT] = {"ReverseSubtractEquation", 102},
    [TRF_BLEND_MIN] = {"MinEquation", 103},
    [TRF_BLEND_MAX] = {"MaxEquation", 104},
    {0},
};

static const trf_choice depth_functions[] = {
    [TRF_DEPTH_NEVER] = {"NeverDepth", 0},
    [TRF_DEPTH_ALWAYS] = {"AlwaysDepth", 1},
    [TRF_DEPTH_LESS] = {"LessDepth", 2},
    [TRF_DEPTH_LESS_EQUAL] = {"LessEqualDepth", 3},
    [TRF_DEPTH_EQUAL] = {"EqualDepth", 4},
    [TRF_DEPTH_GREATER_EQUAL] = {"GreaterEqualDepth", 5},
    [TRF_DEPTH_GREATER] = {"GreaterDepth", 6},
    [TRF_DEPTH_NOT_EQUAL] = {"NotEqualDepth", 7},
    {0},
};

static const trf_choice combines[] = {
    [TRF_COMBINE_MULTIPLY] = {"MultiplyOperation", 0},
    [TRF_COMBINE_MIX] = {"MixOperation", 1},
    [TRF_COMBINE_ADD] = {"AddOperation", 2},
    {0},
};

static const trf_choice caps[] = {
    [TRF_CAP_ROUND] = {"round", TRF_BY_NAME},
    [TRF_CAP_BUTT] = {"butt", TRF_BY_NAME},
    [TRF_CAP_SQUARE] = {"square", TRF_BY_NAME},
    {0},
};

static const trf_choice joins[] = {
    [TRF_JOIN_ROUND] = {"round", TRF_BY_NAME},
    [TRF_JOIN_BEVEL] = {"bevel", TRF_BY_NAME},
    [TRF_JOIN_MITER] = {"miter", TRF_BY_NAME},
    {0},
};

#define FIELD(key, field)           TRF_FIELD(trf_material_desc, key, field)
#define CHOICE(key, field, choices) TRF_CHOICE(trf_material_desc, key, field, choices)
const trf_field trf_three_material_fields[] = {
    FIELD("color", color),
    FIELD("opacity", opacity),
    FIELD("alphaTest", alpha_test),
    CHOICE("side", side, sides),
    CHOICE("shadowSide", shadow_side, sides),
    FIELD("visible", visible),
    FIELD("transparent", transparent),
    FIELD("vertexColors", vertex_colors),
    FIELD("flatShading", flat_shading),
    FIELD("wireframe", wireframe),
    FIELD("fog", fog),
    FIELD("toneMapped", tone_mapped),
    FIELD("forceSinglePass", single_pass),
    FIELD("depthTest", depth_test),
    FIELD("depthWrite", depth_write),
    FIELD("colorWrite", color_write),
    FIELD("premultipliedAlpha", premultiplied_alpha),
    CHOICE("depthFunc", depth_function, depth_functions),
    CHOICE("blending", blending, blendings),
    CHOICE("blendSrc", blend_color.source, factors),
    CHOICE("blendDst", blend_color.destination, factors),
    CHOICE("blendEquation", blend_color.equation, equations),
    FIELD("clipIntersection", clip_intersection),
    FIELD("clipShadows", clip_shadows),
    FIELD("sizeAttenuation", size_attenuation),
    FIELD("size", size),
    FIELD("rotation", rotation),
    FIELD("linewidth", line_width),
    FIELD("wireframeLinewidth", line_width),
    CHOICE("linecap", line_cap, caps),
    CHOICE("wireframeLinecap", line_cap, caps),
    CHOICE("linejoin", line_join, joins),
    CHOICE("wireframeLinejoin", line_join, joins),
    FIELD("dashSize", dash_size),
    FIELD("gapSize", gap_size),
    FIELD("emissive", emissive),
    FIELD("emissiveIntensity", emissive_intensity),
    FIELD("normalScale", normal_scale),
    FIELD("bumpScale", bump_scale),
    FIELD("displacementScale", displacement_scale),
    FIELD("displacementBias", displacement_bias),
    FIELD("aoMapIntensity", ao_map_intensity),
    FIELD("lightMapIntensity", light_map_intensity),
    FIELD("specular", specular),
    FIELD("shininess", shininess),
    CHOICE("combine", combine, combines),
    FIELD("reflectivity", reflectivity),
    FIELD("refractionRatio", refraction_ratio),
    FIELD("roughness", roughness),
    FIELD("metalness", metalness),
    FIELD("envMapIntensity", env_map_intensity),
    FIELD("specularIntensity", specular_intensity),
    FIELD("specularColor", specular_color),
    FIELD("clearcoat", clearcoat),
    FIELD("clearcoatRoughness", clearcoat_roughness),
    FIELD("clearcoatNormalScale", clearcoat_normal_scale),
    FIELD("sheen", sheen),
    FIELD("sheenColor", sheen_color),
    FIELD("sheenRoughness", sheen_roughness),
    FIELD("transmission", transmission),
    FIELD("thickness", thickness),
    FIELD("attenuationDistance", attenuation_distance),
    FIELD("attenuationColor", attenuation_color),
    FIELD("ior", ior),
    FIELD("map", map),
    FIELD("alphaMap", alpha_map),
    FIELD("emissiveMap", emissive_map),
    FIELD("normalMap", normal_map),
    FIELD("bumpMap", bump_map),
    FIELD("displacementMap", displacement_map),
    FIELD("specularMap", specular_map),
    FIELD("roughnessMap", roughness_map),
    FIELD("metalnessMap", metalness_map),
    FIELD("aoMap", ao_map),
    FIELD("lightMap", light_map),
    FIELD("gradientMap", gradient_map),
    FIELD("matcap", matcap),
    FIELD("envMap", env_map),
    FIELD("specularIntensityMap", specular_intensity_map),
    FIELD("specularColorMap", specular_color_map),
    FIELD("clearcoatMap", clearcoat_map),
    FIELD("clearcoatRoughnessMap", clearcoat_roughness_map),
    FIELD("clearcoatNormalMap", clearcoat_normal_map),
    FIELD("sheenColorMap", sheen_color_map),
    FIELD("sheenRoughnessMap", sheen_roughness_map),
    FIELD("transmissionMap", transmission_map),
    FIELD("thicknessMap", thickness_map),
    {0},
};

const trf_field trf_three_blend_alpha_fields[] = {
    CHOICE("blendSrcAlpha", blend_alpha.source, factors),
    CHOICE("blendDstAlpha", blend_alpha.destination, factors),
    CHOICE("blendEquationAlpha", blend_alpha.equation, equations),
    {0},
};

const trf_field trf_three_polygon_offset_fields[] = {
    FIELD("polygonOffsetFactor", polygon_offset_factor),
    FIELD("polygonOffsetUnits", polygon_offset_units),
    {0},
};

const trf_field trf_three_dropped_material_fields[] = {
    FIELD("ambient", ambient),
    FIELD("wrapAround", wrap_around),
    FIELD("metal", metal),
    FIELD("perPixel", per_pixel),
    {0},
};

#undef FIELD
#define FIELD(key, field) TRF_FIELD(trf_light_desc, key, field)
const trf_field trf_three_light_fields[] = {
    FIELD("color", color),
    FIELD("intensity", intensity),
    FIELD("groundColor", ground_color),
    FIELD("distance", distance),
    FIELD("decay", decay),
    FIELD("angle", angle),
    FIELD("penumbra", penumbra),
    FIELD("castShadow", cast_shadow),
    {0},
};

const trf_field trf_three_shadow_fields[] = {
    FIELD("intensity", shadow_intensity),
    FIELD("normalBias", shadow_normal_bias),
    FIELD("radius", shadow_radius),
    {0},
};

#undef FIELD
#define FIELD(key, field) TRF_FIELD(trf_scene_desc, key, field)
const trf_field trf_three_scene_fields[] = {
    FIELD("backgroundIntensity", background_intensity),
    FIELD("backgroundBlurriness", background_blurriness),
    FIELD("backgroundRotation", background_rotation),
    FIELD("environment", environment),
    FIELD("environmentIntensity", environment_intensity),
    FIELD("environmentRotation", environment_rotation),
    {0},
};

const trf_field trf_three_fog_fields[] = {
    FIELD("color", fog_color),
    FIELD("near", fog_near),
    FIELD("far", fog_far),
    FIELD("density", fog_density),
    {0},
};

#undef FIELD
#define FIELD(key, field) TRF_FIELD(trf_texture_desc, key, field)
const trf_field trf_three_texture_fields[] = {
    FIELD("channel", channel),   FIELD("anisotropy", anisotropy),
    FIELD("flipY", flip_v),      FIELD("offset", offset),
    FIELD("repeat", repeat),     FIELD("center", center),
    FIELD("rotation", rotation), {0},
};

#undef FIELD
#define FIELD(key, field) TRF_FIELD(trf_camera_desc, key, field)
const trf_field trf_three_camera_fields[] = {
    FIELD("near", near_plane), FIELD("far", far_plane), FIELD("zoom", zoom),
    FIELD("aspect", aspect),   FIELD("left", left),     FIELD("right", right),
    FIELD("bottom", bottom),   FIELD("top", top),       {0},
};

#undef FIELD
#define FIELD(key, field) TRF_FIELD(trf_curve_desc, key, field)
const trf_field trf_three_curve_fields[] = {
    FIELD("arcLengthDivisions", arc_length_divisions),
    FIELD("closed", closed),
    FIELD("tension", tension),
    FIELD("xRadius", radii.x),
    FIELD("yRadius", radii.y),
    FIELD("aStartAngle", start_angle),
    FIELD("aEndAngle", end_angle),
    FIELD("aClockwise", clockwise),
    FIELD("aRotation", rotation),
    FIELD("autoClose", auto_close),
    {0},
};

const char *const trf_three_curve_spacings[] = {[TRF_CATMULL_ROM_CENTRIPETAL] = "centripetal",
                                                [TRF_CATMULL_ROM_CHORDAL] = "chordal",
                                                [TRF_CATMULL_ROM_UNIFORM] = "catmullrom",
                                                NULL};
