/* Imports a model file with none of assimp's processing steps, which is its quickest. */
#include "serve.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

#include <math.h>

typedef struct tally {
    double triangles;
    float least[3];
    float most[3];
} tally;

static const char *path;
static const struct aiScene *scene;
static const struct aiScene *previous;

static void step(uint32_t number)
{
    (void)number;
    previous = scene;
    scene = aiImportFile(path, 0);
    if (!scene) {
        fail(aiGetErrorString());
    }
}

static void settle(void)
{
    aiReleaseImport(previous);
}

static void add_mesh(const struct aiMesh *mesh, const struct aiMatrix4x4 *world, tally *sum)
{
    sum->triangles += mesh->mNumFaces;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        struct aiVector3D point = mesh->mVertices[i];
        aiTransformVecByMatrix4(&point, world);
        const float along[3] = {point.x, point.y, point.z};
        for (int axis = 0; axis < 3; axis++) {
            sum->least[axis] = fminf(sum->least[axis], along[axis]);
            sum->most[axis] = fmaxf(sum->most[axis], along[axis]);
        }
    }
}

static void add_node(const struct aiNode *node, struct aiMatrix4x4 world, tally *sum)
{
    aiMultiplyMatrix4(&world, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        add_mesh(scene->mMeshes[node->mMeshes[i]], &world, sum);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        add_node(node->mChildren[i], world, sum);
    }
}

static void answer(void)
{
    tally sum = {0, {INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    struct aiMatrix4x4 identity;
    aiIdentityMatrix4(&identity);
    add_node(scene->mRootNode, identity, &sum);
    put_name("triangles");
    put_number(sum.triangles);
    put_name("bounds");
    for (int i = 0; i < 6; i++) {
        put_number(i < 3 ? sum.least[i] : sum.most[i - 3]);
    }
}

int main(int argc, char **argv)
{
    expect_arguments(argc, 1, "load MODEL");
    path = argv[1];
    return serve((work){step, settle, answer});
}
