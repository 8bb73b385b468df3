/* The meshes of an object, from its elements. */
#include "io/obj/read.h"

static const trf_topology topologies[OBJ_KINDS] = {TRF_TOPOLOGY_TRIANGLES, TRF_TOPOLOGY_LINES,
                                                   TRF_TOPOLOGY_POINTS};

/* How many of a part's vertices have each. */
typedef struct census {
    uint32_t uvs;
    uint32_t normals;
    uint32_t colors;
} census;

static const trf_color *color_of(const obj_model *obj, const obj_vertex *vertex)
{
    uint32_t row = vertex->rows[OBJ_POSITIONS];
    bool has_one = row <= obj->colors.count && obj->colors.items[row - 1].r >= 0;
    return has_one ? &obj->colors.items[row - 1] : NULL;
}

static census take_census(const obj_model *obj, const obj_part *part)
{
    census counts = {0};
    for (uint32_t i = 0; i < part->vertices.count; i++) {
        const obj_vertex *vertex = &part->vertices.items[i];
        counts.uvs += vertex->rows[OBJ_UVS] != 0;
        counts.normals += vertex->rows[OBJ_NORMALS] != 0;
        counts.colors += color_of(obj, vertex) != NULL;
    }
    return counts;
}

/* Among faces with normals, a corner without one becomes a vertex that has its triangle's. */
static trf_result add_face_normals(obj_model *obj, obj_part *faces)
{
    for (uint32_t first = 0; first < faces->indices.count; first += 3) {
        uint32_t *indices = faces->indices.items + first;
        obj_vertex corners[3];
        trf_vec3 at[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = faces->vertices.items[indices[i]];
            at[i] = obj->positions.items[corners[i].rows[OBJ_POSITIONS] - 1];
        }
        for (int i = 0; i < 3; i++) {
            if (corners[i].rows[OBJ_NORMALS]) {
                continue;
            }
            TRF_TRY(TRF_READER_RESERVE(obj->reader, &obj->normals, 1));
            TRF_TRY(TRF_READER_RESERVE(obj->reader, &faces->vertices, 1));
            trf_vec3 normal = trf_vec3_normalize(
                trf_vec3_cross(trf_vec3_sub(at[1], at[0]), trf_vec3_sub(at[2], at[0])));
            obj->normals.items[obj->normals.count++] =
                trf_vec3_is_finite(normal) ? normal : (trf_vec3){0};
            corners[i].rows[OBJ_NORMALS] = obj->normals.count;
            indices[i] = faces->vertices.count;
            faces->vertices.items[faces->vertices.count++] = corners[i];
        }
    }
    return TRF_OK;
}

static void gather(const obj_model *obj, const obj_part *part, census counts,
                   trf_geometry_data *data)
{
    trf_reader *reader = obj->reader;
    trf_vec3 *positions = trf_assemble_attribute(reader, data, TRF_ATTRIBUTE_POSITION, 3);
    trf_vec3 *normals =
        counts.normals ? trf_assemble_attribute(reader, data, TRF_ATTRIBUTE_NORMAL, 3) : NULL;
    trf_vec2 *uvs = counts.uvs ? trf_assemble_attribute(reader, data, TRF_ATTRIBUTE_UV, 2) : NULL;
    trf_color *colors =
        counts.colors ? trf_assemble_attribute(reader, data, TRF_ATTRIBUTE_COLOR, 3) : NULL;
    for (uint32_t i = 0; positions && i < part->vertices.count; i++) {
        const obj_vertex *vertex = &part->vertices.items[i];
        uint32_t normal = vertex->rows[OBJ_NORMALS], uv = vertex->rows[OBJ_UVS];
        positions[i] = obj->positions.items[vertex->rows[OBJ_POSITIONS] - 1];
        if (normals) {
            normals[i] = normal ? obj->normals.items[normal - 1] : (trf_vec3){0, 1, 0};
        }
        if (uvs) {
            uvs[i] = uv ? obj->uvs.items[uv - 1] : (trf_vec2){0};
        }
        if (colors) {
            const trf_color *color = color_of(obj, vertex);
            colors[i] = color ? *color : (trf_color){1, 1, 1};
        }
    }
}

/* As in three.js, a material from a library takes no notice of smoothing or of vertex colours. */
static trf_result make_material(obj_model *obj, const obj_run *run, int kind, bool has_colors,
                                trf_material *out_material)
{
    obj_material *material = run->material;
    bool flat = !material->library && !run->smooth && kind == OBJ_FACES;
    bool colored = !material->library && has_colors;
    trf_material *made = &material->made[kind][flat][colored];
    if (!made->id) {
        trf_material_desc desc = trf_assemble_material_desc(topologies[kind], TRF_MATERIAL_PHONG);
        if (material->library) {
            TRF_TRY(trf_obj_describe_material(obj->reader, material));
            desc.color = material->desc.color;
            desc.opacity = material->desc.opacity;
            desc.transparent = material->desc.transparent;
            desc = kind == OBJ_FACES ? material->desc : desc;
        } else if (obj->libraries.count && !obj->lacks_library &&
                   !trf_word_is_among((trf_word){material->name, strlen(material->name)},
                                      "none (null) default") &&
                   material->name[0]) {
            trf_reader_warn(obj->reader, NULL, "no library defines the material \"%s\"",
                            material->name);
        }
        desc.flat_shading = flat;
        desc.vertex_colors = colored;
        TRF_TRY(trf_material_create(obj->reader->ctx, &desc, made));
        TRF_TRY(trf_material_set_name(obj->reader->ctx, *made, material->name));
    }
    *out_material = *made;
    return TRF_OK;
}

static trf_result list_groups(obj_model *obj, int kind, bool has_colors, uint32_t element_count)
{
    const obj_part *part = &obj->parts[kind];
    TRF_TRY(TRF_READER_RESERVE(obj->reader, &obj->groups, part->runs.count));
    TRF_TRY(TRF_READER_RESERVE(obj->reader, &obj->group_materials, part->runs.count));
    for (uint32_t i = 0; i < part->runs.count; i++) {
        const obj_run *run = &part->runs.items[i];
        uint32_t end = i + 1 < part->runs.count ? run[1].first : element_count;
        obj->groups.items[i] = (trf_group){run->first, end - run->first, i};
        TRF_TRY(make_material(obj, run, kind, has_colors, &obj->group_materials.items[i]));
    }
    return TRF_OK;
}

static trf_result add_mesh(obj_model *obj, int kind)
{
    trf_reader *reader = obj->reader;
    obj_part *part = &obj->parts[kind];
    census counts = take_census(obj, part);
    if (counts.normals && counts.normals < part->vertices.count) {
        TRF_TRY(add_face_normals(obj, part));
    }
    trf_geometry_data *data = trf_assemble_geometry(reader, part->vertices.count);
    gather(obj, part, counts, data);
    uint32_t *indices =
        kind == OBJ_FACES ? trf_assemble_indices(reader, data, part->indices.count) : NULL;
    TRF_TRY(trf_reader_status(reader));
    if (indices) {
        memcpy(indices, part->indices.items, part->indices.count * sizeof *indices);
    }
    TRF_TRY(list_groups(obj, kind, counts.colors > 0, trf_geometry_element_count(data)));
    trf_node mesh;
    TRF_TRY(trf_assemble_mesh(reader, obj->root, 1, data, obj->group_materials.items[0],
                              topologies[kind], &mesh));
    if (part->runs.count > 1) {
        TRF_TRY(trf_geometry_set_groups(reader->ctx, (trf_geometry){trf_resource_id(data)},
                                        part->runs.count, obj->groups.items));
        TRF_TRY(trf_mesh_set_materials(reader->ctx, mesh, part->runs.count,
                                       obj->group_materials.items));
    }
    return trf_node_set_name(reader->ctx, mesh, obj->name);
}

trf_result trf_obj_end_object(obj_model *obj)
{
    uint32_t shared_vertices = obj->parts[OBJ_FACES].vertices.count;
    if (__builtin_add_overflow(obj->earlier_vertices, shared_vertices, &obj->earlier_vertices)) {
        return trf_reader_fail(obj->reader, TRF_ERROR_LIMIT, NULL,
                               "the model has more than the limit of %u vertices", UINT32_MAX);
    }
    for (int kind = 0; kind < OBJ_KINDS; kind++) {
        obj_part *part = &obj->parts[kind];
        if (part->runs.count) {
            TRF_TRY(add_mesh(obj, kind));
        }
        part->vertices.count = part->indices.count = part->runs.count = 0;
    }
    return TRF_OK;
}
