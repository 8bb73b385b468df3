/* Bodies following their nodes, and triggers noticing their visitors. */
#include "query/world.h"

/* A change of scale by a smaller share than this is taken for rounding. */
#define STRETCH_TOLERANCE 1e-4f

static bool is_stretched(trf_mat4 before, trf_mat4 now)
{
    float tolerance = STRETCH_TOLERANCE * trf_mat4_max_scale(before);
    for (int i = 0; i < 12; i++) {
        if (fabsf(now.m[i] - before.m[i]) > tolerance) {
            return true;
        }
    }
    return false;
}

static trf_result follow_node(trf_context *ctx, trf_body_data *body, bool *solids_changed)
{
    trf_mat4 stretch;
    trf_pose pose = trf_node_split(ctx, body->node, &stretch);
    bool solid = body->desc.role == TRF_BODY_SOLID;
    if (solid && is_stretched(body->solid.stretch, stretch)) {
        TRF_TRY(trf_solid_copy(ctx, body));
    } else if (trf_pose_equals(pose, body->pose)) {
        return TRF_OK;
    }
    trf_body_place(body, pose);
    *solids_changed |= solid;
    return TRF_OK;
}

static trf_result follow_nodes(trf_context *ctx, trf_world_data *world)
{
    trf_result result = TRF_OK;
    bool solids_changed = false;
    for (int role = 0; role < TRF_BODY_ROLES; role++) {
        // Backwards, since destroying a body moves those after it.
        for (uint32_t i = world->bodies[role].count; result == TRF_OK && i-- > 0;) {
            trf_body_data *body = world->bodies[role].items[i];
            if (body->desc.follow && trf_node_is_valid(ctx, body->node)) {
                result = follow_node(ctx, body, &solids_changed);
            } else if (body->desc.follow) {
                trf_body_destroy(ctx, (trf_body){body->resource.id});
            }
        }
    }
    if (solids_changed) {
        trf_world_measure(world);
    }
    return result;
}

/* How far from its position a trigger or a visitor reaches, at most. */
static float extent_of(const trf_body_desc *desc)
{
    if (desc->role == TRF_BODY_TRIGGER && !trf_box3_is_empty(desc->box)) {
        return trf_vec3_length(trf_vec3_max(trf_vec3_negate(desc->box.min), desc->box.max));
    }
    return trf_max(trf_vec3_length(desc->capsule.start), trf_vec3_length(desc->capsule.end)) +
           desc->capsule.radius;
}

static bool touches(const trf_body_data *trigger, const trf_body_data *visitor)
{
    trf_frame from = trf_frame_of(visitor->pose), to = trf_frame_of(trigger->pose);
    trf_capsule capsule = visitor->desc.capsule;
    capsule.start = narrow(trf_frame_move_back(&to, trf_frame_move(&from, widen(capsule.start))));
    capsule.end = narrow(trf_frame_move_back(&to, trf_frame_move(&from, widen(capsule.end))));
    return trf_box3_is_empty(trigger->desc.box)
               ? trf_capsule_intersects_capsule(trigger->desc.capsule, capsule)
               : trf_box3_intersects_capsule(trigger->desc.box, capsule);
}

static bool list_stays(const trf_allocator *allocator, const trf_world_data *world,
                       trf_stays *stays)
{
    const trf_bodies *triggers = &world->bodies[TRF_BODY_TRIGGER];
    const trf_bodies *visitors = &world->bodies[TRF_BODY_VISITOR];
    float widest = 0;
    for (uint32_t i = 0; triggers->count && i < visitors->count; i++) {
        widest = trf_max(widest, extent_of(&visitors->items[i]->desc));
    }
    stays->count = 0;
    for (uint32_t i = 0; i < triggers->count; i++) {
        const trf_body_data *trigger = triggers->items[i];
        float near = trf_reach_limit((extent_of(&trigger->desc) + widest) * (1 + TRF_SLACK));
        for (uint32_t j = 0; j < visitors->count; j++) {
            const trf_body_data *visitor = visitors->items[j];
            if (trf_vec3_distance_squared(trigger->pose.position, visitor->pose.position) > near ||
                !(trigger->desc.layers & visitor->desc.layers) || !touches(trigger, visitor)) {
                continue;
            }
            trf_stay stay = {{{trigger->resource.id}, {visitor->resource.id}},
                             trigger->resource.serial,
                             visitor->resource.serial};
            if (!TRF_ARRAY_PUSH(allocator, stays, stay)) {
                return false;
            }
        }
    }
    return true;
}

static bool comes_before(const trf_stay *a, const trf_stay *b)
{
    return a->trigger_serial != b->trigger_serial ? a->trigger_serial < b->trigger_serial
                                                  : a->visitor_serial < b->visitor_serial;
}

/* Raises an event for each of `stays` that `others` lacks. False if that destroyed the world. */
static bool raise_difference(trf_context *ctx, trf_world world, const char *name, trf_stays stays,
                             trf_stays others)
{
    const trf_world_data *data = trf_world_find(ctx, world);
    for (uint32_t i = 0, j = 0; data && data->emitter && i < stays.count; i++) {
        while (j < others.count && comes_before(&others.items[j], &stays.items[i])) {
            j++;
        }
        if (j == others.count || comes_before(&stays.items[i], &others.items[j])) {
            trf_trigger_event event = stays.items[i].event;
            trf_emitter_trigger(data->emitter, name, &event);
            data = trf_world_find(ctx, world);
        }
    }
    return data != NULL;
}

trf_result trf_world_update(trf_context *ctx, trf_world world)
{
    trf_world_data *data = trf_world_require(ctx, world);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (data->updating) {
        return trf_fail(ctx, TRF_ERROR_BUSY, "a world's handler cannot update that world");
    }
    TRF_TRY(follow_nodes(ctx, data));
    if (!list_stays(&ctx->allocator, data, &data->earlier_stays)) {
        return trf_fail_memory(ctx);
    }
    trf_stays now = data->earlier_stays, before = data->stays;
    data->stays = now;
    data->earlier_stays = before;
    data->updating = true;
    if (raise_difference(ctx, world, TRF_EVENT_LEAVE, before, now) &&
        raise_difference(ctx, world, TRF_EVENT_ENTER, now, before)) {
        data->updating = false;
    }
    return TRF_OK;
}
