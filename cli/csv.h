/*
 * Tables of numbers in CSV, as people and spreadsheets save them: with or without a BOM, any line
 * ending, commas, semicolons or tabs, quotes, decimal commas, blank rows, titles above the header,
 * and the columns in any order and letter case, among others that are ignored.
 */
#ifndef CLI_CSV_H
#define CLI_CSV_H

#include "report.h"

#include <stdio.h>

#define CSV_MAX_COLUMNS 16

typedef struct csv_row {
    const char *file;               /* for messages */
    size_t line;                    /* where it starts in the file, from 1 */
    double values[CSV_MAX_COLUMNS]; /* in the order asked for; all within the range of a float */
} csv_row;

/* Any status but STATUS_DONE ends the reading. */
typedef status csv_row_handler(const csv_row *row, void *user);

/*
 * Hands each row of the file, or of stdin for "-", to `handler`, and reports what goes wrong.
 * `columns` are names in lower case, up to a NULL.
 */
status csv_read(const char *path, const char *const *columns, csv_row_handler *handler, void *user);

/* For a handler to refuse a row. It reports "FILE: row N: " and the cause, and fails. */
status csv_refuse(const csv_row *row, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/*
 * Writes one field, in quotes where it needs them, and after an apostrophe where a spreadsheet
 * would run it as a formula. For numbers there is put_number() in text.h.
 */
void csv_put_text(FILE *stream, const char *text);

#endif
