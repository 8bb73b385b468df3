/* Adding, moving and removing bodies. */
#include "query/world.h"

#include "scene/surface.h"

static const trf_body_desc default_desc = {
    .struct_size = sizeof default_desc,
    .role = TRF_BODY_SOLID,
    .layers = 1,
    .follow = true,
    .box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}},
    .capsule = {.radius = -1},
};

void trf_body_desc_init(trf_body_desc *desc, uint32_t struct_size)
{
    trf_desc_init(desc, struct_size, &default_desc, sizeof default_desc);
}

static void destroy_body(trf_context *ctx, void *resource)
{
    trf_solid_free(&ctx->allocator, &((trf_body_data *)resource)->solid);
}

const trf_resource_type trf_body_type = {
    .noun = "body", .size = sizeof(trf_body_data), .destroy = destroy_body};

static trf_body_data *require_body(trf_context *ctx, trf_body body)
{
    return trf_resource_require(ctx, &trf_body_type, body.id);
}

static trf_box3 solid_bounds(const trf_solid *solid)
{
    trf_box3 home = trf_bvh_get_bounds(solid->bvh), box = trf_box3_empty();
    if (!solid->moved || trf_box3_is_empty(home)) {
        return home;
    }
    for (int i = 0; i < 8; i++) {
        wide3 corner = {(i & 1 ? home.max : home.min).x, (i & 2 ? home.max : home.min).y,
                        (i & 4 ? home.max : home.min).z};
        box = trf_box3_expand(box, narrow(trf_frame_move(&solid->motion, corner)));
    }
    return trf_box_with_margin(box, (trf_vec3){0, 0, 0});
}

static void set_solid_box(trf_world_data *world, uint32_t index, trf_box3 box)
{
    trf_box4_set(&world->solid_boxes.items[index / TRF_BOX_LANES], (int)(index % TRF_BOX_LANES),
                 box);
}

void trf_body_place(trf_body_data *body, trf_pose pose)
{
    body->pose = pose;
    if (body->desc.role == TRF_BODY_SOLID) {
        body->solid.moved = !trf_pose_equals(body->solid.home, pose);
        body->solid.motion = trf_frame_between(body->solid.home, pose);
        set_solid_box(body->world, body->index, solid_bounds(&body->solid));
    }
}

/* Whether a box that changes draws back from a side of the bounds that it reached. */
static bool retreats(trf_box3 bounds, trf_box3 from, trf_box3 to)
{
    const float sides[3][6] = {
        {-bounds.min.x, -bounds.min.y, -bounds.min.z, bounds.max.x, bounds.max.y, bounds.max.z},
        {-from.min.x, -from.min.y, -from.min.z, from.max.x, from.max.y, from.max.z},
        {-to.min.x, -to.min.y, -to.min.z, to.max.x, to.max.y, to.max.z}};
    bool found = false;
    for (int i = 0; i < 6; i++) {
        found |= sides[1][i] == sides[0][i] && sides[2][i] < sides[0][i];
    }
    return found;
}

/* As a rule this takes no longer for there being many solids. */
static void place_and_measure(trf_body_data *body, trf_pose pose)
{
    trf_world_data *world = body->world;
    if (body->desc.role != TRF_BODY_SOLID) {
        trf_body_place(body, pose);
        return;
    }
    trf_box3 from = trf_world_solid_box(world, body->index);
    trf_body_place(body, pose);
    trf_box3 to = trf_world_solid_box(world, body->index);
    if (retreats(world->bounds, from, to)) {
        trf_world_measure(world);
    } else {
        world->bounds = trf_box3_union(world->bounds, to);
        world->resource.version++;
    }
}

static trf_result grow_trigger_box(const trf_surface *surface, void *user)
{
    trf_body_data *body = user;
    trf_frame frame = trf_frame_of(body->pose);
    for (uint64_t i = 0; i < surface->index_count; i++) {
        trf_vec3 point = surface->positions[surface->indices[i]];
        if (trf_is_in_range(point)) {
            point = narrow(trf_frame_move_back(&frame, widen(point)));
            body->desc.box = trf_box3_expand(body->desc.box, point);
        }
    }
    return TRF_OK;
}

static bool has_shape(const trf_body_desc *desc)
{
    if (desc->role == TRF_BODY_TRIGGER && !trf_box3_is_empty(desc->box)) {
        return trf_is_in_range(desc->box.min) && trf_is_in_range(desc->box.max);
    }
    return trf_capsule_is_sound(desc->capsule);
}

static trf_result give_shape(trf_context *ctx, trf_body_data *body)
{
    trf_body_desc *desc = &body->desc;
    if (desc->role == TRF_BODY_SOLID) {
        return trf_solid_copy(ctx, body);
    }
    body->pose = trf_node_split(ctx, body->node, NULL);
    if (desc->role == TRF_BODY_TRIGGER && body->node.id && trf_box3_is_empty(desc->box) &&
        desc->capsule.radius < 0) {
        desc->box = trf_box3_empty();
        TRF_TRY(trf_node_visit_positions(ctx, body->node, grow_trigger_box, body));
    }
    if (!has_shape(desc)) {
        return trf_fail_argument(ctx, desc->role == TRF_BODY_TRIGGER
                                          ? "a trigger needs a finite box or capsule, or a mesh"
                                          : "a visitor needs a finite capsule");
    }
    return TRF_OK;
}

static bool make_room(const trf_allocator *allocator, trf_world_data *world, trf_body_role role)
{
    uint32_t count = world->bodies[role].count;
    if (role == TRF_BODY_SOLID && count == world->solid_boxes.count * TRF_BOX_LANES) {
        if (!TRF_ARRAY_RESIZE(allocator, &world->solid_boxes, world->solid_boxes.count + 1)) {
            return false;
        }
        for (uint32_t lane = 0; lane < TRF_BOX_LANES; lane++) {
            set_solid_box(world, count + lane, trf_box3_empty());
        }
    }
    // NOLINTNEXTLINE(bugprone-sizeof-expression): an array of pointers
    return TRF_ARRAY_RESERVE(allocator, &world->bodies[role], (uint64_t)count + 1);
}

static void join_world(const trf_context *ctx, trf_body_data *body)
{
    if (body->node.id && body->desc.role != TRF_BODY_VISITOR) {
        trf_solids_give_way(ctx, body);
        body->world->resource.version++;
    }
    trf_bodies *list = &body->world->bodies[body->desc.role];
    body->index = list->count++;
    list->items[body->index] = trf_resource_hold(body);
    place_and_measure(body, body->pose);
}

trf_result trf_world_add_body(trf_context *ctx, trf_world world, trf_node node,
                              const trf_body_desc *desc, trf_body *out_body)
{
    TRF_CLEAR_OUTPUT(ctx, out_body);
    trf_body_desc own = default_desc;
    TRF_TRY(trf_read_desc(ctx, desc, sizeof own, &own));
    trf_world_data *data = trf_world_require(ctx, world);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if ((unsigned)own.role >= TRF_BODY_ROLES) {
        return trf_fail_argument(ctx, "a body has an unknown role");
    }
    if ((node.id || own.role == TRF_BODY_SOLID) && !trf_node_is_valid(ctx, node)) {
        return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "the body's node is null or destroyed");
    }
    trf_body_data *body = make_room(&ctx->allocator, data, own.role)
                              ? trf_resource_create(ctx, &trf_body_type)
                              : NULL;
    if (!body) {
        return trf_fail_memory(ctx);
    }
    body->world = data;
    body->desc = own;
    body->desc.follow = own.follow && node.id;
    body->node = node;
    trf_result result = give_shape(ctx, body);
    if (result == TRF_OK) {
        join_world(ctx, body);
        out_body->id = body->resource.id;
    }
    trf_resource_release(ctx, &trf_body_type, body->resource.id); // only the world keeps it
    return result;
}

void trf_body_destroy(trf_context *ctx, trf_body body)
{
    trf_body_data *data = trf_body_find(ctx, body);
    if (!data) {
        return;
    }
    trf_world_data *world = data->world;
    bool solid = data->desc.role == TRF_BODY_SOLID;
    trf_bodies *list = &world->bodies[data->desc.role];
    list->count--;
    for (uint32_t i = data->index; i < list->count; i++) {
        list->items[i] = list->items[i + 1];
        list->items[i]->index = i;
        if (solid) {
            set_solid_box(world, i, trf_world_solid_box(world, i + 1));
        }
    }
    if (solid) {
        set_solid_box(world, list->count, trf_box3_empty());
        trf_world_measure(world);
    }
    trf_resource_drop(ctx, data);
}

bool trf_body_is_valid(const trf_context *ctx, trf_body body)
{
    return trf_body_find(ctx, body) != NULL;
}

trf_node trf_body_get_node(const trf_context *ctx, trf_body body)
{
    const trf_body_data *data = trf_body_find(ctx, body);
    return data ? data->node : (trf_node){0};
}

trf_result trf_body_set_pose(trf_context *ctx, trf_body body, trf_vec3 position, trf_quat rotation)
{
    trf_body_data *data = require_body(ctx, body);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!trf_is_in_range(position) || !trf_quat_is_finite(rotation)) {
        return trf_fail_argument(ctx, "a body's position and rotation must be finite");
    }
    place_and_measure(data, (trf_pose){position, trf_quat_normalize(rotation)});
    return TRF_OK;
}

trf_vec3 trf_body_get_position(const trf_context *ctx, trf_body body)
{
    const trf_body_data *data = trf_body_find(ctx, body);
    return data ? data->pose.position : (trf_vec3){0, 0, 0};
}

trf_quat trf_body_get_rotation(const trf_context *ctx, trf_body body)
{
    const trf_body_data *data = trf_body_find(ctx, body);
    return data ? data->pose.rotation : trf_quat_identity();
}

trf_result trf_body_set_layers(trf_context *ctx, trf_body body, uint32_t layers)
{
    trf_body_data *data = require_body(ctx, body);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    data->desc.layers = layers;
    data->world->resource.version++;
    return TRF_OK;
}

uint32_t trf_body_get_layers(const trf_context *ctx, trf_body body)
{
    const trf_body_data *data = trf_body_find(ctx, body);
    return data ? data->desc.layers : 0;
}

trf_result trf_body_refresh(trf_context *ctx, trf_body body)
{
    trf_body_data *data = require_body(ctx, body);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (data->desc.role != TRF_BODY_SOLID) {
        return trf_fail_argument(ctx, "only a solid body can be refreshed");
    }
    TRF_TRY(trf_solid_copy(ctx, data));
    place_and_measure(data, data->pose);
    return TRF_OK;
}
