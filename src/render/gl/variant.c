#include "render/gl/variant.h"

#define MAP(name) (1U << TRF_MAP_##name)

#define PLAIN_MAPS (MAP(COLOR) | MAP(ALPHA))
#define BASIC_MAPS (PLAIN_MAPS | MAP(AO) | MAP(LIGHT))
#define LIT_MAPS   (BASIC_MAPS | MAP(EMISSIVE) | MAP(NORMAL) | MAP(BUMP))

static const struct {
    uint32_t features;
    uint32_t maps;
} kinds[TRF_MATERIAL_RAW_SHADER + 1] = {
    [TRF_MATERIAL_STANDARD] = {TRF_FEATURE(LIT) | TRF_FEATURE(STANDARD),
                               LIT_MAPS | MAP(ROUGHNESS) | MAP(METALNESS)},
    [TRF_MATERIAL_BASIC] = {0, BASIC_MAPS},
    [TRF_MATERIAL_LAMBERT] = {TRF_FEATURE(LIT), LIT_MAPS},
    [TRF_MATERIAL_PHONG] = {TRF_FEATURE(LIT) | TRF_FEATURE(PHONG), LIT_MAPS | MAP(SPECULAR)},
    [TRF_MATERIAL_LINE] = {0, PLAIN_MAPS},
    [TRF_MATERIAL_POINTS] = {0, PLAIN_MAPS},
};

static void add_maps(const trf_material_data *material, uint32_t wanted,
                     const trf_gpu_geometry *geometry, trf_variant *variant)
{
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        const trf_texture_data *texture = material->maps[map];
        if (!(wanted >> map & 1) || !trf_texture_has_pixels(texture)) {
            continue;
        }
        // glTF keeps the two in one texture, so one fetch serves both.
        if (map == TRF_MAP_METALNESS && texture == material->maps[TRF_MAP_ROUGHNESS]) {
            variant->features |= TRF_FEATURE(METALNESS_BESIDE_ROUGHNESS);
            continue;
        }
        if (map == TRF_MAP_NORMAL) {
            wanted &= ~MAP(BUMP);
        }
        uint32_t channel = texture->desc.channel;
        variant->maps |= (uint64_t)(channel + 1) << 3 * map;
        variant->features |=
            geometry->buffers[TRF_LOCATION_UV + channel] ? TRF_FEATURE(UV0) << channel : 0;
    }
}

static uint32_t deformation_features(const trf_draw *draw, const trf_gpu_deformation *deformation,
                                     uint32_t others)
{
    uint32_t features = 0;
    if (draw->skinned) {
        features |= TRF_FEATURE(SKIN) | (deformation->shape[3] ? TRF_FEATURE(MORE_SKIN_SETS) : 0);
    }
    if (draw->mesh->geometry->morph_targets.count > 0) {
        bool normals = deformation->normals && (others & TRF_FEATURE(NORMALS));
        bool colors = deformation->colors && (others & TRF_FEATURE(VERTEX_COLORS));
        features |= TRF_FEATURE(MORPHS) | (normals ? TRF_FEATURE(MORPH_NORMALS) : 0) |
                    (colors ? TRF_FEATURE(MORPH_COLORS) : 0);
    }
    return features;
}

trf_variant trf_variant_of(const trf_draw *draw, const trf_material_desc *material,
                           const trf_gpu_geometry *geometry, uint32_t offered)
{
    const GLuint *attributes = geometry->buffers;
    bool smooth = attributes[TRF_LOCATION_NORMAL] && !material->flat_shading;
    // Lines and points have no faces to take a normal from, so without normals they go unlit.
    bool has_normal = smooth || draw->mesh->topology == TRF_TOPOLOGY_TRIANGLES;
    trf_material_kind kind = has_normal ? material->kind : TRF_MATERIAL_LINE;
    trf_variant variant = {.features = kinds[kind].features};
    add_maps(draw->part.material, kinds[kind].maps, geometry, &variant);

    smooth = smooth && (variant.features & TRF_FEATURE(LIT));
    bool tangents =
        smooth && attributes[TRF_LOCATION_TANGENT] && trf_variant_map(variant, TRF_MAP_NORMAL);
    bool colors = material->vertex_colors && attributes[TRF_LOCATION_COLOR];
    uint32_t accepted = TRF_FEATURE(LOG_DEPTH) |
                        (material->fog ? TRF_FEATURE(FOG) | TRF_FEATURE(EXPONENTIAL_FOG) : 0) |
                        (kind == TRF_MATERIAL_STANDARD ? TRF_FEATURE(REFLECTED_SURROUND) : 0);
    variant.features |= (offered & accepted) | (smooth ? TRF_FEATURE(NORMALS) : 0) |
                        (tangents ? TRF_FEATURE(TANGENTS) : 0) |
                        (colors ? TRF_FEATURE(VERTEX_COLORS) : 0) |
                        (draw->tinted ? TRF_FEATURE(INSTANCE_COLORS) : 0) |
                        (material->alpha_test > 0 ? TRF_FEATURE(ALPHA_TEST) : 0) |
                        (draw->mesh->topology == TRF_TOPOLOGY_POINTS ? TRF_FEATURE(POINTS) : 0);
    variant.features |= deformation_features(draw, &geometry->deformation, variant.features);
    return variant;
}
