#include "io/gltf_file.h"

#include "io/seeds.h"

#include <stdio.h>
#include <string.h>

const unsigned char tiny_png[70] = {
    137, 80, 78,  71, 13, 10,  26,  10, 0,   0,   0,  13,  73,  72,  68,  82, 0, 0,
    0,   2,  0,   0,  0,  1,   8,   2,  0,   0,   0,  123, 64,  232, 221, 0,  0, 0,
    13,  73, 68,  65, 84, 120, 156, 99, 248, 207, 0,  4,   255, 1,   7,   0,  1, 255,
    226, 35, 158, 89, 0,  0,   0,   0,  73,  69,  78, 68,  174, 66,  96,  130};

static void append(char *list, size_t capacity, const char *members)
{
    size_t length = strlen(list);
    int added = snprintf(list + length, capacity - length, "%s{%s}", length ? "," : "", members);
    assert_true((size_t)added < capacity - length);
}

void gltf_add_view(gltf_file *file, const void *data, size_t size, uint32_t stride)
{
    assert_true(file->data_size + size <= sizeof file->data);
    char members[128];
    snprintf(members, sizeof members, "'buffer':0,'byteOffset':%zu,'byteLength':%zu%s%.0u",
             file->data_size, size, stride ? ",'byteStride':" : "", stride);
    append(file->views, sizeof file->views, members);
    memcpy(file->data + file->data_size, data, size);
    file->data_size += (size + 3) / 4 * 4;
    file->view_count++;
}

void gltf_add_accessor(gltf_file *file, const char *members)
{
    append(file->accessors, sizeof file->accessors, members);
}

void gltf_add(gltf_file *file, int component_type, const char *type, uint32_t count,
              const void *data, size_t size)
{
    char members[160];
    snprintf(members, sizeof members,
             "'bufferView':%u,'componentType':%d,'type':'%.*s','count':%u%s", file->view_count,
             component_type, (int)strcspn(type, "n"), type, count,
             strchr(type, 'n') ? ",'normalized':true" : "");
    gltf_add_view(file, data, size, 0);
    gltf_add_accessor(file, members);
}

void gltf_add_triangle(gltf_file *file)
{
    GLTF_ADD(file, F32, float, "VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

file_bytes gltf_as_text(const gltf_file *file, const char *uri, const char *members)
{
    file_bytes text = {0};
    text.size = (size_t)snprintf((char *)text.bytes, sizeof text.bytes,
                                 "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%zu%s%s%s}],"
                                 "'bufferViews':[%s],'accessors':[%s],%s}",
                                 file->data_size, uri ? ",'uri':'" : "", uri ? uri : "",
                                 uri ? "'" : "", file->views, file->accessors, members);
    assert_true(text.size < sizeof text.bytes);
    for (size_t i = 0; i < text.size; i++) {
        text.bytes[i] = text.bytes[i] == '\'' ? '"' : text.bytes[i];
    }
    keep_seed(".gltf", text.bytes, text.size);
    return text;
}

static void put(file_bytes *file, const void *bytes, size_t size)
{
    assert_true(file->size + size <= sizeof file->bytes);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

file_bytes gltf_as_glb(const gltf_file *file, const char *members)
{
    file_bytes text = gltf_as_text(file, NULL, members);
    put(&text, "   ", (4 - text.size % 4) % 4);
    file_bytes glb = {0};
    put(&glb, "glTF", 4);
    put(&glb, (uint32_t[]){2, (uint32_t)(28 + text.size + file->data_size), (uint32_t)text.size},
        12);
    put(&glb, "JSON", 4);
    put(&glb, text.bytes, text.size);
    put(&glb, &(uint32_t){(uint32_t)file->data_size}, 4);
    put(&glb, "BIN", 4);
    put(&glb, file->data, file->data_size);
    keep_seed(".glb", glb.bytes, glb.size);
    return glb;
}

trf_load_desc fixture_load_desc(fixture *fix)
{
    trf_load_desc desc = trf_load_desc_default();
    desc.allocator = &fix->allocator;
    desc.on_warning = fixture_keep_warning;
    desc.warning_user = fix;
    return desc;
}

trf_node gltf_load(fixture *fix, const gltf_file *file, const char *members)
{
    file_bytes glb = gltf_as_glb(file, members);
    trf_load_desc desc = fixture_load_desc(fix);
    trf_asset *asset;
    trf_error error;
    if (trf_asset_load_memory(glb.bytes, glb.size, &desc, &asset, &error) != TRF_OK) {
        fail_msg("%s", error.message);
    }
    trf_node root;
    assert_ok(trf_asset_instantiate(fix->ctx, asset, TRF_NO_NODE, &root));
    trf_asset_destroy(asset);
    return root;
}

trf_node gltf_node(const trf_context *ctx, trf_node root, uint32_t index)
{
    trf_node node = root;
    while (node.id && trf_node_get_source_index(ctx, node) != index) {
        node = trf_node_get_next(ctx, root, node);
    }
    return node;
}

void check_refused(const trf_load_desc *desc, const void *bytes, size_t size, trf_result code,
                   const char *part, const char *file, int line)
{
    trf_asset *asset;
    trf_error error = {0};
    trf_result result = trf_asset_load_memory(bytes, size, desc, &asset, &error);
    check_contains(error.message, part, file, line);
    _assert_int_equal(result, code, file, line);
    assert_int_equal(error.code, code);
    assert_null(asset);
    assert_non_null(strstr(error.message, error.place));
}

file_bytes gltf_kitchen_sink(void)
{
    gltf_file file = {0};
    GLTF_ADD(&file, F32, float, "VEC3", 4, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    GLTF_ADD(&file, U8, uint8_t, "SCALAR", 3, 3, 2, 1);
    GLTF_ADD(&file, U8, uint8_t, "VEC4n", 4, 9, 1, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 7, 7, 0, 0);
    GLTF_ADD(&file, U8, uint8_t, "VEC4", 4, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0);
    GLTF_ADD(&file, F32, float, "SCALAR", 4, 0, 1, 2, 3);
    GLTF_ADD(&file, I16, int16_t, "VEC2n", 4, 0, 0, 9, 9, 99, 99, -9, -9);
    gltf_add_view(&file, tiny_png, sizeof tiny_png, 0);
    gltf_add_accessor(&file, "'componentType':5126,'type':'VEC3','count':4,'sparse':{'count':2,"
                             "'indices':{'bufferView':1,'componentType':5121},"
                             "'values':{'bufferView':0}}");
    gltf_add_accessor(&file, "'componentType':5126,'type':'MAT4','count':2");
    return gltf_as_glb(
        &file,
        "'extensionsUsed':['KHR_materials_dispersion'],'scene':0,'scenes':[{'name':'s','nodes':[0,"
        "3]}],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','spot':{}}]}},"
        "'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':0.5}}],"
        "'nodes':[{'name':'a','mesh':0,'skin':0,'children':[1],'rotation':[0,0,0.707,0.707]},"
        "{'name':'b','camera':0,'extensions':{'KHR_lights_punctual':{'light':0}}},"
        "{'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,1,2,3,1]},{'mesh':1,'extensions':"
        "{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0,'ROTATION':2,'_COLOR_0':6}}}}],"
        "'skins':[{'joints':[1,2],'inverseBindMatrices':7}],"
        "'meshes':[{'name':'m','weights':[0.5],'extras':{'targetNames':['t']},'primitives':["
        "{'attributes':{'POSITION':0,'NORMAL':6,'COLOR_0':2,'TEXCOORD_0':5,'JOINTS_0':3,"
        "'WEIGHTS_0':2,'_HEAT':4},'indices':1,'material':0,'targets':[{'POSITION':6,'COLOR_0':6}]},"
        "{'attributes':{'POSITION':0},'mode':5,'material':0}]},"
        "{'primitives':[{'attributes':{'POSITION':0},'mode':1}]}],"
        "'materials':[{'name':'n','alphaMode':'MASK','normalTexture':{'index':1},"
        "'emissiveTexture':{'index':2},'occlusionTexture':{'index':0,'texCoord':1},"
        "'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'extensions':"
        "{'KHR_texture_transform':{'rotation':1,'scale':[2,3]}}}}}],"
        "'textures':[{'source':0,'sampler':0},{'source':1},{'source':2}],'samplers':[{'wrapS':"
        "33071}],"
        "'images':[{'bufferView':6,'name':'i'},{'uri':'" TINY_PNG_URI "'},{'uri':'lost.png'}],"
        "'animations':[{'name':'c','samplers':[{'input':4,'output':0},{'input':4,'output':4}],"
        "'channels':[{'sampler':0,'target':{'node':1,'path':'scale'}},"
        "{'sampler':1,'target':{'node':0,'path':'weights'}}]}]");
}
