/* Meshes whose morph targets are frames, for the tests of the frame player. */
#ifndef TESTS_ANIMATION_FLIPBOOK_H
#define TESTS_ANIMATION_FLIPBOOK_H

#include "animation/puppet.h"

typedef struct flipbook {
    trf_context *ctx;
    trf_node mesh;
    trf_frame_player player;
    uint32_t frames;
} flipbook;

/* A triangle that frame i moves to x = i. `names` are the frames', with spaces between. */
trf_node add_flipbook_mesh(trf_context *ctx, const char *names);

/* The same with a player. */
flipbook flipbook_of(trf_context *ctx, const char *names);

float weight_of(const flipbook *book, uint32_t frame);

/* Fails unless `to` has the weight `amount`, `from` the rest, and all other frames none. */
#define assert_blend(book, from, to, amount)                                                       \
    check_blend((book), (from), (to), (amount), __FILE__, __LINE__)
#define assert_frame(book, frame) assert_blend(book, frame, frame, 1)

void check_blend(const flipbook *book, uint32_t from, uint32_t to, double amount, const char *file,
                 int line);

#endif
