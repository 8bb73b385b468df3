/* Textures: an image, a sampler, and what the material adds (the set of coordinates, a transform).
 */
#include "io/gltf/gltf.h"

#include <stdio.h>

enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST = 9985,
    NEAREST_MIPMAP_LINEAR = 9986,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

static trf_wrap_mode read_wrap(trf_json sampler, const char *key)
{
    switch (trf_json_uint(sampler, key, 0)) {
    case CLAMP_TO_EDGE:
        return TRF_WRAP_CLAMP;
    case MIRRORED_REPEAT:
        return TRF_WRAP_MIRROR;
    default:
        return TRF_WRAP_REPEAT;
    }
}

static void read_sampler(trf_json sampler, trf_texture_desc *desc)
{
    desc->wrap_u = read_wrap(sampler, "wrapS");
    desc->wrap_v = read_wrap(sampler, "wrapT");
    if (trf_json_uint(sampler, "magFilter", 0) == NEAREST) {
        desc->mag_filter = TRF_FILTER_NEAREST;
    }
    uint32_t filter = trf_json_uint(sampler, "minFilter", 0);
    if (filter == NEAREST || filter == NEAREST_MIPMAP_NEAREST || filter == NEAREST_MIPMAP_LINEAR) {
        desc->min_filter = TRF_FILTER_NEAREST;
    }
    if (filter == NEAREST || filter == LINEAR) {
        desc->mipmaps = TRF_MIPMAPS_NONE;
    } else if (filter == NEAREST_MIPMAP_NEAREST || filter == LINEAR_MIPMAP_NEAREST) {
        desc->mipmaps = TRF_MIPMAPS_NEAREST;
    }
}

static void read_transform(trf_json transform, trf_texture_desc *desc)
{
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    trf_json_floats(transform, "offset", 2, offset);
    trf_json_floats(transform, "scale", 2, scale);
    desc->offset = (trf_vec2){offset[0], offset[1]};
    desc->repeat = (trf_vec2){scale[0], scale[1]};
    desc->rotation = trf_json_float(transform, "rotation", 0);
    // glTF scales and then turns; a texture's own fields turn and then scale.
    desc->use_matrix = desc->rotation != 0 && scale[0] != scale[1];
    if (desc->use_matrix) {
        float sine = (float)trf_sin(desc->rotation);
        float cosine = (float)trf_cos(desc->rotation);
        desc->matrix = (trf_mat3){{scale[0] * cosine, -scale[0] * sine, 0, scale[1] * sine,
                                   scale[1] * cosine, 0, offset[0], offset[1], 1}};
    }
}

/* The core image is only a fallback for a WebP, but goes before what Trefoil cannot decode. */
static uint32_t choose_image(const gltf_model *gltf, trf_json texture)
{
    static const char *const extensions[] = {"EXT_texture_avif", "KHR_texture_basisu"};
    trf_json source = trf_json_get(trf_gltf_extension(texture, "EXT_texture_webp"), "source");
    source = trf_json_exists(source) ? source : trf_json_get(texture, "source");
    for (size_t i = 0; !trf_json_exists(source) && i < TRF_COUNT_OF(extensions); i++) {
        source = trf_json_get(trf_gltf_extension(texture, extensions[i]), "source");
    }
    return trf_gltf_index(&gltf->lists.images, source);
}

static trf_result create_from_image(gltf_model *gltf, uint32_t index, const trf_texture_desc *desc,
                                    trf_texture *out_texture)
{
    trf_json image = trf_json_at(gltf->lists.images.items, index);
    if (trf_json_has(image, "bufferView")) {
        gltf_view view;
        TRF_TRY(trf_gltf_view(gltf, trf_json_get(image, "bufferView"), &view));
        char label[32];
        snprintf(label, sizeof label, "images[%u]", index);
        return trf_reader_decode_texture(gltf->reader, view.bytes, label, desc, out_texture);
    }
    const char *uri = trf_json_string(image, "uri", NULL);
    if (!uri) {
        trf_json_warn(image, "a texture is left out: the image has no uri and no bufferView");
        return trf_gltf_status(gltf);
    }
    return trf_reader_load_texture(gltf->reader, uri, desc, out_texture);
}

static trf_result create_texture(gltf_model *gltf, trf_json json, trf_texture_desc *desc,
                                 trf_texture *out_texture)
{
    read_sampler(trf_gltf_follow(&gltf->lists.samplers, trf_json_get(json, "sampler")), desc);
    uint32_t image = choose_image(gltf, json);
    TRF_TRY(trf_gltf_status(gltf));
    if (image == TRF_NO_INDEX) {
        trf_json_warn(json, "a texture is left out: it has no image");
        return trf_gltf_status(gltf);
    }
    TRF_TRY(create_from_image(gltf, image, desc, out_texture));
    trf_keep_resource_extras(trf_json_get(json, "extras"), out_texture->id);
    trf_json named =
        trf_json_has(json, "name") ? json : trf_json_at(gltf->lists.images.items, image);
    const char *name = trf_gltf_name(gltf, named, "name");
    return out_texture->id ? trf_texture_set_name(gltf->ctx, *out_texture, name) : TRF_OK;
}

trf_texture trf_gltf_texture(gltf_model *gltf, trf_json owner, const char *key)
{
    trf_json use = trf_json_object(owner, key);
    uint32_t index = trf_gltf_index(&gltf->lists.textures, trf_json_require(use, "index"));
    if (index == TRF_NO_INDEX) {
        return (trf_texture){0};
    }
    trf_json transform = trf_gltf_extension(use, "KHR_texture_transform");
    trf_texture_desc desc = trf_texture_desc_default();
    desc.flip_v = false;
    desc.channel = trf_json_uint(transform, "texCoord", trf_json_uint(use, "texCoord", 0));
    read_transform(transform, &desc);
    if (desc.channel >= TRF_MAX_UV_CHANNELS) {
        trf_json_warn(use, "a texture is left out: only texCoord 0 to %d can be sampled",
                      TRF_MAX_UV_CHANNELS - 1);
        return (trf_texture){0};
    }
    // Plain uses of a texture share one, under an odd key; a transform has its own, by its address.
    uint64_t cache_key = trf_json_exists(transform)
                             ? (uintptr_t)transform.entry
                             : ((uint64_t)index * TRF_MAX_UV_CHANNELS + desc.channel) * 2 + 1;
    trf_texture texture = {trf_map_get(&gltf->texture_ids, cache_key)};
    if (!texture.id) {
        trf_json json = trf_json_at(gltf->lists.textures.items, index);
        trf_json_check(json, create_texture(gltf, json, &desc, &texture));
    }
    if (texture.id &&
        !trf_map_set(&gltf->reader->allocator, &gltf->texture_ids, cache_key, texture.id)) {
        trf_reader_fail_memory(gltf->reader);
    }
    return texture;
}
