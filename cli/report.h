/* What the command says on stderr, and how it ends. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <trefoil/base.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef enum status {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2,
} status;

/* Writes one line, whatever the arguments hold. */
void report(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* From now on lines go to `sink`, on any thread, and not to stderr: in a worker, to its parent. */
void report_redirect(void (*sink)(const char *line));

/* These report and are worth a status; macros, so that analysers see which. */
#define fail(...)       (report(__VA_ARGS__), STATUS_FAILED)
#define fail_usage(...) (report(__VA_ARGS__), STATUS_USAGE)

/* Returns from the calling function with the status of `call`, unless it is done. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        status try_status = (call);                                                                \
        if (try_status != STATUS_DONE) {                                                           \
            return try_status;                                                                     \
        }                                                                                          \
    } while (0)

/* Returns from the calling function with the result of `call`, unless that is TRF_OK. */
#define CHECKED(call)                                                                              \
    do {                                                                                           \
        trf_result checked_result = (call);                                                        \
        if (checked_result != TRF_OK) {                                                            \
            return checked_result;                                                                 \
        }                                                                                          \
    } while (0)

/* Reports the context's last error if `result` is one, after `file` unless that is NULL. */
status check(const trf_context *ctx, const char *file, trf_result result);

/* A trf_warning_handler. `user` is NULL, or points to the name of the file concerned or to NULL. */
void report_warning(const char *message, void *user);

/* Flushes stdout, and fails if anything that was written to it is lost. */
status flush_results(void);

#endif
