/* Putting a player together, and its settings. */
#include "app/player/player.h"

#include <trefoil/scene.h>

#include "base/memory.h"

void trf_player_desc_init(trf_player_desc *desc, uint32_t struct_size)
{
    const trf_player_desc defaults = {
        .sensitivity = 0.003F, .turn_speed = 2.5F, .swivel = trf_radians(80)};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

/* How large the character is beside the one that all defaults are made for. */
static float stature(const trf_character_desc *body)
{
    return body->height / trf_character_desc_default().height;
}

static trf_result describe_follow(const trf_player *self, const trf_character_desc *body,
                                  trf_follow_camera_desc *out)
{
    *out = trf_follow_camera_desc_default();
    if (self->desc.follow) {
        return trf_read_desc(self->ctx, self->desc.follow, sizeof *out, out);
    }
    out->offset = trf_vec3_scale(out->offset, stature(body));
    out->climb *= stature(body);
    out->clearance = trf_min(out->clearance * stature(body), body->radius);
    out->layers = body->layers;
    return TRF_OK;
}

static trf_result add_cameras(trf_player *self, const trf_character_desc *body)
{
    trf_context *ctx = self->ctx;
    trf_camera_desc lens = trf_camera_desc_default();
    lens.fov = trf_radians(70);
    lens.near_plane = 0.05F * trf_min(stature(body), 1);
    lens.far_plane = 1000 * trf_max(stature(body), 1);
    trf_follow_camera_desc follow;
    TRF_TRY(describe_follow(self, body, &follow));
    trf_world world = trf_character_get_world(ctx, self->character);
    for (int i = 0; i < TRF_PLAYER_VIEW_COUNT; i++) {
        TRF_TRY(trf_camera_create(ctx, self->group, self->desc.lens ? self->desc.lens : &lens,
                                  &self->cameras[i]));
        TRF_TRY(trf_follow_camera_create(ctx, self->cameras[i], world, &follow, &self->follows[i]));
        follow.offset.z = -follow.offset.z;
    }
    return TRF_OK;
}

static trf_result add_animator(trf_player *self, const trf_character_desc *body)
{
    trf_animator_desc desc = trf_animator_desc_default();
    desc.walk_speed *= stature(body);
    desc.run_speed *= stature(body);
    desc.keeps_stride = body->preset == TRF_CHARACTER_CLASSIC;
    return trf_animator_create(self->ctx, self->model,
                               self->desc.animator ? self->desc.animator : &desc, &self->animator);
}

/* A model's own origin is where it turns best, unless that lies outside it. */
static float axis_within(float low, float high)
{
    return low <= 0 && high >= 0 ? 0 : (low + high) / 2;
}

/* Meanwhile the mount is a root that has not moved, so the world is the model's own space. */
static trf_result fit_model(const trf_player *self, float height)
{
    trf_measure measure = trf_measure_default();
    TRF_TRY(trf_node_measure(self->ctx, self->model, &measure));
    trf_box3 box = trf_box3_is_empty(measure.bounds) ? (trf_box3){0} : measure.bounds;
    float scale = self->desc.model_scale;
    if (scale == 0) {
        scale = box.max.y > box.min.y ? height / (box.max.y - box.min.y) : 1;
    }
    trf_vec3 sole = {axis_within(box.min.x, box.max.x), box.min.y,
                     axis_within(box.min.z, box.max.z)};
    TRF_TRY(trf_node_set_scale(self->ctx, self->mount, trf_vec3_make(scale, scale, scale)));
    return trf_node_set_position(self->ctx, self->mount, trf_vec3_scale(sole, -scale));
}

static trf_result set_up(trf_player *self, trf_node parent)
{
    trf_context *ctx = self->ctx;
    trf_character_desc body = trf_character_desc_default();
    TRF_TRY(trf_character_get_desc(ctx, self->character, &body));
    TRF_TRY(trf_node_create(ctx, parent, &self->group));
    TRF_TRY(trf_node_set_name(ctx, self->group, "player"));
    TRF_TRY(trf_node_create(ctx, self->group, &self->feet));
    TRF_TRY(add_cameras(self, &body));
    TRF_TRY(add_animator(self, &body));
    TRF_TRY(trf_node_create(ctx, TRF_NO_NODE, &self->mount));
    TRF_TRY(trf_node_set_parent(ctx, self->model, self->mount));
    TRF_TRY(fit_model(self, body.height));
    TRF_TRY(trf_node_set_parent(ctx, self->mount, self->feet));
    return trf_player_place(self, 0);
}

static trf_result check_parts(const trf_player *self)
{
    const trf_player_desc *desc = &self->desc;
    if (!isfinite(desc->model_scale + desc->sensitivity + desc->turn_speed + desc->swivel) ||
        desc->model_scale < 0 || desc->swivel < 0) {
        return trf_fail_argument(self->ctx, "player: a setting is not finite, or the scale or the "
                                            "swivel is negative");
    }
    if (!trf_character_is_valid(self->ctx, self->character) ||
        !trf_node_is_valid(self->ctx, self->model)) {
        return trf_fail(self->ctx, TRF_ERROR_INVALID_HANDLE,
                        "player: the character or the model is null or destroyed");
    }
    if (!trf_node_get_parent(self->ctx, self->model).id) {
        return trf_fail_argument(self->ctx, "player: the model has no parent: add it to the scene");
    }
    return TRF_OK;
}

trf_result trf_player_create(trf_context *ctx, trf_character character, trf_node model,
                             const trf_player_desc *desc, trf_player **out_player)
{
    TRF_CLEAR_OUTPUT(ctx, out_player);
    trf_player player = {
        .ctx = ctx, .desc = trf_player_desc_default(), .character = character, .model = model};
    TRF_TRY(trf_read_desc(ctx, desc, sizeof player.desc, &player.desc));
    TRF_TRY(check_parts(&player));
    trf_player *self = trf_alloc_copy(&ctx->allocator, &player, 1, sizeof player);
    if (!self) {
        return trf_fail_memory(ctx);
    }
    trf_result result = set_up(self, trf_node_get_parent(ctx, model));
    if (result != TRF_OK) {
        trf_player_destroy(self);
        return result;
    }
    *out_player = self;
    return TRF_OK;
}

static void destroy_if_alive(trf_context *ctx, trf_node node)
{
    if (trf_node_is_valid(ctx, node)) {
        trf_node_destroy(ctx, node);
    }
}

void trf_player_destroy(trf_player *player)
{
    if (!player) {
        return;
    }
    trf_context *ctx = player->ctx;
    if (player->mount.id && trf_node_get_parent(ctx, player->model).id == player->mount.id) {
        trf_node_set_parent(ctx, player->model, trf_node_get_parent(ctx, player->group));
    }
    destroy_if_alive(ctx, player->mount);
    destroy_if_alive(ctx, player->group);
    for (int i = 0; i < TRF_PLAYER_VIEW_COUNT; i++) {
        trf_follow_camera_destroy(player->follows[i]);
    }
    trf_animator_destroy(player->animator);
    trf_free(&ctx->allocator, player);
}

static trf_result check_angle(const trf_player *player, float angle)
{
    if (!player) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    return isfinite(angle) ? TRF_OK
                           : trf_fail_argument(player->ctx, "player: an angle is not finite");
}

trf_result trf_player_set_yaw(trf_player *player, float yaw)
{
    TRF_TRY(check_angle(player, yaw));
    player->yaw = fabsf(yaw) <= TRF_PI ? yaw : trf_wrap(yaw, -TRF_PI, TRF_PI);
    return TRF_OK;
}

float trf_player_get_yaw(const trf_player *player)
{
    return player ? player->yaw : 0;
}

trf_result trf_player_set_pitch(trf_player *player, float pitch)
{
    TRF_TRY(check_angle(player, pitch));
    trf_follow_camera_desc limits = trf_follow_camera_desc_default();
    TRF_TRY(trf_follow_camera_get_desc(player->follows[player->view], &limits));
    player->pitch = trf_clamp(pitch, limits.min_pitch, limits.max_pitch);
    return TRF_OK;
}

float trf_player_get_pitch(const trf_player *player)
{
    return player ? player->pitch : 0;
}

trf_result trf_player_set_view(trf_player *player, trf_player_view view)
{
    if (!player || (unsigned)view >= TRF_PLAYER_VIEW_COUNT) {
        return trf_fail_argument(player ? player->ctx : NULL, "player: there is no such view");
    }
    player->view = view;
    return TRF_OK;
}

trf_player_view trf_player_get_view(const trf_player *player)
{
    return player ? player->view : TRF_PLAYER_BEHIND;
}

trf_node trf_player_get_camera(const trf_player *player)
{
    return player ? player->cameras[player->view] : TRF_NO_NODE;
}

trf_node trf_player_get_node(const trf_player *player)
{
    return player ? player->feet : TRF_NO_NODE;
}

trf_character trf_player_get_character(const trf_player *player)
{
    return player ? player->character : (trf_character){0};
}

trf_animator *trf_player_get_animator(const trf_player *player)
{
    return player ? player->animator : NULL;
}
