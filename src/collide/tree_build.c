/*
 * Building a tree: batches are split in two from the top down, and the forks then collapsed into
 * nodes. The first levels are split in waves, and each subtree below them is a task with a stretch
 * of forks to itself. So tasks share nothing and allocate nothing, and the tree does not depend on
 * how they are scheduled.
 */
#include "collide/tree.h"

#include "base/context.h"
#include "base/pages.h"
#include "collide/fork.h"

#include <float.h>

#define WAVES      6
#define TASKS      ((size_t)1 << WAVES)
#define CACHE_LINE 64

/* With fewer items, threads cost more than they save. */
#define LEAST_SHARED 8192

/* A node takes room in the cache, so it costs as if this many items' share of rays more met it. */
#define NODE_RENT 8

typedef struct subtree {
    trf_batch batch; /* of no pieces where there is nothing to do */
    trf_price price;
    uint32_t link;
} subtree;

typedef struct builder {
    const trf_tree_source *source;
    trf_tree *tree;
    trf_piece *pieces;
    trf_fork *forks;   /* one for each item, then one for each subtree of the waves */
    subtree *subtrees; /* from 1, and the halves of each at twice its number */
    uint32_t wave;     /* the number of its first subtree, and how many it has */
    float unit;        /* one over the tree's longest side, so that areas stay finite */
    float rent;
} builder;

static float area_of(const builder *job, const trf_batch *batch)
{
    trf_f4 size = trf_f4_sub(batch->bounds.high, batch->bounds.low);
    size = trf_f4_mul(size, trf_f4_splat(job->unit));
    float x = trf_f4_get(size, 0), y = trf_f4_get(size, 1), z = trf_f4_get(size, 2);
    return x * (y + z) + y * z;
}

static void set_scale(builder *job, const trf_batch *all)
{
    job->unit = 1 / trf_max(trf_batch_longest_side(all), FLT_MIN);
    job->rent = NODE_RENT * trf_max(area_of(job, all), FLT_EPSILON) / (float)all->count;
}

static void make_leaf(const builder *job, subtree *leaf)
{
    const trf_batch *batch = &leaf->batch;
    for (uint32_t i = batch->first; i < batch->first + batch->count; i++) {
        job->tree->order[i] = job->pieces[i].tagged_index & ~TRF_PIECE_TAG;
    }
    memcpy(&job->pieces[batch->first], &batch->bounds, sizeof *job->pieces);
    leaf->price = (trf_price){0};
    leaf->link = trf_leaf_link(batch->first, batch->count);
}

static void split(const builder *job, const subtree *whole, uint32_t depth, subtree halves[2])
{
    if (depth < TRF_TREE_SAH_DEPTH) {
        trf_batch_split(job->pieces, &whole->batch, &halves[0].batch, &halves[1].batch);
    } else {
        trf_batch_halve(job->pieces, &whole->batch, &halves[0].batch, &halves[1].batch);
    }
}

static void make_fork(const builder *job, subtree *whole, const subtree halves[2], uint32_t link)
{
    trf_fork *fork = &job->forks[link];
    fork->links[0] = halves[0].link;
    fork->links[1] = halves[1].link;
    whole->link = link;
    whole->price = trf_fork_price(fork, &halves[0].price, &halves[1].price,
                                  area_of(job, &whole->batch) + job->rent);
}

/* Makes forks from `next` on, fewer than it has items, and returns the first that it left. */
static uint32_t build_subtree(const builder *job, subtree *whole, uint32_t depth, uint32_t next)
{
    if (whole->batch.count <= TRF_LEAF_SIZE) {
        make_leaf(job, whole);
        return next;
    }
    subtree halves[2];
    split(job, whole, depth, halves);
    next = build_subtree(job, &halves[0], depth + 1, next);
    next = build_subtree(job, &halves[1], depth + 1, next);
    make_fork(job, whole, halves, next);
    return next + 1;
}

static void run_wave_task(void *argument, uint32_t index)
{
    const builder *job = argument;
    size_t number = job->wave + index;
    subtree *task = &job->subtrees[number];
    if (job->wave < TASKS && task->batch.count > TRF_LEAF_SIZE) {
        split(job, task, 0, &job->subtrees[2 * number]);
    } else if (task->batch.count) {
        build_subtree(job, task, WAVES, task->batch.first);
    }
}

static void build_in_waves(builder *job, const trf_scheduler *scheduler, subtree *all)
{
    subtree *subtrees = memset(job->subtrees, 0, 2 * TASKS * sizeof *job->subtrees);
    subtrees[1] = *all;
    for (job->wave = 1; job->wave <= TASKS; job->wave *= 2) {
        trf_run_tasks(scheduler, run_wave_task, job, job->wave);
    }
    for (size_t i = TASKS - 1; i > 0; i--) {
        if (subtrees[2 * i].batch.count) {
            make_fork(job, &subtrees[i], &subtrees[2 * i], all->batch.count + (uint32_t)i);
        }
    }
    *all = subtrees[1];
}

static bool build_nodes(const trf_allocator *allocator, const trf_scheduler *scheduler,
                        builder *job, subtree *all)
{
    set_scale(job, &all->batch);
    if (job->subtrees) {
        build_in_waves(job, scheduler, all);
    } else {
        build_subtree(job, all, 0, 0);
    }
    trf_tree *tree = job->tree;
    size_t count = TRF_MAX(all->price.node_counts[0], 1);
    char *block = tree->node_block = trf_alloc(allocator, count + 1, sizeof *tree->nodes);
    if (block) {
        tree->nodes = (trf_tree_node *)(block + -(uintptr_t)block % CACHE_LINE);
        trf_prefer_huge_pages(tree->nodes, count * sizeof *tree->nodes);
        trf_forks_collapse(job->forks, job->pieces, all->link, tree);
    }
    return block != NULL;
}

/* The pieces of a run of items, at its start. Those that have no box go to its end in the order. */
static trf_batch gather_run(const builder *job, uint32_t first, uint32_t end)
{
    uint32_t count = 0;
    for (uint32_t i = first, last = end; i < end; i++) {
        trf_box3 box;
        if (job->source->get_box(job->source->items, i, &box)) {
            job->pieces[first + count++] = (trf_piece){box.min, i | TRF_PIECE_TAG, box.max, 0};
        } else {
            job->tree->order[--last] = i;
        }
    }
    return trf_batch_measure(job->pieces, first, count);
}

static uint32_t run_start(const builder *job, uint32_t index)
{
    return (uint32_t)((uint64_t)job->source->count * index / TASKS);
}

static void run_gather_task(void *argument, uint32_t index)
{
    const builder *job = argument;
    job->subtrees[index].batch = gather_run(job, run_start(job, index), run_start(job, index + 1));
}

/* gather_run() for all items, by joining shorter runs. */
static trf_batch gather_in_tasks(builder *job, const trf_scheduler *scheduler)
{
    trf_run_tasks(scheduler, run_gather_task, job, TASKS);
    trf_batch all = job->subtrees[0].batch;
    for (uint32_t i = 1; i < TASKS; i++) {
        trf_batch_append(job->pieces, &all, &job->subtrees[i].batch);
    }
    uint32_t *order = job->tree->order, last = job->source->count;
    for (uint32_t i = TASKS; i-- > 0;) {
        const trf_batch *run = &job->subtrees[i].batch;
        uint32_t boxless = run_start(job, i + 1) - run->first - run->count;
        last -= boxless;
        memmove(order + last, order + run->first + run->count, boxless * sizeof *order);
    }
    return all;
}

static bool fill(const trf_allocator *allocator, const trf_scheduler *scheduler, builder *job)
{
    trf_tree *tree = job->tree;
    trf_prefer_huge_pages(job->pieces, tree->item_count * sizeof *job->pieces);
    trf_prefer_huge_pages(tree->order, tree->item_count * sizeof *tree->order);
    subtree all = {.batch = job->subtrees ? gather_in_tasks(job, scheduler)
                                          : gather_run(job, 0, tree->item_count)};
    tree->placed_count = all.batch.count;
    tree->boxless_count = tree->item_count - all.batch.count;
    return !all.batch.count || build_nodes(allocator, scheduler, job, &all);
}

bool trf_tree_build(const trf_allocator *allocator, const trf_scheduler *scheduler,
                    const trf_tree_source *source, trf_tree *tree)
{
    uint32_t count = source->count;
    if (count > TRF_TREE_MAX_ITEMS) {
        return false;
    }
    bool shared = count >= LEAST_SHARED;
    trf_tree built = {.item_count = count};
    builder job = {.source = source, .tree = &built};
    built.order = trf_alloc(allocator, count, sizeof *built.order);
    job.pieces = trf_alloc(allocator, count, sizeof *job.pieces);
    job.forks = trf_alloc(allocator, count + TASKS, sizeof *job.forks);
    job.subtrees = shared ? trf_alloc(allocator, 2 * TASKS, sizeof *job.subtrees) : NULL;
    bool done = built.order && job.pieces && job.forks && (job.subtrees || !shared) &&
                fill(allocator, scheduler, &job);
    trf_free(allocator, job.subtrees);
    trf_free(allocator, job.forks);
    trf_free(allocator, job.pieces);
    trf_tree_free(allocator, done ? tree : &built);
    if (done) {
        built.built_cost = trf_tree_cost(&built);
        *tree = built;
    }
    return done;
}
