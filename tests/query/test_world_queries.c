/* A world's queries, against testing every triangle that its nodes draw. */
#include "support/blocks.h"
#include "support/terrain.h"

#include <trefoil/query.h>

#include <stdlib.h>

#define BODIES    11
#define TRIANGLES 40
#define ROUNDING  2e-4F

typedef struct yard {
    trf_context *ctx;
    rng random;
    trf_world world;
    drawn_triangles all;
} yard;

static trf_vec3 point_within(rng *random, float reach)
{
    trf_vec3 point;
    point.x = rng_between(random, -reach, reach);
    point.y = rng_between(random, -reach, reach);
    point.z = rng_between(random, -reach, reach);
    return point;
}

static trf_quat any_rotation(rng *random)
{
    trf_vec3 axis = point_within(random, 1);
    return trf_quat_from_axis_angle(axis, rng_between(random, 0, 6));
}

static void scatter(yard *self, trf_node node)
{
    assert_ok(trf_node_set_position(self->ctx, node, point_within(&self->random, 4)));
    assert_ok(trf_node_set_rotation(self->ctx, node, any_rotation(&self->random)));
}

static trf_node add_heap(yard *self, trf_node parent)
{
    trf_triangle triangles[TRIANGLES];
    for (int i = 0; i < TRIANGLES; i++) {
        trf_vec3 a = point_within(&self->random, 2);
        trf_vec3 b = trf_vec3_add(a, point_within(&self->random, 1));
        triangles[i] = (trf_triangle){a, b, trf_vec3_add(a, point_within(&self->random, 1))};
    }
    trf_node heap = add_triangles(self->ctx, parent, triangles, TRIANGLES);
    scatter(self, heap);
    return heap;
}

/* A level, of whose parts most become bodies that are then moved, scaled or destroyed. */
static yard make_yard(trf_context *ctx, uint64_t seed)
{
    yard self = {.ctx = ctx, .random = {seed}};
    trf_node root, heaps[BODIES];
    assert_ok(trf_node_create(ctx, TRF_NO_NODE, &root));
    for (int i = 0; i < BODIES; i++) {
        heaps[i] = add_heap(&self, root);
    }
    assert_ok(trf_world_create(ctx, root, &self.world));
    for (int i = 2; i < BODIES; i++) {
        trf_body body;
        assert_ok(trf_world_add_body(ctx, self.world, heaps[i], NULL, &body));
        scatter(&self, heaps[i]);
    }
    trf_node_destroy(ctx, heaps[3]);
    assert_ok(trf_node_set_scale(ctx, heaps[5], trf_vec3_make(-1, 2, 0.5F)));
    assert_ok(trf_world_update(ctx, self.world));
    self.all = list_triangles(ctx, root);
    return self;
}

static trf_capsule any_capsule(rng *random)
{
    trf_vec3 start = point_within(random, 6);
    trf_vec3 end = trf_vec3_add(start, point_within(random, 1));
    return (trf_capsule){start, end, rng_between(random, 0.05F, 0.8F)};
}

static trf_triangle triangle_of(const yard *self, trf_world_hit hit)
{
    uint32_t i = 0;
    while (i + 1 < self->all.count && (self->all.items[i].mesh.id != hit.mesh.id ||
                                       self->all.items[i].index != hit.triangle)) {
        i++;
    }
    return self->all.items[i].corners;
}

static void check_place(const yard *self, trf_world_hit hit)
{
    trf_triangle corners = triangle_of(self, hit);
    trf_vec3 nearest = trf_triangle_closest_point(corners, hit.point);
    assert_near(trf_vec3_distance(nearest, hit.point), 0, ROUNDING);
    assert_near(trf_vec3_dot(trf_triangle_normal(corners), hit.face_normal), 1, 1e-3);
}

static void rays_find_the_nearest_triangle(void **state)
{
    yard self = make_yard(context_of(state), 1);
    int hits = 0;
    for (int i = 0; i < 500; i++) {
        trf_ray ray = {.origin = point_within(&self.random, 5)};
        ray.direction = point_within(&self.random, 2);
        float nearest = 4, t;
        for (uint32_t j = 0; j < self.all.count; j++) {
            bool met = trf_ray_intersect_triangle(ray, self.all.items[j].corners, false, &t);
            nearest = met ? trf_min(nearest, t) : nearest;
        }
        trf_world_hit hit;
        bool found = trf_world_cast_ray(self.ctx, self.world, ray, 4, NULL, &hit);
        assert_int_equal(found, nearest < 4);
        assert_near(hit.t, nearest, 1e-3);
        if (found) {
            check_place(&self, hit);
            assert_true(trf_vec3_dot(hit.normal, ray.direction) < 0);
            hits++;
        }
    }
    assert_in_range(hits, 50, 450);
    free(self.all.items);
}

static void sweeps_stop_at_the_first_touch(void **state)
{
    yard self = make_yard(context_of(state), 2);
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        trf_capsule capsule = any_capsule(&self.random);
        trf_vec3 motion = point_within(&self.random, 3);
        if (gap_to_triangles(self.all, capsule) < ROUNDING) {
            continue;
        }
        trf_world_hit hit;
        bool found = trf_world_sweep_capsule(self.ctx, self.world, capsule, motion, NULL, &hit);
        float gap = 0;
        for (int part = 1; part <= 16; part++) {
            trf_vec3 moved = trf_vec3_scale(motion, hit.t * (float)part / 16);
            gap = gap_to_triangles(self.all, trf_capsule_translate(capsule, moved));
            assert_true(gap > -ROUNDING);
        }
        if (found) {
            assert_near(gap, 0, ROUNDING);
            check_place(&self, hit);
            hits++;
        }
    }
    assert_in_range(hits, 30, 200);
    free(self.all.items);
}

static uint32_t count_within(drawn_triangles all, trf_capsule capsule, float margin)
{
    uint32_t count = 0;
    capsule.radius += margin;
    for (uint32_t i = 0; i < all.count; i++) {
        count += trf_capsule_intersects_triangle(capsule, all.items[i].corners);
    }
    return count;
}

static void overlaps_list_the_deepest_first(void **state)
{
    yard self = make_yard(context_of(state), 3);
    int crowded = 0;
    for (int i = 0; i < 500; i++) {
        trf_capsule capsule = any_capsule(&self.random);
        trf_world_hit all[64], few[2];
        uint32_t count = trf_world_overlap_capsule(self.ctx, self.world, capsule, NULL, 64, all);
        assert_in_range(count, count_within(self.all, capsule, -ROUNDING),
                        count_within(self.all, capsule, ROUNDING));
        assert_int_equal(trf_world_overlap_capsule(self.ctx, self.world, capsule, NULL, 2, few),
                         count);
        for (uint32_t j = 0; j < count; j++) {
            assert_true(j >= 2 ||
                        (few[j].mesh.id == all[j].mesh.id && few[j].triangle == all[j].triangle));
            assert_true(j == 0 || all[j].depth <= all[j - 1].depth);
            trf_capsule freed =
                trf_capsule_translate(capsule, trf_vec3_scale(all[j].normal, all[j].depth));
            float distance = trf_segment_distance_to_triangle(
                (trf_segment){freed.start, freed.end}, triangle_of(&self, all[j]), NULL, NULL);
            assert_near(distance, capsule.radius, ROUNDING);
        }
        crowded += count > 2;
    }
    assert_true(crowded > 30);
    free(self.all.items);
}

static uint32_t count_in_box(drawn_triangles all, trf_box3 box, trf_quat rotation)
{
    uint32_t count = 0;
    trf_vec3 center = trf_box3_center(box);
    for (uint32_t i = 0; i < all.count; i++) {
        trf_vec3 at[3] = {all.items[i].corners.a, all.items[i].corners.b, all.items[i].corners.c};
        for (int j = 0; j < 3; j++) {
            at[j] = trf_quat_rotate(trf_quat_conjugate(rotation), trf_vec3_sub(at[j], center));
            at[j] = trf_vec3_add(at[j], center);
        }
        count += trf_box3_intersects_triangle(box, (trf_triangle){at[0], at[1], at[2]});
    }
    return count;
}

static void boxes_and_points_agree_too(void **state)
{
    yard self = make_yard(context_of(state), 4);
    uint32_t total = 0;
    for (int i = 0; i < 200; i++) {
        trf_vec3 point = point_within(&self.random, 6);
        trf_quat rotation = any_rotation(&self.random);
        trf_box3 box = trf_box3_from_center_size(point, trf_vec3_make(0.5F, 1, 3));
        uint32_t count = trf_world_overlap_box(self.ctx, self.world, box, rotation, NULL, 0, NULL);
        assert_in_range(count, count_in_box(self.all, trf_box3_inflate(box, -ROUNDING), rotation),
                        count_in_box(self.all, trf_box3_inflate(box, ROUNDING), rotation));
        total += count;

        float distance = gap_to_triangles(self.all, (trf_capsule){point, point, 0});
        trf_world_hit hit;
        assert_true(trf_world_closest_point(self.ctx, self.world, point, INFINITY, NULL, &hit));
        assert_near(-hit.depth, distance, ROUNDING);
        check_place(&self, hit);
        assert_false(
            trf_world_closest_point(self.ctx, self.world, point, 0.9F * distance, NULL, NULL));
    }
    assert_true(total > 100);
    free(self.all.items);
}

/* A tree that splits at the middle of its bounds can lose what lies on that plane. */
static void a_wall_in_the_middle_of_the_level_is_found(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root;
    trf_world world;
    assert_ok(trf_node_create(ctx, TRF_NO_NODE, &root));
    add_sheet(ctx, root, (trf_vec3){-10.1F, 0, -10.1F}, (trf_vec3){0, 0, 20.4F},
              (trf_vec3){20.4F, 0, 0}, 1);
    add_sheet(ctx, root, (trf_vec3){0.1F, 0, -10}, (trf_vec3){0, 10, 0}, (trf_vec3){0, 0, 20}, 10);
    assert_ok(trf_world_create(ctx, root, &world));
    drawn_triangles all = list_triangles(ctx, root);
    rng random = {5};
    uint32_t total = 0;
    for (int i = 0; i < 10000; i++) {
        trf_vec3 at = trf_vec3_mul(point_within(&random, 1), trf_vec3_make(0.6F, 5, 10));
        trf_capsule capsule = {{at.x, at.y + 5, at.z}, {at.x, at.y + 6, at.z}, 0.35F};
        uint32_t count = trf_world_overlap_capsule(ctx, world, capsule, NULL, 0, NULL);
        assert_int_equal(count, count_within(all, capsule, 0));
        total += count;
    }
    assert_true(total > 10000);
    free(all.items);
}

static void one_push_frees_a_capsule_from_a_corner(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root;
    trf_world world;
    assert_ok(trf_node_create(ctx, TRF_NO_NODE, &root));
    add_sheet(ctx, root, (trf_vec3){-5, 0, -5}, (trf_vec3){0, 0, 10}, (trf_vec3){10, 0, 0}, 40);
    add_sheet(ctx, root, (trf_vec3){1, 0, -5}, (trf_vec3){0, 0, 10}, (trf_vec3){0, 4, 0}, 7);
    add_sheet(ctx, root, (trf_vec3){-5, 0, 2}, (trf_vec3){10, 0, 0}, (trf_vec3){0, 4, 0}, 1);
    assert_ok(trf_world_create(ctx, root, &world));
    trf_capsule capsule = {{0.7F, 0.4F, 1.55F}, {0.7F, 1.4F, 1.55F}, 0.5F};
    trf_world_hit hit;
    assert_true(trf_world_push_capsule(ctx, world, capsule, NULL, &hit));
    assert_xyz_near(trf_vec3_scale(hit.normal, hit.depth), -0.2, 0.1, -0.05, 1e-5);
    capsule = trf_capsule_translate(capsule, trf_vec3_make(-0.21F, 0.11F, -0.06F));
    assert_false(trf_world_push_capsule(ctx, world, capsule, NULL, &hit));
    assert_near(hit.depth, 0, 0);
}

static void bad_shapes_and_dead_worlds_find_nothing(void **state)
{
    trf_context *ctx = context_of(state);
    trf_world world;
    trf_node block = add_block(ctx, TRF_NO_NODE, (trf_vec3){-1, -1, -1}, (trf_vec3){1, 1, 1});
    assert_ok(trf_world_create(ctx, block, &world));
    const trf_vec3 above = {0, 2, 0}, down = {0, -3, 0}, lost = {NAN, 0, 0};
    const trf_world_filter unset = {0};
    trf_world_hit hit;
    assert_true(trf_world_sweep_sphere(ctx, world, (trf_sphere){above, 0.25F}, down, NULL, &hit));
    assert_near(hit.t, 0.25, 1e-6);
    assert_int_equal(trf_world_overlap_sphere(ctx, world, (trf_sphere){above, 1.1F}, NULL, 0, NULL),
                     2);
    assert_false(trf_world_sweep_sphere(ctx, world, (trf_sphere){above, -1}, down, NULL, NULL));
    assert_false(trf_world_sweep_sphere(ctx, world, (trf_sphere){above, 1}, lost, NULL, NULL));
    assert_false(trf_world_overlap_sphere(ctx, world, (trf_sphere){lost, 5}, NULL, 1, &hit));
    assert_false(trf_world_cast_ray(ctx, world, (trf_ray){lost, down}, 9, NULL, NULL));
    assert_false(trf_world_cast_ray(ctx, world, (trf_ray){above, down}, NAN, NULL, NULL));
    assert_false(trf_world_cast_ray(ctx, world, (trf_ray){above, down}, 9, &unset, NULL));
    assert_false(trf_world_closest_point(ctx, world, lost, INFINITY, NULL, NULL));
    trf_world_destroy(ctx, world);
    assert_false(trf_world_cast_ray(ctx, world, (trf_ray){above, down}, 9, NULL, &hit));
    assert_near(hit.t, 9, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(rays_find_the_nearest_triangle),
        fixture_test(sweeps_stop_at_the_first_touch),
        fixture_test(overlaps_list_the_deepest_first),
        fixture_test(boxes_and_points_agree_too),
        fixture_test(a_wall_in_the_middle_of_the_level_is_found),
        fixture_test(one_push_frees_a_capsule_from_a_corner),
        fixture_test(bad_shapes_and_dead_worlds_find_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
