/* A level and a character whose colours tell what a game is doing, and reading what it leaves. */
#ifndef TESTS_CLI_ARENA_H
#define TESTS_CLI_ARENA_H

#include "cli/command.h"

#include <trefoil/image.h>
#include <trefoil/math.h>

/* From the origin to each wall. */
#define ARENA_REACH 8

/* As seen by one who faces +Z. */
enum {
    WALL_AHEAD = 0xc06060,
    WALL_BEHIND = 0x6060c0,
    WALL_LEFT = 0xc0c060,
    WALL_RIGHT = 0x60c0c0,

    PAWN_IDLE = 0xff0000,
    PAWN_MOVING = 0x00ff00,
    PAWN_JUMPING = 0xff00ff,
    PAWN_WAVING = 0x0000ff,
};

/*
 * Writes arena.json, with a lift of side 2 at (5, 0, -5) that its clip "Rise" takes 3 up in 3 s and
 * down again; and pawn.json, a box 4 tall whose clips set its colour.
 */
void write_arena(void);

size_t count_pixels(const trf_image *image, uint32_t color);

typedef struct trace {
    size_t rows;
    trf_vec3 last;
    float highest;
} trace;

trace read_trace(const char *path);

void assert_same_file(const char *first, const char *second);

#endif
