#include "animation/track.h"

#include <math.h>
#include <string.h>

void trf_track_desc_init(trf_track_desc *desc, uint32_t struct_size, trf_track_kind kind)
{
    trf_track_desc defaults = {
        .kind = kind,
        .source_index = TRF_NO_INDEX,
        .component = TRF_NO_INDEX,
        .material_index = TRF_NO_INDEX,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static const char *text_of(const char *name)
{
    return name ? name : "";
}

static const char *const KIND_NOUNS[] = {"position", "rotation",   "scale",   "Euler",
                                         "morph",    "visibility", "material"};

const char *trf_track_noun(const trf_track *track)
{
    return KIND_NOUNS[track->desc.kind];
}

#define fail_track(ctx, desc, format, ...)                                                         \
    trf_fail_argument(ctx, "the %s track of \"%.200s\": " format, KIND_NOUNS[(desc)->kind],        \
                      text_of((desc)->node_name), __VA_ARGS__)

static uint32_t values_per_key(const trf_track_desc *desc)
{
    return desc->interpolation == TRF_INTERPOLATION_CUBIC_SPLINE ? 3 : 1;
}

/* How many floats the target has in all; for morph weights, how many it may have. */
static uint32_t target_width(const trf_track_desc *desc)
{
    switch (desc->kind) {
    case TRF_TRACK_ROTATION:
        return 4;
    case TRF_TRACK_VISIBLE:
        return 1;
    case TRF_TRACK_MORPH_WEIGHTS:
        return UINT32_MAX;
    case TRF_TRACK_MATERIAL:
        return trf_material_property_get_size(desc->property);
    default:
        return 3;
    }
}

static uint32_t value_width(const trf_track_desc *desc)
{
    if (desc->component != TRF_NO_INDEX || desc->morph_name) {
        return 1;
    }
    if (desc->kind == TRF_TRACK_MORPH_WEIGHTS) {
        return TRF_MAX(1, (uint32_t)desc->value_count / desc->key_count / values_per_key(desc));
    }
    return target_width(desc);
}

static trf_result check_target(trf_context *ctx, const trf_track_desc *desc)
{
    if (target_width(desc) == 0) {
        return fail_track(ctx, desc, "there is no material property %d", (int)desc->property);
    }
    if (desc->component != TRF_NO_INDEX &&
        (desc->kind == TRF_TRACK_ROTATION || desc->component >= target_width(desc))) {
        return fail_track(ctx, desc, "component %u cannot be driven alone", desc->component);
    }
    return TRF_OK;
}

static trf_result check_counts(trf_context *ctx, const trf_track_desc *desc)
{
    if (desc->key_count == 0 || !desc->times || !desc->values) {
        return fail_track(ctx, desc, "it has no %s", desc->key_count ? "times or values" : "keys");
    }
    if (desc->value_count > TRF_MAX_TRACK_VALUES) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "a track has %zu values, and the limit is %u",
                        desc->value_count, TRF_MAX_TRACK_VALUES);
    }
    uint32_t floats_per_key = value_width(desc) * values_per_key(desc);
    if ((uint64_t)desc->key_count * floats_per_key != desc->value_count) {
        return fail_track(ctx, desc, "it has %zu values for %u keys, not %u for each",
                          desc->value_count, desc->key_count, floats_per_key);
    }
    return TRF_OK;
}

static trf_result check_keys(trf_context *ctx, const trf_track_desc *desc)
{
    for (uint32_t key = 0; key < desc->key_count; key++) {
        if (!isfinite(desc->times[key])) {
            return fail_track(ctx, desc, "the time of key %u is not finite", key);
        }
        if (key > 0 && desc->times[key] < desc->times[key - 1]) {
            return fail_track(ctx, desc, "key times are not sorted: key %u at %g s follows %g s",
                              key, desc->times[key], desc->times[key - 1]);
        }
    }
    for (size_t i = 0; i < desc->value_count; i++) {
        if (!isfinite(desc->values[i])) {
            return fail_track(ctx, desc, "a value of key %zu is not finite",
                              i / (desc->value_count / desc->key_count));
        }
    }
    return TRF_OK;
}

/* Gives each target one spelling, so that fields which mean nothing cannot tell two apart. */
static void drop_unused_fields(trf_track_desc *desc)
{
    if (desc->kind != TRF_TRACK_MORPH_WEIGHTS || !*text_of(desc->morph_name)) {
        desc->morph_name = NULL;
    }
    if (desc->kind != TRF_TRACK_MATERIAL) {
        desc->property = TRF_PROPERTY_COLOR;
        desc->material_index = TRF_NO_INDEX;
    }
    if (desc->morph_name) {
        desc->component = TRF_NO_INDEX;
    }
}

/* Visibility always steps, and a smooth rotation is linear, as in three.js. */
static trf_result settle_interpolation(trf_context *ctx, trf_track_desc *desc)
{
    bool visibility = desc->kind == TRF_TRACK_VISIBLE;
    if ((unsigned)desc->interpolation > TRF_INTERPOLATION_SMOOTH ||
        (visibility && desc->interpolation == TRF_INTERPOLATION_CUBIC_SPLINE)) {
        return fail_track(ctx, desc, "it cannot have interpolation %d", (int)desc->interpolation);
    }
    if (visibility) {
        desc->interpolation = TRF_INTERPOLATION_STEP;
    } else if (desc->kind == TRF_TRACK_ROTATION &&
               desc->interpolation == TRF_INTERPOLATION_SMOOTH) {
        desc->interpolation = TRF_INTERPOLATION_LINEAR;
    }
    return TRF_OK;
}

/* Replaces the borrowed names of `desc` by copies; by NULL where memory runs out. */
static bool own_names(const trf_allocator *allocator, trf_track_desc *desc)
{
    char *node_name = NULL;
    char *morph_name = NULL;
    bool copied = trf_replace_string(allocator, &node_name, desc->node_name) &&
                  trf_replace_string(allocator, &morph_name, desc->morph_name);
    desc->node_name = node_name;
    desc->morph_name = morph_name;
    return copied;
}

static trf_blob *store_times(const trf_allocator *allocator, const trf_track_desc *desc,
                             const trf_track *neighbour)
{
    if (neighbour && neighbour->desc.key_count == desc->key_count &&
        memcmp(neighbour->times->bytes, desc->times, neighbour->times->size) == 0) {
        return trf_blob_retain(neighbour->times);
    }
    return trf_blob_create(allocator, desc->times, desc->key_count, sizeof(float));
}

trf_result trf_track_init(trf_context *ctx, const trf_track_desc *desc, const trf_track *neighbour,
                          trf_track *track)
{
    trf_track_desc given = trf_track_desc_default(TRF_TRACK_POSITION);
    TRF_TRY(trf_read_desc(ctx, desc, sizeof given, &given));
    if ((unsigned)given.kind >= TRF_COUNT_OF(KIND_NOUNS)) {
        return trf_fail_argument(ctx, "there is no kind of track %d", (int)given.kind);
    }
    drop_unused_fields(&given);
    TRF_TRY(settle_interpolation(ctx, &given));
    TRF_TRY(check_target(ctx, &given));
    TRF_TRY(check_counts(ctx, &given));
    TRF_TRY(check_keys(ctx, &given));

    *track = (trf_track){
        .desc = given,
        .width = value_width(&given),
        .times = store_times(&ctx->allocator, &given, neighbour),
        .values = trf_blob_create(&ctx->allocator, given.values, given.value_count, sizeof(float)),
    };
    track->desc.times = trf_blob_data(track->times);
    track->desc.values = trf_blob_data(track->values);
    if (!own_names(&ctx->allocator, &track->desc) || !track->times || !track->values) {
        trf_track_free(&ctx->allocator, track);
        return trf_fail_memory(ctx);
    }
    return TRF_OK;
}

bool trf_track_copy(const trf_allocator *allocator, const trf_track *source, trf_track *copy)
{
    *copy = *source;
    trf_blob_retain(copy->times);
    trf_blob_retain(copy->values);
    return own_names(allocator, &copy->desc);
}

void trf_track_free(const trf_allocator *allocator, trf_track *track)
{
    trf_free(allocator, track->desc.node_name);
    trf_free(allocator, track->desc.morph_name);
    trf_blob_release(track->times);
    trf_blob_release(track->values);
}

uint64_t trf_track_target_hash(const trf_track *track)
{
    const trf_track_desc *desc = &track->desc;
    // Named targets match across files, whose source indices differ.
    uint64_t hash = desc->node_name ? trf_hash_string(desc->node_name) : desc->source_index;
    hash = trf_hash_combine(hash, trf_hash_string(text_of(desc->morph_name)));
    hash = trf_hash_combine(hash, (uint64_t)desc->kind << 32 | desc->component);
    return trf_hash_combine(hash, (uint64_t)desc->property << 32 | desc->material_index);
}

bool trf_track_targets_match(const trf_track *a, const trf_track *b)
{
    const trf_track_desc *x = &a->desc;
    const trf_track_desc *y = &b->desc;
    return x->kind == y->kind && x->component == y->component && x->property == y->property &&
           x->material_index == y->material_index && a->width == b->width &&
           (x->node_name || x->source_index == y->source_index) &&
           strcmp(text_of(x->node_name), text_of(y->node_name)) == 0 &&
           strcmp(text_of(x->morph_name), text_of(y->morph_name)) == 0;
}
