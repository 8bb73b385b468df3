#include "io/output/catalog.h"

#include <string.h>

static bool has_key(const trf_numbering *numbering, uint32_t number, const void *key, size_t size)
{
    uint32_t start = number ? numbering->ends.items[number - 1] : 0;
    return numbering->ends.items[number] - start == size &&
           memcmp(numbering->keys.items + start, key, size) == 0;
}

bool trf_numbering_add(trf_saving *saving, trf_numbering *numbering, const void *key, size_t size,
                       uint32_t *out_number)
{
    const trf_allocator *allocator = &saving->ctx->allocator;
    uint64_t hash = trf_hash_bytes(key, size);
    for (uint64_t found; (found = trf_map_get(&numbering->by_hash, hash)); hash++) {
        *out_number = (uint32_t)found - 1;
        if (has_key(numbering, *out_number, key, size)) {
            return false;
        }
    }
    *out_number = numbering->ends.count;
    uint64_t end = (uint64_t)numbering->keys.count + size;
    if (!trf_saving_check_memory(
            saving, TRF_ARRAY_RESERVE(allocator, &numbering->keys, end + 1) &&
                        TRF_ARRAY_RESERVE(allocator, &numbering->ends, *out_number + 1) &&
                        trf_map_reserve(allocator, &numbering->by_hash, *out_number + 1))) {
        return false;
    }
    memcpy(numbering->keys.items + numbering->keys.count, key, size);
    numbering->ends.items[numbering->ends.count++] = numbering->keys.count = (uint32_t)end;
    return trf_map_set(allocator, &numbering->by_hash, hash, numbering->ends.count);
}

void trf_numbering_free(const trf_allocator *allocator, trf_numbering *numbering)
{
    trf_map_free(allocator, &numbering->by_hash);
    trf_free(allocator, numbering->keys.items);
    trf_free(allocator, numbering->ends.items);
}

bool trf_catalogs_open(trf_saving *saving, trf_catalog *catalogs, size_t count)
{
    bool opened = true;
    for (size_t i = 0; i < count; i++) {
        catalogs[i] = (trf_catalog){.saving = saving, .json = {.output = &catalogs[i].text}};
        opened &= trf_output_open_memory(&catalogs[i].text, &saving->ctx->allocator);
    }
    return trf_saving_check_memory(saving, opened);
}

void trf_catalogs_free(trf_catalog *catalogs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        trf_saving_check_memory(catalogs[i].saving, catalogs[i].text.failure == 0);
        trf_numbering_free(&catalogs[i].text.allocator, &catalogs[i].numbering);
        trf_output_abandon(&catalogs[i].text);
    }
}

trf_emit *trf_catalog_begin(trf_catalog *catalog)
{
    trf_output_flush(&catalog->text);
    catalog->item_start = catalog->text.memory_size;
    trf_emit_object(&catalog->json, NULL);
    return &catalog->json;
}

trf_emit *trf_catalog_begin_once(trf_catalog *catalog, const void *key, size_t size,
                                 uint32_t *out_number)
{
    return trf_numbering_add(catalog->saving, &catalog->numbering, key, size, out_number)
               ? trf_catalog_begin(catalog)
               : NULL;
}

uint32_t trf_catalog_end(trf_catalog *catalog)
{
    trf_emit_end_object(&catalog->json);
    return catalog->count++;
}

uint32_t trf_catalog_end_unless_repeated(trf_catalog *catalog)
{
    trf_output *text = &catalog->text;
    trf_emit_end_object(&catalog->json);
    trf_output_flush(text);
    if (!trf_saving_check_memory(catalog->saving, text->failure == 0)) {
        return 0;
    }
    size_t start = catalog->item_start + (catalog->count > 0); // past the comma
    uint32_t number;
    if (trf_numbering_add(catalog->saving, &catalog->numbering, text->memory + start,
                          text->memory_size - start, &number)) {
        catalog->count++;
    } else {
        text->memory_size = catalog->item_start;
    }
    return number;
}

void trf_catalog_emit_items(trf_catalog *catalog, trf_emit *json)
{
    trf_output_flush(&catalog->text);
    if (catalog->text.memory_size > 0) {
        trf_output_write(trf_emit_key(json, NULL), catalog->text.memory, catalog->text.memory_size);
    }
}

void trf_catalog_emit(trf_catalog *catalog, trf_emit *json, const char *key)
{
    if (catalog->count > 0) {
        trf_emit_array(json, key);
        trf_catalog_emit_items(catalog, json);
        trf_emit_end_array(json);
    }
}
