/* A material's values, as shared.glsl reads them. */
#include "render/gl/renderer.h"

#define MAP(name) (1U << TRF_MAP_##name)

#define MAPS_OF_COLOR                                                                              \
    (MAP(COLOR) | MAP(EMISSIVE) | MAP(MATCAP) | MAP(ENV) | MAP(SPECULAR_COLOR) | MAP(SHEEN_COLOR))

void trf_write_uv_rows(const trf_texture_data *texture, trf_vec4 rows[2])
{
    trf_mat3 matrix = trf_texture_uv_matrix(&texture->desc);
    rows[0] = trf_vec4_make(matrix.m[0], matrix.m[3], matrix.m[6], 0);
    rows[1] = trf_is_v_reversed(texture)
                  ? trf_vec4_make(-matrix.m[1], -matrix.m[4], 1 - matrix.m[7], 0)
                  : trf_vec4_make(matrix.m[1], matrix.m[4], matrix.m[7], 0);
}

static trf_result bind_maps(trf_gpu *gpu, const trf_program *program,
                            const trf_material_data *material)
{
    trf_vec4 uv_rows[TRF_MAP_COUNT][2];
    GLuint slot = 0;
    for (int map = 0; slot < program->variant.map_count; map++) {
        const trf_texture_data *texture = material->maps[map];
        if (program->variant.maps[map]) {
            trf_texture_use use = {texture,
                                   trf_texture_is_cube(texture),
                                   MAPS_OF_COLOR >> map & 1,
                                   TRF_UNIT_MAPS + slot,
                                   material->resource.name,
                                   false};
            TRF_TRY(trf_gpu_bind_texture(gpu, &use));
            trf_write_uv_rows(texture, uv_rows[slot++]);
        }
    }
    if (slot > 0) {
        gpu->gl.Uniform4fv(program->uv_rows, 2 * (GLsizei)slot, (const float *)uv_rows);
    }
    return TRF_OK;
}

static trf_vec4 with(trf_color color, float fourth)
{
    return trf_vec4_make(color.r, color.g, color.b, fourth);
}

/* A frame that the shader derives from flipped coordinates has its second axis reversed. */
static trf_vec2 relief_scale(const trf_variant *variant, const trf_material_data *material, int map,
                             trf_vec2 scale)
{
    bool reversed = variant->maps[map] && trf_is_v_reversed(material->maps[map]) &&
                    !(variant->features & TRF_FEATURE(TANGENTS));
    return trf_vec2_make(scale.x, reversed ? -scale.y : scale.y);
}

static void write_classic(const trf_material_data *material, const trf_material_desc *values,
                          trf_vec4 *out)
{
    const trf_texture_data *mirrored = material->maps[TRF_MAP_ENV];
    out[5] = with(values->specular, values->shininess);
    out[9] = trf_vec4_make(values->reflectivity, values->refraction_ratio, (float)values->combine,
                           mirrored && mirrored->desc.mapping == TRF_MAPPING_REFRACTION);
    out[10] = with(values->ambient, values->metal);
    out[11] = with(values->wrap_rgb, 0);
}

/* Beer's law, turned round. */
static float absorption(float left, float distance)
{
    return distance > 0 ? -logf(trf_max(left, 1e-30F)) / distance : 0;
}

static void write_physical(const trf_material_desc *values, trf_vec4 *out)
{
    trf_color left = values->attenuation_color;
    float distance = values->attenuation_distance;
    out[5] = with(values->specular_color, values->specular_intensity);
    out[9] = trf_vec4_make(values->ior, values->clearcoat, values->clearcoat_roughness,
                           values->transmission);
    out[10] = with(trf_color_scale(values->sheen_color, values->sheen), values->sheen_roughness);
    out[11] = trf_vec4_make(absorption(left.r, distance), absorption(left.g, distance),
                            absorption(left.b, distance), values->thickness);
}

static void write_values(const trf_pass *pass, const trf_variant *variant, const trf_draw *draw,
                         const trf_material_desc *values, trf_vec4 out[TRF_MATERIAL_VECTORS])
{
    const trf_material_data *material = draw->part.material;
    trf_vec2 normal = relief_scale(variant, material, TRF_MAP_NORMAL, values->normal_scale);
    trf_vec2 coat =
        relief_scale(variant, material, TRF_MAP_CLEARCOAT_NORMAL, values->clearcoat_normal_scale);
    bool sized = pass->kind != TRF_PASS_SHADOW &&
                 (values->kind == TRF_MATERIAL_POINTS || (variant->features & TRF_FEATURE(SPRITE)));
    bool own_environment = trf_texture_has_pixels(material->maps[TRF_MAP_ENV]);
    float rotation = variant->features & TRF_FEATURE(SPRITE) ? values->rotation : 0;
    out[0] = with(values->color, values->opacity);
    out[1] = with(trf_color_scale(values->emissive, values->emissive_intensity),
                  trf_alpha_cutoff(pass, values));
    out[2] = trf_vec4_make(values->roughness, values->metalness, values->ao_map_intensity,
                           values->light_map_intensity);
    out[3] = trf_vec4_make(normal.x, normal.y, values->bump_scale,
                           draw->side == TRF_SIDE_DOUBLE ? -1 : 1);
    out[4] = trf_vec4_make(
        !values->transparent && values->blending == TRF_BLENDING_NORMAL,
        pass->kind == TRF_PASS_SHADOW ? 1 : values->size, sized && values->size_attenuation,
        own_environment ? values->env_map_intensity : pass->frame->scene.environment_intensity);
    out[6] = trf_vec4_make(values->displacement_scale, values->displacement_bias, cosf(rotation),
                           sinf(rotation));
    out[7] =
        trf_vec4_make(coat.x, coat.y, values->polygon_offset_factor, values->polygon_offset_units);
    out[8] = trf_vec4_make(trf_max(values->line_width, 1) / 2, values->dash_size,
                           values->dash_size + values->gap_size,
                           (float)(3 * values->line_cap + values->line_join));
    if (variant->features & TRF_FEATURE(PHYSICAL)) {
        write_physical(values, out);
    } else {
        write_classic(material, values, out);
    }
}

static void add_planes(const trf_view *view, const trf_plane *planes, uint32_t count, trf_vec4 *out)
{
    for (uint32_t i = 0; i < count; i++) {
        trf_vec3 normal = trf_affine_transform_vector(&view->rotation, planes[i].normal);
        out[i] = trf_vec4_make(normal.x, normal.y, normal.z,
                               planes[i].constant + trf_vec3_dot(planes[i].normal, view->eye));
    }
}

static void set_clipping(const trf_renderer *renderer, const trf_pass *pass,
                         const trf_program *program, const trf_material_data *material)
{
    const trf_draw_desc *options = &pass->frame->options;
    uint32_t shared = pass->kind == TRF_PASS_SHADOW ? 0 : options->clipping_plane_count;
    trf_vec4 planes[2 * TRF_MAX_CLIPPING_PLANES];
    add_planes(&renderer->list.view, options->clipping_planes, shared, planes);
    add_planes(&renderer->list.view, material->planes, material->plane_count, planes + shared);
    GLint count = (GLint)(shared + material->plane_count);
    renderer->gpu.gl.Uniform4fv(program->clipping_planes, count, (const float *)planes);
    renderer->gpu.gl.Uniform2iv(
        program->clipping_ends, 1,
        (const GLint[]){material->desc.clip_intersection ? (GLint)shared : count, count});
}

trf_result trf_bind_material(trf_renderer *renderer, const trf_pass *pass, trf_program *program,
                             const trf_draw *draw, const trf_material_desc *values)
{
    trf_gpu *gpu = &renderer->gpu;
    const trf_material_data *material = draw->part.material;
    uint64_t features = program->variant.features;
    if (program->material >= 0) {
        trf_vec4 vectors[TRF_MATERIAL_VECTORS];
        write_values(pass, &program->variant, draw, values, vectors);
        gpu->gl.Uniform4fv(program->material, TRF_MATERIAL_VECTORS, (const float *)vectors);
    }
    if (features & TRF_FEATURE(CLIPPING)) {
        set_clipping(renderer, pass, program, material);
    }
    if (features & TRF_FEATURE(SLICED)) {
        gpu->gl.Uniform2fv(program->slice_is_closed, 1, (const float *)&pass->slice_is_closed);
    }
    if (features & TRF_FEATURE(ENVIRONMENT)) {
        TRF_TRY(trf_gpu_bind_radiance(gpu, trf_environment_of(pass->frame, material)));
    }
    TRF_TRY(bind_maps(gpu, program, material));
    return trf_bind_user_uniforms(renderer, program, material);
}
