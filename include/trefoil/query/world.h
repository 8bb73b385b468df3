/**
 * @file A collision world: bodies made from nodes, and the triggers among them. For rays, sweeps
 * and overlaps against it, see world_query.h.
 *
 *     trf_world_create(ctx, level, &world);
 *     trf_world_add_body(ctx, world, lift, NULL, &body); // it follows its node
 *     trf_world_update(ctx, world);                      // each frame, once nodes have moved
 */
#ifndef TRF_QUERY_WORLD_H
#define TRF_QUERY_WORLD_H

#include <trefoil/math.h>
#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/** Lives until it is destroyed, or its context is. Zero is null. */
typedef struct trf_world {
    uint64_t id;
} trf_world;

/** Something in a world. It lives until it is destroyed, or its world is. Zero is null. */
typedef struct trf_body {
    uint64_t id;
} trf_body;

/**
 * Creates a world, with one solid body that does not follow its node: a copy of the triangles that
 * `level` draws now, posed, every instance. The nodes may then be changed, hidden or destroyed.
 * Triangles that have no area or are not finite are skipped, with one warning.
 *
 * @param level Null for an empty world.
 * @param[out] out_world Null on failure.
 */
TRF_API trf_result trf_world_create(trf_context *ctx, trf_node level, trf_world *out_world);

/** Frees a world and its bodies, and raises no event. Null is ignored. */
TRF_API void trf_world_destroy(trf_context *ctx, trf_world world);

/** Whether the handle names a live world. */
TRF_API bool trf_world_is_valid(const trf_context *ctx, trf_world world);

/** A box around the solid bodies; empty if there are none. */
TRF_API trf_box3 trf_world_get_bounds(const trf_context *ctx, trf_world world);

/** The body that trf_world_create() made of the level, or null. */
TRF_API trf_body trf_world_get_level(const trf_context *ctx, trf_world world);

/** What a body does, for all its life. */
typedef enum trf_body_role {
    TRF_BODY_SOLID = 0,   /**< Triangles, which queries find and characters cannot pass. */
    TRF_BODY_TRIGGER = 1, /**< A box or a capsule that notices visitors. */
    TRF_BODY_VISITOR = 2, /**< A capsule that only triggers notice. Each character has one. */
} trf_body_role;

/**
 * Start from trf_body_desc_default(). The shapes are in metres, about the body's position and
 * turned with it; a node's scale does not stretch them. A trigger that is given neither takes the
 * box around what its node draws.
 */
typedef struct trf_body_desc {
    uint32_t struct_size;
    trf_body_role role;  /**< Solid. */
    uint32_t layers;     /**< 1. A query or a trigger sees the bodies with which it shares one. */
    bool follow;         /**< True: updates move it with its node, and destroy it with its node. */
    trf_box3 box;        /**< Of a trigger; empty. */
    trf_capsule capsule; /**< Of a visitor, or of a trigger that has no box; empty. */
} trf_body_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_body_desc_init(trf_body_desc *desc, uint32_t struct_size);

/** A solid that follows its node. */
static inline trf_body_desc trf_body_desc_default(void)
{
    trf_body_desc desc;
    trf_body_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Adds a body where `node` is, and rebuilds no other. A solid copies what the subtree draws, as
 * trf_world_create() does, and moves as one piece. A mesh belongs to the nearest solid or trigger
 * above it, so a lift or a doorway may be part of the level: the level lets go of it.
 *
 * @param node Null for a trigger or a visitor at the origin, to be placed by trf_body_set_pose().
 * @param desc NULL for defaults.
 * @param[out] out_body Null on failure.
 */
TRF_API trf_result trf_world_add_body(trf_context *ctx, trf_world world, trf_node node,
                                      const trf_body_desc *desc, trf_body *out_body);

/** Takes a body out of its world, and frees it. Null is ignored. */
TRF_API void trf_body_destroy(trf_context *ctx, trf_body body);

/** Whether the handle names a live body. */
TRF_API bool trf_body_is_valid(const trf_context *ctx, trf_body body);

/** The node that the body was made from, which may since have been destroyed; or null. */
TRF_API trf_node trf_body_get_node(const trf_context *ctx, trf_body body);

/** Moves a body, but not its node. If it follows that, the next update moves it back. */
TRF_API trf_result trf_body_set_pose(trf_context *ctx, trf_body body, trf_vec3 position,
                                     trf_quat rotation);

/** Where the body is, or zeros. */
TRF_API trf_vec3 trf_body_get_position(const trf_context *ctx, trf_body body);

/** How the body is turned, or the identity. */
TRF_API trf_quat trf_body_get_rotation(const trf_context *ctx, trf_body body);

/** Sets the layers, one a bit. With none, nothing meets the body. */
TRF_API trf_result trf_body_set_layers(trf_context *ctx, trf_body body, uint32_t layers);

/** The layers, or 0. */
TRF_API uint32_t trf_body_get_layers(const trf_context *ctx, trf_body body);

/** Copies a solid's subtree again, as it is drawn now: after it has been deformed or edited. */
TRF_API trf_result trf_body_refresh(trf_context *ctx, trf_body body);

/**
 * Brings the bodies that follow a node to where it is, and then raises the triggers' events. A
 * solid whose node has changed in scale is refreshed. Call it before the characters' updates.
 *
 * @return TRF_ERROR_BUSY from a handler that an update of this world has called.
 */
TRF_API trf_result trf_world_update(trf_context *ctx, trf_world world);

#define TRF_EVENT_ENTER "enter" /**< A visitor has come to touch a trigger. */
#define TRF_EVENT_LEAVE "leave" /**< It no longer does; either may have been destroyed. */

/** The payload of a world's events. Fields may be added. */
typedef struct trf_trigger_event {
    trf_body trigger;
    trf_body visitor;
} trf_trigger_event;

/**
 * trf_emitter_on() for a world. An event's `source` is the world's id, and its payload a
 * trf_trigger_event. An update raises `leave` for each visitor that no longer touches a trigger,
 * and then `enter` for each that has come to; both in the order in which the triggers, and then
 * the visitors, were added. A handler may do anything but update this world.
 */
TRF_API trf_result trf_world_on(trf_context *ctx, trf_world world, const char *name,
                                trf_event_handler *handler, void *user);

/** trf_emitter_once() for a world. */
TRF_API trf_result trf_world_once(trf_context *ctx, trf_world world, const char *name,
                                  trf_event_handler *handler, void *user);

/** trf_emitter_off() for a world. */
TRF_API void trf_world_off(trf_context *ctx, trf_world world, const char *name,
                           trf_event_handler *handler, void *user);

TRF_END_DECLS

#endif
