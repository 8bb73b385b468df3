#include "render/gl/variant.h"

#define F(name)   TRF_FEATURE(name)
#define MAP(name) (1U << TRF_MAP_##name)

#define PLAIN_MAPS    (MAP(COLOR) | MAP(ALPHA))
#define RELIEF_MAPS   (MAP(NORMAL) | MAP(BUMP) | MAP(DISPLACEMENT))
#define BAKED_MAPS    (PLAIN_MAPS | MAP(AO) | MAP(LIGHT))
#define LIT_MAPS      (BAKED_MAPS | RELIEF_MAPS | MAP(EMISSIVE))
#define CLASSIC_MAPS  (MAP(SPECULAR) | MAP(ENV))
#define STANDARD_MAPS (LIT_MAPS | MAP(ROUGHNESS) | MAP(METALNESS))

/* Maps that are looked up by a direction, not by uvs. */
#define UNMAPPED (MAP(GRADIENT) | MAP(MATCAP) | MAP(ENV))

/* Units that a fragment shader may need for shadows, radiance, transmission and slices. */
#define RESERVED_UNITS 5

/* More lights than this are quicker in a loop than they are to compile one by one. */
#define MOST_TAILORED_LIGHTS 8

static const struct {
    uint64_t features;
    uint32_t maps;
} kinds[] = {
    [TRF_MATERIAL_STANDARD] = {F(LIT) | F(SHAPED) | F(STANDARD), STANDARD_MAPS},
    [TRF_MATERIAL_BASIC] = {0, BAKED_MAPS | CLASSIC_MAPS},
    [TRF_MATERIAL_LAMBERT] = {F(LIT) | F(SHAPED), LIT_MAPS | CLASSIC_MAPS},
    [TRF_MATERIAL_PHONG] = {F(LIT) | F(SHAPED) | F(PHONG), LIT_MAPS | CLASSIC_MAPS},
    [TRF_MATERIAL_LINE] = {0, PLAIN_MAPS},
    [TRF_MATERIAL_POINTS] = {0, PLAIN_MAPS},
    [TRF_MATERIAL_SPRITE] = {0, PLAIN_MAPS},
    [TRF_MATERIAL_PHYSICAL] = {F(LIT) | F(SHAPED) | F(STANDARD) | F(PHYSICAL),
                               STANDARD_MAPS | MAP(SPECULAR_INTENSITY) | MAP(SPECULAR_COLOR)},
    [TRF_MATERIAL_TOON] = {F(LIT) | F(SHAPED) | F(TOON), LIT_MAPS | MAP(GRADIENT)},
    [TRF_MATERIAL_MATCAP] = {F(SHAPED) | F(MATCAP), PLAIN_MAPS | RELIEF_MAPS | MAP(MATCAP)},
    [TRF_MATERIAL_NORMAL] = {F(SHAPED) | F(SHOW_NORMAL), RELIEF_MAPS},
    [TRF_MATERIAL_DEPTH] = {F(SHOW_DEPTH), PLAIN_MAPS | MAP(DISPLACEMENT)},
    [TRF_MATERIAL_SHADER] = {F(SHADER) | F(USER_CODE), 0},
    [TRF_MATERIAL_RAW_SHADER] = {F(SHADER) | F(RAW_SHADER), 0},
};

/* A variant on its way. */
typedef struct choice {
    const trf_pass *pass;
    const trf_traits *traits;
    const trf_material_data *material;
    const trf_material_desc *values;
    bool smooth;
    bool has_faces;
    uint32_t wanted_maps;
    trf_variant variant;
} choice;

static uint64_t when(bool condition, uint64_t features)
{
    return condition ? features : 0;
}

static bool has(const choice *work, trf_location location)
{
    return work->traits->locations >> location & 1;
}

static bool uses(const choice *work, uint64_t features)
{
    return work->variant.features & features;
}

trf_traits trf_traits_of(const trf_draw *draw, const trf_gpu_geometry *geometry)
{
    return (trf_traits){
        .locations = (uint16_t)geometry->locations,
        .topology = draw->mesh->topology,
        .skinned = draw->skinned,
        .more_skin_sets = geometry->deformation.shape[3] > 0,
        .morphed = draw->mesh->geometry->morph_targets.count > 0,
        .morphed_normals = geometry->deformation.normals,
        .morphed_colors = geometry->deformation.colors,
        .tinted = draw->tinted,
        .receives_shadow = draw->mesh->receives_shadow,
    };
}

const trf_texture_data *trf_environment_of(const trf_frame *frame,
                                           const trf_material_data *material)
{
    const trf_texture_data *own = material->maps[TRF_MAP_ENV];
    uint64_t features = kinds[material->desc.kind].features;
    if (!(features & F(LIT)) || (features & F(TOON))) {
        return NULL;
    }
    if (!trf_texture_has_pixels(own)) {
        return frame->environment;
    }
    return (features & F(STANDARD)) && own->source->face_count ? own : NULL;
}

float trf_alpha_cutoff(const trf_pass *pass, const trf_material_desc *values)
{
    if (pass->kind == TRF_PASS_CAPTURE && values->transparent) {
        return trf_max(values->alpha_test, 0.5F);
    }
    // What cannot be seen at all need not use up a layer.
    bool unseen_counts = pass->kind != TRF_PASS_PEEL || values->blending != TRF_BLENDING_NORMAL;
    return unseen_counts ? values->alpha_test : trf_max(values->alpha_test, 0.5F / 255);
}

static void choose_layers(choice *work)
{
    const trf_material_desc *values = work->values;
    if (values->clearcoat > 0) {
        work->variant.features |= F(CLEARCOAT);
        work->wanted_maps |= MAP(CLEARCOAT) | MAP(CLEARCOAT_ROUGHNESS) | MAP(CLEARCOAT_NORMAL);
    }
    if (values->sheen > 0) {
        work->variant.features |= F(SHEEN);
        work->wanted_maps |= MAP(SHEEN_COLOR) | MAP(SHEEN_ROUGHNESS);
    }
    if (values->transmission > 0) {
        work->variant.features |= F(TRANSMISSION);
        work->wanted_maps |= MAP(TRANSMISSION) | MAP(THICKNESS);
    }
}

static void choose_color(choice *work, trf_material_kind kind)
{
    const trf_material_desc *values = work->values;
    const trf_frame *frame = work->pass->frame;
    work->variant.features |= kinds[kind].features;
    if (kind == TRF_MATERIAL_PHYSICAL) {
        choose_layers(work);
    }
    bool classic = kind == TRF_MATERIAL_LAMBERT || kind == TRF_MATERIAL_PHONG;
    bool fog = values->fog && frame->scene.fog != TRF_FOG_NONE;
    bool premultiplied = values->blending == TRF_BLENDING_SUBTRACTIVE ||
                         values->blending == TRF_BLENDING_MULTIPLY ||
                         (values->blending == TRF_BLENDING_CUSTOM && values->premultiplied_alpha);
    work->variant.features |=
        when(classic && values->wrap_around, F(WRAP_AROUND)) |
        when(classic && values->use_ambient, F(OWN_AMBIENT)) |
        when(classic && !values->per_pixel && work->smooth, F(VERTEX_LIGHT)) |
        when(uses(work, F(LIT)) && work->traits->receives_shadow, F(SHADOWS)) |
        when(uses(work, F(LIT)) && trf_environment_of(frame, work->material), F(ENVIRONMENT)) |
        when(uses(work, F(STANDARD)), F(REFLECTED_SURROUND)) | when(fog, F(FOG)) |
        when(fog && frame->scene.fog == TRF_FOG_EXPONENTIAL, F(EXPONENTIAL_FOG)) |
        when(premultiplied, F(PREMULTIPLY)) | when(work->pass->linear, F(LINEAR_OUTPUT)) |
        when(work->traits->tinted, F(INSTANCE_COLORS));
    work->variant.tone_mapping =
        values->tone_mapped && !work->pass->linear ? (uint8_t)frame->scene.tone_mapping : 0;
}

/* The other passes need only what moves a surface, turns it or cuts holes in it. */
static void choose_shape(choice *work)
{
    trf_pass_kind pass = work->pass->kind;
    bool colored = uses(work, F(ALPHA_TEST) | F(USER_CODE));
    work->wanted_maps &=
        (colored ? PLAIN_MAPS : 0) | (pass == TRF_PASS_CAPTURE ? RELIEF_MAPS : MAP(DISPLACEMENT));
    work->variant.features |= pass == TRF_PASS_CAPTURE
                                  ? F(CAPTURE) | F(SHAPED)
                                  : F(DEPTH_ONLY) | when(pass == TRF_PASS_PEEL, F(PEEL));
}

static bool is_usable(const choice *work, int map)
{
    const trf_texture_data *texture = work->material->maps[map];
    return (work->wanted_maps >> map & 1) && trf_texture_has_pixels(texture) &&
           (map == TRF_MAP_ENV || !trf_texture_is_cube(texture));
}

static trf_uv_mode uv_mode(const trf_gl *gl, const trf_texture_data *texture)
{
    const trf_texture_desc *desc = &texture->desc;
    bool plain = !desc->use_matrix && desc->rotation == 0 && desc->offset.x == 0 &&
                 desc->offset.y == 0 && desc->repeat.x == 1 && desc->repeat.y == 1;
    return !plain || !gl->software      ? TRF_UV_TRANSFORMED
           : trf_is_v_reversed(texture) ? TRF_UV_FLIPPED
                                        : TRF_UV_PLAIN;
}

static void choose_maps(choice *work, const trf_gl *gl)
{
    int most = TRF_MIN(gl->max_fragment_units - RESERVED_UNITS, TRF_UNIT_COUNT - TRF_UNIT_MAPS);
    trf_variant *variant = &work->variant;
    if (is_usable(work, TRF_MAP_NORMAL)) {
        work->wanted_maps &= ~MAP(BUMP);
    }
    if (!is_usable(work, TRF_MAP_ENV) || !(work->smooth || work->has_faces)) {
        work->wanted_maps &= ~(MAP(ENV) | (uses(work, F(PHONG)) ? 0 : MAP(SPECULAR)));
    }
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        const trf_texture_data *texture = work->material->maps[map];
        if (!is_usable(work, map)) {
            continue;
        }
        // glTF keeps the two in one texture, so one fetch serves both.
        if (map == TRF_MAP_METALNESS && texture == work->material->maps[TRF_MAP_ROUGHNESS]) {
            variant->features |= F(METALNESS_BESIDE_ROUGHNESS);
            continue;
        }
        if (variant->map_count >= most) {
            variant->features |= F(MAPS_LEFT_OUT);
            return;
        }
        uint32_t channel = UNMAPPED >> map & 1 ? 0 : texture->desc.channel;
        variant->maps[map] = trf_map_code(channel, uv_mode(gl, texture));
        variant->map_count++;
        variant->features |= when(!(UNMAPPED >> map & 1) && has(work, TRF_LOCATION_UV + channel),
                                  F(UV0) << channel) |
                             when(map == TRF_MAP_ENV,
                                  F(SHAPED) | when(trf_texture_is_cube(texture), F(CUBE_ENV_MAP)));
    }
}

static void choose_primitive(choice *work)
{
    const trf_material_desc *values = work->values;
    trf_topology topology = work->traits->topology;
    bool dashed = values->gap_size > 0;
    bool lines =
        topology != TRF_TOPOLOGY_POINTS && topology != TRF_TOPOLOGY_SPRITE && !work->has_faces;
    bool wide = lines && (values->line_width > 1 || dashed) &&
                work->pass->kind != TRF_PASS_SHADOW && !uses(work, F(SHADER));
    work->variant.features |= when(topology == TRF_TOPOLOGY_POINTS, F(POINTS)) |
                              when(topology == TRF_TOPOLOGY_SPRITE, F(SPRITE)) |
                              when(wide, F(WIDE_LINES) | when(dashed, F(DASHED)));
}

static void choose_attributes(choice *work)
{
    const uint8_t *maps = work->variant.maps;
    const trf_traits *traits = work->traits;
    bool user = uses(work, F(USER_CODE));
    bool shader = uses(work, F(SHADER));
    work->variant.features |= when(user && !shader, F(SHAPED));
    bool normals = work->smooth && uses(work, F(SHAPED));
    bool tangents = shader ? user
                           : normals && !uses(work, F(WIDE_LINES)) &&
                                 (maps[TRF_MAP_NORMAL] || maps[TRF_MAP_CLEARCOAT_NORMAL]);
    bool colors = work->values->vertex_colors && has(work, TRF_LOCATION_COLOR) &&
                  (work->pass->kind == TRF_PASS_COLOR || uses(work, F(ALPHA_TEST) | F(USER_CODE)));
    bool reads_normals =
        has(work, TRF_LOCATION_NORMAL) && (normals || user || maps[TRF_MAP_DISPLACEMENT]);
    work->variant.features |=
        when(normals, F(NORMALS)) | when(reads_normals, F(READ_NORMALS)) |
        when(uses(work, F(SHAPED)) && !normals && !work->has_faces, F(FACELESS)) |
        when(tangents && has(work, TRF_LOCATION_TANGENT), F(TANGENTS)) |
        when(colors, F(VERTEX_COLORS)) | when(user && has(work, TRF_LOCATION_UV), F(UV0)) |
        when(shader && has(work, TRF_LOCATION_UV + 1), F(UV1)) |
        when(traits->skinned, F(SKIN) | when(traits->more_skin_sets, F(MORE_SKIN_SETS))) |
        when(traits->morphed, F(MORPHS) |
                                  when(traits->morphed_normals && reads_normals, F(MORPH_NORMALS)) |
                                  when(traits->morphed_colors && colors, F(MORPH_COLORS))) |
        when(uses(work, F(SHAPED) | F(SHOW_DEPTH) | F(CLIPPING)), F(VIEW_POSITION));
}

static bool is_clipped(const trf_pass *pass, const trf_material_data *material)
{
    if (pass->kind == TRF_PASS_SHADOW) {
        return material->plane_count > 0 && material->desc.clip_shadows;
    }
    return material->plane_count > 0 || pass->frame->options.clipping_plane_count > 0;
}

trf_variant trf_variant_of(const trf_gl *gl, const trf_pass *pass, const trf_traits *traits,
                           const trf_material_data *material, const trf_material_desc *values)
{
    choice work = {.pass = pass, .traits = traits, .material = material, .values = values};
    work.smooth = has(&work, TRF_LOCATION_NORMAL) && !values->flat_shading;
    work.has_faces = traits->topology == TRF_TOPOLOGY_TRIANGLES && !values->wireframe;
    bool shader = trf_material_kind_is_shader(values->kind);
    // Lines and points have no faces to take a normal from, so without normals they go unlit.
    bool unlit = (kinds[values->kind].features & F(LIT)) && !work.smooth && !work.has_faces;
    trf_material_kind kind = unlit ? TRF_MATERIAL_LINE : values->kind;
    work.wanted_maps = kinds[kind].maps;
    work.variant.shader =
        shader && pass->kind != TRF_PASS_COLOR ? 0 : trf_resource_id(material->shader);
    work.variant.features = when(material->shader && !shader, F(USER_CODE)) |
                            when(trf_alpha_cutoff(pass, values) > 0, F(ALPHA_TEST)) |
                            when(is_clipped(pass, material), F(CLIPPING)) |
                            when(pass->sliced, F(SLICED)) |
                            when(pass->depth == TRF_DEPTH_LOGARITHMIC, F(LOG_DEPTH));
    if (pass->kind == TRF_PASS_COLOR) {
        choose_color(&work, kind);
    } else {
        choose_shape(&work);
    }
    choose_maps(&work, gl);
    choose_primitive(&work);
    choose_attributes(&work);
    // Carrying costs time for each triangle, and saves it for each pixel: see carry.glsl. That pays
    // with the many values of shadows, and with multisampling, where hidden pixels are shaded too.
    bool can_carry = gl->software && uses(&work, F(LIT)) &&
                     !uses(&work, F(USER_CODE) | F(VERTEX_LIGHT) | F(POINTS));
    work.variant.features |=
        when(can_carry && (pass->multisampled || uses(&work, F(SHADOWS))), F(CARRIES));
    return work.variant;
}

bool trf_variant_tailor(trf_variant *variant, const trf_pass *pass, const trf_lighting *lighting)
{
    const int32_t *ends = lighting->block.ends;
    if (!(variant->features & F(LIT)) || ends[TRF_LAMPS] > MOST_TAILORED_LIGHTS) {
        return false;
    }
    variant->features &= ~(when(lighting->shadow_count == 0, F(SHADOWS)) |
                           when(!lighting->has_reflected, F(REFLECTED_SURROUND)));
    bool shadows = variant->features & F(SHADOWS);
    variant->features &= ~when(!shadows && !pass->multisampled, F(CARRIES));
    variant->features |= when(!lighting->has_surround, F(NO_SURROUND));
    variant->tailored = true;
    variant->shadow_taps = shadows ? (uint8_t)lighting->block.shadow_taps : 0;
    for (int group = 0; group < TRF_LIGHT_GROUPS; group++) {
        variant->light_ends[group] =
            shadows || group == TRF_SUNS || group == TRF_LAMPS ? (uint8_t)ends[group] : 0;
    }
    return true;
}
