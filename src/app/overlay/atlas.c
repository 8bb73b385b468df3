#include "app/overlay/atlas.h"

#include <string.h>

#define FIRST_SIDE 256
#define MAX_SIDE   4096

/* So many texels may lie unused, for text that comes and goes. */
#define IDLE_AREA (UINT64_C(512) * 512)

static trf_texture_desc sampling_for(uint32_t side)
{
    trf_texture_desc desc = trf_texture_desc_default();
    desc.mag_filter = desc.min_filter = TRF_FILTER_NEAREST;
    desc.mipmaps = TRF_MIPMAPS_NONE;
    desc.color_space = TRF_COLOR_SPACE_LINEAR;
    desc.flip_v = false;
    desc.repeat = (trf_vec2){1 / (float)side, 1 / (float)side};
    return desc;
}

trf_result trf_atlas_init(trf_context *ctx, trf_atlas *atlas)
{
    *atlas = (trf_atlas){.frame = 1};
    return trf_texture_create(ctx, NULL, NULL, &atlas->texture);
}

void trf_atlas_free(trf_context *ctx, trf_atlas *atlas)
{
    trf_texture_release(ctx, atlas->texture);
    trf_image_destroy(atlas->image);
    trf_free(&ctx->allocator, atlas->entries.items);
    trf_free(&ctx->allocator, atlas->shelves.items);
    trf_map_free(&ctx->allocator, &atlas->numbers);
}

void trf_atlas_begin(trf_atlas *atlas)
{
    if (atlas->area > 2 * atlas->live_area + IDLE_AREA) {
        atlas->entries.count = atlas->shelves.count = 0;
        atlas->area = 0;
        trf_map_clear(&atlas->numbers);
    }
    atlas->frame++;
    atlas->live_area = 0;
}

/* With a share for the entry itself, so that blank masks count too. */
static uint64_t area_of(trf_pixel_box box)
{
    return (uint64_t)box.width * box.height + sizeof(trf_atlas_entry);
}

bool trf_atlas_find(trf_atlas *atlas, trf_atlas_key key, trf_atlas_entry *entry)
{
    uint64_t number = trf_map_get(&atlas->numbers, trf_hash_bytes(&key, sizeof key));
    trf_atlas_entry *found = number ? &atlas->entries.items[number - 1] : NULL;
    if (!found || memcmp(&found->key, &key, sizeof key) != 0) {
        return false;
    }
    if (found->last_frame != atlas->frame) {
        found->last_frame = atlas->frame;
        atlas->live_area += area_of(found->box);
    }
    *entry = *found;
    return true;
}

static trf_result grow(trf_context *ctx, trf_atlas *atlas)
{
    size_t old_side = trf_image_get_width(atlas->image);
    uint32_t side = old_side ? 2 * (uint32_t)old_side : FIRST_SIDE;
    if (side > MAX_SIDE) {
        return trf_fail(ctx, TRF_ERROR_LIMIT,
                        "overlay: this frame's glyphs do not fit in %d by %d pixels", MAX_SIDE,
                        MAX_SIDE);
    }
    trf_image *image;
    void *pixels;
    if (trf_image_create(&ctx->allocator, side, side, TRF_PIXEL_RGBA8, NULL, &image) != TRF_OK ||
        trf_image_edit_pixels(image, &pixels) != TRF_OK) {
        trf_image_destroy(image);
        return trf_fail_memory(ctx);
    }
    const uint32_t *old = trf_image_get_pixels(atlas->image);
    for (size_t y = 0; y < old_side; y++) {
        memcpy((uint32_t *)pixels + y * side, old + y * old_side, old_side * sizeof *old);
    }
    trf_image_destroy(atlas->image);
    atlas->image = image;
    atlas->edited = true;
    return TRF_OK;
}

/* A shelf of about the right height with room left, or else a new one; NULL if none fits. */
static trf_atlas_shelf *find_shelf(trf_atlas *atlas, trf_pixel_box box)
{
    uint32_t side = trf_image_get_width(atlas->image), top = 0;
    for (uint32_t i = 0; i < atlas->shelves.count; i++) {
        trf_atlas_shelf *shelf = &atlas->shelves.items[i];
        if (box.height <= shelf->height && shelf->height <= box.height + box.height / 2 + 4 &&
            shelf->used_width + box.width <= side) {
            return shelf;
        }
        top += shelf->height;
    }
    uint32_t height = (box.height + 3) / 4 * 4;
    if (!side || box.width > side || top + height > side) {
        return NULL;
    }
    atlas->shelves.items[atlas->shelves.count] = (trf_atlas_shelf){top, height, 0};
    return &atlas->shelves.items[atlas->shelves.count++];
}

static trf_result paint(trf_context *ctx, trf_atlas *atlas, const trf_mask *mask, uint32_t u,
                        uint32_t v)
{
    // While the texture shares the pixels, an edit would copy them all.
    TRF_TRY(trf_texture_set_image(ctx, atlas->texture, NULL));
    atlas->edited = true;
    void *pixels;
    if (trf_image_edit_pixels(atlas->image, &pixels) != TRF_OK) {
        return trf_fail_memory(ctx);
    }
    size_t side = trf_image_get_width(atlas->image);
    const float *value = mask->values.items;
    for (uint32_t y = 0; y < mask->box.height; y++) {
        uint8_t *texel = (uint8_t *)pixels + 4 * ((v + y) * side + u);
        for (uint32_t x = 0; x < mask->box.width; x++, texel += 4) {
            texel[0] = texel[1] = texel[2] = UINT8_MAX;
            texel[3] = (uint8_t)(*value++ * UINT8_MAX + 0.5F);
        }
    }
    return TRF_OK;
}

trf_result trf_atlas_add(trf_context *ctx, trf_atlas *atlas, trf_atlas_key key,
                         const trf_mask *mask, trf_atlas_entry *entry)
{
    uint64_t count = (uint64_t)atlas->entries.count + 1;
    if (!TRF_ARRAY_RESERVE(&ctx->allocator, &atlas->entries, count) ||
        !TRF_ARRAY_RESERVE(&ctx->allocator, &atlas->shelves, atlas->shelves.count + 1) ||
        !trf_map_reserve(&ctx->allocator, &atlas->numbers, count)) {
        return trf_fail_memory(ctx);
    }
    trf_atlas_shelf *shelf = find_shelf(atlas, mask->box);
    for (; !shelf; shelf = find_shelf(atlas, mask->box)) {
        TRF_TRY(grow(ctx, atlas));
    }
    *entry = (trf_atlas_entry){key, mask->box, shelf->used_width, shelf->top, atlas->frame};
    TRF_TRY(paint(ctx, atlas, mask, entry->u, entry->v));
    shelf->used_width += mask->box.width;
    atlas->entries.items[atlas->entries.count++] = *entry;
    trf_map_set(&ctx->allocator, &atlas->numbers, trf_hash_bytes(&key, sizeof key), count);
    atlas->area += area_of(mask->box);
    atlas->live_area += area_of(mask->box);
    return TRF_OK;
}

trf_result trf_atlas_flush(trf_context *ctx, trf_atlas *atlas)
{
    if (atlas->edited) {
        trf_texture_desc sampling = sampling_for(trf_image_get_width(atlas->image));
        TRF_TRY(trf_texture_set_desc(ctx, atlas->texture, &sampling));
        TRF_TRY(trf_texture_set_image(ctx, atlas->texture, atlas->image));
        atlas->edited = false;
    }
    return TRF_OK;
}
