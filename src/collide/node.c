#include "collide/node.h"

/* Steps across a node, at most. That leaves a byte room to round up once more. */
#define MOST_STEPS 254

/* Adding this to a small number rounds it to a whole one. */
#define ROUNDER 0x1p23f

typedef struct ruler {
    trf_f4 origin, step, steps_per_unit;
} ruler;

static ruler lay_ruler(trf_tree_node *node, int axis, float low, float high)
{
    float least_step = (high - low) * (1.0f / MOST_STEPS);
    uint32_t bits;
    memcpy(&bits, &least_step, sizeof bits);
    node->origin[axis] = low;
    node->exponents[axis] = (uint8_t)((bits >> 23) + 1);
    float step = trf_grid_step(node->exponents[axis]);
    return (ruler){trf_f4_splat(low), trf_f4_splat(step), trf_f4_splat(1 / step)};
}

/* Takes the nearest mark, or the next one out if that, as a query will compute it, cuts the box. */
static inline trf_f4 mark_outward(const ruler *along, trf_f4 sides, bool upper)
{
    trf_f4 steps = trf_f4_mul(trf_f4_sub(sides, along->origin), along->steps_per_unit);
    trf_f4 nearest = trf_f4_sub(trf_f4_add(steps, trf_f4_splat(ROUNDER)), trf_f4_splat(ROUNDER));
    trf_f4 place = trf_f4_mul_add(nearest, along->step, along->origin);
    trf_mask4 cuts = upper ? trf_f4_less(place, sides) : trf_f4_less(sides, place);
    return trf_f4_select(cuts, trf_f4_add(nearest, trf_f4_splat(upper ? 1 : -1)), nearest);
}

static inline void store_row(trf_tree_node *node, const trf_box4 exact[2], int row,
                             const ruler *along)
{
    trf_f4_store_bytes(node->rows[row],
                       mark_outward(along, trf_f4_load(exact[0].rows[row]), row >= 3),
                       mark_outward(along, trf_f4_load(exact[1].rows[row]), row >= 3));
}

trf_box3 trf_tree_node_fit(trf_tree_node *node, const trf_box3 *boxes, int count)
{
    trf_box3 bounds = trf_box3_empty();
    node->lanes = 0;
    for (int lane = 0; lane < count; lane++) {
        bounds = trf_box_around(bounds, boxes[lane]);
        node->lanes |= (uint8_t)((boxes[lane].min.x <= boxes[lane].max.x) << lane);
    }
    // Lanes without a box take the whole one, so that all arithmetic is finite.
    trf_box3 whole = node->lanes ? bounds : (trf_box3){0};
    trf_box4 exact[2];
    for (int lane = 0; lane < TRF_NODE_WIDTH; lane++) {
        trf_box4_set(&exact[lane / 4], lane % 4, node->lanes >> lane & 1 ? boxes[lane] : whole);
    }
    const ruler rulers[3] = {lay_ruler(node, 0, whole.min.x, whole.max.x),
                             lay_ruler(node, 1, whole.min.y, whole.max.y),
                             lay_ruler(node, 2, whole.min.z, whole.max.z)};
    for (int axis = 0; axis < 3; axis++) {
        store_row(node, exact, axis, &rulers[axis]);
        store_row(node, exact, axis + 3, &rulers[axis]);
    }
    return bounds;
}
