// What the user's code is given, under three.js's names. docs/shaders.md lists it, and source.c
// takes back each name that the user declares.
#ifdef USER_CODE
mat4 viewMatrix;
vec3 cameraPosition;
bool isOrthographic;
#endif

#if defined(USER_CODE) && defined(VERTEX_STAGE)
mat4 projectionMatrix;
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
#endif

void prepare_user_code()
{
#ifdef USER_CODE
    viewMatrix = world_to_view;
    cameraPosition = view_to_world[3].xyz;
    isOrthographic = perspective == 0.0;
#endif
#if defined(USER_CODE) && defined(VERTEX_STAGE)
    projectionMatrix = camera_projection;
    modelViewMatrix = transpose(mat4(MODEL_VIEW_ROWS));
    modelMatrix = view_to_world * modelViewMatrix;
    normalMatrix = inverse(mat3(MODEL_VIEW_ROWS));
    instanceColor = color_and_pose.rgb;
#endif
}
