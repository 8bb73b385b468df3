/* Sweeps, overlaps and closest points: finding the triangles, and choosing among the answers. */
#include <trefoil/collide/contact.h>

#include "collide/bvh.h"
#include "collide/touch.h"

/* The triangles whose own boxes a probe meets, one by one. */
typedef struct candidates {
    const trf_bvh *bvh;
    trf_bvh_filter filter;
    trf_leaf leaf;
    unsigned lanes; /* those of the leaf that are still to come */
    trf_triangle corners;
    uint32_t triangle;
    trf_walk walk;
} candidates;

/* False if the query can find nothing. */
static bool start_search(candidates *self, const trf_bvh *bvh, const trf_bvh_filter *filter)
{
    if (!bvh || !trf_bvh_read_filter(filter, &self->filter)) {
        return false;
    }
    self->bvh = bvh;
    self->lanes = 0;
    trf_bvh_start_walk(bvh, &self->walk);
    return true;
}

static inline trf_box4 triangle_boxes(const trf_bvh *bvh, trf_leaf leaf)
{
    const float *rows = trf_bvh_leaf_rows(bvh, leaf);
    trf_box4 boxes;
    for (size_t axis = 0; axis < 3; axis++) {
        trf_f4 a = trf_f4_load(rows + axis * leaf.count);
        trf_f4 b = trf_f4_load(rows + (axis + 3) * leaf.count);
        trf_f4 c = trf_f4_load(rows + (axis + 6) * leaf.count);
        trf_f4_store(boxes.rows[axis], trf_f4_min(a, trf_f4_min(b, c)));
        trf_f4_store(boxes.rows[axis + 3], trf_f4_max(a, trf_f4_max(b, c)));
    }
    return boxes;
}

TRF_ALWAYS_INLINE bool next_candidate(candidates *self, trf_probe_test *test, const void *probe,
                                      float limit)
{
    do {
        while (!self->lanes) {
            if (!trf_walk_next(&self->walk, test, probe, limit, &self->leaf)) {
                return false;
            }
            trf_box4 boxes = triangle_boxes(self->bvh, self->leaf);
            float distances[TRF_BOX_LANES];
            self->lanes = test(probe, &boxes, limit, distances) & trf_leaf_lanes(self->leaf);
        }
        int lane = __builtin_ctz(self->lanes);
        self->lanes &= self->lanes - 1;
        self->corners = trf_bvh_triangle(self->bvh, self->leaf, lane);
        self->triangle = self->bvh->tree.order[self->leaf.first + lane];
    } while (isnan(self->corners.a.x) || !trf_bvh_filter_accepts(&self->filter, self->triangle));
    return true;
}

static bool next_within(candidates *self, const trf_reach *reach, float distance)
{
    return next_candidate(self, trf_reach_test, reach, trf_reach_limit(distance));
}

static bool is_solid(trf_capsule capsule)
{
    return trf_is_in_range(capsule.start) && trf_is_in_range(capsule.end) && capsule.radius >= 0 &&
           capsule.radius <= TRF_MAX_BVH_COORDINATE;
}

static trf_box3 axis_bounds(trf_capsule capsule)
{
    return (trf_box3){trf_vec3_min(capsule.start, capsule.end),
                      trf_vec3_max(capsule.start, capsule.end)};
}

static trf_capsule as_capsule(trf_sphere sphere)
{
    return (trf_capsule){sphere.center, sphere.center, sphere.radius};
}

static bool is_deeper(const trf_contact *a, const trf_contact *b)
{
    return a->depth > b->depth || (a->depth == b->depth && a->triangle < b->triangle);
}

bool trf_bvh_sweep_capsule(const trf_bvh *bvh, trf_capsule capsule, trf_vec3 motion,
                           const trf_bvh_filter *filter, trf_sweep_hit *out_hit)
{
    trf_sweep_hit best = {1, {.triangle = TRF_NO_TRIANGLE}}, hit;
    candidates near;
    if (is_solid(capsule) && trf_is_in_range(motion) && start_search(&near, bvh, filter)) {
        trf_vec3 margin = {capsule.radius, capsule.radius, capsule.radius};
        trf_beam beam;
        trf_beam_init(&beam, trf_box_with_margin(axis_bounds(capsule), margin), motion, 0);
        while (next_candidate(&near, trf_beam_test, &beam, best.fraction)) {
            if (trf_touch_moving_capsule(capsule, motion, best.fraction, near.corners, &hit)) {
                hit.contact.triangle = near.triangle;
                bool first = hit.fraction < best.fraction || is_deeper(&hit.contact, &best.contact);
                best = first ? hit : best;
            }
        }
    }
    if (out_hit) {
        *out_hit = best;
    }
    return best.contact.triangle != TRF_NO_TRIANGLE;
}

bool trf_bvh_sweep_sphere(const trf_bvh *bvh, trf_sphere sphere, trf_vec3 motion,
                          const trf_bvh_filter *filter, trf_sweep_hit *out_hit)
{
    return trf_bvh_sweep_capsule(bvh, as_capsule(sphere), motion, filter, out_hit);
}

/* The deepest contacts so far, as a heap with the shallowest of them on top. */
typedef struct shortlist {
    trf_contact *items;
    uint32_t capacity;
    uint32_t offered;
} shortlist;

/* Puts `contact` in place of the top of a heap of `count`. */
static void replace_top(trf_contact *heap, uint32_t count, trf_contact contact)
{
    uint32_t place = 0;
    for (uint32_t child; (child = 2 * place + 1) < count; place = child) {
        child += child + 1 < count && is_deeper(&heap[child], &heap[child + 1]);
        if (!is_deeper(&contact, &heap[child])) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = contact;
}

static void offer(shortlist *list, trf_contact contact, uint32_t triangle)
{
    contact.triangle = triangle;
    uint32_t place = list->offered++;
    if (place < list->capacity) {
        for (; place && is_deeper(&list->items[(place - 1) / 2], &contact);
             place = (place - 1) / 2) {
            list->items[place] = list->items[(place - 1) / 2];
        }
        list->items[place] = contact;
    } else if (list->capacity && is_deeper(&contact, list->items)) {
        replace_top(list->items, list->capacity, contact);
    }
}

/* Sorts the list, and returns how many it was offered. */
static uint32_t finish(shortlist *list)
{
    for (uint32_t count = TRF_MIN(list->offered, list->capacity); count > 1; count--) {
        trf_contact shallowest = list->items[0];
        replace_top(list->items, count - 1, list->items[count - 1]);
        list->items[count - 1] = shallowest;
    }
    return list->offered;
}

uint32_t trf_bvh_overlap_capsule(const trf_bvh *bvh, trf_capsule capsule,
                                 const trf_bvh_filter *filter, uint32_t capacity,
                                 trf_contact *out_contacts)
{
    candidates near;
    if (!is_solid(capsule) || !start_search(&near, bvh, filter)) {
        return 0;
    }
    shortlist list = {out_contacts, out_contacts ? capacity : 0, 0};
    trf_reach reach = trf_reach_from(axis_bounds(capsule));
    for (trf_contact contact; next_within(&near, &reach, capsule.radius);) {
        if (trf_touch_capsule(capsule, 0, near.corners, &contact)) {
            offer(&list, contact, near.triangle);
        }
    }
    return finish(&list);
}

uint32_t trf_bvh_overlap_sphere(const trf_bvh *bvh, trf_sphere sphere, const trf_bvh_filter *filter,
                                uint32_t capacity, trf_contact *out_contacts)
{
    return trf_bvh_overlap_capsule(bvh, as_capsule(sphere), filter, capacity, out_contacts);
}

uint32_t trf_bvh_overlap_box(const trf_bvh *bvh, trf_box3 box, trf_quat rotation,
                             const trf_bvh_filter *filter, uint32_t capacity,
                             trf_contact *out_contacts)
{
    trf_turned_box turned = trf_turn_box(box, rotation);
    candidates near;
    if (trf_box3_is_empty(box) || !trf_is_in_range(box.min) || !trf_is_in_range(box.max) ||
        !trf_is_in_range(narrow(turned.axes[0])) || !start_search(&near, bvh, filter)) {
        return 0;
    }
    shortlist list = {out_contacts, out_contacts ? capacity : 0, 0};
    trf_reach reach = trf_reach_from(trf_turned_box_bounds(&turned));
    for (trf_contact contact; next_within(&near, &reach, 0);) {
        if (trf_touch_box(&turned, near.corners, &contact)) {
            offer(&list, contact, near.triangle);
        }
    }
    return finish(&list);
}

bool trf_bvh_closest_point(const trf_bvh *bvh, trf_vec3 point, float max_distance,
                           const trf_bvh_filter *filter, trf_contact *out_contact)
{
    trf_contact best = {.triangle = TRF_NO_TRIANGLE, .depth = -max_distance}, contact;
    candidates near;
    if (trf_is_in_range(point) && max_distance >= 0 && start_search(&near, bvh, filter)) {
        trf_reach reach = trf_reach_from((trf_box3){point, point});
        while (next_within(&near, &reach, -best.depth)) {
            // The slack lets in those that will round to a tie.
            float margin = -best.depth * (1 + TRF_SLACK);
            if (trf_touch_capsule((trf_capsule){point, point, 0}, margin, near.corners, &contact)) {
                contact.triangle = near.triangle;
                best = is_deeper(&contact, &best) ? contact : best;
            }
        }
    }
    bool found = best.triangle != TRF_NO_TRIANGLE;
    if (out_contact) {
        *out_contact = found ? best : (trf_contact){.triangle = TRF_NO_TRIANGLE};
    }
    return found;
}

void trf_bvh_visit(const trf_bvh *bvh, trf_box3 box, float distance, const trf_bvh_filter *filter,
                   trf_triangle_visitor *visitor, void *user)
{
    candidates near;
    if (start_search(&near, bvh, filter)) {
        trf_reach reach = trf_reach_from(box);
        while (next_within(&near, &reach, distance)) {
            visitor(&near.corners, near.triangle, user);
        }
    }
}
