#include "game.h"

#include "demo/demo.h"
#include "report.h"

#include <trefoil/animation.h>

/* A frame longer than the window ever makes is cut up, so that platforms do not leap. */
#define LONGEST_FRAME 0.25
#define SLICE         (1.0 / 30)

/* The demo opens looking up a little, at its knot. */
#define DEMO_PITCH (-13.0F)

static trf_node find_target(const game *self, trf_node root, const trf_track_desc *track)
{
    if (track->source_index == TRF_NO_INDEX) {
        return *track->node_name ? trf_node_find(self->ctx, root, track->node_name) : root;
    }
    trf_node node = root;
    while (node.id && trf_node_get_source_index(self->ctx, node) != track->source_index) {
        node = trf_node_get_next(self->ctx, root, node);
    }
    return node;
}

static bool moves_a_node(const trf_track_desc *track)
{
    return track->kind == TRF_TRACK_POSITION || track->kind == TRF_TRACK_ROTATION ||
           track->kind == TRF_TRACK_EULER || track->kind == TRF_TRACK_SCALE;
}

/* The user data marks a node that has its body, since several tracks may move one. */
static trf_result add_platforms_of(game *self, trf_clip clip)
{
    trf_context *ctx = self->ctx;
    for (uint32_t i = 0; i < trf_clip_get_track_count(ctx, clip); i++) {
        trf_track_desc track = trf_track_desc_default(TRF_TRACK_POSITION);
        CHECKED(trf_clip_get_track(ctx, clip, i, &track));
        trf_node node = moves_a_node(&track) ? find_target(self, self->level, &track) : TRF_NO_NODE;
        if (trf_node_find_kind(ctx, node, TRF_NODE_MESH).id && !trf_node_get_user_data(ctx, node)) {
            trf_body body;
            CHECKED(trf_world_add_body(ctx, self->world, node, NULL, &body));
            CHECKED(trf_node_set_user_data(ctx, node, self));
        }
    }
    return TRF_OK;
}

static trf_result open_demo(game *self, trf_node *out_solid)
{
    CHECKED(create_demo_level(self->ctx, &self->level));
    *out_solid = trf_node_find(self->ctx, self->level, DEMO_GROUND);
    CHECKED(trf_mixer_create(self->ctx, *out_solid, &self->motion));
    return trf_mixer_play(self->ctx, self->motion, DEMO_MOTION);
}

trf_result game_open(game *self, trf_context *ctx, trf_node level, trf_mixer motion)
{
    *self = (game){.ctx = ctx, .level = level, .is_demo = !level.id, .motion = motion};
    trf_node solid = level;
    if (self->is_demo) {
        CHECKED(open_demo(self, &solid));
    }
    CHECKED(trf_world_create(ctx, solid, &self->world));
    for (uint32_t i = 0; i < trf_mixer_get_scheduled_count(ctx, self->motion); i++) {
        trf_action action = trf_mixer_get_scheduled(ctx, self->motion, i);
        CHECKED(add_platforms_of(self, trf_action_get_clip(ctx, action)));
    }
    return TRF_OK;
}

void game_close(game *self)
{
    trf_player_destroy(self->player);
    self->player = NULL;
}

trf_result game_spawn(game *self, const trf_character_desc *mover)
{
    return trf_character_create(self->ctx, self->world, mover, &self->hero);
}

/* A level's own lights, background and fog are kept. */
static trf_result set_scene(game *self)
{
    trf_context *ctx = self->ctx;
    self->scene = self->level;
    if (trf_node_get_kind(ctx, self->level) != TRF_NODE_SCENE) {
        CHECKED(trf_scene_create(ctx, NULL, &self->scene));
        CHECKED(trf_node_set_parent(ctx, self->level, self->scene));
    }
    trf_scene_desc own = trf_scene_desc_default();
    CHECKED(trf_scene_get_desc(ctx, self->scene, &own));
    bool has_backdrop = own.background_alpha > 0 || own.background_map.id;
    trf_daylight_desc weather = trf_daylight_desc_default();
    if (trf_node_find_kind(ctx, self->level, TRF_NODE_LIGHT).id || own.environment.id) {
        return has_backdrop ? TRF_OK
                            : trf_scene_set_background(ctx, self->scene, weather.horizon_color);
    }
    // Haze is for the distance, however large the level is.
    float size = trf_vec3_length(trf_box3_size(trf_world_get_bounds(ctx, self->world)));
    weather.visibility = trf_max(weather.visibility, 2 * size);
    weather.paints_sky = !has_backdrop;
    return trf_scene_add_daylight(ctx, self->scene, &weather);
}

trf_result game_dress(game *self, trf_node model, float scale)
{
    trf_context *ctx = self->ctx;
    CHECKED(set_scene(self));
    self->model = model;
    CHECKED(model.id ? trf_node_set_parent(ctx, model, self->scene)
                     : create_demo_character(ctx, self->scene, &self->model));
    CHECKED(trf_node_set_shadows(ctx, self->model, true, true));
    trf_player_desc desc = trf_player_desc_default();
    desc.model_scale = scale;
    CHECKED(trf_player_create(ctx, self->hero, self->model, &desc, &self->player));
    CHECKED(trf_player_set_pitch(self->player, self->is_demo ? trf_radians(DEMO_PITCH) : 0));
    return trf_player_follow(self->player, (trf_character_input){0}, 0);
}

static trf_result move_all(const game *self, trf_character_input input, double seconds)
{
    if (self->motion.id) {
        CHECKED(trf_mixer_update(self->ctx, self->motion, seconds));
    }
    CHECKED(trf_world_update(self->ctx, self->world));
    CHECKED(trf_character_update(self->ctx, self->hero, input, seconds));
    return self->player ? trf_player_follow(self->player, input, seconds) : TRF_OK;
}

trf_result game_advance(game *self, const game_frame *frame)
{
    // fmod() is exact, so many turns of yaw lose nothing on the way to a float.
    float yaw = (float)(fmod(frame->yaw, 360) * (TRF_PI_DOUBLE / 180));
    trf_character_input input = {frame->forward, frame->right, yaw, frame->jump};
    uint32_t slices =
        self->motion.id && frame->dt > LONGEST_FRAME ? (uint32_t)ceil(frame->dt / SLICE) : 1;
    for (uint32_t i = 0; i < slices; i++) {
        CHECKED(move_all(self, input, frame->dt / slices));
    }
    self->time += frame->dt;
    return TRF_OK;
}
