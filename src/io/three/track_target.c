#include "io/three/track_target.h"

#include "io/three/own.h"

#include <trefoil/geometry/morph.h>

#include <stdlib.h>
#include <string.h>

typedef struct property {
    const char *name;
    const char *components; /* a letter for each that a track may drive alone */
    trf_track_kind kind;
    trf_material_property material_property;
} property;

static const property node_properties[] = {
    {"position", "xyz", TRF_TRACK_POSITION, 0},
    {"quaternion", "", TRF_TRACK_ROTATION, 0},
    {"rotation", "xyz", TRF_TRACK_EULER, 0},
    {"scale", "xyz", TRF_TRACK_SCALE, 0},
    {"visible", "", TRF_TRACK_VISIBLE, 0},
    {"morphTargetInfluences", "", TRF_TRACK_MORPH_WEIGHTS, 0},
};

static bool find_material_property(const char *name, property *found)
{
    for (trf_material_property each = 0; trf_material_property_get_size(each); each++) {
        const trf_field *field = trf_three_property_field(each);
        if (strcmp(field->key, strcmp(name, "wireframeLinewidth") == 0 ? "linewidth" : name) == 0) {
            *found = (property){name, field->type == TRF_FIELD_COLOR ? "rgb" : "",
                                TRF_TRACK_MATERIAL, each};
            return true;
        }
    }
    return false;
}

static bool find_property(const trf_track_path *path, property *found)
{
    if (strcmp(path->part, "material") == 0 || strcmp(path->part, "materials") == 0) {
        return find_material_property(path->property, found);
    }
    if (*path->part && strcmp(path->part, "bones") != 0) {
        return false;
    }
    for (size_t i = 0; i < TRF_COUNT_OF(node_properties); i++) {
        if (strcmp(node_properties[i].name, path->property) == 0) {
            *found = node_properties[i];
            return true;
        }
    }
    return false;
}

/* TRF_NO_INDEX unless the text is a number. */
static uint32_t parse_index(const char *text)
{
    size_t length = strspn(text, "0123456789");
    return length > 0 && length < 10 && !text[length] ? (uint32_t)strtoul(text, NULL, 10)
                                                      : TRF_NO_INDEX;
}

static trf_node find_joint(const trf_context *ctx, trf_node mesh, const char *name)
{
    trf_skin skin = trf_mesh_get_skin(ctx, mesh);
    for (uint32_t i = 0; i < trf_skin_get_joint_count(ctx, skin); i++) {
        trf_node joint = trf_skin_get_joint(ctx, skin, i);
        if (strcmp(trf_node_get_name(ctx, joint), name) == 0) {
            return joint;
        }
    }
    return TRF_NO_NODE;
}

static trf_node find_node(trf_three *three, trf_node owner, const char *name)
{
    if (!*name) {
        return owner;
    }
    const trf_library_entry *entry = trf_library_find(&three->lists[TRF_THREE_OBJECTS], name);
    trf_node node = trf_node_find(three->ctx, owner, name);
    if (!node.id && entry) {
        node.id = entry->id;
    }
    return node.id ? node : find_joint(three->ctx, owner, name);
}

/* A target that the file lacks keeps its name, for the clip may play on another model. */
static trf_node choose_node(trf_three *three, const trf_track_path *path, trf_node owner,
                            trf_track_desc *track)
{
    const trf_context *ctx = three->ctx;
    trf_node node = find_node(three, owner, path->node);
    track->node_name = path->node;
    if (strcmp(path->part, "bones") == 0) {
        trf_node numbered =
            trf_skin_get_joint(ctx, trf_mesh_get_skin(ctx, node), parse_index(path->part_index));
        trf_node named = find_joint(ctx, node, path->part_index);
        node = named.id ? named : numbered;
        track->node_name = *path->part_index ? path->part_index : path->part;
    }
    if (node.id) {
        track->node_name = trf_node_get_name(ctx, node);
        track->source_index = trf_node_get_source_index(ctx, node);
    }
    return node;
}

/* The mesh's dictionary may know names that its geometry does not. */
static void choose_morph_target(trf_three *three, const char *name, trf_node mesh,
                                trf_track_desc *track)
{
    uint32_t index;
    if (trf_geometry_find_morph_target(three->ctx, trf_mesh_get_geometry(three->ctx, mesh), name,
                                       &index) != TRF_OK) {
        const trf_library_entry *objects = three->lists[TRF_THREE_OBJECTS].entries.items;
        trf_json json = mesh.id ? objects[track->source_index].json : (trf_json){0};
        track->component =
            trf_json_uint(trf_json_object(json, "morphTargetDictionary"), name, parse_index(name));
    }
    track->morph_name = track->component == TRF_NO_INDEX ? name : NULL;
}

bool trf_three_aim_track(trf_three *three, const trf_track_path *path, trf_node owner,
                         trf_track_desc *out_track)
{
    property driven;
    if (!find_property(path, &driven)) {
        return false;
    }
    *out_track = trf_track_desc_default(driven.kind);
    trf_node node = choose_node(three, path, owner, out_track);
    if (driven.kind == TRF_TRACK_MATERIAL) {
        out_track->property = driven.material_property;
        out_track->material_index = parse_index(path->part_index);
    }
    const char *index = path->property_index;
    if (*index && driven.kind == TRF_TRACK_MORPH_WEIGHTS) {
        choose_morph_target(three, index, node, out_track);
    } else if (*index) {
        const char *letter = index[1] ? NULL : strchr(driven.components, *index);
        if (!letter) {
            return false;
        }
        out_track->component = (uint32_t)(letter - driven.components);
    }
    return true;
}
