/* The inside of a character. */
#ifndef TRF_SRC_CONTROL_CHARACTER_CHARACTER_H
#define TRF_SRC_CONTROL_CHARACTER_CHARACTER_H

#include "control/character/move.h"

/* Times nearer than this, in seconds, are one: sums of frame times round differently. */
#define TRF_SAME_TIME 1e-9

/* All that a save holds. It has no padding and no pointer. */
typedef struct trf_course {
    /* The steps run ahead of the updates, whose moment lies between these two. */
    trf_motion before, now;
    double lead; /* of `now` over that moment */
    double buffer_left, grace_left;
    double turn;
    trf_pose ground_pose; /* at the end of the last update */
    uint32_t events;
} trf_course;

typedef struct trf_character_data {
    trf_resource resource;
    trf_world world;
    trf_body visitor;
    trf_character_desc desc;
    trf_build build;
    double classic_decay; /* in one step */
    trf_course course;
    uint64_t free_in_version; /* of the world, when the capsule was known to overlap nothing */
    bool claimed;             /* while a list is checked for repeats */
} trf_character_data;

extern const trf_resource_type trf_character_type;

static inline trf_character_data *trf_character_find(const trf_context *ctx,
                                                     trf_character character)
{
    return trf_resource_find(ctx, &trf_character_type, character.id);
}

static inline trf_character_data *trf_character_require(trf_context *ctx, trf_character character)
{
    return trf_resource_require(ctx, &trf_character_type, character.id);
}

/* The caller's description, which may be NULL, over the defaults and checked. */
trf_result trf_character_read_desc(trf_context *ctx, const trf_character_desc *desc,
                                   trf_character_desc *own);

trf_build trf_build_of(const trf_character_desc *desc);

static inline trf_probe trf_probe_of(const trf_context *ctx, const trf_world_data *world,
                                     const trf_character_desc *desc, trf_build build)
{
    return (trf_probe){
        ctx, world, {.struct_size = sizeof(trf_world_filter), .layers = desc->layers}, build};
}

/* Puts the feet somewhere, at rest and in the air. */
void trf_character_put(trf_character_data *self, trf_vec3 feet);

/* Where the feet are at the moment that the updates add up to. */
wide3 trf_character_feet(const trf_character_data *self);

/* Brings its visitor there. */
void trf_character_place_visitor(const trf_context *ctx, const trf_character_data *self);

/* What is held on the stick, in the world: level, with a length of up to 1 unless classic. */
wide3 trf_character_wish(const trf_character_desc *desc, trf_character_input input);

/* The level velocity after one step of that wish. */
wide3 trf_character_steer(const trf_character_data *self, wide3 wish);

/* The share of its velocity that the classic preset keeps over `seconds`, up to a tenth. */
double trf_classic_decay(double seconds);

#endif
