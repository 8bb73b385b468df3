/* Textures, with their samplers, transforms and images. */
#include "io/gltf/write/writer.h"

#define SHEAR_SLACK 1e-4F

gltf_map trf_gltf_map(gltf_writer *gltf, trf_texture texture, bool is_color)
{
    gltf_map map = {.texture = trf_saving_flat_texture(gltf->saving, texture)};
    if (map.texture) {
        map.picture = trf_composite_of_texture(map.texture, is_color, false);
    }
    return map;
}

static bool lie_alike(const trf_texture_desc *a, const trf_texture_desc *b)
{
    trf_mat3 first = trf_texture_uv_matrix(a);
    trf_mat3 second = trf_texture_uv_matrix(b);
    bool alike = a->channel == b->channel;
    for (size_t i = 0; i < TRF_COUNT_OF(first.m); i++) {
        alike &= first.m[i] == second.m[i];
    }
    return alike;
}

void trf_gltf_merge_map(gltf_writer *gltf, gltf_map *map, int channel, trf_texture texture,
                        int from)
{
    gltf_map other = trf_gltf_map(gltf, texture, false);
    if (other.texture) {
        map->texture = map->texture ? map->texture : other.texture;
        map->picture.channels[channel] = other.picture.channels[from];
        trf_saving_lose(gltf->saving, !lie_alike(&map->texture->desc, &other.texture->desc),
                        "the differing transforms of maps that share a picture");
    }
}

static uint32_t add_image(gltf_writer *gltf, const trf_composite *picture)
{
    uint32_t index;
    trf_emit *json =
        trf_catalog_begin_once(&gltf->catalogs[GLTF_OUT_IMAGES], picture, sizeof *picture, &index);
    if (json) {
        trf_encoded encoded = trf_composite_encode(gltf->saving, picture);
        trf_emit_uint(json, "bufferView",
                      trf_gltf_add_view(gltf, encoded.bytes, encoded.size, GLTF_OUT_NO_TARGET));
        trf_emit_string(json, "mimeType", encoded.media_type);
        trf_free(&gltf->ctx->allocator, encoded.block);
        trf_catalog_end(&gltf->catalogs[GLTF_OUT_IMAGES]);
    }
    return index;
}

static uint32_t add_sampler(gltf_writer *gltf, const trf_texture_desc *desc)
{
    static const uint32_t wraps[] = {
        [TRF_WRAP_CLAMP] = 33071, [TRF_WRAP_REPEAT] = 10497, [TRF_WRAP_MIRROR] = 33648};
    // Linear, then nearest.
    static const uint32_t filters[][2] = {[TRF_MIPMAPS_LINEAR] = {9987, 9986},
                                          [TRF_MIPMAPS_NEAREST] = {9985, 9984},
                                          [TRF_MIPMAPS_NONE] = {9729, 9728}};
    trf_emit *json = trf_catalog_begin(&gltf->catalogs[GLTF_OUT_SAMPLERS]);
    trf_emit_uint(json, "magFilter", filters[TRF_MIPMAPS_NONE][desc->mag_filter]);
    trf_emit_uint(json, "minFilter", filters[desc->mipmaps][desc->min_filter]);
    trf_emit_uint(json, "wrapS", wraps[desc->wrap_u]);
    trf_emit_uint(json, "wrapT", wraps[desc->wrap_v]);
    return trf_catalog_end_unless_repeated(&gltf->catalogs[GLTF_OUT_SAMPLERS]);
}

static uint32_t add_texture(gltf_writer *gltf, const gltf_map *map)
{
    trf_emit *json = trf_catalog_begin(&gltf->catalogs[GLTF_OUT_TEXTURES]);
    trf_emit_name(json, "name", map->texture->resource.name);
    trf_emit_uint(json, "sampler", add_sampler(gltf, &map->texture->desc));
    trf_emit_uint(json, "source", add_image(gltf, &map->picture));
    trf_gltf_emit_extras(json, map->texture->resource.extras);
    return trf_catalog_end_unless_repeated(&gltf->catalogs[GLTF_OUT_TEXTURES]);
}

/* glTF scales, turns and then moves, so the matrix's first column gives the angle. */
static void emit_transform(gltf_writer *gltf, trf_emit *json, const trf_texture_desc *desc)
{
    trf_texture_desc plain = trf_texture_desc_default();
    plain.channel = desc->channel;
    if (lie_alike(desc, &plain)) {
        return;
    }
    trf_mat3 matrix = trf_texture_uv_matrix(desc);
    const float *m = matrix.m;
    float angle = m[1] == 0 && m[3] == 0 ? 0 : (float)trf_atan2(-m[1], m[0]);
    float sine = (float)trf_sin(angle);
    float cosine = (float)trf_cos(angle);
    float scale[] = {m[0] * cosine - m[1] * sine, m[3] * sine + m[4] * cosine};
    trf_saving_lose(gltf->saving,
                    fabsf(m[3] * cosine - m[4] * sine) > SHEAR_SLACK * fabsf(scale[1]), "shears");
    trf_emit_object(json, "extensions");
    trf_gltf_begin_extension(gltf, json, "KHR_texture_transform");
    trf_emit_floats(json, "offset", &m[6], 2);
    trf_emit_float_unless(json, "rotation", angle, 0);
    trf_emit_floats(json, "scale", scale, 2);
    trf_emit_end_object(json);
    trf_emit_end_object(json);
}

void trf_gltf_emit_map(gltf_writer *gltf, trf_emit *json, const char *key, gltf_map map)
{
    if (!map.texture) {
        return;
    }
    trf_emit_object(json, key);
    trf_emit_uint(json, "index", add_texture(gltf, &map));
    if (map.texture->desc.channel > 0) {
        trf_emit_uint(json, "texCoord", map.texture->desc.channel);
    }
    if (map.factor_key) {
        trf_emit_float_unless(json, map.factor_key, map.factor, 1);
    }
    emit_transform(gltf, json, &map.texture->desc);
    trf_emit_end_object(json);
}
