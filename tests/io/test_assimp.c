/* FBX and Collada. The values follow from each format's rules, worked by hand. */
#include "io/model.h"

#include <trefoil/animation.h>

#include <string.h>

/*
 * assimp 5.2 leaks the keys of an FBX's morph clips, and what it has parsed of a damaged FBX. The
 * fixture still counts Trefoil's own memory, and the Collada tests show that scenes are freed.
 */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define excuse_leaks(excused) ((excused) ? __lsan_disable() : __lsan_enable())
#else
#define excuse_leaks(excused) ((void)0)
#endif

#define SOURCE(id, count, numbers, elements, stride, parameters)                                   \
    "<source id='" id "'><float_array id='" id "-a' count='" #count "'>" numbers "</float_array>"  \
    "<technique_common><accessor source='#" id "-a' count='" #elements "' stride='" #stride        \
    "'>" parameters "</accessor></technique_common></source>"
#define FLOAT(name) "<param name='" name "' type='float'/>"

/* In centimetres with +Z up. One bone holds the triangle's top, and rises by a metre in 2 s. */
// clang-format off
static const char collada[] =
    "\xef\xbb\xbf<?xml version='1.0'?>\r\n<COLLADA version='1.4.1'>"
    "<asset><unit meter='0.01'/><up_axis>Z_UP</up_axis></asset>"
    "<library_images><image id='wall'><init_from>my%20wall.png</init_from></image></library_images>"
    "<library_effects><effect id='fx'><profile_COMMON><technique sid='t'><phong>"
    "<diffuse><texture texture='wall' texcoord='UV'/></diffuse>"
    "<specular><color>0.5 0 1 1</color></specular><shininess><float>12</float></shininess>"
    "</phong></technique></profile_COMMON></effect></library_effects>"
    "<library_materials><material id='m' name='brick'><instance_effect url='#fx'/></material>"
    "</library_materials><library_geometries><geometry id='g'><mesh>"
    SOURCE("p", 9, "0 0 0 100 0 0 0 0 200", 3, 3, FLOAT("X") FLOAT("Y") FLOAT("Z"))
    "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
    "<triangles count='1' material='s'><input semantic='VERTEX' source='#v' offset='0'/>"
    "<p>0 1 2</p></triangles></mesh></geometry></library_geometries>"
    "<library_controllers><controller id='c'><skin source='#g'>"
    "<source id='j'><Name_array id='j-a' count='1'>bone</Name_array><technique_common>"
    "<accessor source='#j-a' count='1' stride='1'><param name='JOINT' type='name'/></accessor>"
    "</technique_common></source>"
    SOURCE("b", 16, "1 0 0 0 0 1 0 0 0 0 1 -200 0 0 0 1", 1, 16,
           "<param name='TRANSFORM' type='float4x4'/>")
    SOURCE("w", 1, "0.5", 1, 1, FLOAT("WEIGHT"))
    "<joints><input semantic='JOINT' source='#j'/><input semantic='INV_BIND_MATRIX' source='#b'/>"
    "</joints><vertex_weights count='3'><input semantic='JOINT' source='#j' offset='0'/>"
    "<input semantic='WEIGHT' source='#w' offset='1'/><vcount>0 0 1</vcount><v>0 0</v>"
    "</vertex_weights></skin></controller></library_controllers>"
    "<library_animations><animation id='rise' name='rise'>"
    SOURCE("t", 2, "0 2", 2, 1, FLOAT("TIME")) SOURCE("z", 2, "200 300", 2, 1, FLOAT("Z"))
    "<sampler id='k'><input semantic='INPUT' source='#t'/><input semantic='OUTPUT' source='#z'/>"
    "</sampler><channel source='#k' target='bone/at.Z'/></animation></library_animations>"
    "<library_visual_scenes><visual_scene id='all'>"
    "<node id='bone' sid='bone' type='JOINT'><translate sid='at'>0 0 200</translate></node>"
    "<node id='sail'><instance_controller url='#c'><bind_material><technique_common>"
    "<instance_material symbol='s' target='#m'/></technique_common></bind_material>"
    "</instance_controller></node></visual_scene></library_visual_scenes>"
    "<scene><instance_visual_scene url='#all'/></scene></COLLADA>";
// clang-format on

/* In inches with +Z up. A square whose one shape key grows in over a second. */
static const char fbx[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
    "GlobalSettings: {\nProperties70: {\n"
    "P: \"UpAxis\",\"int\",\"\",\"\",2\nP: \"FrontAxis\",\"int\",\"\",\"\",1\n"
    "P: \"FrontAxisSign\",\"int\",\"\",\"\",-1\nP: \"UnitScaleFactor\",\"double\",\"\",\"\",2.54\n"
    "}\n}\nObjects: {\n"
    "Geometry: 1,\"Geometry::square\",\"Mesh\" {\nVertices: *12 {\na: "
    "0,0,0,100,0,0,100,0,100,0,0,100\n}\n"
    "PolygonVertexIndex: *4 {\na: 0,1,2,-4\n}\n"
    "LayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\n"
    "ReferenceInformationType: \"IndexToDirect\"\nMaterials: *1 {\na: 0\n}\n}\n"
    "Layer: 0 {\nLayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n}\n"
    "Model: 2,\"Model::door\",\"Mesh\" {\nProperties70: {\n"
    "P: \"Lcl Translation\",\"Lcl Translation\",\"\",\"A\",0,100,0\n}\n}\n"
    "Material: 3,\"Material::paint\",\"\" {\nShadingModel: \"phong\"\nProperties70: {\n"
    "P: \"DiffuseColor\",\"Color\",\"\",\"A\",1,0.5,0\nP: "
    "\"Opacity\",\"double\",\"\",\"\",0.25\n}\n}\n"
    "Texture: 4,\"Texture::wood\",\"\" {\nRelativeFilename: \"C:\\art\\wood.png\"\n}\n"
    "Video: 5,\"Video::wood\",\"Clip\" {\nRelativeFilename: \"C:\\art\\wood.png\"\nContent: ,\n"
    "\"iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAADUlEQVR4nGP4zwAE/wEHAAH/"
    "4iOeWQAAAABJRU5ErkJggg==\"\n}\n"
    "Deformer: 6,\"Deformer::keys\",\"BlendShape\" {\nVersion: 100\n}\n"
    "Deformer: 7,\"SubDeformer::tall\",\"BlendShapeChannel\" {\nDeformPercent: 0\n}\n"
    "Geometry: 8,\"Geometry::tall\",\"Shape\" {\nIndexes: *1 {\na: 2\n}\n"
    "Vertices: *3 {\na: 0,0,100\n}\nNormals: *3 {\na: 0,0,0\n}\n}\n"
    "AnimationStack: 9,\"AnimStack::grow\",\"\" {\nProperties70: {\n"
    "P: \"LocalStop\",\"KTime\",\"\",\"\",46186158000\n}\n}\nAnimationLayer: "
    "10,\"AnimLayer::base\",\"\" {\n}\n"
    "AnimationCurveNode: 11,\"AnimCurveNode::DeformPercent\",\"\" {\n}\n"
    "AnimationCurve: 12,\"AnimCurve::\",\"\" {\nKeyTime: *2 {\na: 0,46186158000\n}\n"
    "KeyValueFloat: *2 {\na: 0,100\n}\n}\n}\n"
    "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\nC: \"OO\",3,2\nC: \"OP\",4,3,\"DiffuseColor\"\n"
    "C: \"OO\",5,4\nC: \"OO\",6,1\nC: \"OO\",7,6\nC: \"OO\",8,7\nC: \"OO\",10,9\nC: \"OO\",11,10\n"
    "C: \"OP\",11,7,\"DeformPercent\"\nC: \"OP\",12,11,\"d|DeformPercent\"\n}\n";

static void pose(trf_context *ctx, trf_node root, double duration, double time)
{
    trf_clip clip = trf_node_get_clip(ctx, root, 0);
    assert_near(trf_clip_get_duration(ctx, clip), duration, 1e-6);
    trf_mixer mixer;
    trf_action action;
    assert_ok(trf_mixer_create(ctx, root, &mixer));
    assert_ok(trf_mixer_get_action(ctx, mixer, clip, &action));
    assert_ok(trf_action_play(ctx, action));
    assert_ok(trf_mixer_set_time(ctx, mixer, time));
}

static void collada_comes_in_metres_with_its_skin_clip_and_material(void **state)
{
    skip_without("assimp");
    trf_context *ctx = context_of(state);
    folder_write("my wall.png", tiny_png, sizeof tiny_png);
    trf_node root = model_load_text(*state, "sail.xml", collada);
    assert_xyz_near(model_measure(ctx, root).bounds.max, 1, 2, 0, 1e-5);
    pose(ctx, root, 2, 0.5);
    assert_xyz_near(model_measure(ctx, root).bounds.min, 0, 0, 0, 1e-5);
    assert_xyz_near(model_measure(ctx, root).bounds.max, 1, 2.25, 0, 1e-5);

    trf_material_desc brick = model_material(ctx, trf_node_find(ctx, root, "sail"), 0);
    assert_floats_near(&brick.color.r, ((float[]){1, 1, 1}), 3, 0);
    assert_floats_near(&brick.specular.r, ((float[]){0.2140411F, 0, 1}), 3, 1e-6);
    assert_near(brick.shininess, 12, 0);
    assert_int_equal(trf_image_get_width(trf_texture_get_image(ctx, brick.map)), 2);
    model_fail_each_allocation("sail.xml");
}

static void fbx_comes_in_metres_with_its_morph_clip_and_image(void **state)
{
    skip_without("assimp");
    trf_context *ctx = context_of(state);
    excuse_leaks(true);
    trf_node root = model_load_text(*state, "door.txt", fbx);
    trf_node door = trf_node_find(ctx, root, "door");
    assert_int_equal(trf_geometry_get_vertex_count(ctx, trf_mesh_get_geometry(ctx, door)), 4);
    assert_xyz_near(model_measure(ctx, root).bounds.max, 2.54, 2.54, -2.54, 1e-5);
    pose(ctx, root, 1, 0.5);
    assert_xyz_near(model_measure(ctx, root).bounds.max, 2.54, 3.81, -2.54, 1e-5);

    trf_material_desc paint = model_material(ctx, door, 0);
    assert_floats_near(&paint.color.r, ((float[]){1, 0.2140411F, 0}), 3, 1e-6);
    assert_true(paint.transparent && paint.opacity == 0.25F);
    assert_int_equal(trf_image_get_width(trf_texture_get_image(ctx, paint.map)), 2);
    model_fail_each_allocation("door.txt");
    assert_refused(NULL, fbx, sizeof fbx / 2, TRF_ERROR_FORMAT, "cannot read this FBX");
    excuse_leaks(false);
}

static void damage_and_limits_are_reported(void **state)
{
    (void)state;
    skip_without("assimp");
    assert_refused(NULL, collada, sizeof collada / 2, TRF_ERROR_FORMAT, "cannot read this Collada");
    assert_refused(NULL, "Kaydara FBX Binary  ", 21, TRF_ERROR_FORMAT, "cannot read this FBX");
    model_assert_refused("a.fbx", "Dear reader,", TRF_ERROR_FORMAT, "lacks the header of FBX");
    model_assert_refused("a.dae",
                         "<COLLADA version='1.4.1'><library_controllers><controller id='c'>"
                         "<morph source='#g'/></controller></library_controllers></COLLADA>",
                         TRF_ERROR_FORMAT, "morph controller");
    trf_load_desc desc = trf_load_desc_default();
    desc.max_nodes = 2;
    assert_refused(&desc, collada, strlen(collada), TRF_ERROR_LIMIT, "limit of 2 nodes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(collada_comes_in_metres_with_its_skin_clip_and_material),
        folder_test(fbx_comes_in_metres_with_its_morph_clip_and_image),
        folder_test(damage_and_limits_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
