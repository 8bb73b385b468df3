/**
 * @file The context, which owns nodes and resources.
 *
 * They are named by handles: 64-bit values, of which zero is null. Every call checks its handles,
 * so one that outlives its object is an error and never a crash. A getter that is given such a
 * handle returns zero, null or the default, as its comment says. A handle means something only in
 * the context that gave it: in another, it may name some other object.
 *
 * Resources (geometries, materials, textures and the like) are counted. Creating one gives the
 * caller a reference, to be released once; a getter only lends its handle. Whatever uses a
 * resource keeps it alive, so it can be released as soon as it is assigned, or never: destroying
 * the context frees all.
 *
 * One thread at a time may change a context. Calls that take it as const may overlap each other.
 */
#ifndef TRF_BASE_CONTEXT_H
#define TRF_BASE_CONTEXT_H

#include <trefoil/base/allocator.h>
#include <trefoil/base/result.h>
#include <trefoil/base/tasks.h>

TRF_BEGIN_DECLS

/** The owner of all that handles name. Free it with trf_context_destroy(). */
typedef struct trf_context trf_context;

/** Context options. Start from trf_context_desc_default(). */
typedef struct trf_context_desc {
    uint32_t struct_size;
    const trf_allocator *allocator;  /**< NULL for malloc's. */
    const trf_scheduler *scheduler;  /**< NULL to work on the calling thread alone. */
    trf_warning_handler *on_warning; /**< NULL to drop warnings. */
    void *warning_user;
} trf_context_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_context_desc_init(trf_context_desc *desc, uint32_t struct_size);

/** The default context options. */
static inline trf_context_desc trf_context_desc_default(void)
{
    trf_context_desc desc;
    trf_context_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates an empty context.
 *
 * @param desc NULL for defaults; not retained.
 * @param[out] out_ctx NULL on failure.
 */
TRF_API trf_result trf_context_create(const trf_context_desc *desc, trf_context **out_ctx);

/**
 * Frees a context and all that it owns. First destroy what was created from it and is named by a
 * pointer, such as an app or a renderer. Never call this from one of its callbacks. NULL is
 * ignored.
 */
TRF_API void trf_context_destroy(trf_context *ctx);

/**
 * Why the last failed call that could change this context failed. Success leaves it as it is.
 * Never NULL; for a NULL context it says so.
 */
TRF_API const trf_error *trf_context_get_error(const trf_context *ctx);

/** How many objects but nodes have a handle. The image of a texture and its clones is one. */
TRF_API uint32_t trf_context_get_resource_count(const trf_context *ctx);

TRF_END_DECLS

#endif
