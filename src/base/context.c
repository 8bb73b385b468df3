#include "base/context.h"

#include "base/resource.h"

void trf_context_desc_init(trf_context_desc *desc, uint32_t struct_size)
{
    static const trf_context_desc defaults = {0};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_context_create(const trf_context_desc *desc, trf_context **out_ctx)
{
    if (!out_ctx) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    *out_ctx = NULL;
    trf_context_desc options = trf_context_desc_default();
    TRF_TRY(trf_desc_merge(desc, sizeof options, &options));

    trf_allocator allocator = trf_allocator_or_default(options.allocator);
    trf_context *ctx = trf_alloc_zeroed(&allocator, 1, sizeof *ctx);
    if (!ctx) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    ctx->allocator = allocator;
    ctx->scheduler = options.scheduler ? *options.scheduler : (trf_scheduler){0};
    ctx->on_warning = options.on_warning;
    ctx->warning_user = options.warning_user;
    *out_ctx = ctx;
    return TRF_OK;
}

void trf_context_destroy(trf_context *ctx)
{
    if (!ctx) {
        return;
    }
    if (ctx->graph) {
        ctx->destroy_graph(ctx);
        ctx->graph = NULL;
    }
    trf_resources_destroy(ctx);
    trf_allocator allocator = ctx->allocator;
    trf_free(&allocator, ctx);
}

const trf_error *trf_context_get_error(const trf_context *ctx)
{
    static const trf_error no_context = {TRF_ERROR_INVALID_ARGUMENT, "", "the context is NULL"};
    return ctx ? &ctx->error : &no_context;
}

uint32_t trf_context_get_resource_count(const trf_context *ctx)
{
    return ctx ? ctx->resource_pool.live_count : 0;
}

void trf_warn(const trf_context *ctx, const char *format, ...)
{
    if (!ctx->on_warning) {
        return;
    }
    char message[sizeof ctx->error.message];
    va_list arguments;
    va_start(arguments, format);
    trf_format_line(message, sizeof message, format, arguments);
    va_end(arguments);
    ctx->on_warning(message, ctx->warning_user);
}

void trf_run_tasks(const trf_scheduler *scheduler, trf_task *task, void *job, uint32_t count)
{
    if (scheduler && scheduler->run && count > 1) {
        scheduler->run(task, job, count, scheduler->user);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        task(job, i);
    }
}
