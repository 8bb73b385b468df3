#include "io/three/write/writer.h"

#include <stdio.h>

void trf_three_print_uuid(char text[TRF_UUID_SIZE], trf_three_list list, uint32_t number)
{
    snprintf(text, TRF_UUID_SIZE, "%08x-0000-8000-8000-%012x", list, number);
}

void trf_three_emit_uuid(trf_emit *json, const char *key, trf_three_list list, uint32_t number)
{
    char text[TRF_UUID_SIZE];
    trf_three_print_uuid(text, list, number);
    trf_emit_string(json, key, text);
}

trf_emit *trf_three_begin_entry(three_writer *three, trf_three_list list, const void *key,
                                size_t size, uint32_t *out_number)
{
    trf_emit *json = trf_catalog_begin_once(&three->catalogs[list], key, size, out_number);
    if (json) {
        trf_three_emit_uuid(json, "uuid", list, *out_number);
    }
    return json;
}

void trf_three_begin_own(trf_emit *json, const char *extras)
{
    trf_emit_optional(json, "userData");
    trf_emit_members(json, extras);
    trf_emit_optional(json, TRF_OWN_KEY);
}

void trf_three_end_own(trf_emit *json)
{
    trf_emit_end_object(json);
    trf_emit_end_object(json);
}

static void survey(three_writer *three)
{
    const trf_graph *graph = three->ctx->graph;
    uint32_t root = trf_node_slot(three->ctx, three->saving->root);
    uint32_t count = 0;
    for (uint32_t slot = root; slot; slot = trf_graph_next(graph, root, slot)) {
        three->numbers[slot] = ++count;
        const trf_mesh_data *mesh = trf_mesh_find(three->ctx, trf_graph_handle(graph, slot));
        const trf_skin_data *skin = mesh ? trf_mesh_peek_extras(mesh)->skin : NULL;
        for (uint32_t i = 0; skin && i < skin->joint_count; i++) {
            three->is_joint[trf_node_slot(three->ctx, skin->joints[i])] = true;
        }
    }
}

/* The tree goes straight to the file, and the lists that it has filled come after it. */
static void write_document(three_writer *three)
{
    trf_emit *json = &(trf_emit){.output = three->saving->output};
    trf_emit_object(json, NULL);
    trf_emit_object(json, "metadata");
    trf_emit_float(json, "version", 4.7F);
    trf_emit_string(json, "type", "Object");
    trf_emit_string(json, "generator", "Trefoil");
    trf_emit_end_object(json);
    trf_three_emit_tree(three, json);
    for (size_t list = 0; list < TRF_THREE_OBJECTS; list++) {
        trf_catalog_emit(&three->catalogs[list], json, trf_three_list_keys[list]);
    }
    trf_emit_end_object(json);
    trf_output_write_text(json->output, "\n");
}

void trf_three_write(trf_saving *saving)
{
    uint32_t slots = saving->ctx->graph->records.count;
    three_writer three = {.saving = saving, .ctx = saving->ctx};
    three.numbers = trf_saving_alloc(saving, slots, sizeof *three.numbers);
    three.is_joint = trf_saving_alloc(saving, slots, sizeof *three.is_joint);
    if (trf_catalogs_open(saving, three.catalogs, TRF_THREE_OBJECTS)) {
        survey(&three);
        write_document(&three);
    }
    trf_catalogs_free(three.catalogs, TRF_THREE_OBJECTS);
}
