/*
 * A game server's loop, with no GL and no window: 100 characters run about a level for a minute of
 * game time, and a trigger counts those that reach the middle.
 *
 *     server LEVEL
 */
#include <trefoil/control.h>
#include <trefoil/io.h>

#include <stdio.h>

#define PLAYERS 100
#define RATE    60
#define TICKS   (60 * RATE)

/* Its multiples spread evenly round a circle. */
#define GOLDEN_ANGLE 2.3999632F

typedef struct server {
    trf_context *ctx;
    trf_world world;
    trf_character players[PLAYERS];
    unsigned arrivals;
} server;

static void count_arrival(const trf_event *event, void *user)
{
    (void)event;
    ((server *)user)->arrivals++;
}

static bool open_level(server *self, const char *path)
{
    trf_context *ctx = self->ctx;
    trf_load_desc load = trf_load_desc_default();
    load.skip_images = true;
    trf_node level;
    if (trf_node_load(ctx, TRF_NO_NODE, path, &load, &level) ||
        trf_world_create(ctx, level, &self->world)) {
        return false;
    }
    trf_node_destroy(ctx, level); // the world has its own copy of the triangles

    trf_box3 bounds = trf_world_get_bounds(ctx, self->world);
    trf_vec3 size = trf_vec3_mul(trf_box3_size(bounds), trf_vec3_make(0.2F, 1, 0.2F));
    trf_body_desc goal = trf_body_desc_default();
    goal.role = TRF_BODY_TRIGGER;
    goal.box = trf_box3_from_center_size(trf_box3_center(bounds), size);
    trf_body trigger;
    return !(trf_world_add_body(ctx, self->world, TRF_NO_NODE, &goal, &trigger) ||
             trf_world_on(ctx, self->world, TRF_EVENT_ENTER, count_arrival, self));
}

/* Each starts on the floor nearest to its place on a spiral. */
static bool add_players(server *self)
{
    trf_box3 bounds = trf_world_get_bounds(self->ctx, self->world);
    trf_vec3 middle = trf_box3_center(bounds), size = trf_box3_size(bounds);
    for (int i = 0; i < PLAYERS; i++) {
        double sine, cosine, reach = 0.4 * sqrt((double)i / PLAYERS);
        trf_sin_cos(GOLDEN_ANGLE * (float)i, &sine, &cosine);
        trf_character_desc desc = trf_character_desc_default();
        desc.spawn = trf_vec3_make(middle.x + (float)(reach * sine) * size.x, bounds.min.y + 1,
                                   middle.z + (float)(reach * cosine) * size.z);
        if (trf_character_find_spawn(self->ctx, self->world, &desc, &desc.spawn) ||
            trf_character_create(self->ctx, self->world, &desc, &self->players[i])) {
            return false;
        }
    }
    return true;
}

/* In place of what a network would bring: a new heading every two seconds, and now and then a jump.
 */
static trf_character_input receive_input(int player, int tick)
{
    int turns = player + (tick + player) / (2 * RATE);
    return (trf_character_input){.forward = 1,
                                 .yaw = GOLDEN_ANGLE * (float)turns,
                                 .jump = (tick + player) % (3 * RATE) == 0};
}

static bool run(server *self)
{
    for (int tick = 0; tick < TICKS; tick++) {
        trf_character_input inputs[PLAYERS];
        for (int i = 0; i < PLAYERS; i++) {
            inputs[i] = receive_input(i, tick);
        }
        if (trf_world_update(self->ctx, self->world) ||
            trf_characters_update(self->ctx, PLAYERS, self->players, inputs, 1.0 / RATE)) {
            return false;
        }
    }
    trf_vec3 feet = trf_character_get_position(self->ctx, self->players[0]);
    printf("arrivals in the middle: %u; the first player ends at %.3f,%.3f,%.3f\n", self->arrivals,
           feet.x, feet.y, feet.z);
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: server LEVEL\n", stderr);
        return 2;
    }
    server self = {0};
    bool done = trf_context_create(NULL, &self.ctx) == TRF_OK && open_level(&self, argv[1]) &&
                add_players(&self) && run(&self);
    if (!done) {
        fprintf(stderr, "%s\n", trf_context_get_error(self.ctx)->message);
    }
    trf_context_destroy(self.ctx);
    return !done;
}
