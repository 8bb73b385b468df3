/* The buffer, with a view for each accessor. */
#include "io/gltf/write/writer.h"

float *trf_gltf_reserve_floats(gltf_writer *gltf, uint64_t count)
{
    bool reserved = TRF_ARRAY_RESERVE(&gltf->ctx->allocator, &gltf->floats, count + 1);
    return trf_saving_check_memory(gltf->saving, reserved) ? gltf->floats.items : NULL;
}

uint32_t trf_gltf_add_view(gltf_writer *gltf, const void *bytes, size_t size, gltf_target target)
{
    trf_emit *json = trf_catalog_begin(&gltf->catalogs[GLTF_OUT_VIEWS]);
    trf_emit_uint(json, "buffer", 0);
    trf_emit_uint(json, "byteOffset", gltf->buffer_size);
    trf_emit_uint(json, "byteLength", size);
    if (target != GLTF_OUT_NO_TARGET) {
        trf_emit_uint(json, "target", target);
    }
    size_t padding = -size % 4;
    trf_output_write(&gltf->buffer, bytes, size);
    trf_output_write(&gltf->buffer, "\0\0\0", padding);
    gltf->buffer_size += size + padding;
    return trf_catalog_end(&gltf->catalogs[GLTF_OUT_VIEWS]);
}

bool trf_gltf_needs_accessor(gltf_writer *gltf, gltf_accessor_key key, uint32_t *out_index)
{
    trf_catalog *accessors = &gltf->catalogs[GLTF_OUT_ACCESSORS];
    key.variant[0] = key.origin ? key.variant[0] : accessors->count;
    return trf_catalog_begin_once(accessors, &key, sizeof key, out_index) != NULL;
}

static void emit_bounds(trf_emit *json, gltf_layout layout, const float *values)
{
    for (int is_max = 0; is_max < 2; is_max++) {
        trf_emit_array(json, is_max ? "max" : "min");
        for (size_t axis = 0; axis < layout.width; axis++) {
            float bound = values[axis];
            for (size_t i = 1; i < layout.count; i++) {
                float value = values[i * layout.width + axis];
                bound = is_max ? TRF_MAX(bound, value) : TRF_MIN(bound, value);
            }
            // In full, for readers that compare it with the data as a double.
            trf_emit_double(json, NULL, bound);
        }
        trf_emit_end_array(json);
    }
}

void trf_gltf_add_accessor(gltf_writer *gltf, gltf_layout layout, const void *values)
{
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    trf_emit *json = &gltf->catalogs[GLTF_OUT_ACCESSORS].json;
    if (values) {
        size_t size =
            (size_t)layout.count * layout.width * (layout.component == GLTF_OUT_UINT16 ? 2 : 4);
        trf_emit_uint(json, "bufferView", trf_gltf_add_view(gltf, values, size, layout.target));
        trf_emit_uint(json, "componentType", layout.component);
        trf_emit_uint(json, "count", layout.count);
        trf_emit_string(json, "type", types[layout.width]);
    }
    if (values && layout.bounded) {
        emit_bounds(json, layout, values);
    }
    trf_catalog_end(&gltf->catalogs[GLTF_OUT_ACCESSORS]);
}

uint32_t trf_gltf_add_floats(gltf_writer *gltf, gltf_layout layout, const float *values)
{
    uint32_t index;
    layout.component = GLTF_OUT_FLOAT;
    if (trf_gltf_needs_accessor(gltf, (gltf_accessor_key){0}, &index)) {
        trf_gltf_add_accessor(gltf, layout, values);
    }
    return index;
}
