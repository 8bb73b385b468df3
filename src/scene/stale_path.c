#include "scene/stale_path.h"

/* How many ancestors are taken at a time. */
#define PATH_LENGTH 256

trf_stale_path trf_rows_climb(const trf_rows *rows, uint32_t row, uint32_t most_steps)
{
    trf_stale_path path = {.row = row, .current = row};
    for (; row && row >= rows->first_moved; row = rows->parent[row]) {
        if (++path.steps > most_steps) {
            break;
        }
        // A parallel update marks rows meanwhile, but only below one that was marked already.
        if (__atomic_load_n(&rows->moved[row], __ATOMIC_RELAXED)) {
            path.current = rows->parent[row];
            path.length = path.steps;
        }
    }
    return path;
}

/*
 * Multiplies `world` by the local matrices of the `length` rows that end at `row`, from the top.
 * Rows link only upward, so a long path is cut into PATH_LENGTH stretches: four levels at most.
 */
static void descend(const trf_rows *rows, uint32_t row, uint32_t length, trf_affine *world)
{
    uint32_t stretch = (length - 1) / PATH_LENGTH + 1;
    uint32_t ends[PATH_LENGTH];
    uint32_t count = 0;
    for (uint32_t step = 0; step < length; step++, row = rows->parent[row]) {
        if (step == count * stretch) {
            ends[count++] = row;
        }
    }
    while (count-- > 0) {
        if (stretch == 1) {
            trf_affine_multiply(world, &rows->local[ends[count]], world);
        } else {
            descend(rows, ends[count], TRF_MIN(stretch, length - count * stretch), world);
        }
    }
}

trf_affine trf_rows_descend(const trf_rows *rows, trf_stale_path path)
{
    trf_affine world = rows->world[path.current];
    if (path.length) {
        descend(rows, path.row, path.length, &world);
    }
    return world;
}

trf_affine trf_graph_world(const trf_graph *graph, uint32_t row)
{
    const trf_rows *rows = &graph->rows;
    return rows->moved_count ? trf_rows_descend(rows, trf_rows_climb(rows, row, UINT32_MAX))
                             : rows->world[row];
}
