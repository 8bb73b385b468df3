/* A primitive's attributes, under the engine's names. */
#include "io/gltf/gltf.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* A geometry looks its attributes up one by one. This is room for 2,000 joints to a vertex. */
#define MAX_ATTRIBUTES 1024

/* Weights whose sum is this near to 1 are as near as floats come. */
#define WEIGHT_SUM_SLACK 1e-6

typedef struct semantic {
    const char *spelling; /* in glTF; if it ends in '_', the number of a set follows */
    const char *name;
    uint32_t least_components;
    uint32_t most_components;
} semantic;

static const semantic semantics[] = {
    {"POSITION", TRF_ATTRIBUTE_POSITION, 3, 3},    {"NORMAL", TRF_ATTRIBUTE_NORMAL, 3, 3},
    {"TANGENT", TRF_ATTRIBUTE_TANGENT, 4, 4},      {"COLOR_0", TRF_ATTRIBUTE_COLOR, 3, 4},
    {"TEXCOORD_", TRF_ATTRIBUTE_UV, 2, 2},         {"JOINTS_", TRF_ATTRIBUTE_SKIN_INDEX, 4, 4},
    {"WEIGHTS_", TRF_ATTRIBUTE_SKIN_WEIGHT, 4, 4},
};

/* Writes the engine's name for an attribute that it knows: "uv1" for "TEXCOORD_1". Else NULL. */
static const semantic *find_semantic(const char *spelling, char *name, size_t capacity)
{
    for (size_t i = 0; i < TRF_COUNT_OF(semantics); i++) {
        size_t length = strlen(semantics[i].spelling);
        if (strncmp(spelling, semantics[i].spelling, length) != 0) {
            continue;
        }
        const char *set = spelling + length;
        size_t digits = strspn(set, "0123456789");
        bool has_sets = spelling[length - 1] == '_';
        if (!set[digits] && (has_sets ? digits >= 1 && digits <= 9 : digits == 0)) {
            snprintf(name, capacity, "%s%.9s", semantics[i].name, set + strspn(set, "0"));
            return &semantics[i];
        }
    }
    return NULL;
}

static trf_result add_attribute(gltf_model *gltf, const gltf_subset *subset, trf_json reference,
                                trf_geometry_data *data)
{
    const char *spelling = trf_json_key(reference);
    char name[32];
    const semantic *known = find_semantic(spelling, name, sizeof name);
    gltf_accessor *accessor = trf_gltf_accessor_of_width(
        gltf, reference, known ? known->least_components : 1, known ? known->most_components : 16);
    if (!accessor) {
        return trf_gltf_status(gltf);
    }
    // Custom names start with '_'. One in lower case could pass for one of the engine's own.
    if (!known &&
        (accessor->components > 4 || !*spelling || (*spelling >= 'a' && *spelling <= 'z'))) {
        trf_json_warn(reference, "an attribute of this name or type is left out");
        return trf_gltf_status(gltf);
    }
    trf_blob *values = trf_gltf_take_subset(gltf, subset, accessor);
    if (values && !trf_geometry_share_attribute(gltf->ctx, data, known ? name : spelling,
                                                accessor->components, values)) {
        return trf_reader_fail_memory(gltf->reader);
    }
    return trf_gltf_status(gltf);
}

static double sum_weights(const float *const *sets, uint32_t set_count, size_t vertex)
{
    double sum = 0;
    for (uint32_t set = 0; set < set_count; set++) {
        for (size_t i = 4 * vertex; i < 4 * vertex + 4; i++) {
            sum += fabsf(sets[set][i]);
        }
    }
    return sum;
}

/* Makes each vertex's weights sum to 1 over all sets. One with none follows its first joint. */
static trf_result normalise_weights(gltf_model *gltf, trf_geometry_data *data)
{
    // The reader holds these arrays, so they outlive their replacement.
    const float *sets[MAX_ATTRIBUTES / 2];
    uint32_t set_count = 0;
    for (trf_skin_set set; trf_geometry_find_skin_set(data, set_count, &set);) {
        sets[set_count++] = set.weights;
    }
    bool sound = true;
    for (size_t i = 0; set_count && sound && i < data->vertex_count; i++) {
        sound = fabs(sum_weights(sets, set_count, i) - 1) <= WEIGHT_SUM_SLACK;
    }
    if (sound) {
        return TRF_OK;
    }
    float *scaled[MAX_ATTRIBUTES / 2];
    for (uint32_t set = 0; set < set_count; set++) {
        char name[32];
        snprintf(name, sizeof name, TRF_ATTRIBUTE_SKIN_WEIGHT "%.0u", set);
        trf_blob *blob = trf_reader_create_blob(gltf->reader, data->vertex_count, sizeof(float[4]));
        if (!blob || !trf_geometry_share_attribute(gltf->ctx, data, name, 4, blob)) {
            return trf_reader_fail_memory(gltf->reader);
        }
        scaled[set] = trf_blob_data(blob);
    }
    for (size_t vertex = 0; vertex < data->vertex_count; vertex++) {
        double sum = sum_weights(sets, set_count, vertex);
        for (uint32_t set = 0; set < set_count; set++) {
            for (size_t i = 4 * vertex; i < 4 * vertex + 4; i++) {
                scaled[set][i] = (float)(sum > 0 ? sets[set][i] / sum : set == 0 && i % 4 == 0);
            }
        }
    }
    return TRF_OK;
}

trf_result trf_gltf_add_attributes(gltf_model *gltf, const gltf_subset *subset, trf_json attributes,
                                   trf_geometry_data *data)
{
    if (trf_json_count(attributes) > MAX_ATTRIBUTES) {
        return trf_json_fail(attributes, TRF_ERROR_LIMIT,
                             "there are more than the limit of %d attributes", MAX_ATTRIBUTES);
    }
    TRF_TRY(add_attribute(gltf, subset, trf_json_get(attributes, "POSITION"), data));
    for (uint32_t i = 0; i < trf_json_count(attributes); i++) {
        trf_json reference = trf_json_at(attributes, i);
        if (strcmp(trf_json_key(reference), "POSITION") != 0) {
            TRF_TRY(add_attribute(gltf, subset, reference, data));
        }
    }
    return normalise_weights(gltf, data);
}
