#include "animation/tape.h"

#include "animation/quat4.h"

#include <trefoil/math/quat.h>

#include <string.h>

/* Exporters bake rounding noise into values that never change. This is some 16 float steps. */
#define NOISE 1e-6f

/* Where the next vector and the next rotation of a band go. */
typedef struct band_places {
    uint32_t first_track;
    uint32_t vector;
    uint32_t rotation;
} band_places;

typedef struct tape_builder {
    const trf_allocator *allocator;
    trf_tape *tape;
    trf_map bands_by_times; /* from a hash to a band's number plus 1 */
    uint32_t *band_of_track;
    band_places *places;
} tape_builder;

static bool fits_a_band(const trf_track *track)
{
    return trf_track_drives_joint(track) && !trf_track_is_spline(track);
}

static bool is_constant(const trf_track *track)
{
    const float *values = track->desc.values;
    for (size_t i = track->width; i < track->desc.value_count; i++) {
        float first = values[i % track->width];
        if (fabsf(values[i] - first) > NOISE * fabsf(first)) {
            return false;
        }
    }
    return true;
}

static trf_band empty_band_for(const trf_track *track)
{
    static const float only_time = 0;
    if (is_constant(track)) {
        return (trf_band){.times = &only_time, .key_count = 1, .steps = true};
    }
    return (trf_band){
        .times = track->desc.times,
        .key_count = track->desc.key_count,
        .steps = track->desc.interpolation == TRF_INTERPOLATION_STEP,
        .turns_gently = true,
    };
}

static bool keys_match(const trf_band *a, const trf_band *b)
{
    return a->key_count == b->key_count && a->steps == b->steps &&
           memcmp(a->times, b->times, a->key_count * sizeof *a->times) == 0;
}

/* Counts a track into the band for its times, which may be a new one. */
static bool join_band(tape_builder *builder, const trf_track *track, uint32_t *out_band)
{
    trf_tape *tape = builder->tape;
    trf_band wanted = empty_band_for(track);
    uint64_t hash = trf_hash_bytes(wanted.times, wanted.key_count * sizeof(float)) + wanted.steps;
    uint32_t number = (uint32_t)trf_map_get(&builder->bands_by_times, hash);
    if (!number || !keys_match(&tape->bands.items[number - 1], &wanted)) {
        number = tape->bands.count + 1;
        if (!TRF_ARRAY_PUSH(builder->allocator, &tape->bands, wanted) ||
            !trf_map_set(builder->allocator, &builder->bands_by_times, hash, number)) {
            return false;
        }
    }
    trf_band *band = &tape->bands.items[number - 1];
    band->rotation_count += track->desc.kind == TRF_TRACK_ROTATION;
    band->vector_count += track->desc.kind != TRF_TRACK_ROTATION;
    *out_band = number - 1;
    return true;
}

static size_t cell_count(const trf_band *band)
{
    return (size_t)band->key_count * (band->vector_count + band->rotation_count);
}

/* Gives each band its cells and its run of `tracks`. */
static bool allot_space(tape_builder *builder)
{
    trf_tape *tape = builder->tape;
    size_t total = 0;
    for (uint32_t i = 0; i < tape->bands.count; i++) {
        total += cell_count(&tape->bands.items[i]);
    }
    tape->cells = trf_alloc(builder->allocator, total, sizeof *tape->cells);
    builder->places = trf_alloc(builder->allocator, tape->bands.count, sizeof *builder->places);
    if (!tape->cells || !builder->places) {
        return false;
    }
    trf_cell *cells = tape->cells;
    uint32_t track_count = 0;
    for (uint32_t i = 0; i < tape->bands.count; i++) {
        trf_band *band = &tape->bands.items[i];
        band->keys = cells;
        builder->places[i] = (band_places){track_count, 0, band->vector_count};
        cells += cell_count(band);
        track_count += band->vector_count + band->rotation_count;
    }
    return TRF_ARRAY_RESIZE(builder->allocator, &tape->tracks, track_count);
}

static void record_vectors(const trf_band *band, uint32_t place, const trf_track *track)
{
    size_t stride = band->vector_count + band->rotation_count;
    for (uint32_t key = 0; key < band->key_count; key++) {
        const float *value = trf_track_key(track, key);
        band->keys[key * stride + place] = (trf_cell){{value[0], value[1], value[2], 1}};
    }
}

/* Of a rotation's two quaternions, each key gets the one nearer to the key before. */
static void record_rotations(trf_band *band, uint32_t place, const trf_track *track)
{
    size_t stride = band->vector_count + band->rotation_count;
    trf_quat previous = {0};
    for (uint32_t key = 0; key < band->key_count; key++) {
        const float *value = trf_track_key(track, key);
        trf_quat q = trf_quat_normalize(trf_quat_make(value[0], value[1], value[2], value[3]));
        float dot = key ? trf_quat_dot(previous, q) : 1;
        previous = dot < 0 ? trf_quat_make(-q.x, -q.y, -q.z, -q.w) : q;
        band->keys[key * stride + place] = trf_cell_from_quat(previous);
        band->turns_gently &= fabsf(dot) >= TRF_NEAR_DOT;
    }
}

static void record_track(tape_builder *builder, const trf_track *track, uint32_t number)
{
    trf_band *band = &builder->tape->bands.items[builder->band_of_track[number]];
    band_places *places = &builder->places[builder->band_of_track[number]];
    bool rotates = track->desc.kind == TRF_TRACK_ROTATION;
    uint32_t place = rotates ? places->rotation++ : places->vector++;
    builder->tape->tracks.items[places->first_track + place] = number;
    if (rotates) {
        record_rotations(band, place, track);
    } else {
        record_vectors(band, place, track);
    }
}

static void transpose_rotations(const trf_band *band)
{
    size_t stride = band->vector_count + band->rotation_count;
    for (uint32_t key = 0; key < band->key_count; key++) {
        for (uint32_t i = 0; i + 4 <= band->rotation_count; i += 4) {
            trf_cell *four = band->keys + key * stride + band->vector_count + i;
            trf_quat4 lanes = trf_quat4_gather(four, 1);
            memcpy(four, &lanes, sizeof lanes);
        }
    }
}

static bool build(tape_builder *builder, const trf_track *tracks, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (fits_a_band(&tracks[i]) &&
            !join_band(builder, &tracks[i], &builder->band_of_track[i])) {
            return false;
        }
    }
    if (!allot_space(builder)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (fits_a_band(&tracks[i])) {
            record_track(builder, &tracks[i], i);
        } else if (trf_track_drives_joint(&tracks[i]) &&
                   !TRF_ARRAY_PUSH(builder->allocator, &builder->tape->tracks, i)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < builder->tape->bands.count; i++) {
        transpose_rotations(&builder->tape->bands.items[i]);
    }
    return true;
}

trf_tape *trf_tape_create(const trf_allocator *allocator, const trf_track *tracks, uint32_t count)
{
    tape_builder builder = {
        .allocator = allocator,
        .tape = trf_alloc_zeroed(allocator, 1, sizeof(trf_tape)),
        .band_of_track = trf_alloc(allocator, count, sizeof(uint32_t)),
    };
    if (!builder.tape || !builder.band_of_track || !build(&builder, tracks, count)) {
        trf_tape_destroy(allocator, builder.tape);
        builder.tape = NULL;
    }
    trf_map_free(allocator, &builder.bands_by_times);
    trf_free(allocator, builder.band_of_track);
    trf_free(allocator, builder.places);
    return builder.tape;
}

void trf_tape_destroy(const trf_allocator *allocator, trf_tape *tape)
{
    if (tape) {
        trf_free(allocator, tape->bands.items);
        trf_free(allocator, tape->tracks.items);
        trf_blob_release(tape->last_channels);
        trf_free(allocator, tape->cells);
        trf_free(allocator, tape);
    }
}
