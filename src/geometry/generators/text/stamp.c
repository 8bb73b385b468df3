#include "geometry/generators/text/stamp.h"

#include "base/simd.h"

#include <string.h>

#define IMPRINTS_PER_TASK 8

typedef struct print_job {
    const trf_generator *gen;
    const trf_stamp *stamps;
    const trf_imprint *imprints;
    uint32_t count;
    uint32_t first_wall;
} print_job;

void trf_stamp_cut(trf_generator *gen, const trf_sweep *sweep, trf_stamp *stamp)
{
    uint32_t count = stamp->cap_count + stamp->wall_count;
    stamp->soup.positions = trf_generator_scratch(gen, count, sizeof(trf_vec3));
    stamp->soup.normals = trf_generator_scratch(gen, count, sizeof(trf_vec3));
    stamp->soup.uvs = trf_generator_scratch(gen, count, sizeof(trf_vec2));
    stamp->soup.u_is_x = trf_generator_scratch(gen, stamp->wall_count / 6, sizeof(bool));
    if (trf_generator_ok(gen)) {
        trf_soup cursor = stamp->soup;
        trf_sweep_write_caps(sweep, &stamp->profile, &cursor);
        trf_sweep_write_walls(sweep, &stamp->profile, &cursor);
    }
}

static void shift_positions(const trf_vec3 *source, uint32_t count, trf_vec2 by, trf_vec3 *target)
{
    const float pattern[] = {by.x, by.y, 0, by.x, by.y, 0, by.x, by.y, 0, by.x, by.y, 0};
    trf_f4 a = trf_f4_load(pattern), b = trf_f4_load(pattern + 4), c = trf_f4_load(pattern + 8);
    const float *from = (const float *)source;
    float *to = (float *)target;
    uint32_t done = 0;
    for (; done + 4 <= count; done += 4, from += 12, to += 12) {
        trf_f4_store(to, trf_f4_add(trf_f4_load(from), a));
        trf_f4_store(to + 4, trf_f4_add(trf_f4_load(from + 4), b));
        trf_f4_store(to + 8, trf_f4_add(trf_f4_load(from + 8), c));
    }
    for (; done < count; done++) {
        target[done] = trf_vec3_add(source[done], (trf_vec3){by.x, by.y, 0});
    }
}

/* Caps and walls both come in sixes of vertices: a triangle on each cap, or a quad. */
static void shift_six_uvs(const trf_vec2 *source, trf_f4 by, trf_vec2 *target)
{
    for (int i = 0; i < 6; i += 2) {
        trf_f4_store((float *)(target + i),
                     trf_f4_add(trf_f4_load((const float *)(source + i)), by));
    }
}

static void print_stamp(const print_job *job, const trf_imprint *imprint)
{
    const trf_generator *gen = job->gen;
    const trf_stamp *stamp = &job->stamps[imprint->stamp];
    const trf_soup *soup = &stamp->soup;
    uint32_t caps = stamp->cap_count, walls = stamp->wall_count;
    uint32_t cap_at = imprint->first_cap, wall_at = job->first_wall + imprint->first_wall;

    shift_positions(soup->positions, caps, imprint->origin, gen->positions + cap_at);
    shift_positions(soup->positions + caps, walls, imprint->origin, gen->positions + wall_at);
    memcpy(gen->normals + cap_at, soup->normals, caps * sizeof(trf_vec3));
    memcpy(gen->normals + wall_at, soup->normals + caps, walls * sizeof(trf_vec3));

    float x = imprint->origin.x, y = imprint->origin.y;
    trf_f4 on_cap = trf_f4_load((float[]){x, y, x, y});
    trf_f4 on_wall[] = {trf_f4_load((float[]){y, 0, y, 0}), trf_f4_load((float[]){x, 0, x, 0})};
    for (uint32_t i = 0; i < caps; i += 6) {
        shift_six_uvs(soup->uvs + i, on_cap, gen->uvs + cap_at + i);
    }
    for (uint32_t quad = 0; quad < walls / 6; quad++) {
        shift_six_uvs(soup->uvs + caps + 6 * quad, on_wall[soup->u_is_x[quad]],
                      gen->uvs + wall_at + 6 * quad);
    }
}

static void print_batch(void *user, uint32_t batch)
{
    const print_job *job = user;
    const trf_imprint *first = &job->imprints[batch * IMPRINTS_PER_TASK];
    const trf_imprint *last =
        &job->imprints[TRF_MIN((batch + 1) * IMPRINTS_PER_TASK, job->count) - 1];
    for (const trf_imprint *imprint = first; imprint <= last; imprint++) {
        print_stamp(job, imprint);
    }
}

void trf_stamps_print(trf_generator *gen, const trf_stamp *stamps, const trf_imprint *imprints,
                      uint32_t count, uint32_t first_wall)
{
    print_job job = {gen, stamps, imprints, count, first_wall};
    trf_run_tasks(&gen->ctx->scheduler, print_batch, &job,
                  (count + IMPRINTS_PER_TASK - 1) / IMPRINTS_PER_TASK);
}
