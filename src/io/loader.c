/*
 * A load goes through its stages whenever no request is open: detect the format, ask for data until
 * the format has all, build the model, ask for the images that it uses, decode them, freeze it.
 */
#include "io/loader.h"

#include "io/reader.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct trf_loader {
    trf_reader reader;
    const trf_format *format;
    trf_node root; /* null until it is built */
    trf_asset *asset;
    trf_emitter *emitter;
    trf_map open_requests; /* by address: those handed out and not answered */
    uint32_t handed_out;
    trf_load_progress progress;
    trf_error error;
    bool ended;
    bool busy;      /* inside a call that answers */
    bool destroyed; /* by a handler, during that call */
};

void trf_load_desc_init(trf_load_desc *desc, uint32_t struct_size)
{
    static const trf_load_desc defaults = {
        .scene = TRF_NO_INDEX,
        .max_nesting = 4096,
        .max_nodes = 4000000,
        .max_depth = 10000,
        .max_file_bytes = UINT64_C(4) << 30,
        .max_decoded_bytes = UINT64_C(8) << 30,
        .max_drawn_vertices = UINT64_C(1) << 32,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static void clear_reader(trf_loader *loader)
{
    if (loader->reader.state && loader->format->finish) {
        loader->format->finish(&loader->reader);
    }
    trf_reader_clear(&loader->reader);
    if (!loader->asset) { // which would own the context
        trf_context_destroy(loader->reader.ctx);
    }
    loader->reader.ctx = NULL;
}

void trf_loader_destroy(trf_loader *loader)
{
    if (!loader) {
        return;
    }
    trf_emitter_destroy(loader->emitter);
    loader->emitter = NULL;
    loader->destroyed = true;
    if (loader->busy) {
        return;
    }
    clear_reader(loader);
    trf_allocator allocator = loader->reader.allocator;
    for (uint32_t i = 0; i < loader->reader.requests.count; i++) {
        trf_free(&allocator, loader->reader.requests.items[i]);
    }
    trf_free(&allocator, loader->reader.requests.items);
    trf_map_free(&allocator, &loader->open_requests);
    trf_asset_destroy(loader->asset);
    trf_free(&allocator, loader);
}

static trf_result start(trf_loader *loader, const char *name)
{
    trf_reader *reader = &loader->reader;
    trf_context_desc context = trf_context_desc_default();
    context.allocator = &reader->allocator;
    context.scheduler = reader->options.scheduler;
    TRF_TRY(trf_context_create(&context, &reader->ctx));

    // The caller's pointers are not kept. Of the asset root, only its being there matters here.
    reader->options.allocator = &reader->allocator;
    reader->options.scheduler = NULL;
    reader->options.asset_root = reader->options.asset_root ? "" : NULL;

    TRF_TRY(trf_emitter_create(&reader->allocator, &loader->emitter));
    const trf_source *model = trf_reader_request(reader, name, TRF_REQUEST_MODEL);
    if (!model || !trf_map_reserve(&reader->allocator, &loader->open_requests, 1)) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    reader->name = model->request.uri;
    return TRF_OK;
}

trf_result trf_loader_create(const char *name, const trf_load_desc *desc, trf_loader **out_loader)
{
    if (out_loader) {
        *out_loader = NULL;
    }
    if (!name || !out_loader) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    trf_load_desc options = trf_load_desc_default();
    TRF_TRY(trf_desc_merge(desc, sizeof options, &options));
    trf_allocator allocator = trf_allocator_or_default(options.allocator);
    trf_loader *loader = trf_alloc_zeroed(&allocator, 1, sizeof *loader);
    if (!loader) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    loader->reader.allocator = allocator;
    loader->reader.options = options;
    trf_result result = start(loader, name);
    if (result != TRF_OK) {
        trf_loader_destroy(loader);
        return result;
    }
    *out_loader = loader;
    return TRF_OK;
}

void trf_loader_set_watch(trf_loader *loader, trf_watch *watch)
{
    loader->reader.watch = watch;
}

trf_emitter *trf_loader_get_emitter(trf_loader *loader)
{
    return loader ? loader->emitter : NULL;
}

const trf_request *trf_loader_next_request(trf_loader *loader)
{
    if (!loader || loader->ended || loader->handed_out == loader->reader.requests.count) {
        return NULL;
    }
    const trf_request *request = &loader->reader.requests.items[loader->handed_out++]->request;
    // Room was made with the request, so this cannot fail.
    trf_map_set(&loader->reader.allocator, &loader->open_requests, (uintptr_t)request,
                loader->handed_out);
    return request;
}

static bool is_waiting(const trf_loader *loader)
{
    return loader->progress.files_done < loader->reader.requests.count;
}

static trf_result advance(trf_loader *loader)
{
    trf_reader *reader = &loader->reader;
    if (is_waiting(loader)) {
        return TRF_OK;
    }
    if (!loader->format) {
        trf_watch_advance(reader->watch, TRF_STAGE_PREPARE);
        reader->file = reader->requests.items[0]->bytes;
        TRF_TRY(trf_reader_detect_format(reader, &loader->format));
    }
    if (!loader->root.id && loader->format->prepare) {
        TRF_TRY(trf_reader_check(reader, NULL, loader->format->prepare(reader)));
    }
    if (!loader->root.id && !is_waiting(loader)) {
        trf_watch_advance(reader->watch, TRF_STAGE_BUILD);
        TRF_TRY(trf_reader_check(reader, NULL, loader->format->build(reader, &loader->root)));
    }
    if (is_waiting(loader)) {
        bool has_room =
            trf_map_reserve(&reader->allocator, &loader->open_requests, reader->requests.count);
        return has_room ? TRF_OK : trf_reader_fail_memory(reader);
    }
    trf_watch_advance(reader->watch, TRF_STAGE_IMAGES);
    TRF_TRY(trf_reader_decode_pictures(reader));
    return trf_asset_create(reader->ctx, loader->root, &loader->asset);
}

static void end(trf_loader *loader)
{
    trf_reader *reader = &loader->reader;
    loader->ended = true;
    if (loader->asset) {
        for (uint32_t i = 0; i < reader->warnings.count && !loader->destroyed; i++) {
            reader->options.on_warning(reader->warnings.items[i], reader->options.warning_user);
        }
    } else {
        const trf_error *failure = &reader->failure;
        trf_error_write(&loader->error, failure->code, "%s: %s%s%s", reader->name, failure->place,
                        failure->place[0] ? ": " : "", failure->message);
        memcpy(loader->error.place, failure->place, sizeof failure->place);
    }
    clear_reader(loader);
}

/* Goes on from an answer, which may have failed the reader. A handler may destroy the loader. */
static trf_result proceed(trf_loader *loader, trf_source *source)
{
    trf_reader *reader = &loader->reader;
    trf_map_remove(&loader->open_requests, (uintptr_t)&source->request);
    source->answered = true;
    loader->progress.files_done++;
    loader->progress.bytes_done += source->bytes.size;
    loader->busy = true;

    if (trf_reader_status(reader) == TRF_OK) {
        trf_reader_check(reader, NULL, advance(loader));
    }
    loader->progress.files_known = reader->requests.count;
    if (loader->asset || trf_reader_status(reader) != TRF_OK) {
        end(loader);
    }
    trf_result result = loader->error.code;
    const trf_asset *asset = loader->asset;
    if (result != TRF_OK) {
        trf_emitter_trigger(loader->emitter, TRF_EVENT_ERROR, &loader->error);
    } else {
        trf_emitter_trigger(loader->emitter, TRF_EVENT_PROGRESS, &loader->progress);
    }
    if (asset) {
        trf_emitter_trigger(loader->emitter, TRF_EVENT_SUCCESS, loader->asset);
    }

    loader->busy = false;
    if (loader->destroyed) {
        trf_loader_destroy(loader);
    }
    return result;
}

static trf_result find_open(trf_loader *loader, const trf_request *request, trf_source **out_source)
{
    if (!loader) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    if (loader->busy) {
        return TRF_ERROR_BUSY;
    }
    TRF_TRY(loader->error.code);
    uint64_t number = trf_map_get(&loader->open_requests, (uintptr_t)request);
    if (!number) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    *out_source = loader->reader.requests.items[number - 1];
    return TRF_OK;
}

trf_result trf_loader_refuse(trf_loader *loader, const trf_request *request, trf_result code,
                             const char *reason)
{
    trf_source *source;
    TRF_TRY(code == TRF_OK ? TRF_ERROR_INVALID_ARGUMENT : find_open(loader, request, &source));
    trf_reader *reader = &loader->reader;
    reason = reason ? reason : trf_result_describe(code);
    if (request->kind == TRF_REQUEST_MODEL) {
        trf_reader_fail(reader, code, NULL, "%s", reason);
    } else if (code == TRF_ERROR_CANCELLED || code == TRF_ERROR_LIMIT ||
               code == TRF_ERROR_OUT_OF_MEMORY) {
        trf_reader_fail(reader, code, NULL, "cannot read %s: %s", request->uri, reason);
    } else {
        source->result = code;
        source->reason = trf_reader_copy_text(reader, reason, strlen(reason));
    }
    return proceed(loader, source);
}

uint64_t trf_loader_get_room(const trf_loader *loader)
{
    return loader->reader.options.max_file_bytes - loader->progress.bytes_done;
}

trf_result trf_loader_refuse_size(trf_loader *loader, const trf_request *request)
{
    char reason[96];
    snprintf(reason, sizeof reason,
             "the model's files are larger than the limit of %" PRIu64 " bytes",
             loader->reader.options.max_file_bytes);
    return trf_loader_refuse(loader, request, TRF_ERROR_LIMIT, reason);
}

trf_result trf_loader_lend(trf_loader *loader, const trf_request *request, const void *bytes,
                           size_t size)
{
    trf_source *source;
    TRF_TRY(find_open(loader, request, &source));
    if (size > trf_loader_get_room(loader)) {
        return trf_loader_refuse_size(loader, request);
    }
    source->bytes = (trf_bytes){size ? bytes : "", size};
    return proceed(loader, source);
}

trf_result trf_loader_give(trf_loader *loader, const trf_request *request, void *block, size_t size)
{
    const void *bytes = trf_reader_adopt(&loader->reader, block);
    return trf_loader_lend(loader, request, bytes, bytes ? size : 0);
}

trf_result trf_loader_feed(trf_loader *loader, const trf_request *request, const void *bytes,
                           size_t size)
{
    trf_source *source;
    TRF_TRY(!bytes && size ? TRF_ERROR_INVALID_ARGUMENT : find_open(loader, request, &source));
    if (size > trf_loader_get_room(loader)) {
        return trf_loader_refuse_size(loader, request);
    }
    return trf_loader_give(loader, request,
                           trf_alloc_copy(&loader->reader.allocator, bytes, size, 1), size);
}

const trf_error *trf_loader_get_error(const trf_loader *loader)
{
    static const trf_error no_loader = {TRF_ERROR_INVALID_ARGUMENT, "", "the loader is NULL"};
    return loader ? &loader->error : &no_loader;
}

trf_result trf_loader_take_asset(trf_loader *loader, trf_asset **out_asset)
{
    if (out_asset) {
        *out_asset = NULL;
    }
    if (!loader || !out_asset) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    TRF_TRY(loader->error.code);
    if (!loader->asset) {
        return loader->ended ? TRF_ERROR_NOT_FOUND : TRF_ERROR_BUSY;
    }
    *out_asset = loader->asset;
    loader->asset = NULL;
    return TRF_OK;
}
