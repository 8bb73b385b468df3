#include "query/pick_search.h"

#include "math/closest.h"
#include "query/pick_cone.h"
#include "scene/camera.h"

/* A ray in a target's space is rounded, so a hit can come out a little nearer than its box. */
#define DISTANCE_SLACK (1 + 0x1p-16f)

/* The search as seen from one target. Distances along its ray are still those of the world. */
typedef struct visit {
    trf_pick_search *search;
    const trf_pick_target *target;
    const trf_pick_shape *shape;
    wide3 inverse[3]; /* the rows of that of the target's basis */
    trf_ray ray;
} visit;

#define ORDER_BY(field)                                                                            \
    if (a->field != b->field) {                                                                    \
        return a->field < b->field ? -1 : 1;                                                       \
    }

static int compare_hits(const void *first, const void *second)
{
    const trf_pick_hit *a = first, *b = second;
    ORDER_BY(distance)
    ORDER_BY(gap)
    ORDER_BY(node.id)
    ORDER_BY(instance)
    ORDER_BY(back)
    ORDER_BY(point.x)
    ORDER_BY(point.y)
    ORDER_BY(point.z)
    return 0;
}

static void offer(trf_pick_search *search, const trf_pick_hit *hit)
{
    trf_pick_filter *filter = &search->filter;
    if (filter->accept && !filter->accept(hit, filter->user)) {
        return;
    }
    trf_pick_hit *twin = trf_ranking_add(&search->hits, hit);
    if (twin && (hit->face < twin->face ||
                 (hit->face == twin->face && hit->material_index < twin->material_index))) {
        *twin = *hit;
    }
    const trf_pick_hit *hits = search->hits.items;
    if (search->hits.count == search->hits.capacity) {
        filter->max_distance = search->any_will_do ? -1 : hits[search->hits.count - 1].distance;
    }
}

/* Completes a hit that has its place and its weights. */
static void offer_primitive(const visit *self, uint32_t primitive, trf_pick_hit *hit)
{
    const trf_shape_key *key = &self->shape->key;
    const trf_geometry_data *geometry =
        trf_geometry_find(self->search->ctx, (trf_geometry){key->geometry});
    hit->node = self->target->node;
    hit->instance = self->target->instance;
    hit->material_index = self->target->material_index;
    hit->face = trf_pick_shape_corners(key, geometry, primitive, hit->vertices);
    const trf_vec2 *uvs =
        geometry ? (const trf_vec2 *)trf_geometry_values(geometry, TRF_ATTRIBUTE_UV) : NULL;
    const float weights[3] = {hit->weights.x, hit->weights.y, hit->weights.z};
    for (int i = 0; uvs && i < 3 && hit->vertices[i] < geometry->vertex_count; i++) {
        hit->uv = trf_vec2_add(hit->uv, trf_vec2_scale(uvs[hit->vertices[i]], weights[i]));
    }
    offer(self->search, hit);
}

static float take_crossing(const trf_crossing *crossing, float max_t, void *user)
{
    const visit *self = user;
    trf_pick_search *search = self->search;
    bool back = crossing->back != self->target->reversed;
    if (!search->filter.both_sides &&
        self->target->side == (back ? TRF_SIDE_FRONT : TRF_SIDE_BACK)) {
        return max_t;
    }
    wide3 local = wide_triangle_normal(crossing->corners);
    wide3 normal = wide_scale(self->inverse[0], local.x);
    normal = wide_add_scaled(normal, self->inverse[1], local.y);
    normal = wide_normalize(wide_add_scaled(normal, self->inverse[2], local.z));
    trf_pick_hit hit = {.distance = crossing->t,
                        .point =
                            narrow(wide_add_scaled(search->origin, search->direction, crossing->t)),
                        .normal = narrow(wide_scale(normal, self->target->reversed ? -1 : 1)),
                        .weights = trf_crossing_weights(crossing, self->ray),
                        .back = back};
    offer_primitive(self, crossing->triangle, &hit);
    return search->filter.max_distance;
}

static wide3 apply(const wide3 rows[3], wide3 v)
{
    return (wide3){wide_dot(rows[0], v), wide_dot(rows[1], v), wide_dot(rows[2], v)};
}

/* The threshold is round in the world, so that is where the exact test is made. */
static void try_segment(const visit *self, uint32_t primitive)
{
    const trf_pick_search *search = self->search;
    trf_segment local = self->shape->segments.items[primitive];
    stroke ray = {search->origin, search->direction, INFINITY};
    stroke segment = stroke_between(trf_affine_transform_point(&self->target->world, local.start),
                                    trf_affine_transform_point(&self->target->world, local.end));
    point_pair nearest = trf_closest_strokes(ray, segment);
    float along = (float)stroke_closest_t(segment, nearest.second);
    trf_pick_hit hit = {.distance = (float)stroke_closest_t(ray, nearest.second),
                        .gap = (float)pair_distance(nearest),
                        .point = narrow(nearest.second),
                        .weights = {1 - along, along, 0}};
    const trf_pick_filter *filter = &search->filter;
    if (hit.gap <= filter->threshold + search->spread * hit.distance &&
        hit.distance >= filter->min_distance && hit.distance <= filter->max_distance &&
        trf_is_in_range(local.start) && trf_is_in_range(local.end)) {
        offer_primitive(self, primitive, &hit);
    }
}

static void search_wire(const visit *self, const wide3 axes[3])
{
    const trf_pick_search *search = self->search;
    const trf_tree *tree = &self->shape->tree;
    trf_cone probe;
    trf_cone_init(&probe, self->ray, search->filter.threshold, search->spread,
                  apply(axes, search->direction),
                  (wide3){wide_length(self->inverse[0]), wide_length(self->inverse[1]),
                          wide_length(self->inverse[2])});
    trf_walk walk;
    trf_walk_start(&walk, tree, tree->order, sizeof *tree->order);
    for (trf_leaf leaf; trf_walk_next(&walk, trf_cone_test, &probe,
                                      search->filter.max_distance * DISTANCE_SLACK, &leaf);) {
        for (uint32_t i = leaf.first; i < leaf.first + leaf.count; i++) {
            try_segment(self, tree->order[i]);
        }
    }
}

static bool is_ready(const trf_pick_search *search, const trf_pick_target *target)
{
    return target->layers & search->filter.layers &&
           (trf_pick_shape_is_built(&search->picker->shapes.items[target->shape]) ||
            (search->build && search->build(target->shape, search->build_user)));
}

static void get_axes(const trf_pick_target *target, wide3 axes[3])
{
    for (int i = 0; i < 3; i++) {
        axes[i] = widen(trf_affine_column(&target->world, i));
    }
}

/* Inverting in doubles for each visit costs little, and is exact enough far from the origin. */
static visit visit_of(trf_pick_search *search, const trf_pick_target *target, const wide3 axes[3])
{
    double factor = 1 / wide_dot(wide_cross(axes[0], axes[1]), axes[2]);
    return (visit){search, target, &search->picker->shapes.items[target->shape],
                   .inverse = {wide_scale(wide_cross(axes[1], axes[2]), factor),
                               wide_scale(wide_cross(axes[2], axes[0]), factor),
                               wide_scale(wide_cross(axes[0], axes[1]), factor)}};
}

static trf_ray local_ray(const visit *self, const trf_pick_search *search)
{
    wide3 offset = wide_sub(search->origin, widen(trf_affine_column(&self->target->world, 3)));
    return (trf_ray){narrow(apply(self->inverse, offset)),
                     narrow(apply(self->inverse, search->direction))};
}

/* Turns a sprite's axes to the filter's camera. False if that leaves it no size. */
static bool face_camera(const trf_pick_search *search, const trf_pick_target *sprite, wide3 axes[3])
{
    float scale = 1;
    if (sprite->keeps_size && search->perspective) {
        trf_vec3 back = trf_quat_rotate(search->eye.rotation, (trf_vec3){0, 0, 1});
        scale = trf_vec3_dot(
            back, trf_vec3_sub(search->eye.position, trf_affine_column(&sprite->world, 3)));
    }
    for (int i = 0; i < 3; i++) {
        axes[i] = wide_scale(widen(trf_quat_rotate(search->eye.rotation, narrow(axes[i]))), scale);
    }
    return scale > 0;
}

static void search_target(trf_pick_search *search, const trf_pick_target *target)
{
    if ((target->giant && search->giants_done) || !is_ready(search, target)) {
        return;
    }
    wide3 axes[3];
    get_axes(target, axes);
    if (search->picker->shapes.items[target->shape].key.topology == TRF_TOPOLOGY_SPRITE &&
        !face_camera(search, target, axes)) {
        return;
    }
    visit self = visit_of(search, target, axes);
    self.ray = local_ray(&self, search);
    if (self.shape->bvh) {
        trf_bvh_visit_crossings(self.shape->bvh, self.ray, search->filter.min_distance,
                                search->filter.max_distance, take_crossing, &self);
    } else if (trf_is_in_range(self.ray.origin)) {
        search_wire(&self, axes);
    }
}

TRF_ALWAYS_INLINE void search_set(trf_pick_search *search, const trf_target_set *set,
                                  trf_probe_test *test, const void *probe)
{
    const float *limit = &search->filter.max_distance;
    trf_walk walk;
    trf_walk_start(&walk, &set->tree, set->tree.order, sizeof *set->tree.order);
    for (trf_leaf leaf; trf_walk_next(&walk, test, probe, *limit * DISTANCE_SLACK, &leaf);) {
        const trf_pick_target *targets[TRF_BOX_LANES];
        trf_box4 boxes;
        for (int lane = 0; lane < TRF_BOX_LANES; lane++) {
            uint32_t place = leaf.first + TRF_MIN((uint32_t)lane, leaf.count - 1);
            targets[lane] = &set->targets.items[set->tree.order[place]];
            trf_box4_set(&boxes, lane, targets[lane]->bounds);
        }
        float distances[TRF_BOX_LANES];
        unsigned lanes = test(probe, &boxes, *limit * DISTANCE_SLACK, distances);
        for (lanes &= trf_leaf_lanes(leaf); lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            if (distances[lane] <= *limit * DISTANCE_SLACK) {
                search_target(search, targets[lane]);
            }
        }
    }
}

bool trf_pick_ray_is_valid(trf_ray ray)
{
    double square = wide_square(widen(ray.direction));
    return trf_is_in_range(ray.origin) && square > 0 && square < INFINITY;
}

static void aim(trf_pick_search *search, trf_ray ray, uint32_t capacity, trf_pick_hit *hits)
{
    search->hits = (trf_ranking){hits, sizeof *hits, 0, capacity, compare_hits};
    search->origin = widen(ray.origin);
    search->direction = wide_normalize(widen(ray.direction));
}

static void search_sets(trf_pick_search *search)
{
    const trf_target_set *sets = search->picker->sets;
    trf_ray ray = {narrow(search->origin), narrow(search->direction)};
    trf_beam beam;
    trf_beam_init(&beam, trf_box_with_margin((trf_box3){ray.origin, ray.origin}, (trf_vec3){0}),
                  ray.direction, 0);
    if (sets[TRF_TARGET_SOLID].targets.count >
        (search->giants_done ? search->picker->giant_count : 0)) {
        search_set(search, &sets[TRF_TARGET_SOLID], trf_beam_test, &beam);
    }
    if (search->filter.only_faces) {
        return;
    }
    if (search->has_eye) {
        search_set(search, &sets[TRF_TARGET_SPRITE], trf_beam_test, &beam);
    }
    if (sets[TRF_TARGET_WIRE].targets.count) {
        trf_cone probe;
        trf_cone_init(&probe, ray, search->filter.threshold, search->spread, search->direction,
                      (wide3){1, 1, 1});
        search_set(search, &sets[TRF_TARGET_WIRE], trf_cone_test, &probe);
    }
}

static void find_eye(trf_pick_search *search)
{
    const trf_camera_data *lens = trf_camera_find(search->ctx, search->filter.camera);
    search->has_eye = lens && search->picker->sets[TRF_TARGET_SPRITE].targets.count;
    if (search->has_eye) {
        search->eye = trf_camera_pose(search->ctx, search->filter.camera);
        search->perspective = lens->desc.projection == TRF_PROJECTION_PERSPECTIVE;
    }
}

uint32_t trf_pick_search_run(trf_pick_search *search, trf_ray ray, uint32_t capacity,
                             trf_pick_hit *hits)
{
    if (!search->picker->usable || !capacity || !trf_pick_ray_is_valid(ray)) {
        return 0;
    }
    trf_pick_hit any;
    search->any_will_do = !hits;
    find_eye(search);
    aim(search, ray, capacity, hits ? hits : &any);
    search_sets(search);
    search->hits.items = NULL;
    return search->hits.count;
}

/* Searches that go through one target together. */
typedef struct convoy {
    visit shared;
    trf_pick_search *searches;
    trf_ray rays[TRF_MAX_PICK_BATCH];
} convoy;

static float take_crossing_of_convoy(const trf_crossing *crossing, float max_t, void *user)
{
    convoy *self = user;
    self->shared.search = &self->searches[crossing->ray];
    self->shared.ray = self->rays[crossing->ray];
    return take_crossing(crossing, max_t, &self->shared);
}

static void search_giant(const trf_pick_search *common, const trf_pick_target *giant,
                         trf_pick_search *searches, uint32_t count)
{
    wide3 axes[3];
    get_axes(giant, axes);
    convoy self = {visit_of(searches, giant, axes), .searches = searches};
    for (uint32_t i = 0; i < count; i++) {
        self.rays[i] = local_ray(&self.shared, &searches[i]);
    }
    trf_bvh_visit_crossings_of_rays(self.shared.shape->bvh, self.rays, count,
                                    common->filter.min_distance, common->filter.max_distance,
                                    take_crossing_of_convoy, &self);
}

void trf_pick_search_run_batch(const trf_pick_search *search, const trf_ray *rays, uint32_t count,
                               trf_pick_hit *hits)
{
    const trf_picker_data *picker = search->picker;
    trf_pick_search common = *search, searches[TRF_MAX_PICK_BATCH];
    common.giants_done = true;
    find_eye(&common);
    uint32_t valid = 0;
    for (uint32_t i = 0; picker->usable && i < count; i++) {
        if (trf_pick_ray_is_valid(rays[i])) {
            searches[valid] = common;
            aim(&searches[valid++], rays[i], 1, &hits[i]);
        }
    }
    for (uint32_t i = 0; valid && i < picker->giant_count; i++) {
        const trf_pick_target *giant =
            &picker->sets[TRF_TARGET_SOLID].targets.items[picker->giants[i]];
        if (is_ready(&common, giant)) {
            search_giant(&common, giant, searches, valid);
        }
    }
    for (uint32_t i = 0; i < valid; i++) {
        search_sets(&searches[i]);
    }
}
