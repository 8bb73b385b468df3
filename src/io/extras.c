/* Extras are kept as compact text, so that a writer can splice their members into an object. */
#include "io/extras.h"

#include "animation/clip.h"
#include "io/json/entries.h"
#include "io/output/emit.h"
#include "io/reader.h"
#include "scene/mesh.h"

#include <string.h>

typedef struct printer {
    const trf_json_document *document;
    trf_emit json;
    bool too_deep;
} printer;

static void print_value(printer *self, const char *key, const trf_json_entry *entry, int depth);

// NOLINTNEXTLINE(misc-no-recursion): TRF_MAX_EXTRAS_NESTING bounds it
static void print_children(printer *self, const trf_json_entry *entry, const char *left_out,
                           int depth)
{
    self->too_deep |= depth > TRF_MAX_EXTRAS_NESTING;
    for (uint32_t i = 0; i < entry->as.children.count && !self->too_deep; i++) {
        const trf_json_entry *child = self->document->entries + entry->as.children.first + i;
        const char *key = entry->type == TRF_JSON_OBJECT ? self->document->text + child->key : NULL;
        bool is_reserved = key && depth == 1 && strcmp(key, TRF_OWN_KEY) == 0;
        if (!is_reserved && (!left_out || !key || strcmp(key, left_out) != 0)) {
            print_value(self, key, child, depth);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as above
static void print_value(printer *self, const char *key, const trf_json_entry *entry, int depth)
{
    switch ((trf_json_type)entry->type) {
    case TRF_JSON_ABSENT:
        trf_emit_null(&self->json, key);
        break;
    case TRF_JSON_BOOLEAN:
        trf_emit_bool(&self->json, key, entry->as.boolean);
        break;
    case TRF_JSON_NUMBER:
        trf_emit_double(&self->json, key, entry->as.number);
        break;
    case TRF_JSON_STRING:
        trf_emit_string(&self->json, key, self->document->text + entry->as.string);
        break;
    case TRF_JSON_ARRAY:
        trf_emit_array(&self->json, key);
        print_children(self, entry, NULL, depth + 1);
        trf_emit_end_array(&self->json);
        break;
    case TRF_JSON_OBJECT:
        trf_emit_object(&self->json, key);
        print_children(self, entry, NULL, depth + 1);
        trf_emit_end_object(&self->json);
        break;
    }
}

/* What goes into an owner's text: a value alone, or under `key` after the members that it has. */
typedef struct addition {
    trf_json value;
    const char *left_out;
    const char *key;
} addition;

static void print_addition(printer *self, addition added, const char *before)
{
    trf_emit_object(&self->json, NULL);
    if (added.key) {
        trf_emit_members(&self->json, before);
        trf_emit_object(&self->json, added.key);
    }
    if (trf_json_type_of(added.value) == TRF_JSON_OBJECT) {
        print_children(self, added.value.entry, added.left_out, added.key ? 2 : 1);
    } else {
        print_value(self, "value", added.value.entry, 1);
    }
    if (added.key) {
        trf_emit_end_object(&self->json);
    }
    trf_emit_end_object(&self->json);
}

static trf_result store(trf_context *ctx, addition added, char **owned)
{
    trf_output text;
    printer self = {.document = added.value.document, .json = {.output = &text}};
    if (!trf_output_open_memory(&text, &ctx->allocator)) {
        return trf_fail_memory(ctx);
    }
    print_addition(&self, added, *owned);
    trf_output_write(&text, "", 1);
    trf_output_flush(&text);
    bool stored = text.failure == 0 && !self.too_deep &&
                  trf_replace_string(&ctx->allocator, owned,
                                     strcmp(text.memory, "{}") == 0 ? NULL : text.memory);
    trf_output_abandon(&text);
    if (self.too_deep) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "extras are nested deeper than the limit of %d",
                        TRF_MAX_EXTRAS_NESTING);
    }
    return stored ? TRF_OK : trf_fail_memory(ctx);
}

static void keep(addition added, char **owned)
{
    trf_reader *reader = added.value.document->reader;
    trf_result result = store(reader->ctx, added, owned);
    if (result == TRF_ERROR_LIMIT) {
        trf_json_warn(added.value, "%s, and are left out", reader->ctx->error.message);
    } else if (trf_json_check(added.value, result) == TRF_OK && *owned) {
        trf_reader_count_decoded(reader, strlen(*owned), 1);
    }
}

void trf_keep_node_extra(trf_json object, const char *left_out, trf_node node, const char *key)
{
    trf_node_extras *extras;
    if (trf_json_exists(object) &&
        trf_json_check(object, trf_node_require_extras(object.document->reader->ctx, node,
                                                       &extras)) == TRF_OK) {
        keep((addition){object, left_out, key}, &extras->json);
    }
}

void trf_keep_node_extras(trf_json value, trf_node node)
{
    trf_keep_node_extra(value, NULL, node, NULL);
}

void trf_keep_resource_extras_but(trf_json value, const char *left_out, uint64_t id)
{
    const trf_context *ctx = trf_json_exists(value) ? value.document->reader->ctx : NULL;
    uint32_t slot = ctx ? trf_pool_find(&ctx->resource_pool, id) : 0;
    if (slot) {
        keep((addition){.value = value, .left_out = left_out}, &ctx->resources.items[slot]->extras);
    }
}

void trf_keep_resource_extras(trf_json value, uint64_t id)
{
    trf_keep_resource_extras_but(value, NULL, id);
}

static trf_result store_parsed(trf_context *ctx, const trf_json_parser *parser, const char *text,
                               char **owned)
{
    trf_json_document document = {.text = text, .entries = parser->entries.items};
    const trf_json_entry *root = &parser->entries.items[parser->entries.count - 1];
    if (root->type != TRF_JSON_OBJECT) {
        return trf_fail(ctx, TRF_ERROR_FORMAT, "extras must be a JSON object");
    }
    for (uint32_t i = 0; i < root->as.children.count; i++) {
        if (strcmp(text + document.entries[root->as.children.first + i].key, TRF_OWN_KEY) == 0) {
            return trf_fail_argument(ctx, "in extras, the name \"" TRF_OWN_KEY "\" is reserved");
        }
    }
    return store(ctx, (addition){.value = {&document, root}}, owned);
}

static trf_result set_text(trf_context *ctx, const char *json, char **owned)
{
    if (!json || !*json) {
        trf_replace_string(&ctx->allocator, owned, NULL);
        return TRF_OK;
    }
    size_t length = strlen(json);
    char *text = length < UINT32_MAX / 2
                     ? trf_alloc_zeroed(&ctx->allocator, length + TRF_JSON_PADDING, 1)
                     : 0;
    if (!text) {
        return trf_fail_memory(ctx);
    }
    trf_json_parser parser = {.allocator = &ctx->allocator,
                              .max_nesting = TRF_MAX_EXTRAS_NESTING,
                              .max_entries = UINT32_MAX / 2};
    trf_result result = trf_json_parse_in_place(&parser, memcpy(text, json, length + 1));
    if (result == TRF_OK) {
        result = store_parsed(ctx, &parser, text, owned);
    } else {
        trf_error_write(&ctx->error, result, "extras, at byte %zu: %s", parser.stop + 1,
                        result == TRF_ERROR_FORMAT ? parser.complaint
                                                   : trf_result_describe(result));
    }
    trf_free(&ctx->allocator, parser.entries.items);
    trf_free(&ctx->allocator, text);
    return result;
}

trf_result trf_node_set_extras(trf_context *ctx, trf_node node, const char *json)
{
    trf_node_extras *extras;
    TRF_TRY(trf_node_require_extras(ctx, node, &extras));
    return set_text(ctx, json, &extras->json);
}

const char *trf_node_get_extras(const trf_context *ctx, trf_node node)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    return record && record->extras && record->extras->json ? record->extras->json : "{}";
}

static trf_result set_extras(trf_context *ctx, const trf_resource_type *type, uint64_t id,
                             const char *json)
{
    trf_resource *resource = trf_resource_require(ctx, type, id);
    if (!resource) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    TRF_TRY(set_text(ctx, json, &resource->extras));
    resource->imported_version = 0; // as for a new name
    return TRF_OK;
}

static const char *get_extras(const trf_context *ctx, const trf_resource_type *type, uint64_t id)
{
    const trf_resource *resource = trf_resource_find(ctx, type, id);
    return resource && resource->extras ? resource->extras : "{}";
}

trf_result trf_geometry_set_extras(trf_context *ctx, trf_geometry geometry, const char *json)
{
    return set_extras(ctx, &trf_geometry_type, geometry.id, json);
}

const char *trf_geometry_get_extras(const trf_context *ctx, trf_geometry geometry)
{
    return get_extras(ctx, &trf_geometry_type, geometry.id);
}

trf_result trf_material_set_extras(trf_context *ctx, trf_material material, const char *json)
{
    return set_extras(ctx, &trf_material_type, material.id, json);
}

const char *trf_material_get_extras(const trf_context *ctx, trf_material material)
{
    return get_extras(ctx, &trf_material_type, material.id);
}

trf_result trf_texture_set_extras(trf_context *ctx, trf_texture texture, const char *json)
{
    return set_extras(ctx, &trf_texture_type, texture.id, json);
}

const char *trf_texture_get_extras(const trf_context *ctx, trf_texture texture)
{
    return get_extras(ctx, &trf_texture_type, texture.id);
}

trf_result trf_clip_set_extras(trf_context *ctx, trf_clip clip, const char *json)
{
    return set_extras(ctx, &trf_clip_type, clip.id, json);
}

const char *trf_clip_get_extras(const trf_context *ctx, trf_clip clip)
{
    return get_extras(ctx, &trf_clip_type, clip.id);
}
