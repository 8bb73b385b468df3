/*
 * On a scheduler, each task takes a band of rows. It cannot wait for a parent in an earlier band,
 * so it works that matrix out for itself. A model's rows lie together, so few need to. Where many
 * do, as in a tree that was built level by level, the task gives up, and one thread does the rest.
 */
#include "scene/sweep.h"

#include "scene/stale_path.h"

#include <string.h>

enum {
    LEAST_BAND_ROWS = 4096,
    MOST_BANDS = 64,
    CLIMBING_STEPS = 256, /* what a band may spend on parents outside it */
};

typedef struct band {
    uint32_t next_row;
    uint32_t end;
    uint32_t updated;
} band;

typedef struct sweep_job {
    const trf_rows *rows;
    band bands[MOST_BANDS];
} sweep_job;

/* Stops early at a parent among the `foreign_count` rows from the first that has moved. */
static inline band advance(const trf_rows *rows, band rest, uint32_t foreign_count)
{
    const uint32_t *parents = rows->parent;
    const trf_affine *local = rows->local;
    trf_affine *world = rows->world;
    uint8_t *moved = rows->moved;
    uint32_t first_moved = rows->first_moved;
    for (; rest.next_row < rest.end; rest.next_row++) {
        uint32_t row = rest.next_row;
        uint32_t parent = parents[row];
        if (parent >= first_moved && parent - first_moved < foreign_count) {
            break;
        }
        if (moved[row] || moved[parent]) {
            trf_affine_multiply(&world[parent], &local[row], &world[row]);
            __atomic_store_n(&moved[row], 1, __ATOMIC_RELAXED);
            rest.updated++;
        }
    }
    return rest;
}

static void sweep_band(void *context, uint32_t index)
{
    sweep_job *job = context;
    const trf_rows *rows = job->rows;
    band rest = job->bands[index];
    uint32_t foreign_count = rest.next_row - rows->first_moved;
    uint32_t steps_left = CLIMBING_STEPS;
    trf_stale_path path = {0};
    trf_affine parent_world = TRF_AFFINE_IDENTITY;
    rest = advance(rows, rest, foreign_count);
    while (rest.next_row < rest.end) {
        uint32_t row = rest.next_row;
        if (rows->parent[row] != path.row) {
            path = trf_rows_climb(rows, rows->parent[row], steps_left);
            if (path.steps > steps_left) {
                break;
            }
            steps_left -= path.steps;
            parent_world = trf_rows_descend(rows, path);
        }
        if (rows->moved[row] || path.length) {
            trf_affine_multiply(&parent_world, &rows->local[row], &rows->world[row]);
            __atomic_store_n(&rows->moved[row], 1, __ATOMIC_RELAXED);
            rest.updated++;
        }
        rest.next_row++;
        rest = advance(rows, rest, foreign_count);
    }
    job->bands[index] = rest;
}

/* Judged by the last rows, to save waking threads that would only give up. */
static bool has_few_foreign_parents(const trf_rows *rows)
{
    uint32_t start = rows->count - LEAST_BAND_ROWS;
    uint32_t parent = rows->parent[rows->count - 1];
    return parent >= start || parent < rows->first_moved || parent == rows->parent[start];
}

uint32_t trf_rows_sweep(const trf_rows *rows, const trf_scheduler *scheduler)
{
    uint32_t first = rows->first_moved;
    uint64_t count = rows->count - first;
    bool splits = scheduler->run && count / LEAST_BAND_ROWS > 1 && has_few_foreign_parents(rows);
    uint32_t band_count = splits ? (uint32_t)TRF_MIN(count / LEAST_BAND_ROWS, MOST_BANDS) : 1;
    sweep_job job = {.rows = rows};
    for (uint32_t i = 0; i < band_count; i++) {
        job.bands[i].next_row = first + (uint32_t)(count * i / band_count);
        job.bands[i].end = first + (uint32_t)(count * (i + 1) / band_count);
    }
    if (splits) {
        trf_run_tasks(scheduler, sweep_band, &job, band_count);
    }
    uint32_t updated = 0;
    for (uint32_t i = 0; i < band_count; i++) {
        updated += advance(rows, job.bands[i], 0).updated;
    }
    memset(rows->moved + first, 0, (size_t)count);
    return updated;
}
