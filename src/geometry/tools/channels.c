#include "geometry/tools/channels.h"

#include <string.h>

trf_blob *trf_channel_values(const trf_geometry_data *data, trf_channel channel)
{
    if (channel.target == TRF_NO_TARGET) {
        const trf_attribute *attribute = trf_geometry_find_attribute(data, channel.name);
        return attribute && attribute->components == channel.components ? attribute->values.blob
                                                                        : NULL;
    }
    if (channel.target >= data->morph_targets.count) {
        return NULL;
    }
    const trf_morph_target *target = &data->morph_targets.items[channel.target];
    if (strcmp(channel.name, TRF_ATTRIBUTE_POSITION) == 0) {
        return target->positions;
    }
    if (strcmp(channel.name, TRF_ATTRIBUTE_NORMAL) == 0) {
        return target->normals;
    }
    bool is_color = strcmp(channel.name, TRF_ATTRIBUTE_COLOR) == 0;
    return is_color && target->color_components == channel.components ? target->colors : NULL;
}

trf_geometry_data *trf_geometry_keep_if(trf_context *ctx, trf_geometry_data *data, bool complete)
{
    if (!complete) {
        trf_geometry_release(ctx, (trf_geometry){trf_resource_id(data)});
    }
    return complete ? data : NULL;
}

trf_geometry_data *trf_geometry_new_like(trf_context *ctx, const trf_geometry_data *pattern,
                                         uint32_t vertex_count, trf_channel_maker *make, void *user)
{
    trf_geometry_data *data = trf_geometry_new(ctx, vertex_count);
    bool made =
        data && trf_replace_string(&ctx->allocator, &data->resource.name, pattern->resource.name);
    for (uint32_t i = 0; made && i < pattern->attributes.count; i++) {
        const trf_attribute *like = &pattern->attributes.items[i];
        trf_blob *values = NULL;
        made = make(user, (trf_channel){like->name, like->components, TRF_NO_TARGET}, &values) &&
               trf_geometry_share_attribute(ctx, data, like->name, like->components, values);
        trf_blob_release(values);
    }
    return trf_geometry_keep_if(ctx, data, made);
}

bool trf_geometry_make_target(trf_context *ctx, trf_geometry_data *data, const char *name,
                              trf_channel_maker *make, void *user)
{
    uint32_t number = data->morph_targets.count;
    const trf_attribute *color = trf_geometry_find_attribute(data, TRF_ATTRIBUTE_COLOR);
    trf_morph_target target = {.name = (char *)name,
                               .color_components = color ? color->components : 0};
    bool made = make(user, (trf_channel){TRF_ATTRIBUTE_POSITION, 3, number}, &target.positions) &&
                (!trf_geometry_find_attribute(data, TRF_ATTRIBUTE_NORMAL) ||
                 make(user, (trf_channel){TRF_ATTRIBUTE_NORMAL, 3, number}, &target.normals)) &&
                (!color || make(user, (trf_channel){color->name, color->components, number},
                                &target.colors)) &&
                trf_geometry_share_morph_target(ctx, data, &target);
    trf_blob_release(target.positions);
    trf_blob_release(target.normals);
    trf_blob_release(target.colors);
    return made;
}

trf_geometry_data *trf_geometry_derive(trf_context *ctx, const trf_geometry_data *source,
                                       uint32_t vertex_count, trf_channel_maker *make, void *user)
{
    trf_geometry_data *data = trf_geometry_new_like(ctx, source, vertex_count, make, user);
    if (!data) {
        return NULL;
    }
    data->draw_range = source->draw_range;
    bool made = trf_geometry_set_groups(ctx, (trf_geometry){data->resource.id},
                                        source->groups.count, source->groups.items) == TRF_OK;
    for (uint32_t i = 0; made && i < source->morph_targets.count; i++) {
        made = trf_geometry_make_target(ctx, data, source->morph_targets.items[i].name, make, user);
    }
    return trf_geometry_keep_if(ctx, data, made);
}

typedef struct gathering {
    const trf_allocator *allocator;
    const trf_geometry_data *source;
    uint32_t count;
    const uint32_t *origins;
} gathering;

static bool gather_channel(void *user, trf_channel channel, trf_blob **out_values)
{
    const gathering *job = user;
    const float *from = trf_blob_data(trf_channel_values(job->source, channel));
    if (!from) {
        return true;
    }
    size_t components = channel.components;
    *out_values = trf_blob_create(job->allocator, NULL, job->count, components * sizeof(float));
    float *to = trf_blob_data(*out_values);
    for (size_t vertex = 0; to && vertex < job->count; vertex++) {
        for (size_t i = 0; i < components; i++) {
            to[vertex * components + i] = from[job->origins[vertex] * components + i];
        }
    }
    return to != NULL;
}

trf_geometry_data *trf_geometry_gather(trf_context *ctx, const trf_geometry_data *source,
                                       uint32_t vertex_count, const uint32_t *origins)
{
    gathering job = {&ctx->allocator, source, vertex_count, origins};
    return trf_geometry_derive(ctx, source, vertex_count, gather_channel, &job);
}
