/* Seeded scenes, against a test of every triangle, segment and point as it is drawn. */
#include "query/pickable.h"

#define MESHES    24
#define INSTANCES 5
#define THRESHOLD 0.15F

static trf_vec3 any_point(rng *random, float reach)
{
    float x = rng_between(random, -reach, reach), y = rng_between(random, -reach, reach);
    return (trf_vec3){x, y, rng_between(random, -reach, reach)};
}

/* Stretched, and as often as not mirrored. Nesting these adds shear. */
static trf_transform any_transform(rng *random)
{
    trf_vec3 position = any_point(random, 4), axis = trf_vec3_normalize(any_point(random, 1));
    trf_vec3 scale = trf_vec3_add(any_point(random, 0.5F), (trf_vec3){1, 1, 1});
    scale.y *= rng_below(random, 2) ? 1 : -1;
    return (trf_transform){position, trf_quat_from_axis_angle(axis, rng_between(random, 0, 6)),
                           scale};
}

static void scatter_instances(trf_context *ctx, trf_node mesh, rng *random)
{
    assert_ok(trf_mesh_set_instance_count(ctx, mesh, INSTANCES));
    for (uint32_t i = 0; i < INSTANCES; i++) {
        trf_mat4 matrix = trf_mat4_compose(any_transform(random));
        assert_ok(trf_mesh_set_instance_matrices(ctx, mesh, i, 1, &matrix));
    }
}

static void fill_scene(const pickable *scene, rng *random, trf_node meshes[MESHES])
{
    trf_context *ctx = scene->ctx;
    trf_sphere_desc coarse = trf_sphere_desc_default();
    coarse.width_segments = coarse.height_segments = 7;
    trf_geometry shapes[2];
    assert_ok(trf_geometry_create_box(ctx, NULL, &shapes[0]));
    assert_ok(trf_geometry_create_sphere(ctx, &coarse, &shapes[1]));
    for (uint32_t i = 0; i < MESHES; i++) {
        meshes[i] = pickable_add(scene, shapes[rng_below(random, 2)], (trf_vec3){0});
        if (i % 3 == 2) {
            assert_ok(trf_node_set_parent(ctx, meshes[i], meshes[i - 1]));
        }
        if (i % 4 == 0) {
            scatter_instances(ctx, meshes[i], random);
        }
        if (i % 5 == 0) {
            assert_ok(trf_mesh_set_topology(ctx, meshes[i], (trf_topology)(1 + i / 5 % 4)));
        }
        assert_ok(trf_node_set_transform(ctx, meshes[i], any_transform(random)));
    }
}

typedef struct plain_search {
    trf_ray ray; /* of unit length */
    trf_pick_hit best;
} plain_search;

/* The distance and the point at which the ray passes a segment, by narrowing down. */
static bool pass_by(trf_ray ray, trf_vec3 start, trf_vec3 end, trf_pick_hit *hit)
{
    double from[3] = {start.x - ray.origin.x, start.y - ray.origin.y, start.z - ray.origin.z};
    double along[3] = {end.x - start.x, end.y - start.y, end.z - start.z};
    double way[3] = {ray.direction.x, ray.direction.y, ray.direction.z};
    double low = 0, high = 1, t = 0, square = 0;
    for (int round = 0; round < 24; round++) {
        double share = (low + high) / 2, slope = 0;
        t = square = 0;
        for (int i = 0; i < 3; i++) {
            t += (from[i] + share * along[i]) * way[i];
        }
        t = fmax(t, 0);
        for (int i = 0; i < 3; i++) {
            double gap = from[i] + share * along[i] - t * way[i];
            square += gap * gap;
            slope += gap * along[i];
        }
        *(slope > 0 ? &high : &low) = share;
    }
    hit->distance = (float)t;
    return sqrt(square) <= THRESHOLD;
}

static bool meet(const trf_surface *surface, const uint32_t *corners, trf_ray ray,
                 trf_pick_hit *hit)
{
    const trf_vec3 *at = surface->positions;
    if (surface->corners < 3) {
        return pass_by(ray, at[corners[0]], at[corners[surface->corners - 1]], hit);
    }
    trf_triangle triangle = {at[corners[0]], at[corners[1]], at[corners[2]]};
    hit->normal = trf_triangle_normal(triangle);
    return trf_ray_intersect_triangle(ray, triangle, true, &hit->distance);
}

static trf_result try_surface(const trf_surface *surface, void *user)
{
    plain_search *self = user;
    for (uint64_t i = 0; i < surface->index_count; i += surface->corners) {
        trf_pick_hit hit = {.node = surface->mesh,
                            .instance = surface->instance,
                            .face = (uint32_t)(i / surface->corners)};
        if (meet(surface, surface->indices + i, self->ray, &hit) &&
            hit.distance < self->best.distance) {
            self->best = hit;
        }
    }
    return TRF_OK;
}

/* Counts a miss, a line or a point, or a face. */
static void check_ray(const pickable *scene, trf_ray ray, uint32_t counts[3])
{
    plain_search plain = {ray, {.distance = INFINITY}};
    assert_ok(trf_node_visit_surfaces(scene->ctx, scene->root, try_surface, &plain));
    trf_pick_filter filter = trf_pick_filter_default();
    filter.threshold = THRESHOLD;
    trf_pick_hit hit = pickable_pick(scene, ray, &filter), expected = plain.best;
    assert_int_equal(hit.node.id, expected.node.id);
    assert_int_equal(hit.instance, expected.instance);
    bool on_face = trf_vec3_length(expected.normal) > 0;
    if (hit.node.id) {
        assert_near(hit.distance, expected.distance, 1e-3);
        assert_xyz_near(hit.normal, expected.normal.x, expected.normal.y, expected.normal.z, 1e-4);
        assert_true(!on_face || hit.face == expected.face);
    }
    counts[(hit.node.id != 0) + on_face]++;
}

static trf_ray any_ray(rng *random)
{
    trf_vec3 origin = any_point(random, 8);
    return (trf_ray){origin, trf_vec3_normalize(trf_vec3_sub(any_point(random, 4), origin))};
}

static void picks_are_those_of_testing_everything_while_the_scene_moves(void **state)
{
    uint32_t counts[3] = {0};
    for (uint64_t seed = 0; seed < 4; seed++) {
        rng random = {seed};
        pickable scene = pickable_create(context_of(state));
        trf_node meshes[MESHES];
        fill_scene(&scene, &random, meshes);
        for (int i = 0; i < 150; i++) {
            check_ray(&scene, any_ray(&random), counts);
            trf_node mesh = meshes[rng_below(&random, MESHES)];
            assert_ok(trf_node_set_transform(scene.ctx, mesh, any_transform(&random)));
            assert_ok(trf_node_set_visible(scene.ctx, mesh, rng_below(&random, 8) != 0));
        }
    }
    assert_true(counts[0] > 50 && counts[1] > 50 && counts[2] > 50);
}

static void bulk_casts_equal_single_ones_among_large_meshes_and_on_threads(void **state)
{
    (void)state;
    static trf_ray rays[1000];
    static trf_pick_hit hits[COUNT_OF(rays)];
    trf_thread_pool *pool;
    assert_ok(trf_thread_pool_create(NULL, 3, &pool));
    trf_context_desc desc = trf_context_desc_default();
    desc.scheduler = trf_thread_pool_get_scheduler(pool);
    trf_context *ctx;
    assert_ok(trf_context_create(&desc, &ctx));

    rng random = {9};
    pickable scene = pickable_create(ctx);
    trf_node meshes[MESHES];
    fill_scene(&scene, &random, meshes);
    trf_sphere_desc fine = trf_sphere_desc_default();
    fine.radius = 2;
    fine.width_segments = fine.height_segments = 100;
    trf_geometry globe;
    assert_ok(trf_geometry_create_sphere(ctx, &fine, &globe));
    for (int i = 1; i < 4; i++) {
        assert_ok(trf_mesh_set_geometry(ctx, meshes[i], globe));
    }
    for (size_t i = 0; i < COUNT_OF(rays); i++) {
        rays[i] = i % 50 ? any_ray(&random) : (trf_ray){0};
    }
    trf_pick_filter filter = trf_pick_filter_default();
    filter.threshold = THRESHOLD;
    assert_ok(trf_picker_prepare(ctx, scene.picker));
    assert_ok(trf_picker_cast_rays(ctx, scene.picker, COUNT_OF(rays), rays, &filter, hits));
    uint32_t on_globes = 0;
    for (size_t i = 0; i < COUNT_OF(rays); i++) {
        trf_pick_hit one;
        trf_picker_cast_ray(ctx, scene.picker, rays[i], &filter, &one);
        assert_same_pick(&one, &hits[i]);
        on_globes += trf_mesh_get_geometry(ctx, one.node).id == globe.id;
    }
    assert_in_range(on_globes, 100, 900);
    trf_context_destroy(ctx);
    trf_thread_pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(picks_are_those_of_testing_everything_while_the_scene_moves),
        fixture_test(bulk_casts_equal_single_ones_among_large_meshes_and_on_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
