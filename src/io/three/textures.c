/* Textures: an image, and how it is sampled. */
#include "io/three/own.h"
#include "io/three/tables.h"
#include "io/three/three.h"

#define FIRST_MAPPING  300
#define FIRST_WRAPPING 1000
#define FIRST_FILTER   1003

enum {
    NEAREST,
    NEAREST_MIPMAP_NEAREST,
    NEAREST_MIPMAP_LINEAR,
    LINEAR,
    LINEAR_MIPMAP_NEAREST,
    LINEAR_MIPMAP_LINEAR
};

static const char *const filters[] = {
    "NearestFilter",
    "NearestMipmapNearestFilter",
    "NearestMipmapLinearFilter",
    "LinearFilter",
    "LinearMipmapNearestFilter",
    "LinearMipmapLinearFilter",
    NULL,
};

static trf_mapping read_mapping(trf_json value, bool cube)
{
    static const char *const names[] = {"UVMapping",
                                        "CubeReflectionMapping",
                                        "CubeRefractionMapping",
                                        "EquirectangularReflectionMapping",
                                        "EquirectangularRefractionMapping",
                                        NULL};
    static const trf_mapping mappings[] = {TRF_MAPPING_SCREEN, TRF_MAPPING_REFLECTION,
                                           TRF_MAPPING_REFRACTION, TRF_MAPPING_REFLECTION,
                                           TRF_MAPPING_REFRACTION};
    return mappings[trf_three_constant(value, names, FIRST_MAPPING, cube)];
}

static trf_wrap_mode read_wrap(trf_json value)
{
    static const char *const names[] = {"RepeatWrapping", "ClampToEdgeWrapping",
                                        "MirroredRepeatWrapping", NULL};
    static const trf_wrap_mode modes[] = {TRF_WRAP_REPEAT, TRF_WRAP_CLAMP, TRF_WRAP_MIRROR};
    return modes[trf_three_constant(value, names, FIRST_WRAPPING, 1)];
}

static void read_filters(trf_json json, bool raw, trf_texture_desc *desc)
{
    static const trf_mipmaps mipmaps[] = {TRF_MIPMAPS_NONE, TRF_MIPMAPS_NEAREST,
                                          TRF_MIPMAPS_LINEAR};
    uint32_t mag = trf_three_constant(trf_json_get(json, "magFilter"), filters, FIRST_FILTER,
                                      raw ? NEAREST : LINEAR);
    uint32_t min = trf_three_constant(trf_json_get(json, "minFilter"), filters, FIRST_FILTER,
                                      raw ? NEAREST : LINEAR_MIPMAP_LINEAR);
    desc->mag_filter = mag < LINEAR ? TRF_FILTER_NEAREST : TRF_FILTER_LINEAR;
    desc->min_filter = min < LINEAR ? TRF_FILTER_NEAREST : TRF_FILTER_LINEAR;
    desc->mipmaps =
        trf_three_flag(json, "generateMipmaps", !raw) ? mipmaps[min % LINEAR] : TRF_MIPMAPS_NONE;
}

/* A DataTexture and a CubeTexture have defaults of their own. */
static trf_texture_desc read_sampling(trf_json json, trf_json url)
{
    bool raw = trf_json_has(url, "data");
    bool cube = trf_json_type_of(url) == TRF_JSON_ARRAY;
    trf_texture_desc desc = trf_texture_desc_default();
    desc.flip_v = !raw && !cube;
    trf_three_read_fields(json, trf_three_texture_fields, &desc);
    desc.mapping = read_mapping(trf_json_get(json, "mapping"), cube);
    desc.anisotropy = TRF_MAX(desc.anisotropy, 1);
    trf_json wrap = trf_json_array(json, "wrap");
    desc.wrap_u = read_wrap(trf_json_at(wrap, 0));
    desc.wrap_v = read_wrap(trf_json_at(wrap, 1));
    read_filters(json, raw, &desc);
    // three.js decodes only what is marked, whichever map it is used for.
    desc.color_space =
        trf_json_equals(json, "colorSpace", "srgb") ? TRF_COLOR_SPACE_SRGB : TRF_COLOR_SPACE_LINEAR;
    return desc;
}

static trf_result read_texture(trf_three *three, trf_json json, trf_texture *out_texture)
{
    trf_json uuid = trf_json_get(json, "image");
    trf_texture original = {
        trf_three_resolve(three, TRF_THREE_IMAGES, uuid, trf_three_build_image)};
    if (!original.id) {
        return TRF_OK;
    }
    trf_json url = trf_json_get(trf_three_find(three, TRF_THREE_IMAGES, uuid)->json, "url");
    trf_texture_desc desc = read_sampling(json, url);
    trf_json own = trf_three_own(json);
    trf_three_read_fields(own, trf_three_texture_fields, &desc);
    trf_three_read_fields(own, trf_three_own_texture_fields, &desc);
    trf_json_floats(own, "matrix", TRF_COUNT_OF(desc.matrix.m), desc.matrix.m);
    TRF_TRY(trf_texture_clone(three->ctx, original, out_texture));
    trf_keep_resource_extras(trf_json_get(json, "userData"), out_texture->id);
    TRF_TRY(trf_texture_set_desc(three->ctx, *out_texture, &desc));
    return trf_texture_set_name(three->ctx, *out_texture, trf_json_string(json, "name", NULL));
}

static uint64_t build_texture(trf_three *three, trf_json json)
{
    trf_texture texture = {0};
    trf_json_check(json, read_texture(three, json, &texture));
    return texture.id;
}

trf_texture trf_three_get_texture(trf_three *three, trf_json uuid)
{
    return (trf_texture){trf_three_resolve(three, TRF_THREE_TEXTURES, uuid, build_texture)};
}

void trf_three_read_maps(trf_three *three, trf_json object, const trf_field *fields, void *desc)
{
    for (const trf_field *field = fields; field->key; field++) {
        if (field->type == TRF_FIELD_TEXTURE && trf_json_has(object, field->key)) {
            *(trf_texture *)((char *)desc + field->offset) =
                trf_three_get_texture(three, trf_json_get(object, field->key));
        }
    }
}
