#include "io/folder.h"
#include "io/seeds.h"
#include "io/three_text.h"

#include <trefoil/animation.h>
#include <trefoil/geometry.h>

#include <stdio.h>
#include <string.h>

/* A square of four vertices, laid out as Quake II's qfiles.h has it, on a little-endian machine. */
typedef struct md2_frame {
    float scale[3];
    float offset[3];
    char name[16];
    uint8_t vertices[4][4];
} md2_frame;

typedef struct md2_file {
    char signature[4];
    int32_t version, skin_width, skin_height, frame_size;
    int32_t skin_count, vertex_count, coordinate_count, triangle_count, command_count, frame_count;
    int32_t skin_start, coordinate_start, triangle_start, frame_start, command_start, end;
    char skins[2][64];
    int16_t coordinates[5][2];
    uint16_t triangles[2][6];
    md2_frame frames[4];
} md2_file;

/* It faces Quake's forward, +X, and each frame is a step further along that. It names no skin. */
static md2_file square(void)
{
    md2_file file = {
        .signature = {'I', 'D', 'P', '2'},
        .version = 8,
        .skin_width = 8,
        .skin_height = 4,
        .frame_size = sizeof(md2_frame),
        .vertex_count = 4,
        .coordinate_count = 5,
        .triangle_count = 2,
        .frame_count = 4,
        .skin_start = offsetof(md2_file, skins),
        .coordinate_start = offsetof(md2_file, coordinates),
        .triangle_start = offsetof(md2_file, triangles),
        .frame_start = offsetof(md2_file, frames),
        .end = sizeof file,
        .skins = {"models/monsters/red.pcx", "models\\monsters\\blue.pcx"},
        .coordinates = {{0, 4}, {8, 4}, {8, 0}, {0, 0}, {2, 1}},
        .triangles = {{2, 1, 0, 2, 1, 0}, {3, 2, 0, 3, 2, 4}},
    };
    static const char names[4][17] = {"stand01", "stand02", "sixteenletters01", "sixteenletters02"};
    for (int i = 0; i < 4; i++) {
        file.frames[i] = (md2_frame){
            .scale = {1, 0.01f, 0.02f},
            .offset = {(float)i, -1, 5},
            .vertices = {{0, 0, 0}, {0, 200, 0}, {0, 200, 200}, {0, 0, 200}},
        };
        memcpy(file.frames[i].name, names[i], sizeof file.frames[i].name);
    }
    return file;
}

static trf_node load(fixture *fix, const char *path, md2_file file)
{
    folder_write(path, &file, sizeof file);
    trf_node mesh;
    if (trf_node_load(fix->ctx, TRF_NO_NODE, path, NULL, &mesh)) {
        fail_msg("%s", trf_context_get_error(fix->ctx)->message);
    }
    return mesh;
}

static trf_box3 bounds_of(trf_context *ctx, trf_node mesh)
{
    trf_measure measure = trf_measure_default();
    assert_ok(trf_node_measure(ctx, mesh, &measure));
    return measure.bounds;
}

static trf_result check_square(const trf_surface *surface, void *visits)
{
    assert_int_equal(surface->index_count, 6);
    assert_int_equal(surface->vertex_count, 5); // one is used with two texture coordinates
    for (size_t i = 0; i < 6; i += 3) {
        const uint32_t *at = surface->indices + i;
        const trf_vec3 *points = surface->positions;
        trf_triangle triangle = {points[at[0]], points[at[1]], points[at[2]]};
        assert_xyz_near(trf_triangle_normal(triangle), 0, 0, 1, 1e-6);
    }
    for (size_t i = 0; i < 6; i++) {
        uint32_t vertex = surface->indices[i];
        trf_vec3 position = surface->positions[vertex];
        assert_xyz_near(surface->normals[vertex], 0, 0, 1, 1e-6);
        assert_near(surface->uvs[vertex].x, i == 3 ? 0.25 : (position.x + 1) / 2, 1e-6);
        assert_near(surface->uvs[vertex].y, i == 3 ? 0.75 : (position.y - 5) / 4, 1e-6);
    }
    ++*(int *)visits;
    return TRF_OK;
}

static void a_model_of_any_name_stands_along_y_and_faces_z(void **state)
{
    fixture *fix = *state;
    trf_node mesh = load(fix, "square.dat", square());
    assert_xyz_near(bounds_of(fix->ctx, mesh).min, -1, 5, 0, 1e-6);
    assert_xyz_near(bounds_of(fix->ctx, mesh).max, 1, 9, 0, 1e-6);
    int visits = 0;
    assert_ok(trf_node_visit_surfaces(fix->ctx, mesh, check_square, &visits));
    assert_int_equal(visits, 1);
    assert_int_equal(fix->warning_count, 0);
}

static void frames_play_through_the_frame_player_and_the_mixer(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = load(*state, "square.md2", square());
    trf_frame_player player;
    assert_ok(trf_frame_player_create(ctx, mesh, &player));
    assert_ok(trf_frame_player_play(ctx, player, "sixteenletters", 1));
    assert_ok(trf_frame_player_update(ctx, player, 0.625));
    assert_near(bounds_of(ctx, mesh).min.z, 2.25, 1e-6);

    mesh = load(*state, "square.md2", square());
    assert_int_equal(trf_node_get_clip_count(ctx, mesh), 2);
    assert_near(trf_clip_get_duration(ctx, trf_node_get_clip(ctx, mesh, 0)), 0.2, 1e-7);
    trf_mixer mixer;
    assert_ok(trf_mixer_create(ctx, mesh, &mixer));
    assert_ok(trf_mixer_play(ctx, mixer, "sixteenletters"));
    assert_ok(trf_mixer_update(ctx, mixer, 0.125));
    assert_near(bounds_of(ctx, mesh).min.z, 2.75, 1e-6);
}

/* Skins are told apart by their width. */
static void write_skin(const char *path, uint32_t width)
{
    static const uint8_t pixels[4 * 8] = {0};
    trf_image *image;
    assert_ok(trf_image_create(NULL, width, 1, TRF_PIXEL_RGBA8, pixels, &image));
    assert_ok(trf_image_save(image, "new.png", NULL));
    assert_ok(rename("new.png", path));
    trf_image_destroy(image);
}

static uint32_t load_skin_width(fixture *fix, md2_file file)
{
    trf_context *ctx = fix->ctx;
    trf_material material = trf_mesh_get_material(ctx, load(fix, "tris.md2", file), 0);
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    assert_ok(trf_material_get_desc(ctx, material, &desc));
    const trf_image *image = trf_texture_get_image(ctx, desc.map);
    return image ? trf_image_get_width(image) : 0;
}

static void the_skin_is_the_first_named_one_beside_the_model_or_else_its_namesake(void **state)
{
    fixture *fix = *state;
    md2_file file = square();
    file.skin_count = 2;
    assert_int_equal(load_skin_width(fix, file), 0);
    assert_contains(fix->warnings, "red.pcx");
    write_skin("tris.png", 1);
    assert_int_equal(load_skin_width(fix, file), 1);
    write_skin("BLUE.JPG", 2);
    assert_int_equal(load_skin_width(fix, file), 2);
    write_skin("red.png", 3);
    assert_int_equal(load_skin_width(fix, file), 3);
    assert_int_equal(load_skin_width(fix, square()), 1);
    assert_int_equal(fix->warning_count, 1);
}

static trf_result try_load(fixture *fix, const md2_file *file, size_t size, trf_error *error)
{
    trf_load_desc options = three_options(fix);
    trf_asset *asset;
    trf_result result = trf_asset_load_memory(file, size, &options, &asset, error);
    if (result == TRF_OK) {
        keep_seed(".md2", file, size);
    }
    trf_asset_destroy(asset);
    return result;
}

static void a_wrong_field_is_refused_by_name(void **state)
{
    static const struct {
        size_t offset;
        int32_t value;
        trf_result code;
        const char *message;
    } cases[] = {
        {offsetof(md2_file, version), 7, TRF_ERROR_UNSUPPORTED, "version 7"},
        {offsetof(md2_file, vertex_count), -1, TRF_ERROR_LIMIT, "vertices are more than"},
        {offsetof(md2_file, vertex_count), 5, TRF_ERROR_FORMAT, "cannot hold 5 vertices"},
        {offsetof(md2_file, vertex_count), 3, TRF_ERROR_FORMAT, "triangle 1: vertex 3 is out of"},
        {offsetof(md2_file, coordinate_count), 4, TRF_ERROR_FORMAT, "texture coordinate 4 is out"},
        {offsetof(md2_file, triangle_count), 1 << 30, TRF_ERROR_LIMIT, "triangles are more than"},
        {offsetof(md2_file, frame_count), 0, TRF_ERROR_FORMAT, "no frames"},
        {offsetof(md2_file, frame_count), 5, TRF_ERROR_FORMAT, "5 frames from byte"},
        {offsetof(md2_file, frame_start), -4, TRF_ERROR_FORMAT, "cut short"},
        {offsetof(md2_file, skin_count), 1 << 26, TRF_ERROR_FORMAT, "skins from byte"},
        {offsetof(md2_file, frames[2].scale), 0x7fc00000, TRF_ERROR_FORMAT, "frame 2: its scale"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        md2_file file = square();
        memcpy((char *)&file + cases[i].offset, &cases[i].value, sizeof cases[i].value);
        trf_error error = {0};
        assert_int_equal(try_load(*state, &file, sizeof file, &error), cases[i].code);
        assert_contains(error.message, cases[i].message);
    }
}

static void a_file_that_is_cut_short_anywhere_is_refused(void **state)
{
    md2_file file = square();
    for (size_t size = sizeof file.signature; size < sizeof file; size++) {
        trf_error error = {0};
        assert_int_equal(try_load(*state, &file, size, &error), TRF_ERROR_FORMAT);
        assert_contains(error.message, "cut short");
    }
}

static void damaged_files_load_or_say_why_not(void **state)
{
    rng random = {2};
    int refused = 0;
    for (int round = 0; round < 2000; round++) {
        md2_file file = square();
        for (int i = 0; i < 3; i++) {
            ((uint8_t *)&file)[rng_below(&random, sizeof file)] = (uint8_t)rng_below(&random, 256);
        }
        trf_error error = {0};
        trf_result result = try_load(*state, &file, sizeof file, &error);
        assert_true(result == TRF_OK || (result != TRF_ERROR_OUT_OF_MEMORY && *error.message));
        refused += result != TRF_OK;
    }
    assert_in_range(refused, 200, 1800);
}

static trf_result load_square(fixture *fix, void *user)
{
    return try_load(fix, user, sizeof(md2_file), NULL);
}

static void running_out_of_memory_is_reported(void **state)
{
    (void)state;
    md2_file file = square();
    file.skin_count = 2;
    fail_each_allocation(NULL, load_square, &file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(a_model_of_any_name_stands_along_y_and_faces_z),
        folder_test(frames_play_through_the_frame_player_and_the_mixer),
        folder_test(the_skin_is_the_first_named_one_beside_the_model_or_else_its_namesake),
        folder_test(a_wrong_field_is_refused_by_name),
        folder_test(a_file_that_is_cut_short_anywhere_is_refused),
        folder_test(damaged_files_load_or_say_why_not),
        folder_test(running_out_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
