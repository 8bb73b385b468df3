/* Planning each light's shadow, packing them into the atlas, and listing what casts them. */
#include "render/list/draw_list.h"

#include <float.h>

#define TILES_ACROSS 3

/* A row of the atlas takes further lights up to this width. */
#define ROW_WIDTH 4096

static bool measure(trf_context *ctx, trf_draw_list *list, const trf_affine *from_view,
                    trf_shadow_bounds *bounds)
{
    trf_affine from_world = trf_view_from_world(&list->view);
    trf_affine_multiply(from_view, &from_world, &from_world);
    *bounds = (trf_shadow_bounds){trf_box3_empty(), trf_box3_empty()};
    for (uint32_t i = 0; i < list->roster.families.count; i++) {
        const trf_family *family = &list->roster.families.items[i];
        const trf_mesh_data *mesh = family->first_mesh;
        trf_box3 box = trf_box3_empty();
        if ((mesh->casts_shadow || mesh->receives_shadow) &&
            !trf_draw_list_bound(ctx, list, family, &from_world, &box)) {
            return false;
        }
        bounds->casters =
            mesh->casts_shadow ? trf_box3_union(bounds->casters, box) : bounds->casters;
        bounds->receivers =
            mesh->receives_shadow ? trf_box3_union(bounds->receivers, box) : bounds->receivers;
    }
    return true;
}

/* The most texels that a light's tiles take, across and up. */
static void block_size(const trf_light_desc *light, uint32_t size, uint32_t *width,
                       uint32_t *height)
{
    bool single = light->kind == TRF_LIGHT_SPOT ||
                  (light->kind == TRF_LIGHT_DIRECTIONAL && trf_light_has_shadow_box(light));
    *width = single ? size : TILES_ACROSS * size;
    *height = light->kind == TRF_LIGHT_POINT ? 2 * size : size;
}

static uint32_t tile_size(const trf_light_desc *light, uint32_t halvings)
{
    return TRF_MAX(light->shadow_map_size >> halvings, 16);
}

/* Gives each shadow its corner. False if they do not all fit. */
static bool pack(trf_draw_list *list, uint32_t halvings, uint32_t limit)
{
    trf_shadow_atlas *atlas = &list->atlas;
    atlas->width = atlas->height = 0;
    uint32_t x = 0;
    uint32_t y = 0;
    for (uint32_t i = 0; i < list->lighting.shadow_count; i++) {
        const trf_light_desc *light = list->lighting.shadow_lights[i].desc;
        uint32_t width;
        uint32_t height;
        block_size(light, tile_size(light, halvings), &width, &height);
        if (x > 0 && x + width > TRF_MIN(TRF_MAX(ROW_WIDTH, atlas->height), limit)) {
            x = 0;
            y = atlas->height;
        }
        list->lighting.block.shadows[i].corner = trf_vec2_make((float)x, (float)y);
        x += width;
        atlas->width = TRF_MAX(atlas->width, x);
        atlas->height = TRF_MAX(atlas->height, y + height);
    }
    return TRF_MAX(atlas->width, atlas->height) <= limit;
}

static bool add_tiles(trf_context *ctx, trf_draw_list *list, const trf_shadow_plan *plan)
{
    trf_affine from_world = trf_view_from_world(&list->view);
    for (uint32_t i = 0; i < plan->tile_count; i++) {
        trf_shadow_tile *tile = &list->atlas.tiles[list->atlas.tile_count++];
        *tile = (trf_shadow_tile){
            .projection = plan->projections[i],
            .x = (uint32_t)plan->packed.corner.x + i % TILES_ACROSS * plan->size,
            .y = (uint32_t)plan->packed.corner.y + i / TILES_ACROSS * plan->size,
            .size = plan->size,
            // With the shader's step along the normal, this clears the slope under the whole
            // filter.
            .slope_bias = 1.5F + plan->packed.radius / 2,
        };
        trf_frustum frustum = trf_frustum_from_matrix(
            trf_mat4_multiply(tile->projection, trf_affine_to_mat4(&from_world)));
        if (!trf_draw_list_add_casters(ctx, list, &frustum, &tile->draws)) {
            return false;
        }
    }
    return true;
}

static bool add_shadow(trf_context *ctx, trf_draw_list *list, uint32_t index, uint32_t halvings,
                       const trf_shadow_bounds *seen)
{
    const trf_shadow_light *light = &list->lighting.shadow_lights[index];
    trf_packed_shadow *packed = &list->lighting.block.shadows[index];
    trf_shadow_plan plan = {.size = tile_size(light->desc, halvings)};
    plan.packed = (trf_packed_shadow){
        .to_light = light->to_light,
        .corner = packed->corner,
        .tile_size = (float)plan.size,
        .radius = trf_min(light->desc->shadow_radius, (float)plan.size / 8),
        .intensity = light->desc->shadow_intensity,
        .normal_bias = light->desc->shadow_normal_bias,
        .splits = {FLT_MAX, FLT_MAX},
        .reach = FLT_MAX,
        .cascades[0].scale = {1, 1},
    };
    trf_shadow_bounds lit;
    if (light->desc->kind != TRF_LIGHT_DIRECTIONAL) {
        trf_shadow_plan_lamp(light, seen, &plan);
    } else if (measure(ctx, list, &light->to_light, &lit)) {
        trf_shadow_plan_sun(&list->view, light, seen, &lit, &plan);
    } else {
        return false;
    }
    plan.packed.intensity *= plan.tile_count > 0;
    *packed = plan.packed;
    return add_tiles(ctx, list, &plan);
}

bool trf_shadows_build(trf_context *ctx, trf_draw_list *list, uint32_t max_atlas_size)
{
    list->atlas.tile_count = 0;
    uint32_t halvings = 0;
    while (!pack(list, halvings, max_atlas_size) && halvings < 9) {
        halvings++;
    }
    trf_shadow_bounds seen;
    bool built =
        list->lighting.shadow_count == 0 || measure(ctx, list, &TRF_AFFINE_IDENTITY, &seen);
    for (uint32_t i = 0; built && i < list->lighting.shadow_count; i++) {
        built = add_shadow(ctx, list, i, halvings, &seen);
    }
    return built;
}
