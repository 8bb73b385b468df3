#include "math/inputs.h"

trf_vec3 random_point(rng *random, float reach)
{
    float x = rng_between(random, -reach, reach);
    float y = rng_between(random, -reach, reach);
    return xyz(x, y, rng_between(random, -reach, reach));
}

trf_vec3 random_grid_point(rng *random)
{
    trf_vec3 point = random_point(random, 2.49f);
    return xyz(roundf(point.x), roundf(point.y), roundf(point.z));
}

trf_vec3 random_direction(rng *random)
{
    return trf_vec3_normalize(random_point(random, 1));
}

trf_quat random_rotation(rng *random)
{
    trf_vec3 v = random_point(random, 1);
    return trf_quat_normalize(trf_quat_make(v.x, v.y, v.z, rng_between(random, -1, 1)));
}

trf_transform random_transform(rng *random)
{
    trf_transform transform;
    transform.position = random_point(random, 5);
    transform.rotation = random_rotation(random);
    trf_vec3 s = random_point(random, 3.75f);
    transform.scale =
        trf_vec3_add(s, xyz(copysignf(0.25f, s.x), copysignf(0.25f, s.y), copysignf(0.25f, s.z)));
    return transform;
}

trf_vec3 random_corner(rng *random, int round)
{
    return round % 2 ? random_point(random, 2) : random_grid_point(random);
}

trf_segment random_segment(rng *random, int round)
{
    trf_vec3 start = random_corner(random, round);
    return trf_segment_make(start, random_corner(random, round));
}

trf_triangle random_triangle(rng *random, int round)
{
    trf_segment base = random_segment(random, round);
    return trf_triangle_make(base.start, base.end, random_corner(random, round));
}

trf_box3 random_box(rng *random, int round)
{
    trf_segment diagonal = random_segment(random, round);
    return trf_box3_expand(trf_box3_make(diagonal.start, diagonal.start), diagonal.end);
}
