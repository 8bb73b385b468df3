/* A browser's plugins are their makers' decoders in JavaScript. assimp has none. */
#include "io/plugin.h"

#include "io/plugins/tables.h"
#include "io/web/decoder.h"

static trf_result decode_meshopt(const trf_meshopt_view *view, trf_error *error, void *user)
{
    (void)user;
    return TRF_DECODE(error, "meshopt.decode", (uintptr_t)view->bytes, view->size, view->mode,
                      view->filter, view->count, view->stride, (uintptr_t)view->elements)
               ? TRF_OK
               : TRF_ERROR_FORMAT;
}

static trf_result read_draco(trf_draco_mesh *mesh, trf_error *error)
{
    uint32_t counts[2] = {0}; // of vertices and of triangles
    if (!TRF_DECODE(error, "draco.open", (uintptr_t)mesh->bytes, mesh->size, (uintptr_t)counts)) {
        return TRF_ERROR_FORMAT;
    }
    TRF_TRY(mesh->reserve(mesh, counts[0], counts[1]));
    bool done = !counts[1] || TRF_DECODE(error, "draco.indices", (uintptr_t)mesh->indices);
    for (uint32_t i = 0; done && i < mesh->attribute_count; i++) {
        const trf_draco_attribute *wanted = &mesh->attributes[i];
        done = TRF_DECODE(error, "draco.attribute", wanted->id, wanted->components,
                          (uintptr_t)wanted->values);
    }
    return done ? TRF_OK : TRF_ERROR_FORMAT;
}

static trf_result decode_draco(trf_draco_mesh *mesh, trf_error *error, void *user)
{
    (void)user;
    trf_result result = read_draco(mesh, error);
    trf_decode("draco.close", NULL, 0, &(trf_error){0});
    return result;
}

bool trf_plugin_is_built(trf_plugin plugin)
{
    return plugin != TRF_PLUGIN_ASSIMP;
}

const char *trf_get_optional_library(uint32_t index)
{
    static const char *const titles[] = {"Draco " TRF_DRACO_VERSION,
                                         "meshoptimizer " TRF_MESHOPT_VERSION};
    return index < TRF_COUNT_OF(titles) ? titles[index] : NULL;
}

const void *trf_plugin_open(trf_reader *reader, trf_plugin plugin, const char *purpose)
{
    static const trf_draco_table draco = {decode_draco};
    static const trf_meshopt_table meshopt = {decode_meshopt};
    if (!trf_plugin_is_built(plugin)) {
        trf_reader_fail(reader, TRF_ERROR_UNSUPPORTED, NULL,
                        "%s cannot be read in a browser; make a .glb of it with trefoil convert",
                        purpose);
        return NULL;
    }
    return plugin == TRF_PLUGIN_DRACO ? (const void *)&draco : &meshopt;
}
