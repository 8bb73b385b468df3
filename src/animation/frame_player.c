/* The life of frame players. */
#include "animation/frame_player.h"

#include "scene/mesh.h"

static void destroy_player(trf_context *ctx, void *resource)
{
    trf_frame_player_data *player = resource;
    for (uint32_t i = 0; i < player->labels.count; i++) {
        trf_free(&ctx->allocator, player->labels.items[i].name);
    }
    trf_free(&ctx->allocator, player->labels.items);
    trf_map_free(&ctx->allocator, &player->label_places);
}

const trf_resource_type trf_frame_player_type = {
    .noun = "frame player",
    .size = sizeof(trf_frame_player_data),
    .destroy = destroy_player,
};

trf_result trf_frame_check_range(trf_context *ctx, trf_node mesh, trf_frame_range range)
{
    if (range.first > range.last) {
        return trf_fail_argument(ctx, "the first frame, %u, comes after the last, %u", range.first,
                                 range.last);
    }
    const trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    if (data && range.last >= data->geometry->morph_targets.count) {
        return trf_fail_argument(ctx, "there is no frame %u: mesh \"%s\" has %u morph targets",
                                 range.last, trf_node_get_name(ctx, mesh),
                                 data->geometry->morph_targets.count);
    }
    return TRF_OK;
}

/* `source` is the player to take after, or NULL. */
static trf_result create_player(trf_context *ctx, trf_node mesh,
                                const trf_frame_player_data *source, trf_frame_player *out_player)
{
    trf_mesh_data *data = trf_mesh_find(ctx, mesh);
    if (!data) {
        return trf_fail_handle(ctx, "mesh");
    }
    uint32_t frames = data->geometry->morph_targets.count;
    trf_playback all_frames = {.range.last = TRF_MAX(frames, 1) - 1, .duration = 1};
    trf_playback playback = source ? source->playback : all_frames;
    TRF_TRY(trf_frame_check_range(ctx, mesh, playback.range));

    // The weights get their memory now, so that playing needs none.
    trf_mesh_extras *extras = trf_mesh_edit_extras(ctx, data);
    if (!extras || !TRF_ARRAY_RESERVE(&ctx->allocator, &extras->morph_weights, frames)) {
        return trf_fail_memory(ctx);
    }
    trf_frame_player_data *player = trf_resource_create(ctx, &trf_frame_player_type);
    if (!player) {
        return trf_fail_memory(ctx);
    }
    player->mesh = mesh;
    player->playback = playback;
    if (source ? !trf_frame_copy_labels(ctx, player, source)
               : !trf_frame_derive_labels(ctx, player)) {
        trf_resource_release(ctx, &trf_frame_player_type, player->resource.id);
        return trf_fail_memory(ctx);
    }
    out_player->id = player->resource.id;
    return TRF_OK;
}

trf_result trf_frame_player_create(trf_context *ctx, trf_node mesh, trf_frame_player *out_player)
{
    TRF_CLEAR_OUTPUT(ctx, out_player);
    return create_player(ctx, mesh, NULL, out_player);
}

trf_result trf_frame_player_clone(trf_context *ctx, trf_frame_player player, trf_node mesh,
                                  trf_frame_player *out_player)
{
    TRF_CLEAR_OUTPUT(ctx, out_player);
    const trf_frame_player_data *source = trf_frame_player_require(ctx, player);
    return source ? create_player(ctx, mesh, source, out_player) : TRF_ERROR_INVALID_HANDLE;
}

void trf_frame_player_destroy(trf_context *ctx, trf_frame_player player)
{
    trf_resource_release(ctx, &trf_frame_player_type, player.id);
}

bool trf_frame_player_is_valid(const trf_context *ctx, trf_frame_player player)
{
    return trf_frame_player_find(ctx, player) != NULL;
}

trf_node trf_frame_player_get_mesh(const trf_context *ctx, trf_frame_player player)
{
    const trf_frame_player_data *data = trf_frame_player_find(ctx, player);
    return data ? data->mesh : TRF_NO_NODE;
}
