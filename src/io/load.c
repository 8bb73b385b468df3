/* The short calls: a loader, fed from files. */
#include <trefoil/io/load.h>

#include "base/context.h"
#include "io/files.h"
#include "io/loader.h"

#include <sys/stat.h>

/* The model is at `path`, or where that is NULL, in `bytes`. */
static trf_result load(const char *path, const void *bytes, size_t size, const trf_load_desc *desc,
                       trf_watch *watch, trf_asset **out_asset, trf_error *error)
{
    trf_load_desc options = trf_load_desc_default();
    if (trf_desc_merge(desc, sizeof options, &options) != TRF_OK) {
        return trf_error_set(error, TRF_ERROR_INVALID_ARGUMENT,
                             "the options have a wrong struct_size: "
                             "start from trf_load_desc_default()");
    }
    struct stat status;
    if (options.asset_root && (stat(options.asset_root, &status) || !S_ISDIR(status.st_mode))) {
        return trf_error_set(error, TRF_ERROR_NOT_FOUND, "%s: no such folder for an asset root",
                             options.asset_root);
    }
    const char *name = path ? path : "(memory)";
    trf_loader *loader;
    if (trf_loader_create(name, &options, &loader) != TRF_OK) {
        return trf_error_set(error, TRF_ERROR_OUT_OF_MEMORY, "%s: out of memory", name);
    }
    trf_loader_set_watch(loader, watch);
    if (!path) {
        trf_loader_lend(loader, trf_loader_next_request(loader), bytes, size);
    }
    trf_feed_from_files(loader, path, &options, watch);
    trf_result result = trf_loader_take_asset(loader, out_asset);
    if (result != TRF_OK && error) {
        *error = *trf_loader_get_error(loader);
    }
    trf_loader_destroy(loader);
    return result;
}

trf_result trf_asset_load_watched(const char *path, const trf_load_desc *desc, trf_watch *watch,
                                  trf_asset **out_asset, trf_error *error)
{
    return load(path, NULL, 0, desc, watch, out_asset, error);
}

trf_result trf_asset_load(const char *path, const trf_load_desc *desc, trf_asset **out_asset,
                          trf_error *error)
{
    if (out_asset) {
        *out_asset = NULL;
    }
    if (!path || !out_asset) {
        return trf_error_set(error, TRF_ERROR_INVALID_ARGUMENT, "path or out_asset is NULL");
    }
    return load(path, NULL, 0, desc, NULL, out_asset, error);
}

trf_result trf_asset_load_memory(const void *bytes, size_t size, const trf_load_desc *desc,
                                 trf_asset **out_asset, trf_error *error)
{
    if (out_asset) {
        *out_asset = NULL;
    }
    if ((!bytes && size) || !out_asset) {
        return trf_error_set(error, TRF_ERROR_INVALID_ARGUMENT, "bytes or out_asset is NULL");
    }
    return load(NULL, bytes, size, desc, NULL, out_asset, error);
}

trf_result trf_node_load(trf_context *ctx, trf_node parent, const char *path,
                         const trf_load_desc *desc, trf_node *out_node)
{
    TRF_CLEAR_OUTPUT(ctx, out_node);
    trf_load_desc options = trf_load_desc_default();
    TRF_TRY(trf_read_desc(ctx, desc, sizeof options, &options));
    if (parent.id && !trf_node_is_valid(ctx, parent)) {
        return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "the parent is destroyed");
    }
    options.allocator = options.allocator ? options.allocator : &ctx->allocator;
    options.scheduler = options.scheduler ? options.scheduler : &ctx->scheduler;
    if (!options.on_warning) {
        options.on_warning = ctx->on_warning;
        options.warning_user = ctx->warning_user;
    }
    trf_asset *asset;
    TRF_TRY(trf_asset_load(path, &options, &asset, &ctx->error));
    trf_result result = trf_asset_instantiate(ctx, asset, parent, out_node);
    trf_asset_destroy(asset);
    return result == TRF_OK ? TRF_OK : trf_fail(ctx, result, "%s: %s", path, ctx->error.message);
}
