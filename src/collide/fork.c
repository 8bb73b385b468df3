#include "collide/fork.h"

#define ALL_LANES (TRF_NODE_WIDTH - 1)

trf_price trf_fork_price(trf_fork *fork, const trf_price *first, const trf_price *second,
                         float node_cost)
{
    trf_price price;
    for (int i = 1; i < TRF_NODE_WIDTH; i++) {
        int best = 0;
        float least = INFINITY;
        for (int k = 0; k < i; k++) {
            float cost = first->costs[k] + second->costs[i - 1 - k];
            best = cost < least ? k : best;
            least = cost < least ? cost : least;
        }
        fork->shares[i] = (uint8_t)(best + 1);
        price.costs[i] = least;
        price.node_counts[i] = first->node_counts[best] + second->node_counts[i - 1 - best];
    }
    fork->shares[0] = 0;
    price.costs[0] = price.costs[ALL_LANES] + node_cost;
    price.node_counts[0] = price.node_counts[ALL_LANES] + 1;
    for (int i = 1; i < ALL_LANES; i++) {
        bool whole = price.costs[0] < price.costs[i];
        fork->shares[i] = whole ? 0 : fork->shares[i];
        price.costs[i] = price.costs[whole ? 0 : i];
        price.node_counts[i] = price.node_counts[whole ? 0 : i];
    }
    return price;
}

/* Lists what stands for a subtree in so many lanes, and returns the end of the list. */
static uint32_t *spread(const trf_fork *forks, uint32_t link, int lanes, uint32_t *list)
{
    int share = link & TRF_LINK_LEAF ? 0 : forks[link].shares[lanes - 1];
    if (!share) {
        *list = link;
        return list + 1;
    }
    list = spread(forks, forks[link].links[0], share, list);
    return spread(forks, forks[link].links[1], lanes - share, list);
}

/* The children of a node lie side by side, since a ray often visits several. */
static trf_box3 cut_node(const trf_fork *forks, const trf_piece *pieces, uint32_t root,
                         trf_tree *tree, trf_tree_node *node)
{
    uint32_t children[TRF_NODE_WIDTH] = {0};
    int count = (int)(spread(forks, root, TRF_NODE_WIDTH, children) - children);
    for (int lane = 0; lane < TRF_NODE_WIDTH; lane++) {
        bool is_fork = lane < count && !(children[lane] & TRF_LINK_LEAF);
        node->links[lane] = is_fork ? tree->node_count++ : children[lane];
    }
    trf_box3 boxes[TRF_NODE_WIDTH];
    for (int lane = 0; lane < count; lane++) {
        uint32_t link = node->links[lane];
        if (link & TRF_LINK_LEAF) {
            const trf_piece *piece = &pieces[trf_link_leaf(link).first];
            boxes[lane] = (trf_box3){piece->low, piece->high};
        } else {
            boxes[lane] = cut_node(forks, pieces, children[lane], tree, &tree->nodes[link]);
        }
    }
    return trf_tree_node_fit(node, boxes, count);
}

void trf_forks_collapse(const trf_fork *forks, const trf_piece *pieces, uint32_t root,
                        trf_tree *tree)
{
    tree->node_count = 1;
    tree->bounds = cut_node(forks, pieces, root, tree, tree->nodes);
}
