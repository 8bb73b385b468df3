/*
 * Counted objects of a context. A module defines a struct that starts with a trf_resource, and a
 * trf_resource_type for it. Resources never move, so holders keep plain pointers.
 *
 * The user's references and the engine's holds are counted apart: releasing too often cannot free
 * what a mesh still draws.
 */
#ifndef TRF_SRC_BASE_RESOURCE_H
#define TRF_SRC_BASE_RESOURCE_H

#include "base/blob.h"
#include "base/context.h"

typedef struct trf_import trf_import;

typedef struct trf_resource_type {
    const char *noun; /* for messages: "geometry" */
    size_t size;
    /* Lets go of what the resource owns. It must cope with one that is only partly filled in. */
    void (*destroy)(trf_context *ctx, void *resource);
    /* Fills in the zeroed `copy`, taking the resources that it holds through trf_import_hold().
     * False when out of memory. NULL for a type that cannot be copied. */
    bool (*copy)(const trf_import *import, const void *source, void *copy);
    /* Whether trf_resource_is_as_imported() holds for all that it holds. NULL if that is nothing.
     */
    bool (*parts_are_as_imported)(const void *resource);
} trf_resource_type;

typedef struct trf_resource {
    const trf_resource_type *type;
    uint64_t id;
    uint64_t version; /* starts at 1; raised by every change */
    uint64_t serial;  /* higher for those made later; an import keeps their order */
    uint32_t references;
    uint32_t holds;
    char *name;       /* NULL for none */
    char *extras;     /* compact JSON text, or NULL */
    trf_blob *origin; /* see trf_import */
    uint32_t origin_slot;
    uint64_t imported_version;
} trf_resource;

/* A zeroed resource with one reference, or NULL when out of memory. */
void *trf_resource_create(trf_context *ctx, const trf_resource_type *type);

/* NULL unless `id` names a live resource of this type. `ctx` may be NULL. */
static inline void *trf_resource_find(const trf_context *ctx, const trf_resource_type *type,
                                      uint64_t id)
{
    uint32_t slot = ctx ? trf_pool_find(&ctx->resource_pool, id) : 0;
    return slot && ctx->resources.items[slot]->type == type ? ctx->resources.items[slot] : NULL;
}

/* As trf_resource_find(), but sets the last error to TRF_ERROR_INVALID_HANDLE on failure. */
static inline void *trf_resource_require(trf_context *ctx, const trf_resource_type *type,
                                         uint64_t id)
{
    void *resource = trf_resource_find(ctx, type, id);
    if (ctx && !resource) {
        trf_error_write(&ctx->error, TRF_ERROR_INVALID_HANDLE, "the %s is null or destroyed",
                        type->noun);
    }
    return resource;
}

/* The id of a resource, or 0 for NULL. */
static inline uint64_t trf_resource_id(const void *resource)
{
    return resource ? ((const trf_resource *)resource)->id : 0;
}

/* The engine's own counting. Both accept NULL. */
void *trf_resource_hold(void *resource);
void trf_resource_drop(trf_context *ctx, void *resource);

/* The bodies of each type's public calls. */
trf_result trf_resource_retain(trf_context *ctx, const trf_resource_type *type, uint64_t id);
void trf_resource_release(trf_context *ctx, const trf_resource_type *type, uint64_t id);
trf_result trf_resource_clone(trf_context *ctx, const trf_resource_type *type, uint64_t id,
                              uint64_t *out_id);
trf_result trf_resource_set_name(trf_context *ctx, const trf_resource_type *type, uint64_t id,
                                 const char *name);
const char *trf_resource_get_name(const trf_context *ctx, const trf_resource_type *type,
                                  uint64_t id);

/* Frees every resource, and the tables. Nothing else may hold one any more. */
void trf_resources_destroy(trf_context *ctx);

/*
 * Copying things that hold resources. Within one context, copies share them. From another, which
 * is only read, each is copied once and shared for as long as that copy lives unchanged.
 *
 * Copies are remembered by the address of their slot's byte in `origin`, a blob that stands for
 * the other context. They keep it alive, so no later context can be mistaken for that one.
 */
struct trf_import {
    trf_context *to;
    const trf_context *from;
    trf_blob *origin; /* NULL within one context */
    uint64_t first_serial;
};

/* Starts an import from a frozen context. */
trf_import trf_import_begin(trf_context *to, const trf_context *from, trf_blob *origin);

/* An origin for a context that will not change again. NULL when out of memory. */
trf_blob *trf_origin_create(const trf_context *frozen);

/* Whether an imported copy and all that it holds are unchanged. True for NULL. */
bool trf_resource_is_as_imported(const void *resource);

/* The counterpart of `source` in `import->to`, held for the caller. NULL when out of memory. */
void *trf_import_hold(const trf_import *import, const void *source);

#endif
