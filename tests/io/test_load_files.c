/* Loading by path: where references may lead, and how they may be spelled. */
#include "io/folder.h"
#include "io/gltf_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static gltf_file triangle(void)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    return file;
}

static void write_buffer(const char *path)
{
    gltf_file file = triangle();
    folder_write(path, file.data, file.data_size);
}

static void write_model(const char *path, const char *buffer_uri, const char *image_uri)
{
    char members[512];
    snprintf(members, sizeof members,
             ONE_MESH(TRIANGLE ",'material':0") ",'materials':[{'normalTexture':{'index':0}}],"
                                                "'textures':[{'source':0}],'images':[{'uri':'%s'}]",
             image_uri ? image_uri : TINY_PNG_URI);
    gltf_file file = triangle();
    file_bytes text = gltf_as_text(&file, buffer_uri, members);
    folder_write(path, text.bytes, text.size);
}

/* Loads "in/model.gltf" with its buffer at `uri`, and gives the error's message or "". */
static const char *try_buffer(fixture *fix, const char *uri, const char *asset_root)
{
    write_model("in/model.gltf", uri, NULL);
    trf_load_desc desc = trf_load_desc_default();
    desc.asset_root = asset_root;
    trf_node root;
    if (trf_node_load(fix->ctx, TRF_NO_NODE, "in/model.gltf", &desc, &root) != TRF_OK) {
        return trf_context_get_error(fix->ctx)->message;
    }
    trf_measure measure = trf_measure_default();
    assert_ok(trf_node_measure(fix->ctx, root, &measure));
    assert_xyz_near(measure.bounds.max, 1, 1, 0, 0);
    return "";
}

static const trf_image *normal_image(const trf_context *ctx, trf_node root)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    assert_ok(
        trf_material_get_desc(ctx, trf_mesh_get_material(ctx, gltf_node(ctx, root, 0), 0), &desc));
    assert_true(desc.normal_map.id);
    return trf_texture_get_image(ctx, desc.normal_map);
}

static void escaped_and_literal_spaces_both_load_and_a_missing_file_is_named(void **state)
{
    fixture *fix = *state;
    assert_ok(mkdir("#2 100%20", 0700));
    write_model("#2 100%20/MODEL.TXT", "my data.bin", "Normal%20Map.png");
    folder_write("#2 100%20/Normal Map.png", tiny_png, sizeof tiny_png);
    trf_node root;
    assert_int_equal(trf_node_load(fix->ctx, TRF_NO_NODE, "#2 100%20/MODEL.TXT", NULL, &root),
                     TRF_ERROR_NOT_FOUND);
    assert_string_equal(trf_context_get_error(fix->ctx)->message,
                        "#2 100%20/MODEL.TXT: buffers[0]: cannot read my data.bin: no such file");
    write_buffer("#2 100%20/my data.bin");
    assert_ok(trf_node_load(fix->ctx, TRF_NO_NODE, "#2 100%20/MODEL.TXT", NULL, &root));
    assert_int_equal(trf_image_get_width(normal_image(fix->ctx, root)), 2);
    assert_int_equal(fix->warning_count, 0);
}

static void references_as_exporters_spell_them_are_found(void **state)
{
    assert_ok(mkdir("in", 0700) || mkdir("in/Data", 0700));
    write_buffer("in/Data/Part.bin");
    write_buffer("in/100%.bin");
    write_buffer("in/a%20b.bin");
    assert_ok(symlink("Data/Part.bin", "in/link.bin"));
    const char *uris[] = {
        "Data/Part.bin",
        "./Data//Part.bin",
        "Data\\\\Part.bin",
        "x/../Data/Part.bin",
        "data/PART.BIN",
        "%44ata%2fPart.bin",
        "100%.bin",
        "a%20b.bin",
        "link.bin",
        "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA",
        "DATA:;BASE64,AAAAAAAAAAAAAAAAAACAPwAA\\nAAAAAAAAAAAAAAAAgD8AAAA%41"};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        assert_string_equal(try_buffer(*state, uris[i], NULL), "");
    }
    write_buffer("in/Data/part.BIN");
    assert_contains(try_buffer(*state, "Data/PART.BIN", NULL), "no such file");
}

static void references_stay_in_the_folder_or_the_asset_root(void **state)
{
    assert_ok(mkdir("in", 0700) || mkdir("in-common", 0700) || mkdir("private", 0700));
    write_buffer("in-common/a.bin");
    write_buffer("private/a.bin");
    assert_ok(symlink("../in-common", "in/link") || symlink("../private/a.bin", "in-common/b.bin"));
    char *absolute = realpath("in-common/a.bin", NULL);
    const char *leaving[] = {"../in-common/a.bin",
                             "%2e%2e/in-common/a.bin",
                             "..\\\\in-common\\\\a.bin",
                             "x/../../in-common/a.bin",
                             "link/a.bin",
                             absolute};
    for (size_t i = 0; i < COUNT_OF(leaving); i++) {
        assert_contains(try_buffer(*state, leaving[i], NULL), "the model's folder");
        assert_string_equal(try_buffer(*state, leaving[i], "in-common"), "");
    }
    free(absolute);
    const char *beyond[] = {"../private/a.bin", "../private/none.bin", "../in-common/b.bin"};
    for (size_t i = 0; i < COUNT_OF(beyond); i++) {
        assert_contains(try_buffer(*state, beyond[i], "in-common"), "outside");
    }
    assert_contains(try_buffer(*state, "https://example.invalid/a.bin", "."),
                    "URLs are not followed");
    assert_contains(try_buffer(*state, "C:\\\\a.bin", "."), "absolute paths are not followed");
    assert_contains(try_buffer(*state, "a.bin%00.png", "."), "zero byte");
    assert_contains(try_buffer(*state, "a.bin", "nowhere"), "nowhere: no such folder");
}

static void what_is_not_a_buffer_is_refused_without_waiting(void **state)
{
    assert_ok(mkdir("in", 0700) || mkdir("in/folder", 0700) || mkfifo("in/pipe", 0600));
    const char *pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 36\n";
    folder_write("in/lfs.bin", pointer, strlen(pointer));
    assert_contains(try_buffer(*state, "pipe", NULL), "not a regular file");
    assert_contains(try_buffer(*state, "folder", NULL), "it is a folder");
    assert_contains(try_buffer(*state, "lfs.bin", NULL), "lfs.bin: it is a Git LFS pointer");
}

static void the_model_itself_may_come_through_a_pipe(void **state)
{
    gltf_file file = triangle();
    file_bytes glb = gltf_as_glb(&file, ONE_MESH(TRIANGLE));
    int ends[2];
    assert_ok(pipe(ends));
    assert_int_equal(write(ends[1], glb.bytes, glb.size), glb.size);
    close(ends[1]);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    trf_node root;
    assert_ok(trf_node_load(context_of(state), TRF_NO_NODE, path, NULL, &root));
    assert_int_equal(trf_nodes_get_count(context_of(state)), 2);
    close(ends[0]);
}

static void skipped_images_are_not_read_but_missing_ones_warn(void **state)
{
    fixture *fix = *state;
    write_buffer("a.bin");
    write_model("a.gltf", "a.bin", "huge.png");
    trf_load_desc desc = trf_load_desc_default();
    desc.skip_images = true;
    trf_node root;
    assert_ok(trf_node_load(fix->ctx, TRF_NO_NODE, "a.gltf", &desc, &root));
    assert_string_equal(fix->warnings,
                        "a.gltf: a texture is left out: cannot read huge.png: no such file\n");

    folder_write("huge.png", tiny_png, sizeof tiny_png);
    assert_ok(truncate("huge.png", 50000000));
    assert_ok(trf_node_load(fix->ctx, TRF_NO_NODE, "a.gltf", &desc, &root));
    assert_null(normal_image(fix->ctx, root));
    assert_int_equal(fix->warning_count, 1);

    desc.skip_images = false;
    desc.max_file_bytes = 40000000;
    assert_int_equal(trf_node_load(fix->ctx, TRF_NO_NODE, "a.gltf", &desc, &root), TRF_ERROR_LIMIT);
    assert_true(fix->peak_bytes < 1000000);
}

static void a_file_in_memory_looks_for_its_references_in_the_asset_root(void **state)
{
    write_buffer("a.bin");
    gltf_file file = triangle();
    file_bytes text = gltf_as_text(&file, "a.bin", ONE_MESH(TRIANGLE));
    trf_load_desc desc = fixture_load_desc(*state);
    assert_refused(&desc, text.bytes, text.size, TRF_ERROR_NOT_FOUND, "a.bin: there is no folder");
    desc.asset_root = ".";
    trf_asset *asset;
    assert_ok(trf_asset_load_memory(text.bytes, text.size, &desc, &asset, NULL));
    trf_asset_destroy(asset);
}

static void the_extension_names_the_format_only_where_the_content_does_not(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root;
    folder_write("a.GLB", "\x01\x02\x03", 3);
    assert_int_equal(trf_node_load(ctx, TRF_NO_NODE, "a.GLB", NULL, &root), TRF_ERROR_FORMAT);
    assert_contains(trf_context_get_error(ctx)->message, "a.GLB: not a glTF file");
    assert_int_equal(trf_node_load(ctx, TRF_NO_NODE, "b.glb", NULL, &root), TRF_ERROR_NOT_FOUND);
    assert_string_equal(trf_context_get_error(ctx)->message, "b.glb: no such file");
}

static void create_scene(fixture *fix, void *user)
{
    assert_ok(trf_scene_create(fix->ctx, NULL, user));
}

static trf_result load_into_scene(fixture *fix, void *user)
{
    trf_node root;
    trf_result result = trf_node_load(fix->ctx, *(trf_node *)user, "a.gltf", NULL, &root);
    assert_int_equal(trf_nodes_get_count(fix->ctx), result == TRF_OK ? 3 : 1);
    assert_int_equal(trf_context_get_resource_count(fix->ctx) > 0, result == TRF_OK);
    assert_int_equal(trf_context_get_error(fix->ctx)->code, result);
    return result;
}

static void a_failed_allocation_leaves_the_scene_as_it_was(void **state)
{
    (void)state;
    write_buffer("a.bin");
    folder_write("a.png", tiny_png, sizeof tiny_png);
    write_model("a.gltf", "a.bin", "a.png");
    fail_each_allocation(create_scene, load_into_scene, &(trf_node){0});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(escaped_and_literal_spaces_both_load_and_a_missing_file_is_named),
        folder_test(references_as_exporters_spell_them_are_found),
        folder_test(references_stay_in_the_folder_or_the_asset_root),
        folder_test(what_is_not_a_buffer_is_refused_without_waiting),
        folder_test(the_model_itself_may_come_through_a_pipe),
        folder_test(skipped_images_are_not_read_but_missing_ones_warn),
        folder_test(a_file_in_memory_looks_for_its_references_in_the_asset_root),
        folder_test(the_extension_names_the_format_only_where_the_content_does_not),
        folder_test(a_failed_allocation_leaves_the_scene_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
