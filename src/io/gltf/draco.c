/*
 * KHR_draco_mesh_compression. The scene's compressed primitives are decoded in parallel before any
 * geometry is made, and each lends its arrays to its accessors while its own is. The counts are
 * Draco's: exporters often leave those of the uncompressed mesh in the accessors.
 */
#include "io/gltf/gltf.h"

#include "io/plugin.h"
#include "io/plugins/tables.h"

#define MAX_ATTRIBUTES 1024

/* What the tasks share. */
typedef struct draco_batch {
    gltf_model *gltf;
    atomic_uint_least64_t decoded_bytes;
    uint64_t room;
} draco_batch;

struct gltf_draco {
    trf_draco_mesh mesh; /* first, so that reserve() can find the rest */
    draco_batch *batch;
    trf_json json;
    gltf_accessor **accessors; /* by attribute */
    gltf_accessor *originals;  /* what those held before the loan */
    gltf_accessor indices;
    trf_blob **arrays; /* by attribute, then the indices */
    uint32_t vertex_count;
    trf_result result;
    trf_error error;
};

static bool has_decoder(const gltf_model *gltf)
{
    return gltf->reader->options.decode_draco || trf_plugin_is_built(TRF_PLUGIN_DRACO);
}

/* It runs in a task, where the reader is out of bounds. */
static trf_result reserve(trf_draco_mesh *mesh, uint32_t vertex_count, uint32_t triangle_count)
{
    gltf_draco *draco = (gltf_draco *)mesh;
    const trf_allocator *allocator = &draco->batch->gltf->reader->allocator;
    uint64_t size = triangle_count * (uint64_t)sizeof(uint32_t[3]);
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        size += (uint64_t)vertex_count * mesh->attributes[i].components * sizeof(float);
    }
    if (mesh->indices || vertex_count > TRF_MAX_VERTICES || triangle_count > TRF_MAX_INDICES / 3 ||
        atomic_fetch_add(&draco->batch->decoded_bytes, size) + size > draco->batch->room) {
        return trf_error_set(&draco->error, TRF_ERROR_LIMIT,
                             "%u vertices and %u triangles are past the limits", vertex_count,
                             triangle_count);
    }
    for (uint32_t i = 0; i <= mesh->attribute_count; i++) {
        bool is_indices = i == mesh->attribute_count;
        draco->arrays[i] =
            trf_blob_create(allocator, NULL, is_indices ? triangle_count : vertex_count,
                            4 * (is_indices ? 3 : mesh->attributes[i].components));
        if (!draco->arrays[i]) {
            return trf_error_set(&draco->error, TRF_ERROR_OUT_OF_MEMORY, "out of memory");
        }
        if (is_indices) {
            mesh->indices = trf_blob_data(draco->arrays[i]);
        } else {
            mesh->attributes[i].values = trf_blob_data(draco->arrays[i]);
        }
    }
    draco->vertex_count = vertex_count;
    return TRF_OK;
}

static void decode(void *job, uint32_t index)
{
    const gltf_model *gltf = ((draco_batch *)job)->gltf;
    const trf_load_desc *options = &gltf->reader->options;
    gltf_draco *draco = gltf->dracos.items[index];
    draco->batch = job;
    draco->result = trf_reader_is_cancelled(gltf->reader)
                        ? TRF_ERROR_CANCELLED
                        : options->decode_draco(&draco->mesh, &draco->error, options->decoder_user);
    if (draco->result == TRF_OK && !draco->mesh.indices) {
        draco->result = trf_error_set(&draco->error, TRF_ERROR_FORMAT, "the decoder gave nothing");
    }
}

static trf_result list_attributes(gltf_model *gltf, trf_json primitive, gltf_draco *draco)
{
    trf_json ids = trf_json_object(trf_json_require(draco->json, "attributes"), NULL);
    uint32_t count = trf_json_count(ids);
    if (count > MAX_ATTRIBUTES) {
        return trf_json_fail(ids, TRF_ERROR_LIMIT, "there are more than the limit of %d attributes",
                             MAX_ATTRIBUTES);
    }
    TRF_TRY(trf_reader_count_decoded(gltf->reader, count, sizeof *draco->originals));
    draco->originals = trf_reader_alloc(gltf->reader, count, sizeof *draco->originals);
    draco->mesh.attributes = trf_reader_alloc(gltf->reader, count, sizeof *draco->mesh.attributes);
    draco->accessors = trf_reader_alloc(gltf->reader, count, sizeof *draco->accessors);
    draco->arrays = trf_reader_alloc(gltf->reader, count + 1, sizeof *draco->arrays);
    TRF_TRY(trf_gltf_status(gltf));
    for (uint32_t i = 0; i < count; i++) {
        trf_json id = trf_json_at(ids, i);
        trf_json reference = trf_json_get(trf_json_get(primitive, "attributes"), trf_json_key(id));
        gltf_accessor *accessor = trf_gltf_accessor_of_width(gltf, reference, 1, 4);
        if (accessor) {
            draco->accessors[draco->mesh.attribute_count] = accessor;
            draco->mesh.attributes[draco->mesh.attribute_count++] =
                (trf_draco_attribute){trf_json_uint(id, NULL, 0), accessor->components, NULL};
        }
    }
    return trf_gltf_status(gltf);
}

trf_result trf_gltf_list_draco(gltf_model *gltf, gltf_primitive *primitive)
{
    trf_json json = trf_gltf_extension(primitive->json, GLTF_DRACO);
    const gltf_accessor *positions = trf_gltf_accessor(
        gltf, trf_json_get(trf_json_get(primitive->json, "attributes"), "POSITION"));
    if (!trf_json_exists(json) || !positions ||
        (!has_decoder(gltf) && trf_json_has(positions->json, "bufferView"))) {
        return trf_gltf_status(gltf);
    }
    gltf_view view;
    TRF_TRY(trf_gltf_view(gltf, trf_json_require(json, "bufferView"), &view));
    TRF_TRY(trf_reader_count_decoded(gltf->reader, 1, sizeof(gltf_draco)));
    gltf_draco *draco = primitive->draco = trf_reader_alloc(gltf->reader, 1, sizeof *draco);
    if (!draco) {
        return trf_gltf_status(gltf);
    }
    draco->mesh = (trf_draco_mesh){view.bytes.data, view.bytes.size, .reserve = reserve};
    draco->json = json;
    primitive->mode = TRF_MIN(primitive->mode, GLTF_TRIANGLES); // Draco gives no strips
    TRF_TRY(list_attributes(gltf, primitive->json, draco));
    return TRF_ARRAY_PUSH(&gltf->reader->allocator, &gltf->dracos, draco)
               ? TRF_OK
               : trf_reader_fail_memory(gltf->reader);
}

trf_result trf_gltf_decode_draco(gltf_model *gltf)
{
    trf_reader *reader = gltf->reader;
    if (gltf->dracos.count && !reader->options.decode_draco) {
        const trf_draco_table *table = trf_plugin_open(reader, TRF_PLUGIN_DRACO, GLTF_DRACO);
        if (!table) {
            return trf_gltf_status(gltf);
        }
        reader->options.decode_draco = table->decode;
    }
    draco_batch batch = {gltf, 0, reader->options.max_decoded_bytes - reader->decoded_bytes};
    trf_run_tasks(&gltf->ctx->scheduler, decode, &batch, gltf->dracos.count);
    TRF_TRY(trf_reader_count_decoded(reader, batch.decoded_bytes, 1));
    for (uint32_t i = 0; i < gltf->dracos.count; i++) {
        const gltf_draco *draco = gltf->dracos.items[i];
        if (draco->result != TRF_OK) {
            return trf_json_fail(draco->json, draco->result, "cannot decode it: %s",
                                 draco->error.message);
        }
    }
    return TRF_OK;
}

void trf_gltf_lend_draco(gltf_draco *draco)
{
    for (uint32_t i = 0; i < draco->mesh.attribute_count; i++) {
        draco->originals[i] = *draco->accessors[i];
        trf_gltf_replace_floats(draco->accessors[i], draco->vertex_count, draco->arrays[i]);
    }
    trf_gltf_replace_indices(&draco->indices, draco->arrays[draco->mesh.attribute_count]);
}

gltf_accessor *trf_gltf_draco_indices(gltf_draco *draco)
{
    return draco->indices.count ? &draco->indices : NULL;
}

void trf_gltf_take_back_draco(gltf_draco *draco)
{
    // Backwards, since two attributes may name one accessor.
    for (uint32_t i = draco->mesh.attribute_count; i-- > 0;) {
        *draco->accessors[i] = draco->originals[i];
    }
}

void trf_gltf_free_draco(gltf_model *gltf)
{
    for (uint32_t i = 0; i < gltf->dracos.count; i++) {
        const gltf_draco *draco = gltf->dracos.items[i];
        for (uint32_t array = 0; array <= draco->mesh.attribute_count; array++) {
            trf_blob_release(draco->arrays[array]);
        }
    }
    trf_free(&gltf->reader->allocator, gltf->dracos.items);
}
