/* All of a geometry's arrays that have values for each vertex, so that tools treat them alike. */
#ifndef TRF_SRC_GEOMETRY_TOOLS_CHANNELS_H
#define TRF_SRC_GEOMETRY_TOOLS_CHANNELS_H

#include "geometry/geometry.h"

/* As a channel's target: the attribute itself. */
#define TRF_NO_TARGET UINT32_MAX

/* An attribute, or a morph target's offsets from it. */
typedef struct trf_channel {
    const char *name;
    uint32_t components;
    uint32_t target;
} trf_channel;

/* NULL where the geometry has no such channel. */
trf_blob *trf_channel_values(const trf_geometry_data *data, trf_channel channel);

/* Makes a channel's new array; it may leave NULL for a target's. False when out of memory. */
typedef bool trf_channel_maker(void *user, trf_channel channel, trf_blob **out_values);

/*
 * A geometry with the name and the kinds of attribute of `pattern`, and nothing else yet. NULL when
 * out of memory.
 */
trf_geometry_data *trf_geometry_new_like(trf_context *ctx, const trf_geometry_data *pattern,
                                         uint32_t vertex_count, trf_channel_maker *make,
                                         void *user);

/* Appends a morph target whose arrays come from `make`. False when out of memory. */
bool trf_geometry_make_target(trf_context *ctx, trf_geometry_data *data, const char *name,
                              trf_channel_maker *make, void *user);

/* Both of those for each of the source's channels, with its groups and draw range. No indices. */
trf_geometry_data *trf_geometry_derive(trf_context *ctx, const trf_geometry_data *source,
                                       uint32_t vertex_count, trf_channel_maker *make, void *user);

/* trf_geometry_derive() where vertex i is a copy of the source's vertex `origins[i]`. */
trf_geometry_data *trf_geometry_gather(trf_context *ctx, const trf_geometry_data *source,
                                       uint32_t vertex_count, const uint32_t *origins);

/* `data` if `complete`; else it is released and this is NULL. Accepts NULL. */
trf_geometry_data *trf_geometry_keep_if(trf_context *ctx, trf_geometry_data *data, bool complete);

/* Ends a call that creates a geometry, which is NULL for want of memory. */
static inline trf_result trf_geometry_hand_over(trf_context *ctx, const trf_geometry_data *data,
                                                trf_geometry *out_geometry)
{
    out_geometry->id = trf_resource_id(data);
    return data ? TRF_OK : trf_fail_memory(ctx);
}

#endif
