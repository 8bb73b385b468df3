/**
 * @file Assets: models that belong to no context, and can be added to any, any number of times.
 *
 * An asset is a context that has been frozen. A loader builds one through the ordinary API, on any
 * thread, and so can a program. It never changes, so threads may share it.
 */
#ifndef TRF_SCENE_ASSET_H
#define TRF_SCENE_ASSET_H

#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/** A model that never changes. Free it with trf_asset_destroy(). */
typedef struct trf_asset trf_asset;

/**
 * Turns a context into an asset whose model is the subtree of `root`. On success the asset owns
 * the context, which must not be changed or destroyed by anyone else.
 *
 * @param[out] out_asset NULL on failure.
 */
TRF_API trf_result trf_asset_create(trf_context *ctx, trf_node root, trf_asset **out_asset);

/** Frees an asset. What was instantiated from it stays whole. NULL is ignored. */
TRF_API void trf_asset_destroy(trf_asset *asset);

/** The asset's own context, for looking at the model without instantiating it; or NULL. */
TRF_API const trf_context *trf_asset_get_context(const trf_asset *asset);

/** The model's root in the asset's own context, or null. */
TRF_API trf_node trf_asset_get_root(const trf_asset *asset);

/**
 * Adds a copy of the model as the last child of `parent`, whole or not at all. Vertex data and
 * pixels are not copied. Copies in one context share their resources as clones do, except those
 * that have been changed since.
 *
 * @param[out] out_node Null on failure.
 */
TRF_API trf_result trf_asset_instantiate(trf_context *ctx, const trf_asset *asset, trf_node parent,
                                         trf_node *out_node);

TRF_END_DECLS

#endif
