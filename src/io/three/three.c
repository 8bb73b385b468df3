/* The kinds of three.js file, and their lists. */
#include "io/three/three.h"
#include "io/three/own.h"

#include "io/three/legacy.h"

#define MAX_NESTING 16

const char *const trf_three_list_keys[TRF_THREE_OBJECTS] = {
    [TRF_THREE_GEOMETRIES] = "geometries", [TRF_THREE_MATERIALS] = "materials",
    [TRF_THREE_TEXTURES] = "textures",     [TRF_THREE_IMAGES] = "images",
    [TRF_THREE_SHAPES] = "shapes",         [TRF_THREE_SKELETONS] = "skeletons",
    [TRF_THREE_ANIMATIONS] = "animations",
};

trf_library_entry *trf_three_find(trf_three *three, trf_three_list list, trf_json uuid)
{
    const char *text = trf_json_string(uuid, NULL, NULL);
    trf_library_entry *entry = trf_library_find(&three->lists[list], text);
    if (text && !entry) {
        trf_json_warn(uuid, "\"%s\" is not among the %s, and is left out", text,
                      list < TRF_COUNT_OF(trf_three_list_keys) ? trf_three_list_keys[list]
                                                               : "objects");
    }
    return entry;
}

uint64_t trf_three_resolve(trf_three *three, trf_three_list list, trf_json uuid,
                           trf_three_builder *build)
{
    trf_library_entry *entry = trf_three_find(three, list, uuid);
    if (entry && !entry->built && trf_three_ok(three)) {
        entry->built = true;
        entry->id = build(three, entry->json);
    }
    return entry ? entry->id : 0;
}

void trf_three_warn_left_out(trf_three *three, const char *what, const char *noun)
{
    trf_reader_warn(three->reader, NULL, "%s %s are not supported, and are left out", what, noun);
}

bool trf_three_descend(trf_three *three, trf_json json)
{
    if (three->nesting == MAX_NESTING && trf_json_exists(json)) {
        trf_json_fail(json, TRF_ERROR_LIMIT, "nested deeper than the limit of %d", MAX_NESTING);
    }
    bool entered = trf_json_exists(json) && trf_three_ok(three);
    three->nesting += entered;
    return entered;
}

static void index_array(trf_three *three, trf_json array, trf_library *library)
{
    for (uint32_t i = 0; i < trf_json_count(array) && trf_three_ok(three); i++) {
        trf_json json = trf_json_object(trf_json_at(array, i), NULL);
        trf_library_entry entry = {.uuid = trf_json_string(json, "uuid", NULL), .json = json};
        if (trf_json_exists(json) && !trf_library_add(&three->ctx->allocator, library, entry)) {
            trf_reader_fail_memory(three->reader);
        }
    }
}

static void index_lists(trf_three *three, trf_json file)
{
    for (size_t list = 0; list < TRF_COUNT_OF(trf_three_list_keys); list++) {
        index_array(three, trf_json_array(file, trf_three_list_keys[list]), &three->lists[list]);
    }
    // A MultiMaterial of old files holds the materials of a mesh's faces.
    trf_json materials = trf_json_array(file, "materials");
    for (uint32_t i = 0; i < trf_json_count(materials); i++) {
        index_array(three, trf_json_array(trf_json_at(materials, i), "materials"),
                    &three->lists[TRF_THREE_MATERIALS]);
    }
}

/* Every mesh of a Geometry gets bones and clips of its own. */
static void animate_legacy_meshes(trf_three *three, trf_node root)
{
    const trf_library *objects = &three->lists[TRF_THREE_OBJECTS];
    three->next_source_index = objects->entries.count;
    for (uint32_t i = 0; i < objects->entries.count && trf_three_ok(three); i++) {
        trf_node node = {objects->entries.items[i].id};
        if (trf_node_get_kind(three->ctx, node) == TRF_NODE_MESH &&
            trf_mesh_get_topology(three->ctx, node) != TRF_TOPOLOGY_SPRITE) {
            trf_json uuid = trf_json_get(objects->entries.items[i].json, "geometry");
            trf_json model =
                trf_legacy_find_model(trf_three_find(three, TRF_THREE_GEOMETRIES, uuid)->json);
            if (trf_json_exists(model)) {
                trf_json_check(model, trf_legacy_animate(three, model, node, root));
            }
        }
    }
}

static trf_node read_scene(trf_three *three, trf_json file)
{
    trf_json object = trf_json_object(file, "object");
    three->is_own = trf_json_has(trf_three_own(object), "version");
    if (trf_three_check_version(object) != TRF_OK) {
        return TRF_NO_NODE;
    }
    index_lists(three, file);
    trf_node root = trf_three_read_tree(three, object);
    animate_legacy_meshes(three, root);
    if (trf_three_ok(three)) {
        trf_three_read_clips(three, root);
    }
    return root;
}

/* The editor's camera, scripts and settings are kept as extras, and its tone mapping applies. */
static void read_project(trf_three *three, trf_json file, trf_node root)
{
    static const trf_choice tone_mappings[] = {
        [TRF_TONE_MAPPING_NONE] = {"NoToneMapping", 0},
        [TRF_TONE_MAPPING_LINEAR] = {"LinearToneMapping", 1},
        [TRF_TONE_MAPPING_ACES] = {"ACESFilmicToneMapping", 4},
        [TRF_TONE_MAPPING_AGX] = {"AgXToneMapping", 6},
        [TRF_TONE_MAPPING_NEUTRAL] = {"NeutralToneMapping", 7},
        {0},
    };
    static const trf_field fields[] = {
        TRF_CHOICE(trf_scene_desc, "toneMapping", tone_mapping, tone_mappings),
        TRF_FIELD(trf_scene_desc, "toneMappingExposure", exposure),
        {0},
    };
    trf_keep_node_extra(file, "scene", root, "editor");
    trf_scene_desc desc = trf_scene_desc_default();
    if (trf_scene_get_desc(three->ctx, root, &desc) == TRF_OK) {
        trf_three_read_fields(trf_json_get(file, "project"), fields, &desc);
        trf_json_check(file, trf_scene_set_desc(three->ctx, root, &desc));
    }
}

/* A geometry comes with no material, so it gets one that shows its form. */
static trf_result read_lone_geometry(trf_three *three, trf_json file, trf_node *out_mesh)
{
    trf_context *ctx = three->ctx;
    trf_geometry geometry = trf_three_read_geometry(three, file);
    TRF_TRY(trf_reader_count_node(three->reader, 1));
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    desc.vertex_colors = trf_geometry_get_attribute(ctx, geometry, TRF_ATTRIBUTE_COLOR, NULL);
    trf_material material;
    TRF_TRY(trf_material_create(ctx, &desc, &material));
    TRF_TRY(trf_mesh_create(ctx, TRF_NO_NODE, geometry, material, out_mesh));
    TRF_TRY(trf_mesh_set_shadows(ctx, *out_mesh, true, true));
    TRF_TRY(trf_node_set_name(ctx, *out_mesh, trf_geometry_get_name(ctx, geometry)));
    TRF_TRY(trf_node_set_source_index(ctx, *out_mesh, 0));
    return trf_reader_count_drawn(three->reader, trf_geometry_get_vertex_count(ctx, geometry), 1);
}

static trf_result read_legacy_model(trf_three *three, trf_json file, trf_node *out_mesh)
{
    trf_json model = trf_legacy_find_model(file);
    TRF_TRY(read_lone_geometry(three, file, out_mesh));
    TRF_TRY(trf_legacy_read_materials(three, model, *out_mesh));
    three->next_source_index = 1;
    return trf_legacy_animate(three, model, *out_mesh, *out_mesh);
}

/* The part of a file that has the lists and the object: all of it, or an editor project's scene. */
static trf_json find_scene(trf_json file)
{
    trf_json scene = trf_json_has(file, "object") ? file : trf_json_get(file, "scene");
    return trf_json_has(scene, "object") ? scene : (trf_json){0};
}

static bool is_lone_geometry(trf_json file)
{
    return trf_json_equals(trf_json_get(file, "metadata"), "type", "BufferGeometry") ||
           trf_json_has(trf_json_get(file, "data"), "attributes");
}

static bool recognise(const trf_reader *reader)
{
    return trf_json_exists(find_scene(reader->json)) || is_lone_geometry(reader->json) ||
           trf_json_exists(trf_legacy_find_model(reader->json));
}

static trf_result build(trf_reader *reader, trf_node *out_root)
{
    if (!trf_json_exists(reader->json)) {
        TRF_TRY(trf_json_parse(reader, reader->file.data, reader->file.size, &reader->json));
    }
    if (!recognise(reader)) {
        return trf_reader_fail(reader, TRF_ERROR_UNSUPPORTED, NULL,
                               "not a three.js scene or geometry: the JSON has no \"object\", no "
                               "\"data\" with \"attributes\", and no \"vertices\" with \"faces\"");
    }
    trf_three three = {.reader = reader, .ctx = reader->ctx};
    trf_json scene = find_scene(reader->json);
    if (trf_json_exists(scene)) {
        *out_root = read_scene(&three, scene);
        if (scene.entry != reader->json.entry && trf_three_ok(&three)) {
            read_project(&three, reader->json, *out_root);
        }
    } else if (trf_json_exists(trf_legacy_find_model(reader->json))) {
        trf_reader_check(reader, NULL, read_legacy_model(&three, reader->json, out_root));
    } else {
        trf_reader_check(reader, NULL, read_lone_geometry(&three, reader->json, out_root));
    }
    for (size_t list = 0; list < TRF_THREE_LIST_COUNT; list++) {
        trf_library_free(&reader->ctx->allocator, &three.lists[list]);
    }
    return trf_reader_status(reader);
}

const trf_format trf_three_format = {
    .name = "three.js JSON",
    .extensions = ".json",
    .recognise = recognise,
    .build = build,
};
