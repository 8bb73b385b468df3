#include "tally.h"

#include "progress.h"
#include "text.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#define REDRAW_PERIOD 0.1

static status fail_to_write(const tally *self)
{
    return fail("%s: cannot write: %s", self->report_name, strerror(errno));
}

static void show_progress(tally *self)
{
    self->shown_at = trf_time_now();
    uint32_t drawn = self->done + self->failed;
    uint32_t left = self->total - drawn - self->skipped;
    char unit[64] = "scenes";
    if (drawn) {
        snprintf(unit, sizeof unit, "scenes, %" PRIu32 " failed, %.0f min left", self->failed,
                 ceil((self->shown_at - self->start) / drawn * left / 60));
    }
    progress_clear();
    progress_show(self->total - left, self->total, unit);
}

status tally_open(tally *self, const char *report_name, uint32_t total)
{
    *self = (tally){.report_name = report_name, .total = total, .start = trf_time_now()};
    if (report_name &&
        !(self->report = strcmp(report_name, "-") ? fopen(report_name, "w") : stdout)) {
        return fail_to_write(self);
    }
    show_progress(self);
    return STATUS_DONE;
}

static void put_lines(FILE *stream, const verdict *result)
{
    const char *error = NULL;
    const char *comma = "";
    fputs(",\"warnings\":[", stream);
    for (const char *line = result->lines; line && line < result->lines + result->size;
         line += strlen(line) + 1) {
        if (strncmp(line, WARNING, strlen(WARNING)) == 0) {
            fputs(comma, stream);
            put_json_string(stream, line + strlen(WARNING));
            comma = ",";
        } else {
            error = line;
        }
    }
    fputc(']', stream);
    if (error) {
        fputs(",\"error\":", stream);
        put_json_string(stream, error);
    }
}

static void put_verdict(FILE *stream, const verdict *result)
{
    static const char *const names[] = {
        [FATE_DONE] = "done",           [FATE_SKIPPED] = "skipped",
        [FATE_FAILED] = "failed",       [FATE_CRASHED] = "crashed",
        [FATE_TIMED_OUT] = "timed-out", [FATE_OUT_OF_MEMORY] = "out-of-memory",
    };
    fputs("{\"scene\":", stream);
    put_json_string(stream, result->order->scene ? result->order->scene : "");
    fputs(",\"output\":", stream);
    put_json_string(stream, result->order->output);
    fprintf(stream, ",\"status\":\"%s\",\"ms\":%.0f", names[result->fate], result->seconds * 1e3);
    if (result->fate == FATE_DONE) {
        fprintf(stream, ",\"triangles\":%" PRIu64, result->triangles);
    }
    put_lines(stream, result);
    fputs("}\n", stream);
}

status tally_add(tally *self, const verdict *result)
{
    for (size_t at = 0; at < result->size; at += strlen(result->lines + at) + 1) {
        report("%s", result->lines + at);
    }
    self->done += result->fate == FATE_DONE;
    self->skipped += result->fate == FATE_SKIPPED;
    self->failed += result->fate >= FATE_FAILED;
    if (self->report) {
        progress_clear(); // the report may be going to the same terminal
        put_verdict(self->report, result);
        if (fflush(self->report)) {
            return fail_to_write(self);
        }
    }
    if (result->fate != FATE_SKIPPED || trf_time_now() - self->shown_at > REDRAW_PERIOD) {
        show_progress(self);
    }
    return STATUS_DONE;
}

status tally_close(tally *self)
{
    progress_clear();
    if (self->total > 1 && isatty(STDERR_FILENO)) {
        report("%" PRIu32 " drawn, %" PRIu32 " skipped and %" PRIu32 " failed in %.1f s",
               self->done, self->skipped, self->failed, trf_time_now() - self->start);
    }
    if (self->report && self->report != stdout && fclose(self->report)) {
        return fail_to_write(self);
    }
    return self->failed ? STATUS_FAILED : STATUS_DONE;
}
