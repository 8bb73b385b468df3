/* OBJ as a format of the loader. */
#include "io/obj/read.h"

/* It has no signature, so a vertex must come with nothing but OBJ's statements before it. */
static bool recognise(const trf_reader *reader)
{
    trf_scanner scan = trf_scanner_of(reader->file, true);
    while (trf_scan_find_word(&scan)) {
        bool is_comment = *scan.at == '#';
        if (!is_comment && !trf_word_is_among((trf_word){scan.at, 1}, "v m u o g s")) {
            return false;
        }
        trf_word keyword = trf_scan_word(&scan);
        float position[3];
        if (trf_word_is(keyword, "v")) {
            return trf_scan_floats(&scan, 3, position) == 3;
        }
        if (!is_comment && !trf_word_is_among(keyword, "vt vn mtllib usemtl o g s")) {
            return false;
        }
        trf_scan_skip_line(&scan, !is_comment);
    }
    return false;
}

static trf_result prepare(trf_reader *reader)
{
    if (reader->state) {
        return TRF_OK;
    }
    obj_model *obj = reader->state = trf_reader_alloc(reader, 1, sizeof *obj);
    if (!obj) {
        return trf_reader_status(reader);
    }
    obj->reader = reader;
    obj->text = trf_scanner_of(reader->file, true);
    return trf_obj_read_tables(obj);
}

static trf_result build(trf_reader *reader, trf_node *out_root)
{
    obj_model *obj = reader->state;
    TRF_TRY(trf_obj_index_libraries(obj));
    TRF_TRY(trf_reader_count_node(reader, 0));
    TRF_TRY(trf_node_create(reader->ctx, TRF_NO_NODE, &obj->root));
    *out_root = obj->root;
    return trf_obj_read_elements(obj);
}

static void finish(trf_reader *reader)
{
    obj_model *obj = reader->state;
    const void *arrays[] = {obj->positions.items, obj->colors.items,   obj->uvs.items,
                            obj->normals.items,   obj->passages.items, obj->libraries.items,
                            obj->corners.items,   obj->groups.items,   obj->group_materials.items};
    for (size_t i = 0; i < TRF_COUNT_OF(arrays); i++) {
        trf_free(&reader->allocator, arrays[i]);
    }
    for (int kind = 0; kind < OBJ_KINDS; kind++) {
        trf_free(&reader->allocator, obj->parts[kind].vertices.items);
        trf_free(&reader->allocator, obj->parts[kind].indices.items);
        trf_free(&reader->allocator, obj->parts[kind].runs.items);
    }
    trf_map_free(&reader->allocator, &obj->known_libraries);
    trf_map_free(&reader->allocator, &obj->materials_by_name);
    trf_polygon_free(reader, &obj->polygon);
}

const trf_format trf_obj_format = {"OBJ", ".obj", recognise, prepare, build, finish};
