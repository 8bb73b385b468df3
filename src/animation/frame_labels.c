/* The names of a player's frame ranges. */
#include "animation/frame_player.h"
#include "scene/mesh.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Text with no terminator. */
typedef struct word {
    const char *start;
    size_t length;
} word;

static word whole(const char *text)
{
    return (word){text, strlen(text)};
}

/* NULL if there is none, and then `*out_key` is the key to file it under. */
static trf_frame_label *find_label(const trf_frame_player_data *player, word name,
                                   uint64_t *out_key)
{
    for (*out_key = trf_hash_bytes(name.start, name.length);; ++*out_key) {
        uint64_t place = trf_map_get(&player->label_places, *out_key);
        if (!place) {
            return NULL;
        }
        trf_frame_label *label = &player->labels.items[place - 1];
        if (strncmp(label->name, name.start, name.length) == 0 && !label->name[name.length]) {
            return label;
        }
    }
}

/* A new label gets `range`. NULL when out of memory. */
static trf_frame_label *find_or_add_label(trf_context *ctx, trf_frame_player_data *player,
                                          word name, trf_frame_range range)
{
    uint64_t key;
    trf_frame_label *label = find_label(player, name, &key);
    if (label) {
        return label;
    }
    uint32_t place = player->labels.count + 1;
    char *copy = trf_alloc_zeroed(&ctx->allocator, name.length + 1, 1);
    if (!copy || !TRF_ARRAY_RESERVE(&ctx->allocator, &player->labels, place) ||
        !trf_map_set(&ctx->allocator, &player->label_places, key, place)) {
        trf_free(&ctx->allocator, copy);
        return NULL;
    }
    label = &player->labels.items[player->labels.count++];
    *label = (trf_frame_label){memcpy(copy, name.start, name.length), range};
    return label;
}

/* Whatever the locale. All beyond ASCII counts, so that names in any script give labels. */
static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (unsigned char)c >= 0x80;
}

/* Empty if the name gives none. */
static word label_in(const char *name)
{
    size_t letters = 0;
    for (const char *at = name ? name : ""; *at; at++) {
        char after_underscore = at[*at == '_'];
        if (letters > 0 && after_underscore >= '0' && after_underscore <= '9') {
            return (word){at - letters, letters};
        }
        letters = is_letter(*at) ? letters + 1 : 0;
    }
    return (word){0};
}

bool trf_frame_derive_labels(trf_context *ctx, trf_frame_player_data *player)
{
    const trf_geometry_data *geometry = trf_mesh_find(ctx, player->mesh)->geometry;
    for (uint32_t frame = 0; frame < geometry->morph_targets.count; frame++) {
        word name = label_in(geometry->morph_targets.items[frame].name);
        if (name.length == 0) {
            continue;
        }
        trf_frame_label *label =
            find_or_add_label(ctx, player, name, (trf_frame_range){frame, frame});
        if (!label) {
            return false;
        }
        label->range.last = frame;
    }
    return true;
}

bool trf_frame_copy_labels(trf_context *ctx, trf_frame_player_data *player,
                           const trf_frame_player_data *source)
{
    for (uint32_t i = 0; i < source->labels.count; i++) {
        const trf_frame_label *label = &source->labels.items[i];
        if (!find_or_add_label(ctx, player, whole(label->name), label->range)) {
            return false;
        }
    }
    return true;
}

static trf_result fail_unknown_label(trf_context *ctx, const trf_frame_player_data *player,
                                     const char *name)
{
    char known[sizeof ctx->error.message] = "";
    size_t length = 0;
    for (uint32_t i = 0; i < player->labels.count && length < sizeof known; i++) {
        length += (size_t)snprintf(known + length, sizeof known - length, "%s\"%s\"", i ? ", " : "",
                                   player->labels.items[i].name);
    }
    return trf_fail(ctx, TRF_ERROR_NOT_FOUND, "there is no label \"%.200s\"; the frames have %s",
                    name, length ? known : "no labels");
}

trf_result trf_frame_choose_label(trf_context *ctx, const trf_frame_player_data *player,
                                  const char *name, double fps, const trf_frame_label **out_label)
{
    if (!isfinite(fps) || fps <= 0) {
        return trf_fail_argument(ctx, "%g frames a second is not a finite, positive rate", fps);
    }
    uint64_t key;
    const trf_frame_label *first = player->labels.count ? player->labels.items : NULL;
    *out_label = name ? find_label(player, whole(name), &key) : first;
    if (!*out_label) {
        return name ? fail_unknown_label(ctx, player, name)
                    : trf_fail(ctx, TRF_ERROR_NOT_FOUND, "the frames have no labels to play");
    }
    return trf_frame_check_range(ctx, player->mesh, (*out_label)->range);
}

trf_result trf_frame_player_set_label(trf_context *ctx, trf_frame_player player, const char *label,
                                      uint32_t first, uint32_t last)
{
    trf_frame_player_data *data = trf_frame_player_require(ctx, player);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!label || !*label) {
        return trf_fail_argument(ctx, "a label needs a name");
    }
    trf_frame_range range = {first, last};
    TRF_TRY(trf_frame_check_range(ctx, data->mesh, range));
    trf_frame_label *stored = find_or_add_label(ctx, data, whole(label), range);
    if (!stored) {
        return trf_fail_memory(ctx);
    }
    stored->range = range;
    return TRF_OK;
}

uint32_t trf_frame_player_get_label_count(const trf_context *ctx, trf_frame_player player)
{
    const trf_frame_player_data *data = trf_frame_player_find(ctx, player);
    return data ? data->labels.count : 0;
}

static trf_frame_label label_at(const trf_context *ctx, trf_frame_player player, uint32_t index)
{
    const trf_frame_player_data *data = trf_frame_player_find(ctx, player);
    return data && index < data->labels.count ? data->labels.items[index] : (trf_frame_label){0};
}

const char *trf_frame_player_get_label_name(const trf_context *ctx, trf_frame_player player,
                                            uint32_t index)
{
    const char *name = label_at(ctx, player, index).name;
    return name ? name : "";
}

trf_frame_range trf_frame_player_get_label_range(const trf_context *ctx, trf_frame_player player,
                                                 uint32_t index)
{
    return label_at(ctx, player, index).range;
}
