// Morphing and skinning. draw_list.h and deformation.c say how the two tables are laid out.
struct corner {
    int number;
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec4 color;
    vec4 first_uvs;
    vec4 last_uvs;
    vec4 joints;
    vec4 weights;
};

vec4 look_up(sampler2D table, int index)
{
    return texelFetch(table, ivec2(index & ((1 << TABLE_SHIFT) - 1), index >> TABLE_SHIFT), 0);
}

#if defined(MORPHS) || defined(SKIN)
uniform sampler2D poses;
uniform sampler2D deformation;
uniform ivec4 deformation_shape;
#define VERTEX_COUNT      deformation_shape.x
#define LAYERS_PER_TARGET deformation_shape.y
#define FIRST_SKIN_LAYER  deformation_shape.z
#define EXTRA_SKIN_SETS   deformation_shape.w

vec4 layer_value(corner vertex, int layer)
{
    return look_up(deformation, layer * VERTEX_COUNT + vertex.number);
}
#endif

void morph(inout corner vertex, int pose)
{
#ifdef MORPHS
    int count = int(look_up(poses, pose).x);
    for (int i = 1; i <= count; i++) {
        vec2 target = look_up(poses, pose + i).xy;
        int layer = int(target.x) * LAYERS_PER_TARGET;
        vertex.position += target.y * layer_value(vertex, layer).xyz;
#ifdef MORPH_NORMALS
        vertex.normal += target.y * layer_value(vertex, layer + 1).xyz;
#endif
#ifdef MORPH_COLORS
        vertex.color += target.y * layer_value(vertex, layer + LAYERS_PER_TARGET - 1);
#endif
    }
#endif
}

#ifdef SKIN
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
#endif

void skin(inout corner vertex, int pose)
{
#ifdef SKIN
    vec2 header = look_up(poses, pose).xy;
    int palette = pose + 1 + int(header.x);
    mat3x4 blend = blend_joints(palette, header.y, vertex.joints, vertex.weights);
#ifdef MORE_SKIN_SETS
    for (int i = 0; i < EXTRA_SKIN_SETS; i++) {
        int layer = FIRST_SKIN_LAYER + 2 * i;
        blend += blend_joints(palette, header.y, layer_value(vertex, layer), layer_value(vertex, layer + 1));
    }
#endif
    vertex.position = vec4(vertex.position, 1.0) * blend;
    vertex.normal = vertex.normal * mat3(blend);
    vertex.tangent.xyz = vertex.tangent.xyz * mat3(blend);
#endif
}
