#include "cli/arena.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct block {
    const char *name;
    uint32_t color;
    trf_vec3 middle;
    trf_vec3 size;
} block;

static void write_blocks(const char *path, const block *blocks, size_t count, const char *clips,
                         const char *clip_ids)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs("{\"metadata\":{\"type\":\"Object\",\"version\":4.7},"
          "\"geometries\":[{\"uuid\":\"box\",\"type\":\"BoxGeometry\"}],\"materials\":[",
          file);
    for (size_t i = 0; i < count; i++) {
        fprintf(file,
                "%s{\"uuid\":\"%s\",\"type\":\"MeshBasicMaterial\",\"color\":%u,\"fog\":false}",
                i ? "," : "", blocks[i].name, blocks[i].color);
    }
    fprintf(file,
            "],\"animations\":[%s],\"object\":{\"type\":\"Group\",\"animations\":[%s],"
            "\"children\":[",
            clips, clip_ids);
    for (size_t i = 0; i < count; i++) {
        trf_vec3 at = blocks[i].middle, size = blocks[i].size;
        fprintf(file,
                "%s{\"type\":\"Mesh\",\"name\":\"%s\",\"geometry\":\"box\",\"material\":\"%s\","
                "\"matrix\":[%g,0,0,0,0,%g,0,0,0,0,%g,0,%g,%g,%g,1]}",
                i ? "," : "", blocks[i].name, blocks[i].name, size.x, size.y, size.z, at.x, at.y,
                at.z);
    }
    fputs("]}}", file);
    assert_ok(fclose(file));
}

#define CLIP(name, seconds, track, type, times, values)                                            \
    "{\"uuid\":\"" name "\",\"name\":\"" name "\",\"duration\":" seconds                           \
    ",\"tracks\":[{\"name\":\"" track "\",\"type\":\"" type "\",\"times\":[" times                 \
    "],\"values\":[" values "]}]}"

#define COLOR_CLIP(name, color) CLIP(name, "2", "pawn.material.color", "color", "0", color)

void write_arena(void)
{
    const float far = ARENA_REACH + 0.5F, wide = 2 * far;
    const block level[] = {
        {"floor", 0x808080, {0, -0.5F, 0}, {wide, 1, wide}},
        {"ahead", WALL_AHEAD, {0, 10, far}, {wide, 20, 1}},
        {"behind", WALL_BEHIND, {0, 10, -far}, {wide, 20, 1}},
        {"left", WALL_LEFT, {far, 10, 0}, {1, 20, wide}},
        {"right", WALL_RIGHT, {-far, 10, 0}, {1, 20, wide}},
        {"lift", 0x404040, {5, 0, -5}, {2, 0.2F, 2}},
    };
    write_blocks("arena.json", level, COUNT_OF(level),
                 CLIP("Rise", "6", "lift.position", "vector", "0,3,6", "5,0,-5,5,3,-5,5,0,-5"),
                 "\"Rise\"");
    // clang-format off
    write_blocks("pawn.json", &(block){"pawn", PAWN_IDLE, {0, 0, 0}, {1, 4, 1}}, 1,
                 COLOR_CLIP("Idle", "1,0,0") ","
                 COLOR_CLIP("Running", "0,1,0") ","
                 COLOR_CLIP("Jump", "1,0,1") ","
                 COLOR_CLIP("Wave", "0,0,1"),
                 "\"Idle\",\"Running\",\"Jump\",\"Wave\"");
    // clang-format on
}

size_t count_pixels(const trf_image *image, uint32_t color)
{
    const uint8_t wanted[] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color};
    const uint8_t *pixels = trf_image_get_pixels(image);
    size_t count = 0;
    for (size_t i = 0; i < (size_t)trf_image_get_width(image) * trf_image_get_height(image); i++) {
        count += !memcmp(pixels + 4 * i, wanted, sizeof wanted);
    }
    return count;
}

trace read_trace(const char *path)
{
    char *text = folder_read(path, NULL);
    trace found = {.highest = -INFINITY};
    for (char *at = strchr(text, '\n'); at[1]; at = strchr(at, '\n')) {
        at = strchr(at, ',');
        found.last.x = strtof(at + 1, &at);
        found.last.y = strtof(at + 1, &at);
        found.last.z = strtof(at + 1, &at);
        found.highest = trf_max(found.highest, found.last.y);
        found.rows++;
    }
    free(text);
    return found;
}

void assert_same_file(const char *first, const char *second)
{
    char *one = folder_read(first, NULL), *other = folder_read(second, NULL);
    assert_string_equal(one, other);
    free(one);
    free(other);
}
