/**
 * @file Loading a model in one call.
 *
 * A file is recognised by its content, and only failing that by its extension. The files that it
 * refers to are read from its own folder and those below, and never from the network. A texture
 * that is missing or cannot be decoded is a warning.
 */
#ifndef TRF_IO_LOAD_H
#define TRF_IO_LOAD_H

#include <trefoil/io/decoders.h>
#include <trefoil/scene/asset.h>

TRF_BEGIN_DECLS

/** Options for loading. Past a limit, loading fails with TRF_ERROR_LIMIT. */
typedef struct trf_load_desc {
    uint32_t struct_size;
    /** Which of a file's scenes to load; TRF_NO_INDEX (the default) for the one that it prefers. */
    uint32_t scene;
    const trf_allocator *allocator; /**< NULL for malloc's. */
    const trf_scheduler *scheduler; /**< Decodes in parallel; NULL for this thread alone. */
    /** Called as a load succeeds; one that fails has only its error. NULL to drop warnings. */
    trf_warning_handler *on_warning;
    void *warning_user;
    /** A folder into which references may lead, besides the file's own; NULL for none. */
    const char *asset_root;
    /** The program's own decoders, which all get `decoder_user`; NULL for Trefoil's. */
    trf_image_decoder *decode_image;
    trf_draco_decoder *decode_draco;
    trf_meshopt_decoder *decode_meshopt;
    void *decoder_user;
    /** Leave textures without pixels. Image files are not read, but missing ones still warn. */
    bool skip_images;

    uint32_t max_nesting;        /**< Of JSON arrays and objects; 4096. */
    uint32_t max_nodes;          /**< 4,000,000. */
    uint32_t max_depth;          /**< Of the tree of nodes; 10,000. */
    uint64_t max_file_bytes;     /**< Of the file and those that it refers to, together; 4 GiB. */
    uint64_t max_decoded_bytes;  /**< Of parsed text, vertex data, keys and pixels; 8 GiB. */
    uint64_t max_drawn_vertices; /**< In one picture, with every instance counted; 2^32. */
} trf_load_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_load_desc_init(trf_load_desc *desc, uint32_t struct_size);

/** The default options for loading. */
static inline trf_load_desc trf_load_desc_default(void)
{
    trf_load_desc desc;
    trf_load_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Reads a model file. Any thread may call this. Free the asset with trf_asset_destroy().
 *
 * @param desc NULL for defaults; not retained.
 * @param[out] out_asset NULL on failure.
 * @param[out] error Set on failure only; may be NULL.
 * @return TRF_ERROR_NOT_FOUND or TRF_ERROR_IO for a file that cannot be read, TRF_ERROR_FORMAT,
 *         TRF_ERROR_UNSUPPORTED or TRF_ERROR_LIMIT for one that cannot be used.
 */
TRF_API trf_result trf_asset_load(const char *path, const trf_load_desc *desc,
                                  trf_asset **out_asset, trf_error *error);

/**
 * As trf_asset_load(), for a file in memory, which is not retained. Its references are looked for
 * in the `asset_root` folder; without one, they are missing.
 */
TRF_API trf_result trf_asset_load_memory(const void *bytes, size_t size, const trf_load_desc *desc,
                                         trf_asset **out_asset, trf_error *error);

/**
 * Reads a model file and adds it as the last child of `parent`, whole or not at all. The context's
 * allocator, scheduler and warning handler stand in for those that `desc` leaves NULL, and a
 * failure becomes its last error.
 *
 * @param[out] out_node The model's root; null on failure.
 */
TRF_API trf_result trf_node_load(trf_context *ctx, trf_node parent, const char *path,
                                 const trf_load_desc *desc, trf_node *out_node);

/** Whether a path ends as the model files do that Trefoil reads, for searching a folder. */
TRF_API bool trf_has_model_extension(const char *path);

TRF_END_DECLS

#endif
