/* Reading a replay, all of it before any is played, so that a bad row costs no work. */
#include "csv.h"
#include "paths.h"
#include "progress.h"
#include "walk.h"

#include <stdlib.h>

enum {
    DT,
    FORWARD,
    RIGHT,
    JUMP,
    YAW
};

static const char *const columns[] = {"dt", "forward", "right", "jump", "yaw", NULL};

typedef struct row_list {
    game_frame *items;
    size_t count;
    size_t capacity;
} row_list;

static status check_row(const csv_row *row)
{
    const double *values = row->values;
    if (values[DT] < 0) {
        return csv_refuse(row, "dt is negative (%g)", values[DT]);
    }
    if (values[DT] > TRF_MAX_CHARACTER_SECONDS) {
        return csv_refuse(row, "dt is %g, and a row can last at most %d seconds", values[DT],
                          TRF_MAX_CHARACTER_SECONDS);
    }
    for (int column = FORWARD; column <= RIGHT; column++) {
        if (fabs(values[column]) > 1) {
            return csv_refuse(row, "%s is %g, not from -1 to 1", columns[column], values[column]);
        }
    }
    if (values[JUMP] != 0 && values[JUMP] != 1) {
        return csv_refuse(row, "jump is %g, not 0 or 1", values[JUMP]);
    }
    return STATUS_DONE;
}

static status keep_row(const csv_row *row, void *user)
{
    row_list *rows = user;
    TRY(check_row(row));
    if (rows->count == rows->capacity) {
        size_t capacity = 2 * rows->capacity + 1024;
        game_frame *items = realloc(rows->items, capacity * sizeof *items);
        if (!items) {
            return csv_refuse(row, "out of memory");
        }
        rows->items = items;
        rows->capacity = capacity;
    }
    const double *values = row->values;
    rows->items[rows->count++] = (game_frame){values[DT], (float)values[FORWARD],
                                              (float)values[RIGHT], values[JUMP] != 0, values[YAW]};
    return STATUS_DONE;
}

static status play_rows(walk *self, const row_list *rows, walk_log *log, const walk_film *film)
{
    const char *pictures = self->options->pictures;
    bool films_all = pictures && is_frame_pattern(pictures);
    for (size_t i = 0; i < rows->count; i++) {
        TRY(check(self->session.ctx, NULL, game_advance(&self->game, &rows->items[i])));
        walk_log_add(log, &rows->items[i]);
        if (films_all) {
            path_text path;
            progress_show((uint32_t)i, (uint32_t)rows->count, "frames");
            TRY(name_frame(pictures, (uint32_t)i, &path));
            TRY(walk_film_save(self, film, path.text));
        }
    }
    progress_clear();
    return pictures && !films_all ? walk_film_save(self, film, pictures) : STATUS_DONE;
}

status walk_replay(walk *self)
{
    row_list rows = {0};
    walk_log *log = NULL;
    walk_film film = {0};
    status result = csv_read(self->options->replay, columns, keep_row, &rows);
    if (result == STATUS_DONE) {
        result = walk_log_open(self, &log);
    }
    if (result == STATUS_DONE && self->options->pictures) {
        result = walk_film_open(self, &film);
    }
    if (result == STATUS_DONE) {
        result = play_rows(self, &rows, log, &film);
    }
    trf_renderer_destroy(film.renderer);
    free(rows.items);
    return walk_log_close(log, result);
}
