/* The document, and its two containers. A .gltf holds its buffer too, so each is one file. */
#include "io/gltf/write/writer.h"

#include <string.h>

#define GLB_MAGIC   0x46546c67
#define GLB_VERSION 2
#define CHUNK_JSON  0x4e4f534a
#define CHUNK_BIN   0x004e4942

void trf_gltf_begin_extension(gltf_writer *gltf, trf_emit *json, const char *name)
{
    trf_emit_object(json, name);
    for (uint32_t i = 0; i < gltf->extensions.count; i++) {
        if (strcmp(gltf->extensions.items[i], name) == 0) {
            return;
        }
    }
    trf_saving_check_memory(gltf->saving,
                            TRF_ARRAY_PUSH(&gltf->ctx->allocator, &gltf->extensions, name));
}

void trf_gltf_emit_extras(trf_emit *json, const char *extras)
{
    trf_emit_optional(json, "extras");
    trf_emit_members(json, extras);
    trf_emit_end_object(json);
}

static void emit_extensions(gltf_writer *gltf, trf_emit *json)
{
    if (gltf->extensions.count == 0) {
        return;
    }
    trf_emit_array(json, "extensionsUsed");
    for (uint32_t i = 0; i < gltf->extensions.count; i++) {
        trf_emit_string(json, NULL, gltf->extensions.items[i]);
    }
    trf_emit_end_array(json);
    trf_emit_optional(json, "extensions");
    trf_emit_optional(json, "KHR_lights_punctual");
    trf_catalog_emit(&gltf->catalogs[GLTF_OUT_LIGHTS], json, "lights");
    trf_emit_end_object(json);
    trf_emit_end_object(json);
}

static void emit_catalogs(gltf_writer *gltf, trf_emit *json)
{
    static const char *const keys[GLTF_OUT_LIGHTS] = {
        [GLTF_OUT_MESHES] = "meshes",       [GLTF_OUT_MATERIALS] = "materials",
        [GLTF_OUT_TEXTURES] = "textures",   [GLTF_OUT_SAMPLERS] = "samplers",
        [GLTF_OUT_IMAGES] = "images",       [GLTF_OUT_SKINS] = "skins",
        [GLTF_OUT_CAMERAS] = "cameras",     [GLTF_OUT_ANIMATIONS] = "animations",
        [GLTF_OUT_ACCESSORS] = "accessors", [GLTF_OUT_VIEWS] = "bufferViews",
    };
    if (gltf->node_count > 0) {
        trf_emit_array(json, "nodes");
        trf_catalog_emit_items(&gltf->catalogs[GLTF_OUT_NODES], json);
        trf_catalog_emit_items(&gltf->catalogs[GLTF_OUT_AIMED_NODES], json);
        trf_emit_end_array(json);
    }
    for (size_t i = GLTF_OUT_MESHES; i < TRF_COUNT_OF(keys); i++) {
        trf_catalog_emit(&gltf->catalogs[i], json, keys[i]);
    }
}

static void write_document(gltf_writer *gltf, trf_output *output, bool embeds_buffer)
{
    trf_emit *json = &(trf_emit){.output = output};
    trf_emit_object(json, NULL);
    trf_emit_object(json, "asset");
    trf_emit_string(json, "version", "2.0");
    trf_emit_string(json, "generator", "Trefoil");
    trf_emit_end_object(json);
    emit_extensions(gltf, json);
    trf_gltf_emit_scene(gltf, json);
    emit_catalogs(gltf, json);
    if (gltf->buffer_size > 0) {
        trf_emit_array(json, "buffers");
        trf_emit_object(json, NULL);
        trf_emit_uint(json, "byteLength", gltf->buffer_size);
        if (embeds_buffer) {
            trf_emit_data_uri(json, "uri", "application/octet-stream", gltf->buffer.memory,
                              gltf->buffer.memory_size);
        }
        trf_emit_end_object(json);
        trf_emit_end_array(json);
    }
    trf_emit_end_object(json);
}

static void write_text(gltf_writer *gltf)
{
    write_document(gltf, gltf->saving->output, true);
    trf_output_write_text(gltf->saving->output, "\n");
}

static void write_chunks(gltf_writer *gltf, const trf_output *text)
{
    trf_output *output = gltf->saving->output;
    size_t padding = -text->memory_size % 4;
    uint32_t bin[] = {(uint32_t)gltf->buffer_size, CHUNK_BIN};
    uint32_t header[] = {GLB_MAGIC, GLB_VERSION, 0, (uint32_t)(text->memory_size + padding),
                         CHUNK_JSON};
    uint64_t size = (uint64_t)sizeof header + text->memory_size + padding +
                    (gltf->buffer_size ? sizeof bin + gltf->buffer_size : 0);
    if (size > UINT32_MAX) {
        trf_saving_check(gltf->saving,
                         trf_fail(gltf->ctx, TRF_ERROR_LIMIT, "a GLB file holds under 4 GiB"));
        return;
    }
    header[2] = (uint32_t)size;
    trf_output_write(output, header, sizeof header);
    trf_output_write(output, text->memory, text->memory_size);
    trf_output_write(output, "   ", padding);
    if (gltf->buffer_size > 0) {
        trf_output_write(output, bin, sizeof bin);
        trf_output_write(output, gltf->buffer.memory, gltf->buffer.memory_size);
    }
}

static void write_binary(gltf_writer *gltf)
{
    trf_output text;
    if (trf_saving_check_memory(gltf->saving,
                                trf_output_open_memory(&text, &gltf->ctx->allocator))) {
        write_document(gltf, &text, false);
        trf_output_flush(&text);
        if (trf_saving_check_memory(gltf->saving, text.failure == 0)) {
            write_chunks(gltf, &text);
        }
    }
    trf_output_abandon(&text);
}

static void write_with(trf_saving *saving, void (*write_container)(gltf_writer *gltf))
{
    trf_context *ctx = saving->ctx;
    gltf_writer gltf = {.saving = saving, .ctx = ctx, .root = trf_node_slot(ctx, saving->root)};
    gltf.indices = trf_saving_alloc(saving, ctx->graph->records.count, sizeof *gltf.indices);
    gltf.has_mesh = trf_saving_alloc(saving, ctx->graph->records.count, sizeof *gltf.has_mesh);
    trf_saving_check_memory(saving, trf_output_open_memory(&gltf.buffer, &ctx->allocator));
    if (trf_catalogs_open(saving, gltf.catalogs, GLTF_OUT_COUNT)) {
        trf_gltf_add_nodes(&gltf);
        trf_gltf_add_animations(&gltf);
        trf_output_flush(&gltf.buffer);
    }
    if (trf_saving_check_memory(saving, gltf.buffer.failure == 0)) {
        write_container(&gltf);
    }
    trf_catalogs_free(gltf.catalogs, GLTF_OUT_COUNT);
    trf_output_abandon(&gltf.buffer);
    trf_free(&ctx->allocator, gltf.extensions.items);
    trf_free(&ctx->allocator, gltf.numbers.items);
    trf_free(&ctx->allocator, gltf.floats.items);
}

void trf_gltf_write(trf_saving *saving)
{
    write_with(saving, write_text);
}

void trf_glb_write(trf_saving *saving)
{
    write_with(saving, write_binary);
}
