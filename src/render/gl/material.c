/* A material's values, as shared.glsl and maps.glsl read them. */
#include "render/gl/renderer.h"

static bool is_srgb(const trf_texture_desc *texture, int map)
{
    return texture->color_space == TRF_COLOR_SPACE_AUTO
               ? map == TRF_MAP_COLOR || map == TRF_MAP_EMISSIVE
               : texture->color_space == TRF_COLOR_SPACE_SRGB;
}

/* Images lie top row first on the GPU too, so flipping is a change of v and costs nothing. */
static void write_uv_rows(const trf_texture_desc *texture, float rows[2][4])
{
    trf_mat3 matrix = trf_texture_uv_matrix(texture);
    for (int column = 0; column < 3; column++) {
        float v = matrix.m[3 * column + 1];
        rows[0][column] = matrix.m[3 * column];
        rows[1][column] = texture->flip_v ? (column == 2 ? 1.0F : 0.0F) - v : v;
    }
}

static trf_result bind_maps(trf_gpu *gpu, const trf_program *program, trf_variant variant,
                            const trf_material_data *material)
{
    float uv_rows[TRF_MAP_COUNT][2][4] = {0};
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        if (trf_variant_map(variant, map)) {
            const trf_texture_data *texture = material->maps[map];
            TRF_TRY(trf_gpu_bind_texture(gpu, texture, is_srgb(&texture->desc, map), (GLuint)map));
            write_uv_rows(&texture->desc, uv_rows[map]);
        }
    }
    gpu->gl.Uniform4fv(program->uv_rows, 2 * TRF_MAP_COUNT, uv_rows[0][0]);
    return TRF_OK;
}

trf_result trf_bind_material(trf_gpu *gpu, const trf_program *program, trf_variant variant,
                             const trf_material_data *material, const trf_material_desc *values,
                             trf_side side)
{
    trf_color emissive = trf_color_scale(values->emissive, values->emissive_intensity);
    trf_vec2 normal_scale = values->normal_scale;
    // A frame that the shader derives from flipped coordinates has its second axis reversed.
    if (trf_variant_map(variant, TRF_MAP_NORMAL) && material->maps[TRF_MAP_NORMAL]->desc.flip_v &&
        !(variant.features & TRF_FEATURE(TANGENTS))) {
        normal_scale.y = -normal_scale.y;
    }
    const float uniforms[][4] = {
        {values->color.r, values->color.g, values->color.b, values->opacity},
        {emissive.r, emissive.g, emissive.b, values->alpha_test},
        {values->specular.r, values->specular.g, values->specular.b, values->shininess},
        {values->roughness, values->metalness, values->ao_map_intensity,
         values->light_map_intensity},
        {normal_scale.x, normal_scale.y, values->bump_scale, side == TRF_SIDE_DOUBLE ? -1 : 1},
        {!values->transparent, values->size,
         values->size_attenuation && values->kind == TRF_MATERIAL_POINTS, 0},
    };
    gpu->gl.Uniform4fv(program->material, TRF_COUNT_OF(uniforms), uniforms[0]);
    return variant.maps ? bind_maps(gpu, program, variant, material) : TRF_OK;
}
