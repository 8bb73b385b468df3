#include "drops.h"

#include "report.h"

#include <stdlib.h>
#include <string.h>

static const trf_error NO_MEMORY = {TRF_ERROR_OUT_OF_MEMORY, "", "out of memory"};

void drops_clear(drops *self)
{
    if (self->job) {
        trf_load_job_cancel(self->job);
        trf_load_job_finish(self->job, NULL, NULL);
    }
    free(self->paths);
    *self = (drops){0};
}

static void start_loading(drops *self, const char *path)
{
    trf_load_desc desc = trf_load_desc_default();
    desc.on_warning = report_warning;
    self->current = path;
    self->left--;
    if (trf_load_job_start(path, &desc, &self->job) != TRF_OK) {
        self->failure = NO_MEMORY;
    }
}

static void take_drop(drops *self, const trf_input *input, uint32_t count)
{
    drops_clear(self);
    size_t size = count;
    for (uint32_t i = 0; i < count; i++) {
        size += strlen(trf_input_get_drop(input, i));
    }
    char *end = self->paths = malloc(size);
    if (!end) {
        self->failure = NO_MEMORY;
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        end = stpcpy(end, trf_input_get_drop(input, i)) + 1;
    }
    self->left = count;
    start_loading(self, self->paths);
}

/* A model often comes with its textures, and that those are no models is the least of the news. */
static trf_asset *finish_loading(drops *self)
{
    trf_asset *asset;
    trf_error error;
    if (trf_load_job_finish(self->job, &asset, &error) != TRF_OK &&
        (self->failure.code == TRF_OK ||
         (self->failure.code == TRF_ERROR_UNSUPPORTED && error.code != TRF_ERROR_UNSUPPORTED))) {
        self->failure = error;
    }
    self->job = NULL;
    return asset;
}

bool drops_update(drops *self, const trf_input *input, trf_asset **out_asset)
{
    uint32_t count = trf_input_get_drop_count(input);
    if (count) {
        take_drop(self, input, count);
    }
    bool was_busy = count || self->job;
    *out_asset = NULL;
    while (self->job && trf_load_job_is_done(self->job)) {
        *out_asset = finish_loading(self);
        if (!*out_asset && self->left) {
            start_loading(self, strchr(self->current, '\0') + 1);
        }
    }
    return was_busy && !self->job;
}
