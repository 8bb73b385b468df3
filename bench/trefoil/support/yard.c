#include "yard.h"

static trf_node add_block(trf_node parent, trf_vec3 size, trf_vec3 center, uint32_t color)
{
    trf_box_desc box = trf_box_desc_default();
    box.width = size.x;
    box.height = size.y;
    box.depth = size.z;
    trf_material_desc look = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    look.color = trf_color_from_hex(color);
    trf_geometry shape;
    trf_material paint;
    trf_node mesh;
    check(trf_geometry_create_box(ctx, &box, &shape));
    check(trf_material_create(ctx, &look, &paint));
    check(trf_mesh_create(ctx, parent, shape, paint, &mesh));
    check(trf_node_set_position(ctx, mesh, center));
    check(trf_mesh_set_shadows(ctx, mesh, true, true));
    trf_material_release(ctx, paint);
    trf_geometry_release(ctx, shape);
    return mesh;
}

static void count_touch(const trf_event *event, void *touches)
{
    (void)event;
    ++*(uint32_t *)touches;
}

void yard_build(yard *self, trf_node scene, const char *hero_path)
{
    trf_daylight_desc weather = trf_daylight_desc_default();
    weather.shadow_map_size = 128;
    weather.shadow_distance = 15;
    check(trf_scene_add_daylight(ctx, scene, &weather));

    add_block(scene, trf_vec3_make(14, 1, 16), trf_vec3_make(0, -0.5F, 0), 0x8cc265);
    add_block(scene, trf_vec3_make(3, 4, 0.5F), trf_vec3_make(0, 2, -7), 0xe8875f);
    check(trf_world_create(ctx, scene, &self->world));
    check(trf_world_on(ctx, self->world, TRF_EVENT_ENTER, count_touch, &self->touches));

    trf_body body;
    self->platform = add_block(scene, trf_vec3_make(3, 0.4F, 2), trf_vec3_make(0, 0, 0), 0x2cb5ad);
    check(trf_world_add_body(ctx, self->world, self->platform, NULL, &body));

    trf_node model;
    check(trf_node_load(ctx, scene, hero_path, NULL, &model));
    check(trf_character_create(ctx, self->world, NULL, &self->hero));
    check(trf_player_create(ctx, self->hero, model, NULL, &self->player));
}

/* Walks onto the platform, rides it, runs and jumps toward the far end, and backs away. */
static trf_character_input script(float phase)
{
    trf_character_input input = {.yaw = 0.4F * sinf(2 * TRF_PI * phase)};
    if (phase < 0.3F) {
        input.forward = 0.35F;
    } else if (phase > 0.45F && phase < 0.6F) {
        input.forward = 1;
        input.jump = phase > 0.5F;
    } else if (phase > 0.75F) {
        input.forward = -0.6F;
        input.right = 0.3F;
    }
    return input;
}

void yard_play(yard *self, float phase, double seconds)
{
    if (phase == 0) {
        check(trf_player_teleport(self->player, trf_vec3_make(0, 0, -4), 0));
    }
    trf_vec3 place = trf_vec3_make(sinf(2 * TRF_PI * phase), 0, -1);
    check(trf_node_set_position(ctx, self->platform, place));

    trf_character_input input = script(phase);
    check(trf_world_update(ctx, self->world));
    check(trf_character_update(ctx, self->hero, input, seconds));
    check(trf_player_follow(self->player, input, seconds));
    trf_node ground = trf_body_get_node(ctx, trf_character_get_ground(ctx, self->hero));
    self->rides += ground.id == self->platform.id;
}
