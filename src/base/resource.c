#include "base/resource.h"

void *trf_resource_create(trf_context *ctx, const trf_resource_type *type)
{
    trf_pool *pool = &ctx->resource_pool;
    if (!trf_pool_reserve(&ctx->allocator, pool) ||
        !TRF_ARRAY_RESIZE(&ctx->allocator, &ctx->resources, pool->slots.count)) {
        return NULL;
    }
    trf_resource *resource = trf_alloc_zeroed(&ctx->allocator, 1, type->size);
    if (!resource) {
        return NULL;
    }
    uint32_t slot = trf_pool_take(pool);
    *resource =
        (trf_resource){.type = type, .id = trf_pool_id(pool, slot), .version = 1, .references = 1};
    resource->serial = ++ctx->last_serial;
    ctx->resources.items[slot] = resource;
    return resource;
}

static uint64_t origin_key(const trf_blob *origin, uint32_t slot)
{
    return (uintptr_t)&origin->bytes[slot];
}

static void forget_origin(trf_context *ctx, trf_resource *resource)
{
    uint64_t key = origin_key(resource->origin, resource->origin_slot);
    if (trf_map_get(&ctx->imported, key) == resource->id) {
        trf_map_remove(&ctx->imported, key);
    }
    trf_blob_release(resource->origin);
}

static void destroy_if_unused(trf_context *ctx, trf_resource *resource)
{
    if (resource->references || resource->holds) {
        return;
    }
    uint32_t slot = (uint32_t)resource->id;
    trf_pool_give_back(&ctx->resource_pool, slot);
    ctx->resources.items[slot] = NULL;
    ctx->destroyed_resources++;
    if (resource->origin) {
        forget_origin(ctx, resource);
    }
    resource->type->destroy(ctx, resource);
    trf_free(&ctx->allocator, resource->name);
    trf_free(&ctx->allocator, resource->extras);
    trf_free(&ctx->allocator, resource);
}

void *trf_resource_hold(void *resource)
{
    if (resource) {
        ((trf_resource *)resource)->holds++;
    }
    return resource;
}

void trf_resource_drop(trf_context *ctx, void *resource)
{
    if (resource) {
        ((trf_resource *)resource)->holds--;
        destroy_if_unused(ctx, resource);
    }
}

trf_result trf_resource_retain(trf_context *ctx, const trf_resource_type *type, uint64_t id)
{
    trf_resource *resource = trf_resource_require(ctx, type, id);
    if (!resource) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    resource->references++;
    return TRF_OK;
}

void trf_resource_release(trf_context *ctx, const trf_resource_type *type, uint64_t id)
{
    trf_resource *resource = trf_resource_find(ctx, type, id);
    if (resource && resource->references) {
        resource->references--;
        destroy_if_unused(ctx, resource);
    }
}

trf_result trf_resource_set_name(trf_context *ctx, const trf_resource_type *type, uint64_t id,
                                 const char *name)
{
    trf_resource *resource = trf_resource_require(ctx, type, id);
    if (!resource) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!trf_replace_string(&ctx->allocator, &resource->name, name)) {
        return trf_fail_memory(ctx);
    }
    // Its version stays, since nothing that draws or plays it has to start again.
    resource->imported_version = 0;
    return TRF_OK;
}

const char *trf_resource_get_name(const trf_context *ctx, const trf_resource_type *type,
                                  uint64_t id)
{
    const trf_resource *resource = trf_resource_find(ctx, type, id);
    return resource && resource->name ? resource->name : "";
}

void trf_resources_destroy(trf_context *ctx)
{
    // Holds form no cycles, so with the references gone each goes with its last holder.
    for (uint32_t slot = 0; slot < ctx->resources.count; slot++) {
        trf_resource *resource = ctx->resources.items[slot];
        if (resource) {
            resource->references = 0;
            destroy_if_unused(ctx, resource);
        }
    }
    trf_free(&ctx->allocator, ctx->resources.items);
    trf_free(&ctx->allocator, ctx->resource_pool.slots.items);
    trf_map_free(&ctx->allocator, &ctx->imported);
}

/* A copy with one reference, or NULL when out of memory. */
static trf_resource *copy_resource(const trf_import *import, const trf_resource *source)
{
    trf_resource *copy = trf_resource_create(import->to, source->type);
    if (copy && !(trf_replace_string(&import->to->allocator, &copy->name, source->name) &&
                  trf_replace_string(&import->to->allocator, &copy->extras, source->extras) &&
                  source->type->copy(import, source, copy))) {
        trf_resource_release(import->to, copy->type, copy->id);
        return NULL;
    }
    return copy;
}

trf_result trf_resource_clone(trf_context *ctx, const trf_resource_type *type, uint64_t id,
                              uint64_t *out_id)
{
    const trf_resource *source = trf_resource_require(ctx, type, id);
    if (!source) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    *out_id = trf_resource_id(copy_resource(&(trf_import){.to = ctx, .from = ctx}, source));
    return *out_id ? TRF_OK : trf_fail_memory(ctx);
}

trf_blob *trf_origin_create(const trf_context *frozen)
{
    return trf_blob_create(&frozen->allocator, NULL, frozen->resources.count, 1);
}

trf_import trf_import_begin(trf_context *to, const trf_context *from, trf_blob *origin)
{
    trf_import import = {to, from, origin, to->last_serial};
    to->last_serial += from->last_serial;
    return import;
}

bool trf_resource_is_as_imported(const void *resource)
{
    const trf_resource *copy = resource;
    return !copy ||
           (copy->version == copy->imported_version &&
            (!copy->type->parts_are_as_imported || copy->type->parts_are_as_imported(copy)));
}

void *trf_import_hold(const trf_import *import, const void *source)
{
    trf_context *ctx = import->to;
    const trf_resource *original = source;
    uint32_t slot = (uint32_t)original->id;
    if (!import->origin) {
        return trf_resource_hold(ctx->resources.items[slot]);
    }
    uint64_t key = origin_key(import->origin, slot);
    trf_resource *copy = trf_resource_find(ctx, original->type, trf_map_get(&ctx->imported, key));
    if (copy && trf_resource_is_as_imported(copy)) {
        return trf_resource_hold(copy);
    }

    copy = copy_resource(import, original);
    if (!copy) {
        return NULL;
    }
    copy->origin = trf_blob_retain(import->origin);
    copy->serial = import->first_serial + original->serial;
    copy->origin_slot = slot;
    copy->imported_version = copy->version;
    copy->references = 0;
    copy->holds = 1;
    if (!trf_map_set(&ctx->allocator, &ctx->imported, key, copy->id)) {
        trf_resource_drop(ctx, copy);
        return NULL;
    }
    return copy;
}
