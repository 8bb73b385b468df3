// Lines of any width. No attributes are bound: each segment is two triangles and then a fan at
// either end, which read the table that line_table.c makes.
uniform sampler2D line_table;
uniform ivec4 line_shape[3];
#define FIRST_ELEMENT  line_shape[0].x
#define ELEMENT_COUNT  line_shape[0].y
#define TOPOLOGY       line_shape[0].z
#define FAN_TRIANGLES  line_shape[0].w
#define ELEMENTS_START line_shape[2].z
#define HAS_DISTANCES  (line_shape[2].w != 0)

#define OF_TRIANGLES 0
#define OF_PAIRS     1
#define OF_STRIP     2
#define CAP_ROUND    0
#define CAP_SQUARE   2
#define JOIN_ROUND   0
#define JOIN_MITER   2
#define MITER_LIMIT  10.0

// (vertex, distance along a strip, distance along pairs, the next element that is elsewhere)
vec4 read_element(int index)
{
    return look_up(line_table, ELEMENTS_START + FIRST_ELEMENT + index);
}

corner read_corner(int number)
{
    corner vertex = blank_corner(number, look_up(line_table, number).xyz);
#ifdef READ_NORMALS
    vertex.normal = look_up(line_table, line_shape[1].x + number).xyz;
#endif
#ifdef VERTEX_COLORS
    vertex.color = look_up(line_table, line_shape[1].y + number);
#endif
#if defined(UV0) || defined(UV1)
    vertex.first_uvs = look_up(line_table, line_shape[1].z + number);
#endif
#if defined(UV2) || defined(UV3)
    vertex.last_uvs = look_up(line_table, line_shape[1].w + number);
#endif
#ifdef SKIN
    vertex.joints = look_up(line_table, line_shape[2].x + number);
    vertex.weights = look_up(line_table, line_shape[2].y + number);
#endif
    return vertex;
}

vec3 locate_element(int index)
{
    corner vertex = read_corner(int(read_element(index).x));
    return locate(vertex);
}

vec3 rest_place(int index)
{
    return look_up(line_table, int(read_element(index).x)).xyz;
}

// A repeated point has no direction to join, so it is passed over. -1 where the range ends first.
int next_apart(int index)
{
    int next = int(read_element(index).w) - FIRST_ELEMENT;
    return next < ELEMENT_COUNT ? next : -1;
}

// The elements at a segment's start and end, and that after it, or -1 where the line ends.
ivec3 elements_of(int segment)
{
    if (TOPOLOGY == OF_PAIRS) {
        return ivec3(2 * segment, 2 * segment + 1, -1);
    }
    if (TOPOLOGY == OF_STRIP) {
        return ivec3(segment, segment + 1, next_apart(segment + 1));
    }
    if (TOPOLOGY == OF_TRIANGLES) {
        return segment / 3 * 3 + (segment + ivec3(0, 1, 2)) % 3;
    }
    int end = (segment + 1) % ELEMENT_COUNT;
    int next = next_apart(end);
    return ivec3(segment, end, next >= 0 ? next : rest_place(end) == rest_place(0) ? max(next_apart(0), 0) : 0);
}

// How much of the way to `other` a point must move to be in front of the near plane.
float share_behind(vec3 point, vec3 other)
{
    float behind = perspective * (point.z + 1.001 * depth_range.x);
    return behind > 0.0 ? min(behind / max(point.z - other.z, 1e-30), 1.0) : 0.0;
}

vec2 in_pixels(vec3 point)
{
    vec4 clip = projection * vec4(point, 1.0);
    return clip.xy / clip.w * half_size;
}

vec2 heading(vec3 from, vec3 to, vec2 otherwise)
{
    vec2 way = in_pixels(mix(to, from, share_behind(to, from))) - in_pixels(mix(from, to, share_behind(from, to)));
    return dot(way, way) > 1e-10 ? normalize(way) : otherwise;
}

vec2 turn_left(vec2 way, float angle)
{
    return way * cos(angle) + vec2(-way.y, way.x) * sin(angle);
}

// In half widths, the rim of a cap that points along `outward`, as `share` goes from 0 to 1.
vec2 cap_rim(vec2 outward, float share)
{
    return LINE_STYLE / 3 == CAP_ROUND ? turn_left(outward, (share - 0.5) / INVERSE_PI) : vec2(0.0);
}

// The same for the wedge on the outside of a bend.
vec2 join_rim(vec2 way, vec2 next_way, float share)
{
    float bend = atan(way.x * next_way.y - way.y * next_way.x, dot(way, next_way));
    vec2 outside = vec2(way.y, -way.x) * (bend < 0.0 ? -1.0 : 1.0);
    if (LINE_STYLE % 3 == JOIN_ROUND || share == 0.0 || share == 1.0) {
        return turn_left(outside, bend * share);
    }
    float half_cosine = cos(bend / 2.0);
    bool pointed = LINE_STYLE % 3 == JOIN_MITER && half_cosine * MITER_LIMIT > 1.0;
    return turn_left(outside, bend / 2.0) * (pointed ? 1.0 / half_cosine : half_cosine);
}

#ifdef DASHED
vec2 distances_of(ivec3 elements)
{
    vec4 first = read_element(elements.x);
    vec4 start = look_up(line_table, int(first.x));
    vec4 end = look_up(line_table, int(read_element(elements.y).x));
    float before = TOPOLOGY == OF_TRIANGLES ? 0.0 : TOPOLOGY == OF_PAIRS ? first.z : first.y;
    return HAS_DISTANCES ? vec2(start.w, end.w) : before + vec2(0.0, distance(start.xyz, end.xyz));
}
#endif

void main()
{
    prepare_user_code();
    int segment = gl_VertexID / (6 + 6 * FAN_TRIANGLES);
    int index = gl_VertexID - segment * (6 + 6 * FAN_TRIANGLES);
    int in_fans = index - 6;
    bool at_end = index < 6 ? index == 1 || index == 2 || index == 4 : in_fans >= 3 * FAN_TRIANGLES;
    ivec3 elements = elements_of(segment);
    bool is_first = read_element(elements.x).y == read_element(0).y;
    bool capped = at_end ? elements.z < 0 : TOPOLOGY == OF_PAIRS || (TOPOLOGY == OF_STRIP && is_first);

    // Its own vertex comes last, since locating one also passes its values on.
    vec3 next = locate_element(max(elements.z, 0));
    vec3 other = locate_element(at_end ? elements.x : elements.y);
    corner vertex = read_corner(int(read_element(at_end ? elements.y : elements.x).x));
    vec3 own = locate(vertex);
    float hidden = share_behind(own, other);
    vec2 way = at_end ? heading(other, own, vec2(1.0, 0.0)) : heading(own, other, vec2(1.0, 0.0));
    vec2 outward = at_end ? way : -way;

    vec2 offset = vec2(0.0);
    if (index < 6) {
        offset = vec2(-way.y, way.x) * (index == 2 || index >= 4 ? 1.0 : -1.0);
        offset += capped && LINE_STYLE / 3 == CAP_SQUARE ? outward : vec2(0.0);
    } else if (index % 3 != 0 && hidden == 0.0) {
        float share = float(in_fans / 3 % FAN_TRIANGLES + index % 3 - 1) / float(FAN_TRIANGLES);
        share = share > 0.999 ? 1.0 : share;
        offset = capped ? cap_rim(outward, share) : at_end ? join_rim(way, heading(own, next, way), share) : offset;
    }
    offset *= own == other && TOPOLOGY != OF_PAIRS ? 0.0 : 1.0; // its neighbours draw its caps and joins
    vec3 seen = mix(own, other, hidden);
    pass_on(vertex, seen);
#ifdef DASHED
    vec2 distances = distances_of(elements);
    line_distance = mix(distances.x, distances.y, at_end ? 1.0 - hidden : hidden);
#endif
    gl_Position = projection * vec4(seen, 1.0);
    gl_Position.xy += offset * (HALF_LINE_WIDTH * gl_Position.w) / half_size;
}
