/* The geometry of a primitive. Its arrays are those of its accessors, shared and not copied. */
#include "io/gltf/gltf.h"

#include <string.h>

/* Offsets for an attribute of the geometry; NULL if it or the target has none. */
static trf_blob *read_offsets(gltf_model *gltf, const gltf_subset *subset, trf_json reference,
                              const trf_attribute *base)
{
    gltf_accessor *accessor =
        base ? trf_gltf_accessor_of_width(gltf, reference, 3, base->components) : NULL;
    trf_blob *offsets = accessor ? trf_gltf_take_subset(gltf, subset, accessor) : NULL;
    if (!offsets || accessor->components == base->components) {
        return offsets;
    }
    // Offsets of red, green and blue, for colours that have alpha too.
    trf_blob *widened = trf_reader_create_blob(gltf->reader, subset->count, sizeof(trf_vec4));
    const trf_vec3 *from = trf_blob_data(offsets);
    trf_vec4 *to = trf_blob_data(widened);
    for (uint32_t i = 0; to && i < subset->count; i++) {
        to[i] = (trf_vec4){from[i].x, from[i].y, from[i].z, 0};
    }
    return widened;
}

static trf_result add_morph_targets(gltf_model *gltf, const gltf_subset *subset, trf_json targets,
                                    trf_json names, trf_geometry_data *data)
{
    const trf_attribute *normal = trf_geometry_find_attribute(data, TRF_ATTRIBUTE_NORMAL);
    const trf_attribute *color = trf_geometry_find_attribute(data, TRF_ATTRIBUTE_COLOR);
    for (uint32_t i = 0; i < trf_json_count(targets); i++) {
        trf_json json = trf_json_object(trf_json_at(targets, i), NULL);
        trf_json name = trf_json_at(names, i);
        trf_morph_target target = {.color_components = color ? color->components : 0};
        // Extras are free in form, so a name of another type is no fault.
        if (trf_json_type_of(name) == TRF_JSON_STRING) {
            target.name = (char *)trf_gltf_name(gltf, name, NULL);
        }
        target.positions =
            read_offsets(gltf, subset, trf_json_get(json, "POSITION"), data->attributes.items);
        target.normals = read_offsets(gltf, subset, trf_json_get(json, "NORMAL"), normal);
        target.colors = read_offsets(gltf, subset, trf_json_get(json, "COLOR_0"), color);
        // Targets may share an array here, but each is bounded and goes to the GPU on its own.
        TRF_TRY(trf_reader_count_decoded(gltf->reader, subset->count, sizeof(trf_vec3)));
        if (!trf_geometry_share_morph_target(gltf->ctx, data, &target)) {
            return trf_reader_fail_memory(gltf->reader);
        }
    }
    return trf_gltf_status(gltf);
}

static trf_result triangulate(gltf_model *gltf, uint32_t mode, gltf_subset *subset)
{
    const uint32_t *old = trf_blob_data(subset->indices);
    uint32_t elements = old ? (uint32_t)(subset->indices->size / sizeof *old) : subset->count;
    uint32_t triangles = elements > 2 ? elements - 2 : 0;
    if (triangles > TRF_MAX_INDICES / 3) {
        return trf_reader_fail(gltf->reader, TRF_ERROR_LIMIT, NULL,
                               "%u triangles are more than the limit of %u", triangles,
                               TRF_MAX_INDICES / 3);
    }
    subset->indices = trf_reader_create_blob(gltf->reader, triangles, sizeof(uint32_t[3]));
    uint32_t *out = trf_blob_data(subset->indices);
    for (uint32_t i = 0; out && i < triangles; i++) {
        // Every other triangle of a strip runs the other way round.
        uint32_t corners[3] = {i % 2 ? i + 2 : i, i + 1, i % 2 ? i : i + 2};
        if (mode == GLTF_TRIANGLE_FAN) {
            corners[0] = 0;
            corners[2] = i + 2;
        }
        for (int corner = 0; corner < 3; corner++) {
            *out++ = old ? old[corners[corner]] : corners[corner];
        }
    }
    return trf_gltf_status(gltf);
}

static trf_result choose_vertices(gltf_model *gltf, const gltf_primitive *primitive,
                                  gltf_accessor *positions, gltf_subset *subset)
{
    if (positions->count > TRF_MAX_VERTICES) {
        return trf_json_fail(positions->json, TRF_ERROR_LIMIT,
                             "%u vertices are more than the limit of %u", positions->count,
                             TRF_MAX_VERTICES);
    }
    if (trf_gltf_floats(gltf, positions) && positions->was_not_finite) {
        return trf_json_fail(positions->json, TRF_ERROR_FORMAT, "a position is not finite");
    }
    trf_json reference = trf_json_get(primitive->json, "indices");
    gltf_accessor *indices = primitive->draco ? trf_gltf_draco_indices(primitive->draco)
                                              : trf_gltf_accessor(gltf, reference);
    *subset =
        (gltf_subset){positions->count, positions->count, NULL, trf_gltf_indices(gltf, indices)};
    TRF_TRY(trf_gltf_status(gltf));
    if (indices && indices->count && indices->largest_index >= positions->count) {
        return trf_json_fail(primitive->draco ? primitive->json : reference, TRF_ERROR_FORMAT,
                             "index %u is out of range for %u vertices", indices->largest_index,
                             positions->count);
    }
    if (primitive->mode > GLTF_TRIANGLES) {
        TRF_TRY(triangulate(gltf, primitive->mode, subset));
    }
    if (indices && positions->position_uses > 1 && indices->count < positions->count) {
        return trf_gltf_narrow_subset(gltf, subset);
    }
    return TRF_OK;
}

static trf_result create_geometry(gltf_model *gltf, const gltf_mesh *mesh,
                                  gltf_primitive *primitive)
{
    trf_json attributes = trf_json_get(primitive->json, "attributes");
    gltf_accessor *positions =
        trf_gltf_accessor_of_width(gltf, trf_json_get(attributes, "POSITION"), 3, 3);
    if (!positions) {
        return trf_gltf_status(gltf);
    }
    gltf_subset subset = {0};
    TRF_TRY(choose_vertices(gltf, primitive, positions, &subset));
    trf_geometry_data *data = trf_geometry_new(gltf->ctx, subset.count);
    if (!data) {
        return trf_reader_fail_memory(gltf->reader);
    }
    primitive->geometry.id = trf_resource_id(data);
    TRF_TRY(trf_gltf_add_attributes(gltf, &subset, attributes, data));
    trf_geometry_share_indices(gltf->ctx, data, subset.indices);
    TRF_TRY(add_morph_targets(gltf, &subset, trf_json_array(primitive->json, "targets"),
                              mesh->target_names, data));
    trf_json extras = trf_json_get(primitive->json, "extras");
    trf_keep_resource_extras_but(trf_json_exists(extras) ? extras
                                                         : trf_json_get(mesh->json, "extras"),
                                 "targetNames", primitive->geometry.id);
    return trf_geometry_set_name(gltf->ctx, primitive->geometry,
                                 trf_gltf_name(gltf, mesh->json, "name"));
}

static uint64_t hash_accessors(const gltf_primitive *primitive)
{
    uint64_t hash =
        trf_hash_combine(primitive->mode, trf_json_uint(primitive->json, "indices", TRF_NO_INDEX));
    trf_json attributes = trf_json_get(primitive->json, "attributes");
    for (uint32_t i = 0; i < trf_json_count(attributes); i++) {
        hash = trf_hash_combine(hash, trf_json_uint(trf_json_at(attributes, i), NULL, 0));
    }
    return hash;
}

static bool same_reference(trf_json a, trf_json b)
{
    return strcmp(trf_json_key(a), trf_json_key(b)) == 0 &&
           trf_json_uint(a, NULL, 0) == trf_json_uint(b, NULL, 0);
}

static bool same_accessors(const gltf_primitive *a, const gltf_primitive *b)
{
    trf_json ours = trf_json_get(a->json, "attributes");
    trf_json theirs = trf_json_get(b->json, "attributes");
    bool same = a->mode == b->mode && trf_json_count(ours) == trf_json_count(theirs) &&
                same_reference(trf_json_get(a->json, "indices"), trf_json_get(b->json, "indices"));
    for (uint32_t i = 0; same && i < trf_json_count(ours); i++) {
        same = same_reference(trf_json_at(ours, i), trf_json_at(theirs, i));
    }
    return same;
}

trf_result trf_gltf_read_geometry(gltf_model *gltf, const gltf_mesh *mesh,
                                  gltf_primitive *primitive)
{
    if (primitive->draco) {
        trf_gltf_lend_draco(primitive->draco);
        trf_result result = create_geometry(gltf, mesh, primitive);
        trf_gltf_take_back_draco(primitive->draco);
        return result;
    }
    // The names of morph targets belong to the mesh, so such primitives share only their arrays.
    // The same goes for extras.
    if (trf_json_count(trf_json_get(primitive->json, "targets")) > 0 ||
        trf_json_has(primitive->json, "extras") || trf_json_has(mesh->json, "extras")) {
        return create_geometry(gltf, mesh, primitive);
    }
    uint64_t hash = hash_accessors(primitive);
    const gltf_primitive *twin = (void *)(uintptr_t)trf_map_get(&gltf->primitives_by_hash, hash);
    if (twin && same_accessors(primitive, twin)) {
        primitive->geometry = twin->geometry;
        return trf_gltf_status(gltf);
    }
    TRF_TRY(create_geometry(gltf, mesh, primitive));
    return trf_map_set(&gltf->reader->allocator, &gltf->primitives_by_hash, hash,
                       (uintptr_t)primitive)
               ? TRF_OK
               : trf_reader_fail_memory(gltf->reader);
}
