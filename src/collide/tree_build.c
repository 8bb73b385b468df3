/*
 * Building a tree from the top down. The first few levels are built in waves, and the subtrees
 * below them as tasks, each in a stretch of scratch nodes that is sure to be long enough. So tasks
 * share nothing and allocate nothing, and the tree does not depend on how they are scheduled.
 */
#include "collide/tree.h"

#include "base/context.h"
#include "base/pages.h"
#include "collide/split.h"

#define WAVES      3
#define MAX_TASKS  64 /* four to the power of that */
#define CACHE_LINE 64

/* With fewer items, threads cost more than they save. */
#define LEAST_SHARED 8192

typedef struct subtree {
    trf_batch batch; /* of no pieces where there is nothing to do */
    uint32_t root;
    uint32_t node_count;
} subtree;

typedef struct builder {
    trf_piece *pieces;
    trf_tree_node *nodes;
    uint32_t depth;
    subtree *wave, *next_wave;
} builder;

/* A node has four children, or else five items in its leaves; induction gives the rest. */
static uint32_t most_nodes(uint32_t item_count)
{
    return item_count > TRF_TREE_WIDTH ? (item_count - 1) / 3 : 0;
}

static trf_box3 box_of(trf_extent extent)
{
    return (trf_box3){
        {trf_f4_get(extent.low, 0), trf_f4_get(extent.low, 1), trf_f4_get(extent.low, 2)},
        {trf_f4_get(extent.high, 0), trf_f4_get(extent.high, 1), trf_f4_get(extent.high, 2)}};
}

/* The largest of those that are too many for a leaf, or -1. */
static int next_to_split(const trf_batch *children, int count)
{
    int largest = -1;
    float largest_area = 0;
    for (int i = 0; i < count; i++) {
        trf_box3 box = box_of(children[i].bounds);
        trf_vec3 size = trf_vec3_sub(box.max, box.min);
        float area = size.x * (size.y + size.z) + size.y * size.z;
        if (children[i].count > TRF_TREE_WIDTH && (largest < 0 || area > largest_area)) {
            largest = i;
            largest_area = area;
        }
    }
    return largest;
}

/* Fills in a node, but for its links to other nodes, and returns how many children it has. */
static int open_node(trf_piece *pieces, const trf_batch *batch, uint32_t depth, trf_tree_node *node,
                     trf_batch children[TRF_TREE_WIDTH])
{
    int count = 1;
    children[0] = *batch;
    for (int next; count < TRF_TREE_WIDTH && (next = next_to_split(children, count)) >= 0;) {
        trf_batch halves[2];
        if (depth < TRF_TREE_SAH_DEPTH) {
            trf_batch_split(pieces, &children[next], halves);
        } else {
            trf_batch_halve(pieces, &children[next], halves);
        }
        children[next] = halves[0];
        children[count++] = halves[1];
    }
    *node = (trf_tree_node){0};
    for (int lane = 0; lane < TRF_TREE_WIDTH; lane++) {
        const trf_batch *child = &children[lane];
        trf_box4_set(&node->boxes, lane, lane < count ? box_of(child->bounds) : trf_box3_empty());
        if (lane < count && child->count <= TRF_TREE_WIDTH) {
            node->links[lane] = trf_leaf_link(child->first, child->count);
        }
    }
    return count;
}

/* Builds from node `root` on, and returns the first node that it left unused. */
static uint32_t build_subtree(const builder *job, const trf_batch *batch, uint32_t depth,
                              uint32_t root)
{
    trf_batch children[TRF_TREE_WIDTH];
    trf_tree_node *node = &job->nodes[root];
    int count = open_node(job->pieces, batch, depth, node, children);
    uint32_t next = root + 1;
    for (int lane = 0; lane < count; lane++) {
        if (!node->links[lane]) {
            node->links[lane] = next;
            next = build_subtree(job, &children[lane], depth + 1, next);
        }
    }
    return next;
}

static void run_wave_task(void *argument, uint32_t index)
{
    const builder *job = argument;
    subtree *task = &job->wave[index];
    if (!task->batch.count) {
        return;
    }
    if (job->depth == WAVES) {
        task->node_count = build_subtree(job, &task->batch, job->depth, task->root) - task->root;
        return;
    }
    trf_batch children[TRF_TREE_WIDTH];
    trf_tree_node *node = &job->nodes[task->root];
    int count = open_node(job->pieces, &task->batch, job->depth, node, children);
    uint32_t next = task->root + 1;
    for (int lane = 0; lane < count; lane++) {
        if (!node->links[lane]) {
            node->links[lane] = next;
            job->next_wave[index * TRF_TREE_WIDTH + lane] = (subtree){children[lane], next, 0};
            next += most_nodes(children[lane].count);
        }
    }
    task->node_count = 1;
}

/* Returns how many of the scratch nodes are in use. */
static uint32_t build_nodes(builder job, const trf_scheduler *scheduler, uint32_t count)
{
    trf_batch all = trf_batch_measure(job.pieces, 0, count);
    if (count < LEAST_SHARED) {
        return build_subtree(&job, &all, 0, 0);
    }
    subtree waves[2][MAX_TASKS];
    waves[0][0] = (subtree){.batch = all};
    uint32_t node_count = 0;
    for (uint32_t tasks = 1; job.depth <= WAVES; job.depth++, tasks *= TRF_TREE_WIDTH) {
        job.wave = waves[job.depth % 2];
        job.next_wave = memset(waves[1 - job.depth % 2], 0, sizeof *waves);
        trf_run_tasks(scheduler, run_wave_task, &job, tasks);
        for (uint32_t i = 0; i < tasks; i++) {
            node_count += job.wave[i].node_count;
        }
    }
    return node_count;
}

/* Appends the children of a node side by side, and then theirs: a ray often visits several. */
static void pack_below(const trf_tree_node *scratch, trf_tree *tree, trf_tree_node *node)
{
    uint32_t first = tree->node_count;
    for (int lane = 0; lane < TRF_TREE_WIDTH && node->links[lane]; lane++) {
        if (!(node->links[lane] & TRF_LINK_LEAF)) {
            tree->nodes[tree->node_count] = scratch[node->links[lane]];
            node->links[lane] = tree->node_count++;
        }
    }
    for (uint32_t child = first, end = tree->node_count; child < end; child++) {
        pack_below(scratch, tree, &tree->nodes[child]);
    }
}

static bool place_pieces(const trf_allocator *allocator, const trf_scheduler *scheduler,
                         trf_piece *pieces, trf_tree *tree)
{
    uint32_t count = tree->placed_count;
    trf_tree_node *scratch = trf_alloc(allocator, most_nodes(count) + 1, sizeof *scratch);
    if (!scratch) {
        return false;
    }
    uint32_t used = build_nodes((builder){.pieces = pieces, .nodes = scratch}, scheduler, count);
    char *block = tree->node_block = trf_alloc(allocator, used + 1, sizeof *scratch);
    if (block) {
        tree->nodes = (trf_tree_node *)(block + -(uintptr_t)block % CACHE_LINE);
        trf_prefault(tree->nodes, used * sizeof *scratch);
        tree->nodes[tree->node_count++] = scratch[0];
        pack_below(scratch, tree, tree->nodes);
        for (uint32_t i = 0; i < count; i++) {
            tree->order[i] = pieces[i].tagged_index & ~TRF_PIECE_TAG;
        }
    }
    trf_free(allocator, scratch);
    return block != NULL;
}

static void gather_pieces(const trf_tree_source *source, trf_piece *pieces, trf_tree *tree)
{
    trf_prefault(pieces, source->count * sizeof *pieces);
    for (uint32_t i = 0; i < source->count; i++) {
        trf_box3 box;
        if (source->get_box(source->items, i, &box)) {
            pieces[tree->placed_count++] = (trf_piece){box.min, i | TRF_PIECE_TAG, box.max, 0};
        } else {
            tree->order[source->count - ++tree->boxless_count] = i;
        }
    }
}

bool trf_tree_build(const trf_allocator *allocator, const trf_scheduler *scheduler,
                    const trf_tree_source *source, trf_tree *tree)
{
    if (source->count > TRF_TREE_MAX_ITEMS) {
        return false;
    }
    trf_tree built = {.item_count = source->count};
    built.order = trf_alloc(allocator, source->count, sizeof *built.order);
    trf_piece *pieces = trf_alloc(allocator, source->count, sizeof *pieces);
    bool done = built.order && pieces;
    if (done) {
        gather_pieces(source, pieces, &built);
        done = !built.placed_count || place_pieces(allocator, scheduler, pieces, &built);
    }
    trf_free(allocator, pieces);
    trf_tree_free(allocator, done ? tree : &built);
    if (done) {
        built.built_cost = trf_tree_cost(&built);
        *tree = built;
    }
    return done;
}
