/** @file Materials. Fields and defaults are three.js's; colours are linear. */
#ifndef TRF_SCENE_MATERIAL_H
#define TRF_SCENE_MATERIAL_H

#include <trefoil/scene/texture.h>

TRF_BEGIN_DECLS

/** A counted resource. Zero is null. */
typedef struct trf_material {
    uint64_t id;
} trf_material;

/** The null material. A mesh draws it as plain unlit white. */
static const trf_material TRF_NO_MATERIAL = {0};

/** How a surface answers to light. */
typedef enum trf_material_kind {
    TRF_MATERIAL_STANDARD = 0, /**< Physically based, by metalness and roughness. */
    TRF_MATERIAL_BASIC = 1,    /**< Needs no light. */
    TRF_MATERIAL_LAMBERT = 2,  /**< Matte. */
    TRF_MATERIAL_PHONG = 3,    /**< Matte with a highlight. */
    TRF_MATERIAL_LINE = 4,     /**< For lines; needs no light. */
    TRF_MATERIAL_POINTS = 5,   /**< For points; needs no light. */
} trf_material_kind;

/** Which faces are drawn. The front is the side from which a triangle runs anticlockwise. */
typedef enum trf_side {
    TRF_SIDE_FRONT = 0,
    TRF_SIDE_BACK = 1,
    TRF_SIDE_DOUBLE = 2,
} trf_side;

/**
 * A material's settings. Each kind ignores those of the others; "lit" stands for Standard, Lambert
 * and Phong. Maps are null by default. Start from trf_material_desc_default().
 */
typedef struct trf_material_desc {
    uint32_t struct_size;
    trf_material_kind kind;
    trf_color color;  /**< White. */
    float opacity;    /**< 1. Blends only if `transparent`. */
    float alpha_test; /**< Fragments of lower alpha are left out; 0. */
    trf_side side;    /**< Front. */

    bool visible;          /**< True. */
    bool transparent;      /**< Blend by alpha, after all that is opaque, far to near; false. */
    bool vertex_colors;    /**< Multiply by the geometry's colours; false. */
    bool flat_shading;     /**< Ignore the geometry's normals; false. */
    bool fog;              /**< True. */
    bool depth_test;       /**< True. */
    bool depth_write;      /**< True. */
    bool color_write;      /**< True. */
    bool single_pass;      /**< If transparent and double-sided, do not draw backs first; false. */
    bool size_attenuation; /**< Points: shrink with distance; true. */
    float size;            /**< Points: pixels, or with attenuation, world units; 1. */

    trf_color emissive;        /**< Lit: light given off; black. */
    float emissive_intensity;  /**< Lit: 1. */
    trf_color specular;        /**< Phong: the highlight's colour; #111111. */
    float shininess;           /**< Phong: 30. */
    float roughness;           /**< Standard: 0 to 1; 1. */
    float metalness;           /**< Standard: 0 to 1; 0. */
    trf_vec2 normal_scale;     /**< Lit: multiplies the normal map's x and y; (1, 1). */
    float bump_scale;          /**< Lit: 1. */
    float ao_map_intensity;    /**< 1. */
    float light_map_intensity; /**< 1. */

    trf_texture map;           /**< Multiplies colour and alpha. */
    trf_texture alpha_map;     /**< Its green multiplies alpha. */
    trf_texture emissive_map;  /**< Lit: multiplies `emissive`. */
    trf_texture normal_map;    /**< Lit: normals in tangent space. */
    trf_texture bump_map;      /**< Lit: its red is a height. A normal map overrides it. */
    trf_texture specular_map;  /**< Phong: its red multiplies the highlight. */
    trf_texture roughness_map; /**< Standard: its green multiplies `roughness`. */
    trf_texture metalness_map; /**< Standard: its blue multiplies `metalness`. */
    trf_texture ao_map;        /**< Lit and Basic: its red multiplies indirect light. */
    trf_texture light_map;     /**< Lit and Basic: baked light. */
} trf_material_desc;

/** The colours and numbers that one mesh can have values of its own for, and clips can animate. */
typedef enum trf_material_property {
    TRF_PROPERTY_COLOR = 0,    /**< 3 floats. */
    TRF_PROPERTY_EMISSIVE = 1, /**< 3 floats. */
    TRF_PROPERTY_SPECULAR = 2, /**< 3 floats. */
    TRF_PROPERTY_OPACITY = 3,  /**< This and all below: 1 float. */
    TRF_PROPERTY_ALPHA_TEST = 4,
    TRF_PROPERTY_EMISSIVE_INTENSITY = 5,
    TRF_PROPERTY_SHININESS = 6,
    TRF_PROPERTY_ROUGHNESS = 7,
    TRF_PROPERTY_METALNESS = 8,
    TRF_PROPERTY_SIZE = 9,
    TRF_PROPERTY_BUMP_SCALE = 10,
    TRF_PROPERTY_AO_MAP_INTENSITY = 11,
    TRF_PROPERTY_LIGHT_MAP_INTENSITY = 12,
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

/** Creates a copy that shares the textures. */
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

/** How many floats a property has: 1 or 3, or 0 if there is no such property. */
TRF_API uint32_t trf_material_property_get_size(trf_material_property property);

TRF_END_DECLS

#endif
