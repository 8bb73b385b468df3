/* One file that three.js wrote, with much of what the format has: read whole, starved and damaged.
 */
#include "io/three_text.h"
#include "support/oracle.h"

#include <trefoil/animation.h>

#include <stdlib.h>
#include <string.h>

/* The fixture keeps the file in a comment. To be freed. */
static char *copy_file(void)
{
    oracle answers = oracle_open("three-json");
    const char *start = strchr(strstr(answers.text, "# file "), '{');
    char *file = strndup(start, strcspn(start, "\n"));
    oracle_next(&answers);
    oracle_close(&answers);
    return file;
}

typedef struct mass {
    float area;
    trf_vec3 moment;
} mass;

static trf_result add_mass(const trf_surface *surface, void *user)
{
    mass *sum = user;
    for (uint64_t i = 0; i < surface->index_count; i += 3) {
        trf_vec3 a = surface->positions[surface->indices[i]];
        trf_vec3 b = surface->positions[surface->indices[i + 1]];
        trf_vec3 c = surface->positions[surface->indices[i + 2]];
        float area = trf_vec3_length(trf_vec3_cross(trf_vec3_sub(b, a), trf_vec3_sub(c, a))) / 2;
        sum->area += area;
        sum->moment = trf_vec3_add(sum->moment,
                                   trf_vec3_scale(trf_vec3_add(trf_vec3_add(a, b), c), area / 3));
    }
    return TRF_OK;
}

static void expect_nodes(oracle *answers, trf_context *ctx, trf_node root)
{
    for (trf_node node = root; node.id; node = trf_node_get_next(ctx, root, node)) {
        assert_non_null(oracle_next(answers));
        trf_mat4 world = trf_node_get_world_matrix(ctx, node);
        oracle_expect_value(answers, world, 1e-5);
        if (oracle_is(answers, "camera")) {
            trf_mat4 projection = trf_camera_get_projection_matrix(ctx, node);
            oracle_expect_value(answers, projection, 1e-5);
        } else if (oracle_is(answers, "mesh")) {
            mass sum = {0};
            assert_ok(trf_node_visit_surfaces(ctx, node, add_mass, &sum));
            trf_vec3 centre = trf_vec3_scale(sum.moment, 1 / sum.area);
            oracle_expect(answers, sum.area, 1e-4);
            oracle_expect_value(answers, centre, 1e-4);
        }
    }
}

static void everything_stands_and_moves_as_in_three_js(void **state)
{
    fixture *fix = *state;
    char *file = copy_file();
    trf_node root = three_load(fix, file);
    free(file);
    oracle answers = oracle_open("three-json");
    expect_nodes(&answers, fix->ctx, root);

    trf_mixer mixer;
    assert_string_equal(oracle_next(&answers), "time");
    assert_ok(trf_mixer_create(fix->ctx, root, &mixer));
    assert_ok(trf_mixer_play(fix->ctx, mixer, "all"));
    assert_ok(trf_mixer_update(fix->ctx, mixer, oracle_double(&answers)));
    expect_nodes(&answers, fix->ctx, root);
    assert_null(oracle_next(&answers));
    oracle_close(&answers);
    assert_string_equal(fix->warnings, "");
}

/* What that file lacks. */
static const char *const furnished =
    "{'geometries':[" THREE_TRIANGLE ",{'uuid':'e','type':'EdgesGeometry','geometry':"
    "{'type':'PlaneGeometry'}}],"
    "'images':[{'uuid':'i','url':{'type':'Uint8Array','width':1,'height':1,'data':[1,2,3,4]}},"
    "{'uuid':'j','url':'gone.png'}],"
    "'textures':[{'uuid':'t','image':'i','name':'t','wrap':[1000,1002],'channel':1},"
    "{'uuid':'u','image':'j','minFilter':1005,'repeat':[2,3]}],"
    "'materials':[{'uuid':'m','type':'MeshToonMaterial','name':'m','map':'t','aoMap':'u','side':2}]"
    ","
    "'animations':[{'fps':30,'tracks':[{'name':'a.material[0].color','keys':[{'time':1,'value':[1,"
    "0,0]}]},"
    "{'name':'a.visible','type':'bool','times':[0,1],'values':[true,false]}]}],"
    "'object':{'type':'Scene','background':255,'fog':{'type':'Fog','near':2},'children':["
    "{'uuid':'a','name':'a','type':'Mesh','geometry':'g','material':['m','x'],'up':[0,0,1]},"
    "{'type':'InstancedMesh','geometry':'g','count':1,'instanceColor':{'itemSize':3,'array':[1,0,0]"
    "},"
    "'instanceMatrix':{'itemSize':16,'array':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}},"
    "{'type':'LineSegments','geometry':'e','rotation':[1,2,3,'ZYX'],'layers':3},"
    "{'type':'SpotLight','target':'a','angle':1,'color':255},"
    "{'type':'LOD','levels':[{'object':'a'},{'object':'b'}],'children':[{'uuid':'b'}]}]}}";

static trf_result load_text(fixture *fix, void *user)
{
    trf_node root;
    return three_try(fix, user, NULL, &root, NULL);
}

static void loading_survives_each_failed_allocation(void **state)
{
    (void)state;
    char *file = copy_file();
    fail_each_allocation(NULL, load_text, file);
    free(file);
    fail_each_allocation(NULL, load_text, (void *)furnished);
    fail_each_allocation(NULL, load_text, THREE_TRIANGLE);
}

/* Swaps one number, string or word for another value, so that the text is still JSON. */
static char *mutate(const char *text, rng *random)
{
    static const char *const values[] = {
        "0",    "1",    "2",  "3",  "-1",   "0.5",  "17",       "1e9",   "4294967295", "1e38",
        "1e99", "null", "[]", "{}", "true", "\"\"", "[null,0]", "\"g\"", "\".[].[]\"", "1e-40",
    };
    const char *start;
    do {
        start = strpbrk(text + rng_below(random, (uint32_t)strlen(text)), ":,[");
    } while (!start || strchr("[]{", start[1]) || start[1 + strcspn(start + 1, ":,]}")] == ':');
    start++;
    const char *rest = start + strcspn(start, ",]}");
    const char *value = values[rng_below(random, COUNT_OF(values))];
    char *mutant = calloc(strlen(text) + strlen(value) + 1, 1);
    memcpy(mutant, text, (size_t)(start - text));
    stpcpy(stpcpy(mutant + (start - text), value), rest);
    return mutant;
}

static void mutate_and_load(fixture *fix, const char *text, uint32_t rounds)
{
    rng random = {rounds};
    uint32_t loaded = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        char *mutant = mutate(text, &random);
        trf_node root;
        trf_error error = {0};
        trf_result result = three_try(fix, mutant, NULL, &root, &error);
        free(mutant);
        if (result == TRF_OK) {
            trf_measure measure = trf_measure_default();
            assert_ok(trf_node_measure(fix->ctx, root, &measure));
            assert_ok(trf_node_destroy(fix->ctx, root));
            loaded++;
        } else {
            assert_in_range(result, TRF_ERROR_FORMAT, TRF_ERROR_LIMIT);
            assert_int_equal(error.code, result);
        }
    }
    assert_in_range(loaded, rounds / 4, rounds - rounds / 10);
    assert_int_equal(trf_context_get_resource_count(fix->ctx), 0);
}

static void damaged_files_load_or_fail_cleanly(void **state)
{
    char *file = copy_file();
    mutate_and_load(*state, file, 1000);
    free(file);
    mutate_and_load(*state, furnished, 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(everything_stands_and_moves_as_in_three_js),
        cmocka_unit_test(loading_survives_each_failed_allocation),
        fixture_test(damaged_files_load_or_fail_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
