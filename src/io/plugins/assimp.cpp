// FBX and Collada, by assimp. The scene that it makes is turned into a model in io/assimp/.
#include "io/plugins/tables.h"

#include <assimp/BaseImporter.h>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <cstdio>
#include <exception>

namespace
{

class no_files : public Assimp::IOSystem
{
  public:
    bool Exists(const char * /*path*/) const override
    {
        return false;
    }
    char getOsSeparator() const override
    {
        return '/';
    }
    Assimp::IOStream *Open(const char * /*path*/, const char * /*mode*/) override
    {
        return nullptr;
    }
    void Close(Assimp::IOStream * /*stream*/) override
    {
    }
};

// A stranger's file must not reach the parsers of assimp's dozens of other formats.
void keep_only(Assimp::Importer &importer, const char *extension)
{
    const Assimp::BaseImporter *kept = importer.GetImporter(extension);
    for (size_t i = importer.GetImporterCount(); i-- > 0;) {
        Assimp::BaseImporter *other = importer.GetImporter(i);
        if (other != kept && importer.UnregisterLoader(other) == aiReturn_SUCCESS) {
            delete other;
        }
    }
}

trf_result refuse(trf_error *error, const char *cause)
{
    std::snprintf(error->message, sizeof error->message, "%s", cause);
    return TRF_ERROR_FORMAT;
}

trf_result import(const void *bytes, size_t size, const char *extension, aiScene **out_scene,
                  trf_error *error)
try {
    Assimp::Importer importer;
    keep_only(importer, extension);
    importer.SetIOHandler(new no_files);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    unsigned steps =
        aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType;
    if (!importer.ReadFileFromMemory(bytes, size, steps, extension)) {
        return refuse(error, importer.GetErrorString());
    }
    *out_scene = importer.GetOrphanedScene();
    return TRF_OK;
} catch (const std::exception &exception) {
    return refuse(error, exception.what());
}

void release(aiScene *scene)
{
    delete scene;
}

} // namespace

extern "C" TRF_PLUGIN_EXPORT const trf_assimp_table trf_plugin_table = {import, release};
