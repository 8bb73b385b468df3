#include "query/overlaps.h"

/* How far before a plane, in metres, a corner is still taken to lie in it. */
#define FLUSH 1e-5

static inline bool covers(const trf_overlap *face, const wide3 corners[3])
{
    bool behind = face->on_face;
    for (int i = 0; i < 3 && behind; i++) {
        behind = wide_dot(wide_sub(corners[i], face->corners[0]), face->normal) <= FLUSH;
    }
    return behind;
}

bool trf_overlaps_cover(const trf_overlaps *self, const wide3 corners[3])
{
    for (uint32_t i = 0; i < self->count; i++) {
        if (covers(&self->items[i], corners)) {
            return true;
        }
    }
    return false;
}

void trf_overlaps_add(trf_overlaps *self, const trf_overlap *overlap)
{
    for (uint32_t i = self->count; overlap->on_face && i-- > 0;) {
        if (covers(overlap, self->items[i].corners)) {
            self->items[i] = self->items[--self->count];
        }
    }
    if (self->count < TRF_FENCE_CAPACITY) {
        self->items[self->count++] = *overlap;
        return;
    }
    trf_overlap *shallowest = self->items;
    for (uint32_t i = 1; i < self->count; i++) {
        shallowest = self->items[i].depth < shallowest->depth ? &self->items[i] : shallowest;
    }
    if (overlap->depth > shallowest->depth) {
        *shallowest = *overlap;
    }
}

double trf_overlaps_depth(const trf_overlaps *self)
{
    double deepest = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        deepest = wide_max(deepest, self->items[i].depth);
    }
    return deepest;
}

wide3 trf_overlaps_limit(const trf_overlaps *self, wide3 wish, double longest)
{
    trf_fence fence;
    fence.count = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        trf_fence_add(&fence, self->items[i].normal, self->items[i].depth);
    }
    return trf_fence_limit(&fence, wish, longest);
}
