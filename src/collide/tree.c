/* Keeping a tree fit as its items move. */
#include "collide/tree.h"

/* A tree that has become this many times as costly as it was built is built again. */
#define WEAR_LIMIT 2

void trf_tree_free(const trf_allocator *allocator, trf_tree *tree)
{
    trf_free(allocator, tree->node_block);
    trf_free(allocator, tree->order);
    *tree = (trf_tree){0};
}

trf_box3 trf_tree_bounds(const trf_tree *tree)
{
    return tree->node_count ? tree->bounds : trf_box3_empty();
}

static double half_area(trf_box3 box)
{
    double x = box.max.x - box.min.x, y = box.max.y - box.min.y, z = box.max.z - box.min.z;
    return x >= 0 ? x * (y + z) + y * z : 0;
}

double trf_tree_cost(const trf_tree *tree)
{
    double sum = 0, whole = half_area(trf_tree_bounds(tree));
    for (uint32_t i = 0; i < tree->node_count; i++) {
        trf_box4 boxes[2];
        trf_tree_node_boxes(&tree->nodes[i], boxes);
        for (unsigned lanes = tree->nodes[i].lanes; lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            sum += half_area(trf_box4_get(&boxes[lane / 4], lane % 4));
        }
    }
    return whole > 0 ? 1 + sum / whole : 1;
}

static bool has_place_for_all(const trf_tree *tree, const trf_tree_source *source)
{
    bool fits = tree->item_count == source->count;
    for (uint32_t i = tree->placed_count; fits && i < tree->item_count; i++) {
        trf_box3 box;
        fits = !source->get_box(source->items, tree->order[i], &box);
    }
    return fits;
}

static trf_box3 leaf_bounds(trf_tree *tree, const trf_tree_source *source, trf_leaf leaf)
{
    trf_box3 bounds = trf_box3_empty();
    for (uint32_t i = leaf.first; i < leaf.first + leaf.count; i++) {
        trf_box3 box;
        if (source->get_box(source->items, tree->order[i], &box)) {
            bounds = trf_box_around(bounds, box);
        } else {
            tree->boxless_count++;
        }
    }
    return bounds;
}

/* Returns the node's exact bounds, which its grid does not keep. */
static trf_box3 refit(trf_tree *tree, const trf_tree_source *source, trf_tree_node *node)
{
    trf_box3 boxes[TRF_NODE_WIDTH];
    int count = 0;
    for (; count < TRF_NODE_WIDTH && node->links[count]; count++) {
        uint32_t link = node->links[count];
        boxes[count] = link & TRF_LINK_LEAF ? leaf_bounds(tree, source, trf_link_leaf(link))
                                            : refit(tree, source, &tree->nodes[link]);
    }
    return trf_tree_node_fit(node, boxes, count);
}

bool trf_tree_update(const trf_allocator *allocator, const trf_scheduler *scheduler,
                     const trf_tree_source *source, trf_tree *tree)
{
    if (!has_place_for_all(tree, source)) {
        return trf_tree_build(allocator, scheduler, source, tree);
    }
    if (!tree->node_count) {
        return true;
    }
    tree->boxless_count = tree->item_count - tree->placed_count;
    tree->bounds = refit(tree, source, tree->nodes);
    if (trf_tree_cost(tree) > WEAR_LIMIT * tree->built_cost) {
        // Short of memory, the worn tree stays: it is slower, and as right.
        (void)trf_tree_build(allocator, scheduler, source, tree);
    }
    return true;
}
