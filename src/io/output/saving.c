#include "io/output/saving.h"

#include <stdio.h>
#include <string.h>

bool trf_saving_check(trf_saving *saving, trf_result result)
{
    if (saving->failure == TRF_OK && result != TRF_OK) {
        saving->failure = trf_fail(saving->ctx, result, "%s: %s", saving->output->path,
                                   saving->ctx->error.message);
    }
    return trf_saving_ok(saving);
}

bool trf_saving_check_memory(trf_saving *saving, bool had_enough)
{
    bool is_first = !had_enough && saving->failure == TRF_OK;
    return trf_saving_check(saving, is_first ? trf_fail_memory(saving->ctx) : TRF_OK) && had_enough;
}

void *trf_saving_alloc(trf_saving *saving, size_t count, size_t item_size)
{
    const trf_allocator *allocator = &saving->ctx->allocator;
    void *block = trf_alloc_zeroed(allocator, count, item_size);
    if (!block || !TRF_ARRAY_PUSH(allocator, &saving->scratch, block)) {
        trf_free(allocator, block);
        trf_saving_check_memory(saving, false);
        return NULL;
    }
    return block;
}

void trf_saving_lose(trf_saving *saving, bool present, const char *what)
{
    for (uint32_t i = 0; present && i < saving->losses.count; i++) {
        present = strcmp(saving->losses.items[i], what) != 0;
    }
    if (present) {
        trf_saving_check_memory(saving,
                                TRF_ARRAY_PUSH(&saving->ctx->allocator, &saving->losses, what));
    }
}

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static char *join(trf_saving *saving, const char *start, const char *start_end, const char *rest)
{
    size_t size = (size_t)(start_end - start) + strlen(rest) + 1;
    char *joined = trf_saving_alloc(saving, size, 1);
    if (joined) {
        snprintf(joined, size, "%.*s%s", (int)(start_end - start), start, rest);
    }
    return joined;
}

const char *trf_saving_name_companion(trf_saving *saving, const char *ending)
{
    const char *path = saving->output->path;
    char *name = join(saving, file_name(path), trf_output_extension(path), ending);
    for (char *at = name; at && *at; at++) {
        if ((unsigned char)*at <= ' ' || strchr("\\\"'#%?:", *at) || (at == name && *at == '-')) {
            *at = '_';
        }
    }
    return name ? name : "";
}

void trf_saving_add_companion(trf_saving *saving, const char *name, const void *bytes, size_t size)
{
    trf_context *ctx = saving->ctx;
    const char *path = join(saving, saving->output->path, file_name(saving->output->path), name);
    uint32_t count = saving->companions.count;
    if (!path || !trf_saving_check_memory(
                     saving, TRF_ARRAY_RESERVE(&ctx->allocator, &saving->companions, count + 1))) {
        return;
    }
    trf_output *output = &saving->companions.items[count];
    saving->failure = trf_output_open(output, &ctx->allocator, path, &ctx->error);
    if (saving->failure == TRF_OK) {
        trf_output_write(output, bytes, size);
        saving->failure = trf_output_close(output, &ctx->error);
        saving->companions.count += saving->failure == TRF_OK;
    }
}

static trf_result settle(trf_output *output, trf_result so_far, trf_error *error)
{
    if (so_far == TRF_OK) {
        return trf_output_commit(output, error);
    }
    trf_output_abandon(output);
    return so_far;
}

/* Nothing is renamed until every byte is written, and the file that names the others comes last. */
static trf_result settle_all(trf_saving *saving)
{
    trf_error *error = &saving->ctx->error;
    trf_result closed = saving->failure ? TRF_OK : trf_output_close(saving->output, error);
    trf_result result = saving->failure ? saving->failure : closed;
    for (uint32_t i = 0; i < saving->companions.count; i++) {
        result = settle(&saving->companions.items[i], result, error);
    }
    return closed == TRF_OK ? settle(saving->output, result, error) : closed;
}

trf_result trf_saving_finish(trf_saving *saving, const char *format_name)
{
    const trf_allocator *allocator = &saving->ctx->allocator;
    trf_result result = settle_all(saving);
    for (uint32_t i = 0; result == TRF_OK && i < saving->losses.count; i++) {
        trf_warn(saving->ctx, "%s: %s are left out of %s", saving->output->path,
                 saving->losses.items[i], format_name);
    }
    for (uint32_t i = 0; i < saving->scratch.count; i++) {
        trf_free(allocator, saving->scratch.items[i]);
    }
    trf_free(allocator, saving->scratch.items);
    trf_free(allocator, saving->losses.items);
    trf_free(allocator, saving->companions.items);
    return result;
}
