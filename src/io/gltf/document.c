/* The top of a glTF document: its version, its extensions, and the lists that indices refer to. */
#include "io/gltf/gltf.h"
#include "io/gltf/physical.h"

#include <stdio.h>
#include <string.h>

static const char *const understood_extensions[] = {
    GLTF_DRACO,
    GLTF_MESHOPT,
    "EXT_mesh_gpu_instancing",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    // These only name another image, and one that cannot be decoded is a warning.
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_texture_basisu",
};

trf_json trf_gltf_item(const gltf_list *list, uint32_t index)
{
    trf_json item = trf_json_at(list->items, index);
    if (!trf_json_exists(item)) {
        trf_json_fail(list->items, TRF_ERROR_FORMAT, "item %u is null", index);
    }
    return trf_json_object(item, NULL);
}

uint32_t trf_gltf_index(const gltf_list *list, trf_json reference)
{
    if (!trf_json_exists(reference)) {
        return TRF_NO_INDEX;
    }
    uint32_t index = trf_json_uint(reference, NULL, TRF_NO_INDEX);
    if (index >= trf_json_count(list->items)) {
        trf_json_fail(reference, TRF_ERROR_FORMAT, "%s[%u] does not exist: there are %u",
                      list->name, index, trf_json_count(list->items));
        return TRF_NO_INDEX;
    }
    return trf_json_exists(trf_gltf_item(list, index)) ? index : TRF_NO_INDEX;
}

trf_json trf_gltf_follow(const gltf_list *list, trf_json reference)
{
    return trf_json_at(list->items, trf_gltf_index(list, reference));
}

trf_json trf_gltf_extension(trf_json object, const char *name)
{
    return trf_json_object(trf_json_object(object, "extensions"), name);
}

const char *trf_gltf_name(gltf_model *gltf, trf_json value, const char *key)
{
    const char *name = trf_json_string(value, key, NULL);
    return name && trf_reader_count_decoded(gltf->reader, strlen(name), 1) == TRF_OK ? name : NULL;
}

static trf_result refuse_version(trf_json place, const char *version)
{
    return trf_json_fail(place, TRF_ERROR_UNSUPPORTED,
                         "glTF %.40s is not supported; export it as version 2.0", version);
}

/* A later 2.x is read as 2.0, unless it says that this will not do. */
static trf_result check_version(gltf_model *gltf)
{
    trf_json asset = trf_json_get(gltf->json, "asset");
    trf_json version = trf_json_get(asset, "version");
    // In glTF 1.0 the version could be left out or be a number, and the lists were objects.
    trf_json scenes = trf_json_get(gltf->json, "scenes");
    if (trf_json_type_of(version) != TRF_JSON_STRING &&
        trf_json_type_of(scenes) == TRF_JSON_OBJECT) {
        return refuse_version(scenes, "1.0");
    }
    if (!trf_json_exists(version)) {
        return trf_json_fail(gltf->json, TRF_ERROR_FORMAT,
                             "not a glTF file: the JSON has no asset.version");
    }
    const char *text = trf_json_string(version, NULL, "2.0");
    if (text[0] != '2' || (text[1] != '.' && text[1] != '\0')) {
        return refuse_version(version, text);
    }
    const char *least = trf_json_string(asset, "minVersion", "2.0");
    if (strcmp(least, "2.0") != 0) {
        return refuse_version(trf_json_get(asset, "minVersion"), least);
    }
    return trf_gltf_status(gltf);
}

static bool is_understood(const char *extension)
{
    for (size_t i = 0; i < TRF_COUNT_OF(understood_extensions); i++) {
        if (strcmp(extension, understood_extensions[i]) == 0) {
            return true;
        }
    }
    for (const gltf_physical_extension *each = trf_gltf_physical_extensions; each->name; each++) {
        if (strcmp(extension, each->name) == 0) {
            return true;
        }
    }
    return false;
}

/* Adds those not understood to `names`: the ones that only refine materials, or the others. */
static void list_extensions(trf_json extensions, bool of_materials, char *names, size_t capacity)
{
    for (uint32_t i = 0; i < trf_json_count(extensions); i++) {
        const char *name = trf_json_string(trf_json_at(extensions, i), NULL, "");
        if (!is_understood(name) && (strstr(name, "_materials_") != NULL) == of_materials &&
            !strstr(names, name)) {
            size_t length = strlen(names);
            snprintf(names + length, capacity - length, "%s%s", length ? ", " : "", name);
        }
    }
}

static trf_result check_extensions(gltf_model *gltf)
{
    trf_json required = trf_json_array(gltf->json, "extensionsRequired");
    char names[sizeof gltf->reader->failure.message] = "";
    list_extensions(required, false, names, sizeof names);
    if (names[0]) {
        return trf_json_fail(required, TRF_ERROR_UNSUPPORTED, "not supported: %s", names);
    }
    list_extensions(trf_json_array(gltf->json, "extensionsUsed"), true, names, sizeof names);
    list_extensions(required, true, names, sizeof names);
    if (names[0]) {
        trf_reader_warn(gltf->reader, NULL, "materials are drawn without %s", names);
    }
    return trf_gltf_status(gltf);
}

static gltf_list find_list(trf_json owner, const char *name)
{
    return (gltf_list){trf_json_array(owner, name), name};
}

static void *create_table(gltf_model *gltf, const gltf_list *list, size_t item_size)
{
    uint32_t count = trf_json_count(list->items);
    return trf_reader_count_decoded(gltf->reader, count, item_size) == TRF_OK
               ? trf_reader_alloc(gltf->reader, count, item_size)
               : NULL;
}

trf_result trf_gltf_read_document(gltf_model *gltf)
{
    TRF_TRY(check_version(gltf));
    TRF_TRY(check_extensions(gltf));
    trf_json json = gltf->json;
    gltf->lists.accessors = find_list(json, "accessors");
    gltf->lists.animations = find_list(json, "animations");
    gltf->lists.buffers = find_list(json, "buffers");
    gltf->lists.cameras = find_list(json, "cameras");
    gltf->lists.images = find_list(json, "images");
    gltf->lists.lights = find_list(trf_gltf_extension(json, "KHR_lights_punctual"), "lights");
    gltf->lists.materials = find_list(json, "materials");
    gltf->lists.meshes = find_list(json, "meshes");
    gltf->lists.nodes = find_list(json, "nodes");
    gltf->lists.samplers = find_list(json, "samplers");
    gltf->lists.scenes = find_list(json, "scenes");
    gltf->lists.skins = find_list(json, "skins");
    gltf->lists.textures = find_list(json, "textures");
    gltf->lists.views = find_list(json, "bufferViews");

    gltf->buffers = create_table(gltf, &gltf->lists.buffers, sizeof *gltf->buffers);
    gltf->decoded_views = create_table(gltf, &gltf->lists.views, sizeof *gltf->decoded_views);
    gltf->accessors = create_table(gltf, &gltf->lists.accessors, sizeof *gltf->accessors);
    gltf->meshes = create_table(gltf, &gltf->lists.meshes, sizeof *gltf->meshes);
    gltf->nodes = create_table(gltf, &gltf->lists.nodes, sizeof *gltf->nodes);
    gltf->skins = create_table(gltf, &gltf->lists.skins, sizeof *gltf->skins);
    return trf_gltf_status(gltf);
}
