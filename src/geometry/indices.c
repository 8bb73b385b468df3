/* Indices are kept in 32 bits, so that all which reads them has one case. */
#include "geometry/geometry.h"

static uint32_t index_at(trf_index_type type, const void *indices, uint32_t i)
{
    return type == TRF_INDEX_UINT16 ? ((const uint16_t *)indices)[i]
                                    : ((const uint32_t *)indices)[i];
}

static trf_result check_indices(trf_context *ctx, const trf_geometry_data *data,
                                trf_index_type type, uint32_t count, const void *indices)
{
    if ((type != TRF_INDEX_UINT32 && type != TRF_INDEX_UINT16) || (count && !indices)) {
        return trf_fail_argument(ctx, "geometry: the indices are NULL or of an unknown type");
    }
    if (count > TRF_MAX_INDICES) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "geometry: %u indices, past the limit of %u", count,
                        TRF_MAX_INDICES);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (index_at(type, indices, i) >= data->vertex_count) {
            return trf_fail_argument(ctx, "geometry: index %u is %u, out of range for %u vertices",
                                     i, index_at(type, indices, i), data->vertex_count);
        }
    }
    return TRF_OK;
}

static void widen(trf_index_type type, uint32_t count, const void *indices, uint32_t *stored)
{
    for (uint32_t i = 0; i < count; i++) {
        stored[i] = index_at(type, indices, i);
    }
}

void trf_geometry_share_indices(trf_context *ctx, trf_geometry_data *data, trf_blob *indices)
{
    data->index_count = indices ? (uint32_t)(indices->size / sizeof(uint32_t)) : 0;
    trf_buffer_replace(&ctx->allocator, &data->indices, trf_blob_retain(indices),
                       trf_geometry_touch(ctx, data));
}

uint32_t *trf_geometry_new_indices(trf_context *ctx, trf_geometry_data *data, uint32_t count)
{
    trf_blob *blob = trf_blob_create(&ctx->allocator, NULL, count, sizeof(uint32_t));
    if (!blob) {
        return NULL;
    }
    trf_geometry_share_indices(ctx, data, blob);
    trf_blob_release(blob);
    return trf_blob_data(data->indices.blob);
}

trf_result trf_geometry_set_indices(trf_context *ctx, trf_geometry geometry, trf_index_type type,
                                    uint32_t count, const void *indices)
{
    trf_geometry_data *data = trf_geometry_require(ctx, geometry);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    TRF_TRY(check_indices(ctx, data, type, count, indices));
    trf_blob *blob = NULL;
    if (indices) {
        blob = trf_blob_create(&ctx->allocator, NULL, count, sizeof(uint32_t));
        if (!blob) {
            return trf_fail_memory(ctx);
        }
        widen(type, count, indices, trf_blob_data(blob));
    }
    trf_geometry_share_indices(ctx, data, blob);
    trf_blob_release(blob);
    return TRF_OK;
}

trf_result trf_geometry_update_indices(trf_context *ctx, trf_geometry geometry, trf_index_type type,
                                       uint32_t first, uint32_t count, const void *indices)
{
    trf_geometry_data *data = trf_geometry_require(ctx, geometry);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!data->indices.blob || (uint64_t)first + count > data->index_count) {
        return trf_fail_argument(ctx, "geometry: %u indices from %u on, but there are only %u",
                                 count, first, data->index_count);
    }
    TRF_TRY(check_indices(ctx, data, type, count, indices));
    uint32_t *stored = trf_buffer_edit(&ctx->allocator, &data->indices, first * sizeof *stored,
                                       count * sizeof *stored, data->resource.version + 1);
    if (!stored) {
        return trf_fail_memory(ctx);
    }
    widen(type, count, indices, stored);
    trf_geometry_touch(ctx, data);
    return TRF_OK;
}

const uint32_t *trf_geometry_get_indices(const trf_context *ctx, trf_geometry geometry,
                                         uint32_t *out_count)
{
    const trf_geometry_data *data = trf_geometry_find(ctx, geometry);
    if (out_count) {
        *out_count = data ? data->index_count : 0;
    }
    return data ? trf_blob_data(data->indices.blob) : NULL;
}
