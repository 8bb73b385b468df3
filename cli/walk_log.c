/* --record and --trace. They stay in memory until the end, so an interrupted run leaves no file. */
#include "paths.h"
#include "text.h"
#include "walk.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct table {
    const char *path;
    FILE *stream; /* NULL if the table is not wanted */
    char *text;
    size_t size;
} table;

struct walk_log {
    const game *game;
    table record, trace;
};

static status table_open(table *self, const char *path, const char *header)
{
    if (!path) {
        return STATUS_DONE;
    }
    self->path = path;
    self->stream = open_memstream(&self->text, &self->size);
    return self->stream && fputs(header, self->stream) >= 0 ? STATUS_DONE
                                                            : fail("%s: out of memory", path);
}

static bool write_text(const table *self, const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    bool written = file && fwrite(self->text, 1, self->size, file) == self->size;
    return file && fclose(file) == 0 && written;
}

static bool is_stdout(const struct stat *facts)
{
    struct stat own;
    return fstat(STDOUT_FILENO, &own) == 0 && own.st_dev == facts->st_dev &&
           own.st_ino == facts->st_ino;
}

/* A file is written beside its place and then renamed; a pipe or a device cannot be. */
static status table_save(const table *self)
{
    struct stat facts;
    bool exists = stat(self->path, &facts) == 0;
    if (exists && is_stdout(&facts)) {
        fwrite(self->text, 1, self->size, stdout);
        return flush_results();
    }
    if (exists && !S_ISREG(facts.st_mode)) {
        return write_text(self, self->path, "w")
                   ? STATUS_DONE
                   : fail("%s: cannot write: %s", self->path, strerror(errno));
    }
    path_text resolved;
    const char *path = realpath(self->path, resolved.text) ? resolved.text : self->path;
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.%ld.part", path, (long)getpid());
    if (write_text(self, draft, "wx") && rename(draft, path) == 0) {
        return STATUS_DONE;
    }
    report("%s: cannot write: %s", self->path, strerror(errno));
    remove(draft);
    return STATUS_FAILED;
}

static status table_close(table *self, status so_far)
{
    if (self->stream) {
        bool whole = !ferror(self->stream);
        whole &= fclose(self->stream) == 0;
        if (so_far == STATUS_DONE) {
            so_far = whole ? table_save(self) : fail("%s: out of memory", self->path);
        }
        free(self->text);
    }
    return so_far;
}

status walk_log_open(const walk *self, walk_log **out)
{
    walk_log *log = calloc(1, sizeof *log);
    *out = log;
    if (!log) {
        return fail("out of memory");
    }
    log->game = &self->game;
    TRY(table_open(&log->record, self->options->record, "dt,forward,right,jump,yaw\n"));
    return table_open(&log->trace, self->options->trace, "time,x,y,z,vx,vy,vz,grounded,state\n");
}

static void put_numbers(FILE *stream, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fputs(i ? "," : "", stream);
        put_number(stream, numbers[i] + 0.0); // which turns -0 into 0
    }
}

/* put_number() would shorten a double that happens to be a float, and that reads back as another.
 */
static void put_exact(FILE *stream, double number)
{
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number) {
            break;
        }
    }
    fputs(text, stream);
}

static void add_to_record(FILE *stream, const game_frame *row)
{
    put_exact(stream, row->dt);
    fputc(',', stream);
    put_numbers(stream, (const double[]){row->forward, row->right, row->jump}, 3);
    fputc(',', stream);
    put_exact(stream, row->yaw);
    fputc('\n', stream);
}

static void add_to_trace(FILE *stream, const game *played)
{
    static const char *const gaits[] = {"idle", "walk", "run", "jump", "fall"};
    const trf_context *ctx = played->ctx;
    trf_vec3 feet = trf_character_get_position(ctx, played->hero);
    trf_vec3 velocity = trf_character_get_velocity(ctx, played->hero);
    const double numbers[] = {feet.x, feet.y, feet.z, velocity.x, velocity.y, velocity.z};
    fprintf(stream, "%.12g,", played->time);
    put_numbers(stream, numbers, COUNT_OF(numbers));
    fprintf(stream, ",%d,%s\n", trf_character_is_grounded(ctx, played->hero),
            gaits[trf_character_get_gait(ctx, played->hero)]);
}

void walk_log_add(walk_log *log, const game_frame *frame)
{
    if (log->record.stream) {
        add_to_record(log->record.stream, frame);
    }
    if (log->trace.stream) {
        add_to_trace(log->trace.stream, log->game);
    }
}

status walk_log_close(walk_log *log, status so_far)
{
    if (log) {
        so_far = table_close(&log->trace, table_close(&log->record, so_far));
        free(log);
    }
    return so_far;
}
