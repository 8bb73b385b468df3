#include "query/pick_search.h"

#include "math/closest.h"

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

/* A probe for what comes within the threshold of a ray: boxes swell before the beam meets them. */
typedef struct cone {
    trf_beam beam;
    trf_f4 origin[3];
    trf_f4 depth[3];   /* the distance along the ray for each unit along an axis */
    trf_f4 stretch[3]; /* the most along an axis for each unit of the world */
    trf_f4 threshold, spread;
} cone;

static void cone_init(cone *self, const trf_pick_search *search, trf_ray ray, wide3 depth,
                      wide3 stretch)
{
    trf_beam_init(&self->beam,
                  trf_box_with_margin((trf_box3){ray.origin, ray.origin}, (trf_vec3){0}),
                  ray.direction, 0);
    for (int axis = 0; axis < 3; axis++) {
        self->origin[axis] = trf_f4_splat((float)wide_component(widen(ray.origin), axis));
        self->depth[axis] = trf_f4_splat((float)wide_component(depth, axis));
        self->stretch[axis] = trf_f4_splat((float)wide_component(stretch, axis) * DISTANCE_SLACK);
    }
    self->threshold = trf_f4_splat(search->filter.threshold);
    self->spread = trf_f4_splat(search->spread);
}

static inline unsigned cone_test(const void *probe, const trf_box4 *boxes, float limit,
                                 float distances[TRF_LEAF_SIZE])
{
    const cone *self = probe;
    trf_f4 farthest = trf_f4_splat(0);
    for (int axis = 0; axis < 3; axis++) {
        trf_f4 low = trf_f4_sub(trf_f4_load(boxes->rows[axis]), self->origin[axis]);
        trf_f4 high = trf_f4_sub(trf_f4_load(boxes->rows[axis + 3]), self->origin[axis]);
        farthest = trf_f4_add(farthest, trf_f4_max(trf_f4_mul(low, self->depth[axis]),
                                                   trf_f4_mul(high, self->depth[axis])));
    }
    trf_f4 radius =
        trf_f4_mul_add(trf_f4_max(farthest, trf_f4_splat(0)), self->spread, self->threshold);
    trf_box4 swollen;
    for (int axis = 0; axis < 3; axis++) {
        // Finite, so that empty boxes stay empty.
        trf_f4 margin = trf_f4_min(trf_f4_mul(radius, self->stretch[axis]), trf_f4_splat(1e30f));
        trf_f4_store(swollen.rows[axis], trf_f4_sub(trf_f4_load(boxes->rows[axis]), margin));
        trf_f4_store(swollen.rows[axis + 3],
                     trf_f4_add(trf_f4_load(boxes->rows[axis + 3]), margin));
    }
    return trf_beam_test(&self->beam, &swollen, limit, distances);
}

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
    cone probe;
    cone_init(&probe, search, self->ray, apply(axes, search->direction),
              (wide3){wide_length(self->inverse[0]), wide_length(self->inverse[1]),
                      wide_length(self->inverse[2])});
    trf_walk walk;
    trf_walk_start(&walk, tree, tree->order, sizeof *tree->order);
    for (trf_leaf leaf; trf_walk_next(&walk, cone_test, &probe,
                                      search->filter.max_distance * DISTANCE_SLACK, &leaf);) {
        for (uint32_t i = leaf.first; i < leaf.first + leaf.count; i++) {
            try_segment(self, tree->order[i]);
        }
    }
}

static void search_target(trf_pick_search *search, const trf_pick_target *target)
{
    visit self = {search, target, .shape = &search->picker->shapes.items[target->shape]};
    if (!trf_pick_shape_is_built(self.shape) &&
        !(search->build && search->build(target->shape, search->build_user))) {
        return;
    }
    // Inverting in doubles for each visit costs little, and is exact enough far from the origin.
    const wide3 axes[3] = {widen(trf_affine_column(&target->world, 0)),
                           widen(trf_affine_column(&target->world, 1)),
                           widen(trf_affine_column(&target->world, 2))};
    double factor = 1 / wide_dot(wide_cross(axes[0], axes[1]), axes[2]);
    self.inverse[0] = wide_scale(wide_cross(axes[1], axes[2]), factor);
    self.inverse[1] = wide_scale(wide_cross(axes[2], axes[0]), factor);
    self.inverse[2] = wide_scale(wide_cross(axes[0], axes[1]), factor);
    wide3 offset = wide_sub(search->origin, widen(trf_affine_column(&target->world, 3)));
    self.ray = (trf_ray){narrow(apply(self.inverse, offset)),
                         narrow(apply(self.inverse, search->direction))};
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
        const trf_pick_target *targets[TRF_LEAF_SIZE];
        trf_box4 boxes;
        for (int lane = 0; lane < TRF_LEAF_SIZE; lane++) {
            uint32_t place = leaf.first + TRF_MIN((uint32_t)lane, leaf.count - 1);
            targets[lane] = &set->targets.items[set->tree.order[place]];
            trf_box4_set(&boxes, lane, targets[lane]->bounds);
        }
        float distances[TRF_LEAF_SIZE];
        unsigned lanes = test(probe, &boxes, *limit * DISTANCE_SLACK, distances);
        for (lanes &= trf_leaf_lanes(leaf); lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            if (targets[lane]->layers & search->filter.layers &&
                distances[lane] <= *limit * DISTANCE_SLACK) {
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

uint32_t trf_pick_search_run(trf_pick_search *search, trf_ray ray, uint32_t capacity,
                             trf_pick_hit *hits)
{
    if (!search->picker->usable || !capacity || !trf_pick_ray_is_valid(ray)) {
        return 0;
    }
    trf_pick_hit any;
    search->any_will_do = !hits;
    search->hits = (trf_ranking){hits ? hits : &any, sizeof any, 0, capacity, compare_hits};
    search->origin = widen(ray.origin);
    search->direction = wide_normalize(widen(ray.direction));
    ray.direction = narrow(search->direction);

    trf_beam beam;
    trf_beam_init(&beam, trf_box_with_margin((trf_box3){ray.origin, ray.origin}, (trf_vec3){0}),
                  ray.direction, 0);
    search_set(search, &search->picker->solids, trf_beam_test, &beam);
    if (search->picker->wires.targets.count && !search->filter.only_faces) {
        cone probe;
        cone_init(&probe, search, ray, search->direction, (wide3){1, 1, 1});
        search_set(search, &search->picker->wires, cone_test, &probe);
    }
    search->hits.items = NULL;
    return search->hits.count;
}
