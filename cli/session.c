#include "session.h"

#include "paths.h"

#define MAX_WEIGHT 1e6

static bool read_clip(const char *text, void *out)
{
    clip_list *clips = out;
    if (clips->count == MAX_CLIPS) {
        return false;
    }
    clips->items[clips->count++] = (struct clip_choice){text, 1};
    return true;
}

static bool read_weight(const char *text, void *out)
{
    clip_list *clips = out;
    double weight;
    if (!clips->count || !read_number(text, &weight) || weight < 0 || weight > MAX_WEIGHT) {
        return false;
    }
    clips->items[clips->count - 1].weight = (float)weight;
    return true;
}

static bool read_folder(const char *text, void *out)
{
    *(const char **)out = text;
    return is_folder(text);
}

const value_kind value_folder = {"a folder that exists", read_folder};
const value_kind value_clip = {"a clip's name or index, up to 64 times", read_clip};
const value_kind value_weight = {"a number from 0 to a million, after a --clip", read_weight};

status session_open(session *self, const scene_options *options)
{
    *self = (session){.options = options};
    trf_result result = trf_thread_pool_create(NULL, options->threads, &self->pool);
    if (result == TRF_OK) {
        trf_context_desc desc = trf_context_desc_default();
        desc.scheduler = trf_thread_pool_get_scheduler(self->pool);
        desc.on_warning = report_warning;
        desc.warning_user = &self->current_file;
        result = trf_context_create(&desc, &self->ctx);
    }
    return result == TRF_OK ? STATUS_DONE : fail("cannot start: %s", trf_result_describe(result));
}

void session_close(session *self)
{
    trf_context_destroy(self->ctx);
    trf_thread_pool_destroy(self->pool);
}

trf_clip next_clip(const trf_context *ctx, clip_cursor *cursor)
{
    while (cursor->node.id && cursor->index == trf_node_get_clip_count(ctx, cursor->node)) {
        cursor->node = trf_node_get_next(ctx, cursor->root, cursor->node);
        cursor->index = 0;
    }
    return trf_node_get_clip(ctx, cursor->node, cursor->index++);
}

/* By name, or else by index. A failure keeps the message that lists the clips. */
static trf_result find_clip(trf_context *ctx, trf_node root, const char *name, trf_clip *out)
{
    trf_result result = trf_node_find_clip(ctx, root, name, out);
    uint32_t index;
    if (result == TRF_ERROR_NOT_FOUND && read_whole_number(name, UINT32_MAX, &index)) {
        clip_cursor cursor = {root, root, 0};
        do {
            *out = next_clip(ctx, &cursor);
        } while (out->id && index--);
    }
    return out->id ? TRF_OK : result;
}

static status play(trf_context *ctx, const model *self, const struct clip_choice *choice)
{
    trf_clip clip;
    trf_action action;
    TRY(check(ctx, self->name, find_clip(ctx, self->root, choice->name, &clip)));
    TRY(check(ctx, self->name, trf_mixer_get_action(ctx, self->mixer, clip, &action)));
    TRY(check(ctx, self->name, trf_action_set_weight(ctx, action, choice->weight)));
    return check(ctx, self->name, trf_action_play(ctx, action));
}

status model_pose(const session *owner, model *self)
{
    trf_context *ctx = owner->ctx;
    const clip_list *clips = &owner->options->clips;
    if (!clips->count) {
        return STATUS_DONE;
    }
    TRY(check(ctx, self->name, trf_mixer_create(ctx, self->root, &self->mixer)));
    for (uint32_t i = 0; i < clips->count; i++) {
        TRY(play(ctx, self, &clips->items[i]));
    }
    return check(ctx, self->name, trf_mixer_set_time(ctx, self->mixer, owner->options->time));
}

void model_read(model_file *file)
{
    trf_load_desc desc = trf_load_desc_default();
    desc.scheduler = trf_thread_pool_get_scheduler(file->owner->pool);
    desc.on_warning = report_warning;
    desc.asset_root = file->owner->options->asset_root;
    desc.skip_images = file->wanted == WITHOUT_IMAGES;
    trf_asset_load(file->path, &desc, &file->asset, &file->error);
}

status model_add(model_file *file, model *out)
{
    *out = (model){.name = file->path};
    if (!file->asset) {
        return fail("%s", file->error.message);
    }
    trf_context *ctx = file->owner->ctx;
    trf_result result = trf_asset_instantiate(ctx, file->asset, TRF_NO_NODE, &out->root);
    trf_asset_destroy(file->asset);
    file->asset = NULL;
    TRY(check(ctx, file->path, result));
    return file->stays_at_rest ? STATUS_DONE : model_pose(file->owner, out);
}

status model_load(const session *owner, const char *path, images wanted, model *out)
{
    model_file file = {.owner = owner, .path = path, .wanted = wanted};
    model_read(&file);
    return model_add(&file, out);
}

void model_destroy(const session *owner, model *self)
{
    trf_mixer_destroy(owner->ctx, self->mixer);
    if (self->root.id) {
        trf_node_destroy(owner->ctx, self->root);
    }
    *self = (model){0};
}
