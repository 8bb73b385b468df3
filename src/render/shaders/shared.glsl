// What both stages of a mesh's program read. material.c fills in the values.
#define BASE_COLOR            COMMON[0]
#define EMISSIVE              COMMON[1].rgb
#define ALPHA_CUTOFF          COMMON[1].a
#define ROUGHNESS             COMMON[2].x
#define METALNESS             COMMON[2].y
#define AO_MAP_INTENSITY      COMMON[2].z
#define LIGHT_MAP_INTENSITY   COMMON[2].w
#define NORMAL_SCALE          COMMON[3].xy
#define BUMP_SCALE            COMMON[3].z
#define BACK_RELIEF           COMMON[3].w // -1 where a back face shows the front's bumps as dents
#define LEAST_ALPHA           COMMON[4].x // 1 unless the material is blended
#define POINT_SIZE            COMMON[4].y
#define SIZE_ATTENUATION      COMMON[4].z
#define ENVIRONMENT_INTENSITY COMMON[4].w
#define DISPLACEMENT          material[6].xy // scale and bias
#define SPRITE_TURN           material[6].zw // cosine and sine
#define COAT_NORMAL_SCALE     material[7].xy
#define POLYGON_OFFSET        material[7].zw
#define HALF_LINE_WIDTH       material[8].x
#define DASH                  material[8].yz // its length, and that with the gap's
#define LINE_STYLE            int(material[8].w) // 3 * cap + join

// The classic kinds and the physical ones share the rest.
#define SPECULAR              COMMON[5].rgb
#define SHININESS             COMMON[5].a
#define REFLECTIVITY          material[9].x
#define REFRACTION_RATIO      material[9].y
#define COMBINE               material[9].z
#define REFRACTS              material[9].w
#define AMBIENT               material[10].rgb
#define METAL                 material[10].a
#define WRAP_RGB              material[11].rgb

#define SPECULAR_INTENSITY    COMMON[5].a
#define IOR                   material[9].x
#define COAT                  material[9].y
#define COAT_ROUGHNESS        material[9].z
#define TRANSMITTED_SHARE     material[9].w
#define SHEEN_COLOR           material[10].rgb
#define SHEEN_ROUGHNESS       material[10].a
#define ABSORPTION            material[11].rgb // for each unit of length
#define THICKNESS             material[11].a

// Each costs a software rasteriser time at every pixel, so a variant has only those that it needs.
#ifdef VIEW_POSITION
VARYING vec3 view_position;
#endif
#ifdef NORMALS
VARYING vec3 view_normal;
#endif
#ifdef TANGENTS
VARYING vec4 view_tangent;
#endif
#if defined(VERTEX_COLORS) || defined(INSTANCE_COLORS) || (defined(USER_CODE) && !defined(SHADER))
#define HAS_TINT
VARYING vec4 tint;
#endif
#ifdef UV0
VARYING vec2 uv_set0;
#endif
#ifdef UV1
VARYING vec2 uv_set1;
#endif
#ifdef UV2
VARYING vec2 uv_set2;
#endif
#ifdef UV3
VARYING vec2 uv_set3;
#endif
#ifdef DASHED
VARYING float line_distance;
#endif
#ifdef TRANSMISSION
flat VARYING vec3 model_scale;
#endif
#ifdef CAPTURE
flat VARYING vec3 identity;
#endif
#ifdef VERTEX_LIGHT
VARYING vec3 vertex_light[4]; // diffuse and highlight on the front, and then on the back
#endif

// For each map in use, source.c declares its sampler and defines NAME_UV as its coordinates.
#if MAP_COUNT > 0
uniform vec4 uv_rows[2 * MAP_COUNT];

vec2 transform_uv(int map, vec2 uv)
{
    return vec2(dot(uv_rows[2 * map].xyz, vec3(uv, 1.0)), dot(uv_rows[2 * map + 1].xyz, vec3(uv, 1.0)));
}
#endif

vec2 flip_uv(vec2 uv)
{
    return vec2(uv.x, 1.0 - uv.y);
}

vec3 toward_eye(vec3 point)
{
    return perspective > 0.0 ? normalize(-point) : vec3(0.0, 0.0, 1.0);
}
