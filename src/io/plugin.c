#include "io/plugin.h"

#include <dlfcn.h>
#include <stdio.h>

/* The build defines the versions, as "" for a library that it leaves out. */
static const struct {
    const char *name;
    const char *version;
    const char *title;
    const char *option;
} plugins[] = {
    [TRF_PLUGIN_DRACO] = {"draco", TRF_DRACO_VERSION, "Draco " TRF_DRACO_VERSION, "DRACO"},
    [TRF_PLUGIN_MESHOPT] = {"meshopt", TRF_MESHOPT_VERSION, "meshoptimizer " TRF_MESHOPT_VERSION,
                            "MESHOPT"},
    [TRF_PLUGIN_ASSIMP] = {"assimp", TRF_ASSIMP_VERSION, "assimp " TRF_ASSIMP_VERSION, "ASSIMP"},
};

bool trf_plugin_is_built(trf_plugin plugin)
{
    return plugins[plugin].version[0] != '\0';
}

const char *trf_get_optional_library(uint32_t index)
{
    for (size_t i = 0; i < TRF_COUNT_OF(plugins); i++) {
        if (trf_plugin_is_built((trf_plugin)i) && index-- == 0) {
            return plugins[i].title;
        }
    }
    return NULL;
}

static void *open_library(const char *folder, const char *name)
{
    char path[sizeof TRF_PLUGIN_FOLDER + 64];
    snprintf(path, sizeof path, "%slibtrefoil-%s.so", folder, name);
    return dlopen(path, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
}

const void *trf_plugin_open(trf_reader *reader, trf_plugin plugin, const char *purpose)
{
    if (!trf_plugin_is_built(plugin)) {
        trf_reader_fail(reader, TRF_ERROR_UNSUPPORTED, NULL,
                        "%s needs a build of Trefoil with TREFOIL_%s=ON", purpose,
                        plugins[plugin].option);
        return NULL;
    }
    // By the run path, which follows an installation that has been moved; else by a fixed folder.
    void *library = open_library("", plugins[plugin].name);
    library = library ? library : open_library(TRF_PLUGIN_FOLDER, plugins[plugin].name);
    const void *table = library ? dlsym(library, "trf_plugin_table") : NULL;
    if (!table) {
        trf_reader_fail(reader, TRF_ERROR_UNSUPPORTED, NULL, "%s needs %s: %s", purpose,
                        plugins[plugin].title, dlerror());
    }
    if (library) {
        dlclose(library);
    }
    return table;
}
