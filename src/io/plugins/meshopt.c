/* EXT_meshopt_compression, by meshoptimizer. */
#include "io/plugins/tables.h"

#include <meshoptimizer.h>
#include <stdio.h>

static int decompress(const trf_meshopt_view *view)
{
    switch (view->mode) {
    case TRF_MESHOPT_TRIANGLES:
        return meshopt_decodeIndexBuffer(view->elements, view->count, view->stride, view->bytes,
                                         view->size);
    case TRF_MESHOPT_INDICES:
        return meshopt_decodeIndexSequence(view->elements, view->count, view->stride, view->bytes,
                                           view->size);
    default:
        return meshopt_decodeVertexBuffer(view->elements, view->count, view->stride, view->bytes,
                                          view->size);
    }
}

static trf_result decode(const trf_meshopt_view *view, trf_error *error, void *user)
{
    (void)user;
    int status = decompress(view);
    if (status != 0) {
        snprintf(error->message, sizeof error->message, "%s",
                 status == -1 ? "its header is of an unknown version" : "it is damaged");
        return TRF_ERROR_FORMAT;
    }
    if (view->filter == TRF_MESHOPT_OCTAHEDRAL) {
        meshopt_decodeFilterOct(view->elements, view->count, view->stride);
    } else if (view->filter == TRF_MESHOPT_QUATERNION) {
        meshopt_decodeFilterQuat(view->elements, view->count, view->stride);
    } else if (view->filter == TRF_MESHOPT_EXPONENTIAL) {
        meshopt_decodeFilterExp(view->elements, view->count, view->stride);
    }
    return TRF_OK;
}

TRF_PLUGIN_EXPORT const trf_meshopt_table trf_plugin_table = {decode};
