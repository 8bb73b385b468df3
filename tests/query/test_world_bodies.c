/* Bodies, layers and triggers. */
#include "support/blocks.h"
#include "support/terrain.h"

#include <trefoil/query.h>

#include <stdio.h>
#include <string.h>

static const trf_vec3 low = {-1, -1, -1}, high = {1, 1, 1};

static trf_world_hit look_down(trf_context *ctx, trf_world world, float x,
                               const trf_world_filter *filter)
{
    trf_world_hit hit;
    trf_world_cast_ray(ctx, world, (trf_ray){{x, 10, 0.1F}, {0, -1, 0}}, 100, filter, &hit);
    return hit;
}

static void a_level_is_a_copy_of_what_was_drawn(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root;
    trf_world world;
    assert_ok(trf_node_create(ctx, TRF_NO_NODE, &root));
    trf_node row = add_block(ctx, root, low, high);
    const trf_mat4 places[] = {trf_mat4_identity(), trf_mat4_from_translation((trf_vec3){5, 2, 0})};
    assert_ok(trf_mesh_set_instance_count(ctx, row, 2));
    assert_ok(trf_mesh_set_instance_matrices(ctx, row, 0, 2, places));
    trf_node hidden = add_block(ctx, root, (trf_vec3){-9, 5, -9}, (trf_vec3){9, 6, 9});
    assert_ok(trf_node_set_visible(ctx, hidden, false));
    assert_ok(trf_world_create(ctx, root, &world));
    trf_node_destroy(ctx, root);
    assert_ok(trf_world_update(ctx, world));

    trf_world_hit hit = look_down(ctx, world, 5, NULL);
    assert_xyz_near(hit.point, 5, 3, 0.1, 1e-6);
    assert_int_equal(hit.body.id, trf_world_get_level(ctx, world).id);
    assert_int_equal(hit.mesh.id, row.id);
    assert_int_equal(hit.instance, 1);
    assert_xyz_near(trf_world_get_bounds(ctx, world).max, 6, 3, 1, 0);
}

static void unsound_triangles_are_skipped_with_one_warning(void **state)
{
    fixture *fix = *state;
    const trf_triangle triangles[] = {{{0, 0, 0}, {1, 1, 1}, {2, 2, 2}},
                                      {{-1, 2, -1}, {0, 2, 1}, {1, 2, -1}},
                                      {{-1, 3, -1}, {0, 3, 1}, {3e38F, 3, -1}}};
    trf_node mesh = add_triangles(fix->ctx, TRF_NO_NODE, triangles, 3);
    assert_ok(trf_node_set_scale(fix->ctx, mesh, (trf_vec3){2, 1, 1})); // which overflows
    trf_world world;
    assert_ok(trf_world_create(fix->ctx, mesh, &world));
    assert_ok(trf_body_refresh(fix->ctx, trf_world_get_level(fix->ctx, world)));
    assert_int_equal(fix->warning_count, 1);
    assert_contains(fix->warnings, "2 of 3 triangles");
    assert_int_equal(look_down(fix->ctx, world, 0, NULL).triangle, 1);
}

static void bodies_move_and_go_without_allocating(void **state)
{
    fixture *fix = *state;
    trf_context *ctx = fix->ctx;
    trf_node level = add_block(ctx, TRF_NO_NODE, (trf_vec3){-20, -9, -1}, (trf_vec3){20, -5, 1});
    trf_node lift = add_block(ctx, level, (trf_vec3){-1, 6, -1}, (trf_vec3){1, 8, 1});
    trf_world world;
    trf_body body;
    assert_ok(trf_world_create(ctx, level, &world));
    assert_ok(trf_world_add_body(ctx, world, lift, NULL, &body));
    assert_int_equal(trf_body_get_node(ctx, body).id, lift.id);
    size_t allocations = fix->allocations;

    assert_ok(trf_node_set_world_position(ctx, lift, (trf_vec3){10, 2, 0}));
    assert_ok(trf_world_update(ctx, world));
    assert_near(look_down(ctx, world, 0, NULL).point.y, -5, 0); // the level has let go of it
    assert_near(look_down(ctx, world, 10, NULL).point.y, 3, 1e-6);

    trf_quat tilt = trf_quat_from_axis_angle((trf_vec3){0, 0, 1}, TRF_PI / 4);
    assert_ok(trf_body_set_pose(ctx, body, (trf_vec3){-10, 0, 0}, tilt));
    trf_world_hit hit = look_down(ctx, world, -9.5F, NULL);
    assert_near(hit.point.y, sqrt(2) - 0.5, 1e-5);
    assert_xyz_near(hit.normal, sqrt(0.5), sqrt(0.5), 0, 1e-6);
    assert_near(trf_quat_angle(trf_body_get_rotation(ctx, body), tilt), 0, 1e-6);

    assert_near(trf_world_get_bounds(ctx, world).max.y, sqrt(2), 1e-5);

    trf_body_destroy(ctx, body);
    assert_near(trf_world_get_bounds(ctx, world).max.y, 1, 0); // where the lift began
    assert_false(trf_body_is_valid(ctx, body));
    assert_near(look_down(ctx, world, -9.5F, NULL).point.y, -5, 0);
    assert_int_equal(fix->allocations, allocations);
}

static void layers_filters_and_order_choose_the_body(void **state)
{
    trf_context *ctx = context_of(state);
    trf_world world;
    trf_body bodies[6];
    assert_ok(trf_world_create(ctx, TRF_NO_NODE, &world));
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        trf_node block = add_block(ctx, TRF_NO_NODE, low, high);
        assert_ok(trf_world_add_body(ctx, world, block, NULL, &bodies[i]));
    }
    trf_body_destroy(ctx, bodies[0]);
    assert_int_equal(look_down(ctx, world, 0, NULL).body.id, bodies[1].id);
    trf_world_filter filter = trf_world_filter_default();
    filter.ignore = bodies[1];
    assert_int_equal(look_down(ctx, world, 0, &filter).body.id, bodies[2].id);
    filter.layers = 4;
    assert_int_equal(look_down(ctx, world, 0, &filter).body.id, 0);
    assert_ok(trf_body_set_layers(ctx, bodies[5], 6));
    assert_int_equal(look_down(ctx, world, 0, &filter).body.id, bodies[5].id);
    trf_world_destroy(ctx, world);
    assert_false(trf_body_is_valid(ctx, bodies[5]));
}

typedef struct doorway {
    trf_context *ctx;
    trf_world world;
    trf_node node;
    trf_body box, ball, visitor;
    char log[256];
} doorway;

static void write_down(const trf_event *event, void *user)
{
    doorway *self = user;
    const trf_trigger_event *who = event->payload;
    assert_int_equal(event->source, self->world.id);
    assert_int_equal(who->visitor.id, self->visitor.id);
    assert_int_equal(trf_world_update(self->ctx, self->world), TRF_ERROR_BUSY);
    size_t used = strlen(self->log);
    snprintf(self->log + used, sizeof self->log - used, "%s %s;", event->name,
             who->trigger.id == self->box.id ? "box" : "ball");
}

/* The box of a mesh about the origin, and a ball at x = 3. */
static void open_doorway(doorway *self, trf_context *ctx)
{
    *self = (doorway){.ctx = ctx, .node = add_block(ctx, TRF_NO_NODE, low, high)};
    assert_ok(trf_world_create(ctx, TRF_NO_NODE, &self->world));
    trf_body_desc desc = trf_body_desc_default();
    desc.role = TRF_BODY_TRIGGER;
    assert_ok(trf_world_add_body(ctx, self->world, self->node, &desc, &self->box));
    desc.capsule = (trf_capsule){{3, 0, 0}, {3, 0, 0}, 1};
    assert_ok(trf_world_add_body(ctx, self->world, TRF_NO_NODE, &desc, &self->ball));
    desc.role = TRF_BODY_VISITOR;
    desc.capsule = (trf_capsule){{0, 0, 0}, {0, 1, 0}, 0.25F};
    assert_ok(trf_world_add_body(ctx, self->world, TRF_NO_NODE, &desc, &self->visitor));
    assert_ok(trf_world_on(ctx, self->world, "enter", write_down, self));
    assert_ok(trf_world_on(ctx, self->world, "leave", write_down, self));
}

static const char *update(doorway *self)
{
    self->log[0] = 0;
    assert_ok(trf_world_update(self->ctx, self->world));
    return self->log;
}

static const char *go_to(doorway *self, float x)
{
    assert_ok(
        trf_body_set_pose(self->ctx, self->visitor, (trf_vec3){x, 0, 0}, trf_quat_identity()));
    return update(self);
}

static void triggers_raise_enter_and_leave_once(void **state)
{
    doorway self;
    open_doorway(&self, context_of(state));
    assert_string_equal(go_to(&self, -1.3F), "");
    assert_string_equal(go_to(&self, -1.2F), "enter box;");
    assert_string_equal(go_to(&self, 0), "");
    assert_string_equal(go_to(&self, 1.8F), "leave box;enter ball;");
    assert_string_equal(go_to(&self, 1.6F), "leave ball;");
    assert_ok(trf_node_rotate(self.ctx, self.node, (trf_vec3){0, 1, 0}, TRF_PI / 4));
    assert_string_equal(update(&self), "enter box;");
    assert_ok(trf_body_set_layers(self.ctx, self.visitor, 2));
    assert_string_equal(update(&self), "leave box;");
    assert_ok(trf_body_set_layers(self.ctx, self.visitor, 3));
    assert_string_equal(update(&self), "enter box;");
    trf_node_destroy(self.ctx, self.node);
    assert_string_equal(update(&self), "leave box;");
    assert_int_equal(look_down(self.ctx, self.world, 3, NULL).body.id, 0);
}

static void end_the_world(const trf_event *event, void *ctx)
{
    trf_world_destroy(ctx, (trf_world){event->source});
}

static void a_handler_may_destroy_the_world(void **state)
{
    doorway self;
    open_doorway(&self, context_of(state));
    assert_string_equal(update(&self), "enter box;");
    assert_ok(trf_world_once(self.ctx, self.world, "leave", end_the_world, self.ctx));
    assert_string_equal(go_to(&self, 3), "leave box;");
    assert_false(trf_world_is_valid(self.ctx, self.world));
}

static void bad_bodies_are_refused(void **state)
{
    trf_context *ctx = context_of(state);
    trf_world world;
    trf_body body;
    assert_ok(trf_world_create(ctx, TRF_NO_NODE, &world));
    assert_int_equal(trf_world_add_body(ctx, world, TRF_NO_NODE, NULL, &body),
                     TRF_ERROR_INVALID_HANDLE);
    trf_body_desc desc = trf_body_desc_default();
    for (int role = TRF_BODY_TRIGGER; role <= TRF_BODY_VISITOR + 1; role++) {
        desc.role = (trf_body_role)role;
        assert_int_equal(trf_world_add_body(ctx, world, TRF_NO_NODE, &desc, &body),
                         TRF_ERROR_INVALID_ARGUMENT);
    }
    assert_ok(trf_world_add_body(ctx, world, add_block(ctx, TRF_NO_NODE, low, high), NULL, &body));
    assert_int_equal(trf_body_set_pose(ctx, body, (trf_vec3){NAN, 0, 0}, trf_quat_identity()),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_xyz_near(trf_body_get_position(ctx, body), 0, 0, 0, 0);
}

static void make_nodes(fixture *fix, void *user)
{
    trf_node *nodes = user;
    nodes[0] = add_block(fix->ctx, TRF_NO_NODE, low, high);
    nodes[1] = add_block(fix->ctx, nodes[0], low, high);
}

static trf_result use_a_world(fixture *fix, void *user)
{
    const trf_node *nodes = user;
    trf_world world;
    trf_body body;
    trf_body_desc desc = trf_body_desc_default();
    desc.capsule.radius = 1;
    trf_result result = trf_world_create(fix->ctx, nodes[0], &world);
    for (int role = 0; !result && role <= TRF_BODY_VISITOR; role++) {
        desc.role = (trf_body_role)role;
        result = trf_world_add_body(fix->ctx, world, nodes[1], &desc, &body);
    }
    result = result ? result : trf_body_refresh(fix->ctx, trf_world_get_level(fix->ctx, world));
    result = result ? result : trf_world_on(fix->ctx, world, "leave", end_the_world, fix->ctx);
    result = result ? result : trf_world_update(fix->ctx, world);
    assert_true(!world.id || look_down(fix->ctx, world, 0, NULL).point.y == 1);
    return result;
}

static void running_out_of_memory_loses_nothing(void **state)
{
    (void)state;
    trf_node nodes[2];
    fail_each_allocation(make_nodes, use_a_world, nodes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_level_is_a_copy_of_what_was_drawn),
        fixture_test(unsound_triangles_are_skipped_with_one_warning),
        fixture_test(bodies_move_and_go_without_allocating),
        fixture_test(layers_filters_and_order_choose_the_body),
        fixture_test(triggers_raise_enter_and_leave_once),
        fixture_test(a_handler_may_destroy_the_world),
        fixture_test(bad_bodies_are_refused),
        cmocka_unit_test(running_out_of_memory_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
