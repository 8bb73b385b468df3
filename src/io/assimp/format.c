/* FBX and Collada as formats of the loader. A build without assimp knows them, to say so. */
#include "io/assimp/format.h"

#include "io/plugin.h"
#include "io/plugins/tables.h"

#include <string.h>

/* Room for an XML declaration, a document type and comments. */
#define HEAD_SIZE 4096

/* What a file is taken to grow to in assimp, whose memory cannot be counted. */
#define EXPANSION 8

typedef struct imported {
    const trf_assimp_table *table;
    struct aiScene *scene;
} imported;

static bool starts_with(trf_bytes bytes, const char *text)
{
    return bytes.size >= strlen(text) && memcmp(bytes.data, text, strlen(text)) == 0;
}

static bool holds(trf_bytes bytes, size_t within, const char *text)
{
    for (size_t i = 0; i < TRF_MIN(bytes.size, within); i++) {
        if (starts_with((trf_bytes){bytes.data + i, bytes.size - i}, text)) {
            return true;
        }
    }
    return false;
}

static bool recognise_fbx(const trf_reader *reader)
{
    trf_bytes text = trf_bytes_skip_blank(reader->file);
    return starts_with(reader->file, "Kaydara FBX Binary") ||
           ((starts_with(text, ";") || starts_with(text, "FBX")) &&
            holds(text, HEAD_SIZE, "FBXHeaderExtension:"));
}

static bool recognise_collada(const trf_reader *reader)
{
    trf_bytes text = trf_bytes_skip_blank(reader->file);
    return starts_with(text, "<") && holds(text, HEAD_SIZE, "<COLLADA");
}

static trf_result build(trf_reader *reader, bool is_fbx, trf_node *out_root)
{
    const char *name = is_fbx ? "FBX" : "Collada";
    if (!(is_fbx ? recognise_fbx : recognise_collada)(reader)) {
        return trf_reader_fail(reader, TRF_ERROR_FORMAT, NULL, "it lacks the header of %s", name);
    }
    TRF_TRY(trf_reader_count_decoded(reader, reader->file.size, EXPANSION));
    const trf_assimp_table *table = trf_plugin_open(reader, TRF_PLUGIN_ASSIMP, name);
    imported *file = table ? trf_reader_alloc(reader, 1, sizeof *file) : NULL;
    if (!file) {
        return trf_reader_status(reader);
    }
    trf_bytes bytes = trf_bytes_skip_blank(reader->file);
    trf_error error = {0};
    trf_result result =
        table->import(bytes.data, bytes.size, is_fbx ? "fbx" : "dae", &file->scene, &error);
    if (result != TRF_OK) {
        // Its own words for this speak of a reference that it cannot resolve.
        bool has_morph = !is_fbx && holds(bytes, bytes.size, "<morph ");
        return trf_reader_fail(reader, result, NULL, "assimp cannot read this %s%s: %s", name,
                               has_morph ? ", whose morph controller it may not support" : "",
                               error.message);
    }
    file->table = table;
    reader->state = file;
#ifdef TRF_WITH_ASSIMP
    return trf_assimp_convert(reader, file->scene, is_fbx, out_root);
#else
    (void)out_root;
    return TRF_ERROR_UNSUPPORTED;
#endif
}

static trf_result build_fbx(trf_reader *reader, trf_node *out_root)
{
    return build(reader, true, out_root);
}

static trf_result build_collada(trf_reader *reader, trf_node *out_root)
{
    return build(reader, false, out_root);
}

static void finish(trf_reader *reader)
{
    const imported *file = reader->state;
    file->table->release(file->scene);
}

const trf_format trf_fbx_format = {"FBX", ".fbx", recognise_fbx, NULL, build_fbx, finish};
const trf_format trf_collada_format = {"Collada", ".dae",        recognise_collada,
                                       NULL,      build_collada, finish};
