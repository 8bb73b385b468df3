#include <trefoil/scene/asset.h>
#include <trefoil/scene/transform.h>

#include "scene/clone.h"

struct trf_asset {
    trf_context *ctx;
    trf_node root;
    trf_blob *origin;
};

trf_result trf_asset_create(trf_context *ctx, trf_node root, trf_asset **out_asset)
{
    TRF_CLEAR_OUTPUT(ctx, out_asset);
    if (!trf_node_is_valid(ctx, root)) {
        return trf_fail_handle(ctx, "node");
    }
    trf_asset asset = {ctx, root, trf_origin_create(ctx)};
    *out_asset = asset.origin ? trf_alloc_copy(&ctx->allocator, &asset, 1, sizeof asset) : NULL;
    if (!*out_asset) {
        trf_blob_release(asset.origin);
        return trf_fail_memory(ctx);
    }
    trf_nodes_update(ctx);
    return TRF_OK;
}

void trf_asset_destroy(trf_asset *asset)
{
    if (asset) {
        trf_context *ctx = asset->ctx;
        trf_blob_release(asset->origin);
        trf_free(&ctx->allocator, asset);
        trf_context_destroy(ctx);
    }
}

const trf_context *trf_asset_get_context(const trf_asset *asset)
{
    return asset ? asset->ctx : NULL;
}

trf_node trf_asset_get_root(const trf_asset *asset)
{
    return asset ? asset->root : TRF_NO_NODE;
}

trf_result trf_asset_instantiate(trf_context *ctx, const trf_asset *asset, trf_node parent,
                                 trf_node *out_node)
{
    TRF_CLEAR_OUTPUT(ctx, out_node);
    if (!asset) {
        return trf_fail_argument(ctx, "the asset is NULL");
    }
    trf_import import = trf_import_begin(ctx, asset->ctx, asset->origin);
    return trf_graph_copy(&import, trf_node_slot(asset->ctx, asset->root), parent, out_node);
}
