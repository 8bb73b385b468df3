#include "geometry/generators/recipe.h"

#include <string.h>

static void *field_at(const trf_recipe *recipe, size_t offset)
{
    return (char *)recipe->desc + offset;
}

static uint64_t *ids_of(const trf_recipe *recipe, const trf_recipe_link *link)
{
    return link->array ? trf_blob_data(link->array) : field_at(recipe, link->offset);
}

static trf_resource *resource_of(const trf_context *ctx, uint64_t live_id)
{
    return live_id ? ctx->resources.items[(uint32_t)live_id] : NULL;
}

/* Adds a link that takes over the hold on `array`, if any. NULL when out of memory. */
static trf_recipe_link *add_link(trf_context *ctx, trf_recipe *recipe, size_t offset,
                                 trf_blob *array)
{
    if (!TRF_ARRAY_PUSH(&ctx->allocator, &recipe->links, (trf_recipe_link){offset, array, 0})) {
        trf_blob_release(array);
        return NULL;
    }
    if (array) {
        const void *items = trf_blob_data(array);
        memcpy(field_at(recipe, offset), &items, sizeof items);
    }
    return &recipe->links.items[recipe->links.count - 1];
}

static void destroy_recipe(trf_context *ctx, void *resource)
{
    trf_recipe *recipe = resource;
    for (uint32_t i = 0; i < recipe->links.count; i++) {
        const trf_recipe_link *link = &recipe->links.items[i];
        for (uint32_t held = 0; held < link->handles; held++) {
            trf_resource_drop(ctx, resource_of(ctx, ids_of(recipe, link)[held]));
        }
        trf_blob_release(link->array);
    }
    trf_blob_release(recipe->extra);
    trf_free(&ctx->allocator, recipe->links.items);
    trf_free(&ctx->allocator, recipe->desc);
}

static bool copy_link(const trf_import *import, const trf_recipe_link *source, trf_recipe *copy)
{
    trf_blob *array = trf_blob_retain(source->array);
    // Handles differ between contexts, so an array of them cannot be shared.
    if (array && source->handles && !trf_blob_unshare(&import->to->allocator, &array)) {
        trf_blob_release(array);
        return false;
    }
    trf_recipe_link *link = add_link(import->to, copy, source->offset, array);
    for (; link && link->handles < source->handles; link->handles++) {
        uint64_t *id = &ids_of(copy, link)[link->handles];
        if (*id) {
            *id = trf_resource_id(trf_import_hold(import, resource_of(import->from, *id)));
            if (!*id) {
                return false;
            }
        }
    }
    return link != NULL;
}

static bool set_desc(trf_context *ctx, trf_recipe *recipe, trf_geometry_kind kind, const void *desc,
                     size_t desc_size)
{
    recipe->kind = kind;
    recipe->desc_size = desc_size;
    recipe->desc = trf_alloc_copy(&ctx->allocator, desc, 1, desc_size);
    return recipe->desc != NULL;
}

static bool copy_recipe(const trf_import *import, const void *original, void *resource)
{
    const trf_recipe *source = original;
    trf_recipe *copy = resource;
    copy->extra = trf_blob_retain(source->extra);
    bool copied = set_desc(import->to, copy, source->kind, source->desc, source->desc_size);
    for (uint32_t i = 0; copied && i < source->links.count; i++) {
        copied = copy_link(import, &source->links.items[i], copy);
    }
    return copied;
}

static const trf_resource_type recipe_type = {
    .noun = "recipe",
    .size = sizeof(trf_recipe),
    .destroy = destroy_recipe,
    .copy = copy_recipe,
};

trf_recipe *trf_recipe_create(trf_context *ctx, trf_geometry_kind kind, const void *desc,
                              size_t desc_size)
{
    trf_recipe *recipe = trf_resource_hold(trf_resource_create(ctx, &recipe_type));
    trf_resource_release(ctx, &recipe_type, trf_resource_id(recipe));
    if (recipe && !set_desc(ctx, recipe, kind, desc, desc_size)) {
        trf_resource_drop(ctx, recipe);
        return NULL;
    }
    return recipe;
}

static const void *pointer_at(const trf_recipe *recipe, size_t offset)
{
    const void *pointer;
    memcpy(&pointer, field_at(recipe, offset), sizeof pointer);
    return pointer;
}

static trf_recipe_link *link_copy(trf_context *ctx, trf_recipe *recipe, size_t offset, size_t count,
                                  size_t item_size)
{
    trf_blob *array =
        trf_blob_create(&ctx->allocator, pointer_at(recipe, offset), count, item_size);
    return array ? add_link(ctx, recipe, offset, array) : NULL;
}

static bool hold_handles(trf_context *ctx, trf_recipe *recipe, trf_recipe_link *link,
                         uint32_t count)
{
    for (; link && link->handles < count; link->handles++) {
        trf_resource_hold(resource_of(ctx, ids_of(recipe, link)[link->handles]));
    }
    return link != NULL;
}

bool trf_recipe_keep_array(trf_context *ctx, trf_recipe *recipe, size_t offset, size_t count,
                           size_t item_size)
{
    return !pointer_at(recipe, offset) || link_copy(ctx, recipe, offset, count, item_size);
}

bool trf_recipe_keep_handle(trf_context *ctx, trf_recipe *recipe, size_t offset)
{
    return hold_handles(ctx, recipe, add_link(ctx, recipe, offset, NULL), 1);
}

bool trf_recipe_keep_handles(trf_context *ctx, trf_recipe *recipe, size_t offset, uint32_t count)
{
    return !pointer_at(recipe, offset) ||
           hold_handles(ctx, recipe, link_copy(ctx, recipe, offset, count, sizeof(uint64_t)),
                        count);
}

void trf_recipe_attach(trf_context *ctx, trf_recipe *recipe, trf_geometry_data *data)
{
    trf_resource_drop(ctx, data->recipe);
    data->recipe = &recipe->resource;
}
