#include "io/output/tracks.h"

#include <math.h>
#include <stdlib.h>

#define SAMPLES_PER_SECOND 60
#define MAX_STEPS_PER_KEY  64

uint32_t trf_track_next_target(const trf_graph *graph, const trf_name_index *names,
                               const trf_track_desc *track, uint32_t slot)
{
    const trf_node_record *records = graph->records.items;
    uint32_t target = trf_name_index_find(graph, names, track->node_name, track->source_index);
    bool needs_mesh = track->kind == TRF_TRACK_MORPH_WEIGHTS || track->kind == TRF_TRACK_MATERIAL;
    if (!target || !needs_mesh || records[target].kind == TRF_NODE_MESH) {
        return slot ? 0 : target;
    }
    slot = slot ? records[slot].next_sibling : records[target].first_child;
    while (slot && !(records[slot].kind == TRF_NODE_MESH &&
                     records[slot].source_index == records[target].source_index &&
                     trf_node_is_named(&records[slot], records[target].name))) {
        slot = records[slot].next_sibling;
    }
    return slot;
}

uint32_t trf_track_value_size(const trf_track_desc *track)
{
    size_t values_per_key = track->interpolation == TRF_INTERPOLATION_CUBIC_SPLINE ? 3 : 1;
    return (uint32_t)(track->value_count / track->key_count / values_per_key);
}

static void add_time(trf_saving *saving, trf_times *times, double time)
{
    trf_saving_check_memory(saving, TRF_ARRAY_PUSH(&saving->ctx->allocator, times, (float)time));
}

void trf_track_add_sample_times(trf_saving *saving, const trf_track_desc *track, trf_times *times)
{
    bool steps = track->interpolation == TRF_INTERPOLATION_STEP;
    bool curved = !steps && (track->interpolation != TRF_INTERPOLATION_LINEAR ||
                             track->kind == TRF_TRACK_EULER);
    add_time(saving, times, track->times[0]);
    for (uint32_t key = 1; key < track->key_count && trf_saving_ok(saving); key++) {
        double start = track->times[key - 1];
        double span = track->times[key] - start;
        int count = curved ? (int)fmin(ceil(span * SAMPLES_PER_SECOND), MAX_STEPS_PER_KEY) : 0;
        for (int i = 1; i < count; i++) {
            add_time(saving, times, start + span * i / count);
        }
        // A jump is a ramp that no player can land on.
        if (steps || span == 0) {
            add_time(saving, times, nextafterf(track->times[key], -INFINITY));
        }
        add_time(saving, times, track->times[key]);
    }
}

static int compare_times(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

void trf_times_sort(trf_times *times)
{
    if (times->count == 0) {
        return;
    }
    qsort(times->items, times->count, sizeof *times->items, compare_times);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < times->count; i++) {
        if (times->items[i] > times->items[kept - 1]) {
            times->items[kept++] = times->items[i];
        }
    }
    times->count = kept;
}
