// What the user's code is given, under three.js's names. docs/shaders.md lists it.
#ifdef USER_CODE
#define viewMatrix     world_to_view
#define cameraPosition view_to_world[3].xyz
#define isOrthographic (perspective == 0.0)
#define texture2D      texture
#define textureCube    texture
#endif

#if defined(USER_CODE) && defined(VERTEX_STAGE)
#define attribute        in
#define varying          out
#define projectionMatrix camera_projection

mat4 modelMatrix;
mat4 modelViewMatrix;
mat3 normalMatrix;
vec3 instanceColor;
const mat4 instanceMatrix = mat4(1.0); // the matrices above have it already

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
};

#ifdef VERTEX_HOOK
void onVertex(inout Vertex vertex);
#endif

vec4 clipPosition(vec3 place)
{
    return projectionMatrix * (modelViewMatrix * vec4(place, 1.0));
}

void prepare_user_code()
{
    modelViewMatrix = transpose(mat4(MODEL_VIEW_ROWS));
    modelMatrix = view_to_world * modelViewMatrix;
    normalMatrix = inverse(mat3(MODEL_VIEW_ROWS));
    instanceColor = color_and_pose.rgb;
}
#elif defined(VERTEX_STAGE)
void prepare_user_code()
{
}
#elif defined(USER_CODE)
#define varying in
#endif
