/* Textures and their images. */
#include "io/output/composite.h"
#include "io/three/write/writer.h"

enum {
    UV_MAPPING = 300,
    CUBE_REFLECTION_MAPPING = 301,
    PANORAMA_REFLECTION_MAPPING = 303,
    NEAREST_FILTER = 1003,
    LINEAR_FILTER = 1006,
    FLOAT_TYPE = 1015,
};

static void emit_face(three_writer *three, trf_emit *json, const char *key,
                      const trf_texture_source *source, uint32_t face)
{
    const trf_image *image = &source->faces[face];
    if (image->format == TRF_PIXEL_RGBA8) {
        trf_composite picture = trf_composite_of_face(source, face);
        trf_encoded encoded = trf_composite_encode(three->saving, &picture);
        trf_emit_data_uri(json, key, encoded.media_type, encoded.bytes, encoded.size);
        trf_free(&three->ctx->allocator, encoded.block);
        return;
    }
    trf_emit_object(json, key);
    trf_emit_uint(json, "width", image->width);
    trf_emit_uint(json, "height", image->height);
    trf_emit_string(json, "type", "Float32Array");
    trf_emit_floats(json, "data", image->pixels->bytes, image->pixels->size / sizeof(float));
    trf_emit_end_object(json);
}

static uint32_t add_image(three_writer *three, const trf_texture_source *source)
{
    uint32_t number;
    trf_emit *json = trf_three_begin_entry(three, TRF_THREE_IMAGES, &source->resource.id,
                                           sizeof source->resource.id, &number);
    if (!json) {
        return number;
    }
    if (source->face_count == 1) {
        emit_face(three, json, "url", source, 0);
    } else {
        trf_emit_array(json, "url");
        for (uint32_t face = 0; face < source->face_count; face++) {
            emit_face(three, json, NULL, source, face);
        }
        trf_emit_end_array(json);
    }
    return trf_catalog_end(&three->catalogs[TRF_THREE_IMAGES]);
}

static void emit_sampling(trf_emit *json, const trf_texture_desc *desc)
{
    static const uint32_t wraps[] = {
        [TRF_WRAP_REPEAT] = 1000, [TRF_WRAP_CLAMP] = 1001, [TRF_WRAP_MIRROR] = 1002};
    static const uint32_t filters[] = {
        [TRF_FILTER_LINEAR] = LINEAR_FILTER, [TRF_FILTER_NEAREST] = NEAREST_FILTER};
    static const uint32_t steps[] = {
        [TRF_MIPMAPS_NONE] = 0, [TRF_MIPMAPS_NEAREST] = 1, [TRF_MIPMAPS_LINEAR] = 2};
    trf_three_emit_fields(json, trf_three_texture_fields, desc, NULL);
    trf_emit_uints(json, "wrap", (const uint32_t[]){wraps[desc->wrap_u], wraps[desc->wrap_v]}, 2);
    trf_emit_uint(json, "magFilter", filters[desc->mag_filter]);
    trf_emit_uint(json, "minFilter", filters[desc->min_filter] + steps[desc->mipmaps]);
    trf_emit_bool(json, "generateMipmaps", desc->mipmaps != TRF_MIPMAPS_NONE);
}

/* What Trefoil leaves to a texture's use, three.js must be told; so each use may be an entry. */
typedef struct texture_key {
    uint64_t id;
    uint32_t mapping;
    uint32_t is_srgb;
} texture_key;

static texture_key key_of(const trf_texture_data *texture, three_texture_use use)
{
    const trf_texture_desc *desc = &texture->desc;
    texture_key key = {texture->resource.id, UV_MAPPING,
                       desc->color_space == TRF_COLOR_SPACE_AUTO
                           ? use != THREE_AS_DATA
                           : desc->color_space == TRF_COLOR_SPACE_SRGB};
    key.is_srgb &= texture->source->faces[0].format == TRF_PIXEL_RGBA8;
    uint32_t refracts = desc->mapping == TRF_MAPPING_REFRACTION;
    if (trf_texture_is_cube(texture)) {
        key.mapping = CUBE_REFLECTION_MAPPING + refracts;
    } else if (use == THREE_AS_SURROUNDINGS && desc->mapping != TRF_MAPPING_SCREEN) {
        key.mapping = PANORAMA_REFLECTION_MAPPING + refracts;
    }
    return key;
}

static uint32_t add_texture(three_writer *three, const trf_texture_data *texture, texture_key key)
{
    uint32_t number;
    trf_emit *json = trf_three_begin_entry(three, TRF_THREE_TEXTURES, &key, sizeof key, &number);
    if (!json) {
        return number;
    }
    trf_texture_desc shown = texture->desc;
    shown.flip_v &= !trf_texture_is_cube(texture);
    trf_emit_name(json, "name", texture->resource.name);
    trf_three_emit_uuid(json, "image", TRF_THREE_IMAGES, add_image(three, texture->source));
    trf_emit_uint(json, "mapping", key.mapping);
    trf_emit_string(json, "colorSpace", key.is_srgb ? "srgb" : "");
    if (texture->source->faces[0].format == TRF_PIXEL_RGBA32F) {
        trf_emit_uint(json, "type", FLOAT_TYPE);
    }
    emit_sampling(json, &shown);
    trf_three_begin_own(json, texture->resource.extras);
    trf_three_emit_own_fields(json, trf_three_own_texture_fields, &texture->desc, NULL);
    trf_three_emit_fields(json, trf_three_texture_fields, &texture->desc, &shown);
    trf_emit_floats(json, "matrix", &shown.matrix, 9);
    trf_three_end_own(json);
    return trf_catalog_end(&three->catalogs[TRF_THREE_TEXTURES]);
}

void trf_three_emit_texture(three_writer *three, trf_emit *json, const char *key,
                            trf_texture texture, three_texture_use use)
{
    const trf_texture_data *data = trf_texture_find(three->ctx, texture);
    trf_saving_lose(three->saving, data && !data->source->face_count,
                    "render targets and textures without pixels");
    if (data && data->source->face_count) {
        trf_three_emit_uuid(json, key, TRF_THREE_TEXTURES,
                            add_texture(three, data, key_of(data, use)));
    } else if (!key) {
        trf_emit_null(json, NULL);
    }
}
