/* A world's life, its bounds and its listeners. */
#include "query/world.h"

#include "base/events.h"

static void destroy_world(trf_context *ctx, void *resource)
{
    trf_world_data *world = resource;
    for (int role = 0; role < TRF_BODY_ROLES; role++) {
        for (uint32_t i = 0; i < world->bodies[role].count; i++) {
            trf_resource_drop(ctx, world->bodies[role].items[i]);
        }
        trf_free(&ctx->allocator, (void *)world->bodies[role].items);
    }
    trf_free(&ctx->allocator, world->solid_boxes.items);
    trf_free(&ctx->allocator, world->stays.items);
    trf_free(&ctx->allocator, world->earlier_stays.items);
    trf_emitter_destroy(world->emitter);
}

const trf_resource_type trf_world_type = {
    .noun = "world", .size = sizeof(trf_world_data), .destroy = destroy_world};

trf_result trf_world_create(trf_context *ctx, trf_node level, trf_world *out_world)
{
    TRF_CLEAR_OUTPUT(ctx, out_world);
    trf_world_data *data = trf_resource_create(ctx, &trf_world_type);
    if (!data) {
        return trf_fail_memory(ctx);
    }
    data->bounds = trf_box3_empty();
    trf_world world = {data->resource.id};
    trf_body_desc desc = trf_body_desc_default();
    desc.follow = false;
    trf_result result =
        level.id ? trf_world_add_body(ctx, world, level, &desc, &data->level) : TRF_OK;
    if (result != TRF_OK) {
        trf_world_destroy(ctx, world);
        return result;
    }
    *out_world = world;
    return TRF_OK;
}

void trf_world_destroy(trf_context *ctx, trf_world world)
{
    trf_resource_release(ctx, &trf_world_type, world.id);
}

bool trf_world_is_valid(const trf_context *ctx, trf_world world)
{
    return trf_world_find(ctx, world) != NULL;
}

trf_box3 trf_world_get_bounds(const trf_context *ctx, trf_world world)
{
    const trf_world_data *data = trf_world_find(ctx, world);
    return data ? data->bounds : trf_box3_empty();
}

trf_body trf_world_get_level(const trf_context *ctx, trf_world world)
{
    const trf_world_data *data = trf_world_find(ctx, world);
    return data && trf_body_find(ctx, data->level) ? data->level : (trf_body){0};
}

void trf_world_measure(trf_world_data *world)
{
    world->resource.version++;
    world->bounds = trf_box3_empty();
    for (uint32_t i = 0; i < world->bodies[TRF_BODY_SOLID].count; i++) {
        world->bounds = trf_box3_union(world->bounds, trf_world_solid_box(world, i));
    }
}

static trf_result add_handler(trf_context *ctx, trf_world world, trf_listen_function *add,
                              const char *name, trf_event_handler *handler, void *user)
{
    trf_world_data *data = trf_world_require(ctx, world);
    return data ? trf_listen(ctx, &data->emitter, world.id, add, name, handler, user)
                : TRF_ERROR_INVALID_HANDLE;
}

trf_result trf_world_on(trf_context *ctx, trf_world world, const char *name,
                        trf_event_handler *handler, void *user)
{
    return add_handler(ctx, world, trf_emitter_on, name, handler, user);
}

trf_result trf_world_once(trf_context *ctx, trf_world world, const char *name,
                          trf_event_handler *handler, void *user)
{
    return add_handler(ctx, world, trf_emitter_once, name, handler, user);
}

void trf_world_off(trf_context *ctx, trf_world world, const char *name, trf_event_handler *handler,
                   void *user)
{
    const trf_world_data *data = trf_world_find(ctx, world);
    if (data) {
        trf_emitter_off(data->emitter, name, handler, user);
    }
}
