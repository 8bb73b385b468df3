#include "io/frame_clips.h"

#include <trefoil/animation/frame_player.h>
#include <trefoil/geometry/morph.h>
#include <trefoil/scene/mesh.h>

/* The files state no rate. This is Quake II's, and what three.js takes for both formats. */
#define FPS 10

#define BYTES_PER_TRACK 1024

/* Labels whose frames alternate overlap, and their tracks could grow as the frames squared. */
#define MAX_TRACKS_PER_FRAME 16

static trf_result add_clips(trf_reader *reader, trf_frame_player player, trf_node root)
{
    trf_context *ctx = reader->ctx;
    uint64_t frames = (uint64_t)trf_frame_player_get_range(ctx, player).last + 1;
    uint64_t tracks = 0;
    for (uint32_t i = 0; i < trf_frame_player_get_label_count(ctx, player); i++) {
        const char *label = trf_frame_player_get_label_name(ctx, player, i);
        trf_frame_range range = trf_frame_player_get_label_range(ctx, player, i);
        uint32_t length = range.last - range.first + 1;
        tracks += length;
        if (tracks > frames * MAX_TRACKS_PER_FRAME) {
            trf_reader_warn(reader, NULL,
                            "the labels from \"%s\" on get no clips: their frames overlap too much",
                            label);
            break;
        }
        TRF_TRY(trf_reader_count_decoded(reader, length, BYTES_PER_TRACK));
        trf_clip clip;
        TRF_TRY(trf_frame_player_create_clip(ctx, player, label, FPS, true, &clip));
        TRF_TRY(trf_node_add_clip(ctx, root, clip));
    }
    return TRF_OK;
}

trf_result trf_reader_add_frame_clips(trf_reader *reader, trf_node mesh, trf_node root)
{
    trf_context *ctx = reader->ctx;
    if (trf_geometry_get_morph_target_count(ctx, trf_mesh_get_geometry(ctx, mesh)) == 0) {
        return TRF_OK;
    }
    trf_frame_player player;
    TRF_TRY(trf_frame_player_create(ctx, mesh, &player));
    trf_result result = add_clips(reader, player, root);
    trf_frame_player_destroy(ctx, player);
    return result;
}
