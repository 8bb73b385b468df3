/*
 * Plays and draws a game while models come and go, and answers with the memory that is held. A
 * model arrives every INTERVAL frames, and a cycle ends when each has had its turn.
 */
#include "support/guests.h"
#include "support/ledger.h"
#include "support/view.h"
#include "support/yard.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WIDTH         96
#define HEIGHT        64
#define SECONDS       (1.0 / 60)
#define PICK_INTERVAL 10

static view stage;
static yard game;
static guests visiting;
static trf_overlay *overlay;

static char **models;
static uint32_t model_count;
static uint32_t interval;

static atomic_size_t held_bytes;

/* Each block follows a note of its size, so that the count does not depend on malloc's rounding. */
static void *reallocate(void *block, size_t size, void *user)
{
    (void)user;
    max_align_t *note = block ? (max_align_t *)block - 1 : NULL;
    size_t old_size = 0;
    if (note) {
        memcpy(&old_size, note, sizeof old_size);
    }
    held_bytes += size - old_size;
    if (size == 0) {
        free(note);
        return NULL;
    }
    note = realloc(note, sizeof *note + size);
    if (!note) {
        fail("out of memory");
    }
    memcpy(note, &size, sizeof size);
    return note + 1;
}

/* No two frames have the same text, but all have as many glyphs. */
static void show_status(uint32_t frame)
{
    char text[32];
    snprintf(text, sizeof text, "%010u", frame);
    trf_text_style style = trf_text_style_default();
    style.size = 11;
    check(trf_overlay_begin(overlay, WIDTH, HEIGHT, 1));
    check(trf_overlay_add_text(overlay, text, trf_vec2_make(3, 2), &style));
    check(trf_overlay_draw(overlay, stage.renderer, stage.target));
}

static void step(uint32_t frame)
{
    if (frame % interval == 0) {
        guests_admit(&visiting, models[frame / interval % model_count]);
    }
    guests_advance(&visiting, SECONDS);
    uint32_t cycle = interval * model_count;
    yard_play(&game, (float)(frame % cycle) / (float)cycle, SECONDS);
    if (frame % PICK_INTERVAL == 0) {
        guests_pick(&visiting, trf_node_get_world_position(ctx, stage.camera));
    }
    view_submit(&stage);
    show_status(frame);
    check(trf_renderer_finish(stage.renderer));
    // Whether malloc happens to keep its free pages sways the resident size by a tenth.
    if (frame % cycle == cycle - 1) {
        malloc_trim(0);
    }
}

static void put(const char *name, uint64_t value)
{
    put_name(name);
    put_number((double)value);
}

static void answer(void)
{
    struct mallinfo2 heap = mallinfo2();
    put("context_bytes", held_bytes);
    put("heap_bytes", heap.uordblks + heap.hblkhd);
    put("gl_objects", ledger_count_objects());
    put("gl_bytes", ledger_count_bytes());
    put("loads", visiting.arrivals);
    put("picks", visiting.picks);
    put("rides", game.rides);
    put("touches", game.touches);
    view_put_picture(&stage);
}

int main(int argc, char **argv)
{
    start_with(&(trf_allocator){.reallocate = reallocate}, argc, 3,
               "endurance INTERVAL CHARACTER MODEL...");
    interval = (uint32_t)strtoul(argv[1], NULL, 10);
    if (interval == 0) {
        fail("INTERVAL must be a number of frames, from 1");
    }
    models = argv + 3;
    model_count = (uint32_t)argc - 3;

    stage = view_create(ledger_create_renderer(), trf_vec3_make(0, 0, 1));
    yard_build(&game, stage.scene, argv[2]);
    visiting = guests_create(stage.scene, game.world);
    stage.camera = trf_player_get_camera(game.player);
    view_reshape(&stage, WIDTH, HEIGHT, 1);
    check(trf_overlay_create(ctx, &overlay));
    return serve((work){.step = step, .answer = answer});
}
