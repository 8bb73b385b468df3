/* Vertex and index buffers. */
#include "render/gl/gpu.h"

#include "render/list/draw_list.h"

/* Index 65535 cannot be used: WebGL always takes it for the end of a strip. */
#define MAX_SHORT_VERTICES 65535

#define NARROWING_BATCH 4096

const char *const trf_location_names[TRF_LOCATION_INSTANCE] = {
    TRF_ATTRIBUTE_POSITION,    TRF_ATTRIBUTE_NORMAL, TRF_ATTRIBUTE_TANGENT,
    TRF_ATTRIBUTE_COLOR,       TRF_ATTRIBUTE_UV,     TRF_ATTRIBUTE_UV "1",
    TRF_ATTRIBUTE_UV "2",      TRF_ATTRIBUTE_UV "3", TRF_ATTRIBUTE_SKIN_INDEX,
    TRF_ATTRIBUTE_SKIN_WEIGHT,
};

/* The bound buffer of `target` that mirrors `source`, with 32-bit values cut to 16 if `narrow`. */
typedef struct mirror {
    GLenum target;
    const trf_buffer *source;
    bool narrow;
} mirror;

static void write_bytes(trf_gpu *gpu, mirror to, size_t offset, size_t size)
{
    const unsigned char *bytes = to.source->blob->bytes;
    gpu->uploaded_bytes += size >> to.narrow;
    if (!to.narrow) {
        gpu->gl.BufferSubData(to.target, (GLintptr)offset, (GLsizeiptr)size, bytes + offset);
        return;
    }
    const uint32_t *wide = (const uint32_t *)bytes;
    size_t end = (offset + size) / sizeof *wide;
    for (size_t first = offset / sizeof *wide; first < end; first += NARROWING_BATCH) {
        uint16_t narrow[NARROWING_BATCH];
        size_t count = TRF_MIN(end - first, NARROWING_BATCH);
        for (size_t i = 0; i < count; i++) {
            narrow[i] = (uint16_t)wide[first + i];
        }
        gpu->gl.BufferSubData(to.target, (GLintptr)(first * sizeof *narrow),
                              (GLsizeiptr)(count * sizeof *narrow), narrow);
    }
}

/* Sends what has changed since `version`. True if the buffer was made anew. */
static bool sync_buffer(trf_gpu *gpu, GLuint *name, mirror to, uint64_t version)
{
    const trf_gl *gl = &gpu->gl;
    bool replaced = !*name || to.source->replaced_at > version;
    if (!replaced && to.source->changed_at <= version) {
        return false;
    }
    if (!*name) {
        gl->GenBuffers(1, name);
    }
    gl->BindBuffer(to.target, *name);
    size_t size = to.source->blob->size;
    if (replaced) {
        GLenum usage = to.source->page_changed_at ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW;
        gl->BufferData(to.target, (GLsizeiptr)(size >> to.narrow), NULL, usage);
        write_bytes(gpu, to, 0, size);
        return true;
    }
    for (size_t offset = 0; trf_buffer_find_edit(to.source, version, &offset, &size);
         offset += size) {
        write_bytes(gpu, to, offset, size);
    }
    return false;
}

static void delete_buffer(const trf_gl *gl, GLuint *name)
{
    gl->DeleteBuffers(1, name);
    *name = 0;
}

static void sync_attribute(trf_gpu *gpu, const trf_geometry_data *data, trf_gpu_copy *copy,
                           GLuint location)
{
    const trf_gl *gl = &gpu->gl;
    GLuint *name = &copy->geometry.buffers[location];
    const trf_attribute *attribute =
        trf_geometry_find_attribute(data, trf_location_names[location]);
    if (!attribute && *name) {
        gl->DisableVertexAttribArray(location);
        delete_buffer(gl, name);
    }
    if (attribute && sync_buffer(gpu, name, (mirror){GL_ARRAY_BUFFER, &attribute->values, false},
                                 copy->version)) {
        gl->EnableVertexAttribArray(location);
        gl->VertexAttribPointer(location, (GLint)attribute->components, GL_FLOAT, GL_FALSE, 0,
                                NULL);
    }
    copy->geometry.locations =
        (copy->geometry.locations & ~(1U << location)) | (uint32_t)(attribute != NULL) << location;
}

static void sync_indices(trf_gpu *gpu, const trf_geometry_data *data, trf_gpu_copy *copy)
{
    trf_gpu_geometry *geometry = &copy->geometry;
    bool narrow = data->vertex_count <= MAX_SHORT_VERTICES;
    GLenum type = narrow ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    if (geometry->indices && (!data->indices.blob || type != geometry->index_type)) {
        delete_buffer(&gpu->gl, &geometry->indices);
    }
    geometry->index_type = type;
    if (data->indices.blob) {
        sync_buffer(gpu, &geometry->indices,
                    (mirror){GL_ELEMENT_ARRAY_BUFFER, &data->indices, narrow}, copy->version);
    }
}

static void bind_vertex_array(const trf_gl *gl, trf_gpu_geometry *geometry)
{
    if (geometry->vertex_array) {
        gl->BindVertexArray(geometry->vertex_array);
        return;
    }
    gl->GenVertexArrays(1, &geometry->vertex_array);
    gl->BindVertexArray(geometry->vertex_array);
    trf_gpu_enable_instances(gl);
    geometry->first_instance = UINT32_MAX;
}

trf_result trf_gpu_sync_geometry(trf_gpu *gpu, const trf_geometry_data *data,
                                 trf_gpu_geometry **geometry)
{
    trf_gpu_copy *copy = trf_gpu_copy_of(gpu, &data->resource, TRF_GPU_GEOMETRY);
    *geometry = &copy->geometry;
    if (copy->version == data->resource.version) {
        return TRF_OK;
    }
    // The colours count too, since morphed ones apply only while they have as many components.
    const trf_attribute *color = trf_geometry_find_attribute(data, TRF_ATTRIBUTE_COLOR);
    if (!copy->version || data->deformation_changed_at > copy->version ||
        (color && color->values.replaced_at > copy->version)) {
        TRF_TRY(trf_gpu_sync_deformation(gpu, data, &copy->geometry.deformation));
    }
    bind_vertex_array(&gpu->gl, &copy->geometry);
    for (GLuint location = 0; location < TRF_LOCATION_INSTANCE; location++) {
        sync_attribute(gpu, data, copy, location);
    }
    sync_indices(gpu, data, copy);
    copy->version = data->resource.version;
    return trf_gpu_check_memory(gpu, copy);
}

trf_result trf_gpu_sync_attribute(trf_gpu *gpu, const trf_geometry_data *data,
                                  trf_gpu_geometry *geometry, const trf_attribute *attribute,
                                  GLuint *buffer)
{
    for (int location = 0; location < TRF_LOCATION_INSTANCE; location++) {
        if (strcmp(attribute->name, trf_location_names[location]) == 0) {
            *buffer = geometry->buffers[location];
            return TRF_OK;
        }
    }
    uint64_t hash = trf_hash_string(attribute->name);
    uint32_t index = 0;
    while (index < geometry->extras.count && geometry->extras.items[index].name_hash != hash) {
        index++;
    }
    if (index == geometry->extras.count && !TRF_ARRAY_PUSH(&gpu->ctx->allocator, &geometry->extras,
                                                           (trf_gpu_extra){.name_hash = hash})) {
        return trf_fail_memory(gpu->ctx);
    }
    trf_gpu_extra *extra = &geometry->extras.items[index];
    sync_buffer(gpu, &extra->buffer, (mirror){GL_ARRAY_BUFFER, &attribute->values, false},
                extra->version);
    extra->version = data->resource.version;
    *buffer = extra->buffer;
    return TRF_OK;
}

trf_result trf_gpu_bind_edges(trf_gpu *gpu, const trf_geometry_data *data,
                              trf_gpu_geometry *geometry)
{
    const trf_gl *gl = &gpu->gl;
    uint64_t changed_at = data->indices.blob ? data->indices.changed_at : 0;
    uint32_t count = trf_geometry_element_count(data) / 3 * 3;
    bool stale =
        !geometry->edges || changed_at != geometry->edges_version || count != geometry->edge_count;
    uint32_t *pairs = stale ? trf_gpu_scratch(gpu, 2 * sizeof *pairs * (uint64_t)count) : NULL;
    if (stale && !pairs) {
        return trf_fail_memory(gpu->ctx);
    }
    if (!geometry->edges) {
        gl->GenBuffers(1, &geometry->edges);
    }
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry->edges);
    if (stale) {
        const uint32_t *indices = trf_blob_data(data->indices.blob);
        for (size_t i = 0; i < 2 * (size_t)count; i++) {
            size_t element = i / 6 * 3 + (i % 6 + 1) / 2 % 3;
            pairs[i] = indices ? indices[element] : (uint32_t)element;
        }
        gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(2 * sizeof *pairs * count), pairs,
                       GL_STATIC_DRAW);
        gpu->uploaded_bytes += 2 * sizeof *pairs * count;
        geometry->edges_version = changed_at;
        geometry->edge_count = count;
    }
    return TRF_OK;
}

void trf_gpu_enable_instances(const trf_gl *gl)
{
    for (GLuint i = 0; i < TRF_INSTANCE_LOCATIONS; i++) {
        gl->EnableVertexAttribArray(TRF_LOCATION_INSTANCE + i);
        gl->VertexAttribDivisor(TRF_LOCATION_INSTANCE + i, 1);
    }
}

void trf_gpu_point_at_instances(const trf_gpu *gpu, uint32_t first)
{
    // ES 3.0 has no base instance, so the pointers move instead.
    gpu->gl.BindBuffer(GL_ARRAY_BUFFER, gpu->instance_buffer);
    for (GLuint i = 0; i < TRF_INSTANCE_LOCATIONS; i++) {
        gpu->gl.VertexAttribPointer(
            TRF_LOCATION_INSTANCE + i, 4, GL_FLOAT, GL_FALSE, sizeof(trf_instance),
            trf_gl_offset(first * sizeof(trf_instance) + i * sizeof(trf_vec4)));
    }
}
