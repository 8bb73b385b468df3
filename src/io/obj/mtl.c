/* Material libraries. A definition is read when a mesh first uses it, and so are its images. */
#include "io/obj/read.h"

#include <math.h>

obj_material *trf_obj_find_material(obj_model *obj, trf_word name)
{
    trf_reader *reader = obj->reader;
    uint64_t key = trf_hash_bytes(name.text, name.length);
    obj_material *material = (obj_material *)(uintptr_t)trf_map_get(&obj->materials_by_name, key);
    for (; material; material = (void *)(uintptr_t)trf_map_get(&obj->materials_by_name, ++key)) {
        if (material->spelling.length == name.length &&
            memcmp(material->spelling.text, name.text, name.length) == 0) {
            return material;
        }
    }
    const char *copy = trf_word_copy(reader, name);
    if (!copy || trf_reader_count_decoded(reader, 1, sizeof *material) != TRF_OK) {
        return NULL;
    }
    material = trf_reader_alloc(reader, 1, sizeof *material);
    if (!material ||
        !trf_map_set(&reader->allocator, &obj->materials_by_name, key, (uintptr_t)material)) {
        trf_reader_fail_memory(reader);
        return NULL;
    }
    material->spelling = name;
    material->name = copy;
    return material;
}

/* Moves to the next statement that is no comment, and takes its keyword; empty at the end. */
static trf_word next_keyword(trf_scanner *scan)
{
    while (trf_scan_find_word(scan)) {
        trf_word keyword = trf_scan_word(scan);
        if (keyword.length && keyword.text[0] != '#') {
            return keyword;
        }
        trf_scan_skip_line(scan, false);
    }
    return (trf_word){"", 0};
}

static trf_result index_library(obj_model *obj, const trf_source *library)
{
    trf_scanner scan = trf_scanner_of(library->bytes, true);
    for (trf_word keyword; (keyword = next_keyword(&scan)).length;) {
        trf_word rest = trf_scan_rest(&scan);
        obj_material *material =
            trf_word_is(keyword, "newmtl") ? trf_obj_find_material(obj, rest) : NULL;
        TRF_TRY(trf_reader_status(obj->reader));
        if (material) {
            material->library = library;
            material->definition = scan;
        }
    }
    return TRF_OK;
}

trf_result trf_obj_index_libraries(obj_model *obj)
{
    for (uint32_t i = 0; i < obj->libraries.count; i++) {
        const trf_source *library = obj->libraries.items[i];
        const char *fault =
            library->result == TRF_OK ? trf_describe_impostor(library->bytes) : library->reason;
        if (library->result != TRF_OK || fault) {
            obj->lacks_library = true;
            trf_reader_warn(obj->reader, NULL, "materials are left out: cannot read %s: %s",
                            library->request.uri, fault);
        } else {
            TRF_TRY(index_library(obj, library));
        }
    }
    return trf_reader_status(obj->reader);
}

static bool read_number(trf_scanner *scan, float *out)
{
    float value;
    if (!trf_scan_float(scan, &value) || !isfinite(value)) {
        return false;
    }
    *out = value;
    return true;
}

/* In sRGB. One number stands for all three. */
static bool read_color(trf_scanner *scan, trf_color *out)
{
    float srgb[3];
    uint32_t count = trf_scan_floats(scan, 3, srgb);
    if (count == 1) {
        srgb[1] = srgb[2] = srgb[0];
    } else if (count != 3) {
        return false;
    }
    trf_color color = trf_color_from_srgb(srgb[0], srgb[1], srgb[2]);
    if (trf_color_is_finite(color)) {
        *out = color;
    }
    return trf_color_is_finite(color);
}

/* Up to three numbers, of which the last is for solid textures. */
static void read_pair(trf_scanner *scan, trf_vec2 *out)
{
    float unused;
    (void)(read_number(scan, &out->x) && read_number(scan, &out->y) && read_number(scan, &unused));
}

/* Stops at the name of the image, which may itself start with a dash. */
static void read_map_options(trf_scanner *scan, trf_texture_desc *texture, float *bump_scale)
{
    for (;;) {
        trf_scanner before = *scan;
        trf_word option = trf_scan_word(scan);
        trf_vec2 unused;
        if (trf_word_is(option, "-s")) {
            read_pair(scan, &texture->repeat);
        } else if (trf_word_is(option, "-o")) {
            read_pair(scan, &texture->offset);
        } else if (trf_word_is(option, "-bm")) {
            read_number(scan, bump_scale);
        } else if (trf_word_is(option, "-clamp")) {
            bool clamps = trf_word_is(trf_scan_word(scan), "on");
            texture->wrap_u = texture->wrap_v = clamps ? TRF_WRAP_CLAMP : TRF_WRAP_REPEAT;
        } else if (trf_word_is_among(option, "-t -mm -boost -texres")) {
            read_pair(scan, &unused);
        } else if (trf_word_is_among(option, "-blendu -blendv -cc -imfchan -type -colorspace")) {
            trf_scan_word(scan);
        } else {
            *scan = before;
            return;
        }
    }
}

static void read_map(trf_reader *reader, obj_material *material, trf_scanner *scan,
                     trf_texture *out_texture)
{
    trf_texture_desc desc = trf_texture_desc_default();
    desc.wrap_u = desc.wrap_v = TRF_WRAP_REPEAT;
    read_map_options(scan, &desc, &material->desc.bump_scale);
    trf_word name = trf_scan_rest(scan);
    // Blender writes a dot for an image that has no file.
    if (out_texture->id || !name.length || trf_word_is(name, ".")) {
        return;
    }
    const char *path = trf_word_copy(reader, name);
    const char *uri =
        path ? trf_reader_resolve_path(reader, material->library->request.uri, path) : NULL;
    if (uri) {
        trf_reader_load_texture(reader, uri, &desc, out_texture);
    }
}

static trf_texture *find_map(trf_material_desc *desc, trf_word keyword)
{
    const struct {
        const char *keywords;
        trf_texture *map;
    } maps[] = {
        {"map_kd", &desc->map},
        {"map_ks", &desc->specular_map},
        {"map_ke", &desc->emissive_map},
        {"map_d", &desc->alpha_map},
        {"norm map_kn", &desc->normal_map},
        {"bump map_bump", &desc->bump_map},
    };
    for (size_t i = 0; i < TRF_COUNT_OF(maps); i++) {
        if (trf_word_is_among(keyword, maps[i].keywords)) {
            return maps[i].map;
        }
    }
    return NULL;
}

typedef struct clarity {
    float dissolve;     /* "d"; NaN until it is given */
    float transparency; /* "Tr" */
} clarity;

/* False if the value is malformed. Settings that Phong has no use for are passed over. */
static bool read_setting(trf_scanner *scan, trf_word keyword, trf_material_desc *desc,
                         clarity *clear)
{
    if (trf_word_is(keyword, "kd")) {
        return read_color(scan, &desc->color);
    }
    if (trf_word_is(keyword, "ks")) {
        return read_color(scan, &desc->specular);
    }
    if (trf_word_is(keyword, "ke")) {
        return read_color(scan, &desc->emissive);
    }
    if (trf_word_is(keyword, "ns")) {
        return read_number(scan, &desc->shininess);
    }
    if (trf_word_is(keyword, "d")) {
        return read_number(scan, &clear->dissolve);
    }
    return !trf_word_is(keyword, "tr") || read_number(scan, &clear->transparency);
}

/* Exporters disagree on which way Tr runs, so d goes first, and Tr 1 is not taken as invisible. */
static float opacity_of(clarity clear)
{
    float by_transparency = clear.transparency < 1 ? 1 - clear.transparency : 1;
    return trf_clamp(isnan(clear.dissolve) ? by_transparency : clear.dissolve, 0, 1);
}

trf_result trf_obj_describe_material(trf_reader *reader, obj_material *material)
{
    if (material->desc.struct_size) {
        return TRF_OK;
    }
    trf_material_desc *desc = &material->desc;
    *desc = trf_material_desc_default(TRF_MATERIAL_PHONG);
    clarity clear = {NAN, 0};
    trf_scanner scan = material->definition;
    for (trf_word keyword;
         (keyword = next_keyword(&scan)).length && !trf_word_is(keyword, "newmtl");) {
        trf_texture *map = find_map(desc, keyword);
        if (map) {
            read_map(reader, material, &scan, map);
        } else if (!read_setting(&scan, keyword, desc, &clear)) {
            trf_reader_warn(reader, material->library->request.uri,
                            "%.*s of the material \"%s\" is malformed, and is left out",
                            TRF_WORD_QUOTE(keyword), material->name);
        }
        TRF_TRY(trf_reader_status(reader));
        trf_scan_skip_line(&scan, true);
    }
    desc->opacity = opacity_of(clear);
    desc->transparent = desc->opacity < 1 || desc->alpha_map.id;
    return TRF_OK;
}
