// Morphing and skinning. draw_list.h and deformation.c say how the two tables are laid out.
struct Vertex {
    vec3 position;
    vec3 normal;
    vec3 tangent;
    vec4 color;
};

#if defined(MORPHS) || defined(SKIN)
uniform sampler2D poses;
uniform sampler2D deformation;
uniform ivec4 deformation_shape;
#define VERTEX_COUNT      deformation_shape.x
#define LAYERS_PER_TARGET deformation_shape.y
#define FIRST_SKIN_LAYER  deformation_shape.z
#define EXTRA_SKIN_SETS   deformation_shape.w

vec4 look_up(sampler2D table, int index)
{
    return texelFetch(table, ivec2(index & ((1 << TABLE_SHIFT) - 1), index >> TABLE_SHIFT), 0);
}

vec4 layer_value(int layer)
{
    return look_up(deformation, layer * VERTEX_COUNT + gl_VertexID);
}
#endif

#ifdef MORPHS
void morph(inout Vertex vertex, int first, int count)
{
    for (int i = 0; i < count; i++) {
        vec2 target = look_up(poses, first + i).xy;
        int layer = int(target.x) * LAYERS_PER_TARGET;
        vertex.position += target.y * layer_value(layer).xyz;
#ifdef MORPH_NORMALS
        vertex.normal += target.y * layer_value(layer + 1).xyz;
#endif
#ifdef MORPH_COLORS
        vertex.color += target.y * layer_value(layer + LAYERS_PER_TARGET - 1);
#endif
    }
}
#endif

#ifdef SKIN
layout(location = 8) in vec4 skin_joints;
layout(location = 9) in vec4 skin_weights;

// The columns are the rows of the joint's matrix, so vectors multiply from the left.
mat3x4 joint_matrix(int index)
{
    return mat3x4(look_up(poses, index), look_up(poses, index + 1), look_up(poses, index + 2));
}

mat3x4 blend_joints(int palette, float last_joint, vec4 joints, vec4 weights)
{
    ivec4 at = palette + 3 * ivec4(clamp(joints, 0.0, last_joint));
    return weights.x * joint_matrix(at.x) + weights.y * joint_matrix(at.y) +
           weights.z * joint_matrix(at.z) + weights.w * joint_matrix(at.w);
}

void skin(inout Vertex vertex, int palette, float last_joint)
{
    mat3x4 blend = blend_joints(palette, last_joint, skin_joints, skin_weights);
#ifdef MORE_SKIN_SETS
    for (int i = 0; i < EXTRA_SKIN_SETS; i++) {
        int layer = FIRST_SKIN_LAYER + 2 * i;
        blend += blend_joints(palette, last_joint, layer_value(layer), layer_value(layer + 1));
    }
#endif
    vertex.position = vec4(vertex.position, 1.0) * blend;
    vertex.normal = vertex.normal * mat3(blend);
    vertex.tangent = vertex.tangent * mat3(blend);
}
#endif

void deform(inout Vertex vertex, int pose)
{
#if defined(MORPHS) || defined(SKIN)
    vec2 header = look_up(poses, pose).xy;
#endif
#ifdef MORPHS
    morph(vertex, pose + 1, int(header.x));
#endif
#ifdef SKIN
    skin(vertex, pose + 1 + int(header.x), header.y);
#endif
}
