/**
 * @file Loading from anywhere: a loader asks for files, and is fed their bytes.
 *
 * It needs no context and opens no file, so it runs on a worker or in a browser, over an archive or
 * a download. Its first request is for the model itself. An answer may lead to more requests:
 *
 *     for (const trf_request *request; (request = trf_loader_next_request(loader));)
 *         trf_loader_feed(loader, request, bytes, size);
 *     trf_loader_take_asset(loader, &asset);
 *
 * Requests may be answered later and in any order. The work is done inside the calls that answer.
 * One thread at a time may use a loader.
 */
#ifndef TRF_IO_LOADER_H
#define TRF_IO_LOADER_H

#include <trefoil/io/load.h>

TRF_BEGIN_DECLS

/*
 * A loader's events. Their handlers may take requests, take the asset and destroy the loader, but
 * may not answer requests.
 */
#define TRF_EVENT_PROGRESS "progress" /**< After each answer, with a trf_load_progress. */
#define TRF_EVENT_SUCCESS  "success"  /**< At most once and last, with the trf_asset. */
#define TRF_EVENT_ERROR    "error"    /**< In place of success, with a trf_error. */

/** The load of one model. Free it with trf_loader_destroy(). */
typedef struct trf_loader trf_loader;

/** What a file is wanted for. */
typedef enum trf_request_kind {
    TRF_REQUEST_MODEL = 0, /**< The model itself. */
    TRF_REQUEST_DATA = 1,  /**< Vertices, materials or the like. */
    TRF_REQUEST_IMAGE = 2, /**< With `skip_images`, feed no bytes to say that it is there. */
} trf_request_kind;

/** A file that a loader wants. It is valid while the loader lives. Fields may be added. */
typedef struct trf_request {
    trf_request_kind kind;
    /** The reference as the model spells it; for the model, the loader's name. */
    const char *uri;
    /**
     * The reference as a path from the model's folder: unescaped, and with forward slashes. It is
     * absolute or starts with ".." only if the options have an `asset_root`, to which whoever feeds
     * the loader must then hold it. The loader answers data URIs, and refuses other schemes.
     */
    const char *path;
} trf_request;

/** How far a load has come. Fields may be added. */
typedef struct trf_load_progress {
    uint32_t files_done;
    uint32_t files_known; /**< Grows as the model is read. */
    uint64_t bytes_done;
} trf_load_progress;

/**
 * Creates a loader for one model.
 *
 * @param name What messages call the model, usually its path; copied. Its extension is a hint.
 * @param desc NULL for defaults; not retained.
 * @param[out] out_loader NULL on failure.
 */
TRF_API trf_result trf_loader_create(const char *name, const trf_load_desc *desc,
                                     trf_loader **out_loader);

/** Frees a loader at any stage, with its asset unless that was taken. NULL is ignored. */
TRF_API void trf_loader_destroy(trf_loader *loader);

/** The emitter of the loader's events, which the loader owns; NULL for NULL. */
TRF_API trf_emitter *trf_loader_get_emitter(trf_loader *loader);

/** Hands out each request once. NULL if there is no new one now, or the load has ended. */
TRF_API const trf_request *trf_loader_next_request(trf_loader *loader);

/**
 * Answers a request with the file's bytes, which are copied.
 *
 * @return The load's failure, once there is one. TRF_ERROR_INVALID_ARGUMENT for a request that is
 *         not open and TRF_ERROR_BUSY inside a handler, neither of which affects the load.
 */
TRF_API trf_result trf_loader_feed(trf_loader *loader, const trf_request *request,
                                   const void *bytes, size_t size);

/**
 * Answers that a file cannot be had. The load goes on with a warning if it can do without, and
 * else fails with `code`. Returns as trf_loader_feed() does.
 *
 * @param code Such as TRF_ERROR_NOT_FOUND. TRF_ERROR_CANCELLED, TRF_ERROR_LIMIT and
 *             TRF_ERROR_OUT_OF_MEMORY always end the load.
 * @param reason A few words for the message, such as "HTTP 404"; copied. May be NULL.
 */
TRF_API trf_result trf_loader_refuse(trf_loader *loader, const trf_request *request,
                                     trf_result code, const char *reason);

/** Why the load failed; its code is TRF_OK until then. Never NULL. */
TRF_API const trf_error *trf_loader_get_error(const trf_loader *loader);

/**
 * Hands over the asset, to be freed with trf_asset_destroy().
 *
 * @param[out] out_asset NULL on failure.
 * @return The load's failure; TRF_ERROR_BUSY if it has not ended; TRF_ERROR_NOT_FOUND if the asset
 *         has been taken.
 */
TRF_API trf_result trf_loader_take_asset(trf_loader *loader, trf_asset **out_asset);

TRF_END_DECLS

#endif
