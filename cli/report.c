#include "report.h"

#include "progress.h"
#include "text.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

static void (*redirection)(const char *line);

void report_redirect(void (*sink)(const char *line))
{
    redirection = sink;
}

void report(const char *format, ...)
{
    char line[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (redirection) {
        redirection(line);
        return;
    }
    progress_clear();
    fputs("trefoil: ", stderr);
    put_plain_text(stderr, line);
    fputc('\n', stderr);
}

status check(const trf_context *ctx, const char *file, trf_result result)
{
    if (result == TRF_OK) {
        return STATUS_DONE;
    }
    const char *message = trf_context_get_error(ctx)->message;
    return file ? fail("%s: %s", file, message) : fail("%s", message);
}

void report_warning(const char *message, void *user)
{
    const char *file = user ? *(const char **)user : NULL;
    report("warning: %s%s%s", file ? file : "", file ? ": " : "", message);
}

status flush_results(void)
{
    if (fflush(stdout) || ferror(stdout)) {
        return fail("cannot write to standard output: %s", strerror(errno));
    }
    return STATUS_DONE;
}
