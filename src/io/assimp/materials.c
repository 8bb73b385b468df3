/* Materials and their textures. Colours are sRGB, as three.js takes them. */
#include "io/assimp/convert.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The first of a property. The arguments after the material are one of assimp's AI_MATKEY macros.
 */
static const struct aiMaterialProperty *find(const struct aiMaterial *material, const char *key,
                                             unsigned semantic, unsigned index)
{
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *property = material->mProperties[i];
        if (property->mSemantic == semantic && property->mIndex == index &&
            strcmp(property->mKey.data, key) == 0) {
            return property;
        }
    }
    return NULL;
}

/* Leaves `out` as it is unless the property has that many finite floats. */
static bool read_floats(const struct aiMaterialProperty *property, size_t count, float *out)
{
    float values[5];
    bool is_sound =
        property && property->mType == aiPTI_Float && property->mDataLength >= count * sizeof *out;
    for (size_t i = 0; is_sound && i < count; i++) {
        memcpy(&values[i], property->mData + i * sizeof *out, sizeof *out);
        is_sound = isfinite(values[i]);
    }
    if (is_sound) {
        memcpy(out, values, count * sizeof *out);
    }
    return is_sound;
}

/* A flag may have one byte, and an enum four. */
static uint32_t read_integer(const struct aiMaterialProperty *property, uint32_t fallback)
{
    uint32_t value = property ? 0 : fallback;
    if (property) {
        memcpy(&value, property->mData, TRF_MIN(property->mDataLength, sizeof value));
    }
    return value;
}

/* A string is stored as its length and then its characters, with a terminator. */
static const char *read_text(const struct aiMaterialProperty *property)
{
    return property && property->mType == aiPTI_String ? property->mData + sizeof(uint32_t) : "";
}

static void read_color(const struct aiMaterialProperty *property, trf_color *out)
{
    float srgb[3];
    if (read_floats(property, 3, srgb)) {
        *out = trf_color_from_srgb(trf_clamp(srgb[0], 0, 1), trf_clamp(srgb[1], 0, 1),
                                   trf_clamp(srgb[2], 0, 1));
    }
}

static trf_wrap_mode read_wrap(const struct aiMaterialProperty *property)
{
    uint32_t mode = read_integer(property, aiTextureMapMode_Wrap);
    return mode == aiTextureMapMode_Wrap     ? TRF_WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? TRF_WRAP_MIRROR
                                             : TRF_WRAP_CLAMP;
}

static const char *last_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

/* An image inside the file goes by "*" and its number, or by the name that it once had. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *path)
{
    unsigned long number = *path == '*' ? strtoul(path + 1, NULL, 10) : scene->mNumTextures;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *image = scene->mTextures[i];
        bool is_encoded = image->mHeight == 0;
        if (is_encoded &&
            (i == number || strcmp(last_name(image->mFilename.data), last_name(path)) == 0)) {
            return image;
        }
    }
    return NULL;
}

static trf_result read_texture(assimp_model *model, const struct aiMaterial *material,
                               enum aiTextureType type, trf_texture *out_texture)
{
    const char *path = read_text(find(material, AI_MATKEY_TEXTURE(type, 0)));
    if (!*path || out_texture->id) {
        return TRF_OK;
    }
    trf_texture_desc desc = trf_texture_desc_default();
    desc.wrap_u = read_wrap(find(material, AI_MATKEY_MAPPINGMODE_U(type, 0)));
    desc.wrap_v = read_wrap(find(material, AI_MATKEY_MAPPINGMODE_V(type, 0)));
    uint32_t channel = read_integer(find(material, AI_MATKEY_UVWSRC(type, 0)), 0);
    desc.channel = channel < TRF_MAX_UV_CHANNELS ? channel : 0;
    float transform[4];
    if (read_floats(find(material, AI_MATKEY_UVTRANSFORM(type, 0)), 4, transform)) {
        desc.offset = (trf_vec2){transform[0], transform[1]};
        desc.repeat = (trf_vec2){transform[2], transform[3]};
    }
    const struct aiTexture *image = find_embedded(model->scene, path);
    if (image) {
        trf_bytes bytes = {(const unsigned char *)image->pcData, image->mWidth};
        return trf_reader_decode_texture(model->reader, bytes, last_name(path), &desc, out_texture);
    }
    const char *uri = trf_reader_resolve_path(model->reader, NULL, path);
    return uri ? trf_reader_load_texture(model->reader, uri, &desc, out_texture)
               : trf_reader_status(model->reader);
}

static trf_result read_surface(assimp_model *model, const struct aiMaterial *material,
                               trf_material_desc *desc)
{
    read_color(find(material, AI_MATKEY_COLOR_SPECULAR), &desc->specular);
    read_color(find(material, AI_MATKEY_COLOR_EMISSIVE), &desc->emissive);
    read_floats(find(material, AI_MATKEY_SHININESS), 1, &desc->shininess);
    desc->side = read_integer(find(material, AI_MATKEY_TWOSIDED), 0) ? TRF_SIDE_DOUBLE : desc->side;
    const struct {
        enum aiTextureType type;
        trf_texture *map;
    } maps[] = {
        {aiTextureType_DIFFUSE, &desc->map},
        {aiTextureType_BASE_COLOR, &desc->map},
        {aiTextureType_SPECULAR, &desc->specular_map},
        {aiTextureType_EMISSIVE, &desc->emissive_map},
        {aiTextureType_NORMALS, &desc->normal_map},
        {aiTextureType_NORMAL_CAMERA, &desc->normal_map},
        {aiTextureType_HEIGHT, &desc->bump_map},
    };
    for (size_t i = 0; i < TRF_COUNT_OF(maps); i++) {
        TRF_TRY(read_texture(model, material, maps[i].type, maps[i].map));
    }
    // In Collada a texture stands in place of the colour, for which assimp makes one up.
    if (!model->is_fbx) {
        desc->color = desc->map.id ? (trf_color){1, 1, 1} : desc->color;
        desc->emissive = desc->emissive_map.id ? (trf_color){1, 1, 1} : desc->emissive;
    }
    // Exporters name the colour's image here to say that its alpha counts.
    const char *mask = read_text(find(material, AI_MATKEY_TEXTURE(aiTextureType_OPACITY, 0)));
    desc->transparent = desc->transparent || *mask;
    return strcmp(mask, read_text(find(material, AI_MATKEY_TEXTURE(aiTextureType_DIFFUSE, 0)))) == 0
               ? TRF_OK
               : read_texture(model, material, aiTextureType_OPACITY, &desc->alpha_map);
}

static trf_material_kind read_kind(const struct aiMaterial *material)
{
    uint32_t shading = read_integer(find(material, AI_MATKEY_SHADING_MODEL), aiShadingMode_Phong);
    return shading == aiShadingMode_Gouraud     ? TRF_MATERIAL_LAMBERT
           : shading == aiShadingMode_NoShading ? TRF_MATERIAL_BASIC
                                                : TRF_MATERIAL_PHONG;
}

trf_result trf_assimp_read_material(assimp_model *model, const struct aiMesh *source,
                                    trf_topology topology, trf_material *out_material)
{
    bool has_colors = source->mColors[0] != NULL;
    uint64_t key = (uint64_t)(source->mMaterialIndex + 1) << 8 | topology << 1 | has_colors;
    out_material->id = trf_map_get(&model->material_ids, key);
    if (out_material->id) {
        return TRF_OK;
    }
    const struct aiMaterial *material = model->scene->mMaterials[source->mMaterialIndex];
    trf_material_desc desc = trf_assemble_material_desc(topology, read_kind(material));
    desc.vertex_colors = has_colors;
    read_color(find(material, AI_MATKEY_COLOR_DIFFUSE), &desc.color);
    // Exporters disagree on which way transparency runs, so none at all is taken as opaque.
    float opacity = 1;
    read_floats(find(material, AI_MATKEY_OPACITY), 1, &opacity);
    desc.transparent = opacity > 0 && opacity < 1;
    desc.opacity = desc.transparent ? opacity : 1;
    if (topology == TRF_TOPOLOGY_TRIANGLES) {
        TRF_TRY(read_surface(model, material, &desc));
    }
    TRF_TRY(trf_material_create(model->ctx, &desc, out_material));
    if (!trf_map_set(&model->reader->allocator, &model->material_ids, key, out_material->id)) {
        return trf_reader_fail_memory(model->reader);
    }
    return trf_material_set_name(model->ctx, *out_material,
                                 read_text(find(material, AI_MATKEY_NAME)));
}
