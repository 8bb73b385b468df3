/** @file Materials. Fields and defaults are three.js's; colours are linear. */
#ifndef TRF_SCENE_MATERIAL_H
#define TRF_SCENE_MATERIAL_H

#include <trefoil/scene/texture.h>

TRF_BEGIN_DECLS

/** The most clipping planes of one material, and of one draw. */
#define TRF_MAX_CLIPPING_PLANES 8

/** A counted resource. Zero is null. */
typedef struct trf_material {
    uint64_t id;
} trf_material;

/** The null material. A mesh draws it as plain unlit white. */
static const trf_material TRF_NO_MATERIAL = {0};

/** How a surface answers to light. */
typedef enum trf_material_kind {
    TRF_MATERIAL_STANDARD = 0,    /**< Physically based, by metalness and roughness. */
    TRF_MATERIAL_BASIC = 1,       /**< Needs no light. */
    TRF_MATERIAL_LAMBERT = 2,     /**< Matte. */
    TRF_MATERIAL_PHONG = 3,       /**< Matte with a highlight. */
    TRF_MATERIAL_LINE = 4,        /**< For lines, whole or dashed; needs no light. */
    TRF_MATERIAL_POINTS = 5,      /**< For points; needs no light. */
    TRF_MATERIAL_SPRITE = 6,      /**< For sprites; needs no light, and starts transparent. */
    TRF_MATERIAL_PHYSICAL = 7,    /**< Standard with a clear coat, sheen and transmission. */
    TRF_MATERIAL_TOON = 8,        /**< Matte, in bands. */
    TRF_MATERIAL_MATCAP = 9,      /**< Takes its light from a picture of a sphere. */
    TRF_MATERIAL_NORMAL = 10,     /**< Shows the normal, in view space, as a colour. */
    TRF_MATERIAL_DEPTH = 11,      /**< White at the near plane, black at the far. */
    TRF_MATERIAL_SHADER = 12,     /**< Your GLSL, given matrices and attributes; see shader.h. */
    TRF_MATERIAL_RAW_SHADER = 13, /**< Your GLSL, with nothing declared for it. */
} trf_material_kind;

/** Which faces are drawn. The front is the side from which a triangle runs anticlockwise. */
typedef enum trf_side {
    TRF_SIDE_FRONT = 0,
    TRF_SIDE_BACK = 1,
    TRF_SIDE_DOUBLE = 2,
} trf_side;

/** How a fragment's colour is combined with what is already there. */
typedef enum trf_blending {
    TRF_BLENDING_NORMAL = 0,      /**< Over it, by alpha, if the material is transparent. */
    TRF_BLENDING_NONE = 1,        /**< In its place, alpha included. */
    TRF_BLENDING_ADDITIVE = 2,    /**< Added, times alpha. */
    TRF_BLENDING_SUBTRACTIVE = 3, /**< Multiplies it by 1 - colour * alpha. */
    TRF_BLENDING_MULTIPLY = 4,    /**< Multiplies it, as far as alpha says. */
    TRF_BLENDING_CUSTOM = 5,      /**< By `blend_color` and `blend_alpha`. */
} trf_blending;

/** What a side of a custom blend is multiplied by. The source is the fragment. */
typedef enum trf_blend_factor {
    TRF_BLEND_ZERO = 0,
    TRF_BLEND_ONE = 1,
    TRF_BLEND_SOURCE_COLOR = 2,
    TRF_BLEND_ONE_MINUS_SOURCE_COLOR = 3,
    TRF_BLEND_SOURCE_ALPHA = 4,
    TRF_BLEND_ONE_MINUS_SOURCE_ALPHA = 5,
    TRF_BLEND_DESTINATION_ALPHA = 6,
    TRF_BLEND_ONE_MINUS_DESTINATION_ALPHA = 7,
    TRF_BLEND_DESTINATION_COLOR = 8,
    TRF_BLEND_ONE_MINUS_DESTINATION_COLOR = 9,
} trf_blend_factor;

/** How the two sides of a custom blend are joined. The last two ignore the factors. */
typedef enum trf_blend_equation {
    TRF_BLEND_ADD = 0,
    TRF_BLEND_SUBTRACT = 1, /**< The source less the destination. */
    TRF_BLEND_REVERSE_SUBTRACT = 2,
    TRF_BLEND_MIN = 3,
    TRF_BLEND_MAX = 4,
} trf_blend_equation;

/** A custom blend. */
typedef struct trf_blend {
    trf_blend_factor source;      /**< The source's alpha. */
    trf_blend_factor destination; /**< One minus that. */
    trf_blend_equation equation;  /**< Add. */
} trf_blend;

/** When a fragment passes the depth test. Less is nearer. */
typedef enum trf_depth_function {
    TRF_DEPTH_NEVER = 0,
    TRF_DEPTH_ALWAYS = 1,
    TRF_DEPTH_LESS = 2,
    TRF_DEPTH_LESS_EQUAL = 3,
    TRF_DEPTH_EQUAL = 4,
    TRF_DEPTH_GREATER_EQUAL = 5,
    TRF_DEPTH_GREATER = 6,
    TRF_DEPTH_NOT_EQUAL = 7,
} trf_depth_function;

/** How a classic material takes in its environment map, as far as `reflectivity` says. */
typedef enum trf_combine {
    TRF_COMBINE_MULTIPLY = 0,
    TRF_COMBINE_MIX = 1,
    TRF_COMBINE_ADD = 2,
} trf_combine;

/** The end of a wide line. */
typedef enum trf_line_cap {
    TRF_CAP_ROUND = 0,
    TRF_CAP_BUTT = 1,   /**< Cut off at the vertex. */
    TRF_CAP_SQUARE = 2, /**< Cut off half a width past it. */
} trf_line_cap;

/** The outside of a wide line's corner. */
typedef enum trf_line_join {
    TRF_JOIN_ROUND = 0,
    TRF_JOIN_BEVEL = 1,
    TRF_JOIN_MITER = 2, /**< Pointed; bevelled where the point would be over 10 half widths long. */
} trf_line_join;

/**
 * A material's settings. Each kind ignores those of the others. "Lit" stands for Standard,
 * Physical, Lambert, Phong and Toon; "classic" for Basic, Lambert and Phong; and what Standard has,
 * Physical has too. Maps are null by default. Start from trf_material_desc_default().
 */
typedef struct trf_material_desc {
    uint32_t struct_size;
    trf_material_kind kind;
    trf_color color;      /**< White. */
    float opacity;        /**< 1. Blends only if `transparent`. */
    float alpha_test;     /**< Fragments of lower alpha are left out, of shadows too; 0. */
    trf_side side;        /**< Front. */
    trf_side shadow_side; /**< The faces that cast shadows; both. */

    bool visible;       /**< True. */
    bool transparent;   /**< Blend by alpha, after all that is opaque, far to near; false. */
    bool vertex_colors; /**< Multiply by the geometry's colours; false. */
    bool flat_shading;  /**< Ignore the geometry's normals; false. */
    bool wireframe;     /**< Draw the triangles' edges, as lines; false. */
    bool fog;           /**< True, but for the Shader kinds. */
    bool tone_mapped;   /**< True. */
    /** If transparent and double-sided, do not draw backs first; false, but for the Shader kinds.
     */
    bool single_pass;

    bool depth_test;          /**< True. */
    bool depth_write;         /**< True. */
    bool color_write;         /**< True. */
    bool premultiplied_alpha; /**< Custom blends and the Shader kinds: colour times alpha; false. */
    trf_depth_function depth_function; /**< Less or equal. */
    float polygon_offset_factor; /**< Pushes faces back by this times their slope in depth; 0. */
    float polygon_offset_units;  /**< And by this many of the least steps of depth; 0. */
    trf_blending blending;       /**< Normal. */
    trf_blend blend_color;
    trf_blend blend_alpha;

    bool clip_intersection; /**< Clip only what is behind all of its planes, not any; false. */
    bool clip_shadows;      /**< Whether what its planes clip casts no shadow; false. */
    bool size_attenuation;  /**< Points and Sprite: shrink with distance; true. */
    float size;             /**< Points: pixels, or with attenuation, world units; 1. */
    float rotation;         /**< Sprite: radians, anticlockwise; 0. */

    float line_width;        /**< Of lines and wireframes, in pixels; 1. */
    trf_line_cap line_cap;   /**< Round. */
    trf_line_join line_join; /**< Round. */
    /**
     * Lines are dashed if there is a gap. Lengths are in the geometry's units, or in those of its
     * "lineDistance" attribute if it has one.
     */
    float dash_size; /**< 3. */
    float gap_size;  /**< 0. */

    trf_color emissive;        /**< Lit: light given off; black. */
    float emissive_intensity;  /**< Lit: 1. */
    trf_vec2 normal_scale;     /**< Multiplies the normal map's x and y; (1, 1). */
    float bump_scale;          /**< 1. */
    float displacement_scale;  /**< 1. */
    float displacement_bias;   /**< 0. */
    float ao_map_intensity;    /**< 1. */
    float light_map_intensity; /**< 1. */

    bool use_ambient;    /**< Lambert and Phong: `ambient` stands in for `color`; false. */
    bool wrap_around;    /**< Lambert and Phong: let light creep past the terminator; false. */
    bool metal;          /**< Phong: the map and vertex colours tint the highlight; false. */
    bool per_pixel;      /**< Lambert and Phong: if false, light is computed at vertices; true. */
    trf_color ambient;   /**< The colour that reflects ambient lights, with `use_ambient`; white. */
    trf_color wrap_rgb;  /**< How far each channel wraps around, 0 to 1; white. */
    trf_color specular;  /**< Phong: the highlight's colour; #111111. */
    float shininess;     /**< Phong: 30. */
    trf_combine combine; /**< Classic: multiply. */
    float reflectivity;  /**< Classic: 1. */
    float refraction_ratio; /**< Classic, with a refracting `env_map`: 0.98. */

    float roughness;         /**< Standard: 0 to 1; 1. */
    float metalness;         /**< Standard: 0 to 1; 0. */
    float env_map_intensity; /**< Standard: multiplies its own `env_map`; 1. */

    float ior;                       /**< Physical, as are all down to the maps: 1.5. */
    float specular_intensity;        /**< Of what is not metal; 1. */
    trf_color specular_color;        /**< Likewise, when seen head on; white. */
    float clearcoat;                 /**< A clear layer on top, 0 to 1; 0. */
    float clearcoat_roughness;       /**< 0. */
    trf_vec2 clearcoat_normal_scale; /**< (1, 1). */
    float sheen;                     /**< The glow of cloth at its rim, 0 to 1; 0. */
    trf_color sheen_color;           /**< Black. */
    float sheen_roughness;           /**< 1. */
    float transmission;              /**< How far what is opaque shows through, 0 to 1; 0. */
    float thickness;             /**< In the geometry's units; 0 is a thin wall (the default). */
    float attenuation_distance;  /**< Where white has turned to the next; 0 (the default): never. */
    trf_color attenuation_color; /**< White. */

    trf_texture map;              /**< Multiplies colour and alpha. */
    trf_texture alpha_map;        /**< Its green multiplies alpha. */
    trf_texture emissive_map;     /**< Lit: multiplies `emissive`. */
    trf_texture normal_map;       /**< Lit, Matcap and Normal: normals in tangent space. */
    trf_texture bump_map;         /**< Likewise: its red is a height. A normal map overrides it. */
    trf_texture displacement_map; /**< Those and Depth: its red moves vertices along normals. */
    trf_texture specular_map;     /**< Classic: its red multiplies highlight and reflectivity. */
    trf_texture roughness_map;    /**< Standard: its green multiplies `roughness`. */
    trf_texture metalness_map;    /**< Standard: its blue multiplies `metalness`. */
    trf_texture ao_map;           /**< Lit and Basic: its red multiplies indirect light. */
    trf_texture light_map;        /**< Lit and Basic: baked light. */
    trf_texture gradient_map;     /**< Toon: its red, from the dark side at the left to the lit. */
    trf_texture matcap;           /**< Matcap: the sphere. */
    /** A cube or panorama. Classic kinds mirror it; Standard is lit by it, not by the scene's. */
    trf_texture env_map;
    trf_texture specular_intensity_map;  /**< Physical: its alpha multiplies. */
    trf_texture specular_color_map;      /**< Physical: its colour multiplies. */
    trf_texture clearcoat_map;           /**< Physical: its red multiplies. */
    trf_texture clearcoat_roughness_map; /**< Physical: its green multiplies. */
    trf_texture clearcoat_normal_map;    /**< Physical: the coat's own normals. */
    trf_texture sheen_color_map;         /**< Physical: its colour multiplies. */
    trf_texture sheen_roughness_map;     /**< Physical: its alpha multiplies. */
    trf_texture transmission_map;        /**< Physical: its red multiplies. */
    trf_texture thickness_map;           /**< Physical: its green multiplies. */
} trf_material_desc;

/** The colours and numbers that one mesh can have values of its own for, and clips can animate. */
typedef enum trf_material_property {
    TRF_PROPERTY_COLOR = 0,    /**< 3 floats. */
    TRF_PROPERTY_EMISSIVE = 1, /**< 3 floats. */
    TRF_PROPERTY_SPECULAR = 2, /**< 3 floats. */
    TRF_PROPERTY_OPACITY = 3,  /**< This and all below, but for colours: 1 float. */
    TRF_PROPERTY_ALPHA_TEST = 4,
    TRF_PROPERTY_EMISSIVE_INTENSITY = 5,
    TRF_PROPERTY_SHININESS = 6,
    TRF_PROPERTY_ROUGHNESS = 7,
    TRF_PROPERTY_METALNESS = 8,
    TRF_PROPERTY_SIZE = 9,
    TRF_PROPERTY_BUMP_SCALE = 10,
    TRF_PROPERTY_AO_MAP_INTENSITY = 11,
    TRF_PROPERTY_LIGHT_MAP_INTENSITY = 12,
    TRF_PROPERTY_ROTATION = 13,
    TRF_PROPERTY_LINE_WIDTH = 14,
    TRF_PROPERTY_DASH_SIZE = 15,
    TRF_PROPERTY_GAP_SIZE = 16,
    TRF_PROPERTY_DISPLACEMENT_SCALE = 17,
    TRF_PROPERTY_DISPLACEMENT_BIAS = 18,
    TRF_PROPERTY_REFLECTIVITY = 19,
    TRF_PROPERTY_REFRACTION_RATIO = 20,
    TRF_PROPERTY_ENV_MAP_INTENSITY = 21,
    TRF_PROPERTY_IOR = 22,
    TRF_PROPERTY_SPECULAR_INTENSITY = 23,
    TRF_PROPERTY_SPECULAR_COLOR = 24,
    TRF_PROPERTY_CLEARCOAT = 25,
    TRF_PROPERTY_CLEARCOAT_ROUGHNESS = 26,
    TRF_PROPERTY_SHEEN = 27,
    TRF_PROPERTY_SHEEN_COLOR = 28,
    TRF_PROPERTY_SHEEN_ROUGHNESS = 29,
    TRF_PROPERTY_TRANSMISSION = 30,
    TRF_PROPERTY_THICKNESS = 31,
    TRF_PROPERTY_ATTENUATION_DISTANCE = 32,
    TRF_PROPERTY_ATTENUATION_COLOR = 33,
} trf_material_property;

/** Sets the first `struct_size` bytes of `desc` to the defaults of a kind. */
TRF_API void trf_material_desc_init(trf_material_desc *desc, uint32_t struct_size,
                                    trf_material_kind kind);

/** A white material of this kind. */
static inline trf_material_desc trf_material_desc_default(trf_material_kind kind)
{
    trf_material_desc desc;
    trf_material_desc_init(&desc, sizeof desc, kind);
    return desc;
}

/**
 * Creates a material, which keeps its textures alive. Release it with trf_material_release().
 *
 * @param desc NULL for a white Standard material. All its numbers must be finite.
 * @param[out] out_material Null on failure.
 */
TRF_API trf_result trf_material_create(trf_context *ctx, const trf_material_desc *desc,
                                       trf_material *out_material);

/** Creates a copy, with the same planes, shader and uniforms, that shares the textures. */
TRF_API trf_result trf_material_clone(trf_context *ctx, trf_material material,
                                      trf_material *out_material);

/** Takes another reference, to be released once. */
TRF_API trf_result trf_material_retain(trf_context *ctx, trf_material material);

/** Gives up a reference. A material lives while a mesh uses it. Null is ignored. */
TRF_API void trf_material_release(trf_context *ctx, trf_material material);

/** Whether the handle names a live material. */
TRF_API bool trf_material_is_valid(const trf_context *ctx, trf_material material);

/** Sets the name, which is copied. */
TRF_API trf_result trf_material_set_name(trf_context *ctx, trf_material material, const char *name);

/** The name, or "". */
TRF_API const char *trf_material_get_name(const trf_context *ctx, trf_material material);

/** Replaces the settings, the kind included. It allocates nothing. */
TRF_API trf_result trf_material_set_desc(trf_context *ctx, trf_material material,
                                         const trf_material_desc *desc);

/** Reads the settings into a struct from trf_material_desc_default(). */
TRF_API trf_result trf_material_get_desc(const trf_context *ctx, trf_material material,
                                         trf_material_desc *out_desc);

/** Sets the colour alone. */
TRF_API trf_result trf_material_set_color(trf_context *ctx, trf_material material, trf_color color);

/**
 * Leaves out whatever lies behind one of these planes, which are in the world's space and are
 * copied. A count of 0 removes them.
 *
 * @return TRF_ERROR_LIMIT for more than TRF_MAX_CLIPPING_PLANES.
 */
TRF_API trf_result trf_material_set_clipping_planes(trf_context *ctx, trf_material material,
                                                    uint32_t count, const trf_plane *planes);

/** The planes, valid until they are set again, with their count; or NULL and 0. */
TRF_API const trf_plane *trf_material_get_clipping_planes(const trf_context *ctx,
                                                          trf_material material,
                                                          uint32_t *out_count);

/** How many floats a property has: 1 or 3, or 0 if there is no such property. */
TRF_API uint32_t trf_material_property_get_size(trf_material_property property);

TRF_END_DECLS

#endif
