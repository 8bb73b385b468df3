#include "commands.h"
#include "session.h"
#include "text.h"
#include "tree.h"

#include <inttypes.h>

typedef struct summary {
    struct tally {
        const char *name;
        uint64_t count;
    } tallies[7];
    trf_box3 bounds; /* a point at the origin if nothing is drawn */
} summary;

static status summarise(trf_context *ctx, const model *loaded, summary *out)
{
    trf_measure measure = trf_measure_default();
    TRY(check(ctx, loaded->name, trf_node_measure(ctx, loaded->root, &measure)));
    uint32_t nodes = 0, meshes = 0, cameras = 0, lights = 0;
    for (trf_node node = loaded->root; node.id; node = trf_node_get_next(ctx, loaded->root, node)) {
        trf_node_kind kind = trf_node_get_kind(ctx, node);
        nodes++;
        meshes += kind == TRF_NODE_MESH;
        cameras += kind == TRF_NODE_CAMERA;
        lights += kind == TRF_NODE_LIGHT;
    }
    *out = (summary){.tallies = {{"nodes", nodes},
                                 {"meshes", meshes},
                                 {"cameras", cameras},
                                 {"lights", lights},
                                 {"triangles", measure.triangles},
                                 {"lines", measure.lines},
                                 {"points", measure.points}}};
    if (!trf_box3_is_empty(measure.triangle_bounds)) {
        out->bounds = measure.triangle_bounds;
    } else if (!trf_box3_is_empty(measure.bounds)) {
        out->bounds = measure.bounds;
    }
    return STATUS_DONE;
}

static void print_json_point(const char *before, trf_vec3 point)
{
    const float values[] = {point.x, point.y, point.z};
    fputs(before, stdout);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        putchar(i ? ',' : '[');
        put_number(stdout, values[i]);
    }
    putchar(']');
}

static void print_json(const trf_context *ctx, trf_node root, const summary *facts)
{
    putchar('{');
    for (size_t i = 0; i < COUNT_OF(facts->tallies); i++) {
        printf("\"%s\":%" PRIu64 ",", facts->tallies[i].name, facts->tallies[i].count);
    }
    print_json_point("\"bounds\":{\"min\":", facts->bounds.min);
    print_json_point(",\"max\":", facts->bounds.max);
    fputs("},\"clips\":[", stdout);
    clip_cursor cursor = {root, root, 0};
    const char *separator = "";
    for (trf_clip clip; (clip = next_clip(ctx, &cursor)).id; separator = ",") {
        printf("%s{\"name\":", separator);
        put_json_string(stdout, trf_clip_get_name(ctx, clip));
        fputs(",\"duration\":", stdout);
        put_number(stdout, trf_clip_get_duration(ctx, clip));
        putchar('}');
    }
    puts("]}");
}

static void print_summary(const summary *facts)
{
    putchar('\n');
    for (size_t i = 0; i < COUNT_OF(facts->tallies); i++) {
        if (facts->tallies[i].count) {
            printf("%-11s%" PRIu64 "\n", facts->tallies[i].name, facts->tallies[i].count);
        }
    }
    trf_vec3 min = facts->bounds.min, max = facts->bounds.max;
    trf_vec3 size = trf_box3_size(facts->bounds);
    printf("size       %g x %g x %g\n", size.x, size.y, size.z);
    printf("bounds     %g,%g,%g to %g,%g,%g\n", min.x, min.y, min.z, max.x, max.y, max.z);
}

static void print_clips(const trf_context *ctx, trf_node root)
{
    clip_cursor cursor = {root, root, 0};
    unsigned index = 0;
    for (trf_clip clip; (clip = next_clip(ctx, &cursor)).id; index++) {
        printf("%-11s%u: ", index ? "" : "clips", index);
        put_plain_text(stdout, trf_clip_get_name(ctx, clip));
        printf(" (%.4g s)\n", trf_clip_get_duration(ctx, clip));
    }
}

static status show(const session *open, const char *path, bool json, bool all)
{
    model loaded;
    summary facts;
    TRY(model_load(open, path, WITHOUT_IMAGES, &loaded));
    TRY(summarise(open->ctx, &loaded, &facts));
    if (json) {
        print_json(open->ctx, loaded.root, &facts);
    } else {
        print_tree(open->ctx, loaded.root, all);
        print_summary(&facts);
        print_clips(open->ctx, loaded.root);
    }
    return flush_results();
}

status run_info(int argc, char **argv)
{
    scene_options options = {0};
    bool json = false, all = false;
    const flag flags[] = {
        {"json", NULL, &value_switch, &json, "Print counts, bounds and clips as JSON.", 0},
        {"all", NULL, &value_switch, &all, "List every node of a large tree.", 0},
        SCENE_FLAGS(options),
        {0},
    };
    const syntax form = {
        .usage = "SCENE [OPTIONS]",
        .about = "Shows the tree of SCENE, how much it draws, its bounds and its clips.",
        .least_operands = 1,
        .most_operands = 1,
        .flags = flags,
    };
    operands files;
    TRY(read_arguments(argc, argv, &form, &files));

    session open;
    status result = session_open(&open, &options);
    if (result == STATUS_DONE) {
        result = show(&open, files.items[0], json, all);
    }
    session_close(&open);
    return result;
}
