/* Loads a model file, from its path to an asset. */
#include "support/worker.h"

static const char *path;
static trf_asset *asset;
static trf_asset *previous;

static void step(uint32_t number)
{
    (void)number;
    trf_error error;
    previous = asset;
    if (trf_asset_load(path, NULL, &asset, &error) != TRF_OK) {
        fail(error.message);
    }
}

static void settle(void)
{
    trf_asset_destroy(previous);
}

static void answer(void)
{
    trf_node root;
    trf_measure measure = trf_measure_default();
    check(trf_asset_instantiate(ctx, asset, TRF_NO_NODE, &root));
    check(trf_node_measure(ctx, root, &measure));
    put_name("triangles");
    put_number((double)measure.triangles);
    put_name("bounds");
    put_vec3(measure.bounds.min);
    put_vec3(measure.bounds.max);
}

int main(int argc, char **argv)
{
    start(argc, 1, "load MODEL");
    path = argv[1];
    return serve((work){step, settle, answer});
}
