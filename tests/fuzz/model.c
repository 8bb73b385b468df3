/*
 * Loads the input as a model with the extension that FUZZ_FORMAT names, or for "mtl" as the library
 * of an OBJ. What loads is then posed and measured, which trusts all that the reader has checked.
 */
#include "fuzz.h"

#include <trefoil/animation.h>
#include <trefoil/io.h>
#include <trefoil/scene.h>

#include <string.h>

static const char library_user[] = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl brick red\n"
                                   "f 1 2 3\nusemtl glass\nf 1 2 3\nl 1 2\nusemtl m\nf 1 2 3\n";

static void check_warning(const char *message, void *user)
{
    (void)user;
    require(*message && !strchr(message, '\n'));
}

/* Stand-ins for the libraries, which pass the input on, so that it steers what is done with it. */
static void fill(void *out, size_t size, const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)out)[i] = count ? bytes[i % count] : 0;
    }
}

static trf_result echo_view(const trf_meshopt_view *view, trf_error *error, void *user)
{
    (void)error, (void)user;
    fill(view->elements, (size_t)view->count * view->stride, view->bytes, view->size);
    return TRF_OK;
}

static trf_result echo_mesh(trf_draco_mesh *mesh, trf_error *error, void *user)
{
    (void)error, (void)user;
    uint8_t numbers[5];
    fill(numbers, sizeof numbers, mesh->bytes, mesh->size);
    trf_result result = mesh->reserve(mesh, numbers[1], numbers[0] % 2);
    for (uint32_t i = 0; result == TRF_OK && i < mesh->attribute_count; i++) {
        const trf_draco_attribute *attribute = &mesh->attributes[i];
        fill(attribute->values, sizeof(float) * numbers[1] * attribute->components, mesh->bytes,
             mesh->size);
    }
    for (int i = 0; result == TRF_OK && i < numbers[0] % 2 * 3; i++) {
        mesh->indices[i] = numbers[2 + i];
    }
    return result;
}

static trf_load_desc small_limits(void)
{
    trf_load_desc desc = trf_load_desc_default();
    desc.on_warning = check_warning;
    desc.decode_draco = echo_mesh;
    desc.decode_meshopt = echo_view;
    desc.skip_images = true;
    desc.max_nodes = 2000;
    desc.max_decoded_bytes = 8 << 20;
    desc.max_drawn_vertices = 100000;
    return desc;
}

static trf_asset *load(const char *format, const uint8_t *data, size_t size)
{
    bool is_library = strcmp(format, "mtl") == 0;
    char name[32];
    snprintf(name, sizeof name, "a.%s", is_library ? "obj" : format);
    trf_load_desc desc = small_limits();
    trf_loader *loader;
    require(trf_loader_create(name, &desc, &loader) == TRF_OK);
    if (is_library) {
        trf_loader_feed(loader, trf_loader_next_request(loader), library_user,
                        strlen(library_user));
    }
    // Every file that the input refers to is the input again.
    uint32_t fed = 0;
    for (const trf_request *request; (request = trf_loader_next_request(loader));) {
        if (fed++ < 4) {
            trf_loader_feed(loader, request, data, size);
        } else {
            trf_loader_refuse(loader, request, TRF_ERROR_NOT_FOUND, NULL);
        }
    }
    trf_asset *asset;
    trf_result result = trf_loader_take_asset(loader, &asset);
    if (result != TRF_OK) {
        require(result != TRF_ERROR_BUSY && result != TRF_ERROR_INVALID_ARGUMENT);
        check_warning(trf_loader_get_error(loader)->message, NULL);
    }
    trf_loader_destroy(loader);
    return asset;
}

static void pose(trf_context *ctx, trf_node root)
{
    trf_mixer mixer;
    require(trf_mixer_create(ctx, root, &mixer) == TRF_OK);
    for (uint32_t i = 0; i < trf_node_get_clip_count(ctx, root); i++) {
        trf_action action;
        if (trf_mixer_get_action(ctx, mixer, trf_node_get_clip(ctx, root, i), &action) == TRF_OK) {
            trf_action_play(ctx, action);
        }
    }
    trf_mixer_set_time(ctx, mixer, 0.3);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *format = getenv("FUZZ_FORMAT");
    trf_asset *asset = load(format ? format : "glb", data, size);
    if (asset) {
        trf_context *ctx;
        trf_node root;
        trf_measure measure = trf_measure_default();
        require(trf_context_create(NULL, &ctx) == TRF_OK);
        require(trf_asset_instantiate(ctx, asset, TRF_NO_NODE, &root) == TRF_OK);
        pose(ctx, root);
        trf_node_measure(ctx, root, &measure);
        trf_context_destroy(ctx);
        trf_asset_destroy(asset);
    }
    return 0;
}
