#include "commands.h"
#include "csv.h"
#include "session.h"
#include "text.h"

#include <trefoil/collide.h>
#include <trefoil/query.h>
#include <trefoil/scene.h>

#include <stdlib.h>

/* Hits are several times as large as rays, so they are held only for this many at a time. */
#define RAYS_PER_BATCH 16384

typedef struct raycast_options {
    scene_options scene;
    const char *rays;
    bool both_sides;
    bool stats;
} raycast_options;

typedef struct ray_list {
    trf_ray *items;
    size_t count;
    size_t capacity;
} ray_list;

static status add_ray(const csv_row *row, void *user)
{
    ray_list *rays = user;
    const double *v = row->values;
    double longest = fmax(fabs(v[3]), fmax(fabs(v[4]), fabs(v[5])));
    if (longest == 0) {
        return csv_refuse(row, "the direction is zero");
    }
    if (fmax(fabs(v[0]), fmax(fabs(v[1]), fabs(v[2]))) > TRF_MAX_BVH_COORDINATE) {
        return csv_refuse(row, "the origin is beyond the limit of %g", TRF_MAX_BVH_COORDINATE);
    }
    if (rays->count == rays->capacity) {
        size_t capacity = 2 * rays->capacity + 1024;
        trf_ray *items = realloc(rays->items, capacity * sizeof *items);
        if (!items) {
            return csv_refuse(row, "out of memory");
        }
        *rays = (ray_list){items, rays->count, capacity};
    }
    // Scaled first, since a direction may be too short for a float.
    rays->items[rays->count++] =
        (trf_ray){{(float)v[0], (float)v[1], (float)v[2]},
                  {(float)(v[3] / longest), (float)(v[4] / longest), (float)(v[5] / longest)}};
    return STATUS_DONE;
}

static void print_hit(const trf_context *ctx, const trf_pick_hit *hit)
{
    const float values[] = {hit->distance, hit->point.x,  hit->point.y, hit->point.z, hit->normal.x,
                            hit->normal.y, hit->normal.z, hit->uv.x,    hit->uv.y};
    trf_geometry geometry = trf_mesh_get_geometry(ctx, hit->node);
    bool has_uv = trf_geometry_get_attribute(ctx, geometry, TRF_ATTRIBUTE_UV, NULL);
    size_t known = !hit->node.id ? 0 : COUNT_OF(values) - (has_uv ? 0 : 2);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (i < known) {
            put_number(stdout, values[i]);
        }
        putchar(',');
    }
    csv_put_text(stdout, hit->node.id ? trf_node_get_name(ctx, hit->node) : "");
    putchar('\n');
}

/* Returns the seconds that the casts took. */
static double cast_and_print(const trf_context *ctx, trf_picker picker, const ray_list *rays,
                             bool both_sides, trf_pick_hit *hits)
{
    trf_pick_filter filter = trf_pick_filter_default();
    filter.both_sides = both_sides;
    filter.only_faces = true;
    double seconds = 0;
    puts("distance,x,y,z,nx,ny,nz,u,v,node");
    for (size_t first = 0; first < rays->count && !ferror(stdout); first += RAYS_PER_BATCH) {
        size_t left = rays->count - first;
        uint32_t count = left < RAYS_PER_BATCH ? (uint32_t)left : RAYS_PER_BATCH;
        double start = trf_time_now();
        trf_picker_cast_rays(ctx, picker, count, rays->items + first, &filter, hits);
        seconds += trf_time_now() - start;
        for (uint32_t i = 0; i < count; i++) {
            print_hit(ctx, &hits[i]);
        }
    }
    return seconds;
}

static status raycast(session *open, const char *path, const raycast_options *options,
                      const ray_list *rays)
{
    model loaded;
    trf_picker picker;
    TRY(model_load(open, path, WITHOUT_IMAGES, &loaded));
    open->current_file = path;
    double start = trf_time_now();
    TRY(check(open->ctx, path, trf_picker_create(open->ctx, loaded.root, &picker)));
    TRY(check(open->ctx, path, trf_picker_prepare(open->ctx, picker)));
    double build_seconds = trf_time_now() - start;

    trf_pick_hit *hits = calloc(RAYS_PER_BATCH, sizeof *hits);
    if (!hits) {
        return fail("%s: out of memory", path);
    }
    double cast_seconds = cast_and_print(open->ctx, picker, rays, options->both_sides, hits);
    free(hits);
    TRY(flush_results());
    if (options->stats) {
        fprintf(stderr, "{\"build_ms\":%.3f,\"cast_ms\":%.3f}\n", 1000 * build_seconds,
                1000 * cast_seconds);
    }
    return STATUS_DONE;
}

status run_raycast(int argc, char **argv)
{
    raycast_options options = {0};
    const syntax form = {
        .usage = "SCENE --rays FILE [OPTIONS]",
        .about = "Prints each ray's nearest hit on the posed triangles, as CSV with the columns\n"
                 "distance,x,y,z,nx,ny,nz,u,v,node. A miss has empty fields.",
        .least_operands = 1,
        .most_operands = 1,
        .flags = (const flag[]){{"rays", "FILE", &value_text, &options.rays,
                                 "CSV with the columns ox,oy,oz,dx,dy,dz; - is stdin.", 0},
                                {"both-sides", NULL, &value_switch, &options.both_sides,
                                 "Hit faces from either side, whatever their material.", 0},
                                {"stats", NULL, &value_switch, &options.stats,
                                 "Print build_ms and cast_ms as JSON on stderr.", 0},
                                SCENE_FLAGS(options.scene),
                                {0}},
    };
    operands files;
    TRY(read_arguments(argc, argv, &form, &files));
    if (!options.rays) {
        return fail_usage("raycast needs --rays FILE; see \"trefoil raycast --help\"");
    }

    // All rays are read first, so that a bad row leaves no half of a table.
    static const char *const columns[] = {"ox", "oy", "oz", "dx", "dy", "dz", NULL};
    ray_list rays = {0};
    status result = csv_read(options.rays, columns, add_ray, &rays);
    if (result == STATUS_DONE) {
        session open;
        result = session_open(&open, &options.scene);
        result = result == STATUS_DONE ? raycast(&open, files.items[0], &options, &rays) : result;
        session_close(&open);
    }
    free(rays.items);
    return result;
}
