/**
 * @file A character's mover: an upright capsule that walks, jumps and falls in a collision world.
 *
 *     trf_character_create(ctx, world, NULL, &hero);
 *     trf_character_update(ctx, hero, (trf_character_input){.forward = 1, .yaw = yaw}, dt);
 *     trf_node_set_position(ctx, model, trf_character_get_position(ctx, hero));
 *
 * It moves in swept steps of a fixed length, whatever the frame rate, and the getters tell of the
 * very moment that the updates add up to. The same updates give the same bits on every CPU.
 * Characters pass through each other.
 */
#ifndef TRF_CONTROL_CHARACTER_H
#define TRF_CONTROL_CHARACTER_H

#include <trefoil/query/world_query.h>

TRF_BEGIN_DECLS

/** The longest update, in seconds. */
#define TRF_MAX_CHARACTER_SECONDS 3600

/** The greatest `speed`, `jump_speed` and `gravity`, and the fastest that a character moves. */
#define TRF_MAX_CHARACTER_SPEED 1000

/** The most contacts that a character reports. */
#define TRF_MAX_CHARACTER_CONTACTS 8

/** Lives until it is destroyed, or its context is. Zero is null. */
typedef struct trf_character {
    uint64_t id;
} trf_character;

/** How input becomes speed. */
typedef enum trf_character_preset {
    /** Briskly up to `speed` and back to rest, and no faster on a diagonal. */
    TRF_CHARACTER_DEFAULT = 0,
    /**
     * Forward gains 5 m/s^2, and the other directions 1, up to sqrt(200) m/s, in the air too. With
     * no input, on the ground, the velocity falls to 0.75 of itself every 1/60 s. It ignores
     * `speed`, `start_time`, `stop_time` and `air_control`.
     */
    TRF_CHARACTER_CLASSIC = 1,
} trf_character_preset;

/** Metres, seconds and radians. Start from trf_character_desc_default(). */
typedef struct trf_character_desc {
    uint32_t struct_size;
    trf_character_preset preset;
    trf_vec3 spawn;    /**< Where the feet start, and return to; (0, 2, 0). */
    float radius;      /**< 0.35; from 0.01 to 100. */
    float height;      /**< Overall; 1.7. From twice the radius to 1000. */
    float step_height; /**< The highest step, up or down; 0.3. From 0 to the height. */
    float max_slope;   /**< The steepest floor; 45 degrees. From 0 to 89. */
    float speed;       /**< Seen from above, at full input; 6. */
    float start_time;  /**< From rest to that speed; 0.15. */
    float stop_time;   /**< And back, with no input; 0.12. */
    float air_control; /**< The share of that acceleration that it has in the air; 0.4. */
    float gravity;     /**< 9.8. */
    float jump_speed;  /**< 5. */
    float jump_buffer; /**< How long before landing a jump may be pressed; 0.12. */
    float jump_grace;  /**< How long after walking off a ledge; 0.1. */
    /**
     * Below this it returns to the spawn, at rest; -20. If the world reaches lower, that is 20
     * under the world. -INFINITY for never.
     */
    float respawn_height;
    uint32_t layers;           /**< Of the solids that stop it and the triggers it sets off; all. */
    uint32_t steps_per_second; /**< 120; from 10 to 1000. */
} trf_character_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_character_desc_init(trf_character_desc *desc, uint32_t struct_size);

/** A person of middle height. */
static inline trf_character_desc trf_character_desc_default(void)
{
    trf_character_desc desc;
    trf_character_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Creates a character at rest at its spawn. If it overlaps something, its first step pushes it out.
 *
 * @param desc NULL for defaults.
 * @param[out] out_character Null on failure.
 */
TRF_API trf_result trf_character_create(trf_context *ctx, trf_world world,
                                        const trf_character_desc *desc,
                                        trf_character *out_character);

/** Frees a character. Null is ignored. */
TRF_API void trf_character_destroy(trf_context *ctx, trf_character character);

/** Whether the handle names a live character. */
TRF_API bool trf_character_is_valid(const trf_context *ctx, trf_character character);

/** The world that the character was created in, or null. */
TRF_API trf_world trf_character_get_world(const trf_context *ctx, trf_character character);

/** Reads the settings into a struct from trf_character_desc_default(). */
TRF_API trf_result trf_character_get_desc(const trf_context *ctx, trf_character character,
                                          trf_character_desc *out_desc);

/** Changes the settings, as to sprint, crouch or pass a checkpoint. The feet stay where they are.
 */
TRF_API trf_result trf_character_set_desc(trf_context *ctx, trf_character character,
                                          const trf_character_desc *desc);

/**
 * Finds a spawn for a character of this description: its own, pushed out of what it overlaps, if
 * that is over a floor and not within a pillar; else the nearest place on a floor with room.
 *
 * @param desc NULL for defaults.
 * @return TRF_ERROR_NOT_FOUND if there is none, with `*out_feet` the description's own.
 */
TRF_API trf_result trf_character_find_spawn(trf_context *ctx, trf_world world,
                                            const trf_character_desc *desc, trf_vec3 *out_feet);

/** What the player asks for. All zeros is nothing, facing +Z. */
typedef struct trf_character_input {
    float forward; /**< -1 to 1; more counts as that. */
    float right;   /**< Likewise. */
    float yaw;     /**< About +Y: at 0 forward is +Z and right is -X, at pi/2 forward is +X. */
    bool jump;     /**< The shortest press counts. While it is held, each landing jumps again. */
} trf_character_input;

/**
 * Rides what has moved in the world since the last update, and then holds `input` for `seconds`.
 * It allocates nothing.
 *
 * @return TRF_ERROR_INVALID_ARGUMENT for a value that is not finite, or a time that is negative or
 *         over TRF_MAX_CHARACTER_SECONDS; TRF_ERROR_INVALID_HANDLE if the world is gone.
 */
TRF_API trf_result trf_character_update(trf_context *ctx, trf_character character,
                                        trf_character_input input, double seconds);

/**
 * Updates many different characters, each with its own input, through the context's scheduler: all
 * of them, or on failure none.
 */
TRF_API trf_result trf_characters_update(trf_context *ctx, uint32_t count,
                                         const trf_character *characters,
                                         const trf_character_input *inputs, double seconds);

/** Puts the feet somewhere else, at rest. */
TRF_API trf_result trf_character_teleport(trf_context *ctx, trf_character character, trf_vec3 feet);

/** Sets the velocity, as for a spring or a blow. One that leads upward leaves the ground. */
TRF_API trf_result trf_character_set_velocity(trf_context *ctx, trf_character character,
                                              trf_vec3 velocity);

/** Where the feet are: the lowest point of the capsule. Here and below, zeros for a bad handle. */
TRF_API trf_vec3 trf_character_get_position(const trf_context *ctx, trf_character character);

/** The velocity. On the ground it is level, and leaves out the ground's own. */
TRF_API trf_vec3 trf_character_get_velocity(const trf_context *ctx, trf_character character);

/** The capsule, in the world. */
TRF_API trf_capsule trf_character_get_capsule(const trf_context *ctx, trf_character character);

/** Whether it stands or walks on something. */
TRF_API bool trf_character_is_grounded(const trf_context *ctx, trf_character character);

/** The body that it stands on, or null. */
TRF_API trf_body trf_character_get_ground(const trf_context *ctx, trf_character character);

/** How far its ground turned about +Y before the last update. Add that to the yaw to turn along. */
TRF_API float trf_character_get_turn(const trf_context *ctx, trf_character character);

/** The visitor that stands for it in the events of triggers. */
TRF_API trf_body trf_character_get_body(const trf_context *ctx, trf_character character);

/** What a character is doing. */
typedef enum trf_gait {
    TRF_GAIT_IDLE = 0,
    TRF_GAIT_WALK = 1, /**< On the ground, with |vx| + |vz| above 0.1. */
    TRF_GAIT_RUN = 2,  /**< Above 3. */
    TRF_GAIT_JUMP = 3, /**< In the air, and rising. */
    TRF_GAIT_FALL = 4,
} trf_gait;

/** What it is doing now. */
TRF_API trf_gait trf_character_get_gait(const trf_context *ctx, trf_character character);

/** What can happen during an update. */
typedef enum trf_character_event {
    TRF_CHARACTER_JUMPED = 1,
    TRF_CHARACTER_LANDED = 2,
    TRF_CHARACTER_RESPAWNED = 4,
} trf_character_event;

/** Those of trf_character_event that happened during the last update, or-ed. */
TRF_API uint32_t trf_character_get_events(const trf_context *ctx, trf_character character);

/**
 * Writes what the capsule touched after its last step, the nearest first, and returns how many it
 * wrote. Triangles that touch it from one direction count once.
 */
TRF_API uint32_t trf_character_get_contacts(const trf_context *ctx, trf_character character,
                                            uint32_t capacity, trf_world_hit *out_contacts);

/** All that changes as a character moves, as plain bytes to copy, store or send. */
typedef struct trf_character_state {
    uint64_t words[64];
} trf_character_state;

/** Saves the state. The settings and the world are no part of it. */
TRF_API trf_result trf_character_save(const trf_context *ctx, trf_character character,
                                      trf_character_state *out_state);

/**
 * Restores the state of this character or another. With the same settings, world and updates, it
 * then repeats what followed the save, bit for bit.
 *
 * @return TRF_ERROR_INVALID_ARGUMENT for bytes that are no saved state.
 */
TRF_API trf_result trf_character_restore(trf_context *ctx, trf_character character,
                                         const trf_character_state *state);

TRF_END_DECLS

#endif
