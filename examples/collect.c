/*
 * A small game: collect the coins on a ring of islands in the sky, by way of a ferry, a lift and a
 * turning beam. Islands are checkpoints. collect [CHARACTER]
 */
#include <trefoil/trefoil.h>

#include <stdio.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum {
    GRASS = 0x8cc265,
    CLAY = 0xe8875f,
    TEAL = 0x2cb5ad,
    GOLD = 0xffc43d,
    IVORY = 0xfff4e0,
    INK = 0x23233a,
};

typedef struct platform {
    trf_vec3 top; /* the middle of its deck */
    trf_vec3 size;
    trf_vec3 travel; /* there and back in each period */
    float spin;      /* radians a second */
} platform;

#define PERIOD 8.0

static const platform platforms[] = {
    {.top = {0, 0, 1}, .size = {9, 3, 12}},
    {.top = {0, 0.7F, 10}, .size = {3, 2, 3}},
    {.top = {-1, 1.4F, 14.5F}, .size = {3, 2, 3}},
    {.top = {0, 2, 21}, .size = {7, 4, 7}},
    {.top = {-5.5F, 2, 21}, .size = {3.5F, 0.4F, 3.5F}, .travel = {-10, 0, 0}},
    {.top = {-21, 2, 21}, .size = {7, 4, 7}},
    {.top = {-21, 2, 15.5F}, .size = {3.5F, 0.4F, 3.5F}, .travel = {0, 4, 0}},
    {.top = {-21, 6, 10}, .size = {7, 5, 7}},
    {.top = {-12, 6, 10}, .size = {10, 0.4F, 2.2F}, .spin = 0.5F},
    {.top = {-7, 5, 4}, .size = {3, 1.5F, 3}},
};

static const trf_vec3 coins[] = {
    {0, 1, 4},    {0, 1.7F, 10},      {-1, 2.4F, 14.5F}, {0, 3, 21},   {-10.5F, 3, 21},
    {-21, 3, 21}, {-21, 7.5F, 15.5F}, {-21, 7, 10},      {-12, 7, 10}, {-7, 6, 4},
};

typedef struct game {
    trf_context *ctx;
    trf_node scene;
    trf_world world;
    trf_character hero;
    trf_player *player;
    trf_node platforms[COUNT_OF(platforms)];
    trf_node coins; /* the parent of those that are left */
    size_t score;
    double time;
    double race_time;
} game;

static void check(const game *self, trf_result result)
{
    if (result != TRF_OK) {
        fprintf(stderr, "%s\n", trf_context_get_error(self->ctx)->message);
        exit(1);
    }
}

/* The mesh takes over the geometry. */
static trf_node add_mesh(game *self, trf_node parent, trf_geometry shape, uint32_t color,
                         trf_vec3 position)
{
    trf_material_desc look = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    look.color = trf_color_from_hex(color);
    trf_material paint;
    trf_node mesh;
    check(self, trf_material_create(self->ctx, &look, &paint));
    check(self, trf_mesh_create(self->ctx, parent, shape, paint, &mesh));
    check(self, trf_node_set_position(self->ctx, mesh, position));
    check(self, trf_mesh_set_shadows(self->ctx, mesh, true, true));
    trf_material_release(self->ctx, paint);
    trf_geometry_release(self->ctx, shape);
    return mesh;
}

static void add_box(game *self, trf_node parent, trf_vec3 size, uint32_t color, trf_vec3 position)
{
    trf_box_desc desc = trf_box_desc_default();
    desc.width = size.x;
    desc.height = size.y;
    desc.depth = size.z;
    trf_geometry box;
    check(self, trf_geometry_create_box(self->ctx, &desc, &box));
    add_mesh(self, parent, box, color, position);
}

static bool moves(const platform *plan)
{
    return plan->spin != 0 || trf_vec3_length(plan->travel) > 0;
}

/* Each platform is a body of its own, which follows its node. */
static trf_node add_platform(game *self, const platform *plan)
{
    const float deck = 0.25F;
    trf_vec3 size = plan->size;
    trf_node node;
    trf_body body;
    check(self, trf_node_create(self->ctx, self->scene, &node));
    check(self, trf_node_set_position(self->ctx, node, plan->top));
    add_box(self, node, (trf_vec3){size.x, deck, size.z}, moves(plan) ? TEAL : GRASS,
            (trf_vec3){0, -deck / 2, 0});
    add_box(self, node, (trf_vec3){size.x - 0.3F, size.y - deck, size.z - 0.3F},
            moves(plan) ? IVORY : CLAY, (trf_vec3){0, -(size.y + deck) / 2, 0});
    check(self, trf_world_add_body(self->ctx, self->world, node, NULL, &body));
    return node;
}

static void lay_out_coins(game *self)
{
    trf_torus_desc ring = trf_torus_desc_default();
    ring.radius = 0.32F;
    ring.tube = 0.11F;
    trf_body_desc reach = trf_body_desc_default();
    reach.role = TRF_BODY_TRIGGER;
    reach.capsule.radius = 0.6F;
    for (size_t i = 0; i < COUNT_OF(coins); i++) {
        trf_geometry shape;
        trf_body trigger;
        check(self, trf_geometry_create_torus(self->ctx, &ring, &shape));
        trf_node coin = add_mesh(self, self->coins, shape, GOLD, coins[i]);
        check(self, trf_world_add_body(self->ctx, self->world, coin, &reach, &trigger));
    }
    self->score = 0;
    self->race_time = 0;
}

/* A trigger goes with its node. */
static void collect(const trf_event *event, void *user)
{
    game *self = user;
    const trf_trigger_event *touch = event->payload;
    check(self, trf_node_destroy(self->ctx, trf_body_get_node(self->ctx, touch->trigger)));
    if (++self->score == COUNT_OF(coins)) {
        printf("All coins in %.1f s\n", self->race_time);
        fflush(stdout);
    }
}

/* A bean with a visor. */
static trf_node add_bean(game *self)
{
    trf_geometry shape;
    check(self, trf_geometry_create_capsule(self->ctx, NULL, &shape));
    trf_node bean = add_mesh(self, self->scene, shape, IVORY, (trf_vec3){0, 0, 0});
    add_box(self, bean, (trf_vec3){1.2F, 0.45F, 0.5F}, INK, (trf_vec3){0, 0.55F, 0.8F});
    check(self, trf_node_set_scale(self->ctx, bean, (trf_vec3){0.7F, 1, 0.7F}));
    return bean;
}

static void build(game *self, const char *character)
{
    trf_context *ctx = self->ctx;
    trf_daylight_desc weather = trf_daylight_desc_default();
    weather.clouds_below = 0.7F;
    check(self, trf_scene_create(ctx, NULL, &self->scene));
    check(self, trf_scene_add_daylight(ctx, self->scene, &weather));
    check(self, trf_world_create(ctx, TRF_NO_NODE, &self->world));
    for (size_t i = 0; i < COUNT_OF(platforms); i++) {
        self->platforms[i] = add_platform(self, &platforms[i]);
    }
    check(self, trf_node_create(ctx, self->scene, &self->coins));
    lay_out_coins(self);
    check(self, trf_world_on(ctx, self->world, TRF_EVENT_ENTER, collect, self));

    trf_node model;
    if (character) {
        check(self, trf_node_load(ctx, self->scene, character, NULL, &model));
    } else {
        model = add_bean(self);
    }
    check(self, trf_character_create(ctx, self->world, NULL, &self->hero));
    check(self, trf_player_create(ctx, self->hero, model, NULL, &self->player));
}

static void animate(game *self, double seconds)
{
    const trf_vec3 up = {0, 1, 0};
    self->time += seconds;
    float phase = (float)fmod(self->time / PERIOD, 1);
    float out = trf_smoothstep(1 - fabsf(2 * phase - 1), 0.1F, 0.9F); // it waits at each end
    for (size_t i = 0; i < COUNT_OF(platforms); i++) {
        const platform *plan = &platforms[i];
        trf_vec3 place = trf_vec3_add_scaled(plan->top, plan->travel, out);
        check(self, trf_node_set_position(self->ctx, self->platforms[i], place));
        check(self,
              trf_node_rotate(self->ctx, self->platforms[i], up, plan->spin * (float)seconds));
    }
    for (trf_node coin = trf_node_get_first_child(self->ctx, self->coins); coin.id;
         coin = trf_node_get_next_sibling(self->ctx, coin)) {
        check(self, trf_node_rotate(self->ctx, coin, up, 2.5F * (float)seconds));
    }
}

static void keep_checkpoint(game *self)
{
    trf_node ground = trf_body_get_node(self->ctx, trf_character_get_ground(self->ctx, self->hero));
    for (size_t i = 0; i < COUNT_OF(platforms); i++) {
        if (ground.id == self->platforms[i].id && !moves(&platforms[i])) {
            trf_character_desc desc = trf_character_desc_default();
            desc.spawn = platforms[i].top;
            check(self, trf_character_set_desc(self->ctx, self->hero, &desc));
        }
    }
}

static void show_score(const game *self, trf_overlay *overlay)
{
    char text[64];
    trf_text_style style = trf_text_style_default();
    style.size = 26;
    style.backing_opacity = 0.45F;
    snprintf(text, sizeof text, "%zu / %zu    %.1f s", self->score, COUNT_OF(coins),
             self->race_time);
    check(self, trf_overlay_add_text(overlay, text, (trf_vec2){16, 16}, &style));

    bool has_won = self->score == COUNT_OF(coins);
    trf_vec2 size = trf_overlay_get_size(overlay);
    style.size = has_won ? 32 : 15;
    style.anchor = (trf_vec2){0.5F, 1};
    check(self, trf_overlay_add_text(overlay,
                                     has_won ? "You have them all! Enter plays again."
                                             : "W A S D: move   Space: jump   Click: look",
                                     (trf_vec2){size.x / 2, size.y - 16}, &style));
}

static trf_result update(trf_app *app, double seconds, void *user)
{
    game *self = user;
    const trf_input *input = trf_app_get_input(app);
    if (self->score < COUNT_OF(coins)) {
        self->race_time += seconds;
    } else if (trf_input_was_pressed(input, TRF_KEY_ENTER)) {
        check(self, trf_player_teleport(self->player, platforms[0].top, 0));
        lay_out_coins(self);
    }
    animate(self, seconds);
    check(self, trf_player_update(self->player, app, seconds));
    keep_checkpoint(self);
    show_score(self, trf_app_get_overlay(app));
    return TRF_OK;
}

int main(int argc, char **argv)
{
    game self = {0};
    trf_app *app;
    check(&self, trf_context_create(NULL, &self.ctx));
    build(&self, argc > 1 ? argv[1] : NULL);
    check(&self, trf_app_create(self.ctx, NULL, &app));
    check(&self, trf_app_run(app, update, &self));
    trf_app_destroy(app);
    trf_player_destroy(self.player);
    trf_context_destroy(self.ctx);
    return 0;
}
