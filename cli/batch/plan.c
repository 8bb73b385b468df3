#include "plan.h"

#include "list.h"
#include "paths.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_SCENES 100000000

typedef struct planner {
    const render_options *options;
    plan *plan;
} planner;

static status add_order(plan *self, const char *scene, const char *output)
{
    if (self->count == MAX_SCENES) {
        return fail("there are more scenes than the limit of %d", MAX_SCENES);
    }
    if (self->count == self->capacity) {
        uint32_t capacity = 2 * self->capacity + 16;
        order *orders = realloc(self->orders, capacity * sizeof *orders);
        if (!orders) {
            return fail("out of memory");
        }
        self->orders = orders;
        self->capacity = capacity;
    }
    order *added = &self->orders[self->count++];
    *added = (order){scene ? strdup(scene) : NULL, strdup(output)};
    return added->output && (added->scene || !scene) ? STATUS_DONE : fail("out of memory");
}

/* Appends the names of `path` to a folder, without any that would lead out of it. */
static size_t mirror(const char *folder, const char *path, char *out)
{
    size_t floor = strlen(folder);
    while (floor > 0 && folder[floor - 1] == '/') {
        floor--;
    }
    memcpy(out, folder, floor);
    size_t length = floor;
    for (size_t size; *path; path += size + (path[size] == '/')) {
        size = strcspn(path, "/");
        if (size == 2 && !strncmp(path, "..", size)) {
            while (length > floor && out[--length] != '/') {
            }
        } else if (size > 1 || (size == 1 && *path != '.')) {
            out[length++] = '/';
            memcpy(out + length, path, size);
            length += size;
        }
    }
    out[length] = '\0';
    return length;
}

/* `name` is the end of the scene's path that its output repeats. */
static status add_scene(const planner *self, const char *scene, const char *name)
{
    const render_options *options = self->options;
    const char *format = options->frames > 1 ? "" : options->batch.format;
    path_text output;
    if (strlen(options->output) + strlen(name) + sizeof "//000000.png" > sizeof output.text) {
        return fail("the path is too long: %s", scene);
    }
    size_t length = mirror(options->output, name, output.text);
    // Without its extension "..glb" would be ".", and "...glb" would lead out of the folder.
    const char *stem = last_name(output.text);
    size_t extension = strlen(extension_of(stem));
    bool keeps = options->batch.keep_extension || strspn(stem, ".") >= strlen(stem) - extension;
    length -= keeps ? 0 : extension;
    snprintf(output.text + length, sizeof output.text - length, "%s", format);
    return add_order(self->plan, scene, output.text);
}

static bool is_model(const FTSENT *entry)
{
    static const char id_table[] = ".ids.json";
    size_t length = entry->fts_namelen;
    bool is_id_table = length >= strlen(id_table) &&
                       !strcmp(entry->fts_name + length - strlen(id_table), id_table);
    return (entry->fts_info == FTS_F || entry->fts_info == FTS_SL) && !is_id_table &&
           trf_has_model_extension(entry->fts_name);
}

static status visit(const planner *self, FTS *walk, FTSENT *entry, size_t unmirrored)
{
    if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
        fts_set(walk, entry, FTS_SKIP);
        return STATUS_DONE;
    }
    // To go on without it would renumber the scenes, for this shard alone.
    if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS) {
        return fail("%s: cannot read: %s", entry->fts_path, strerror(entry->fts_errno));
    }
    return is_model(entry) ? add_scene(self, entry->fts_path, entry->fts_path + unmirrored)
                           : STATUS_DONE;
}

/* The outputs leave out the first `unmirrored` bytes of each path. */
static status add_folder(const planner *self, char *folder, size_t unmirrored)
{
    FTS *walk =
        fts_open((char *[]){folder, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    if (!walk) {
        return fail("%s: cannot read: %s", folder, strerror(errno));
    }
    status result = STATUS_DONE;
    for (FTSENT *entry; result == STATUS_DONE && (entry = fts_read(walk));) {
        result = visit(self, walk, entry, unmirrored);
    }
    fts_close(walk);
    return result;
}

static status add_listed(char *path, void *user)
{
    return is_folder(path) ? add_folder(user, path, 0) : add_scene(user, path, path);
}

static status add_operand(const planner *self, char *path)
{
    if (!is_folder(path)) {
        return add_scene(self, path, last_name(path));
    }
    uint32_t before = self->plan->count;
    TRY(add_folder(self, path, strlen(path)));
    return self->plan->count > before ? STATUS_DONE
                                      : fail("%s: no model files in this folder", path);
}

static int compare_orders(const void *first, const void *second)
{
    const order *a = first, *b = second;
    int by_output = strcmp(a->output, b->output);
    return by_output ? by_output : strcmp(a->scene, b->scene);
}

static bool is_same_file(const char *first, const char *second)
{
    struct stat a, b;
    return !strcmp(first, second) ||
           (!stat(first, &a) && !stat(second, &b) && a.st_dev == b.st_dev && a.st_ino == b.st_ino);
}

static status refuse_twins(const plan *self)
{
    for (const order *each = self->orders + 1; each < self->orders + self->count; each++) {
        if (strcmp(each[-1].output, each->output) != 0 ||
            is_same_file(each[-1].scene, each->scene)) {
            continue;
        }
        bool differ = strcmp(extension_of(each[-1].scene), extension_of(each->scene)) != 0;
        return fail_usage("%s and %s would both be drawn to %s; %s keeps them apart",
                          each[-1].scene, each->scene, each->output,
                          differ ? "--keep-extension" : "--list");
    }
    return STATUS_DONE;
}

/* Dealt in turn, so that a folder of heavy models is spread over all. One named twice counts once.
 */
static void keep_shard(plan *self, shard_value shard)
{
    uint32_t kept = 0;
    uint32_t dealt = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        order each = self->orders[i];
        bool is_repeated = i + 1 < self->count && !strcmp(each.output, self->orders[i + 1].output);
        if (!is_repeated && dealt++ % shard.count == shard.index) {
            self->orders[kept++] = each;
        } else {
            free(each.scene);
            free(each.output);
        }
    }
    self->count = kept;
}

status plan_make(const render_options *options, plan *out)
{
    *out = (plan){0};
    const operands *scenes = &options->scenes;
    if (options->output_kind != OUTPUT_FOLDER) {
        return add_order(out, scenes->count ? scenes->items[0] : NULL, options->output);
    }
    planner self = {options, out};
    for (int i = 0; i < scenes->count; i++) {
        TRY(add_operand(&self, scenes->items[i]));
    }
    if (options->batch.list) {
        TRY(read_list(options->batch.list, add_listed, &self));
    }
    if (options->has_many_scenes && out->count > 0) {
        qsort(out->orders, out->count, sizeof *out->orders, compare_orders);
        TRY(refuse_twins(out));
        keep_shard(out, options->batch.shard);
    }
    return STATUS_DONE;
}

void plan_free(plan *self)
{
    for (uint32_t i = 0; i < self->count; i++) {
        free(self->orders[i].scene);
        free(self->orders[i].output);
    }
    free(self->orders);
}
