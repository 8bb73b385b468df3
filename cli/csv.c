#include "csv.h"

#include "values.h"

#include <csv.h> // NOLINT(readability-duplicate-include): libcsv's
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_ROW_BYTES  (1 << 20)
#define MAX_TITLE_ROWS 100
#define MAX_NUMBER     128
#define ABSENT         SIZE_MAX
#define DIGITS         "0123456789"
#define MINUS_SIGN     "\xE2\x88\x92"

/* What a line would be as the header, if cut at one separator. */
typedef struct header {
    const char *const *names;
    size_t places[CSV_MAX_COLUMNS];
    size_t width;
    size_t found;
    size_t line;
    const char *repeated;
    char separator;
} header;

typedef struct reader {
    FILE *stream;
    char *line;
    size_t length;
    size_t line_number;
    size_t row_bytes; /* so far; a quoted field may go on for many lines */
    header columns;
    size_t column_count;

    csv_row_handler *handler;
    void *user;
    status result;
    csv_row row;
    size_t field_count;
    uint32_t filled; /* a bit for each column that has its value */
    bool row_has_text;

    char decimal_mark;    /* 0 until a number shows it */
    size_t doubtful_line; /* of a number like 1,234, while no other shows what its comma is */
} reader;

status csv_refuse(const csv_row *row, const char *format, ...)
{
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return fail("%s: row %zu: %s", row->file, row->line, cause);
}

/* Reads up to LF, CR or both, and ends the line with LF. Its length is 0 after the last. */
static status read_line(reader *self)
{
    self->line_number++;
    self->row.line = self->row_bytes ? self->row.line : self->line_number;
    self->length = 0;
    int byte;
    while ((byte = getc_unlocked(self->stream)) != EOF && byte != '\n' && byte != '\r') {
        if (byte == '\0') {
            return csv_refuse(&self->row, "this is not UTF-8 text; save it as CSV in UTF-8");
        }
        if (self->row_bytes + self->length >= MAX_ROW_BYTES) {
            return csv_refuse(&self->row, "it is longer than the limit of 1 MiB, or a quote is "
                                          "never closed");
        }
        self->line[self->length++] = (char)byte;
    }
    if (byte == '\r' && (byte = getc_unlocked(self->stream)) != '\n') {
        ungetc(byte, self->stream);
        byte = '\n';
    }
    if (self->length || byte != EOF) {
        self->line[self->length++] = '\n';
    }
    return ferror(self->stream) ? fail("%s: %s", self->row.file, strerror(errno)) : STATUS_DONE;
}

static int is_padding(unsigned char byte)
{
    return byte == ' ' || byte == '\t';
}

static int is_padding_between_tabs(unsigned char byte)
{
    return byte == ' ';
}

static void start_parser(struct csv_parser *parser, char separator)
{
    csv_init(parser, CSV_APPEND_NULL);
    csv_set_delim(parser, (unsigned char)separator);
    csv_set_space_func(parser, separator == '\t' ? is_padding_between_tabs : is_padding);
}

/* Spaces within quotes are left by the parser. */
static char *trim(char *text, size_t length)
{
    for (; length && text[length - 1] == ' '; length--) {
        text[length - 1] = '\0';
    }
    return text + strspn(text, " ");
}

static void take_name(void *field, size_t length, void *user)
{
    header *self = user;
    const char *name = trim(field, length);
    name += strspn(name, "# "); // as NumPy writes a header
    for (size_t i = 0; self->names[i]; i++) {
        if (!strcasecmp(name, self->names[i])) {
            self->repeated = self->places[i] == ABSENT ? self->repeated : self->names[i];
            self->found += self->places[i] == ABSENT;
            self->places[i] = self->width;
        }
    }
    self->width++;
}

static header try_header(const reader *self, char separator)
{
    header tried = {.names = self->columns.names, .line = self->row.line, .separator = separator};
    memset(tried.places, 0xFF, sizeof tried.places);
    size_t bom = self->length > 3 && !memcmp(self->line, "\xEF\xBB\xBF", 3) ? 3 : 0;
    struct csv_parser parser;
    start_parser(&parser, separator);
    csv_parse(&parser, self->line + bom, self->length - bom, take_name, NULL, &tried);
    csv_free(&parser);
    return tried;
}

static status refuse_header(const reader *self)
{
    const header *best = &self->columns;
    char names[256] = "";
    for (size_t i = 0; best->names[i]; i++) {
        size_t used = strlen(names);
        if (!best->found || best->places[i] == ABSENT) {
            snprintf(names + used, sizeof names - used, "%s%s", used ? "," : "", best->names[i]);
        }
    }
    const char *file = self->row.file;
    return best->found ? fail("%s: row %zu: the header has no column %s", file, best->line, names)
                       : fail("%s: found no header with the columns %s", file, names);
}

static status find_header(reader *self)
{
    while (self->columns.found < self->column_count) {
        TRY(read_line(self));
        if (!self->length || self->line_number > MAX_TITLE_ROWS + 1) {
            return refuse_header(self);
        }
        for (const char *separator = ",;\t"; *separator; separator++) {
            header tried = try_header(self, *separator);
            self->columns = tried.found > self->columns.found ? tried : self->columns;
        }
    }
    const char *repeated = self->columns.repeated;
    return repeated ? csv_refuse(&self->row, "the header has two columns %s", repeated)
                    : STATUS_DONE;
}

static bool may_group_thousands(const char *text, const char *mark)
{
    text += strcspn(text, DIGITS ",");
    return *text != '0' && mark > text && mark <= text + 3 && strlen(mark) == 4 &&
           strspn(mark + 1, DIGITS) == 3;
}

/* A file keeps to one mark: beside 0,5 the number 1.234 could well be a thousand and more. */
static status note_decimal_mark(reader *self, const char *name, const char *text, const char *mark)
{
    if (self->decimal_mark && self->decimal_mark != *mark) {
        return csv_refuse(&self->row, "%s is %s, but earlier numbers have a decimal %s", name, text,
                          *mark == ',' ? "point" : "comma");
    }
    if (*mark != ',' || self->columns.separator == ';' || !may_group_thousands(text, mark)) {
        self->doubtful_line = 0;
    } else if (!self->decimal_mark) {
        self->doubtful_line = self->row.line;
    }
    self->decimal_mark = *mark;
    return STATUS_DONE;
}

/* The decimal mark: the last point or comma. */
static const char *find_mark(const char *text)
{
    const char *point = strrchr(text, '.'), *comma = strrchr(text, ',');
    return point && (!comma || point > comma) ? point : comma;
}

/* Rewrites a number as C does: with a hyphen for its minus, a decimal point, and no grouping. */
static void make_plain(const char *text, const char *mark, char *number)
{
    if (!strncmp(text, MINUS_SIGN, strlen(MINUS_SIGN))) {
        text += strlen(MINUS_SIGN);
        *number++ = '-';
    }
    for (; *text; text++) {
        bool groups = mark && text < mark && *text == (*mark == '.' ? ',' : '.') &&
                      strspn(text + 1, DIGITS) == 3;
        if (!groups) {
            *number++ = (char)(text == mark ? '.' : *text);
        }
    }
    *number = '\0';
}

static status read_value(reader *self, size_t column, const char *text)
{
    const char *name = self->columns.names[column], *mark = find_mark(text);
    char number[MAX_NUMBER] = "";
    if (strlen(text) < sizeof number) {
        make_plain(text, mark, number);
    }
    if (!read_number(number, &self->row.values[column])) {
        return csv_refuse(&self->row, "%s is \"%.40s\", which is not a finite number", name, text);
    }
    self->filled |= 1U << column;
    return mark ? note_decimal_mark(self, name, text, mark) : STATUS_DONE;
}

static void take_field(void *field, size_t length, void *user)
{
    reader *self = user;
    const char *text = trim(field, length);
    size_t place = self->field_count++;
    if (!*text || self->result != STATUS_DONE) {
        return;
    }
    self->row_has_text = true;
    if (place >= self->columns.width) {
        self->result =
            csv_refuse(&self->row, "it has more fields than the header's %zu", self->columns.width);
    }
    for (size_t i = 0; i < self->column_count; i++) {
        if (self->columns.places[i] == place) {
            self->result = read_value(self, i, text);
        }
    }
}

static status hand_over_row(const reader *self)
{
    for (size_t i = 0; i < self->column_count; i++) {
        if (!(self->filled & 1U << i)) {
            return csv_refuse(&self->row, "the number for %s is missing", self->columns.names[i]);
        }
    }
    return self->handler(&self->row, self->user);
}

static void end_row(int terminator, void *user)
{
    (void)terminator;
    reader *self = user;
    if (self->row_has_text && self->result == STATUS_DONE) {
        self->result = hand_over_row(self);
    }
    self->field_count = self->row_bytes = self->filled = 0;
    self->row_has_text = false;
}

static status read_rows(reader *self, struct csv_parser *parser)
{
    // So that a blank line ends a row too, and each row knows the line that it starts on.
    csv_set_opts(parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    do {
        TRY(read_line(self));
        self->row_bytes += self->length;
        if (self->row_bytes > MAX_ROW_BYTES + 1) {
            break;
        }
        if (csv_parse(parser, self->line, self->length, take_field, end_row, self) < self->length) {
            return csv_refuse(&self->row, "%s", csv_strerror(csv_error(parser)));
        }
        TRY(self->result);
    } while (self->length);

    if (self->row_bytes) {
        return csv_refuse(&self->row, "a quote is never closed");
    }
    self->row.line = self->doubtful_line;
    return self->doubtful_line
               ? csv_refuse(&self->row, "a comma before three digits may mark "
                                        "decimals or thousands; write 1.234 or 1234")
               : STATUS_DONE;
}

static status read_table(reader *self)
{
    TRY(find_header(self));
    struct csv_parser parser;
    start_parser(&parser, self->columns.separator);
    status result = read_rows(self, &parser);
    csv_free(&parser);
    return result;
}

status csv_read(const char *path, const char *const *columns, csv_row_handler *handler, void *user)
{
    bool piped = !strcmp(path, "-");
    reader self = {.stream = piped ? stdin : fopen(path, "rb"),
                   .columns.names = columns,
                   .handler = handler,
                   .user = user,
                   .row.file = piped ? "standard input" : path};
    if (!self.stream) {
        return fail("%s: %s", path, strerror(errno));
    }
    while (columns[self.column_count]) {
        self.column_count++;
    }
    self.line = malloc(MAX_ROW_BYTES + 1);
    status result = self.line ? read_table(&self) : fail("%s: out of memory", self.row.file);
    free(self.line);
    if (!piped) {
        fclose(self.stream);
    }
    return result;
}

/* A sign before a plain word, as in "+X" or "@root", computes nothing. */
static bool would_be_formula(const char *text)
{
    text += strspn(text, " \t\r\n");
    return *text == '=' || (*text && strchr("+-@", *text) && strpbrk(text + 1, "+-*/^&=<>(|!"));
}

void csv_put_text(FILE *stream, const char *text)
{
    bool formula = would_be_formula(text);
    if (!formula && !strpbrk(text, ",;\"\t\r\n ")) {
        fputs(text, stream);
        return;
    }
    fputs(formula ? "\"'" : "\"", stream);
    for (; *text; text++) {
        if (*text == '"') {
            fputc('"', stream);
        }
        fputc(*text, stream);
    }
    fputc('"', stream);
}
