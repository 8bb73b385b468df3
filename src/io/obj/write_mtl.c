/* The materials of an OBJ file, as Phong's, and their pictures. */
#include "io/obj/write.h"

#include "io/output/composite.h"
#include "io/output/number.h"

#include <stdio.h>
#include <string.h>

#define MAX_SHININESS 1000
#define MAX_NAME_SIZE 200

static void write_numbers(trf_output *text, const char *start, const float *values, size_t count)
{
    trf_output_write_text(text, start);
    for (size_t i = 0; i < count; i++) {
        char *at = trf_output_reserve(text, TRF_NUMBER_ROOM + 1);
        *at++ = ' ';
        text->next = trf_print_float(at, isfinite(values[i]) ? values[i] : 0);
    }
}

static void write_color(trf_output *text, const char *start, trf_color color, float strength)
{
    trf_vec3 srgb =
        trf_color_to_srgb((trf_color){color.r * strength, color.g * strength, color.b * strength});
    write_numbers(text, start, (const float[]){srgb.x, srgb.y, srgb.z}, 3);
}

static void write_picture(trf_mtl_writer *writer, const trf_texture_data *texture, bool is_color)
{
    // Its uvs go out as they are, so a texture that is not flipped has its rows turned over.
    trf_composite composite = trf_composite_of_texture(texture, is_color, true);
    uint32_t number;
    bool is_new =
        trf_numbering_add(writer->saving, &writer->pictures, &composite, sizeof composite, &number);
    char ending[32];
    snprintf(ending, sizeof ending, "-%u%s", number + 1,
             trf_composite_is_jpeg(writer->saving->ctx, &composite) ? ".jpg" : ".png");
    const char *name = trf_saving_name_companion(writer->saving, ending);
    trf_output_write_text(&writer->text, name);
    if (is_new) {
        trf_encoded encoded = trf_composite_encode(writer->saving, &composite);
        trf_saving_add_companion(writer->saving, name, encoded.bytes, encoded.size);
        trf_free(&writer->saving->ctx->allocator, encoded.block);
    }
}

static void write_map(trf_mtl_writer *writer, const char *start, trf_texture map, bool is_color,
                      float bump_scale)
{
    const trf_texture_data *texture = trf_saving_flat_texture(writer->saving, map);
    if (!texture) {
        return;
    }
    trf_output *text = &writer->text;
    trf_mat3 matrix = trf_texture_uv_matrix(&texture->desc);
    const float *m = matrix.m;
    trf_saving_lose(writer->saving, m[1] != 0 || m[3] != 0 || texture->desc.channel != 0,
                    "the rotations of textures and further uv sets");
    trf_output_write_text(text, start);
    if (m[0] != 1 || m[4] != 1 || m[6] != 0 || m[7] != 0) {
        write_numbers(text, " -s", (const float[]){m[0], m[4], 1}, 3);
        write_numbers(text, " -o", (const float[]){m[6], m[7], 0}, 3);
    }
    if (bump_scale != 1) {
        write_numbers(text, " -bm", &bump_scale, 1);
    }
    trf_output_write_text(text, " ");
    write_picture(writer, texture, is_color);
}

static void write_highlight(trf_output *text, const trf_material_desc *desc)
{
    if (desc->kind == TRF_MATERIAL_PHONG) {
        write_color(text, "\nKs", desc->specular, 1);
        write_numbers(text, "\nNs", &desc->shininess, 1);
    } else if (desc->kind == TRF_MATERIAL_STANDARD || desc->kind == TRF_MATERIAL_PHYSICAL) {
        // Blender's rule for the exponent, and the PBR extension for those who read it.
        float gloss = 1 - trf_clamp(desc->roughness, 0, 1);
        write_color(text, "\nKs", (trf_color){1, 1, 1}, 0.04F);
        write_numbers(text, "\nNs", &(float){gloss * gloss * MAX_SHININESS}, 1);
        write_numbers(text, "\nPr", &desc->roughness, 1);
        write_numbers(text, "\nPm", &desc->metalness, 1);
    } else {
        trf_output_write_text(text, "\nKs 0 0 0");
    }
}

static void write_settings(trf_mtl_writer *writer, const trf_material_desc *desc)
{
    write_color(&writer->text, "\nKd", desc->color, 1);
    write_highlight(&writer->text, desc);
    write_color(&writer->text, "\nKe", desc->emissive, desc->emissive_intensity);
    write_numbers(&writer->text, "\nd", &(float){desc->transparent ? desc->opacity : 1}, 1);
    write_map(writer, "\nmap_Kd", desc->map, true, 1);
    write_map(writer, "\nmap_Ks", desc->specular_map, false, 1);
    write_map(writer, "\nmap_Ke", desc->emissive_map, true, 1);
    write_map(writer, "\nmap_d", desc->alpha_map, false, 1);
    write_map(writer, "\nnorm", desc->normal_map, false, 1);
    write_map(writer, "\nbump", desc->bump_map, false, desc->bump_scale);
    trf_output_write_text(&writer->text, "\n");
    trf_saving_lose(writer->saving,
                    desc->kind != TRF_MATERIAL_PHONG && desc->kind != TRF_MATERIAL_LAMBERT,
                    "the settings and maps that a Phong material lacks");
}

/* Names must differ even to a reader that stops at a space, so these have none. */
static void spell(const trf_material_data *material, char name[MAX_NAME_SIZE])
{
    const char *own = material->resource.name;
    size_t length = own && strlen(own) < MAX_NAME_SIZE ? strlen(own) : 0;
    for (size_t i = 0; i < length; i++) {
        name[i] = (char)((unsigned char)own[i] <= ' ' || strchr("\\#@", own[i]) ? '_' : own[i]);
    }
    name[length] = '\0';
}

static void write_name(const trf_mtl_writer *writer, trf_output *output, const char *name,
                       uint32_t number)
{
    trf_obj_write_name(output, *name ? name : "material");
    if (writer->is_numbered.items[number]) {
        char suffix[16];
        snprintf(suffix, sizeof suffix, "@%u", number + 1);
        trf_output_write_text(output, suffix);
    }
}

static void define(trf_mtl_writer *writer, const char *name, const trf_material_desc *desc)
{
    trf_saving *saving = writer->saving;
    uint32_t number = writer->is_numbered.count;
    bool is_free =
        *name && trf_numbering_add(saving, &writer->names, name, strlen(name), &(uint32_t){0});
    if (trf_saving_check_memory(
            saving, TRF_ARRAY_PUSH(&saving->ctx->allocator, &writer->is_numbered, !is_free))) {
        trf_output_write_text(&writer->text, "\nnewmtl ");
        write_name(writer, &writer->text, name, number);
        write_settings(writer, desc);
    }
}

static bool open_library(trf_mtl_writer *writer)
{
    trf_saving *saving = writer->saving;
    writer->file_name = trf_saving_name_companion(saving, ".mtl");
    trf_output_write_text(saving->output, "mtllib ");
    trf_output_write_text(saving->output, writer->file_name);
    trf_output_write_text(saving->output, "\n");
    if (!trf_saving_check_memory(saving,
                                 trf_output_open_memory(&writer->text, &saving->ctx->allocator))) {
        return false;
    }
    trf_output_write_text(&writer->text, "# Written by Trefoil\n");
    return true;
}

void trf_mtl_use(trf_mtl_writer *writer, const trf_mesh_data *mesh, const trf_mesh_part *part)
{
    trf_saving *saving = writer->saving;
    bool is_own = trf_mesh_peek_extras(mesh)->overrides.count > 0;
    bool is_plain = part->material == &trf_default_material && !is_own;
    if (!trf_saving_ok(saving) || (!writer->file_name && (is_plain || !open_library(writer)))) {
        return;
    }
    char name[MAX_NAME_SIZE];
    spell(part->material, name);
    uint64_t key[] = {part->material->resource.id, is_own ? (uintptr_t)mesh : 0,
                      is_own ? part->material_index : 0};
    uint32_t number;
    if (trf_numbering_add(saving, &writer->materials, key, sizeof key, &number)) {
        trf_material_desc desc = part->material->desc;
        trf_mesh_apply_overrides(mesh, part->material_index, &desc);
        define(writer, name, &desc);
    }
    if (trf_saving_ok(saving)) {
        trf_output_write_text(saving->output, "usemtl ");
        write_name(writer, saving->output, name, number);
        trf_output_write_text(saving->output, "\n");
    }
}

void trf_mtl_finish(trf_mtl_writer *writer)
{
    trf_saving *saving = writer->saving;
    const trf_allocator *allocator = &saving->ctx->allocator;
    if (writer->file_name && trf_saving_ok(saving)) {
        trf_output_flush(&writer->text);
        if (trf_saving_check_memory(saving, writer->text.failure == 0)) {
            trf_saving_add_companion(saving, writer->file_name, writer->text.memory,
                                     writer->text.memory_size);
        }
    }
    if (writer->file_name) {
        trf_output_abandon(&writer->text);
    }
    trf_numbering_free(allocator, &writer->materials);
    trf_numbering_free(allocator, &writer->names);
    trf_numbering_free(allocator, &writer->pictures);
    trf_free(allocator, writer->is_numbered.items);
}
