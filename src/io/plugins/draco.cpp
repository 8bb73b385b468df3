// KHR_draco_mesh_compression, by libdraco.
#include "io/plugins/tables.h"

#include <draco/compression/decode.h>

#include <cstdio>
#include <exception>

namespace
{

trf_result refuse(trf_error *error, const char *cause)
{
    std::snprintf(error->message, sizeof error->message, "%s", cause);
    return TRF_ERROR_FORMAT;
}

trf_result copy_attribute(draco::PointCloud &cloud, const trf_draco_attribute &wanted,
                          trf_error *error)
{
    int32_t index = cloud.GetAttributeIdByUniqueId(wanted.id);
    if (index < 0) {
        return refuse(error, "it lacks an attribute that the primitive names");
    }
    draco::PointAttribute &attribute = *cloud.attribute(index);
    attribute.set_normalized(false); // the accessor decides that
    float *out = wanted.values;
    for (draco::PointIndex i(0); i < cloud.num_points(); ++i, out += wanted.components) {
        draco::AttributeValueIndex value = attribute.mapped_index(i);
        if (value.value() >= attribute.size() ||
            !attribute.ConvertValue(value, static_cast<int8_t>(wanted.components), out)) {
            return refuse(error, "an attribute is damaged");
        }
    }
    return TRF_OK;
}

trf_result decode_mesh(trf_draco_mesh *out, trf_error *error)
{
    draco::DecoderBuffer buffer;
    buffer.Init(static_cast<const char *>(out->bytes), out->size);
    // A cloud of points is then a mesh with no faces.
    draco::Mesh mesh;
    auto type = draco::Decoder::GetEncodedGeometryType(&buffer);
    draco::Status status = type.ok() && type.value() == draco::POINT_CLOUD
                               ? draco::Decoder().DecodeBufferToGeometry(
                                     &buffer, static_cast<draco::PointCloud *>(&mesh))
                               : draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh);
    if (!status.ok()) {
        return refuse(error, status.error_msg());
    }
    trf_result result = out->reserve(out, mesh.num_points(), mesh.num_faces());
    for (uint32_t i = 0; result == TRF_OK && i < out->attribute_count; i++) {
        result = copy_attribute(mesh, out->attributes[i], error);
    }
    uint32_t *indices = out->indices;
    for (draco::FaceIndex i(0); result == TRF_OK && i < mesh.num_faces(); ++i) {
        for (draco::PointIndex corner : mesh.face(i)) {
            *indices++ = corner.value();
        }
    }
    return result;
}

trf_result decode(trf_draco_mesh *mesh, trf_error *error, void * /*user*/)
{
    try {
        return decode_mesh(mesh, error);
    } catch (const std::exception &) {
        return refuse(error, "it asks for more memory than there is");
    }
}

} // namespace

extern "C" TRF_PLUGIN_EXPORT const trf_draco_table trf_plugin_table = {decode};
